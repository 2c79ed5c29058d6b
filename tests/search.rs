//! The general search, against published counts and against the definitions carried out in the plainest way.

use std::collections::{BTreeMap, HashMap, HashSet};

use rubik::cube::{Face, Layers, Move, NamedGoal, Sticker};
use rubik::{Cube, ErrorKind, Goal, Method, Metric, MoveSet, Moves, Options, Rng, Solution, Solver, Status, Turns};

const UA_PERM: &str = "R2 U R U R' U' R' U' R' U R'";
const T_PERM: &str = "F R U' R' U R U R2 F' R U R U' R'";

fn options(goal: &str, moves: &str) -> Options {
    Options { goal: goal.parse().unwrap(), moves: moves.parse().unwrap(), ..Options::default() }
}

fn cube(text: &str) -> Cube {
    text.parse().unwrap()
}

fn listed(cube: &Cube, options: &Options) -> Vec<String> {
    rubik::search(cube, options).unwrap().map(|answer| answer.to_string()).collect()
}

/// How many answers there are of each cost, as "11:1 13:4".
fn counts(cube: &Cube, options: &Options) -> String {
    let costs: Vec<_> = rubik::search(cube, options).unwrap().map(|answer| answer.cost()).collect();
    assert!(costs.is_sorted());
    let runs = costs.chunk_by(|one, other| one == other).map(|run| format!("{}:{}", run[0], run.len()));
    runs.collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_published_count_comes_out_exactly() {
    let table = std::fs::read_to_string("../shared/data/searches.tsv").unwrap();
    for row in table.lines().skip(1) {
        let [name, scramble, goal, moves, max_length, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let options = Options { max_length: max_length.parse().ok(), threads: 2, ..options(goal, moves) };
        assert_eq!(counts(&cube(scramble), &options), expected, "{name}");
    }
}

#[test]
fn the_answers_and_their_order_depend_on_neither_the_memory_nor_the_threads() {
    let usual = Options { max_length: Some(20), ..options("solved", "R U") };
    assert_eq!(counts(&cube(UA_PERM), &usual), "11:1 13:4 14:1 15:14 16:6 17:74 18:51 19:310 20:380");
    let expected = listed(&cube(UA_PERM), &usual);
    for (memory, threads) in [(Some(3000), 1), (Some(3000), 2), (Some(100_000), 3), (None, 2)] {
        assert_eq!(listed(&cube(UA_PERM), &Options { memory, threads, ..usual.clone() }), expected);
    }
    let deep = Options { max_length: Some(17), threads: 2, ..options("solved", "R U F") };
    assert_eq!(counts(&cube(T_PERM), &deep), "14:2 15:10 16:44 17:106");
}

/// A problem as the definitions state it, on stickers, with no table and no pruning.
struct Plain {
    moves: Vec<Move>,
    metric: Metric,
    start: Goal,
    appearances: HashSet<Goal>,
    /// For two moves that commute, whether they also merge.
    commuting: HashMap<(Move, Move), bool>,
}

impl Plain {
    fn new(cube: &Cube, options: &Options) -> Self {
        let problem = options.problem(*cube);
        let mut moves: Vec<_> = problem.moves.iter().collect();
        moves.sort_by_key(|movement| movement.layers != Layers::All);
        let distinct = Goal::from_fn(|sticker| b'0' + sticker.index() as u8);
        let singles: HashSet<_> = moves.iter().map(|&it| distinct.after(it)).chain([distinct]).collect();
        let mut commuting = HashMap::new();
        for (one, other) in moves.iter().flat_map(|&one| moves.iter().map(move |&other| (one, other))) {
            let both = distinct.after(one).after(other);
            let is_coaxial = one.turn.face().index() % 3 == other.turn.face().index() % 3;
            if both == distinct.after(other).after(one) && (is_coaxial || !problem.metric.is_axial()) {
                commuting.insert((one, other), singles.contains(&both));
            }
        }
        let appearances = problem.goal.appearances(problem.auf.then_some(Face::U)).into_iter().collect();
        Self { moves, metric: problem.metric, start: problem.goal.worn_by(cube), appearances, commuting }
    }

    /// Every way to reorder the moves that commute.
    fn orders(&self, sequence: &[Move]) -> Vec<Vec<Move>> {
        let (mut orders, mut visited) = (vec![sequence.to_vec()], 0);
        while let Some(order) = orders.get(visited).cloned() {
            for place in (1..order.len()).filter(|&at| self.commuting.contains_key(&(order[at - 1], order[at]))) {
                let mut swapped = order.clone();
                swapped.swap(place - 1, place);
                orders.extend((!orders.contains(&swapped)).then_some(swapped));
            }
            visited += 1;
        }
        orders
    }

    fn is_answer(&self, sequence: &[Move]) -> bool {
        let ranks =
            |order: &[Move]| order.iter().map(|it| self.moves.iter().position(|own| own == it)).collect::<Vec<_>>();
        self.orders(sequence).iter().all(|order| {
            let mut positions = vec![self.start];
            order.iter().for_each(|&movement| positions.push(positions.last().unwrap().after(movement)));
            ranks(sequence) <= ranks(order)
                && order.windows(2).all(|pair| self.commuting.get(&(pair[0], pair[1])) != Some(&true))
                && positions.iter().collect::<HashSet<_>>().len() == positions.len()
                && positions.iter().position(|it| self.appearances.contains(it)) == Some(order.len())
        })
    }

    fn extend(&self, sequence: &mut Vec<Move>, position: Goal, limit: usize, answers: &mut Vec<String>) {
        if self.appearances.contains(&position) {
            return answers.extend(self.is_answer(sequence).then(|| Moves(sequence.clone()).to_string()));
        }
        for &movement in &self.moves {
            let mut run = sequence.iter().rev().map_while(|&last| self.commuting.get(&(last, movement)));
            let merges = run.any(|&merges| merges);
            sequence.push(movement);
            if !merges && self.metric.cost(sequence) <= limit {
                self.extend(sequence, position.after(movement), limit, answers);
            }
            sequence.pop();
        }
    }

    /// The least cost of an answer by a search of every position, or `Err` if there are more than `most` of them.
    fn distance(&self, most: usize) -> Result<Option<usize>, ()> {
        let (mut seen, mut queue) = (HashSet::new(), BTreeMap::from([(0, vec![self.start])]));
        while let Some((cost, positions)) = queue.pop_first() {
            for position in positions.into_iter().filter(|&position| seen.insert(position)) {
                if self.appearances.contains(&position) {
                    return Ok(Some(cost));
                }
                for &movement in &self.moves {
                    queue.entry(cost + self.metric.cost(&[movement])).or_default().push(position.after(movement));
                }
            }
            if seen.len() > most {
                return Err(());
            }
        }
        Ok(None)
    }
}

/// A named goal, or one with a few symbols strewn anywhere, or one with a few whole pieces.
fn random_goal(random: &mut Rng) -> Goal {
    let kept: Vec<_> = (0..random.usize(1..5)).map(|_| Sticker::all().nth(random.usize(..54)).unwrap()).collect();
    match random.u8(..4) {
        0 => NamedGoal::ALL[random.usize(..NamedGoal::ALL.len())].goal,
        1 => Goal::from_fn(|_| if random.u8(..8) == 0 { b'a' + random.u8(..2) } else { b'-' }),
        symbols => Goal::from_fn(|sticker| {
            let is_centre = (sticker.row(), sticker.column()) == (1, 1);
            let is_kept = kept.iter().any(|kept| kept.position() == sticker.position()) || (is_centre && symbols == 2);
            if is_kept { sticker.face().letter() as u8 } else { b'-' }
        }),
    }
}

fn random_moves(random: &mut Rng) -> MoveSet {
    let layers = ["U", "R", "F", "D", "L", "B", "U", "R", "L", "M", "E", "S", "r", "l", "u"];
    let mut text = if random.u8(..5) == 0 { ["x", "y", "x2"][random.usize(..3)] } else { "" }.to_owned();
    for _ in 0..random.usize(2..5) {
        text += &format!(" {}{}", layers[random.usize(..layers.len())], ["", "", "2"][random.usize(..3)]);
    }
    text.parse().unwrap()
}

fn scrambled_by(moves: MoveSet, length: usize, random: &mut Rng) -> Cube {
    let moves: Vec<_> = moves.iter().collect();
    let answer: Vec<_> = (0..length).map(|_| moves[random.usize(..moves.len())]).collect();
    Cube::SOLVED.after_all(&rubik::cube::read::face_turns(&answer).inverse())
}

#[test]
fn on_random_problems_it_lists_just_what_the_definition_does_in_every_metric() {
    let (mut random, mut total) = (Rng::with_seed(1), 0);
    for metric in Metric::ALL.into_iter().cycle().take(300) {
        let (goal, moves) = (random_goal(&mut random), random_moves(&mut random));
        let has_rotation = moves.iter().any(|movement| movement.layers == Layers::All);
        let limit =
            if moves.iter().count() > 7 { 4 } else { 6 } - usize::from(metric.is_axial()) - usize::from(has_rotation);
        let cube = scrambled_by(moves, limit - 1, &mut random);
        let (auf, memory) = (random.u8(..4) == 0, [None, Some(0), Some(2000)][random.usize(..3)]);
        let options =
            Options { goal, moves, metric: Some(metric), auf, memory, max_length: Some(limit), ..Options::default() };
        let (plain, mut expected) = (Plain::new(&cube, &options), Vec::new());
        plain.extend(&mut Vec::new(), plain.start, limit, &mut expected);
        let mut found = listed(&cube, &options);
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{cube} {options:?}");
        total += found.len();
    }
    assert!(total > 2000, "{total}");
}

#[test]
fn it_agrees_with_breadth_first_search_on_what_can_be_reached_and_at_what_cost() {
    let (mut random, mut verdicts) = (Rng::with_seed(2), [0, 0]);
    for metric in [Metric::Htm, Metric::Stm, Metric::Qtm].into_iter().cycle().take(300) {
        let (goal, moves) = (random_goal(&mut random), random_moves(&mut random));
        // Some sets have a second rotation, and some cubes a turn or two that the moves may be unable to undo.
        let moves = if random.u8(..8) == 0 { format!("{moves} z").parse().unwrap() } else { moves };
        let cube = Cube::SOLVED.after_all(&Turns::random(random.usize(..3), &mut random));
        let cube = cube.then(&scrambled_by(moves, 12, &mut random));
        let options = Options { goal, moves, metric: Some(metric), count: Some(1), ..Options::default() };
        let Ok(expected) = Plain::new(&cube, &options).distance(3000) else { continue };
        let found = rubik::search(&cube, &options).map(|mut answers| answers.next().unwrap().cost());
        assert_eq!(found.map_err(|error| error.kind()), expected.ok_or(ErrorKind::NoSolution), "{cube} {options:?}");
        verdicts[usize::from(expected.is_some())] += 1;
    }
    assert!(verdicts[0] > 30 && verdicts[1] > 30, "{verdicts:?}");
}

#[test]
fn a_goal_outside_the_group_of_the_moves_is_refused_before_any_search() {
    let flips_two = "M' U M' U M' U2 M U M U M U2";
    let refused = [(T_PERM, "solved", "R U"), (T_PERM, "cmll", "R U r M"), (flips_two, "oll", "R U D L")];
    for (scramble, goal, moves) in refused {
        let error = rubik::search(&cube(scramble), &options(goal, moves)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoSolution, "{goal} in {moves}");
    }
    assert!(rubik::search(&cube(T_PERM), &options("edges", "R U")).is_ok());
    assert!(rubik::search(&cube(T_PERM), &options("solved", "R U D")).is_ok());
}

#[test]
fn a_search_ends_when_there_are_fewer_answers_than_were_asked_for() {
    assert_eq!(listed(&cube("R2 U2"), &options("solved", "R2 U2")), ["U2 R2", "R2 U2 R2 U2 R2 U2 R2 U2 R2 U2"]);
    assert_eq!(listed(&cube("U D2"), &options("solved", "U D")), ["U' D2"]);
    assert_eq!(listed(&cube("U"), &options("cross", "U R F D L B")), [""]);
}

#[test]
fn a_free_last_turn_is_left_out() {
    let turned = cube(&format!("U {UA_PERM}"));
    let best = |auf| rubik::solve(&turned, &Options { auf, ..options("solved", "R U") }).unwrap().cost();
    assert_eq!((best(true), best(false)), (11, 12));
}

#[test]
fn six_colours_come_in_one_stream_and_each_answer_begins_by_turning_its_colour_down() {
    let (start, cross) = (Cube::random(&mut Rng::with_seed(3)), "cross".parse().unwrap());
    let solver = Solver::new(&Options { goal: cross, count: Some(3), ..Options::default() }).unwrap();
    let answers: Vec<Solution> = solver.search_on(&start, &Face::ALL).unwrap().collect();
    assert!(answers.len() == 18 && answers.is_sorted_by_key(Solution::cost));
    for answer in answers {
        let shown = start.stickers().after_all(answer.written());
        assert_eq!(shown.centre(Face::D), answer.problem().bottom);
        assert!(cross.is_met_by(&Cube::try_from(shown).unwrap()));
    }
}

#[test]
fn with_six_faces_every_cube_gets_an_answer_to_every_goal_and_a_shortest_one_to_a_small_goal() {
    let start = Cube::random(&mut Rng::with_seed(4));
    let solve = |goal, memory| rubik::solve(&start, &Options { memory, ..options(goal, "U R F D L B") }).unwrap();
    let xcross = solve("xcross", None);
    assert!(xcross.is_shortest() && xcross.method() == Method::Search);
    let oll = solve("oll", Some(100_000));
    assert!(!oll.is_shortest() && oll.at_least() > 8 && oll.cost() <= 20);
}

#[test]
fn a_search_that_is_stopped_has_shown_its_depth_and_kept_what_it_found() {
    let options = Options { max_length: Some(40), ..options("solved", "R U") };
    let (mut listing, mut found) = (rubik::search(&cube(UA_PERM), &options).unwrap(), 0);
    while listing.depth() < 16 {
        found += listing.advance().count();
    }
    assert_eq!((found, listing.status()), (20, Status::Running));
}

#[test]
fn a_method_that_solves_the_whole_cube_refuses_a_goal() {
    for method in [Method::Beginner, Method::Cfop, Method::Learned] {
        let options = Options { method, ..options("cross", "U R F D L B") };
        assert_eq!(rubik::solve(&Cube::SOLVED, &options).unwrap_err().kind(), ErrorKind::Option);
        assert_eq!(rubik::search(&Cube::SOLVED, &options).unwrap_err().kind(), ErrorKind::Option);
    }
}
