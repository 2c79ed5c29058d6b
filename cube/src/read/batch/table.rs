//! A table with a header. Its cubes all come from one column, and a row that has none there is refused.

use super::cell::{self, Content, SEPARATORS, Splitter};
use super::header::{self, Heading};
use super::{Column, Fault};
use crate::read::{any, puzzle};
use crate::words::{self, printable};
use crate::{Cube, Turns};

/// No header is longer than this, in bytes.
const LONGEST_HEADER: usize = 10_000;

pub struct Table {
    pub separator: char,
    names: Vec<String>,
    /// The columns that may say which puzzle a row is for.
    puzzles: Vec<usize>,
    choice: Choice,
    /// Whether a row has come since the header.
    pub has_rows: bool,
}

enum Choice {
    Made(usize),
    /// No row has yet shown which of these columns holds cubes.
    Open(Vec<Candidate>),
    Impossible(Fault),
}

struct Candidate {
    column: usize,
    heading: Option<Heading>,
    has_held_prose: bool,
}

impl Table {
    /// The table that this line is the header of, if it is one. With `is_wary`, a name must surely mean cubes.
    pub fn headed(line: &str, wanted: Option<&Column>, is_wary: bool, splitter: &mut Splitter) -> Option<Self> {
        // Every known name has a letter that no move has, so lines of moves go no further.
        let has_prose =
            line.bytes().any(|byte| matches!(byte | 0x20, b'a' | b'c' | b'n' | b'o' | b'p' | b'q' | 0x80..));
        if line.len() > LONGEST_HEADER || !has_prose && !matches!(wanted, Some(Column::Named(_))) {
            return None;
        }
        let mut separators = SEPARATORS.into_iter().filter(|&separator| line.contains(separator)).peekable();
        let alone = separators.peek().is_none().then_some('\t');
        separators.chain(alone).find_map(|separator| {
            let names = splitter.split(line, separator);
            if let ([name], false) = (&names[..], is_wary)
                && let Some(table) = Self::aligned_by_spaces(name)
            {
                return Some(table);
            }
            let named = match wanted {
                Some(Column::Named(wanted)) => names.iter().position(|name| is_same(name, wanted)),
                _ => None,
            };
            if (named.is_none() || is_wary) && !is_header(&names, is_wary) {
                return None;
            }
            let choice = match (named, wanted) {
                (Some(column), _) => Choice::Made(column),
                (_, Some(Column::Numbered(number))) => Choice::Made(number.get() - 1),
                (_, Some(Column::Named(wanted))) => {
                    let (wanted, names) = (printable(wanted, 30), listed(&names, 0..names.len()));
                    Choice::Impossible(Fault::new(format!("There is no column “{wanted}”. The header has {names}.")))
                }
                (_, None) => Choice::among(&names),
            };
            let puzzles = (0..names.len()).filter(|&column| header::names_puzzle(&names[column])).collect();
            Some(Self { separator, names, puzzles, choice, has_rows: false })
        })
    }

    /// The table with this header, if only runs of spaces part its columns. Nothing then says where the moves end.
    fn aligned_by_spaces(header: &str) -> Option<Self> {
        let names: Vec<String> =
            header.split("  ").filter(|name| !name.is_empty()).map(|name| name.trim().into()).collect();
        let message = "Only spaces separate this table's columns. Separate them with tabs, semicolons or commas.";
        (names.len() > 1 && is_header(&names, false) && names.iter().all(|name| Content::of(name) == Content::Prose))
            .then(|| {
                let choice = Choice::Impossible(Fault::new(message.into()));
                Self { separator: '\t', names, puzzles: Vec::new(), choice, has_rows: false }
            })
    }

    /// Whether it has several columns. Otherwise it is a list with a heading.
    pub fn has_columns(&self) -> bool {
        self.names.len() > 1
    }

    /// Whether the line is the header again, as where two files were joined.
    pub fn is_repeated_by(&self, line: &str, splitter: &mut Splitter) -> bool {
        let named = self.names.iter().find(|name| !name.is_empty());
        named.is_some_and(|name| line.contains(name)) && splitter.split(line, self.separator) == self.names
    }

