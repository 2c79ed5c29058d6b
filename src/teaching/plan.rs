//! Strings steps together into stages.
//!
//! Each step is chosen from the cube alone, with no memory of the steps before it. Someone who makes one step and
//! asks again therefore gets the rest of the same plan. A step either meets a goal or lowers the cost of the
//! cheapest route to one, so a plan ends.

use rubik_cube::geometry::Matrix;
use rubik_cube::stage::{Hold, Part, Placement, Stage, Step, Words};
use rubik_cube::{Cube, Face, Sticker, Turn, Turns};

use super::held::HeldCube;
use super::rules::{Objective, Pace};
use super::search::{Action, Route, StageSearch};
use super::words::Situation;

/// How many cross edges show that a colour has been begun. One scramble in twenty has two of some colour by chance.
const BEGUN: usize = 3;

/// The stages that solve `cube`, without those that have nothing to do.
pub fn stages(method: &[StageSearch], preferred: Face, mut cube: Cube) -> Vec<Stage> {
    let colour = first_colour(method, preferred, &cube);
    let keeps_colour = |cube: &Cube| first_colour(method, preferred, cube) == colour;
    let mut stages = Vec::new();
    for search in method {
        let mut steps = Vec::new();
        while let Some(step) = next_step(search, colour, &cube, keeps_colour) {
            cube = cube.after_all(&step.moves);
            steps.push(step);
        }
        if let Some(&Step { hold, .. }) = steps.first() {
            stages.push(Stage::of(search.rules.name, as_given(search.rules.explanation, hold), steps));
        }
    }
    stages
}

/// The colour on which the method has got furthest. Among equals, it is the preferred one or else its opposite.
fn first_colour(method: &[StageSearch], preferred: Face, cube: &Cube) -> Face {
    let held = HeldCube::of(cube);
    let progress = |colour| {
        let edges = cross_edges(cube, colour);
        let goals_met =
            |search: &StageSearch| holds(search, colour).filter(|&hold| search.is_met(&held.in_hold(hold))).count();
        let finished = method.iter().take_while(|search| goals_met(search) == 4).count();
        (edges >= BEGUN).then(|| (edges, finished, method.get(finished).map(goals_met)))
    };
    let rank = |&colour: &Face| (progress(colour), colour == preferred, colour == preferred.opposite());
    Face::ALL.into_iter().max_by_key(rank).unwrap_or(preferred)
}

/// How many edges of a colour's cross are home. A whole cross counts even if its face needs turning.
fn cross_edges(cube: &Cube, colour: Face) -> usize {
    let home = |cube: &Cube| {
        let held = HeldCube::of(cube);
        let edges = [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(row, column)| Sticker::on(colour, row, column));
        edges.into_iter().filter(|&edge| held.is_home(edge)).count()
    };
    let is_turned = (1..=3).any(|quarters| home(&cube.after(Turn::new(colour, quarters))) == 4);
    if is_turned { 4 } else { home(cube) }
}

/// The four ways to hold the cube for a stage.
fn holds(search: &StageSearch, colour: Face) -> impl Iterator<Item = Hold> {
    let top = if search.rules.first_layer == Face::U { colour } else { colour.opposite() };
    [Face::F, Face::R, Face::B, Face::L, Face::U, Face::D].into_iter().filter_map(move |front| Hold::new(top, front))
}

/// The start of the cheapest route to any of a stage's goals, unless they are all met.
fn next_step(search: &StageSearch, colour: Face, cube: &Cube, keeps_colour: impl Fn(&Cube) -> bool) -> Option<Step> {
    let (rules, held) = (search.rules, HeldCube::of(cube));
    // With single turns and one goal for all the marks, every hold would find a route of the same length.
    let worth_trying = if rules.goal == Objective::Home && rules.sequences.is_empty() { 1 } else { 4 };
    let cubes = holds(search, colour).take(worth_trying).map(|hold| held.in_hold(hold));
    let mut routes: Vec<_> =
        cubes.filter(|held| !search.is_met(held)).map(|held| (search.route(&held), held)).collect();
    routes.sort_by_key(|&(route, _)| route);

    // A step could by chance leave another colour looking as far advanced. Another piece then goes first.
    let keeps_colour = |step: &Step| keeps_colour(&cube.after_all(&step.moves));
    let mut steps = routes.iter().map(|(route, held)| first_step(search, cube, held, *route));
    let cheapest = steps.next()?;
    let misleads = rules.pace == Pace::Objective && !keeps_colour(&cheapest);
    Some(if misleads { steps.find(keeps_colour).unwrap_or(cheapest) } else { cheapest })
}

/// As much of a route as the stage does in one step.
fn first_step(search: &StageSearch, cube: &Cube, held: &HeldCube, route: Route) -> Step {
    let mut actions = search.actions(route);
    let mut side = Matrix::IDENTITY;
    if search.rules.pace == Pace::Sequence {
        let mut sequences = (0..actions.len()).filter(|&index| actions[index].sequence.is_some());
        let (first, second) = (sequences.next(), sequences.next());
        side = first.map_or(side, |index| actions[index].side);
        if let Some((first, _)) = first.zip(second) {
            actions.truncate(first + 1);
        }
    }
    let centre = |face: Face| held.hold().centre(face.transformed(side));
    let hold = Hold::new(centre(Face::U), centre(Face::F)).expect("the top and the front are neighbours");
    let marks: Vec<_> = search.homes.iter().map(|home| home.transformed(side.inverse())).collect();
    described(search, cube, hold, &marks, &actions, held.hold())
}

/// Puts actions that were found in the hold `searched` into words, for a person in `hold`.
fn described(
    search: &StageSearch,
    cube: &Cube,
    hold: Hold,
    marks: &[Sticker],
    actions: &[&Action],
    searched: Hold,
) -> Step {
    let to_given = searched.matrix().inverse();
    let turns: Vec<Turns> =
        actions.iter().map(|action| action.turns.iter().map(|turn| turn.transformed(to_given)).collect()).collect();
    let mut cubes = vec![HeldCube::of(cube).in_hold(hold)];
    let mut cube = *cube;
    for turns in &turns {
        cube = cube.after_all(turns);
        cubes.push(HeldCube::of(&cube).in_hold(hold));
    }
    let situation = Situation { marks, actions, cubes: &cubes };
    let wording = (search.rules.describe)(&situation);

    let part = |((action, turns), name): ((&&Action, &Turns), String)| Part {
        name,
        as_held: hold.as_held(turns),
        written: action.sequence.filter(|sequence| !sequence.is_plain()).map(|sequence| sequence.written.to_owned()),
    };
    let given = |square: Sticker| hold.matrix().inverse() * square.position();
    let placement = |&home: &Sticker| Placement { from: given(cubes[0].square_of(home)), slot: given(home) };
    Step {
        what: as_given(&wording.what, hold),
        why: as_given(&wording.why, hold),
        pieces: marks[..search.subjects().len()].iter().map(placement).collect(),
        moves: turns.iter().flat_map(|turns| turns.iter().copied()).collect(),
        hold,
        parts: actions.iter().zip(&turns).zip(wording.parts).map(part).collect(),
    }
}

/// Text that names colours by the sides in `hold`, reworded for the cube as it was given.
fn as_given(text: &str, hold: Hold) -> Words {
    Words(Words(text.to_owned()).in_colours(|side| format!("{{{}}}", hold.centre(side))))
}
