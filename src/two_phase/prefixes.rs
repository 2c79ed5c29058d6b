//! The top of the phase-1 search: an endless supply of cubes, each a fixed number of moves from the end of phase 1.
//!
//! If `q`, then the scramble, then `p` leave a cube that `h` solves, then `p h q` solves the scramble. So the moves of
//! phase 1 may be split between *pre-moves* `q` and ordinary moves `p`, and every split gives new ways into phase 2
//! that are no longer. Prefixes come by length of phase 1, then by split, with the six directions interleaved.

use fearless_simd::Simd;
use rubik_cube::{Share, Turn};
use rubik_tables::packed::Packed;
use rubik_tables::turn_set::TurnSet;
use rubik_tables::two_phase::{MoveTables, departures};

use crate::engine::GODS_NUMBER;

/// A kind of phase 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Split {
    /// How many moves it has in all.
    pub length: usize,
    /// How many of them are pre-moves.
    pub before: usize,
    /// How many are left for the search below the seeds.
    pub below: usize,
}

impl Split {
    /// How many turns a seed has made, pre-moves included.
    pub fn made(self) -> usize {
        self.length - self.below
    }

    /// The split to try after this one, when the perimeter reaches `depth`.
    fn next(self, depth: usize) -> Self {
        // With fewer ordinary moves than that, nearly every seed misses the perimeter. And past the halfway point, a
        // split repeats one of the inverse cube's.
        let (length, before) = if self.length - self.before > depth && 2 * (self.before + 1) <= self.length {
            (self.length, self.before + 1)
        } else {
            (self.length + 1, 0)
        };
        Self { length, before, below: (length - before).min(depth + 1) }
    }
}

/// The first turns of a phase 1: its pre-moves, and then some of its ordinary moves.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    pub turns: [Turn; GODS_NUMBER],
    /// What the pre-moves make of the solved cube.
    pub before: Packed,
    /// What the ordinary moves make of it.
    pub after: Packed,
}

/// Counts through the seeds like an odometer.
pub(super) struct Prefixes {
    pub split: Split,
    /// The seed after each number of turns, with the turns still to try from it.
    stack: Vec<(Prefix, TurnSet)>,
    /// Which subtrees are this lane's, and how many it has come to.
    share: Share,
    subtrees: usize,
}

impl Prefixes {
    /// Starts with a phase 1 of `length` moves.
    pub fn new(length: usize, share: Share) -> Self {
        let mut seeds = Self { split: Split::default(), stack: Vec::with_capacity(8), share, subtrees: 0 };
        seeds.start(Split { length, before: 0, below: length });
        seeds
    }

    /// Moves on to the next split, once this one has run out of seeds.
    pub fn next_split(&mut self, depth: usize) {
        self.start(self.split.next(depth));
    }

    fn start(&mut self, split: Split) {
        self.split = split;
        let root = Prefix { turns: [Turn::ALL[0]; GODS_NUMBER], before: Packed::SOLVED, after: Packed::SOLVED };
        self.stack.clear();
        self.push(root);
    }

    /// The next seed of the current split.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, moves: &MoveTables) -> Option<Prefix> {
        loop {
            let made = self.stack.len().checked_sub(1)?;
            if made == self.split.made() {
                return self.stack.pop().map(|(seed, _)| seed);
            }
            let (parent, untried) = &mut self.stack[made];
            let Some(turn) = untried.next() else {
                self.stack.pop();
                continue;
            };
            let mut seed = *parent;
            seed.turns[made] = turn;
            let part = if made < self.split.before { &mut seed.before } else { &mut seed.after };
            *part = part.then(simd, moves.turn(turn));
            self.push(seed);
        }
    }

    #[inline(always)]
    fn push(&mut self, seed: Prefix) {
        let made = self.stack.len();
        if made == self.split.made().min(3) {
            self.subtrees = if self.subtrees + 1 == self.share.count { 0 } else { self.subtrees + 1 };
            if self.subtrees != self.share.index {
                return;
            }
        }
        self.stack.push((seed, self.successors(&seed.turns[..made])));
    }

    /// The turns that may follow those of a seed.
    #[inline(always)]
    pub fn successors(&self, made: &[Turn]) -> TurnSet {
        match made.get(self.split.before..) {
            None => departures(made),
            Some([]) => TurnSet::ALL,
            Some([.., last]) => TurnSet::after(*last),
        }
    }
}
