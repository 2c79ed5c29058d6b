//! Goals: reading them, meeting them, certifying answers to them, and drawing cubes that meet them.

use std::collections::HashMap;

use fastrand::Rng;
use rubik_cube::{Cube, ErrorKind, Face, Goal, Method, Move, Moves, NamedGoal, Problem, Slot, Solution, Turns};

fn goal(text: &str) -> Goal {
    text.parse().unwrap()
}

fn cube(text: &str) -> Cube {
    text.parse().unwrap()
}

#[test]
fn a_named_goal_reads_from_its_name_and_from_any_symbols_that_mean_the_same() {
    for named in NamedGoal::ALL {
        assert_eq!(goal(&named.name.to_uppercase()), named.goal);
        assert_eq!(goal(&named.goal.symbols().replace('-', ".").replace('U', "+")), named.goal);
        assert_eq!(named.goal.to_string(), named.name);
    }
    assert_eq!(goal(" 2×2×2 "), goal("2x2x2"));
    assert_eq!(goal("EO-Line"), goal("eoline"));
    assert_eq!(goal("cross+pair-fr+pair-fl+pair-br+pair-bl+cross+cross+cross+cross"), goal("f2l"));
    assert_eq!(goal("corners + edges"), Goal::SOLVED);
    assert_eq!(goal(&goal("eo+pair-bl").to_string()), goal("eo+pair-bl"));
}

#[test]
fn joined_goals_tell_two_pieces_apart_just_when_one_of_them_does() {
    for (one, other) in NamedGoal::ALL.iter().flat_map(|one| NamedGoal::ALL.iter().map(move |other| (one, other))) {
        let joined = goal(&format!("{}+{}", one.name, other.name));
        for slots in [&Slot::edges()[..], Slot::corners()] {
            for (first, second, twist) in
                (0..slots.len().pow(2) * 3).map(|n| (n / 3 / slots.len(), n / 3 % slots.len(), n % 3))
            {
                let squares = || slots[first].stickers.iter().zip(slots[second].stickers.iter().cycle().skip(twist));
                let alike = |goal: Goal| squares().all(|(&here, &there)| goal[here] == goal[there]);
                assert_eq!(alike(joined), alike(one.goal) && alike(other.goal), "{}+{}", one.name, other.name);
            }
        }
    }
}

#[test]
fn each_named_goal_is_kept_by_the_moves_that_should_keep_it_and_no_other() {
    let cases = [
        ("cross", "R U R' L' U L", "D"),
        ("xcross", "L' U L R' U R", "R U R'"),
        ("xxcross", "L' U2 L2 U L'", "R' U R"),
        ("pair-fr", "L B U", "F"),
        ("pair-fl", "R B U", "F"),
        ("pair-br", "L F U", "B"),
        ("pair-bl", "R F U", "B"),
        ("f2l", "R U R' U R U2 R'", "R U R'"),
        ("oll", "R U R' U' R' F R2 U' R' U' R U R' F'", "R U R' U R U2 R'"),
        ("eo", "R U L D F2 B2", "F"),
        ("eoline", "R U L", "F2"),
        ("eocross", "R U R'", "F U F'"),
        ("2x2x2", "R U F", "D"),
        ("2x2x3", "R U", "F"),
        ("first-block", "R U M U r U", "F"),
        ("second-block", "R U R' U R U2 R' M U M'", "R"),
        ("cmll", "M U M' U'", "U"),
        ("dr", "U R2 D' F2 L2 B2", "R"),
        ("corners", "M2 U M2 U'", "U"),
        ("edges", "R U R' D R U' R' D'", "U"),
    ];
    for (name, keeps, breaks) in cases {
        assert!(goal(name).is_met_by(&cube(keeps)) && !goal(name).is_met_by(&cube(breaks)), "{name}");
    }
    assert_eq!(cases.len() + 1, NamedGoal::ALL.len());
}

