//! A hash table from the key of a state to paths that reach the state.
//!
//! Most look-ups find nothing, so the fingerprints are kept apart from the paths, and only they are read at first. A
//! path whose bucket is full is left out, and a fingerprint may match by chance. Neither does more than cost time,
//! since every answer is replayed.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;
use rubik_tables::memory::Memory;
use rubik_tables::prefetch::prefetch;

use crate::TableError;
use crate::robot::axial::AxialPath;

/// How many paths share a bucket. Zero is the fingerprint of an empty place, and a bucket fills from its start.
const BUCKET: usize = 8;
const BUCKET_BYTES: usize = BUCKET * (size_of::<AxialPath>() + size_of::<u16>());

pub(super) struct PathTable {
    /// The paths of every bucket, and then their fingerprints.
    memory: Memory,
    buckets: usize,
}

/// Where the paths of a key are, if there are any.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Address {
    bucket: u32,
    fingerprint: u16,
}

impl PathTable {
    pub fn new(bytes: u64) -> Result<Self, TableError> {
        let buckets = (bytes / BUCKET_BYTES as u64).clamp(1, (u32::MAX as usize / BUCKET) as u64) as usize;
        let memory = buckets.checked_mul(BUCKET_BYTES).and_then(Memory::zeroed);
        Ok(Self { memory: memory.ok_or(TableError::TooLarge { name: "robot", bytes })?, buckets })
    }

    /// How many paths to put in. Beyond this, too many of them would find their bucket full.
    pub fn capacity(&self) -> usize {
        self.buckets * (BUCKET - 1)
    }

    #[inline(always)]
    pub fn address(&self, key: u64) -> Address {
        // Multiplying by 2⁶⁴ divided by the golden ratio spreads regular keys evenly.
        let hash = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Address { bucket: (((hash >> 32) * self.buckets as u64) >> 32) as u32, fingerprint: (hash >> 16) as u16 | 1 }
    }

    pub fn insert(&mut self, entries: &[(Address, AxialPath)]) {
        let memory = self.memory.as_mut();
        let (paths, fingerprints) = memory.split_at_mut(self.buckets * BUCKET * size_of::<AxialPath>());
        let paths: &mut [[AxialPath; BUCKET]] = bytemuck::cast_slice_mut(paths);
        let fingerprints: &mut [[u16; BUCKET]] = bytemuck::cast_slice_mut(fingerprints);
        for batch in entries.chunks(64) {
            for (address, _) in batch {
                prefetch(fingerprints.as_ptr().wrapping_add(address.bucket as usize));
                prefetch(paths.as_ptr().wrapping_add(address.bucket as usize));
            }
            for &(Address { bucket, fingerprint }, path) in batch {
                let filled = fingerprints[bucket as usize].iter().filter(|&&fingerprint| fingerprint != 0).count();
                if filled < BUCKET {
                    fingerprints[bucket as usize][filled] = fingerprint;
                    paths[bucket as usize][filled] = path;
                }
            }
        }
    }

    /// Replaces `found` with every path at one of the addresses, each beside the place of its address.
    ///
    /// Whatever is read has been prefetched in an earlier loop, so the processor keeps many cache misses in flight.
    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, addresses: &[Address], found: &mut Vec<(usize, AxialPath)>) {
        let memory = self.memory.as_ref();
        let (paths, fingerprints) = memory.split_at(self.buckets * BUCKET * size_of::<AxialPath>());
        let (paths, fingerprints): (&[AxialPath], &[[u16; BUCKET]]) =
            (bytemuck::cast_slice(paths), bytemuck::cast_slice(fingerprints));
        found.clear();
        for (start, batch) in (0..).step_by(512).zip(addresses.chunks(512)) {
            batch.iter().for_each(|address| prefetch(fingerprints.as_ptr().wrapping_add(address.bucket as usize)));
            let mut matches = [0u8; 512];
            for (matches, address) in matches.iter_mut().zip(batch) {
                let bucket = u16x8::simd_from(simd, fingerprints[address.bucket as usize]);
                *matches = bucket.simd_eq(address.fingerprint).to_bitmask() as u8;
            }
            for (first, eight) in (start..).step_by(8).zip(matches[..batch.len().next_multiple_of(8)].as_chunks().0) {
                let mut bits = u64::from_le_bytes(*eight);
                while bits != 0 {
                    let place = first * BUCKET + bits.trailing_zeros() as usize;
                    prefetch(paths.as_ptr().wrapping_add(addresses[place / BUCKET].bucket as usize * BUCKET));
                    found.push((place, AxialPath::default()));
                    bits &= bits - 1;
                }
            }
        }
        for (place, path) in found {
            *path = paths[addresses[*place / BUCKET].bucket as usize * BUCKET + *place % BUCKET];
            *place /= BUCKET;
        }
    }
}
