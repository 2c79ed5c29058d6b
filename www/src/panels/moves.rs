//! The list of a solution's moves, and the offer of a shorter one.

use web_sys::HtmlElement;

use crate::dom::{self, Shown};
use crate::state::{Command, Plan, Purpose, State, patterns, words};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    store::on_numbered("solution", "click", "data-place", Command::Jump);
    dom::on_click("shorter", || {
        store::send(Command::TakeShorter);
        dom::focus("next");
    });
    dom::on_click("improve", || {
        store::send(if store::read(is_looking) { Command::Cancel } else { Command::KeepLooking })
    });
    let (mut listed, mut marked) = (Shown::new(), Shown::new());
    move |state| {
        let plan = state.shown_plan();
        dom::set_visible("moves", plan.is_some());
        let is_new = listed.changes_to(plan.map(|plan| plan.at(0)));
        if is_new {
            list(plan);
        }
        if let Some(plan) = plan {
            show_search(state, plan);
            if marked.changes_to(plan.place()) || is_new {
                mark_place(plan);
            }
        }
    }
}

fn is_looking(state: &State) -> bool {
    state.solving().is_some_and(|solving| solving.purpose == Purpose::Shorter)
}

fn show_search(state: &State, plan: &Plan) {
    let is_shortest = state.best().is_some_and(|best| best.is_shortest() && best.moves().len() == plan.length());
    let remark = match state.solving() {
        _ if is_shortest => "the shortest possible",
        Some(_) => "still looking…",
        None => "",
    };
    dom::set_text("moves-remark", remark);
    dom::set_flag(&dom::element("moves"), "data-searching", state.solving().is_some());
    dom::set_visible("moves-remark", state.shorter().is_none());
    dom::set_visible("shorter", state.shorter().is_some());
    if let Some(shorter) = state.shorter() {
        dom::set_text("shorter", &format!("Use {} instead", shorter.moves().len()));
    }
    dom::set_visible("shortening", state.best().is_some());
    dom::set_enabled("improve", state.may_shorten());
    dom::set_text("improve", if is_looking(state) { "Stop looking" } else { "Keep looking" });
}

fn list(plan: Option<&Plan>) {
    let list = dom::emptied("solution");
    let Some(plan) = plan else { return };
    dom::set_text("moves-count", &words::moves(plan.length()));
    let pattern = Some(plan.target()).filter(|target| !target.is_solved());
    let name = pattern.map(|pattern| patterns::find(pattern).map_or("your own pattern", |(name, _)| name));
    dom::set_text("moves-aim", &name.map(|name| format!("They make a pattern: {name}.")).unwrap_or_default());
    for place in 0..plan.length() {
        let (item, turn) =
            (dom::append(&list, "li", "", ""), plan.listed(place).map(|turn| turn.to_string()).unwrap_or_default());
        dom::set_attribute(&item, "data-place", Some(&place.to_string()));
        // The turn's name alone is that of the button which makes it.
        let name = format!("{turn}, move {}", place + 1);
        dom::set_attribute(&dom::append_notation(&item, "button", &turn), "aria-label", Some(&name));
        let opened = plan.step_at(place).filter(|at| at.stage_begins == place);
        dom::set_attribute(&item, "data-stage", opened.map(|at| at.stage.name.as_str()));
    }
}

/// Marks the move to make now. It is the list's one stop for Tab, and the arrow keys carry the focus along with it.
fn mark_place(plan: &Plan) {
    let (list, has_focus) = (dom::element("solution"), dom::is_focus_in("#solution"));
    let buttons: Vec<HtmlElement> = dom::all(&list, "button").collect();
    for (place, (item, button)) in dom::all(&list, "li").zip(buttons).enumerate() {
        dom::set_attribute(&item, "aria-current", (place == plan.place()).then_some("step"));
        dom::set_attribute(&item, "class", (place < plan.place()).then_some("made"));
        let is_stop = place == plan.place().min(plan.length() - 1);
        button.set_tab_index(if is_stop { 0 } else { -1 });
        if is_stop && has_focus {
            button.focus().ok();
        }
    }
}
