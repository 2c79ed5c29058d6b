//! The card that gives a step away a little at a time.

use rubik_cube::Method;
use rubik_cube::stage::Words;

use super::{lesson, pad};
use crate::dom::{self, Shown};
use crate::state::{Command, Hint, Instruction, State, words};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    store::on_click("hint-more", Command::Hint);
    let (mut shown, mut kind) = (Shown::new(), Shown::new());
    move |state| {
        let Some(hint) = state.hint() else { return };
        let now = summary(state, &hint);
        if shown.changes_to((now.clone(), state.lesson().cloned(), state.position().scheme)) {
            show(state, &hint);
        }
        if kind.changes_to(now) {
            dom::element("hint-words").set_scroll_top(0);
        }
    }
}

/// What the hint says first, and what its button says.
fn summary(state: &State, hint: &Hint) -> (Words, &'static str) {
    let plain = |text: &str| Words(text.to_owned());
    match hint {
        Hint::Waiting => (plain("Working it out…"), "Next hint"),
        Hint::Hold(scheme) => (Words(state.words_for(Instruction::Hold(*scheme))), "Ready"),
        Hint::Piece(at) => (at.step.what.clone(), "Show the moves"),
        Hint::Moves(at) => (at.step.what.clone(), "Next hint"),
        Hint::Astray => {
            (plain("Carry on your own way. Ask again whenever you like, or undo to get the hint back."), "Next hint")
        }
        Hint::WayBack(_) => {
            (plain("Those turns broke what was finished. Take them back, and the lesson goes on."), "Next hint")
        }
        Hint::Finished => (plain("There is nothing left to do. The cube is finished!"), "Next hint"),
    }
}

fn show(state: &State, hint: &Hint) {
    let (what, button) = summary(state, hint);
    let step = if let Hint::Piece(at) | Hint::Moves(at) = *hint { Some(at) } else { None };
    let told = step.filter(|_| matches!(hint, Hint::Moves(_)));
    let (scheme, place) = state.lesson().map(|plan| (plan.start().scheme, plan.place())).unwrap_or_default();
    dom::set_text("hint-title", &step.map_or("Hint".to_owned(), |at| format!("Hint: {}", at.stage.name)));
    dom::set_text("hint-more", button);
    dom::set_enabled("hint-more", !matches!(hint, Hint::Waiting | Hint::Finished));
    dom::set_attribute(&dom::element("hint-what"), "class", matches!(hint, Hint::Hold(_)).then_some("notice"));
    lesson::write("hint-what", Some(&what), scheme);
    lesson::write("hint-why", told.map(|at| &at.step.why), scheme);
    lesson::write("hint-explanation", step.map(|at| &at.stage.explanation), scheme);
    dom::set_visible("hint-legend", step.is_some_and(lesson::has_outline));
    lesson::list_parts("hint-parts", told, place, state.method() == Method::Beginner);
    if let Hint::WayBack(turns) = hint {
        let item = dom::append(&dom::element("hint-parts"), "li", "", "");
        dom::append_notation(&item, "span", &turns.to_string());
        turns.iter().for_each(|&turn| drop(dom::append(&item, "span", "spelt-out", &words::turn(turn))));
    }

    let held = if let Hint::Hold(wanted) = *hint { wanted } else { state.position().scheme };
    dom::set_text("hint-hold", &words::short_hold(held));
    pad::colour("hints", held);
}
