//! The lines of a file that hold no cube: blanks, comments, titles and the headings of a timer's report.

use super::cell::{self, Content, SEPARATORS};
use super::json;
use crate::read::{any, cells, timer};

/// A timer's report may have so many lines before its first solve.
const MOST_HEADINGS: usize = 60;

/// The row without the spaces, quotes and separators at its ends.
pub fn content(row: &str) -> &str {
    row.trim_matches(|character| cell::is_blank(character) || character == '"' || SEPARATORS.contains(&character))
}

/// Whether the row is blank, the rule under a Markdown table's header, or Excel's `sep=` line.
pub fn is_layout(row: &str) -> bool {
    let content = content(row);
    let is_rule = row.contains('|') && content.contains("--") && content.chars().all(|mark| "-:| ".contains(mark));
    content.is_empty() || is_rule || content == "sep="
}

/// Whether the row is words, and nothing like a cube.
pub fn is_title(row: &str) -> bool {
    let is_prose = |cell: &str| Content::of(cell.trim()) <= Content::Prose;
    let is_short = row.len() < 500 && !json::is_begun(row.as_bytes());
    is_short && Content::of(row) == Content::Prose && (!row.contains(SEPARATORS) || row.split(SEPARATORS).all(is_prose))
}

/// Whether the line is a comment, unless it turns out to be a row of a table.
pub fn is_comment(line: &str) -> bool {
    let first_cell = line.split(SEPARATORS).next().unwrap_or_default().trim_end_matches(['"', ' ']);
    let first_word = first_cell.split(' ').next().unwrap_or_default();
    line.starts_with("//")
        || line.strip_prefix("```").is_some_and(|language| !language.contains('`'))
        || line.strip_prefix('#').is_some_and(|rest| {
            let is_row = rest.starts_with(|digit: char| digit.is_ascii_digit())
                || cell::is_spreadsheet_error(first_cell)
                || cells::hex(first_word).is_some()
                // `#` may be one of the six symbols.
                || line.len() >= 54 && any(line).is_ok_and(|reading| reading.moves.is_none());
            !is_row
        })
}

/// Follows the reports of timers. Their headings are in many languages, so they are known by where they stand.
#[derive(Default)]
pub struct Report {
    /// How many more lines of prose may be headings.
    headings_left: usize,
    /// Whether the last row was something other than a numbered solve.
    follows_other_row: bool,
}

impl Report {
    /// Takes the [`content`] of the next row, and says whether it is a heading.
    pub fn is_heading(&mut self, content: &str) -> bool {
        let is_solve = timer::numbering(content).is_some();
        let begins = !is_solve && (timer::is_title(content) || !self.follows_other_row && is_statistic(content));
        let is_heading = (begins || self.headings_left > 0)
            && !is_solve
            && content.contains(char::is_alphabetic)
            && is_title(content);
        self.headings_left = match (is_heading, begins) {
            (true, true) => MOST_HEADINGS,
            (true, false) => self.headings_left - 1,
            (false, _) => 0,
        };
        self.follows_other_row = !is_heading && !is_solve;
        is_heading
    }

    /// Takes a row that is surely no part of a report.
    pub fn end(&mut self) {
        *self = Self { headings_left: 0, follows_other_row: true };
    }
}

/// Whether the line is a heading such as “Time List:”, or a statistic such as “avg of 5: 10.15 (σ = 0.52)”.
fn is_statistic(line: &str) -> bool {
    line.split_once([':', '：']).is_some_and(|(_, value)| {
        let value = value.trim();
        value.is_empty() || timer::time(value.split(' ').next().unwrap_or_default()).is_some()
    })
}
