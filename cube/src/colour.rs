//! The colours of a real cube. Everywhere else a colour is called after a face, and a [`Scheme`] translates.

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind, Face, Stickers};

/// One of the six usual colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// On top, in competition.
    White,
    /// On the right.
    Red,
    /// In front.
    Green,
    /// Opposite white.
    Yellow,
    /// Opposite red.
    Orange,
    /// Opposite green.
    Blue,
}

impl Colour {
    /// The colours in the order of [`Scheme::STANDARD`].
    pub const ALL: [Self; 6] = [Self::White, Self::Red, Self::Green, Self::Yellow, Self::Orange, Self::Blue];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        ["white", "red", "green", "yellow", "orange", "blue"][self as usize]
    }

    /// Its capital initial.
    pub const fn letter(self) -> char {
        (self.name().as_bytes()[0] as char).to_ascii_uppercase()
    }

    /// How to draw it, in sRGB.
    pub const fn rgb(self) -> [u8; 3] {
        match self {
            Self::White => [0xf7, 0xf7, 0xf2],
            Self::Red => [0xd0, 0x21, 0x2e],
            Self::Green => [0x12, 0xa8, 0x52],
            Self::Yellow => [0xff, 0xd9, 0x1a],
            Self::Orange => [0xff, 0x80, 0x0d],
            Self::Blue => [0x14, 0x5c, 0xd6],
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The real colour that each [`Face`] stands for. It prints as six initials, in the order U R F D L B.
///
/// ```
/// use rubik_cube::{Colour, Face, Scheme};
///
/// let yellow_up: Scheme = "YRBWOG".parse()?;
/// assert_eq!(yellow_up[Face::F], Colour::Blue);
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scheme(pub [Colour; 6]);

impl Scheme {
    /// White up and green in front.
    pub const STANDARD: Self = Self(Colour::ALL);

    /// The face whose layer a teaching method builds first. People learn to begin with white, wherever it is.
    pub fn first_layer(&self) -> Face {
        Face::ALL.into_iter().find(|&face| self[face] == Colour::White).unwrap_or(Face::U)
    }

    /// The scheme that keeps `stickers` looking the same once they are [renamed](Stickers::named_by_centres).
    pub fn by_centres(&self, stickers: &Stickers) -> Self {
        Self(Face::ALL.map(|face| self[stickers.centre(face)]))
    }
}

impl Default for Scheme {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Index<Face> for Scheme {
    type Output = Colour;

    fn index(&self, face: Face) -> &Colour {
        &self.0[face.index()]
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_iter(self.0.map(Colour::letter)))
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = || Error::new(ErrorKind::Notation, "A colour scheme is the letters WRGYOB, in any order.");
        let mut scheme = Self::STANDARD;
        for colour in Colour::ALL {
            let place = text.bytes().position(|letter| char::from(letter.to_ascii_uppercase()) == colour.letter());
            *place.and_then(|place| scheme.0.get_mut(place)).ok_or_else(refusal)? = colour;
        }
        if text.len() == Colour::ALL.len() { Ok(scheme) } else { Err(refusal()) }
    }
}
