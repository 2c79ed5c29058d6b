//! The card that explains the step of a lesson. It is below the buttons, so that its length moves none of them.

use rubik_cube::Scheme;
use rubik_cube::stage::Words;

use crate::dom::{self, Shown};
use crate::state::{Command, Plan, Screen, State, StepAt, words};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    let jump = |id, place: fn(&Plan) -> Option<usize>| {
        dom::on_click(id, move || {
            store::read(|state| state.shown_plan().and_then(place))
                .map(Command::Jump)
                .into_iter()
                .for_each(store::send);
        });
    };
    jump("lesson-next-step", |plan| Some(plan.step_at(plan.place())?.ends()));
    jump("lesson-next-stage", |plan| Some(plan.step_at(plan.place())?.stage_ends()));
    jump("lesson-previous-stage", |plan| Some(plan.step_at(plan.place().checked_sub(1)?)?.stage_begins));
    let mut shown = Shown::new();
    move |state| {
        let plan = state.lesson().filter(|_| state.screen() == Screen::Follow);
        dom::set_visible("lesson", plan.is_some());
        dom::set_flag(&dom::element("main"), "data-teaches", state.method().teaches());
        if let Some(plan) = plan
            && shown.changes_to((plan.clone(), state.position().scheme))
        {
            show(plan, state.position().scheme);
        }
    }
}

fn show(plan: &Plan, held: Scheme) {
    let (step, scheme) = (plan.step_at(plan.place()), plan.start().scheme);
    dom::set_enabled("lesson-previous-stage", plan.place() > 0);
    dom::set_enabled("lesson-next-step", step.is_some());
    dom::set_enabled("lesson-next-stage", step.is_some());
    dom::set_text("lesson-title", step.map_or("Every stage is done", |at| &at.stage.name));
    let count = step.map(|at| format!("Stage {} of {}", at.stage_index + 1, plan.solution().stages().len()));
    dom::set_text("lesson-count", &count.unwrap_or_default());
    write("lesson-explanation", step.map(|at| &at.stage.explanation), scheme);
    // The words name sides, so they are true only in the step's own hold.
    let step = step.filter(|_| held == plan.scheme_at(plan.place()) && !plan.is_astray());
    write("lesson-what", step.map(|at| &at.step.what), scheme);
    write("lesson-why", step.map(|at| &at.step.why), scheme);
    dom::set_visible("lesson-legend", step.is_some_and(has_outline));
    list_parts("lesson-parts", step, plan.place(), false);
}

/// Whether the step is about one piece, whose slot is outlined.
pub fn has_outline(at: StepAt) -> bool {
    matches!(at.step.pieces[..], [piece] if piece.from != piece.slot)
}

/// Fills an element with words, each colour beside a square of it.
pub fn write(id: &str, words: Option<&Words>, scheme: Scheme) {
    let marked = words.map(|words| words.in_colours(|face| format!("\0{}\0", scheme[face]))).unwrap_or_default();
    if !dom::is_new_text(&dom::element(id), &marked) {
        return;
    }
    let element = dom::emptied(id);
    for (text, is_colour) in
        marked.split('\0').zip([false, true].into_iter().cycle()).filter(|(text, _)| !text.is_empty())
    {
        let span = dom::append(&element, "span", if is_colour { "colour-name" } else { "" }, "");
        if is_colour {
            dom::set_attribute(&dom::append(&span, "span", "swatch", ""), "data-colour", Some(text));
        }
        dom::append(&span, "span", "", text);
    }
}

/// Lists a step's turns in their groups, with the one at `place` marked.
pub fn list_parts(id: &str, step: Option<StepAt>, place: usize, spells_out: bool) {
    let list = dom::emptied(id);
    let Some(StepAt { step, begins: mut at, .. }) = step else { return };
    for part in &step.parts {
        let item = dom::append(&list, "li", "", "");
        let notation = dom::append_notation(&item, "span", "");
        for (index, turn) in part.as_held.iter().enumerate() {
            dom::append(&notation, "span", "", if index == 0 { "" } else { " " });
            let name = dom::append(&notation, "span", if at < place { "made" } else { "" }, &turn.to_string());
            dom::set_attribute(&name, "aria-current", (at == place).then_some("step"));
            at += 1;
        }
        dom::append(&item, "span", "muted", &part.name);
        if let Some(written) = &part.written {
            dom::append_notation(&dom::append(&item, "span", "muted", "usually written "), "b", written);
        }
        for &turn in part.as_held.iter().filter(|_| spells_out) {
            dom::append(&item, "span", "spelt-out", &words::turn(turn));
        }
    }
}
