//! The controls. A panel's `start` listens to its elements, and returns the function that shows the state in them.

mod editor;
mod entry;
mod follow;
pub mod geometry;
mod hints;
mod home;
mod keyboard;
mod lesson;
mod mistake;
mod moves;
mod network;
pub mod notices;
mod pad;
mod patterns;
mod scan;
mod screens;
mod settings;
mod share;
mod shortest;
mod taps;
mod workbench;

use crate::state::State;

/// What shows the state in one panel.
type Panel = Box<dyn FnMut(&State)>;

/// Starts every panel, and returns the function that shows the state in all of them.
pub fn start() -> impl FnMut(&State) {
    keyboard::start();
    taps::start();
    // A dialog is filled before `screens` opens it, and a panel can scroll only to what `screens` has made visible.
    let mut panels: [Panel; _] = [
        Box::new(scan::start()),
        Box::new(mistake::start()),
        Box::new(patterns::start()),
        Box::new(settings::start()),
        Box::new(screens::start()),
        Box::new(home::start()),
        Box::new(entry::start()),
        Box::new(editor::start()),
        Box::new(follow::start()),
        Box::new(lesson::start()),
        Box::new(hints::start()),
        Box::new(moves::start()),
        Box::new(share::start()),
        Box::new(network::start()),
        Box::new(shortest::start()),
        Box::new(geometry::start()),
        Box::new(workbench::start()),
        Box::new(pad::start()),
        Box::new(notices::start()),
    ];
    move |state| panels.iter_mut().for_each(|show| show(state))
}
