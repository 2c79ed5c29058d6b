//! Robots: their descriptions, their plans, and the command that prints those.
#![cfg(feature = "cli")]

mod command;
mod descriptions;
mod simulators;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::ops::ControlFlow;

use rubik::cube::{Layers, Move};
use rubik::robot::{Plan, Planner, Robot};
use rubik::{Cube, ErrorKind, Method, Options, Rng, Turns};
use simulators::Facelets;

/// Small tables, which are quick to build.
fn options() -> Options {
    Options { memory: Some(8_000_000), ..Options::default() }
}

fn planner(name: &str, options: &Options) -> Planner {
    // Motors use the ordinary search, whose table is not so small.
    let memory = if name.ends_with("motors") { None } else { options.memory };
    Planner::new(&Robot::shipped(name).unwrap(), &Options { memory, ..options.clone() }).unwrap()
}

fn cubes(count: usize) -> impl Iterator<Item = Cube> {
    let mut random = Rng::with_seed(1);
    (0..count).map(move |_| Cube::random(&mut random))
}

fn facelets(cube: &Cube) -> Facelets {
    Facelets(cube.to_string().into_bytes())
}

/// The plans after so many bursts of work, which is a budget that does not depend on the machine's speed.
fn plans_after(planner: &Planner, cube: &Cube, bursts: usize) -> Vec<Plan> {
    let mut search = planner.search(cube).unwrap();
    (0..bursts).for_each(|_| _ = search.advance());
    search.plans(0.0).unwrap()
}

fn assert_solves(robot: &str, cube: &Cube, plan: &Plan) {
    let mut stickers = facelets(cube);
    let millis = simulators::run(robot, &mut stickers, plan.actions().iter().map(|action| action.name()));
    assert!(stickers.is_solved(), "{robot} does not solve {cube} with {plan}");
    assert_eq!(millis, plan.cost());
    assert!(cube.after_all(plan.solution().moves()).is_solved());
}

#[test]
fn each_shipped_robot_solves_cubes_in_its_simulator_in_the_time_that_is_stated() {
    let mut random = Rng::with_seed(2);
    let easy: Vec<_> = (0..12).map(|length| Cube::SOLVED.after_all(&Turns::random(length, &mut random))).collect();
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".parse().unwrap();
    for (name, _) in Robot::SHIPPED {
        let planner = planner(name, &Options { count: Some(3), ..options() });
        for cube in cubes(10).chain(easy.iter().copied()).chain([superflip]) {
            let plans = plans_after(&planner, &cube, 30);
            plans.iter().for_each(|plan| assert_solves(name, &cube, plan));
            assert!(plans.is_sorted_by_key(Plan::cost));
            assert_eq!(plans.iter().map(Plan::to_string).collect::<HashSet<_>>().len(), plans.len());
        }
    }
}

/// Dijkstra's algorithm on whole cubes in the simulator, which lists each cube with its least time.
fn quickest_by_simulator(name: &str, cube: &Cube) -> usize {
    let allowed = |actions: &[&str], next: &str| match (name, next.split_once('-')) {
        ("one-arm", Some((_, position))) => {
            actions.iter().rev().find_map(|action| action.split_once('-')).map_or("middle", |(_, at)| at) != position
        }
        ("two-grippers", Some((gripper, _))) => {
            actions.iter().filter(|action| !action.starts_with(gripper) && !action.ends_with("half")).count() % 2 == 0
        }
        _ => true,
    };
    let robot = Robot::shipped(name).unwrap();
    let names: HashSet<_> = robot.actions().iter().map(|action| action.name()).collect();
    let (mut queue, mut met) = (BinaryHeap::from([Reverse((0, Vec::new()))]), HashSet::new());
    loop {
        let Reverse((millis, actions)) = queue.pop().unwrap();
        let mut stickers = facelets(cube);
        simulators::run(name, &mut stickers, actions.iter().copied());
        if stickers.is_solved() {
            return millis;
        }
        let next: Vec<_> = names.iter().copied().filter(|next| allowed(&actions, next)).collect();
        if met.insert((stickers.0, next.clone())) {
            for actions in next.into_iter().map(|next| [&actions[..], &[next]].concat()) {
                queue.push(Reverse((simulators::run(name, &mut facelets(cube), actions.iter().copied()), actions)));
            }
        }
    }
}

