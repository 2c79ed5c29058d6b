//! One answer to any goal, soon, when all six faces are allowed.
//!
//! The general search finds a shortest answer if that is within its reach. Meanwhile two-phase solves the whole cube,
//! and as much of its answer as meets the goal stands in until then.

use rubik_cube::{Budget, Certifier, Method, Move, Options, Problem, Solution};

use super::General;
use crate::engine::Engine;
use crate::findings::Findings;
use crate::tables::Tables;
use crate::{Error, Search, Status};

/// The general search runs alone through the costs that take fewer probes than this.
const HEAD_START: f64 = 1e6;

/// With no limit on the time or the cost, it gives up at the first cost that takes more probes than this.
const EFFORT: f64 = 1.5e8;

pub(crate) struct Quick {
    problem: Problem,
    budget: Budget,
    general: General,
    /// The search of the whole cube, until it has answered.
    whole: Option<Search>,
}

impl Quick {
    pub fn new(problem: &Problem, options: &Options, tables: &Tables) -> Result<Self, Error> {
        let budget = options.budget();
        let general = General::new(problem, budget, options.memory, tables)?;
        // With no memory, two-phase uses its embedded table and waits for no other.
        let whole = Search::new(&problem.held_start(), &Options { memory: Some(0), ..Options::default() }, tables)?;
        Ok(Self { problem: *problem, budget, general, whole: Some(whole) })
    }

    /// About how many probes the general search's current cost takes. It does not depend on the filters that earlier
    /// cubes have left, so that a cube gets the same answer every time.
    fn work(&self) -> f64 {
        let General { perimeter, cost, memory, .. } = &self.general;
        let within = &perimeter.grammar.sequences_within;
        let radius = within[..=cost / 2].partition_point(|&keys| keys <= *memory as f64).saturating_sub(1);
        within[cost - radius]
    }

    fn offer_beginning(&self, whole: &Solution, findings: &mut Findings) {
        let (certifier, turns) = (Certifier::new(&self.problem), whole.moves());
        let beginning =
            |length| self.problem.opening().into_iter().chain(turns[..length].iter().map(|&it| Move::from(it)));
        let meets_goal = |length| Solution::replay_with(&certifier, beginning(length).collect(), Method::TwoPhase);
        if let Some(solution) = (0..=turns.len()).find_map(meets_goal) {
            findings.offer(solution.written().clone());
        }
    }
}

impl Engine for Quick {
    fn advance(&mut self, findings: &mut Findings) -> Status {
        let work = self.work();
        let Some(whole) = self.whole.as_mut().filter(|_| work > HEAD_START) else {
            let Budget { max_cost, time, .. } = self.budget;
            let is_enough = |best| best <= self.general.cost || max_cost.is_some_and(|limit| best <= limit);
            let has_tried = max_cost.is_none() && time.is_none() && work > EFFORT;
            let is_over = has_tried || findings.best_cost().is_some_and(is_enough);
            return if is_over { Status::Finished } else { self.general.advance(findings) };
        };
        if whole.advance() == Status::Finished
            && let Some(solution) = self.whole.take().and_then(|whole| whole.best())
        {
            self.offer_beginning(&solution, findings);
        }
        Status::Running
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}
