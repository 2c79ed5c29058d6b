//! A ray tracer for a cube in a hand.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Mat3, Quat, Vec2, Vec3};
use rubik_cube::geometry::Vector;
use rubik_cube::{Face, Sticker, Stickers};
use rubik_scan::{Picture, SeenFace};

use super::decoys::Decoy;
use super::{Studio, between, bytes, noise};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;
pub const FRAME: Vec2 = Vec2::new(WIDTH as f32, HEIGHT as f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    Stickerless,
    Black,
    White,
}

impl Body {
    /// Most cubes that are sold are stickerless, so half of these are.
    pub fn of(count: u64) -> Self {
        [Self::Stickerless, Self::Black, Self::Stickerless, Self::White][count as usize % 4]
    }
}

pub fn place(at: usize) -> Vec2 {
    Vec2::new((at % WIDTH) as f32, (at / WIDTH) as f32)
}

fn float(vector: Vector) -> Vec3 {
    Vec3::from(vector.0.map(f32::from))
}

/// One cube in front of one camera, which looks along -z with +y up.
pub struct Stage {
    pub studio: Studio,
    stickers: Stickers,
    body: Body,
    room: Vec<Vec3>,
    /// Half the gap between two colours, the radius of the inner corners, and how much light reaches into a seam.
    border: f32,
    rounding: f32,
    seam: f32,
    has_logo: bool,
    lamp: Vec3,
    shine: f32,
    skin: Vec3,
    /// The width of a sticker in pixels, and the distance in stickers.
    scale: f32,
    distance: f32,
}

/// Where the cube and the fingers are at one moment.
#[derive(Clone, Copy)]
pub struct Moment {
    pub turn: Quat,
    middle: Vec2,
    /// The direction of the thumb from the middle of the cube, and how many stickers away its tip is.
    thumb: (f32, f32),
}

impl Stage {
    pub fn new(mut studio: Studio, stickers: Stickers, body: Body) -> Self {
        let random = &mut studio.random;
        let border = if body == Body::Stickerless { between(random, 0.01, 0.03) } else { between(random, 0.05, 0.11) };
        Self {
            stickers,
            body,
            room: random.choice([&Decoy::ALL[..4], &[Decoy::Room; 4]].concat()).unwrap().paint(random),
            border,
            rounding: between(random, 0.1, 0.35),
            seam: between(random, 0.2, 0.65),
            has_logo: random.bool(),
            lamp: (Vec3::new(0.0, 0.6, 1.0) + noise(random) * 0.4).normalize(),
            shine: between(random, -0.3, 0.6).max(0.0),
            skin: Vec3::new(205.0, 150.0, 125.0) * between(random, 0.45, 1.1),
            scale: between(random, 24.0, 42.0),
            distance: between(random, 8.0, 18.0),
            studio,
        }
    }

    /// Holds the cube with `towards` pointing at the camera, give or take `wobble` radians, at any roll.
    pub fn hold(&mut self, towards: Vector, wobble: f32) -> Moment {
        let random = &mut self.studio.random;
        let tilt = Vec2::from_angle(between(random, -PI, PI)).extend(0.0) * between(random, 0.0, wobble);
        let roll = Quat::from_scaled_axis(tilt) * Quat::from_rotation_z(between(random, -PI, PI));
        let room = (FRAME / 2.0 - 2.7 * self.scale).min(Vec2::splat(self.scale));
        Moment {
            turn: roll * Quat::from_rotation_arc(float(towards).normalize(), Vec3::Z),
            middle: FRAME / 2.0 + room * (Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0),
            thumb: (between(random, -PI, PI), between(random, 1.7, 2.7)),
        }
    }

