//! Looking coordinates up in a pruning table. A read may wait a hundred nanoseconds for memory, so they are made many
//! at a time.

use super::coordinate::{COLUMNS, Coordinate, CoordinateMoves, Detail, Rows};
use crate::prefetch::prefetch;
use crate::turn_set::TurnSet;

/// How a pruning table is stored. Where it has too few bits to give each coordinate its own, they are hashed: several
/// share a bit, which is set if any of them is in the pruning table.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub detail: Detail,
    /// Its size, in words for each row.
    width: usize,
    /// How many words apart the rows start: the width, or 0 if they all share the same bits.
    pub stride: usize,
    /// A row and a column, times these, add up to a fraction of 2³². That fraction of `span` is the coordinate's bit.
    scatter: [u32; 2],
    span: u32,
}

impl Shape {
    /// The width of a row that has a bit for every column.
    pub const FULL: usize = COLUMNS / 64;

    /// Rows that lie apart, and so can be filled side by side.
    pub const fn grid(detail: Detail, width: usize) -> Self {
        let (scatter, span) = if width == Self::FULL { (1 << 12, 1 << 20) } else { (0x9e37_79b9, 64 * width) };
        Self { detail, width, stride: width, scatter: [0, scatter], span: span as u32 }
    }

    /// Rows that share their bits. A small pruning table lies mostly in a few rows, which a grid would have no room
    /// for.
    pub const fn pool(detail: Detail, width: usize) -> Self {
        let span = (64 * width * detail.row_count()) as u32;
        Self { detail, width, stride: 0, scatter: [0xc13f_a9a9, 0x9e37_79b9], span }
    }

    pub const fn words(self) -> usize {
        self.detail.row_count() * self.width
    }

    /// Where the bit of a row and a column is.
    #[inline(always)]
    pub fn address(self, row: usize, column: u32) -> BitAddress {
        let fraction = (row as u32).wrapping_mul(self.scatter[0]).wrapping_add(column.wrapping_mul(self.scatter[1]));
        let bit = ((u64::from(fraction) * u64::from(self.span)) >> 32) as u32;
        BitAddress { word: (row * self.stride) as u32 + bit / 64, bit }
    }
}

/// Where a coordinate's bit is.
#[derive(Clone, Copy, Default)]
pub(super) struct BitAddress {
    word: u32,
    /// The remainder of this by 64 is the place in the word.
    bit: u32,
}

impl BitAddress {
    #[inline(always)]
    pub fn is_set(self, words: &[u64]) -> bool {
        words[self.word as usize] >> (self.bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(self, words: &mut [u64]) {
        words[self.word as usize] |= 1 << (self.bit % 64);
    }
}

/// A set of coordinates that includes every one within some number of turns of solved.
#[derive(Clone, Copy)]
pub struct PruningTable<'a> {
    shape: Shape,
    words: &'a [u64],
    rows: &'static Rows,
    moves: &'static CoordinateMoves,
}

impl<'a> PruningTable<'a> {
    pub(super) fn new(shape: Shape, words: &'a [u64]) -> Self {
        Self { shape, words, rows: shape.detail.rows(), moves: CoordinateMoves::get() }
    }

    /// How much of a coordinate it takes into account.
    #[inline(always)]
    pub fn detail(&self) -> Detail {
        self.shape.detail
    }

    /// Says of each probe in turn whether its coordinate is in the pruning table, and uses the probes up.
    ///
    /// Each pass is a short loop whose reads do not depend on one another, so the processor overlaps dozens of them.
    #[inline(always)]
    pub fn test<'p>(self, probes: &'p mut Probes) -> impl Iterator<Item = bool> + use<'p> {
        let count = std::mem::take(&mut probes.count);
        let (coordinates, addresses) = (&probes.coordinates[..count], &mut probes.addresses[..count]);
        self.read(coordinates, addresses);
        addresses.iter().map(|address| address.bit == 1)
    }

    #[inline(never)]
    fn read(self, coordinates: &[Coordinate], addresses: &mut [BitAddress]) {
        // An address holds a row and a symmetry after the first pass, and its verdict after the last.
        for (address, coordinate) in addresses.iter_mut().zip(coordinates) {
            let (row, symmetry) = self.rows.place(coordinate.corners);
            *address = BitAddress { word: row as u32, bit: symmetry as u32 };
        }
        for (address, coordinate) in addresses.iter_mut().zip(coordinates) {
            *address =
                self.shape.address(address.word as usize, self.moves.column(coordinate.edges, address.bit as usize));
            prefetch(self.words.as_ptr().wrapping_add(address.word as usize));
        }
        // WebAssembly has no prefetch, so this loop is its only chance to overlap the reads.
        for address in addresses {
            address.bit = address.is_set(self.words).into();
        }
    }
}

/// Coordinates that wait to be looked up together.
#[derive(Default)]
pub struct Probes {
    coordinates: Vec<Coordinate>,
    addresses: Vec<BitAddress>,
    count: usize,
}

impl Probes {
    /// Room for so many more coordinates, which the caller fills.
    #[inline(always)]
    pub fn add(&mut self, count: usize) -> &mut [Coordinate] {
        let start = self.count;
        self.count += count;
        if self.coordinates.len() < self.count {
            self.coordinates.resize(2 * self.count, Coordinate::default());
            self.addresses.resize(2 * self.count, BitAddress::default());
        }
        &mut self.coordinates[start..self.count]
    }

    /// Adds the coordinate after each of `turns`.
    #[inline(always)]
    pub fn add_turned(&mut self, coordinate: Coordinate, turns: TurnSet) {
        let moves = CoordinateMoves::get();
        for (turned, turn) in self.add(turns.0.count_ones() as usize).iter_mut().zip(turns) {
            *turned = Coordinate {
                corners: moves.turn_corners(coordinate.corners, turn),
                edges: moves.turn_edges(coordinate.edges, turn),
            };
        }
    }
}
