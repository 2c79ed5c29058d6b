//! A cube that is written over several lines: a net, a face to a line, or a row of a face to a line.

use crate::read::cells::{Cells, FACE, Kind};
use crate::read::tidy::Tidy;
use crate::read::{any, asides};

/// How many stickers each line has.
const NET: &[usize] = &[3, 3, 3, 12, 12, 12, 3, 3, 3];
const SHAPES: [&[usize]; 3] = [NET, &[FACE; 6], &[3; 18]];

/// No line of a block is longer than this, in bytes, even with a terminal's colours in it.
const LONGEST_LINE: usize = 1000;

/// The lines so far that may be one cube.
pub struct Block {
    /// Those that hold stickers.
    rows: Vec<Stripe>,
    /// Whether it begins as only a cube does, so that the rest is worth waiting for.
    is_evident: bool,
}

/// One line of stickers.
struct Stripe {
    count: usize,
    text: String,
    could_be_moves: bool,
}

impl Stripe {
    /// The stickers in a line, after any label of a face. A border or a label alone has none.
    fn of(line: &str) -> Option<Self> {
        if line.len() > LONGEST_LINE {
            return None;
        }
        let mut tidy = Tidy::new(line);
        tidy.blank(0..label(&tidy.text).unwrap_or(0));
        let words = tidy.text.split_whitespace().count();
        let mut cells = Cells::of(&tidy);
        // So few words are not known for colours until the whole cube is there.
        if cells.kind == Kind::Symbols
            && cells.places.len() > 13
            && tidy.text.split_whitespace().all(|word| word.len() > 2)
        {
            return Some(Self { count: words, text: tidy.text.clone(), could_be_moves: false });
        }
        cells.places.retain(|place| &tidy.text[place.clone()] != "-");
        let (count, letters) = (cells.places.len(), cells.letters().len());
        let is_marked = cells.kind == Kind::Symbols && letters > 0 && count - letters > usize::from(count >= FACE);
        (!is_marked).then(|| Self { count, could_be_moves: any(line).is_ok(), text: tidy.text.clone() })
    }
}

/// The length of the `Up:` or `F =` that starts the text.
fn label(text: &str) -> Option<usize> {
    let end = text.find([':', '='])?;
    asides::face_called(text[..end].trim_matches([' ', '"', '\'', '{'])).map(|_| end + 1)
}

impl Block {
    /// The block that this line could be the first of.
    pub fn begun_by(line: &str) -> Option<Self> {
        // This is the quick way out for nearly all moves.
        if line.contains('\'') && !line.contains("',") {
            return None;
        }
        let (first, is_labelled) = (Stripe::of(line)?, label(line).is_some());
        let tidy = Tidy::new(&first.text);
        let cells = Cells::of(&tidy);
        let is_evident = match first.count {
            0 if is_labelled => true,
            // The command's own nets are indented and spaced as no scramble is.
            3 => tidy.text.starts_with("         ") && tidy.text.trim().len() >= "U  U  U".len(),
            FACE => {
                is_labelled
                    || !first.could_be_moves
                        && (cells.kind != Kind::Symbols || cells.are_initials() && cells.outside_six() == 0)
            }
            count if count.abs_diff(FACE) == 1 && !(first.could_be_moves && line.trim().contains(' ')) => false,
            _ => return None,
        };
        Some(Self { rows: Vec::from_iter((first.count > 0).then_some(first)), is_evident })
    }

    /// Adds the line, if it continues the block. A row may be one sticker out, so that a slip is reported once.
    pub fn extend(&mut self, line: &str) -> bool {
        let Some(row) = Stripe::of(line) else { return false };
        let is_spaced = |row: &Stripe| row.text.trim().contains(' ');
        let is_restyled = matches!(&self.rows[..], [first] if row.count > 0 && is_spaced(first) != is_spaced(&row));
        let is_in_a_face = matches!(self.rows.iter().map(|row| row.count).sum::<usize>() % FACE, 2..=7);
        if is_restyled || is_in_a_face && label(line).is_some() {
            return false;
        }
        if row.count > 0 {
            self.rows.push(row);
            if self.shapes().next().is_none() {
                self.rows.pop();
                return false;
            }
        }
        true
    }

    fn shapes(&self) -> impl Iterator<Item = &'static [usize]> {
        SHAPES
            .into_iter()
            .filter(|shape| self.rows.len() <= shape.len() && self.errors(shape).sum::<usize>() <= 2)
            .filter(|shape| self.errors(shape).all(|error| error <= 1))
    }

    /// By how many stickers each row differs from the shape.
    fn errors(&self, shape: &[usize]) -> impl Iterator<Item = usize> {
        self.rows.iter().zip(shape).map(|(row, &count)| row.count.abs_diff(count))
    }

    pub fn is_complete(&self) -> bool {
        self.shapes().any(|shape| shape.len() == self.rows.len())
    }

    /// Whether the next line should be waited for, at the risk that whoever writes it is waiting for an answer.
    pub fn is_worth_waiting_for(&self) -> bool {
        self.is_net() || self.is_evident && self.shapes().any(|shape| self.errors(shape).all(|error| error == 0))
    }

    fn is_net(&self) -> bool {
        self.rows.len() > 3 && self.shapes().any(|shape| shape == NET)
    }

    /// Whether the lines are one cube, whole or not, rather than short scrambles that happen to have its shape.
    pub fn is_one_cube(&self) -> bool {
        let text: String = self.rows.iter().flat_map(|row| [&row.text, " "]).collect();
        let tidy = Tidy::new(&text);
        let cells = Cells::of(&tidy);
        let is_mostly_stickers = 2 * self.rows.iter().filter(|row| row.could_be_moves).count() < self.rows.len();
        let has_six_colours = || cells.kind == Kind::Hex || cells.kinds().len() > 1 && cells.outside_six() <= 2;
        self.is_net() && has_six_colours()
            || cells.letters().len() >= 3 * FACE && cells.has_centres_in_place()
            || self.is_complete() && (is_mostly_stickers && has_six_colours() || text.parse::<crate::Cube>().is_ok())
    }
}
