//! Keeps the state's link in the address bar, and makes Back close a dialog or the editor.
//!
//! While the page is covered, the browser's history has one entry more. Leaving that entry closes the cover, and closing
//! the cover leaves that entry.

use std::cell::Cell;

use wasm_bindgen::JsValue;
use web_sys::{Event, History};

use crate::state::{Command, State};
use crate::{dom, store};

/// Safari refuses more than 100 changes of address in 30 seconds.
const INTERVAL_MILLIS: i32 = 350;
/// What the history keeps with the extra entry, and with any other that the page has seen.
const COVER: &str = "cover";
const PLAIN: &str = "plain";

thread_local! {
    static IS_RESTING: Cell<bool> = const { Cell::new(false) };
    /// Whether the extra entry is the present one.
    static IS_COVERED: Cell<bool> = Cell::new(mark().as_deref() == Some(COVER));
    /// Whether the page has asked to leave it, and is waiting for the browser.
    static IS_LEAVING: Cell<bool> = const { Cell::new(false) };
}

/// Listens for a new link, and for Back.
pub fn start() {
    dom::listen(&dom::window(), "popstate", |_: Event| {
        let was_covered = IS_COVERED.replace(mark().as_deref() == Some(COVER));
        let (was_asked, has_left) = (IS_LEAVING.take(), was_covered && mark().as_deref() == Some(PLAIN));
        // The entry underneath still has the link from before, which is out of date and no request to open it.
        store::send(if has_left || IS_COVERED.get() { Command::Addressed } else { Command::Navigate }(fragment()));
        if has_left && !was_asked {
            store::send(Command::Close);
        }
    });
}

/// The part of the address after `#`.
pub fn fragment() -> String {
    dom::window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The whole address of a link.
pub fn whole(link: &str) -> String {
    let here = dom::window().location().href().unwrap_or_default();
    let page = here.split('#').next().unwrap_or_default();
    if link.is_empty() { page.to_owned() } else { format!("{page}#{link}") }
}

/// Brings the address and the history up to date, or has that done as soon as the browser allows.
pub fn show(state: &State) {
    // A new link that has yet to be opened must not be overwritten.
    if IS_LEAVING.get() || fragment() != state.address() {
        return;
    }
    let link = state.link();
    let write = |mark: &str| history().replace_state_with_url(&mark.into(), "", Some(&whole(&link)));
    let outcome = match (IS_COVERED.get(), state.is_covered()) {
        // Back may be pressed at once, so this cannot wait.
        (false, true) => write(PLAIN).and_then(|()| history().push_state(&JsValue::from(COVER), "")),
        (true, false) => return IS_LEAVING.set(history().back().is_ok()),
        _ if link == state.address() || IS_RESTING.get() => return,
        (is_covered, _) => write(if is_covered { COVER } else { PLAIN }),
    };
    if outcome.is_err() {
        return;
    }
    IS_COVERED.set(state.is_covered());
    store::send(Command::Addressed(fragment()));
    if !IS_RESTING.replace(true) {
        dom::after(INTERVAL_MILLIS, || {
            IS_RESTING.set(false);
            // Any command has the address looked at again.
            store::send(Command::Addressed(store::read(|state| state.address().to_owned())));
        });
    }
}

fn history() -> History {
    dom::window().history().expect("a window has a history")
}

fn mark() -> Option<String> {
    history().state().ok()?.as_string()
}
