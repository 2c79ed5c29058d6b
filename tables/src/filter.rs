//! Bloom filters that cost one memory access a probe.
//!
//! A key sets a few bits of one 64-bit word. A filter may claim a key that was never put in, which costs the
//! search some time, but it never denies one that was, so no solution is lost.

use rayon::prelude::*;

use crate::prefetch::prefetch;

/// How many bits a key sets.
const BITS_SET: u32 = 4;

/// A set of keys that errs only by holding too many.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a>(pub &'a [u64]);

impl Filter<'_> {
    /// Whether `key` may have been put in.
    #[inline(always)]
    pub fn may_hold(self, key: u64) -> bool {
        let hash = hash(key);
        pattern(hash) & !self.0[place(hash, self.0.len())] == 0
    }

    /// Starts to fetch the word of `key`. Doing so for a batch of keys first makes a large filter five times as fast.
    #[inline(always)]
    pub fn prefetch(self, key: u64) {
        prefetch(self.0.as_ptr().wrapping_add(place(hash(key), self.0.len())));
    }

    /// The share of absent keys that it claims to hold, judged by how full a sample of its words is.
    pub fn false_positive_rate(self) -> f64 {
        let sample = &self.0[..self.0.len().min(1 << 12)];
        sample.iter().map(|word| (f64::from(word.count_ones()) / 64.0).powi(BITS_SET as i32)).sum::<f64>()
            / sample.len() as f64
    }
}

/// Puts keys into the words of a filter.
pub fn insert(words: &mut [u64], keys: &[Vec<u64>]) {
    scatter(words, keys, |&key| hash(key), |word, &key| *word |= pattern(hash(key)));
}

/// Puts one key into the words of a filter.
#[inline(always)]
pub fn insert_one(words: &mut [u64], key: u64) {
    words[place(hash(key), words.len())] |= pattern(hash(key));
}

/// Hands each item to the cell that its hash picks, in order. Every thread reads all the items and writes only its
/// own run of cells, so the result is the same on any number of threads.
pub fn scatter<Cell: Send, Item: Copy + Sync + Default>(
    cells: &mut [Cell],
    items: &[Vec<Item>],
    hash: impl Fn(&Item) -> u64 + Sync,
    put: impl Fn(&mut Cell, &Item) + Sync,
) {
    let (count, run) = (cells.len(), cells.len().div_ceil(rayon::current_num_threads()));
    cells.par_chunks_mut(run).enumerate().for_each(|(index, cells)| {
        let mut mine = [(0, Item::default()); 256];
        for chunk in items.iter().flat_map(|items| items.chunks(256)) {
            // Sorting out first, without a branch, lets the cache misses of the writes overlap.
            let mut kept = 0;
            for item in chunk {
                let cell = place(hash(item), count).wrapping_sub(index * run);
                mine[kept % 256] = (cell, *item);
                kept += usize::from(cell < cells.len());
            }
            mine[..kept].iter().for_each(|(cell, _)| prefetch(cells.as_ptr().wrapping_add(*cell)));
            mine[..kept].iter().for_each(|(cell, item)| put(&mut cells[*cell], item));
        }
    });
}

/// Multiplies by 2⁶⁴ divided by the golden ratio, which spreads regular keys evenly.
#[inline(always)]
pub const fn hash(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Scales the top half of a hash to an index below `count`.
#[inline(always)]
pub fn place(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}

/// The bits that a hash sets in its word. Rotating a stored pattern is quicker than choosing each bit.
#[inline(always)]
fn pattern(hash: u64) -> u64 {
    static PATTERNS: [u64; 256] = {
        let (mut patterns, mut filled, mut noise) = ([0u64; 256], 0, 1);
        while filled < patterns.len() {
            noise = self::hash(noise);
            patterns[filled] |= 1 << (noise >> 58);
            filled += (patterns[filled].count_ones() == BITS_SET) as usize;
        }
        patterns
    };
    PATTERNS[(hash as u32 >> 24) as usize].rotate_left((hash >> 18) as u32)
}

/// A batch of keys to probe together. Nothing here branches on what a probe finds, so the processor keeps many
/// cache misses in flight.
pub struct ProbeBatch {
    keys: [u64; Self::CAPACITY],
    tags: [u16; Self::CAPACITY],
}

impl ProbeBatch {
    /// How many keys a batch may have.
    pub const CAPACITY: usize = 512;

    /// Makes `key` the batch's entry at `index`, to be known by `tag`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, key: u64, tag: u16) {
        self.keys[index % Self::CAPACITY] = key;
        self.tags[index % Self::CAPACITY] = tag;
    }

    /// The tags of those of the first `count` keys that `filter` may hold, or of them all if there is no filter.
    #[inline(always)]
    pub fn survivors(&mut self, count: usize, filter: Option<Filter>) -> &[u16] {
        let Some(filter) = filter else { return &self.tags[..count] };
        self.keys[..count].iter().for_each(|&key| filter.prefetch(key));
        // A store whose address depends on a probe would hold up every later probe, on machines that do not let loads
        // pass such stores. So all the verdicts come first, one bit each.
        let mut verdicts = [0u64; Self::CAPACITY / 64];
        for (verdicts, keys) in verdicts.iter_mut().zip(self.keys[..count].chunks(64)) {
            *verdicts = keys.iter().rfold(0, |later, &key| later << 1 | u64::from(filter.may_hold(key)));
        }
        let mut kept = 0;
        for (start, mut verdicts) in (0..count).step_by(64).zip(verdicts) {
            while verdicts != 0 {
                self.tags[kept] = self.tags[start + verdicts.trailing_zeros() as usize];
                (kept, verdicts) = (kept + 1, verdicts & (verdicts - 1));
            }
        }
        &self.tags[..kept]
    }
}

impl Default for ProbeBatch {
    fn default() -> Self {
        Self { keys: [0; Self::CAPACITY], tags: [0; Self::CAPACITY] }
    }
}
