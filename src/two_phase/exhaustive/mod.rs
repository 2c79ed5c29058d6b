//! A search of every sequence up to some cost, which is what lets an answer be called shortest.
//!
//! A solved cube has finished phase 1 in every direction. So a cube that is outside the phase-1 perimeter in any of
//! them is at least that far from solved. Where that rules out too little, the last moves are pruned by the filters of
//! [whole cubes near solved](near) instead. Filters never deny a state that they hold, so nothing is pruned wrongly.

use fearless_simd::{Level, Simd, dispatch};
use rubik_cube::{Cube, Turns};
use rubik_tables::near::{self, Near};
use rubik_tables::packed::Packed;
use rubik_tables::rules::{AxisMove, AxisMoves};
use rubik_tables::two_phase::Coset;

use super::direction::{Axis, axes};
use super::tables::{Chosen, Context, move_tables};
use super::tuning::Tuning;

/// The filter of near cubes for a cost is made once the search has expanded 300 nodes with that cost left, and
/// one more for every so many cubes that the filter holds. By then it has spent about as long as making it takes.
const CUBES_A_NODE: u64 = 10_000;

/// One of those nodes is forgiven for every so many probes, since a filter would not speed a search in which they are
/// rarer than that. A random cube's search is such a one.
const PROBES_A_NODE: u64 = 300;

struct Frame {
    cube: Packed,
    inverse: Packed,
    cost_left: usize,
    /// The move being tried from here, and those still to try.
    trying: AxisMove,
    untried: AxisMoves,
}

pub(super) struct Exhaustive {
    tables: Chosen,
    cube: Packed,
    /// Nothing cheaper than this solves the cube. It is also the cost being searched.
    pub at_least: usize,
    pub probes: u64,
    /// Whether it has found a cheapest answer, and so has nothing more to do.
    pub is_done: bool,
    stack: Vec<Frame>,
    /// The filters of near cubes that are in use, by cost.
    near: Vec<Near>,
    /// For each cost, how many more nodes may pass the perimeter with that much left before its filter is made.
    until_near: Vec<u64>,
}

impl Exhaustive {
    pub fn new(cube: &Cube, tables: Chosen) -> Self {
        let rules = tables.layout.rules;
        let at_least = usize::from(rules.cost_spacing() == 2 && cube.pieces().has_odd_corners());
        let cube = Packed::new(cube.pieces());
        Self {
            tables,
            cube,
            at_least,
            probes: 0,
            is_done: false,
            stack: Vec::new(),
            near: Vec::new(),
            until_near: Vec::new(),
        }
    }

    /// Makes about `probes` probes in the search of costs up to `limit`. An answer that it returns is a cheapest one.
    pub fn advance(&mut self, limit: usize, probes: u64) -> Option<Turns> {
        let rules = self.tables.layout.rules;
        if self.probes > 0 && self.until_near.is_empty() {
            let nodes = |cost| 300 + near::sequences(rules, cost) as u64 / CUBES_A_NODE;
            self.until_near = (0..=Tuning::of(rules).always_cheapest / 2).map(nodes).collect();
        }
        // Making a filter counts no probes, so the search goes the same way whether or not an earlier one made it.
        if self.until_near.iter().skip(self.near.len()).any(|&nodes| nodes == 0) {
            self.near.extend(Near::advance(move_tables(rules), rules.metric(), self.near.len()));
            return None;
        }
        self.until_near.iter_mut().for_each(|nodes| *nodes += probes / PROBES_A_NODE);
        let tables = self.tables.clone();
        let found = dispatch!(Level::new(), simd => self.run(&tables.context(simd), limit, probes));
        self.is_done |= found.is_some();
        found
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, context: &Context<S>, limit: usize, probes: u64) -> Option<Turns> {
        let Context { simd, rules, moves, .. } = *context;
        let (end, depth) = (self.probes + probes, context.perimeters.layout.depth_one());
        // Nearly every cube is outside the whole perimeter, which settles all the costs within it at once.
        if self.probes == 0 && !self.may_finish_phase_one(context, self.cube, depth) {
            self.at_least += (depth + 1 - self.at_least).next_multiple_of(rules.cost_spacing());
        }
        while self.at_least <= limit && self.probes < end {
            let (cube, inverse, next, cost_left) = match self.stack.last_mut() {
                None => (self.cube, self.cube.inverse(), rules.all(), self.at_least),
                Some(frame) => {
                    let Some(movement) = frame.untried.next() else {
                        self.stack.pop();
                        self.at_least += if self.stack.is_empty() { rules.cost_spacing() } else { 0 };
                        continue;
                    };
                    frame.trying = movement;
                    let cube = frame.cube.then(simd, moves.packed(movement));
                    let inverse = moves.packed(movement.inverse()).then(simd, frame.inverse);
                    (cube, inverse, rules.after(movement), frame.cost_left - rules.cost(movement))
                }
            };
            if cube == Packed::SOLVED {
                return Some(self.stack.iter().flat_map(|frame| frame.trying.turns()).collect());
            }
            let next = match cost_left {
                0 => AxisMoves::default(),
                _ if cost_left < self.near.len() => next,
                _ => self.allowed_by_perimeter(context, cube, inverse, next, cost_left),
            };
            if next.size() > 0 {
                if let Some(nodes) = self.until_near.get_mut(cost_left) {
                    *nodes = nodes.saturating_sub(1);
                }
                let untried = self.promising(context, cube, next, cost_left);
                self.stack.push(Frame { cube, inverse, cost_left, trying: AxisMove::at(0), untried });
            } else if self.stack.is_empty() {
                self.at_least += rules.cost_spacing();
            }
        }
        None
    }

