//! The general search: every answer to any goal, in any moves and any metric, cheapest first.
//!
//! It meets in the middle. A [perimeter](perimeter) of Bloom filters holds the positions near the goal, and iterative
//! deepening from the start enters it only where a filter allows. A filter errs only by holding too much, so no answer
//! is lost, and which answers come out, in what order, depends on neither the memory nor the threads.

mod builder;
mod explored;
mod grammar;
mod group;
mod iteration;
mod perimeter;
mod position;
mod quick;
mod rule;
mod walker;

use std::sync::Arc;

use rayon::prelude::*;
use rubik_cube::{Budget, Move, Problem};

use crate::engine::{Engine, threads_within};
use crate::findings::Findings;
use crate::tables::Tables;
use crate::{SolveError, Status};
use builder::Filters;
use grammar::MOST_COST;
use iteration::{Iteration, TASKS_EACH};
pub(crate) use perimeter::LatestPerimeter;
use perimeter::Perimeter;
use position::Position;
pub(crate) use quick::Quick;
use walker::{Branch, Pruning};

/// The probes in a burst on each thread: about 5 ms natively, and twice that as WebAssembly.
const BURST: usize = 1 << 20;

/// What the filters may take when the options do not say.
const DEFAULT_MEMORY: u64 = if cfg!(target_arch = "wasm32") { 250_000_000 } else { 1_000_000_000 };

pub(crate) struct General {
    perimeter: Arc<Perimeter>,
    start: Position,
    opening: Option<Move>,
    memory: u64,
    threads: usize,
    /// How many more answers are wanted.
    wanted: usize,
    /// The cost of the answers that are being looked for, and the highest that will be.
    cost: usize,
    last_cost: usize,
    /// The search at that cost, once it has begun, and its work outside the perimeter.
    iteration: Option<(Iteration, f64)>,
    /// The part of all sequences that the last iteration had to visit, since the rest had a move that changes nothing.
    density: f64,
}

impl General {
    pub fn new(problem: &Problem, budget: Budget, memory: Option<u64>, tables: &Tables) -> Result<Self, SolveError> {
        let start = Position::new(&problem.goal, &problem.goal.worn_by(&problem.held_start()));
        let memory = memory.unwrap_or(DEFAULT_MEMORY);
        let perimeter = tables.perimeter.serving(problem, start, memory);
        if !perimeter.is_reachable_from(start) {
            return Err(SolveError::Unreachable(problem.moves));
        }
        // The goal may come only at the end, so a start that meets it has just the empty answer.
        let last_cost = if perimeter.appearances.contains(&start) { 0 } else { budget.max_cost.unwrap_or(MOST_COST) };
        Ok(Self {
            perimeter,
            start,
            opening: problem.opening(),
            memory,
            threads: budget.threads,
            wanted: budget.count,
            cost: 0,
            last_cost: last_cost.min(MOST_COST),
            iteration: None,
            density: 1.0,
        })
    }

    /// How many sequences lead from the start to the edge of a perimeter of this radius.
    fn sequences_outside(&self, radius: usize) -> f64 {
        self.perimeter.grammar.sequences_within[self.cost.saturating_sub(radius)]
    }

    /// Whether the next filter costs less than it would save now and would have saved so far. That never wastes more
    /// than about half the time, however many more costs and cubes are to come.
    fn is_worth_deepening(&self, filters: &Filters) -> bool {
        let to_do = 1.0 - self.iteration.as_ref().map_or(0.0, |(iteration, _)| iteration.fraction());
        let spared = self.sequences_outside(filters.radius()) - self.sequences_outside(filters.radius() + 1);
        filters.radius() < self.cost && to_do * self.density * spared + filters.regret >= filters.next_work
    }

    /// Asking for threads starts rayon's pool, which a small search is better off without.
    fn threads_for(&self, work: f64) -> usize {
        if work > 2.0 * BURST as f64 { threads_within(self.threads) } else { 1 }
    }

    fn begin_iteration(&self, filters: &Filters) -> Iteration {
        let threads = self.threads_for(self.density * self.sequences_outside(filters.radius()));
        let is_small = |&sequences: &f64| self.density * sequences < (BURST / TASKS_EACH) as f64;
        let small_cost = filters.radius() + self.perimeter.grammar.sequences_within.partition_point(is_small);
        let task_cost = if threads > 1 { small_cost.saturating_sub(1).min(self.cost) } else { self.cost };
        Iteration::new(self.start, self.cost, task_cost, threads)
    }

    /// Lists those of the sequences that are answers.
    fn list(&mut self, sequences: Vec<Branch>, findings: &mut Findings) {
        let Perimeter { grammar, appearances, .. } = &*self.perimeter;
        for Branch { steps, .. } in sequences {
            let letters: Vec<u8> =
                steps.iter().flat_map(|&step| &grammar.spellings[usize::from(step)]).copied().collect();
            if self.wanted > 0 && rule::is_answer(&grammar.letters, self.start, appearances, &letters) {
                let moves = letters.iter().map(|&letter| grammar.letters[usize::from(letter)].movement);
                findings.list(self.opening.into_iter().chain(moves).collect());
                self.wanted -= 1;
            }
        }
    }
}

impl Engine for General {
    /// A burst lists answers of one cost only: the [depth](Findings::depth) that the burst before it left.
    fn advance(&mut self, findings: &mut Findings) -> Status {
        let filters = self.perimeter.filters();
        if self.is_worth_deepening(&filters) {
            let threads = self.threads_for(filters.next_work);
            if self.perimeter.deepen(filters.radius(), threads) {
                return Status::Running;
            }
        }
        let (mut iteration, mut work) = self.iteration.take().unwrap_or_else(|| (self.begin_iteration(&filters), 0.0));
        let mut sequences = Vec::new();
        let burst = iteration.advance(&Pruning::new(&self.perimeter, &filters), self.wanted, &mut sequences) as f64;
        self.perimeter.charge(burst);
        self.list(sequences, findings);
        work += burst;
        findings.fraction = Some(iteration.fraction() as f32);
        if !iteration.is_finished() {
            self.iteration = Some((iteration, work));
        } else if self.wanted > 0 {
            self.density = ((work + 1.0) / self.sequences_outside(filters.radius())).min(1.0);
            self.cost += 1;
            findings.fraction = Some(0.0);
        }
        findings.depth = Some(self.cost);
        findings.rule_out_below(self.cost.min(findings.best_cost().unwrap_or(usize::MAX)));
        if self.wanted == 0 || self.cost > self.last_cost { Status::Finished } else { Status::Running }
    }

    fn answers_at_once(&self) -> bool {
        false
    }
}

/// Does some work on each item, on at most so many threads.
fn each<T: Send>(items: &mut [T], threads: usize, work: &(dyn Fn(&mut T) + Sync)) {
    if cfg!(target_arch = "wasm32") || threads == 1 || items.len() < 2 {
        items.iter_mut().for_each(work);
    } else {
        // Each thread takes the next item when it is free, since they differ in length.
        let items = std::sync::Mutex::new(items.iter_mut());
        let next = || items.lock().ok()?.next();
        (0..threads).into_par_iter().for_each(|_| std::iter::from_fn(next).for_each(work));
    }
}
