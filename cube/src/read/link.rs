//! The cube in a link to alg.cubing.net, Twizzle, CubeDB, VisualCube or this page: its set-up, followed by its moves.
//!
//! A parameter that may change the cube is either understood or refused. It is never dropped.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::puzzle;
use super::tidy::Tidy;
use crate::words::printable;
use crate::{Error, ErrorKind};

/// The keys that hold the cube before any moves.
const STARTS: [&str; 5] = ["cube", "facelets", "scramble", "setup", "setup-alg"];

/// The keys that hold the moves. VisualCube's `case` shows the cube that they solve.
const MOVES: [&str; 3] = ["alg", "algorithm", "case"];

/// An unknown key with one of these in its name probably holds a part of the cube.
const TELLING: [&str; 9] = ["setup", "anchor", "scramble", "alg", "move", "facelet", "state", "position", "puzzle"];

struct Parameter {
    /// This is empty for text that has no `=`.
    key: String,
    value: String,
    /// Where the value is in the link.
    place: Range<usize>,
    /// Whether it comes after the `#`, as in this page's links, and not in the query, as on other sites.
    is_in_fragment: bool,
}

/// The text that a link carries, or `None` if this is no link.
pub(super) fn open(text: &str) -> Result<Option<Tidy>, Error> {
    let (mut start, mut moves, mut ends_at_setup) = (None::<Parameter>, None::<Parameter>, false);
    let (mut unread, mut follows_cube) = (None, false);
    for parameter in parameters(text) {
        let Parameter { key, value, place, is_in_fragment } = &parameter;
        if names_other_puzzle(key, value) {
            return Err(puzzle::refusal(value).at(place.clone()));
        }
        // A stray `&` or `#` has cut the cube in two, unless the rest is a word such as the name of an anchor.
        let is_cut = key.is_empty() && follows_cube && value.contains(|part: char| !part.is_ascii_lowercase());
        if is_cut && is_web_address(text) {
            let message = "This link is broken in the middle of its cube. Copy it again, or copy the moves instead.";
            return Err(Error::new(ErrorKind::Notation, message).at(place.start - 1..place.start));
        }
        follows_cube = STARTS.contains(&&**key) || MOVES.contains(&&**key);
        let slot = match (&**key, &**value) {
            ("setup-anchor", "end") | ("type", "alg" | "reconstruction-end-with-setup") => {
                ends_at_setup = true;
                continue;
            }
            ("setup-anchor" | "anchor", "start") | ("puzzle" | "puzzle-description", _) | (_, "") => continue,
            // This page's solution, which is not yet made.
            ("moves", _) if *is_in_fragment => continue,
            _ if STARTS.contains(&&**key) => &mut start,
            _ if MOVES.contains(&&**key) => &mut moves,
            _ => {
                let is_telling = matches!(&**key, "fc" | "fd") || TELLING.iter().any(|word| key.contains(word));
                unread = unread.or(is_telling.then_some(parameter));
                continue;
            }
        };
        if let Some(first) = slot.as_ref().filter(|first| first.value != *value) {
            let message = format!("This link has two cubes, in “{}” and in “{key}”. Give just one of them.", first.key);
            return Err(Error::new(ErrorKind::Notation, message).at(place.clone()));
        }
        *slot = Some(parameter);
    }
    if start.is_none() && moves.is_none() {
        let message = "This link holds no cube or moves. Open it, and copy the moves instead.";
        return if is_web_address(text) { Err(Error::new(ErrorKind::Notation, message)) } else { Ok(None) };
    }
    if let Some(Parameter { key, place, .. }) = unread {
        let key = printable(&key, 30);
        let message = format!("This link's “{key}” may change the cube. Open the link, and copy the moves instead.");
        return Err(Error::new(ErrorKind::Notation, message).at(place));
    }
    let mut tidy = Tidy::default();
    for Parameter { key, value, place, is_in_fragment } in [start, moves].into_iter().flatten() {
        let is_undone = key == "case" || ends_at_setup && MOVES.contains(&&*key);
        let value = if is_in_fragment { value.replace('_', " ") } else { unescaped(&value) };
        tidy.push(&if is_undone { format!("(\n{value}\n)'\n") } else { value + "\n" }, Some(place));
        tidy.is_standard = !is_in_fragment;
    }
    Ok(Some(tidy))
}

fn parameters(text: &str) -> impl Iterator<Item = Parameter> {
    let end = text.trim_end_matches(|character: char| character.is_whitespace() || "\">".contains(character)).len();
    let start = text[..end].find(['?', '#']).filter(|&start| !text[..start].trim().contains(char::is_whitespace));
    let (mut next, mut is_in_fragment) = (start.unwrap_or(end), false);
    text[next..end].split(['?', '#', '&']).filter_map(move |pair| {
        is_in_fragment |= text[..next].ends_with('#');
        is_in_fragment &= !text[..next].ends_with('?');
        next += pair.len() + 1;
        let (key, value) = pair.split_once('=').or((!pair.is_empty()).then_some(("", pair)))?;
        // A link copied from HTML has `&amp;`, and Twizzle's keys once began with `experimental-`.
        let key = key.trim_start_matches("amp;").trim_start_matches("experimental-").to_ascii_lowercase();
        let place = next - 1 - value.len()..next - 1;
        let value = percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned();
        Some(Parameter { key, value, place, is_in_fragment })
    })
}

fn names_other_puzzle(key: &str, value: &str) -> bool {
    match key {
        _ if value.is_empty() => false,
        "puzzle" | "pzl" => !puzzle::is_this(value),
        // Twizzle describes a shape and its cuts. This is a cube, cut parallel to its faces a third of the way out.
        "puzzle-description" => {
            let digits = value.trim().strip_prefix("c f 0.33");
            !digits.is_some_and(|digits| digits.bytes().all(|digit| digit == b'3'))
        }
        "event" | "type" => puzzle::is_other(value),
        _ => false,
    }
}

/// Undoes the spelling of alg.cubing.net and CubeDB: `_` for a space, `-` for a prime, and entities for those two.
fn unescaped(value: &str) -> String {
    let is_digit = |at: usize| value.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let plain = |(at, character): (usize, char)| match character {
        '_' => ' ',
        // Twizzle leaves the hyphen of `2-3Lw` as it is.
        '-' if !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)) => '\'',
        _ => character,
    };
    let value: String = value.char_indices().map(plain).collect();
    value.replace("&#45;", "-").replace("&#95;", "_").replace("&#2b;", "+")
}

/// Without this, what follows `https:` would be skipped as a comment.
pub(super) fn is_web_address(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.contains("://"))
}
