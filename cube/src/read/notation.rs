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

use std::ops::{Range, RangeInclusive};

use super::tidy::Tidy;
use super::{MAX_MOVES, MAX_NESTING};
use crate::words::printable;
use crate::{Error, ErrorKind, Face, Layers, Move, Turn};

/// How many moves the scramble of a whole cube has.
pub(super) const SCRAMBLE_LENGTHS: RangeInclusive<usize> = 15..=30;

/// Moves, and how the text divides them.
#[derive(Default)]
pub(super) struct Written {
    /// The moves, with their repeats and commutators written out.
    pub moves: Vec<Move>,
    /// The moves in each outermost pair of round brackets.
    pub bracketed: Vec<Range<usize>>,
    /// The line breaks, commas, semicolons and bars that follow a move and are in no brackets.
    breaks: Vec<Break>,
}

struct Break {
    at: usize,
    is_bar: bool,
    moves_before: usize,
}

impl Written {
    /// The parts between the breaks that are `chosen`, and the place of the first such break.
    fn parts(&self, chosen: fn(&Break) -> bool) -> Option<(Vec<&[Move]>, Range<usize>)> {
        let breaks = || self.breaks.iter().filter(|one| chosen(one) && one.moves_before < self.moves.len());
        let at = breaks().next()?.at;
        let ends = breaks().map(|one| one.moves_before).chain([self.moves.len()]);
        let parts = ends.scan(0, |start, end| Some(&self.moves[std::mem::replace(start, end)..end]));
        Some((parts.collect(), at..at + 1))
    }

    /// The refusal of moves that look like several scrambles, one to a line or with commas between.
    pub fn as_list(&self) -> Option<Error> {
        let (parts, place) = self.parts(|_| true)?;
        // A scramble for solving blindfolded ends in up to two wide moves.
        let is_scramble = |part: &&[Move]| {
            SCRAMBLE_LENGTHS.contains(&part.len()) && part.iter().rev().skip(2).all(|one| one.layers == Layers::Face)
        };
        parts.iter().all(is_scramble).then(|| {
            let message = format!(
                "This could be {} scrambles or one long one. Give just one of them, or join them with spaces.",
                parts.len()
            );
            Error::new(ErrorKind::Notation, message).at(place)
        })
    }
}

/// Reads tidy text from which the asides have gone.
pub(super) fn parse(tidy: &Tidy) -> Result<Written, Error> {
    Parser { counts: &tidy.counts, is_standard: tidy.is_standard, ..Parser::new(&tidy.text) }.all()
}

/// Whether the text is one or more moves, and nothing else.
pub(super) fn is_moves(text: &str) -> bool {
    Parser::new(text).all().is_ok_and(|written| !written.moves.is_empty())
}

/// Whether a word has letters and is not moves.
pub(super) fn is_prose(word: &str) -> bool {
    word.contains(char::is_alphabetic) && Parser::new(word).all().is_err()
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

    fn all(mut self) -> Result<Written, Error> {
        self.sequence(0, false)?;
        if self.peek().is_some() {
            return Err(self.unexpected());
        }
        let written = Written { moves: self.moves, bracketed: self.bracketed, breaks: self.breaks };
        match written.parts(|one| one.is_bar) {
            Some((parts, place)) if parts.iter().any(|part| part.len() > 1) => {
                let message = "“|” could separate two scrambles or two parts of one. Give just one, or leave it out.";
                Err(Error::new(ErrorKind::Notation, message).at(place))
            }
            _ => Ok(written),
        }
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

    /// Accepts the `(4)` that ends a line if it counts the line's moves in a usual metric, or all the moves so far.
    fn check_count(&self, place: Range<usize>, count: usize) -> Result<(), Error> {
        let line = self.moves.get(self.line_start..).unwrap_or_default();
        let metric = |slice: usize, half: usize| -> usize {
            let turns = line.iter().filter(|one| one.layers != Layers::All);
            let layers = |one: &Move| if one.layers == Layers::Slice { slice } else { 1 };
            turns.map(|one| layers(one) * if one.turn.quarters() == 2 { half } else { 1 }).sum()
        };
        let is_count = [line.len(), self.moves.len(), metric(1, 1), metric(2, 1), metric(2, 2)].contains(&count);
        if is_count && !self.text[..place.start].ends_with([')', ']', '}']) {
            return Ok(());
        }
        let message = format!(
            "“({count})” could repeat the moves or count them, and this line has {}. \
             Write (R U){count} to repeat, or leave it out.",
            line.len()
        );
        Err(Error::new(ErrorKind::Notation, message).at(place))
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
        let is_times = self.text[named.clone()].eq_ignore_ascii_case("x") && amount.value > 2 && !is_inverse;
        if is_times && !self.moves.is_empty() && !self.is_standard && self.ends_group() {
            let problem = "could repeat the moves or rotate the cube. Write (R U)3 to repeat, or x' to rotate";
            return Err(self.fault(start..self.at, problem));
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

    /// The next byte that is not a space.
    fn next_visible(&self) -> Option<u8> {
        self.text[self.at..].bytes().find(|&byte| byte != b' ')
    }

    /// Whether the line, the brackets or a part of either ends here.
    fn ends_group(&self) -> bool {
        self.next_visible().is_none_or(|next| b"\n)]},;:.|".contains(&next))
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

    /// Whether the `x2` just read may repeat the group that begins at the move `first`. It is a plain rotation only if
    /// it stands apart and more moves follow, and those neither are a group nor close a set-up, as in `F (…) x2 F'`.
    fn could_repeat(&self, first: usize, touches_group: bool) -> bool {
        let only_rotates = self.moves[first..].iter().all(|one| one.layers == Layers::All);
        if self.peek() == Some(b'\'') || self.is_standard || only_rotates {
            return false;
        }
        let before = self.moves[..first].last().map(|one| (one.turn.face(), one.layers));
        let next = self.next_visible().unwrap_or_default();
        touches_group || self.ends_group() || b"([{".contains(&next) || before.is_some() && before == letter(next)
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

    /// The [word](Self::word) that starts here, if it is one such as “sexy” or “Fred”. Its letters are all moves, but
    /// people who run moves together write their slices as capitals.
    fn word_of_moves(&self) -> Option<Range<usize>> {
        let bytes = self.text.as_bytes();
        // Looking only at the start of each word keeps a long run of moves from being searched again and again.
        let starts_word = !bytes[..self.at].last().is_some_and(u8::is_ascii_alphabetic)
            && bytes.get(self.at + 1).is_some_and(u8::is_ascii_lowercase);
        starts_word.then(|| self.word())?.filter(|place| {
            let word = &bytes[place.clone()];
            word.iter().all(|&byte| letter(byte).is_some() || b"iw".contains(&byte))
                && word.iter().any(|byte| b"es".contains(byte))
                && &word[1..] != b"i"
        })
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
