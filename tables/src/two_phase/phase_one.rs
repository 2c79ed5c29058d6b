//! The states of phase 1, which sees only twists, flips and where the slice edges are.

use std::array;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16};
use rubik_cube::Turn;

use super::breadth_first::Phase;
use crate::coordinate::{Flip, Slice, Twist, with_even_parity};
use crate::move_tables::{CoordinateTables, TWISTS};
use crate::packed::Packed;
use crate::symmetry::{Class, Products, SymCoordinate, Symmetry};
use crate::turn_set::TurnSet;

/// A state of phase 1: all the cubes that the same moves bring into phase 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coset {
    twist: Twist,
    flip: Flip,
    slice: Slice,
}

impl Coset {
    /// The cubes that are in phase 2.
    pub const GOAL: Self = Self { twist: Twist(0), flip: Flip(0), slice: Slice::HOME };

    /// The state of `cube`.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, cube: Packed) -> Self {
        Self { twist: Twist::of(cube), flip: Flip::of(simd, cube), slice: Slice::of(simd, cube) }
    }
}

/// What a turn, and then a symmetry, do to the edges' part of a key.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Shuffle {
    /// The slot that each of the key's eleven edges comes from. The rest come from a spare slot, which is blank.
    sources: [u8; 16],
    /// Moves the slice up to its place in the key. For a quarter rotation, which flips the slice edges relative to the
    /// others, it also leaves a copy on the flips.
    slice_factor: u64,
    /// The slots that are flipped whichever edges they hold.
    flips: u64,
}

impl Shuffle {
    fn new<S: Simd>(simd: S, turn: Packed, symmetry: &Symmetry) -> Self {
        let carried = turn.then(simd, symmetry.carrying);
        // Edge 0 is outside the slice, and edge 8 is in it.
        let [outside, inside] = [0, 8].map(|edge| u64::from(symmetry.renaming.edges[edge] >> 4));
        Self {
            sources: array::from_fn(|slot| if slot < 11 { carried.edges[slot] % 16 } else { 15 }),
            slice_factor: 1 << 11 | outside ^ inside,
            flips: u64::from(Flip::of(simd, carried).0) ^ (outside * (Flip::COUNT as u64 - 1)),
        }
    }
}

/// The move and symmetry tables of phase 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PhaseOne {
    shuffles: [[Shuffle; Symmetry::UPRIGHT]; Turn::COUNT],
    coordinates: CoordinateTables,
    twist_view: [SymCoordinate; TWISTS],
    twist_view_after: [[SymCoordinate; Turn::COUNT]; TWISTS],
    classes: [Class; PhaseOne::CLASSES.next_multiple_of(16)],
    products: Products,
    turn_seen: [[u8; Turn::COUNT]; Symmetry::UPRIGHT],
    turn_unseen: [[u8; Turn::COUNT]; Symmetry::UPRIGHT],
}

impl PhaseOne {
    /// How many twists are left when symmetric ones count once.
    const CLASSES: usize = 168;

    pub(super) fn fill(&mut self) {
        let (turns, symmetries) = (Packed::turns(), Symmetry::upright());
        self.coordinates.fill();
        let seen = |twist: usize, symmetry: usize| self.coordinates.twist_seen[twist][symmetry].into();
        SymCoordinate::tabulate(&mut self.twist_view[..Twist::COUNT], &mut self.classes[..Self::CLASSES], seen);
        dispatch!(Level::baseline(), simd => {
            self.shuffles = turns.map(|turn| symmetries.each_ref().map(|symmetry| Shuffle::new(simd, turn, symmetry)));
        });
        for (views, twists) in self.twist_view_after.iter_mut().zip(&self.coordinates.twist_turned) {
            *views = twists.map(|twist| self.twist_view[usize::from(twist)]);
        }
        self.products = Symmetry::upright_products();
        self.turn_seen =
            symmetries.map(|symmetry| Turn::ALL.map(|turn| turn.transformed(symmetry.matrix).index() as u8));
        self.turn_unseen =
            symmetries.map(|symmetry| Turn::ALL.map(|turn| turn.transformed(symmetry.matrix.inverse()).index() as u8));
    }

    /// The state after each turn. Taking the parent first lets its children share the work of finding its rows.
    #[inline(always)]
    pub fn children(&self, coset: Coset) -> impl Fn(Turn) -> Coset {
        let twists = &self.coordinates.twist_turned[usize::from(coset.twist.0)];
        let flips = &self.coordinates.flip_turned[usize::from(coset.flip.0) % Flip::COUNT];
        let slices = &self.coordinates.slice_turned[usize::from(coset.slice.0) % Slice::LIMIT];
        #[inline(always)]
        move |turn| Coset {
            twist: Twist(twists[turn.index()]),
            flip: Flip(flips[turn.index()]),
            slice: Slice(slices[turn.index()]),
        }
    }

