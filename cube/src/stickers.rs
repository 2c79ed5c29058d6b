//! The cube as a person sees it: 54 coloured squares, which need not make a possible cube.

use std::ops::{Index, IndexMut};
use std::sync::LazyLock;
use std::{array, fmt};

use serde::{Deserialize, Serialize};

use crate::geometry::{Matrix, Vector};
use crate::{Face, Layers, Move, Turn};

/// One of the 54 squares, in Kociemba's order: the faces U R F D L B, each row by row as seen from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Sticker(u8);

impl Sticker {
    /// Nine on each of six faces.
    pub const COUNT: usize = 54;

    /// Every square, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The nine rows of the net, which has U above F, L F R B across the middle, and D below F.
    pub fn net_rows() -> impl Iterator<Item = Vec<Self>> {
        let bands: [&[Face]; 3] = [&[Face::U], &[Face::L, Face::F, Face::R, Face::B], &[Face::D]];
        let row = |faces: &[Face], row| {
            faces.iter().flat_map(|&face| (0..3).map(move |column| Self::on(face, row, column))).collect()
        };
        bands.into_iter().flat_map(move |faces| (0..3).map(move |index| row(faces, index)))
    }

    /// The square in a row and a column of `face`, each counted from 0 to 2 as the net shows them.
    pub const fn on(face: Face, row: u8, column: u8) -> Self {
        assert!(row < 3 && column < 3, "a face has three rows and three columns");
        Self(9 * face as u8 + 3 * row + column)
    }

    /// The square that the piece at `position` shows on `face`, if it touches that face.
    pub fn at(position: Vector, face: Face) -> Option<Self> {
        let (right, down) = net_directions(face);
        let step = |direction: Vector| (direction.dot(position) + 1) as u8;
        (face.axis().dot(position) == 1).then(|| Self::on(face, step(down), step(right)))
    }

    /// Its place in the order.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The face that it is on.
    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 9]
    }

    /// Its row on that face, from 0 at the top.
    pub const fn row(self) -> u8 {
        self.0 / 3 % 3
    }

    /// Its column on that face, from 0 at the left.
    pub const fn column(self) -> u8 {
        self.0 % 3
    }

    /// The position of the piece that it is on.
    pub fn position(self) -> Vector {
        let (right, down) = net_directions(self.face());
        self.face().axis() + right * (self.column() as i8 - 1) + down * (self.row() as i8 - 1)
    }

    /// Where this square goes when the whole cube is rotated or mirrored.
    pub fn transformed(self, symmetry: Matrix) -> Self {
        Self::at(symmetry * self.position(), self.face().transformed(symmetry))
            .expect("a symmetry keeps a sticker on its piece")
    }

    /// Where a move takes this square.
    pub fn after(self, movement: impl Into<Move>) -> Self {
        destinations(movement.into())[self.index()]
    }
}

impl TryFrom<u8> for Sticker {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        (usize::from(index) < Self::COUNT).then_some(Self(index)).ok_or("a cube has only 54 stickers")
    }
}

/// The directions in space of "right" and "down" on a face of the net.
fn net_directions(face: Face) -> (Vector, Vector) {
    let down = match face {
        Face::U => Face::F,
        Face::D => Face::B,
        _ => Face::D,
    };
    (face.axis().cross(down.axis()), down.axis())
}

/// Where a move takes each square.
fn destinations(movement: Move) -> &'static [Sticker; Sticker::COUNT] {
    type ByTurn = [[Sticker; Sticker::COUNT]; Turn::COUNT];
    static TABLE: LazyLock<[ByTurn; 4]> = LazyLock::new(|| {
        [Layers::Face, Layers::Wide, Layers::Slice, Layers::All].map(|layers| {
            Turn::ALL.map(|turn| {
                let movement = Move { turn, layers };
                let matrix = movement.matrix();
                array::from_fn(|index| {
                    let sticker = Sticker(index as u8);
                    if movement.carries(sticker.position()) { sticker.transformed(matrix) } else { sticker }
                })
            })
        })
    });
    &TABLE[movement.layers as usize][movement.turn.index()]
}

/// The colour of every square. It prints as 54 letters.
///
/// A colour is called after the face that shows it on [`Self::SOLVED`]. Wide, slice and rotation moves carry
/// the centres along, and [`Self::named_by_centres`] then renames the colours for the cube as it is held.
///
/// ```
/// use rubik_cube::{Face, Sticker, Stickers, Turn};
///
/// let stickers = Stickers::SOLVED.after(Turn::new(Face::U, 1));
/// assert_eq!(stickers[Sticker::on(Face::F, 0, 1)], Face::R);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stickers(pub [Face; Sticker::COUNT]);

impl Stickers {
    /// Every face in its own colour.
    pub const SOLVED: Self = {
        let mut colours = [Face::U; Sticker::COUNT];
        let mut index = 0;
        while index < Sticker::COUNT {
            colours[index] = Sticker(index as u8).face();
            index += 1;
        }
        Self(colours)
    };

    /// Colours each square as `colour` says.
    pub fn from_fn(mut colour: impl FnMut(Sticker) -> Face) -> Self {
        Self(array::from_fn(|index| colour(Sticker(index as u8))))
    }

    /// The colours after a move.
    pub fn after(self, movement: impl Into<Move>) -> Self {
        let sources = destinations(movement.into().inverse());
        Self(sources.map(|source| self[source]))
    }

    /// The colours after a sequence of moves.
    pub fn after_all<M: Into<Move> + Copy>(self, moves: &[M]) -> Self {
        moves.iter().fold(self, |stickers, &movement| stickers.after(movement))
    }

    /// The colour in the middle of a face.
    pub fn centre(&self, face: Face) -> Face {
        self[Sticker::on(face, 1, 1)]
    }

    /// Whether each face is one colour, however the cube is held.
    pub fn is_solved(&self) -> bool {
        self.named_by_centres() == Some(Self::SOLVED)
    }

    /// Each colour renamed after the face whose centre shows it, or `None` if two centres are alike.
    pub fn named_by_centres(&self) -> Option<Self> {
        let mut names = [Face::U; 6];
        for colour in Face::ALL {
            names[colour.index()] = Face::ALL.into_iter().find(|&face| self.centre(face) == colour)?;
        }
        Some(Self(self.0.map(|colour| names[colour.index()])))
    }

    /// The same pattern rotated or mirrored, with the colours renamed to match.
    pub fn transformed(&self, symmetry: Matrix) -> Self {
        let inverse = symmetry.inverse();
        Self::from_fn(|sticker| self[sticker.transformed(inverse)].transformed(symmetry))
    }
}

impl Index<Sticker> for Stickers {
    type Output = Face;

    fn index(&self, sticker: Sticker) -> &Face {
        &self.0[sticker.index()]
    }
}

impl IndexMut<Sticker> for Stickers {
    fn index_mut(&mut self, sticker: Sticker) -> &mut Face {
        &mut self.0[sticker.index()]
    }
}

impl fmt::Display for Stickers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.iter().map(|colour| colour.letter()).collect::<String>())
    }
}

impl fmt::Debug for Stickers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
