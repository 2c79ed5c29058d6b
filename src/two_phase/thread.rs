//! One thread's part of the two-phase search. A batch of prefixes goes through phase 1, and the cubes that arrive go
//! through phase 2, a few at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Simd;
use rubik_cube::{Share, Turns};
use rubik_tables::filter::ProbeBatch;
use rubik_tables::packed::Packed;
use rubik_tables::rules::{AxisMove, AxisMoves, Rules};
use rubik_tables::two_phase::{Coset, Endings, Path, PhaseTwo, moves_after_exit, variants};

use super::batch::Children;
use super::direction::Direction;
use super::phase_one::{self, Arrival, PhaseOneSearch};
use super::phase_two::{self, PhaseTwoSearch};
use super::prefixes::{DEAREST_PHASE_ONE, Prefix, Prefixes};
use super::tables::Context;
use super::tuning::Tuning;

/// The most prefixes in a batch. Batches start at one prefix, which is often enough, and grow to this.
const MOST_PREFIXES: usize = 32;

/// Making the cubes of an arrival takes about as long as this many probes, and is counted so.
const ARRIVAL_PROBES: u64 = 8;

/// The most variants of one arrival: four at each end of phase 2.
const MOST_VARIANTS: usize = 16;

/// A prefix's moves, made on the cube of one direction.
struct Root {
    cube: Packed,
    prefix: usize,
    direction: usize,
}

/// One of the cubes that an arrival stands for. Phase 2 lies between the last ordinary move and the first pre-move,
/// and each of those has [variants].
#[derive(Clone, Copy)]
struct Variant {
    arrival: usize,
    /// The half turns that are merged into the last ordinary move.
    after: Option<AxisMove>,
    /// The half turns that are merged into the first pre-move.
    before: Option<AxisMove>,
}

/// The answers that a burst of work looks for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// Dearer answers are of no use.
    pub limit: usize,
    /// An answer this cheap ends the search at once.
    pub enough: usize,
}

pub(super) struct SearchThread {
    tuning: Tuning,
    directions: Vec<Direction>,
    prefixes: Prefixes,
    batches: usize,
    children: Children,
    batch_prefixes: Vec<Prefix>,
    roots: Vec<Root>,
    /// The roots as nodes: those with the split's whole cost left below them, and those with 1 less.
    one_roots: [Vec<phase_one::Node>; 2],
    one: PhaseOneSearch,
    /// What phase 1 costs in this batch.
    phase_one_cost: usize,
    /// The batch's arrivals that have yet to go through phase 2.
    waiting: Range<usize>,
    variants: Vec<Variant>,
    /// The variants as nodes: those that cost the same as their arrival, and those that cost 1 more.
    two_roots: [Vec<phase_two::Node>; 2],
    two: PhaseTwoSearch,
}

impl SearchThread {
    /// Starts with a phase 1 of this cost.
    pub fn new(rules: Rules, directions: Vec<Direction>, cost: usize, share: Share) -> Self {
        Self {
            tuning: Tuning::of(rules),
            directions,
            prefixes: Prefixes::new(rules, cost, share),
            batches: 0,
            children: Children::default(),
            batch_prefixes: Vec::new(),
            roots: Vec::with_capacity(24),
            one_roots: [Vec::with_capacity(24), Vec::new()],
            one: PhaseOneSearch::default(),
            phase_one_cost: cost,
            waiting: 0..0,
            variants: Vec::with_capacity(32),
            two_roots: [Vec::with_capacity(32), Vec::new()],
            two: PhaseTwoSearch::default(),
        }
    }

    pub fn probes(&self) -> u64 {
        self.children.probes
    }

    /// Whether any phase 1 within `limit` is left to try.
    pub fn has_work(&self, limit: usize) -> bool {
        let next = if self.waiting.is_empty() { self.prefixes.split.cost } else { self.phase_one_cost };
        next <= limit.min(DEAREST_PHASE_ONE)
    }

