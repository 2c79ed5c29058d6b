//! The two-phase method: cheap answers in microseconds, in any face-turn metric, with five faces or six.
//!
//! Two searches share the work. The [`TwoPhaseSearch`] finds answers, and the [`Exhaustive`] search rules out cheaper
//! ones, which it can do quickly only for easy cubes. This module decides which goes next, and when to stop. Effort is
//! counted in probes, so without a time limit the same cube and options always give the same answer.

mod batch;
mod direction;
mod exhaustive;
mod phase_one;
mod phase_two;
mod prefixes;
mod search;
pub(crate) mod tables;
mod thread;
mod tuning;

use exhaustive::Exhaustive;
use rubik_cube::geometry::Matrix;
use rubik_cube::{Budget, Metric, MoveSet, Options, Problem, Turn, Turns};
use rubik_tables::rules::Rules;
pub(crate) use search::TwoPhaseSearch;
pub(crate) use tables::{Chosen, move_tables, wanted};
use tuning::Tuning;

use crate::engine::{Engine, GODS_NUMBER};
use crate::findings::Findings;
use crate::tables::Tables;
use crate::{Status, TableError};

/// No limit, in effect: the two phases never need this much in any metric.
pub(crate) const ANY_COST: usize = 60;

/// The probes in each thread's burst of work. They take a fraction of a millisecond, so that a deadline is kept.
const BURST: u64 = 30_000;

/// The probes of the [first look](Stage::FirstLook).
const FIRST_LOOK: u64 = 500;

/// The rules under which two-phase solves problems with these moves and this metric, if it can.
pub(crate) fn rules(moves: MoveSet, metric: Metric) -> Option<Rules> {
    (moves == MoveSet::FACES || moves.missing_face().is_some()).then(|| Rules::new(metric, moves != MoveSet::FACES))
}

/// The parts of a solve, in order.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// A brief exhaustive search. It settles a cube within a few moves of solved, and takes three probes on most
    /// others.
    FirstLook,
    /// Two-phase looks for better answers, and the exhaustive search gets a part of the effort.
    Improving,
    /// The default effort has been spent. The exhaustive search goes on until an easy cube is sure to have a cheapest
    /// answer.
    RulingOut,
}

pub(crate) struct TwoPhase {
    stage: Stage,
    search: TwoPhaseSearch,
    exhaustive: Exhaustive,
    rules: Rules,
    tuning: Tuning,
    budget: Budget,
    /// Takes a turn of the cube that is searched, whose missing face is where the rules have it, to the cube as held.
    to_held: Matrix,
}

impl TwoPhase {
    pub fn new(problem: &Problem, rules: Rules, options: &Options, tables: &Tables) -> Result<Self, TableError> {
        let (budget, mut cube, mut to_held) = (options.budget(), problem.relative_start(), Matrix::IDENTITY);
        if let Some(missing) = problem.moves.missing_face() {
            let is_right = |&rotation: &Matrix| Rules::MISSING_FACE.transformed(rotation) == missing;
            to_held = Matrix::rotations().find(is_right).expect("some rotation takes any face to any other");
            cube = cube.transformed(to_held.inverse());
        }
        // Without a time limit the answer must depend neither on the threads nor on what else has been built.
        let threads = if budget.time.is_some() { budget.threads } else { 1 };
        let takes_any = budget.time.is_some() && options.memory.is_none();
        let bytes = if takes_any { u64::MAX } else { wanted(rules, options.memory).map_or(0, |table| table.bytes) };
        let tables = Chosen::new(rules, tables, bytes)?;
        let (exhaustive, search) =
            (Exhaustive::new(&cube, tables.clone()), TwoPhaseSearch::new(&cube, tables, threads));
        Ok(Self { stage: Stage::FirstLook, search, exhaustive, rules, tuning: Tuning::of(rules), budget, to_held })
    }

    /// The most that a new answer may cost and still be kept.
    fn useful_cost(findings: &Findings) -> usize {
        findings.cost_to_beat().map_or(ANY_COST, |cost| cost.saturating_sub(1))
    }

    fn improve(&mut self, findings: &mut Findings) {
        let Budget { max_cost, time, .. } = self.budget;
        // A tight maximum may never be met, so answers beyond it are still worth having to show. One that every cube
        // can meet is aimed at directly.
        let is_sure = |&most: &usize| self.rules == Rules::FACE_TURNS && most >= GODS_NUMBER && time.is_none();
        let limit = Self::useful_cost(findings).min(max_cost.filter(is_sure).unwrap_or(ANY_COST));
        for turns in self.search.advance(limit, max_cost.unwrap_or(0)) {
            findings.offer(&as_held(turns, self.to_held));
        }
    }

