//! Moves, by recursive descent.
//!
//! ```text
//! sequence = (item amount)*
//! item     = move | "(" sequence ")" | "[" sequence (":" sequence)* ("," sequence)? "]"
//! move     = (layer ("-" layer)?)? letter "w"?
//! amount   = digits? prime? | prime digits
//! ```
//!
//! Where people use one spelling for two things, it is refused with both meanings and a way to write each.

mod unclear;
mod written;

use std::ops::Range;

use super::tidy::Tidy;
use super::{MAX_MOVES, MAX_NESTING, reid};
use crate::words::printable;
use crate::{Error, ErrorKind, Face, Layers, Move, Turn};
use written::Break;
pub(super) use written::{SCRAMBLE_LENGTHS, Written};

/// Reads tidy text from which the asides have gone.
pub(super) fn parse(tidy: &Tidy) -> Result<Written, Error> {
    Parser { counts: &tidy.counts, is_standard: tidy.is_standard, ..Parser::new(&tidy.text) }.all()
}

/// Whether a word is one or more moves, and nothing else.
pub(super) fn is_moves(word: &str) -> bool {
    Parser::for_word(word).all().is_ok_and(|written| !written.moves.is_empty())
}

/// Whether a word has letters and is not moves.
pub(super) fn is_prose(word: &str) -> bool {
    word.contains(char::is_alphabetic) && Parser::for_word(word).all().is_err()
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// The [counts of moves](Tidy::counts) that have yet to be reached.
    counts: &'a [(Range<usize>, usize)],
    is_standard: bool,
    bracketed: Vec<Range<usize>>,
    breaks: Vec<Break>,
    /// How many moves came before the present line.
    line_start: usize,
    /// Everything so far, written out. A group is the tail of this while it is being read.
    moves: Vec<Move>,
    /// Moves that were written out and then repeated no times. They count towards the limit, which bounds the work.
    discarded: usize,
}

/// A number of repeats or of quarter turns.
#[derive(Clone, Copy)]
struct Number {
    /// Saturated, if it is huge.
    value: usize,
    modulo_four: u8,
}

