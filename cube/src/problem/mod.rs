//! What is asked of a solver: the problem to solve, and the budget to solve it with.

mod metric;
mod move_set;

pub use metric::Metric;
pub use move_set::MoveSet;

use crate::Cube;

/// A cube, where to take it, the moves that may be used, and what they cost.
///
/// ```
/// use rubik_cube::{Metric, Problem};
///
/// let problem = Problem { metric: Metric::Qtm, ..Problem::new("R2 U".parse()?) };
/// assert!(problem.target.is_solved());
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Problem {
    /// The cube that is given.
    pub start: Cube,
    /// The cube to reach.
    pub target: Cube,
    /// The moves that an answer may hold.
    pub moves: MoveSet,
    /// What each of them costs.
    pub metric: Metric,
}

impl Problem {
    /// The usual problem: to solve `start` in few face turns.
    pub fn new(start: Cube) -> Self {
        Self { start, ..Self::default() }
    }

    /// The cube that is solved by just those moves that take the start to the target. Methods work on this one, and so
    /// need to know nothing of targets.
    pub fn relative_start(&self) -> Cube {
        if self.target.is_solved() { self.start } else { self.start.relative_to(&self.target) }
    }
}

/// How long to look, and how many answers to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    /// Stop once the answers cost no more than this.
    pub max_cost: Option<usize>,
    /// Go on improving for this many milliseconds. Without it, a method makes the same effort every time.
    pub time: Option<u64>,
    /// How many of the cheapest answers to keep.
    pub count: usize,
    /// How many threads may work on the one cube.
    pub threads: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { max_cost: None, time: None, count: 1, threads: 1 }
    }
}
