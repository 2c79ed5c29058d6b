//! Phase 1 below the seeds: every way into phase 2 in an exact number of moves.
//!
//! Nodes are expanded a batch at a time, so that the probes of many children are in flight together.

use std::ops::Range;

use fearless_simd::Simd;
use rubik_cube::Turn;
use rubik_tables::turn_set::TurnSet;
use rubik_tables::two_phase::{Coset, Matches, MoveMasks, Path, Perimeters, PhaseOne};

use super::batch::{Batch, Context, PARENTS};

/// Reading a signpost and following it takes about as long as this many probes, and is counted so in budgets.
const GUIDED_COST: u64 = 4;

/// A state of phase 1, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub coset: Coset,
    /// Which of the batch's roots it came from.
    pub root: u16,
    pub next: TurnSet,
    pub path: Path,
}

impl Node {
    #[inline(always)]
    fn child(self, one: &PhaseOne, turn: Turn) -> Self {
        Self {
            coset: one.children(self.coset)(turn),
            root: self.root,
            next: TurnSet::after(turn),
            path: self.path.then(turn),
        }
    }
}

/// A node near the goal, and a way from there to the goal as its representative would take it.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub node: Node,
    pub ending: Path,
}

#[derive(Default)]
pub(super) struct PhaseOneSearch {
    stack: Vec<Node>,
    pub arrivals: Vec<Arrival>,
}

impl PhaseOneSearch {
    /// Replaces the arrivals with all those that are `moves_left` from one of `roots`.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, context: &Context<S>, batch: &mut Batch, roots: &[Node], moves_left: usize) {
        self.arrivals.clear();
        self.stack.clear();
        for (index, root) in roots.iter().enumerate() {
            batch.sieve.set(index, context.moves.one.key(root.coset), index as u16);
        }
        batch.probes += roots.len() as u64;
        let near = batch.sieve.survivors(roots.len(), context.perimeters.one(moves_left));
        self.stack.extend(near.iter().map(|&index| roots[usize::from(index)]));
        self.descend(context, batch, 0..self.stack.len(), moves_left);
    }

    fn descend<S: Simd>(&mut self, context: &Context<S>, batch: &mut Batch, nodes: Range<usize>, moves_left: usize) {
        context.simd.vectorize(
            #[inline(always)]
            || {
                let Perimeters { layout, signposts, .. } = context.perimeters;
                for start in nodes.clone().step_by(PARENTS) {
                    let parents = start..nodes.end.min(start + PARENTS);
                    if moves_left <= layout.ending {
                        self.look_up(context, parents, moves_left);
                        continue;
                    }
                    match signposts.filter(|_| moves_left == layout.ending + 1) {
                        Some(signposts) => self.follow(context, batch, parents, signposts),
                        None => self.expand(context, batch, parents, moves_left - 1),
                    }
                    self.descend(context, batch, nodes.end..self.stack.len(), moves_left - 1);
                    self.stack.truncate(nodes.end);
                }
            },
        );
    }

    /// Pushes those children of `parents` that may be within `moves_left` of the goal.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, context: &Context<S>, batch: &mut Batch, parents: Range<usize>, moves_left: usize) {
        let (one, filter) = (&context.moves.one, context.perimeters.one(moves_left));
        let mut count = 0;
        for (index, parent) in self.stack[parents.clone()].iter().enumerate() {
            let keys = one.child_keys(context.simd, parent.coset);
            for turn in parent.next {
                batch.offer(&mut count, index, turn, keys(turn));
            }
        }
        for (index, turn) in batch.survivors(count, filter) {
            self.stack.push(self.stack[parents.start + index].child(one, turn));
        }
    }

    /// Pushes those children of `parents` that the signposts point to.
    #[inline(always)]
    fn follow<S: Simd>(
        &mut self,
        context: &Context<S>,
        batch: &mut Batch,
        parents: Range<usize>,
        signposts: MoveMasks,
    ) {
        let one = &context.moves.one;
        let mut readings = [0; PARENTS];
        for (reading, parent) in readings.iter_mut().zip(&self.stack[parents.clone()]) {
            *reading = signposts.read(one.key(parent.coset));
        }
        batch.probes += GUIDED_COST * parents.len() as u64;
        for (index, reading) in parents.zip(readings) {
            let parent = self.stack[index];
            for turn in parent.next & one.signposted(parent.coset, reading) {
                self.stack.push(parent.child(one, turn));
            }
        }
    }

    /// Adds an arrival for each ending of each of `nodes`.
    #[inline(always)]
    fn look_up<S: Simd>(&mut self, context: &Context<S>, nodes: Range<usize>, moves_left: usize) {
        let nodes = &self.stack[nodes];
        let mut found = [Matches::default(); PARENTS];
        for (matches, node) in found.iter_mut().zip(nodes) {
            *matches = context.perimeters.endings.find(context.moves.one.key(node.coset), moves_left);
        }
        for (matches, &node) in found.into_iter().zip(nodes) {
            for ending in matches {
                self.arrivals.push(Arrival { node, ending });
            }
        }
    }
}
