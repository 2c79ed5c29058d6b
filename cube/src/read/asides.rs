//! What people write around a cube: comments, quotes, labels, numbering, times and move counts.
//!
//! Each is overwritten with spaces, so that errors still point at the right place.

use std::ops::Range;

use super::notation;
use super::tidy::Tidy;
use super::timer::{self, after_digits, numbering, time};
use crate::{Error, ErrorKind, Face, words};

/// A numbered line with this many words is a scramble in a list, rather than a step of one solution.
const WORDS_IN_A_SCRAMBLE: usize = 16;

pub(super) fn blank(tidy: &mut Tidy) -> Result<(), Error> {
    // Most text is nothing but moves, and every aside has one of these marks.
    let is_mark = |byte| matches!(byte, b'/' | b'#' | b'"' | b':' | b'=' | b'.' | b'@' | b')' | b'\n');
    if !tidy.text.bytes().any(is_mark) && !tidy.text.trim_start().starts_with('\'') && !tidy.text.contains("DN") {
        return Ok(());
    }
    let has_report = timer_report(tidy);
    comments(tidy)?;
    let written = trimmed(&tidy.text, 0..tidy.text.len());
    quotes(tidy);
    face_labels(tidy);
    let (mut listed, mut all_are_scrambles) = (Vec::new(), true);
    for line in lines(&tidy.text) {
        let Line { is_numbered, is_timed } = one_line(tidy, line.clone());
        let word_count = tidy.text[line.clone()].split_whitespace().count();
        if is_numbered && word_count > 0 {
            all_are_scrambles &= is_timed || word_count >= WORDS_IN_A_SCRAMBLE;
            listed.push(line);
        }
    }
    if listed.len() > 1 && all_are_scrambles {
        let message = format!("This is a list of {} scrambles. Give just one of them.", listed.len());
        return Err(Error::new(ErrorKind::Notation, message).at(trimmed(&tidy.text, listed[1].clone())));
    }
    if tidy.text.trim().is_empty() && (has_report || !written.is_empty()) {
        let error = Error::new(ErrorKind::Notation, "There are no moves or stickers here.");
        return Err(if written.is_empty() { error } else { error.at(written) });
    }
    Ok(())
}

/// Where the lines are that hold anything.
fn lines(text: &str) -> Vec<Range<usize>> {
    let mut next = 0;
    let place = |line: &str| {
        next += line.len() + 1;
        Some(trimmed(text, next - 1 - line.len()..next - 1)).filter(|place| !place.is_empty())
    };
    text.split('\n').filter_map(place).collect()
}

/// Blanks the headings of a timer's report and the notes on its solves, which may hold anything, even the marks of
/// comments. Says whether there were headings.
fn timer_report(tidy: &mut Tidy) -> bool {
    let lines = lines(&tidy.text);
    let has_title = lines.first().is_some_and(|line| timer::is_title(&tidy.text[line.clone()]));
    let mut is_heading = has_title;
    for line in lines {
        let text = &tidy.text[line.clone()];
        let Some(length) = numbering(text) else {
            // A line that ends in a move, or is largely moves, may be the scramble or a mistyped part of it.
            let words = || text.split_whitespace();
            is_heading = is_heading
                && words().any(|word| notation::is_prose(word.trim_end_matches(':')))
                && !words().next_back().is_some_and(notation::is_moves)
                && 2 * words().filter(|word| notation::is_moves(word)).count() < words().count();
            if is_heading {
                tidy.blank(line);
            }
            continue;
        };
        is_heading = false;
        let solve = trimmed(&tidy.text, line.start + length..line.end);
        let result = &tidy.text[solve.clone()][..time(&tidy.text[solve.clone()]).unwrap_or(0)];
        if let Some(start) = result.find('[') {
            tidy.blank(solve.start + start..solve.start + result.len());
        }
    }
    has_title
}

fn trimmed(text: &str, place: Range<usize>) -> Range<usize> {
    let rest = text[place.clone()].trim_start();
    let start = place.end - rest.len();
    start..start + rest.trim_end().len()
}

fn comments(tidy: &mut Tidy) -> Result<(), Error> {
    let mut start = 0;
    while let Some(skip) = tidy.text[start..].find(['/', '#', '\'']) {
        start += skip;
        let (before, rest) = tidy.text.split_at(start);
        let begins_word = before.is_empty() || before.ends_with([' ', '\n']);
        let length = if let Some(comment) = rest.strip_prefix("/*") {
            let unclosed =
                || Error::new(ErrorKind::Notation, "This comment is never closed with */.").at(start..start + 2);
            comment.find("*/").ok_or_else(unclosed)? + "/**/".len()
        } else if rest.starts_with("//") && before.ends_with(':') {
            let message = "A link must come by itself, with no other text.";
            return Err(Error::new(ErrorKind::Notation, message).at(start..start + 2));
        } else if rest.starts_with("//") || begins_word && (rest.starts_with("# ") || is_fence(rest)) {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            start += 1;
            continue;
        };
        tidy.blank(start..start + length);
    }
    Ok(())
}

/// Whether the text starts with a line that opens or closes a block of Markdown, whose backticks are primes by now.
fn is_fence(text: &str) -> bool {
    let after_language =
        text.strip_prefix("'''").map(|rest| rest.trim_start_matches(|letter: char| letter.is_ascii_lowercase()));
    after_language.is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'))
}

