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
use crate::rules::{AxisMove, AxisMoves};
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
    /// The slots that are flipped whichever edges they hold, beneath the side of any missing face.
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
    sym_twist: [SymCoordinate; TWISTS],
    sym_twist_after: [[SymCoordinate; Turn::COUNT]; TWISTS],
    classes: [Class; PhaseOne::CLASSES.next_multiple_of(16)],
    products: Products,
    move_seen: [[u8; 64]; Symmetry::UPRIGHT],
    move_unseen: [[u8; 64]; Symmetry::UPRIGHT],
    /// For each twist, one bit for each symmetry of its [anchors](Self::anchors).
    anchors: [u16; TWISTS],
}

impl PhaseOne {
    /// How many twists are left when symmetric ones count once.
    const CLASSES: usize = 168;

    /// Where in a key the side of the missing face is.
    const MISSING_SIDE_SHIFT: u32 = 30;

    /// `missing_sides` is where each symmetry sees the missing face, or 0 throughout if there is none.
    pub(super) fn fill(&mut self, missing_sides: [u8; Symmetry::UPRIGHT]) {
        let (turns, symmetries) = (Packed::turns(), Symmetry::upright());
        self.coordinates.fill();
        let seen = |twist: usize, symmetry: usize| self.coordinates.twist_seen[twist][symmetry].into();
        SymCoordinate::tabulate(&mut self.sym_twist[..Twist::COUNT], &mut self.classes[..Self::CLASSES], seen);
        dispatch!(Level::baseline(), simd => {
            self.shuffles = turns.map(|turn| symmetries.each_ref().map(|symmetry| Shuffle::new(simd, turn, symmetry)));
        });
        for (sym_twists, twists) in self.sym_twist_after.iter_mut().zip(&self.coordinates.twist_turned) {
            *sym_twists = twists.map(|twist| self.sym_twist[usize::from(twist)]);
        }
        self.products = Symmetry::upright_products();
        let seen = |matrix| array::from_fn(|index| AxisMove::at(index).transformed(matrix).index() as u8);
        self.move_seen = symmetries.map(|symmetry| seen(symmetry.matrix));
        self.move_unseen = symmetries.map(|symmetry| seen(symmetry.matrix.inverse()));

        for (symmetry, side) in missing_sides.into_iter().enumerate() {
            let side = u32::from(side) << Self::MISSING_SIDE_SHIFT;
            self.coordinates.slice_seen.iter_mut().for_each(|row| row[symmetry] |= side);
            self.shuffles.iter_mut().for_each(|row| row[symmetry].flips |= u64::from(side));
        }
        let is_first_of_its_side = |&symmetry: &usize| !missing_sides[..symmetry].contains(&missing_sides[symmetry]);
        for (anchors, sym_twist) in self.anchors.iter_mut().zip(&self.sym_twist[..Twist::COUNT]) {
            let symmetries = sym_twist.equivalents(&self.classes, &self.products).map(SymCoordinate::symmetry);
            *anchors = symmetries.filter(is_first_of_its_side).map(|symmetry| 1 << symmetry).sum();
        }
    }

