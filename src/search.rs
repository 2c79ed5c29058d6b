//! One problem being solved, a burst of work at a time. This is where a method's findings become answers or an error.

use std::fmt;

use rubik_cube::{Answer, Bound, Budget, Cube, Method, Options, Problem, Share, ShareBound, Solution};

use crate::engine::{self, Engine};
use crate::findings::Findings;
use crate::general::General;
use crate::tables::Tables;
use crate::{Error, Shortfall, SolveError};

/// Whether a search has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Another burst of work may find more.
    Running,
    /// Nothing is left to do.
    Finished,
}

/// A search that its caller advances, and can stop at any moment. It reads no clock, so
/// [`Options::time`] only tells it to go on improving.
///
/// ```
/// use rubik::tables::Tables;
/// use rubik::{Options, Search, Status};
///
/// let mut search = Search::new(&"R U F".parse()?, &Options::default(), &Tables::default())?;
/// while search.advance() == Status::Running {
///     println!("none under {}", search.at_least());
/// }
/// assert!(search.outcome(0.0)?.is_shortest());
/// # Ok::<(), rubik::Error>(())
/// ```
pub struct Search {
    problem: Problem,
    budget: Budget,
    method: Method,
    engine: Box<dyn Engine>,
    findings: Findings,
    status: Status,
}

impl Search {
    /// Prepares to solve `cube`.
    ///
    /// # Errors
    /// If the method cannot honour an option, or needs a table that `tables` lacks.
    pub fn new(cube: &Cube, options: &Options, tables: &Tables) -> Result<Self, Error> {
        Self::of_share(cube, options, tables, Share::WHOLE)
    }

    /// Prepares one share of an optimal search. Unless that is the whole, its only bound is [`Self::share_bound`].
    #[doc(hidden)]
    pub fn of_share(cube: &Cube, options: &Options, tables: &Tables, share: Share) -> Result<Self, Error> {
        let problem = options.problem(*cube);
        Ok(Self::with_engine(problem, options, engine::start(&problem, options, tables, share)?))
    }

    /// Prepares the general search to stream `count` answers, of which it keeps only the best.
    pub(crate) fn listing(cube: &Cube, options: &Options, count: usize, tables: &Tables) -> Result<Self, Error> {
        engine::check(options)?;
        let problem = options.problem(*cube);
        let engine = General::new(&problem, Budget { count, ..options.budget() }, options.memory, tables)?;
        Ok(Self::with_engine(problem, &Options { count: None, ..options.clone() }, Box::new(engine)))
    }

    fn with_engine(problem: Problem, options: &Options, engine: Box<dyn Engine>) -> Self {
        let (budget, method) = (options.budget(), engine::method_for(options));
        let findings = Findings::new(problem, method, budget.count);
        Self { problem, budget, method, engine, findings, status: Status::Running }
    }

    /// Works for at most about 20 ms.
    pub fn advance(&mut self) -> Status {
        self.findings.fresh.clear();
        if self.status == Status::Running {
            self.status = self.engine.advance(&mut self.findings);
        }
        self.status
    }

    /// The answers that the latest [`Self::advance`] added to the best so far. Reading them after each call gives the
    /// answers as a stream.
    pub fn fresh(&self) -> impl Iterator<Item = Solution> {
        let bound = self.bound();
        self.findings.fresh.iter().map(move |solution| solution.clone().with_bound(bound))
    }

    /// The best answer so far.
    pub fn best(&self) -> Option<Solution> {
        self.findings.answers().next()
    }

    /// The lower bound established so far.
    pub fn bound(&self) -> Bound {
        self.findings.bound()
    }

    /// The cost that no answer is below, by [`Self::bound`].
    pub fn at_least(&self) -> usize {
        self.bound().cost()
    }

    /// What has been established of this share alone, if the search is split.
    #[doc(hidden)]
    pub fn share_bound(&self) -> Option<ShareBound> {
        self.findings.share_bound
    }

    /// An estimate of the part of the work that is done, if the method has one.
    pub fn fraction(&self) -> Option<f32> {
        self.findings.fraction
    }

