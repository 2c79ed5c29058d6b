//! How a solution is written out.

use std::fmt::Write;
use std::mem;

use rubik::cube::Face;
use rubik::cube::stage::{Hold, Part, Words};
use rubik::robot::Plan;
use rubik::{Answer, Solution};

use crate::net::Palette;

/// Where explanations wrap.
const WIDTH: usize = 80;

/// A length beside its lower bound, such as "18 moves; none under 16". The bound is on the cost, if that differs.
pub fn standing(length: usize, cost: usize, at_least: usize) -> String {
    let (size, less) = if cost == length {
        (count(length), "is shorter")
    } else {
        (format!("{}, cost {cost}", count(length)), "costs less")
    };
    match at_least {
        _ if at_least == cost => format!("{size}; none {less}"),
        0 | 1 => size,
        _ => format!("{size}; none under {at_least}"),
    }
}

/// "1 move" or "2 moves".
pub fn count(moves: usize) -> String {
    format!("{moves} {}", if moves == 1 { "move" } else { "moves" })
}

/// An answer as a line of results has it: a robot's actions, or else the moves.
pub fn written(answer: &Answer) -> String {
    answer.actions.as_ref().map_or_else(|| answer.moves.to_string(), |actions| actions.join(" "))
}

/// A robot's answer in brief, such as "52 actions in 41.6 s".
pub fn duration(actions: usize, millis: usize) -> String {
    format!("{actions} {} in {} s", if actions == 1 { "action" } else { "actions" }, millis as f64 / 1e3)
}

/// The net at the start and after each action, as the robot then holds the cube.
pub fn actions(plan: &Plan, palette: Palette) -> String {
    let mut stickers = plan.solution().cube().stickers();
    let mut text = format!("\nStart\n{}", palette.net(&stickers));
    for (number, action) in (1..).zip(plan.actions()) {
        stickers = stickers.after_all(action.does());
        let _ = write!(text, "\n{number}. {}\n{}", action.name(), palette.net(&stickers));
    }
    text
}

/// The net at the start, and after each stage or each move.
pub fn steps(solution: &Solution, palette: Palette) -> String {
    if !solution.stages().is_empty() {
        // The words name colours, so the nets do too.
        return lesson(solution, Palette { initials: true, ..palette });
    }
    let mut stickers = solution.cube().stickers();
    let mut text = format!("\nStart\n{}", palette.net(&stickers));
    for (number, &turn) in (1..).zip(solution.written().iter()) {
        stickers = stickers.after(turn);
        let _ = write!(text, "\n{number}. {turn}\n{}", palette.net(&stickers));
    }
    text
}

/// Each stage in words, with its turns and its net as the person then holds the cube.
fn lesson(solution: &Solution, palette: Palette) -> String {
    let paragraph = |indent, words: &Words| {
        let layout = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent);
        textwrap::fill(&words.in_colours(|face| palette.scheme[face]), layout) + "\n"
    };
    let (mut stickers, mut hold) = (solution.cube().stickers(), Hold::default());
    let [top, front] = [Face::U, Face::F].map(|face| palette.scheme[face]);
    let mut text = format!("\nStart with the {top} centre on top and the {front} centre facing you.\n");
    text += &palette.net(&stickers);
    for (number, stage) in (1..).zip(solution.stages()) {
        let _ = writeln!(text, "\n{number}. {} ({})", stage.name, count(stage.moves.len()));
        text += &paragraph("   ", &stage.explanation);
        for step in &stage.steps {
            text += "\n";
            let change = step.hold.change_from(mem::replace(&mut hold, step.hold));
            text.extend(change.iter().chain([&step.what, &step.why]).map(|words| paragraph("   ", words)));
            for Part { name, as_held, written } in &step.parts {
                let written = written.as_ref().map(|written| format!(", written {written}")).unwrap_or_default();
                let _ = writeln!(text, "      {as_held}   ({name}{written})");
            }
        }
        stickers = stickers.after_all(&stage.moves);
        let _ = write!(text, "\n{}", palette.net(&stickers.after_all(&hold.rotations())));
    }
    text
}
