//! Probes the children of many nodes at once, so that their cache misses overlap. Both phases search this way.

use rubik_tables::filter::{Filter, ProbeBatch};
use rubik_tables::rules::{AxisMove, Rules};

/// The most nodes that are expanded together.
pub(super) const MOST_PARENTS: usize = ProbeBatch::CAPACITY / 18;

/// How many nodes are expanded together under these rules.
#[inline(always)]
pub(super) fn parents(rules: Rules) -> usize {
    if rules.metric().is_axial() { ProbeBatch::CAPACITY / AxisMove::COUNT } else { MOST_PARENTS }
}

/// The children of a few nodes, on their way through a filter.
#[derive(Default)]
pub(super) struct Children {
    pub keys: ProbeBatch,
    /// How many states have been looked at. Effort is counted in this unit.
    pub probes: u64,
}

impl Children {
    /// Adds the child of a parent by a move. The caller holds the count, so that it can stay in a register.
    #[inline(always)]
    pub fn offer(&mut self, count: &mut usize, parent: usize, movement: AxisMove, key: u64) {
        self.keys.set(*count, key, (parent << 6 | movement.index()) as u16);
        *count += 1;
    }

    /// The parent and the move of each child that passes `filter`.
    #[inline(always)]
    pub fn survivors(&mut self, count: usize, filter: Option<Filter>) -> impl Iterator<Item = (usize, AxisMove)> {
        self.probes += count as u64;
        self.keys
            .survivors(count, filter)
            .iter()
            .map(|&tag| (usize::from(tag >> 6), AxisMove::at(usize::from(tag % 64))))
    }
}
