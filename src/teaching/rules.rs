//! The types in which a method is written. Everything in them is for the cube as the person holds it.

use rubik_cube::geometry::Vector;
use rubik_cube::{Face, Sticker, Turns, read};

use super::words::{Situation, Wording};

/// One stage of a method, before it meets a cube.
pub struct StageRules {
    /// What cubers call it.
    pub name: &'static str,
    /// What it achieves, and how. `{U}` is the colour of the centre on top, and so on.
    pub explanation: &'static str,
    /// The side on which the first layer is held.
    pub first_layer: Face,
    /// The stickers that it follows. `DFR` is the bottom sticker of the bottom front right corner.
    pub marks: &'static str,
    /// Where they have to go.
    pub goal: Objective,
    /// The faces that may be turned on their own.
    pub faces: &'static [Face],
    /// The sequences that may be used, from any of the four sides. Each keeps the earlier stages.
    pub sequences: &'static [Sequence],
    /// How much one step does.
    pub pace: Pace,
    /// Puts a step into words.
    pub describe: fn(&Situation) -> Wording,
}

impl StageRules {
    /// The stickers that it follows, where they belong.
    pub fn homes(&self) -> Vec<Sticker> {
        let sticker = |name: &str| {
            let faces = || name.chars().filter_map(Face::from_letter);
            Sticker::at(faces().fold(Vector([0; 3]), |position, face| position + face.axis()), faces().next()?)
        };
        self.marks.split(' ').map(|name| sticker(name).expect("a mark names a sticker")).collect()
    }
}

/// What a stage asks of its marks. It is over when that holds whichever side is in front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Objective {
    /// The first is home, and any other that was home is home again.
    OneMore,
    /// They are home, in the slot at the front right. Another slot is touched only to fetch one of them from it.
    Slot,
    /// They are all home.
    Home,
    /// They are all on top, in any order.
    OnTop,
}

/// How much of the way to a goal makes one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// One sequence, made from the side that it is written for. The person then looks again.
    Sequence,
    /// All of it, in one hold.
    Objective,
}

/// Turns that a person learns by heart.
pub struct Sequence {
    /// What it is called.
    pub name: &'static str,
    /// How cubers write it.
    pub written: &'static str,
    /// What it does, in whole sentences.
    pub why: &'static str,
}

impl Sequence {
    /// The arguments are the fields, in order.
    pub const fn new(name: &'static str, written: &'static str, why: &'static str) -> Self {
        Self { name, written, why }
    }

    /// Whether it is written in face turns alone.
    pub fn is_plain(&self) -> bool {
        self.written.chars().all(|letter| !letter.is_alphabetic() || Face::from_letter(letter).is_some())
    }

    /// The face turns that have the same effect while the centres stay still.
    pub fn turns(&self) -> Turns {
        read::face_turns(&read::moves(self.written).expect("a sequence is written in standard notation")).merged()
    }
}
