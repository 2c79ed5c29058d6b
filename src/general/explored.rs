//! The positions nearest to the goal, each stored once, as a breadth-first search from the goal finds them.

use fearless_simd::Simd;
use rubik_tables::filter::{hash, place};

use super::grammar::{Grammar, START, Transition};
use super::position::Position;

/// An empty cell of the index.
const VACANT: u32 = u32::MAX;

/// The bytes that a position may take, with its share of the index.
pub const BYTES_EACH: usize = size_of::<Position>() + size_of::<Arrival>() + 2 * size_of::<u32>();

/// How a position is reached from the goal.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The least cost.
    pub cost: u8,
    /// The state of the backward automaton. It is [`START`] if the cheapest ways there disagree.
    pub state: u8,
}

pub struct Explored {
    /// In order of cost.
    pub positions: Vec<Position>,
    pub arrivals: Vec<Arrival>,
    /// Every position within this cost of the goal is here.
    pub radius: u8,
    /// A hash table of places in `positions`, which is empty unless the next layer is being added.
    index: Vec<u32>,
    /// How many positions have been entered in the index, and how many have been stepped from.
    indexed: usize,
    expanded: usize,
}

impl Explored {
    pub fn new(appearances: &[Position]) -> Self {
        let arrivals = vec![Arrival { cost: 0, state: START }; appearances.len()];
        Self { positions: appearances.to_vec(), arrivals, radius: 0, index: Vec::new(), indexed: 0, expanded: 0 }
    }

    /// How many steps lead from the positions here to the next layer, which has no more positions than that.
    pub fn steps_outward(&self, grammar: &Grammar) -> usize {
        let of_cost = |state: &Vec<_>| {
            let count = |cost| state.iter().filter(|step: &&Transition| step.cost == cost).count();
            (0..=grammar.dearest).map(count).collect::<Vec<_>>()
        };
        let counts: Vec<_> = grammar.backward.iter().map(of_cost).collect();
        let outward = |it: &Arrival| counts[usize::from(it.state)].get(usize::from(self.radius + 1 - it.cost));
        self.arrivals.iter().rev().map_while(outward).sum()
    }

    /// Whether no step leads anywhere new, so that every position is here.
    pub fn is_complete(&self, grammar: &Grammar) -> bool {
        self.arrivals.last().is_none_or(|last| last.cost + grammar.dearest <= self.radius)
    }

    /// Tries about `allowance` steps towards the next layer, and says whether that is now whole.
    #[inline(always)]
    pub fn grow<S: Simd>(&mut self, simd: S, grammar: &Grammar, allowance: usize) -> bool {
        if self.index.is_empty() {
            let outward = self.steps_outward(grammar);
            self.positions.reserve_exact(outward);
            self.arrivals.reserve_exact(outward);
            self.index = vec![VACANT; 2 * (self.positions.len() + outward)];
            self.indexed = 0;
            self.expanded = self.arrivals.partition_point(|it| it.cost + grammar.dearest <= self.radius);
        }
        let (cost, mut tried) = (self.radius + 1, 0);
        while tried < allowance {
            if let Some(&position) = self.positions.get(self.indexed) {
                let cell = self.cell(position, position.key(simd));
                self.index[cell] = self.indexed as u32;
                (self.indexed, tried) = (self.indexed + 1, tried + 1);
                continue;
            }
            let Some(&from) = self.arrivals.get(self.expanded).filter(|from| from.cost < cost) else {
                (self.radius, self.index) = (cost, Vec::new());
                return true;
            };
            let steps = &grammar.backward[usize::from(from.state)];
            for step in steps.iter().filter(|step| from.cost + step.cost == cost) {
                let position = self.positions[self.expanded].after(simd, step.effect);
                self.enter(position, position.key(simd), Arrival { cost, state: step.state });
            }
            (self.expanded, tried) = (self.expanded + 1, tried + steps.len());
        }
        false
    }

    #[inline(always)]
    fn enter(&mut self, position: Position, key: u64, arrival: Arrival) {
        let cell = self.cell(position, key);
        match self.arrivals.get_mut(self.index[cell] as usize) {
            Some(known) if known.cost == arrival.cost && known.state != arrival.state => known.state = START,
            Some(_) => {}
            None => {
                self.index[cell] = self.positions.len() as u32;
                self.positions.push(position);
                self.arrivals.push(arrival);
                self.indexed += 1;
            }
        }
    }

    /// The cell of the index that holds a position, or else the vacant one where it belongs.
    #[inline(always)]
    fn cell(&self, position: Position, key: u64) -> usize {
        let mut cell = place(hash(key), self.index.len());
        while self.positions.get(self.index[cell] as usize).is_some_and(|known| *known != position) {
            cell = if cell == 0 { self.index.len() } else { cell } - 1;
        }
        cell
    }
}
