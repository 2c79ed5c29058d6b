//! The names that links and timers give to puzzles. A scramble of another puzzle often reads as moves of this one.

use crate::words::printable;
use crate::{Error, ErrorKind};

/// How the names of the other puzzles in competition begin, in the spellings of the WCA, csTimer and Twisty Timer.
const OTHERS: [&str; 13] =
    ["pyr", "mega", "minx", "mgm", "kilo", "skewb", "skb", "sq1", "sqr", "square", "clock", "clk", "fto"];

/// Whether this names the 3×3×3 cube or an event for it, as `3`, `3x3x3`, `333oh` and `OH` do.
pub(super) fn is_this(name: &str) -> bool {
    let mut digits = name.bytes().filter(u8::is_ascii_digit).peekable();
    name.starts_with('3') && digits.all(|digit| digit == b'3')
        || ["oh", "bld", "fmc"].iter().any(|event| name.eq_ignore_ascii_case(event))
}

/// Whether this surely names another puzzle, as `222`, `4x4 BLD` and `Pyraminx` do.
pub(super) fn is_other(name: &str) -> bool {
    let name = name.trim().to_ascii_lowercase().replace('×', "x");
    match *name.as_bytes() {
        [size @ (b'2' | b'4'..=b'9'), b'x', second, ..] => second == size,
        [size @ (b'2' | b'4'..=b'9'), second, third, ref rest @ ..] => {
            [second, third] == [size; 2] && !rest.first().is_some_and(u8::is_ascii_digit)
        }
        _ => OTHERS.iter().any(|other| name.starts_with(other)),
    }
}

pub(super) fn refusal(name: &str) -> Error {
    let message = format!("This is for the puzzle “{}”, and only a 3×3×3 can be solved.", printable(name, 20));
    Error::new(ErrorKind::Notation, message)
}
