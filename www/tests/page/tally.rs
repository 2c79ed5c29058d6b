//! How the replies of several workers about one cube add up.

use rubik_cube::protocol::{Progress, Reply};
use rubik_cube::{Answer, Bound, Cube, Method, Moves, Share, ShareBound};
use rubik_page::state::Report;
use rubik_page::tally::{Tally, WrongReply};

const LONG: &str = "D U' D' R'";
const SHORT: &str = "U' R'";

fn cube() -> Cube {
    "R U".parse().unwrap()
}

fn answer(moves: &str, at_least: usize) -> Answer {
    let moves: Moves = moves.parse().unwrap();
    let (length, method) = (moves.len(), Method::Optimal);
    Answer {
        cube: cube(),
        moves,
        length,
        shortest: at_least == length,
        cost: length,
        at_least: Bound::established(at_least),
        method,
        millis: 500.0,
        stages: vec![],
        actions: None,
        answers: vec![],
    }
}

fn progress(fraction: f32) -> Reply {
    Reply::Progress(Progress { at_least: Bound::NONE, fraction: Some(fraction), millis: 100.0 })
}

fn rule_out(tally: &mut Tally, index: usize, at_least: usize) -> Result<Option<Report>, WrongReply> {
    tally.add(index, Reply::RuledOut(ShareBound::established(Share { index, count: 2 }, at_least)))
}

/// A search that one worker has left unsettled, and two now share.
fn shared() -> Tally {
    let mut tally = Tally::new(cube(), Cube::SOLVED, 2);
    assert!(matches!(tally.add(0, Reply::Solved(answer(LONG, 1))), Ok(Some(Report::Found(_)))));
    assert_eq!(tally.split(), [0, 1].map(|index| Share { index, count: 2 }));
    assert_eq!(tally.split(), []);
    tally
}

fn outcome(event: Result<Option<Report>, WrongReply>) -> Option<(String, usize)> {
    match event {
        Ok(Some(Report::Solved(solution))) => Some((solution.to_string(), solution.at_least())),
        _ => None,
    }
}

#[test]
fn a_cube_that_one_worker_settles_is_not_shared() {
    let mut tally = Tally::new(cube(), Cube::SOLVED, 2);
    assert_eq!(outcome(tally.add(0, Reply::Solved(answer(SHORT, 2)))), Some((SHORT.to_owned(), 2)));
    assert_eq!(tally.split(), []);
}

#[test]
fn progress_is_that_of_the_slowest_share() {
    let mut tally = shared();
    rule_out(&mut tally, 0, 3).unwrap();
    rule_out(&mut tally, 1, 2).unwrap();
    tally.add(0, progress(0.75)).unwrap();
    let expected = Report::Progress(Progress { at_least: Bound::established(2), fraction: Some(0.25), millis: 600.0 });
    assert_eq!(tally.add(1, progress(0.25)), Ok(Some(expected)));
}

#[test]
fn one_share_cannot_call_an_answer_shortest() {
    let mut tally = shared();
    rule_out(&mut tally, 0, 4).unwrap();
    let event = tally.add(0, Reply::Solved(answer(LONG, 0)));
    assert!(
        matches!(event, Ok(Some(Report::Progress(Progress { at_least, .. }))) if at_least.cost() == 1),
        "{event:?}"
    );
    rule_out(&mut tally, 1, 2).unwrap();
    assert_eq!(outcome(tally.add(1, Reply::Solved(answer(SHORT, 0)))), Some((SHORT.to_owned(), 2)));
}

#[test]
fn the_search_ends_once_every_bound_reaches_the_best_answer() {
    let mut tally = shared();
    rule_out(&mut tally, 0, 2).unwrap();
    let Ok(Some(Report::Found(solution))) = tally.add(0, Reply::Solved(answer(SHORT, 0))) else { panic!() };
    assert!(!solution.is_shortest());
    assert_eq!(outcome(rule_out(&mut tally, 1, 2)), Some((SHORT.to_owned(), 2)));
}

#[test]
fn shares_that_run_out_of_time_leave_the_least_bound() {
    let mut tally = shared();
    rule_out(&mut tally, 0, 3).unwrap();
    rule_out(&mut tally, 1, 2).unwrap();
    tally.add(0, Reply::Solved(answer(LONG, 0))).unwrap();
    assert_eq!(outcome(tally.add(1, Reply::Solved(answer(LONG, 0)))), Some((LONG.to_owned(), 2)));
    assert_eq!(tally.split(), []);
}

#[test]
fn moves_that_do_not_solve_are_a_wrong_reply() {
    assert_eq!(shared().add(1, Reply::Better(answer("R' U'", 0))), Err(WrongReply));
}
