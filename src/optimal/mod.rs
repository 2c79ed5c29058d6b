//! The optimal method: two-phase looks for a short answer, while an exhaustive search rules out one length after
//! another. They meet at a shortest answer, and if two-phase has found it, the dearest length is never searched.

mod iteration;
mod node;
mod pruner;
mod thread;

use rubik_cube::{Cube, Options, Problem, Share};
use rubik_tables::optimal::{Size, TABLES};
use rubik_tables::rules::Rules;

use crate::engine::{Engine, GODS_NUMBER, threads_within};
use crate::findings::Findings;
use crate::tables::{self, LoadedTable, Tables};
use crate::two_phase::{ANY_COST, Chosen, TwoPhaseSearch};
use crate::{Status, TableError};
use iteration::{Iteration, Outcome};
use thread::SearchThread;

/// The probes in a burst on each thread: about 7 ms natively, and twice that as WebAssembly.
const BURST: u64 = 1_000_000;

/// How many times more sequences there are of each length than of the one before.
const BRANCHING: f64 = 13.35;

/// What two-phase may spend before an iteration, as a part of the iteration's expected work.
///
/// Its chance of success falls off quickly, so it goes first. With this much it finds about four shortest answers in
/// five, and ten times as much finds few more.
const TWO_PHASE_PART: f64 = 0.1;

/// Two thirds of all cubes need 18 turns, so this is usually the last length to rule out.
const USUAL_LAST_LENGTH: usize = 17;

pub(crate) struct Optimal {
    cube: Cube,
    size: Size,
    table: LoadedTable,
    max_length: Option<usize>,
    share: Share,
    two_phase: TwoPhaseSearch,
    /// How many probes two-phase may have made in all before the iteration begins.
    two_phase_budget: u64,
    /// Every shorter length has been ruled out.
    iteration: Iteration,
    threads: Vec<SearchThread>,
}

impl Optimal {
    pub fn new(problem: &Problem, options: &Options, tables: &Tables, share: Share) -> Result<Self, TableError> {
        let cube = &problem.relative_start();
        let allowed = tables::wanted(options).map_or(0, |table| table.bytes);
        let mut usable = Size::ALL.into_iter().zip(TABLES).rev().filter(|(_, table)| table.bytes <= allowed);
        let found = usable.find_map(|(size, table)| Some((size, tables.get(table)?.clone())));
        let (size, table) = found.ok_or(TableError::Missing { bytes: TABLES[0].bytes })?;
        let threads = threads_within(options.threads);
        Ok(Self {
            cube: *cube,
            size,
            table,
            max_length: options.max_length,
            share,
            two_phase: TwoPhaseSearch::new(cube, Chosen::new(Rules::FACE_TURNS, tables, u64::MAX)?, threads),
            two_phase_budget: 0,
            iteration: Iteration::new(cube, 0, size.depth(), share),
            threads: (0..threads).map(|_| SearchThread::default()).collect(),
        })
    }

    fn improve(&mut self, findings: &mut Findings) {
        let limit = findings.best_cost().map_or(ANY_COST, |best| best.saturating_sub(1));
        self.two_phase.advance(limit, 0).for_each(|turns| findings.offer(&turns));
        if !self.two_phase.has_work(limit) {
            self.two_phase_budget = 0;
        }
    }

    fn exhaust(&mut self, findings: &mut Findings) {
        match self.iteration.advance(&self.size.pruning_tables(self.table.contents()), &mut self.threads, BURST) {
            Outcome::Unfinished => {}
            Outcome::Found(moves) => findings.offer(&moves),
            Outcome::Exhausted => {
                let work: u64 = self.threads.iter().map(SearchThread::work).sum();
                self.two_phase_budget = (TWO_PHASE_PART * BRANCHING * work as f64) as u64;
                self.iteration = Iteration::new(&self.cube, self.iteration.length + 1, self.size.depth(), self.share);
            }
        }
    }

    /// The part of the expected work that is done, counted in sequences. It falls if the cube proves harder than most.
    fn fraction(&self, longest_wanted: usize) -> f32 {
        let (length, shorter_than) = (self.iteration.length, |length: usize| BRANCHING.powi(length as i32));
        let done = shorter_than(length) + self.iteration.fraction() * (shorter_than(length + 1) - shorter_than(length));
        (done / shorter_than(longest_wanted.min(USUAL_LAST_LENGTH).max(length) + 1)) as f32
    }
}

impl Engine for Optimal {
    fn advance(&mut self, findings: &mut Findings) -> Status {
        if findings.best_cost().is_none() || self.two_phase.probes() < self.two_phase_budget {
            self.improve(findings);
        } else {
            self.exhaust(findings);
        }
        findings.rule_out_in_share(self.share, self.iteration.length);
        let best = findings.best_cost();
        let is_met = self.max_length.zip(best).is_some_and(|(limit, best)| best <= limit);
        let longest_wanted = self.max_length.unwrap_or(usize::MAX).min(GODS_NUMBER);
        let is_over =
            is_met || self.iteration.length > longest_wanted || best.is_some_and(|best| best <= self.iteration.length);
        let longest_wanted = longest_wanted.min(best.unwrap_or(usize::MAX).saturating_sub(1));
        findings.fraction = Some(if is_over { 1.0 } else { self.fraction(longest_wanted) });
        if is_over { Status::Finished } else { Status::Running }
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}
