//! What is kept on the device, so that a reload loses nothing. `docs/stored-data.md` gives the formats.
//!
//! Stored values outlive releases: a key may be added with a default, but never changed.

use rubik_cube::{Answer, Candidate, Colour, Method, Solution};
use serde::{Deserialize, Serialize};

use super::cube::{MAX_HISTORY, Scramble, Snapshot};
use super::draft::Sheet;
use super::hints::Told;
use super::workbench::Question;
use super::{Editor, Entry, HandTurn, Link, Position, Screen, Settings, Source, State};

/// How many steps of Undo survive a reload.
const STORED_HISTORY: usize = 50;
/// The longest text in the field that survives a reload, in bytes.
const STORED_TEXT: usize = 10_000;

/// One stored value.
#[derive(Clone, Debug, PartialEq)]
pub enum Stored {
    /// The settings, which every tab shares.
    Settings(Settings),
    /// The painting, which every tab shares.
    Painting(Box<Painting>),
    /// What one tab is doing.
    Session(Box<Session>),
}

/// What the page finds when it starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kept {
    /// The stored settings.
    pub settings: Option<Settings>,
    /// The stored painting.
    pub painting: Option<Painting>,
    /// This tab's session, or else the last that any tab stored.
    pub session: Option<Session>,
    /// The part of the address after `#`.
    pub fragment: String,
}

/// An [`Editor`], as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Painting {
    pub(super) sheet: Sheet,
    pub(super) source: Source,
    /// The page's cube, while the editor is open.
    pub(super) behind: Option<Position>,
    #[serde(default)]
    pub(super) brush: Option<Colour>,
    #[serde(default)]
    pub(super) selected: bool,
    #[serde(default)]
    pub(super) used: bool,
    #[serde(default)]
    pub(super) note: String,
}

/// What one tab is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// The cube and the plan, even if the plan is not on screen.
    link: String,
    /// What the address held at the time.
    address: String,
    /// The link's moves, with their stages.
    answer: Option<Answer>,
    history: Vec<Position>,
    text: String,
    edited: bool,
    screen: Option<Screen>,
    method: Option<Method>,
    trail: Option<Vec<HandTurn>>,
    asks_hold: bool,
    told: Told,
    best: Option<Answer>,
    scramble: Option<Scramble>,
    review: Option<Painting>,
    inspected: Vec<Colour>,
    scan: String,
    /// What is asked at the workbench, as a link holds it.
    search: String,
}

impl State {
    pub(super) fn session(&self) -> Session {
        let skipped = self.history.len().saturating_sub(STORED_HISTORY);
        Session {
            link: self.link_with(self.plan.as_ref()),
            address: self.address.clone(),
            answer: self.plan.as_ref().map(|plan| Answer::new(plan.solution(), 0.0)),
            history: self.history.iter().skip(skipped).map(|snapshot| snapshot.position).collect(),
            text: Some(&self.entry.text).filter(|text| text.len() <= STORED_TEXT).cloned().unwrap_or_default(),
            edited: self.entry.is_pending(),
            screen: Some(self.screen),
            method: Some(self.method_followed),
            trail: Some(self.trail.clone()),
            asks_hold: self.asks_hold,
            told: self.told,
            best: self.best.as_ref().map(|best| Answer::new(best, 0.0)),
            scramble: self.scramble.clone(),
            review: self.review.as_ref().map(|review| review.stored(None)),
            inspected: self.inspected.clone(),
            scan: self.scanning.looks().to_owned(),
            search: self.workbench.question.link(),
        }
    }

    pub(super) fn stored_painting(&self) -> Option<Painting> {
        Some(self.painting.as_ref()?.stored((self.screen == Screen::Painting).then_some(self.position)))
    }

    /// Opens the session, and then any other link in the address over it, so that Undo brings the session back.
    pub(super) fn restore(&mut self, Kept { settings, painting, session, fragment }: Kept) {
        self.adopt(Stored::Settings(settings.unwrap_or_default()));
        let behind = painting.as_ref().and_then(|painting| painting.behind);
        self.painting = painting.map(Editor::from);
        self.position = Position::solved(self.settings.scheme);
        self.aim = self.position;
        self.restore_session(session.unwrap_or_default(), behind);
        self.asked.painting = self.stored_painting();
        self.navigate(fragment);
    }

    fn restore_session(&mut self, session: Session, behind: Option<Position>) {
        if let Some(best) = session.best {
            let (cube, candidate) = (best.cube, Candidate::from(best));
            self.record(&Solution::certify(&cube, &cube.after_all(&candidate.moves), candidate));
        }
        if !session.link.is_empty() {
            self.open_link(Link::read(&session.link), session.answer);
        }
        let snapshot = |position| Snapshot { position, guidance: None };
        self.history = session.history.into_iter().take(MAX_HISTORY).map(snapshot).collect();
        self.scanning.report.looks = session.scan;
        self.entry = Entry::restored(session.text, session.edited);
        (self.address, self.scramble, self.inspected) = (session.address, session.scramble, session.inspected);
        self.workbench.question = Question::from_link(&session.search).and_then(Result::ok).unwrap_or_default();
        if let Some(trail) = session.trail {
            self.trail = trail;
        }

        // The first release stored no screen, only whether the editor was open.
        let screen = session.screen.or((behind == Some(self.position)).then_some(Screen::Painting));
        self.go_to(screen.unwrap_or(self.screen));
        self.review = session.review.map(Editor::from).filter(|_| self.screen == Screen::Review);
        (self.told, self.asks_hold) = (session.told, session.asks_hold);
        self.method_followed = session.method.unwrap_or(self.method_followed);
        match self.screen {
            Screen::Painting | Screen::Review if self.editor().is_none() => self.go_to(Screen::Home),
            Screen::Follow if !self.is_waiting() => self.keep_guiding(),
            _ => {}
        }
    }

    /// Takes over what another tab has stored, so that this one never writes an older value back.
    pub(super) fn adopt(&mut self, stored: Stored) {
        match stored {
            Stored::Settings(settings) => (self.asked.settings, self.settings) = (settings.clone(), settings),
            Stored::Painting(painting) => {
                if self.painting.as_ref().is_none_or(|own| *own.draft().sheet() != painting.sheet) {
                    self.painting = Some(Editor::from(*painting));
                    self.asked.painting = self.stored_painting();
                }
            }
            Stored::Session(_) => {}
        }
    }
}
