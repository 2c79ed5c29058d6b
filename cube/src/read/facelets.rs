//! Turns cells into stickers: puts them in order, and decides which colour each symbol stands for.

use super::cells::{self, Cells, Kind};
use super::{Reading, net};
use crate::words::{self, Names, printable};
use crate::{Colour, Error, ErrorKind, Face, Scheme, Sticker, Stickers, repair, scan};

/// The coloured squares and circles among the emoji, in the order of [`Colour::ALL`].
const EMOJI: [[&str; 2]; 6] = [["⬜", "⚪"], ["🟥", "🔴"], ["🟩", "🟢"], ["🟨", "🟡"], ["🟧", "🟠"], ["🟦", "🔵"]];

/// The colour that each byte stands for.
type Alphabet = [Option<Face>; 256];

/// The reading of text that is exactly 54 of the letters URFDLB, or of WRGYOB. Programs write these by the million.
pub(super) fn plain(text: &str) -> Option<Reading> {
    const ALPHABETS: &[Alphabet; 2] = &{
        let (mut alphabets, mut index) = ([[None; 256]; 2], 0);
        while index < Face::ALL.len() {
            alphabets[0][Face::ALL[index].letter() as usize] = Some(Face::ALL[index]);
            alphabets[1][Colour::ALL[index].letter() as usize] = Some(Face::ALL[index]);
            index += 1;
        }
        alphabets
    };
    let letters: &[u8; Sticker::COUNT] = text.trim_ascii().as_bytes().try_into().ok()?;
    ALPHABETS.iter().zip([None, Some(Scheme::STANDARD)]).find_map(|(alphabet, scheme)| {
        let mut stickers = Stickers::SOLVED;
        for (colour, &letter) in stickers.0.iter_mut().zip(letters) {
            *colour = alphabet[usize::from(letter)]?;
        }
        Some(Reading::of_stickers(stickers, Names::new(scheme)))
    })
}

pub(super) fn read(cells: &Cells) -> Result<Reading, Error> {
    let order = order(cells)?;
    if cells.kind == Kind::Hex {
        return measured(cells, &order);
    }
    let written = cells.names();
    let centres = Face::ALL.into_iter().filter_map(|face| order.get(Sticker::on(face, 1, 1).index()));
    let (alphabet, names) = alphabet(cells, centres.map(|&cell| &written[cell]).collect());
    let colour = |cell: &usize| alphabet.iter().find(|(name, _)| *name == written[*cell]).map(|&(_, colour)| colour);
    let colours: Vec<_> = order.iter().map(colour).collect();
    let strays: Vec<_> = (0..order.len()).filter(|&index| colours[index].is_none()).collect();
    let mut error = match strays.first() {
        None if order.len() == Sticker::COUNT => {
            return Ok(Reading::of_stickers(Stickers::from_fn(|at| colours[at.index()].unwrap_or(Face::U)), names));
        }
        Some(&first) if order.len() == Sticker::COUNT => {
            let (stray, six) = (cells.text(order[first]), words::list(Face::ALL.map(|colour| names.of(colour))));
            let message = format!("“{}” is not one of this cube's six colours, {six}.", printable(stray, 20));
            let stickers = Sticker::all().filter(|sticker| strays.contains(&sticker.index())).collect();
            Error { stickers, ..Error::new(ErrorKind::Counts, message).at(cells.places[order[first]].clone()) }
        }
        _ => wrong_length(order.len()),
    };
    error.repairs = repair::of_list(&colours, &names);
    if error.kind == ErrorKind::Length {
        error.place = likely_fault(&colours, &error).map(|index| cells.places[order[index]].clone());
    }
    Err(error)
}

fn wrong_length(count: usize) -> Error {
    let count = if count < cells::MOST { count.to_string() } else { format!("at least {count}") };
    Error::new(ErrorKind::Length, format!("A cube has 54 stickers, but this has {count}."))
}

/// Where a list of the wrong length parts from its only repair.
fn likely_fault(colours: &[Option<Face>], error: &Error) -> Option<usize> {
    let [repair] = &error.repairs[..] else { return None };
    let agreeing = colours.iter().zip(repair.stickers.0).take_while(|(listed, mended)| **listed == Some(*mended));
    Some(agreeing.count().min(colours.len() - 1))
}

