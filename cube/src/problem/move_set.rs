//! The moves that an answer may hold, and how people name them.

use std::fmt;
use std::str::FromStr;

use crate::{Error, ErrorKind, Face, Layers, Move, Turn};

const LAYERS: [Layers; 4] = [Layers::Face, Layers::Wide, Layers::Slice, Layers::All];

/// Some moves. They are named by layer, and a layer allows its three turns, or with a `2` its half turn alone.
///
/// ```
/// use rubik_cube::MoveSet;
///
/// let moves: MoveSet = "<R, U2, M, r>".parse()?;
/// assert_eq!(moves.to_string(), "U2 R Rw M");
/// assert_eq!(moves.iter().count(), 10);
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveSet(u128);

impl MoveSet {
    /// The 18 face turns.
    pub const FACES: Self = Self((1 << Turn::COUNT) - 1);

    /// The turns of five faces.
    pub const fn faces_but(face: Face) -> Self {
        Self(Self::FACES.0 & !(0b111 << (3 * face.index())))
    }

    /// Whether `movement` is allowed.
    pub fn has(self, movement: impl Into<Move>) -> bool {
        self.0 & bit(movement.into()) != 0
    }

    /// The moves, each once.
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        let all = LAYERS.into_iter().flat_map(|layers| Turn::ALL.map(|turn| Move { turn, layers }));
        all.filter(move |&movement| movement == standard(movement) && self.has(movement))
    }

    /// Whether every one of `others` is allowed.
    pub const fn includes(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    /// The face that is left out, if these are the turns of the other five and nothing else.
    pub fn missing_face(self) -> Option<Face> {
        Face::ALL.into_iter().find(|&face| self == Self::faces_but(face))
    }
}

/// A slice or a rotation can be described from either of two faces. This is the one that its letter follows.
fn standard(movement: Move) -> Move {
    let follows = match movement.layers {
        Layers::Face | Layers::Wide => return movement,
        Layers::Slice => [Face::D, Face::L, Face::F],
        Layers::All => [Face::U, Face::R, Face::F],
    };
    let face = movement.turn.face();
    let reversed = Turn::new(face.opposite(), movement.turn.inverse().quarters());
    if follows.contains(&face) { movement } else { Move { turn: reversed, ..movement } }
}

fn bit(movement: Move) -> u128 {
    let Move { turn, layers } = standard(movement);
    1 << (layers as usize * Turn::COUNT + turn.index())
}

impl Default for MoveSet {
    fn default() -> Self {
        Self::FACES
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |set, movement| set | bit(movement)))
    }
}

impl FromStr for MoveSet {
    type Err = Error;

    /// Reads layers, which may be joined, or parted by spaces or commas, and may stand in brackets.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut moves, mut characters) = (Vec::new(), text.char_indices().enumerate().peekable());
        while let Some((count, (start, letter))) = characters.next() {
            if letter.is_whitespace() || ",<>⟨⟩〈〉[]{}()".contains(letter) {
                continue;
            }
            let Some((face, mut layers)) = layer_named(letter) else {
                let advice = match letter {
                    '\'' | '’' | '′' => "A layer allows its turns in both directions, so leave the prime out.",
                    _ => "This is not a layer. Name layers such as R U M r x, and write R2 for the half turn alone.",
                };
                let error = Error::new(ErrorKind::Notation, format!("At character {}: {advice}", count + 1));
                return Err(error.at(start..start + letter.len_utf8()));
            };
            let mut is_next = |wanted| characters.next_if(|&(_, (_, next))| next == wanted).is_some();
            if layers == Layers::Face && is_next('w') {
                layers = Layers::Wide;
            }
            let quarters = if is_next('2') { 2..=2 } else { 1..=3 };
            moves.extend(quarters.map(|quarters| Move { turn: Turn::new(face, quarters), layers }));
        }
        if moves.is_empty() {
            return Err(Error::new(ErrorKind::Notation, "No layer is named. Name layers such as R U M r x."));
        }
        Ok(moves.into_iter().collect())
    }
}

fn layer_named(letter: char) -> Option<(Face, Layers)> {
    Some(match letter {
        'M' => (Face::L, Layers::Slice),
        'E' => (Face::D, Layers::Slice),
        'S' => (Face::F, Layers::Slice),
        'x' => (Face::R, Layers::All),
        'y' => (Face::U, Layers::All),
        'z' => (Face::F, Layers::All),
        'a'..='z' => (Face::from_letter(letter.to_ascii_uppercase())?, Layers::Wide),
        _ => (Face::from_letter(letter)?, Layers::Face),
    })
}

impl fmt::Display for MoveSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The first move of each layer is its clockwise turn, or else its half turn, and either is the layer's name.
        let mut names: Vec<Move> = self.iter().collect();
        names.dedup_by_key(|movement| (movement.layers, movement.turn.face()));
        crate::Moves(names).fmt(formatter)
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "⟨{self}⟩")
    }
}
