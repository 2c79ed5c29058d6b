//! Finds those branches from a batch of nodes that the pruning tables do not rule out.
//!
//! Two rules prune, and neither loses a solution. With `n` turns left:
//!
//! - Each of the six coordinates must be in the pruning table of depth `n`.
//! - If the turn at one end is idle along an axis, the coordinate from the other end is solved without it, and so must
//!   be in the pruning table of depth `n - 1`.
//!
//! Each pass looks up one thing for the whole batch, and no jump depends on the result.

use fearless_simd::Simd;
use rubik_cube::Turn;
use rubik_tables::near::Near;
use rubik_tables::optimal::{Coordinate, Probes, PruningTable};
use rubik_tables::turn_set::TurnSet;

use super::node::{Axes, BACK, FRONT, Node, STILL, TurnPair};

/// The most nodes in a batch.
pub const BATCH: usize = 32;

/// A turn at one end or at both that may lead to a solution, from a node of the batch.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Branch {
    pub node: u16,
    pub pair: TurnPair,
}

/// For each side of a node and each axis, the turns that take its coordinate into a pruning table.
type MoveMasks = [[TurnSet; 3]; 2];

/// Working space, and what it leaves.
#[derive(Default)]
pub struct Pruner {
    /// The branches that the last batch left.
    pub branches: Vec<Branch>,
    /// How many coordinates it has looked up.
    pub probed: u64,
    probes: Probes,
    masks: [MoveMasks; BATCH],
    /// A turn at the front, and the turns at the back that can go with it.
    pairings: Vec<(Branch, TurnSet)>,
}

impl Pruner {
    /// Leaves every turn at the front, for nodes so far from the end that the pruning tables rule nothing out.
    pub fn keep_all(&mut self, batch: &[Node]) {
        self.branches.clear();
        for (node, allowed) in (0..).zip(batch.iter().map(|node| node.allowed[FRONT])) {
            self.branches.extend(allowed.map(|turn| Branch { node, pair: [turn.index() as u8, STILL] }));
        }
    }

    /// Leaves branches of one turn, at whichever end of each node has fewer. `pruning` is for the turns left after
    /// that, and so is `near` if there is one.
    #[inline(always)]
    pub fn keep_singles<S: Simd>(&mut self, simd: S, pruning: PruningTable, near: Option<Near>, batch: &[Node]) {
        for node in batch {
            for (coordinate, &cube) in self.probes.add(6).iter_mut().zip(node.cubes.as_flattened()) {
                *coordinate = Coordinate::new(simd, cube);
            }
        }
        self.probed += 6 * batch.len() as u64;
        self.branches.clear();
        let (idle, mut held) = (Axes::get().idle(pruning.detail()), pruning.test(&mut self.probes));
        for (node, allowed) in (0..).zip(batch.iter().map(|node| node.allowed)) {
            let mut within = 0;
            for coordinate in 0..6 {
                within |= usize::from(held.next() == Some(true)) << coordinate;
            }
            let turns = [allowed[FRONT] & idle.only_along[within / 8], allowed[BACK] & idle.only_along[within % 8]];
            let side = usize::from(turns[BACK].0.count_ones() < turns[FRONT].0.count_ones());
            for turn in turns[side].map(|turn| turn.index() as u8) {
                self.branches.push(Branch { node, pair: if side == FRONT { [turn, STILL] } else { [STILL, turn] } });
            }
        }
        drop(held);
        if let Some(near) = near {
            let axes = Axes::get();
            self.branches.retain(
                #[inline(always)]
                |&Branch { node, pair }| {
                    near.may_hold(simd, batch[usize::from(node)].cube_after(simd, axes, pair, FRONT, 0))
                },
            );
        }
        self.prune(simd, pruning, batch, 3);
    }

    /// Leaves branches with a turn at each end. `pruning` is for the turns left after both.
    ///
    /// No node may have turned at the back yet.
    #[inline(always)]
    pub fn keep_pairs<S: Simd>(&mut self, simd: S, pruning: PruningTable, batch: &[Node]) {
        self.gather_masks(simd, pruning, batch);
        self.list_pairs(pruning, batch);
        // The move masks have vouched for the coordinate from each end along the axis of the turn at the other.
        self.prune(simd, pruning, batch, 2);
    }