fn quotes(tidy: &mut Tidy) {
    // A spreadsheet saves a quoted cell in three pairs of quotes.
    for _ in 0..3 {
        let all = trimmed(&tidy.text, 0..tidy.text.len());
        let text = &tidy.text[all.clone()];
        let is_quoted =
            |quote: &&str| text.len() >= 2 * quote.len() && text.starts_with(*quote) && text.ends_with(*quote);
        let Some(quote) = ["'''", "'", "\""].into_iter().find(is_quoted) else { return };
        tidy.blank(all.start..all.start + quote.len());
        tidy.blank(all.end - quote.len()..all.end);
        if quote != "\"" {
            return;
        }
    }
}

/// Notes where each face starts, in text such as `U: … R: …` or `Top = … Front = …`.
fn face_labels(tidy: &mut Tidy) {
    let label = |(end, _): (usize, _)| {
        let before = tidy.text[..end].trim_end_matches([' ', '"', '\'']);
        let start = before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len();
        Some((start..end + 1, face_called(&before[start..])?))
    };
    let labels: Option<Vec<_>> = tidy.text.match_indices([':', '=']).take(Face::ALL.len() + 1).map(label).collect();
    let labels = labels.unwrap_or_default();
    // Six conjugates could have the same colons, but each would open a square bracket just before its label.
    let is_conjugate = |place: &Range<usize>| tidy.text[..place.start].contains('[');
    if labels.len() == Face::ALL.len()
        && Face::ALL.iter().all(|face| labels.iter().any(|(_, labelled)| labelled == face))
        && !is_conjugate(&labels[0].0)
    {
        for (place, face) in labels {
            tidy.labels.push((place.start, face));
            tidy.blank(place);
        }
    }
}

/// The face that a label names.
pub(super) fn face_called(label: &str) -> Option<Face> {
    Face::ALL.into_iter().find(|&face| {
        let names = [&face.to_string(), words::face(face), ["up", "down"][face.index() / 3]];
        let names = &names[..if matches!(face, Face::U | Face::D) { 3 } else { 2 }];
        names.iter().any(|name| name.eq_ignore_ascii_case(label))
    })
}

#[derive(Default)]
struct Line {
    is_numbered: bool,
    is_timed: bool,
}

fn one_line(tidy: &mut Tidy, place: Range<usize>) -> Line {
    let (mut line, place) = (Line::default(), trimmed(&tidy.text, place));
    if let Some(length) = move_count(&tidy.text[place.clone()]).filter(|&length| length < place.len()) {
        let count = place.end - length..place.end;
        // With no unit it could be a repeat, so the moves are counted when they are read.
        let number = tidy.text[count.start + 1..count.end - 1].trim();
        if after_digits(number) == Some("") {
            tidy.counts.push((count.clone(), number.parse().unwrap_or(usize::MAX)));
        }
        tidy.blank(count);
    }
    let (mut start, mut is_first) = (place.start, true);
    while let Some(skip) = tidy.text[start..place.end].find(|character| character != ' ') {
        start += skip;
        let rest = &tidy.text[start..place.end];
        let length = if let Some(length) = time(rest) {
            line.is_timed |= is_first;
            length
        } else if let Some(length) = numbering(rest).filter(|_| {
            start == place.start || line.is_numbered && rest.starts_with(|digit: char| digit.is_ascii_digit())
        }) {
            line.is_numbered = true;
            length
        } else if let Some(length) = is_first.then(|| label(rest)).flatten() {
            length
        } else {
            // A timestamp may touch its move, as in `R@120`.
            start += rest
                .char_indices()
                .skip(1)
                .find(|(_, next)| matches!(next, ' ' | '@'))
                .map_or(rest.len(), |(at, _)| at);
            is_first = false;
            continue;
        };
        tidy.blank(start..start + length);
        start += length;
    }
    line
}

/// The length of the `Scramble:` or `First pair:` that starts the text. What could be moves is no label.
fn label(text: &str) -> Option<usize> {
    const LONGEST: usize = 30;
    let (length, _) = text.char_indices().take(LONGEST).find(|(_, character)| "([:".contains(*character))?;
    let label = text[..=length].strip_suffix(':')?;
    let is_word = |word: &str| word == "F2L" || notation::is_prose(word);
    let mut words = label.split(' ');
    (!label.contains('\'') && words.next().is_some_and(is_word)).then_some(length + 1)
}

/// The length of the `(20f)`, `(18f*, 25q)` or `(21 moves)` that ends the text.
fn move_count(text: &str) -> Option<usize> {
    let (before, counts) = text.strip_suffix(')')?.rsplit_once('(')?;
    let is_count = |count: &str| {
        let unit = after_digits(count.trim()).map(|unit| unit.trim_matches([' ', '*']).to_ascii_lowercase());
        let units = ["", "f", "q", "h", "htm", "qtm", "stm", "etm", "ftm", "move", "moves", "turn", "turns"];
        unit.is_some_and(|unit| units.contains(&&*unit))
    };
    counts.split([',', '/']).all(is_count).then_some(text.len() - before.len())
}
