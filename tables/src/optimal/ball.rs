//! Looking views up in a ball. A read may wait a hundred nanoseconds for memory, so they are made many at a time.

use super::view::{Actions, COLUMNS, Detail, Rows, View};
use crate::turn_set::TurnSet;

/// How a ball is stored. Where it has too few bits for one a view, views are hashed: several share a bit, which is set
/// if any of them is in the ball.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub detail: Detail,
    /// Its size, in words for each row.
    width: usize,
    /// How many words apart the rows start: the width, or 0 if they all share the same bits.
    pub stride: usize,
    /// A row and a column, times these, add up to a fraction of 2³². That fraction of `span` is the view's bit.
    scatter: [u32; 2],
    span: u32,
}

impl Shape {
    /// The width of a row that has a bit for every column.
    pub const FULL: usize = COLUMNS / 64;

    /// Rows that lie apart, and so can be filled side by side.
    pub const fn grid(detail: Detail, width: usize) -> Self {
        let (scatter, span) = if width == Self::FULL { (1 << 12, 1 << 20) } else { (0x9e37_79b9, 64 * width) };
        Self { detail, width, stride: width, scatter: [0, scatter], span: span as u32 }
    }

    /// Rows that share their bits. A small ball lies mostly in a few rows, which a grid would have no room for.
    pub const fn pool(detail: Detail, width: usize) -> Self {
        let span = (64 * width * detail.row_count()) as u32;
        Self { detail, width, stride: 0, scatter: [0xc13f_a9a9, 0x9e37_79b9], span }
    }

    pub const fn words(self) -> usize {
        self.detail.row_count() * self.width
    }

    /// Where the bit of a row and a column is.
    #[inline(always)]
    pub fn spot(self, row: usize, column: u32) -> Spot {
        let fraction = (row as u32).wrapping_mul(self.scatter[0]).wrapping_add(column.wrapping_mul(self.scatter[1]));
        let bit = ((u64::from(fraction) * u64::from(self.span)) >> 32) as u32;
        Spot { word: (row * self.stride) as u32 + bit / 64, bit }
    }
}

/// Where a view's bit is.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    word: u32,
    /// The remainder of this by 64 is the place in the word.
    bit: u32,
}

impl Spot {
    #[inline(always)]
    pub fn is_set(self, words: &[u64]) -> bool {
        words[self.word as usize] >> (self.bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(self, words: &mut [u64]) {
        words[self.word as usize] |= 1 << (self.bit % 64);
    }
}

/// A set of views that includes every one within some number of turns of solved.
#[derive(Clone, Copy)]
pub struct Ball<'a> {
    shape: Shape,
    words: &'a [u64],
    rows: &'static Rows,
    actions: &'static Actions,
}

impl<'a> Ball<'a> {
    pub(super) fn new(shape: Shape, words: &'a [u64]) -> Self {
        Self { shape, words, rows: shape.detail.rows(), actions: Actions::get() }
    }

    /// How much of a view it takes into account.
    #[inline(always)]
    pub fn detail(&self) -> Detail {
        self.shape.detail
    }

    /// Says of each probe in turn whether its view is in the ball, and uses the probes up.
    ///
    /// Each pass is a short loop whose reads do not depend on one another, so the processor overlaps dozens of them.
    #[inline(always)]
    pub fn test<'p>(self, probes: &'p mut Probes) -> impl Iterator<Item = bool> + use<'p> {
        let count = std::mem::take(&mut probes.count);
        let (views, spots) = (&probes.views[..count], &mut probes.spots[..count]);
        self.read(views, spots);
        spots.iter().map(|spot| spot.bit == 1)
    }

    #[inline(never)]
    fn read(self, views: &[View], spots: &mut [Spot]) {
        // A spot holds a row and a symmetry after the first pass, and its verdict after the last.
        for (spot, view) in spots.iter_mut().zip(views) {
            let (row, symmetry) = self.rows.place(view.corners);
            *spot = Spot { word: row as u32, bit: symmetry as u32 };
        }
        for (spot, view) in spots.iter_mut().zip(views) {
            *spot = self.shape.spot(spot.word as usize, self.actions.column(view.edges, spot.bit as usize));
            prefetch(self.words.as_ptr().wrapping_add(spot.word as usize));
        }
        // WebAssembly has no prefetch, so this loop is its only chance to overlap the reads.
        for spot in spots {
            spot.bit = spot.is_set(self.words).into();
        }
    }
}

/// Views that wait to be looked up together.
#[derive(Default)]
pub struct Probes {
    views: Vec<View>,
    spots: Vec<Spot>,
    count: usize,
}

impl Probes {
    /// Room for so many more views, which the caller fills.
    #[inline(always)]
    pub fn add(&mut self, count: usize) -> &mut [View] {
        let start = self.count;
        self.count += count;
        if self.views.len() < self.count {
            self.views.resize(2 * self.count, View::default());
            self.spots.resize(2 * self.count, Spot::default());
        }
        &mut self.views[start..self.count]
    }

    /// Adds the view after each of `turns`.
    #[inline(always)]
    pub fn add_turned(&mut self, view: View, turns: TurnSet) {
        let actions = Actions::get();
        for (turned, turn) in self.add(turns.0.count_ones() as usize).iter_mut().zip(turns) {
            *turned =
                View { corners: actions.turn_corners(view.corners, turn), edges: actions.turn_edges(view.edges, turn) };
        }
    }
}

#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
fn prefetch(_address: *const u64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, whatever its address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
