//! Planning from start to finish, in one call. This is where a robot's search meets the clock.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use rubik_cube::{Cube, Options};
use rubik_tables::BuildProgress;
use web_time::Instant;

use super::guided::{Build, Tables};
use super::unguided::Unguided;
use super::{Plan, PlanSearch, Robot};
use crate::{Error, SolveError, Status};

/// The least that the tables can take.
const LEAST_MEMORY: u64 = 1_000_000;

/// The most plans that a search keeps.
const MOST_PLANS: usize = 1_000;

/// A robot and its tables, ready for any number of cubes on any number of threads.
///
/// Of the [`Options`] it reads `to`, `time`, `count`, `memory`, `threads`, and `max_length`, which is then the robot's
/// time in milliseconds. Without `time`, the same cube always gets the same plan.
#[derive(Clone)]
pub struct Planner {
    robot: Robot,
    options: Options,
    unguided: Unguided,
    /// Those of the guided search, unless the unguided one is enough.
    tables: Option<Arc<Tables>>,
}

impl Planner {
    /// The most bytes that the tables take when [`Options::memory`] does not say.
    pub const DEFAULT_MEMORY: u64 = 128_000_000;

    /// Builds the robot's tables in memory. Nothing is read from disk or written to it.
    ///
    /// # Errors
    /// If an option does not go with a robot, or the tables do not fit in memory.
    pub fn new(robot: &Robot, options: &Options) -> Result<Self, Error> {
        Self::with_progress(robot, options, drop)
    }

    /// Like [`Self::new`], and reports about every 20 ms the fraction that is done of the table being built. There may
    /// be two.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn with_progress(robot: &Robot, options: &Options, mut report: impl FnMut(f32)) -> Result<Self, Error> {
        check(options)?;
        let memory = options.memory.unwrap_or(Self::DEFAULT_MEMORY);
        let unguided = Unguided::new(robot, options.memory, memory, &mut report)?;
        let mut tables = None;
        if !unguided.is_enough {
            let mut build = Build::new(robot, memory - unguided.bytes())?;
            while let BuildProgress::Building(fraction) = build.advance() {
                report(fraction);
            }
            tables = Some(Arc::new(build.finish()));
        }
        Ok(Self { robot: robot.clone(), options: options.clone(), unguided, tables })
    }

    /// The same robot and tables with other options, whose `memory` is not read.
    ///
    /// # Errors
    /// If an option does not go with a robot.
    pub fn with_options(&self, options: &Options) -> Result<Self, Error> {
        check(options)?;
        Ok(Self { options: options.clone(), ..self.clone() })
    }

    /// The quickest plan that it finds for one cube, which the robot holds as the cube is written: U up and F in front.
    ///
    /// # Errors
    /// If [`Options::max_length`] is unmet.
    pub fn plan(&self, cube: &Cube) -> Result<Plan, Error> {
        self.plans(cube).map(|mut plans| plans.swap_remove(0))
    }

    /// The best [`Options::count`] plans that it finds, quickest first. There is at least one.
    ///
    /// # Errors
    /// As for [`Self::plan`].
    pub fn plans(&self, cube: &Cube) -> Result<Vec<Plan>, Error> {
        self.plans_watched(cube, |_, _| ControlFlow::Continue(()))
    }

    /// Gives what [`Self::plans`] does, and shows `watch` the search and the time spent after each burst of work. If
    /// `watch` breaks, the search ends as if its time had run out.
    ///
    /// # Errors
    /// As for [`Self::plan`].
    pub fn plans_watched(
        &self,
        cube: &Cube,
        mut watch: impl FnMut(&PlanSearch, Duration) -> ControlFlow<()>,
    ) -> Result<Vec<Plan>, Error> {
        let (start, allowed) = (Instant::now(), self.options.time.map_or(Duration::MAX, Duration::from_millis));
        let mut search = self.search(cube)?;
        while search.advance() == Status::Running
            && start.elapsed() < allowed
            && watch(&search, start.elapsed()).is_continue()
        {}
        search.plans(start.elapsed().as_secs_f64() * 1e3)
    }

    /// A search that the caller advances.
    ///
    /// # Errors
    /// If the two-phase method, which finds the first plan, refuses the options.
    pub fn search(&self, cube: &Cube) -> Result<PlanSearch, Error> {
        PlanSearch::new(cube, &self.robot, &self.options, &self.unguided, self.tables.clone())
    }
}

/// Refuses an option that a robot's search would otherwise have to ignore.
fn check(options: &Options) -> Result<(), SolveError> {
    let &Options { to, max_length, time, count, memory, threads, .. } = options;
    if *options != (Options { to, max_length, time, count, memory, threads, ..Options::default() }) {
        let message = "A robot's description sets its moves and what they cost, so it takes no method, moves, metric \
                       or goal.";
        return Err(SolveError::Option(message.to_owned()));
    }
    if count.is_some_and(|count| !(1..=MOST_PLANS).contains(&count)) {
        return Err(SolveError::Limit(format!("For a robot, the count must be from 1 to {MOST_PLANS} answers.")));
    }
    if memory.is_some_and(|memory| memory < LEAST_MEMORY) {
        return Err(SolveError::Limit("A robot's tables need at least 1 MB of memory.".to_owned()));
    }
    Ok(())
}

impl fmt::Debug for Planner {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Planner")
            .field("robot", &self.robot)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
