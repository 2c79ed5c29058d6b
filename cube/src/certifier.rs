//! The check of answers to one problem, with the work that is the same for all of them done once.

use crate::replay::{Restickered, proved};
use crate::{Move, Moves, Problem, Stickers, Turns, read};

/// Has the proved code replay answers to one problem. See [`Solution::replay_with`](crate::Solution::replay_with).
#[derive(Clone, Debug)]
pub struct Certifier {
    problem: Problem,
    opening: Option<Move>,
    start: Start,
}

/// The start, as the proved code takes it.
#[derive(Clone, Debug)]
enum Start {
    /// Its colours, when the goal is the whole cube.
    Colours(Stickers),
    /// The goal's symbols on it. They are missing only if the proved code has refused the cube.
    Symbols(Option<Box<Restickered>>),
}

impl Certifier {
    /// Prepares to check answers to `problem`.
    pub fn new(problem: &Problem) -> Self {
        let colours = problem.relative_start().stickers();
        let start = if problem.is_whole_cube() {
            Start::Colours(colours)
        } else {
            let free = problem.auf.then_some(problem.bottom.opposite());
            Start::Symbols(Restickered::new(&problem.goal_on_start(), &colours, free).map(Box::new))
        };
        Self { problem: *problem, opening: problem.opening(), start }
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// `moves` as face turns, if the problem allows them and the proved code finds that they solve it.
    pub(crate) fn replay(&self, moves: &Moves) -> Option<Turns> {
        let chosen = moves.strip_prefix(self.opening.as_slice())?;
        let turns = read::face_turns(moves);
        let solves = match &self.start {
            Start::Colours(colours) => proved(turns.len(), colours, &turns)? == turns,
            Start::Symbols(symbols) => symbols.as_ref()?.reaches_goal_by(&turns),
        };
        (solves && chosen.iter().all(|&movement| self.problem.moves.has(movement))).then_some(turns)
    }
}
