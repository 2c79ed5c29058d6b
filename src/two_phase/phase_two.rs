//! Phase 2: the cheapest way to solve any of a batch of cubes with U, D and half turns.

use std::ops::Range;

use fearless_simd::Simd;
use rubik_tables::rules::{AxisMove, AxisMoves};
use rubik_tables::two_phase::{Arrangement, PhaseTwo};

use super::batch::{self, Children};
use super::tables::Context;

/// A state of phase 2, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    state: Arrangement,
    next: AxisMoves,
    /// Its parent's place in the stack and the move from there, or for a root its own place among the roots.
    from: (u32, Option<AxisMove>),
}

impl Node {
    pub fn root(state: Arrangement, next: AxisMoves, index: usize) -> Self {
        Self { state, next, from: (index as u32, None) }
    }
}

#[derive(Default)]
pub(super) struct PhaseTwoSearch {
    stack: Vec<Node>,
}

impl PhaseTwoSearch {
    /// Which of `roots` has the cheapest solution within `limit`, and that solution. Where the rules space the costs
    /// of solutions apart, `limit` is one that they can have.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        context: &Context<S>,
        children: &mut Children,
        roots: &[Node],
        limit: usize,
    ) -> Option<(usize, Vec<AxisMove>)> {
        let spacing = context.rules.cost_spacing();
        let outermost = limit - limit.saturating_sub(context.perimeters.layout.depth_two()).next_multiple_of(spacing);
        self.stack.clear();
        self.stack.extend_from_slice(roots);
        let solved = self.close_in(context, children, 0..roots.len(), outermost).or_else(|| {
            self.stack.truncate(roots.len());
            let mut beyond = (outermost + spacing..=limit).step_by(spacing);
            beyond.find_map(|cost| self.descend(context, children, 0..roots.len(), cost))
        })?;
        Some(self.trace(solved))
    }

    /// The place in the stack of a solved cube as near as can be to one of `roots`, and at most `cost` away.
    ///
    /// The roots go through ever smaller filters until none is left, which is usually at once.
    fn close_in<S: Simd>(
        &mut self,
        context: &Context<S>,
        children: &mut Children,
        roots: Range<usize>,
        cost: usize,
    ) -> Option<usize> {
        context.simd.vectorize(
            #[inline(always)]
            || {
                for (index, root) in self.stack[roots.clone()].iter().enumerate() {
                    children.keys.set(index, context.moves.two.key(context.simd, root.state), index as u16);
                }
                children.probes += roots.len() as u64;
                for &index in children.keys.survivors(roots.len(), context.perimeters.two(cost)) {
                    self.stack.push(self.stack[roots.start + usize::from(index)]);
                }
            },
        );
        let near = roots.end..self.stack.len();
        if near.is_empty() {
            return None;
        }
        let less = cost.checked_sub(context.rules.cost_spacing());
        less.and_then(|less| self.close_in(context, children, near.clone(), less)).or_else(|| {
            self.stack.truncate(near.end);
            self.descend(context, children, near, cost)
        })
    }

    /// The place in the stack of a solved cube exactly `cost_left` from one of `nodes`.
    fn descend<S: Simd>(
        &mut self,
        context: &Context<S>,
        children: &mut Children,
        nodes: Range<usize>,
        cost_left: usize,
    ) -> Option<usize> {
        context.simd.vectorize(
            #[inline(always)]
            || {
                if cost_left == 0 {
                    return nodes.into_iter().find(|&index| self.stack[index].state.is_solved());
                }
                let count = batch::parents(context.rules);
                for start in nodes.clone().step_by(count) {
                    for (cost, moves) in context.rules.by_cost(cost_left) {
                        self.expand(context, children, start..nodes.end.min(start + count), moves, cost_left - cost);
                        let solved = self.descend(context, children, nodes.end..self.stack.len(), cost_left - cost);
                        if solved.is_some() {
                            return solved;
                        }
                        self.stack.truncate(nodes.end);
                    }
                }
                None
            },
        )
    }

    /// Pushes those children of `parents` by `moves` that may be within `cost_left` of solved.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        context: &Context<S>,
        children: &mut Children,
        parents: Range<usize>,
        moves: AxisMoves,
        cost_left: usize,
    ) {
        let (simd, two, mut count) = (context.simd, &context.moves.two, 0);
        for (index, parent) in self.stack[parents.clone()].iter().enumerate() {
            let (next, after) = (parent.next & moves, two.children(simd, parent.state));
            for turn in next.singles() {
                children.offer(&mut count, index, turn.into(), two.key(simd, after(turn)));
            }
            for (first, seconds) in next.pairs() {
                let after_both = two.children(simd, after(first));
                for second in seconds {
                    children.offer(&mut count, index, AxisMove::pair(first, second), two.key(simd, after_both(second)));
                }
            }
        }
        for (index, movement) in children.survivors(count, context.perimeters.two(cost_left)) {
            let parent = parents.start + index;
            self.stack.push(Node {
                state: two.after_move(simd, self.stack[parent].state, movement),
                next: context.rules.after(movement) & PhaseTwo::MOVES,
                from: (parent as u32, Some(movement)),
            });
        }
    }

    /// The root that a node came from, and the moves from there.
    fn trace(&self, mut index: usize) -> (usize, Vec<AxisMove>) {
        let mut moves = Vec::with_capacity(16);
        while let (parent, Some(movement)) = self.stack[index].from {
            moves.push(movement);
            index = parent as usize;
        }
        moves.reverse();
        (self.stack[index].from.0 as usize, moves)
    }
}
