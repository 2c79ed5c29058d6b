//! The page's state, driven as the browser drives it.

use rubik_cube::stage::{Hold, Stage, Step};
use rubik_cube::{Candidate, Colour, Cube, Face, Layers, Method, Move, Options, Scheme, Solution, Turn, Turns, read};
use rubik_page::state::{Command, Keys, Link, Plan, Position, Report, Settings, State, Turning, words};

const SCRAMBLE: &str = "R U F2 D' L B";
const SOLUTION: &str = "B' L' D F2 U' R'";

fn turns(text: &str) -> Turns {
    text.parse().unwrap()
}

fn position(scramble: &str) -> Position {
    Position { cube: scramble.parse().unwrap(), scheme: Scheme::STANDARD }
}

fn turn(text: &str) -> Command {
    Command::Turn(read::moves(text).unwrap()[0])
}

fn solution(cube: &Cube, moves: &str) -> Solution {
    Solution::certify(cube, &Cube::SOLVED, Candidate { moves: turns(moves), ..Candidate::default() })
}

/// Answers the search that the state wants.
fn answer(state: &mut State, moves: &str) {
    let search = state.search().unwrap().clone();
    state.report(search.id, Report::Found(solution(&search.cube, moves)));
}

fn solving() -> State {
    let mut state = State::new(Settings::default(), 1);
    state.apply(Command::Set(position(SCRAMBLE)));
    state.apply(Command::Solve);
    state
}

fn following() -> State {
    let mut state = solving();
    answer(&mut state, SOLUTION);
    state
}

fn moves_left(state: &State) -> String {
    let plan = state.plan().unwrap();
    Turns(plan.solution().moves()[plan.place()..].to_vec()).to_string()
}

/// The same moves as a lesson, with a new hold for every other one.
fn lesson(moves: &Turns, random: &mut fastrand::Rng) -> Candidate {
    let stage = |moves: &[Turn]| {
        let (moves, hold) = (Turns(moves.to_vec()), Hold::all().nth(random.usize(..24)).unwrap());
        let steps = vec![Step { moves: moves.clone(), hold, ..Step::default() }];
        Stage { as_held: hold.as_held(&moves), moves, hold, steps, ..Stage::default() }
    };
    let stages = moves.chunks(2).map(stage).collect();
    Candidate { moves: moves.clone(), method: Method::Beginner, stages, ..Candidate::default() }
}

#[test]
fn undo_takes_back_turns_scrambles_resets_and_pastes() {
    let mut state = State::new(Settings::default(), 1);
    let mut seen = Vec::new();
    for command in [turn("R"), Command::Scramble, turn("M"), Command::Reset, Command::Set(position("F"))] {
        seen.push(state.position());
        state.apply(command);
        assert_ne!(Some(&state.position()), seen.last());
    }
    while let Some(earlier) = seen.pop() {
        state.apply(Command::Undo);
        assert_eq!(state.position(), earlier);
    }
    assert!(!state.can_undo());
}

#[test]
fn a_slice_carries_the_centres() {
    let turned = position("").after(read::moves("M").unwrap()[0]);
    assert_eq!([turned.scheme[Face::F], turned.scheme[Face::U]], [Colour::White, Colour::Blue]);
}

#[test]
fn an_answer_shortens_until_the_person_follows_it() {
    let mut state = solving();
    let id = state.search().unwrap().id;
    let longer = |extra: &str| format!("{SOLUTION} {extra}");
    answer(&mut state, &longer("U U U U"));
    answer(&mut state, &longer("U U'"));
    answer(&mut state, &longer("U2 U U"));
    assert_eq!(state.plan().unwrap().length(), 8);
    state.apply(Command::Next);
    assert!(state.search().is_none());
    state.report(id, Report::Found(solution(&position(SCRAMBLE).cube, SOLUTION)));
    assert_eq!(state.plan().unwrap().length(), 8);
}

