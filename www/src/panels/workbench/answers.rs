//! The workbench's answers as they arrive, and the controls that play and copy them.

use rubik_cube::{Scheme, Solution};
use web_sys::{Element, HtmlElement};

use super::send;
use crate::dom::{self, Shown};
use crate::panels::share;
use crate::state::workbench::{Answers, End, Listed, Order, Playback, Work};
use crate::state::{Command, State};
use crate::store;

pub fn start() -> impl FnMut(&State) {
    listen();
    // Each row with its answer, in the order that they were found.
    let mut rows: Vec<(Solution, HtmlElement)> = Vec::new();
    let (mut arranged, mut played) = (Shown::new(), Shown::new());
    move |state| {
        let (answers, order) = (state.answers(), state.workbench().question.order);
        let listed = answers.map_or(&[][..], |answers| &answers.listed);
        show_status(state, answers);
        dom::set_choice("workbench-order", if order == Order::Ease { "ease" } else { "length" });
        dom::set_visible("workbench-tools", !listed.is_empty());

        let list = dom::element("workbench-answers");
        let kept = rows.iter().zip(listed).take_while(|((shown, _), listed)| *shown == listed.solution).count();
        let is_changed = kept < rows.len() || kept < listed.len();
        rows.drain(kept..).for_each(|(_, row)| row.remove());
        for (place, listed) in listed.iter().enumerate().skip(kept) {
            let scheme = answers.filter(|answers| answers.query.bottoms.len() > 1).map(|_| state.position().scheme);
            rows.push((listed.solution.clone(), add_row(&list, place, listed, scheme)));
        }
        if arranged.changes_to(order) || is_changed {
            arrange(
                &list,
                answers.map(|answers| answers.sorted(order)).unwrap_or_default().iter().map(|&it| &rows[it].1),
            );
        }

        let playback = state.playback();
        let place = playback.and_then(|playback| rows.iter().position(|(shown, _)| *shown == playback.solution));
        if played.changes_to(place.zip(playback.map(|playback| playback.made))) || is_changed {
            show_playback(&list, place.map(|place| &rows[place].1).zip(playback));
        }
    }
}

fn listen() {
    dom::on_choice("workbench-order", |name| {
        send(Work::Order(if name == "ease" { Order::Ease } else { Order::Length }))
    });
    dom::on_click("workbench-more", || {
        let has_ended = store::read(|state| state.answers().is_some_and(|answers| answers.end.is_some()));
        send(if has_ended { Work::More } else { Work::Stop });
    });
    store::on_numbered("workbench-answers", "click", "data-answer", |place| Command::Work(Work::Play(place)));
    for (id, by) in [("workbench-back", -1), ("workbench-forward", 1)] {
        dom::on_click(id, move || {
            let made = store::read(|state| state.playback()?.made.checked_add_signed(by));
            made.map(Work::Show).into_iter().for_each(send);
        });
    }
    dom::on_click("workbench-apply", || {
        send(Work::Apply);
        dom::focus("workbench-goal");
    });
    dom::on_click("workbench-copy", || {
        let moves = store::read(|state| state.playback().map(|playback| playback.solution.to_string()));
        share::copy(moves.unwrap_or_default(), "Moves copied.");
    });
    dom::on_click("workbench-copy-all", || {
        let lines = |state: &State| {
            let answers = state.answers()?;
            let places = answers.sorted(state.workbench().question.order).into_iter();
            Some(places.map(|place| answers.listed[place].solution.to_string() + "\n").collect())
        };
        share::copy(store::read(lines).unwrap_or_default(), "Answers copied.");
    });
}

