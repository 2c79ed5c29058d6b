//! What the six colours look like in one scan.
//!
//! Each colour is a heavy-tailed cloud fitted to its nine stickers, so that logos and fingers do little harm, with a
//! streak towards white for glare. Each side has its own lighting, which shifts its shades and scales their strength.

use std::array;

use glam::{Mat3, Mat4, Vec3, Vec4};

use super::{Evidence, Shade, name_centres, usual_shade};
use crate::{Colour, Sticker, Stickers};

/// What it costs to call each sticker each colour.
pub(super) type Costs = [[f32; 6]; Sticker::COUNT];

/// The degrees of freedom of each cloud, a Student's t distribution.
const TAIL: f32 = 4.0;
/// How many imaginary stickers pull each cloud towards its [usual shape](usual_spread).
const SPREAD_PRIOR: f32 = 6.0;
/// The least share of that shape's variance that a scan is credited with, however clean it looks.
const LEAST_NOISE: f32 = 0.4;
/// The standard deviation of a side's exposure.
const EXPOSURE: f32 = 2.5;
/// How many imaginary sides have a tint of unit variance. Some cameras hold their white balance and some let it swing,
/// so the variance is estimated for each scan.
const TINT_PRIOR: f32 = 4.0;
/// The standard deviation of a side's contrast. A face at a slant mirrors the room, and looks paler.
const CONTRAST: f32 = 0.17;
/// What it costs for two colours to be the same, and over what distance that fades. Without it, two plain faces could
/// be one colour in two lights.
const LIKENESS: (f32, f32) = (6.0, 3.0);
/// What it costs to put a pale sticker down to glare, and how far towards white that may take it.
const GLARE: (f32, f32) = (2.5, 0.7);

/// The six clouds and the six lightings.
#[derive(Clone)]
pub(super) struct Palette {
    pub means: [Shade; 6],
    /// The inverse of each cloud's covariance.
    precisions: [Mat3; 6],
    /// What the usual spread of every cloud is multiplied by, since some cameras are much steadier than others.
    noise: f32,
    lightings: [Shade; 6],
    /// What each side multiplies the strength of a colour by.
    contrasts: [f32; 6],
}

/// The covariance that a colour usually has. Its strength varies more than its hue.
fn usual_spread(mean: Shade) -> Mat3 {
    Mat3::IDENTITY + outer_square(mean.with_x(0.0) * 0.11)
}

impl Palette {
    const BLANK: Self = Self {
        means: [Vec3::ZERO; 6],
        precisions: [Mat3::IDENTITY; 6],
        noise: 1.0,
        lightings: [Vec3::ZERO; 6],
        contrasts: [1.0; 6],
    };

    /// First guesses that go wrong in different ways, so that one of them leads to the best fit.
    pub fn first_guesses(evidence: &Evidence) -> impl Iterator<Item = Costs> {
        let centres: [Shade; 6] = array::from_fn(|side| evidence.shades[9 * side + 4]);
        let around = |means: [Shade; 6], trust: Vec3| {
            Self { means, precisions: [Mat3::from_diagonal(trust); 6], ..Self::BLANK }.costs(evidence)
        };
        let even = Vec3::new(0.2, 0.5, 0.5);
        let plain = around(centres, even);
        // A centre with a logo says nothing about its colour, which then takes the stickers that no other wants.
        let without_centre = move |colour: usize| {
            let mut costs = plain;
            costs.iter_mut().zip(evidence.trust).for_each(|(costs, trust)| costs[colour] = 7.0 * trust);
            costs
        };
        let usual = name_centres(&centres, &Colour::ALL.map(usual_shade)).map(usual_shade);
        let light = evidence.shades.iter().sum::<Shade>() / 54.0 - usual.iter().sum::<Shade>() / 6.0;
        let played_down = [Vec3::new(0.02, 1.0, 1.0), Vec3::new(1.0, 0.1, 0.1), Vec3::new(0.1, 1.0, 0.1)];
        [plain, around(usual.map(|usual| usual + light), even / 4.0)]
            .into_iter()
            .chain(played_down.map(|trust| around(centres, trust)))
            .chain((0..6).map(without_centre))
    }

