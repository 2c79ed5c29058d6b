//! A file of cubes, as editors, spreadsheets and timers save it.
//!
//! Every row gives one [`Row`], which is a cube's text or the reason why it has none. Only blank lines, comments and
//! headings give nothing. Lines are taken one at a time, and held back only while they may be part of a longer row.

mod block;
mod cell;
mod header;
mod json;
mod list;
mod table;

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use super::{MAX_BYTES, Reading, any, cells, facelets, timer};
use crate::{Error, ErrorKind};
use block::Block;
use cell::{Content, SEPARATORS, Splitter};
use list::List;
use table::Table;

/// The most JSON that is read as one document, in bytes. It has to be held whole.
const MAX_JSON_BYTES: usize = 32_000_000;

/// A row or a cube may run to so many lines.
const MOST_LINES: usize = 40;

/// A timer's report may have so many lines before its first solve.
const MOST_HEADINGS: usize = 60;

/// A table may have so many lines of titles above its header.
const MOST_TITLES: usize = 10;

/// The column that holds the cubes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its name in the header, or its key in JSON, in any case.
    Named(String),
    /// By its place, from 1.
    Numbered(NonZeroUsize),
}

/// One row of a batch.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The number of its first line, from 1.
    pub line: usize,
    /// The text of its cube, or the whole row if no cube could be taken from it.
    pub text: String,
    refusal: Option<Refusal>,
}

impl Row {
    /// Reads the cube, or says why the row has none.
    pub fn read(&self) -> Result<Reading, Error> {
        match &self.refusal {
            Some(refusal) => Err(Error::new(refusal.kind, &refusal.message)),
            None => any(&self.text),
        }
    }

    /// Whether the row is refused because its column of cubes is unclear, so that giving a [`Column`] would help.
    pub fn needs_column(&self) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.needs_column)
    }
}

/// Why a row has no cube.
#[derive(Clone, Debug, PartialEq)]
struct Refusal {
    kind: ErrorKind,
    message: String,
    needs_column: bool,
}

impl Refusal {
    fn new(message: String) -> Self {
        Self { kind: ErrorKind::Notation, message, needs_column: false }
    }

    fn unclear(message: String) -> Self {
        Self { needs_column: true, ..Self::new(message) }
    }

    fn no_column(column: usize, width: usize) -> Self {
        Self::new(format!("This row has no column {}. Its last is column {width}.", column + 1))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { kind: error.kind, ..Self::new(error.message) }
    }
}

/// Finds the cube in each row of a file. This is quick, and leaves the [reading](Row::read) to any thread.
///
/// ```
/// let mut batch = rubik_cube::read::Batch::default();
/// for line in ["No.,Scramble,Time", "1,\"[R, U]\",9.58", "", "2,,8.20"] {
///     batch.push(line);
/// }
/// batch.finish();
/// let (first, second) = (batch.pop().unwrap(), batch.pop().unwrap());
/// assert_eq!((first.line, &*first.text), (2, "[R, U]"));
/// assert_eq!(second.read().unwrap_err().message, "This row has nothing in “Scramble”.");
/// ```
#[derive(Default)]
pub struct Batch {
    column: Option<Column>,
    splitter: Splitter,
    table: Option<Table>,
    list: List,
    lines_read: usize,
    /// What the lines that are held back may be, and those lines, each with a line feed after it but the last.
    held: Option<(Held, String)>,
    first_held: usize,
    /// How many more lines of prose are the headings of a timer's report.
    headings_left: usize,
    /// The first rows, while they are prose that may be the title of a table.
    titles: Vec<Row>,
    has_rows: bool,
    has_blocks: bool,
    found: VecDeque<Row>,
}

enum Held {
    Block(Block),
    /// A row with a line break in a quoted cell.
    Quoted,
    Json,
}

impl Batch {
    /// A batch whose cubes are all in this column.
    pub fn with_column(column: Column) -> Self {
        Self { column: Some(column), ..Self::default() }
    }

    /// The longest line with this beginning that is read, in bytes. A caller may cut a line anywhere beyond that.
    pub fn longest_line(beginning: &[u8]) -> usize {
        if json::is_begun(beginning) { MAX_JSON_BYTES } else { MAX_BYTES }
    }

    /// Takes the next line, without its ending.
    pub fn push(&mut self, line: &str) {
        if self.held.is_some() && self.continues(line) {
            return;
        }
        if self.held.is_some() {
            self.release();
            return self.push(line);
        }
        self.lines_read += 1;
        match self.begins(line) {
            Some(held) => (self.held, self.first_held) = (Some((held, line.into())), self.lines_read),
            None => self.one_row(self.lines_read, line),
        }
    }

    /// Says that the next line has not arrived, and that its writer may be waiting for an answer. A line such as `R U F`
    /// is then taken as moves, though it could have been the first row of a net, and a first line of prose is refused,
    /// though it could have been a title.
    pub fn pause(&mut self) {
        while let Some((held, text)) = &self.held {
            match held {
                Held::Block(block) if !self.has_blocks && !block.is_worth_waiting_for() => self.release(),
                Held::Json if !text.contains('\n') => self.release(),
                _ => break,
            }
        }
        self.found.extend(self.titles.drain(..));
    }

