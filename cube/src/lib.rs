//! What a 3×3×3 cube is.
//!
//! Everything derives from [`geometry`]. [`Stickers`] are what a person sees, possible or not. A [`Cube`] is
//! known to be solvable, and a [`Solution`] is known to solve one.
//!
//! ```
//! use rubik_cube::{Cube, Turns};
//!
//! let cube: Cube = "R U R' U'".parse()?;
//! let undo: Turns = "U R U' R'".parse()?;
//! assert!(cube.after_all(&undo).is_solved());
//! # Ok::<(), rubik_cube::Error>(())
//! ```

mod answer;
mod bound;
mod certified;
mod certifier;
mod colour;
mod cube;
mod diagnosis;
mod error;
mod failure;
pub mod geometry;
mod moves;
mod options;
mod pieces;
mod problem;
#[doc(hidden)]
pub mod protocol;
pub mod read;
pub mod repair;
mod replay;
pub mod scan;
mod solution;
pub mod stage;
mod stickers;
mod turn;
pub mod words;

pub use answer::{Answer, Ranked};
pub use bound::{Bound, Share, ShareBound};
pub use certifier::Certifier;
pub use colour::{Colour, Scheme};
pub use cube::Cube;
pub use diagnosis::diagnose;

pub use error::{Error, ErrorKind, Repair};
pub use failure::{Failure, Refusal};
pub use moves::{Layers, Move, Moves};
pub use options::{Method, Options};
pub use pieces::{Occupant, Pieces, Slot};
pub use problem::{Budget, Goal, Metric, MoveSet, NamedGoal, Problem};
pub use solution::{Candidate, Solution};
pub use stickers::{Sticker, Stickers};
pub use turn::{Face, Turn, Turns};

/// Stores types in JSON as the text that `Display` writes and `FromStr` reads.
macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Cube, Goal, MoveSet, Moves, Scheme, Stickers, Turns);
