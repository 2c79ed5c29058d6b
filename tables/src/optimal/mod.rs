//! The tables of the optimal search.
//!
//! A [`Coordinate`] is what a cube looks like along one axis, and it is solved long before the cube is. The
//! [`PruningTable`] of depth `r` has a bit for each coordinate, set if `r` turns can solve it. A cube with a coordinate
//! outside that pruning table therefore has no solution within `r` turns. A bit that is wrongly set costs only time;
//! one that is wrongly clear would hide a solution, so every build checks that there is none.

mod builder;
mod coordinate;
mod growth;
mod pruning_table;

use std::ops::Range;

use builder::{Builder, DEEPEST_EXACT};
pub use coordinate::{Coordinate, Detail};
use pruning_table::Shape;
pub use pruning_table::{Probes, PruningTable};

use crate::Table;

/// The sizes on offer, smallest first, in the order of [`Size::ALL`].
pub const TABLES: &[Table] = &[
    Table {
        name: "optimal-small",
        checksum: 0xb646_776f_3f78_64e3,
        bytes: Size::Small.bytes(),
        build: || Builder::start(Size::Small),
    },
    Table {
        name: "optimal-medium",
        checksum: 0xc8e0_19c5_f27e_822a,
        bytes: Size::Medium.bytes(),
        build: || Builder::start(Size::Medium),
    },
    Table {
        name: "optimal-large",
        checksum: 0xb8f6_dd52_610f_1bb3,
        bytes: Size::Large.bytes(),
        build: || Builder::start(Size::Large),
    },
];

/// Which pruning tables a table holds: one of each depth, in order, up to the last that leaves out most coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Up to depth 9. The last two pruning tables are coarse, which prunes most for so little memory. The rest are
    /// fine, for cubes whose coarse coordinates all look solved, such as those with only the last layer out of order.
    Small,
    /// Fine pruning tables, up to depth 9.
    Medium,
    /// Fine pruning tables, up to depth 10.
    Large,
}

impl Size {
    /// Smallest first.
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    /// The depth of the largest pruning table.
    pub const fn depth(self) -> usize {
        if matches!(self, Self::Large) { 10 } else { 9 }
    }

    /// The search spends most of its time in the largest pruning table, so that gets most of the room.
    const fn shape(self, depth: usize) -> Shape {
        const FULL: usize = Shape::FULL;
        let widths: &[usize] = match self {
            Self::Small => &[1, 1, 1, 1, 1, 3, 12, 46, FULL / 4, FULL],
            Self::Medium => &[1, 1, 1, 1, 1, 4, 20, 96, 440, 3840],
            Self::Large => &[1, 1, 1, 1, 1, 8, 40, 300, 1600, FULL, FULL],
        };
        match self {
            _ if depth <= DEEPEST_EXACT => Shape::pool(Detail::Fine, widths[depth]),
            Self::Small => Shape::grid(Detail::Coarse, widths[depth]),
            Self::Medium | Self::Large => Shape::grid(Detail::Fine, widths[depth]),
        }
    }

    /// The words of a table that hold the pruning table of this depth.
    const fn place(self, depth: usize) -> Range<usize> {
        let start = if depth == 0 { 0 } else { self.place(depth - 1).end };
        start..start + self.shape(depth).words()
    }

    const fn bytes(self) -> u64 {
        8 * self.place(self.depth()).end as u64
    }

    /// The pruning tables of a finished table, by depth.
    ///
    /// # Panics
    /// If `table` is not of this size, or not aligned.
    pub fn pruning_tables(self, table: &[u8]) -> Vec<PruningTable<'_>> {
        assert_eq!(table.len() as u64, self.bytes(), "the table is not of the stated size");
        let words = bytemuck::cast_slice(table);
        (0..=self.depth()).map(|depth| PruningTable::new(self.shape(depth), &words[self.place(depth)])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_fits_the_memory_that_asks_for_it() {
        for (table, megabytes) in TABLES.iter().zip([32, 350, 2700]) {
            assert!(table.bytes <= megabytes * 1_000_000, "{} has {} bytes", table.name, table.bytes);
        }
    }
}
