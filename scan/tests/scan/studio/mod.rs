//! Makes up colours, photos and films of cubes, with the faults that real ones have.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

pub mod decoys;
pub mod render;

use std::array;

use fastrand::Rng;
use glam::Vec3;
use rubik_cube::geometry::{Matrix, Vector};
use rubik_cube::scan::{Rgb, Side, turned};
use rubik_cube::{Cube, Face, Sticker, Stickers, Turn};
use rubik_scan::{Scanner, SeenFace, Sighting};

/// White, red, green, yellow, orange and blue, as four makes of cube have them. The last is pastel.
const MAKES: [[Rgb; 6]; 4] = [
    [[240, 240, 230], [230, 40, 50], [60, 200, 70], [225, 235, 50], [250, 125, 35], [30, 120, 225]],
    [[235, 235, 235], [185, 25, 35], [20, 150, 75], [235, 215, 30], [245, 105, 25], [20, 65, 175]],
    [[215, 220, 225], [150, 25, 25], [20, 115, 85], [205, 185, 35], [215, 80, 25], [25, 50, 120]],
    [[215, 215, 225], [235, 45, 85], [130, 195, 130], [220, 205, 135], [250, 115, 100], [15, 105, 230]],
];

pub fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

/// Three roughly normal numbers.
pub fn noise(random: &mut Rng) -> Vec3 {
    Vec3::from_array(array::from_fn(|_| (random.f32() + random.f32() + random.f32() - 1.5) * 2.0))
}

fn bytes(colour: Vec3) -> Rgb {
    colour.to_array().map(|channel| channel as u8)
}

/// The kinds of cube that people scan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mix {
    Scrambled,
    /// Up to four turns from solved.
    NearlySolved,
    /// Scrambled, with a corner twisted, an edge flipped or two pieces swapped.
    Reassembled,
}

/// The ways to show a whole cube.
#[derive(Clone, Copy, Debug)]
pub enum Views {
    Faces,
    Corners,
    /// Faces, edges and corners at random, until every face has been seen.
    Random,
}

impl Views {
    pub const ALL: [Self; 3] = [Self::Faces, Self::Corners, Self::Random];
}

/// The faces that are in view from a direction.
pub fn faces_towards(towards: Vector) -> Vec<Face> {
    Face::ALL.into_iter().filter(|face| face.axis().dot(towards) > 0).collect()
}

/// A studio and a cube for each seed.
pub fn sittings(mix: Mix, count: u64) -> impl Iterator<Item = (Studio, Stickers)> {
    (0..count).map(Studio::new).map(move |mut studio| {
        let stickers = studio.cube(mix);
        (studio, stickers)
    })
}

/// One make of cube in one room.
pub struct Studio {
    colours: [Vec3; 6],
    light: Vec3,
    /// How far the camera's white balance swings from one picture to the next.
    swing: f32,
    /// Whether measured colours suffer from glare and fingers.
    has_mishaps: bool,
    pub random: Rng,
}

