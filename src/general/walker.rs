//! A depth-first search of the sequences of one cost, which expands many nodes at once and can stop after any batch.
//!
//! Probing the children of many nodes together keeps many cache misses in flight. The sequences still come out in
//! dictionary order, whatever the filters are.

use std::ops::Range;

use fearless_simd::Simd;
use rubik_tables::filter::Filter;

use super::builder::Filters;
use super::grammar::{MOST_COST, Transition};
use super::perimeter::Perimeter;
use super::position::Position;

/// A batch closes when it has this many children.
const BATCH: usize = 448;

/// What it costs to keep a child that has passed its filter, and to deal with a whole sequence, in probes.
const SURVIVOR_WORK: usize = 8;
const BRANCH_WORK: usize = 1000;

/// A sequence that has been begun, and where it has led.
#[derive(Clone)]
pub struct Branch {
    /// Its steps, as places in the grammar's spellings.
    pub steps: Vec<u16>,
    pub position: Position,
    /// The cost that the rest must have.
    pub left: u8,
    /// The state of the forward automaton.
    pub state: u8,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    left: u8,
    state: u8,
    /// Its parent's place in the level above.
    parent: u16,
    step: u16,
}

impl Node {
    #[inline(always)]
    fn child<S: Simd>(&self, simd: S, parent: usize, step: &Transition) -> Self {
        let (position, left) = (self.position.after(simd, step.effect), self.left.wrapping_sub(step.cost));
        Self { position, left, state: step.state, parent: parent as u16, step: step.index }
    }
}

/// The surviving children of one batch of the level above.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// The nodes whose children the next level holds. Those before them are done.
    batch: Range<usize>,
}

/// What a walker prunes with.
pub struct Pruning<'a> {
    perimeter: &'a Perimeter,
    filters: [Filter<'a>; 256],
    /// The highest cost left at which a filter can prune.
    radius: u8,
    /// The highest at which so few nodes survive, or positions are so few, that it pays to look for a repeated one.
    loop_radius: u8,
}

impl<'a> Pruning<'a> {
    pub fn new(perimeter: &'a Perimeter, filters: &'a Filters) -> Self {
        let [radius, loop_radius] =
            [filters.radius(), filters.exact_radius].map(|it| if filters.is_complete { MOST_COST } else { it } as u8);
        Self { perimeter, filters: filters.by_cost_left(), radius, loop_radius }
    }
}

pub struct Walker {
    /// The steps that led to the root.
    prefix: Vec<u16>,
    /// A sequence is handed over when it has no more than this cost left.
    floor: u8,
    levels: Vec<Level>,
    /// How many levels are in use.
    depth: usize,
    /// The key of each child of the batch, and the cost that it has left.
    keys: Vec<u64>,
    lefts: Vec<u8>,
    /// The sequences that have been handed over.
    pub found: Vec<Branch>,
    /// All the work that it has done, in probes.
    pub work: usize,
    /// The children that it has made outside the perimeter or at its edge, which a deeper filter would make fewer.
    pub outer_work: usize,
}

impl Walker {
    pub fn new(root: Branch, floor: u8) -> Self {
        let Branch { steps, position, left, state } = root;
        let level = Level { nodes: vec![Node { position, left, state, parent: 0, step: 0 }], batch: 0..0 };
        let (keys, lefts, found) = Default::default();
        Self { prefix: steps, floor, levels: vec![level], depth: 1, keys, lefts, found, work: 0, outer_work: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.depth == 0
    }

    /// The part of its tree that is done, if all the nodes of a level have equal subtrees.
    pub fn fraction(&self) -> f64 {
        let within = |below: f64, Level { nodes, batch }: &Level| {
            (batch.start as f64 + below * batch.len() as f64) / nodes.len().max(1) as f64
        };
        self.levels[..self.depth].iter().rev().fold(1.0, within)
    }

    /// Works until it has done about `allowance` more, or holds `wanted` sequences, or is finished.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, pruning: &Pruning, allowance: usize, wanted: usize) {
        let room = BATCH + pruning.perimeter.grammar.spellings.len();
        self.keys.resize(room, 0);
        self.lefts.resize(room, 0);
        let limit = self.work.saturating_add(allowance);
        while self.depth > 0 && self.work < limit && self.found.len() < wanted {
            let level = &mut self.levels[self.depth - 1];
            level.batch.start = level.batch.end;
            match level.nodes.get(level.batch.start) {
                None => self.depth -= 1,
                Some(node) if node.left <= self.floor => self.hand_over(),
                Some(node) => {
                    let is_far = node.left > pruning.radius + pruning.perimeter.grammar.dearest;
                    if self.levels.len() == self.depth {
                        self.levels.push(Level::default());
                    }
                    let mut children = std::mem::take(&mut self.levels[self.depth].nodes);
                    children.clear();
                    if is_far {
                        self.expand(simd, pruning, &mut children);
                    } else {
                        self.expand_and_prune(simd, pruning, &mut children);
                    }
                    self.levels[self.depth] = Level { nodes: children, batch: 0..0 };
                    self.depth += 1;
                }
            }
        }
    }

