//! The two-phase method, through the library.

use std::collections::HashMap;
use std::fs;

use rayon::prelude::*;
use rubik::cube::{Face, Pieces};
use rubik::tables::Tables;
use rubik::{Cube, ErrorKind, Method, Metric, MoveSet, Options, Search, Solution, Solver, Status, Turn, Turns};

/// Solves, and checks that the search itself found the answer, not the fallback behind it.
fn solve(cube: &Cube, options: &Options) -> Solution {
    let solution = rubik::solve(cube, options).unwrap();
    assert_eq!(solution.method(), Method::TwoPhase, "{cube}");
    assert_eq!(cube.after_all(solution.moves()), options.to);
    assert_eq!(*solution.moves(), solution.moves().merged());
    solution
}

fn within(length: usize) -> Options {
    Options { max_length: Some(length), ..Options::default() }
}

fn random_cubes(seed: u64, count: usize) -> impl Iterator<Item = Cube> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(move |_| Cube::random(&mut random))
}

/// A scramble of exactly `length` turns, from among `turns`.
fn scramble(turns: &[Turn], length: usize, random: &mut fastrand::Rng) -> Cube {
    let mut made = Turns::default();
    while made.len() < length {
        made.0.push(*random.choice(turns).unwrap());
        made = made.merged();
    }
    Cube::SOLVED.after_all(&made)
}

fn turns_where(keep: impl Fn(Turn) -> bool) -> Vec<Turn> {
    Turn::ALL.into_iter().filter(|&turn| keep(turn)).collect()
}

/// All turns, then the sets whose cubes mislead phase 1: half turns, those of phase 2, and two faces alone.
fn turn_sets() -> [Vec<Turn>; 4] {
    [
        Turn::ALL.to_vec(),
        turns_where(|turn| turn.quarters() == 2),
        turns_where(|turn| turn.quarters() == 2 || matches!(turn.face(), Face::U | Face::D)),
        turns_where(|turn| matches!(turn.face(), Face::R | Face::U)),
    ]
}

#[test]
fn a_solved_cube_gets_no_moves() {
    for options in [Options::default(), within(0), within(20), Options { time: Some(60_000), ..Options::default() }] {
        let solution = solve(&Cube::SOLVED, &options);
        assert!(solution.moves().is_empty() && solution.is_shortest());
    }
}

#[test]
fn shortest_answers_agree_with_meeting_in_the_middle() {
    let mut distances = HashMap::from([(Cube::SOLVED, 0)]);
    for depth in 1..=4 {
        for cube in distances.keys().copied().collect::<Vec<_>>() {
            Turn::ALL.into_iter().for_each(|turn| _ = distances.entry(cube.after(turn)).or_insert(depth));
        }
    }
    let mut random = fastrand::Rng::with_seed(1);
    for turns in turn_sets() {
        for length in (1..=8).chain([8; 8]) {
            let cube = scramble(&turns, length, &mut random);
            let through = |(half, near): (&Cube, &usize)| Some(near + distances.get(&cube.then(half))?);
            let solution = solve(&cube, &Options::default());
            assert_eq!(Some(solution.moves().len()), distances.iter().filter_map(through).min(), "{cube}");
            assert!(solution.is_shortest());
        }
    }
}

#[test]
fn cubes_within_12_moves_get_a_shortest_answer() {
    let mut random = fastrand::Rng::with_seed(2);
    for turns in turn_sets() {
        for length in [9, 10, 11, 12, 12, 12, 12, 12] {
            let solution = solve(&scramble(&turns, length, &mut random), &Options::default());
            assert!(solution.is_shortest() && solution.moves().len() <= length, "{}", solution.cube());
        }
    }
}

#[test]
fn random_cubes_meet_each_limit() {
    for (limit, count) in [(30, 500), (21, 2_000), (20, 2_000), (19, 200)] {
        assert!(random_cubes(3, count).all(|cube| solve(&cube, &within(limit)).moves().len() <= limit));
    }
}

#[test]
fn the_default_answer_is_within_20_and_the_same_on_any_number_of_threads() {
    for cube in random_cubes(4, 20) {
        let solution = solve(&cube, &Options::default());
        assert!(solution.moves().len() <= 20 && !solution.is_shortest());
        assert_eq!(solve(&cube, &Options { threads: 3, ..Options::default() }), solution);
    }
}

#[test]
fn hard_and_symmetric_cubes_are_solved_within_20() {
    let mut superflip = Pieces::SOLVED;
    superflip.edges.iter_mut().for_each(|edge| edge.orientation = 1);
    let superflip = Cube::from_pieces(superflip).unwrap();
    let patterns = ["", "U2 D2 F2 B2 L2 R2", "U D' R L' F B' U D'", "F L F U' R U F2 L2 U' L' B D' B' L2 U"];
    let mut random = fastrand::Rng::with_seed(5);
    let patterns =
        patterns.map(|moves| moves.parse::<Cube>().unwrap()).into_iter().flat_map(|cube| [cube, cube.then(&superflip)]);
    for cube in patterns.chain(turn_sets().iter().map(|turns| scramble(turns, 60, &mut random))) {
        assert!(solve(&cube, &Options::default()).moves().len() <= 20, "{cube}");
        assert!(solve(&cube, &within(20)).moves().len() <= 20, "{cube}");
    }
}

