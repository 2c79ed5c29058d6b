//! Filters of the whole cubes that are within a few moves of solved.
//!
//! The coordinates of the pruning tables hardly change under half turns. From a cube whose coordinates are nearly
//! solved already, such as one that half turns made, those tables alone would let a search follow every sequence of
//! half turns to its end. These filters see every piece, and so cut the last moves off such a search.
//!
//! A filter holds one cube of each symmetry class, and so fits in the processor's cache. It is for all six faces, which
//! only makes it weaker for five. Each is made when it is first needed, and is then kept for the life of the process.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, Simd, dispatch};
use rubik_cube::Metric;

use crate::filter::{self, Filter};
use crate::packed::Packed;
use crate::rules::{AxisMove, AxisMoves, Rules};
use crate::symmetry::{SymCoordinate, Symmetry};
use crate::two_phase::MoveTables;

/// Filters are kept for costs below this.
const COSTS: usize = 8;

/// Up to this cost, symmetric cubes are recognised and followed only once.
const MERGED_COST: usize = 3;

/// How many cubes are added in a burst of work, which takes under half a millisecond.
const BURST: usize = 20_000;

/// The cubes within some cost of solved, and a few others.
#[derive(Clone, Copy)]
pub struct Near {
    filter: Filter<'static>,
    keys: Keys,
}

impl Near {
    /// The filter for this cost, once it is finished. Until then, each call works on it briefly.
    pub fn advance(moves: &'static MoveTables, metric: Metric, cost: usize) -> Option<Self> {
        #[derive(Default)]
        struct Kept {
            unfinished: Mutex<Option<Walk>>,
            words: OnceLock<Vec<u64>>,
        }
        static KEPT: OnceLock<[[Kept; COSTS]; Rules::COUNT / 2]> = OnceLock::new();

        let (rules, keys) = (Rules::new(metric, false), Keys::new(moves));
        let kept = &KEPT.get_or_init(Default::default)[rules.index()][cost];
        if kept.words.get().is_none() {
            let mut unfinished = kept.unfinished.lock().unwrap_or_else(PoisonError::into_inner);
            // Another thread may have finished it while this one waited.
            if kept.words.get().is_none() {
                let mut walk = unfinished.take().unwrap_or_else(|| Walk::new(rules, cost));
                dispatch!(Level::new(), simd => walk.advance(simd, keys));
                if walk.pending.iter().all(Vec::is_empty) {
                    kept.words.get_or_init(|| walk.words);
                } else {
                    *unfinished = Some(walk);
                }
            }
        }
        kept.words.get().map(|words| Self { filter: Filter(words), keys })
    }

    /// The same, finished now.
    pub fn get(moves: &'static MoveTables, metric: Metric, cost: usize) -> Self {
        loop {
            if let Some(near) = Self::advance(moves, metric, cost) {
                return near;
            }
        }
    }

    /// Whether `cube` may be within the cost.
    #[inline(always)]
    pub fn may_hold<S: Simd>(&self, simd: S, cube: Packed) -> bool {
        self.filter.may_hold(self.keys.through(simd, cube, self.keys.moves.two.sym_corners(cube)))
    }

    /// Those of the `next` moves that may bring `cube` within the cost.
    #[inline(always)]
    pub fn moves_into<S: Simd>(&self, simd: S, cube: Packed, next: AxisMoves) -> AxisMoves {
        // Each pass is a short loop, in which the processor overlaps the work on many children.
        let (moves, mut corners, mut keys) = (self.keys.moves, [SymCoordinate::new(0, 0); 64], [0; 64]);
        for movement in next {
            corners[movement.index()] = moves.two.sym_corners(cube.then(simd, moves.packed(movement)));
        }
        for movement in next {
            let child = cube.then(simd, moves.packed(movement));
            keys[movement.index()] = self.keys.through(simd, child, corners[movement.index()]);
            self.filter.prefetch(keys[movement.index()]);
        }
        let bit = |movement: AxisMove| u64::from(self.filter.may_hold(keys[movement.index()])) << movement.index();
        AxisMoves(next.map(bit).sum())
    }
}

/// A cube is known by what it looks like through a symmetry that gives it a representative order of the corners.
#[derive(Clone, Copy)]
struct Keys {
    moves: &'static MoveTables,
    symmetries: &'static [Symmetry; Symmetry::UPRIGHT],
}

impl Keys {
    fn new(moves: &'static MoveTables) -> Self {
        Self { moves, symmetries: Symmetry::upright() }
    }

