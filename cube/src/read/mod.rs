//! Reads cubes and moves from text, as people really write it. The page, the command and the library share it.
//!
//! Where two readings are plausible, the text is refused and the message names both.
//!
//! ```
//! use rubik_cube::read;
//!
//! let typed = read::any("1. [R, U]2 // two commutators")?;
//! let pasted = read::any(&typed.stickers.to_string().to_lowercase())?;
//! assert_eq!(pasted.cube()?, "R U R’ U’ RUR'U'".parse()?);
//! # Ok::<(), rubik_cube::Error>(())
//! ```

mod asides;
mod batch;
mod cells;
mod facelets;
mod link;
mod net;
mod notation;
mod puzzle;
mod reid;
mod target;
mod tidy;
mod timer;

use std::str::FromStr;

use crate::geometry::Matrix;
use crate::words::Names;
use crate::{Cube, Error, ErrorKind, Face, Layers, Move, Scheme, Stickers, Turn, Turns, diagnosis};

pub use batch::{Batch, Column, Row};
use cells::Cells;
pub use target::target;
use tidy::Tidy;

/// The longest text that is read, in bytes.
pub const MAX_BYTES: usize = 1_000_000;

/// The most moves that a text may make, once its repeats and commutators are written out.
pub const MAX_MOVES: usize = 100_000;

/// How deeply brackets may nest.
pub const MAX_NESTING: usize = 64;

/// Text that begins with this is moves, whatever else it looks like.
const MOVES_LABEL: &str = "Moves:";

/// What a text shows, which may be an impossible cube or a doubtful one: [`Self::cube`] decides.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The stickers, with the centres wherever the text leaves them.
    pub stickers: Stickers,
    /// The real colours of [`Self::stickers`], if the text names them.
    pub scheme: Option<Scheme>,
    /// The moves, if the text is moves.
    pub moves: Option<Vec<Move>>,
    symbols: Option<Box<[String; 6]>>,
    could_be_moves: bool,
    /// Why measured colours may have been read wrongly.
    doubt: Option<Box<Error>>,
}

impl Reading {
    /// The cube as it is held, or why it is impossible and how to mend it, in the text's own names for the colours.
    pub fn cube(&self) -> Result<Cube, Error> {
        Cube::admit(&self.sure_stickers()?).ok_or_else(|| {
            let error = diagnosis::explain(&self.stickers, &self.names());
            if self.could_be_moves { with_other_reading(error) } else { error }
        })
    }

    /// The real colours of [`Self::cube`], whose colours are named by its centres.
    pub fn cube_scheme(&self) -> Option<Scheme> {
        self.scheme.map(|scheme| scheme.by_centres(&self.stickers))
    }

    fn names(&self) -> Names {
        Names { scheme: self.scheme, symbols: self.symbols.clone() }
    }

    fn sure_stickers(&self) -> Result<Stickers, Error> {
        self.doubt.as_deref().cloned().map_or(Ok(self.stickers), Err)
    }

    fn of_stickers(stickers: Stickers, Names { scheme, symbols }: Names) -> Self {
        Self { stickers, scheme, moves: None, symbols, could_be_moves: false, doubt: None }
    }

    fn of_moves(moves: Vec<Move>) -> Self {
        let reading = Self::of_stickers(Stickers::SOLVED.after_all(&moves), Names::new(None));
        Self { moves: Some(moves), ..reading }
    }
}

/// Reads moves, stickers, pieces or a link, whichever the text is. No text at all is the solved cube.
pub fn any(text: &str) -> Result<Reading, Error> {
    if let Some(reading) = facelets::plain(text) {
        return Ok(Reading { could_be_moves: reading.scheme.is_none(), ..reading });
    }
    read_with(text, &|tidy| {
        if let Some(cells) = Cells::balanced(tidy).or_else(|| Cells::with_stray_comment(tidy)) {
            return facelets::read(&cells);
        }
        let label = tidy.text.trim_start().get(..MOVES_LABEL.len());
        let is_labelled = label.is_some_and(|label| label.eq_ignore_ascii_case(MOVES_LABEL));
        asides::blank(tidy)?;
        let written = notation::parse(tidy);
        if !is_labelled && let Some(stickers) = stickers_in(tidy, written.as_ref().err()) {
            return stickers;
        }
        let written = written?;
        let list = written.as_list().filter(|_| !is_labelled && !tidy.is_standard);
        let reading = Reading::of_moves(written.moves);
        // A scramble and its solution are no list.
        list.filter(|_| !reading.stickers.is_solved()).map_or(Ok(reading), Err)
    })
}

/// The reading of the text as pieces or as stickers, if it is either. It may be moves as well, or have this `fault`.
fn stickers_in(tidy: &Tidy, fault: Option<&Error>) -> Option<Result<Reading, Error>> {
    if let Some(stickers) = reid::read(&tidy.text) {
        let reading = stickers.map(|stickers| Reading::of_stickers(stickers, Names::new(None)));
        return Some(reading.map_err(|error| if fault.is_none() { with_other_reading(error) } else { error }));
    }
    let cells = Cells::of(tidy);
    match fault {
        None if cells.are_letters() => Some(
            facelets::read(&cells)
                .map(|reading| Reading { could_be_moves: true, ..reading })
                .map_err(with_other_reading),
        ),
        None => cells.are_stickers().then(|| facelets::read(&cells)),
        Some(fault) => (fault.kind != ErrorKind::Limit && cells.resemble_stickers()).then(|| facelets::read(&cells)),
    }
}

