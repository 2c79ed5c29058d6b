//! Following a solution: an instruction, once shown, holds.

use rubik_cube::protocol::Progress;
use rubik_cube::{Bound, Candidate, Cube, Face, Method, Solution, Turn};
use rubik_page::state::{Command, Dialog, Effect, Instruction, Purpose, Report, Screen, Setting, Turning};

use crate::tab::{MIXED, Tab, outcome, position, turns};

const SCRAMBLE: &str = "R U F2 D' L B";
const SOLUTION: &str = "B' L' D F2 U' R'";

fn following(step: usize) -> Tab {
    Tab::open(&format!("scramble={SCRAMBLE}&moves={SOLUTION}&step={step}"))
}

fn solution(scramble: &str, moves: &str) -> Solution {
    Solution::certify(
        &position(scramble).cube,
        &Cube::SOLVED,
        Candidate { moves: turns(moves), ..Candidate::default() },
    )
}

fn report(tab: &mut Tab, report: Report) {
    let id = *tab.jobs.keys().next().unwrap();
    if report.is_last() {
        tab.jobs.remove(&id);
    }
    tab.send(Command::Report(id, Box::new(report)));
}

fn ruled_out(at_least: usize) -> Report {
    Report::Progress(Progress { at_least: Bound::established(at_least), ..Progress::default() })
}

#[test]
fn an_answer_is_shown_once_it_has_settled_and_a_shorter_one_is_only_offered() {
    let mut tab = Tab::open(&format!("scramble={SCRAMBLE}"));
    let longer = |extra| solution(SCRAMBLE, &format!("{extra} {SOLUTION}"));
    tab.send(Command::Solve);
    report(&mut tab, Report::Found(longer("R R R R")));
    assert_eq!(tab.state.shown_instruction(), None);
    report(&mut tab, Report::Solved(longer("U U'")));
    report(&mut tab, Report::Found(longer("")));
    assert_eq!((tab.marked(), tab.state.shorter()), (turns("U")[0], Some(&longer(""))));
    tab.send(Command::TakeShorter);
    assert_eq!((tab.marked(), tab.state.shorter()), (turns("B'")[0], None));
}

#[test]
fn a_late_reply_or_one_for_another_cube_is_never_shown() {
    let turn = Command::Turn(turns("U")[0].into());
    for command in [Command::Cancel, Command::Scramble([1, 2]), Command::Reset, Command::Undo, Command::Close, turn] {
        let mut tab = Tab::open(&format!("scramble={SCRAMBLE}"));
        tab.send(Command::Solve);
        let (id, job) = tab.jobs.first_key_value().map(|(id, job)| (*id, job.clone())).unwrap();
        assert!(tab.send(command.clone()).contains(&Effect::Stop(id)));
        tab.send(Command::Report(id, Box::new(outcome(&job))));
        assert_eq!(tab.state.shown_plan(), None, "after {command:?}");
    }
    let mut tab = Tab::open(&format!("scramble={SCRAMBLE}"));
    tab.send(Command::Solve);
    report(&mut tab, Report::Solved(solution("R", "R'")));
    assert!(tab.state.shown_plan().is_none() && tab.state.trouble().is_some());
}

#[test]
fn a_solved_cube_is_not_solved_again() {
    let tab = Tab::after("", Command::Solve);
    assert!(tab.state.screen() == Screen::Home && tab.toasts[0].contains("Scan, paint or scramble"));
}

#[test]
fn a_half_turn_may_be_made_as_two_quarters_either_way() {
    for quarter in ["F", "F'"] {
        let mut tab = following(3);
        tab.turn(quarter);
        assert_eq!(tab.state.shown_instruction(), Some(Instruction::Turn(turns(quarter)[0])));
        tab.reload();
        tab.turn(quarter);
        assert_eq!(tab.state.shown_plan(), following(4).state.shown_plan());
        assert!(tab.jobs.is_empty());
    }
}

#[test]
fn a_stray_turn_is_taken_back_and_many_get_a_new_solution() {
    let mut tab = following(3);
    tab.turn("L");
    assert_eq!(tab.state.shown_instruction(), Some(Instruction::TakeBack(turns("L'")[0])));
    tab.turn("D B");
    assert!(tab.state.is_waiting());
    tab.finish_jobs();
    assert!(tab.state.shown_plan().unwrap().length() <= 6);
}

#[test]
fn a_released_layer_settles_on_the_nearest_turn() {
    for (quarters, made) in [(0.1, ""), (0.3, "R"), (-0.3, "R'"), (1.5, "R"), (1.8, "R2"), (-2.9, "R"), (4.0, "")] {
        let mut tab = Tab::open("");
        tab.send(Command::Release(Turning { movement: turns("R")[0].into(), quarters }));
        assert_eq!(tab.state.position(), position(made), "at {quarters}");
    }
}

