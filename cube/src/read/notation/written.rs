//! Moves that have been read, and whether the way that they are divided makes them several scrambles.

use std::ops::{Range, RangeInclusive};

use crate::{Error, ErrorKind, Layers, Move};

/// How many moves the scramble of a whole cube has.
pub const SCRAMBLE_LENGTHS: RangeInclusive<usize> = 15..=30;

/// Moves, and how the text divides them.
#[derive(Default)]
pub struct Written {
    /// The moves, with their repeats and commutators written out.
    pub moves: Vec<Move>,
    /// The moves in each outermost pair of round brackets.
    pub bracketed: Vec<Range<usize>>,
    /// The line breaks, commas, semicolons and bars that follow a move and are in no brackets.
    pub(super) breaks: Vec<Break>,
}

pub(super) struct Break {
    pub at: usize,
    pub is_bar: bool,
    pub moves_before: usize,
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

    /// The refusal of moves with a `|` among them, unless one stands between every two.
    pub(super) fn as_barred(&self) -> Option<Error> {
        let (_, place) = self.parts(|one| one.is_bar).filter(|(parts, _)| parts.iter().any(|part| part.len() > 1))?;
        let message = "“|” could separate two scrambles or two parts of one. Give just one, or leave it out.";
        Some(Error::new(ErrorKind::Notation, message).at(place))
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
