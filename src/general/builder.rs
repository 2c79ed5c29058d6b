//! Builds a perimeter's filters, one cost after another and a burst at a time.
//!
//! Near the goal, and while many sequences lead to each position, a filter is filled from the [`Explored`] positions.
//! Further out it is filled by walking every sequence from the frontier of that, which needs no memory besides the
//! filter.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use rubik_tables::filter::{self, Filter};

use super::explored::{Arrival, BYTES_EACH, Explored};
use super::grammar::{Grammar, MOST_COST};
use super::position::Position;
use super::{BURST, each};
use crate::tables::memory::FilterMemory;

/// The explored set grows to this many positions in any case, and to the second number while it saves most of the
/// steps.
const SMALL_BALL: usize = 5000;
const LARGEST_BALL: usize = 1_000_000;

/// What it costs to try a step into the explored set, and to put a key into a filter, in probes.
const BALL_WORK: f64 = 6.0;
const KEY_WORK: f64 = 1.0;

/// A filter has the first number of bits for each key while it fits the processor's cache, and the second beyond that.
/// With fewer than the third it is not worth building.
const BITS_EACH: [f64; 3] = [24.0, 10.0, 4.0];
const CACHE_BYTES: f64 = 500_000.0;

/// How many keys a thread collects before they are put in, if it works alone and if it does not.
const KEYS_AT_ONCE: [usize; 2] = [512, 1 << 17];

/// How many words of a new filter are touched in a burst, and how many the smallest page of memory holds.
const TOUCHED_AT_ONCE: usize = 500_000;
const PAGE: usize = 512;

/// The filters that are finished, and what a search needs to decide whether to ask for another.
#[derive(Clone)]
pub struct Filters {
    by_cost: Vec<Arc<FilterMemory>>,
    /// Whether the last holds every position.
    pub is_complete: bool,
    /// The radius of the explored set.
    pub exact_radius: usize,
    /// What the next filter would cost to build, in probes. It is infinite if there will be no other.
    pub next_work: f64,
    /// The probes that searches have made with these filters, which the next would have mostly spared them.
    pub regret: f64,
}

impl Filters {
    /// The highest cost that has a filter.
    pub fn radius(&self) -> usize {
        self.by_cost.len() - 1
    }

    /// A filter for each cost that may be left. Costs that have wrapped below zero have one that holds nothing, and
    /// those beyond the radius have one that holds everything.
    pub fn by_cost_left(&self) -> [Filter<'_>; 256] {
        let beyond = |left| Filter(if left <= MOST_COST { &[u64::MAX] } else { &[0] });
        std::array::from_fn(|left| self.by_cost.get(left).map_or(beyond(left), |words| Filter(words.as_slice())))
    }
}

pub struct Builder {
    pub filters: Filters,
    explored: Explored,
    /// Whether the next filter comes from a larger explored set.
    is_exploring: bool,
    /// The filter that is being filled, and each thread's part of the work.
    filling: Option<(FilterMemory, Vec<Walk>)>,
    /// How many of its words have been touched.
    touched: usize,
    /// How many keys the last filter was given.
    keys: f64,
    /// The bytes that may still be taken by the explored set and by new filters.
    memory: f64,
}

impl Builder {
    pub fn new(grammar: &Grammar, appearances: &[Position], memory: u64) -> Self {
        let filters = Filters { by_cost: Vec::new(), is_complete: false, exact_radius: 0, next_work: 0.0, regret: 0.0 };
        let (explored, keys) = (Explored::new(appearances), 0.0);
        let mut builder =
            Self { filters, explored, is_exploring: true, filling: None, touched: 0, keys, memory: memory as f64 };
        // The filter of the goal itself is a few hundred bytes, and no search can do without it.
        let words = FilterMemory::zeroed(64).expect("there is room for 64 words");
        builder.filling = Some((words, Walk::shares(1)));
        while !builder.advance(grammar, 1) {}
        builder
    }

    /// Does a burst of work, and says whether [`Self::filters`] has changed.
    pub fn advance(&mut self, grammar: &Grammar, threads: usize) -> bool {
        let cost = self.filters.by_cost.len() as u8;
        if self.is_exploring && self.explored.radius < cost {
            let allowance = (BURST as f64 / BALL_WORK) as usize;
            dispatch!(Level::new(), simd => self.explored.grow(simd, grammar, allowance));
            return false;
        }
        let Some((words, walks)) = &mut self.filling else {
            let keys =
                if self.is_exploring { self.explored.positions.len() as f64 } else { self.expected_keys(grammar) };
            let walks = Walk::shares(if keys > BURST as f64 { threads } else { 1 });
            self.filling = self.words_for(keys).and_then(FilterMemory::zeroed).map(|words| (words, walks));
            self.touched = 0;
            self.filters.next_work = if self.filling.is_some() { 0.0 } else { f64::INFINITY };
            return true;
        };
        let (words, keys_at_once) = (words.as_mut_slice(), KEYS_AT_ONCE[usize::from(walks.len() > 1)]);
        // The system clears each page when it is first touched. Keys would touch them all in one long burst.
        if self.touched + TOUCHED_AT_ONCE < words.len() {
            words[self.touched..][..TOUCHED_AT_ONCE].iter_mut().step_by(PAGE).for_each(|word| *word = 0);
            self.touched += TOUCHED_AT_ONCE;
            return false;
        }
        for _ in 0..BURST / keys_at_once {
            // A thread that works alone puts its own keys in, and so can fetch their words as it goes.
            let ahead = Filter(if walks.len() == 1 { words } else { &[0] });
            each(walks, threads, &|walk| {
                dispatch!(Level::new(), simd => walk.collect(simd, grammar, &self.explored, cost, keys_at_once, ahead));
            });
            if let [walk] = &walks[..] {
                walk.keys.iter().for_each(|&key| filter::insert_one(words, key));
            } else {
                let keys: Vec<_> = walks.par_iter_mut().map(|walk| std::mem::take(&mut walk.keys)).collect();
                filter::insert(words, &keys);
                walks.iter_mut().zip(keys).for_each(|(walk, keys)| walk.keys = keys);
            }
            if walks.iter().all(|walk| walk.keys.is_empty()) {
                self.finish_filter(grammar);
                return true;
            }
        }
        false
    }