    /// Makes the children of the next nodes that are too far out for any filter.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, pruning: &Pruning, children: &mut Vec<Node>) {
        let (Level { nodes, batch }, grammar) = (&mut self.levels[self.depth - 1], &pruning.perimeter.grammar);
        let (nearest, mut made) = (self.floor.max(pruning.radius + grammar.dearest), 0);
        while let Some(node) = nodes.get(batch.end).filter(|node| node.left > nearest && made < BATCH) {
            let steps = &grammar.forward[usize::from(node.state)];
            for step in steps {
                let child = node.child(simd, batch.end, step);
                if child.position != node.position {
                    children.push(child);
                }
            }
            (batch.end, made) = (batch.end + 1, made + steps.len());
        }
        self.work += made + 1;
        self.outer_work += made;
    }

    /// Makes those children of the next nodes that may be near enough to the goal.
    #[inline(always)]
    fn expand_and_prune<S: Simd>(&mut self, simd: S, pruning: &Pruning, children: &mut Vec<Node>) {
        let (Level { nodes, batch }, grammar) = (&mut self.levels[self.depth - 1], &pruning.perimeter.grammar);
        let (mut count, mut outer) = (0, 0);
        while let Some(node) = nodes.get(batch.end).filter(|node| node.left > self.floor && count < BATCH) {
            let steps = &grammar.forward[usize::from(node.state)];
            for ((key, left), step) in self.keys[count..].iter_mut().zip(&mut self.lefts[count..]).zip(steps) {
                *key = node.position.after(simd, step.effect).key(simd);
                *left = node.left.wrapping_sub(step.cost);
                pruning.filters[usize::from(*left)].prefetch(*key);
            }
            outer += if node.left > pruning.radius { steps.len() } else { 0 };
            (batch.end, count) = (batch.end + 1, count + steps.len());
        }
        self.outer_work += outer;
        self.work += count + 1;

        let Level { nodes, batch } = &self.levels[self.depth - 1];
        let (mut parent, mut first_child) = (batch.start, 0);
        for start in (0..count).step_by(512) {
            let end = count.min(start + 512);
            let verdicts = probe(&pruning.filters, &self.keys[start..end], &self.lefts[start..end]);
            for (start, mut verdicts) in (start..end).step_by(64).zip(verdicts) {
                while verdicts != 0 {
                    let index = start + verdicts.trailing_zeros() as usize;
                    verdicts &= verdicts - 1;
                    let step = loop {
                        let steps = &grammar.forward[usize::from(nodes[parent].state)];
                        match steps.get(index - first_child) {
                            Some(step) => break step,
                            None => (parent, first_child) = (parent + 1, first_child + steps.len()),
                        }
                    };
                    let child = nodes[parent].child(simd, parent, step);
                    if child.position != nodes[parent].position && !self.is_detour(pruning, &child, self.keys[index]) {
                        children.push(child);
                    }
                    self.work += SURVIVOR_WORK;
                }
            }
        }
    }

    /// Whether a child is seen to meet the goal too soon, or to repeat a position. No answer does either.
    #[inline(always)]
    fn is_detour(&self, pruning: &Pruning, child: &Node, key: u64) -> bool {
        let may_be_goal = child.left > 0 && pruning.filters[0].may_hold(key);
        (may_be_goal && pruning.perimeter.appearances.contains(&child.position))
            || (child.left <= pruning.loop_radius
                && self.ancestors(child.parent).any(|earlier| earlier.position == child.position))
    }

    /// A node of the deepest level, its parent, and so on to the root.
    #[inline(always)]
    fn ancestors(&self, node: u16) -> impl Iterator<Item = &Node> {
        self.levels[..self.depth].iter().rev().scan(node, |place, level| {
            let node = &level.nodes[usize::from(*place)];
            *place = node.parent;
            Some(node)
        })
    }

    #[inline(never)]
    fn hand_over(&mut self) {
        let Level { nodes, batch } = &mut self.levels[self.depth - 1];
        let (place, Node { position, left, state, .. }) = (batch.end as u16, nodes[batch.end]);
        batch.end += 1;
        let mut steps = Vec::with_capacity(self.prefix.len() + self.depth);
        steps.extend(self.ancestors(place).take(self.depth - 1).map(|node| node.step));
        steps.extend(self.prefix.iter().rev());
        steps.reverse();
        self.found.push(Branch { steps, position, left, state });
        self.work += BRANCH_WORK;
    }
}

/// One bit for each of up to 512 keys: whether the filter for the cost that it has left may hold it. Nothing here
/// branches on what a probe finds, so that cache misses overlap even where there is no prefetch.
#[inline(always)]
fn probe(filters: &[Filter; 256], keys: &[u64], lefts: &[u8]) -> [u64; 8] {
    let mut verdicts = [0; 8];
    for (verdicts, (keys, lefts)) in verdicts.iter_mut().zip(keys.chunks(64).zip(lefts.chunks(64))) {
        let each = keys.iter().zip(lefts);
        *verdicts =
            each.rfold(0, |later, (&key, &left)| later << 1 | u64::from(filters[usize::from(left)].may_hold(key)));
    }
    verdicts
}
