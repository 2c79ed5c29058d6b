//! What a person chooses once and keeps, and what their device is like. No setting changes a cube that is loaded.

use rubik_cube::stage::Hold;
use rubik_cube::{Colour, Face, Method, Options, Scheme};
use serde::{Deserialize, Serialize};

use super::{Position, Screen, State, shortest};

/// The most that a worker needs besides its optimal table.
const WORKER_MEMORY: u64 = 32_000_000;

/// The settings. Each has a default, so that stored settings open in any later release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The colours of a fresh cube, and so also which way up it is held.
    pub scheme: Scheme,
    /// Whether each colour also has a symbol.
    pub symbols: bool,
    /// Light or dark.
    pub theme: Theme,
    /// How Solve finds its answer.
    pub method: Method,
    /// How many milliseconds Play spends on a move.
    pub pace: u32,
    /// Whether single letters are shortcuts. Speech input can trigger them by accident.
    pub shortcuts: bool,
    /// Whether each instruction is read aloud.
    pub speech: bool,
    /// The width of the learned method's beam, if it is not the default.
    pub beam: Option<usize>,
    /// The megabytes of the table for a shortest answer.
    pub table: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scheme: Scheme::STANDARD,
            symbols: false,
            theme: Theme::System,
            method: Method::default(),
            pace: 700,
            shortcuts: true,
            speech: false,
            beam: None,
            table: shortest::TABLES[0].megabytes,
        }
    }
}

/// The brightness of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// As the device is set.
    System,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

/// A new value for the field of [`Settings`] with the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are documented")]
pub enum Setting {
    Scheme(Scheme),
    Symbols(bool),
    Theme(Theme),
    Method(Method),
    Pace(u32),
    Shortcuts(bool),
    Speech(bool),
    Beam(Option<usize>),
    Table(u64),
}

/// What the browser says of the device.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Device {
    /// Whether moves should appear at once, without animation.
    pub reduced_motion: bool,
    /// How many threads can run at once.
    pub cores: u64,
    /// How many bytes the workers may use between them.
    pub spare_memory: u64,
}

impl Device {
    /// How many workers share a solve with these options.
    pub fn workers_for(&self, options: &Options) -> usize {
        let table = options.memory.filter(|_| options.method == Method::Optimal);
        table.map_or(1, |table| self.cores.min(self.spare_memory / (table + WORKER_MEMORY)).max(1) as usize)
    }
}

/// A scheme in each of the 24 ways to hold it.
pub fn holds(scheme: Scheme) -> impl Iterator<Item = Scheme> {
    Hold::all().map(move |hold| Position::solved(scheme).rotated(hold.matrix()).scheme)
}

impl Settings {
    /// The person's colours with white up and green in front, which is how written scrambles begin.
    pub fn scrambling_scheme(&self) -> Scheme {
        let is_usual = |held: &Scheme| [held[Face::U], held[Face::F]] == [Colour::White, Colour::Green];
        holds(self.scheme).find(is_usual).unwrap_or(self.scheme)
    }
}

impl State {
    pub(super) fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Scheme(scheme) => self.set_scheme(scheme),
            Setting::Symbols(symbols) => self.settings.symbols = symbols,
            Setting::Theme(theme) => self.settings.theme = theme,
            Setting::Pace(pace) => {
                self.settings.pace = pace;
                self.playing = self.playing.map(|_| pace.into());
            }
            Setting::Shortcuts(shortcuts) => self.settings.shortcuts = shortcuts,
            Setting::Speech(speech) => self.settings.speech = speech,
            Setting::Table(megabytes) => self.settings.table = megabytes,
            Setting::Method(method) => {
                self.settings.method = method;
                self.change_method();
            }
            Setting::Beam(beam) => {
                self.settings.beam = beam;
                self.plan.take_if(|plan| plan.solution().method() == Method::Learned);
                self.change_method();
            }
        }
    }

    fn set_scheme(&mut self, scheme: Scheme) {
        self.settings.scheme = scheme;
        let is_idle = self.screen == Screen::Home;
        match self.position.held_as(scheme) {
            Some(held) if is_idle => self.hold(held.scheme),
            None if is_idle && self.position.cube.is_solved() => self.load(Position::solved(scheme)),
            _ => self.tell("This cube stays as it is. The change starts with your next one."),
        }
    }
}
