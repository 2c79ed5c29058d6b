//! A solution as plain data, for JSON and for messages between the page and its worker.

use serde::{Deserialize, Serialize};

use crate::stage::Stage;
use crate::{Bound, Candidate, Cube, Method, Moves, Solution, read};

/// What `--json` prints. Anyone can make one, so its receiver [certifies](Solution::certify) it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The cube that was given.
    pub cube: Cube,
    /// The moves that solve it.
    pub moves: Moves,
    /// How many moves there are.
    pub length: usize,
    /// What they cost. It reads as 0 from JSON that was stored without it.
    #[serde(default)]
    pub cost: usize,
    /// Whether the search showed that no answer costs less.
    pub shortest: bool,
    /// The lower bound that the search established.
    pub at_least: Bound,
    /// What found it.
    pub method: Method,
    /// How long that took.
    pub millis: f64,
    /// The stages of a teaching method.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Stage>,
    /// The names of a robot's actions. With these, `cost` is the milliseconds that they take.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<String>>,
    /// If a count was asked for, the best answers that were found, cheapest first. This one is the first of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Ranked>,
}

/// One of several answers to the same problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranked {
    /// The moves.
    pub moves: Moves,
    /// How many there are.
    pub length: usize,
    /// What they cost.
    pub cost: usize,
    /// The names of a robot's actions, as in [`Answer::actions`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<String>>,
}

impl Answer {
    /// Describes a solution that took `millis` to find.
    pub fn new(solution: &Solution, millis: f64) -> Self {
        Self {
            cube: *solution.cube(),
            moves: solution.written().clone(),
            length: solution.written().len(),
            cost: solution.cost(),
            shortest: solution.is_shortest(),
            at_least: solution.bound(),
            method: solution.method(),
            millis,
            stages: solution.stages().to_vec(),
            actions: None,
            answers: Vec::new(),
        }
    }

    /// The same, listing these solutions as its `answers`.
    pub fn listing(self, solutions: &[Solution]) -> Self {
        let ranked = |it: &Solution| Ranked {
            moves: it.written().clone(),
            length: it.written().len(),
            cost: it.cost(),
            actions: None,
        };
        Self { answers: solutions.iter().map(ranked).collect(), ..self }
    }
}

impl From<Answer> for Candidate {
    fn from(answer: Answer) -> Self {
        let Answer { moves, method, at_least, stages, .. } = answer;
        Self { moves: read::face_turns(&moves), method, at_least, stages }
    }
}
