//! Rows with no header. Each is one cube, or has one among cells that cannot be cubes.

use super::cell::{self, Content, Splitter};
use super::{Column, Fault};
use crate::read::{any, notation};
use crate::words::{self, printable};

#[derive(Default)]
pub struct List {
    /// What the last row of several cells showed. Without it, an empty cell would leave another to be taken for the cube.
    layout: Option<Layout>,
}

#[derive(Clone)]
struct Layout {
    separator: char,
    width: usize,
    column: Result<usize, Fault>,
}

impl List {
    /// The text of the row's cube.
    pub fn cube(&mut self, row: &str, wanted: Option<&Column>, splitter: &mut Splitter) -> Result<String, Fault> {
        let separator = cell::separator(row);
        let whole = || Ok(row.trim_matches(cell::is_blank).to_owned());
        let mut cells = match separator {
            Some(separator) => splitter.split(row, separator),
            None => vec![whole()?],
        };
        let column = match (wanted, separator) {
            (Some(Column::Numbered(number)), _) => number.get() - 1,
            (Some(Column::Named(name)), _) => {
                return Err(Fault::new(format!("No header above this row has a column “{}”.", printable(name, 30))));
            }
            (None, None) => return whole(),
            (None, Some(separator)) => match self.column(row, &cells, separator)? {
                Some(column) => column,
                None => return whole(),
            },
        };
        match cells.get(column) {
            None => Err(Fault::no_column(column, cells.len())),
            Some(cell) if cell.is_empty() => Err(Fault::new(format!("This row has nothing in column {}.", column + 1))),
            Some(_) => Ok(cells.swap_remove(column)),
        }
    }

    /// The column of the cube, or `None` if the separators are within one cube.
    fn column(&mut self, row: &str, cells: &[String], separator: char) -> Result<Option<usize>, Fault> {
        let filled: Vec<_> = (0..cells.len()).filter(|&column| !cells[column].is_empty()).collect();
        let is_one_move =
            |&column: &usize| any(&cells[column]).is_ok_and(|one| one.moves.is_some_and(|m| m.len() == 1));
        // Two or three cells of a spreadsheet are more likely columns than one move each.
        let is_sequence = (separator != '\t' || filled.len() > 3)
            && filled.len() > 1
            && filled.iter().take(MOST_CELLS).all(is_one_move);
        let is_prose_comma = separator == ',' && row.contains(", ");
        let layout = self.layout.as_ref().filter(|layout| (layout.separator, layout.width) == (separator, cells.len()));
        if let Some(layout) = layout.filter(|_| !(is_sequence && is_prose_comma)) {
            return layout.column.clone().map(Some);
        }
        if let [only] = filled[..] {
            return Ok(Some(only));
        }
        let contents: Vec<_> = cells.iter().take(MOST_CELLS).map(|cell| Content::of(cell)).collect();
        let holding = |least| (0..contents.len()).filter(|&column| contents[column] >= least).collect::<Vec<_>>();
        let is_stickers = || Content::of(row) == Content::Stickers && filled.len() >= 6;
        if is_sequence || holding(Content::Stickers).is_empty() && is_stickers() {
            return Ok(None);
        }
        let is_number = |cell: &String| !cell.contains(char::is_alphabetic);
        let column = match (&holding(Content::Stickers)[..], &holding(Content::Perhaps)[..]) {
            ([only], _) => Ok(*only),
            (_, []) => return Err(Fault::unclear("No cell of this row holds a cube.".into())),
            // With a space after each comma this may be a sentence, or moves of which some are mistyped.
            (_, [_]) if is_prose_comma && cells.iter().filter(|cell| !is_number(cell)).count() > 1 => return Ok(None),
            (_, [only]) => Ok(*only),
            (_, several) => match holding(Content::Moves)[..] {
                // A whole scramble, beside a letter or two that name a group or a case.
                [only] if !is_prose_comma && is_scramble(&cells[only]) && is_named(cells, several, only) => Ok(only),
                _ if is_prose_comma && any(row).is_err() => return Ok(None),
                _ => Err(Fault::unclear(format!(
                    "Columns {} could each hold a cube, or be parts of one. If they are one, join them with spaces.",
                    words::list(several.iter().take(12).map(|column| (column + 1).to_string()))
                ))),
            },
        };
        self.layout = Some(Layout { separator, width: cells.len(), column: column.clone() });
        column.map(Some)
    }
}

/// Only so many cells of a row are judged.
const MOST_CELLS: usize = 200;

/// Whether the `columns` other than the cube's hold only short names.
fn is_named(cells: &[String], columns: &[usize], cube: usize) -> bool {
    columns.iter().all(|&column| column == cube || cells[column].len() <= 4)
}

/// Whether the text is about as many moves as scramble a whole cube.
pub fn is_scramble(text: &str) -> bool {
    any(text).is_ok_and(|reading| reading.moves.is_some_and(|moves| notation::SCRAMBLE_LENGTHS.contains(&moves.len())))
}
