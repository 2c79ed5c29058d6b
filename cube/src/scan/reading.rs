//! The likeliest legal cube for some colours, and how far to trust it.

use super::contest::{Candidate, Contest, HOPELESS_STRAIN};
use super::palette::leads;
use super::{Evidence, Rgb, Side};
use crate::{Cube, Error, ErrorKind, Face, Repair, Scheme, Sticker, Stickers};

/// The most that the stickers of a sure reading may cost, together, over their cheapest colours. It allows for one
/// sticker that is plainly wrong, but not for two.
const SURE_STRAIN: f32 = 19.0;
/// A sticker is marked unless its colour is cheaper than any other by this much.
const PLAIN_LEAD: f32 = 1.0;
/// How many cubes a refusal offers.
const MOST_REPAIRS: usize = 8;

/// How far a [`Reading`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No other cube comes close.
    Sure,
    /// Another cube fits nearly as well, or some stickers do not look like the colours that they must have.
    Doubtful,
    /// No other cube comes close, and this one has a piece twisted, flipped or swapped by hand.
    Reassembled,
    /// No cube looks like this. A face may be missing, repeated or sideways.
    Misfit,
}

/// What a scan shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The likeliest stickers, named by the centres. Each piece is there once, but they may not be solvable.
    pub stickers: Stickers,
    /// The names of the centres' colours.
    pub scheme: Scheme,
    /// The stickers that a person should check.
    pub doubtful: Vec<Sticker>,
    /// How far to trust it.
    pub verdict: Verdict,
    /// Other solvable cubes that fit nearly as well, likeliest first.
    pub rivals: Vec<Stickers>,
    /// What the stickers cost, together, over the colours that they look most like. A plainly wrong one costs about 14.
    pub strain: f32,
    /// Whether [`fit`] had to move or turn some faces, which makes the verdict [`Verdict::Misfit`].
    pub is_rearranged: bool,
}

/// Reads 54 colours, in the order of [`Sticker`], as the likeliest legal cube.
///
/// ```
/// use rubik_cube::scan::{Verdict, fit};
/// use rubik_cube::{Scheme, Stickers};
///
/// let stickers: Stickers = "R U F".parse()?;
/// let in_dim_light = stickers.0.map(|face| Scheme::STANDARD[face].rgb().map(|channel| channel / 2));
/// let reading = fit(&in_dim_light);
/// assert_eq!((reading.stickers, reading.verdict), (stickers, Verdict::Sure));
/// # Ok::<(), rubik_cube::Error>(())
/// ```
pub fn fit(colours: &[Rgb; Sticker::COUNT]) -> Reading {
    let candidates = Contest::run(&Evidence::of(colours), true);
    let (reading, best) = (judge(&candidates[0], &candidates), &candidates[0]);
    let labels = &best.fit.labels.0;
    let placed = best.arrangement.place(labels);
    let moved: Vec<_> = Sticker::all().filter(|at| placed[at.index()] != labels[at.index()]).collect();
    if moved.is_empty() {
        return reading;
    }
    Reading { is_rearranged: reading.verdict != Verdict::Misfit, verdict: Verdict::Misfit, doubtful: moved, ..reading }
}

/// Every cube that six faces can make, likeliest first, held with white on top and, if it can be, green in front.
///
/// There is always at least one reading. When there are several, none is sure.
///
/// ```
/// use rubik_cube::scan::assemble;
/// use rubik_cube::{Scheme, Stickers};
///
/// let stickers: Stickers = "R U F' L2 D B R' U2 F".parse()?;
/// let mut sides = [3, 0, 5, 1, 4, 2].map(|face| {
///     std::array::from_fn(|square| Scheme::STANDARD[stickers.0[9 * face + square]].rgb())
/// });
/// sides[2].reverse(); // Upside down.
/// assert_eq!(assemble(&sides)[0].stickers, stickers);
/// # Ok::<(), rubik_cube::Error>(())
/// ```
pub fn assemble(sides: &[Side; 6]) -> Vec<Reading> {
    Evidence::of(sides.as_flattened()).readings()
}

impl Evidence {
    /// Every cube that fits, as [`assemble`] lists them.
    pub fn readings(&self) -> Vec<Reading> {
        let candidates = Contest::run(self, false);
        candidates.iter().map(|candidate| judge(candidate, &candidates)).collect()
    }
}

/// Decides how far to believe one of the candidates that are left.
fn judge(candidate: &Candidate, all: &[Candidate]) -> Reading {
    let Candidate { stickers, scheme, ref fit, .. } = *candidate;
    let others = || all.iter().filter(|other| other.stickers != stickers);
    let leads = candidate.arrangement.place(&leads(&fit.costs, &fit.labels));
    let verdict = match fit.strain() {
        ..=SURE_STRAIN if all.len() == 1 && candidate.is_solvable => Verdict::Sure,
        ..=SURE_STRAIN if all.len() == 1 => Verdict::Reassembled,
        ..=HOPELESS_STRAIN => Verdict::Doubtful,
        _ => Verdict::Misfit,
    };
    let is_doubtful = |&sticker: &Sticker| {
        leads[sticker.index()] < PLAIN_LEAD || others().any(|other| other.stickers[sticker] != stickers[sticker])
    };
    let rivals = others().filter(|other| other.is_solvable).map(|other| other.stickers).collect();
    let doubtful = Sticker::all().filter(is_doubtful).collect();
    Reading { stickers, scheme, doubtful, verdict, rivals, strain: fit.strain(), is_rearranged: false }
}

impl Reading {
    /// The stickers, if they can be used without asking.
    ///
    /// # Errors
    /// [`ErrorKind::Doubtful`], with the likeliest cubes as repairs.
    pub fn accept(&self) -> Result<Stickers, Error> {
        let message = match self.verdict {
            Verdict::Sure | Verdict::Reassembled => return Ok(self.stickers),
            Verdict::Doubtful => "Some of these colours could be read in two ways. Check them against the cube.",
            Verdict::Misfit if self.is_rearranged => {
                "These colours make a cube only if some faces are moved or turned."
            }
            Verdict::Misfit => "These colours fit no cube well. A face may be repeated, out of order or sideways.",
        };
        let offer = |(rank, &stickers): (usize, &Stickers)| {
            let (up, front) = (self.scheme[Face::U], self.scheme[Face::F]);
            let message = match rank {
                0 if self.is_rearranged => format!("Arrange the faces to fit, with {up} on top and {front} in front."),
                0 => "Take the likeliest reading.".to_owned(),
                _ => "Take a less likely reading.".to_owned(),
            };
            Some(Repair::new(Cube::from_pieces(crate::Pieces::showing(&stickers)?)?, message))
        };
        let cubes = [&self.stickers].into_iter().chain(&self.rivals);
        let repairs = cubes.enumerate().filter_map(offer).take(MOST_REPAIRS).collect();
        Err(Error { stickers: self.doubtful.clone(), repairs, ..Error::new(ErrorKind::Doubtful, message) })
    }
}
