//! The last few moves of phase 1, looked up instead of searched for.
//!
//! The table is a hash table of paths, in buckets of one cache line. A path that finds its bucket full is left out.
//! That costs the search one of its many candidates, and no claim of shortness rests on this table.

use rubik_cube::Turn;

use super::{Coset, Path, PhaseOne, PhaseTwo};
use crate::filter::{hash, place, scatter};
use crate::turn_set::TurnSet;

/// Entries hold a path in their low bits and a fingerprint of its state above it. Zero is empty.
pub(super) type Bucket = [u64; 8];

/// Room for eight turns and the mark that starts them.
const PATH_BITS: u32 = 41;

/// Ways to finish phase 1 from every state near its goal.
#[derive(Clone, Copy)]
pub struct Endings<'a>(pub(super) &'a [Bucket]);

impl<'a> Endings<'a> {
    /// The paths that may lead from the state with this key to the goal in exactly `length` turns.
    #[inline(always)]
    pub fn find(self, key: u64, length: usize) -> Matches<'a> {
        let hash = hash_with_length(key, length);
        let bucket = &self.0[place(hash, self.0.len())];
        let mut places = 0;
        for (index, &entry) in bucket.iter().enumerate() {
            places |= u32::from(entry >> PATH_BITS == fingerprint(hash)) << index;
        }
        Matches { bucket, places }
    }

    /// The turns of an ending that was found for `coset`, for the cube as it is held.
    #[inline(always)]
    pub fn turns(one: &PhaseOne, coset: Coset, ending: Path) -> impl DoubleEndedIterator<Item = Turn> {
        ending.turns().map(one.unseen(coset))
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

/// A state's key, and the bits of a path from its representative to the goal.
pub(super) type Ending = (u64, u64);

/// Puts endings into the buckets of a table.
pub(super) fn insert(buckets: &mut [Bucket], endings: &[Vec<Ending>]) {
    let hash = |&(key, path): &Ending| hash_with_length(key, Path(path).length());
    scatter(buckets, endings, hash, |bucket, ending| {
        let filled = bucket.iter().filter(|&&entry| entry != 0).count();
        if let Some(entry) = bucket.get_mut(filled) {
            *entry = fingerprint(hash(ending)) << PATH_BITS | ending.1;
        }
    });
}

#[inline(always)]
fn hash_with_length(key: u64, length: usize) -> u64 {
    hash(key | (length as u64) << 30)
}

#[inline(always)]
fn fingerprint(hash: u64) -> u64 {
    hash >> 16 & ((1 << (64 - PATH_BITS)) - 1) | 1
}

/// The turns worth making after `made`, on a walk that leaves phase 2 with its first turn.
///
/// That turn is a quarter turn of a side. Only the clockwise one is listed, since the other differs from it by a
/// half turn, which phase 2 can make. A half turn of the opposite side could have been made first, so it is left out.
#[inline(always)]
pub fn departures(made: &[Turn]) -> TurnSet {
    match *made {
        [] => (!PhaseTwo::TURNS).filter(|turn| turn.quarters() == 1).collect(),
        [first] => TurnSet::after(first) & !(TurnSet::of_face(first.face().opposite()) & PhaseTwo::TURNS),
        [.., last] => TurnSet::after(last),
    }
}
