//! The gallery of patterns, and the line that says which one is the aim.

use rubik_cube::Cube;
use web_sys::{Event, HtmlInputElement};

use crate::dom::{self, Shown};
use crate::state::patterns::{self, GALLERY};
use crate::state::{Command, Dialog, Picture, Position, State};
use crate::store;
use crate::views::net::Net;

pub fn start() -> impl FnMut(&State) {
    store::on_click("patterns-open", Command::Open(Dialog::Patterns));
    dom::on_click("aim-clear", || {
        store::send(Command::ClearAim);
        dom::focus("solve");
    });
    store::on_numbered("gallery", "click", "data-pattern", |index| Command::Aim(pattern(index)));
    dom::on("patterns-form", "submit", |event: Event| {
        event.prevent_default();
        store::send(Command::AimAtText(dom::get::<HtmlInputElement>("patterns-text").value()));
    });
    let (mut is_open, mut target) = (Shown::new(), Shown::new());
    move |state| {
        dom::set_text("patterns-error", state.pattern_error().unwrap_or_default());
        if is_open.changes_to(state.dialog() == Some(Dialog::Patterns)) && state.dialog() == Some(Dialog::Patterns) {
            list(state);
        }
        if target.changes_to(state.target()) {
            dom::set_visible("aim", !state.target().is_solved());
            dom::set_text("aim-name", patterns::find(state.target()).map_or("Your own pattern", |(name, _)| name));
        }
    }
}

fn pattern(index: usize) -> Cube {
    GALLERY[index].1.parse().expect("the gallery holds moves")
}

fn list(state: &State) {
    let (gallery, aim) = (dom::emptied("gallery"), patterns::find(state.target()).map(|(name, _)| name));
    for (index, (name, _)) in GALLERY.into_iter().enumerate() {
        let button = dom::append(&gallery, "button", "", name);
        dom::set_attribute(&button, "data-pattern", Some(&index.to_string()));
        dom::set_attribute(&button, "aria-current", (aim == Some(name)).then_some("true"));
        let colours = Position { cube: pattern(index), ..state.position() }.colours();
        Net::new(&dom::append(&button, "span", "net", "")).draw(&Picture::of(colours.map(Some)));
    }
}
