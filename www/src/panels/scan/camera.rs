//! Starting and stopping the camera.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlVideoElement, MediaStream, MediaStreamConstraints, MediaStreamTrack, MediaTrackConstraints};

use crate::dom;

/// A running camera. Dropping it turns the camera off.
pub struct Camera {
    stream: MediaStream,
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
            Ok(stream) => Ok(Self { stream: stream.unchecked_into() }),
            Err(error) => Err(match text_of(&error, "name").as_deref() {
                Some("NotAllowedError" | "SecurityError") => "This page is not allowed to use the camera.",
                Some("NotReadableError" | "AbortError") => "The camera would not start. Another app may be using it.",
                _ => "No camera was found.",
            }),
        }
    }

    /// Puts the picture on the screen. A camera that faces the person, or does not say, is shown as a mirror.
    pub fn show(&self) {
        let faces_away =
            |track: MediaStreamTrack| text_of(&track.get_settings(), "facingMode").as_deref() == Some("environment");
        dom::set_flag(&dom::element("scan-view"), "data-mirrored", !self.tracks().any(faces_away));
        video().set_src_object(Some(&self.stream));
    }

    /// Whether it is still plugged in and allowed.
    pub fn is_live(&self) -> bool {
        self.stream.active()
    }

    fn tracks(&self) -> impl Iterator<Item = MediaStreamTrack> {
        self.stream.get_tracks().into_iter().map(JsCast::unchecked_into)
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        self.tracks().for_each(|track| track.stop());
        if video().src_object().as_ref() == Some(&self.stream) {
            video().set_src_object(None);
        }
    }
}

/// The camera's present picture as a bitmap. There is none until the first frame has arrived.
pub async fn frame() -> Option<JsValue> {
    JsFuture::from(dom::window().create_image_bitmap_with_html_video_element(&video()).ok()?).await.ok()
}

fn video() -> HtmlVideoElement {
    dom::get("scan-video")
}

fn text_of(object: &JsValue, property: &str) -> Option<String> {
    Reflect::get(object, &property.into()).ok()?.as_string()
}
