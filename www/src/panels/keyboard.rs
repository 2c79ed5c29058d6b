//! Which key presses are shortcuts. Fields, dialogs and the browser keep their own keys, and so does a control that
//! was reached by keyboard. One that a click happened to leave the focus on does not.

use std::cell::Cell;

use rubik_cube::{Colour, Face, Turn};
use web_sys::{Event, KeyboardEvent};

use super::editor;
use crate::state::{Command, Edit, Screen, State};
use crate::{browser, dom, store, views};

/// How many radians one press moves the camera.
const ORBIT_STEP: f32 = 0.25;
/// How much one press magnifies the cube.
const ZOOM_STEP: f32 = 1.15;

thread_local! {
    /// Whether a pointer has been used since Tab last was.
    static IS_POINTING: Cell<bool> = const { Cell::new(false) };
    /// Whether the last key was `2`, which makes the next face a half turn.
    static IS_HALF_TURN: Cell<bool> = const { Cell::new(false) };
}

pub fn start() {
    dom::on("root", "keydown", press);
    dom::intercept("pointerdown", |_: Event| IS_POINTING.set(true));
}

fn press(event: KeyboardEvent) {
    let key = event.key();
    if key == "Tab" {
        IS_POINTING.set(false);
    }
    let is_modified = event.ctrl_key() || event.alt_key() || event.meta_key() || key == "Shift";
    if is_modified || belongs_to_control(&event, &key) || store::read(|state| state.dialog().is_some()) {
        return;
    }
    let is_letter = key.len() == 1 && key != " ";
    if is_letter && !store::read(|state| state.settings().shortcuts) && !dom::is_focus_in("#paint-face") {
        return;
    }
    if move_camera(&key, event.shift_key()) {
        return event.prevent_default();
    }
    let Some(command) = store::read(|state| command_for(&key, event.shift_key(), state)) else { return };
    event.prevent_default();
    // A key that is held down would flicker between a toggle's two states.
    if !(event.repeat() && matches!(command, Command::Solve | Command::Cancel | Command::Play | Command::Hint)) {
        store::send(command);
        editor::focus_cursor();
    }
}

fn belongs_to_control(event: &Event, key: &str) -> bool {
    let is_own = match key {
        "ArrowLeft" | "ArrowRight" | "Escape" => false,
        "ArrowUp" | "ArrowDown" if dom::is_within(event, "select") => true,
        "Enter" | " " => !IS_POINTING.get() && dom::is_within(event, "button, a, summary, select"),
        _ => !IS_POINTING.get() && dom::is_within(event, "select"),
    };
    is_own || dom::is_within(event, "input, textarea")
}

/// Returns whether the key was one of the camera's.
fn move_camera(key: &str, shift: bool) -> bool {
    match key {
        "Home" => views::recentre(),
        "+" | "=" => views::zoom(ZOOM_STEP),
        "-" => views::zoom(1.0 / ZOOM_STEP),
        "ArrowLeft" if shift => views::orbit(-ORBIT_STEP, 0.0),
        "ArrowRight" if shift => views::orbit(ORBIT_STEP, 0.0),
        "ArrowUp" if shift => views::orbit(0.0, ORBIT_STEP),
        "ArrowDown" if shift => views::orbit(0.0, -ORBIT_STEP),
        _ => return false,
    }
    true
}

/// Shift decides the direction of a turn, so Caps Lock changes nothing.
fn command_for(key: &str, shift: bool, state: &State) -> Option<Command> {
    let is_half_turn = IS_HALF_TURN.replace(key == "2");
    Some(match (key.to_ascii_uppercase().as_str(), state.screen()) {
        ("ESCAPE", _) => Command::Close,
        ("BACKSPACE", _) => Command::Undo,
        (key, Screen::Painting | Screen::Review) => Command::Edit(edit_for(key)?),
        ("S" | "X" | "ENTER", Screen::Workbench) => return None,
        ("S", _) => Command::Scramble(browser::entropy()),
        ("X", _) => Command::Reset,
        ("ENTER" | " " | "ARROWRIGHT", Screen::Hints) => Command::Hint,
        ("ENTER", _) if state.is_waiting() => Command::Cancel,
        ("ENTER", _) => Command::Solve,
        (" " | "ARROWRIGHT", Screen::Follow) => Command::Next,
        ("ARROWLEFT", Screen::Follow) => Command::Previous,
        ("P", Screen::Follow) => Command::Play,
        (letter, _) => {
            let quarters = if is_half_turn { 2 } else { [1, 3][usize::from(shift)] };
            Command::Turn(Turn::new(Face::from_letter(letter.parse().ok()?)?, quarters).into())
        }
    })
}

fn edit_for(key: &str) -> Option<Edit> {
    Some(match key {
        "ARROWLEFT" => Edit::MoveCursor(-1, 0),
        "ARROWRIGHT" => Edit::MoveCursor(1, 0),
        "ARROWUP" => Edit::MoveCursor(0, -1),
        "ARROWDOWN" => Edit::MoveCursor(0, 1),
        "DELETE" => Edit::Erase,
        letter => Edit::Write(Colour::ALL.into_iter().find(|colour| letter.parse() == Ok(colour.letter()))?),
    })
}