impl Number {
    const ONE: Self = Self { value: 1, modulo_four: 1 };
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, moves: Vec::with_capacity(32), ..Self::default() }
    }

    /// Every word of a long text may be tried, so each is allowed only a few moves.
    fn for_word(word: &'a str) -> Self {
        Self { discarded: MAX_MOVES - 100, ..Self::new(word) }
    }

    fn all(mut self) -> Result<Written, Error> {
        self.sequence(0, false)?;
        if self.peek().is_some() {
            return Err(self.unexpected());
        }
        let written = Written { moves: self.moves, bracketed: self.bracketed, breaks: self.breaks };
        written.as_barred().map_or(Ok(written), Err)
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, choices: &[u8]) -> bool {
        let found = self.peek().is_some_and(|next| choices.contains(&next));
        self.at += usize::from(found);
        found
    }

    fn number(&mut self) -> Option<Number> {
        let (start, mut number) = (self.at, Number { value: 0, modulo_four: 0 });
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            number.value = number.value.saturating_mul(10).saturating_add((digit - b'0').into());
            number.modulo_four = (number.modulo_four * 10 + (digit - b'0')) % 4;
            self.at += 1;
        }
        (self.at > start).then_some(number)
    }

    /// Reads up to whatever cannot start an item. A comma separates moves, except directly inside square brackets.
    fn sequence(&mut self, depth: usize, in_square_brackets: bool) -> Result<(), Error> {
        loop {
            let start = self.at;
            match self.peek() {
                Some(b',') if in_square_brackets => return Ok(()),
                Some(separator @ (b' ' | b'\n' | b',' | b';' | b'.' | b'_' | b'|')) => {
                    self.separator(separator, depth)?
                }
                Some(b'(' | b'[' | b'{') => self.group(depth + 1)?,
                Some(next) if next.is_ascii_alphanumeric() => self.one_move()?,
                _ => return Ok(()),
            }
            self.make_room(0, start)?;
        }
    }

    fn separator(&mut self, separator: u8, depth: usize) -> Result<(), Error> {
        if let [(place, count), later @ ..] = self.counts
            && place.start <= self.at
        {
            self.counts = later;
            self.check_count(place.clone(), *count)?;
        }
        let (is_bar, moves_before) = (separator == b'|', self.moves.len());
        if separator == b'\n' {
            self.line_start = moves_before;
        }
        if depth == 0 && moves_before > 0 && b"\n,;|".contains(&separator) {
            match self.breaks.last_mut() {
                Some(last) if last.moves_before == moves_before => last.is_bar |= is_bar,
                _ => self.breaks.push(Break { at: self.at, is_bar, moves_before }),
            }
        }
        self.at += 1;
        Ok(())
    }

    fn make_room(&self, more: usize, start: usize) -> Result<(), Error> {
        if more.saturating_add(self.moves.len() + self.discarded) > MAX_MOVES {
            let message = "Written out, this is more than the limit of 100,000 moves.";
            return Err(Error::new(ErrorKind::Limit, message).at(start..self.at));
        }
        Ok(())
    }

    fn one_move(&mut self) -> Result<(), Error> {
        let start = self.at;
        if let Some(word) = self.word_of_moves() {
            return Err(self.fault(word, "looks like a word. If it is moves, put spaces between them"));
        }
        let first = self.number().map(|number| number.value);
        let last = if first.is_some() && self.eat(b"-") { self.number().map(|number| number.value) } else { None };
        let Some((face, mut layers)) = self.peek().and_then(letter) else {
            return Err(match self.peek() {
                Some(next) if next.is_ascii_alphabetic() => self.unexpected(),
                _ => {
                    self.fault(start..self.at, "belongs to no move. Write a number straight after its letter, as in U2")
                }
            });
        };
        self.at += 1;
        if matches!(layers, Layers::Face | Layers::Wide) && self.eat(b"wW") {
            layers = Layers::Wide;
        } else if layers == Layers::Face && self.eat(b"v") {
            layers = Layers::All;
        }
        let named = start..self.at;
        let (amount, is_inverse) = self.amount()?;
        let is_x = self.text[named.clone()].eq_ignore_ascii_case("x") && !is_inverse && !self.is_standard;
        if is_x && self.could_be_times(start, amount.value) {
            let problem = format!(
                "could repeat the moves or rotate the cube. Write (R U){} to repeat, or {} to rotate",
                amount.value.min(MAX_MOVES),
                ["nothing", "x", "x2'", "x'"][usize::from(amount.modulo_four)]
            );
            return Err(self.fault(start..self.at, &problem));
        }
        // Layers are counted inwards from the face, so the third is the opposite face.
        let (layers, far_face_too) = match (layers, first, last) {
            (_, None, _) => (Some(layers), false),
            (Layers::Face, Some(1), None) | (Layers::Wide, Some(1), None | Some(1)) => (Some(Layers::Face), false),
            (Layers::Wide, Some(2), None) | (Layers::Face | Layers::Wide, Some(1), Some(2)) => {
                (Some(Layers::Wide), false)
            }
            (Layers::Wide, Some(3), None) | (Layers::Face | Layers::Wide, Some(1), Some(3)) => {
                (Some(Layers::All), false)
            }
            (Layers::Face, Some(2), None) | (Layers::Wide, Some(2), Some(2)) => (Some(Layers::Slice), false),
            (Layers::Face | Layers::Wide, Some(2), Some(3)) => (Some(Layers::Slice), true),
            (Layers::Face, Some(3), None) | (Layers::Wide, Some(3), Some(3)) => (None, true),
            _ => return Err(self.fault(named, "turns layers that a 3×3×3 cube does not have")),
        };
        if amount.modulo_four != 0 {
            let turn = Turn::new(face, amount.modulo_four);
            let turn = if is_inverse { turn.inverse() } else { turn };
            self.moves.extend(layers.map(|layers| Move { turn, layers }));
            self.moves.extend(far_face_too.then(|| Move::from(Turn::new(face.opposite(), turn.inverse().quarters()))));
        }
        Ok(())
    }

    /// How many times, and whether backwards.
    fn amount(&mut self) -> Result<(Number, bool), Error> {
        const PRIMES: &[u8] = b"'-i";
        let start = self.at;
        let number = self.number();
        let is_inverse = self.eat(PRIMES);
        let number = number.or_else(|| self.number());
        let is_doubled = is_inverse && self.eat(PRIMES);
        let touches_move = self.peek().is_some_and(|next| next.is_ascii_alphabetic() || b"([{".contains(&next));
        if let Some(hyphen) = self.text[start..self.at].find('-').filter(|_| is_inverse && touches_move) {
            let problem = "could separate the moves or be a prime. Write R U to separate, or R' U for a prime";
            return Err(self.fault(start + hyphen..start + hyphen + 1, problem));
        }
        if is_doubled {
            return Err(
                self.fault(start..self.at, "is unclear. Write one prime for anticlockwise, or 2 for a half turn")
            );
        }
        Ok((number.unwrap_or(Number::ONE), is_inverse))
    }

    fn group(&mut self, depth: usize) -> Result<(), Error> {
        let (start, first) = (self.at, self.moves.len());
        if depth > MAX_NESTING {
            let message = "The brackets nest more deeply than the limit of 64.";
            return Err(Error::new(ErrorKind::Limit, message).at(start..start + 1));
        }
        let closing = match self.peek() {
            Some(b'(') => b')',
            Some(b'[') => b']',
            _ => b'}',
        };
        self.at += 1;
        if closing == b']' {
            self.square_brackets(depth, start)?;
        } else {
            self.sequence(depth, false)?;
        }
        if !self.eat(&[closing]) {
            return Err(match self.peek() {
                None | Some(b')' | b']' | b'}') => self.fault(start..start + 1, "is never closed"),
                Some(_) => self.unexpected(),
            });
        }
        if closing == b')' && reid::is_cycle(&self.text[start + 1..self.at - 1]) {
            let problem = "could be a cycle of pieces, which is not read, or moves. For moves, space out the letters";
            return Err(self.fault(start..self.at, problem));
        }
        // The notation of fewest-moves competitions once wrote a rotation as [r].
        if let ([b'[', b'a'..=b'z', ..], [only]) = (&self.text.as_bytes()[start..], &mut self.moves[first..])
            && only.layers == Layers::Wide
        {
            only.layers = Layers::All;
        }
        let (repeats, is_inverse) = self.repeats(first)?;
        let length = self.moves.len() - first;
        if is_inverse {
            self.moves[first..].reverse();
            self.moves[first..].iter_mut().for_each(|movement| *movement = movement.inverse());
        }
        if repeats == 0 || length == 0 {
            self.discarded += length;
            self.moves.truncate(first);
        } else {
            self.make_room(length.saturating_mul(repeats - 1), start)?;
            (1..repeats).for_each(|_| self.moves.extend_from_within(first..first + length));
        }
        if depth == 1 && closing == b')' {
            self.bracketed.push(first..self.moves.len());
        }
        Ok(())
    }

    /// `[A: B]` is A B A', `[A, B]` is A B A' B', and `[A: B, C]` is `[A: [B, C]]`.
    fn square_brackets(&mut self, depth: usize, start: usize) -> Result<(), Error> {
        let first = self.moves.len();
        let mut inner = first;
        self.sequence(depth, true)?;
        while self.eat(b":") {
            inner = self.moves.len();
            self.sequence(depth, true)?;
        }
        let (mut second, mut commuted) = (inner, inner);
        if self.eat(b",") {
            second = self.moves.len();
            self.sequence(depth, true)?;
            commuted = self.moves.len();
        }
        for part in [inner..second, second..commuted, first..inner] {
            self.make_room(part.len(), start)?;
            part.rev().for_each(|index| self.moves.push(self.moves[index].inverse()));
        }
        Ok(())
    }

    /// The amount of the group that begins at the move `first`. It may also be written `*3` or `x3`.
    fn repeats(&mut self, first: usize) -> Result<(usize, bool), Error> {
        let bracket = self.at;
        while self.eat(b" ") {}
        let sign = self.at;
        let is_star = self.eat(b"*^");
        if is_star || self.eat(b"xX") {
            while is_star && self.eat(b" ") {}
            let digits = self.at;
            match self.number().map(|number| number.value) {
                Some(1 | 2) if !is_star && self.could_repeat(first, sign == bracket) => {
                    let problem = "could repeat the group or rotate the cube. Write (R U)2 to repeat, or x2' to rotate";
                    return Err(self.fault(sign..self.at, problem));
                }
                // Nobody writes the rotation x' as x3.
                Some(value) if is_star || value > 2 => self.at = digits,
                _ => self.at = bracket,
            }
        } else {
            self.at = bracket;
        }
        self.amount().map(|(number, is_inverse)| (number.value, is_inverse))
    }

    fn unexpected(&self) -> Error {
        let character = self.text[self.at..].chars().next().unwrap_or(' ');
        let problem = match character {
            ')' | ']' | '}' => "closes a bracket that was never opened",
            '\'' | '-' => "belongs to no move. Write a prime straight after its letter, as in R'",
            ',' => "is one comma too many. A commutator has two parts, as in [R, U]",
            ':' => "belongs in a conjugate, as in [R: U]",
            '"' => "is a quote with no partner",
            '\0' | char::REPLACEMENT_CHARACTER => "is not readable text. Save the file as UTF-8",
            '+' => "is not part of a 3×3×3 move. R++ is for the Megaminx",
            _ if character.is_alphabetic() && !character.is_ascii() => "is not a move. Moves are in Latin letters",
            _ => "is not a move. Moves are U, R, F, D, L and B, with ' for anticlockwise and 2 for a half turn",
        };
        // To blame only the “c” of “Scramble” would puzzle anyone.
        self.fault(self.word().unwrap_or(self.at..self.at + character.len_utf8()), problem)
    }

    /// The word that reading has reached, if it is spelled as prose is: in lower case after its first letter.
    fn word(&self) -> Option<Range<usize>> {
        let (before, after) = self.text.split_at(self.at);
        let start = before.trim_end_matches(char::is_alphabetic).len();
        let end = self.text.len() - after.trim_start_matches(char::is_alphabetic).len();
        (end > self.at && self.text[start..end].chars().skip(1).all(char::is_lowercase)).then_some(start..end)
    }

    fn fault(&self, place: Range<usize>, problem: &str) -> Error {
        Error::new(ErrorKind::Notation, format!("“{}” {problem}.", printable(&self.text[place.clone()], 20))).at(place)
    }
}

/// The face whose direction a letter follows, and the layers that it turns.
fn letter(letter: u8) -> Option<(Face, Layers)> {
    Some(match letter.to_ascii_uppercase() {
        b'M' => (Face::L, Layers::Slice),
        b'E' => (Face::D, Layers::Slice),
        b'S' => (Face::F, Layers::Slice),
        b'X' => (Face::R, Layers::All),
        b'Y' => (Face::U, Layers::All),
        b'Z' => (Face::F, Layers::All),
        capital => (Face::from_letter(capital.into())?, if capital == letter { Layers::Face } else { Layers::Wide }),
    })
}
