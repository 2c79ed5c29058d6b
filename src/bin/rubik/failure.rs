//! Why a request failed, for a person and for a program. What the user typed is never sent raw to a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use rubik::Error;
use rubik::cube::read::Reading;
use rubik::cube::{Refusal, Repair};

use crate::net::Palette;
use crate::output::{self, printable};
use crate::report;

const ALARM: Style = AnsiColor::Red.on_default().bold();

/// How many repairs a person is shown. JSON has them all.
const REPAIRS_SHOWN: usize = 3;

/// Why the command ends before its work is done.
pub enum Stop {
    /// A bad cube or an unmet request.
    Failure(Box<Failure>),
    /// Anything else, such as a missing file.
    Message(String),
    /// Whoever was reading the results has gone, as after `| head`. That is no failure.
    Unread,
}

impl Stop {
    /// Says why, and gives the exit status.
    pub fn report(self, as_json: bool) -> u8 {
        match self {
            Self::Failure(failure) if as_json => {
                if let Err(unwritten) = output::print(&failure.json()) {
                    unwritten.report(false);
                }
            }
            Self::Failure(failure) => output::tell(&failure.explanation()),
            Self::Message(message) => output::tell(&headline(&message)),
            Self::Unread => return 0,
        }
        1
    }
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

    /// Whether the input was taken for stickers, but would also read as moves.
    pub fn could_be_moves(&self) -> bool {
        matches!(&self.error, Error::Read(error) if error.could_be_moves)
    }

    /// Adds some advice to an error of reading, if it `applies`.
    pub fn advise(mut self: Box<Self>, applies: bool, advice: &str) -> Box<Self> {
        if let (true, Error::Read(error)) = (applies, &mut self.error) {
            error.message.extend([" ", advice]);
        }
        self
    }

    /// Says which argument an error of reading is in.
    pub fn within(mut self: Box<Self>, argument: &str) -> Box<Self> {
        if let Error::Read(error) = &mut self.error {
            error.message.insert_str(0, &format!("In {argument}: "));
        }
        self
    }

    /// One line of JSON.
    pub fn json(&self) -> String {
        let mut object = rubik::cube::Failure::new(&self.input, self.error.clone());
        object.line = self.line;
        output::json(&object)
    }

    /// One line of text, to stand in a batch where the answer would have.
    pub fn summary(&self) -> String {
        let line = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let best = self.error.best().map(|best| format!(" The best found is {}", report::written(best)));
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
            let standing = match &best.actions {
                Some(actions) => report::duration(actions.len(), best.cost),
                None => report::standing(best.length, best.cost, best.at_least.cost()),
            };
            let _ = writeln!(text, "The best found ({standing}): {}", report::written(best));
        }
        text
    }
}

/// The first line of any error.
fn headline(message: &str) -> String {
    format!("{ALARM}error:{ALARM:#} {}\n", printable(message))
}
