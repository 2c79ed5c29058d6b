//! Asking for a solution, and deciding which replies to take.
//!
//! The state only says which search it wants. Whoever runs it reports back under the search's id, and a report for
//! any other id is dropped, so a late reply is never installed.

use rubik_cube::{Colour, Cube, Face, Method, Options, Solution};

use super::{Notice, Plan, State};

/// How long the default solve goes on shortening its answer, in milliseconds.
const IMPROVING_TIME: u64 = 1000;

/// A search that is wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// Tells it from every other search.
    pub id: u32,
    /// The cube to solve.
    pub cube: Cube,
    /// How to solve it.
    pub options: Options,
    /// How much of a table has been built, while the search waits for one.
    pub preparing: Option<f32>,
    /// How much of the search has been done, if that is known.
    pub progress: Option<f32>,
}

/// News of a search.
#[derive(Clone, Debug)]
pub enum Report {
    /// This much of a table has been built.
    Preparing(f32),
    /// This much of the search has been done, if that is known.
    Progress(Option<f32>),
    /// An answer, or a better bound for one. The search goes on.
    Found(Solution),
    /// The search is over, with its best answer or the reason that it has none.
    Done(Result<Solution, String>),
}

impl State {
    /// What Solve asks for when `method` is chosen.
    pub fn options(&self, method: Method) -> Options {
        let time = (method == Method::TwoPhase).then_some(IMPROVING_TIME);
        // White comes first however the cube is held, or a slip while it is upside down would start on yellow.
        let is_white = |&face: &Face| self.position.scheme[face] == Colour::White;
        let first_layer = Face::ALL.into_iter().find(is_white).filter(|_| method.teaches()).unwrap_or(Face::U);
        let beam = self.beam.filter(|_| method == Method::Learned);
        Options { method, to: self.target, time, beam, first_layer, ..Options::default() }
    }

    pub(super) fn begin_search(&mut self, options: Options) {
        self.searches_begun += 1;
        self.is_playing = false;
        let (id, cube) = (self.searches_begun, self.position.cube);
        self.search = Some(Search { id, cube, options, preparing: None, progress: None });
    }

    /// Takes news of the search with this id, unless that search is no longer wanted.
    pub fn report(&mut self, id: u32, report: Report) {
        let Some(search) = self.search.as_mut().filter(|search| search.id == id) else { return };
        search.preparing = None;
        match report {
            Report::Preparing(fraction) => search.preparing = Some(fraction),
            Report::Progress(fraction) => search.progress = fraction,
            Report::Found(solution) => self.offer(solution),
            Report::Done(outcome) => {
                match outcome {
                    Ok(solution) => self.offer(solution),
                    Err(reason) => self.notice = Some(Notice::Trouble(reason)),
                }
                self.search = None;
            }
        }
    }

    /// Keeps the shorter of the plan and a new solution, with the better of their bounds.
    fn offer(&mut self, found: Solution) {
        let Some(search) = &self.search else { return };
        let (cube, target) = (search.cube, search.options.to);
        if *found.cube() != cube || cube.after_all(found.moves()) != target {
            return;
        }
        let plan = match &self.plan {
            None => Plan::new(found, self.position.scheme),
            Some(plan) => {
                let known = plan.solution();
                let is_shorter = plan.place() == 0 && found.moves().len() < known.moves().len();
                let best = if is_shorter || found.moves() == known.moves() { &found } else { known };
                let best = best.clone().with_bound(found.bound()).with_bound(known.bound());
                Plan::new(best, plan.start().scheme).at(plan.place())
            }
        };
        self.take_up(plan);
    }
}
