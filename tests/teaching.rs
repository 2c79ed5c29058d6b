//! The teaching methods, judged from the stickers alone: nothing here looks inside the engine.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Debug;
use std::fs;

use rubik::cube::geometry::Vector;
use rubik::cube::stage::{Hold, Stage, Step};
use rubik::cube::{Face, Occupant, Pieces, Sticker, Stickers, read};
use rubik::{Answer, Cube, Method, Options, Solution, Turn, Turns};

const METHODS: [(Method, f64); 2] = [(Method::Beginner, 100.0), (Method::Cfop, 65.0)];

fn solve(cube: &Cube, method: Method) -> Solution {
    let solution = rubik::solve(cube, &Options { method, ..Options::default() }).unwrap();
    assert_eq!(solution.method(), method, "the certificate refused the answer for {cube}");
    solution
}

fn random_cubes(count: usize) -> impl Iterator<Item = Cube> {
    let mut random = fastrand::Rng::with_seed(6);
    (0..count).map(move |_| Cube::random(&mut random))
}

fn steps(solution: &Solution) -> impl Iterator<Item = &Step> {
    solution.stages().iter().flat_map(|stage| &stage.steps)
}

/// Each step, with its stage and the cube that it starts from.
fn walk(solution: &Solution) -> Vec<(&Stage, &Step, Cube)> {
    let mut cube = *solution.cube();
    let steps = solution.stages().iter().flat_map(|stage| stage.steps.iter().map(move |step| (stage, step)));
    let walked = steps.map(|(stage, step)| {
        let before = cube;
        cube = cube.after_all(&step.moves);
        (stage, step, before)
    });
    walked.collect()
}

fn joined<'a>(all: impl IntoIterator<Item = &'a Turns>) -> Turns {
    all.into_iter().flat_map(|turns| turns.iter().copied()).collect()
}

/// The colour of the first layer.
fn first_colour(solution: &Solution) -> Face {
    let stage = &solution.stages()[0];
    stage.hold.centre(if solution.method() == Method::Beginner && stage.name == "Cross" { Face::U } else { Face::D })
}

/// Whether a square must show its own colour once a stage is over, the earlier stages included.
fn is_settled(square: Sticker, stage: &str, first: Face) -> bool {
    let position = square.position();
    let (depth, is_corner) = (position.dot(first.axis()), position.dot(position) == 3);
    let on_top = square.face() == first.opposite();
    match stage {
        "Cross" => depth == 1 && !is_corner,
        "First-layer corners" => depth == 1,
        "Middle edges" | "F2L" => depth >= 0,
        "Top cross" => depth >= 0 || on_top && !is_corner,
        "Top face" | "OLL" => depth >= 0 || on_top,
        "Top corners" => depth >= 0 || on_top || is_corner,
        "Top edges" | "PLL" => true,
        _ => panic!("{stage} is not a stage"),
    }
}

/// Solves a cube, and checks that each stage reaches its goal and keeps the earlier ones.
fn checked(cube: &Cube, method: Method) -> Solution {
    let solution = solve(cube, method);
    assert_eq!(&joined(solution.stages().iter().map(|stage| &stage.moves)), solution.moves());
    let mut now = *cube;
    for stage in solution.stages() {
        now = now.after_all(&stage.moves);
        let (stickers, first) = (now.stickers(), first_colour(&solution));
        let is_wrong = |&square: &Sticker| stickers[square] != square.face() && is_settled(square, &stage.name, first);
        assert_eq!(Sticker::all().find(is_wrong), None, "{} of {cube}", stage.name);
    }
    assert!(now.is_solved());
    solution
}

fn check_means(cubes: &[Cube]) {
    for (method, limit) in METHODS {
        let turns: usize = cubes.iter().map(|cube| checked(cube, method).moves().len()).sum();
        let mean = turns as f64 / cubes.len() as f64;
        assert!(mean <= limit, "{method} takes {mean} turns");
    }
}

