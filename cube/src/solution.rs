//! Moves that are known to solve a problem. The proved code is the only way to make them.

use std::fmt;

use crate::replay::proved_moves;
use crate::stage::Stage;
use crate::{Bound, Certifier, Cube, Face, Method, Move, Moves, Problem, Turn, Turns, certified};

/// The longest candidate that a teaching method may offer.
const LONGEST_TAUGHT: usize = 1000;

/// What somebody claims of a cube. None of it is trusted yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Candidate {
    /// The turns that should solve the cube.
    pub moves: Turns,
    /// What found them.
    pub method: Method,
    /// No answer is shorter than this.
    pub at_least: Bound,
    /// The same turns, in explained stages, if the method teaches.
    pub stages: Vec<Stage>,
}

/// Moves that solve a problem. It prints as those moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    problem: Problem,
    written: Moves,
    /// `written` as face turns, which is what the proved code replayed.
    turns: Turns,
    cost: usize,
    method: Method,
    /// Never above `cost`.
    bound: Bound,
    stages: Vec<Stage>,
}

impl Solution {
    /// The proved bound on the length of a [`Method::Fallback`] answer that may turn all six faces.
    pub const LONGEST: usize = certified::LONGEST;

    /// Has the proved code replay the candidate, to see that it takes `cube` to `target`. If it does not, or is too
    /// long, or its stages do not join to its moves, the answer is the proved code's own, as [`Method::Fallback`].
    ///
    /// ```
    /// use rubik_cube::{Candidate, Cube, Method, Solution};
    ///
    /// let cube: Cube = "R U F".parse()?;
    /// let lie = Candidate { moves: "D2".parse()?, ..Candidate::default() };
    /// let solution = Solution::certify(&cube, &Cube::SOLVED, lie);
    /// assert_eq!(solution.method(), Method::Fallback);
    /// assert!(cube.after_all(solution.moves()).is_solved());
    /// # Ok::<(), rubik_cube::Error>(())
    /// ```
    pub fn certify(cube: &Cube, target: &Cube, candidate: Candidate) -> Self {
        let Candidate { moves, method, at_least, stages } = candidate;
        let problem = Problem { target: *target, ..Problem::new(*cube) };
        let limit = if method.teaches() { LONGEST_TAUGHT } else { Self::LONGEST };
        let replayed = (moves.len() <= limit).then(|| Self::replay(&problem, Moves::from(&moves), method));
        match replayed.flatten().and_then(|solution| solution.with_stages(stages)) {
            Some(solution) => solution.with_bound(at_least),
            None => {
                let fallback = Self::fallback(&problem).expect("every `Cube` is solvable with six faces");
                // A search that found nothing has said nothing false, but a wrong candidate discredits its bound too.
                if moves.is_empty() { fallback.with_bound(at_least) } else { fallback }
            }
        }
    }

    /// Has the proved code replay `moves`, and gives a solution if the problem allows them and they solve it.
    ///
    /// ```
    /// use rubik_cube::{Method, Problem, Solution};
    ///
    /// let problem = Problem { moves: "M U".parse()?, ..Problem::new("M2 U".parse()?) };
    /// let replay = |moves: &str| Solution::replay(&problem, moves.parse().unwrap(), Method::Optimal);
    /// assert_eq!(replay("U' M2").unwrap().moves().len(), 3);
    /// assert!(replay("U' R2 L2").is_none() && replay("U' M").is_none());
    /// # Ok::<(), rubik_cube::Error>(())
    /// ```
    pub fn replay(problem: &Problem, moves: Moves, method: Method) -> Option<Self> {
        Self::replay_with(&Certifier::new(problem), moves, method)
    }

    /// The same as [`Self::replay`], and quicker for many answers to one problem.
    pub fn replay_with(certifier: &Certifier, moves: Moves, method: Method) -> Option<Self> {
        let problem = certifier.problem();
        certifier.replay(&moves).map(|turns| Self {
            problem: *problem,
            cost: problem.metric.cost(&moves),
            written: moves,
            turns,
            method,
            bound: Bound::NONE,
            stages: Vec::new(),
        })
    }

    /// The proved code's own answer, which needs no search. There is one whenever five or six faces are allowed.
    pub fn fallback(problem: &Problem) -> Option<Self> {
        let turns = proved_moves(&problem.held_start().stickers())?;
        let allowed = |&turn: &Turn| if problem.moves.has(turn) { vec![turn] } else { from_other_faces(turn) };
        // Turns cancel where the stored words meet. The shorter sequence is replayed like any other.
        let turns = turns.iter().flat_map(allowed).collect::<Turns>().merged();
        let moves = problem.opening().into_iter().chain(turns.iter().map(|&turn| Move::from(turn)));
        Self::replay(problem, moves.collect(), Method::Fallback)
    }

    /// The same solution in explained stages, if their turns join to its own. No stages at all will do too.
    pub fn with_stages(self, stages: Vec<Stage>) -> Option<Self> {
        let joined = stages.iter().flat_map(|stage| stage.moves.iter());
        let is_true = stages.is_empty() || joined.eq(self.turns.iter()) && stages.iter().all(Stage::is_consistent);
        is_true.then_some(Self { stages, ..self })
    }

    /// The same solution with the higher of its bound and another for the same problem. A bound that this very
    /// solution refutes is ignored.
    pub fn with_bound(self, bound: Bound) -> Self {
        Self { bound: self.merged_bound(bound), ..self }
    }

    /// The bound that [`Self::with_bound`] would give it.
    pub fn merged_bound(&self, bound: Bound) -> Bound {
        self.bound.merged(bound, self.cost)
    }

    /// The problem that it solves.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The cube that it starts from.
    pub fn cube(&self) -> &Cube {
        &self.problem.start
    }

    /// The cube that it reaches, as far as the problem's goal tells.
    pub fn target(&self) -> &Cube {
        &self.problem.target
    }

    /// Its moves as face turns, for a cube whose centres stay where they are.
    pub fn moves(&self) -> &Turns {
        &self.turns
    }

    /// Its moves as it prints them, in the layers that were asked for.
    pub fn written(&self) -> &Moves {
        &self.written
    }

    /// What its moves cost in the problem's metric. By default that is their number.
    pub fn cost(&self) -> usize {
        self.cost
    }

    /// What found it.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The lower bound that the search established. It is checked by search, not proved.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The cost that no answer is below, by [`Self::bound`].
    pub fn at_least(&self) -> usize {
        self.bound.cost()
    }

    /// Whether the search showed that no answer costs less.
    pub fn is_shortest(&self) -> bool {
        self.at_least() == self.cost
    }

    /// The stages of a teaching method, whose turns join to [`Self::moves`]. Other methods have none.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written.fmt(formatter)
    }
}

/// Thirteen turns of the other five faces that do what `turn` does. Six of them exchange its layer with the opposite
/// one, which is turned instead, and the same six exchange the layers back.
fn from_other_faces(turn: Turn) -> Vec<Turn> {
    let beside = |(places, quarters): (usize, u8)| Turn::new(Face::ALL[(turn.face().index() + places) % 6], quarters);
    let exchange = [(1, 1), (4, 1), (2, 2), (5, 2), (1, 3), (4, 3)].map(beside);
    [&exchange[..], &[Turn::new(turn.face().opposite(), turn.quarters())], &exchange].concat()
}
