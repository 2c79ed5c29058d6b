//! The two-phase search proper: it finds cheap answers quickly, and says nothing of whether they are the cheapest.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch};
use rubik_cube::{Cube, Share, Turns};
use rubik_tables::packed::Packed;
use rubik_tables::two_phase::Coset;

use super::direction::Direction;
use super::tables::{Chosen, Context};
use super::thread::{SearchThread, Wanted};
use super::{ANY_COST, BURST};
use crate::engine::threads_within;

pub(crate) struct TwoPhaseSearch {
    tables: Chosen,
    threads: Vec<(SearchThread, Option<Turns>)>,
    /// The cube's parity, which under some rules is that of the cost of every answer.
    parity: usize,
}

impl TwoPhaseSearch {
    pub fn new(cube: &Cube, tables: Chosen, threads: usize) -> Self {
        let (rules, packed) = (tables.layout.rules, Packed::new(cube.pieces()));
        let (directions, cost) = dispatch!(Level::new(), simd => {
            let directions = Direction::all(simd, rules, packed);
            let cost = cheapest_phase_one(&tables.context(simd), &directions);
            (directions, cost)
        });
        let count = threads_within(threads);
        let thread = |index| (SearchThread::new(rules, directions.clone(), cost, Share { index, count }), None);
        let parity = if rules.cost_spacing() == 2 { usize::from(cube.pieces().has_odd_corners()) } else { 0 };
        Self { threads: (0..count).map(thread).collect(), tables, parity }
    }

    /// Does a burst of looking for answers that cost at most `limit`, and gives those that it finds. If one within
    /// `enough` would end the whole search, it aims at that and not at improving.
    pub fn advance(&mut self, limit: usize, enough: usize) -> impl Iterator<Item = Turns> {
        if let Some(possible) = self.possible(limit) {
            let wanted = Wanted { limit: possible, enough };
            // Whoever finishes first stops the rest, so that no thread waits for one that was woken late.
            let (stop, tables) = (AtomicBool::new(false), &self.tables);
            let run = |(thread, found): &mut (SearchThread, Option<Turns>)| {
                *found = dispatch!(Level::new(), simd => thread.run(&tables.context(simd), wanted, BURST, &stop));
                stop.fetch_or(thread.has_work(possible), Ordering::Relaxed);
            };
            match &mut self.threads[..] {
                [] => {}
                [only] => run(only),
                [first, others @ ..] => rayon::in_place_scope(|scope| {
                    others.iter_mut().for_each(|other| scope.spawn(|_| run(other)));
                    run(first);
                }),
            }
        }
        self.threads.iter_mut().filter_map(|(_, found)| found.take())
    }

    /// Whether there is anywhere left to look for an answer within `limit`.
    pub fn has_work(&self, limit: usize) -> bool {
        self.possible(limit).is_some_and(|limit| self.threads.iter().any(|(thread, _)| thread.has_work(limit)))
    }

    /// The greatest cost within `limit` that an answer can have.
    fn possible(&self, limit: usize) -> Option<usize> {
        let limit = limit.min(ANY_COST);
        limit.checked_sub((limit + self.parity) % self.tables.layout.rules.cost_spacing())
    }

    /// The work done so far.
    pub fn probes(&self) -> u64 {
        self.threads.iter().map(|(thread, _)| thread.probes()).sum()
    }
}

/// A cost that no direction's phase 1 is below.
#[inline(always)]
fn cheapest_phase_one<S: Simd>(context: &Context<S>, directions: &[Direction]) -> usize {
    let mut keys = Vec::with_capacity(directions.len());
    for direction in directions {
        keys.push(context.moves.one.key(Coset::of(context.simd, direction.cube)));
    }
    let is_within =
        |cost| context.perimeters.one(cost).is_none_or(|filter| keys.iter().any(|&key| filter.may_hold(key)));
    let mut cost = context.perimeters.layout.depth_one();
    while cost > 0 && is_within(cost - 1) {
        cost -= 1;
    }
    cost
}