#[test]
fn the_default_never_stops_above_20() {
    // A symmetric cube with so few answers within 20 that the first takes fifty times the default effort.
    let cube = "BFRRULLBFDDFBRFUUFDDLRFLUULLBFRDLBFRDDBFLBUUBDDRLBRUUR".parse().unwrap();
    assert!(solve(&cube, &Options::default()).moves().len() <= 20);
}

#[test]
fn a_cube_near_the_half_turn_group_is_settled_in_few_bursts_of_work() {
    let bursts = |cube: Cube| {
        let mut search = Search::new(&cube, &Options::default(), &Tables::default()).unwrap();
        let bursts = std::iter::repeat_with(|| search.advance()).take_while(|&it| it == Status::Running).count();
        assert!(search.at_least() > 12 || search.outcome(0.0).unwrap().is_shortest());
        bursts
    };
    let awkward = "F2 U2 F B' U2 B2 R2 U2 R2 U2 F2 R2 U2".parse().unwrap();
    // The first such cube also makes the filters that the others use.
    bursts(awkward);
    let (usual, mut random) = (random_cubes(11, 5).map(bursts).sum::<usize>() / 5, fastrand::Rng::with_seed(11));
    let near = (0..40)
        .map(|count| scramble(&turn_sets()[1], 40, &mut random).then(&scramble(&Turn::ALL, count % 4, &mut random)));
    for cube in near.chain([awkward]) {
        assert!(bursts(cube) < 5 * usual, "{cube}");
    }
}

#[test]
fn no_time_at_all_still_gives_a_first_answer() {
    for max_length in [None, Some(30)] {
        assert!(random_cubes(12, 50).all(|cube| {
            solve(&cube, &Options { time: Some(0), max_length, ..Options::default() }).moves().len() <= 30
        }));
    }
}

/// Building also checks each table's pinned checksum. The largest is the only one that has move masks.
#[test]
fn every_larger_table_solves_cubes() {
    for metric in [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::AxialQtm] {
        for moves in [MoveSet::FACES, MoveSet::faces_but(Face::D)] {
            let options = Options { metric: Some(metric), moves, memory: Some(700_000_000), ..Options::default() };
            assert!(rubik::tables::wanted(&options).unwrap().name.ends_with("-large"));
            let solver = Solver::new(&options).unwrap();
            let (usual, larger): (Vec<_>, Vec<_>) = random_cubes(13, 30)
                .map(|cube| {
                    (solve(&cube, &Options { memory: None, ..options.clone() }).cost(), solver.solve(&cube).unwrap())
                })
                .unzip();
            assert!(larger.iter().all(|solution| solution.method() == Method::TwoPhase));
            assert!(larger.iter().map(Solution::cost).sum::<usize>() <= usual.iter().sum(), "{metric}, {moves}");
        }
    }
}

#[test]
fn any_target_can_be_reached() {
    for (cube, to) in random_cubes(6, 100).zip(random_cubes(7, 100)) {
        solve(&cube, &Options { to, ..within(21) });
    }
}

#[test]
fn an_impossible_limit_is_refused() {
    for (cube, limit) in [("R U F".parse().unwrap(), 2), (random_cubes(8, 1).next().unwrap(), 13)] {
        assert_eq!(rubik::solve(&cube, &within(limit)).unwrap_err().kind(), ErrorKind::NoSolution);
    }
}

#[test]
fn several_threads_improve_one_cube() {
    let options = Options { time: Some(u64::MAX), max_length: Some(19), threads: 3, ..Options::default() };
    assert!(random_cubes(9, 30).all(|cube| solve(&cube, &options).moves().len() <= 19));
}

#[test]
fn a_search_that_goes_on_only_gets_better() {
    let options = Options { time: Some(u64::MAX), ..Options::default() };
    for cube in random_cubes(10, 5) {
        let mut search = Search::new(&cube, &options, &Tables::default()).unwrap();
        let (mut best, mut at_least) = (usize::MAX, 0);
        for _ in 0..300 {
            assert_eq!(search.advance(), Status::Running);
            let length = search.best().map_or(usize::MAX, |solution| solution.moves().len());
            assert!(length <= best && search.at_least() >= at_least);
            (best, at_least) = (length, search.at_least());
        }
        assert!(best <= 19 && at_least > 12);
    }
}

/// A default search never lengthens its answer, so it is enough to run it until it has one within 20. That spares
/// most of its fixed effort.
fn default_length_once_within_20(cube: &Cube) -> usize {
    let mut search = Search::new(cube, &Options::default(), &Tables::default()).unwrap();
    while search.advance() == Status::Running && search.best().is_none_or(|best| best.moves().len() > 20) {}
    search.outcome(0.0).unwrap().moves().len()
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_sample_cube_gets_at_most_20_by_default() {
    let cubes = fs::read_to_string("../shared/data/random-cubes.txt").unwrap();
    assert_eq!(
        cubes.par_lines().filter(|line| default_length_once_within_20(&line.parse().unwrap()) <= 20).count(),
        10_000
    );
}

#[test]
#[ignore = "reads ../shared/data"]
fn cubes_of_known_distance_get_at_most_20_and_no_false_bound() {
    let rows = fs::read_to_string("../shared/data/shortest.tsv").unwrap();
    let rows: Vec<_> = rows.lines().skip(1).map(|row| row.split_once('\t').unwrap()).collect();
    rows.into_par_iter().for_each(|(shortest, cube)| {
        let solution = solve(&cube.parse().unwrap(), &Options::default());
        assert!((solution.at_least()..=solution.moves().len()).contains(&shortest.parse().unwrap()), "{cube}");
        assert!(solution.moves().len() <= 20, "{cube}");
    });
}
