//! Growing a pruning table from a smaller one, and checking that nothing was left out. Both go a row at a time.
//!
//! The smaller one is kept as an exact list. It is at most three turns shallower, and every sequence of the missing
//! turns is tried, so a build needs little memory besides the table.

use std::array;

use rubik_cube::{Cube, Turn};

use super::coordinate::{Coordinate, CoordinateMoves, Corners, Detail, Edges};
use crate::coordinate::{Flip, Slice};
use crate::symmetry::Symmetry;
use crate::turn_set::TurnSet;

/// What a turn or a symmetry does to columns: it moves flips about, and adds some that depend on the slice.
struct ColumnMap {
    unflipped: [u32; 512],
    flips: [u16; Flip::COUNT],
}

impl ColumnMap {
    fn new(column: impl Fn(Edges) -> u32) -> Self {
        let mut unflipped = [0; 512];
        for (image, slice) in unflipped.iter_mut().zip(Slice::all()) {
            *image = column(Edges { slice: slice.0, flip: 0 });
        }
        let at_home = |flip: usize| column(Edges { slice: Slice::HOME.0, flip: flip as u16 });
        Self { unflipped, flips: array::from_fn(|flip| (at_home(flip) ^ at_home(0)) as u16) }
    }

    #[inline(always)]
    fn apply(&self, column: u32) -> u32 {
        self.unflipped[column as usize / Flip::COUNT % 512] ^ u32::from(self.flips[column as usize % Flip::COUNT])
    }
}

/// Exactly the coordinates within some number of turns.
pub struct ExactTable {
    pub detail: Detail,
    pub depth: usize,
    /// The columns of each row, in order.
    pub rows: Vec<Vec<u32>>,
    turning: Vec<ColumnMap>,
    seeing: Vec<ColumnMap>,
    inverses: [usize; Symmetry::UPRIGHT],
}

impl ExactTable {
    /// Only the solved coordinate.
    pub fn solved(detail: Detail) -> Self {
        let (moves, solved) = (CoordinateMoves::get(), Coordinate::of(&Cube::SOLVED));
        let (row, symmetry) = detail.rows().place(solved.corners);
        let mut rows = vec![Vec::new(); detail.row_count()];
        rows[row].push(moves.column(solved.edges, symmetry));
        let turning = |turn| ColumnMap::new(|edges| moves.column(moves.turn_edges(edges, turn), 0));
        let seeing = |symmetry| ColumnMap::new(|edges| moves.column(edges, symmetry));
        Self {
            detail,
            depth: 0,
            rows,
            turning: Turn::ALL.into_iter().map(turning).collect(),
            seeing: (0..Symmetry::UPRIGHT).map(seeing).collect(),
            inverses: Symmetry::upright_inverses(),
        }
    }

    /// Replaces `columns` by those of one row of the pruning table of a larger depth, in no order and with repeats.
    ///
    /// The row draws from the exact table, so that rows can grow side by side.
    pub fn grow(&self, depth: usize, row: usize, columns: &mut Vec<u32>) {
        columns.clear();
        self.draw(self.detail.rows().representatives[row], TurnSet::ALL, depth - self.depth, columns);
    }

    /// Adds the columns that, with these corners, are within `turns_left` of the exact table.
    fn draw(&self, corners: Corners, allowed: TurnSet, turns_left: usize, columns: &mut Vec<u32>) {
        let (row, symmetry) = self.detail.rows().place(corners);
        let unseeing = &self.seeing[self.inverses[symmetry]];
        columns.extend(self.rows[row].iter().map(|&column| unseeing.apply(column)));
        for turn in allowed.take_while(|_| turns_left > 0) {
            let (start, undoing) = (columns.len(), &self.turning[turn.inverse().index()]);
            self.draw(
                CoordinateMoves::get().turn_corners(corners, turn),
                TurnSet::after(turn),
                turns_left - 1,
                columns,
            );
            columns[start..].iter_mut().for_each(|column| *column = undoing.apply(*column));
        }
    }

    /// Whether the pruning table of a larger depth, which `has` a row and a column or not, holds everything that one
    /// row of the exact table leads to, through every symmetry by which it could be looked up.
    ///
    /// If so for every row, and the exact table lacks no coordinate, then neither does that pruning table. This goes
    /// outwards and only reads, where [`Self::grow`] goes inwards.
    pub fn is_covered(&self, depth: usize, row: usize, has: &impl Fn(usize, u32) -> bool) -> bool {
        let (corners, columns) = (self.detail.rows().representatives[row], &self.rows[row]);
        columns.is_empty() || self.reaches_only(corners, columns, TurnSet::ALL, depth - self.depth, has)
    }

    fn reaches_only(
        &self,
        corners: Corners,
        columns: &[u32],
        mut allowed: TurnSet,
        turns_left: usize,
        has: &impl Fn(usize, u32) -> bool,
    ) -> bool {
        let rows = self.detail.rows();
        let (row, _) = rows.place(corners);
        let has_all = |symmetry: usize| columns.iter().all(|&column| has(row, self.seeing[symmetry].apply(column)));
        let follow = |turn: Turn| {
            let turned: Vec<_> = columns.iter().map(|&column| self.turning[turn.index()].apply(column)).collect();
            let corners = CoordinateMoves::get().turn_corners(corners, turn);
            self.reaches_only(corners, &turned, TurnSet::after(turn), turns_left - 1, has)
        };
        rows.symmetries(corners).all(has_all) && (turns_left == 0 || allowed.all(follow))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows_of_depth(depth: usize, exact: &ExactTable) -> Vec<Vec<u32>> {
        let grown = |row| {
            let mut columns = Vec::new();
            exact.grow(depth, row, &mut columns);
            columns.sort_unstable();
            columns.dedup();
            columns
        };
        (0..exact.detail.row_count()).map(grown).collect()
    }

    fn exact_of_depth(depth: usize, detail: Detail) -> ExactTable {
        let exact = ExactTable::solved(detail);
        ExactTable { depth, rows: rows_of_depth(depth, &exact), ..exact }
    }

    #[test]
    fn the_coarse_pruning_tables_have_the_known_sizes_of_phase_1() {
        let (exact, rows) = (exact_of_depth(3, Detail::Coarse), Detail::Coarse.rows());
        let coordinates = |(columns, &representative): (&Vec<u32>, &Corners)| {
            columns.len() * 16 / rows.symmetries(representative).count()
        };
        let size =
            |depth| rows_of_depth(depth, &exact).iter().zip(&rows.representatives).map(coordinates).sum::<usize>();
        let sizes = [3, 4, 5, 6].map(size);
        assert_eq!(sizes[0], 1 + 4 + 50 + 592);
        assert_eq!([sizes[1] - sizes[0], sizes[2] - sizes[1], sizes[3] - sizes[2]], [7156, 87_236, 1_043_817]);
    }

    #[test]
    fn the_check_notices_any_one_missing_coordinate() {
        for detail in [Detail::Coarse, Detail::Fine] {
            let (exact, pruning) = (exact_of_depth(1, detail), exact_of_depth(3, detail).rows);
            let passes_without = |missing: Option<(usize, u32)>| {
                let has = |row: usize, column| pruning[row].contains(&column) && Some((row, column)) != missing;
                (0..detail.row_count()).all(|row| exact.is_covered(3, row, &has))
            };
            assert!(passes_without(None));
            for (row, columns) in pruning.iter().enumerate() {
                assert!(columns.iter().all(|&column| !passes_without(Some((row, column)))));
            }
        }
    }
}
