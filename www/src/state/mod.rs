//! Everything that the page knows, as plain Rust.
//!
//! [`State::apply`] is the only way to change it. It takes a [`Command`], which is something that a person did or that
//! the browser reports, and returns the [`Effect`]s that the browser must carry out. Views read the rest.
//!
//! A plan always fits the cube: its own cube is the page's, perhaps held another way. To keep that true, the cube
//! changes only through `moved`, which tells the plan, and `load`, which drops it.

mod animation;
mod command;
mod cube;
pub mod draft;
mod editor;
mod effects;
mod entry;
mod following;
mod hints;
mod link;
pub mod patterns;
mod picture;
pub mod pieces;
mod plan;
mod position;
mod scanning;
mod settings;
pub mod shortest;
mod solving;
mod stored;
pub mod words;
pub mod workbench;

use std::collections::VecDeque;

pub use animation::{Animation, Turning};
pub use command::{Command, Dialog, Screen};
pub use editor::{Edit, Editor, Scanned, Source};
pub use effects::{Effect, Job, JobId, Report};
pub use entry::{Entry, Suggestion};
pub use following::HandTurn;
pub use hints::Hint;
pub use link::{Link, method_named};
pub use picture::Picture;
pub use plan::{Instruction, Plan, StepAt};
pub use position::Position;
use rubik_cube::{Colour, Cube, Face, Method, Solution};
pub use scanning::{Input, ScanCommand, ScanReport, Scanning};
pub use settings::{Device, Setting, Settings, Theme, holds};
pub use solving::{Estimates, Purpose, Solving};
pub use stored::{Kept, Painting, Session, Stored};

/// The state of the page.
#[derive(Debug, Default)]
pub struct State {
    settings: Settings,
    device: Device,
    screen: Screen,
    dialog: Option<Dialog>,
    trouble: Option<String>,
    solver_trouble: Option<String>,
    /// The link that the address bar holds.
    address: String,

    position: Position,
    /// The cube to reach. It has colours of its own, so that it stays the same however the cube is held.
    aim: Position,
    history: VecDeque<cube::Snapshot>,
    scramble: Option<cube::Scramble>,
    animation: Animation,

    /// It is kept while another screen is open, and follows the turns that are made there.
    plan: Option<Plan>,
    /// The turns that the person has made since they began to follow, under this plan and those before it.
    trail: Vec<HandTurn>,
    /// The method to use if the cube leaves the plan for good.
    method_followed: Method,
    /// Whether the person may be holding the cube in any way at all, as they are after painting or scanning it.
    asks_hold: bool,
    /// While the plan is stepping by itself, how many milliseconds are left before its next move.
    playing: Option<f64>,
    is_speaking: bool,
    told: hints::Told,

    solving: Option<Solving>,
    /// The shortest answer to the last cube that was solved, with all that has been ruled out.
    best: Option<Solution>,
    is_shortest_open: bool,
    estimates: Option<(Cube, Result<Estimates, String>)>,

    entry: Entry,
    pattern_error: Option<String>,
    scanning: Scanning,
    painting: Option<Editor>,
    /// A scanned or pasted cube that is being checked. It is apart from the painting, so that it cannot replace it.
    review: Option<Editor>,
    /// The colours of the piece whose geometry is shown.
    inspected: Vec<Colour>,
    last_face: Option<Face>,
    workbench: workbench::Workbench,

    /// The effects of the present command so far.
    effects: Vec<Effect>,
    asked: effects::Asked,
}

