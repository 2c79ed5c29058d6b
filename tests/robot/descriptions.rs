//! Reading descriptions: the ways to write one, the mistakes, and robots that nobody has built.

use std::fmt::Write;

use rubik::robot::{Planner, Robot};
use rubik::{ErrorKind, Moves, Options, Rng};

use crate::{cubes, plans_after};

/// A robot with no states, and an action for each of these moves.
fn doing(moves: &[&str]) -> String {
    let action = |(number, does)| format!("  {{ name = \"a{number}\", does = \"{does}\", ms = 100 }},\n");
    format!("actions = [\n{}]\n", moves.iter().enumerate().map(action).collect::<String>())
}

fn refusal(text: &str) -> String {
    let error = text.parse::<Robot>().unwrap_err();
    assert_eq!(error.kind, ErrorKind::Robot);
    error.message
}

#[test]
fn a_mistake_gets_its_line_and_its_cause() {
    let good = "states = [\"a\", \"b\"]\nactions = [\n  { name = \"flip\", does = \"x\", ms = 1 },\n  \
                { name = \"spin\", does = \"y\", ms = 2 },\n  \
                { name = \"turn\", does = \"D\", from = [\"a\", \"b\"], to = \"b\", ms = 3 },\n]\n";
    good.parse::<Robot>().unwrap();
    for (right, wrong, line, cause) in [
        ("states", "state", 1, "unknown field `state`"),
        ("= [\"a\", \"b\"]\n", "= [\"a\", \"b\", \"a\"]\n", 1, "listed twice"),
        ("= [\"a\", \"b\"]\n", "= [\"a\", \"b\", \"c\"]\n", 1, "no actions lead to the state \"c\""),
        ("\"x\"", "x", 3, "quoted"),
        ("\"x\"", "\"Q\"", 3, "\"Q\" is not moves"),
        ("\"x\"", "\"R U\"", 3, "two axes"),
        ("\"x\"", "\"(R)17\"", 3, "limit of 16"),
        (", ms = 2", "", 4, "missing field `ms`"),
        ("ms = 2", "time = 2", 4, "unknown field `time`"),
        ("ms = 2", "ms = 0.2", 4, "whole number of milliseconds"),
        ("ms = 2", "ms = \"2\"", 4, "whole number of milliseconds"),
        ("ms = 2", "ms = 0", 4, "from 1 to 60000"),
        ("ms = 2", "ms = 99999999999", 4, "from 1 to 60000"),
        ("\"spin\"", "\"flip\"", 4, "\"flip\" is taken"),
        ("\"spin\"", "\"spin left\"", 4, "no spaces"),
        ("\"spin\"", "\"\\u001b[2J\"", 4, "a name must be"),
        ("ms = 2 },", "ms = 2 }", 5, "comma"),
        ("to = \"b\"", "to = \"B\"", 5, "no state \"B\". The list of states has \"a\" and \"b\""),
        ("from = [\"a\", \"b\"]", "from = []", 5, "no state allows"),
        ("from = [\"a\", \"b\"]", "from = 1", 5, "the name of a state"),
        ("states = [\"a\", \"b\"]", "", 5, "List the states"),
    ] {
        let message = refusal(&good.replacen(right, wrong, 1));
        assert!(message.starts_with(&format!("Line {line}: ")) && message.contains(cause), "{wrong}: {message}");
    }
    assert!(refusal("").contains("no actions"));
}

#[test]
fn limits_are_stated_and_kept() {
    let states: Vec<_> = (0..65).map(|number| format!("s{number}")).collect();
    assert!(refusal(&format!("states = {states:?}")).contains("limit of 64"));
    assert!(refusal(&format!("states = {:?}\n{}", &states[..64], doing(&["R"; 65]))).contains("limit of 4096"));
    assert!(refusal(&format!("actions = {}", "[".repeat(100_000))).len() < 300);
    assert_eq!(" ".repeat(Robot::MAX_BYTES + 1).parse::<Robot>().unwrap_err().kind, ErrorKind::Limit);
}