fn show_status(state: &State, answers: Option<&Answers>) {
    let (count, depth) = answers.map_or((0, 0), |answers| (answers.listed.len(), answers.depth));
    let found = format!("{count} {}", if count == 1 { "answer" } else { "answers" });
    let is_comparing = answers.is_some_and(|answers| answers.query.bottoms.len() > 1);
    let best = if is_comparing { format!("{found}, the best on each colour") } else { format!("The best {found}") };
    let end = answers.and_then(|answers| answers.end.as_ref());
    let (status, button) = match end {
        None => {
            let left = answers.and_then(|answers| answers.seconds_left).map(time_left).unwrap_or_default();
            (format!("{found} so far. Searching depth {depth}{left}."), Some("Stop"))
        }
        Some(End::Full) => (format!("{best}."), state.workbench().question.can_want_more().then_some("More")),
        Some(End::Exhausted) => (format!("{found}, and there is no other."), None),
        Some(End::Stopped) => (format!("{found}. Stopped at depth {depth}."), Some("Search again")),
        Some(End::Failed(reason)) => (reason.clone(), Some("Try again")),
    };
    dom::set_text("workbench-status", &status);
    // A screen reader hears only the end, and not every step on the way.
    dom::set_text("workbench-verdict", if end.is_some() { &status } else { "" });
    dom::set_text("workbench-more", button.unwrap_or("More"));
    dom::set_enabled("workbench-more", button.is_some());
    dom::set_visible("workbench-progress", end.is_none() && depth > 0);
    dom::set_progress("workbench-progress", answers.map(|answers| answers.fraction));
}

fn time_left(seconds: f64) -> String {
    let (amount, unit) = match seconds as u64 {
        0..2 => return String::new(),
        seconds @ 2..120 => (seconds, "seconds"),
        seconds @ 120..7200 => (seconds / 60, "minutes"),
        seconds => (seconds / 3600, "hours"),
    };
    format!(", for about {amount} {unit} more")
}

/// `scheme` is given if the colours are being compared.
fn add_row(list: &Element, place: usize, Listed { solution, .. }: &Listed, scheme: Option<Scheme>) -> HtmlElement {
    let row = dom::append(list, "li", "", "");
    let button = dom::append(&row, "button", "", "");
    dom::set_attribute(&button, "data-answer", Some(&place.to_string()));
    if let Some(colour) = scheme.map(|scheme| scheme[solution.problem().bottom].name()) {
        dom::set_attribute(&dom::append(&button, "span", "swatch", ""), "data-colour", Some(colour));
        dom::append(&button, "span", "visually-hidden", &format!("{colour}: "));
    }
    let moves = dom::append_notation(&button, "span", "");
    for movement in solution.written().iter() {
        dom::append(&moves, "span", "", &movement.to_string());
        moves.append_with_str_1(" ").ok();
    }
    if solution.cost() == 0 {
        dom::append(&button, "span", "muted", "Already solved");
    } else {
        dom::append(&button, "span", "muted", &format!("{} {}", solution.cost(), solution.problem().metric));
    }
    row
}

/// Moves only the rows that are out of place, since moving one takes the focus from it.
fn arrange<'a>(list: &Element, rows: impl Iterator<Item = &'a HtmlElement>) {
    let mut next = list.first_child();
    for row in rows {
        if row.is_same_node(next.as_ref()) {
            next = row.next_sibling();
        } else {
            list.insert_before(row, next.as_ref()).ok();
        }
    }
}

fn show_playback(list: &Element, played: Option<(&HtmlElement, &Playback)>) {
    for marked in dom::all(list, "[aria-current], [data-now]") {
        ["aria-current", "data-now"].into_iter().for_each(|name| dom::set_attribute(&marked, name, None));
    }
    dom::set_visible("workbench-player", played.is_some());
    let Some((row, Playback { solution, made, .. })) = played else { return };
    dom::all(row, "button").for_each(|button| dom::set_attribute(&button, "aria-current", Some("true")));
    if let Some(now) = made.checked_sub(1).and_then(|last| dom::all(row, ".notation > span").nth(last)) {
        dom::set_flag(&now, "data-now", true);
    }
    dom::set_enabled("workbench-back", *made > 0);
    dom::set_enabled("workbench-forward", *made < solution.written().len());
}
