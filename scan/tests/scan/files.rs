//! Decoding pictures, and refusing what is not one.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, RgbImage};
use rubik_scan::{Picture, PictureError};

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::new(40, 24).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn three_formats_are_decoded_by_their_contents() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        assert_eq!(Picture::decode(&encoded(format)).unwrap().size(), (40, 24));
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_data_says() {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    // One entry: the orientation (0x112) is 6, a quarter turn clockwise.
    encoder.set_exif_metadata(b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.encode_image(&RgbImage::new(40, 24)).unwrap();
    assert_eq!(Picture::decode(&bytes).unwrap().size(), (24, 40));
}

#[test]
fn an_absurd_size_is_refused_from_the_header() {
    let mut bytes = encoded(ImageFormat::Jpeg);
    let frame_header = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bytes[frame_header + 5..][..4].fill(0xf0);
    assert!(matches!(Picture::decode(&bytes), Err(PictureError::TooLarge { width: 0xf0f0, height: 0xf0f0 })));
}

#[test]
fn other_bytes_are_refused_with_the_reason() {
    assert!(matches!(Picture::decode(b""), Err(PictureError::NotAPicture)));
    assert!(matches!(Picture::decode(b"R U R' U'"), Err(PictureError::NotAPicture)));
    assert!(matches!(Picture::decode(&encoded(ImageFormat::Png)[..50]), Err(PictureError::Damaged(_))));
    assert!(matches!(Picture::open("no such file.jpg"), Err(PictureError::Unreadable(_))));
    assert!(matches!(Picture::new(vec![0; 10], 2, 2), Err(PictureError::WrongLength { .. })));
}
