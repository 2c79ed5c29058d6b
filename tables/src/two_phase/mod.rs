//! The tables of the two-phase search.
//!
//! Phase 1 brings a cube into the group of cubes that U, D and half turns can solve, and phase 2 solves it with those
//! turns. Neither has a table of distances. Each has a *perimeter*: a [`Filter`](crate::filter::Filter) for each depth,
//! which holds every state within that many moves of the phase's goal. The last moves of phase 1 are not searched for
//! at all, but looked up in the [`Endings`], and the largest layout has [`MoveMasks`] that point the way to those.

mod breadth_first;
mod builder;
mod endings;
mod layout;
mod move_masks;
mod path;
mod phase_one;
mod phase_two;
mod walks;

use bytemuck::{Pod, Zeroable};
pub use endings::{Endings, Matches, departures};
pub use layout::{Layout, Perimeters};
pub use move_masks::MoveMasks;
pub use path::Path;
pub use phase_one::{Coset, PhaseOne};
pub use phase_two::{Arrangement, PhaseTwo};
use rubik_cube::Turn;

use crate::Table;
use crate::packed::Packed;

/// The sizes on offer beyond the embedded tables, smallest first.
pub const TABLES: &[Table] = if cfg!(target_arch = "wasm32") { &[MEDIUM, LARGE] } else { &[LARGE] };

/// The layouts of [`TABLES`].
pub const LAYOUTS: &[Layout] =
    if cfg!(target_arch = "wasm32") { &[Layout::MEDIUM, Layout::LARGE] } else { &[Layout::LARGE] };

const MEDIUM: Table = Table {
    name: "two-phase-medium",
    checksum: 0x393b_365c_fde6_9014,
    bytes: Layout::MEDIUM.bytes(),
    build: || Layout::MEDIUM.builder(),
};

const LARGE: Table = Table {
    name: "two-phase-large",
    checksum: 0x2a27_b3f6_5b12_7d23,
    bytes: Layout::LARGE.bytes(),
    build: || Layout::LARGE.builder(),
};

/// What each turn and symmetry does to the states of both phases. Every layout shares these.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MoveTables {
    turns: [Packed; Turn::COUNT],
    /// For phase 1.
    pub one: PhaseOne,
    /// For phase 2.
    pub two: PhaseTwo,
}

impl MoveTables {
    /// Computes them from the geometry.
    pub fn generate() -> Box<Self> {
        let mut tables: Box<Self> = bytemuck::zeroed_box();
        tables.turns = Packed::turns();
        tables.one.fill();
        tables.two.fill();
        tables
    }

    /// The solved cube after `turn`.
    #[inline(always)]
    pub fn turn(&self, turn: Turn) -> Packed {
        self.turns[turn.index()]
    }
}

#[cfg(test)]
mod tests;
