//! The fast tables against turning the pieces, and the builder's checks against spoiled tables.

use fearless_simd::{Level, dispatch};
use rubik_cube::Cube;

use super::breadth_first::{BreadthFirstFill, Phase};
use super::layout::Parts;
use super::*;
use crate::BuildProgress;
use crate::filter::Filter;
use crate::symmetry::Symmetry;

const TINY: Layout = Layout { one: &[32; 6], two: &[32; 7], ending: 5, signpost_bits: 16 };

fn built(layout: Layout) -> Vec<u64> {
    let (mut words, mut builder) = (vec![0; layout.bytes() as usize / 8], layout.builder());
    while builder.advance(bytemuck::cast_slice_mut(&mut words)).unwrap() != BuildProgress::Done {}
    words
}

#[test]
fn phase_one_agrees_with_turning_the_pieces() {
    let (moves, mut random) = (MoveTables::generate(), fastrand::Rng::with_seed(1));
    dispatch!(Level::new(), simd => for _ in 0..30_000 {
        let cube = Packed::new(Cube::random(&mut random).pieces());
        let children = moves.one.children(Coset::of(simd, cube));
        assert!(Turn::ALL.into_iter().all(|turn| children(turn) == Coset::of(simd, cube.then(simd, moves.turn(turn)))));
    });
}

#[test]
fn shuffled_keys_are_those_of_the_children() {
    let (moves, mut random) = (MoveTables::generate(), fastrand::Rng::with_seed(4));
    for level in [Level::baseline(), Level::new()] {
        dispatch!(level, simd => for _ in 0..30_000 {
            let coset = Coset::of(simd, Packed::new(Cube::random(&mut random).pieces()));
            let (children, keys) = (moves.one.children(coset), moves.one.child_keys(simd, coset));
            assert!(Turn::ALL.into_iter().all(|turn| keys(turn) == moves.one.key(children(turn))));
        });
    }
}

#[test]
fn phase_two_is_solved_just_when_the_pieces_are() {
    let (moves, mut random) = (MoveTables::generate(), fastrand::Rng::with_seed(2));
    let turns: Vec<_> = PhaseTwo::TURNS.collect();
    dispatch!(Level::new(), simd => for _ in 0..2_000 {
        let walk: Vec<_> = (0..25).map(|_| *random.choice(&turns).unwrap()).collect();
        let mut cube = Cube::SOLVED.after_all(&walk).inverse();
        let mut state = moves.two.arrangement(Packed::new(cube.pieces()));
        for &turn in &walk {
            (cube, state) = (cube.after(turn), moves.two.children(simd, state)(turn));
            assert_eq!(state.is_solved(), cube.is_solved());
        }
        assert!(state.is_solved());
    });
}

#[test]
fn a_key_is_that_of_the_standard_view() {
    let (moves, symmetries, mut random) = (MoveTables::generate(), Symmetry::upright(), fastrand::Rng::with_seed(3));
    dispatch!(Level::new(), simd => for _ in 0..30_000 {
        let cube = Packed::new(Cube::random(&mut random).pieces());
        let coset = Coset::of(simd, cube);
        let standard = Coset::of(simd, symmetries[moves.one.views(coset).next().unwrap().symmetry()].apply(simd, cube));
        assert!(moves.one.is_standard(standard));
        assert_eq!(moves.one.key(coset), moves.one.key(standard));
    });
}

#[test]
fn every_state_near_a_goal_is_in_the_filter_of_its_depth() {
    fn visit<P: Phase>(phase: &P, state: P::State, turns: crate::turn_set::TurnSet, filters: &[Filter]) {
        let Some((filter, deeper)) = filters.split_first() else { return };
        dispatch!(Level::new(), simd => {
            assert!(phase.views(state).all(|view| filter.may_hold(phase.key_in_view(simd, state, view))));
            for turn in turns & P::TURNS {
                visit(phase, phase.after(simd, state, turn), crate::turn_set::TurnSet::after(turn), deeper);
            }
        });
    }
    let (moves, words) = (MoveTables::generate(), built(TINY));
    let perimeters = TINY.perimeters(bytemuck::cast_slice(&words));
    visit(
        &moves.one,
        PhaseOne::GOAL,
        PhaseOne::TURNS,
        &(0..).map_while(|depth| perimeters.one(depth)).collect::<Vec<_>>(),
    );
    visit(
        &moves.two,
        PhaseTwo::GOAL,
        PhaseTwo::TURNS,
        &(0..).map_while(|depth| perimeters.two(depth)).collect::<Vec<_>>(),
    );
}

#[test]
fn a_table_is_the_same_on_any_number_of_threads() {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| built(TINY));
    assert!(on(1) == on(3));
}

#[test]
fn a_wrong_move_table_fails_the_build() {
    let mut moves = MoveTables::generate();
    // This erases where the symmetries take the slice, so that different states share a key.
    bytemuck::bytes_of_mut(&mut moves.one)[..1 << 17].fill(0);
    let mut words = vec![vec![0; 10_000]; 6];
    let mut filters: Vec<_> = words.iter_mut().map(Vec::as_mut_slice).collect();
    let mut spread = BreadthFirstFill::new(5);
    let outcome =
        (0..).map(|_| spread.advance(&moves.one, &mut filters)).find(|done| *done == Ok(1.0) || done.is_err());
    assert!(outcome.unwrap().unwrap_err().0.contains("wrong number of states"));
}

#[test]
fn an_emptied_or_flooded_part_fails_its_check() {
    let moves = MoveTables::generate();
    for (fill, complaint) in [(0, "lacks a state"), (u64::MAX, "too full")] {
        let mut table = built(TINY);
        let mut words = &mut table[..];
        let Parts { endings, signposts, one, .. } = TINY.split(|count| words.split_off_mut(..count).unwrap());
        one[5].fill(fill);
        assert!(breadth_first::check(&moves.one, &one[..6]).unwrap_err().0.contains(complaint));
        signposts.fill(0);
        assert!(
            walks::check(&moves.one, Endings(bytemuck::cast_slice(endings)), Some(MoveMasks(signposts)), 5).is_err()
        );
        endings.fill(fill);
        assert!(walks::check(&moves.one, Endings(bytemuck::cast_slice(endings)), None, 5).is_err());
    }
}
