//! Phase 1 below the prefixes: every way into phase 2 for an exact cost.
//!
//! Nodes are expanded a batch at a time, so that the probes of many children are in flight together.

use std::ops::Range;

use fearless_simd::Simd;
use rubik_tables::rules::{AxisMove, AxisMoves};
use rubik_tables::two_phase::{Coset, Matches, MoveMasks, Path, Perimeters};

use super::batch::{self, Children, MOST_PARENTS};
use super::tables::Context;

/// Reading a move mask and following it takes about as long as this many probes, and is counted so.
const MOVE_MASK_PROBES: u64 = 4;

/// A state of phase 1, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub coset: Coset,
    /// Which of the batch's roots it came from.
    pub root: u16,
    pub next: AxisMoves,
    pub path: Path,
}

impl Node {
    #[inline(always)]
    fn child<S: Simd>(self, context: &Context<S>, movement: AxisMove) -> Self {
        Self {
            coset: context.moves.one.after_move(self.coset, movement),
            root: self.root,
            next: context.rules.after(movement),
            path: self.path.then(movement),
        }
    }
}

/// A node near the goal, and a way from there to the goal as its key's symmetry sees it.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub node: Node,
    pub ending: Path,
}

#[derive(Default)]
pub(super) struct PhaseOneSearch {
    stack: Vec<Node>,
    /// Dearer moves than this are not tried, except in the endings.
    pub dearest_move: usize,
    pub arrivals: Vec<Arrival>,
}

impl PhaseOneSearch {
    /// Adds to the arrivals those that are exactly `cost_left` from one of `roots`.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, context: &Context<S>, children: &mut Children, roots: &[Node], cost_left: usize) {
        self.stack.clear();
        for (index, root) in roots.iter().enumerate() {
            children.keys.set(index, context.moves.one.key(root.coset), index as u16);
        }
        children.probes += roots.len() as u64;
        let near = children.keys.survivors(roots.len(), context.perimeters.one(cost_left));
        self.stack.extend(near.iter().map(|&index| roots[usize::from(index)]));
        self.descend(context, children, 0..self.stack.len(), cost_left);
    }

    fn descend<S: Simd>(
        &mut self,
        context: &Context<S>,
        children: &mut Children,
        nodes: Range<usize>,
        cost_left: usize,
    ) {
        context.simd.vectorize(
            #[inline(always)]
            || {
                let Perimeters { layout, move_masks, .. } = context.perimeters;
                let count = batch::parents(context.rules);
                for start in nodes.clone().step_by(count) {
                    let parents = start..nodes.end.min(start + count);
                    if cost_left <= layout.ending {
                        self.look_up(context, parents, cost_left);
                        continue;
                    }
                    for (cost, moves) in context.rules.by_cost(cost_left.min(self.dearest_move)) {
                        match move_masks.filter(|_| cost_left == layout.ending + 1) {
                            Some(masks) => self.follow(context, children, parents.clone(), masks),
                            None => self.expand(context, children, parents.clone(), moves, cost_left - cost),
                        }
                        self.descend(context, children, nodes.end..self.stack.len(), cost_left - cost);
                        self.stack.truncate(nodes.end);
                    }
                }
            },
        );
    }

    /// Pushes those children of `parents` by `moves` that may be within `cost_left` of the goal.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        context: &Context<S>,
        children: &mut Children,
        parents: Range<usize>,
        moves: AxisMoves,
        cost_left: usize,
    ) {
        let (one, mut count) = (&context.moves.one, 0);
        for (index, parent) in self.stack[parents.clone()].iter().enumerate() {
            let (next, keys) = (parent.next & moves, one.child_keys(context.simd, parent.coset));
            for turn in next.singles() {
                children.offer(&mut count, index, turn.into(), keys(turn));
            }
            for (first, seconds) in next.pairs() {
                let keys = one.child_keys(context.simd, one.children(parent.coset)(first));
                for second in seconds {
                    children.offer(&mut count, index, AxisMove::pair(first, second), keys(second));
                }
            }
        }
        for (index, movement) in children.survivors(count, context.perimeters.one(cost_left)) {
            self.stack.push(self.stack[parents.start + index].child(context, movement));
        }
    }

    /// Pushes those children of `parents` that the move masks point to. Only face turns have masks.
    #[inline(always)]
    fn follow<S: Simd>(
        &mut self,
        context: &Context<S>,
        children: &mut Children,
        parents: Range<usize>,
        masks: MoveMasks,
    ) {
        let one = &context.moves.one;
        let mut keys = [0; MOST_PARENTS];
        for (key, parent) in keys.iter_mut().zip(&self.stack[parents.clone()]) {
            *key = one.key(parent.coset);
            masks.prefetch(*key);
        }
        let mut readings = [0; MOST_PARENTS];
        for (reading, &key) in readings.iter_mut().zip(&keys[..parents.len()]) {
            *reading = masks.read(key);
        }
        children.probes += MOVE_MASK_PROBES * parents.len() as u64;
        for (index, reading) in parents.zip(readings) {
            let parent = self.stack[index];
            for turn in parent.next.singles() & one.masked_turns(parent.coset, reading) {
                self.stack.push(parent.child(context, turn.into()));
            }
        }
    }

    /// Adds an arrival for each ending of each of `nodes`.
    #[inline(always)]
    fn look_up<S: Simd>(&mut self, context: &Context<S>, nodes: Range<usize>, cost_left: usize) {
        let (nodes, endings) = (&self.stack[nodes], context.perimeters.endings);
        let mut keys = [0; MOST_PARENTS];
        for (key, node) in keys.iter_mut().zip(nodes) {
            *key = context.moves.one.key(node.coset);
            endings.prefetch(*key, cost_left);
        }
        let mut found = [Matches::default(); MOST_PARENTS];
        for (matches, &key) in found.iter_mut().zip(&keys[..nodes.len()]) {
            *matches = endings.find(key, cost_left);
        }
        for (matches, &node) in found.into_iter().zip(nodes) {
            for ending in matches {
                self.arrivals.push(Arrival { node, ending });
            }
        }
    }
}
