//! The settings: those in their dialog, and the method and speed, which sit beside what they change.

use rubik_cube::{Colour, Face, Method, Scheme};
use web_sys::{Event, HtmlInputElement};

use crate::dom::{self, Shown};
use crate::state::{Command, Dialog, Setting, Settings, State, Theme, holds, method_named, words};
use crate::store;

const THEMES: [(Theme, &str); 3] = [(Theme::System, "system"), (Theme::Light, "light"), (Theme::Dark, "dark")];

pub fn start() -> impl FnMut(&State) {
    store::on_click("settings-open", Command::Open(Dialog::Settings));
    for method in Method::CHOICES {
        dom::add_option("method", method.name(), method_in_words(method));
    }
    on_choice("method", |name| method_named(name).map(Setting::Method));
    on_choice("pace", |pace| pace.parse().ok().map(Setting::Pace));
    on_choice("theme", |chosen| {
        THEMES.into_iter().find(|(_, name)| *name == chosen).map(|(theme, _)| Setting::Theme(theme))
    });
    for id in ["scheme", "home-view"] {
        on_choice(id, |scheme| scheme.parse().ok().map(Setting::Scheme));
    }
    on_check("symbols", Setting::Symbols);
    on_check("shortcuts", Setting::Shortcuts);
    on_check("speech-setting", Setting::Speech);
    let (mut shown, mut listed) = (Shown::new(), Shown::new());
    move |state| {
        dom::set_choice("method", state.method().name());
        if shown.changes_to(state.settings().clone()) {
            show(state.settings());
        }
        if listed.changes_to(state.settings().scheme) {
            list_schemes(state.settings().scheme);
        }
    }
}

fn show(settings: &Settings) {
    let theme = THEMES.iter().find(|(theme, _)| *theme == settings.theme).map_or("", |row| row.1);
    dom::set_attribute(&dom::element("root"), "data-theme", Some(theme));
    dom::set_choice("theme", theme);
    dom::set_choice("pace", &settings.pace.to_string());
    checkbox("symbols").set_checked(settings.symbols);
    checkbox("shortcuts").set_checked(settings.shortcuts);
    checkbox("speech-setting").set_checked(settings.speech);
}

fn list_schemes(chosen: Scheme) {
    dom::emptied("scheme");
    for (name, scheme) in schemes() {
        // Another scheme keeps the home view, as far as its colours allow.
        let likeness = |held: &Scheme| [Face::U, Face::F].map(|face| held[face] == chosen[face]);
        dom::add_option("scheme", &holds(scheme).max_by_key(likeness).unwrap_or(scheme).to_string(), name);
    }
    let mut home_views: Vec<_> = holds(chosen).collect();
    home_views.sort_by_key(|held| [Face::U, Face::F].map(|face| held[face] as u8));
    dom::emptied("home-view");
    for held in home_views {
        let name = format!("{} up, {} front", held[Face::U], held[Face::F]);
        dom::add_option("home-view", &held.to_string(), &words::capitalised(&name));
    }
    dom::set_choice("scheme", &chosen.to_string());
    dom::set_choice("home-view", &chosen.to_string());
}

fn method_in_words(method: Method) -> &'static str {
    match method {
        Method::TwoPhase | Method::Search | Method::Fallback => "Quick: 20 moves or fewer",
        Method::Optimal => "Fewest moves: can take a while",
        Method::Beginner => "Beginner: learn it layer by layer",
        Method::Cfop => "Speedcuber: learn CFOP",
        Method::Learned => "Neural network: it taught itself",
    }
}

/// The ways in which cubes are sold coloured.
fn schemes() -> [(&'static str, Scheme); 3] {
    use Colour::{Blue, Green, Orange, Red, White, Yellow};
    [
        ("Standard: white opposite yellow", Scheme::STANDARD),
        ("Japanese: white opposite blue", Scheme([White, Red, Green, Blue, Orange, Yellow])),
        ("Mirrored: red and orange swapped", Scheme([White, Orange, Green, Yellow, Red, Blue])),
    ]
}

fn on_choice(id: &'static str, setting: fn(&str) -> Option<Setting>) {
    dom::on_choice(id, move |value| setting(value).map(Command::Set).into_iter().for_each(store::send));
}

fn on_check(id: &'static str, setting: fn(bool) -> Setting) {
    dom::on(id, "change", move |_: Event| store::send(Command::Set(setting(checkbox(id).checked()))));
}

fn checkbox(id: &str) -> HtmlInputElement {
    dom::get(id)
}