    pub fn photograph(&mut self, moment: Moment) -> Picture<'static> {
        let exposure = self.studio.exposure();
        self.expose(moment, Vec3::ZERO, exposure)
    }

    /// A film at 10 frames a second of a cube that tumbles about an axis that wanders, as the exposure drifts.
    pub fn film(&mut self) -> impl Iterator<Item = Picture<'static>> {
        let mut moment = self.hold(Face::F.axis(), PI);
        let (mut spin, mut exposure) = (noise(&mut self.studio.random), self.studio.exposure());
        std::iter::repeat_with(move || {
            let random = &mut self.studio.random;
            spin = (spin.normalize() + noise(random) * 0.15).normalize() * between(random, 0.08, 0.25);
            moment.turn = Quat::from_scaled_axis(spin) * moment.turn;
            moment.thumb = (moment.thumb.0 + between(random, -0.2, 0.2), between(random, 1.2, 2.4));
            exposure = exposure.lerp(self.studio.exposure(), 0.25);
            // The shutter is open for a thirtieth of a second.
            self.expose(moment, spin / 3.0, exposure)
        })
    }

    fn expose(&mut self, moment: Moment, blur: Vec3, exposure: Vec3) -> Picture<'static> {
        let rays = [(0.12, 0.62, -0.12), (0.37, 0.12, 0.37), (0.62, 0.87, -0.37), (0.87, 0.37, 0.12)];
        let rays = rays.map(|(x, y, time)| {
            (Vec2::new(x, y), Mat3::from_quat(Quat::from_scaled_axis(blur * time) * moment.turn).transpose())
        });
        let mut pixels = self.room.clone();
        for (at, pixel) in pixels.iter_mut().enumerate() {
            let offset = (place(at) - moment.middle) / self.scale;
            if offset.length_squared() < 9.0 {
                let trace = |(ray, to_cube): &(Vec2, Mat3)| self.trace(place(at) + ray, &moment, to_cube);
                *pixel = rays.iter().map(|ray| trace(ray).unwrap_or(*pixel)).sum::<Vec3>() / 4.0;
            }
            // The thumb comes from one side, and two fingers from the other.
            for (angle, tip) in [(0.0, 0.0), (2.9, 0.4), (3.3, 0.3)] {
                let along = Vec2::from_angle(-moment.thumb.0 - angle).rotate(offset);
                let from_bone = Vec2::new((along.x - moment.thumb.1 - tip).min(0.0), along.y).length_squared();
                if from_bone < 0.2 {
                    *pixel = self.skin * (1.0 - 1.5 * from_bone);
                }
            }
        }
        develop(pixels, exposure, &mut self.studio.random)
    }

    /// The direction in which the camera sees a pixel.
    fn ray(&self, pixel: Vec2) -> Vec3 {
        ((pixel - FRAME / 2.0) / self.scale * Vec2::new(1.0, -1.0)).extend(-self.distance)
    }

    /// The sticker that a pixel shows, the point on it from the middle of the cube, and the ray, in the cube's axes.
    fn hit(&self, pixel: Vec2, moment: &Moment, to_cube: &Mat3) -> Option<(Sticker, Vec3, Vec3)> {
        let (eye, ray) = (to_cube * -self.ray(moment.middle), to_cube * self.ray(pixel));
        let (low, high) = ((-1.5 - eye) / ray, (1.5 - eye) / ray);
        let entries = low.min(high);
        (entries.max_element() < low.max(high).min_element()).then(|| {
            let (point, axis) = (eye + ray * entries.max_element(), entries.max_position());
            let position = Vector(point.clamp(Vec3::NEG_ONE, Vec3::ONE).round().to_array().map(|at| at as i8));
            let face = Face::ALL.into_iter().find(|face| face.axis().0[axis] == position.0[axis]).unwrap();
            (Sticker::at(position, face).unwrap(), point, ray)
        })
    }

    fn trace(&self, pixel: Vec2, moment: &Moment, to_cube: &Mat3) -> Option<Vec3> {
        let (sticker, point, ray) = self.hit(pixel, moment, to_cube)?;
        let (normal, lamp) = (float(sticker.face().axis()), to_cube * self.lamp);
        let flat = |point: Vec3| match normal.abs().max_position() {
            0 => Vec2::new(point.y, point.z),
            1 => Vec2::new(point.x, point.z),
            _ => point.truncate(),
        };
        let (cell, colour) = (flat(float(sticker.position())), self.stickers[sticker].index());
        let within = flat(point) - cell;
        let is_logo = self.has_logo && cell == Vec2::ZERO && colour == 0 && within.length() < 0.27;
        let colour = self.studio.colours[if is_logo && (within.x * 30.0).sin() > -0.3 { 5 } else { colour }];

        // Speed cubes round off the corners that point at the centre. Coloured plastic has no seam round the edges.
        let is_inner = (cell + within.signum() / 2.0).abs().cmplt(Vec2::ONE);
        let rounding = if is_inner.all() && cell.abs().element_sum() < 2.0 { self.rounding } else { 0.05 };
        let within = if self.body == Body::Stickerless { Vec2::select(is_inner, within, Vec2::ZERO) } else { within };
        let past = within.abs() - (0.5 - rounding);
        let beyond = past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - rounding;
        let paint = match self.body {
            _ if beyond < -self.border => colour,
            Body::Black => Vec3::splat(22.0),
            Body::White => Vec3::splat(if beyond < -0.015 { 225.0 } else { 225.0 * self.seam }),
            Body::Stickerless => colour * if beyond < 0.01 { self.seam } else { self.seam / 2.0 },
        };
        let lit = paint * (0.55 + 0.45 * normal.dot(lamp).max(0.0)) * (1.0 + 0.04 * point.dot(lamp));
        let glare = self.shine * ((ray.normalize().reflect(normal).dot(lamp) - 1.0) * 150.0).exp();
        Some(lit.lerp(Vec3::splat(290.0), glare))
    }

    /// The face that a seen one really is, if each of its stickers lies on a different sticker of one face.
    pub fn face_under(&self, seen: &SeenFace, moment: &Moment) -> Option<Face> {
        let to_cube = Mat3::from_quat(moment.turn).transpose();
        let middle = |corners: &[[f32; 2]; 4]| corners.iter().map(|&corner| Vec2::from(corner)).sum::<Vec2>() / 4.0;
        let under = seen.outlines.iter().map(|corners| Some(self.hit(middle(corners), moment, &to_cube)?.0));
        let mut under: Vec<Sticker> = under.collect::<Option<_>>()?;
        under.sort();
        under.dedup();
        (under.len() == 9 && under[0].face() == under[8].face()).then(|| under[0].face())
    }
}