    /// What the filters know this state by: itself, seen through the symmetry that makes its twist standard.
    #[inline(always)]
    pub fn key(&self, coset: Coset) -> u64 {
        self.key_through(coset, self.view(coset))
    }

    /// The key of the state after each turn. Most children are never entered, and a shuffle of the parent's edges finds
    /// their keys without the cache misses of [`Self::children`] and [`Self::key`].
    #[inline(always)]
    pub fn child_keys<S: Simd>(&self, simd: S, coset: Coset) -> impl Fn(Turn) -> u64 {
        let views = &self.twist_view_after[usize::from(coset.twist.0)];
        let [flipped, in_slice] =
            [coset.flip.0, coset.slice.0].map(|slots| mask8x16::from_bitmask(simd, with_even_parity(slots).into()));
        #[inline(always)]
        move |turn| {
            let view = views[turn.index()];
            let Shuffle { sources, slice_factor, flips } = self.shuffles[turn.index()][view.symmetry()];
            let flip = mask8x16::from_vector(flipped.to_vector().swizzle_dyn_within_blocks(sources)).to_bitmask();
            let slice = mask8x16::from_vector(in_slice.to_vector().swizzle_dyn_within_blocks(sources)).to_bitmask();
            (view.class() as u64) << 22 | (slice * slice_factor) ^ flip ^ flips
        }
    }

    /// The turns, for the cube as it is held, that a reading of the [signposts](super::MoveMasks) at `coset` names.
    #[inline(always)]
    pub fn signposted(&self, coset: Coset, reading: u32) -> TurnSet {
        let mut turns = 0;
        for (index, &seen) in self.turn_seen[self.view(coset).symmetry()].iter().enumerate() {
            turns |= (reading.wrapping_shr(seen.into()) & 1) << index;
        }
        TurnSet(turns)
    }

    /// The place of `turn` in [`Turn::ALL`], as `view` sees it.
    pub(super) fn seen(&self, view: SymCoordinate, turn: Turn) -> u8 {
        self.turn_seen[view.symmetry()][turn.index()]
    }

    /// Takes turns from the representative of `coset` back to the cube as it is held.
    #[inline(always)]
    pub(super) fn unseen(&self, coset: Coset) -> impl Fn(Turn) -> Turn {
        let turns = &self.turn_unseen[self.view(coset).symmetry()];
        #[inline(always)]
        move |turn| Turn::ALL[usize::from(turns[turn.index()])]
    }

    /// Whether this state is its own representative.
    pub(super) fn is_standard(&self, coset: Coset) -> bool {
        self.view(coset).symmetry() == 0
    }

    #[inline(always)]
    fn view(&self, coset: Coset) -> SymCoordinate {
        self.twist_view[usize::from(coset.twist.0)]
    }

    #[inline(always)]
    pub(super) fn key_through(&self, coset: Coset, view: SymCoordinate) -> u64 {
        let flip = self.coordinates.flip_seen[usize::from(coset.flip.0) % Flip::COUNT][view.symmetry()];
        let slice = self.coordinates.slice_seen[usize::from(coset.slice.0) % Slice::LIMIT][view.symmetry()];
        (view.class() as u64) << 22 | u64::from(slice ^ u32::from(flip))
    }
}

impl Phase for PhaseOne {
    type State = Coset;

    const NAME: &str = "phase 1";
    const GOAL: Coset = Coset::GOAL;
    const TURNS: TurnSet = TurnSet::ALL;
    const STATES: &[u64] = &[1, 4, 50, 592, 7_156, 87_236, 1_043_817, 12_070_278, 124_946_368, 821_605_960];

    #[inline(always)]
    fn after<S: Simd>(&self, _: S, coset: Coset, turn: Turn) -> Coset {
        self.children(coset)(turn)
    }

    #[inline(always)]
    fn views(&self, coset: Coset) -> impl Iterator<Item = SymCoordinate> {
        self.view(coset).equivalents(&self.classes, &self.products)
    }

    #[inline(always)]
    fn key_in_view<S: Simd>(&self, _: S, coset: Coset, view: SymCoordinate) -> u64 {
        self.key_through(coset, view)
    }
}
