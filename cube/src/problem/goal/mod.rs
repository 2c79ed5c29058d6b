//! Goals: ways to sticker the solved cube, so that only some things about it matter.

mod names;
mod random;
mod text;

use std::array;
use std::ops::Index;

pub use names::NamedGoal;

use crate::geometry::Matrix;
use crate::{Cube, Face, Move, Slot, Sticker, Turn};

/// The customary symbol for a sticker that does not matter.
const ANY: u8 = b'-';

/// A symbol for each sticker of the solved cube. Stickers with the same symbol are interchangeable, and the goal is met
/// when a cube that was stickered in this way looks as it did at first, however it is held.
///
/// It parses from the name of a [`NamedGoal`], from names joined by `+`, or from 54 symbols in the usual order.
///
/// ```
/// use rubik_cube::Goal;
///
/// let cross: Goal = "----U--------R--R-----F--F--D-DDD-D-----L--L-----B--B-".parse()?;
/// assert_eq!(cross.to_string(), "cross");
/// assert!(cross.is_met_by(&"R U R'".parse()?) && !cross.is_met_by(&"R".parse()?));
/// assert_eq!("cross + pair-fr".parse::<Goal>()?, "XCross".parse()?);
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal([u8; Sticker::COUNT]);

impl Goal {
    /// The whole cube solved.
    pub const SOLVED: Self = NamedGoal::ALL[0].goal;

    /// The goal that gives each sticker the symbol that `symbol` does, which must be a visible ASCII character.
    pub fn from_fn(mut symbol: impl FnMut(Sticker) -> u8) -> Self {
        let mut stickers = Sticker::all();
        Self(array::from_fn(|_| stickers.next().map_or(ANY, &mut symbol)))
    }

    /// Its 54 symbols, even if it has a name.
    pub fn symbols(&self) -> String {
        self.0.iter().copied().map(char::from).collect()
    }

    /// Where the symbols are on `cube`, if it was stickered in this way when it was solved.
    pub fn worn_by(&self, cube: &Cube) -> Self {
        let (mut worn, pieces) = (*self, cube.pieces());
        for (slots, occupants) in [(&Slot::corners()[..], &pieces.corners[..]), (Slot::edges(), &pieces.edges)] {
            for (slot, occupant) in slots.iter().zip(occupants) {
                let squares = slot.stickers.iter().cycle().skip(occupant.orientation.into());
                for (&home, square) in slots[usize::from(occupant.piece)].stickers.iter().zip(squares) {
                    worn.0[square.index()] = self[home];
                }
            }
        }
        worn
    }

    /// Where the symbols are after a move.
    pub fn after(&self, movement: impl Into<Move>) -> Self {
        let back = movement.into().inverse();
        Self::from_fn(|sticker| self[sticker.after(back)])
    }

    /// Where the symbols are when the whole cube is rotated or mirrored.
    pub fn transformed(&self, symmetry: Matrix) -> Self {
        let back = symmetry.inverse();
        Self::from_fn(|sticker| self[sticker.transformed(back)])
    }

    /// Every different way that a cube which meets the goal can look, the goal itself first. It may be held in any way,
    /// and the layer of the `free` face may be turned by any amount.
    pub fn appearances(&self, free: Option<Face>) -> Vec<Self> {
        let turns = free.into_iter().flat_map(|face| (1..=3).map(move |quarters| Turn::new(face, quarters)));
        let mut appearances = Vec::new();
        for turned in [*self].into_iter().chain(turns.map(|turn| self.after(turn))) {
            for held in Matrix::rotations().map(|rotation| turned.transformed(rotation)) {
                if !appearances.contains(&held) {
                    appearances.push(held);
                }
            }
        }
        appearances
    }

    /// Whether `cube` meets the goal. This is not the proved check, which a [`Certifier`](crate::Certifier) makes.
    pub fn is_met_by(&self, cube: &Cube) -> bool {
        self.appearances(None).contains(&self.worn_by(cube))
    }

    /// The first sticker that has the same symbol as this one. Two goals that agree on these are the same goal.
    pub(crate) fn first_like(&self, sticker: Sticker) -> Sticker {
        Sticker::all().find(|&first| self[first] == self[sticker]).unwrap_or(sticker)
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self::SOLVED
    }
}

impl Index<Sticker> for Goal {
    type Output = u8;

    fn index(&self, sticker: Sticker) -> &u8 {
        &self.0[sticker.index()]
    }
}