    /// The cost of the answers that it is looking for, if the method lists them cheapest first.
    pub fn depth(&self) -> Option<usize> {
        self.findings.depth
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// The best answer if the search stops now, after `millis` of work.
    ///
    /// # Errors
    /// As for [`Self::answers`].
    pub fn outcome(&self, millis: f64) -> Result<Solution, Error> {
        self.answers(millis).map(|mut answers| answers.swap_remove(0))
    }

    /// Up to [`Options::count`] answers, cheapest first, if the search stops now, after `millis` of work. There is at
    /// least one.
    ///
    /// # Errors
    /// If [`Options::max_length`] is unmet, or the network has found nothing.
    pub fn answers(&self, millis: f64) -> Result<Vec<Solution>, Error> {
        let limit = self.budget.max_cost;
        let is_within = |cost: usize| limit.is_none_or(|limit| cost <= limit);
        let mut answers: Vec<_> = self.findings.answers().take_while(|solution| is_within(solution.cost())).collect();
        // The proved code stands in only for a method that should have answered. Otherwise it would hide a miss.
        if answers.is_empty() && limit.is_none() && self.engine.answers_at_once() {
            answers.extend(Solution::fallback(&self.problem).map(|solution| solution.with_bound(self.bound())));
        }
        if !answers.is_empty() {
            return Ok(answers);
        }
        let shortfall = match self.status {
            _ if !is_within(self.at_least()) => Shortfall::Impossible,
            Status::Running => Shortfall::Stopped,
            Status::Finished => Shortfall::Missed,
        };
        let best = self.best().map(|solution| Box::new(Answer::new(&solution, millis)));
        let limit = limit.map(|limit| (limit, self.problem.metric));
        Err(SolveError::Unmet { shortfall, method: self.method, limit, best }.into())
    }

    /// Whether the first answer is still to come, and is worth waiting for because it takes only a moment.
    pub(crate) fn is_about_to_answer(&self) -> bool {
        self.findings.best_cost().is_none() && self.engine.answers_at_once()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { budget, findings, status, .. } = self;
        let mut fields = formatter.debug_struct("Search");
        fields.field("budget", budget).field("findings", findings).field("status", status).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use rubik_cube::{ErrorKind, Moves};

    use super::*;

    /// Offers these answers, claims this bound, and finishes.
    struct Scripted {
        answers: &'static [&'static str],
        at_least: usize,
        answers_at_once: bool,
    }

    const LIAR: Scripted = Scripted { answers: &["R U"], at_least: 2, answers_at_once: true };
    const GIVES_UP: Scripted = Scripted { answers: &[], ..LIAR };

    impl Engine for Scripted {
        fn advance(&mut self, findings: &mut Findings) -> Status {
            self.answers.iter().for_each(|moves| findings.offer(moves.parse::<Moves>().unwrap()));
            findings.rule_out_below(self.at_least);
            Status::Finished
        }

        fn answers_at_once(&self) -> bool {
            self.answers_at_once
        }
    }

    fn finished(options: &Options, engine: Scripted) -> Search {
        let mut search = Search::with_engine(options.problem("U D F".parse().unwrap()), options, Box::new(engine));
        assert_eq!(search.advance(), Status::Finished);
        search
    }

    fn outcome(options: &Options, engine: Scripted) -> Result<Solution, Error> {
        let solution = finished(options, engine).outcome(0.0)?;
        assert!(solution.cube().after_all(solution.moves()).is_solved());
        Ok(solution)
    }

    #[test]
    fn a_wrong_answer_from_any_method_ends_in_the_proved_answer_and_no_bound() {
        for method in Method::CHOICES {
            let solution = outcome(&Options { method, ..Options::default() }, LIAR).unwrap();
            assert_eq!((solution.method(), solution.at_least()), (Method::Fallback, 0));
        }
    }

    #[test]
    fn a_bound_that_the_answer_refutes_is_dropped() {
        let search = finished(&Options::default(), Scripted { answers: &["F' U' D'"], at_least: 4, ..LIAR });
        assert_eq!((search.at_least(), search.outcome(0.0).unwrap().at_least()), (0, 0));
    }

    #[test]
    fn a_search_that_gives_up_ends_in_the_proved_answer_unless_that_would_hide_a_miss() {
        assert_eq!(outcome(&Options::default(), GIVES_UP).unwrap().method(), Method::Fallback);
        let may_miss = Scripted { answers_at_once: false, ..GIVES_UP };
        assert_eq!(outcome(&Options::default(), may_miss).unwrap_err().kind(), ErrorKind::Missed);
    }

    #[test]
    fn only_an_established_bound_is_reported_as_no_solution() {
        let within = |limit| Options { max_length: Some(limit), ..Options::default() };
        assert_eq!(outcome(&within(1), GIVES_UP).unwrap_err().kind(), ErrorKind::NoSolution);
        assert_eq!(outcome(&within(2), GIVES_UP).unwrap_err().kind(), ErrorKind::Missed);
        let error = outcome(&within(1), LIAR).unwrap_err();
        assert_eq!((error.kind(), error.best().unwrap().method), (ErrorKind::Missed, Method::Fallback));
    }

    #[test]
    fn the_cheapest_answers_are_kept_once_each_and_stream_as_they_are_found() {
        let answers = &["F U2 U2 F2 U' D'", "F2 F U' D'", "F' U' D'", "F' U' D'", "F' D' U'", "F F2 U' D'"];
        let mut search = finished(&Options { count: Some(3), ..Options::default() }, Scripted { answers, ..LIAR });
        let kept: Vec<_> = search.answers(0.0).unwrap().iter().map(Solution::to_string).collect();
        assert_eq!(kept, ["F' U' D'", "F' D' U'", "F2 F U' D'"]);
        assert_eq!(search.fresh().map(|solution| solution.cost()).collect::<Vec<_>>(), [6, 4, 3, 3]);
        search.advance();
        assert_eq!(search.fresh().count(), 0);
    }
}
