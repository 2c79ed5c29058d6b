//! A cube in someone's hands: where each sticker is, with the sides named as they are held.

use std::array;

use rubik_cube::stage::Hold;
use rubik_cube::{Cube, Face, Slot, Sticker};

/// Where each sticker is. A sticker is named after the square where it belongs.
#[derive(Clone, Copy)]
pub struct HeldCube {
    hold: Hold,
    /// In the frame of the cube as it was given.
    squares: [Sticker; Sticker::COUNT],
}

impl HeldCube {
    /// The cube as it was given.
    pub fn of(cube: &Cube) -> Self {
        let mut squares = all_squares();
        let pieces = cube.pieces();
        for (slots, occupants) in [(&Slot::corners()[..], &pieces.corners[..]), (Slot::edges(), &pieces.edges)] {
            for (slot, occupant) in slots.iter().zip(occupants) {
                let shown = slot.stickers.iter().cycle().skip(occupant.orientation.into());
                for (home, &square) in slots[usize::from(occupant.piece)].stickers.iter().zip(shown) {
                    squares[home.index()] = square;
                }
            }
        }
        Self { hold: Hold::default(), squares }
    }

    /// The same cube in another hold.
    pub fn in_hold(self, hold: Hold) -> Self {
        Self { hold, ..self }
    }

    /// How it is held.
    pub fn hold(&self) -> Hold {
        self.hold
    }

    /// Where the sticker that belongs at `home` is.
    pub fn square_of(&self, home: Sticker) -> Sticker {
        let rotation = self.hold.matrix();
        self.squares[home.transformed(rotation.inverse()).index()].transformed(rotation)
    }

    /// Whether the sticker that belongs at `home` is there, and so its whole piece.
    pub fn is_home(&self, home: Sticker) -> bool {
        self.square_of(home) == home
    }

    /// The side whose centre has the colour that `square` shows.
    pub fn colour_at(&self, square: Sticker) -> Face {
        let rotation = self.hold.matrix();
        let given = square.transformed(rotation.inverse());
        let home = self.squares.iter().position(|&at| at == given).expect("every square shows a sticker");
        all_squares()[home].face().transformed(rotation)
    }
}

/// Every square, at its own index.
pub fn all_squares() -> [Sticker; Sticker::COUNT] {
    array::from_fn(|index| Sticker::try_from(index as u8).expect("there are that many squares"))
}
