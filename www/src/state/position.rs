//! The cube in someone's hand: how it is mixed, and which colour each centre has.

use rubik_cube::geometry::Matrix;
use rubik_cube::stage::Hold;
use rubik_cube::{Colour, Cube, Face, Move, Scheme, Sticker};
use serde::{Deserialize, Serialize};

/// A cube as it is held. Slice moves and rotations carry the centres along, and so change the scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The cube, with its colours named by its centres.
    pub cube: Cube,
    /// The colour of each centre.
    pub scheme: Scheme,
}

impl Position {
    /// The solved cube in these colours.
    pub fn solved(scheme: Scheme) -> Self {
        Self { cube: Cube::SOLVED, scheme }
    }

    /// The position after a move of any layers.
    pub fn after(self, movement: impl Into<Move>) -> Self {
        let stickers = self.cube.stickers().after(movement);
        let cube = stickers.try_into().expect("a move keeps a cube solvable");
        Self { cube, scheme: self.scheme.by_centres(&stickers) }
    }

    /// The same cube, held another way.
    pub fn rotated(self, rotation: Matrix) -> Self {
        let scheme = Scheme(Face::ALL.map(|side| self.scheme[side.transformed(rotation.inverse())]));
        Self { cube: self.cube.transformed(rotation), scheme }
    }

    /// The way to turn the whole cube so that its centres have the colours of `scheme`, if there is one.
    pub fn hold_for(self, scheme: Scheme) -> Option<Hold> {
        let centre = |side| Face::ALL.into_iter().find(|&face| self.scheme[face] == scheme[side]);
        let hold = Hold::new(centre(Face::U)?, centre(Face::F)?)?;
        Face::ALL.iter().all(|&side| self.scheme[hold.centre(side)] == scheme[side]).then_some(hold)
    }

    /// The same cube with its centres in the colours of `scheme`, if it can be held so.
    pub fn held_as(self, scheme: Scheme) -> Option<Self> {
        self.hold_for(scheme).map(|hold| self.rotated(hold.matrix()))
    }

    /// The colour of every sticker.
    pub fn colours(&self) -> [Colour; Sticker::COUNT] {
        self.cube.stickers().0.map(|face| self.scheme[face])
    }
}