    fn rule_out(&mut self, findings: &mut Findings, limit: usize, probes: u64) {
        if let Some(cheapest) = self.exhaustive.advance(limit, probes) {
            findings.offer(&as_held(cheapest, self.to_held));
        }
        findings.rule_out_below(self.exhaustive.at_least);
    }

    /// Whether the exhaustive search has had less than its part of the effort, when it has to reach `goal` to end the
    /// matter.
    fn is_exhaustive_due(&self, goal: usize) -> bool {
        let is_owed = self.budget.max_cost.is_none() && self.exhaustive.at_least <= self.tuning.always_cheapest;
        // The default effort is enough for two more than is owed, and a search with a time or a maximum may go further.
        let is_default = self.budget.time.is_none() && self.budget.max_cost.is_none();
        let reach = if is_default { self.tuning.always_cheapest + 2 } else { self.tuning.within_reach };
        let parts = match self.budget.time {
            _ if goal <= reach => 1,
            None if is_owed => 1,
            // A few milliseconds are better spent on the answer than on the bound.
            Some(_) if is_owed => 8,
            _ => 32,
        };
        (self.exhaustive.probes + BURST) * parts <= self.search.probes()
    }

    /// Whether the default effort has been spent. That never ends a search that has yet to keep a promise: an answer
    /// within the maximum cost if there is one, and otherwise an answer, within God's number if it is in face turns.
    fn is_effort_spent(&self, findings: &Findings) -> bool {
        let promised = if self.rules == Rules::FACE_TURNS { GODS_NUMBER } else { ANY_COST };
        let is_kept = findings.best_cost().is_some_and(|cost| cost <= self.budget.max_cost.unwrap_or(promised));
        is_kept && self.budget.time.is_none() && self.search.probes() >= self.tuning.default_probes
    }

    /// Whether more searching could not give what the budget asks for, or is not needed to.
    fn is_settled(&self, findings: &Findings) -> bool {
        let (at_least, most) = (self.exhaustive.at_least, self.budget.max_cost);
        let has_enough = findings.cost_to_beat().is_some_and(|dearest| dearest <= at_least.max(most.unwrap_or(0)));
        has_enough || findings.best_cost() == Some(0) || most.is_some_and(|most| at_least > most)
    }
}

impl Engine for TwoPhase {
    fn advance(&mut self, findings: &mut Findings) -> Status {
        // The dearest answer that would be better than any so far.
        let goal = findings.best_cost().map_or(ANY_COST, |best| best - 1).min(self.budget.max_cost.unwrap_or(ANY_COST));
        let can_rule_out = |goal| !self.exhaustive.is_done && self.exhaustive.at_least <= goal;
        let can_improve = self.search.has_work(Self::useful_cost(findings));
        match self.stage {
            Stage::FirstLook => {
                self.rule_out(findings, self.tuning.cheap_phase_one + 1, FIRST_LOOK);
                self.stage = Stage::Improving;
            }
            Stage::Improving if can_rule_out(goal) && (!can_improve || self.is_exhaustive_due(goal)) => {
                self.rule_out(findings, goal, BURST);
            }
            Stage::Improving if can_improve => {
                self.improve(findings);
                if self.is_effort_spent(findings) {
                    self.stage = Stage::RulingOut;
                }
            }
            Stage::RulingOut if can_rule_out(goal.min(self.tuning.always_cheapest)) => {
                self.rule_out(findings, goal.min(self.tuning.always_cheapest), BURST);
            }
            Stage::Improving | Stage::RulingOut => return Status::Finished,
        }
        if self.is_settled(findings) { Status::Finished } else { Status::Running }
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}

/// An answer for the cube as it is held. Opposite faces are put in one order, so that no answer is kept twice.
fn as_held(mut turns: Turns, to_held: Matrix) -> Turns {
    if to_held != Matrix::IDENTITY {
        turns.0.iter_mut().for_each(|turn| *turn = turn.transformed(to_held));
    }
    turns.0.chunk_by_mut(|first, next| first.face() == next.face().opposite()).for_each(<[Turn]>::sort);
    turns
}