#[test]
fn easy_cubes_get_the_quickest_actions_that_there_are() {
    let mut random = Rng::with_seed(3);
    for name in ["one-arm", "two-grippers"] {
        let planner = planner(name, &options());
        for length in [0, 1, 1, 1, 2, 2, 2, 2, 2, 2] {
            let cube = Cube::SOLVED.after_all(&Turns::random(length, &mut random));
            assert_eq!(planner.plan(&cube).unwrap().cost(), quickest_by_simulator(name, &cube), "{name}: {cube}");
        }
    }
}

#[test]
fn the_one_armed_robot_needs_at_most_55_actions_and_fewer_than_for_a_short_answer() {
    let (robot, planner) = (Robot::shipped("one-arm").unwrap(), planner("one-arm", &Options::default()));
    // This is about a quarter of the work that one thread does in a second.
    let guided: usize = cubes(10).map(|cube| plans_after(&planner, &cube, 1000)[0].actions().len()).sum();
    let short = cubes(10).map(|cube| robot.plan(&rubik::solve(&cube, &Options::default()).unwrap()).unwrap());
    assert!(guided <= 550 && guided < short.map(|plan| plan.actions().len()).sum(), "{guided}");
}

#[test]
fn motors_whose_times_follow_no_metric_get_quicker_answers_than_the_nearest_metric_gives() {
    let (usual, description) = (planner("six-motors", &options()), Robot::SHIPPED[0].1);
    let has_slow_top = |line: &str| line.contains("does = \"U");
    let slowed = |line: &str| if has_slow_top(line) { line.replace("0 }", "00 }") } else { line.to_owned() } + "\n";
    let robot: Robot = description.lines().map(slowed).collect::<String>().parse().unwrap();
    let planner = Planner::new(&robot, &Options { memory: Some(40_000_000), ..options() }).unwrap();
    let guided: usize = cubes(5).map(|cube| plans_after(&planner, &cube, 200)[0].cost()).sum();
    let unguided = cubes(5).map(|cube| robot.plan(plans_after(&usual, &cube, 200)[0].solution()).unwrap().cost());
    assert!(guided < unguided.sum());
}

#[test]
fn a_target_is_reached_however_the_robot_then_holds_it() {
    let [cube, to] = cubes(2).collect::<Vec<_>>().try_into().unwrap();
    let plan = plans_after(&planner("two-grippers", &Options { to, ..options() }), &cube, 30).remove(0);
    let mut stickers = facelets(&cube);
    simulators::run("two-grippers", &mut stickers, plan.actions().iter().map(|action| action.name()));
    let moves = plan.actions().iter().flat_map(|action| action.does().iter().copied());
    let rotations: Vec<Move> = moves.filter(|movement| movement.layers == Layers::All).collect();
    assert_eq!(stickers.0, to.stickers().after_all(&rotations).to_string().into_bytes());
}

#[test]
fn without_a_time_limit_the_plan_is_the_same_on_any_number_of_threads() {
    let one = planner("two-grippers", &options());
    let many = one.with_options(&Options { threads: 4, ..options() }).unwrap();
    cubes(3).for_each(|cube| assert_eq!(one.plan(&cube), many.plan(&cube)));
}

#[test]
fn a_search_on_several_threads_can_be_stopped_at_once_and_still_has_a_plan() {
    for (name, _) in Robot::SHIPPED {
        let planner = planner(name, &Options { time: Some(3_600_000), threads: 4, ..options() });
        for cube in cubes(3) {
            assert_solves(name, &cube, &planner.plans_watched(&cube, |_, _| ControlFlow::Break(())).unwrap()[0]);
        }
    }
}

#[test]
fn a_limit_on_the_robots_time_is_met_or_refused_with_the_best_plan() {
    let within =
        |limit| planner("one-arm", &Options { max_length: Some(limit), ..options() }).plan(&"F".parse().unwrap());
    assert_eq!(within(2000).unwrap().cost(), 2000);
    let error = within(1999).unwrap_err();
    assert_eq!((error.kind(), error.best().unwrap().cost), (ErrorKind::Missed, 2000));
}

#[test]
fn options_that_do_not_go_with_a_robot_are_refused() {
    let kind = |options| Planner::new(&Robot::shipped("one-arm").unwrap(), &options).unwrap_err().kind();
    assert_eq!(kind(Options { method: Method::Optimal, ..options() }), ErrorKind::Option);
    assert_eq!(kind(Options { moves: "R U".parse().unwrap(), ..options() }), ErrorKind::Option);
    assert_eq!(kind(Options { count: Some(0), ..options() }), ErrorKind::Limit);
    assert_eq!(kind(Options { memory: Some(1000), ..options() }), ErrorKind::Limit);
    assert_eq!(kind(Options { memory: Some(u64::MAX), ..options() }), ErrorKind::Limit);
}
