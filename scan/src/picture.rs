//! A picture's pixels, and why a picture may be refused.

use std::borrow::Cow;

/// The most pixels that a picture may have. The largest phone cameras give 200 million.
pub const MAX_PIXELS: u64 = 250_000_000;

/// Why a picture cannot be used. Each message is the rest of a sentence that starts with the picture's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The file cannot be read.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    /// The bytes are in none of the formats that are decoded.
    #[error("is not a JPEG, PNG or WebP picture")]
    NotAPicture,
    /// The bytes start like a picture, but do not decode.
    #[error("is a damaged picture: {0}")]
    Damaged(String),
    /// It has more than [`MAX_PIXELS`].
    #[error("has {width} × {height} pixels, which is more than the limit of 250 million")]
    TooLarge {
        /// The width that it claims.
        width: u32,
        /// The height that it claims.
        height: u32,
    },
    /// The number of bytes does not suit the width and the height.
    #[error("has {bytes} bytes, which is not 3 or 4 for each of {width} × {height} pixels")]
    WrongLength {
        /// How many bytes there are.
        bytes: usize,
        /// The width that was given.
        width: u32,
        /// The height that was given.
        height: u32,
    },
}

/// Decoded pixels, as a canvas or an image library gives them.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    bytes: Cow<'a, [u8]>,
    channels: usize,
    width: usize,
    height: usize,
}

impl<'a> Picture<'a> {
    /// Takes rows of pixels from the top, each red, green, blue and perhaps alpha, which is ignored.
    pub fn new(bytes: impl Into<Cow<'a, [u8]>>, width: u32, height: u32) -> Result<Self, PictureError> {
        let (bytes, pixels) = (bytes.into(), count_pixels(width, height)?);
        match [3, 4].into_iter().find(|channels| channels * pixels == bytes.len()) {
            Some(channels) => Ok(Self { bytes, channels, width: width as usize, height: height as usize }),
            None => Err(PictureError::WrongLength { bytes: bytes.len(), width, height }),
        }
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub(crate) fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let bytes = &self.bytes[(y * self.width + x) * self.channels..][..3];
        [bytes[0], bytes[1], bytes[2]]
    }
}

/// The number of pixels, if it is within the limit.
pub(crate) fn count_pixels(width: u32, height: u32) -> Result<usize, PictureError> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS { Err(PictureError::TooLarge { width, height }) } else { Ok(pixels as usize) }
}
