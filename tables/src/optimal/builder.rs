//! The order in which a table is built and checked, cut into slices.

use std::ops::Range;

use rayon::prelude::*;
use rubik_cube::{Cube, Turns};

use super::growth::Core;
use super::{Detail, Probes, Size, View};
use crate::{BadTable, Build, BuildProgress};

/// The core grows no further than this, where it takes 4 MB if coarse and 15 MB if fine.
pub(super) const LARGEST_CORE: usize = 7;

/// The work of one slice on each thread, in the units of [`Step::cost`].
const SLICE_COST: f64 = 1e7;

/// Where a ball is kept.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Core,
    Table,
}

/// One pass over the rows, which grows a ball from the core or checks it.
#[derive(Clone, Copy)]
struct Step {
    detail: Detail,
    radius: usize,
    home: Home,
    is_check: bool,
}

impl Step {
    /// About how many nanoseconds it takes on one core.
    fn cost(self) -> f64 {
        let core = if self.home == Home::Core { self.radius - 1 } else { self.radius.min(LARGEST_CORE) };
        let members = [1e6, 4e6][self.detail as usize] / 12.5_f64.powi((LARGEST_CORE - core) as i32);
        let sequences = [1.0, 19.0, 262.0, 3502.0][self.radius - core];
        let per_member = if self.home == Home::Core { 25.0 } else { 2.5 };
        sequences * (members * per_member + self.detail.row_count() as f64 * 30.0)
    }
}

pub(super) struct Builder {
    size: Size,
    steps: Vec<Step>,
    /// The step under way, and its first row that is not done.
    next: (usize, usize),
    core: Core,
    /// The rows of the next core, until they have been checked.
    grown: Vec<Vec<u32>>,
}

impl Builder {
    pub fn start(size: Size) -> Box<dyn Build> {
        let mut steps = Vec::new();
        for detail in [Detail::Coarse, Detail::Fine] {
            let is_stored = |radius: usize| size.shape(radius).detail == detail;
            for radius in (0..=size.radius()).filter(|&radius| (radius..=size.radius()).any(is_stored)) {
                let core = (1..=LARGEST_CORE).contains(&radius).then_some(Home::Core);
                for home in core.into_iter().chain(is_stored(radius).then_some(Home::Table)) {
                    steps.extend([false, true].map(|is_check| Step { detail, radius, home, is_check }));
                }
            }
        }
        Box::new(Self { size, steps, next: (0, 0), core: Core::solved(Detail::Coarse), grown: Vec::new() })
    }

    /// Does some rows of a step, and says whether they passed its check.
    fn run(&mut self, step: Step, rows: Range<usize>, table: &mut [u64]) -> bool {
        if self.core.detail != step.detail {
            self.core = Core::solved(step.detail);
        }
        let (core, radius, shape) = (&self.core, step.radius, self.size.shape(step.radius));
        let (words, numbers) = (&mut table[self.size.place(radius)], rows.clone().into_par_iter());
        match (step.home, step.is_check) {
            (Home::Core, false) => self.grown.par_extend(numbers.map_init(Vec::new, |columns, row| {
                core.grow(radius, row, columns);
                columns.sort_unstable();
                columns.dedup();
                columns.clone()
            })),
            (Home::Table, false) if radius == core.radius => {
                rows.for_each(|row| core.rows[row].iter().for_each(|&column| shape.spot(row, column).set(words)));
            }
            (Home::Table, false) => {
                let row_words = words[rows.start * shape.stride..].par_chunks_mut(shape.stride);
                numbers.zip(row_words).for_each_init(Vec::new, |columns, (row, words)| {
                    core.grow(radius, row, columns);
                    columns.iter().for_each(|&column| shape.spot(0, column).set(words));
                });
            }
            (Home::Core, true) => {
                let has = |row: usize, column| self.grown[row].binary_search(&column).is_ok();
                if !numbers.all(|row| core.is_covered(radius, row, &has)) {
                    return false;
                }
                if rows.end == step.detail.row_count() {
                    (self.core.radius, self.core.rows) = (radius, std::mem::take(&mut self.grown));
                }
            }
            (Home::Table, true) => {
                let has = |row, column| shape.spot(row, column).is_set(words);
                return numbers.all(|row| core.is_covered(radius, row, &has));
            }
        }
        true
    }

    /// Tries the finished table as the search will, on real cubes: a scramble must be in the ball of its length.
    fn holds_random_walks(&self, table: &[u8]) -> bool {
        let (mut probes, mut random) = (Probes::default(), fastrand::Rng::with_seed(1));
        self.size.balls(table).into_iter().enumerate().all(|(radius, ball)| {
            probes.add(1000).fill_with(|| View::of(&Cube::SOLVED.after_all(&Turns::random(radius, &mut random))));
            ball.test(&mut probes).all(|is_held| is_held)
        })
    }
}

impl Build for Builder {
    fn advance(&mut self, table: &mut [u8]) -> Result<BuildProgress, BadTable> {
        let fault = || BadTable("it leaves out a cube, and could hide a solution".to_owned());
        let (index, first) = self.next;
        let Some(&step) = self.steps.get(index) else {
            return self.holds_random_walks(table).then_some(BuildProgress::Done).ok_or_else(fault);
        };
        let (rows, row_cost) = (step.detail.row_count(), step.cost() / step.detail.row_count() as f64);
        let end = rows.min(first + (SLICE_COST / row_cost).ceil() as usize * rayon::current_num_threads());
        if !self.run(step, first..end, bytemuck::cast_slice_mut(table)) {
            return Err(fault());
        }
        self.next = if end == rows { (index + 1, 0) } else { (index, end) };
        let cost = |steps: &[Step]| steps.iter().map(|step| step.cost()).sum::<f64>();
        Ok(BuildProgress::Building(((cost(&self.steps[..index]) + row_cost * end as f64) / cost(&self.steps)) as f32))
    }
}