#[test]
fn a_description_reads_the_same_however_it_is_saved() {
    let plain = doing(&["x", "y", "D'"]);
    let tables = ["x", "y", "D’"].iter().enumerate().fold(String::new(), |text, (number, does)| {
        text + &format!("[[actions]]\nname = 'a{number}'\ndoes = \"{does}\"\nms = 100\n")
    });
    for text in [tables, format!("\u{feff}{}", plain.replace('\n', "\r\n"))] {
        assert_eq!(text.parse::<Robot>().unwrap().actions(), plain.parse::<Robot>().unwrap().actions());
    }
}

#[test]
fn a_robot_that_cannot_solve_every_cube_is_told_why() {
    for (moves, cause) in [
        (&["D", "x"][..], "never turns the faces R and L"),
        (&["R", "L", "F", "B"], "never turns the faces U and D"),
        (&["x", "y"], "never turns the faces U, R, F, D, L and B"),
        (&["D2", "x", "y"], "no actions take the"),
        (&["U", "D", "R", "L", "F2", "B2"], "no actions take the"),
        (&["M", "x", "y"], "an even number of quarter turns"),
        (&["U D", "R L", "F B", "U2", "R2", "F2", "D2"], "an even number of quarter turns"),
    ] {
        let message = refusal(&doing(moves));
        assert!(message.starts_with("This robot cannot solve every cube") && message.contains(cause), "{message}");
    }
    // This one can turn any face, but only once. Nothing that is checked shows that it cannot solve every cube.
    let once = "states = ['ready', 'stuck']\n".to_owned()
        + &doing(&["x", "y", "D"]).replace("\"D\",", "\"D\", from = 'ready', to = 'stuck',");
    assert!(refusal(&once).contains("a state that it cannot leave"));
}

#[test]
fn damaged_descriptions_are_read_or_refused_without_a_panic() {
    let mut random = Rng::with_seed(1);
    for (_, description) in Robot::SHIPPED.iter().cycle().take(400) {
        let mut characters: Vec<char> = description.chars().collect();
        let (place, others) = (random.usize(..characters.len() - 9), ['"', '\'', '\n', '[', '}', '2', 'é', '\u{1b}']);
        characters.splice(place..place + random.usize(..9), random.choice(others).filter(|_| random.bool()));
        let text: String = characters.into_iter().collect();
        if let Err(error) = text.parse::<Robot>() {
            assert!(!error.message.contains(char::is_control), "{:?}", error.message);
            assert_eq!(error.place.is_some(), error.excerpt(&text).is_some(), "{error:?}");
        }
    }
}

#[test]
fn random_robots_are_refused_or_solve_every_cube_within_their_rules() {
    let choices = ["", "x", "y", "z'", "y2", "D", "D'", "R", "U D'", "F2", "Rw", "M'", "x D", "L y'"];
    let (mut random, mut able) = (Rng::with_seed(1), 0);
    while able < 8 {
        let count = random.usize(1..=4);
        let actions: Vec<_> = (0..random.usize(3..=12))
            .map(|_| (random.choice(choices).unwrap(), random.usize(..count), random.usize(..count)))
            .collect();
        let mut text = format!("states = {:?}\n", &["0", "1", "2", "3"][..count]);
        for (name, (does, from, to)) in actions.iter().enumerate() {
            let ms = 1 << random.u32(..12);
            let _ = writeln!(text, "[[actions]]\nname='{name}'\ndoes=\"{does}\"\nfrom='{from}'\nto='{to}'\nms={ms}");
        }
        let Ok(robot) = text.parse::<Robot>() else { continue };
        able += 1;
        // One with five faces needs room for their two-phase table.
        let within = |bytes| Planner::new(&robot, &Options { memory: Some(bytes), ..Options::default() });
        let planner = within(2_000_000).or_else(|_| within(64_000_000)).unwrap();
        for cube in cubes(2) {
            let (mut stickers, mut state) = (cube.stickers(), 0);
            for action in plans_after(&planner, &cube, 50)[0].actions() {
                let (does, from, to) = actions[action.name().parse::<usize>().unwrap()];
                assert_eq!(from, state, "{text}");
                (stickers, state) = (stickers.after_all(&does.parse::<Moves>().unwrap()), to);
            }
            assert!(stickers.is_solved(), "{text}");
        }
    }
}