    /// Ends any cube that the file left unfinished. Call it after the last line.
    pub fn finish(&mut self) {
        while self.held.is_some() {
            self.release();
        }
        self.pause();
    }

    /// The next row that has been found.
    pub fn pop(&mut self) -> Option<Row> {
        self.found.pop_front()
    }

    /// What the line may be the beginning of.
    fn begins(&mut self, line: &str) -> Option<Held> {
        if line.len() > MAX_BYTES || facelets::plain(line).is_some() {
            return None;
        }
        if let Some(table) = &self.table {
            if self.splitter.is_open(line, table.separator_of(line)) && !is_comment(line.trim_start()) {
                return Some(Held::Quoted);
            }
            if table.has_columns() {
                return None;
            }
        }
        if matches!(line.trim_matches(cell::is_blank), "{" | "[" | "[{") {
            return Some(Held::Json);
        }
        Block::begun_by(line).filter(|_| self.column.is_none() && !is_comment(line.trim_start())).map(Held::Block)
    }

    /// Adds the line to those that are held back, if it belongs with them, and ends them if it is their last.
    fn continues(&mut self, line: &str) -> bool {
        let Some((held, text)) = &mut self.held else { return false };
        let lines = self.lines_read + 1 - self.first_held;
        let has_room = lines < MOST_LINES && text.len() + line.len() < MAX_BYTES;
        let belongs = match (&mut *held, &self.table) {
            (Held::Block(block), _) => has_room && block.extend(line),
            (Held::Quoted, Some(table)) => {
                has_room && (line.contains('"') || !table.has_whole_row(line, &mut self.splitter))
            }
            _ => text.len() <= MAX_JSON_BYTES && (lines > 1 || line.trim_start().starts_with(['"', '{', '['])),
        };
        if !belongs {
            return false;
        }
        self.lines_read += 1;
        text.extend(["\n", line]);
        let is_complete = match (held, &self.table) {
            (Held::Block(block), _) => block.is_complete(),
            (Held::Quoted, Some(table)) => !self.splitter.is_open(text, table.separator_of(text)),
            _ => line.starts_with(['}', ']']) && !line.trim_end().ends_with([',', '{', '[']),
        };
        if is_complete {
            self.release();
        }
        true
    }

    /// Ends the lines that are held back: as one row, or else as a row of the first line, with the others taken afresh.
    fn release(&mut self) {
        let Some((held, text)) = self.held.take() else { return };
        let (first, rest) = text.split_once('\n').map_or((&*text, None), |(first, rest)| (first, Some(rest)));
        match (held, &self.table) {
            (Held::Block(block), _) if block.is_one_cube() => {
                self.has_blocks = true;
                return self.add(self.first_held, &text, Ok(text.clone()));
            }
            (Held::Block(_), _) => self.one_row(self.first_held, first),
            (Held::Quoted, Some(table)) => {
                let separator = table.separator_of(&text);
                if !self.splitter.is_open(&text, separator) && self.splitter.is_well_quoted(&text, separator) {
                    return self.one_row(self.first_held, &text);
                }
                self.add(self.first_held, first, Err(Refusal::new("A quote in this row is never closed.".into())));
            }
            _ => return self.one_row(self.first_held, &text),
        }
        self.lines_read = self.first_held;
        rest.into_iter().flat_map(|rest| rest.split('\n')).for_each(|line| self.push(line));
    }

    fn one_row(&mut self, line: usize, row: &str) {
        let has_columns = self.table.as_ref().is_some_and(Table::has_columns);
        if !has_columns && json::is_begun(row.as_bytes()) {
            return self.json(line, row);
        }
        // A line that may have been cut goes whole to the reader, which refuses it, lest a part of it pass for a cube.
        if row.len() > MAX_BYTES || !has_columns && self.column.is_none() && facelets::plain(row).is_some() {
            return self.add(line, row, Ok(row.into()));
        }
        let row = row.trim_start_matches('\u{feff}');
        if self.is_heading(row) {
            return;
        }
        let cube = match &mut self.table {
            Some(table) if table.has_columns() || matches!(self.column, Some(Column::Named(_))) => {
                table.has_rows = true;
                table.cube(row, &mut self.splitter)
            }
            _ if several_scrambles(row).is_some() => Ok(row.into()),
            _ => self.list.cube(row, self.column.as_ref(), &mut self.splitter),
        };
        self.add(line, row, cube);
    }

