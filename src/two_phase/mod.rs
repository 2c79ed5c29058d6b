//! The two-phase method: short answers in microseconds.
//!
//! Two searches share the work. The [`Improver`] finds answers, and the [`Exhaustive`] search rules out shorter ones,
//! which it can do quickly only for easy cubes. This module decides which goes next, and when to stop. Effort is
//! counted in probes, so the same cube and options always give the same answer.

mod batch;
mod direction;
mod embedded;
mod exhaustive;
mod improver;
mod phase_one;
mod phase_two;
mod prefixes;
mod thread;

use exhaustive::Exhaustive;
pub(crate) use improver::Improver;
use rubik_cube::{Budget, Problem};

use crate::Status;
use crate::engine::{Engine, GODS_NUMBER};
use crate::findings::Findings;
use crate::tables::Tables;

/// No limit, in effect: phase 1 never needs more than 12 moves, nor phase 2 more than 18.
pub(crate) const ANY_LENGTH: usize = 30;

/// The probes spent on improving when the options set no goal.
const DEFAULT_PROBES: u64 = 1_200_000;

/// How many times that may be spent while there is no answer within [`GODS_NUMBER`].
const PATIENCE: u64 = 50;

/// By default a cube this near to solved gets a shortest answer, whatever that costs.
const ALWAYS_SHORTEST: usize = 12;

/// The exhaustive search always has the first word, with this many probes. That settles a cube within a few moves of
/// solved, and takes only three on most others.
const GLANCE: u64 = 500;

/// The probes in a slice on one thread: a fraction of a millisecond, so that a short time limit is kept.
const SLICE: u64 = 30_000;

/// Up to this length the exhaustive search ends in seconds, and so earns half of the effort.
const WITHIN_REACH: usize = 16;

pub(crate) struct TwoPhase {
    improver: Improver,
    improver_status: Status,
    exhaustive: Exhaustive,
    max_length: Option<usize>,
    is_timed: bool,
}

impl TwoPhase {
    pub fn new(problem: &Problem, options: Budget, tables: &Tables) -> Self {
        let cube = &problem.relative_start();
        // Without a time limit the answer must not depend on the number of threads.
        let is_timed = options.time.is_some();
        let mut improver = Improver::new(cube, tables, if is_timed { options.threads } else { 1 });
        improver.enough = options.max_cost.unwrap_or(0);
        let exhaustive = Exhaustive::new(cube);
        Self { improver, improver_status: Status::Running, exhaustive, max_length: options.max_cost, is_timed }
    }

    /// Whether the default effort has been spent, with an answer of this length.
    fn is_out_of_probes(&self, best: usize) -> bool {
        let budget = if best <= GODS_NUMBER { DEFAULT_PROBES } else { PATIENCE * DEFAULT_PROBES };
        self.max_length.is_none() && !self.is_timed && self.improver.probes() >= budget
    }

    /// Whether the exhaustive search is due, when it has to reach `goal` to end the matter.
    fn is_exhaustive_due(&self, goal: usize) -> bool {
        let is_owed = self.max_length.is_none() && self.exhaustive.at_least <= ALWAYS_SHORTEST;
        let handicap = match (is_owed, self.is_timed) {
            _ if goal <= WITHIN_REACH => 1,
            (true, false) => 1,
            // A few milliseconds are better spent on the answer than on the bound.
            (true, true) => 8,
            (false, _) => 32,
        };
        self.improver_status == Status::Finished
            || (self.exhaustive.probes + SLICE) * handicap <= self.improver.probes()
    }
}

impl Engine for TwoPhase {
    fn advance(&mut self, findings: &mut Findings) -> Status {
        let length = |findings: &Findings| findings.cost_to_beat().unwrap_or(ANY_LENGTH + 1);
        let best = length(findings);
        let goal = self.max_length.unwrap_or(ANY_LENGTH).min(best.saturating_sub(1));

        let exhaustive_task = if self.exhaustive.probes == 0 {
            Some((self.improver.tables.perimeters().layout.depth_one(), GLANCE))
        } else if self.is_out_of_probes(best) {
            Some((goal.min(ALWAYS_SHORTEST), SLICE))
        } else {
            self.is_exhaustive_due(goal).then_some((goal, SLICE))
        };
        if let Some((limit, probes)) = exhaustive_task {
            if let Some(shortest) = self.exhaustive.advance(&self.improver.tables, limit, probes) {
                findings.offer(&shortest);
            }
        } else {
            // A tight limit may never be met, so answers beyond it are still worth having to show.
            let limit = self.max_length.filter(|&limit| limit >= GODS_NUMBER && !self.is_timed);
            self.improver_status = self.improver.advance(limit.unwrap_or(ANY_LENGTH));
            if let Some(moves) = self.improver.best().filter(|moves| moves.len() < best) {
                findings.offer(moves);
            }
        }

        let (best, at_least) = (length(findings), self.exhaustive.at_least);
        findings.rule_out_below(at_least);
        let is_settled =
            self.max_length.is_some_and(|limit| (findings.best_cost().is_some() && best <= limit) || at_least > limit);
        if best == at_least || is_settled || (self.is_out_of_probes(best) && at_least > ALWAYS_SHORTEST) {
            Status::Finished
        } else {
            Status::Running
        }
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}
