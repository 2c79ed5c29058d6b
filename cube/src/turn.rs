//! The six faces and the 18 face turns, in which every answer is written and counted.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::geometry::{Matrix, Vector};

/// A side of the cube. It also names a colour: that of the side's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

impl Face {
    /// The faces in Kociemba's order.
    pub const ALL: [Self; 6] = [Self::U, Self::R, Self::F, Self::D, Self::L, Self::B];

    /// Its place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The unit vector from the middle of the cube to this face.
    pub const fn axis(self) -> Vector {
        Vector(match self {
            Self::U => [0, 1, 0],
            Self::R => [1, 0, 0],
            Self::F => [0, 0, 1],
            Self::D => [0, -1, 0],
            Self::L => [-1, 0, 0],
            Self::B => [0, 0, -1],
        })
    }

    /// The face that a unit vector points at.
    pub fn at(axis: Vector) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.axis() == axis)
    }

    /// The face on the other side.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self.index() + 3) % 6]
    }

    /// Where this face goes when the whole cube is rotated or mirrored.
    pub fn transformed(self, symmetry: Matrix) -> Self {
        Self::at(symmetry * self.axis()).expect("a symmetry takes faces to faces")
    }

    /// Its capital letter.
    pub const fn letter(self) -> char {
        b"URFDLB"[self.index()] as char
    }

    /// The face with this capital letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.letter() == letter)
    }

    /// Whether a shortest sequence needs this face straight after `previous`.
    ///
    /// Two turns of one face merge. Opposite faces commute, so one of their two orders is enough.
    #[inline]
    pub const fn may_follow(self, previous: Self) -> bool {
        self.index() != previous.index() && self.index() + 3 != previous.index()
    }
}

impl fmt::Display for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}

/// A quarter or half turn of one face.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Turn(u8);

impl Turn {
    /// Three amounts for each of six faces.
    pub const COUNT: usize = 18;

    /// U U2 U' R R2 R' F … B'.
    pub const ALL: [Self; Self::COUNT] = {
        let mut all = [Self(0); Self::COUNT];
        let mut index = 0;
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// Turns `face` clockwise, as seen from outside.
    ///
    /// # Panics
    /// If `quarters` is not 1, 2 or 3.
    #[inline]
    pub const fn new(face: Face, quarters: u8) -> Self {
        assert!(matches!(quarters, 1..=3), "a turn is 1, 2 or 3 quarters");
        Self(3 * face as u8 + quarters - 1)
    }

    /// Its place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The turn at this place in [`Self::ALL`].
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// The face that turns.
    #[inline]
    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// How many clockwise quarter turns it makes: 1, 2 or 3.
    #[inline]
    pub const fn quarters(self) -> u8 {
        self.0 % 3 + 1
    }

    /// The turn that undoes this one.
    #[inline]
    pub const fn inverse(self) -> Self {
        Self::new(self.face(), 4 - self.quarters())
    }

    /// The same turn when the whole cube is rotated or mirrored.
    pub fn transformed(self, symmetry: Matrix) -> Self {
        let turn = Self::new(self.face().transformed(symmetry), self.quarters());
        if symmetry.is_mirror() { turn.inverse() } else { turn }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.face(), amount_suffix(self.quarters()))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// What follows the letter of a move of so many clockwise quarter turns.
pub(crate) fn amount_suffix(quarters: u8) -> &'static str {
    ["0", "", "2", "'"][usize::from(quarters % 4)]
}

/// A sequence of face turns. It prints single-spaced.
///
/// ```
/// let turns: rubik_cube::Turns = "F R L R U".parse()?;
/// assert_eq!(turns.merged().inverse().to_string(), "U' L' R2 F'");
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turns(pub Vec<Turn>);

impl Turns {
    /// So many random turns, no two of which merge.
    pub fn random(length: usize, random: &mut fastrand::Rng) -> Self {
        let mut turns = Self::default();
        while turns.len() < length {
            let turn = Turn::ALL[usize::from(random.u8(..Turn::COUNT as u8))];
            if turns.merges_with(turn).is_none() {
                turns.0.push(turn);
            }
        }
        turns
    }

    /// The sequence that undoes this one.
    pub fn inverse(&self) -> Self {
        self.iter().rev().map(|turn| turn.inverse()).collect()
    }

    /// The same effect, with turns of one face joined wherever only the opposite face comes between.
    pub fn merged(&self) -> Self {
        let mut merged = Self::default();
        for &turn in self.iter() {
            match merged.merges_with(turn) {
                None => merged.0.push(turn),
                Some(index) => match (merged[index].quarters() + turn.quarters()) % 4 {
                    0 => drop(merged.0.remove(index)),
                    quarters => merged.0[index] = Turn::new(turn.face(), quarters),
                },
            }
        }
        merged
    }

    /// The place of the turn that `next` would join.
    fn merges_with(&self, next: Turn) -> Option<usize> {
        let index = self.iter().rposition(|turn| turn.face() != next.face().opposite())?;
        (self[index].face() == next.face()).then_some(index)
    }
}

impl Deref for Turns {
    type Target = [Turn];

    fn deref(&self) -> &[Turn] {
        &self.0
    }
}

impl FromIterator<Turn> for Turns {
    fn from_iter<I: IntoIterator<Item = Turn>>(turns: I) -> Self {
        Self(turns.into_iter().collect())
    }
}

impl fmt::Display for Turns {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_spaced(self, formatter)
    }
}

/// Writes moves with a space between each two.
pub(crate) fn write_spaced(moves: &[impl fmt::Display], formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (index, movement) in moves.iter().enumerate() {
        write!(formatter, "{}{movement}", if index == 0 { "" } else { " " })?;
    }
    Ok(())
}
