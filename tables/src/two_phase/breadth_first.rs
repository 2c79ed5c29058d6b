//! Fills a phase's filters outwards from its goal.
//!
//! The nearer states are found by a breadth-first search over one state of each symmetry class, and are counted. The
//! rest are too many to remember, and are reached by walking every sequence from the last of those, repeats and all.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::layout::PerimeterLayout;
use crate::BadTable;
use crate::filter::{self, Filter};
use crate::rules::{AxisMove, AxisMoves, Rules};
use crate::symmetry::{SymCoordinate, Symmetry};

/// The states of a phase, as its builder sees them.
pub(super) trait Phase: Sync {
    type State: Copy + Send + Sync;

    const NAME: &str;
    const GOAL: Self::State;
    /// The moves that the phase may make, if the rules allow them.
    const MOVES: AxisMoves;

    fn after<S: Simd>(&self, simd: S, state: Self::State, movement: AxisMove) -> Self::State;

    /// The sym-coordinates of the part of a state that decides its symmetry class. A search uses the first.
    fn sym_coordinates(&self, state: Self::State) -> impl Iterator<Item = SymCoordinate>;

    /// The key of a state, as seen through the symmetry of one of its sym-coordinates.
    fn key_through<S: Simd>(&self, simd: S, state: Self::State, through: SymCoordinate) -> u64;
}

/// About how many states a thread reaches in a burst of work.
const BURST: u64 = 150_000;

/// More threads than this would only add to the memory that a burst needs.
const MOST_THREADS: usize = 8;

pub(super) struct BreadthFirstFill<P: Phase> {
    rules: Rules,
    perimeter: PerimeterLayout,
    /// The cost of the states now being found, or of the nearest of those that are only walked to.
    cost: usize,
    /// The states that cost 1 less than that, and those that cost 2 less.
    parents: [Vec<P::State>; 2],
    /// How many of them have been expanded.
    expanded: usize,
    found: Vec<P::State>,
    /// How many states `found` stands for.
    count: u64,
    seen: HashSet<u64, BuildHasherDefault<KeyHasher>>,
}

/// States that one thread has reached.
struct Reached<State> {
    /// All the keys of each, in a list for each cost from the one being found.
    keys: Vec<Vec<u64>>,
    /// The states themselves, if they are to be counted.
    states: Vec<State>,
}

impl<P: Phase> BreadthFirstFill<P> {
    pub fn new(rules: Rules, perimeter: PerimeterLayout) -> Self {
        let kept = perimeter.keys(rules, perimeter.counted) as usize;
        let seen = HashSet::with_capacity_and_hasher(kept, Default::default());
        Self { rules, perimeter, cost: 0, parents: Default::default(), expanded: 0, found: Vec::new(), count: 0, seen }
    }

    /// Does a burst of the work, and returns the part of the whole that is done.
    pub fn advance(&mut self, phase: &P, filters: &mut [&mut [u64]]) -> Result<f32, BadTable> {
        let (is_counted, total) = (self.cost <= self.perimeter.counted, self.parents.iter().map(Vec::len).sum());
        let last_cost = if is_counted { self.cost } else { self.perimeter.depth };
        let growth = self.perimeter.states[last_cost] / self.perimeter.states[self.cost.saturating_sub(1)];
        let each = (BURST / 8).div_ceil(growth.max(1)) as usize;
        let batch =
            self.expanded..usize::min(total, self.expanded + 4 * each * rayon::current_num_threads().min(MOST_THREADS));
        self.expanded = batch.end;
        let mut reached: Vec<_> = if self.cost == 0 {
            vec![Reached { keys: vec![keys_of(phase, P::GOAL)], states: vec![P::GOAL] }]
        } else {
            let expand = |start: usize| {
                let parents = start..batch.end.min(start + each);
                dispatch!(Level::new(), simd => self.expand(simd, phase, parents, last_cost, is_counted))
            };
            batch.clone().into_par_iter().step_by(each).map(expand).collect()
        };
        if is_counted {
            reached.iter_mut().for_each(|part| self.keep_new(phase, part));
        }
        for cost in self.cost..=last_cost {
            let keys: Vec<_> = reached.iter_mut().map(|part| mem::take(&mut part.keys[cost - self.cost])).collect();
            filters[cost..].iter_mut().for_each(|words| filter::insert(words, &keys));
        }

        let keys = |cost| self.perimeter.keys(self.rules, cost) as f32;
        let (before, part) = (keys(self.cost.saturating_sub(1)), self.expanded as f32 / total.max(1) as f32);
        let done = ((before + part * (keys(last_cost) - before)) / keys(self.perimeter.depth)).min(0.999);
        if self.expanded < total {
            return Ok(done);
        }
        if is_counted {
            self.close_cost()?;
        }
        if last_cost < self.perimeter.depth { Ok(done) } else { check(phase, self.rules, filters).map(|()| 1.0) }
    }