    #[inline(always)]
    fn gather_masks<S: Simd>(&mut self, simd: S, pruning: PruningTable, batch: &[Node]) {
        let axes = Axes::get();
        let (mut distinct, mut count, mut places) = ([TurnSet::ALL; 6 * BATCH], 0, [[[0; 3]; 2]; BATCH]);
        // A turn at the front leaves the coordinates from the back as they were along its idle axes, so siblings share
        // them.
        let mut recent = [(u64::MAX, 0); 256];
        for (places, node) in places.iter_mut().zip(batch) {
            for side in [FRONT, BACK] {
                for (axis, place) in places[side].iter_mut().enumerate() {
                    let coordinate = Coordinate::new(simd, node.cubes[side][axis]);
                    if side == BACK {
                        let key = coordinate.key(pruning.detail());
                        let slot = &mut recent[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
                        if slot.0 == key {
                            *place = slot.1;
                            continue;
                        }
                        *slot = (key, count);
                    }
                    (*place, distinct[count]) = (count, axes.raising[axis].apply(node.allowed[side]));
                    self.probes.add_turned(coordinate, distinct[count]);
                    self.probed += u64::from(distinct[count].0.count_ones());
                    count += 1;
                }
            }
        }
        let mut held = pruning.test(&mut self.probes);
        for TurnSet(turns) in &mut distinct[..count] {
            let mut unread = std::mem::take(turns);
            while unread != 0 {
                *turns |= u32::from(held.next() == Some(true)) << unread.trailing_zeros();
                unread &= unread - 1;
            }
        }
        for (masks, places) in self.masks.iter_mut().zip(&places[..batch.len()]) {
            for side in [FRONT, BACK] {
                for axis in 0..3 {
                    masks[side][axis] = axes.lowering[axis].apply(distinct[places[side][axis]]);
                }
            }
        }
    }

    /// Lists the pairs of turns, one at each end, that the move masks allow: each turn must take the coordinate into
    /// the pruning table along every axis on which the other is idle.
    #[inline(always)]
    fn list_pairs(&mut self, pruning: PruningTable, batch: &[Node]) {
        let idle = Axes::get().idle(pruning.detail());
        self.pairings.resize(BATCH * Turn::COUNT, Default::default());
        let (mut count, mut pairs) = (0, 0);
        for ((node, masks), allowed) in (0..).zip(&self.masks).zip(batch.iter().map(|node| node.allowed)) {
            // For each set of axes, the turns at the back that lead into the pruning table along them all.
            let mut backs = [allowed[BACK]; 8];
            for set in 1..8_usize {
                backs[set] = backs[set & (set - 1)] & masks[BACK][set.trailing_zeros() as usize];
            }
            for front in allowed[FRONT] {
                let within = |axis: usize| usize::from(masks[FRONT][axis].has(front)) << axis;
                let backs = idle.only_along[within(0) | within(1) | within(2)]
                    & backs[usize::from(idle.axes[front.index()]) % 8];
                self.pairings[count] = (Branch { node, pair: [front.index() as u8, STILL] }, backs);
                count += usize::from(backs.0 != 0);
                pairs += backs.0.count_ones() as usize;
            }
        }
        // Taking one turn from every set in each round, rather than emptying each set in turn, leaves the processor no
        // jump to guess.
        self.branches.resize(pairs, Branch::default());
        let mut unlisted = &mut self.branches[..];
        while count > 0 {
            let (iteration, pairings) =
                (unlisted.split_off_mut(..count).unwrap_or_default(), &mut self.pairings[..count]);
            count = 0;
            for (place, listed) in iteration.iter_mut().enumerate() {
                let (branch, TurnSet(backs)) = pairings[place];
                *listed = Branch { pair: [branch.pair[FRONT], backs.trailing_zeros() as u8], ..branch };
                pairings[count] = (branch, TurnSet(backs & (backs - 1)));
                count += usize::from(backs & (backs - 1) != 0);
            }
        }
    }

    /// Keeps the branches whose coordinates are in the pruning table, along so many axes from each side. The axis of
    /// the turn at the other end comes last.
    #[inline(always)]
    fn prune<S: Simd>(&mut self, simd: S, pruning: PruningTable, batch: &[Node], axes: usize) {
        for places in 1..=axes {
            self.prune_by_one_coordinate::<S, FRONT>(simd, pruning, batch, places % 3);
            self.prune_by_one_coordinate::<S, BACK>(simd, pruning, batch, places % 3);
        }
    }

    #[inline(always)]
    fn prune_by_one_coordinate<S: Simd, const SIDE: usize>(
        &mut self,
        simd: S,
        pruning: PruningTable,
        batch: &[Node],
        places: usize,
    ) {
        let (axes, branches) = (Axes::get(), &mut self.branches[..]);
        for (coordinate, &Branch { node, pair }) in self.probes.add(branches.len()).iter_mut().zip(&*branches) {
            let axis = usize::from(axes.beyond[places][usize::from(pair[1 - SIDE]) % 32]);
            *coordinate = Coordinate::new(simd, batch[usize::from(node)].cube_after(simd, axes, pair, SIDE, axis));
        }
        let mut kept = 0;
        for (place, is_held) in pruning.test(&mut self.probes).enumerate() {
            branches[kept] = branches[place];
            kept += usize::from(is_held);
        }
        self.probed += branches.len() as u64;
        self.branches.truncate(kept);
    }
}
