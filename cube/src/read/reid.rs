//! Michael Reid's notation, which names the piece in each of the 20 slots. Many optimal solvers read and write it.

use std::ops::Range;

use super::cells;
use crate::words::printable;
use crate::{Error, ErrorKind, Face, Sticker, Stickers};

/// The solved cube, which also gives the order of the slots and of the stickers in each.
const SLOTS: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
const SLOT_COUNT: usize = 20;

/// Fewer pairs of letters than this are more likely moves than the start of a cube.
const FEWEST: usize = 5;

/// The stickers that the text shows, or `None` if it is no attempt at this notation.
pub(super) fn read(text: &str) -> Option<Result<Stickers, Error>> {
    // Nearly all moves are ruled out here, before anything is allocated.
    if cells::words(text).take(FEWEST).filter(|word| faces(&text[word.clone()]).is_some()).count() + 2 < FEWEST {
        return None;
    }
    let words: Vec<_> = cells::words(text).collect();
    let word = |place: &Range<usize>| &text[place.clone()];
    let fits = |(place, slot): &(&Range<usize>, &str)| place.len() == slot.len() && faces(word(place)).is_some();
    let misfits: Vec<_> = words.iter().zip(SLOTS.split(' ')).filter(|pair| !fits(pair)).collect();
    let primes: Vec<_> = text.match_indices('\'').take(2).map(|(at, _)| at..at + 1).collect();
    let stray_prime = primes.first().filter(|_| !text.contains(", '") && !text.contains(",'"));
    // The last word may have been cut short.
    let repeated = (0..SLOT_COUNT.min(words.len() - 1))
        .filter(|&index| words[..index].iter().any(|earlier| word(earlier) == word(&words[index])))
        .count();
    let slips_allowed = if words.len() < SLOT_COUNT - 2 { 1 } else { 3 };
    let slips = misfits.len() + repeated + if stray_prime.is_some() { primes.len().pow(2) } else { 0 };
    if words.len() < FEWEST || words.len() != SLOT_COUNT && slips > slips_allowed || misfits.len() > 3 {
        return None;
    }
    if words.len() != SLOT_COUNT {
        let message = format!("Reid's notation names 20 pieces, but this has {}.", words.len());
        return Some(Err(Error::new(ErrorKind::Length, message)));
    }
    let fault = misfits.first().map(|&(place, slot)| {
        let (piece, kind) = (printable(word(place), 20), if slot.len() == 2 { "an edge" } else { "a corner" });
        (format!("“{piece}” is not {kind} in Reid's notation, such as {slot}."), place)
    });
    let fault = fault.or(stray_prime.map(|place| ("Reid's notation of pieces has no primes.".into(), place)));
    if let Some((message, place)) = fault {
        return Some(Err(Error::new(ErrorKind::Notation, message).at(place.clone())));
    }
    let mut stickers = Stickers::SOLVED;
    for (place, slot) in words.iter().zip(SLOTS.split(' ')) {
        let position = faces(slot)?.map(Face::axis).reduce(|sum, axis| sum + axis)?;
        for (face, colour) in faces(slot)?.zip(faces(word(place))?) {
            stickers[Sticker::at(position, face)?] = colour;
        }
    }
    Some(Ok(stickers))
}

/// Whether the text is several different edges or corners, as in the cycle `(UF UR UB)`.
pub(super) fn is_cycle(text: &str) -> bool {
    let is_piece = |word: &str| {
        let axes = faces(word).map(|faces| faces.fold(0u8, |axes, face| axes | 1 << (face.index() % 3)));
        axes.is_some_and(|axes| axes.count_ones() as usize == word.len()) && !word.contains(char::is_lowercase)
    };
    let words = || text.split([' ', ',']).filter(|word| !word.is_empty());
    let is_like_first = |word: &str| words().next().is_some_and(|first| first != word && first.len() == word.len());
    text.len() < 100 && words().nth(1).is_some() && words().all(is_piece) && words().skip(1).all(is_like_first)
}

/// The faces in a word of two or three face letters.
fn faces(word: &str) -> Option<impl Iterator<Item = Face>> {
    let faces = word.chars().map(|letter| Face::from_letter(letter.to_ascii_uppercase()));
    (matches!(word.len(), 2 | 3) && faces.clone().all(|face| face.is_some())).then(|| faces.flatten())
}