    /// Checks the number of states that were found, and makes them the next parents.
    fn close_cost(&mut self) -> Result<(), BadTable> {
        let count = mem::take(&mut self.count) / super::copies_of_a_state(self.rules);
        if count != self.perimeter.states[self.cost] {
            return Err(BadTable(format!(
                "{} has the wrong number of states, {count}, at cost {}",
                P::NAME,
                self.cost
            )));
        }
        let older = mem::replace(&mut self.parents[0], mem::take(&mut self.found));
        self.parents[1] = if self.rules.metric().counts_quarters() { older } else { Vec::new() };
        (self.cost, self.expanded) = (self.cost + 1, 0);
        if self.cost > self.perimeter.counted {
            self.seen = HashSet::default();
        }
        Ok(())
    }

    /// Follows every sequence from some of the parents that ends at a cost from the present one to `last_cost`.
    #[inline(always)]
    fn expand<S: Simd>(
        &self,
        simd: S,
        phase: &P,
        parents: std::ops::Range<usize>,
        last_cost: usize,
        keep_states: bool,
    ) -> Reached<P::State> {
        let (rules, [nearer, further]) = (self.rules, &self.parents);
        let mut reached = Reached { keys: vec![Vec::new(); last_cost + 1 - self.cost], states: Vec::new() };
        let mut pending = Vec::new();
        for index in parents {
            pending.push(match nearer.get(index) {
                Some(&state) => (state, rules.all(), self.cost - 1),
                None => (further[index - nearer.len()], rules.all() & !rules.within(1), self.cost - 2),
            });
            while let Some((parent, next, spent)) = pending.pop() {
                for movement in next & P::MOVES & rules.within(last_cost - spent) {
                    let (state, cost) = (phase.after(simd, parent, movement), spent + rules.cost(movement));
                    // A search may arrive by any of the sym-coordinates, so the state goes in under each one's key.
                    for through in phase.sym_coordinates(state) {
                        reached.keys[cost - self.cost].push(phase.key_through(simd, state, through));
                    }
                    reached.states.extend(keep_states.then_some(state));
                    pending.extend((cost < last_cost).then(|| (state, rules.after(movement), cost)));
                }
            }
        }
        reached
    }

    /// Queues the states not met before, and drops the keys of the others.
    fn keep_new(&mut self, phase: &P, reached: &mut Reached<P::State>) {
        let (mut keys, mut new_keys) = (reached.keys[0].iter(), Vec::new());
        for &state in &reached.states {
            let (count, before) = (phase.sym_coordinates(state).count(), new_keys.len());
            new_keys.extend(keys.by_ref().take(count).filter(|&&key| self.seen.insert(key)));
            if new_keys.len() > before {
                self.found.push(state);
                self.count += ((new_keys.len() - before) * Symmetry::UPRIGHT / count) as u64;
            }
        }
        reached.keys[0] = new_keys;
    }
}

fn keys_of<P: Phase>(phase: &P, state: P::State) -> Vec<u64> {
    dispatch!(Level::baseline(), simd => phase.sym_coordinates(state).map(|it| phase.key_through(simd, state, it)).collect())
}

/// Checks that random walks stay inside the filters, which covers those whose states go uncounted. A filter that held
/// everything would pass that, so each must also be mostly empty.
pub(super) fn check<P: Phase>(phase: &P, rules: Rules, filters: &[&mut [u64]]) -> Result<(), BadTable> {
    let (mut random, moves) = (fastrand::Rng::with_seed(0), (rules.all() & P::MOVES).collect::<Vec<_>>());
    for _ in 0..2_000 {
        let (mut state, mut cost) = (P::GOAL, 0);
        while let Some(words) = filters.get(cost) {
            if !keys_of(phase, state).into_iter().all(|key| Filter(words).may_hold(key)) {
                return Err(BadTable(format!("a filter of {} lacks a state", P::NAME)));
            }
            let movement = moves[random.u32(..moves.len() as u32) as usize];
            state = dispatch!(Level::baseline(), simd => phase.after(simd, state, movement));
            cost += rules.cost(movement);
        }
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
