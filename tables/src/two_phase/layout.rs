//! How deep the perimeters reach, and where each part of them lies in one block of memory.

use std::{array, mem};

use super::breadth_first::Phase;
use super::builder::Builder;
use super::endings::Bucket;
use super::{Endings, MoveMasks, PhaseOne, PhaseTwo};
use crate::Build;
use crate::filter::Filter;

/// One size of the two-phase tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The bits given to each key in the filter of each depth of phase 1, from depth 0. More bits mean fewer false
    /// positives. The shallow filters are small, and so can afford many.
    pub(super) one: &'static [u8],
    /// The same for phase 2.
    pub(super) two: &'static [u8],
    /// How many turns the longest ending has.
    pub ending: usize,
    /// The bits given to each signpost, or 0 to have none.
    pub(super) signpost_bits: u8,
}

/// The most filters that a phase has.
const FILTERS: usize = 12;

/// A filter has about one key for this many states. It falls short of 16, the number of symmetries, because a state
/// whose standard coordinate is symmetric has several keys.
const STATES_PER_KEY: u64 = 13;

impl Layout {
    /// Small enough to download: embedded in wasm.
    pub const SMALL: Self = Self {
        one: &[32, 32, 32, 32, 32, 24, 14, 10],
        two: &[32, 32, 32, 32, 32, 32, 24, 14, 9, 4],
        ending: 5,
        signpost_bits: 0,
    };

    /// Embedded natively, and built in the background in a browser.
    pub const MEDIUM: Self = Self {
        one: &[32, 32, 32, 32, 32, 32, 24, 16, 7],
        two: &[32, 32, 32, 32, 32, 32, 32, 24, 16, 10, 5],
        ending: 6,
        signpost_bits: 0,
    };

    /// Built on request, and cached.
    pub const LARGE: Self = Self {
        one: &[32, 32, 32, 32, 32, 32, 32, 24, 10],
        two: &[32, 32, 32, 32, 32, 32, 32, 32, 24, 16, 12, 8],
        ending: 8,
        signpost_bits: 9,
    };

    /// The layout to embed for a target architecture.
    pub const fn embedded(is_wasm: bool) -> Self {
        if is_wasm { Self::SMALL } else { Self::MEDIUM }
    }

    /// How deep the perimeter of phase 1 reaches.
    pub const fn depth_one(&self) -> usize {
        self.one.len() - 1
    }

    /// How deep the perimeter of phase 2 reaches.
    pub const fn depth_two(&self) -> usize {
        self.two.len() - 1
    }

    /// Its size.
    pub const fn bytes(&self) -> u64 {
        let (mut words, mut depth) = (self.ending_words() + self.signpost_words(), 0);
        while depth < FILTERS {
            words += filter_words(self.one, PhaseOne::STATES, depth) + filter_words(self.two, PhaseTwo::STATES, depth);
            depth += 1;
        }
        8 * words as u64
    }

    /// Starts building it.
    pub fn builder(self) -> Box<dyn Build> {
        Box::new(Builder::new(self))
    }

    /// Finds the parts of a finished table.
    pub fn perimeters(self, table: &[u8]) -> Perimeters<'_> {
        let mut words: &[u64] = bytemuck::cast_slice(table);
        let Parts { endings, signposts, one, two } =
            self.split(|count| words.split_off(..count).expect("a table has its layout's size"));
        Perimeters {
            layout: self,
            endings: Endings(bytemuck::cast_slice(endings)),
            signposts: (!signposts.is_empty()).then_some(MoveMasks(signposts)),
            one: one.map(Filter),
            two: two.map(Filter),
        }
    }

    /// Cuts a table up, with `take` giving the next so many words.
    pub(super) fn split<Words>(self, mut take: impl FnMut(usize) -> Words) -> Parts<Words> {
        Parts {
            endings: take(self.ending_words()),
            signposts: take(self.signpost_words()),
            one: array::from_fn(|depth| take(filter_words(self.one, PhaseOne::STATES, depth))),
            two: array::from_fn(|depth| take(filter_words(self.two, PhaseTwo::STATES, depth))),
        }
    }

    /// Any of 15 turns can come before an ending.
    const fn signpost_words(&self) -> usize {
        (keys(PhaseOne::STATES, self.ending) * 15 * self.signpost_bits as u64 / 64) as usize
    }

    /// There are somewhat more endings than keys, and the buckets are a little over half full.
    const fn ending_words(&self) -> usize {
        (keys(PhaseOne::STATES, self.ending) / 3) as usize * mem::size_of::<Bucket>() / 8
    }
}

/// The runs of words that make up a table.
pub(super) struct Parts<Words> {
    pub endings: Words,
    pub signposts: Words,
    pub one: [Words; FILTERS],
    pub two: [Words; FILTERS],
}

const fn keys(states: &[u64], depth: usize) -> u64 {
    let (mut within, mut distance) = (0, 0);
    while distance <= depth {
        within += states[distance];
        distance += 1;
    }
    // Near the goal most states are symmetric, and the constant makes room for their extra keys.
    within / STATES_PER_KEY + 64
}

const fn filter_words(bits: &[u8], states: &[u64], depth: usize) -> usize {
    if depth < bits.len() { (keys(states, depth) * bits[depth] as u64 / 64) as usize } else { 0 }
}

/// The parts of a finished table.
#[derive(Clone, Copy)]
pub struct Perimeters<'a> {
    /// How deep they reach.
    pub layout: Layout,
    /// The last moves of phase 1.
    pub endings: Endings<'a>,
    /// The turn before the longest endings.
    pub signposts: Option<MoveMasks<'a>>,
    one: [Filter<'a>; FILTERS],
    two: [Filter<'a>; FILTERS],
}

impl<'a> Perimeters<'a> {
    /// The states within `depth` moves of finishing phase 1, if the perimeter reaches that far.
    #[inline(always)]
    pub fn one(&self, depth: usize) -> Option<Filter<'a>> {
        self.one[..self.layout.one.len()].get(depth).copied()
    }

    /// The states within `depth` moves of finishing phase 2, if the perimeter reaches that far.
    #[inline(always)]
    pub fn two(&self, depth: usize) -> Option<Filter<'a>> {
        self.two[..self.layout.two.len()].get(depth).copied()
    }
}
