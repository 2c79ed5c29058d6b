//! The answers that have arrived for one question about one cube.

use rubik_cube::protocol::Listing;
use rubik_cube::{Certifier, Cube, Face, Method, Options, Solution};

use super::{Order, ease};
use crate::state::Report;
use crate::tally::WrongReply;

/// A search for the solver to list the answers of.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// The cube to start from.
    pub cube: Cube,
    /// The goal, the moves, and how many answers to list on each face.
    pub options: Options,
    /// The faces to build the goal on.
    pub bottoms: Vec<Face>,
}

impl Query {
    /// Whether the two differ at most in how far they go, so that the answers of one are answers of the other.
    pub(super) fn is_same_problem(&self, other: &Self) -> bool {
        self.bottoms == other.bottoms && self.options.problem(self.cube) == other.options.problem(other.cube)
    }

    /// Certifies the worker's answers on this side of it.
    pub fn certify(
        &self,
        Listing { first, answers, depth, fraction, millis, is_last }: Listing,
    ) -> Result<Batch, WrongReply> {
        let problem = |bottom| Options { bottom, ..self.options.clone() }.problem(self.cube);
        let certifiers: Vec<_> = self.bottoms.iter().map(|&bottom| Certifier::new(&problem(bottom))).collect();
        let certify = |(bottom, moves)| {
            let certifier = certifiers.iter().find(|certifier| certifier.problem().bottom == bottom)?;
            Solution::replay_with(certifier, moves, Method::Search)
        };
        let solutions = answers.into_iter().map(certify).collect::<Option<_>>().ok_or(WrongReply)?;
        Ok(Batch { first, solutions, depth, fraction, millis, is_last })
    }
}

/// A [`Listing`] whose answers have been certified.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    first: usize,
    solutions: Vec<Solution>,
    depth: usize,
    fraction: f32,
    millis: f64,
    /// Whether the search has ended.
    pub is_last: bool,
}

/// Why no more answers are coming.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// As many have come as were asked for.
    Full,
    /// There are no others.
    Exhausted,
    /// The person stopped the search.
    Stopped,
    /// The search was refused, or broke down, for this reason.
    Failed(String),
}

/// An answer, and how hard it is for the hands.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// The answer.
    pub solution: Solution,
    /// The lower, the easier.
    pub effort: u32,
}

/// What has been found.
#[derive(Debug)]
pub struct Answers {
    /// What was asked.
    pub query: Query,
    /// Cheapest first.
    pub listed: Vec<Listed>,
    /// The cost that is being searched.
    pub depth: usize,
    /// The part of that cost that is done.
    pub fraction: f32,
    /// About how many seconds the rest of it will take, once that can be told.
    pub seconds_left: Option<f64>,
    /// Why the search has ended, if it has.
    pub end: Option<End>,
    /// The time and the part done when this cost was first reported.
    began: (f64, f32),
}

impl Answers {
    pub(super) fn new(query: Query) -> Self {
        Self { query, listed: Vec::new(), depth: 0, fraction: 0.0, seconds_left: None, end: None, began: (0.0, 0.0) }
    }

    /// The places of the answers, sorted.
    pub fn sorted(&self, order: Order) -> Vec<usize> {
        let mut places = Vec::with_capacity(self.listed.len());
        for (place, listed) in self.listed.iter().enumerate() {
            let is_before = |&other: &usize| order == Order::Length || self.listed[other].effort <= listed.effort;
            places.insert(places.partition_point(is_before), place);
        }
        places
    }

    pub(super) fn hear(&mut self, query: &Query, report: Report) {
        let Batch { first, solutions, depth, fraction, millis, is_last } = match report {
            Report::Listed(batch) => batch,
            Report::Failed(reason) => return self.end = Some(End::Failed(reason)),
            _ => return,
        };
        // A search that starts again finds the same answers again. They stay in sight until it has passed them.
        for (place, solution) in (first..).zip(solutions) {
            if self.listed.get(place).is_none_or(|known| known.solution != solution) {
                self.listed.truncate(place);
                self.listed.push(Listed { effort: ease::effort(solution.written()), solution });
            }
        }
        if depth != self.depth || fraction <= self.began.1 {
            self.began = (millis, fraction);
        }
        let seconds = (millis - self.began.0) / 1e3 * f64::from((1.0 - fraction) / (fraction - self.began.1));
        (self.depth, self.fraction, self.seconds_left) = (depth, fraction, seconds.is_finite().then_some(seconds));
        let on = |bottom| self.listed.iter().filter(|listed| listed.solution.problem().bottom == bottom).count();
        let is_full = query.bottoms.iter().any(|&bottom| Some(on(bottom)) >= query.options.count);
        self.end = is_last.then_some(if is_full { End::Full } else { End::Exhausted });
    }
}
