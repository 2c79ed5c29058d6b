//! The controls that say what the workbench looks for.

use rubik_cube::geometry::Vector;
use rubik_cube::{Colour, Goal, Metric, NamedGoal, Sticker};
use web_sys::{Event, HtmlInputElement, HtmlSelectElement, KeyboardEvent};

use super::send;
use crate::browser::{self, address};
use crate::dom::{self, Shown};
use crate::panels::{geometry, share};
use crate::state::pieces::squares;
use crate::state::workbench::{Colours, LAYERS, Work};
use crate::state::{Command, State};
use crate::store;

/// The choice of goal that stands for any without a name.
const OWN: &str = "own";

pub fn start() -> impl FnMut(&State) {
    fill_choices();
    listen();
    let (mut shown, mut scheme, mut error) = (Shown::new(), Shown::new(), Shown::new());
    move |state| {
        let workbench = state.workbench();
        let question = &workbench.question;
        if scheme.changes_to(state.position().scheme) {
            geometry::list_pieces("workbench-piece", state.position().scheme);
        }
        show_toggle(state);
        if error.changes_to(workbench.error.clone()) {
            let (message, excerpt) = workbench.error.clone().unwrap_or_default();
            dom::set_text("workbench-error", &message);
            dom::set_text("workbench-excerpt", &excerpt.unwrap_or_default());
            workbench.error.iter().for_each(|_| dom::reveal("workbench-refusal"));
        }
        // Text that was refused stays in its field, since the question has not changed.
        if shown.changes_to(question.clone()) {
            dom::set_choice("workbench-goal", question.goal.named().map_or(OWN, |named| named.name));
            dom::set_choice("workbench-colours", question.colours.name());
            dom::set_choice("workbench-metric", question.metric.map_or("", Metric::name));
            input("workbench-auf").set_checked(question.auf);
            input("workbench-goal-text").set_value(&question.goal.to_string());
            input("workbench-layers-text").set_value(&question.moves.to_string());
            for (layer, button) in dom::all(&dom::element("workbench-layers"), "button").enumerate() {
                let count = question.allowed_of(layer).count();
                button.set_text_content(Some(&format!("{}{}", LAYERS[layer], if count == 1 { "2" } else { "" })));
                dom::set_attribute(&button, "aria-pressed", Some(if count > 0 { "true" } else { "false" }));
            }
        }
    }
}

fn input(id: &str) -> HtmlInputElement {
    dom::get(id)
}

fn fill_choices() {
    for NamedGoal { name, meaning, .. } in NamedGoal::ALL {
        dom::add_option("workbench-goal", name, &format!("{name}: {meaning}"));
    }
    dom::add_option("workbench-goal", OWN, "Pieces that I tap");
    dom::add_option("workbench-colours", Colours::AsHeld.name(), "On the bottom");
    for colour in Colour::ALL {
        dom::add_option("workbench-colours", colour.name(), &format!("On {colour}"));
    }
    dom::add_option("workbench-colours", Colours::All.name(), "On all six");
    for (layer, name) in LAYERS.iter().enumerate() {
        let button = dom::append(&dom::element("workbench-layers"), "button", "", name);
        dom::set_attribute(&button, "data-layer", Some(&layer.to_string()));
    }
}

fn listen() {
    dom::on_click("workbench-link", || share::copy(address::whole(&store::read(State::link)), "Link copied."));
    dom::on_choice("workbench-goal", |name| {
        let is_centre = |sticker: Sticker| sticker == Sticker::on(sticker.face(), 1, 1);
        let centres = Goal::from_fn(|sticker| if is_centre(sticker) { sticker.face().letter() as u8 } else { b'-' });
        send(Work::Goal(if name == OWN { centres.symbols() } else { name.to_owned() }));
    });
    dom::on_choice("workbench-colours", |name| send(Work::Colours(Colours::named(name).unwrap_or_default())));
    dom::on_choice("workbench-metric", |name| send(Work::Metric(Metric::ALL.into_iter().find(|it| it.name() == name))));
    store::on_numbered("workbench-layers", "click", "data-layer", |layer| Command::Work(Work::ToggleLayer(layer)));
    dom::on("workbench-auf", "change", |_: Event| send(Work::Auf(input("workbench-auf").checked())));
    dom::on("workbench-goal-text", "change", |_: Event| send(Work::Goal(input("workbench-goal-text").value())));
    dom::on("workbench-layers-text", "change", |_: Event| send(Work::Layers(input("workbench-layers-text").value())));
    let load = || send(Work::Load(input("workbench-case").value(), input("workbench-niss").checked()));
    dom::on_click("workbench-load", load);
    dom::on("workbench-case", "keydown", move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            load();
        }
    });
    dom::on_choice("workbench-piece", |_| store::read(show_toggle));
    dom::on_click("workbench-toggle", || chosen_piece().map(Work::TogglePiece).into_iter().for_each(send));
    dom::on_click("workbench-practise", || send(Work::Practise(browser::entropy())));
}

fn chosen_piece() -> Option<Vector> {
    geometry::homes().nth(dom::get::<HtmlSelectElement>("workbench-piece").value().parse().ok()?)
}

fn show_toggle(state: &State) {
    let goal = state.goal_as_held().unwrap_or(state.workbench().question.goal);
    let is_kept = chosen_piece().into_iter().flat_map(squares).any(|square| goal[square] != b'-');
    dom::set_text("workbench-toggle", if is_kept { "Take out" } else { "Add" });
}
