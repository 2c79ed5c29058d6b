//! The camera: starting and stopping it, outlining what it sees, and telling when a face is held still.

use std::fmt::Write;

use js_sys::Reflect;
use rubik_cube::scan::{self, Side, Sighting, look_alike};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlVideoElement, MediaStream, MediaStreamConstraints, MediaStreamTrack, MediaTrackConstraints};

use super::pixels::Pixels;
use crate::dom;

/// Each frame is shrunk to the area of a square with this side.
const FRAME_SIZE: f64 = 300.0;
/// How long a face must be held still, which also lets the camera adjust its exposure.
const STEADY_MILLIS: f64 = 700.0;
/// The dotted square's share of the picture's shorter side.
const SQUARE: f32 = 0.6;

/// A running camera. Dropping it turns the camera off.
pub struct Camera {
    stream: MediaStream,
    /// The face in view, as it was when it came to rest, and the time then.
    resting: Option<(Sighting, f64)>,
}

/// What the camera shows now.
pub struct View {
    /// The face that was found, or else whatever is in the dotted square.
    pub side: Side,
    pub is_found: bool,
    pub is_steady: bool,
}

impl Camera {
    /// Asks for the camera, preferring the one on the back of a phone. A refusal says why.
    pub async fn open() -> Result<Self, &'static str> {
        let request = async {
            let video = MediaTrackConstraints::new();
            Reflect::set(&video, &"facingMode".into(), &"environment".into())?;
            let constraints = MediaStreamConstraints::new();
            constraints.set_video(&video);
            JsFuture::from(dom::window().navigator().media_devices()?.get_user_media_with_constraints(&constraints)?)
                .await
        };
        match request.await {
            Ok(stream) => Ok(Self { stream: stream.unchecked_into(), resting: None }),
            Err(error) => Err(match text_of(&error, "name").as_deref() {
                Some("NotAllowedError" | "SecurityError") => "This page is not allowed to use the camera.",
                Some("NotReadableError" | "AbortError") => "The camera would not start. Another app may be using it.",
                _ => "No camera was found.",
            }),
        }
    }

    /// Puts the picture on the screen.
    pub fn show(&self) {
        video().set_src_object(Some(&self.stream));
    }

    /// Whether it is still plugged in and allowed.
    pub fn is_live(&self) -> bool {
        self.stream.active()
    }

    /// Whether it faces the person, who then expects a mirror image. A laptop's camera does not say.
    pub fn faces_person(&self) -> bool {
        self.tracks().all(|track| text_of(&track.get_settings(), "facingMode").as_deref() != Some("environment"))
    }

    fn tracks(&self) -> impl Iterator<Item = MediaStreamTrack> {
        self.stream.get_tracks().into_iter().map(JsCast::unchecked_into)
    }

    /// Looks for a face and outlines it. There is no view until the first frame has arrived.
    pub fn look(&mut self) -> Option<View> {
        let video = video();
        let size = Some([video.video_width(), video.video_height()]).filter(|size| !size.contains(&0))?;
        let pixels = Pixels::copy(&video, size, FRAME_SIZE).ok()?;
        let [width, height] = pixels.size;
        dom::set_attribute(&dom::element("scan-overlay"), "viewBox", Some(&format!("0 0 {width} {height}")));

        let found = scan::find(&pixels.picture());
        let is_found = found.is_some();
        let seen = found.unwrap_or_else(|| Sighting::in_middle(&pixels.picture(), SQUARE));
        outline("scan-found", is_found.then_some(&seen));
        outline("scan-frame", (!is_found).then_some(&seen));

        let side = seen.colours;
        let rested = self.resting.take().filter(|(before, _)| is_still(before, &seen));
        self.resting = is_found.then(|| rested.unwrap_or((seen, dom::now())));
        let is_steady = self.resting.as_ref().is_some_and(|(_, since)| dom::now() - since >= STEADY_MILLIS);
        Some(View { side, is_found, is_steady })
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        self.tracks().for_each(|track| track.stop());
        if video().src_object().as_ref() == Some(&self.stream) {
            video().set_src_object(None);
            outline("scan-found", None);
        }
    }
}

fn video() -> HtmlVideoElement {
    dom::get("scan-video")
}

fn text_of(object: &JsValue, property: &str) -> Option<String> {
    Reflect::get(object, &property.into()).ok()?.as_string()
}

/// Whether it is the same face, moved by less than about half a sticker: a hand is never quite still.
fn is_still(before: &Sighting, now: &Sighting) -> bool {
    let distance = |one: [f32; 2], other: [f32; 2]| (one[0] - other[0]).abs() + (one[1] - other[1]).abs();
    let middle = |corners: [[f32; 2]; 4]| [0, 1].map(|axis| corners[0][axis].midpoint(corners[2][axis]));
    let (centre, earlier) = (now.outlines[4], before.outlines[4]);
    distance(middle(centre), middle(earlier)) < 0.6 * distance(centre[0], centre[1])
        && look_alike(&before.colours, &now.colours)
}

/// Makes an SVG path of the nine outlines.
fn outline(id: &str, sighting: Option<&Sighting>) {
    let mut path = String::new();
    for corners in sighting.iter().flat_map(|sighting| sighting.outlines) {
        for (command, [x, y]) in "MLLL".chars().zip(corners) {
            write!(path, "{command}{} {}", x as i32, y as i32).expect("a string can grow");
        }
        path.push('Z');
    }
    dom::set_attribute(&dom::element(id), "d", Some(&path));
}
