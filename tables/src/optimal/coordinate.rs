//! What a cube looks like along the U-D axis, and how turns and symmetries change that.
//!
//! A pruning table is a grid. The corners choose a row, and rows that differ only by a symmetry are stored once. The
//! edges, seen through that same symmetry, choose a column.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};
use rubik_cube::{Cube, Face, Turn};

use crate::coordinate::{Flip, Slice, Twist};
use crate::move_tables::{CoordinateTables, Seen, Turned, tabulate};
use crate::packed::Packed;
use crate::symmetry::{Symmetry, classify};
use crate::turn_set::TurnSet;

/// A column stands for one of the 495 slices, and a flip.
pub(super) const COLUMNS: usize = 495 * Flip::COUNT;

/// Some aspects of a cube. Turning the cube changes them in a way that depends on nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coordinate {
    pub(super) corners: Corners,
    pub(super) edges: Edges,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Corners {
    twist: u16,
    /// Which slots hold the corners of the bottom layer, one bit a slot.
    layers: u16,
}

impl Corners {
    /// Its place in a table that keeps the values of the layers `stride` apart.
    #[inline(always)]
    fn index(self, stride: usize) -> usize {
        usize::from(self.twist) + stride * usize::from(self.layers)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Edges {
    pub slice: u16,
    pub flip: u16,
}

impl Coordinate {
    /// The coordinate of a cube.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, cube: Packed) -> Self {
        Self {
            corners: Corners { twist: Twist::of(cube).0, layers: bottom_corners(cube) },
            edges: Edges { slice: Slice::of(simd, cube).0, flip: Flip::of(simd, cube).0 },
        }
    }

    /// The same, where speed does not matter.
    pub fn of(cube: &Cube) -> Self {
        dispatch!(Level::new(), simd => Self::new(simd, Packed::new(cube.pieces())))
    }

    /// A number that is the same for just those coordinates that are alike in this much detail.
    #[inline(always)]
    pub fn key(self, detail: Detail) -> u64 {
        let layers = if detail == Detail::Fine { self.corners.layers } else { 0 };
        bytemuck::must_cast([self.corners.twist, layers, self.edges.slice, self.edges.flip])
    }
}

/// One bit for each corner slot: whether its piece is one of 4 to 7. The product gathers a bit from each byte.
#[inline(always)]
fn bottom_corners(cube: Packed) -> u16 {
    ((cube.corner_word() & 0x0404_0404_0404_0404).wrapping_mul(0x0102_0408_1020_4080 >> 2) >> 56) as u16
}

fn with_bottom_corners(slots: u16) -> Packed {
    let (mut cube, mut next_piece) = (Packed::SOLVED, [0, 4]);
    for slot in 0..8 {
        let piece = &mut next_piece[usize::from(slots >> slot & 1)];
        cube.corners[slot] = *piece;
        *piece += 1;
    }
    cube
}

/// The 70 ways to choose four corner slots of eight.
fn all_layers() -> impl Iterator<Item = u16> {
    (0..1 << 8).filter(|slots: &u16| slots.count_ones() == 4)
}

/// How much of a [`Coordinate`] a pruning table takes into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Twist, flip and slice: phase 1 of the two-phase method.
    Coarse,
    /// Also which corners are in which layer.
    Fine,
}

impl Detail {
    /// The turns that leave the solved coordinate solved. A solution that ends in one has solved the coordinate a turn
    /// earlier.
    pub fn idle_turns(self) -> TurnSet {
        let is_idle =
            |turn: &Turn| matches!(turn.face(), Face::U | Face::D) || (self == Self::Coarse && turn.quarters() == 2);
        Turn::ALL.into_iter().filter(is_idle).collect()
    }

    /// How many classes the 16 upright symmetries divide the corners into.
    pub(super) const fn row_count(self) -> usize {
        [168, 9930][self as usize]
    }

    pub(super) fn rows(self) -> &'static Rows {
        static COARSE: LazyLock<Rows> = LazyLock::new(|| Rows::new(Detail::Coarse));
        static FINE: LazyLock<Rows> = LazyLock::new(|| Rows::new(Detail::Fine));
        if self == Self::Coarse { &COARSE } else { &FINE }
    }
}

/// How turns and symmetries act on coordinates.
pub(super) struct CoordinateMoves {
    shared: Box<CoordinateTables>,
    layers_turned: [Turned; 256],
    layers_seen: [Seen; 256],
    /// The column of each slice with no flip, through each symmetry. One that exchanges F-B with R-L flips some edges.
    columns: Box<[[u32; Symmetry::UPRIGHT]; Slice::LIMIT]>,
}

