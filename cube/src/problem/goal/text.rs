//! Reading and writing a goal.

use std::fmt;
use std::str::FromStr;

use super::{ANY, Goal, NamedGoal};
use crate::{Error, ErrorKind, Sticker, words};

/// The longest text that is read as a goal.
const MAX_BYTES: usize = 1000;

/// A text with more symbols than this, which is not made of names, was probably meant for stickers.
const LONGEST_NAME: usize = 24;

impl Goal {
    /// Its entry in the table of names, if it has one.
    pub fn named(&self) -> Option<&'static NamedGoal> {
        let is_same = |other: &Self| Sticker::all().all(|at| other.first_like(at) == self.first_like(at));
        NamedGoal::ALL.iter().find(|named| is_same(&named.goal))
    }

    /// Two named goals at once. Where each has a symbol of its own for a sticker, that pair becomes a new symbol.
    fn joined(&self, other: &Self) -> Self {
        let (mut pairs, mut unused) =
            (Vec::new(), (b'0'..=b'z').filter(|it| !self.0.contains(it) && !other.0.contains(it)));
        Self::from_fn(|sticker| match (self[sticker], other[sticker]) {
            (ANY, symbol) | (symbol, ANY) => symbol,
            (one, other) if one == other => one,
            pair => pairs.iter().find(|(known, _)| *known == pair).map(|&(_, symbol)| symbol).unwrap_or_else(|| {
                let symbol = unused.find(u8::is_ascii_alphanumeric).unwrap_or(ANY);
                pairs.push((pair, symbol));
                symbol
            }),
        })
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(Error::new(ErrorKind::Limit, format!("A goal is at most {MAX_BYTES} bytes of text.")));
        }
        let is_long = |part: &str| symbols(part).count() > LONGEST_NAME;
        let goal = match from_names(text) {
            Err(_) if symbols(text).count() == Sticker::COUNT || text.split('+').any(is_long) => from_symbols(text)?,
            goal => goal?,
        };
        Ok(goal.named().map_or(goal, |named| named.goal))
    }
}

fn from_names(text: &str) -> Result<Goal, Error> {
    let (mut goal, mut start) = (Goal([ANY; Sticker::COUNT]), 0);
    for part in text.split('+') {
        let Some(named) = NamedGoal::ALL.iter().find(|named| plain(named.name).eq(plain(part))) else {
            let (name, start) = (part.trim(), start + part.len() - part.trim_start().len());
            let fault = match name {
                "" => "The name of a goal is missing".to_owned(),
                _ => format!("There is no goal called “{}”", words::printable(name, LONGEST_NAME)),
            };
            let names = words::list(NamedGoal::ALL.iter().map(|named| named.name));
            let message = format!("{fault}. Give 54 symbols, or names joined by +. The names are {names}.");
            return Err(Error::new(ErrorKind::Notation, message).at(start..start + name.len()));
        };
        goal = goal.joined(&named.goal);
        start += part.len() + 1;
    }
    Ok(goal)
}

/// The letters and digits of a name, so that "EO-Line" is "eoline" and "2×2×2" is "2x2x2".
fn plain(name: &str) -> impl Iterator<Item = char> {
    let kept = symbols(name).map(|(_, symbol)| symbol).filter(|symbol| !"-_".contains(*symbol));
    kept.map(|symbol| if symbol == '×' { 'x' } else { symbol.to_ascii_lowercase() })
}

fn symbols(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace())
}

fn from_symbols(text: &str) -> Result<Goal, Error> {
    let mut goal = Goal::SOLVED;
    let count = symbols(text).count();
    let wrong_count = || {
        let message = format!("A goal has 54 symbols, nine for each of the faces U R F D L B, and this has {count}.");
        Error::new(ErrorKind::Length, message)
    };
    for (index, (start, symbol)) in symbols(text).enumerate() {
        if !symbol.is_ascii_graphic() {
            let message = format!("Symbol {} of the goal is not a plain letter, digit or sign such as -.", index + 1);
            return Err(Error::new(ErrorKind::Notation, message).at(start..start + symbol.len_utf8()));
        }
        *goal.0.get_mut(index).ok_or_else(|| wrong_count().at(start..text.trim_end().len()))? = symbol as u8;
    }
    let end = text.trim_end().len();
    if count == Sticker::COUNT { Ok(goal) } else { Err(wrong_count().at(end..end)) }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.named() {
            Some(named) => formatter.pad(named.name),
            None => formatter.pad(&self.symbols()),
        }
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.symbols())
    }
}
