//! News and trouble. Both float at the foot of the cube, where the person is looking, and so move no control.

use crate::state::{Command, State};
use crate::{dom, store};

const TOAST_MILLIS: i32 = 4000;

pub fn start() -> impl FnMut(&State) {
    store::on_click("trouble-close", Command::Dismiss);
    |state| {
        dom::set_flag(&dom::element("trouble"), "data-shown", state.trouble().is_some());
        dom::set_text("trouble-words", state.trouble().unwrap_or_default());
    }
}

/// Shows a few words for a few seconds.
pub fn toast(text: &str) {
    let words = dom::append(&dom::emptied("toast"), "span", "", text);
    dom::after(TOAST_MILLIS, move || words.remove());
}

/// Has a screen reader say something that is otherwise only seen.
pub fn announce(text: &str) {
    dom::element("announcer").set_text_content(Some(text));
}
