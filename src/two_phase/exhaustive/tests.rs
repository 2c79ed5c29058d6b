//! The exhaustive search alone. In a whole solve, two-phase would hide one that prunes too much.

use std::collections::HashMap;

use rubik_cube::Metric;
use rubik_tables::rules::Rules;
use rubik_tables::two_phase::PhaseTwo;

use super::*;
use crate::tables::{self, Tables};
use crate::two_phase::wanted;

fn all_rules() -> impl Iterator<Item = Rules> {
    let metrics = [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::AxialQtm];
    metrics.into_iter().flat_map(|metric| [false, true].map(|has_five_faces| Rules::new(metric, has_five_faces)))
}

fn chosen(rules: Rules) -> Chosen {
    let mut at_hand = Tables::default();
    wanted(rules, None).into_iter().for_each(|table| at_hand.insert(tables::build_once(table).unwrap()));
    Chosen::new(rules, &at_hand, u64::MAX).unwrap()
}

/// The least cost of `cube`, after checking that the answer solves it within the rules for that cost.
fn least_cost(cube: &Cube, tables: &Chosen) -> usize {
    let (rules, mut search) = (tables.layout.rules, Exhaustive::new(cube, tables.clone()));
    let answer = std::iter::repeat_with(|| search.advance(20, 5_000)).flatten().next().unwrap();
    assert!(cube.after_all(&answer).is_solved() && answer.iter().all(|&turn| rules.all().has(turn.into())));
    assert_eq!(rules.metric().cost(&answer), search.at_least, "{cube} under {rules:?}");
    search.at_least
}

fn after(cube: Cube, movement: AxisMove) -> Cube {
    movement.turns().fold(cube, |cube, turn| cube.after(turn))
}

/// A cube that is made by some of `moves` for exactly `cost`, or for 1 less if only dear ones are left.
fn scrambled(rules: Rules, moves: AxisMoves, cost: usize, random: &mut fastrand::Rng) -> Cube {
    let (mut cube, mut next, mut left) = (Cube::SOLVED, rules.all(), cost);
    while let Some(movement) = random.choice((next & moves & rules.within(left)).collect::<Vec<_>>()) {
        (cube, next, left) = (after(cube, movement), rules.after(movement), left - rules.cost(movement));
    }
    cube
}

/// All moves, and then those that mislead phase 1: those of phase 2, and half turns with one quarter turn among them.
fn move_sets() -> [AxisMoves; 3] {
    let is_mostly_half = |it: &AxisMove| it.turns().all(|turn| turn.quarters() == 2 || turn.index() == 0);
    [AxisMoves::ALL, PhaseTwo::MOVES, AxisMoves::ALL.filter(is_mostly_half).collect()]
}

#[test]
fn least_costs_agree_with_meeting_in_the_middle() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in all_rules() {
        // Every cube within `half`, by a search that prunes nothing.
        let (half, mut costs) = (if rules.metric().is_axial() { 3 } else { 4 }, HashMap::from([(Cube::SOLVED, 0)]));
        for cost in 0..half {
            for (cube, _) in costs.clone().into_iter().filter(|&(_, known)| known == cost) {
                for movement in rules.all() {
                    let known = costs.entry(after(cube, movement)).or_insert(usize::MAX);
                    *known = (cost + rules.cost(movement)).min(*known);
                }
            }
        }
        let tables = chosen(rules);
        for (moves, cost) in
            move_sets().into_iter().flat_map(|moves| [1, 2, 2 * half - 1, 2 * half].map(|it| (moves, it)))
        {
            let cube = scrambled(rules, moves, cost, &mut random);
            let through = |(first, cost): (&Cube, &usize)| Some(cost + costs.get(&cube.then(first))?);
            assert_eq!(Some(least_cost(&cube, &tables)), costs.iter().filter_map(through).min(), "{cube}, {rules:?}");
        }
    }
}

#[test]
fn no_scramble_is_missed_as_deep_as_the_default_goes() {
    let mut random = fastrand::Rng::with_seed(2);
    for rules in all_rules() {
        let (tables, deepest) = (chosen(rules), Tuning::of(rules).always_cheapest);
        for (moves, cost) in
            move_sets().into_iter().flat_map(|moves| (deepest - 3..=deepest).map(move |it| (moves, it)))
        {
            for cube in (0..4).map(|_| scrambled(rules, moves, cost, &mut random)) {
                assert!(least_cost(&cube, &tables) <= cost, "{cube} under {rules:?}");
            }
        }
    }
}

#[test]
fn well_known_cubes_get_their_published_lengths() {
    let published = [
        ("U2 D2 F2 B2 L2 R2", 6),
        ("U D' R L' F B' U D'", 8),
        // The U, T and N permutations of the last layer.
        ("R U' R U R U R U' R' U' R2", 9),
        ("R U R' U' R' F R2 U' R' U' R U R' F'", 11),
        ("R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'", 14),
    ];
    let tables = chosen(Rules::FACE_TURNS);
    for (scramble, length) in published {
        assert_eq!(least_cost(&scramble.parse().unwrap(), &tables), length, "{scramble}");
    }
}