impl CoordinateMoves {
    #[inline]
    pub fn get() -> &'static Self {
        static MOVES: LazyLock<CoordinateMoves> = LazyLock::new(CoordinateMoves::new);
        &MOVES
    }

    fn new() -> Self {
        let mut shared: Box<CoordinateTables> = bytemuck::zeroed_box();
        shared.fill();
        let (mut layers_turned, mut layers_seen) = ([Turned::default(); 256], [Seen::default(); 256]);
        let samples = all_layers().map(with_bottom_corners);
        dispatch!(Level::baseline(), simd => {
            tabulate(simd, samples, (bottom_corners, &mut layers_turned), (bottom_corners, &mut layers_seen));
        });
        let slices: Vec<_> = Slice::all().map(|slice| u32::from(slice.0)).collect();
        let column = |edges: u32| (slices.partition_point(|&slice| slice < edges >> 11) as u32) << 11 | edges & 0x7ff;
        let mut columns: Box<[_; Slice::LIMIT]> = bytemuck::zeroed_box();
        slices.iter().for_each(|&slice| columns[slice as usize] = shared.slice_seen[slice as usize].map(column));
        Self { shared, layers_turned, layers_seen, columns }
    }

    #[inline(always)]
    pub fn turn_corners(&self, corners: Corners, turn: Turn) -> Corners {
        Corners {
            twist: self.shared.twist_turned[usize::from(corners.twist)][turn.index()],
            layers: self.layers_turned[usize::from(corners.layers) % 256][turn.index()],
        }
    }

    #[inline(always)]
    pub fn turn_edges(&self, edges: Edges, turn: Turn) -> Edges {
        Edges {
            slice: self.shared.slice_turned[usize::from(edges.slice) % Slice::LIMIT][turn.index()],
            flip: self.shared.flip_turned[usize::from(edges.flip) % Flip::COUNT][turn.index()],
        }
    }

    /// The corners through a symmetry.
    pub fn see_corners(&self, corners: Corners, symmetry: usize) -> Corners {
        Corners {
            twist: self.shared.twist_seen[usize::from(corners.twist)][symmetry],
            layers: self.layers_seen[usize::from(corners.layers)][symmetry],
        }
    }

    /// The column of the edges, seen through a symmetry.
    #[inline(always)]
    pub fn column(&self, edges: Edges, symmetry: usize) -> u32 {
        let symmetry = symmetry % Symmetry::UPRIGHT;
        self.columns[usize::from(edges.slice) % Slice::LIMIT][symmetry]
            ^ u32::from(self.shared.flip_seen[usize::from(edges.flip) % Flip::COUNT][symmetry])
    }
}

/// The classes into which the upright symmetries divide the corners.
pub(super) struct Rows {
    /// For each value of the corners: its row, and below that a symmetry that takes it to the row's representative.
    places: Vec<u32>,
    /// How far apart `places` keeps the values of the layers: 0 where they are ignored.
    stride: usize,
    /// The corners that stand for each row.
    pub representatives: Vec<Corners>,
}

impl Rows {
    fn new(detail: Detail) -> Self {
        let (stride, layer_count) = if detail == Detail::Fine { (Twist::COUNT, usize::MAX) } else { (0, 1) };
        let corners =
            |index: usize| Corners { twist: (index % Twist::COUNT) as u16, layers: (index / Twist::COUNT) as u16 };
        let with_layers = |layers| (0..Twist::COUNT as u16).map(move |twist| Corners { twist, layers }.index(stride));
        let seen = |index, symmetry| CoordinateMoves::get().see_corners(corners(index), symmetry).index(stride);
        let all = all_layers().take(layer_count).flat_map(with_layers);
        let (places, classes) = classify(Twist::COUNT + (stride << 8), all, seen);
        Self { places, stride, representatives: classes.into_iter().map(|(index, _)| corners(index)).collect() }
    }

    /// The row of the corners, and a symmetry that takes them to its representative.
    #[inline(always)]
    pub fn place(&self, corners: Corners) -> (usize, usize) {
        let place = self.places[corners.index(self.stride)] as usize;
        (place / Symmetry::UPRIGHT, place % Symmetry::UPRIGHT)
    }

    /// Every symmetry that takes the corners to the representative of their row. Symmetric corners have several.
    pub fn symmetries(&self, corners: Corners) -> impl Iterator<Item = usize> {
        (0..Symmetry::UPRIGHT)
            .filter(move |&symmetry| self.place(CoordinateMoves::get().see_corners(corners, symmetry)).1 == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_follow_the_turns_and_symmetries_of_the_cube() {
        let (moves, symmetries, mut random) =
            (CoordinateMoves::get(), Symmetry::upright(), fastrand::Rng::with_seed(1));
        for _ in 0..500 {
            let cube = Cube::random(&mut random);
            let Coordinate { corners, edges } = Coordinate::of(&cube);
            for turn in Turn::ALL {
                let turned =
                    Coordinate { corners: moves.turn_corners(corners, turn), edges: moves.turn_edges(edges, turn) };
                assert_eq!(turned, Coordinate::of(&cube.after(turn)));
            }
            for (place, symmetry) in symmetries.iter().enumerate() {
                let seen = Coordinate::of(&cube.transformed(symmetry.matrix));
                assert_eq!(moves.see_corners(corners, place), seen.corners);
                assert_eq!(moves.column(edges, place), moves.column(seen.edges, 0));
            }
        }
    }

    #[test]
    fn the_rows_are_as_many_as_the_tables_have_room_for() {
        for detail in [Detail::Coarse, Detail::Fine] {
            assert_eq!(detail.rows().representatives.len(), detail.row_count());
        }
    }
}
