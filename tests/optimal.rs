//! The optimal method, through the library, with the small table.

use std::collections::HashMap;
use std::sync::LazyLock;

use rubik::cube::{Bound, Share};
use rubik::tables::{self, Table, Tables};
use rubik::{Cube, Error, ErrorKind, Method, Options, Search, Solution, Solver, Status, TableError, Turn, Turns};

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let (mut done, mut tables) = (0.0, Tables::default());
    let built = tables::build(tables::wanted(&optimal()).unwrap(), |fraction| {
        assert!(done <= fraction && fraction <= 1.0);
        done = fraction;
    });
    tables.insert(built.unwrap());
    tables
});

/// The N permutation, which needs 14 turns. It is symmetric, and its coordinates are all nearly solved.
const N_PERM: &str = "R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'";

fn optimal() -> Options {
    Options { method: Method::Optimal, memory: Some(32_000_000), ..Options::default() }
}

/// Searches to the end, and checks after each burst that the bound and the progress are honest.
fn solve(cube: &Cube, options: &Options, shortest: usize) -> Result<Solution, Error> {
    let (mut search, mut bound) = (Search::new(cube, options, &TABLES)?, 0);
    while search.advance() == Status::Running {
        assert!((bound..=shortest).contains(&search.at_least()), "{cube}");
        assert!((0.0..1.0).contains(&search.fraction().unwrap()));
        bound = search.at_least();
    }
    assert_eq!(search.fraction(), Some(1.0));
    search.outcome(0.0).inspect(|solution| assert_eq!(solution.method(), Method::Optimal))
}

fn assert_shortest(cube: &Cube, options: &Options, shortest: usize) {
    let solution = solve(cube, options, shortest).unwrap();
    assert_eq!((solution.moves().len(), solution.at_least()), (shortest, shortest), "{cube}");
}

/// The distance of each cube within `radius` turns of `start`, by plain breadth-first search.
fn distances(start: Cube, radius: usize) -> HashMap<Cube, usize> {
    let (mut distances, mut frontier) = (HashMap::from([(start, 0)]), vec![start]);
    for distance in 1..=radius {
        let neighbours = frontier.iter().flat_map(|cube| Turn::ALL.map(|turn| cube.after(turn)));
        let mut is_new = |cube: &Cube| !distances.contains_key(cube) && distances.insert(*cube, distance).is_none();
        frontier = neighbours.filter(&mut is_new).collect();
    }
    distances
}

#[test]
fn cubes_within_seven_turns_agree_with_breadth_first_search() {
    let (near, mut random) = (distances(Cube::SOLVED, 4), fastrand::Rng::with_seed(1));
    let half_turns: Vec<_> = Turn::ALL.into_iter().filter(|turn| turn.quarters() == 2).collect();
    // Few kinds of turn make scrambles that have shorter solutions.
    for turns in [&Turn::ALL[..], &Turn::ALL[..6], &half_turns] {
        for length in (0..=7).flat_map(|length| [length; 20]) {
            let cube = (0..length).fold(Cube::SOLVED, |cube, _| cube.after(*random.choice(turns).unwrap()));
            let ways = distances(cube, 3).into_iter().filter_map(|(middle, first)| Some(first + near.get(&middle)?));
            assert_shortest(&cube, &optimal(), ways.min().unwrap());
        }
    }
}

#[test]
fn threads_reach_the_same_length() {
    for threads in [0, 2, 5] {
        assert_shortest(&N_PERM.parse().unwrap(), &Options { threads, ..optimal() }, 14);
    }
}

#[test]
fn a_maximum_length_is_met_or_shown_impossible() {
    // The T permutation needs 11 turns.
    let cube = "R U R' U' R' F R2 U' R' U' R U R' F'".parse().unwrap();
    for limit in [0, 5, 10, 11, 15, usize::MAX] {
        match solve(&cube, &Options { max_length: Some(limit), ..optimal() }, 11) {
            Ok(solution) => assert!(limit >= 11 && solution.moves().len() <= limit),
            Err(error) => {
                assert!(limit < 11 && error.kind() == ErrorKind::NoSolution);
                assert_eq!(error.best().unwrap().at_least.cost(), limit + 1);
            }
        }
    }
}

