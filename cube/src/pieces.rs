//! The cube as a mechanism: which piece sits in each slot, and which way round.
//!
//! Each slot lists its squares clockwise, from the one on U or D (on F or B for the four edges between them).
//! A piece's orientation is the place in that list where its own first colour shows. Turns of U and D, and half
//! turns, therefore change no orientation.

use std::array;
use std::sync::LazyLock;

use crate::geometry::Vector;
use crate::{Face, Sticker, Stickers};

/// A place for a corner or an edge. It also names the piece that belongs there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Where it is.
    pub position: Vector,
    /// Its two or three squares, in the order that defines orientation.
    pub stickers: Vec<Sticker>,
}

impl Slot {
    /// The corner slots: four in the top layer, then four in the bottom.
    pub fn corners() -> &'static [Self; 8] {
        static CORNERS: LazyLock<[Slot; 8]> = LazyLock::new(|| Slot::all_showing(3));
        &CORNERS
    }

    /// The edge slots: four in the top layer, four in the bottom, then the four of the middle slice.
    pub fn edges() -> &'static [Self; 12] {
        static EDGES: LazyLock<[Slot; 12]> = LazyLock::new(|| Slot::all_showing(2));
        &EDGES
    }

    fn all_showing<const N: usize>(squares: usize) -> [Self; N] {
        let mut slots: Vec<_> = Vector::homes().map(Self::at).filter(|slot| slot.stickers.len() == squares).collect();
        slots.sort_by_key(|slot| [1, -1, 0].iter().position(|&height| height == slot.position.dot(Face::U.axis())));
        slots.try_into().expect("a cube has 8 corners and 12 edges")
    }

    fn at(position: Vector) -> Self {
        let faces = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L];
        let mut stickers: Vec<_> = faces.into_iter().filter_map(|face| Sticker::at(position, face)).collect();
        if let [first, second, _] = stickers[..]
            && first.face().axis().cross(second.face().axis()).dot(position) > 0
        {
            stickers.swap(1, 2);
        }
        Self { position, stickers }
    }

    /// The piece, among those that belong in `slots`, whose colours this slot shows.
    pub fn occupant(&self, slots: &[Self], stickers: &Stickers) -> Option<Occupant> {
        let squares = self.stickers.len();
        // Only one of a piece's colours can be its first: the one that comes first in the order of `Slot::at`.
        let rank = |place: &usize| [0, 2, 1][stickers[self.stickers[*place]].index() % 3];
        let orientation = (0..squares).min_by_key(rank)?;
        let shown = self.stickers[orientation..].iter().chain(&self.stickers[..orientation]).map(|&at| stickers[at]);
        let piece = slots.iter().position(|home| home.stickers.iter().map(|at| at.face()).eq(shown.clone()))?;
        Some(Occupant { piece: piece as u8, orientation: orientation as u8 })
    }
}

/// What sits in a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Occupant {
    /// The slot where this piece belongs, as a place in [`Slot::corners`] or [`Slot::edges`].
    pub piece: u8,
    /// A corner's twist, in clockwise thirds of a turn, or 1 for a flipped edge.
    pub orientation: u8,
}

/// Any way to assemble the pieces. One in twelve can be solved: see [`Cube`](crate::Cube).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// What sits in each of [`Slot::corners`].
    pub corners: [Occupant; 8],
    /// What sits in each of [`Slot::edges`].
    pub edges: [Occupant; 12],
}

impl Pieces {
    /// Every piece at home.
    pub const SOLVED: Self = Self { corners: at_home(), edges: at_home() };

    /// The pieces that `stickers` show, if each slot shows a real one. A piece may appear twice.
    pub fn showing(stickers: &Stickers) -> Option<Self> {
        Some(Self { corners: occupants(Slot::corners(), stickers)?, edges: occupants(Slot::edges(), stickers)? })
    }

