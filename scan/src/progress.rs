//! What the looks so far show, and what is still wanted.

use rubik_cube::geometry::{Matrix, Vector};
use rubik_cube::scan::{Reading, Verdict};
use rubik_cube::{Colour, Cube, Error, ErrorKind, Face, Repair, Scheme, Sticker};

use crate::Wanted;
use crate::group::{Group, Looks, SAME_FACE, TOLERANCES, choices, signature};
use crate::sketch::sketch;
use crate::wanted::telling_view;

/// How many ways of grouping the looks are fitted as a cube. This bounds the time.
const MOST_FITS: usize = 4;
/// Less strain than one plainly wrong sticker causes.
const SLIGHT_STRAIN: f32 = 10.0;
/// Exchanges left and right.
const MIRROR: Matrix = Matrix([Vector([-1, 0, 0]), Vector([0, 1, 0]), Vector([0, 0, 1])]);

/// How far a scan has got.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The colours seen so far, with white on top and green in front. Until the scan is sure they are only a sketch.
    pub colours: [Option<Colour>; Sticker::COUNT],
    /// The likeliest cube, once six faces have been seen.
    pub reading: Option<Reading>,
    /// What to show next, or `None` when the reading is sure.
    pub wanted: Option<Wanted>,
}

impl Progress {
    /// What some looks show, and how many times a cube was fitted to find that out.
    pub(crate) fn of(looks: Looks<'_>) -> (Self, usize) {
        let usual = looks.groups(SAME_FACE);
        let (mut best, mut tried) = (None::<Self>, Vec::new());
        for tolerance in TOLERANCES {
            let groups = if tolerance == SAME_FACE { usual.clone() } else { looks.groups(tolerance) };
            for six in choices(&groups) {
                if tried.len() == MOST_FITS || tried.contains(&signature(&six)) {
                    continue;
                }
                tried.push(signature(&six));
                let progress = Self::of_six(looks, &six);
                // Faces that were split only to make six must make a cube with ease, or else one is simply missing.
                let is_forced =
                    usual.len() < 6 && progress.reading.as_ref().is_some_and(|reading| reading.strain > SLIGHT_STRAIN);
                if !is_forced && best.as_ref().is_none_or(|best| progress.standing() > best.standing()) {
                    best = Some(progress);
                }
                // Other groupings are tried only to find a cube, and never to be rid of a doubt about one.
                if let Some(found) = best.take_if(|best| best.standing() == 2) {
                    return (found, tried.len());
                }
            }
        }
        (best.unwrap_or_else(|| Self::partial(looks, &usual)), tried.len())
    }

    /// 0 if no cube fits, 1 if one does but other looks contradict it, and 2 otherwise.
    fn standing(&self) -> u8 {
        match &self.reading {
            Some(reading) if reading.verdict != Verdict::Misfit => {
                1 + u8::from(self.wanted != Some(Wanted::Everything))
            }
            _ => 0,
        }
    }

    fn of_six(looks: Looks<'_>, six: &[&Group; 6]) -> Self {
        let mut readings = looks.evidence(six).readings();
        let wanted = match readings[0].verdict {
            Verdict::Misfit => Some(Wanted::Everything),
            _ if looks.contradict(six) => {
                readings[0].verdict = Verdict::Doubtful;
                Some(Wanted::Everything)
            }
            Verdict::Doubtful => Some(telling_view(&readings)),
            // Only photos can be mirrored. A camera's frames are not, and they are what advances the time.
            _ if is_mirrored(&readings[0]) && six.iter().all(|group| group.face.time == 0) => {
                readings[0].verdict = Verdict::Doubtful;
                Some(Wanted::Unmirrored)
            }
            Verdict::Sure | Verdict::Reassembled => None,
        };
        let reading = readings.swap_remove(0);
        Self { colours: reading.stickers.0.map(|face| Some(reading.scheme[face])), reading: Some(reading), wanted }
    }

    /// The progress while some faces are missing.
    fn partial(looks: Looks<'_>, groups: &[Group]) -> Self {
        // Six that make no cube include a repeat or a stray, which is likeliest to be the lightest.
        let colours = sketch(looks, &groups.iter().take(5).collect::<Vec<_>>());
        let unseen = Colour::ALL.into_iter().filter(|&name| colours[9 * name as usize + 4].is_none());
        Self { colours, reading: None, wanted: Some(Wanted::Faces(unseen.collect())) }
    }

    /// The cube and the colours of its centres, if the scan is sure of a solvable one.
    ///
    /// # Errors
    /// [`ErrorKind::Doubtful`] says what to show next, and has the likeliest cubes as repairs. A cube that has been
    /// twisted, flipped or swapped by hand gets the usual diagnosis.
    pub fn cube(&self) -> Result<(Cube, Scheme), Error> {
        match (&self.reading, &self.wanted) {
            (Some(reading), None) => {
                let letters: String = self.colours.iter().flatten().map(|colour| colour.letter()).collect();
                Ok((letters.parse()?, reading.scheme))
            }
            (reading, wanted) => {
                let mut doubt = reading.as_ref().and_then(|reading| reading.accept().err());
                if let (Some(Error { repairs, .. }), Some(Wanted::Unmirrored)) = (&mut doubt, wanted)
                    && let Some(cube) = repairs.first().map(|repair| repair.cube)
                {
                    let unmirrored = Repair::new(cube.transformed(MIRROR), "Undo the mirror.");
                    *repairs = vec![unmirrored, Repair::new(cube, "Take it as pictured, with orange on the right.")];
                }
                let message = wanted.as_ref().map(|wanted| format!("{} {wanted}", wanted.reason())).unwrap_or_default();
                Err(Error { message, ..doubt.unwrap_or(Error::new(ErrorKind::Doubtful, "")) })
            }
        }
    }
}

/// Whether a reading has the mirror image of the usual scheme, and would be another cube without the mirror.
fn is_mirrored(Reading { scheme, stickers, .. }: &Reading) -> bool {
    scheme.0 == Face::ALL.map(|face| Scheme::STANDARD[face.transformed(MIRROR)])
        && stickers.transformed(MIRROR) != *stickers
}
