//! What the browser does for the page, besides showing it.

pub mod address;
pub mod awake;
pub mod speech;
pub mod storage;

use web_sys::{Event, MediaQueryList};

use crate::state::{Command, Device};
use crate::{dom, store};

/// What the device is like now.
pub fn device() -> Device {
    let navigator = dom::window().navigator();
    // Only some browsers tell their memory, and a modest phone is assumed for the rest.
    let gigabytes = js_sys::Reflect::get(&navigator, &"deviceMemory".into()).ok().and_then(|told| told.as_f64());
    Device {
        reduced_motion: reduced_motion().is_some_and(|query| query.matches()),
        cores: navigator.hardware_concurrency() as u64,
        spare_memory: (gigabytes.unwrap_or(2.0) * 1e9 / 4.0) as u64,
    }
}

/// Tells the state what the device is like, now and whenever that changes, and when the page goes out of sight.
pub fn watch_device() {
    store::send(Command::Device(device()));
    if let Some(query) = reduced_motion() {
        dom::listen(&query, "change", |_: Event| store::send(Command::Device(device())));
    }
    dom::listen(&dom::document(), "visibilitychange", |_: Event| {
        if dom::document().hidden() {
            store::send(Command::Hidden);
        }
    });
}

/// Random bits from the system.
pub fn entropy() -> [u64; 2] {
    let mut bytes = [[0; 8]; 2];
    let crypto = dom::window().crypto().expect("a window has a source of randomness");
    crypto.get_random_values_with_u8_array(bytes.as_flattened_mut()).expect("it can give 16 bytes");
    bytes.map(u64::from_le_bytes)
}

fn reduced_motion() -> Option<MediaQueryList> {
    dom::window().match_media("(prefers-reduced-motion: reduce)").ok()?
}