    /// What these pieces look like.
    pub fn stickers(&self) -> Stickers {
        let mut stickers = Stickers::SOLVED;
        for (slots, occupants) in [(&Slot::corners()[..], &self.corners[..]), (Slot::edges(), &self.edges)] {
            for (slot, occupant) in slots.iter().zip(occupants) {
                let squares = slot.stickers.iter().cycle().skip(occupant.orientation.into());
                for (home, &square) in slots[usize::from(occupant.piece)].stickers.iter().zip(squares) {
                    stickers[square] = home.face();
                }
            }
        }
        stickers
    }

    /// These pieces, rearranged in the way that takes the solved cube to `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self { corners: compose(&self.corners, &next.corners, 3), edges: compose(&self.edges, &next.edges, 2) }
    }

    /// The rearrangement that undoes this one.
    pub fn inverse(&self) -> Self {
        Self { corners: invert(&self.corners, 3), edges: invert(&self.edges, 2) }
    }

    /// The corners' total twist, in clockwise thirds. No turn changes it.
    pub fn twist(&self) -> u8 {
        self.corners.iter().map(|corner| corner.orientation).sum::<u8>() % 3
    }

    /// Whether an odd number of edges is flipped. No turn changes it.
    pub fn is_flipped(&self) -> bool {
        self.edges.iter().map(|edge| edge.orientation).sum::<u8>() % 2 == 1
    }

    /// Whether it takes an odd number of swaps to bring every piece home. No turn changes it.
    pub fn is_odd(&self) -> bool {
        (inversions(&self.corners) + inversions(&self.edges)) % 2 == 1
    }

    /// Whether it takes an odd number of swaps to bring the corners home. Each quarter turn of a face changes it.
    pub fn has_odd_corners(&self) -> bool {
        inversions(&self.corners) % 2 == 1
    }

    /// Whether each piece appears once, with nothing twisted, flipped or swapped by hand.
    pub fn is_legal(&self) -> bool {
        is_complete(&self.corners, 3)
            && is_complete(&self.edges, 2)
            && self.twist() == 0
            && !self.is_flipped()
            && !self.is_odd()
    }
}

const fn at_home<const N: usize>() -> [Occupant; N] {
    let mut occupants = [Occupant { piece: 0, orientation: 0 }; N];
    let mut slot = 0;
    while slot < N {
        occupants[slot].piece = slot as u8;
        slot += 1;
    }
    occupants
}

fn occupants<const N: usize>(slots: &[Slot; N], stickers: &Stickers) -> Option<[Occupant; N]> {
    let mut occupants = [Occupant::default(); N];
    for (occupant, slot) in occupants.iter_mut().zip(slots) {
        *occupant = slot.occupant(slots, stickers)?;
    }
    Some(occupants)
}

fn compose<const N: usize>(first: &[Occupant; N], next: &[Occupant; N], orientations: u8) -> [Occupant; N] {
    array::from_fn(|slot| {
        let arriving = first[usize::from(next[slot].piece)];
        Occupant { orientation: (arriving.orientation + next[slot].orientation) % orientations, ..arriving }
    })
}

fn invert<const N: usize>(occupants: &[Occupant; N], orientations: u8) -> [Occupant; N] {
    let mut inverse = *occupants;
    for (slot, occupant) in occupants.iter().enumerate() {
        let orientation = (orientations - occupant.orientation) % orientations;
        inverse[usize::from(occupant.piece)] = Occupant { piece: slot as u8, orientation };
    }
    inverse
}

fn inversions(occupants: &[Occupant]) -> usize {
    let out_of_order =
        |slot: usize| occupants[..slot].iter().filter(|before| before.piece > occupants[slot].piece).count();
    (0..occupants.len()).map(out_of_order).sum()
}

fn is_complete(occupants: &[Occupant], orientations: u8) -> bool {
    let present =
        |piece| occupants.iter().any(|occupant| occupant.piece == piece && occupant.orientation < orientations);
    (0..occupants.len() as u8).all(present)
}
