//! A filter of the whole cubes within a few turns of solved.
//!
//! Coordinates hardly change under half turns. From a cube whose coordinates are nearly solved already, such as one
//! with two pairs of pieces exchanged, the pruning tables alone would follow every sequence of half turns to its end.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};
use rubik_cube::Turn;
use rubik_tables::packed::Packed;
use rubik_tables::turn_set::TurnSet;

/// It has 13 bits for each of the 621,649 cubes within [`Near::DEPTH`].
const BITS_LOG2: u32 = 23;

/// One bit for each hash of a cube, set if a cube near solved has that hash.
pub struct Near(Vec<u64>);

impl Near {
    pub const DEPTH: usize = 5;

    /// The one filter, which takes a few milliseconds to make.
    pub fn get() -> &'static Self {
        static NEAR: LazyLock<Near> = LazyLock::new(|| dispatch!(Level::new(), simd => Near::new(simd)));
        &NEAR
    }

    #[inline(always)]
    fn new<S: Simd>(simd: S) -> Self {
        let (turns, mut words): ([Packed; Turn::COUNT], _) = (Packed::turns(), vec![0; (1 << BITS_LOG2) / 64]);
        let mut pending = vec![(Packed::SOLVED, TurnSet::ALL, Self::DEPTH)];
        while let Some((cube, allowed, turns_left)) = pending.pop() {
            words[hash(cube) / 64] |= 1 << (hash(cube) % 64);
            for turn in allowed.take_while(|_| turns_left > 0) {
                pending.push((cube.then(simd, turns[turn.index()]), TurnSet::after(turn), turns_left - 1));
            }
        }
        Self(words)
    }

    /// True of every cube within [`Self::DEPTH`] turns of solved, and of about one other in 14.
    #[inline(always)]
    pub fn may_hold(&self, cube: Packed) -> bool {
        self.0[hash(cube) / 64] >> (hash(cube) % 64) & 1 == 1
    }
}

#[inline(always)]
fn hash(cube: Packed) -> usize {
    let words: [u64; 4] = bytemuck::must_cast(cube);
    let mix = |sum: u64, word: &u64| (sum.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (words.iter().fold(0, mix) >> (64 - BITS_LOG2)) as usize
}