    /// Whether the cube may be within `cost_left` of finishing phase 1 along every axis.
    #[inline(always)]
    fn may_finish_phase_one<S: Simd>(&mut self, context: &Context<S>, cube: Packed, cost_left: usize) -> bool {
        let Some(filter) = context.perimeters.one(cost_left) else { return true };
        // Three probes in flight cost little more than one.
        let mut is_within = true;
        for axis in axes(context.rules) {
            is_within &= filter.may_hold(key_along(context, axis, cube));
            self.probes += 1;
        }
        is_within
    }

    /// Those of the `next` moves that can begin a solution of `cost_left`, for all that the perimeter knows of the cube
    /// and its inverse.
    ///
    /// The first move of a solution, undone, is the last move of a solution of the inverse. If it is a move of phase 2
    /// along some axis, the inverse has finished phase 1 along that axis before it, and so for less than `cost_left`.
    #[inline(always)]
    fn allowed_by_perimeter<S: Simd>(
        &mut self,
        context: &Context<S>,
        cube: Packed,
        inverse: Packed,
        mut next: AxisMoves,
        cost_left: usize,
    ) -> AxisMoves {
        if let Some(filter) = context.perimeters.one(cost_left - 1) {
            for axis in axes(context.rules) {
                let is_within = filter.may_hold(key_along(context, axis, inverse));
                next = next & if is_within { AxisMoves::ALL } else { !axis.phase_two_moves };
                self.probes += 1;
            }
        }
        let is_alive = next.size() > 0
            && self.may_finish_phase_one(context, inverse, cost_left)
            && self.may_finish_phase_one(context, cube, cost_left);
        if is_alive { next } else { AxisMoves::default() }
    }

    /// Those of the `next` moves after which the cube, as it is held, may be solved for the rest of `cost_left`.
    #[inline(always)]
    fn promising<S: Simd>(
        &mut self,
        context: &Context<S>,
        cube: Packed,
        next: AxisMoves,
        cost_left: usize,
    ) -> AxisMoves {
        let (simd, one, mut promising) = (context.simd, &context.moves.one, 0);
        for (cost, moves) in context.rules.by_cost(cost_left) {
            let next = next & moves;
            self.probes += next.size() as u64;
            if let Some(near) = self.near.get(cost_left - cost) {
                promising |= near.moves_into(simd, cube, next).0;
            } else if let Some(filter) = context.perimeters.one(cost_left - cost) {
                let (coset, mut keys) = (Coset::of(simd, cube), [0; 64]);
                let after_turn = one.child_keys(simd, coset);
                for movement in next {
                    keys[movement.index()] = match movement.second() {
                        None => after_turn(movement.first()),
                        Some(_) => one.key(one.after_move(coset, movement)),
                    };
                    filter.prefetch(keys[movement.index()]);
                }
                for movement in next {
                    promising |= u64::from(filter.may_hold(keys[movement.index()])) << movement.index();
                }
            } else {
                promising |= next.0;
            }
        }
        AxisMoves(promising)
    }
}

/// The cube's key in phase 1 when `axis` is held upright.
#[inline(always)]
fn key_along<S: Simd>(context: &Context<S>, axis: &Axis, cube: Packed) -> u64 {
    context.moves.one.key(Coset::of(context.simd, axis.raising.apply(context.simd, cube)))
}

#[cfg(test)]
mod tests;
