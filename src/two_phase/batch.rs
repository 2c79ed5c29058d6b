//! What the searches of both phases share: the tables, and a way to probe many children at once.

use fearless_simd::Simd;
use rubik_cube::Turn;
use rubik_tables::filter::{Filter, ProbeBatch};
use rubik_tables::two_phase::{MoveTables, Perimeters};

/// How many nodes are expanded together.
pub(super) const PARENTS: usize = ProbeBatch::CAPACITY / Turn::COUNT;

/// Everything that a search reads.
pub(super) struct Context<'a, S: Simd> {
    pub simd: S,
    pub moves: &'a MoveTables,
    pub perimeters: Perimeters<'a>,
}

/// The children of up to [`PARENTS`] nodes, on their way through a filter.
#[derive(Default)]
pub(super) struct Batch {
    pub sieve: ProbeBatch,
    /// How many states have been looked at. Budgets are in this unit.
    pub probes: u64,
}

impl Batch {
    /// Adds the child of a parent by `turn`. The caller holds the count, so that it can stay in a register.
    #[inline(always)]
    pub fn offer(&mut self, count: &mut usize, parent: usize, turn: Turn, key: u64) {
        self.sieve.set(*count, key, (parent << 5 | turn.index()) as u16);
        *count += 1;
    }

    /// The parent and the turn of each child that passes `filter`.
    #[inline(always)]
    pub fn survivors(&mut self, count: usize, filter: Option<Filter>) -> impl Iterator<Item = (usize, Turn)> {
        self.probes += count as u64;
        let tags = self.sieve.survivors(count, filter).iter().map(|&tag| usize::from(tag));
        tags.filter_map(|tag| Some((tag >> 5, Turn::from_index(tag % 32)?)))
    }
}
