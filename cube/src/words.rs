//! Plain words for places and colours, so that a message makes sense to someone who knows no notation.

use crate::geometry::Vector;
use crate::{Face, Scheme, Sticker};

/// What a person calls a face: "top", "right", "front" and so on.
pub const fn face(face: Face) -> &'static str {
    ["top", "right", "front", "bottom", "left", "back"][face.index()]
}

/// The place of a piece, such as "top-front-left corner".
pub fn slot(position: Vector) -> String {
    let spoken_order = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L];
    let faces: Vec<_> = spoken_order.into_iter().filter(|side| side.axis().dot(position) > 0).map(face).collect();
    let kind = match faces.len() {
        3 => "corner",
        2 => "edge",
        _ => "centre",
    };
    format!("{} {kind}", faces.join("-"))
}

/// The place of a sticker, which is the same however a net is drawn.
///
/// ```
/// use rubik_cube::{Face, Sticker, words};
///
/// assert_eq!(words::sticker(Sticker::on(Face::F, 0, 1)), "front sticker of the top-front edge");
/// ```
pub fn sticker(sticker: Sticker) -> String {
    let piece = slot(sticker.position());
    if sticker == Sticker::on(sticker.face(), 1, 1) {
        piece
    } else {
        format!("{} sticker of the {piece}", face(sticker.face()))
    }
}

/// Joins items as "a, b and c".
pub fn list<Item: AsRef<str>>(items: impl IntoIterator<Item = Item>) -> String {
    let (mut text, mut items) = (String::new(), items.into_iter().peekable());
    while let Some(item) = items.next() {
        if !text.is_empty() {
            text += if items.peek().is_some() { ", " } else { " and " };
        }
        text += item.as_ref();
    }
    text
}

/// Whether a character could command a terminal, or break or reorder a line.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// At most `length` characters of a person's text, on one line and with nothing [unprintable](is_unprintable) in it.
///
/// ```
/// assert_eq!(rubik_cube::words::printable("R\nU\u{1b}[2J", 5), "R U�[…");
/// ```
pub fn printable(text: &str, length: usize) -> String {
    let shown = |(index, character)| match character {
        _ if index == length => '…',
        _ if char::is_whitespace(character) => ' ',
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().take(length.saturating_add(1)).enumerate().map(shown).collect()
}

/// What the person calls each colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Names {
    /// The real colours, if they are known.
    pub scheme: Option<Scheme>,
    /// The person's own symbols, if they are neither face letters nor colours.
    pub symbols: Option<Box<[String; 6]>>,
}

impl Names {
    pub fn new(scheme: Option<Scheme>) -> Self {
        Self { scheme, symbols: None }
    }

    pub fn of(&self, colour: Face) -> String {
        match (self.scheme, &self.symbols) {
            (Some(scheme), _) => scheme[colour].to_string(),
            (_, Some(symbols)) => format!("“{}”", symbols[colour.index()]),
            _ => colour.to_string(),
        }
    }
}