#[test]
fn a_late_reply_is_never_installed() {
    for command in [Command::Cancel, Command::Scramble, Command::Reset, Command::Undo, Command::Solve, turn("U")] {
        let mut state = solving();
        let search = state.search().unwrap().clone();
        state.apply(command.clone());
        state.report(search.id, Report::Done(Ok(solution(&search.cube, SOLUTION))));
        assert!(state.plan().is_none(), "after {command:?}");
    }
}

#[test]
fn an_answer_for_another_cube_is_never_installed() {
    let mut state = solving();
    state.report(state.search().unwrap().id, Report::Found(solution(&position("R").cube, "R'")));
    assert!(state.plan().is_none());
}

#[test]
fn making_the_listed_move_is_a_step_and_unmaking_it_is_a_step_back() {
    let mut state = following();
    state.apply(turn("B'"));
    assert_eq!(state.plan().unwrap().place(), 1);
    state.apply(turn("B"));
    assert_eq!(state.plan().unwrap().place(), 0);
}

#[test]
fn a_stray_turn_has_a_way_on_at_once() {
    let mut state = following();
    state.apply(Command::Jump(3));
    state.apply(turn("F"));
    assert_eq!(moves_left(&state), "F U' R'");
    state.apply(turn("D"));
    assert_eq!(moves_left(&state), "D' F U' R'");
    assert_eq!(state.search().unwrap().cube, state.position().cube);
}

#[test]
fn a_named_mistake_gives_the_cube_in_the_hand() {
    let cases = [(1, Some("L"), "B' L D"), (1, None, "B' D"), (3, Some("R2"), "B' L' D R2")];
    for (place, instead, made) in cases {
        let mut state = following();
        state.apply(Command::Jump(3));
        state.apply(Command::Mistake { place, made: instead.map(|text| turns(text)[0]) });
        assert_eq!(state.position(), position(&format!("{SCRAMBLE} {made}")));
        assert!(state.position().cube.after_all(&turns(&moves_left(&state))).is_solved());
    }
}

#[test]
fn a_lesson_is_written_and_corrected_as_the_cube_is_held() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut state = solving();
    state.resume(lesson(&turns(SOLUTION), &mut random), 3);
    let plan = state.plan().unwrap().clone();
    let written = read::moves(&plan.written()).unwrap();
    let end = written.into_iter().fold(plan.start(), Position::after);
    assert_eq!(end, plan.at(6).position());
    assert!(end.cube.is_solved());

    let (before, slip) = (state.position(), turns("F")[0]);
    state.apply(Command::Mistake { place: 3, made: Some(slip) });
    assert_eq!(state.position(), before.after(slip));
    state.apply(Command::Next);
    assert_eq!((state.position(), moves_left(&state)), (before, "F2 U' R'".to_owned()));
}

#[test]
fn a_lesson_is_rejoined_from_nearby_and_begun_again_from_afar() {
    let mut state = solving();
    state.resume(lesson(&turns(SOLUTION), &mut fastrand::Rng::with_seed(2)), 5);
    state.apply(Command::Cancel);
    let stray = ["U", "R", "F"]
        .into_iter()
        .filter(|face| !state.plan().unwrap().turn(5).unwrap().to_string().starts_with(face));
    let stray: Vec<_> = stray.take(2).map(|face| turn(&format!("{face}2"))).collect();
    for count in 1..=10 {
        state.apply(stray[count % 2].clone());
        let plan = state.plan().unwrap();
        assert_eq!((plan.length(), plan.solution().stages().len(), state.search()), (count + 1, 2, None));
    }
    state.apply(stray[1].clone());
    assert_eq!((state.plan(), state.search().unwrap().options.method), (None, Method::Beginner));
}

#[test]
fn a_half_turn_may_be_made_as_two_quarters() {
    for quarters in [1, 3] {
        let mut state = solving();
        state.resume(lesson(&turns(SOLUTION), &mut fastrand::Rng::with_seed(2)), 3);
        let plan = state.plan().unwrap().clone();
        let quarter = Command::Turn(Turn::new(plan.turn(3).unwrap().face(), quarters).into());
        state.apply(quarter.clone());
        state.apply(quarter);
        assert_eq!((state.position(), moves_left(&state)), (plan.at(4).position(), "U' R'".to_owned()));
        assert_eq!((state.plan().unwrap().solution().stages().len(), state.search()), (3, None));
    }
}