    /// Whether the line has a cell for each column, and a cube in one of them.
    pub fn has_whole_row(&self, line: &str, splitter: &mut Splitter) -> bool {
        let cells = splitter.split(line, self.separator);
        let is_cube = |cell: &String| Content::of(cell) > Content::Prose && any(cell).is_ok();
        self.has_columns() && cells.len() == self.names.len() && cells.iter().any(is_cube)
    }

    /// The separator of this row. Twisty Timer puts commas in its header, and semicolons between its quoted cells.
    pub fn separator_of(&self, row: &str) -> char {
        let is_between_quotes = |separator: &char| row.contains(&format!("\"{separator}\""));
        let is_other = row.starts_with('"') && !is_between_quotes(&self.separator) && self.has_columns();
        let is_everywhere = |separator: &char| row.split(&format!("\"{separator}\"")).count() == self.names.len();
        is_other.then(|| SEPARATORS.into_iter().find(is_everywhere)).flatten().unwrap_or(self.separator)
    }

    /// The text of the row's cube.
    pub fn cube(&mut self, row: &str, splitter: &mut Splitter) -> Result<String, Fault> {
        let mut cells = splitter.split(row, self.separator_of(row));
        let (count, width) = (cells.len(), self.names.len());
        let misfit = |advice| Fault::new(format!("The header has {width} cells, but this row has {count}.{advice}"));
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err(misfit(" If a cell has a separator in it, put it in double quotes."));
        }
        cells.resize(width, String::new());
        let column = self.choose(&cells)?;
        // Some programs leave out empty cells at the end. If one went missing earlier, the cube has moved to the left.
        if column >= count || count < width && cells[..column].iter().any(|cell| Content::of(cell) >= Content::Moves) {
            return Err(if column < width { misfit("") } else { Fault::no_column(column, width) });
        }
        if let Some(name) = self.puzzles.iter().map(|&column| &cells[column]).find(|name| puzzle::is_other(name)) {
            return Err(puzzle::refusal(name).into());
        }
        if cells[column].is_empty() {
            return Err(Fault::new(format!("This row has nothing in {}.", listed(&self.names, [column]))));
        }
        if matches!(self.choice, Choice::Open(_)) && Content::of(&cells[column]) == Content::Prose {
            let (cell, name) = (printable(&cells[column], 30), listed(&self.names, [column]));
            return Err(Fault::unclear(format!("“{cell}” in {name} is not a cube.")));
        }
        Ok(cells.swap_remove(column))
    }

    /// The column of cubes, by its name and by what this row and the earlier ones hold.
    fn choose(&mut self, cells: &[String]) -> Result<usize, Fault> {
        let candidates = match &mut self.choice {
            Choice::Made(column) => return Ok(*column),
            Choice::Impossible(fault) => return Err(fault.clone()),
            Choice::Open(candidates) => candidates,
        };
        let content = |candidate: &Candidate| Content::of(&cells[candidate.column]);
        candidates.iter_mut().for_each(|candidate| candidate.has_held_prose |= content(candidate) == Content::Prose);
        let is_for_moves = |candidate: &Candidate| candidate.heading >= Some(Heading::Algorithm);
        // The candidates are sorted, so those for moves come last. They are rivals only if there are no others.
        let rivals = candidates.iter().filter(|candidate| is_for_moves(candidate) == is_for_moves(&candidates[0]));
        let holding = |least| rivals.clone().filter(move |rival| content(rival) >= least).map(|rival| rival.column);
        let unclear = |columns: Vec<usize>| {
            Fault::unclear(format!("The cubes could be in more than one column: {}.", listed(&self.names, columns)))
        };
        let cubes: Vec<_> = holding(Content::Moves).collect();
        if let [first, others @ ..] = &cubes[..] {
            let cube = |column: usize| any(&cells[column]).and_then(|reading| reading.cube()).ok();
            let agree = others.iter().all(|&other| cube(other).is_some() && cube(other) == cube(*first));
            self.choice = if agree { Choice::Made(*first) } else { Choice::Impossible(unclear(cubes)) };
            return self.choose(cells);
        }
        let (best, unsure): (_, Vec<_>) = (&candidates[0], holding(Content::Perhaps).collect());
        let algorithm = candidates.iter().find(|candidate| candidate.heading == Some(Heading::Algorithm));
        match (algorithm.filter(|_| best.heading == Some(Heading::Vague)), &unsure[..]) {
            _ if best.heading == Some(Heading::Cube) => Ok(best.column),
            (Some(algorithm), _) if rivals.clone().all(|rival| rival.has_held_prose) => Ok(algorithm.column),
            (_, [_, _, ..]) => Err(unclear(unsure)),
            (_, &[only]) => {
                rival_of(only, cells, &self.names).map_or(Ok(only), |rival| Err(unclear(vec![only, rival])))
            }
            (_, []) => Ok(best.column),
        }
    }
}

