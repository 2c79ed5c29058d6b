//! The cube as one SIMD vector, so that a turn is a byte shuffle.
//!
//! The first 16 bytes are the edge slots and the second 16 the corner slots. A byte is `piece | orientation << 4`,
//! and each spare byte holds its own place, so that shuffles leave it alone.

use std::array;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};
use rubik_cube::{Cube, Occupant, Pieces, Turn};

use crate::rules::AxisMove;

const PIECE: u8 = 0x0f;
const ORIENTATION: u8 = 0x30;

/// The orientation at which each byte wraps round: two flips or three twists.
const FULL_CIRCLE: [u8; 32] = bytemuck::must_cast([[2 << 4; 16], [3u8 << 4; 16]]);

/// Some [`Pieces`], laid out for shuffling. Methods that take a `simd` token must be inlined into code that
/// `fearless_simd` has dispatched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Packed {
    /// The 12 edge slots, in the order of `Slot::edges`.
    pub edges: [u8; 16],
    /// The 8 corner slots, in the order of `Slot::corners`.
    pub corners: [u8; 16],
}

impl Packed {
    /// Every piece at home.
    pub const SOLVED: Self = Self::new(&Pieces::SOLVED);

    /// Packs the pieces.
    pub const fn new(pieces: &Pieces) -> Self {
        Self { edges: pack(&pieces.edges), corners: pack(&pieces.corners) }
    }

    /// The solved cube after each turn.
    pub fn turns() -> [Self; Turn::COUNT] {
        Turn::ALL.map(|turn| Self::new(Cube::SOLVED.after(turn).pieces()))
    }

    /// The solved cube after each axis move, by its index.
    pub fn axis_moves() -> [Self; 64] {
        let after = |index| Cube::SOLVED.after_all(&AxisMove::at(index).turns().collect::<Vec<_>>());
        array::from_fn(|index| Self::new(after(index).pieces()))
    }

    /// Unpacks the pieces.
    pub fn pieces(self) -> Pieces {
        let unpack = |byte: u8| Occupant { piece: byte & PIECE, orientation: byte >> 4 };
        Pieces {
            corners: array::from_fn(|slot| unpack(self.corners[slot])),
            edges: array::from_fn(|slot| unpack(self.edges[slot])),
        }
    }

    /// This cube after any scramble that makes `next`.
    #[inline(always)]
    pub fn then<S: Simd>(self, simd: S, next: Self) -> Self {
        let next = next.vector(simd);
        let sum = self.vector(simd).swizzle_dyn_within_blocks(next & PIECE) + (next & ORIENTATION);
        Self::wrapped(simd, sum)
    }

    /// The rearrangement that undoes this one.
    pub fn inverse(self) -> Self {
        Self::new(&self.pieces().inverse())
    }

    /// The same pieces with every twist reversed, as a mirror shows them.
    #[inline(always)]
    pub fn counter_twisted<S: Simd>(self, simd: S) -> Self {
        let bytes = self.vector(simd);
        Self::wrapped(simd, u8x32::simd_from(simd, FULL_CIRCLE) - (bytes & ORIENTATION) + (bytes & PIECE))
    }

    /// One bit for each edge slot: whether its byte has every bit of `mask`.
    #[inline(always)]
    pub fn edges_with<S: Simd>(self, simd: S, mask: u8) -> u16 {
        (u8x16::simd_from(simd, self.edges) & mask).simd_eq(mask).to_bitmask() as u16 & 0xfff
    }

    /// The eight corner bytes as one word, the first slot lowest.
    #[inline(always)]
    pub fn corner_word(self) -> u64 {
        u128::from_le_bytes(self.corners) as u64
    }

    /// The 32 bytes as a vector.
    #[inline(always)]
    pub fn vector<S: Simd>(self, simd: S) -> u8x32<S> {
        u8x32::simd_from(simd, bytemuck::must_cast::<_, [u8; 32]>(self))
    }

    /// Takes a full circle off each orientation that has reached one. Where none has, the subtraction overflows
    /// to a larger byte, which the minimum ignores.
    #[inline(always)]
    fn wrapped<S: Simd>(simd: S, bytes: u8x32<S>) -> Self {
        bytemuck::must_cast(<[u8; 32]>::from(bytes.min(bytes - u8x32::simd_from(simd, FULL_CIRCLE))))
    }
}

const fn pack(occupants: &[Occupant]) -> [u8; 16] {
    let mut bytes = [0; 16];
    let mut slot = 0;
    while slot < bytes.len() {
        bytes[slot] =
            if slot < occupants.len() { occupants[slot].piece | occupants[slot].orientation << 4 } else { slot as u8 };
        slot += 1;
    }
    bytes
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn shuffling_agrees_with_moving_the_pieces() {
        let mut random = fastrand::Rng::with_seed(1);
        for level in [Level::baseline(), Level::new()] {
            for _ in 0..1000 {
                let [first, next] = [(); 2].map(|()| *Cube::random(&mut random).pieces());
                let product = dispatch!(level, simd => Packed::new(&first).then(simd, Packed::new(&next)));
                assert_eq!(product, Packed::new(&first.then(&next)));
            }
        }
    }
}
