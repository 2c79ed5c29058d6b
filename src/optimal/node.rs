//! A cube part of the way through a search, seen from all six directions.
//!
//! A solution can be shortened at either end: its first turn is a turn of the cube, and its last undoes a turn of the
//! inverse cube. So the search has two sides, the cube and its inverse, and looks at each along three axes.

use std::array;
use std::collections::VecDeque;
use std::sync::LazyLock;

use fearless_simd::Simd;
use rubik_cube::geometry::Matrix;
use rubik_cube::{Cube, Turn, Turns};
use rubik_tables::optimal::Detail;
use rubik_tables::packed::Packed;
use rubik_tables::symmetry::Symmetry;
use rubik_tables::turn_set::TurnSet;

/// The side whose turns begin the solution.
pub const FRONT: usize = 0;
/// The side whose turns, undone, end the solution.
pub const BACK: usize = 1;

/// The place of a turn in [`Turn::ALL`] for each side, or [`STILL`].
pub type TurnPair = [u8; 2];

/// A side that does not turn.
pub const STILL: u8 = Turn::COUNT as u8;

/// What is left to solve, and how the search came to it.
#[derive(Clone, Copy)]
pub struct Node {
    /// For each side, the cube with each axis held upright.
    pub cubes: [[Packed; 3]; 2],
    /// The turns that may come next on each side.
    pub allowed: [TurnSet; 2],
    /// Six bits for each turn so far, the latest lowest: its side, then its place in [`Turn::ALL`].
    path: u128,
}

impl Node {
    /// The start of a search.
    pub fn root(cube: &Cube) -> Self {
        let upright =
            |cube: Cube| Axes::get().rotations.map(|axis| Packed::new(cube.transformed(axis.matrix).pieces()));
        Self { cubes: [*cube, cube.inverse()].map(upright), allowed: [TurnSet::ALL; 2], path: 0 }
    }

    /// One of the six cubes after a turn on each side.
    #[inline(always)]
    pub fn cube_after<S: Simd>(&self, simd: S, axes: &Axes, pair: TurnPair, side: usize, axis: usize) -> Packed {
        let [own, other] = [pair[side], pair[1 - side]].map(|turn| usize::from(turn) % 32);
        axes.undoing[axis][other].then(simd, self.cubes[side][axis]).then(simd, axes.turning[axis][own])
    }

    /// The node after a turn on each side.
    #[inline(always)]
    pub fn after<S: Simd>(&self, simd: S, axes: &Axes, pair: TurnPair) -> Self {
        let mut next = *self;
        for side in [FRONT, BACK] {
            for axis in 0..3 {
                next.cubes[side][axis] = self.cube_after(simd, axes, pair, side, axis);
            }
            if let Some(turn) = Turn::from_index(pair[side].into()) {
                next.allowed[side] = TurnSet::after(turn);
                next.path = next.path << 6 | (side << 5 | turn.index()) as u128;
            }
        }
        next
    }

    /// The solution, if the `length` turns that led here make one.
    pub fn solution(&self, length: usize) -> Option<Turns> {
        (self.cubes[FRONT][0] == Packed::SOLVED).then(|| {
            let mut turns = VecDeque::new();
            for code in (0..length).map(|place| (self.path >> (6 * place)) as usize % 64) {
                match (code >> 5, Turn::ALL[code % 32]) {
                    (FRONT, turn) => turns.push_front(turn),
                    (_, turn) => turns.push_back(turn.inverse()),
                }
            }
            turns.into_iter().collect()
        })
    }
}

/// The turns, as they appear with each of the three axes held upright.
pub struct Axes {
    rotations: [Symmetry; 3],
    turning: [[Packed; 32]; 3],
    undoing: [[Packed; 32]; 3],
    /// From the names of turns to their names with each axis upright.
    pub raising: [Renaming; 3],
    /// The other way.
    pub lowering: [Renaming; 3],
    /// For each number of places, and each turn: the axis so many places after the turn's own.
    pub beyond: [[u8; 32]; 3],
    /// The idle turns of coarse and of fine coordinates.
    idle: [Idle; 2],
}

impl Axes {
    /// The one set.
    pub fn get() -> &'static Self {
        static AXES: LazyLock<Axes> = LazyLock::new(Axes::new);
        &AXES
    }

    fn new() -> Self {
        let (rotations, packed) = (Symmetry::axes(), Packed::turns());
        let upright = |axis: &Symmetry, index: usize| Turn::from_index(index).map(|turn| turn.transformed(axis.matrix));
        let turning: [[Packed; 32]; 3] = rotations.map(|axis| {
            array::from_fn(|index| upright(&axis, index).map_or(Packed::SOLVED, |turn| packed[turn.index()]))
        });
        let lowering = rotations.map(|axis| Renaming::new(axis.matrix.inverse()));
        let idle = [Detail::Coarse, Detail::Fine]
            .map(|detail| Idle::new(lowering.each_ref().map(|lowering| lowering.apply(detail.idle_turns()))));
        // A turn is idle in the fine coordinate along its own axis, and no other.
        let own_axis = |turn: usize| idle[Detail::Fine as usize].axes[turn].trailing_zeros() as usize;
        Self {
            rotations,
            turning,
            undoing: turning.map(|turns| turns.map(Packed::inverse)),
            raising: rotations.map(|axis| Renaming::new(axis.matrix)),
            lowering,
            beyond: array::from_fn(|places| array::from_fn(|turn| ((own_axis(turn) + places) % 3) as u8)),
            idle,
        }
    }

    /// Which turns leave a solved coordinate solved.
    pub fn idle(&self, detail: Detail) -> &Idle {
        &self.idle[detail as usize]
    }
}

/// The turns that leave the solved coordinate along an axis solved. A set of axes has one bit for each.
pub struct Idle {
    /// For each turn, the axes along which it is idle.
    pub axes: [u8; 32],
    /// For each set of axes, the turns that are idle along no other.
    pub only_along: [TurnSet; 8],
}

impl Idle {
    fn new(along: [TurnSet; 3]) -> Self {
        let axes: [u8; 32] =
            array::from_fn(|turn| (0..3).map(|axis| (along[axis].0 >> turn & 1) << axis).sum::<u32>() as u8);
        let only_along =
            array::from_fn(|set| TurnSet::ALL.filter(|turn| usize::from(axes[turn.index()]) & !set == 0).collect());
        Self { axes, only_along }
    }
}

/// Renames whole sets of turns, six at a time.
pub struct Renaming([[u32; 64]; 3]);

impl Renaming {
    /// Gives each turn the name that it has when the cube is rotated.
    fn new(rotation: Matrix) -> Self {
        let names = Turn::ALL.map(|turn| turn.transformed(rotation));
        let rename = |turns: TurnSet| turns.map(|turn| names[turn.index()]).collect::<TurnSet>().0;
        Self(array::from_fn(|part| array::from_fn(|turns| rename(TurnSet((turns as u32) << (6 * part))))))
    }

    /// The renamed set.
    #[inline(always)]
    pub fn apply(&self, turns: TurnSet) -> TurnSet {
        let part = |part: usize| self.0[part][turns.0 as usize >> (6 * part) & 63];
        TurnSet(part(0) | part(1) | part(2))
    }
}
