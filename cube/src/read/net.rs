//! The cube unfolded as a cross, with U above F and D below it.

use std::ops::Range;

use crate::{Error, ErrorKind, Sticker};

/// The cells at `places` in `text`, line by line.
fn lines<'a>(text: &str, places: &'a [Range<usize>]) -> Vec<&'a [Range<usize>]> {
    places.chunk_by(|first, next| !text[first.end..next.start].contains('\n')).collect()
}

/// Whether the cells are the top of a net, and reach into its wide rows.
pub(super) fn is_begun(text: &str, places: &[Range<usize>]) -> bool {
    let lines = lines(text, places);
    lines.len() > 3 && lines[3].len() > 3 && lines[..3].iter().all(|line| line.len() == 3)
}

/// The cell for each sticker, if the cells have the shape of a net in all but a row or two.
pub(super) fn order(text: &str, places: &[Range<usize>]) -> Result<Option<Vec<usize>>, Error> {
    let lines = lines(text, places);
    let misfits = || lines.iter().zip(Sticker::net_rows()).filter(|(line, row)| line.len() != row.len());
    if lines.len() != 9 || misfits().count() > 2 {
        return Ok(None);
    }
    if let Some((line, row)) = misfits().next() {
        let message = format!("This row of the net needs {} stickers, but has {}.", row.len(), line.len());
        return Err(Error::new(ErrorKind::Length, message).at(line[0].start..line[line.len() - 1].end));
    }
    let mut order = vec![0; Sticker::COUNT];
    Sticker::net_rows().flatten().enumerate().for_each(|(cell, sticker)| order[sticker.index()] = cell);
    Ok(Some(order))
}