impl Choice {
    /// The columns whose names suggest cubes. If there are none, any column with an unknown name may hold them.
    fn among(names: &[String]) -> Self {
        let candidate =
            |(column, name): (usize, &String)| Candidate { column, heading: Heading::of(name), has_held_prose: false };
        let mut all: Vec<_> = names.iter().enumerate().map(candidate).collect();
        all.retain(|candidate| candidate.heading != Some(Heading::Other));
        if all.iter().any(|candidate| candidate.heading.is_some()) {
            all.retain(|candidate| candidate.heading.is_some());
        }
        all.sort_by_key(|candidate| candidate.heading);
        match &all[..] {
            [] => Self::Impossible(Fault::unclear("No name in the header suggests cubes.".into())),
            [only] if only.heading == Some(Heading::Cube) => Self::Made(only.column),
            _ => Self::Open(all),
        }
    }
}

/// Another column that has a better claim than one whose cell, such as “RS3M”, may be moves only by accident. Moves that
/// solve that cell's cube are no rival, as they show that it was meant.
fn rival_of(unsure: usize, cells: &[String], names: &[String]) -> Option<usize> {
    let cube = cells[unsure].parse::<Cube>().ok()?;
    (0..cells.len()).find(|&column| {
        Heading::of(&names[column]) != Some(Heading::Other)
            && Content::of(&cells[column]) >= Content::Moves
            && !cells[column].parse().is_ok_and(|moves: Turns| cube.after_all(&moves).is_solved())
    })
}

/// Whether these cells are the names of columns.
fn is_header(names: &[String], is_wary: bool) -> bool {
    let best = names.iter().filter_map(|name| Heading::of(name)).min();
    let is_number = |name: &String| name.starts_with(|digit: char| digit.is_ascii_digit());
    let is_name = |name: &String| Content::of(name) == Content::Prose && !is_number(name);
    let is_cube = |name: &String| Content::of(name) >= Content::Moves;
    let named = || names.iter().filter(|name| !name.is_empty());
    match best {
        Some(Heading::Cube) if is_wary => named().filter(|name| is_name(name)).count() > 1 && !named().any(is_cube),
        Some(Heading::Cube) => !named().any(is_cube),
        None => false,
        Some(_) if is_wary => false,
        // These words are common, so the other cells must look like names too, and not like data with a gap in it.
        Some(Heading::Other) => named().count() > 1 && named().all(|name| is_name(name) || Heading::of(name).is_some()),
        Some(_) => !named().any(is_cube) && !named().next().is_some_and(is_number),
    }
}

fn is_same(name: &str, wanted: &str) -> bool {
    !name.is_empty() && name.to_lowercase() == wanted.trim_matches(cell::is_blank).to_lowercase()
}

/// Some columns, by their names or else their numbers.
fn listed(names: &[String], columns: impl IntoIterator<Item = usize>) -> String {
    const MOST: usize = 12;
    words::list(columns.into_iter().take(MOST).map(|column| match &*names[column] {
        "" => format!("column {}", column + 1),
        name => format!("“{}”", printable(name, 30)),
    }))
}
