//! Starts the page, and hands each effect to the part that carries it out.

use crate::browser::{self, address, awake, speech, storage};
use crate::state::{Command, Effect};
use crate::workers::Workers;
use crate::{dom, panels, store, views};

/// Builds the page and shows it.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        dom::set_text("trouble-words", "Something went wrong. Reload the page: your cube is kept.");
        dom::set_attribute(&dom::element("trouble"), "data-shown", Some(""));
    }));
    let mut workers = Workers::start(browser::device());
    let mut show_panels = panels::start();
    views::start(panels::geometry::show_numbers);
    address::start();
    awake::start();
    storage::start();
    store::subscribe(move |state, effects| {
        for effect in effects {
            match effect {
                Effect::Start(id, job) => workers.run(id, job),
                Effect::Stop(id) => workers.stop(id),
                Effect::Store(stored) => storage::save(&stored),
                Effect::Speak(words) => speech::say(words.as_deref()),
                Effect::Toast(words) => panels::notices::toast(&words),
                Effect::Announce(words) => panels::notices::announce(&words),
                Effect::Recentre => views::recentre(),
            }
        }
        show_panels(state);
        views::show(state);
        address::show(state);
        awake::keep(state.keeps_awake());
    });
    store::send(Command::Start(Box::new(storage::kept(address::fragment()))));
    browser::watch_device();
    dom::set_attribute(&dom::element("main"), "inert", None);
}
