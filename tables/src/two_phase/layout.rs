//! How deep the perimeters reach, and where each part of them lies in one block of memory.

use std::{array, mem};

use super::builder::Builder;
use super::endings::Bucket;
use super::{Endings, MoveMasks};
use crate::Build;
use crate::filter::Filter;
use crate::rules::Rules;

/// The most filters that a phase has.
const FILTERS: usize = 18;

/// A filter has about one key for this many states. It falls short of 16, the number of symmetries, because a state
/// whose deciding coordinate is itself symmetric has several keys.
const STATES_PER_KEY: u64 = 13;

/// One size of the two-phase tables, for one set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The moves and their costs.
    pub rules: Rules,
    pub(super) one: PerimeterLayout,
    pub(super) two: PerimeterLayout,
    /// The cost of the dearest ending.
    pub ending: usize,
    /// How many bits of room each bit of the move masks is given, or 0 to have none.
    pub(super) move_mask_bits: u8,
}

/// The filters of one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PerimeterLayout {
    /// How many states lie at each cost from the goal.
    pub states: &'static [u64],
    /// A build counts the states up to this cost, and fails if it finds another number. Beyond it, `states` only sizes
    /// the filters.
    pub counted: usize,
    /// The cost that the outermost filter reaches.
    pub depth: usize,
    /// The bits given to each key in the outermost filter, and in those inside it. More bits mean fewer false
    /// positives. The rest are small, and have 32.
    pub bits: &'static [u8],
}

impl PerimeterLayout {
    /// About how many keys the states within `cost` have.
    pub const fn keys(&self, rules: Rules, cost: usize) -> u64 {
        let (mut within, mut nearer) = (0, 0);
        while nearer <= cost {
            within += self.states[nearer];
            nearer += 1;
        }
        // Near the goal most states are symmetric, and the constant makes room for their extra keys.
        within * super::copies_of_a_state(rules) / STATES_PER_KEY + 64
    }

    const fn words(&self, rules: Rules, cost: usize) -> usize {
        let Some(inside) = self.depth.checked_sub(cost) else { return 0 };
        let bits = if inside < self.bits.len() { self.bits[inside] } else { 32 };
        (self.keys(rules, cost) * bits as u64 / 64) as usize
    }
}

impl Layout {
    /// The cost that the perimeter of phase 1 reaches.
    pub const fn depth_one(&self) -> usize {
        self.one.depth
    }

    /// The cost that the perimeter of phase 2 reaches.
    pub const fn depth_two(&self) -> usize {
        self.two.depth
    }

    /// Its size.
    pub const fn bytes(&self) -> u64 {
        let (mut words, mut cost) = (self.ending_words() + self.move_mask_words(), 0);
        while cost < FILTERS {
            words += self.one.words(self.rules, cost) + self.two.words(self.rules, cost);
            cost += 1;
        }
        8 * words as u64
    }

    /// Starts building it.
    pub fn builder(self) -> Box<dyn Build> {
        Box::new(Builder::new(self))
    }

    /// Finds the parts of a finished table.
    pub fn perimeters<'a>(&'a self, table: &'a [u8]) -> Perimeters<'a> {
        let mut words: &[u64] = bytemuck::cast_slice(table);
        let Parts { endings, move_masks, one, two } =
            self.split(|count| words.split_off(..count).expect("a table has its layout's size"));
        Perimeters {
            layout: self,
            endings: Endings(bytemuck::cast_slice(endings)),
            move_masks: (!move_masks.is_empty()).then_some(MoveMasks(move_masks)),
            one: one.map(Filter),
            two: two.map(Filter),
        }
    }

    /// Cuts a table up, with `take` giving the next so many words.
    pub(super) fn split<Words>(&self, mut take: impl FnMut(usize) -> Words) -> Parts<Words> {
        Parts {
            endings: take(self.ending_words()),
            move_masks: take(self.move_mask_words()),
            one: array::from_fn(|cost| take(self.one.words(self.rules, cost))),
            two: array::from_fn(|cost| take(self.two.words(self.rules, cost))),
        }
    }

    /// Any of 15 turns can come before an ending.
    const fn move_mask_words(&self) -> usize {
        (self.one.keys(self.rules, self.ending) * 15 * self.move_mask_bits as u64 / 64) as usize
    }

    /// There are somewhat more endings than keys, or under an axial metric twice as many. The buckets are about half
    /// full.
    const fn ending_words(&self) -> usize {
        let keys = self.one.keys(self.rules, self.ending) * if self.rules.metric().is_axial() { 2 } else { 1 };
        (keys / 3) as usize * mem::size_of::<Bucket>() / 8
    }
}

/// The runs of words that make up a table.
pub(super) struct Parts<Words> {
    pub endings: Words,
    pub move_masks: Words,
    pub one: [Words; FILTERS],
    pub two: [Words; FILTERS],
}

/// The parts of a finished table.
#[derive(Clone, Copy)]
pub struct Perimeters<'a> {
    /// How deep they reach.
    pub layout: &'a Layout,
    /// The last moves of phase 1.
    pub endings: Endings<'a>,
    /// The turn before the longest endings.
    pub move_masks: Option<MoveMasks<'a>>,
    one: [Filter<'a>; FILTERS],
    two: [Filter<'a>; FILTERS],
}

impl<'a> Perimeters<'a> {
    /// The states that can finish phase 1 for at most `cost`, if the perimeter reaches that far.
    #[inline(always)]
    pub fn one(&self, cost: usize) -> Option<Filter<'a>> {
        self.one.get(cost).copied().filter(|filter| !filter.0.is_empty())
    }

    /// The states that can finish phase 2 for at most `cost`, if the perimeter reaches that far.
    #[inline(always)]
    pub fn two(&self, cost: usize) -> Option<Filter<'a>> {
        self.two.get(cost).copied().filter(|filter| !filter.0.is_empty())
    }
}