#[test]
fn shares_together_find_the_length_of_the_whole() {
    let cube = Cube::SOLVED.after_all(&Turns::random(15, &mut fastrand::Rng::with_seed(2)));
    let shortest = solve(&cube, &optimal(), 15).unwrap().moves().len();
    let share = |index| Search::of_share(&cube, &optimal(), &TABLES, Share { index, count: 3 }).unwrap();
    let mut searches = [0, 1, 2].map(share);
    loop {
        let running = searches.iter_mut().map(Search::advance).filter(|&status| status == Status::Running).count();
        let at_least = Bound::of_shares(&searches.iter().filter_map(Search::share_bound).collect::<Vec<_>>()).cost();
        assert!(at_least <= shortest);
        if searches.iter().filter_map(Search::best).any(|best| best.moves().len() == at_least) {
            return assert_eq!(at_least, shortest);
        }
        assert!(running > 0);
    }
}

#[test]
fn a_search_that_is_stopped_keeps_its_answer_and_its_bound() {
    let cube = Cube::random(&mut fastrand::Rng::with_seed(3));
    let mut search = Search::new(&cube, &optimal(), &TABLES).unwrap();
    while search.at_least() < 15 {
        search.advance();
    }
    let solution = search.outcome(0.0).unwrap();
    assert_eq!((solution.method(), solution.at_least(), solution.is_shortest()), (Method::Optimal, 15, false));
    assert!(solution.moves().len() <= 20 && search.fraction().unwrap() < 0.01);
}

#[test]
fn one_share_claims_nothing_of_the_cube() {
    let cube = Cube::SOLVED.after_all(&Turns::random(16, &mut fastrand::Rng::with_seed(4)));
    let mut search = Search::of_share(&cube, &optimal(), &TABLES, Share { index: 7, count: 4000 }).unwrap();
    while search.advance() == Status::Running {}
    let solution = search.outcome(0.0).unwrap();
    assert!(solution.at_least() == 0 && !solution.is_shortest() && search.share_bound().is_some());
}

#[test]
fn impossible_options_are_refused() {
    let too_little = Options { memory: Some(1_000_000), ..optimal() };
    assert_eq!(Search::new(&Cube::SOLVED, &too_little, &TABLES).unwrap_err().kind(), ErrorKind::Limit);
    let no_such_share = Search::of_share(&Cube::SOLVED, &optimal(), &TABLES, Share { index: 0, count: 0 });
    assert_eq!(no_such_share.unwrap_err().kind(), ErrorKind::Option);
}

#[test]
fn other_contents_cannot_pass_for_a_table() {
    let zeros = |table: &Table| tables::TableMemory::zeroed(table)?.check();
    assert!(matches!(Solver::with_source(&optimal(), zeros), Err(Error::Table(TableError::Wrong { .. }))));

    // Zeros do pass as a table that pins their checksum, but borrowing a name does not get them used.
    let empty = Table { bytes: 0, checksum: 0x2d06_8005_38d3_94c2, ..*tables::wanted(&optimal()).unwrap() };
    let solver = Solver::with_source(&optimal(), |_| zeros(&empty)).unwrap();
    assert!(matches!(solver.solve(&Cube::SOLVED), Err(Error::Table(TableError::Missing { .. }))));
}

#[test]
#[ignore = "reads ../shared/data"]
fn cubes_get_their_published_lengths() {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/shortest.tsv")).unwrap();
    for (length, count) in [(15, 20), (16, 5)] {
        let cubes: Vec<_> = text.lines().filter_map(|line| line.strip_prefix(&format!("{length}\t"))).collect();
        cubes[..count].iter().for_each(|cube| assert_shortest(&cube.parse().unwrap(), &optimal(), length));
    }
}
