//! The first screen, which leads to a cube and then to Solve, and the buttons beside the cube.

use rubik_cube::Face;

use crate::state::{Command, State, words};
use crate::{browser, dom, store};

pub fn start() -> impl FnMut(&State) {
    dom::on_click("scramble", || store::send(Command::Scramble(browser::entropy())));
    store::on_click("reset", Command::Reset);
    store::on_click("undo", Command::Undo);
    store::on_click("solve", Command::Solve);
    store::on_click("learn", Command::Learn);
    store::on_click("hint-open", Command::Hint);
    show
}

fn show(state: &State) {
    dom::set_enabled("undo", state.can_undo());
    dom::set_text("cube-words", &words::cube(&state.position()));

    // One button is blue: the one that leads on from here.
    let has_work = !state.is_at_aim() || state.entry().is_pending();
    dom::element("solve").class_list().toggle_with_force("primary", has_work).ok();
    dom::element("scan-open").class_list().toggle_with_force("primary", !has_work).ok();
    dom::set_text("solve", if state.can_continue() && !state.entry().is_pending() { "Continue" } else { "Solve" });

    let scramble = state.scramble();
    dom::set_visible("intro-first", state.is_at_aim());
    dom::set_visible("intro-mixed", !state.is_at_aim() && scramble.is_none());
    dom::set_visible("intro-scramble", !state.is_at_aim() && scramble.is_some());
    if let Some((moves, scheme)) = scramble {
        dom::set_text("scramble-moves", &moves.to_string());
        dom::set_text(
            "scramble-hold",
            &format!("Mixed with {} on top and {} in front:", scheme[Face::U], scheme[Face::F]),
        );
    }
}
