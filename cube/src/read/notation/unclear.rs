//! Spellings that people use for two things. These tests say when the context leaves both plausible.

use std::ops::Range;

use super::{Parser, letter};
use crate::{Error, ErrorKind, Layers, Move};

impl Parser<'_> {
    /// Accepts the `(4)` that ends a line if it counts the line's moves in a usual metric, or all the moves so far.
    pub(super) fn check_count(&self, place: Range<usize>, count: usize) -> Result<(), Error> {
        let line = self.moves.get(self.line_start..).unwrap_or_default();
        let metric = |slice: usize, half: usize| -> usize {
            let turns = line.iter().filter(|one| one.layers != Layers::All);
            let layers = |one: &Move| if one.layers == Layers::Slice { slice } else { 1 };
            turns.map(|one| layers(one) * if one.turn.quarters() == 2 { half } else { 1 }).sum()
        };
        let is_count = [line.len(), self.moves.len(), metric(1, 1), metric(2, 1), metric(2, 2)].contains(&count);
        if self.is_standard || is_count && !self.text[..place.start].ends_with([')', ']', '}']) {
            return Ok(());
        }
        let message = format!(
            "“({count})” could repeat the moves or count them, and this line has {}. \
             Write (R U){count} to repeat, or leave it out.",
            line.len()
        );
        Err(Error::new(ErrorKind::Notation, message).at(place))
    }

    /// Whether the `x` and number from `start` may mean “so many times”, as in `R U x3`, `x3 (R U)` and `R U (x2)`.
    pub(super) fn could_be_times(&self, start: usize, number: usize) -> bool {
        let follows_moves = self.moves.len() > self.line_start;
        match number {
            0 | 1 => false,
            2 => {
                let after_bracket = self.text[self.at..].strip_prefix(')').map(|rest| rest.trim_start_matches(' '));
                let ends_line = after_bracket.is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'));
                follows_moves && self.text[..start].ends_with('(') && ends_line
            }
            _ => !self.moves.is_empty() && self.ends_group() || matches!(self.next_visible(), Some(b'(' | b'[')),
        }
    }

    /// The next byte that is not a space.
    fn next_visible(&self) -> Option<u8> {
        self.text[self.at..].bytes().find(|&byte| byte != b' ')
    }

    /// Whether the line, the brackets or a part of either ends here.
    fn ends_group(&self) -> bool {
        self.next_visible().is_none_or(|next| b"\n)]},;:.|".contains(&next))
    }

    /// Whether the `x2` just read may repeat the group that begins at the move `first`. It is a plain rotation only if
    /// it stands apart and more moves follow, and those neither are a group nor close a set-up, as in `F (…) x2 F'`.
    pub(super) fn could_repeat(&self, first: usize, touches_group: bool) -> bool {
        let only_rotates = self.moves[first..].iter().all(|one| one.layers == Layers::All);
        if self.peek() == Some(b'\'') || self.is_standard || only_rotates {
            return false;
        }
        let before = self.moves[..first].last().map(|one| (one.turn.face(), one.layers));
        let next = self.next_visible().unwrap_or_default();
        touches_group || self.ends_group() || b"([{".contains(&next) || before.is_some() && before == letter(next)
    }

    /// The [word](Self::word) that starts here, if it is one such as “sexy” or “Full”. Its letters are all moves, but
    /// people who run moves together write their slices as capitals, and do not follow one face with three wide moves.
    pub(super) fn word_of_moves(&self) -> Option<Range<usize>> {
        let bytes = self.text.as_bytes();
        // Looking only at the start of each word keeps a long run of moves from being searched again and again.
        let starts_word = !bytes[..self.at].last().is_some_and(u8::is_ascii_alphabetic)
            && bytes.get(self.at + 1).is_some_and(u8::is_ascii_lowercase);
        let is_capitalised = |word: &[u8]| word.len() > 3 && word[0].is_ascii_uppercase() && !b"iw".contains(&word[1]);
        starts_word.then(|| self.word())?.filter(|place| {
            let word = &bytes[place.clone()];
            word.iter().all(|&byte| letter(byte).is_some() || b"iw".contains(&byte))
                && (word.iter().any(|byte| b"es".contains(byte)) || is_capitalised(word))
                && &word[1..] != b"i"
        })
    }
}