fn assert_hints_follow(plan: &Solution) {
    for (_, step, before) in walk(plan) {
        assert_eq!(steps(&solve(&before, plan.method())).next(), Some(step), "{}", plan.cube());
    }
}

/// Every cube whose bottom two layers are solved.
fn last_layers() -> Vec<Cube> {
    let arrangements = |orientations: u8| {
        let occupant = move |code: u32, slot| {
            let digit = (code / (4 * u32::from(orientations)).pow(slot) % (4 * u32::from(orientations))) as u8;
            Occupant { piece: digit % 4, orientation: digit / 4 }
        };
        let all = (0..(4 * u32::from(orientations)).pow(4)).map(|code| [0, 1, 2, 3].map(|slot| occupant(code, slot)));
        all.filter(|top| top.iter().map(|at| 1 << at.piece).fold(0, |all, bit| all | bit) == 15).collect::<Vec<_>>()
    };
    let (mut cubes, mut pieces, edges) = (Vec::new(), Pieces::SOLVED, arrangements(2));
    for corners in arrangements(3) {
        pieces.corners[..4].copy_from_slice(&corners);
        cubes.extend(edges.iter().filter_map(|edges| {
            pieces.edges[..4].copy_from_slice(edges);
            Cube::from_pieces(pieces)
        }));
    }
    cubes
}

/// Records that `key` gives `value`, and fails if it has given something else.
fn remember<Key: Ord + Debug, Value: PartialEq + Debug + Clone>(
    seen: &mut BTreeMap<Key, Value>,
    key: Key,
    value: Value,
) {
    let context = format!("{key:?}");
    assert_eq!(*seen.entry(key).or_insert_with(|| value.clone()), value, "{context}");
}

#[test]
fn random_cubes_are_solved_stage_by_stage_within_the_mean() {
    check_means(&random_cubes(1000).collect::<Vec<_>>());
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_shared_cubes_are_solved_stage_by_stage_within_the_mean() {
    let text = fs::read_to_string("../shared/data/random-cubes.txt").unwrap();
    let cubes: Vec<Cube> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(cubes.len(), 10_000);
    check_means(&cubes);
}

#[test]
fn every_last_layer_is_solved_as_a_last_layer() {
    let cubes = last_layers();
    assert_eq!(cubes.len(), 62_208);
    for cube in &cubes {
        let beginner = checked(cube, Method::Beginner);
        assert!(
            beginner.stages().iter().all(|stage| stage.name.starts_with("Top") && stage.steps.len() <= 2),
            "{cube}"
        );
        for stage in checked(cube, Method::Cfop).stages() {
            assert!(stage.name.ends_with("LL") && stage.steps.len() == 1, "{cube}");
        }
    }
}

#[test]
fn a_solved_cube_has_no_stages() {
    for (method, _) in METHODS {
        assert!(solve(&Cube::SOLVED, method).stages().is_empty());
    }
}

#[test]
fn the_cross_of_cfop_is_shortest() {
    let cross = [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(row, column)| Sticker::on(Face::U, row, column));
    let (mut distances, mut frontier) = (HashMap::from([(cross, 0)]), vec![cross]);
    for distance in 1..=8 {
        let next = frontier.iter().flat_map(|state| Turn::ALL.map(|turn| state.map(|square| square.after(turn))));
        frontier = next.filter(|&state| *distances.entry(state).or_insert(distance) == distance).collect();
        frontier.sort();
        frontier.dedup();
    }
    assert_eq!(distances.len(), 24 * 22 * 20 * 18, "eight turns make any cross");
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let scramble = Turns::random(40, &mut random);
        let solution = solve(&Cube::SOLVED.after_all(&scramble), Method::Cfop);
        let scrambled = cross.map(|home| scramble.iter().fold(home, |square, &turn| square.after(turn)));
        if first_colour(&solution) == Face::U {
            assert_eq!(solution.stages()[0].moves.len(), distances[&scrambled], "{scramble}");
        }
    }
}

