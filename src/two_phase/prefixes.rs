//! The top of the phase-1 search: an endless supply of prefixes, each a fixed cost from the end of phase 1.
//!
//! If `q`, then the scramble, then `p` leave a cube that `h` solves, then `p h q` solves the scramble. So the moves of
//! phase 1 may be split between *pre-moves* `q` and ordinary moves `p`, and every split gives new ways into phase 2
//! that cost no more. Prefixes come by the cost of phase 1, and then by split.

use fearless_simd::Simd;
use rubik_cube::Share;
use rubik_tables::packed::Packed;
use rubik_tables::rules::{AxisMove, AxisMoves, Rules};
use rubik_tables::two_phase::outward_moves;

use super::tables::Context;

/// No phase 1 that costs more than this is tried. Any cube has one for much less.
pub(super) const DEAREST_PHASE_ONE: usize = 20;

/// The cost of the part of a prefix that decides which thread takes it.
const SHARED_COST: usize = 3;

/// A kind of phase 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Split {
    /// What it costs in all.
    pub cost: usize,
    /// How much of that goes on pre-moves.
    pub before: usize,
    /// How much is left for the search below the prefixes. It is 1 less where a prefix ends with a move that costs 2.
    pub below: usize,
}

impl Split {
    /// The split to try after this one, when the perimeter reaches `depth`.
    ///
    /// The split with no pre-moves comes last of its cost, because a way into phase 2 that has some has more variants.
    fn next(self, depth: usize) -> Self {
        let cost = self.cost + usize::from(self.before == 0);
        // With less than `depth` left for ordinary moves, nearly every prefix misses the perimeter. And past the
        // halfway point, a split repeats one of the inverse cube's.
        let before = if self.before < cost.saturating_sub(depth).min(cost / 2) { self.before + 1 } else { 0 };
        Self { cost, before, below: (cost - before).min(depth + 1) }
    }
}

/// The first moves of a phase 1: its pre-moves, and then some of its ordinary moves.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// What the pre-moves make of the solved cube.
    pub before: Packed,
    /// What the ordinary moves make of it.
    pub after: Packed,
    moves: [AxisMove; DEAREST_PHASE_ONE],
    pre_move_count: u8,
    count: u8,
    cost: u8,
}

impl Prefix {
    const EMPTY: Self = Self {
        before: Packed::SOLVED,
        after: Packed::SOLVED,
        moves: [AxisMove::at(0); DEAREST_PHASE_ONE],
        pre_move_count: 0,
        count: 0,
        cost: 0,
    };

    /// Its pre-moves and then its ordinary moves.
    pub fn moves(&self) -> &[AxisMove] {
        &self.moves[..self.count.into()]
    }

    pub fn pre_moves(&self) -> &[AxisMove] {
        &self.moves[..self.pre_move_count.into()]
    }

    pub fn ordinary_moves(&self) -> &[AxisMove] {
        &self.moves()[self.pre_move_count.into()..]
    }

    pub fn cost(&self) -> usize {
        self.cost.into()
    }

    /// The moves that may come next, in a phase 1 of this split.
    #[inline(always)]
    pub fn successors(&self, rules: Rules, split: Split) -> AxisMoves {
        match self.ordinary_moves() {
            [] if self.cost() < split.before => {
                outward_moves(rules, self.pre_moves()) & rules.within(split.before - self.cost())
            }
            [] => rules.all(),
            [.., last] => rules.after(*last),
        }
    }
}

/// Counts through the prefixes like an odometer.
pub(super) struct Prefixes {
    pub split: Split,
    /// The prefix after each number of moves, with the moves still to try from it.
    stack: Vec<(Prefix, AxisMoves)>,
    /// Which subtrees are this thread's, and how many it has come to.
    share: Share,
    subtrees: usize,
}

impl Prefixes {
    /// Starts with a phase 1 of this cost.
    pub fn new(rules: Rules, cost: usize, share: Share) -> Self {
        let mut prefixes = Self { split: Split::default(), stack: Vec::with_capacity(8), share, subtrees: 0 };
        prefixes.start(rules, Split { cost, before: 0, below: cost });
        prefixes
    }

    /// Moves on to the next split, once this one has run out of prefixes.
    pub fn next_split(&mut self, rules: Rules, depth: usize) {
        self.start(rules, self.split.next(depth));
    }

    fn start(&mut self, rules: Rules, split: Split) {
        self.split = split;
        self.stack.clear();
        if split.cost > split.below || self.takes_subtree() {
            self.stack.push((Prefix::EMPTY, Prefix::EMPTY.successors(rules, split)));
        }
    }

    /// The next prefix of the current split.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, context: &Context<S>) -> Option<Prefix> {
        let (split, whole) = (self.split, self.split.cost - self.split.below);
        loop {
            let (parent, untried) = self.stack.last_mut()?;
            if parent.cost() >= whole {
                return self.stack.pop().map(|(prefix, _)| prefix);
            }
            let Some(movement) = untried.next() else {
                self.stack.pop();
                continue;
            };
            let (mut prefix, is_pre_move) = (*parent, parent.cost() < split.before);
            let part = if is_pre_move { &mut prefix.before } else { &mut prefix.after };
            *part = part.then(context.simd, context.moves.packed(movement));
            prefix.moves[usize::from(prefix.count)] = movement;
            prefix.pre_move_count += u8::from(is_pre_move);
            prefix.count += 1;
            prefix.cost += context.rules.cost(movement) as u8;
            let starts_subtree = (parent.cost() + 1..=prefix.cost()).contains(&whole.min(SHARED_COST));
            if !starts_subtree || self.takes_subtree() {
                self.stack.push((prefix, prefix.successors(context.rules, split)));
            }
        }
    }

    /// Counts a subtree, and says whether it is this thread's.
    #[inline(always)]
    fn takes_subtree(&mut self) -> bool {
        self.subtrees = if self.subtrees + 1 == self.share.count { 0 } else { self.subtrees + 1 };
        self.subtrees == self.share.index
    }
}
