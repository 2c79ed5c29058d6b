//! Following a solution: the one thing to do now, large and in words. The card has the same size whatever it says.

use super::pad;
use crate::browser::speech;
use crate::state::{Command, Instruction, Plan, Screen, Setting, State, words};
use crate::{dom, store};

pub fn start() -> impl FnMut(&State) {
    store::on_click("previous", Command::Previous);
    store::on_click("next", Command::Next);
    store::on_click("play", Command::Play);
    store::on_click("cancel", Command::Cancel);
    store::on_click("again", Command::Reset);
    dom::set_visible("speech", speech::is_available());
    dom::on_click("speech", || {
        store::send(Command::Set(Setting::Speech(!store::read(|state| state.settings().speech))))
    });
    |state| {
        if state.screen() == Screen::Follow {
            show_instruction(state);
            show_buttons(state);
        }
    }
}

fn show_instruction(state: &State) {
    let now = state.shown_plan().zip(state.shown_instruction());
    let (kind, count) = now.map_or(("waiting", String::new()), |(plan, instruction)| describe(plan, instruction));
    let sentence = match (now, state.solving().and_then(|solving| solving.preparing)) {
        (Some((_, instruction)), _) => state.words_for(instruction),
        (None, Some(_)) => "Getting the solver ready…".to_owned(),
        (None, None) => "Solving…".to_owned(),
    };
    let instruction = now.map(|(_, instruction)| instruction);
    dom::set_attribute(&dom::element("follow"), "data-kind", Some(kind));
    dom::set_text(
        "follow-move",
        &instruction.and_then(Instruction::turn).map(|turn| turn.to_string()).unwrap_or_default(),
    );
    dom::set_text("follow-count", &count);
    dom::set_text("follow-words", &sentence);
    dom::set_progress(
        "follow-progress",
        state.solving().and_then(|solving| solving.preparing.or(solving.progress.fraction)),
    );

    let scheme = if let Some(Instruction::Hold(wanted)) = instruction { wanted } else { state.position().scheme };
    dom::set_text("follow-hold-words", &words::short_hold(scheme));
    pad::colour("follow", scheme);
}

/// The kind of instruction, by which the style sheet lays the card out, and the line above it.
fn describe(plan: &Plan, instruction: Instruction) -> (&'static str, String) {
    let count = format!("Move {} of {}", plan.place() + 1, plan.length());
    match instruction {
        Instruction::Hold(_) => ("hold", String::new()),
        Instruction::Turn(_) if plan.detour().is_empty() => ("turn", count),
        Instruction::Turn(_) => ("turn", format!("{count}: finish it")),
        Instruction::TakeBack(_) => ("back", "Back on track".to_owned()),
        Instruction::Finished => ("finished", "Finished".to_owned()),
    }
}

fn show_buttons(state: &State) {
    let instruction = state.shown_instruction();
    let is_finished = instruction == Some(Instruction::Finished);
    dom::set_enabled("previous", state.can_go_back());
    dom::set_enabled("next", instruction.is_some() && !is_finished);
    dom::set_text("next-label", if matches!(instruction, Some(Instruction::Hold(_))) { "Ready" } else { "Next move" });
    dom::set_enabled("play", instruction.is_some());
    dom::set_text("play-label", if state.is_playing() { "Pause" } else { "Play" });
    dom::set_attribute(
        &dom::element("play-icon"),
        "href",
        Some(if state.is_playing() { "#icon-pause" } else { "#icon-play" }),
    );
    dom::set_enabled("mistake-open", instruction.is_some() && (0..2).any(|ago| state.turn_ago(ago).is_some()));
    dom::set_text("mistake-open", if is_finished { "Mine is not solved" } else { "I made a wrong turn" });
    dom::set_attribute(&dom::element("speech"), "aria-pressed", Some(&state.settings().speech.to_string()));
}