    /// The state after a move.
    #[inline(always)]
    pub fn after_move(&self, coset: Coset, movement: AxisMove) -> Coset {
        let child = self.children(coset)(movement.first());
        movement.second().map_or(child, |turn| self.children(child)(turn))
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

    /// What the filters know this state by: itself, seen through the symmetry that gives it the representative twist.
    #[inline(always)]
    pub fn key(&self, coset: Coset) -> u64 {
        self.key_seen(coset, self.sym_twist(coset))
    }

    /// The key of the state after each turn. Most children are never entered, and a shuffle of the parent's edges finds
    /// their keys without the cache misses of [`Self::children`] and [`Self::key`].
    #[inline(always)]
    pub fn child_keys<S: Simd>(&self, simd: S, coset: Coset) -> impl Fn(Turn) -> u64 {
        let sym_twists = &self.sym_twist_after[usize::from(coset.twist.0)];
        let [flipped, in_slice] =
            [coset.flip.0, coset.slice.0].map(|slots| mask8x16::from_bitmask(simd, with_even_parity(slots).into()));
        #[inline(always)]
        move |turn| {
            let through = sym_twists[turn.index()];
            let Shuffle { sources, slice_factor, flips } = self.shuffles[turn.index()][through.symmetry()];
            let flip = mask8x16::from_vector(flipped.to_vector().swizzle_dyn_within_blocks(sources)).to_bitmask();
            let slice = mask8x16::from_vector(in_slice.to_vector().swizzle_dyn_within_blocks(sources)).to_bitmask();
            (through.class() as u64) << 22 | (slice * slice_factor) ^ flip ^ flips
        }
    }

    /// The turns, for the cube as it is held, that a reading of the [move masks](super::MoveMasks) at `coset` names.
    #[inline(always)]
    pub fn masked_turns(&self, coset: Coset, reading: u32) -> TurnSet {
        let mut turns = 0;
        for (index, &seen) in self.move_seen[self.sym_twist(coset).symmetry()][..Turn::COUNT].iter().enumerate() {
            turns |= (reading.wrapping_shr(seen.into()) & 1) << index;
        }
        TurnSet(turns)
    }

    /// A move as the symmetry of `through` sees it.
    pub(super) fn seen(&self, through: SymCoordinate, movement: AxisMove) -> AxisMove {
        AxisMove::at(self.move_seen[through.symmetry()][movement.index()].into())
    }

    /// Takes moves from how the key of `coset` sees them back to the cube as it is held.
    #[inline(always)]
    pub(super) fn unseen(&self, coset: Coset) -> impl Fn(AxisMove) -> AxisMove {
        let moves = &self.move_unseen[self.sym_twist(coset).symmetry()];
        #[inline(always)]
        move |movement| AxisMove::at(moves[movement.index()].into())
    }

    /// Of all the symmetric states that share a key, one is that key's *anchor*: the one that is seen through the
    /// identity, or with five faces through the first symmetry that puts the missing face on that side. These are the
    /// sym-coordinates through which `coset` is an anchor.
    pub(super) fn anchors(&self, coset: Coset) -> impl Iterator<Item = SymCoordinate> {
        let anchors = self.anchors[usize::from(coset.twist.0)];
        self.sym_coordinates(coset).filter(move |through| anchors >> through.symmetry() & 1 == 1)
    }

    /// Whether `coset` is the anchor of any key.
    #[inline(always)]
    pub(super) fn has_anchor(&self, coset: Coset) -> bool {
        self.anchors[usize::from(coset.twist.0)] != 0
    }

    /// The class of the twist, and the symmetry through which [`Self::key`] sees this state.
    #[inline(always)]
    pub fn sym_twist(&self, coset: Coset) -> SymCoordinate {
        self.sym_twist[usize::from(coset.twist.0)]
    }

    #[inline(always)]
    pub(super) fn key_seen(&self, coset: Coset, through: SymCoordinate) -> u64 {
        let flip = self.coordinates.flip_seen[usize::from(coset.flip.0) % Flip::COUNT][through.symmetry()];
        let slice = self.coordinates.slice_seen[usize::from(coset.slice.0) % Slice::LIMIT][through.symmetry()];
        (through.class() as u64) << 22 | u64::from(slice ^ u32::from(flip))
    }
}

impl Phase for PhaseOne {
    type State = Coset;

    const NAME: &str = "phase 1";
    const GOAL: Coset = Coset::GOAL;
    const MOVES: AxisMoves = AxisMoves::ALL;

    #[inline(always)]
    fn after<S: Simd>(&self, _: S, coset: Coset, movement: AxisMove) -> Coset {
        self.after_move(coset, movement)
    }

    #[inline(always)]
    fn sym_coordinates(&self, coset: Coset) -> impl Iterator<Item = SymCoordinate> {
        self.sym_twist(coset).equivalents(&self.classes, &self.products)
    }

    #[inline(always)]
    fn key_through<S: Simd>(&self, _: S, coset: Coset, through: SymCoordinate) -> u64 {
        self.key_seen(coset, through)
    }
}
