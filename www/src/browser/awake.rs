//! Keeps the screen on while both of the person's hands are on their cube.

use std::cell::{Cell, RefCell};

use wasm_bindgen::prelude::*;
use web_sys::Event;

use crate::dom;

// web-sys offers these only behind an unstable flag.
#[wasm_bindgen]
extern "C" {
    type WakeLock;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"])]
    async fn request(kind: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn release(lock: &WakeLock);

    #[wasm_bindgen(method, getter)]
    fn released(lock: &WakeLock) -> bool;
}

/// Releases its lock when dropped.
struct Held(WakeLock);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.release();
    }
}

thread_local! {
    static IS_WANTED: Cell<bool> = const { Cell::new(false) };
    static HELD: RefCell<Option<Held>> = const { RefCell::new(None) };
}

/// Asks again whenever that may help. Safari refuses without a gesture, and a hidden page loses its lock.
pub fn start() {
    for kind in ["click", "keydown", "visibilitychange"] {
        dom::listen(&dom::document(), kind, |_: Event| ask());
    }
}

/// Keeps the screen on, or lets it dim.
pub fn keep(is_wanted: bool) {
    if IS_WANTED.replace(is_wanted) != is_wanted {
        HELD.take();
        ask();
    }
}

fn ask() {
    if IS_WANTED.get() && HELD.with_borrow(|held| held.as_ref().is_none_or(|held| held.0.released())) {
        wasm_bindgen_futures::spawn_local(async {
            // A browser may refuse, as when the battery is low. The screen then dims as usual.
            let held = request("screen").await.ok().map(|lock| Held(lock.unchecked_into()));
            if held.is_some() && IS_WANTED.get() {
                HELD.set(held);
            }
        });
    }
}
