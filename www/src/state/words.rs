//! Moves and cubes in words that a beginner knows.

use rubik_cube::stage::Hold;
use rubik_cube::words::face as side;
use rubik_cube::{Face, Scheme, Turn};

use super::{Command, Hint, Instruction, Position, State};

/// Which centres are on top and in front.
pub fn hold(scheme: Scheme) -> String {
    format!("the {} centre on top and the {} centre facing you", scheme[Face::U], scheme[Face::F])
}

/// The same in a few words, for a line that is always there to check against.
pub fn short_hold(scheme: Scheme) -> String {
    capitalised(&format!("{} on top, {} in front", scheme[Face::U], scheme[Face::F]))
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A turn as an instruction. "Clockwise" is easy to get wrong on a face that looks away, so it gives a direction that
/// can be seen from the front.
pub fn turn(turn: Turn) -> String {
    let [clockwise, anticlockwise] = match turn.face() {
        Face::U => ["to the left", "to the right"],
        Face::D => ["to the right", "to the left"],
        Face::R => ["up, away from you", "down, towards you"],
        Face::L => ["down, towards you", "up, away from you"],
        Face::F => ["clockwise", "anticlockwise"],
        Face::B => ["so its top goes left", "so its top goes right"],
    };
    let how = [clockwise, "half way round", anticlockwise][usize::from(turn.quarters()) - 1];
    format!("Turn the {} layer {how}.", side(turn.face()))
}

/// Every sticker, face by face and row by row, for someone who cannot see the picture.
pub fn cube(position: &Position) -> String {
    let colours = position.colours().map(|colour| colour.name());
    let faces = Face::ALL.into_iter().zip(colours.chunks(9));
    faces.map(|(face, colours)| format!("{}: {}.", side(face), colours.join(", "))).collect::<Vec<_>>().join(" ")
}

/// What a screen reader says of a command that changes nothing but the picture.
pub fn echo(command: &Command) -> Option<String> {
    Some(match command {
        Command::Turn(movement) => format!("Turned {}.", movement.to_string().replace('\'', " prime")),
        Command::Scramble(_) => "Scrambled.".to_owned(),
        Command::Reset => "Back to the solved cube.".to_owned(),
        Command::Undo => "Undone.".to_owned(),
        _ => return None,
    })
}

/// A number of moves.
pub fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

/// How to get from one hold to another. If they are the same, it just says what the hold is.
pub fn change_of_hold(from: Scheme, to: Scheme) -> String {
    match Position::solved(from).hold_for(to).and_then(|next| next.change_from(Hold::default())) {
        Some(change) => change.in_colours(|face| from[face]),
        None => format!("Hold the cube with {}.", hold(to)),
    }
}

impl State {
    /// An instruction as a sentence.
    pub fn words_for(&self, instruction: Instruction) -> String {
        match instruction {
            Instruction::Hold(scheme) if self.asks_hold => change_of_hold(scheme, scheme),
            Instruction::Hold(scheme) => change_of_hold(self.position.scheme, scheme),
            Instruction::Turn(made) | Instruction::TakeBack(made) => turn(made),
            Instruction::Finished if self.aim.cube.is_solved() => "Solved. Well done!".to_owned(),
            Instruction::Finished => "The pattern is complete.".to_owned(),
        }
    }

    /// What a voice says now. It never reads notation, which voices garble.
    pub(super) fn spoken_words(&self) -> Option<String> {
        let (plan, instruction) = (self.plan.as_ref()?, self.instruction()?);
        let step = plan.step_at(plan.place());
        let what = step.map(|at| at.step.what.in_colours(|face| plan.start().scheme[face]));
        let all = |turns: &[Turn]| turns.iter().map(|&made| turn(made)).collect::<Vec<_>>().join(" ");
        let lead = match (self.hint(), instruction) {
            (None, _) if self.shown_plan().is_none() => return None,
            (Some(Hint::Waiting | Hint::Astray), _) => return None,
            (Some(Hint::Piece(_)), _) => return what,
            (Some(Hint::Moves(at)), _) => return Some(all(&plan.way_to(at.ends(), self.position.scheme).merged())),
            (Some(Hint::WayBack(turns)), _) => return Some(all(&turns)),
            (_, Instruction::TakeBack(_)) => Some("To get back on track:".to_owned()),
            (_, Instruction::Turn(_)) if !plan.detour().is_empty() => None,
            (_, Instruction::Turn(_)) if step.is_some_and(|at| at.begins == plan.place()) => what,
            (_, Instruction::Turn(_)) if plan.is_at_start() => Some(format!("Keep {}.", hold(self.position.scheme))),
            _ => None,
        };
        Some(lead.into_iter().chain([self.words_for(instruction)]).collect::<Vec<_>>().join(" "))
    }
}
