//! One thread's part of the two-phase search: seeds go through phase 1, and what arrives goes through phase 2.

use fearless_simd::Simd;
use rubik_cube::{Share, Turn, Turns};
use rubik_tables::filter::ProbeBatch;
use rubik_tables::packed::Packed;
use rubik_tables::turn_set::TurnSet;
use rubik_tables::two_phase::{Coset, Endings, Path};

use super::batch::{Batch, Context};
use super::direction::Direction;
use super::phase_one::{self, Arrival, PhaseOneSearch};
use super::phase_two::{self, PhaseTwoSearch};
use super::prefixes::{Prefix, Prefixes};
use crate::engine::GODS_NUMBER;

/// The most seeds in a batch. Batches start at one seed, which is often enough, and grow to this.
const MOST_SEEDS: usize = 32;

/// The length of phase 1 from which a search is long enough to repay looking for the cube's symmetries.
const LONG_SEARCH: usize = 11;

/// A seed's turns made on the cube of one direction.
struct Root {
    cube: Packed,
    seed: usize,
    direction: usize,
}

/// One of the cubes that an arrival stands for. Phase 1 ends with a quarter turn, and so do its pre-moves at their
/// far end. Reversing either adds only a half turn, and so gives another way into phase 2 for nothing.
#[derive(Clone, Copy)]
struct Variant {
    arrival: usize,
    /// The half turn that reverses the last ordinary move, if it is reversed.
    after: Option<Turn>,
    /// The half turn that reverses the first pre-move, if it is reversed.
    before: Option<Turn>,
}

pub(super) struct SearchThread {
    directions: [Direction; 6],
    seeds: Prefixes,
    batches: usize,
    batch: Batch,
    batch_seeds: Vec<Prefix>,
    roots: Vec<Root>,
    one_roots: Vec<phase_one::Node>,
    one: PhaseOneSearch,
    variants: Vec<Variant>,
    two_roots: Vec<phase_two::Node>,
    two: PhaseTwoSearch,
    /// The best answer of the last slice.
    pub found: Option<Turns>,
}

/// The lengths that a slice looks for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// Longer answers are of no use.
    pub limit: usize,
    /// An answer this short ends the search at once.
    pub enough: usize,
}

impl Wanted {
    /// The most moves that phase 2 is given after a phase 1 of `length`, when its perimeter reaches `depth`.
    ///
    /// Ways into phase 2 are plentiful, so it is quicker to try many briefly than one at length. A very short phase 1
    /// is the exception when shortness matters, since it may lead to an answer that nothing else will match. Otherwise
    /// it gets least of all: a cube that is in phase 2 already has thousands, which tend to be as hard as itself.
    fn phase_two_cap(self, length: usize, depth: usize) -> usize {
        match (length, self.enough < self.limit) {
            (..7, true) => depth + 5,
            (..8, false) => depth + 1,
            _ => 12,
        }
    }
}

impl SearchThread {
    /// Starts with a phase 1 of `length` moves.
    pub fn new(directions: [Direction; 6], length: usize, share: Share) -> Self {
        Self {
            directions,
            seeds: Prefixes::new(length, share),
            batches: 0,
            batch: Batch::default(),
            batch_seeds: Vec::new(),
            roots: Vec::with_capacity(24),
            one_roots: Vec::with_capacity(24),
            one: PhaseOneSearch::default(),
            variants: Vec::with_capacity(32),
            two_roots: Vec::with_capacity(32),
            two: PhaseTwoSearch::default(),
            found: None,
        }
    }

    pub fn probes(&self) -> u64 {
        self.batch.probes
    }

    /// Whether any phase 1 within `limit` is left to try.
    pub fn has_work(&self, limit: usize) -> bool {
        self.seeds.split.length <= limit.min(GODS_NUMBER)
    }

