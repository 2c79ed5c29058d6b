//! The fast tables against turning the pieces, and the builder's checks against spoiled tables.

use fearless_simd::{Level, dispatch};
use rubik_cube::{Cube, Turn};

use super::breadth_first::{BreadthFirstFill, Phase};
use super::layout::Parts;
use super::*;
use crate::BuildProgress;
use crate::filter::Filter;
use crate::rules::AxisMoves;
use crate::symmetry::SymCoordinate;

/// A small layout for face turns, with every part that a layout can have.
fn tiny() -> Layout {
    sizes::for_tests()[0].with_move_masks(16)
}

fn built(layout: Layout) -> Vec<u64> {
    let (mut words, mut builder) = (vec![0; layout.bytes() as usize / 8], layout.builder());
    while builder.advance(bytemuck::cast_slice_mut(&mut words)).unwrap() != BuildProgress::Done {}
    words
}

#[test]
fn phase_one_agrees_with_turning_the_pieces() {
    let (moves, mut random) = (MoveTables::generate(false), fastrand::Rng::with_seed(1));
    dispatch!(Level::new(), simd => for _ in 0..30_000 {
        let cube = Packed::new(Cube::random(&mut random).pieces());
        for movement in AxisMoves::ALL {
            let turned = Coset::of(simd, cube.then(simd, moves.packed(movement)));
            assert_eq!(moves.one.after_move(Coset::of(simd, cube), movement), turned);
        }
    });
}

#[test]
fn shuffled_keys_are_those_of_the_children() {
    let mut random = fastrand::Rng::with_seed(4);
    for (level, has_five_faces) in [(Level::baseline(), false), (Level::new(), false), (Level::new(), true)] {
        let moves = MoveTables::generate(has_five_faces);
        dispatch!(level, simd => for _ in 0..30_000 {
            let coset = Coset::of(simd, Packed::new(Cube::random(&mut random).pieces()));
            let (children, keys) = (moves.one.children(coset), moves.one.child_keys(simd, coset));
            assert!(Turn::ALL.into_iter().all(|turn| keys(turn) == moves.one.key(children(turn))));
        });
    }
}

#[test]
fn phase_two_is_solved_just_when_the_pieces_are() {
    let (moves, mut random) = (MoveTables::generate(false), fastrand::Rng::with_seed(2));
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
fn symmetric_cubes_share_a_key_just_when_the_symmetry_keeps_the_moves() {
    let (symmetries, mut random) = (Symmetry::upright(), fastrand::Rng::with_seed(3));
    for has_five_faces in [false, true] {
        let one = &MoveTables::generate(has_five_faces).one;
        dispatch!(Level::new(), simd => for _ in 0..2_000 {
            let cube = Packed::new(Cube::random(&mut random).pieces());
            let coset = Coset::of(simd, cube);
            let keys: Vec<_> = one.sym_coordinates(coset).map(|it: SymCoordinate| one.key_seen(coset, it)).collect();
            for symmetry in symmetries {
                let keeps_moves = !has_five_faces || Face::B.transformed(symmetry.matrix) == Face::B;
                let is_shared = keys.contains(&one.key(Coset::of(simd, symmetry.apply(simd, cube))));
                // A state with several keys may be symmetric itself, and then two symmetries give the same image.
                assert!(is_shared == keeps_moves || (is_shared && keys.len() > 1));
            }
        });
    }
}

#[test]
fn every_state_near_a_goal_is_in_the_filter_of_its_cost() {
    fn visit<P: Phase>(phase: &P, rules: Rules, state: P::State, next: AxisMoves, filters: &[Filter]) {
        let Some(filter) = filters.first() else { return };
        dispatch!(Level::new(), simd => {
            assert!(phase.sym_coordinates(state).all(|it| filter.may_hold(phase.key_through(simd, state, it))));
            for movement in next & P::MOVES & rules.within(filters.len() - 1) {
                let (child, deeper) = (phase.after(simd, state, movement), &filters[rules.cost(movement)..]);
                visit(phase, rules, child, rules.after(movement), deeper);
            }
        });
    }
    for layout in sizes::for_tests() {
        let (rules, words) = (layout.rules, built(layout));
        let (moves, perimeters) =
            (MoveTables::generate(rules.has_five_faces()), layout.perimeters(bytemuck::cast_slice(&words)));
        let one: Vec<_> = (0..).map_while(|cost| perimeters.one(cost)).collect();
        let two: Vec<_> = (0..).map_while(|cost| perimeters.two(cost)).collect();
        assert_eq!((one.len(), two.len()), (layout.depth_one() + 1, layout.depth_two() + 1));
        visit(&moves.one, rules, PhaseOne::GOAL, rules.all(), &one);
        visit(&moves.two, rules, PhaseTwo::GOAL, rules.all(), &two);
    }
}

#[test]
fn the_sizes_of_each_set_of_rules_come_smallest_first_and_the_first_is_small() {
    for layout in sizes::for_tests() {
        let bytes: Vec<_> =
            SIZES.iter().filter(|it| it.layout.rules == layout.rules).map(|it| it.table.bytes).collect();
        assert!(bytes.is_sorted() && (layout.rules == Rules::FACE_TURNS || bytes[0] < 40_000_000), "{bytes:?}");
    }
}

#[test]
fn a_table_is_the_same_on_any_number_of_threads() {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| built(tiny()));
    assert!(on(1) == on(3));
}

#[test]
fn a_wrong_move_table_fails_the_build() {
    let mut moves = MoveTables::generate(false);
    // This erases where the symmetries take the slice, so that different states share a key.
    bytemuck::bytes_of_mut(&mut moves.one)[..1 << 17].fill(0);
    let mut words = vec![vec![0; 10_000]; 6];
    let mut filters: Vec<_> = words.iter_mut().map(Vec::as_mut_slice).collect();
    let mut fill = BreadthFirstFill::new(Rules::FACE_TURNS, tiny().one);
    let outcome = (0..).map(|_| fill.advance(&moves.one, &mut filters)).find(|done| *done == Ok(1.0) || done.is_err());
    assert!(outcome.unwrap().unwrap_err().0.contains("wrong number of states"));
}

#[test]
fn an_emptied_or_flooded_part_fails_its_check() {
    let moves = MoveTables::generate(false);
    for (word, complaint) in [(0, "lacks a state"), (u64::MAX, "too full")] {
        let mut table = built(tiny());
        let mut words = &mut table[..];
        let Parts { endings, move_masks, one, .. } = tiny().split(|count| words.split_off_mut(..count).unwrap());
        one[5].fill(word);
        assert!(breadth_first::check(&moves.one, Rules::FACE_TURNS, &one[..6]).unwrap_err().0.contains(complaint));
        move_masks.fill(0);
        assert!(
            walks::check(
                &moves.one,
                Rules::FACE_TURNS,
                Endings(bytemuck::cast_slice(endings)),
                Some(MoveMasks(move_masks)),
                5
            )
            .is_err()
        );
        endings.fill(word);
        assert!(walks::check(&moves.one, Rules::FACE_TURNS, Endings(bytemuck::cast_slice(endings)), None, 5).is_err());
    }
}
