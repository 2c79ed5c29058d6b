//! Values kept on the device, as JSON. Storage may be blocked or full, so nothing on screen depends on it.
//!
//! Every site under one github.io name shares its storage, so the keys begin with this one's name.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::{Event, Storage};

use crate::state::{Command, Kept, Stored};
use crate::{dom, store};

const SETTINGS: &str = "rubik.settings";
const PAINTING: &str = "rubik.paint";
const SESSION: &str = "rubik.session";

/// Listens for what other tabs store. A tab that has been asleep has missed that, so it looks when it wakes.
pub fn start() {
    let adopt = |_: Event| {
        let stored = [load(shared(), SETTINGS).map(Stored::Settings), load(shared(), PAINTING).map(Stored::Painting)];
        stored.into_iter().flatten().map(Command::Adopt).for_each(store::send);
    };
    dom::listen(&dom::document(), "visibilitychange", adopt);
    dom::listen(&dom::window(), "storage", move |event: web_sys::StorageEvent| {
        if event.key().as_deref() != Some(SESSION) {
            adopt(event.into());
        }
    });
}

/// Everything that was kept from earlier visits.
pub fn kept(fragment: String) -> Kept {
    Kept {
        settings: load(shared(), SETTINGS),
        painting: load(shared(), PAINTING),
        session: load(this_tab(), SESSION).or_else(|| load(shared(), SESSION)),
        fragment,
    }
}

/// Keeps a value if the browser allows it.
pub fn save(stored: &Stored) {
    match stored {
        Stored::Settings(settings) => write(&[shared()], SETTINGS, settings),
        Stored::Painting(painting) => write(&[shared()], PAINTING, painting),
        // The tab's own copy serves a reload, and the shared one serves the next visit.
        Stored::Session(session) => write(&[this_tab(), shared()], SESSION, session),
    }
}

fn load<T: DeserializeOwned>(storage: Option<Storage>, key: &str) -> Option<T> {
    let text = storage?.get_item(key).ok()??;
    serde_wasm_bindgen::from_value(JSON::parse(&text).ok()?).ok()
}

/// If a value cannot be written, the old one goes, so that it cannot pass for the new.
fn write(storages: &[Option<Storage>], key: &str, value: &impl Serialize) {
    let json = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("our values are plain data");
    let text = String::from(JSON::stringify(&json).expect("plain data is JSON"));
    for storage in storages.iter().flatten().filter(|storage| storage.set_item(key, &text).is_err()) {
        storage.remove_item(key).ok();
    }
}

fn shared() -> Option<Storage> {
    dom::window().local_storage().ok()?
}

fn this_tab() -> Option<Storage> {
    dom::window().session_storage().ok()?
}