    /// Makes about `probes` probes. It stops sooner with an answer, or when another thread sets `stop`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        context: &Context<S>,
        wanted: Wanted,
        probes: u64,
        stop: &AtomicBool,
    ) -> Option<Turns> {
        let end = self.children.probes + probes;
        while self.children.probes < end && self.has_work(wanted.limit) && !stop.load(Ordering::Relaxed) {
            if self.waiting.is_empty() {
                self.run_phase_one(context);
            } else if let Some(answer) = self.run_phase_two(context, wanted) {
                return Some(answer);
            }
        }
        None
    }

    /// Takes the next batch of prefixes through phase 1.
    #[inline(always)]
    fn run_phase_one<S: Simd>(&mut self, context: &Context<S>) {
        let (split, depth) = (self.prefixes.split, context.perimeters.layout.depth_one());
        let has_more = self.make_roots(context);
        self.one.arrivals.clear();
        // A move that costs 2 is a tenth as likely to lead to phase 2 as one that costs 1, but takes as long to try. It
        // is tried only while there are few ways into phase 2.
        self.one.dearest_move = if split.cost > depth + 1 { 1 } else { 2 };
        for (less, roots) in self.one_roots.iter().enumerate().filter(|(_, roots)| !roots.is_empty()) {
            self.one.run(context, &mut self.children, roots, split.below - less);
        }
        (self.phase_one_cost, self.waiting) = (split.cost, 0..self.one.arrivals.len());
        if !has_more {
            self.prefixes.next_split(context.rules, depth);
            // By now the search has been long enough to repay looking for the cube's symmetries.
            if (split.cost, split.before) == (self.tuning.cheap_phase_one + 3, 0) {
                Direction::drop_repeats(context.simd, context.rules, &mut self.directions);
            }
        }
    }

    /// Makes the roots of the next batch, and says whether the split may have more prefixes.
    #[inline(always)]
    fn make_roots<S: Simd>(&mut self, context: &Context<S>) -> bool {
        let (simd, split) = (context.simd, self.prefixes.split);
        self.batch_prefixes.clear();
        self.roots.clear();
        self.one_roots.iter_mut().for_each(Vec::clear);
        self.batches += 1;
        let is_at_perimeter = split.below <= context.perimeters.layout.depth_one();
        for index in 0..if is_at_perimeter { MOST_PREFIXES } else { MOST_PREFIXES.min(1 + self.batches / 2) } {
            let Some(prefix) = self.prefixes.next(context) else { return false };
            let next = prefix.successors(context.rules, split);
            let nodes = &mut self.one_roots[prefix.cost() + split.below - split.cost];
            for (direction, Direction { cube, first_moves, .. }) in self.directions.iter().enumerate() {
                if prefix.moves().first().is_none_or(|&first| first_moves.has(first)) {
                    let (cube, root) =
                        (prefix.before.then(simd, *cube).then(simd, prefix.after), self.roots.len() as u16);
                    nodes.push(phase_one::Node { coset: Coset::of(simd, cube), root, next, path: Path::EMPTY });
                    self.roots.push(Root { cube, prefix: index, direction });
                }
            }
            self.batch_prefixes.push(prefix);
        }
        true
    }

    /// Takes some of the waiting arrivals through phase 2.
    #[inline(always)]
    fn run_phase_two<S: Simd>(&mut self, context: &Context<S>, wanted: Wanted) -> Option<Turns> {
        let (spacing, depth) = (context.rules.cost_spacing(), context.perimeters.layout.depth_two());
        let allowed = wanted.limit - self.phase_one_cost;
        let limit = allowed - allowed.saturating_sub(self.phase_two_cap(wanted, depth)).next_multiple_of(spacing);
        // Each stride beyond the perimeter makes a cube seven times dearer, and an answer likelier to come early.
        let room = match limit.saturating_sub(depth).div_ceil(self.tuning.phase_two_stride) {
            0 => ProbeBatch::CAPACITY - MOST_VARIANTS,
            1 => 16,
            _ => 1,
        };
        self.variants.clear();
        self.two_roots.iter_mut().for_each(Vec::clear);
        while self.variants.len() < room
            && let Some(arrival) = self.waiting.next()
        {
            self.add_variants(context, arrival);
            self.children.probes += ARRIVAL_PROBES;
        }
        let (mut found, mut limit) = (None, limit);
        for (extra, roots) in self.two_roots.iter().enumerate().filter(|(_, roots)| !roots.is_empty()) {
            let Some(left) = limit.checked_sub(extra) else { break };
            if let Some((variant, moves)) = self.two.run(context, &mut self.children, roots, left) {
                limit = moves.iter().map(|&it| context.rules.cost(it)).sum::<usize>().saturating_sub(1);
                found = Some(self.answer(context, self.variants[variant], moves));
            }
        }
        found
    }

    /// The most that phase 2 may cost in this batch, when its perimeter reaches `depth`.
    ///
    /// A search of phase 2 gets dearer with every move beyond the perimeter, while there is no shortage of other ways
    /// into phase 2. So it is quicker to try many of them briefly than a few at length. There are two exceptions, both
    /// for a cube that is so near phase 2 that its phase 1 is unusually cheap:
    ///
    /// - While improving an answer, such a phase 1 gets a long search, since no dearer one may match what it leads to.
    /// - When any answer within the limit will do, it gets a very short one. The cube has thousands of cheap ways into
    ///   phase 2, and they are all about as far from solved as each other, so it pays to move on to dearer ones.
    fn phase_two_cap(&self, wanted: Wanted, depth: usize) -> usize {
        let Tuning { cheap_phase_one, phase_two_stride, phase_two_cap, .. } = self.tuning;
        let is_improving = wanted.enough < wanted.limit;
        if is_improving && self.phase_one_cost < cheap_phase_one {
            depth + 5 * phase_two_stride
        } else if !is_improving && self.phase_one_cost <= cheap_phase_one {
            depth + phase_two_stride
        } else {
            phase_two_cap
        }
    }

    #[inline(always)]
    fn add_variants<S: Simd>(&mut self, context: &Context<S>, arrival: usize) {
        let Context { simd, rules, moves, .. } = *context;
        let Arrival { node, ending } = self.one.arrivals[arrival];
        if Endings::moves(&moves.one, node.coset, ending).next().is_some_and(|first| !node.next.has(first)) {
            return;
        }
        let root = &self.roots[usize::from(node.root)];
        let (mut cube, mut last) = (root.cube, None);
        for movement in node.path.moves() {
            cube = cube.then(simd, moves.packed(movement));
        }
        for movement in Endings::moves(&moves.one, node.coset, ending) {
            (cube, last) = (cube.then(simd, moves.packed(movement)), Some(movement));
        }
        // An ending is found by a fingerprint, and may now and then belong to another state.
        if Coset::of(simd, cube) != Coset::GOAL {
            return;
        }
        let next = last.map_or(rules.all() & PhaseTwo::MOVES, |last| moves_after_exit(rules, last));
        let variants_of = |exit: Option<AxisMove>| exit.map_or_else(Default::default, |exit| variants(rules, exit));
        let [free_before, dear_before] = variants_of(self.batch_prefixes[root.prefix].pre_moves().first().copied());
        let afters = variants_of(last);
        let (mut before, mut befores) = (None, AxisMoves(free_before.0 | dear_before.0));
        loop {
            let state = moves.two.arrangement(before.map_or(cube, |it| moves.packed(it).then(simd, cube)));
            let extra = usize::from(before.is_some_and(|it| dear_before.has(it)));
            self.two_roots[extra].push(phase_two::Node::root(state, next, self.variants.len()));
            self.variants.push(Variant { arrival, after: None, before });
            for (roots, afters) in self.two_roots[extra..].iter_mut().zip(afters) {
                for after in afters {
                    roots.push(phase_two::Node::root(
                        moves.two.after_move(simd, state, after),
                        next,
                        self.variants.len(),
                    ));
                    self.variants.push(Variant { arrival, after: Some(after), before });
                }
            }
            before = befores.next();
            if before.is_none() {
                return;
            }
        }
    }

    /// Joins the ordinary moves, phase 2 and the pre-moves.
    fn answer<S: Simd>(&self, context: &Context<S>, variant: Variant, phase_two: Vec<AxisMove>) -> Turns {
        let Arrival { node, ending } = self.one.arrivals[variant.arrival];
        let root = &self.roots[usize::from(node.root)];
        let prefix = &self.batch_prefixes[root.prefix];
        let mut moves = prefix.ordinary_moves().to_vec();
        moves.extend(node.path.moves().chain(Endings::moves(&context.moves.one, node.coset, ending)));
        moves.extend(variant.after.into_iter().chain(phase_two).chain(variant.before));
        moves.extend(prefix.pre_moves());
        self.directions[root.direction].restore(moves.into_iter())
    }
}
