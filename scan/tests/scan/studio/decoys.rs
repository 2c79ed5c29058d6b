//! Pictures of grids that are not cubes.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Mat2, Vec2, Vec3};
use rubik_scan::Picture;

use super::render::{FRAME, develop, place, room};
use super::{MAKES, between, noise};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decoy {
    Room,
    NumberPad,
    Window,
    Tiles,
    /// Tiles in the colours of a cube, four or more each way, as on a larger cube.
    Mosaic,
    Table,
}

impl Decoy {
    pub const ALL: [Self; 6] = [Self::Room, Self::NumberPad, Self::Window, Self::Tiles, Self::Mosaic, Self::Table];

    pub fn photograph(self, random: &mut Rng) -> Picture<'static> {
        develop(self.paint(random), (1.0 + noise(random) * 0.06) * between(random, 0.6, 1.05), random)
    }

    pub fn paint(self, random: &mut Rng) -> Vec<Vec3> {
        let mut pixels = room(random);
        let (dark, light) = (Vec3::splat(between(random, 15.0, 70.0)), Vec3::splat(between(random, 190.0, 245.0)));
        let (ink, paper) = if random.bool() { (dark, light) } else { (light, dark) };
        let (size, gap, fill, lines) = match self {
            Self::Room => ([0, 0], 0.0, paper, ink),
            Self::NumberPad => ([random.u8(3..5), random.u8(3..6)], 0.08, paper, paper * 0.4),
            Self::Window => ([random.u8(3..5), random.u8(3..5)], 0.06, Vec3::new(160.0, 195.0, 235.0), ink),
            Self::Tiles => ([random.u8(4..20), random.u8(4..20)], 0.03, light * 0.7 + noise(random) * 50.0, ink),
            Self::Mosaic => ([random.u8(4..8), random.u8(4..8)], 0.07, paper, dark),
            Self::Table => ([random.u8(3..7), random.u8(3..7)], 0.02, light, dark),
        };
        let size = Vec2::from(size.map(f32::from));
        let stretch = if matches!(self, Self::Window | Self::Table) { between(random, 0.7, 1.5) } else { 1.0 };
        let slant = Mat2::from_angle(between(random, -PI, PI));
        let to_grid = Mat2::from_scale_angle(Vec2::new(1.0, stretch), between(random, -0.3, 0.3))
            * slant.transpose()
            * Mat2::from_diagonal(Vec2::new(1.0, between(random, 1.0, 1.3)))
            * slant
            / between(random, 25.0, 50.0);
        let (recession, seed) = (noise(random).truncate() * 0.0004, random.u64(..));
        let paint = |pixel: Vec2| {
            let offset = pixel - FRAME / 2.0;
            let point = to_grid * offset / (1.0 + recession.dot(offset)) + size / 2.0;
            let within = point.fract() - 0.5;
            let mut cell = Rng::with_seed(seed ^ point.floor().dot(Vec2::new(1.0, 64.0)) as u64);
            let has_figure =
                matches!(self, Self::NumberPad | Self::Table) && within.abs().cmplt(Vec2::new(0.12, 0.17)).all();
            let is_inside = point.cmpgt(Vec2::splat(-gap)).all() && point.cmplt(size + gap).all();
            is_inside.then(|| match self {
                _ if point.min_element() < 0.0 || within.abs().max_element() > 0.5 - gap => lines,
                _ if has_figure && (within.dot(noise(&mut cell).truncate()) * 20.0).sin() > 0.0 => 255.0 - fill,
                Self::Mosaic => Vec3::from(MAKES[1][cell.usize(..6)].map(f32::from)),
                Self::Window => fill + point.y * Vec3::new(12.0, 7.0, 0.0),
                _ => fill * between(&mut cell, 0.94, 1.06),
            })
        };
        for (at, pixel) in pixels.iter_mut().enumerate() {
            *pixel = [0.25, 0.75].map(|ray| paint(place(at) + ray).unwrap_or(*pixel)).iter().sum::<Vec3>() / 2.0;
        }
        pixels
    }
}