#[test]
fn a_goal_that_cannot_be_read_is_refused_with_its_place() {
    let cross = goal("cross").symbols();
    let cases = [
        ("cross + pear-fr".to_owned(), ErrorKind::Notation, Some(8..15)),
        ("cross+".to_owned(), ErrorKind::Notation, Some(6..6)),
        (String::new(), ErrorKind::Notation, Some(0..0)),
        (cross[1..].to_owned(), ErrorKind::Length, Some(53..53)),
        (format!("{cross}UU"), ErrorKind::Length, Some(54..56)),
        (cross.replacen("--", "—", 1), ErrorKind::Notation, Some(0..3)),
        ("-".repeat(5000), ErrorKind::Limit, None),
    ];
    for (text, kind, place) in cases {
        let error = text.parse::<Goal>().unwrap_err();
        assert_eq!((error.kind, error.place), (kind, place), "{text}");
    }
}

#[test]
fn the_proved_code_accepts_just_the_answers_that_meet_the_goal() {
    let (mut random, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let named = NamedGoal::ALL[random.usize(..NamedGoal::ALL.len())].goal;
        let (bottom, auf) = (Face::ALL[random.usize(..6)], random.bool());
        let problem =
            Problem { goal: named, bottom, auf, moves: "U R F D L B M r y".parse().unwrap(), ..Problem::default() };
        let allowed: Vec<Move> = problem.moves.iter().collect();
        let chosen: Vec<Move> = (0..4).map(|_| allowed[random.usize(..allowed.len())]).collect();
        let moves: Moves = problem.opening().into_iter().chain(chosen).collect();
        // The moves lead to a cube that meets the goal, or is one turn from doing so.
        let end =
            problem.goal_on_start().random_cube(&mut random).after_all(&Turns::random(random.usize(..2), &mut random));
        let start = end.after_all(&rubik_cube::read::face_turns(&moves).inverse());
        let on_start = problem.goal_on_start();
        let is_met = on_start.appearances(auf.then_some(bottom.opposite())).contains(&on_start.worn_by(&end));
        let solution = Solution::replay(&Problem { start, ..problem }, moves, Method::Search);
        assert_eq!(solution.is_some(), is_met, "{problem:?}");
        accepted += usize::from(is_met);
    }
    assert!((1000..1800).contains(&accepted));
}

#[test]
fn an_answer_must_begin_by_turning_the_chosen_face_down() {
    for bottom in Face::ALL {
        let problem = Problem { goal: goal("cross"), bottom, ..Problem::new(cube("R U F D L B")) };
        let down = problem.opening().map_or(bottom, |opening| bottom.transformed(opening.matrix()));
        assert_eq!(down, Face::D);
        let fallback = Solution::fallback(&problem).unwrap();
        let bare = Solution::replay(&problem, Moves::from(fallback.moves()), Method::Search);
        assert_eq!(bare.is_some(), bottom == Face::D);
    }
}

#[test]
fn every_cube_that_meets_a_goal_is_drawn_equally_often() {
    // The second leaves the M slice free to be turned, and two edges of it free to change places and to flip.
    let slice = "U-UU-UU-U RRRRRRRRR F-FF-FFFF DDDD-DDDD LLLLLLLLL B-BB-BBBB";
    for (text, cubes) in [("oll", 24 * 24 / 2), (slice, 4 * 2)] {
        let (goal, mut random, mut counts) = (goal(text), Rng::with_seed(1), HashMap::new());
        for _ in 0..cubes * 40 {
            *counts.entry(goal.random_cube(&mut random)).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), cubes);
        assert!(counts.keys().all(|cube| goal.is_met_by(cube)));
        let chi_squared: f64 = counts.values().map(|count: &f64| (count - 40.0).powi(2) / 40.0).sum();
        let freedom = cubes as f64 - 1.0;
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{text}: {chi_squared}");
    }
}
