//! The text field. What was typed stays there, whatever is wrong with it.

use rubik_cube::{Error, ErrorKind, Repair, Scheme, read};

use super::draft::Draft;
use super::{Effect, Link, Position, Screen, Source, State};

/// The text in the field, and what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The text.
    pub text: String,
    /// Why it was not loaded.
    pub message: String,
    /// The part of it that is at fault, with carets underneath.
    pub excerpt: String,
    /// The cubes that it may have meant.
    pub suggestions: Vec<Suggestion>,
    /// Whether the text is newer than the cube on screen, and so is what Solve should solve.
    is_edited: bool,
}

/// A cube that the text may have meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// What taking it does.
    pub label: String,
    /// The moves that it consists of, if the person should see them first.
    pub moves: String,
    position: Position,
}

impl Entry {
    pub(super) fn restored(text: String, is_edited: bool) -> Self {
        Self { text, is_edited, ..Self::default() }
    }

    /// Whether it holds text that has not been loaded.
    pub fn is_pending(&self) -> bool {
        self.is_edited && !self.text.trim().is_empty()
    }

    /// Notes that the cube on screen has changed, so that the text no longer speaks for it.
    pub(super) fn settle(&mut self) {
        *self = Self::restored(std::mem::take(&mut self.text), false);
    }
}

impl State {
    /// The text field.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    pub(super) fn type_text(&mut self, text: String) {
        self.entry = Entry::restored(text, true);
    }

    pub(super) fn paste(&mut self, text: String) {
        if !self.is_covered() && !text.trim().is_empty() {
            self.type_text(text);
            self.load_text();
        }
    }

    /// Loads a cube, or one of this page's own links with all that it holds. Returns whether that worked.
    pub(super) fn load_text(&mut self) -> bool {
        let text = self.entry.text.clone();
        let is_loaded = match Link::in_text(&text) {
            Some(link) => self.open_link(link, None),
            None => !text.trim().is_empty() && self.load_cube(&text, self.settings.scrambling_scheme()),
        };
        if is_loaded {
            self.effects.push(Effect::Announce("Cube loaded.".to_owned()));
        }
        is_loaded
    }

    /// Makes the text the cube, with the colours of `scheme` unless it names its own. If it is no solvable cube, the
    /// field or the editor says why.
    pub(super) fn load_cube(&mut self, text: &str, scheme: Scheme) -> bool {
        let mut reading = match read::any(text) {
            Ok(reading) => reading,
            Err(error) => return self.refuse(text, &error),
        };
        let (stickers, colours) = (reading.stickers, *reading.scheme.get_or_insert(scheme));
        match reading.cube() {
            Ok(cube) => {
                let undoes_itself = cube.is_solved() && reading.moves.is_some_and(|moves| !moves.is_empty());
                if undoes_itself && let Some(scramble) = scramble_in(text, scheme) {
                    let message = "These moves end at the solved cube, as a whole reconstruction does.".to_owned();
                    return self.show_refusal(text, Entry { message, suggestions: vec![scramble], ..Entry::default() });
                }
                self.load(Position { cube, scheme: colours.by_centres(&stickers) });
                if undoes_itself {
                    self.tell("These moves end at the solved cube.");
                }
                true
            }
            // Text that may be moves is better explained beside the field, unless one repair makes a cube of it.
            Err(error) if error.could_be_moves && error.repairs.is_empty() => self.refuse(text, &error),
            Err(error) => {
                let is_doubt = error.kind == ErrorKind::Doubtful;
                let (doubtful, note) = if is_doubt { (error.stickers, error.message) } else { Default::default() };
                self.begin_review(Draft::of(&stickers, colours, doubtful), Source::Pasted, note);
                false
            }
        }
    }

    fn refuse(&mut self, text: &str, error: &Error) -> bool {
        let suggest = |repair: &Repair| Suggestion {
            label: repair.message.clone(),
            moves: String::new(),
            position: Position { cube: repair.cube, scheme: Scheme::STANDARD.by_centres(&repair.stickers) },
        };
        let (message, excerpt) = (error.message.clone(), error.excerpt(text).unwrap_or_default());
        let suggestions = error.repairs.iter().map(suggest).collect();
        self.show_refusal(text, Entry { message, excerpt, suggestions, ..Entry::default() })
    }

    fn show_refusal(&mut self, text: &str, refusal: Entry) -> bool {
        self.go_to(Screen::Home);
        self.entry = Entry { text: text.to_owned(), is_edited: true, ..refusal };
        false
    }

    pub(super) fn take_suggestion(&mut self, index: usize) {
        if let Some(suggestion) = self.entry.suggestions.get(index) {
            self.load(suggestion.position);
        }
    }
}

/// The scramble of a reconstruction. In a link it is the set-up, and in text it is the first paragraph or else the first
/// line with moves.
fn scramble_in(text: &str, scheme: Scheme) -> Option<Suggestion> {
    let text = text.trim().replace("\r\n", "\n");
    let set_up = text.replace("?alg=", "?solution=").replace("&alg=", "&solution=");
    let paragraph = text.split_once("\n\n").map(|(first, _)| first);
    let lines = text.match_indices('\n').take(8).map(|(end, _)| &text[..end]);
    [&set_up[..]].into_iter().chain(paragraph).chain(lines).find_map(|part| {
        let reading = read::any(part).ok()?;
        let cube = reading.cube().ok().filter(|cube| !cube.is_solved())?;
        let moves = reading.moves?.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let position = Position { cube, scheme: scheme.by_centres(&reading.stickers) };
        Some(Suggestion { label: "Load its scramble:".to_owned(), moves, position })
    })
}
