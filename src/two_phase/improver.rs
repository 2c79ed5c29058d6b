//! The two-phase search proper: it finds short answers quickly, and says nothing of whether they are shortest.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use rubik_cube::{Cube, Share, Turns};
use rubik_tables::packed::Packed;
use rubik_tables::two_phase::Coset;

use super::SLICE;
use super::batch::Context;
use super::direction::Direction;
use super::embedded::{self, Largest};
use super::thread::{SearchThread, Wanted};
use crate::Status;
use crate::tables::Tables;

/// The probes in each thread's slice, when there are several: enough to dwarf the cost of waking them.
const SHARED_SLICE: u64 = 400_000;

pub(crate) struct Improver {
    pub(super) tables: Largest,
    lanes: Vec<SearchThread>,
    best: Option<Turns>,
    /// An answer this short is returned at once, and the rest of its batch is dropped.
    pub(super) enough: usize,
}

impl Improver {
    pub fn new(cube: &Cube, tables: &Tables, threads: usize) -> Self {
        let tables = Largest::new(tables);
        let (directions, length) = dispatch!(Level::new(), simd => {
            let context = Context { simd, moves: embedded::moves(), perimeters: tables.perimeters() };
            let directions = Direction::all(simd, Packed::new(cube.pieces()));
            (directions, shortest_phase_one(&context, &directions))
        });
        // Asking about the pool starts it, which one thread has no need to do.
        let count = if threads > 1 { threads.min(rayon::current_num_threads()) } else { 1 };
        let lanes = (0..count).map(|index| SearchThread::new(directions, length, Share { index, count })).collect();
        Self { tables, lanes, best: None, enough: 0 }
    }

    /// Does one slice of looking for an answer of at most `limit` moves that is better than the best so far.
    pub fn advance(&mut self, limit: usize) -> Status {
        let limit = match &self.best {
            Some(best) if best.is_empty() => return Status::Finished,
            Some(best) => limit.min(best.len() - 1),
            None => limit,
        };
        let run = |lane: &mut SearchThread, probes| {
            dispatch!(Level::new(), simd => {
                let context = Context { simd, moves: embedded::moves(), perimeters: self.tables.perimeters() };
                lane.run(&context, Wanted { limit, enough: self.enough }, probes);
            });
        };
        match &mut self.lanes[..] {
            [lane] => run(lane, SLICE),
            lanes => lanes.par_iter_mut().for_each(|lane| run(lane, SHARED_SLICE)),
        }
        let found = self.lanes.iter_mut().filter_map(|lane| lane.found.take());
        self.best = self.best.take().into_iter().chain(found).min_by_key(|turns| turns.len());
        if self.lanes.iter().any(|lane| lane.has_work(limit)) { Status::Running } else { Status::Finished }
    }

    pub fn best(&self) -> Option<&Turns> {
        self.best.as_ref()
    }

    /// The work done so far.
    pub fn probes(&self) -> u64 {
        self.lanes.iter().map(SearchThread::probes).sum()
    }
}

/// A length that no direction's phase 1 is shorter than.
#[inline(always)]
fn shortest_phase_one<S: Simd>(context: &Context<S>, directions: &[Direction; 6]) -> usize {
    let mut keys = [0; 6];
    for (key, direction) in keys.iter_mut().zip(directions) {
        *key = context.moves.one.key(Coset::of(context.simd, direction.cube));
    }
    let is_within =
        |depth| context.perimeters.one(depth).is_none_or(|filter| keys.iter().any(|&key| filter.may_hold(key)));
    let mut length = context.perimeters.layout.depth_one();
    while length > 0 && is_within(length - 1) {
        length -= 1;
    }
    length
}
