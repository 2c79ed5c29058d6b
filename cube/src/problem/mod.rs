//! What is asked of a solver: the problem to solve, and the budget to solve it with.

mod goal;
mod metric;
mod move_set;

pub use goal::{Goal, NamedGoal};
pub use metric::Metric;
pub use move_set::MoveSet;

use crate::{Cube, Face, Layers, Move, Turn};

/// A cube, where to take it, how much of it matters, the moves that may be used, and what they cost.
///
/// ```
/// use rubik_cube::{Metric, Problem};
///
/// let problem = Problem { metric: Metric::Qtm, ..Problem::new("R2 U".parse()?) };
/// assert!(problem.target.is_solved());
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// The cube that is given.
    pub start: Cube,
    /// The cube to reach.
    pub target: Cube,
    /// How much of the target must be reached.
    pub goal: Goal,
    /// The face of the start that is turned to the bottom before the goal and the moves apply.
    pub bottom: Face,
    /// Whether the goal may be one turn of its top layer short. Cubers call that turn the AUF.
    pub auf: bool,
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

    /// Whether the whole target is to be reached, exactly, with the cube held as it was given.
    pub fn is_whole_cube(&self) -> bool {
        self.goal == Goal::SOLVED && self.bottom == Face::D && !self.auf
    }

    /// The rotation that turns [`Self::bottom`] down, if it is not down already. Every answer begins with it.
    pub fn opening(&self) -> Option<Move> {
        let (about, quarters) = match self.bottom {
            Face::U => (Face::F, 2),
            Face::R => (Face::F, 1),
            Face::F => (Face::R, 3),
            Face::D => return None,
            Face::L => (Face::F, 3),
            Face::B => (Face::R, 1),
        };
        Some(Move { turn: Turn::new(about, quarters), layers: Layers::All })
    }

    /// The [relative start](Self::relative_start) as it is held after the [opening](Self::opening).
    pub fn held_start(&self) -> Cube {
        let start = self.relative_start();
        self.opening().map_or(start, |opening| start.transformed(opening.matrix()))
    }

    /// The goal as it lies on the cube before the [opening](Self::opening).
    pub fn goal_on_start(&self) -> Goal {
        self.opening().map_or(self.goal, |opening| self.goal.after(opening.inverse()))
    }
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            start: Cube::SOLVED,
            target: Cube::SOLVED,
            goal: Goal::SOLVED,
            bottom: Face::D,
            auf: false,
            moves: MoveSet::FACES,
            metric: Metric::Htm,
        }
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