#[test]
fn the_turns_as_held_do_the_same_after_the_rotation() {
    let same = |moves: &Turns, hold: Hold, as_held: &Turns| {
        let rotation = read::moves(&hold.to_string()).unwrap();
        let by_hand = Stickers::SOLVED.after_all(&rotation).after_all(as_held);
        assert_eq!(by_hand, Stickers::SOLVED.after_all(moves).after_all(&rotation));
    };
    for (cube, (method, _)) in random_cubes(60).zip(METHODS.into_iter().cycle()) {
        let solution = solve(&cube, method);
        for stage in solution.stages() {
            same(&stage.moves, stage.hold, &stage.as_held);
            assert_eq!(joined(stage.steps.iter().map(|step| &step.moves)), stage.moves);
        }
        for step in steps(&solution) {
            same(&step.moves, step.hold, &joined(step.parts.iter().map(|part| &part.as_held)));
        }
        let answer = Answer::new(&solution, 0.0);
        assert_eq!(serde_json::from_str::<Answer>(&serde_json::to_string(&answer).unwrap()).unwrap(), answer);
    }
}

#[test]
fn a_beginner_learns_a_few_short_sequences_which_stay_whole() {
    let mut sequences = BTreeMap::new();
    for cube in random_cubes(300) {
        for part in steps(&solve(&cube, Method::Beginner)).flat_map(|step| &step.parts) {
            if part.as_held.len() > 1 {
                remember(&mut sequences, part.name.clone(), part.as_held.clone());
            }
        }
    }
    assert_eq!(sequences.len(), 12, "{sequences:?}");
    assert!(sequences.values().all(|turns| turns.len() <= 9));
}

#[test]
fn the_last_layer_sequences_do_what_their_words_say() {
    let mut claims = BTreeMap::new();
    for cube in random_cubes(30) {
        for step in steps(&solve(&cube, Method::Beginner)) {
            claims.insert(step.parts[0].name.clone(), (step.why.0.clone(), step.parts[0].as_held.clone()));
        }
    }
    let (corners, edges) =
        (["back left", "back right", "front right", "front left"], ["back", "right", "front", "left"]);
    let square = |place: &str| {
        let along = |low, high| 1 - u8::from(place.contains(low)) + u8::from(place.contains(high));
        Sticker::on(Face::U, along("back", "front"), along("left", "right"))
    };
    let after = |name: &str, place: &str| claims[name].1.iter().fold(square(place), |at, &turn| at.after(turn));
    let says = |name: &str, words: &str| assert!(claims[name].0.contains(words), "{name}: {words}");

    for name in ["line flip", "L flip"] {
        let flipped: Vec<_> = edges.into_iter().filter(|edge| after(name, edge).face() != Face::U).collect();
        assert_eq!(flipped.len(), 2);
        assert!(flipped.contains(&"front"));
        says(name, &format!("the front and {} edges", flipped[0]));
    }
    for name in ["Sune", "Anti-Sune"] {
        let spared: Vec<_> = corners.into_iter().filter(|corner| after(name, corner).face() == Face::U).collect();
        says(name, &format!("but the {} one", spared.concat()));
    }
    for (name, clockwise) in
        [("corner cycle", corners), ("clockwise edge cycle", edges), ("anticlockwise edge cycle", edges)]
    {
        let (still, moved): (Vec<_>, Vec<_>) = clockwise.into_iter().partition(|at| after(name, at) == square(at));
        says(name, &format!("leaves the {} ", still.concat()));
        says(name, if after(name, moved[0]) == square(moved[1]) { "round clockwise" } else { "round anticlockwise" });
    }
}

#[test]
fn no_two_turns_of_a_step_merge_unless_one_is_in_a_sequence() {
    for (cube, (method, _)) in random_cubes(400).zip(METHODS.into_iter().cycle()) {
        for step in steps(&solve(&cube, method)) {
            for run in step.parts.chunk_by(|first, second| first.as_held.len() == 1 && second.as_held.len() == 1) {
                let turns = joined(run.iter().map(|part| &part.as_held));
                assert_eq!(turns.merged(), turns);
            }
        }
    }
}

