//! Fills a phase's filters by spreading out from its goal, one depth at a time.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use rubik_cube::Turn;

use crate::BadTable;
use crate::filter::{self, Filter};
use crate::symmetry::{SymCoordinate, Symmetry};
use crate::turn_set::TurnSet;

/// The states of a phase, as its builder sees them.
pub(super) trait Phase: Sync {
    type State: Copy + Send + Sync;

    const NAME: &str;
    const GOAL: Self::State;
    const TURNS: TurnSet;
    /// How many states lie at each distance from the goal, as Herbert Kociemba published them.
    const STATES: &[u64];

    fn after<S: Simd>(&self, simd: S, state: Self::State, turn: Turn) -> Self::State;

    /// The views that make the deciding coordinate of a state standard. A search uses the first.
    fn views(&self, state: Self::State) -> impl Iterator<Item = SymCoordinate>;

    fn key_in_view<S: Simd>(&self, simd: S, state: Self::State, view: SymCoordinate) -> u64;
}

/// How many states a thread expands in a slice.
const SLICE: usize = 8_192;

/// A breadth-first search in progress, over one state of each symmetric family.
pub(super) struct BreadthFirstFill<P: Phase> {
    /// The distance of the states now being found.
    depth: usize,
    /// States one move nearer than that, still to be expanded.
    frontier: Vec<P::State>,
    found: Vec<P::State>,
    /// How many states `found` stands for.
    count: u64,
    seen: HashSet<u64, BuildHasherDefault<KeyHasher>>,
}

/// States that one thread has reached, each with all of its keys.
struct Reached<State> {
    keys: Vec<u64>,
    /// The state behind each key, unless it is too deep to be expanded.
    states: Vec<State>,
}

impl<P: Phase> BreadthFirstFill<P> {
    /// Prepares to fill the filters up to `deepest`.
    pub fn new(deepest: usize) -> Self {
        let kept = (P::STATES[..deepest].iter().sum::<u64>() / 13) as usize;
        Self {
            depth: 0,
            frontier: Vec::new(),
            found: Vec::new(),
            count: 0,
            seen: HashSet::with_capacity_and_hasher(kept, Default::default()),
        }
    }

    /// Does a slice of the work, and returns the part of the whole that is done.
    pub fn advance(&mut self, phase: &P, filters: &mut [&mut [u64]]) -> Result<f32, BadTable> {
        let is_deepest = self.depth + 1 == filters.len();
        let batch = self.frontier.len().saturating_sub(SLICE * rayon::current_num_threads());
        let reached: Vec<_> = if self.depth == 0 {
            vec![dispatch!(Level::new(), simd => self.reach(simd, phase, [P::GOAL].into_iter(), true))]
        } else {
            let expand = |parents: &[P::State]| {
                dispatch!(Level::new(), simd => {
                    let children = parents.iter().flat_map(|&parent| P::TURNS.map(move |turn| phase.after(simd, parent, turn)));
                    self.reach(simd, phase, children, !is_deepest)
                })
            };
            self.frontier[batch..].par_chunks(SLICE / 4).map(expand).collect()
        };
        self.frontier.truncate(batch);

        // The deepest states are never expanded, so nothing is gained by weeding out their repeats.
        let keys: Vec<_> =
            reached.into_iter().map(|part| if is_deepest { part.keys } else { self.keep_new(phase, part) }).collect();
        filters[self.depth..].iter_mut().for_each(|words| filter::insert(words, &keys));

        let states = |depth: usize| P::STATES[..depth].iter().sum::<u64>() as f32;
        let left = self.frontier.len() as f32 * Symmetry::UPRIGHT as f32;
        let done = ((states(self.depth) - left) / states(filters.len() - 1)).clamp(0.0, 0.999);
        if !self.frontier.is_empty() {
            return Ok(done);
        }
        if is_deepest {
            return check(phase, filters).map(|()| 1.0);
        }
        if mem::take(&mut self.count) != P::STATES[self.depth] {
            return Err(BadTable(format!("{} has the wrong number of states at depth {}", P::NAME, self.depth)));
        }
        self.frontier = mem::take(&mut self.found);
        self.depth += 1;
        Ok(done)
    }

    /// Where a standard coordinate is itself symmetric, several views make it standard. A search may arrive by any of
    /// them, so the state goes in under each one's key.
    #[inline(always)]
    fn reach<S: Simd>(
        &self,
        simd: S,
        phase: &P,
        states: impl Iterator<Item = P::State>,
        keep_states: bool,
    ) -> Reached<P::State> {
        let mut reached = Reached { keys: Vec::with_capacity(8 * SLICE), states: Vec::new() };
        for state in states {
            for view in phase.views(state) {
                reached.keys.push(phase.key_in_view(simd, state, view));
                reached.states.extend(keep_states.then_some(state));
            }
        }
        reached
    }

    /// Queues the states not met before, and returns their keys.
    fn keep_new(&mut self, phase: &P, reached: Reached<P::State>) -> Vec<u64> {
        let mut new_keys = Vec::new();
        let mut start = 0;
        while let Some(&state) = reached.states.get(start) {
            let views = phase.views(state).count();
            let before = new_keys.len();
            new_keys.extend(reached.keys[start..start + views].iter().filter(|&&key| self.seen.insert(key)));
            if new_keys.len() > before {
                self.found.push(state);
                self.count += ((new_keys.len() - before) * Symmetry::UPRIGHT / views) as u64;
            }
            start += views;
        }
        new_keys
    }
}

/// Checks that random walks stay inside the filters, which covers the deepest one, whose states go uncounted. A
/// filter that held everything would pass that, so it must also be mostly empty.
pub(super) fn check<P: Phase>(phase: &P, filters: &[&mut [u64]]) -> Result<(), BadTable> {
    let (mut random, turns) = (fastrand::Rng::with_seed(0), P::TURNS.collect::<Vec<_>>());
    let walk = |_| {
        let mut state = P::GOAL;
        filters.iter().all(|words| {
            dispatch!(Level::baseline(), simd => {
                let is_held = phase.views(state).all(|view| Filter(words).may_hold(phase.key_in_view(simd, state, view)));
                state = phase.after(simd, state, turns[random.u32(..turns.len() as u32) as usize]);
                is_held
            })
        })
    };
    if !(0..5_000).all(walk) {
        return Err(BadTable(format!("a filter of {} lacks a state", P::NAME)));
    }
    if filters.iter().any(|words| Filter(words).false_positive_rate() > 0.25) {
        return Err(BadTable(format!("a filter of {} is too full", P::NAME)));
    }
    Ok(())
}

/// Keys need one multiplication to spread them, not the standard library's defence against chosen input.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = filter::hash(self.0 ^ key).rotate_left(32);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
