//! The one place where a search meets the clock.

use std::time::Duration;

use rubik_cube::Options;
use web_time::Instant;

use crate::{Search, Status};

/// A search that also finishes when its time is up. The library runs one to its end, and the page's worker pauses
/// between its bursts of work.
#[derive(Debug)]
pub struct TimedSearch {
    search: Search,
    start: Instant,
    allowed: Duration,
    spent: Duration,
}

impl TimedSearch {
    /// Starts the clock, and then the search that `start` makes.
    pub fn new<E>(options: &Options, start: impl FnOnce() -> Result<Search, E>) -> Result<Self, E> {
        let allowed = options.time.map_or(Duration::MAX, Duration::from_millis);
        Ok(Self { start: Instant::now(), search: start()?, allowed, spent: Duration::ZERO })
    }

    /// Does a burst of work. A time limit is on improving, so it never cuts off a first answer that is about to come.
    pub fn advance(&mut self) -> Status {
        let status = self.search.advance();
        self.spent = self.start.elapsed();
        if self.spent >= self.allowed && !self.search.is_about_to_answer() { Status::Finished } else { status }
    }

    /// The search.
    pub fn search(&self) -> &Search {
        &self.search
    }

    /// The time from the start to the end of the latest burst.
    pub fn spent(&self) -> Duration {
        self.spent
    }

    /// The same, in milliseconds.
    pub fn millis(&self) -> f64 {
        self.spent.as_secs_f64() * 1e3
    }
}