    /// The palette under which `labels` are likeliest, by iterated reweighting.
    fn fitted(evidence: &Evidence, labels: &Stickers) -> Self {
        let mut palette = Self::BLANK;
        let trust: [f32; Sticker::COUNT] = array::from_fn(|at| trust(evidence, at).max(0.001));
        let mut weights = trust;
        for _ in 0..7 {
            palette.fit_clouds(evidence, labels, &weights, &trust);
            palette.fit_lightings(evidence, labels, &weights);
            weights = array::from_fn(|at| {
                let colour = labels.0[at].index();
                let error = evidence.shades[at] - palette.expected(at / 9, colour);
                trust[at] * (TAIL + 3.0) / (TAIL + error.dot(palette.precisions[colour] * error))
            });
        }
        palette
    }

    /// How a colour looks on a side.
    fn expected(&self, side: usize, colour: usize) -> Shade {
        self.means[colour] * self.scale(side) + self.lightings[side]
    }

    fn scale(&self, side: usize) -> Vec3 {
        Vec3::splat(self.contrasts[side]).with_x(1.0)
    }

    fn fit_clouds(&mut self, evidence: &Evidence, labels: &Stickers, weights: &[f32], trust: &[f32]) {
        let unlit = |at: usize| evidence.shades[at] - self.lightings[at / 9];
        let (mut sums, mut totals, mut counts) = ([Vec3::ZERO; 6], [Vec3::ZERO; 6], [SPREAD_PRIOR; 6]);
        for (at, colour) in labels.0.iter().map(|colour| colour.index()).enumerate() {
            sums[colour] += unlit(at) * self.scale(at / 9) * weights[at];
            totals[colour] += self.scale(at / 9) * self.scale(at / 9) * weights[at];
            counts[colour] += trust[at];
        }
        let means: [Shade; 6] = array::from_fn(|colour| sums[colour] / totals[colour]);
        let squared = |at: usize| {
            let mean = means[labels.0[at].index()];
            let error = unlit(at) - mean * self.scale(at / 9);
            error.dot(usual_spread(mean).inverse() * error) * weights[at]
        };
        // The means and the lightings use up about a quarter of the three numbers that each sticker gives.
        let noise = (0..Sticker::COUNT).map(squared).sum::<f32>() / (2.2 * trust.iter().sum::<f32>());
        let noise = noise.clamp(LEAST_NOISE, 1.0);
        let mut scatters = means.map(|mean| usual_spread(mean) * noise * SPREAD_PRIOR);
        for (at, colour) in labels.0.iter().map(|colour| colour.index()).enumerate() {
            scatters[colour] += outer_square(unlit(at) - means[colour] * self.scale(at / 9)) * weights[at];
        }
        self.noise = noise;
        (self.means, self.precisions) = (means, array::from_fn(|colour| (scatters[colour] / counts[colour]).inverse()));
    }

    fn fit_lightings(&mut self, evidence: &Evidence, labels: &Stickers, weights: &[f32]) {
        let tint = (TINT_PRIOR + 12.0) / (2.0 * TINT_PRIOR + self.tints());
        let prior = Mat4::from_diagonal(Vec4::new(EXPOSURE.powi(-2), tint, tint, CONTRAST.powi(-2)));
        for side in 0..6 {
            // Least squares for four numbers: the shift, and the change of contrast.
            let (mut firmness, mut pull) = (prior, Vec4::ZERO);
            for (at, &weight) in weights.iter().enumerate().skip(9 * side).take(9) {
                let colour = labels.0[at].index();
                let (precision, mean) = (self.precisions[colour] * weight, self.means[colour]);
                let extended = |change: Vec3| (precision * change).extend((precision * change).dot(mean.with_x(0.0)));
                let [brighter, redder, yellower] = Vec3::AXES.map(extended);
                firmness += Mat4::from_cols(brighter, redder, yellower, extended(mean.with_x(0.0)));
                pull += extended(evidence.shades[at] - mean);
            }
            let lighting = firmness.inverse() * pull;
            (self.lightings[side], self.contrasts[side]) = (lighting.truncate(), (1.0 + lighting.w).max(0.3));
        }
    }

    /// The sum of the squares of the sides' tints.
    fn tints(&self) -> f32 {
        self.lightings.iter().map(|lighting| lighting.with_x(0.0).length_squared()).sum()
    }

    /// The same with wider clouds. It suggests the readings that a palette fitted to one reading would hide.
    pub fn widened(&self) -> Self {
        let wider = |precision: Mat3| (precision.inverse() * 2.0 + Mat3::IDENTITY * 4.0).inverse();
        Self { precisions: self.precisions.map(wider), ..*self }
    }

