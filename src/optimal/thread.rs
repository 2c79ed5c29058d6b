//! One thread's part of the exhaustive search for solutions of one length. It goes depth first, but a batch of nodes
//! at a time, and can pause after any batch.

use fearless_simd::Simd;
use rubik_cube::{Metric, Turns};
use rubik_tables::near::Near;
use rubik_tables::optimal::PruningTable;
use rubik_tables::rules::Rules;

use super::node::{Axes, Node};
use super::pruner::{BATCH, Pruner};
use crate::engine::GODS_NUMBER;
use crate::two_phase::move_tables;

/// The last so many turns are also pruned by a filter of whole cubes, which takes a millisecond to make.
const NEAR_DEPTH: usize = 5;

/// Up to this length, a search takes less time than making the filter of near cubes.
const SHORT: usize = 7;

/// The nodes that one thread has still to expand. It is aligned so that threads share no cache line.
#[derive(Default)]
#[repr(align(128))]
pub struct SearchThread {
    /// By the number of turns that they have left.
    pending: [Vec<Node>; GODS_NUMBER + 1],
    pruner: Pruner,
    nodes_made: u64,
}

impl SearchThread {
    /// Adds a node to search, with so many turns left.
    pub fn push(&mut self, node: Node, turns_left: usize) {
        self.pending[turns_left].push(node);
    }

    /// Whether it has nothing to expand.
    pub fn is_idle(&self) -> bool {
        self.pending.iter().all(Vec::is_empty)
    }

    /// The effort so far, in probes. Making a node costs about as much as two.
    pub fn work(&self) -> u64 {
        self.pruner.probed + 2 * self.nodes_made
    }

    /// Expands one batch of its deepest nodes, in a search for solutions of `length` turns.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, pruning_tables: &[PruningTable], length: usize) -> Option<Turns> {
        let depth = pruning_tables.len() - 1;
        // Nodes wait for a full batch while shallower ones may fill it, except those so deep that they are rare.
        let is_ready = |(left, nodes): (usize, &Vec<Node>)| nodes.len() >= if left + 2 <= depth { 1 } else { BATCH };
        let shallowest = || self.pending.iter().rposition(|nodes| !nodes.is_empty());
        let turns_left = self.pending.iter().enumerate().position(is_ready).or_else(shallowest)?;
        let (deeper, [nodes, ..]) = self.pending.split_at_mut(turns_left) else { return None };
        if turns_left == 0 {
            return nodes.drain(..).find_map(|node| node.solution(length));
        }
        let rest = nodes.len().saturating_sub(BATCH);
        let batch = &nodes[rest..];
        let left_after = if turns_left == depth + 2 {
            self.pruner.keep_pairs(simd, pruning_tables[depth], batch);
            depth
        } else {
            let near = (turns_left - 1 <= NEAR_DEPTH && length > SHORT)
                .then(|| Near::get(move_tables(Rules::FACE_TURNS), Metric::Htm, NEAR_DEPTH));
            match pruning_tables.get(turns_left - 1) {
                Some(&pruning) => self.pruner.keep_singles(simd, pruning, near, batch),
                None => self.pruner.keep_all(batch),
            }
            turns_left - 1
        };
        let axes = Axes::get();
        for branch in &self.pruner.branches {
            deeper[left_after].push(batch[usize::from(branch.node)].after(simd, axes, branch.pair));
        }
        self.nodes_made += self.pruner.branches.len() as u64;
        nodes.truncate(rest);
        None
    }
}
