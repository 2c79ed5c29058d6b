//! One cube being planned for, a burst of work at a time.

use std::fmt;
use std::sync::Arc;

use rubik_cube::{Budget, Cube, Method, Options, Problem};

use super::axial::AxialMove;
use super::guided::{Guided, Tables};
use super::unguided::Unguided;
use super::{Plan, Robot};
use crate::engine::threads_within;
use crate::{Error, Search, SolveError, Status};

/// The probes that are spent by default for each millisecond that the robot will take. Ten times the search saves about
/// a fiftieth of the robot's time, so the sum of the two is least when the search takes about a hundredth as long.
const PROBES_PER_MS: u64 = 1_000;

/// The most probes that are spent by default, however slow the robot is.
const MOST_PROBES: u64 = 100_000_000;

/// About as much work in bursts of the unguided search, after which it gives up on a maximum cost.
const MOST_BURSTS: u64 = 3_000;

/// A search for a robot's actions that its caller advances, and can stop at any moment. It reads no clock, so
/// [`Options::time`] only tells it to go on improving. [`Planner::search`](super::Planner::search) makes one.
pub struct PlanSearch {
    robot: Robot,
    problem: Problem,
    budget: Budget,
    /// Each of the two searches, until it has finished.
    unguided: Option<Search>,
    guided: Option<Guided>,
    /// Quickest first, and never empty.
    kept: Vec<Plan>,
    bursts: u64,
}

impl PlanSearch {
    /// Runs the unguided search as far as its first answer, so that there is a plan at every moment.
    pub(super) fn new(
        cube: &Cube,
        robot: &Robot,
        options: &Options,
        unguided: &Unguided,
        tables: Option<Arc<Tables>>,
    ) -> Result<Self, Error> {
        let (problem, budget) = (options.problem(*cube), options.budget());
        // Without a time limit the answer must not depend on the number of threads.
        let threads = if budget.time.is_some() { threads_within(budget.threads) } else { 1 };
        let mut unguided = unguided.search(cube, options, threads)?;
        while unguided.best().is_none() && unguided.advance() == Status::Running {}
        let first = unguided.answers(0.0)?;
        let kept = vec![robot.plan(&first[0]).expect("a robot can make every sequence of its faces")];
        let guided = tables.map(|tables| Guided::new(&problem.relative_start(), tables, threads));
        let mut search =
            Self { robot: robot.clone(), problem, budget, unguided: Some(unguided), guided, kept, bursts: 0 };
        first[1..].iter().for_each(|solution| search.offer(&AxialMove::join_turns(solution.moves())));
        Ok(search)
    }

    /// Works for less than a millisecond.
    pub fn advance(&mut self) -> Status {
        if self.status() == Status::Finished {
            return Status::Finished;
        }
        self.bursts += 1;
        if let Some(mut search) = self.unguided.take() {
            let status = search.advance();
            search.fresh().for_each(|solution| self.offer(&AxialMove::join_turns(solution.moves())));
            let is_given_up =
                self.budget.time.is_none() && self.budget.max_cost.is_some() && self.bursts >= MOST_BURSTS;
            self.unguided = (status == Status::Running && !is_given_up).then_some(search);
        }
        if let Some(mut search) = self.guided.take()
            && let Some(answers) = search.advance(self.cost_to_beat())
        {
            for (least, moves) in answers {
                if least < self.cost_to_beat() {
                    self.offer(&moves);
                }
            }
            self.guided = (search.probes() < self.most_probes()).then_some(search);
        }
        self.status()
    }

    /// The quickest plan so far, whether or not it is within [`Options::max_length`].
    pub fn best(&self) -> &Plan {
        &self.kept[0]
    }

    /// Up to [`Options::count`] plans, quickest first, if the search stops now, after `millis` of work. There is at
    /// least one.
    ///
    /// # Errors
    /// If none takes at most [`Options::max_length`] milliseconds.
    pub fn plans(&self, millis: f64) -> Result<Vec<Plan>, Error> {
        let limit = self.budget.max_cost.unwrap_or(usize::MAX);
        if self.best().cost() > limit {
            let is_stopped = self.status() == Status::Running;
            return Err(SolveError::TooSlow { limit, is_stopped, best: Box::new(self.best().answer(millis)) }.into());
        }
        Ok(self.kept.iter().take_while(|plan| plan.cost() <= limit).cloned().collect())
    }

    /// Keeps the quickest actions for these moves, if they are new and among the quickest, and pass the replay.
    fn offer(&mut self, moves: &[AxialMove]) {
        let Some(places) = self.robot.mechanism.quickest(moves) else { return };
        let actions = || places.iter().map(|&place| &self.robot.actions()[usize::from(place)]);
        let cost: usize = actions().map(|action| action.ms() as usize).sum();
        let place = self.kept.partition_point(|kept| kept.cost() <= cost);
        let mut as_quick = self.kept[..place].iter().rev().take_while(|kept| kept.cost() == cost);
        if place < self.budget.count
            && as_quick.all(|kept| !kept.actions().iter().eq(actions()))
            && let Some(plan) = self.robot.replay(&self.problem.start, &self.problem.target, &places, Method::TwoPhase)
        {
            self.kept.insert(place, plan);
            self.kept.truncate(self.budget.count);
        }
    }

    /// The time that a new plan must be below to be kept.
    fn cost_to_beat(&self) -> u64 {
        self.kept.get(self.budget.count - 1).map_or(u64::MAX, |plan| plan.cost() as u64)
    }

    /// How much work the guided search may do.
    fn most_probes(&self) -> u64 {
        match self.budget {
            Budget { time: Some(_), .. } => u64::MAX,
            Budget { max_cost: Some(_), .. } => MOST_PROBES,
            _ => (self.best().cost() as u64 * PROBES_PER_MS).min(MOST_PROBES),
        }
    }

    fn status(&self) -> Status {
        let is_met = self.budget.max_cost.is_some_and(|limit| self.cost_to_beat() <= limit as u64);
        if is_met || (self.unguided.is_none() && self.guided.is_none()) { Status::Finished } else { Status::Running }
    }
}

impl fmt::Debug for PlanSearch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { budget, kept, .. } = self;
        let mut fields = formatter.debug_struct("PlanSearch");
        fields.field("budget", budget).field("kept", kept).field("status", &self.status()).finish_non_exhaustive()
    }
}