/// Reads the text as moves from solved, whatever else it looks like.
pub fn scramble(text: &str) -> Result<Reading, Error> {
    moves(text).map(Reading::of_moves)
}

/// Reads the text as 54 stickers or as 20 pieces, whatever else it looks like.
pub fn facelets(text: &str) -> Result<Reading, Error> {
    if let Some(reading) = facelets::plain(text) {
        return Ok(reading);
    }
    read_with(text, &|tidy| {
        if let Some(cells) = Cells::balanced(tidy) {
            return facelets::read(&cells);
        }
        asides::blank(tidy)?;
        match reid::read(&tidy.text) {
            Some(stickers) => Ok(Reading::of_stickers(stickers?, Names::new(None))),
            None => facelets::read(&Cells::of(tidy)),
        }
    })
}

/// Reads moves, with their repeats and commutators written out.
pub fn moves(text: &str) -> Result<Vec<Move>, Error> {
    Ok(written(text)?.moves)
}

/// Reads moves in the NISS notation of fewest-moves solving, where those in round brackets were found on the inverse
/// cube. They are undone, last first, after all the others.
///
/// ```
/// use rubik_cube::read;
///
/// assert_eq!(read::niss("R (U F) D (L2)")?, read::moves("R D L2 F' U'")?);
/// # Ok::<(), rubik_cube::Error>(())
/// ```
pub fn niss(text: &str) -> Result<Vec<Move>, Error> {
    let notation::Written { moves, bracketed, .. } = written(text)?;
    let (mut sequence, mut next) = (Vec::with_capacity(moves.len()), 0);
    for group in &bracketed {
        sequence.extend(&moves[next..group.start]);
        next = group.end;
    }
    sequence.extend(&moves[next..]);
    sequence.extend(bracketed.into_iter().flatten().rev().map(|index| moves[index].inverse()));
    Ok(sequence)
}

/// The cube to go on from in NISS. The bracketed moves are undone, last first, before the scramble, so that the pieces
/// which they have solved stay in their places.
///
/// ```
/// use rubik_cube::read;
///
/// assert_eq!(read::niss_position("R (U F) D (L2)")?.moves, Some(read::moves("L2 F' U' R D")?));
/// # Ok::<(), rubik_cube::Error>(())
/// ```
pub fn niss_position(text: &str) -> Result<Reading, Error> {
    let mut sequence = niss(text)?;
    sequence.rotate_right(written(text)?.bracketed.into_iter().flatten().count());
    Ok(Reading::of_moves(sequence))
}

fn written(text: &str) -> Result<notation::Written, Error> {
    read_with(text, &|tidy| {
        asides::blank(tidy)?;
        notation::parse(tidy)
    })
}

/// The face turns that do to the pieces what `moves` do, with each face named as it was held at the start.
///
/// ```
/// use rubik_cube::read;
///
/// assert_eq!(read::face_turns(&read::moves("y R M")?).to_string(), "B F' B");
/// # Ok::<(), rubik_cube::Error>(())
/// ```
pub fn face_turns(moves: &[Move]) -> Turns {
    let (mut turns, mut to_start) = (Vec::new(), Matrix::IDENTITY);
    for &movement in moves {
        // Whatever carries the centres along is a rotation, with the layers that stay behind turned back.
        let near = movement.turn.transformed(to_start);
        let far = Turn::new(Face::opposite(near.face()), near.quarters());
        match movement.layers {
            Layers::Face => turns.push(near),
            Layers::Wide => turns.push(far),
            Layers::Slice => turns.extend([near.inverse(), far]),
            Layers::All => {}
        }
        if movement.layers != Layers::Face {
            to_start = movement.matrix().inverse().then(to_start);
        }
    }
    Turns(turns)
}

/// Checks the length, opens a link, tidies the characters, and makes any error point into the original text.
fn read_with<T>(text: &str, reader: &dyn Fn(&mut Tidy) -> Result<T, Error>) -> Result<T, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(ErrorKind::Limit, "The text is longer than the limit of 1 MB."));
    }
    let mut tidy = link::open(text)?.unwrap_or_else(|| Tidy::new(text));
    reader(&mut tidy).map_err(|error| tidy.locate(error, text))
}

/// Adds how to force the other reading, if the letters do not even add up to a cube.
fn with_other_reading(mut error: Error) -> Error {
    if matches!(error.kind, ErrorKind::Length | ErrorKind::Counts) {
        error.message += &format!(" If these letters are moves, write “{MOVES_LABEL}” before them.");
        error.could_be_moves = true;
    }
    error
}

impl FromStr for Turns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(face_turns(&moves(text)?))
    }
}

impl FromStr for Stickers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        any(text)?.sure_stickers()
    }
}

impl FromStr for Cube {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        any(text)?.cube()
    }
}
