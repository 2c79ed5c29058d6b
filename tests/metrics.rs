//! The two-phase method in the other metrics and with five faces, and the options that go with those.

use std::collections::HashSet;

use rubik::cube::Face;
use rubik::tables::Tables;
use rubik::{Cube, Error, ErrorKind, Method, Metric, MoveSet, Options, Search, Solution, Solver, TableError, Turns};

const METRICS: [Metric; 4] = [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::AxialQtm];

fn options(metric: Metric, missing: Option<Face>) -> Options {
    Options { metric: Some(metric), moves: missing.map_or(MoveSet::FACES, MoveSet::faces_but), ..Options::default() }
}

fn random_cubes(seed: u64, count: usize) -> impl Iterator<Item = Cube> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(move |_| Cube::random(&mut random))
}

/// Solves, and checks the answer without the help of the proved code.
fn solve(cube: &Cube, options: &Options) -> Solution {
    let solution = rubik::solve(cube, options).unwrap();
    assert_eq!((solution.method(), cube.after_all(solution.moves())), (Method::TwoPhase, options.to));
    assert!(solution.moves().iter().all(|&turn| options.moves.has(turn)), "{solution}");
    assert_eq!(solution.cost(), options.metric.unwrap().cost(solution.moves()));
    assert_eq!(*solution.moves(), solution.moves().merged());
    solution
}

#[test]
fn the_default_effort_reaches_the_stated_mean_costs() {
    let stated = [
        (Metric::Qtm, None, 24.2),
        (Metric::Axial, None, 14.9),
        (Metric::AxialQtm, None, 20.15),
        (Metric::Htm, Some(Face::B), 20.85),
    ];
    for (metric, missing, most) in stated {
        let total: usize = random_cubes(1, 100).map(|cube| solve(&cube, &options(metric, missing)).cost()).sum();
        assert!(total as f64 / 100.0 <= most, "{metric} without {missing:?}: {total}");
    }
}

#[test]
fn any_face_can_be_left_out_in_any_metric_and_any_target_reached() {
    for metric in METRICS {
        for ((face, cube), to) in Face::ALL.into_iter().zip(random_cubes(2, 6)).zip(random_cubes(3, 6)) {
            solve(&cube, &Options { to, max_length: Some(34), ..options(metric, Some(face)) });
        }
    }
}

#[test]
fn an_easy_cube_gets_a_cheapest_answer() {
    let mut random = fastrand::Rng::with_seed(4);
    for metric in METRICS {
        for missing in [None, Some(Face::U), Some(Face::L)] {
            for length in 0..=5 {
                let turns = Turns::random(length, &mut random);
                let scramble: Turns = turns.iter().copied().filter(|turn| Some(turn.face()) != missing).collect();
                let solution = solve(&Cube::SOLVED.after_all(&scramble), &options(metric, missing));
                assert!(solution.is_shortest() && solution.cost() <= metric.cost(&scramble), "{scramble}");
            }
        }
    }
}

#[test]
fn a_maximum_is_on_the_cost() {
    let (cube, quarters) = ("R2 U2 F".parse().unwrap(), options(Metric::Qtm, None));
    assert_eq!(solve(&cube, &Options { max_length: Some(5), ..quarters.clone() }).cost(), 5);
    let error = rubik::solve(&cube, &Options { max_length: Some(4), ..quarters }).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoSolution);
    assert_eq!(error.to_string(), "This cube has no solution that costs 4 or less in qtm.");
}

#[test]
fn several_threads_share_one_cube_in_every_metric() {
    for (metric, most) in METRICS.into_iter().zip([20, 25, 16, 21]) {
        let shared = Options { time: Some(u64::MAX), max_length: Some(most), threads: 3, ..options(metric, None) };
        assert!(random_cubes(5, 5).all(|cube| solve(&cube, &shared).cost() <= most));
    }
}

#[test]
fn a_count_gives_that_many_different_answers_cheapest_first() {
    let cubes = random_cubes(6, 3).chain(["R U F".parse().unwrap(), "U2 D2 F2 B2 L2 R2".parse().unwrap()]);
    for (cube, metric) in cubes.zip(METRICS.into_iter().cycle()) {
        let solver = Solver::new(&Options { count: Some(25), ..options(metric, None) }).unwrap();
        let answers = solver.answers(&cube).unwrap();
        assert!(answers.is_sorted_by_key(Solution::cost));
        assert!(answers.iter().all(|answer| cube.after_all(answer.moves()).is_solved()));
        assert_eq!(answers.iter().map(Solution::moves).collect::<HashSet<_>>().len(), 25, "{cube}");
        assert_eq!(answers[0], solver.solve(&cube).unwrap());
    }
}

#[test]
fn a_metric_needs_its_table() {
    let quarters = options(Metric::Qtm, None);
    let without = Search::new(&Cube::SOLVED, &quarters, &Tables::default());
    assert!(matches!(without, Err(Error::Table(TableError::Missing { .. }))));
    let too_little = rubik::solve(&Cube::SOLVED, &Options { memory: Some(1_000_000), ..quarters });
    assert!(matches!(too_little, Err(Error::Table(TableError::Missing { .. }))));
}

#[test]
fn an_option_that_a_method_cannot_honour_is_refused() {
    let with = |method| Options { method, ..Options::default() };
    let refused = [
        with(Method::Fallback),
        Options { beam: Some(64), ..with(Method::TwoPhase) },
        Options { first_layer: Face::D, ..with(Method::Learned) },
        Options { metric: Some(Metric::Qtm), ..with(Method::Cfop) },
        Options { moves: MoveSet::faces_but(Face::B), ..with(Method::Beginner) },
        Options { count: Some(2), ..with(Method::Learned) },
    ];
    for options in refused {
        assert_eq!(Solver::new(&options).unwrap_err().kind(), ErrorKind::Option, "{options:?}");
    }
}

#[test]
fn a_method_that_misses_a_maximum_does_not_claim_that_there_is_no_solution() {
    let options = Options { method: Method::Beginner, max_length: Some(5), ..Options::default() };
    assert_eq!(rubik::solve(&"R U F".parse().unwrap(), &options).unwrap_err().kind(), ErrorKind::Missed);
}
