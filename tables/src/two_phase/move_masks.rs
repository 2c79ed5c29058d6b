//! Which turns lead from a state of phase 1 to one that has an ending.
//!
//! This is a filter of (state, turn) pairs in which all the pairs of one state share a word, each turn shifting the
//! state's three bits one place further round. One memory access then does the work of probing 18 children.

use crate::filter::{hash, place, scatter};
use crate::prefetch::prefetch;

/// For each state, a set of turns that errs only by holding too many.
#[derive(Clone, Copy)]
pub struct MoveMasks<'a>(pub(super) &'a [u64]);

impl MoveMasks<'_> {
    /// Starts to fetch what [`Self::read`] will read.
    #[inline(always)]
    pub fn prefetch(self, key: u64) {
        prefetch(self.0.as_ptr().wrapping_add(place(hash(key), self.0.len())));
    }

    /// One bit for each turn, as the symmetry of this key sees it. The bits above are noise.
    #[inline(always)]
    pub fn read(self, key: u64) -> u32 {
        let hash = hash(key);
        let word = self.0[place(hash, self.0.len())];
        bits(hash).into_iter().fold(u64::MAX, |all, bit| all & word.rotate_right(bit)) as u32
    }
}

/// The bits that a hash sets in its word for the first turn, each to be taken modulo 64.
#[inline(always)]
fn bits(hash: u64) -> [u32; 3] {
    [(hash >> 26) as u32, (hash >> 20) as u32, (hash >> 14) as u32]
}

/// A state's key and one of its turns, as the key's symmetry sees it. Keys of phase 1 have only 32 bits.
pub(super) type MaskBit = (u32, u8);

/// Puts pairs into the words of a table.
pub(super) fn insert(words: &mut [u64], mask_bits: &[Vec<MaskBit>]) {
    let put = |word: &mut u64, &(key, turn): &MaskBit| {
        bits(hash(key.into())).into_iter().for_each(|bit| *word |= (1u64 << turn).rotate_left(bit));
    };
    scatter(words, mask_bits, |&(key, _)| hash(key.into()), put);
}
