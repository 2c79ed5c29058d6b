//! One look at one face, and how much two looks differ.

use std::array;

use rubik_cube::scan::{Shade, shade, turned};
use serde::{Deserialize, Serialize};

use crate::SeenFace;

/// The weight at which a look stops growing, so that holding the cube still does not outvote turning it.
const FULL_WEIGHT: f32 = 6.0;
/// A change of white balance by this much counts as one differing sticker. Red is about twice as far from orange.
const TINT: f32 = 4.5;

/// The most by which one look's colours may be stronger than another's. A face at a slant mirrors the room, and pales.
const CONTRAST: f32 = 3.3;

/// The nine stickers of a face, from one picture or from several that showed them alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Look {
    pub shades: [Shade; 9],
    /// How well each sticker was seen, from 0 to 1.
    pub trust: [f32; 9],
    /// How many photos it is worth.
    pub weight: f32,
    /// How many frames of film had been watched when it was last seen.
    pub time: u32,
    /// Whether it could only be a cube. A plain, pale grid could also be a window.
    pub is_certain: bool,
}

/// How one look compares with another that has had some quarter turns.
#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    /// Roughly, how many stickers differ.
    pub distance: f32,
    pub quarters: usize,
    /// What the light of the other look adds to each shade.
    light: Shade,
    /// What it first multiplies the strength of each colour by.
    contrast: f32,
}

impl Comparison {
    /// A shade of the other look, as it would be in the light of the first.
    pub fn unlit(&self, shade: Shade) -> Shade {
        (shade - self.light) / Shade::splat(self.contrast).with_x(1.0)
    }
}

/// From 0 to 1: whether two shades, in the same light, are different colours.
pub(crate) fn difference(one: Shade, other: Shade) -> f32 {
    let ramp = |distance: f32| ((distance - 2.5) / 4.0).clamp(0.0, 1.0);
    let (paler, stronger) = if strength(one) < strength(other) { (one, other) } else { (other, one) };
    // A colour keeps its hue better than its strength or its brightness.
    let direction = stronger.with_x(0.0).normalize_or_zero();
    let fading = (stronger - paler).dot(direction);
    let off_hue = strength(stronger - paler - direction * fading);
    let plain = ramp(Shade::new((one.x - other.x) / 2.0, off_hue, fading / (1.0 + strength(stronger) / 20.0)).length());
    // Glare makes a colour paler and brighter, and can take it most of the way to white.
    if paler.x > stronger.x && paler.dot(direction) > -2.0 { plain.min(0.5 + ramp(off_hue)) } else { plain }
}

/// How far a shade is from grey.
pub(crate) fn strength(shade: Shade) -> f32 {
    shade.with_x(0.0).length()
}

impl Look {
    pub fn of(seen: &SeenFace, weight: f32, time: u32, is_certain: bool) -> Self {
        Self { shades: seen.colours.map(shade), trust: seen.trust, weight, time, is_certain }
    }

    /// The turn of `other` that suits this look best.
    pub fn compare(&self, other: &Self) -> Comparison {
        let turns = (0..4).map(|quarters| self.compare_turned(other, quarters));
        turns.min_by(|one, other| one.distance.total_cmp(&other.distance)).expect("there are four turns")
    }

