//! Phase 2: the shortest way to solve any of a batch of cubes with U, D and half turns.

use std::ops::Range;

use fearless_simd::Simd;
use rubik_cube::Turn;
use rubik_tables::turn_set::TurnSet;
use rubik_tables::two_phase::{Arrangement, PhaseTwo};

use super::batch::{Batch, Context, PARENTS};

/// A state of phase 2, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub state: Arrangement,
    pub next: TurnSet,
    /// Its parent's place in the stack and the turn from there, or for a root its own place among the roots.
    from: (usize, Option<Turn>),
}

impl Node {
    pub fn root(state: Arrangement, next: TurnSet, index: usize) -> Self {
        Self { state, next: next & PhaseTwo::TURNS, from: (index, None) }
    }
}

#[derive(Default)]
pub(super) struct PhaseTwoSearch {
    stack: Vec<Node>,
}

impl PhaseTwoSearch {
    /// Which of `roots` has the shortest solution of at most `limit` turns, and that solution.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        context: &Context<S>,
        batch: &mut Batch,
        roots: &[Node],
        limit: usize,
    ) -> Option<(usize, Vec<Turn>)> {
        let outermost = limit.min(context.perimeters.layout.depth_two());
        self.stack.clear();
        self.stack.extend_from_slice(roots);
        let solved = self.close_in(context, batch, 0..roots.len(), outermost).or_else(|| {
            self.stack.truncate(roots.len());
            (outermost + 1..=limit).find_map(|length| self.descend(context, batch, 0..roots.len(), length))
        })?;
        Some(self.trace(solved))
    }

    /// The place in the stack of a solved cube as near as can be to one of `roots`, and at most `length` turns away.
    ///
    /// The roots go through ever smaller filters until none is left, which is usually at once.
    fn close_in<S: Simd>(
        &mut self,
        context: &Context<S>,
        batch: &mut Batch,
        roots: Range<usize>,
        length: usize,
    ) -> Option<usize> {
        context.simd.vectorize(
            #[inline(always)]
            || {
                for (index, root) in self.stack[roots.clone()].iter().enumerate() {
                    batch.sieve.set(index, context.moves.two.key(context.simd, root.state), index as u16);
                }
                batch.probes += roots.len() as u64;
                for &index in batch.sieve.survivors(roots.len(), context.perimeters.two(length)) {
                    self.stack.push(self.stack[roots.start + usize::from(index)]);
                }
            },
        );
        let near = roots.end..self.stack.len();
        if near.is_empty() {
            return None;
        }
        length.checked_sub(1).and_then(|shorter| self.close_in(context, batch, near.clone(), shorter)).or_else(|| {
            self.stack.truncate(near.end);
            self.descend(context, batch, near, length)
        })
    }

    /// The place in the stack of a solved cube `moves_left` turns from one of `nodes`.
    fn descend<S: Simd>(
        &mut self,
        context: &Context<S>,
        batch: &mut Batch,
        nodes: Range<usize>,
        moves_left: usize,
    ) -> Option<usize> {
        context.simd.vectorize(
            #[inline(always)]
            || {
                if moves_left == 0 {
                    return nodes.into_iter().find(|&index| self.stack[index].state.is_solved());
                }
                for start in nodes.clone().step_by(PARENTS) {
                    self.expand(context, batch, start..nodes.end.min(start + PARENTS), moves_left - 1);
                    if let Some(solved) = self.descend(context, batch, nodes.end..self.stack.len(), moves_left - 1) {
                        return Some(solved);
                    }
                    self.stack.truncate(nodes.end);
                }
                None
            },
        )
    }

    /// Pushes those children of `parents` that may be within `moves_left` of solved.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, context: &Context<S>, batch: &mut Batch, parents: Range<usize>, moves_left: usize) {
        let (simd, two) = (context.simd, &context.moves.two);
        let mut count = 0;
        for (index, parent) in self.stack[parents.clone()].iter().enumerate() {
            let children = two.children(simd, parent.state);
            for turn in parent.next {
                batch.offer(&mut count, index, turn, two.key(simd, children(turn)));
            }
        }
        for (index, turn) in batch.survivors(count, context.perimeters.two(moves_left)) {
            let parent = parents.start + index;
            let state = two.children(simd, self.stack[parent].state)(turn);
            self.stack.push(Node { state, next: TurnSet::after(turn) & PhaseTwo::TURNS, from: (parent, Some(turn)) });
        }
    }

    /// The root that a node came from, and the turns from there.
    fn trace(&self, mut index: usize) -> (usize, Vec<Turn>) {
        let mut turns = Vec::with_capacity(16);
        while let (parent, Some(turn)) = self.stack[index].from {
            turns.push(turn);
            index = parent;
        }
        turns.reverse();
        (self.stack[index].from.0, turns)
    }
}
