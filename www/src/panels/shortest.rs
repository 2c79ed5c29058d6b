//! The card of the search for a shortest answer. Its buttons keep their places, whether or not they can be pressed.

use crate::dom::{self, Shown};
use crate::state::shortest::TABLES;
use crate::state::{Command, Purpose, Setting, State};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    for table in &TABLES {
        dom::add_option("shortest-size", &table.megabytes.to_string(), table.name);
    }
    dom::on_choice("shortest-size", |size| {
        size.parse().map(Setting::Table).map(Command::Set).into_iter().for_each(store::send)
    });
    dom::on_click("shortest-open", || {
        store::send(Command::ShowShortest(true));
        dom::focus("shortest-start");
    });
    dom::on_click("shortest-close", || {
        store::send(Command::ShowShortest(false));
        dom::focus("shortest-open");
    });
    store::on_click("shortest-start", Command::FindShortest);
    dom::on_click("shortest-cancel", || {
        store::send(Command::Cancel);
        dom::focus("shortest-start");
    });
    dom::on_click("shortest-use", || {
        store::send(Command::TakeShorter);
        dom::element("panel").set_scroll_top(0);
        dom::focus("next");
    });
    let mut is_open = Shown::new();
    move |state| {
        show(state);
        if is_open.changes_to(state.shortest_card().is_some()) {
            dom::reveal("shortest");
        }
    }
}

fn show(state: &State) {
    let card = state.shortest_card();
    let is_running = state.solving().is_some_and(|solving| solving.purpose == Purpose::Shortest);
    dom::set_visible("shortest", card.is_some());
    dom::set_enabled("shortest-open", state.may_shorten() || is_running);
    let Some(card) = card else { return };
    dom::set_text("shortest-bound", &card.bound);
    dom::set_text("shortest-words", &card.advice);
    dom::set_enabled("shortest-start", state.may_shorten() && !is_running);
    dom::set_enabled("shortest-cancel", is_running);
    dom::set_enabled("shortest-use", state.shorter().is_some());
    dom::set_visible("shortest-sizes", state.may_shorten() && !is_running);
    dom::set_choice("shortest-size", &state.settings().table.to_string());
    dom::set_visible("shortest-running", is_running);
    if let Some((words, fraction)) = card.progress {
        dom::set_text("shortest-left", &words);
        dom::set_progress("shortest-progress", fraction);
    }
}
