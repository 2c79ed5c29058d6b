//! Any error as plain data: for JSON, for JavaScript, and for messages between the page and its worker.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Answer, Cube, Error, ErrorKind, Repair, Sticker};

/// Why a cube could not be read, or a request could not be met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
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
    /// The best answer found before a request went unmet.
    pub best: Option<Box<Answer>>,
}

impl Refusal {
    /// A refusal with no evidence attached.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error::new(kind, message).into()
    }
}

impl From<Error> for Refusal {
    fn from(Error { kind, message, stickers, place, repairs, .. }: Error) -> Self {
        Self { kind, message, stickers, place, repairs, best: None }
    }
}

/// An error as the command writes it in JSON.
///
/// ```
/// use rubik_cube::{Cube, Failure};
///
/// let failure = Failure::new("R Q", "R Q".parse::<Cube>().unwrap_err());
/// let json = serde_json::to_value(failure)?;
/// assert_eq!(json["error"]["kind"], "notation");
/// assert_eq!(json["error"]["place"]["start"], 2);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    input: String,
    /// Where the input is in a batch, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    error: Cause,
    repairs: Vec<Offer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Box<Answer>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Cause {
    kind: ErrorKind,
    message: String,
    stickers: Vec<Sticker>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Offer {
    cube: Cube,
    message: String,
}

impl Failure {
    /// Describes the failure of `input`, of which it keeps the first 1,000 characters.
    pub fn new(input: &str, error: impl Into<Refusal>) -> Self {
        let Refusal { kind, message, stickers, place, repairs, best } = error.into();
        Self {
            input: input.chars().take(1000).collect(),
            line: None,
            error: Cause { kind, message, stickers, place },
            repairs: repairs.into_iter().map(|Repair { cube, message, .. }| Offer { cube, message }).collect(),
            best,
        }
    }
}