    /// Adds the filter that has been filled, and plans the next.
    fn finish_filter(&mut self, grammar: &Grammar) {
        let Some((words, walks)) = self.filling.take() else { return };
        let expected = self.expected_keys(grammar);
        self.keys = walks.iter().map(|walk| walk.count).sum();
        self.memory -= size_of_val(words.as_slice()) as f64;
        self.filters.by_cost.push(Arc::new(words));
        let outward = self.explored.steps_outward(grammar);
        let largest = self.explored.positions.len() + outward;
        let is_worth_growing = largest <= SMALL_BALL || (largest <= LARGEST_BALL && self.keys < expected / 2.0);
        self.is_exploring &= is_worth_growing && 2.0 * (largest * BYTES_EACH) as f64 <= self.memory;
        let is_complete = self.explored.is_complete(grammar);
        let next_work = match self.expected_keys(grammar) {
            _ if is_complete || self.filters.radius() == MOST_COST => f64::INFINITY,
            _ if self.is_exploring => BALL_WORK * largest as f64,
            keys => self.words_for(keys).map_or(f64::INFINITY, |_| KEY_WORK * keys),
        };
        let by_cost = std::mem::take(&mut self.filters.by_cost);
        self.filters =
            Filters { by_cost, is_complete, exact_radius: self.explored.radius.into(), next_work, regret: 0.0 };
    }

    /// How many keys the next filter will be given, if they multiply as the sequences do.
    fn expected_keys(&self, grammar: &Grammar) -> f64 {
        let cost = self.filters.by_cost.len();
        self.keys * grammar.sequences_within[cost] / grammar.sequences_within[cost.saturating_sub(1)]
    }

    /// The size of a filter for so many keys, if the memory allows one that is of use.
    fn words_for(&self, keys: f64) -> Option<usize> {
        let [roomy, usual, least] = BITS_EACH.map(|bits| keys * bits / 8.0);
        let left = self.memory - (self.explored.positions.capacity() * BYTES_EACH) as f64;
        (least <= left).then(|| (roomy.min(CACHE_BYTES).max(usual).min(left) / 8.0) as usize + 1)
    }
}

/// One thread's part of the sequences that lead from the explored set to the positions within some cost.
struct Walk {
    /// The next position of the explored set to start from, and how far it is to the one after that.
    next: usize,
    stride: usize,
    pending: Vec<(Position, Arrival)>,
    /// The keys that were collected last.
    keys: Vec<u64>,
    /// How many have been collected in all.
    count: f64,
}

impl Walk {
    fn shares(stride: usize) -> Vec<Self> {
        (0..stride).map(|next| Self { next, stride, pending: Vec::new(), keys: Vec::new(), count: 0.0 }).collect()
    }

    /// Replaces the keys with about `wanted` more, of positions within `limit` of the goal.
    #[inline(always)]
    fn collect<S: Simd>(
        &mut self,
        simd: S,
        grammar: &Grammar,
        explored: &Explored,
        limit: u8,
        wanted: usize,
        ahead: Filter,
    ) {
        let mut count = 0;
        self.keys.resize(wanted + grammar.spellings.len() + 1, 0);
        while count < wanted {
            let (position, from) = match self.pending.pop() {
                Some(next) => next,
                None if self.next < explored.positions.len() => {
                    let (position, from) = (explored.positions[self.next], explored.arrivals[self.next]);
                    self.keys[count] = position.key(simd);
                    (self.next, count) = (self.next + self.stride, count + 1);
                    if limit == explored.radius {
                        continue;
                    }
                    (position, from)
                }
                None => break,
            };
            let steps = &grammar.backward[usize::from(from.state)];
            if from.cost + 1 == limit && grammar.dearest == 1 {
                // Nearly every key comes from this loop.
                for (key, step) in self.keys[count..].iter_mut().zip(steps) {
                    *key = position.after(simd, step.effect).key(simd);
                    ahead.prefetch(*key);
                }
                count += steps.len();
                continue;
            }
            for step in steps {
                let (next, cost) = (position.after(simd, step.effect), from.cost + step.cost);
                if cost > explored.radius && cost <= limit && next != position {
                    self.keys[count] = next.key(simd);
                    ahead.prefetch(self.keys[count]);
                    count += 1;
                    if cost < limit {
                        self.pending.push((next, Arrival { cost, state: step.state }));
                    }
                }
            }
        }
        self.keys.truncate(count);
        self.count += count as f64;
    }
}