impl Studio {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let colours = MAKES[random.usize(..MAKES.len())].map(|colour| Vec3::from_array(colour.map(f32::from)));
        let light = (1.0 + noise(&mut random) * 0.08) * between(&mut random, 0.5, 1.05);
        Self { colours, light, swing: 0.03, has_mishaps: false, random }
    }

    /// The same, with a camera whose white balance swings by up to three times as much. One measured sticker in
    /// 30 then has glare, and one in 100 is under a finger that was not noticed.
    pub fn unsteady(mut self) -> Self {
        self.swing = between(&mut self.random, 0.02, 0.09);
        self.has_mishaps = true;
        self
    }

    pub fn cube(&mut self, mix: Mix) -> Stickers {
        let random = &mut self.random;
        let mut pieces = *Cube::random(random).pieces();
        match (mix, random.u8(..4)) {
            (Mix::Scrambled, _) => {}
            (Mix::NearlySolved, _) => {
                let turns: Vec<_> = (0..random.u8(..5)).map(|_| Turn::ALL[random.usize(..Turn::COUNT)]).collect();
                return Stickers::SOLVED.after_all(&turns);
            }
            (_, 0) => pieces.edges[0].orientation ^= 1,
            (_, 1) => pieces.edges.swap(0, 1),
            (_, twist) => pieces.corners[0].orientation = (pieces.corners[0].orientation + twist - 1) % 3,
        }
        pieces.stickers()
    }

    /// The light on one picture, after the camera has adjusted to it.
    fn exposure(&mut self) -> Vec3 {
        self.light * (1.0 + noise(&mut self.random) * self.swing) * between(&mut self.random, 0.8, 1.15)
    }

    fn measure(&mut self, colour: Face, exposure: Vec3, roughness: f32) -> Rgb {
        let lit = self.colours[colour.index()] * exposure * between(&mut self.random, 0.88, 1.12);
        bytes(lit + noise(&mut self.random) * roughness)
    }

    /// The colours of `stickers`, with noise of about `roughness` levels in each channel.
    pub fn readings(&mut self, stickers: &Stickers, roughness: f32) -> [Rgb; 54] {
        let exposures: [Vec3; 6] = array::from_fn(|_| self.exposure());
        array::from_fn(|at| self.measure(stickers.0[at], exposures[at / 9], roughness))
    }

    /// What a picture of some faces would show, with the cube held at random.
    pub fn sighting(&mut self, stickers: &Stickers, faces: &[Face], roughness: f32) -> Sighting {
        let (hold, exposure) = (Matrix::rotations().nth(self.random.usize(..24)).unwrap(), self.exposure());
        let mut seen = |face: Face| {
            let exposure = exposure * if faces.len() > 1 { between(&mut self.random, 0.6, 1.0) } else { 1.0 };
            // A face that is seen at a slant reflects the room, which pales all its colours.
            let haze = if faces.len() > 1 { between(&mut self.random, -0.15, 0.2).max(0.0) } else { 0.0 };
            let colours = array::from_fn(|square| {
                let sticker = Sticker::on(face, square as u8 / 3, square as u8 % 3).transformed(hold.inverse());
                let colour =
                    Vec3::from(self.measure(stickers[sticker], exposure, roughness * exposure.y).map(f32::from));
                let colour = colour.lerp(exposure * 255.0, haze);
                bytes(match self.random.u16(..300) {
                    _ if !self.has_mishaps => colour,
                    ..10 => colour.lerp(exposure * 290.0, between(&mut self.random, 0.1, 0.7)),
                    10..13 if square != 4 => Vec3::new(200.0, 145.0, 120.0) * exposure,
                    _ => colour,
                })
            });
            SeenFace { face, colours, trust: [1.0; 9], outlines: Default::default() }
        };
        Sighting { faces: faces.iter().map(|face| seen(face.transformed(hold))).collect() }
    }

    /// Shows a scanner the whole cube, with noise of 2 to 12 levels.
    pub fn scan(&mut self, stickers: &Stickers, views: Views) -> Scanner {
        let roughness = between(&mut self.random, 2.0, 12.0);
        let mut views = match views {
            Views::Faces => Face::ALL.map(Face::axis).to_vec(),
            Views::Corners => vec![Vector([1, 1, 1]), Vector([-1, -1, -1])],
            Views::Random => Vec::new(),
        };
        while !Face::ALL.iter().all(|face| views.iter().any(|&view| face.axis().dot(view) > 0)) {
            views.extend(Vector::homes().nth(self.random.usize(..26)));
        }
        self.random.shuffle(&mut views);
        let mut scanner = Scanner::default();
        views.into_iter().for_each(|view| scanner.add(&self.sighting(stickers, &faces_towards(view), roughness)));
        scanner
    }
}

/// The six faces of some colours, shuffled and each turned at random.
pub fn jumbled(colours: &[Rgb; 54], random: &mut Rng) -> [Side; 6] {
    let mut sides: [Side; 6] = array::from_fn(|face| array::from_fn(|square| colours[9 * face + square]));
    random.shuffle(&mut sides);
    sides.map(|side| after_turns(side, random.usize(..4)))
}

pub fn after_turns<T: Copy>(side: [T; 9], quarters: usize) -> [T; 9] {
    array::from_fn(|square| side[turned(square, quarters)])
}

/// Whether two sets of stickers are one cube, however it is held.
pub fn is_same_cube(one: &Stickers, other: &Stickers) -> bool {
    Matrix::rotations().any(|rotation| one.transformed(rotation) == *other)
}
