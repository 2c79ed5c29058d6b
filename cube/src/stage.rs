//! The parts of an answer that teaches: stages, their steps, and the sequences that make up a step.
//!
//! Positions, colours and `moves` are in the frame of the cube as it was given. Only `as_held`, and the sides that
//! the words mention (top, front, right), are in the frame of a [`Hold`].

use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use crate::geometry::{Matrix, Vector};
use crate::{Face, Layers, Move, Turn, Turns};

/// One stage of a teaching method, as it applies to one cube. A stage with nothing to do is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    /// What cubers call it.
    pub name: String,
    /// What it achieves, and how.
    pub explanation: Words,
    /// Its part of the answer, which is the moves of its steps, joined.
    pub moves: Turns,
    /// How the cube is held as it begins.
    pub hold: Hold,
    /// The same turns, for a person who keeps that hold throughout.
    pub as_held: Turns,
    /// Its steps, in order. There is at least one.
    pub steps: Vec<Step>,
}

impl Stage {
    /// The stage that consists of these steps. Its moves and its hold are derived from theirs.
    pub fn of(name: &str, explanation: Words, steps: Vec<Step>) -> Self {
        let moves: Turns = steps.iter().flat_map(|step| step.moves.iter().copied()).collect();
        let hold = steps.first().map(|step| step.hold).unwrap_or_default();
        Self { name: name.to_owned(), explanation, as_held: hold.as_held(&moves), moves, hold, steps }
    }

    /// Whether every form in which it gives its turns follows from [`Self::moves`], which is what gets certified.
    /// People follow the steps and their parts, so those must not be able to say anything else.
    pub fn is_consistent(&self) -> bool {
        let parts_join = |step: &Step| {
            step.parts.is_empty() || step.parts.iter().flat_map(|part| part.as_held.iter()).eq(step.as_held().iter())
        };
        self.as_held == self.hold.as_held(&self.moves)
            && self.steps.iter().flat_map(|step| step.moves.iter()).eq(self.moves.iter())
            && self.steps.iter().all(parts_join)
    }
}

/// What one hint gives: a piece or a pattern to look for, and the turns that deal with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// What to look for and where it goes. It gives away no moves.
    pub what: Words,
    /// Why the moves do that.
    pub why: Words,
    /// The pieces that it is about.
    pub pieces: Vec<Placement>,
    /// Its part of the answer, which is never empty.
    pub moves: Turns,
    /// How to hold the cube. It may differ from the stage's hold, to bring a slot to the front.
    pub hold: Hold,
    /// The same turns as the person makes them, in groups.
    pub parts: Vec<Part>,
}

impl Step {
    /// Its turns as the person makes them.
    pub fn as_held(&self) -> Turns {
        self.hold.as_held(&self.moves)
    }
}

/// A piece that a step is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// Where it is as the step begins.
    pub from: Vector,
    /// Where it belongs.
    pub slot: Vector,
}

/// A named sequence, which is always whole, or the plain turns between two of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// The name of the sequence, or what the plain turns are for. It has no capital unless it is a proper name.
    pub name: String,
    /// The turns, in the step's hold.
    pub as_held: Turns,
    /// How cubers write the sequence, if that needs wide, slice or rotation moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written: Option<String>,
}

/// Text in which `{U}`, `{R}` and so on stand for the colours of those centres, so that it suits any colour scheme.
///
/// ```
/// use rubik_cube::stage::Words;
///
/// let words = Words("Find the {U} and {F} edge.".to_owned());
/// let usual = ["white", "red", "green", "yellow", "orange", "blue"];
/// assert_eq!(words.in_colours(|face| usual[face.index()]), "Find the white and green edge.");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Words(pub String);

impl Words {
    /// The text for a reader, given the name of each centre's colour.
    pub fn in_colours<Name: fmt::Display>(&self, colour: impl Fn(Face) -> Name) -> String {
        let mut fragments = self.0.split('{');
        let mut text = fragments.next().unwrap_or_default().to_owned();
        for fragment in fragments {
            let mut letters = fragment.chars();
            text += &match (letters.next().and_then(Face::from_letter), letters.next()) {
                (Some(face), Some('}')) => format!("{}{}", colour(face), letters.as_str()),
                _ => format!("{{{fragment}"),
            };
        }
        text
    }
}

/// One of the 24 ways to hold the cube. It prints as the rotation from the cube as it was given, such as `z2 y`,
/// and as nothing for the default.
///
/// ```
/// use rubik_cube::{Face, stage::Hold};
///
/// let upside_down = Hold::new(Face::D, Face::F).unwrap();
/// assert_eq!(upside_down.to_string(), "z2");
/// assert_eq!(upside_down.as_held(&"D L".parse()?).to_string(), "U R");
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hold(Matrix);

impl Hold {
    /// The hold with the centre `top` on top and the centre `front` facing the person, if they are neighbours.
    pub fn new(top: Face, front: Face) -> Option<Self> {
        let (up, forward) = (top.axis(), front.axis());
        (up.dot(forward) == 0).then(|| Self(Matrix([up.cross(forward), up, forward])))
    }

    /// Every hold, the default first.
    pub fn all() -> impl Iterator<Item = Self> {
        Matrix::rotations().map(Self)
    }

    /// The rotation from the cube as it was given to the cube as it is held.
    pub fn matrix(self) -> Matrix {
        self.0
    }

    /// The centre that is on `side` in this hold.
    pub fn centre(self, side: Face) -> Face {
        side.transformed(self.0.inverse())
    }

    /// The turns of an answer, as a person makes them in this hold.
    pub fn as_held(self, turns: &Turns) -> Turns {
        turns.iter().map(|turn| turn.transformed(self.0)).collect()
    }

    /// The rotations that reach it: at most one to bring its top up, then at most one about the vertical.
    pub fn rotations(self) -> Vec<Move> {
        let about = |faces: &'static [Face]| {
            let turns = faces.iter().flat_map(|&face| (1..=3).map(move |quarters| Turn::new(face, quarters)));
            iter::once(None).chain(turns.map(|turn| Some(Move { turn, layers: Layers::All })))
        };
        about(&[Face::F, Face::R])
            .flat_map(|tilt| about(&[Face::U]).map(move |spin| tilt.into_iter().chain(spin).collect::<Vec<_>>()))
            .filter(|moves| moves.iter().fold(Matrix::IDENTITY, |so_far, next| so_far.then(next.matrix())) == self.0)
            .min_by_key(Vec::len)
            .expect("a tilt and a spin reach every hold")
    }

    /// How to get to this hold from `previous`, unless they are the same.
    pub fn change_from(self, previous: Self) -> Option<Words> {
        let [top, bottom, front] = [Face::U, Face::D, Face::F].map(|side| self.centre(side));
        let facing = format!("the {{{front}}} centre faces you");
        let both = format!("the {{{top}}} centre is on top and {facing}");
        (self != previous).then(|| {
            Words(match previous.centre(Face::U) {
                was if was == top => format!("Keep {{{top}}} on top and turn the whole cube until {facing}."),
                was if was == bottom => format!("Turn the cube over, so that {both}."),
                _ => format!("Turn the whole cube so that {both}."),
            })
        })
    }
}

impl Default for Hold {
    fn default() -> Self {
        Self(Matrix::IDENTITY)
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.rotations().iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
    }
}

impl From<Hold> for String {
    fn from(hold: Hold) -> Self {
        hold.to_string()
    }
}

impl TryFrom<String> for Hold {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::all().find(|hold| hold.to_string() == text).ok_or("a hold is a rotation such as \"z2 y\"")
    }
}
