//! The learned method's card: the width of its beam, and how far from solved the network thinks each turn leads.

use rubik_cube::Turn;

use super::pad;
use crate::state::{Command, Estimates, Setting, State};
use crate::{dom, store};

/// The beams on offer. `None` is the solver's default.
const BEAMS: [(Option<usize>, &str); 7] = [
    (Some(1), "1: first instinct only"),
    (Some(64), "64: sometimes misses"),
    (Some(256), "256: about 21 moves"),
    (None, "1,024: about 20 moves"),
    (Some(4096), "4,096: about 19 moves"),
    (Some(16_384), "16,384: 18 or 19 moves"),
    (Some(65_536), "65,536: for the patient"),
];
/// A turn that leads this many moves further than the nearest gets no tint.
const UNPROMISING: f32 = 1.5;

pub fn start() -> impl FnMut(&State) {
    pad::build("network-turns", |turn| Command::Turn(turn.into()));
    for (beam, words) in BEAMS {
        dom::add_option("network-beam", &value_of(beam), words);
    }
    dom::on_choice("network-beam", |beam| store::send(Command::Set(Setting::Beam(beam.parse().ok()))));
    dom::on_click("network-retry", || {
        store::send(Command::RetryEstimates);
        dom::focus("network-beam");
    });
    show
}

fn show(state: &State) {
    dom::set_visible("network", state.shows_network());
    if !state.shows_network() {
        return;
    }
    let estimates = state.estimates().and_then(|reply| reply.as_ref().ok());
    let failure = state.estimates().and_then(|reply| reply.as_ref().err());
    dom::set_visible("network-failure", failure.is_some());
    dom::set_text("network-reason", failure.map_or("", String::as_str));
    dom::set_visible("network-turns", failure.is_none());
    let words = match state.estimates() {
        None => "Fetching the network…",
        Some(_) if state.is_at_aim() => "Turn or mix the cube to see how many moves it thinks are left.",
        Some(_) => "Its guess at how many moves are left after each turn. Press a turn to try it.",
    };
    dom::set_text("network-words", words);
    // No walk that the network learned from stood on the solved cube, so it has nothing to say there.
    show_estimates(estimates.filter(|_| !state.is_at_aim()));
    pad::colour("network-turns", state.position().scheme);
    dom::set_choice("network-beam", &value_of(state.settings().beam));
}

fn value_of(beam: Option<usize>) -> String {
    beam.map_or("default".to_owned(), |beam| beam.to_string())
}

fn show_estimates(estimates: Option<&Estimates>) {
    let nearest = estimates.into_iter().flatten().copied().fold(f32::INFINITY, f32::min);
    for turn in Turn::ALL {
        let estimate = estimates.map(|estimates| estimates[turn.index()]);
        let is_nearest = estimate == Some(nearest);
        let number = estimate.map_or("–".to_owned(), tenths);
        let label = match estimate {
            None => format!("{turn}: no estimate"),
            Some(_) => format!("{turn}: {number} moves left{}", if is_nearest { ", the nearest" } else { "" }),
        };
        let promise = estimate.map_or(0.0, |estimate| 1.0 - (estimate - nearest) / UNPROMISING);
        for button in dom::all(&dom::element("network-turns"), &format!("[data-turn='{}']", turn.index())) {
            dom::set_attribute(&button, "data-estimate", Some(&number));
            dom::set_attribute(&button, "data-nearest", is_nearest.then_some(""));
            dom::set_attribute(&button, "aria-label", Some(&label));
            button.style().set_property("--promise", &tenths(promise.max(0.0))).ok();
        }
    }
}

fn tenths(number: f32) -> String {
    format!("{number:.1}")
}