    /// What each colour costs for each sticker.
    pub fn costs(&self, evidence: &Evidence) -> Costs {
        let strength = |mean: &Shade| mean.with_x(0.0).length_squared();
        let white = self.means.into_iter().min_by(|one, other| strength(one).total_cmp(&strength(other)));
        let tail = |squared: f32| (TAIL + 3.0) / 2.0 * (1.0 + squared / TAIL).ln();
        let mut costs = [[0.0; 6]; Sticker::COUNT];
        for (colour, (mean, precision)) in self.means.into_iter().zip(self.precisions).enumerate() {
            let (width, streak) = (-0.5 * precision.determinant().ln(), white.unwrap_or(mean) + Vec3::X - mean);
            let (along, length) = (precision * streak, streak.dot(precision * streak));
            for (at, costs) in costs.iter_mut().enumerate() {
                let error = evidence.shades[at] - self.expected(at / 9, colour);
                let (squared, reach) = (error.dot(precision * error), error.dot(along));
                let glare = (reach / length).clamp(0.0, GLARE.1);
                let mut cost = tail(squared);
                if glare > 0.0 && cost > GLARE.0 {
                    cost = cost.min(GLARE.0 + tail(squared - 2.0 * glare * reach + glare * glare * length));
                }
                costs[colour] = (cost + width) * trust(evidence, at);
            }
        }
        costs
    }

    /// What this palette itself costs, which lets readings under different palettes be compared.
    fn prior_cost(&self) -> f32 {
        let exposures: f32 = self.lightings.iter().map(|lighting| (lighting.x / EXPOSURE).powi(2)).sum();
        let contrasts: f32 = self.contrasts.iter().map(|contrast| ((contrast - 1.0) / CONTRAST).powi(2)).sum();
        let tints = (TINT_PRIOR + 12.0) * (1.0 + self.tints() / (2.0 * TINT_PRIOR)).ln();
        let spread = |(&mean, &precision): (&Shade, &Mat3)| {
            let ratio = precision * usual_spread(mean) * self.noise;
            SPREAD_PRIOR * (ratio.x_axis.x + ratio.y_axis.y + ratio.z_axis.z - ratio.determinant().ln())
        };
        let pairs =
            (0..6).flat_map(|one| (0..one).map(move |other| self.means[one].distance_squared(self.means[other])));
        let likeness: f32 = pairs.map(|squared| LIKENESS.0 * (-squared / (2.0 * LIKENESS.1 * LIKENESS.1)).exp()).sum();
        (exposures + contrasts + tints + self.means.iter().zip(&self.precisions).map(spread).sum::<f32>()) / 2.0
            + likeness
    }
}

/// Centres count for half, because they carry the logos.
fn trust(evidence: &Evidence, at: usize) -> f32 {
    evidence.trust[at] * if at % 9 == 4 { 0.5 } else { 1.0 }
}

fn outer_square(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

/// A colour for each sticker of the sides, with the palette that suits those labels best.
pub(super) struct Fit {
    pub labels: Stickers,
    pub palette: Palette,
    pub costs: Costs,
    /// The cost of the labels and of the palette together.
    pub cost: f32,
}

impl Fit {
    /// Fits a palette to `labels`, which must show nine of each colour.
    pub fn of(evidence: &Evidence, labels: Stickers) -> Self {
        let palette = Palette::fitted(evidence, &labels);
        let costs = palette.costs(evidence);
        let cost = costs.iter().zip(labels.0).map(|(costs, colour)| costs[colour.index()]).sum::<f32>();
        Self { labels, costs, cost: cost + palette.prior_cost(), palette }
    }

    /// What the stickers cost, together, over their cheapest colours.
    pub fn strain(&self) -> f32 {
        leads(&self.costs, &self.labels).iter().map(|lead| (-lead).max(0.0)).sum()
    }
}

/// How much cheaper each sticker's label is than any other colour. Centres have no choice, and get infinity.
pub(super) fn leads(costs: &Costs, labels: &Stickers) -> [f32; Sticker::COUNT] {
    array::from_fn(|at| {
        let mut costs = costs[at];
        let own = std::mem::replace(&mut costs[labels.0[at].index()], f32::INFINITY);
        if at % 9 == 4 { f32::INFINITY } else { costs.into_iter().fold(f32::INFINITY, f32::min) - own }
    })
}
