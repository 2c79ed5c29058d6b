//! Shows the screen and the dialog that the state says are open, and puts the focus where each begins.

use web_sys::{Event, HtmlDialogElement};

use crate::dom::{self, Shown};
use crate::state::{Command, Dialog, Screen, State};
use crate::store;

const DIALOGS: [(Dialog, &str); 5] = [
    (Dialog::Help, "help"),
    (Dialog::Settings, "settings"),
    (Dialog::Patterns, "patterns"),
    (Dialog::Mistake, "mistake"),
    (Dialog::Scanner, "scan"),
];

/// A screen's name in the `data-screens` of the elements that it shows, and the element that gets the focus.
fn describe(screen: Screen) -> (&'static str, &'static str) {
    match screen {
        Screen::Home => ("home", "solve"),
        Screen::Follow => ("follow", "next"),
        Screen::Hints => ("hints", "hint-more"),
        Screen::Geometry => ("geometry", "geometry-piece"),
        Screen::Workbench => ("workbench", "workbench"),
        Screen::Painting | Screen::Review => ("editor", "paint-title"),
    }
}

pub fn start() -> impl FnMut(&State) {
    store::on_click("help-open", Command::Open(Dialog::Help));
    dom::on("root", "click", |event: Event| {
        if dom::attribute_at(&event, "data-closes").is_some() {
            store::send(Command::Close);
        }
    });
    for (dialog, id) in DIALOGS {
        // The dialog's content fills it, so a click on the dialog itself is on its backdrop.
        dom::on(id, "click", move |event: Event| {
            if event.target() == event.current_target() {
                store::send(Command::Close);
            }
        });
        // Escape closes a dialog without asking.
        dom::on(id, "close", move |_: Event| {
            if !dom::get::<HtmlDialogElement>(id).open() && store::read(State::dialog) == Some(dialog) {
                store::send(Command::Close);
            }
        });
    }
    let (mut screen, mut open, mut has_started) = (Shown::new(), Shown::new(), false);
    move |state| {
        if open.changes_to(state.dialog()) {
            for (_, id) in DIALOGS {
                dom::get::<HtmlDialogElement>(id).close();
            }
            for (_, id) in DIALOGS.into_iter().filter(|(dialog, _)| state.dialog() == Some(*dialog)) {
                dom::get::<HtmlDialogElement>(id).show_modal().ok();
            }
        }
        if screen.changes_to(state.screen()) {
            let (name, first) = describe(state.screen());
            dom::set_attribute(&dom::element("main"), "data-screen", Some(name));
            for part in dom::all(&dom::element("main"), "[data-screens]") {
                let screens = part.get_attribute("data-screens").unwrap_or_default();
                part.set_hidden(!screens.split(' ').any(|screen| screen == name));
            }
            dom::element("panel").set_scroll_top(0);
            if std::mem::replace(&mut has_started, true) {
                dom::focus(first);
            }
        }
    }
}