#[test]
fn undo_after_a_reload_steps_back_in_the_plan() {
    let mut state = following();
    state.apply(Command::Next);
    state.restore_history(state.recent_history(50));
    state.apply(Command::Undo);
    assert_eq!(moves_left(&state), SOLUTION);
}

#[test]
fn play_reaches_the_end_and_then_stops() {
    let mut state = following();
    state.apply(Command::Play);
    for _ in 0..1000 {
        state.advance(16.0);
    }
    assert!(state.position().cube.is_solved() && !state.is_moving());
}

#[test]
fn a_concealed_plan_gives_nothing_away() {
    let mut state = following();
    state.concealed = true;
    state.apply(Command::Next);
    assert_eq!(state.position(), position(SCRAMBLE));
    assert!(state.picture().arrow.is_none() && !state.link().contains("moves"));
}

#[test]
fn a_released_layer_settles_on_the_nearest_turn() {
    for (quarters, made) in [(0.1, ""), (0.3, "R"), (-0.3, "R'"), (1.5, "R"), (1.8, "R2"), (-2.9, "R"), (4.0, "")] {
        let mut state = State::new(Settings::default(), 1);
        state.apply(Command::Release(Turning { movement: turns("R")[0].into(), quarters }));
        assert_eq!(state.position(), position(made), "at {quarters}");
    }
}

#[test]
fn a_new_home_view_keeps_the_same_cube() {
    let mut state = following();
    let flipped = state.position().after(read::moves("x2").unwrap()[0]);
    assert_eq!([flipped.scheme[Face::U], flipped.scheme[Face::F]], [Colour::Yellow, Colour::Blue]);
    state.apply(Command::Next);
    state.apply(Command::Recolour(flipped.scheme));
    assert_eq!(state.plan().unwrap().place(), 1);
    state.apply(Command::Previous);
    state.apply(Command::Recolour(flipped.scheme));
    assert_eq!((state.position(), state.search().unwrap().cube), (flipped, flipped.cube));
    state.apply(Command::Reset);
    assert_eq!(state.position(), Position::solved(flipped.scheme));
}

#[test]
fn keys_name_all_eighteen_turns() {
    let mut keys = Keys::default();
    for face in Face::ALL {
        let (upper, lower) = (face.to_string(), face.to_string().to_lowercase());
        assert_eq!(keys.read(&lower, false, false), Some(turn(&upper)));
        assert_eq!(keys.read(&upper, false, false), Some(turn(&upper)), "with Caps Lock");
        assert_eq!(keys.read(&upper, true, false), Some(turn(&format!("{face}'"))));
        assert_eq!(keys.read("2", false, false), None);
        assert_eq!(keys.read(&lower, false, false), Some(turn(&format!("{face}2"))));
    }
    assert_eq!(keys.read("F5", false, false), None);
    assert_eq!(keys.read("Enter", false, true), Some(Command::Cancel));
}

#[test]
fn the_words_for_a_turn_say_where_its_stickers_go() {
    use rubik_cube::Sticker;
    for turn in Turn::ALL.into_iter().filter(|turn| turn.quarters() != 2) {
        // The words follow the layer's front stickers, or its top ones if it has none in front.
        let side = if matches!(turn.face(), Face::F | Face::B) { Face::U } else { Face::F };
        let reached = Sticker::at(side.axis() + turn.face().axis(), side).unwrap().after(turn).face();
        let expected = match (turn.face(), reached) {
            (Face::F, Face::R) => " clockwise",
            (Face::F, _) => "anticlockwise",
            (_, Face::U) => "up,",
            (_, Face::D) => "down,",
            _ => rubik_cube::words::face(reached),
        };
        assert!(words::turn(turn).split_once("layer").unwrap().1.contains(expected), "{turn}");
    }
}

