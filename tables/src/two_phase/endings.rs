//! The last few moves of phase 1, looked up instead of searched for.
//!
//! The table is a hash table of paths, in buckets of one cache line. A path that finds its bucket full is left out.
//! That costs the search one of its many candidates, and no claim of shortness rests on this table.

use super::{Coset, Path, PhaseOne};
use crate::filter::{hash, place, scatter};
use crate::prefetch::prefetch;
use crate::rules::AxisMove;

/// Entries hold a path in their low bits and a fingerprint of its state above it. Zero is empty.
pub(super) type Bucket = [u64; 8];

/// Room for eight moves and the mark that starts them.
const PATH_BITS: u32 = 49;

/// Ways to finish phase 1 from every state near its goal.
#[derive(Clone, Copy)]
pub struct Endings<'a>(pub(super) &'a [Bucket]);

impl<'a> Endings<'a> {
    /// Starts to fetch what [`Self::find`] will read.
    #[inline(always)]
    pub fn prefetch(self, key: u64, cost: usize) {
        prefetch(self.0.as_ptr().wrapping_add(place(hash_with_cost(key, cost), self.0.len())));
    }

    /// The paths that may lead from the state with this key to the goal for exactly `cost`.
    #[inline(always)]
    pub fn find(self, key: u64, cost: usize) -> Matches<'a> {
        let hash = hash_with_cost(key, cost);
        let bucket = &self.0[place(hash, self.0.len())];
        let mut places = 0;
        for (index, &entry) in bucket.iter().enumerate() {
            places |= u32::from(entry >> PATH_BITS == fingerprint(hash)) << index;
        }
        Matches { bucket, places }
    }

    /// The moves of an ending that was found for `coset`, for the cube as it is held.
    #[inline(always)]
    pub fn moves(one: &PhaseOne, coset: Coset, ending: Path) -> impl DoubleEndedIterator<Item = AxisMove> {
        ending.moves().map(one.unseen(coset))
    }
}

/// The entries of a bucket that have the right fingerprint.
#[derive(Clone, Copy, Default)]
pub struct Matches<'a> {
    bucket: &'a [u64],
    places: u32,
}

impl Iterator for Matches<'_> {
    type Item = Path;

    #[inline(always)]
    fn next(&mut self) -> Option<Path> {
        let entry = self.bucket.get(self.places.trailing_zeros() as usize)?;
        self.places &= self.places - 1;
        Some(Path(entry % (1 << PATH_BITS)))
    }
}

/// A path to the goal, on its way into the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Ending {
    hash: u64,
    entry: u64,
}

impl Ending {
    /// The path of this cost from the state with this key, as the key's symmetry sees it.
    pub fn new(key: u64, cost: usize, path: Path) -> Self {
        let hash = hash_with_cost(key, cost);
        Self { hash, entry: fingerprint(hash) << PATH_BITS | path.0 }
    }
}

/// Puts endings into the buckets of a table.
pub(super) fn insert(buckets: &mut [Bucket], endings: &[Vec<Ending>]) {
    let put = |bucket: &mut Bucket, ending: &Ending| {
        let filled = bucket.iter().filter(|&&entry| entry != 0).count();
        if let Some(entry) = bucket.get_mut(filled) {
            *entry = ending.entry;
        }
    };
    scatter(buckets, endings, |ending| ending.hash, put);
}

#[inline(always)]
fn hash_with_cost(key: u64, cost: usize) -> u64 {
    hash(key << 4 | cost as u64)
}

#[inline(always)]
fn fingerprint(hash: u64) -> u64 {
    hash >> 16 & ((1 << (64 - PATH_BITS)) - 1) | 1
}