#[test]
fn the_same_situation_gets_the_same_turns() {
    for (method, _) in METHODS {
        let mut seen = BTreeMap::new();
        for cube in random_cubes(500) {
            for (stage, step, before) in walk(&solve(&cube, method)) {
                // The situation is what the person can see of the pieces in question, as the cube is held.
                let (rotation, stickers) = (step.hold.matrix(), before.stickers().transformed(step.hold.matrix()));
                let is_subject = |at: Vector| step.pieces.iter().any(|piece| rotation * piece.from == at);
                let turns_up = ["Top cross", "Top face", "OLL"].contains(&stage.name.as_str());
                let colour = |at: Sticker| Some(stickers[at]).filter(|&colour| !turns_up || colour == Face::U);
                let subjects = Sticker::all().filter(|square| is_subject(square.position()));
                let mut situation: Vec<_> = subjects.map(|square| (square, colour(square))).collect();
                if stage.name == "Cross" && method == Method::Beginner {
                    let is_home = |&side: &Face| {
                        let top = Sticker::at(Face::U.axis() + side.axis(), Face::U).unwrap();
                        stickers[top] == Face::U && stickers[Sticker::on(side, 0, 1)] == side
                    };
                    let finished = [Face::R, Face::B, Face::L].into_iter().filter(is_home);
                    situation.extend(finished.map(|side| (Sticker::on(side, 0, 1), Some(side))));
                }
                remember(&mut seen, (stage.name.clone(), situation), step.as_held());
            }
        }
    }
}

#[test]
fn each_hint_continues_the_same_plan() {
    for (cube, (method, _)) in random_cubes(400).zip(METHODS.into_iter().cycle()) {
        assert_hints_follow(&solve(&cube, method));
    }
}

#[test]
fn hints_solve_cubes_that_are_a_few_turns_from_solved() {
    // Several colours look begun on such a cube, which is where hints could go round in circles.
    let mut random = fastrand::Rng::with_seed(6);
    for (length, (method, _)) in (1..=7).cycle().zip(METHODS.into_iter().cycle()).take(420) {
        let (mut cube, mut visited) = (Cube::SOLVED.after_all(&Turns::random(length, &mut random)), HashSet::new());
        while let Some(step) = steps(&checked(&cube, method)).next() {
            assert!(visited.insert(cube) && visited.len() < 30, "{cube}");
            cube = cube.after_all(&step.moves);
        }
    }
}

#[test]
fn a_cube_that_is_begun_continues_on_its_own_colour() {
    let situations = Hold::all().flat_map(|hold| METHODS.map(|(method, _)| (hold, method)));
    for (cube, (hold, method)) in random_cubes(48).zip(situations) {
        let plan = solve(&cube, method);
        let colour = first_colour(&plan).transformed(hold.matrix());
        let mut begun = cube;
        for (done, stage) in plan.stages().iter().enumerate().take(plan.stages().len() - 1) {
            begun = begun.after_all(&stage.moves);
            let rest = checked(&begun.transformed(hold.matrix()), method);
            assert_eq!(first_colour(&rest), colour);
            assert_eq!(rest.stages()[0].name, plan.stages()[done + 1].name);
            assert_hints_follow(&rest);
        }
    }
}

#[test]
fn a_finished_layer_that_is_out_of_line_is_turned_and_not_rebuilt() {
    for (cube, hold) in random_cubes(24).zip(Hold::all()) {
        let plan = solve(&cube, Method::Beginner);
        let layer = cube.after_all(&joined(plan.stages()[..2].iter().map(|stage| &stage.moves)));
        let turned = layer.after(Turn::new(first_colour(&plan), 1)).transformed(hold.matrix());
        let rest = checked(&turned, Method::Beginner);
        assert_eq!((rest.stages()[0].moves.len(), rest.stages()[1].name.as_str()), (1, "Middle edges"));
    }
}