/// The cell for each sticker. They are in Kociemba's order, unless they have labels or the shape of a net.
fn order(cells: &Cells) -> Result<Vec<usize>, Error> {
    let (places, labels) = (&cells.places, &cells.tidy.labels);
    if labels.is_empty() {
        return Ok(net::order(&cells.tidy.text, places)?.unwrap_or_else(|| (0..places.len()).collect()));
    }
    // Anything before the first label counts towards the first face, which makes that too long.
    let face_of = |cell: usize| labels.iter().rfind(|(start, _)| *start < places[cell].start).unwrap_or(&labels[0]).1;
    let mut order = Vec::new();
    for face in Face::ALL {
        let on_face: Vec<_> = (0..places.len()).filter(|&cell| face_of(cell) == face).collect();
        if on_face.len() != 9 {
            let message = format!("A face has 9 stickers, but the {} face has {}.", words::face(face), on_face.len());
            let place =
                on_face.first().zip(on_face.last()).map(|(&first, &last)| places[first].start..places[last].end);
            return Err(Error { place, ..Error::new(ErrorKind::Length, message) });
        }
        order.extend(on_face);
    }
    Ok(order)
}

/// The colour that each of the six commonest names stands for, and what to call the colours in messages.
fn alphabet(cells: &Cells, centres: Vec<&String>) -> (Vec<(String, Face)>, Names) {
    let mut six: Vec<_> = cells.kinds().into_iter().take(Face::ALL.len()).map(|(name, _)| name).collect();
    let meaning = |six: &[String], is_called: &dyn Fn(Face, &str) -> bool| {
        let colour = |name: &String| Some((name.clone(), Face::ALL.into_iter().find(|&face| is_called(face, name))?));
        let alphabet: Vec<_> = six.iter().map(colour).collect::<Option<_>>()?;
        let is_first = |index: usize| alphabet[..index].iter().all(|(_, colour)| *colour != alphabet[index].1);
        (0..alphabet.len()).all(is_first).then_some(alphabet)
    };
    let is_letter = |name: &str, letter: char| name.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]));
    if let Some(alphabet) = meaning(&six, &|face, name| is_letter(name, face.letter())) {
        return (alphabet, Names::new(None));
    }
    let is_colour = |face: Face, name: &str| {
        let colour = Colour::ALL[face.index()];
        name == colour.name() || is_letter(name, colour.letter()) || EMOJI[face.index()].contains(&name)
    };
    if let Some(alphabet) = meaning(&six, &is_colour) {
        return (alphabet, Names::new(Some(Scheme::STANDARD)));
    }
    // Any other symbols take the colours of the faces where they are the centres, as far as they can.
    for face in Face::ALL.into_iter().take(six.len()) {
        let centre = centres.get(face.index()).copied();
        if let Some(found) = six[face.index()..].iter().position(|name| Some(name) == centre) {
            six.swap(face.index(), face.index() + found);
        }
    }
    let symbols = Face::ALL.map(|face| six.get(face.index()).map_or("?".into(), |name| printable(name, 20)));
    (six.into_iter().zip(Face::ALL).collect(), Names { scheme: None, symbols: Some(Box::new(symbols)) })
}

/// Fits six colours to 54 measured ones.
fn measured(cells: &Cells, order: &[usize]) -> Result<Reading, Error> {
    let colour = |&cell: &usize| {
        cells::hex(cells.text(cell)).ok_or_else(|| {
            let message = format!("“{}” is not a hex colour, such as #c41e3a.", printable(cells.text(cell), 20));
            Error::new(ErrorKind::Notation, message).at(cells.places[cell].clone())
        })
    };
    let colours: Vec<_> = order.iter().map(colour).collect::<Result<_, _>>()?;
    let fitted = scan::fit(&colours.try_into().map_err(|_| wrong_length(order.len()))?);
    let doubt = fitted.accept().err().map(Box::new);
    Ok(Reading { doubt, ..Reading::of_stickers(fitted.stickers, Names::new(Some(fitted.scheme))) })
}
