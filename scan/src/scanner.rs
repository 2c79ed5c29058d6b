//! Gathers looks at a cube from any number of pictures.

use rubik_cube::scan::{Joint, edge_towards};
use serde::{Deserialize, Serialize};

use crate::find::{find_quickly, read_middle};
use crate::group::{Looks, add_joint};
use crate::look::Look;
use crate::{Picture, Progress, Sighting, find};

/// How much of a photo one frame of film is worth. It takes three to see a sticker well.
const FRAME_WEIGHT: f32 = 0.34;
/// Looks that are nearer than this are kept as one.
const SAME_LOOK: f32 = 0.25;
/// How many looks are kept. This bounds the time and the memory for a film of any length.
const MOST_LOOKS: usize = 60;
/// Fitting a cube takes longer than finding one, so in a film this many frames pass for each fit.
const FRAMES_PER_FIT: usize = 3;
/// A look with this much weight is not changed enough by more of the same to be worth a new fit.
const SETTLED: f32 = 2.0;

/// Everything that has been seen of one cube. It holds colours and no pictures, and can be stored with serde.
///
/// ```no_run
/// use rubik_scan::{Picture, Scanner};
///
/// let mut scanner = Scanner::default();
/// for path in ["one-corner.jpg", "opposite-corner.jpg"] {
///     scanner.add_photo(&Picture::open(path)?);
/// }
/// let (cube, scheme) = scanner.progress().cube()?;
/// println!("{cube}, with {} on top", scheme[rubik_cube::Face::U]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Scanner {
    looks: Vec<Look>,
    /// These call looks by their places in the list.
    joints: Vec<Joint>,
    /// How many frames of film have shown a cube.
    time: u32,
    #[serde(skip)]
    progress: Option<Progress>,
    /// Whether there have been new looks since the progress was worked out.
    #[serde(skip)]
    has_news: bool,
    /// How many more frames must pass before it is worked out again.
    #[serde(skip)]
    rest: usize,
}

impl Scanner {
    /// Looks for the cube in a photo, and adds what it shows.
    pub fn add_photo(&mut self, photo: &Picture<'_>) -> Option<Sighting> {
        find(photo).inspect(|sighting| self.add(sighting))
    }

    /// Adds what [`find`] found in a photo. Several photos can be searched at once in this way.
    pub fn add(&mut self, sighting: &Sighting) {
        self.gather(sighting, 1.0, sighting.is_certain());
        self.progress = None;
    }

    /// Looks for the cube in the next frame from a camera. That is quicker than for a photo, and counts for less.
    pub fn add_frame(&mut self, frame: &Picture<'_>) -> Option<Sighting> {
        self.rest = self.rest.saturating_sub(1);
        let sighting = find_quickly(frame).filter(|sighting| sighting.is_certain() || self.has_seen_cube())?;
        self.time = self.time.saturating_add(1);
        self.gather(&sighting, FRAME_WEIGHT, sighting.is_certain());
        Some(sighting)
    }

    /// Adds an upright face in the middle of the picture, `share` of its shorter side across, without looking for one.
    /// This serves when a person has lined up a cube that cannot be found.
    pub fn add_middle(&mut self, picture: &Picture<'_>, share: f32) -> Sighting {
        let sighting = read_middle(picture, share);
        self.time = self.time.saturating_add(1);
        self.gather(&sighting, 1.0, true);
        self.progress = None;
        sighting
    }

    /// Whether anything so far is certainly a cube. A plain, pale face counts only beside something that is.
    pub fn has_seen_cube(&self) -> bool {
        self.looks.iter().any(|look| look.is_certain)
    }

    /// What the pictures show together, and what is still wanted. It may lag a few frames behind a film.
    pub fn progress(&mut self) -> &Progress {
        self.progress.take_if(|_| self.has_news && self.rest == 0);
        let (looks, joints) =
            if self.has_seen_cube() { (&self.looks[..], &self.joints[..]) } else { Default::default() };
        self.progress.get_or_insert_with(|| {
            let (progress, fits) = Progress::of(Looks { looks, joints });
            (self.has_news, self.rest) = (false, FRAMES_PER_FIT * fits);
            progress
        })
    }

    fn gather(&mut self, sighting: &Sighting, weight: f32, is_certain: bool) {
        while self.looks.len() > MOST_LOOKS {
            self.forget_one();
        }
        let mut places: Vec<(usize, usize)> = Vec::new();
        for (at, seen) in sighting.faces.iter().take(3).enumerate() {
            let (place, quarters) = self.keep(Look::of(seen, weight, self.time, is_certain), &places);
            for (other, &(other_place, other_quarters)) in sighting.faces[..at].iter().zip(&places) {
                let edge = |from, to, quarters: usize| Some((edge_towards(from, to)? + 4 - quarters) % 4);
                let edges = edge(seen.face, other.face, quarters).zip(edge(other.face, seen.face, other_quarters));
                let joint = edges.map(|edges| Joint { sides: [place, other_place], edges: edges.into(), weight });
                if joint.is_some_and(|joint| add_joint(&mut self.joints, joint)) {
                    self.has_news = true;
                }
            }
            places.push((place, quarters));
        }
    }

    /// Stores a look, apart from those in the same picture, and gives its place and the turns that it was given.
    fn keep(&mut self, look: Look, beside: &[(usize, usize)]) -> (usize, usize) {
        let others = (0..self.looks.len()).filter(|&at| beside.iter().all(|&(place, _)| place != at));
        let nearest = others.map(|at| (at, self.looks[at].compare(&look)));
        let nearest = nearest.min_by(|(_, one), (_, other)| one.distance.total_cmp(&other.distance));
        let Some((at, comparison)) = nearest.filter(|(_, comparison)| comparison.distance < SAME_LOOK) else {
            self.looks.push(look);
            self.has_news = true;
            return (self.looks.len() - 1, 0);
        };
        if self.looks[at].weight < SETTLED || self.looks[at].time + 1 != look.time {
            self.has_news = true;
        }
        self.looks[at].absorb(&look.aligned(comparison));
        (at, comparison.quarters)
    }

    fn forget_one(&mut self) {
        let spare = Looks { looks: &self.looks, joints: &self.joints }.most_spare();
        self.looks.remove(spare);
        self.joints.retain(|joint| !joint.sides.contains(&spare));
        for side in self.joints.iter_mut().flat_map(|joint| &mut joint.sides) {
            *side -= usize::from(*side > spare);
        }
    }
}

/// A scanner as it was stored, before it is checked.
#[derive(Deserialize)]
struct Stored {
    looks: Vec<Look>,
    joints: Vec<Joint>,
    time: u32,
}

impl TryFrom<Stored> for Scanner {
    type Error = &'static str;

    fn try_from(Stored { looks, joints, time }: Stored) -> Result<Self, Self::Error> {
        let is_share = |value: &f32| (0.0..=1.0).contains(value);
        let is_look = |look: &Look| {
            let is_shade = look.shades.iter().all(|shade| shade.length() < 1000.0);
            is_shade && look.trust.iter().all(is_share) && (0.01..100.0).contains(&look.weight) && look.time <= time
        };
        let is_joint = |joint: &Joint| {
            let [one, other] = joint.sides;
            one < other && other < looks.len() && joint.edges.iter().all(|&edge| edge < 4) && is_share(&joint.weight)
        };
        let is_sound = looks.len() <= MOST_LOOKS + 3 && looks.iter().all(is_look) && joints.iter().all(is_joint);
        is_sound.then_some(Self { looks, joints, time, ..Self::default() }).ok_or("these are not the looks of a scan")
    }
}
