//! What to ask the person to show.

use std::fmt;

use rubik_cube::geometry::{Matrix, Vector};
use rubik_cube::scan::Reading;
use rubik_cube::{Colour, Face, Sticker, words};

/// What a scan needs to see next. It prints as a request. Faces are called after the colours of their centres.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// These faces have not been seen.
    Faces(Vec<Colour>),
    /// Several cubes fit, and one view of these one, two or three faces would tell them apart.
    View(Vec<Colour>),
    /// What has been seen is not one cube.
    Everything,
    /// Photos show the mirror image of the usual colour scheme, which is likelier to be a selfie than a rare cube.
    Unmirrored,
}

impl Wanted {
    /// Why it is wanted, as a sentence.
    pub fn reason(&self) -> String {
        match self {
            Self::Faces(unseen) if unseen.len() == 6 => "No cube has been found.".into(),
            Self::Faces(unseen) if unseen.len() == 5 => "Only 1 of the 6 faces has been seen.".into(),
            Self::Faces(unseen) => format!("Only {} of the 6 faces have been seen.", 6 - unseen.len()),
            Self::View(_) => "The cube could be read in more than one way.".into(),
            Self::Everything => "The faces that have been seen do not make one cube.".into(),
            Self::Unmirrored => "The colours are in mirrored order, as a selfie shows them.".into(),
        }
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colours = match self {
            Self::Faces(colours) | Self::View(colours) => colours,
            Self::Everything => {
                return formatter.write_str("Show every face again, turning only the whole cube and never a layer.");
            }
            Self::Unmirrored => return formatter.write_str("Show the cube in pictures that are not mirrored."),
        };
        let names = words::list(colours.iter().map(|colour| colour.name().to_owned()));
        match (self, colours.len()) {
            (Self::Faces(_), 6) => formatter.write_str("Show the whole cube, in good light."),
            (Self::Faces(_), 1) => write!(formatter, "Show the face with the {names} centre."),
            (Self::Faces(_), _) => write!(formatter, "Show the faces with the {names} centres."),
            (_, 1) => write!(formatter, "Show the face with the {names} centre again, clear of glare and fingers."),
            (_, 2) => write!(formatter, "Show the faces with the {names} centres together, edge on."),
            _ => write!(formatter, "Show the faces with the {names} centres together, corner on."),
        }
    }
}

/// The view of the first reading that would rule out most of the others, and of those the one with fewest faces.
pub(crate) fn telling_view(readings: &[Reading]) -> Wanted {
    let best = &readings[0];
    let in_view = |towards: Vector| move |sticker: &Sticker| sticker.face().axis().dot(towards) > 0;
    let worth = |&towards: &Vector| {
        let stickers = || Sticker::all().filter(in_view(towards));
        let could_show = |other: &Reading, rotation: Matrix| {
            stickers()
                .all(|at| other.scheme[other.stickers[at.transformed(rotation)]] == best.scheme[best.stickers[at]])
        };
        let is_ruled_out = |other: &Reading| !Matrix::rotations().any(|rotation| could_show(other, rotation));
        // The likelier a rival is, the more it is worth ruling out. With no rival, the marked stickers need a look.
        let rivals = readings.iter().enumerate().skip(1).filter(|(_, other)| is_ruled_out(other));
        let marked = stickers().filter(|at| readings.len() == 1 && best.doubtful.contains(at)).count();
        (rivals.map(|(rank, _)| 1000 / rank).sum::<usize>() + marked, -towards.dot(towards))
    };
    let towards = Vector::homes().max_by_key(worth).unwrap_or(Face::U.axis());
    let faces = Face::ALL.into_iter().filter(|face| face.axis().dot(towards) > 0);
    Wanted::View(faces.map(|face| best.scheme[face]).collect())
}
