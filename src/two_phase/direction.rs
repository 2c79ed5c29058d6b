//! The six ways to look at one cube: with each axis upright, and as itself or its inverse.
//!
//! All six have solutions of the same costs, but phase 1 sees six unrelated states, so together they offer six times
//! as many short ways into phase 2. With five faces there are four, since the tables keep the missing face on a side.

use std::sync::LazyLock;

use fearless_simd::Simd;
use rubik_cube::geometry::Matrix;
use rubik_cube::{Turn, Turns};
use rubik_tables::packed::Packed;
use rubik_tables::rules::{AxisMove, AxisMoves, Rules};
use rubik_tables::symmetry::Symmetry;
use rubik_tables::two_phase::PhaseTwo;

/// One of the cube's axes.
pub(super) struct Axis {
    /// A rotation that brings it upright.
    pub raising: Symmetry,
    /// The moves that are those of phase 2 when it is upright.
    pub phase_two_moves: AxisMoves,
}

impl Axis {
    fn new(raising: Symmetry) -> Self {
        let lowering = raising.matrix.inverse();
        Self { raising, phase_two_moves: PhaseTwo::MOVES.map(|movement| movement.transformed(lowering)).collect() }
    }
}

/// The axes that a rotation can bring upright while it keeps the allowed moves. The U-D axis is first.
#[inline(always)]
pub(super) fn axes(rules: Rules) -> &'static [Axis] {
    static THREE: LazyLock<[Axis; 3]> = LazyLock::new(|| Symmetry::axes().map(Axis::new));
    static TWO: LazyLock<[Axis; 2]> = LazyLock::new(|| {
        [Matrix::IDENTITY, Matrix::quarter_turn(Rules::MISSING_FACE.axis())].map(Symmetry::new).map(Axis::new)
    });
    if rules.has_five_faces() { &*TWO } else { &*THREE }
}

#[derive(Clone, Copy)]
pub(super) struct Direction {
    pub cube: Packed,
    /// The first moves worth trying. A symmetric cube needs only some, and none in a direction that repeats another.
    pub first_moves: AxisMoves,
    rotation: Matrix,
    is_inverse: bool,
}

impl Direction {
    #[inline(always)]
    pub fn all<S: Simd>(simd: S, rules: Rules, cube: Packed) -> Vec<Self> {
        let mut directions = Vec::with_capacity(6);
        for (cube, is_inverse) in [(cube, false), (cube.inverse(), true)] {
            for axis in axes(rules) {
                let (cube, rotation) = (axis.raising.apply(simd, cube), axis.raising.matrix);
                directions.push(Self { cube, first_moves: AxisMoves::ALL, rotation, is_inverse });
            }
        }
        directions
    }

    /// Narrows the first moves to those that the cube's own symmetry does not repeat.
    #[inline(always)]
    pub fn drop_repeats<S: Simd>(simd: S, rules: Rules, directions: &mut [Self]) {
        let missing = Rules::MISSING_FACE;
        for symmetry in
            Symmetry::upright().iter().filter(|it| !rules.has_five_faces() || missing.transformed(it.matrix) == missing)
        {
            for index in 0..directions.len() {
                let seen = symmetry.apply(simd, directions[index].cube);
                let is_repeat = directions[..index].iter().any(|earlier| earlier.cube == seen);
                let Self { cube, first_moves, .. } = &mut directions[index];
                if is_repeat {
                    *first_moves = AxisMoves::default();
                } else if seen == *cube {
                    // Of faces that look alike keep the earliest, which is also the one that may go first in a pair
                    // of opposite faces.
                    let is_earliest =
                        |it: &AxisMove| it.first().face() <= it.first().face().transformed(symmetry.matrix);
                    *first_moves = first_moves.filter(is_earliest).collect();
                }
            }
        }
    }

    /// Turns a solution in this direction into one of the cube that the directions were made from.
    pub fn restore(&self, solution: impl Iterator<Item = AxisMove>) -> Turns {
        let back = self.rotation.inverse();
        let turns: Turns = solution.flat_map(AxisMove::turns).map(|turn: Turn| turn.transformed(back)).collect();
        if self.is_inverse { turns.inverse() } else { turns }.merged()
    }
}