impl State {
    /// Does what a command asks, and returns what the browser must now do.
    pub fn apply(&mut self, command: Command) -> Vec<Effect> {
        if let Command::Tick(millis) = command {
            // Most frames change nothing but the picture.
            return if self.tick(millis) { self.take_effects() } else { Vec::new() };
        }
        let was_playing = self.playing.is_some();
        if command.interrupts() {
            (self.trouble, self.playing) = (None, None);
        }
        self.effects.extend(words::echo(&command).map(Effect::Announce));
        if matches!(command, Command::Turn(_) | Command::Grab | Command::Undo) {
            self.end_playback();
        }
        match command {
            Command::Turn(movement) => self.turn(movement),
            Command::Grab => self.animation.clear(),
            Command::Release(released) => self.release(released),
            Command::Pick(sticker) => self.pick(sticker),
            Command::Scramble(entropy) => self.mix(entropy),
            Command::Reset => self.reset(),
            Command::Undo => self.undo(),

            Command::Type(text) => self.type_text(text),
            Command::Paste(text) => self.paste(text),
            Command::Load => drop(self.load_text()),
            Command::TakeSuggestion(index) => self.take_suggestion(index),
            Command::Navigate(fragment) => self.navigate(fragment),
            Command::Paint => self.paint(),
            Command::Scan(command) => self.scan(command),
            Command::Edit(edit) => self.edit(edit),

            Command::Solve => self.solve(self.settings.method),
            Command::Learn => self.solve(self.teaching_method()),
            Command::Hint => self.give_hint(),
            Command::Aim(pattern) => self.aim_at(pattern),
            Command::AimAtText(text) => self.aim_at_text(&text),
            Command::ClearAim => self.clear_aim(),
            Command::KeepLooking => self.keep_looking(),
            Command::ShowShortest(is_open) => self.is_shortest_open = is_open,
            Command::FindShortest => self.find_shortest(),
            Command::TakeShorter => self.take_shorter(),
            Command::Cancel => self.cancel(),
            Command::RetryEstimates => self.estimates = None,

            Command::Next => self.next(),
            Command::Previous => self.previous(),
            Command::Jump(place) => self.jump(place),
            Command::Play if was_playing => {}
            Command::Play => self.play(),
            Command::Mistake { ago, made } => self.correct(ago, made),

            Command::Inspect(home) => self.inspect(home),
            Command::Work(work) => self.work(work),
            Command::Open(dialog) => self.open(dialog),
            Command::Close => self.close(),
            Command::Set(setting) => self.set(setting),
            Command::Dismiss => self.solver_trouble = None,

            Command::Start(kept) => self.restore(*kept),
            Command::Device(device) => self.device = device,
            Command::Adopt(stored) => self.adopt(stored),
            Command::Addressed(fragment) => self.address = fragment,
            Command::Report(id, report) => self.hear(id, *report),
            Command::SolverTrouble(trouble) => self.solver_trouble = trouble,
            Command::Trouble(trouble) => self.trouble = Some(trouble),
            Command::Spoken => self.is_speaking = false,
            Command::Hidden => self.playing = None,
            Command::Tick(_) => {}
        }
        if self.dialog != Some(Dialog::Scanner) {
            self.scanning.pause();
        }
        self.take_effects()
    }

    /// What the person has chosen.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What the panel beside the cube is for.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The dialog that is open over the page.
    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog
    }

    /// Whether a dialog or the editor covers the page, so that Back should close it.
    pub fn is_covered(&self) -> bool {
        self.dialog.is_some() || self.editor().is_some()
    }

    /// What has gone wrong, if anything has.
    pub fn trouble(&self) -> Option<&str> {
        self.solver_trouble.as_deref().or(self.trouble.as_deref())
    }

    /// The link that the address bar holds, which may be a moment behind [`Self::link`].
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Whether the person's hands are on their cube, so that the screen should stay on.
    pub fn keeps_awake(&self) -> bool {
        let is_guided = matches!(self.screen, Screen::Follow | Screen::Hints) && !self.is_at_aim();
        is_guided || self.editor().is_some() || self.dialog == Some(Dialog::Scanner)
    }

    fn open(&mut self, dialog: Dialog) {
        if dialog != Dialog::Mistake || self.shown_plan().is_some() {
            (self.dialog, self.pattern_error) = (Some(dialog), None);
        }
    }

    /// Closes the dialog, or else returns to the first screen.
    fn close(&mut self) {
        if self.dialog.take().is_none() {
            self.go_to(Screen::Home);
        }
    }

    /// Changes the screen, and ends whatever belonged to the last one.
    fn go_to(&mut self, screen: Screen) {
        self.dialog = None;
        if std::mem::replace(&mut self.screen, screen) != screen {
            (self.solving, self.playing, self.is_shortest_open) = (None, None, false);
            self.end_review();
            self.end_playback();
        }
    }

    /// Tells the person something that they need not act on.
    fn tell(&mut self, news: &str) {
        self.effects.push(Effect::Toast(news.to_owned()));
    }
}
