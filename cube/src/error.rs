//! Why some text or stickers are not a cube, with the evidence and the ways to mend it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::words::printable;
use crate::{Cube, Sticker, Stickers};

/// What went wrong, as JSON names it, for errors of every type. A bad cube gets the first kind that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the request is larger than a stated limit.
    Limit,
    /// The text is not moves.
    Notation,
    /// There are not 54 stickers.
    Length,
    /// There are not nine of each of six colours.
    Counts,
    /// Two centres are alike.
    Centres,
    /// An edge does not exist, or appears twice.
    EdgePieces,
    /// A corner does not exist, or appears twice.
    CornerPieces,
    /// One edge is flipped.
    Flip,
    /// One corner is twisted.
    Twist,
    /// Two pieces are swapped.
    Parity,
    /// An option was given that the method cannot honour.
    Option,
    /// A search has established that there is no answer, or none within the maximum length.
    NoSolution,
    /// The time ran out before the request was met.
    Timeout,
    /// The method found no answer that meets the request, though there may be one.
    Missed,
    /// The colours could be read in two ways.
    Doubtful,
    /// A robot's description has a mistake, or the robot cannot solve every cube.
    Robot,
}

/// A solvable cube that the person may have meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    /// The mended cube.
    pub cube: Cube,
    /// What to change, in plain words.
    pub message: String,
    /// The mended cube in the input's own colours, which its centres have not renamed.
    pub stickers: Stickers,
}

impl Repair {
    /// A repair of stickers that were already named by their centres.
    pub fn new(cube: Cube, message: impl Into<String>) -> Self {
        Self { cube, message: message.into(), stickers: cube.stickers() }
    }
}

/// An error of reading, which tells a person what to fix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The first cause.
    pub kind: ErrorKind,
    /// Every cause, in plain words.
    pub message: String,
    /// The stickers at fault.
    pub stickers: Vec<Sticker>,
    /// The bytes of the text at fault.
    pub place: Option<Range<usize>>,
    /// What the person may have meant, likeliest first.
    pub repairs: Vec<Repair>,
    /// Whether the text was taken for stickers, but [`read::scramble`](crate::read::scramble) would accept it.
    pub could_be_moves: bool,
}

impl Error {
    /// An error with no evidence attached.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            stickers: Vec::new(),
            place: None,
            repairs: Vec::new(),
            could_be_moves: false,
        }
    }

    /// The same error, pointing at some bytes of the text.
    pub(crate) fn at(self, place: Range<usize>) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Two lines that are safe to print: the part of `text` around the fault, and carets under the fault.
    ///
    /// ```
    /// let error = rubik_cube::read::any("R U Q F").unwrap_err();
    /// assert_eq!(error.excerpt("R U Q F").unwrap(), "R U Q F\n    ^");
    /// ```
    pub fn excerpt(&self, text: &str) -> Option<String> {
        const CONTEXT: usize = 36;
        let place = self.place.clone()?;
        let before = text.get(..place.start)?.rsplit(['\n', '\r']).next()?;
        let onwards = text.get(place.start..)?.split(['\n', '\r']).next()?;
        let (fault, after) = onwards.split_at_checked(place.len()).unwrap_or((onwards, ""));
        let before: String = printable(&before.chars().rev().take(CONTEXT + 1).collect::<String>(), CONTEXT);
        let before: String = before.chars().rev().collect();
        let fault = printable(fault, CONTEXT);
        let (indent, carets) = (" ".repeat(before.chars().count()), "^".repeat(fault.chars().count().max(1)));
        Some(format!("{before}{fault}{}\n{indent}{carets}", printable(after, CONTEXT)))
    }
}
