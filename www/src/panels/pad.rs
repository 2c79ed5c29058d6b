//! The eighteen turn buttons, in a column for each face.

use rubik_cube::{Face, Scheme, Turn};

use crate::state::{Command, State, words};
use crate::{dom, store};

pub fn start() -> impl FnMut(&State) {
    build("pad", |turn| Command::Turn(turn.into()));
    // Only a small screen has this button. The style sheet shows the turns on any other.
    dom::on_click("pad-open", || {
        let is_open = dom::element("main").toggle_attribute("data-turning") == Ok(true);
        dom::set_attribute(&dom::element("pad-open"), "aria-expanded", Some(&is_open.to_string()));
    });
    |state| colour("pad", state.position().scheme)
}

/// Fills an element with the buttons.
pub fn build(id: &str, command: fn(Turn) -> Command) {
    for face in [Face::U, Face::D, Face::L, Face::R, Face::F, Face::B] {
        let column = dom::append(&dom::element(id), "div", "", "");
        let heading = dom::append(&column, "span", "side", rubik_cube::words::face(face));
        dom::set_attribute(&dom::append(&heading, "span", "swatch", ""), "data-face", Some(&face.to_string()));
        for turn in [1, 3, 2].map(|quarters| Turn::new(face, quarters)) {
            let button = dom::append_notation(&column, "button", &turn.to_string());
            dom::set_attribute(&button, "data-turn", Some(&turn.index().to_string()));
            dom::set_attribute(&button, "title", Some(&words::turn(turn)));
        }
    }
    store::on_numbered(id, "click", "data-turn", move |index| command(Turn::ALL[index]));
}

/// Gives each swatch with a `data-face`, inside an element, the colour of that centre.
pub fn colour(id: &str, scheme: Scheme) {
    for face in Face::ALL {
        for swatch in dom::all(&dom::element(id), &format!("[data-face={face}]")) {
            dom::set_attribute(&swatch, "data-colour", Some(scheme[face].name()));
        }
    }
}
