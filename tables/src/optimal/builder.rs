//! The order in which a table is built and checked, cut into bursts of work.

use std::ops::Range;

use rayon::prelude::*;
use rubik_cube::{Cube, Turns};

use super::growth::ExactTable;
use super::{Coordinate, Detail, Probes, Size};
use crate::{BadTable, Build, BuildProgress};

/// The exact table grows no further than this, where it takes 4 MB if coarse and 15 MB if fine.
pub(super) const DEEPEST_EXACT: usize = 7;

/// The work of one burst on each thread, in the units of [`Pass::cost`].
const BURST_COST: f64 = 1e7;

/// Where a pruning table is kept.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Exact,
    Table,
}

/// One pass over the rows, which grows a pruning table from the exact table or checks it.
#[derive(Clone, Copy)]
struct Pass {
    detail: Detail,
    depth: usize,
    storage: Storage,
    is_check: bool,
}

impl Pass {
    /// About how many nanoseconds it takes on one core.
    fn cost(self) -> f64 {
        let exact = if self.storage == Storage::Exact { self.depth - 1 } else { self.depth.min(DEEPEST_EXACT) };
        let members = [1e6, 4e6][self.detail as usize] / 12.5_f64.powi((DEEPEST_EXACT - exact) as i32);
        let sequences = [1.0, 19.0, 262.0, 3502.0][self.depth - exact];
        let per_member = if self.storage == Storage::Exact { 25.0 } else { 2.5 };
        sequences * (members * per_member + self.detail.row_count() as f64 * 30.0)
    }
}

pub(super) struct Builder {
    size: Size,
    passes: Vec<Pass>,
    /// The pass under way, and its first row that is not done.
    next: (usize, usize),
    exact: ExactTable,
    /// The rows of the next exact table, until they have been checked.
    grown: Vec<Vec<u32>>,
}

impl Builder {
    pub fn start(size: Size) -> Box<dyn Build> {
        let mut passes = Vec::new();
        for detail in [Detail::Coarse, Detail::Fine] {
            let is_stored = |depth: usize| size.shape(depth).detail == detail;
            for depth in (0..=size.depth()).filter(|&depth| (depth..=size.depth()).any(is_stored)) {
                let exact = (1..=DEEPEST_EXACT).contains(&depth).then_some(Storage::Exact);
                for storage in exact.into_iter().chain(is_stored(depth).then_some(Storage::Table)) {
                    passes.extend([false, true].map(|is_check| Pass { detail, depth, storage, is_check }));
                }
            }
        }
        Box::new(Self { size, passes, next: (0, 0), exact: ExactTable::solved(Detail::Coarse), grown: Vec::new() })
    }

    /// Does some rows of a pass, and says whether they passed its check.
    fn run(&mut self, pass: Pass, rows: Range<usize>, table: &mut [u64]) -> bool {
        if self.exact.detail != pass.detail {
            self.exact = ExactTable::solved(pass.detail);
        }
        let (exact, depth, shape) = (&self.exact, pass.depth, self.size.shape(pass.depth));
        let (words, numbers) = (&mut table[self.size.place(depth)], rows.clone().into_par_iter());
        match (pass.storage, pass.is_check) {
            (Storage::Exact, false) => self.grown.par_extend(numbers.map_init(Vec::new, |columns, row| {
                exact.grow(depth, row, columns);
                columns.sort_unstable();
                columns.dedup();
                columns.clone()
            })),
            (Storage::Table, false) if depth == exact.depth => {
                rows.for_each(|row| exact.rows[row].iter().for_each(|&column| shape.address(row, column).set(words)));
            }
            (Storage::Table, false) => {
                let row_words = words[rows.start * shape.stride..].par_chunks_mut(shape.stride);
                numbers.zip(row_words).for_each_init(Vec::new, |columns, (row, words)| {
                    exact.grow(depth, row, columns);
                    columns.iter().for_each(|&column| shape.address(0, column).set(words));
                });
            }
            (Storage::Exact, true) => {
                let has = |row: usize, column| self.grown[row].binary_search(&column).is_ok();
                if !numbers.all(|row| exact.is_covered(depth, row, &has)) {
                    return false;
                }
                if rows.end == pass.detail.row_count() {
                    (self.exact.depth, self.exact.rows) = (depth, std::mem::take(&mut self.grown));
                }
            }
            (Storage::Table, true) => {
                let has = |row, column| shape.address(row, column).is_set(words);
                return numbers.all(|row| exact.is_covered(depth, row, &has));
            }
        }
        true
    }

    /// Tries the finished table as the search will, on real cubes: a scramble must be in the pruning table of its
    /// length.
    fn holds_random_walks(&self, table: &[u8]) -> bool {
        let (mut probes, mut random) = (Probes::default(), fastrand::Rng::with_seed(1));
        self.size.pruning_tables(table).into_iter().enumerate().all(|(depth, pruning)| {
            probes.add(1000).fill_with(|| Coordinate::of(&Cube::SOLVED.after_all(&Turns::random(depth, &mut random))));
            pruning.test(&mut probes).all(|is_held| is_held)
        })
    }
}

impl Build for Builder {
    fn advance(&mut self, table: &mut [u8]) -> Result<BuildProgress, BadTable> {
        let fault = || BadTable("it leaves out a cube, and could hide a solution".to_owned());
        let (index, first) = self.next;
        let Some(&pass) = self.passes.get(index) else {
            return self.holds_random_walks(table).then_some(BuildProgress::Done).ok_or_else(fault);
        };
        let (rows, row_cost) = (pass.detail.row_count(), pass.cost() / pass.detail.row_count() as f64);
        let end = rows.min(first + (BURST_COST / row_cost).ceil() as usize * rayon::current_num_threads());
        if !self.run(pass, first..end, bytemuck::cast_slice_mut(table)) {
            return Err(fault());
        }
        self.next = if end == rows { (index + 1, 0) } else { (index, end) };
        let cost = |passes: &[Pass]| passes.iter().map(|pass| pass.cost()).sum::<f64>();
        Ok(BuildProgress::Building(((cost(&self.passes[..index]) + row_cost * end as f64) / cost(&self.passes)) as f32))
    }
}
