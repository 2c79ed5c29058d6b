//! Why a request failed, for a person and for a program. What the user typed is never sent raw to a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use rubik::Error;
use rubik::cube::read::Reading;
use rubik::cube::{Refusal, Repair};

use crate::net::Palette;

const ALARM: Style = AnsiColor::Red.on_default().bold();

/// How many repairs a person is shown. JSON has them all.
const REPAIRS_SHOWN: usize = 3;

/// Why the command ends with status 1.
pub enum Stop {
    /// A bad cube or an unmet request.
    Failure(Box<Failure>),
    /// Anything else, such as a missing file.
    Message(String),
}

impl From<Box<Failure>> for Stop {
    fn from(failure: Box<Failure>) -> Self {
        Self::Failure(failure)
    }
}

/// An error, and the input that caused it.
pub struct Failure {
    pub input: String,
    pub error: Error,
    /// Its line in a batch, from 1.
    pub line: Option<usize>,
    /// What the input showed, if it could be read.
    pub reading: Option<Reading>,
}

impl Failure {
    pub fn new(input: &str, error: impl Into<Error>) -> Box<Self> {
        Box::new(Self { input: input.to_owned(), error: error.into(), line: None, reading: None })
    }

    /// One line of JSON.
    pub fn json(&self) -> String {
        let mut object = rubik::cube::Failure::new(&self.input, self.error.clone());
        object.line = self.line;
        crate::report::json(&object)
    }

    /// One line of text, to stand in a batch where the answer would have.
    pub fn summary(&self) -> String {
        let line = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let best = self.error.best().map(|best| format!(" The best found is {}", best.moves));
        format!("error: {line}{}{}\n", printable(&self.error.to_string()), best.unwrap_or_default())
    }

    /// The cause, the place or the stickers at fault, and the likeliest repairs.
    pub fn explanation(&self) -> String {
        let Refusal { message, stickers: at_fault, repairs, best, .. } = &self.error.clone().into();
        let mut text = headline(message);
        if let Error::Read(error) = &self.error {
            text.extend(error.excerpt(&self.input).map(|lines| format!("  {}\n", lines.replace('\n', "\n  "))));
        }
        if let Some(reading) = self.reading.as_ref().filter(|_| !at_fault.is_empty()) {
            let _ = write!(text, "\n{}", Palette::as_read(reading).marked_net(&reading.stickers, at_fault, true));
        }
        if !repairs.is_empty() {
            text += "\nLikeliest repairs:\n";
        }
        for (number, Repair { cube, message, .. }) in (1..).zip(repairs.iter().take(REPAIRS_SHOWN)) {
            let _ = writeln!(text, "  {number}. {}\n     {cube}", printable(message));
        }
        if let Some(best) = best {
            let _ = writeln!(
                text,
                "The best found ({}): {}",
                crate::report::standing(best.length, best.at_least.cost()),
                best.moves
            );
        }
        text
    }
}

/// The first line of any error.
pub fn headline(message: &str) -> String {
    format!("{ALARM}error:{ALARM:#} {}\n", printable(message))
}

/// The text on one line, with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    let reorders = |character| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        _ if character.is_control() || reorders(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}
