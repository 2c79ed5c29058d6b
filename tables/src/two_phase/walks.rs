//! Fills the endings and the move masks by walking away from the goal of phase 1 in every way.
//!
//! Symmetric walks would all give the same entry, so only the one that reaches an [anchor](PhaseOne::anchors) records
//! it. There, the way back is an ending. One turn further on, the way back is a bit of a move mask.

use rayon::prelude::*;

use super::breadth_first::Phase;
use super::endings::{self, Bucket, Ending};
use super::move_masks::{self, MaskBit};
use super::{Coset, Endings, MoveMasks, Path, PhaseOne, outward_moves};
use crate::BadTable;
use crate::rules::{AxisMove, Rules};
use crate::turn_set::TurnSet;

/// How many units a thread does in a burst of work.
const BURST: usize = 16;

pub(super) struct Walks {
    rules: Rules,
    /// The cost of the dearest ending.
    dearest: usize,
    /// Beginnings of walks, each with the cost up to which to continue it. The last is done first.
    units: Vec<(Vec<AxisMove>, usize)>,
    total: usize,
}

impl Walks {
    pub fn new(rules: Rules, dearest: usize) -> Self {
        // A unit of work is some tens of thousands of walks.
        let shared = dearest.saturating_sub(if rules.metric().is_axial() { 3 } else { 4 });
        let (mut units, mut beginnings) = (Vec::new(), std::collections::VecDeque::from([Vec::new()]));
        while let Some(made) = beginnings.pop_front() {
            let spent = cost(rules, &made);
            if spent < shared {
                let next = outward_moves(rules, &made) & rules.within(dearest - spent);
                beginnings.extend(next.map(|movement| [&made[..], &[movement]].concat()));
            }
            units.push((made, if spent < shared { spent } else { dearest }));
        }
        units.reverse();
        Self { rules, dearest, total: units.len(), units }
    }

    /// Does a burst of the work, and returns the part of the whole that is done. `masks` may be empty.
    pub fn advance(&mut self, one: &PhaseOne, buckets: &mut [Bucket], masks: &mut [u64]) -> Result<f32, BadTable> {
        let batch = self.units.split_off(self.units.len().saturating_sub(BURST * rayon::current_num_threads()));
        let walk_unit = |(made, limit): (Vec<AxisMove>, usize)| {
            let (rules, has_masks) = (self.rules, !masks.is_empty() && limit == self.dearest);
            let mut walk = Walk { one, rules, made, limit, has_masks, endings: Vec::new(), mask_bits: Vec::new() };
            walk.visit(follow(one, Coset::GOAL, walk.made.iter().copied()), cost(rules, &walk.made));
            (walk.endings, walk.mask_bits)
        };
        let (new_endings, new_bits): (Vec<_>, Vec<_>) = batch.into_par_iter().rev().map(walk_unit).unzip();
        endings::insert(buckets, &new_endings);
        if !masks.is_empty() {
            move_masks::insert(masks, &new_bits);
        }
        if self.units.is_empty() {
            check(one, self.rules, Endings(buckets), (!masks.is_empty()).then_some(MoveMasks(masks)), self.dearest)?;
        }
        Ok(1.0 - self.units.len() as f32 / self.total as f32)
    }
}

/// One unit of work.
struct Walk<'a> {
    one: &'a PhaseOne,
    rules: Rules,
    made: Vec<AxisMove>,
    limit: usize,
    has_masks: bool,
    endings: Vec<Ending>,
    mask_bits: Vec<MaskBit>,
}

impl Walk<'_> {
    fn visit(&mut self, coset: Coset, spent: usize) {
        if self.one.has_anchor(coset) {
            self.record(coset, spent);
        }
        if spent < self.limit {
            for movement in outward_moves(self.rules, &self.made) & self.rules.within(self.limit - spent) {
                let (child, spent) = (self.one.after_move(coset, movement), spent + self.rules.cost(movement));
                if spent < self.limit || self.one.has_anchor(child) {
                    self.made.push(movement);
                    self.visit(child, spent);
                    self.made.pop();
                }
            }
        }
    }

    fn record(&mut self, coset: Coset, spent: usize) {
        let one = self.one;
        for anchor in one.anchors(coset) {
            let back = self.made.iter().rev().fold(Path::EMPTY, |path, it| path.then(one.seen(anchor, it.inverse())));
            self.endings.push(Ending::new(one.key_seen(coset, anchor), spent, back));
        }
        if let Some(last) = self.made.last().filter(|_| self.has_masks && spent == self.limit) {
            for turn in !TurnSet::of_face(last.first().face()) {
                let child = one.children(coset)(turn);
                for through in one.sym_coordinates(child) {
                    let back = one.seen(through, turn.inverse().into());
                    self.mask_bits.push((one.key_seen(child, through) as u32, back.index() as u8));
                }
            }
        }
    }
}

fn cost(rules: Rules, moves: &[AxisMove]) -> usize {
    moves.iter().map(|&movement| rules.cost(movement)).sum()
}

fn follow(one: &PhaseOne, coset: Coset, moves: impl Iterator<Item = AxisMove>) -> Coset {
    moves.fold(coset, |coset, movement| one.after_move(coset, movement))
}

/// Checks that nearly every random walk has an ending that leads back to the goal within the rules, and a move mask
/// that points back to it from one turn further on.
pub(super) fn check(
    one: &PhaseOne,
    rules: Rules,
    endings: Endings,
    masks: Option<MoveMasks>,
    dearest: usize,
) -> Result<(), BadTable> {
    let mut random = fastrand::Rng::with_seed(0);
    let leads_back = |_: &usize| {
        let mut next_move = |made: &[AxisMove], most| {
            let mut moves = outward_moves(rules, made) & rules.within(most);
            moves.nth(random.u32(..moves.size() as u32) as usize).expect("a quarter turn can follow any move")
        };
        let mut made = Vec::new();
        while cost(rules, &made) < dearest {
            made.push(next_move(&made, dearest - cost(rules, &made)));
        }
        let (coset, further) = (follow(one, Coset::GOAL, made.iter().copied()), next_move(&made, 1));
        let (beyond, back) = (one.after_move(coset, further), further.first().inverse());
        let is_way_back = |path| {
            Endings::moves(one, coset, path).all(|movement| rules.all().has(movement))
                && follow(one, coset, Endings::moves(one, coset, path)) == Coset::GOAL
        };
        masks.is_none_or(|masks| one.masked_turns(beyond, masks.read(one.key(beyond))).has(back))
            && endings.find(one.key(coset), dearest).any(is_way_back)
    };
    match (0..1_000).filter(leads_back).count() {
        900.. => Ok(()),
        found => Err(BadTable(format!("only {found} of 1,000 states near the goal have a way back"))),
    }
}
