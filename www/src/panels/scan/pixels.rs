//! The pixels of photos and of the camera's picture. The browser decodes and shrinks them.

use rubik_cube::scan::{self, Picture, Side};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, ImageBitmap, ImageBitmapOptions, ResizeQuality};

use crate::dom;

/// A photo is shrunk to the area of a square with this side, which still shows a cube an eighth as wide.
const PHOTO_SIZE: f64 = 560.0;
const LARGEST_FILE: f64 = 100e6;

/// A shrunken picture.
pub struct Pixels {
    rgba: Vec<u8>,
    /// The width and the height.
    pub size: [u32; 2],
}

impl Pixels {
    /// Copies a video or a bitmap of this `size`, shrunk to the area of a square of side `most`.
    pub fn copy(source: &JsValue, size: [u32; 2], most: f64) -> Result<Self, JsValue> {
        let scale = (most / (f64::from(size[0]) * f64::from(size[1])).sqrt()).min(1.0);
        let [width, height] = size.map(|side| (f64::from(side) * scale).ceil());
        let canvas: HtmlCanvasElement = dom::get("scan-canvas");
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        let options = js_sys::Object::new();
        js_sys::Reflect::set(&options, &"willReadFrequently".into(), &true.into())?;
        let context = canvas.get_context_with_context_options("2d", &options)?.ok_or(JsValue::NULL)?;
        let context: CanvasRenderingContext2d = context.unchecked_into();
        // JavaScript has one drawImage for every kind of source.
        context.draw_image_with_image_bitmap_and_dw_and_dh(source.unchecked_ref(), 0.0, 0.0, width, height)?;
        let rgba = context.get_image_data(0.0, 0.0, width, height)?.data().0;
        Ok(Self { rgba, size: [width as u32, height as u32] })
    }

    pub fn picture(&self) -> Picture<'_> {
        Picture::new(&self.rgba, self.size[0] as usize)
    }
}

/// The face in a photo, or what to say after the file's name.
pub async fn side_in(file: &File) -> Result<Side, &'static str> {
    if file.size() > LARGEST_FILE {
        return Err("is larger than 100 MB.");
    }
    let pixels = decode(file).await.map_err(|_| "is not a picture that this browser can open. JPEG and PNG work.")?;
    let sighting = scan::find(&pixels.picture());
    Ok(sighting.ok_or("shows no cube. Take it straight on, with all nine stickers of one face in view.")?.colours)
}

async fn decode(file: &File) -> Result<Pixels, JsValue> {
    // The browser shrinks as it decodes, so a large photo's pixels never reach the canvas.
    let options = ImageBitmapOptions::new();
    options.set_resize_width(640);
    options.set_resize_quality(ResizeQuality::Medium);
    let decoding = dom::window().create_image_bitmap_with_blob_and_image_bitmap_options(file, &options)?;
    let bitmap: ImageBitmap = JsFuture::from(decoding).await?.unchecked_into();
    let pixels = Pixels::copy(&bitmap, [bitmap.width(), bitmap.height()], PHOTO_SIZE);
    bitmap.close();
    pixels
}
