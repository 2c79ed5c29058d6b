//! What a batch gives for each row: the text of its cube, or the reason why it has none.

use super::cell;
use crate::read::{Reading, any};
use crate::words::printable;
use crate::{Error, ErrorKind};

/// One row of a batch.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The number of its first line, from 1.
    pub line: usize,
    /// The text of its cube, or the whole row if no cube could be taken from it.
    pub text: String,
    fault: Option<Fault>,
}

impl Row {
    /// The row that begins at `line`, with the text of its cube or the reason why it has none.
    pub(super) fn new(line: usize, whole: &str, cube: Result<String, Fault>) -> Self {
        /// So many characters of a refused row are kept, to show it by.
        const KEPT: usize = 1000;
        match cube {
            Ok(text) if cell::is_spreadsheet_error(&text) => {
                let message = format!("“{}” is a spreadsheet's error, and not a cube.", printable(&text, 20));
                Self { line, text, fault: Some(Fault::new(message)) }
            }
            Ok(text) => Self { line, text, fault: None },
            Err(fault) => Self { line, text: whole.chars().take(KEPT).collect(), fault: Some(fault) },
        }
    }

    /// Reads the cube, or says why the row has none.
    pub fn read(&self) -> Result<Reading, Error> {
        match &self.fault {
            Some(fault) => Err(Error::new(fault.kind, &fault.message)),
            None => any(&self.text),
        }
    }

    /// Whether the row is refused because its column of cubes is unclear, so that giving a [`Column`] would help.
    pub fn needs_column(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.needs_column)
    }
}

/// Why a row has no cube.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    kind: ErrorKind,
    message: String,
    needs_column: bool,
}

impl Fault {
    pub fn new(message: String) -> Self {
        Self { kind: ErrorKind::Notation, message, needs_column: false }
    }

    pub fn unclear(message: String) -> Self {
        Self { needs_column: true, ..Self::new(message) }
    }

    pub fn no_column(column: usize, width: usize) -> Self {
        Self::new(format!("This row has no column {}. Its last is column {width}.", column + 1))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { kind: error.kind, ..Self::new(error.message) }
    }
}
