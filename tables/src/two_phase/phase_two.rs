//! The states of phase 2, in which nothing is twisted or flipped and only the order of the pieces is left.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u64x2};
use rubik_cube::Turn;

use super::breadth_first::Phase;
use crate::coordinate::CornerOrder;
use crate::packed::Packed;
use crate::rules::{AxisMove, AxisMoves};
use crate::symmetry::{Class, Products, SymCoordinate, Symmetry};
use crate::turn_set::TurnSet;

/// A cube in phase 2.
#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    edges: [u8; 16],
    corners: SymCoordinate,
}

impl Arrangement {
    /// Whether every piece is at home. The solved corners are alone in the first class.
    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.corners.class() == 0 && self.edges == Packed::SOLVED.edges
    }
}

/// The move and symmetry tables of phase 2.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PhaseTwo {
    edges_turned: [[u8; 16]; Turn::COUNT],
    edges_carried: [[u8; 16]; Symmetry::UPRIGHT],
    edges_renamed: [[u8; 16]; Symmetry::UPRIGHT],
    /// Each turn as seen through each symmetry, as a place among the ten of [`PhaseTwo::TURNS`].
    turn_seen: [[u8; Turn::COUNT]; Symmetry::UPRIGHT],
    products: Products,
    sym_corners: [SymCoordinate; CornerOrder::COUNT],
    /// The representative order of each class, after each of the ten turns.
    corners_after: [[SymCoordinate; 10]; PhaseTwo::CLASSES],
    classes: [Class; PhaseTwo::CLASSES],
}

impl PhaseTwo {
    /// Any turn of U or D, and the half turn of each side.
    pub const TURNS: TurnSet = TurnSet(0b010_010_111_010_010_111);

    /// Those turns, and their pairs.
    pub const MOVES: AxisMoves = AxisMoves::made_of(Self::TURNS);

    /// How many orders of the corners are left when symmetric ones count once.
    const CLASSES: usize = 2_768;

    /// `missing_sides` is where each symmetry sees the missing face, or 0 throughout if there is none.
    pub(super) fn fill(&mut self, missing_sides: [u8; Symmetry::UPRIGHT]) {
        let (turns, symmetries) = (Packed::turns(), Symmetry::upright());
        let order = |cube: Packed| cube.edges.map(|edge| edge % 16);
        self.edges_turned = turns.map(order);
        self.edges_carried = symmetries.map(|symmetry| order(symmetry.carrying));
        self.edges_renamed = symmetries.map(|symmetry| order(symmetry.renaming));
        // The last place holds no edge, so what it is renamed to goes into every key as it is.
        self.edges_renamed.iter_mut().zip(missing_sides).for_each(|(names, side)| names[15] -= side);
        self.products = Symmetry::upright_products();
        self.turn_seen = symmetries.map(|symmetry| {
            Turn::ALL
                .map(|turn| Self::TURNS.take_while(|&other| other < turn.transformed(symmetry.matrix)).count() as u8)
        });
        dispatch!(Level::baseline(), simd => {
            SymCoordinate::tabulate(&mut self.sym_corners, &mut self.classes, |order, index| {
                CornerOrder::of(symmetries[index].apply(simd, CornerOrder(order as u16).sample())).0.into()
            });
            for (class, row) in self.classes.iter().zip(&mut self.corners_after) {
                let cube = CornerOrder(class.representative).sample();
                for (through, turn) in row.iter_mut().zip(Self::TURNS) {
                    *through = self.sym_corners[usize::from(CornerOrder::of(cube.then(simd, turns[turn.index()])).0)];
                }
            }
        });
    }

    /// The state of a cube that has finished phase 1.
    #[inline(always)]
    pub fn arrangement(&self, cube: Packed) -> Arrangement {
        Arrangement { edges: cube.edges, corners: self.sym_corners(cube) }
    }

    /// The sym-coordinate of the order of any cube's corners.
    #[inline(always)]
    pub(crate) fn sym_corners(&self, cube: Packed) -> SymCoordinate {
        self.sym_corners[usize::from(CornerOrder::of(cube).0)]
    }

    /// Every sym-coordinate of the same order of the corners, this one first.
    #[inline(always)]
    pub(crate) fn equivalents(&self, corners: SymCoordinate) -> impl Iterator<Item = SymCoordinate> {
        corners.equivalents(&self.classes, &self.products)
    }

    /// The state after each of [`Self::TURNS`].
    #[inline(always)]
    pub fn children<S: Simd>(&self, simd: S, parent: Arrangement) -> impl Fn(Turn) -> Arrangement {
        let edges = u8x16::simd_from(simd, parent.edges);
        let corners = &self.corners_after[parent.corners.class()];
        let (seen, products) = (&self.turn_seen[parent.corners.symmetry()], &self.products[parent.corners.symmetry()]);
        #[inline(always)]
        move |turn| {
            let through = corners[usize::from(seen[turn.index()])];
            Arrangement {
                edges: edges.swizzle_dyn_within_blocks(self.edges_turned[turn.index()]).into(),
                corners: SymCoordinate::new(through.class(), products[through.symmetry()].into()),
            }
        }
    }

    /// The state after one of [`Self::MOVES`].
    #[inline(always)]
    pub fn after_move<S: Simd>(&self, simd: S, state: Arrangement, movement: AxisMove) -> Arrangement {
        let child = self.children(simd, state)(movement.first());
        match movement.second() {
            Some(turn) => self.children(simd, child)(turn),
            None => child,
        }
    }

    /// What the filters know this state by: itself, seen through the symmetry that gives it the representative corners.
    #[inline(always)]
    pub fn key<S: Simd>(&self, simd: S, state: Arrangement) -> u64 {
        self.key_through(simd, state, state.corners)
    }

    /// The keys of this state and of all its images. There are several only if its corners are symmetric.
    #[inline(always)]
    pub fn keys<S: Simd>(&self, simd: S, state: Arrangement) -> impl Iterator<Item = u64> {
        self.sym_coordinates(state).map(move |through| self.key_through(simd, state, through))
    }
}

impl Phase for PhaseTwo {
    type State = Arrangement;

    const NAME: &str = "phase 2";
    const GOAL: Arrangement = Arrangement { edges: Packed::SOLVED.edges, corners: SymCoordinate::new(0, 0) };
    const MOVES: AxisMoves = Self::MOVES;

    #[inline(always)]
    fn after<S: Simd>(&self, simd: S, state: Arrangement, movement: AxisMove) -> Arrangement {
        self.after_move(simd, state, movement)
    }

    #[inline(always)]
    fn sym_coordinates(&self, state: Arrangement) -> impl Iterator<Item = SymCoordinate> {
        self.equivalents(state.corners)
    }

    #[inline(always)]
    fn key_through<S: Simd>(&self, simd: S, state: Arrangement, through: SymCoordinate) -> u64 {
        let carried =
            u8x16::simd_from(simd, state.edges).swizzle_dyn_within_blocks(self.edges_carried[through.symmetry()]);
        let seen = u8x16::simd_from(simd, self.edges_renamed[through.symmetry()]).swizzle_dyn_within_blocks(carried);
        let halves: u64x2<S> = seen.bitcast();
        // An edge needs four bits, so the two halves interleave. The class is spread over all 64 by any large odd
        // factor.
        (halves[0] | halves[1] << 4).wrapping_add((through.class() as u64).wrapping_mul(0xd6e8_feb8_6659_fd93))
    }
}
