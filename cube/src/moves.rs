//! Everything a hand can do: face turns, and the wide, slice and rotation moves that carry centres along.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use crate::geometry::{Matrix, Vector};
use crate::turn::{amount_suffix, write_spaced};
use crate::{Error, Face, Turn, Turns};

/// Which of the three layers behind a face turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layers {
    /// The face alone, as in `R`.
    Face,
    /// The face and the slice behind it, as in `Rw`.
    Wide,
    /// The slice alone, as in `M`.
    Slice,
    /// The whole cube, as in `x`.
    All,
}

/// A turn of some layers, in the direction and by the amount of a face turn.
///
/// ```
/// use rubik_cube::{Face, Layers, Move, Turn};
///
/// let slice = Move { turn: Turn::new(Face::R, 1), layers: Layers::Slice };
/// assert_eq!(slice.to_string(), "M'");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The face turn that the layers follow.
    pub turn: Turn,
    /// The layers that turn, counted from that face.
    pub layers: Layers,
}

impl Move {
    /// Whether the piece at `position` is in a turning layer.
    pub fn carries(self, position: Vector) -> bool {
        let height = self.turn.face().axis().dot(position);
        match self.layers {
            Layers::Face => height > 0,
            Layers::Wide => height >= 0,
            Layers::Slice => height == 0,
            Layers::All => true,
        }
    }

    /// The rotation that it gives to the pieces that it carries.
    pub fn matrix(self) -> Matrix {
        let quarter = Matrix::quarter_turn(self.turn.face().axis());
        (1..self.turn.quarters()).fold(quarter, |matrix, _| matrix.then(quarter))
    }

    /// The move that undoes this one.
    pub fn inverse(self) -> Self {
        Self { turn: self.turn.inverse(), ..self }
    }

    /// The same move when the whole cube is rotated or mirrored.
    pub fn transformed(self, symmetry: Matrix) -> Self {
        Self { turn: self.turn.transformed(symmetry), ..self }
    }
}

impl From<Turn> for Move {
    fn from(turn: Turn) -> Self {
        Self { turn, layers: Layers::Face }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (face, quarters) = (self.turn.face(), self.turn.quarters());
        // Each slice and rotation is named after the direction of one of its two faces.
        let names = match self.layers {
            Layers::Face => return self.turn.fmt(formatter),
            Layers::Wide => return write!(formatter, "{face}w{}", amount_suffix(quarters)),
            Layers::Slice => [('E', Face::D), ('M', Face::L), ('S', Face::F)],
            Layers::All => [('y', Face::U), ('x', Face::R), ('z', Face::F)],
        };
        let (letter, follows) = names[face.index() % 3];
        write!(formatter, "{letter}{}", amount_suffix(if face == follows { quarters } else { 4 - quarters }))
    }
}

/// A sequence of moves of any layers. It prints single-spaced.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(pub Vec<Move>);

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<&Turns> for Moves {
    fn from(turns: &Turns) -> Self {
        turns.iter().map(|&turn| Move::from(turn)).collect()
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        crate::read::moves(text).map(Self)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(self, formatter)
    }
}