/// A cluttered room.
pub fn room(random: &mut Rng) -> Vec<Vec3> {
    let paint = |random: &mut Rng| Vec3::splat(between(random, 20.0, 220.0)) + noise(random) * 25.0;
    let mut pixels = vec![paint(random); WIDTH * HEIGHT];
    for _ in 0..random.usize(..30) {
        let (middle, colour) = (Vec2::new(random.f32(), random.f32()) * FRAME, paint(random));
        let (reach, turn) = (Vec2::new(random.f32(), random.f32()) * 50.0 + 2.0, Vec2::from_angle(random.f32() * PI));
        for (at, pixel) in pixels.iter_mut().enumerate() {
            if turn.rotate(place(at) - middle).abs().cmplt(reach).all() {
                *pixel = colour;
            }
        }
    }
    pixels
}

/// Adds the light, the lens's blur and the sensor's noise.
pub fn develop(mut pixels: Vec<Vec3>, exposure: Vec3, random: &mut Rng) -> Picture<'static> {
    if random.bool() {
        for stride in [1, WIDTH] {
            let sharp = pixels.clone();
            for at in stride..pixels.len() - stride {
                pixels[at] = (sharp[at - stride] + sharp[at] * 3.0 + sharp[at + stride]) / 5.0;
            }
        }
    }
    let grain = between(random, 1.0, 10.0);
    let grainy =
        |pixel: Vec3| bytes(pixel * exposure + (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * grain);
    Picture::new(pixels.into_iter().flat_map(grainy).collect::<Vec<u8>>(), WIDTH as u32, HEIGHT as u32).unwrap()
}
