//! The tables of the optimal search.
//!
//! A [`View`] is what a cube looks like along one axis, and it is solved long before the cube is. The [`Ball`] of
//! radius `r` has a bit for each view, set if `r` turns can solve it. A cube with a view outside that ball therefore
//! has no solution within `r` turns. A bit that is wrongly set costs only time; one that is wrongly clear would hide
//! a solution, so every build checks that there is none.

mod ball;
mod builder;
mod growth;
mod view;

use std::ops::Range;

use ball::Shape;
pub use ball::{Ball, Probes};
use builder::{Builder, LARGEST_CORE};
pub use view::{Detail, View};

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
    Table { name: "optimal-large", checksum: 0, bytes: Size::Large.bytes(), build: || Builder::start(Size::Large) },
];

/// Which balls a table holds: one of each radius, in order, up to the last that leaves out most views.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Up to radius 9. The last two balls are coarse, which prunes most for so little memory. The rest are fine, for
    /// cubes whose coarse views all look solved, such as those with only the last layer out of order.
    Small,
    /// Fine balls, up to radius 9.
    Medium,
    /// Fine balls, up to radius 10.
    Large,
}

impl Size {
    /// Smallest first.
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    /// The radius of the largest ball.
    pub const fn radius(self) -> usize {
        if matches!(self, Self::Large) { 10 } else { 9 }
    }

    /// The search spends most of its time in the largest ball, so that gets most of the room.
    const fn shape(self, radius: usize) -> Shape {
        const FULL: usize = Shape::FULL;
        let widths: &[usize] = match self {
            Self::Small => &[1, 1, 1, 1, 1, 3, 12, 46, FULL / 4, FULL],
            Self::Medium => &[1, 1, 1, 1, 1, 4, 20, 96, 440, 3840],
            Self::Large => &[1, 1, 1, 1, 1, 8, 40, 300, 1600, FULL, FULL],
        };
        match self {
            _ if radius <= LARGEST_CORE => Shape::pool(Detail::Fine, widths[radius]),
            Self::Small => Shape::grid(Detail::Coarse, widths[radius]),
            Self::Medium | Self::Large => Shape::grid(Detail::Fine, widths[radius]),
        }
    }

    /// The words of a table that hold the ball of this radius.
    const fn place(self, radius: usize) -> Range<usize> {
        let start = if radius == 0 { 0 } else { self.place(radius - 1).end };
        start..start + self.shape(radius).words()
    }

    const fn bytes(self) -> u64 {
        8 * self.place(self.radius()).end as u64
    }

    /// The balls of a finished table, by radius.
    ///
    /// # Panics
    /// If `table` is not of this size, or not aligned.
    pub fn balls(self, table: &[u8]) -> Vec<Ball<'_>> {
        assert_eq!(table.len() as u64, self.bytes(), "the table is not of the stated size");
        let words = bytemuck::cast_slice(table);
        (0..=self.radius()).map(|radius| Ball::new(self.shape(radius), &words[self.place(radius)])).collect()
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