    /// Makes about `probes` probes, or stops sooner with an answer.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, context: &Context<S>, wanted: Wanted, probes: u64) {
        let end = self.batch.probes + probes;
        while self.found.is_none() && self.batch.probes < end && self.has_work(wanted.limit) {
            let split_is_over = self.plant(context);
            self.one.run(context, &mut self.batch, &self.one_roots, self.seeds.split.below);
            self.finish(context, wanted);
            if split_is_over {
                self.seeds.next_split(context.perimeters.layout.depth_one());
                if (self.seeds.split.length, self.seeds.split.before) == (LONG_SEARCH, 0) {
                    Direction::drop_repeats(context.simd, &mut self.directions);
                }
            }
        }
    }

    /// Makes the roots of the next batch, and says whether the split has run out.
    #[inline(always)]
    fn plant<S: Simd>(&mut self, context: &Context<S>) -> bool {
        let (simd, split) = (context.simd, self.seeds.split);
        self.batch_seeds.clear();
        self.roots.clear();
        self.one_roots.clear();
        self.batches += 1;
        let is_at_perimeter = split.below <= context.perimeters.layout.depth_one();
        for index in 0..if is_at_perimeter { MOST_SEEDS } else { MOST_SEEDS.min(1 + self.batches / 2) } {
            let Some(seed) = self.seeds.next(simd, context.moves) else { return true };
            let made = &seed.turns[..split.made()];
            let next = self.seeds.successors(made);
            for (direction, Direction { cube, openings, .. }) in self.directions.iter().enumerate() {
                if made.first().is_none_or(|&first| openings.has(first)) {
                    let cube = seed.before.then(simd, *cube).then(simd, seed.after);
                    let root = self.roots.len() as u16;
                    self.one_roots.push(phase_one::Node {
                        coset: Coset::of(simd, cube),
                        root,
                        next,
                        path: Path::EMPTY,
                    });
                    self.roots.push(Root { cube, seed: index, direction });
                }
            }
            self.batch_seeds.push(seed);
        }
        false
    }

    /// Runs phase 2 on the batch's arrivals.
    #[inline(always)]
    fn finish<S: Simd>(&mut self, context: &Context<S>, mut wanted: Wanted) {
        let (length, depth) = (self.seeds.split.length, context.perimeters.layout.depth_two());
        let mut arrivals = 0..self.one.arrivals.len();
        while !arrivals.is_empty() && length <= wanted.limit {
            let limit = (wanted.limit - length).min(wanted.phase_two_cap(length, depth));
            // Each move beyond the perimeter makes a cube seven times dearer, and an answer likelier to come early.
            let room = match limit.saturating_sub(depth) {
                0 => ProbeBatch::CAPACITY - 4,
                1 => 16,
                _ => 1,
            };
            self.variants.clear();
            self.two_roots.clear();
            while self.variants.len() < room
                && let Some(arrival) = arrivals.next()
            {
                self.add_variants(context, arrival);
            }
            if let Some((variant, turns)) = self.two.run(context, &mut self.batch, &self.two_roots, limit) {
                let answer = self.answer(context, self.variants[variant], turns);
                let answer_length = self.found.insert(answer).len();
                if answer_length <= wanted.enough.max(length) {
                    return;
                }
                wanted.limit = answer_length - 1;
            }
        }
    }

    #[inline(always)]
    fn add_variants<S: Simd>(&mut self, context: &Context<S>, arrival: usize) {
        let (simd, moves) = (context.simd, context.moves);
        let Arrival { node, ending } = self.one.arrivals[arrival];
        if Endings::turns(&moves.one, node.coset, ending).next().is_some_and(|turn| !node.next.has(turn)) {
            return;
        }
        let root = &self.roots[usize::from(node.root)];
        let (mut cube, mut last) = (root.cube, None);
        for turn in node.path.turns() {
            cube = cube.then(simd, moves.turn(turn));
        }
        for turn in Endings::turns(&moves.one, node.coset, ending) {
            (cube, last) = (cube.then(simd, moves.turn(turn)), Some(turn));
        }
        // An ending is found by a fingerprint, and may now and then belong to another state.
        if Coset::of(simd, cube) != Coset::GOAL {
            return;
        }
        let half = |turn: Turn| Turn::new(turn.face(), 2);
        let next = last.map_or(TurnSet::ALL, |last| !TurnSet::of_face(last.face()));
        let first_pre_move = (self.seeds.split.before > 0).then(|| self.batch_seeds[root.seed].turns[0]);
        for before in [None].into_iter().chain(first_pre_move.map(|turn| Some(half(turn)))) {
            let state = moves.two.arrangement(before.map_or(cube, |turn| moves.turn(turn).then(simd, cube)));
            self.two_roots.push(phase_two::Node::root(state, next, self.variants.len()));
            self.variants.push(Variant { arrival, after: None, before });
            if let Some(turn) = last.map(half) {
                self.two_roots.push(phase_two::Node::root(
                    moves.two.children(simd, state)(turn),
                    next,
                    self.variants.len(),
                ));
                self.variants.push(Variant { arrival, after: Some(turn), before });
            }
        }
    }

    /// Joins the ordinary moves, phase 2 and the pre-moves.
    fn answer<S: Simd>(&self, context: &Context<S>, variant: Variant, phase_two: Vec<Turn>) -> Turns {
        let Arrival { node, ending } = self.one.arrivals[variant.arrival];
        let (root, split) = (&self.roots[usize::from(node.root)], self.seeds.split);
        let (before, after) = self.batch_seeds[root.seed].turns[..split.made()].split_at(split.before);
        let phase_one = after.iter().copied().chain(node.path.turns()).chain(Endings::turns(
            &context.moves.one,
            node.coset,
            ending,
        ));
        let turns = phase_one.chain(variant.after).chain(phase_two).chain(variant.before).chain(before.iter().copied());
        self.directions[root.direction].restore(turns)
    }
}
