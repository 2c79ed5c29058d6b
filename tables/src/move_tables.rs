//! What each turn and each upright symmetry does to the twist, the flip and the slice. Both the two-phase and the
//! optimal tables are made of these three coordinates.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use rubik_cube::Turn;

use crate::coordinate::{Flip, Slice, Twist};
use crate::packed::Packed;
use crate::symmetry::Symmetry;

/// A coordinate after each turn.
pub(crate) type Turned = [u16; Turn::COUNT];

/// A coordinate as seen through each upright symmetry.
pub(crate) type Seen = [u16; Symmetry::UPRIGHT];

/// Twists are padded to a round number, which keeps the tables that follow aligned.
pub(crate) const TWISTS: usize = Twist::COUNT.next_multiple_of(16);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CoordinateTables {
    /// A quarter rotation also flips the edges that cross the slice's border. So each entry has the slice as seen above
    /// 11 bits of those flips, which are to be added to the flip as seen.
    pub slice_seen: [[u32; Symmetry::UPRIGHT]; Slice::LIMIT],
    pub flip_seen: [Seen; Flip::COUNT],
    pub twist_seen: [Seen; TWISTS],
    pub twist_turned: [Turned; TWISTS],
    pub flip_turned: [Turned; Flip::COUNT],
    pub slice_turned: [Turned; Slice::LIMIT],
}

impl CoordinateTables {
    pub fn fill(&mut self) {
        let twists = (0..Twist::COUNT as u16).map(|twist| Twist(twist).sample());
        let flips = (0..Flip::COUNT as u16).map(|flip| Flip(flip).sample());
        dispatch!(Level::baseline(), simd => {
            let (twist, flip) = (|cube| Twist::of(cube).0, |cube| Flip::of(simd, cube).0);
            let slice = |cube| Slice::of(simd, cube).0;
            tabulate(simd, twists, (twist, &mut self.twist_turned), (twist, &mut self.twist_seen));
            tabulate(simd, flips, (flip, &mut self.flip_turned), (flip, &mut self.flip_seen));
            let (slices, edges) = (Slice::all().map(Slice::sample), |cube| u32::from(slice(cube)) << 11 | u32::from(flip(cube)));
            tabulate(simd, slices, (slice, &mut self.slice_turned), (edges, &mut self.slice_seen));
        });
    }
}

/// Fills a coordinate's move table and symmetry table, given a sample cube for each of its values. Each table comes
/// with the function that reads its entries off a cube.
#[inline(always)]
pub(crate) fn tabulate<S: Simd, Entry>(
    simd: S,
    samples: impl Iterator<Item = Packed>,
    (value_of, turned): (impl Fn(Packed) -> u16, &mut [Turned]),
    (entry_of, seen): (impl Fn(Packed) -> Entry, &mut [[Entry; Symmetry::UPRIGHT]]),
) {
    let (turns, symmetries) = (Packed::turns(), Symmetry::upright());
    for sample in samples {
        let value = usize::from(value_of(sample));
        turned[value] = turns.map(|turn| value_of(sample.then(simd, turn)));
        seen[value] = symmetries.each_ref().map(|symmetry| entry_of(symmetry.apply(simd, sample)));
    }
}
