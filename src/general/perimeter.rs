//! The pruning tables: for each cost, a Bloom filter of the positions that are within that cost of the goal.
//!
//! They depend on the goal, the moves and the metric but not on the cube, so searches share them. They start at the
//! goal itself, and a search deepens them when that is cheaper than going on without.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rubik_cube::{Cube, Face, MoveSet, Problem};
use rubik_tables::packed::Packed;

use super::builder::{Builder, Filters};
use super::grammar::{Grammar, Letter};
use super::group::{Orbits, connects};
use super::position::Position;

/// What is the same for every cube with one goal, one set of moves and one metric.
pub struct Perimeter {
    pub grammar: Grammar,
    /// The positions that meet the goal, less some that the moves cannot reach.
    pub appearances: Vec<Position>,
    /// The problem that it was made for, without its cubes.
    problem: Problem,
    memory: u64,
    orbits: Orbits,
    /// What the orbits make of the starts that it serves.
    invariant: u64,
    filters: Mutex<Filters>,
    builder: Mutex<Builder>,
}

/// The perimeter that was used last, kept for the next cube. Cloning shares it.
#[derive(Clone, Default)]
pub struct LatestPerimeter(Arc<Mutex<Option<Arc<Perimeter>>>>);

impl LatestPerimeter {
    /// The one that is kept, if it serves this search, or else a new one in its place.
    pub fn serving(&self, problem: &Problem, start: Position, memory: u64) -> Arc<Perimeter> {
        let problem = Problem { start: Cube::SOLVED, target: Cube::SOLVED, bottom: Face::D, ..*problem };
        let serves = |kept: &Arc<Perimeter>| {
            kept.problem == problem && kept.memory == memory && kept.orbits.invariant(start) == kept.invariant
        };
        let mut latest = lock(&self.0);
        let perimeter =
            latest.clone().filter(serves).unwrap_or_else(|| Arc::new(Perimeter::new(problem, start, memory)));
        // A cube that cannot reach the goal must not cost the others their tables.
        if !perimeter.appearances.is_empty() {
            *latest = Some(perimeter.clone());
        }
        perimeter
    }
}

impl Perimeter {
    fn new(problem: Problem, start: Position, memory: u64) -> Self {
        let grammar = Grammar::new(problem.moves, problem.metric);
        let orbits = Orbits::new(&generators(&grammar));
        let invariant = orbits.invariant(start);
        let shown = problem.goal.appearances(problem.auf.then_some(Face::U));
        let mut appearances: Vec<_> = shown.iter().map(|shown| Position::new(&problem.goal, shown)).collect();
        appearances.retain(|&appearance| orbits.invariant(appearance) == invariant);
        let builder = Builder::new(&grammar, &appearances, memory);
        let (filters, builder) = (Mutex::new(builder.filters.clone()), Mutex::new(builder));
        Self { grammar, appearances, problem, memory, orbits, invariant, filters, builder }
    }

    /// Whether any sequence of the moves takes `start` to the goal.
    pub fn is_reachable_from(&self, start: Position) -> bool {
        // Any five faces solve every cube.
        Face::ALL.into_iter().any(|face| self.problem.moves.includes(MoveSet::faces_but(face)))
            || self.appearances.iter().any(|&end| connects(&generators(&self.grammar), start, end))
    }

    /// The filters that are finished.
    pub fn filters(&self) -> Filters {
        lock(&self.filters).clone()
    }

    /// Records that a search has made this many probes for want of a deeper filter.
    pub fn charge(&self, probes: f64) {
        lock(&self.filters).regret += probes;
    }

    /// Does a burst of work on the filter after the one of radius `radius`. It does nothing, and gives `false`, if
    /// another search is doing that now. Waiting for it could deadlock, since rayon may have lent it this very thread.
    pub fn deepen(&self, radius: usize, threads: usize) -> bool {
        let Ok(mut builder) = self.builder.try_lock() else { return false };
        if builder.filters.radius() == radius && builder.advance(&self.grammar, threads) {
            *lock(&self.filters) = builder.filters.clone();
        }
        true
    }
}

fn generators(grammar: &Grammar) -> Vec<Packed> {
    // A layer's first move generates its others.
    let layer = |letter: &Letter| (letter.movement.layers, letter.movement.turn.face());
    let layers = grammar.letters.chunk_by(|one, other| layer(one) == layer(other));
    layers.map(|layer| layer[0].effect).collect()
}

/// What these locks guard is replaced whole, so a panic elsewhere cannot leave it half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