#[test]
fn a_link_with_wrong_moves_gives_no_plan() {
    let mut state = solving();
    state.resume(Candidate { moves: turns("R U"), ..Candidate::default() }, 1);
    assert!(state.plan().is_none());
    assert_eq!(state.position(), position(SCRAMBLE));
}

/// These must open in every later release.
#[test]
fn the_first_formats_still_open() {
    let link = Link::read("#scramble=R+U%27_F&colours=YRBWOG&to=U2&moves=F'_U_R'_U2&method=cfop&step=2&later=1");
    let expected = Link {
        cube: Some("R U' F".to_owned()),
        colours: "YRBWOG".parse().ok(),
        to: position("U2").cube,
        moves: Some(turns("F' U R' U2")),
        method: Method::Cfop,
        step: 2,
    };
    assert_eq!(link, expected);

    let stored = r#"{"scheme":"YRBWOG","symbols":true,"theme":"dark","method":"cfop","pace":250,"later":1}"#;
    let settings: Settings = serde_json::from_str(stored).unwrap();
    assert_eq!((settings.scheme[Face::U], settings.method, settings.pace), (Colour::Yellow, Method::Cfop, 250));
    assert!(settings.symbols && settings.shortcuts);
}

fn random_command(state: &State, random: &mut fastrand::Rng) -> Command {
    let turn = Turn::ALL[random.usize(..Turn::COUNT)];
    let movement = Move { turn, layers: [Layers::Face, Layers::Face, Layers::Slice][random.usize(..3)] };
    let place = random.usize(..12);
    match random.u8(..24) {
        0..=2 => Command::Turn(movement),
        3 => Command::Turn(state.plan().and_then(|plan| plan.turn(plan.place())).map_or(movement, Move::from)),
        4 => Command::Release(Turning { movement, quarters: random.f32() * 6.0 - 3.0 }),
        5 => [Command::Scramble, Command::Reset][random.usize(..2)].clone(),
        6 | 7 => Command::Undo,
        8 => Command::Set(Position { cube: Cube::random(random), ..state.position() }),
        9 => Command::Recolour(state.position().after(movement).scheme),
        10 => Command::Target([Cube::SOLVED, Cube::SOLVED.after(turn)][random.usize(..2)]),
        11..=13 => Command::Solve,
        14 => Command::Improve(Options { to: state.target(), ..Options::default() }),
        15 => Command::Cancel,
        16..=18 => Command::Next,
        19 => Command::Previous,
        20 => Command::Jump(place),
        21 => Command::Mistake { place, made: random.bool().then_some(turn) },
        _ => Command::Play,
    }
}

#[test]
fn random_commands_keep_the_plan_the_link_and_the_picture_true() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut state = State::new(Settings::default(), 4);
    let mut plans = 0;
    for _ in 0..10_000 {
        let (before, command) = (state.position(), random_command(&state, &mut random));
        state.apply(command.clone());
        if let Command::Turn(movement) = command {
            assert!(Hold::all().any(|hold| before.after(movement).rotated(hold.matrix()) == state.position()));
        }
        if let Some(search) = state.search().cloned().filter(|_| random.bool()) {
            // An empty candidate is wrong, so certifying it gives the proved code's own answer.
            let certify = |candidate| Solution::certify(&search.cube, &search.options.to, candidate);
            let plain = certify(Candidate::default());
            let found = if random.bool() { certify(lesson(plain.moves(), &mut random)) } else { plain };
            state.report(search.id, Report::Found(found));
        }
        state.advance(random.f64() * 100.0);

        if let Some(plan) = state.plan() {
            plans += 1;
            assert_eq!((plan.position(), plan.target()), (state.position(), state.target()));
            let link = Link::read(&state.link());
            assert_eq!((link.moves.as_ref(), link.step), (Some(plan.solution().moves()), plan.place()));
            assert_eq!(link.cube, Some(Plan::start(plan).cube.to_string()));
        }
        if !state.is_playing() && random.u8(..10) == 0 {
            state.advance(10_000.0);
            assert_eq!(state.shown(), (state.position(), None));
        }
    }
    assert!(plans > 2000, "only {plans} commands met a plan");
}