#[test]
fn a_step_points_at_the_pieces_that_belong_in_its_slots() {
    let colours = |stickers: Stickers, at| -> BTreeSet<_> {
        Face::ALL.iter().filter_map(|&face| Some(stickers[Sticker::at(at, face)?])).collect()
    };
    for (cube, (method, _)) in random_cubes(50).zip(METHODS.into_iter().cycle()) {
        for (_, step, before) in walk(&solve(&cube, method)) {
            assert!(!step.pieces.is_empty());
            for piece in &step.pieces {
                assert_eq!(colours(before.stickers(), piece.from), colours(Stickers::SOLVED, piece.slot));
            }
        }
    }
}

#[test]
fn the_chosen_colour_goes_first_on_a_cube_that_is_not_begun() {
    for (cube, first_layer) in random_cubes(12).zip(Face::ALL.into_iter().cycle()) {
        for (method, _) in METHODS {
            let solution = rubik::solve(&cube, &Options { method, first_layer, ..Options::default() }).unwrap();
            assert_eq!(first_colour(&solution), first_layer);
        }
    }
}

#[test]
fn a_pattern_is_made_from_the_solved_cube_so_that_the_words_stay_true() {
    let (cube, to): (Cube, Cube) = ("R U F' L2 D".parse().unwrap(), "R2 L2 U2 D2 F2 B2".parse().unwrap());
    let solution = rubik::solve(&cube, &Options { method: Method::Cfop, to, ..Options::default() }).unwrap();
    assert_eq!(cube.after_all(solution.moves()), to);
    let (last, earlier) = solution.stages().split_last().unwrap();
    assert_eq!((last.name.as_str(), earlier), ("Pattern", solve(&cube, Method::Cfop).stages()));
}

#[test]
fn no_article_depends_on_the_colour_that_follows_it() {
    let mut random = fastrand::Rng::with_seed(7);
    for method in [Method::Beginner, Method::Cfop].repeat(20) {
        for stage in solve(&Cube::random(&mut random), method).stages() {
            for words in stage.steps.iter().flat_map(|step| [&step.what, &step.why]).chain([&stage.explanation]) {
                assert!(!format!(" {}", words.0.to_lowercase()).contains(" a {"), "{words:?}");
            }
        }
    }
}

#[test]
fn steps_that_differ_from_the_certified_moves_are_refused() {
    let cube: Cube = "R U F' L2 D B".parse().unwrap();
    let honest = rubik::Answer::new(&solve(&cube, Method::Beginner), 0.0);
    let forgeries: [fn(&mut Stage); 4] = [
        |stage| stage.as_held = stage.as_held.inverse(),
        |stage| stage.steps[0].moves.0.clear(),
        |stage| stage.steps[0].parts[0].as_held.0.clear(),
        |stage| stage.steps[0].hold = "x y".to_owned().try_into().unwrap(),
    ];
    for forge in forgeries {
        let mut answer = honest.clone();
        forge(&mut answer.stages[1]);
        assert!(Solution::certify(&cube, &Cube::SOLVED, answer.into()).stages().is_empty());
    }
}

/// For each case of a stage, its step and the stickers as they are held before it.
fn cases(stage_name: &str, cubes: impl Iterator<Item = Cube>) -> BTreeMap<String, (Step, Stickers)> {
    let mut cases = BTreeMap::new();
    for solution in cubes.map(|cube| solve(&cube, Method::Cfop)) {
        for (_, step, before) in walk(&solution).into_iter().filter(|(stage, ..)| stage.name == stage_name) {
            if let Some(part) = step.parts.iter().find(|part| part.as_held.len() > 1) {
                cases.insert(part.name.clone(), (step.clone(), before.stickers().transformed(step.hold.matrix())));
            }
        }
    }
    cases
}

