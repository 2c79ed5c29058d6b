//! The square of one sticker as a picture shows it: whether there is a sticker in it, and of what colour.
//!
//! A sticker is smooth inside and has an edge along each side. That holds whether the edge is a black border, the
//! faint seam of a stickerless cube or just the next colour.

use glam::{Mat2, Vec2, Vec3};
use rubik_cube::scan::Rgb;

use super::plane::Plane;

pub(super) const DIRECTIONS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

/// A parallelogram, which is what a square as small as a sticker looks like from any angle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub centre: Vec2,
    /// Two neighbouring sides, as columns.
    pub sides: Mat2,
}

impl Cell {
    /// The area, which is negative for a square that is seen from behind.
    pub fn area(&self) -> f32 {
        self.sides.determinant()
    }

    /// The cell that lies a number of steps across and down from this one.
    pub fn moved(&self, steps: Vec2) -> Self {
        Self { centre: self.point(steps), ..*self }
    }

    fn point(&self, offset: Vec2) -> Vec2 {
        self.centre + self.sides * offset
    }

    /// The corners of the sticker, clockwise.
    pub fn outline(&self) -> [Vec2; 4] {
        [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)].map(|corner| self.point(corner * 0.4))
    }

    /// The middle of the patch that could best be this cell's sticker, if one is within `reach` steps.
    pub fn patch(&self, patches: &[Self], reach: f32) -> Option<Vec2> {
        let (to_square, area) = (self.sides.inverse(), self.area());
        let mut best = (reach * reach, None);
        for patch in patches {
            let distance = (to_square * (patch.centre - self.centre)).length_squared();
            if distance < best.0 && (0.3 * area..1.3 * area).contains(&patch.area()) {
                let (longer, shorter) = stretches(to_square * patch.sides);
                if longer < 1.25 && longer < 1.6 * shorter {
                    best = (distance, Some(patch.centre));
                }
            }
        }
        best.1
    }

    /// From 0 to 1: how far the four sides stand out from the inside. It is `None` outside the picture.
    pub fn score(&self, plane: &Plane) -> Option<f32> {
        let middle = plane.edge(self.centre)?;
        // The inside is judged on a ring and a few spokes, which miss most logos. A geometric mean forgives glare.
        let mut roughness = 1.0;
        for direction in DIRECTIONS {
            for (out, aside) in [(0.26, 0.1), (0.26, -0.1), (0.21, 0.21), (0.12, 0.04)] {
                let edge = plane.edge(self.point(direction * out + direction.perp() * aside)).unwrap_or(middle);
                roughness *= (edge + 0.015) * 10.0;
            }
        }
        let roughness = f32::sqrt(roughness).sqrt().sqrt().sqrt() / 10.0;

        let mut sides = 1.0;
        for direction in DIRECTIONS {
            let mut side = 0.0;
            for aside in [-0.2, 0.0, 0.2] {
                let mut strongest = 0.0;
                for out in [0.36, 0.41, 0.46, 0.5, 0.55] {
                    // A tight crop cuts the outer borders off, so the end of the picture counts as a fair edge.
                    let edge = plane.edge(self.point(direction * out + direction.perp() * aside));
                    let edge = edge.unwrap_or(4.0 * roughness);
                    strongest = if edge > strongest { edge } else { strongest };
                }
                side += strongest * strongest / (strongest * strongest + 6.0 * roughness * roughness) / 3.0;
            }
            sides *= 0.1 + 0.9 * side;
        }
        Some(f32::sqrt(sides))
    }

    /// From 0 to 1: how far the colour in the middle is from grey.
    pub fn saturation(&self, plane: &Plane) -> f32 {
        plane.colour(self.centre).map_or(0.0, saturation)
    }

    /// The commonest colour, which leaves out glare, logos and fingertips, and the share of the cell that has it.
    pub fn colour(&self, plane: &Plane, is_centre: bool) -> (Rgb, f32) {
        let sample = |index: usize| {
            let offset = (Vec2::new((index % 7) as f32, (index / 7) as f32) - 3.0) * 0.09;
            let colour = plane.colour(self.point(offset))?;
            // A logo leaves the rim of the centre clear. Glare is paler than the sticker under it.
            Some((colour, if is_centre { 0.02 + offset.length_squared() } else { 0.15 + saturation(colour).powi(2) }))
        };
        let samples: Vec<(Vec3, f32)> = (0..49).filter_map(sample).collect();
        let cluster = |&(around, _): &(Vec3, f32)| {
            let reach = 8.0 + 0.12 * around.max_element();
            let near = samples.iter().filter(|(colour, _)| colour.distance_squared(around) < reach * reach);
            near.fold((Vec3::ZERO, 0.0), |(sum, total), &(colour, weight)| (sum + colour * weight, total + weight))
        };
        let commonest = samples.iter().map(cluster).max_by(|(_, one), (_, other)| one.total_cmp(other));
        commonest.map_or(([0; 3], 0.0), |(sum, total)| {
            let all: f32 = samples.iter().map(|(_, weight)| weight).sum();
            ((sum / total).to_array().map(|channel| (channel + 0.5) as u8), total / all)
        })
    }
}

fn saturation(colour: Vec3) -> f32 {
    (colour.max_element() - colour.min_element()) / (colour.max_element() + 10.0)
}

/// The most and the least that a matrix stretches any direction: its singular values.
pub(super) fn stretches(matrix: Mat2) -> (f32, f32) {
    let (turning, mirroring) = (matrix.x_axis - matrix.y_axis.perp(), matrix.x_axis + matrix.y_axis.perp());
    let (turning, mirroring) = (turning.length() / 2.0, mirroring.length() / 2.0);
    (turning + mirroring, (turning - mirroring).abs())
}
