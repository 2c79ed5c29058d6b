//! A file of cubes, as editors, spreadsheets and timers save it.
//!
//! Every row gives one [`Row`], which is a cube's text or the reason why it has none. Only blank lines, comments and
//! headings give nothing. Lines are taken one at a time, and held back only while they may be part of a longer row.

mod block;
mod cell;
mod header;
mod json;
mod list;
mod prose;
mod row;
mod table;

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use super::{MAX_BYTES, any, facelets};
use crate::{Error, ErrorKind};
use block::Block;
use cell::{Content, SEPARATORS, Splitter};
use list::List;
use prose::{Report, is_comment};
use row::Fault;
pub use row::Row;
use table::Table;

/// The most JSON that is read as one document, in bytes. It has to be held whole.
const MAX_JSON_BYTES: usize = 32_000_000;

/// A row or a cube may run to so many lines.
const MOST_LINES: usize = 40;

/// A table may have so many lines of titles above its header.
const MOST_TITLES: usize = 10;

/// One row may have so many scrambles, which is more than anyone has tried blindfolded in an hour.
const MOST_SCRAMBLES: usize = 500;

/// The column that holds the cubes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its name in the header, or its key in JSON, in any case.
    Named(String),
    /// By its place, from 1.
    Numbered(NonZeroUsize),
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
    report: Report,
    /// The first rows, while they are prose that may be the title of a table.
    titles: Vec<Row>,
    has_rows: bool,
    /// Whether a cube has come on several lines, so that the next is worth waiting for.
    has_blocks: bool,
    found: VecDeque<Row>,
}

enum Held {
    Block(Block),
    /// A row with a line break in a quoted cell.
    Quoted,
    /// JSON, with so many of its brackets still open.
    Json(isize),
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
                Held::Json(_) if !text.contains('\n') => self.release(),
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
        if json::is_begun(line.as_bytes()) {
            return json::runs_on(line).then(|| Held::Json(json::brackets_opened(line)));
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
            (Held::Json(open), _) => {
                *open += json::brackets_opened(line);
                *open <= 0
            }
            (Held::Quoted, None) => true,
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
                self.add(self.first_held, first, Err(Fault::new("A quote in this row is never closed.".into())));
            }
            _ => return self.one_row(self.first_held, &text),
        }
        self.lines_read = self.first_held;
        rest.into_iter().flat_map(|rest| rest.split('\n')).for_each(|line| self.push(line));
    }

    fn one_row(&mut self, line: usize, row: &str) {
        let has_columns = self.table.as_ref().is_some_and(Table::has_columns);
        if !has_columns && json::is_begun(row.as_bytes()) {
            self.report.end();
            return self.json(line, row);
        }
        // A line that may have been cut goes whole to the reader, which refuses it, lest a part of it pass for a cube.
        if row.len() > MAX_BYTES || !has_columns && self.column.is_none() && facelets::plain(row).is_some() {
            self.report.end();
            return self.add(line, row, Ok(row.into()));
        }
        let row = row.trim_start_matches('\u{feff}');
        // This is how a table of one column writes an empty cell.
        if row.trim() == "\"\"" && self.table.is_some() {
            return self.add(line, row, Err(Fault::new("This row is empty.".into())));
        }
        if prose::is_layout(row) || self.takes_as_header(row) || self.is_remark(row) {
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

    /// Begins a new table, if the row is a header.
    fn takes_as_header(&mut self, row: &str) -> bool {
        let (content, table) = (prose::content(row), self.table.as_ref().filter(|table| table.has_columns()));
        if table.is_some_and(|table| table.is_repeated_by(row, &mut self.splitter)) {
            return true;
        }
        // A header may be written as a comment, but a comment with commas in it is seldom a header.
        let is_columns = |rest: &str| rest.starts_with(SEPARATORS) || rest.contains(SEPARATORS) && !rest.contains(", ");
        if is_comment(content) && !content.strip_prefix('#').is_some_and(is_columns) {
            return false;
        }
        let is_wary = table.is_some_and(|table| table.has_rows);
        let Some(table) = Table::headed(row, self.column.as_ref(), is_wary, &mut self.splitter) else { return false };
        self.table = Some(table);
        self.titles.clear();
        true
    }

    /// Whether the row is a comment, or a heading in a timer's report.
    fn is_remark(&mut self, row: &str) -> bool {
        let (content, table) = (prose::content(row), self.table.as_ref().filter(|table| table.has_columns()));
        if !is_comment(content) {
            let is_heading = table.is_none() && self.report.is_heading(content);
            self.titles.retain(|_| !is_heading);
            return is_heading;
        }
        // The first cell of a row may begin with `#`.
        let Some(rest) = content.strip_prefix('#') else { return true };
        let is_row = match (table, cell::separator(row)) {
            (Some(table), _) if rest.starts_with([' ', '#']) => table.has_whole_row(row, &mut self.splitter),
            (Some(table), _) => row.contains(table.separator),
            (None, Some(separator)) => {
                let cells = self.splitter.split(row, separator);
                !cells[0].contains(' ') && cells.iter().skip(1).any(|cell| Content::of(cell) > Content::Prose)
            }
            (None, None) => false,
        };
        !is_row
    }

    fn json(&mut self, line: usize, text: &str) {
        if text.len() > MAX_JSON_BYTES {
            let fault = Error::new(ErrorKind::Limit, "The JSON is longer than the limit of 32 MB.");
            return self.add(line, text, Err(fault.into()));
        }
        let key = match &self.column {
            Some(Column::Named(key)) => Some(&**key),
            _ => None,
        };
        match json::cubes(text, key) {
            Ok(Some(cubes)) => cubes.into_iter().for_each(|cube| self.add(line, text, cube)),
            Err(error) if text.contains('"') && any(text).is_err() => {
                self.add(line, text, Err(Fault::new(format!("This is not valid JSON: {error}."))));
            }
            _ => self.add(line, text, Ok(text.into())),
        }
    }

    fn add(&mut self, line: usize, row: &str, cube: Result<String, Fault>) {
        if !self.has_rows && self.table.is_none() && self.titles.len() < MOST_TITLES && prose::is_title(row) {
            return self.titles.push(Row::new(line, row, cube));
        }
        self.has_rows = true;
        self.found.extend(self.titles.drain(..));
        match cube.as_deref().ok().and_then(several_scrambles) {
            Some(texts) => self.found.extend(texts.into_iter().map(|text| Row::new(line, row, Ok(text.into())))),
            None => self.found.push_back(Row::new(line, row, cube)),
        }
    }
}

/// The scrambles of a multi-blind attempt, which the WCA joins with `|` and timers with line breaks.
fn several_scrambles(text: &str) -> Option<Vec<&str>> {
    let parts = || text.split(['|', '\n']).map(str::trim).filter(|part| !part.is_empty());
    let is_list =
        text.len() <= MAX_BYTES && (2..=MOST_SCRAMBLES).contains(&parts().count()) && parts().all(list::is_scramble);
    // A scramble with its solution on the next line is one cube.
    (is_list && any(text).is_err()).then(|| parts().collect())
}
