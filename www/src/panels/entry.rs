//! The text field, and pasting anywhere on the page. A paste always replaces the text, since it is a whole cube.

use web_sys::{ClipboardEvent, Event, HtmlTextAreaElement, KeyboardEvent};

use crate::dom::{self, Shown};
use crate::state::{Command, Entry, Screen, State};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    dom::on_click("entry-load", || load(Command::Load));
    dom::on("entry-text", "keydown", |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            event.stop_propagation();
            load(Command::Load);
        }
    });
    dom::on("entry-text", "input", |_: Event| store::send(Command::Type(field().value())));
    dom::on("entry-suggestions", "click", |event: Event| {
        dom::number_at(&event, "data-suggestion").map(Command::TakeSuggestion).into_iter().for_each(load);
    });
    dom::on("root", "paste", |event: ClipboardEvent| {
        if !store::read(State::is_covered) {
            event.prevent_default();
            load(Command::Paste(
                event.clipboard_data().and_then(|data| data.get_data("text").ok()).unwrap_or_default(),
            ));
        }
    });
    let mut shown = Shown::new();
    move |state| {
        if shown.changes_to(state.entry().clone()) {
            show(state.entry());
        }
    }
}

fn field() -> HtmlTextAreaElement {
    dom::get("entry-text")
}

/// Sends a command that may load a cube. Moving the focus on to Solve also puts a phone's keyboard away.
fn load(command: Command) {
    store::send(command);
    let (screen, entry) = store::read(|state| (state.screen(), state.entry().clone()));
    if screen == Screen::Home {
        dom::focus(if entry.is_pending() || entry.text.trim().is_empty() { "entry-text" } else { "solve" });
    }
}

fn show(entry: &Entry) {
    if field().value() != entry.text {
        field().set_value(&entry.text);
    }
    dom::set_attribute(&field(), "aria-invalid", (!entry.message.is_empty()).then_some("true"));
    dom::set_text("entry-error", &entry.message);
    dom::set_text("entry-excerpt", &entry.excerpt);
    let list = dom::emptied("entry-suggestions");
    for (index, suggestion) in entry.suggestions.iter().enumerate() {
        let button = dom::append(&list, "button", "small", &suggestion.label);
        dom::set_attribute(&button, "data-suggestion", Some(&index.to_string()));
        dom::append_notation(&button, "span", &suggestion.moves);
    }
    if !entry.message.is_empty() {
        dom::reveal("entry");
    }
}