    fn compare_turned(&self, other: &Self, quarters: usize) -> Comparison {
        let squares: [usize; 9] = array::from_fn(|square| turned(square, quarters));
        let changes: [Shade; 9] = array::from_fn(|square| other.shades[squares[square]] - self.shades[square]);
        let trust: [f32; 9] = array::from_fn(|square| self.trust[square].min(other.trust[squares[square]]));
        // The light is what most stickers agree on, by reweighted least squares for the shift and the contrast.
        let [own, others] = [self, other].map(|look| look.shades.into_iter().map(strength).sum::<f32>() + 10.0);
        let (mut light, mut contrast, mut variety) = (Shade::ZERO, others / own, 0.0);
        for _ in 0..3 {
            let (mut total, mut colours, mut squares, mut sum, mut products) =
                (0.02, Shade::ZERO, 0.0, Shade::ZERO, 0.0);
            for ((shade, change), trust) in self.shades.iter().zip(changes).zip(trust) {
                let colour = shade.with_x(0.0);
                let weight = trust / (4.0 + change.distance_squared(light + colour * (contrast - 1.0)));
                (total, colours, sum) = (total + weight, colours + colour * weight, sum + change * weight);
                (squares, products) = (squares + colour.dot(colour) * weight, products + colour.dot(change) * weight);
            }
            // The tint is held back a little, so that the fading of a plain face is put down to contrast.
            let held = total * 1.15;
            let spread = squares - colours.dot(colours) / held + 16.0 * total;
            contrast = (1.0 + (products - colours.dot(sum) / held) / spread).clamp(1.0 / CONTRAST, CONTRAST);
            variety = (contrast * (squares / total - (colours / total).length_squared())).max(0.0).sqrt();
            light = (sum - colours * (contrast - 1.0)) / total;
        }
        let mut comparison = Comparison { distance: 0.0, quarters, light, contrast };
        let differs = |square: usize| {
            let difference = difference(self.shades[square], comparison.unlit(self.shades[square] + changes[square]));
            // Two faces always differ in the centre, and may differ nowhere else.
            trust[square] * difference * if square == 4 { 1.5 } else { 1.0 } + (1.0 - trust[square]) * 0.15
        };
        // Only on a plain face could a change of contrast be a change of colour.
        let lighting = (strength(light) / TINT).powi(2) + (contrast.ln() / (0.6 + variety / 12.0)).powi(2);
        comparison.distance = (0..9).map(differs).sum::<f32>() + lighting;
        comparison
    }

    /// The look after the turn of a comparison, and in the other's light.
    pub fn aligned(&self, comparison: Comparison) -> Self {
        let squares: [usize; 9] = array::from_fn(|square| turned(square, comparison.quarters));
        let shades = squares.map(|square| comparison.unlit(self.shades[square]));
        // The paler look tells colours apart less well.
        Self { shades, trust: squares.map(|square| self.trust[square] * comparison.contrast.sqrt().min(1.0)), ..*self }
    }

    /// Averages in another look, which is already aligned.
    pub fn absorb(&mut self, other: &Self) {
        let share = other.weight / (self.weight + other.weight);
        for square in 0..9 {
            let trust = self.trust[square] * (1.0 - share) + other.trust[square] * share;
            let pull = other.trust[square] * share / trust.max(1e-3);
            (self.shades[square], self.trust[square]) = (self.shades[square].lerp(other.shades[square], pull), trust);
        }
        self.weight = (self.weight + other.weight).min(FULL_WEIGHT);
        self.time = other.time;
        self.is_certain |= other.is_certain;
    }

    /// What some aligned looks say together. Each sticker takes the shade that most of them agree on.
    pub fn consensus(looks: &[Self]) -> Self {
        let sticker = |square: usize| {
            // Looks that are much alike share their faults, so a look's vote grows more slowly than its weight.
            let vote = |look: &Self| look.weight.min(look.weight.sqrt()) * look.trust[square] + 1e-4;
            let support = |leader: &Self| {
                let near = |look: &&Self| difference(look.shades[square], leader.shades[square]) < 0.45;
                let tally = |(sum, votes, best): (Shade, f32, f32), look: &Self| {
                    (sum + look.shades[square] * vote(look), votes + vote(look), best.max(look.trust[square]))
                };
                let (sum, votes, best) = looks.iter().filter(near).fold((Shade::ZERO, 0.0, 0.0), tally);
                (sum / votes, votes, best)
            };
            // Glare only ever makes a sticker paler, so a strong colour outvotes a pale one.
            let standing = |&(shade, votes, _): &(Shade, f32, f32)| votes * (strength(shade) + 8.0);
            let winner = looks.iter().map(support).max_by(|one, other| standing(one).total_cmp(&standing(other)));
            let (shade, votes, best) = winner.unwrap_or_default();
            let against: f32 =
                looks.iter().map(|look| vote(look) * difference(shade, look.shades[square]).powi(2)).sum();
            (shade, votes.min(best) * (1.0 - against / (votes + against)))
        };
        let stickers: [(Shade, f32); 9] = array::from_fn(sticker);
        Self {
            shades: stickers.map(|(shade, _)| shade),
            trust: stickers.map(|(_, trust)| trust),
            weight: looks.iter().map(|look| look.weight).sum(),
            time: looks.iter().map(|look| look.time).max().unwrap_or(0),
            is_certain: looks.iter().any(|look| look.is_certain),
        }
    }
}
