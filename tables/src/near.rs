//! Filters of the whole cubes that are within a few moves of solved.
//!
//! The coordinates of the pruning tables hardly change under half turns. From a cube whose coordinates are nearly
//! solved already, such as one that half turns made, those tables alone would let a search follow every sequence of
//! half turns to its end. These filters see every piece, and so cut the last moves off such a search.
//!
//! Each is made when it is first needed, and is then kept for the life of the process.

use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, Simd, dispatch};

use crate::filter::{self, Filter};
use crate::packed::Packed;
use crate::rules::{AxisMove, AxisMoves, Rules};

/// Filters are kept for costs below this.
const COSTS: usize = 8;

/// How many cubes are added in a burst of work, which is under half a millisecond.
const BURST: usize = 50_000;

#[derive(Default)]
struct Kept {
    unfinished: Mutex<Option<Walk>>,
    words: OnceLock<Vec<u64>>,
}

/// The filter of the cubes within `cost` of solved, once it is finished. Until then, each call works on it briefly.
pub fn advance(rules: Rules, cost: usize) -> Option<Filter<'static>> {
    static KEPT: OnceLock<[[Kept; COSTS]; Rules::COUNT]> = OnceLock::new();
    let kept = &KEPT.get_or_init(Default::default)[rules.index()][cost];
    if kept.words.get().is_none() {
        let mut unfinished = kept.unfinished.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have finished it while this one waited.
        if kept.words.get().is_none() {
            let mut walk = unfinished.take().unwrap_or_else(|| Walk::new(rules, cost));
            dispatch!(Level::new(), simd => walk.advance(simd));
            if walk.pending.is_empty() {
                kept.words.get_or_init(|| walk.words);
            } else {
                *unfinished = Some(walk);
            }
        }
    }
    kept.words.get().map(|words| Filter(words))
}

/// The same, finished now.
pub fn get(rules: Rules, cost: usize) -> Filter<'static> {
    loop {
        if let Some(filter) = advance(rules, cost) {
            return filter;
        }
    }
}

/// What these filters know a cube by.
#[inline(always)]
pub fn key(cube: Packed) -> u64 {
    let [first_edges, last_edges, corners, _]: [u64; 4] = bytemuck::must_cast(cube);
    filter::hash(filter::hash(first_edges).rotate_left(29) ^ last_edges).rotate_left(29) ^ corners
}

/// A depth-first walk through every sequence within the cost.
struct Walk {
    rules: Rules,
    moves: [Packed; 64],
    words: Vec<u64>,
    /// Cubes that are in the filter, each with the moves that may follow and the cost that is left.
    pending: Vec<(Packed, AxisMoves, usize)>,
}

impl Walk {
    fn new(rules: Rules, cost: usize) -> Self {
        // The shallow filters are small, and can afford to be more exact.
        let keys = sequences(rules, cost);
        let mut words = vec![0; keys * if keys < 1_000_000 { 16 } else { 8 } / 64 + 1];
        filter::insert_one(&mut words, key(Packed::SOLVED));
        Self { rules, moves: Packed::axis_moves(), words, pending: vec![(Packed::SOLVED, rules.all(), cost)] }
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S) {
        let mut keys = Vec::with_capacity(BURST + AxisMove::COUNT);
        while keys.len() < BURST
            && let Some((cube, next, cost_left)) = self.pending.pop()
        {
            for movement in next & self.rules.within(cost_left) {
                let child = cube.then(simd, self.moves[movement.index()]);
                keys.push(key(child));
                if cost_left > self.rules.cost(movement) {
                    self.pending.push((child, self.rules.after(movement), cost_left - self.rules.cost(movement)));
                }
            }
        }
        // In a loop of their own, the cache misses of the writes overlap.
        keys.into_iter().for_each(|key| filter::insert_one(&mut self.words, key));
    }
}

/// How many sequences there are within `cost`, the empty one included.
pub fn sequences(rules: Rules, cost: usize) -> usize {
    // For each cost, how many sequences within it may follow each move.
    let mut following: Vec<[usize; AxisMove::COUNT]> = Vec::new();
    let count = |following: &[[usize; AxisMove::COUNT]], moves: AxisMoves| {
        let after = |movement: AxisMove| following[following.len() - rules.cost(movement)][movement.index()];
        1 + (moves & rules.within(following.len())).map(after).sum::<usize>()
    };
    while following.len() < cost {
        following.push(std::array::from_fn(|index| count(&following, rules.after(AxisMove::at(index)))));
    }
    count(&following, rules.all())
}

#[cfg(test)]
mod tests {
    use rubik_cube::{Cube, Metric, Turns};

    use super::*;

    #[test]
    fn a_filter_holds_every_scramble_within_its_cost_and_few_others() {
        let mut random = fastrand::Rng::with_seed(1);
        for metric in Metric::ALL {
            let filter = get(Rules::new(metric, false), 4);
            let holds = |cube: Cube| filter.may_hold(key(Packed::new(cube.pieces())));
            let scrambles = (0..20_000).map(|index| Turns::random(index % 7, &mut random));
            assert!(scrambles.filter(|it| metric.cost(it) <= 4).all(|it| holds(Cube::SOLVED.after_all(&it))));
            assert!((0..2_000).filter(|_| holds(Cube::random(&mut random))).count() < 120);
        }
    }

    #[test]
    fn the_sequences_of_face_turns_are_as_many_as_is_known() {
        assert_eq!(sequences(Rules::FACE_TURNS, 3), 1 + 18 + 243 + 3240);
    }
}