    /// A search may arrive by any of a cube's sym-coordinates, so the cube goes into a filter under each one's key.
    #[inline(always)]
    fn all<S: Simd>(self, simd: S, cube: Packed) -> impl Iterator<Item = u64> {
        self.moves.two.equivalents(self.moves.two.sym_corners(cube)).map(
            #[inline(always)]
            move |through| self.through(simd, cube, through),
        )
    }

    #[inline(always)]
    fn through<S: Simd>(self, simd: S, cube: Packed, through: SymCoordinate) -> u64 {
        let seen = self.symmetries[through.symmetry()].apply(simd, cube);
        let [first_edges, last_edges, corners, _]: [u64; 4] = bytemuck::must_cast(seen);
        filter::hash(filter::hash(first_edges).rotate_left(29) ^ last_edges).rotate_left(29) ^ corners
    }
}

/// A walk through every sequence within the cost, less those that a symmetry repeats.
struct Walk {
    rules: Rules,
    words: Vec<u64>,
    /// The cubes still to visit, by what they have cost, each with the moves that may follow.
    pending: Vec<Vec<(Packed, AxisMoves)>>,
    /// The keys of the cubes that have been visited, up to [`MERGED_COST`].
    visited: HashSet<u64>,
}

impl Walk {
    fn new(rules: Rules, cost: usize) -> Self {
        let mut pending = vec![Vec::new(); cost + 1];
        pending[0].push((Packed::SOLVED, rules.all()));
        // With about 12 sequences to a key, a bit for each gives a key 12.
        Self { rules, words: vec![0; sequences(rules, cost) / 64 + 64], pending, visited: HashSet::new() }
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, keys: Keys) {
        let (rules, limit, mut added) = (self.rules, self.pending.len() - 1, 0);
        while added < BURST
            && let Some((spent, (cube, next))) = self.next_pending()
        {
            let mut is_new = spent > MERGED_COST;
            for key in keys.all(simd, cube) {
                filter::insert_one(&mut self.words, key);
                is_new |= spent <= MERGED_COST && self.visited.insert(key);
            }
            for movement in next & rules.within(if is_new { limit - spent } else { 0 }) {
                let (child, cost) = (cube.then(simd, keys.moves.packed(movement)), spent + rules.cost(movement));
                if cost == limit {
                    for key in keys.all(simd, child) {
                        filter::insert_one(&mut self.words, key);
                    }
                } else {
                    // A merged cube stands for every way to reach its class, so none of its moves may be left out.
                    self.pending[cost]
                        .push((child, if cost <= MERGED_COST { rules.all() } else { rules.after(movement) }));
                }
                added += 1;
            }
        }
    }

    /// Cubes that may be merged go cheapest first, so that each class is met at its least cost. The rest go dearest
    /// first, so that few wait.
    #[inline(always)]
    fn next_pending(&mut self) -> Option<(usize, (Packed, AxisMoves))> {
        let is_waiting = |&cost: &usize| !self.pending[cost].is_empty();
        let merged = self.pending.len().min(MERGED_COST + 1);
        let cost = (merged..self.pending.len()).rfind(is_waiting).or_else(|| (0..merged).find(is_waiting))?;
        Some((cost, self.pending[cost].pop()?))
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
    use rubik_cube::Cube;

    use super::*;

    #[test]
    fn a_filter_holds_every_sequence_within_its_cost_and_few_other_cubes() {
        let (moves, mut random) = (&*Box::leak(MoveTables::generate(false)), fastrand::Rng::with_seed(1));
        for (metric, cost) in [(Metric::Htm, 6), (Metric::Qtm, 7), (Metric::Axial, 4), (Metric::AxialQtm, 5)] {
            let (rules, near) = (Rules::new(metric, false), Near::get(moves, metric, cost));
            dispatch!(Level::new(), simd => {
                let (mut pending, mut count) = (vec![(Packed::SOLVED, rules.all(), cost)], 0);
                while let Some((cube, next, left)) = pending.pop() {
                    assert!(near.may_hold(simd, cube));
                    assert!(left == 0 || near.moves_into(simd, cube, next & rules.within(left)) == next & rules.within(left));
                    count += 1;
                    let child = |it| (cube.then(simd, moves.packed(it)), rules.after(it), left - rules.cost(it));
                    pending.extend((next & rules.within(left)).map(child));
                }
                assert_eq!(count, sequences(rules, cost));
                let others = (0..2_000).map(|_| Packed::new(Cube::random(&mut random).pieces()));
                assert!(others.filter(|&cube| near.may_hold(simd, cube)).count() < 60);
            });
        }
    }
}
