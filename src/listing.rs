//! Every answer to a problem, as a stream that holds only the latest few in memory.

use std::collections::VecDeque;
use std::time::Duration;

use rubik_cube::{Cube, Face, Method, Options, Solution};

use crate::tables::Tables;
use crate::{Error, Search, SolveError, Status, TimedSearch};

/// How many answers are listed when neither a count nor a maximum length is given.
const DEFAULT_COUNT: usize = 10;

/// The answers to a problem, cheapest first. Each is certified as it is found.
///
/// It lists [`Options::count`] of them, or all within [`Options::max_length`], or else ten. As an iterator it works
/// until it has the next answer. [`Self::advance`] works for a moment only, so that its caller can show progress or stop.
///
/// ```
/// use rubik::Options;
///
/// let ua_perm = "R2 U R U R' U' R' U' R' U R'".parse()?;
/// let options = Options { moves: "R U".parse()?, max_length: Some(13), ..Options::default() };
/// let costs: Vec<_> = rubik::search(&ua_perm, &options)?.map(|answer| answer.cost()).collect();
/// assert_eq!(costs, [11, 13, 13, 13, 13]);
/// # Ok::<(), rubik::Error>(())
/// ```
#[derive(Debug)]
pub struct Listing {
    /// Those that have more to do, one for each bottom face.
    running: Vec<TimedSearch>,
    /// The one that finished last.
    finished: Option<TimedSearch>,
    /// Answers that have been found and not yet taken.
    ready: VecDeque<Solution>,
    has_answered: bool,
    /// The cost that was being searched when the time ran out.
    cut_short_at: Option<usize>,
}

impl Listing {
    /// Lists the answers with each of `bottoms` in place of [`Options::bottom`], which compares colours. The count is
    /// for each of them. One on which the moves cannot reach the goal is left out.
    ///
    /// # Errors
    /// If an option cannot be honoured, or the moves cannot reach the goal on any of them.
    pub fn new(cube: &Cube, options: &Options, bottoms: &[Face], tables: &Tables) -> Result<Self, Error> {
        if !matches!(options.method, Method::TwoPhase | Method::Optimal | Method::Search) {
            return Err(SolveError::Option(format!("The {} method cannot list every answer.", options.method)).into());
        }
        let count = options.count.unwrap_or(if options.max_length.is_some() { usize::MAX } else { DEFAULT_COUNT });
        let (mut running, mut refusal) = (Vec::new(), None);
        for &bottom in bottoms {
            let options = Options { method: Method::Search, bottom, ..options.clone() };
            match TimedSearch::new(&options, || Search::listing(cube, &options, count, tables)) {
                Ok(search) => running.push(search),
                Err(error) => refusal = Some(error),
            }
        }
        match refusal {
            Some(error) if running.is_empty() => Err(error),
            _ => Ok(Self { running, finished: None, ready: VecDeque::new(), has_answered: false, cut_short_at: None }),
        }
    }

    /// Works for at most about 20 ms, and gives the answers that are new.
    pub fn advance(&mut self) -> impl Iterator<Item = Solution> {
        self.work();
        self.ready.drain(..)
    }

    fn work(&mut self) {
        let Some(next) = self.next_search() else { return };
        let timed = &mut self.running[next];
        let status = timed.advance();
        self.ready.extend(timed.search().fresh());
        self.has_answered |= !self.ready.is_empty();
        if status == Status::Finished {
            let is_cut_short = timed.search().status() == Status::Running;
            self.cut_short_at = self.cut_short_at.or(timed.search().depth().filter(|_| is_cut_short));
            self.finished = Some(self.running.remove(next));
        }
    }

    /// Always advancing the search that is at the lowest cost keeps the answers of them all in order.
    fn next_search(&self) -> Option<usize> {
        (0..self.running.len()).min_by_key(|&index| self.running[index].search().depth())
    }

    /// Whether there is more to do.
    pub fn status(&self) -> Status {
        if self.running.is_empty() { Status::Finished } else { Status::Running }
    }

    /// Whether [`Options::time`] ran out before the answers did.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short_at.is_some()
    }

    /// The search that is at work, or else the last one that was.
    fn current(&self) -> Option<&TimedSearch> {
        self.next_search().map(|next| &self.running[next]).or(self.finished.as_ref())
    }

    /// The cost of the answers that it is looking for. Those that cost less have all been found, up to the count.
    pub fn depth(&self) -> usize {
        self.cut_short_at.or_else(|| self.current()?.search().depth()).unwrap_or(0)
    }

    /// An estimate of the part of the work at that cost that is done.
    pub fn fraction(&self) -> f32 {
        let done = self.running.iter().filter(|timed| timed.search().depth() > Some(self.depth())).count();
        let part = self.current().and_then(|timed| timed.search().fraction()).unwrap_or(0.0);
        (done as f32 + part) / self.running.len().max(1) as f32
    }

    /// The time from its start to the end of its latest work.
    pub fn spent(&self) -> Duration {
        self.running.iter().chain(&self.finished).map(TimedSearch::spent).max().unwrap_or_default()
    }

    /// Why it has found no answer, if it has found none.
    pub fn shortfall(&self) -> Option<Error> {
        self.current().filter(|_| !self.has_answered)?.search().answers(0.0).err()
    }
}

impl Iterator for Listing {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        while self.ready.is_empty() && self.status() == Status::Running {
            self.work();
        }
        self.ready.pop_front()
    }
}

/// Lists the answers for one cube. For many cubes, [`Solver::search`](crate::Solver::search) builds the tables once.
///
/// # Errors
/// If an option cannot be honoured, or the moves cannot reach the goal.
pub fn search(cube: &Cube, options: &Options) -> Result<Listing, Error> {
    Listing::new(cube, options, &[options.bottom], &Tables::default())
}