    /// Whether the row is blank, a comment, a header or a heading in a timer's report.
    fn is_heading(&mut self, row: &str) -> bool {
        let content = row.trim_matches(|character| cell::is_blank(character) || "\"\t;,|".contains(character));
        let is_rule = row.contains('|') && content.contains("--") && content.chars().all(|mark| "-:| ".contains(mark));
        if content.is_empty() || is_rule || content.starts_with("sep=") && content.len() <= "sep=;".len() {
            return true;
        }
        let table = self.table.as_ref().filter(|table| table.has_columns());
        if table.is_some_and(|table| table.is_repeated_by(row, &mut self.splitter)) {
            return true;
        }
        let looks_like_comment = is_comment(content);
        // A header may be written as a comment, but a comment with commas in it is seldom a header.
        let is_columns = |rest: &str| rest.starts_with(SEPARATORS) || rest.contains(SEPARATORS) && !rest.contains(", ");
        if !looks_like_comment || content.strip_prefix('#').is_some_and(is_columns) {
            let is_wary = table.is_some_and(|table| table.has_rows);
            if let Some(table) = Table::headed(row, self.column.as_ref(), is_wary, &mut self.splitter) {
                self.table = Some(table);
                self.titles.clear();
                return true;
            }
        }
        let mut cells = || cell::separator(row).map(|separator| self.splitter.split(row, separator));
        match table {
            // The first cell of a row may begin with `#`.
            Some(table) => {
                looks_like_comment && !(content.starts_with('#') && table.has_whole_row(row, &mut self.splitter))
            }
            None if looks_like_comment => {
                let is_row = |cells: Vec<String>| {
                    !cells[0].contains(' ') && cells[1..].iter().any(|cell| Content::of(cell) > Content::Prose)
                };
                !(content.starts_with('#') && cells().is_some_and(is_row))
            }
            None => {
                let begins_report = timer::is_title(content) || !self.has_rows && is_statistic(content);
                let is_prose = |cells: Vec<String>| cells.iter().all(|cell| Content::of(cell) <= Content::Prose);
                let is_heading = (begins_report || self.headings_left > 0)
                    && content.contains(char::is_alphabetic)
                    && timer::numbering(content).is_none()
                    && is_prose(cells().unwrap_or(vec![content.into()]));
                if is_heading {
                    self.titles.clear();
                }
                self.headings_left = match (is_heading, begins_report) {
                    (true, true) => MOST_HEADINGS,
                    (true, false) => self.headings_left - 1,
                    (false, _) => 0,
                };
                is_heading
            }
        }
    }

    fn json(&mut self, line: usize, text: &str) {
        if text.len() > MAX_JSON_BYTES {
            let refusal = Error::new(ErrorKind::Limit, "The JSON is longer than the limit of 32 MB.");
            return self.add(line, text, Err(refusal.into()));
        }
        let key = match &self.column {
            Some(Column::Named(key)) => Some(&**key),
            _ => None,
        };
        match json::cubes(text, key) {
            Ok(Some(cubes)) => cubes.into_iter().for_each(|cube| self.add(line, text, cube)),
            Err(error) if text.contains('"') && any(text).is_err() => {
                self.add(line, text, Err(Refusal::new(format!("This is not valid JSON: {error}."))));
            }
            _ => self.add(line, text, Ok(text.into())),
        }
    }

    fn add(&mut self, line: usize, row: &str, cube: Result<String, Refusal>) {
        /// So many characters of a refused row are kept, to show it by.
        const KEPT: usize = 1000;
        let could_be_title = !self.has_rows && self.table.is_none() && self.titles.len() < MOST_TITLES && is_title(row);
        (self.has_rows, self.headings_left) = (!could_be_title, 0);
        self.found.extend((!could_be_title).then(|| self.titles.drain(..)).into_iter().flatten());
        let mut add = |text: String, refusal| match (Row { line, text, refusal }) {
            row if could_be_title => self.titles.push(row),
            row => self.found.push_back(row),
        };
        match cube {
            Err(refusal) => add(row.chars().take(KEPT).collect(), Some(refusal)),
            Ok(text) => match several_scrambles(&text) {
                Some(texts) => texts.into_iter().for_each(|text| add(text.into(), None)),
                None => add(text, None),
            },
        }
    }
}

/// Whether the row is words, and nothing like a cube.
fn is_title(row: &str) -> bool {
    let is_prose = |cell: &str| Content::of(cell.trim()) <= Content::Prose;
    let is_short = row.len() < 500 && !json::is_begun(row.as_bytes());
    is_short && Content::of(row) == Content::Prose && row.split(SEPARATORS).all(is_prose)
}

/// The scrambles of a multi-blind attempt, which the WCA joins with `|` and timers with line breaks.
fn several_scrambles(text: &str) -> Option<Vec<&str>> {
    let parts = || text.split(['|', '\n']).map(str::trim).filter(|part| !part.is_empty());
    let is_list = text.len() <= MAX_BYTES && parts().nth(1).is_some() && parts().all(list::is_scramble);
    // A scramble with its solution on the next line is one cube.
    (is_list && any(text).is_err()).then(|| parts().collect())
}

/// Whether the line is a comment, unless it turns out to be a row of a table.
fn is_comment(line: &str) -> bool {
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

/// Whether the line is a heading such as “Time List:”, or a statistic such as “avg of 5: 10.15 (σ = 0.52)”.
fn is_statistic(line: &str) -> bool {
    line.split_once([':', '：']).is_some_and(|(_, value)| {
        let value = value.trim();
        value.is_empty() || timer::time(value.split(' ').next().unwrap_or_default()).is_some()
    })
}