#[test]
fn all_57_orientations_have_the_shape_that_names_them() {
    let is_in_order = |cube: &Cube| {
        let Pieces { corners, edges } = cube.pieces();
        [&corners[..], edges].iter().all(|occupants| occupants.is_sorted_by_key(|occupant| occupant.piece))
    };
    let cases = cases("OLL", last_layers().into_iter().filter(is_in_order));
    assert_eq!(cases.len(), 57);
    // The top face, row by row, in one of its rotations and mirror images.
    let shapes = [
        ("square", "##. ##. ..."),
        ("small lightning", ".#. ##. #.. | .## ##. ... | .#. ##. ..#"),
        ("fish", ".#. ##. ..# | ##. ##. ..# | #.. .## .##"),
        ("knight move", "... ### #.."),
        ("corners done", "### ##. #.# | #.# ### #.#"),
        ("awkward", ".#. ##. #.#"),
        ("P shape", ".## .## ..#"),
        ("T shape", "..# ### ..#"),
        ("C shape", "... ### #.#"),
        ("W shape", "##. .## ..#"),
        ("big lightning", "..# ### #.."),
        ("L shape", ".#. ##. ..."),
        ("line", "... ### ..."),
        ("H Pi", ".#. ### .#."),
        ("Sune Anti-Sune", ".#. ### ##."),
        ("headlights chameleon", "### ### .#."),
        ("bowtie", "##. ### .##"),
    ];
    for (name, (_, stickers)) in cases {
        let family = name.split(['(', ')']).nth(1).unwrap();
        let top = |stickers: Stickers| {
            let square = |row, column| if stickers[Sticker::on(Face::U, row, column)] == Face::U { '#' } else { '.' };
            [0, 1, 2].map(|row| String::from_iter([0, 1, 2].map(|column| square(row, column)))).join(" ")
        };
        if family == "dot" {
            assert!([1, 4, 6, 9].iter().all(|&edge| top(stickers).as_bytes()[edge] == b'.'), "{name}");
            continue;
        }
        let (_, shape) =
            shapes.iter().find(|(names, _)| *names == family || names.split(' ').any(|one| one == family)).unwrap();
        let upright = rubik::cube::geometry::Matrix::symmetries().filter(|&turn| Face::U.transformed(turn) == Face::U);
        let mut seen = upright.map(|symmetry| top(stickers.transformed(symmetry)));
        assert!(seen.any(|top| shape.split(" | ").any(|shape| shape == top)), "{name}: {}", top(stickers));
    }
}

#[test]
fn all_21_permutations_move_what_they_say() {
    let is_oriented = |cube: &Cube| cube.stickers().0[..9] == [Face::U; 9];
    let cases = cases("PLL", last_layers().into_iter().filter(is_oriented));
    assert_eq!(cases.len(), 21);
    for (name, (step, _)) in cases {
        let (corners, edges) = match name.chars().next().unwrap() {
            'A' => (3, 0),
            'E' => (4, 0),
            'G' => (3, 3),
            'H' | 'Z' => (0, 4),
            'U' => (0, 3),
            _ => (2, 2),
        };
        let effect = Cube::SOLVED.after_all(&step.parts[0].as_held);
        let astray = |all: &[Occupant]| all.iter().zip(0..).filter(|(at, slot)| at.piece != *slot).count();
        let mut lined_up = std::iter::successors(Some(effect), |cube| Some(cube.after(Turn::new(Face::U, 1)))).take(4);
        let lined_up =
            lined_up.find(|cube| (astray(&cube.pieces().corners), astray(&cube.pieces().edges)) == (corners, edges));
        let corners_now = lined_up.unwrap_or_else(|| panic!("{name}")).pieces().corners;
        if corners == 2 {
            // The top slots are numbered so that opposite corners add up to 3.
            let is_diagonal = corners_now.iter().zip(0..4).any(|(at, slot)| at.piece + slot == 3);
            assert_eq!(step.why.0.contains("opposite"), is_diagonal, "{name}");
        }
    }
}
