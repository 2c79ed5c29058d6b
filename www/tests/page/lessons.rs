//! Lessons and hints.

use rubik_cube::geometry::Vector;
use rubik_cube::{Colour, Cube, Face, Method, read};
use rubik_page::state::{Command, Hint, Instruction, Position, Setting, pieces};

use crate::tab::{MIXED, Tab, position};

/// Hints that have been followed to the middle of the first sequence of the top cross.
fn in_mid_sequence() -> Tab {
    let mut tab = Tab::after(MIXED, Command::Hint);
    while !matches!(tab.state.hint(), Some(Hint::Moves(at)) if at.stage.name == "Top cross") {
        tab.send(Command::Hint);
    }
    for _ in 0..2 {
        let turn = tab.state.lesson().unwrap().instruction(tab.state.position().scheme).turn().unwrap();
        tab.send(Command::Turn(turn.into()));
    }
    tab
}

#[test]
fn every_change_of_hold_is_a_step_of_its_own_and_can_be_taken_back() {
    let (mut tab, mut holds) = (Tab::after(MIXED, Command::Learn), 0);
    while let Some(instruction) = tab.state.shown_instruction().filter(|&now| now != Instruction::Finished) {
        let before = tab.state.position();
        tab.send(Command::Next);
        let after = tab.state.position();
        match instruction {
            Instruction::Hold(scheme) => {
                holds += 1;
                assert_eq!(before.held_as(scheme), Some(after));
                if tab.state.can_go_back() {
                    tab.send(Command::Previous);
                    assert_eq!((tab.state.shown_instruction(), tab.state.position()), (Some(instruction), before));
                    tab.send(Command::Next);
                }
            }
            _ => assert_eq!(before.after(instruction.turn().unwrap()), after),
        }
    }
    assert!(holds > 5 && tab.state.is_at_aim());
}

#[test]
fn a_lesson_is_copied_with_its_rotations() {
    let tab = Tab::after(MIXED, Command::Learn);
    let written = read::moves(&tab.state.shown_plan().unwrap().written()).unwrap();
    assert!(written.into_iter().fold(position(MIXED), Position::after).cube.is_solved());
}

#[test]
fn a_link_to_a_lesson_shows_nothing_until_it_is_explained_and_then_the_same_instruction() {
    let mut tab = Tab::after(MIXED, Command::Learn);
    for _ in 0..30 {
        tab.send(Command::Next);
        let mut other = Tab::open(&tab.state.link());
        assert_eq!(other.state.shown_instruction(), None);
        other.finish_jobs();
        assert_eq!((other.state.shown_plan(), other.state.position()), (tab.state.shown_plan(), tab.state.position()));
    }
}

#[test]
fn a_hint_gives_nothing_away_before_it_is_asked_to() {
    let mut tab = Tab::after(MIXED, Command::Hint);
    tab.send(Command::Next);
    assert_eq!(tab.state.position(), position(MIXED));
    assert!(tab.state.picture().arrow.is_none() && !tab.state.link().contains("moves"));
}

#[test]
fn hints_go_on_in_mid_sequence_after_a_reload_a_closed_card_or_turns_that_cancel() {
    let interruptions: [fn(&mut Tab); 3] = [
        Tab::reload,
        |tab| tab.turn("D D'"),
        |tab| {
            tab.send(Command::Close);
            tab.reload();
            tab.run(Command::Hint);
        },
    ];
    for interrupt in interruptions {
        let mut tab = in_mid_sequence();
        interrupt(&mut tab);
        assert_eq!(tab.state.hint(), in_mid_sequence().state.hint());
    }
}

#[test]
fn a_stray_turn_in_mid_sequence_is_taken_back_rather_than_starting_from_the_cross() {
    let mut tab = in_mid_sequence();
    tab.turn("D L");
    assert_eq!(tab.state.hint(), Some(Hint::Astray));
    tab.run(Command::Hint);
    assert_eq!(tab.state.hint(), Some(Hint::WayBack("L' D'".parse().unwrap())));
    tab.turn("L' D'");
    assert_eq!(tab.state.hint(), in_mid_sequence().state.hint());
}

#[test]
fn hints_follow_a_change_of_method() {
    let mut tab = Tab::after(MIXED, Command::Hint);
    tab.run(Command::Set(Setting::Method(Method::Cfop)));
    assert_eq!(tab.state.lesson().unwrap().solution().method(), Method::Cfop);
}

#[test]
fn the_aim_stays_the_same_when_the_cube_is_turned_over() {
    let pattern: Cube = "F L F U' R U F2 L2 U' L' B D' B' L2 U".parse().unwrap();
    let mut tab = Tab::after(MIXED, Command::Set(Setting::Method(Method::Cfop)));
    tab.run(Command::Aim(pattern));
    tab.send(Command::Next);
    assert_eq!(tab.state.position().scheme[Face::U], Colour::Yellow);
    tab.run(Command::Set(Setting::Method(Method::TwoPhase)));
    tab.reload();
    tab.send(Command::Jump(usize::MAX));
    assert_eq!(tab.state.position().held_as(position("").scheme).unwrap().cube, pattern);
}

#[test]
fn the_geometry_and_a_lesson_never_share_the_light() {
    let mut tab = Tab::after(MIXED, Command::Learn);
    let lesson = tab.state.picture();
    tab.send(Command::Inspect(Vector([0, 1, 0])));
    assert!(tab.state.picture().lit.into_iter().eq(pieces::squares(Vector([0, 1, 0]))));
    tab.send(Command::Learn);
    assert_eq!(tab.state.picture(), lesson);
}

#[test]
fn a_long_way_back_into_a_lesson_is_looked_at_once_and_then_holds() {
    let mut tab = in_mid_sequence();
    tab.run(Command::Learn);
    let before = tab.state.position();
    tab.turn("(D L B)4");
    tab.finish_jobs();
    for _ in 0..12 {
        assert!(matches!(tab.state.shown_instruction(), Some(Instruction::TakeBack(_))));
        tab.send(Command::Next);
    }
    assert_eq!(tab.state.position(), before);
}
