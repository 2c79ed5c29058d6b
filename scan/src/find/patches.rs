//! Patches of one colour that are shaped like a square seen from some angle: the places where stickers may be.

use glam::{DVec2, Mat2, Vec2};

use super::cell::Cell;
use super::plane::Plane;

/// No one strength of edge suits both a faint seam and a noisy sticker, so each of these is tried.
const EDGE_STRENGTHS: [f32; 6] = [0.02, 0.04, 0.07, 0.12, 0.2, 0.35];
/// The fewest pixels that give a usable shape.
const SMALLEST: u32 = 14;
/// Bounds the time spent on a busy picture.
const MOST: usize = 200;
/// How many pixels of a sticker's width are lost to the edges on its two sides.
const EROSION: f32 = 2.0;

/// The largest patches in a picture, largest first.
pub(super) fn patches(plane: &Plane) -> Vec<Cell> {
    let mut patches: Vec<Cell> = Vec::new();
    for strength in EDGE_STRENGTHS {
        for patch in regions(plane, strength).iter().filter_map(|runs| parallelogram(runs)) {
            // The same sticker at a weaker strength is smaller, and more ragged.
            let area = patch.area();
            patches.retain(|old| old.centre.distance_squared(patch.centre) > 0.03 * area || old.area() < 0.45 * area);
            patches.insert(patches.partition_point(|other| other.area() > area), patch);
            patches.truncate(MOST);
        }
    }
    patches
}

/// The pixels of row `y` from `start` up to `end`.
#[derive(Clone, Copy)]
struct Run {
    y: u32,
    start: u32,
    end: u32,
}

/// The connected regions in which every edge is weaker than `strength`, by union-find over runs of pixels.
fn regions(plane: &Plane, strength: f32) -> Vec<Vec<Run>> {
    fn root(parents: &mut [usize], mut run: usize) -> usize {
        while parents[run] != run {
            parents[run] = parents[parents[run]];
            run = parents[run];
        }
        run
    }
    let (mut runs, mut parents, mut above) = (Vec::<Run>::new(), Vec::new(), 0);
    // The first row and column have no edges, and would join everything that touches them.
    for (y, row) in (0..).zip(plane.edges.chunks_exact(plane.width.max(1))).skip(1) {
        let (first, mut x) = (runs.len(), 1);
        while let Some(gap) = row[x..].iter().position(|&edge| edge < strength) {
            let start = x + gap;
            x = row[start..].iter().position(|&edge| edge >= strength).map_or(row.len(), |length| start + length);
            let (run, this) = (Run { y, start: start as u32, end: x as u32 }, runs.len());
            parents.push(this);
            while above < first && runs[above].end <= run.start {
                above += 1;
            }
            for touching in (above..first).take_while(|&other| runs[other].start < run.end) {
                let (one, other) = (root(&mut parents, touching), root(&mut parents, this));
                parents[one.max(other)] = one.min(other);
            }
            runs.push(run);
        }
        above = first;
    }
    let mut sizes = vec![0; runs.len()];
    for (at, run) in runs.iter().enumerate() {
        parents[at] = parents[parents[at]];
        sizes[parents[at]] += run.end - run.start;
    }
    let mut regions = vec![Vec::new(); runs.len()];
    for (&run, &region) in runs.iter().zip(&parents).filter(|&(_, &region)| sizes[region] >= SMALLEST) {
        regions[region].push(run);
    }
    regions.retain(|runs| !runs.is_empty());
    regions
}

/// The parallelogram with the same moments as a region, if the region roughly fills it.
fn parallelogram(runs: &[Run]) -> Option<Cell> {
    let (mut count, mut sum, mut squares, mut product) = (0.0, DVec2::ZERO, DVec2::ZERO, 0.0);
    for run in runs {
        let length = f64::from(run.end - run.start);
        let middle = DVec2::new(f64::from(run.start + run.end - 1) / 2.0, f64::from(run.y));
        count += length;
        sum += middle * length;
        squares += (middle * middle + DVec2::new(length * length, 1.0) / 12.0) * length;
        product += middle.x * middle.y * length;
    }
    let mean = sum / count;
    let (variance, covariance) =
        ((squares / count - mean * mean).as_vec2(), (product / count - mean.x * mean.y) as f32);
    let (centre, spread) = (mean.as_vec2(), Mat2::from_cols_array(&[variance.x, covariance, covariance, variance.y]));
    let (root_determinant, trace) = (spread.determinant().sqrt(), variance.element_sum());
    let is_compact = count as f32 > 0.85 * 12.0 * root_determinant && trace < 5.0 * root_determinant;
    is_compact.then(|| {
        // A unit square has a variance of 1/12 in every direction, so this root takes one to the patch's shape.
        let shape = (spread + Mat2::IDENTITY * root_determinant) * (12.0 / (trace + 2.0 * root_determinant)).sqrt();
        // As complex numbers, the fourth powers of a square's points add up to the reverse of its sides' power.
        let (to_square, squared) = (shape.inverse(), |point: Vec2| point.rotate(point));
        let pixels = runs.iter().flat_map(|run| (run.start..run.end).map(|x| Vec2::new(x as f32, run.y as f32)));
        let fourth: Vec2 = pixels.map(|pixel| squared(squared(to_square * (pixel - centre)))).sum();
        let grown = shape + Mat2::IDENTITY * EROSION;
        Cell { centre, sides: grown * Mat2::from_angle((-fourth).to_angle() / 4.0) }
    })
}
