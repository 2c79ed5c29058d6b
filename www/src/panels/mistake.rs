//! "I made a wrong turn": the person names the turn and what they did, and the solution goes on from there.

use rubik_cube::Turn;
use web_sys::HtmlSelectElement;

use super::pad;
use crate::dom::{self, Shown};
use crate::state::{Command, Dialog, HandTurn, State};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    store::on_click("mistake-open", Command::Open(Dialog::Mistake));
    store::on_click("mistake-scan", Command::Open(Dialog::Scanner));
    store::on_click("mistake-paint", Command::Paint);
    dom::on_choice("mistake-ago", |_| describe(chosen()));
    dom::on_click("mistake-skipped", || store::send(confession(None)));
    dom::on_click("mistake-reversed", || store::send(confession(chosen().map(|meant| meant.turn.inverse()))));
    pad::build("mistake-pad", |turn| confession(Some(turn)));
    let mut is_open = Shown::new();
    move |state| {
        if is_open.changes_to(state.dialog() == Some(Dialog::Mistake)) && state.dialog() == Some(Dialog::Mistake) {
            list(state);
            describe(chosen());
        }
    }
}

fn list(state: &State) {
    dom::emptied("mistake-ago");
    let earlier = (1..).map_while(|ago| Some((ago, state.turn_ago(ago)?)));
    for (ago, HandTurn { turn, .. }) in state.turn_ago(0).map(|now| (0, now)).into_iter().chain(earlier) {
        let when = match ago {
            0 => "On screen now".to_owned(),
            1 => "The last move".to_owned(),
            _ => format!("{ago} moves ago"),
        };
        dom::add_option("mistake-ago", &ago.to_string(), &format!("{when}: {turn}"));
    }
}

fn ago() -> usize {
    dom::get::<HtmlSelectElement>("mistake-ago").value().parse().unwrap_or_default()
}

fn chosen() -> Option<HandTurn> {
    store::read(|state| state.turn_ago(ago()))
}

fn describe(meant: Option<HandTurn>) {
    // A half turn is the same either way round.
    dom::set_enabled("mistake-reversed", meant.is_some_and(|meant| meant.turn.quarters() != 2));
    pad::colour("mistake-pad", meant.map(|meant| meant.scheme).unwrap_or_default());
}

fn confession(made: Option<Turn>) -> Command {
    Command::Mistake { ago: ago(), made }
}
