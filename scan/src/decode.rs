//! Pictures from files and from their bytes.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use crate::picture::count_pixels;
use crate::{Picture, PictureError};

impl Picture<'static> {
    /// Opens a JPEG, PNG or WebP file, whatever its name, and turns it upright if its EXIF data says so.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, PictureError> {
        read(BufReader::new(File::open(path)?))
    }

    /// The same for the bytes of such a file.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        read(Cursor::new(bytes))
    }
}

fn read(source: impl BufRead + Seek) -> Result<Picture<'static>, PictureError> {
    let mut decoder = ImageReader::new(source).with_guessed_format()?.into_decoder().map_err(explain)?;
    // The header gives the size, so an absurd one is refused before any memory is set aside for it.
    let (width, height) = decoder.dimensions();
    count_pixels(width, height)?;
    let orientation = decoder.orientation().map_err(explain)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width(), image.height());
    Picture::new(image.into_rgb8().into_raw(), width, height)
}

fn explain(error: ImageError) -> PictureError {
    match error {
        ImageError::Unsupported(_) => PictureError::NotAPicture,
        other => PictureError::Damaged(other.to_string().trim_end_matches(['.', '\n']).to_owned()),
    }
}
