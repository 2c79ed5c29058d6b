//! The scanner as `worker.js` uses it. The page reads its reports as `ScanReport`, in `www/src/state/scanning.rs`.

use std::fmt::Write;

use rubik_scan::{Picture, Scanner, Sighting, Wanted, find};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// One scan. Every picture is rows of RGBA pixels.
#[wasm_bindgen]
pub struct Scan {
    scanner: Scanner,
    /// What the photos of the present batch show.
    batch: Vec<Sighting>,
}

#[wasm_bindgen]
impl Scan {
    /// Goes on from stored [`looks`](Self::looks), or starts afresh if they cannot be read.
    #[wasm_bindgen(constructor)]
    pub fn new(looks: &str) -> Self {
        Self { scanner: serde_json::from_str(looks).unwrap_or_default(), batch: Vec::new() }
    }

    /// Adds a frame from the camera, and gives an SVG path round the stickers that were found.
    pub fn frame(&mut self, pixels: &[u8], width: u32, height: u32) -> Result<String, JsError> {
        let sighting = self.scanner.add_frame(&Picture::new(pixels, width, height)?);
        let mut path = String::new();
        for corners in sighting.iter().flat_map(|sighting| &sighting.faces).flat_map(|face| face.outlines) {
            for (command, [x, y]) in "MLLL".chars().zip(corners) {
                write!(path, "{command}{} {}", x as i32, y as i32)?;
            }
            path.push('Z');
        }
        Ok(path)
    }

    /// Adds the face that fills `share` of the picture's shorter side, in its middle.
    pub fn capture(&mut self, pixels: &[u8], width: u32, height: u32, share: f32) -> Result<(), JsError> {
        self.scanner.add_middle(&Picture::new(pixels, width, height)?, share);
        Ok(())
    }

    /// Adds a photo to the batch, and says whether it may show a cube.
    pub fn photo(&mut self, pixels: &[u8], width: u32, height: u32) -> Result<bool, JsError> {
        Ok(find(&Picture::new(pixels, width, height)?).map(|sighting| self.batch.push(sighting)).is_some())
    }

    /// Adds the batch to the scan, and says whether anything so far is certainly a cube. A batch that shows a whole
    /// cube replaces whatever disagrees with it.
    #[wasm_bindgen(js_name = endBatch)]
    pub fn end_batch(&mut self) -> bool {
        let mut alone = Scanner::default();
        for sighting in self.batch.drain(..) {
            alone.add(&sighting);
            self.scanner.add(&sighting);
        }
        let is_at_odds = self.scanner.progress().wanted == Some(Wanted::Everything);
        if alone.progress().wanted.is_none() || (is_at_odds && alone.progress().reading.is_some()) {
            self.scanner = alone;
        }
        self.scanner.has_seen_cube()
    }

    /// How far the scan has got, as JSON.
    pub fn report(&mut self) -> String {
        let progress = self.scanner.progress();
        let reading = progress.reading.as_ref().map(|reading| {
            json!({
                "stickers": reading.stickers,
                "scheme": reading.scheme,
                "doubtful": reading.doubtful,
                "is_guess": progress.wanted.is_some(),
            })
        });
        let (reason, request) =
            progress.wanted.as_ref().map(|wanted| (wanted.reason(), wanted.to_string())).unwrap_or_default();
        json!({ "colours": progress.colours[..], "reason": reason, "request": request, "reading": reading }).to_string()
    }

    /// Everything that has been seen, as text to store.
    pub fn looks(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.scanner)?)
    }
}
