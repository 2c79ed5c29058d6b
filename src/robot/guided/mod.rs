//! A two-phase search that is guided by a robot's own times.
//!
//! For a robot that regrips, a short answer is seldom a quick one, so every part of an answer is taken from a list of
//! the sequences that this robot makes most quickly. An answer is an *opening*, an *ending* that finishes phase 1, a
//! *middle* that is phase 2, and a *closing*. The closing is a premove: it is applied before the cube, which lets phase
//! 2 lie anywhere in the answer and not only at its end. With the three axes and the inverse cube, that gives the
//! search dozens of unrelated ways into phase 2 for each time that it allows the other parts.
//!
//! The search takes pairs of an opening and a closing, quickest first, and looks the other two parts up. What it costs
//! to get from one part to the next is counted only when a whole answer is at hand.

mod automaton;
mod join;
mod path_table;
mod tables;
mod walks;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use join::{Joiner, Tile};
use rayon::prelude::*;
use rubik_cube::Cube;
use rubik_tables::packed::Packed;
pub(super) use tables::{Build, Tables};

use super::axial::AxialMove;

/// The pairs that one thread tries in a burst: a fraction of a millisecond, so that a short time limit is kept.
const PAIRS_PER_BURST: usize = 16_000;

/// The search for one cube. On any number of threads it finds the same answers in the same tiles.
pub(super) struct Guided {
    tables: Arc<Tables>,
    /// The cube and its inverse.
    cubes: [Packed; 2],
    /// The next tile in each row of tiles that has been begun.
    tiles: BinaryHeap<Reverse<Tile>>,
    /// One for each thread.
    joiners: Vec<Joiner>,
}

impl Guided {
    pub fn new(cube: &Cube, tables: Arc<Tables>, threads: usize) -> Self {
        let cubes = [cube, &cube.inverse()].map(|cube| Packed::new(cube.pieces()));
        let tiles = [0, 1].map(|side| Reverse(Tile { ms: 0, side, premoves: 0, walks: 0 })).into();
        Self { tables, cubes, tiles, joiners: (0..threads).map(|_| Joiner::default()).collect() }
    }

    /// How much work has been done.
    pub fn probes(&self) -> u64 {
        self.joiners.iter().map(|joiner| joiner.probes).sum()
    }

    /// Does a burst of work, and gives the answers that may take less than `limit`, each with a time that it is
    /// unlikely to beat, quickest first. It gives nothing once no pair is left that is itself within the limit.
    pub fn advance(&mut self, limit: u64) -> Option<Vec<(u64, Vec<AxialMove>)>> {
        let shares: Vec<_> = (0..self.joiners.len()).map(|_| self.next_tiles(limit)).collect();
        if shares[0].is_empty() {
            return None;
        }
        // The automaton's times may be a little too long, so answers that it puts just past the limit are given too.
        let (tables, cubes) = (&*self.tables, &self.cubes);
        let search = |(joiner, tiles): (&mut Joiner, &Vec<Tile>)| {
            for &tile in tiles {
                dispatch!(Level::new(), simd => joiner.search(simd, tables, cubes, tile, limit.saturating_add(limit / 16)));
            }
        };
        match &mut self.joiners[..] {
            [joiner] => search((joiner, &shares[0])),
            joiners => joiners.par_iter_mut().zip(&shares).for_each(search),
        }
        let found = self.joiners.iter_mut().flat_map(|joiner| joiner.found.drain(..));
        let mut found: Vec<_> = found.map(|(ms, moves)| (ms - ms / 17, moves)).collect();
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    /// Takes the quickest tiles that are left, enough for one thread's burst.
    fn next_tiles(&mut self, limit: u64) -> Vec<Tile> {
        let (mut tiles, mut pairs) = (Vec::new(), 0);
        while pairs < PAIRS_PER_BURST
            && let Some(Reverse(tile)) = self.tiles.pop().filter(|Reverse(tile)| tile.ms < limit)
        {
            let Tile { side, premoves: row, walks: column, .. } = tile;
            let (walks, premoves) = (&self.tables.ends[side].walks, &self.tables.ends[1 - side].premoves);
            let next = [Some((row, column + 1)), (column == 0).then_some((row + 1, 0))].into_iter().flatten();
            self.tiles.extend(next.filter_map(|(row, column)| {
                let ms = premoves.blocks.get(row)?.1 + walks.blocks.get(column)?.1;
                Some(Reverse(Tile { ms, side, premoves: row, walks: column }))
            }));
            pairs += premoves.block(row).len() * walks.block(column).len();
            tiles.push(tile);
        }
        tiles
    }
}