#[test]
fn while_following_only_the_marked_move_can_be_dragged() {
    for (face, quarters, step) in [(Face::U, 1.0, 0), (Face::B, 1.0, 0), (Face::B, -1.0, 1)] {
        let mut tab = following(0);
        tab.send(Command::Release(Turning { movement: Turn::new(face, 1).into(), quarters }));
        assert_eq!(tab.state.position(), following(step).state.position());
    }
}

#[test]
fn slips_are_reported_in_any_order() {
    let mut tab = following(4);
    tab.run(Command::Mistake { ago: 2, made: Some(turns("D'")[0]) });
    tab.reload();
    tab.run(Command::Mistake { ago: 4, made: None });
    assert_eq!(tab.state.position(), position(&format!("{SCRAMBLE} L' D' F2")));
    assert!(tab.state.position().cube.after_all(&turns(&tab.moves_left())).is_solved());
}

#[test]
fn play_gives_the_shown_move_its_time_and_stops_for_a_dialog() {
    let mut tab = following(0);
    tab.send(Command::Play);
    tab.send(Command::Tick(600.0));
    assert_eq!(tab.moves_left(), SOLUTION);
    tab.send(Command::Tick(200.0));
    tab.send(Command::Open(Dialog::Help));
    tab.send(Command::Tick(60_000.0));
    assert_eq!(tab.moves_left(), "L' D F2 U' R'");
    tab.send(Command::Close);
    tab.send(Command::Play);
    (0..1000).for_each(|_| _ = tab.send(Command::Tick(16.0)));
    assert!(tab.state.position().cube.is_solved() && !tab.state.is_moving());
}

#[test]
fn each_instruction_is_spoken_once_and_play_waits_for_the_voice() {
    let mut tab = Tab::open("scramble=U2&moves=U_U");
    assert!(tab.spoken.is_empty());
    tab.send(Command::Set(Setting::Speech(true)));
    tab.send(Command::Play);
    tab.send(Command::Tick(5000.0));
    assert_eq!(tab.state.shown_plan().unwrap().place(), 0);
    tab.send(Command::Spoken);
    tab.send(Command::Tick(5000.0));
    tab.send(Command::Next);
    let first = "Keep the white centre on top and the green centre facing you. Turn the top layer to the left.";
    assert_eq!(tab.spoken, [first, "Turn the top layer to the left.", "Solved. Well done!"]);
}

#[test]
fn a_finished_search_for_the_shortest_outlasts_solve_and_a_reload() {
    let mut tab = Tab::open(&format!("scramble={SCRAMBLE}&moves=U_U'_{SOLUTION}"));
    tab.send(Command::FindShortest);
    report(&mut tab, Report::Found(solution(SCRAMBLE, SOLUTION)));
    tab.send(Command::Next);
    assert_eq!(tab.state.solving().unwrap().purpose, Purpose::Shortest);
    report(&mut tab, ruled_out(6));
    assert!(tab.jobs.is_empty());
    tab.send(Command::Paste(SCRAMBLE.to_owned()));
    tab.reload();
    tab.send(Command::Solve);
    assert!(tab.jobs.is_empty() && tab.state.shown_plan().unwrap().solution().is_shortest());
}

#[test]
fn a_bound_that_an_answer_refutes_does_not_make_that_answer_shortest() {
    let mut tab = following(0);
    tab.send(Command::FindShortest);
    report(&mut tab, ruled_out(7));
    assert!(!tab.state.best().unwrap().is_shortest());
}

#[test]
fn the_fewest_moves_begin_with_a_quick_answer_and_an_estimate() {
    let mut tab = Tab::after(MIXED, Command::Set(Setting::Method(Method::Optimal)));
    tab.run(Command::Solve);
    assert!(tab.state.shortest_card().unwrap().advice.contains("should take"));
}

#[test]
fn a_scramble_is_a_random_cube_with_the_moves_that_make_it() {
    let mut tab = Tab::after("", Command::Scramble([3, 4]));
    tab.reload();
    let (moves, _) = tab.state.scramble().unwrap();
    assert_eq!(Cube::SOLVED.after_all(moves), tab.state.position().cube);
    for entropy in [[3, 5], [2, 4]] {
        assert_ne!(Tab::after("", Command::Scramble(entropy)).state.position(), tab.state.position());
    }
}

#[test]
fn undo_takes_back_turns_scrambles_resets_and_pastes() {
    let (mut tab, mut seen) = (following(2), Vec::new());
    let slice = Command::Turn(rubik_cube::read::moves("M").unwrap()[0]);
    for command in [Command::Next, Command::Scramble([1, 1]), slice, Command::Reset, Command::Paste("F".to_owned())] {
        seen.push(tab.state.position());
        tab.send(command);
        assert_ne!(Some(&tab.state.position()), seen.last());
    }
    while let Some(earlier) = seen.pop() {
        tab.send(Command::Undo);
        assert_eq!(tab.state.position(), earlier);
    }
    assert_eq!(tab.moves_left(), "D F2 U' R'");
    tab.send(Command::Next);
    tab.reload();
    tab.send(Command::Undo);
    assert_eq!(tab.moves_left(), "D F2 U' R'");
}
