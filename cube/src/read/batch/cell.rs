//! Cuts a row into cells, and judges what a cell holds.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord, Terminator};

use crate::ErrorKind;
use crate::read::{any, link, notation, tidy};

/// What may stand between cells. A row that has several of these is split at the first.
pub const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// What people and programs write in a cell that has no value.
const PLACEHOLDERS: [&str; 9] = ["", "-", "?", "n/a", "na", "nan", "none", "null", "tbd"];

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Nothing,
    /// Words or numbers.
    Prose,
    /// Mistyped moves, or what may be moves by accident, as the brand “RS3M” and the state “FL” are.
    Perhaps,
    Moves,
    /// Stickers or pieces, of a legal cube or not.
    Stickers,
}

impl Content {
    pub fn of(cell: &str) -> Self {
        if PLACEHOLDERS.iter().any(|none| none.eq_ignore_ascii_case(cell)) || is_spreadsheet_error(cell) {
            return Self::Nothing;
        }
        let words = || cell.split_whitespace();
        match any(cell).map(|reading| reading.moves) {
            Ok(None) => Self::Stickers,
            Ok(Some(moves)) if moves.is_empty() => Self::Prose,
            Ok(Some(moves)) => {
                let is_marked = cell.chars().filter_map(tidy::plain).any(|mark| "'([=,".contains(mark));
                let is_spaced = (2..=words().count()).contains(&moves.len());
                if is_marked || is_spaced || moves.len() > 8 { Self::Moves } else { Self::Perhaps }
            }
            Err(error) if error.kind == ErrorKind::Limit => Self::Perhaps,
            Err(error) if error.kind != ErrorKind::Notation && cell.len() >= 18 => Self::Stickers,
            Err(_) => {
                let is_one_letter = cell.chars().filter(|letter| letter.is_alphabetic()).count() == 1 && cell.len() < 3;
                let moves = words().filter(|word| notation::is_moves(word.trim_matches(['(', ')', '[', ']', ','])));
                if is_one_letter || 2 * moves.count() >= words().count() { Self::Perhaps } else { Self::Prose }
            }
        }
    }
}

/// Whether a cell is `#N/A`, `#REF!` or the like, in any language.
pub fn is_spreadsheet_error(cell: &str) -> bool {
    let is_part = |character: char| character.is_uppercase() || "/!?¡¿0".contains(character);
    cell.strip_prefix('#').is_some_and(|name| name.len() > 1 && name.chars().all(is_part) && name != "TODO")
}

/// Whether a character is a space or cannot be seen.
pub fn is_blank(character: char) -> bool {
    matches!(tidy::plain(character), None | Some(' ' | '\n'))
}

/// The separator that a row with no header uses. Those in quotes, brackets, comments and links belong to one cube.
pub fn separator(row: &str) -> Option<char> {
    if !row.contains(SEPARATORS) || link::is_web_address(row) && !row.trim().contains(char::is_whitespace) {
        return None;
    }
    let (mut is_quoted, mut depth, mut found) = (false, 0usize, [false; SEPARATORS.len()]);
    for (at, character) in row.char_indices() {
        let rest = &row[at..];
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if rest.starts_with("//") && !row[..at].ends_with(':') || rest.starts_with(" # ") => break,
            '/' if rest.starts_with("/*") => depth += 1,
            '*' if rest.starts_with("*/") => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            _ => found.iter_mut().zip(SEPARATORS).for_each(|(found, separator)| *found |= character == separator),
        }
    }
    SEPARATORS.into_iter().zip(found).find_map(|(separator, is_found)| is_found.then_some(separator))
}

/// Splits rows one at a time, as they arrive. It keeps a CSV reader for each separator, as those are slow to make.
#[derive(Default)]
pub struct Splitter([Option<Reader<Cursor<Vec<u8>>>>; SEPARATORS.len()]);

impl Splitter {
    /// The cells of a row, unquoted and trimmed.
    pub fn split(&mut self, row: &str, separator: char) -> Vec<String> {
        self.record(row, separator).iter().map(|cell| cell.trim_matches(is_blank).into()).collect()
    }

    /// Whether the row ends inside a quoted cell.
    pub fn is_open(&mut self, row: &str, separator: char) -> bool {
        let last = |record: StringRecord| record.iter().next_back().is_some_and(|cell| cell.ends_with('\n'));
        row.contains('"') && last(self.record(&format!("{row}\n"), separator))
    }

    /// Whether each cell that spans lines ends at its closing quote. Otherwise two stray quotes have met.
    pub fn is_well_quoted(&mut self, row: &str, separator: char) -> bool {
        let is_quoted = |cell: &str| row.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        self.record(row, separator).iter().filter(|cell| cell.contains('\n')).all(is_quoted)
    }

    fn record(&mut self, row: &str, separator: char) -> StringRecord {
        let reader =
            self.0[SEPARATORS.iter().position(|&known| known == separator).unwrap_or(0)].get_or_insert_with(|| {
                let mut builder = ReaderBuilder::new();
                builder.delimiter(separator as u8).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
                builder.from_reader(Cursor::default())
            });
        // People leave a space after a separator, and CSV takes a quote for one only at the very start of a cell.
        *reader.get_mut() = Cursor::new(row.replace(&format!("{separator} \""), &format!("{separator}\"")).into());
        let mut record = StringRecord::new();
        let read = reader.seek_raw(SeekFrom::Start(0), Position::new()).and_then(|()| reader.read_record(&mut record));
        read.expect("UTF-8 in memory can be read, in rows of any length");
        record
    }
}
