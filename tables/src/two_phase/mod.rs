//! The tables of the two-phase search.
//!
//! Phase 1 brings a cube into the group of cubes that U, D and half turns can solve, and phase 2 solves it with
//! those turns. Neither has a table of distances. Each has a *perimeter*: a [`Filter`](crate::filter::Filter) for each
//! cost, which holds every state within that cost of the phase's goal. The last moves of phase 1 are not searched for
//! at all, but looked up in the [`Endings`], and the largest layout has [`MoveMasks`] that point the way to those.
//!
//! A state's key is what it looks like through one of the 16 symmetries that keep the U-D axis. Only four of those also
//! keep a set of five faces. So with five faces, a key also says which side the missing face is on when seen through
//! that symmetry, and all 16 can still be used.

mod breadth_first;
mod builder;
mod endings;
mod exits;
mod layout;
mod move_masks;
mod path;
mod phase_one;
mod phase_two;
mod sizes;
mod walks;

use bytemuck::{Pod, Zeroable};
pub use endings::{Endings, Matches};
pub use exits::{moves_after_exit, outward_moves, variants};
pub use layout::{Layout, Perimeters};
pub use move_masks::MoveMasks;
pub use path::Path;
pub use phase_one::{Coset, PhaseOne};
pub use phase_two::{Arrangement, PhaseTwo};
use rubik_cube::Face;
pub use sizes::{EMBEDDED_IN_WASM, EMBEDDED_NATIVELY, SIZES, Size};

use crate::packed::Packed;
use crate::rules::{AxisMove, Rules};
use crate::symmetry::Symmetry;

/// What each move and symmetry does to the states of both phases. There is one for five faces and one for six.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MoveTables {
    moves: [Packed; 64],
    /// For phase 1.
    pub one: PhaseOne,
    /// For phase 2.
    pub two: PhaseTwo,
}

impl MoveTables {
    /// Computes them from the geometry.
    pub fn generate(has_five_faces: bool) -> Box<Self> {
        let side = |face| [Rules::MISSING_FACE, Face::R, Face::F, Face::L].iter().take_while(|&&it| it != face).count();
        let missing_side = |symmetry: Symmetry| side(Rules::MISSING_FACE.transformed(symmetry.matrix)) as u8;
        let missing_sides = Symmetry::upright().map(|it| if has_five_faces { missing_side(it) } else { 0 });
        let mut tables: Box<Self> = bytemuck::zeroed_box();
        tables.moves = Packed::axis_moves();
        tables.one.fill(missing_sides);
        tables.two.fill(missing_sides);
        tables
    }

    /// The solved cube after `movement`.
    #[inline(always)]
    pub fn packed(&self, movement: AxisMove) -> Packed {
        self.moves[movement.index()]
    }
}

/// With five faces, the keys stand for each state once with the missing face on each of the four sides.
const fn copies_of_a_state(rules: Rules) -> u64 {
    if rules.has_five_faces() { 4 } else { 1 }
}

#[cfg(test)]
mod tests;
