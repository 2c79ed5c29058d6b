//! A short sequence of moves in one word.

use crate::rules::AxisMove;

/// Up to ten moves, six bits each, behind a leading 1 that marks where they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(pub(super) u64);

impl Path {
    /// No moves.
    pub const EMPTY: Self = Self(1);

    /// This path and one more move.
    #[inline(always)]
    pub fn then(self, movement: AxisMove) -> Self {
        Self(self.0 << 6 | movement.index() as u64)
    }

    /// The moves, in order.
    #[inline(always)]
    pub fn moves(self) -> impl DoubleEndedIterator<Item = AxisMove> {
        let length = (self.0 | 1).ilog2() as usize / 6;
        (0..length).rev().map(move |place| AxisMove::at((self.0 >> (6 * place)) as usize % 64))
    }
}
