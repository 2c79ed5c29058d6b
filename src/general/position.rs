//! A cube as a goal's stickers show it, in one SIMD vector.
//!
//! It is laid out as a [`Packed`] cube, with the six centres after the corners. Pieces that look alike have the same
//! number, and a piece that looks the same every way round has a flag in place of its orientation, so two positions
//! look alike exactly when their bytes are equal.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8, u64x2};
use rubik_cube::{Face, Goal, Move, Slot, Sticker};
use rubik_tables::packed::Packed;

/// The bits of a byte that say which piece it is.
pub const PIECE: u8 = 0x0f;
/// One flip, or one clockwise twist.
pub const TWIST: u8 = 0x10;
/// Marks a piece whose stickers all have one symbol.
pub const UNORIENTED: u8 = 0x80;

/// Where the corners begin among the 32 bytes. The edges are at the start.
pub const CORNERS: usize = 16;
/// Where the centres begin.
pub const CENTRES: usize = CORNERS + 8;

/// Arbitrary odd numbers, one for each four bytes of a position.
const MULTIPLIERS: [u32; 8] =
    [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d, 0x27d4_eb2f, 0x1656_67b1, 0xd3a2_646d, 0xfd70_46c5, 0xb55a_4f09];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(32))]
pub struct Position(pub [u8; 32]);

impl Position {
    /// The position that has the symbols `shown`, which are those of `goal` in another arrangement.
    pub fn new(goal: &Goal, shown: &Goal) -> Self {
        let mut bytes: [u8; 32] = bytemuck::must_cast(Packed::SOLVED);
        for (first, slots) in [(0, &Slot::edges()[..]), (CORNERS, Slot::corners())] {
            for (byte, slot) in bytes[first..].iter_mut().zip(slots) {
                *byte = occupant(goal, slots, shown, &slot.stickers);
            }
        }
        let centres = Face::ALL.map(|face| Sticker::on(face, 1, 1));
        for (byte, centre) in bytes[CENTRES..].iter_mut().zip(centres) {
            let home = centres.iter().position(|&home| goal[home] == shown[centre]).expect("a centre stays a centre");
            *byte = UNORIENTED | (CENTRES - CORNERS + home) as u8;
        }
        Self(bytes)
    }

    /// The position after the moves that have this [`effect`].
    #[inline(always)]
    pub fn after<S: Simd>(self, simd: S, effect: Packed) -> Self {
        let packed: Packed = bytemuck::must_cast(self.0);
        let arrivals = packed.vector(simd).swizzle_dyn_within_blocks(effect.vector(simd) & PIECE);
        // Twisting always leaves a flagged byte smaller and never leaves another below its piece's number, so the
        // maximum restores just the flagged ones.
        Self(packed.then(simd, effect).vector(simd).max(arrivals & (UNORIENTED | PIECE)).into())
    }

    /// What a Bloom filter knows it by. Two positions may share a key, which costs time and loses nothing.
    #[inline(always)]
    pub fn key<S: Simd>(self, simd: S) -> u64 {
        let words: u32x8<S> = u8x32::simd_from(simd, self.0).bitcast();
        let (edges, corners) = simd.split_u32x8(words * u32x8::simd_from(simd, MULTIPLIERS));
        let [low, high]: [u64; 2] = (edges + corners).bitcast::<u64x2<S>>().into();
        low.wrapping_add(high)
    }
}

/// The byte for the first piece, in its first orientation, that shows what `squares` do.
fn occupant(goal: &Goal, homes: &[Slot], shown: &Goal, squares: &[Sticker]) -> u8 {
    let is_plain = squares.iter().all(|&square| shown[square] == shown[squares[0]]);
    for (piece, home) in (0..).zip(homes) {
        for turned in 0..squares.len() {
            let lies_on = squares[turned..].iter().chain(squares);
            if home.stickers.iter().zip(lies_on).all(|(&sticker, &square)| goal[sticker] == shown[square]) {
                return piece | if is_plain { UNORIENTED } else { TWIST * turned as u8 };
            }
        }
    }
    unreachable!("moves keep pieces whole")
}

/// What a move does to the edges, the corners and the centres.
pub fn effect(movement: Move) -> Packed {
    let distinct = Goal::from_fn(|sticker| b'0' + sticker.index() as u8);
    let Position(bytes) = Position::new(&distinct, &distinct.after(movement));
    bytemuck::must_cast::<[u8; 32], _>(array::from_fn(|slot| bytes[slot] & !UNORIENTED))
}

/// [`Position::after`], outside the loops that are compiled for each instruction set.
#[inline(never)]
pub fn after(position: Position, effect: Packed) -> Position {
    fearless_simd::dispatch!(fearless_simd::Level::new(), simd => position.after(simd, effect))
}

/// The effect of some moves and then some more.
pub fn then(first: Packed, next: Packed) -> Packed {
    bytemuck::must_cast(after(Position(bytemuck::must_cast(first)), next).0)
}
