//! The small copy of a picture in which a cube is looked for.

use glam::{UVec3, Vec2, Vec3};

use crate::Picture;

/// How many pixels of a block are averaged each way. More would only slow a large photo down.
const SAMPLES: usize = 4;

/// A picture shrunk by a whole factor, with the strength of the edge at each pixel.
pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    pub factor: usize,
    colours: Vec<Vec3>,
    /// The change of colour at each pixel's top left corner, as a share of the brightness there. So measured, navy
    /// against black is as plain as white against grey.
    pub edges: Vec<f32>,
}

impl Plane {
    pub fn new(picture: &Picture<'_>, factor: usize) -> Self {
        let (width, height) = (picture.size().0 / factor, picture.size().1 / factor);
        let samples = factor.min(SAMPLES);
        let offsets: Vec<usize> = (0..samples).map(|sample| (2 * sample + 1) * factor / (2 * samples)).collect();
        let mut colours = Vec::with_capacity(width * height);
        for y in 0..height {
            colours.extend((0..width).map(|x| {
                let mut sum = UVec3::ZERO;
                for down in &offsets {
                    for across in &offsets {
                        sum += UVec3::from(picture.pixel(x * factor + across, y * factor + down).map(u32::from));
                    }
                }
                sum.as_vec3() * (1.0 / (samples * samples) as f32)
            }));
        }
        let mut edges = vec![0.0; width * height];
        for y in 1..height {
            let (above, below) = (colours[(y - 1) * width..].windows(2), colours[y * width..].windows(2));
            for ((edge, above), below) in edges[y * width..][..width].iter_mut().skip(1).zip(above).zip(below) {
                let brightness = (above[0] + above[1] + below[0] + below[1]).max_element() / 4.0;
                let change = above[0].distance_squared(below[1]) + above[1].distance_squared(below[0]);
                *edge = change.sqrt() / (brightness + 40.0);
            }
        }
        Self { width, height, factor, colours, edges }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    fn index(&self, point: Vec2) -> Option<usize> {
        let inside = point.x >= 0.0 && point.y >= 0.0 && point.x < self.width as f32 && point.y < self.height as f32;
        inside.then(|| point.y as u32 as usize * self.width + point.x as u32 as usize)
    }

    /// The colour at a point, if it is in the picture.
    pub fn colour(&self, point: Vec2) -> Option<Vec3> {
        Some(self.colours[self.index(point)?])
    }

    /// The strength of the edge nearest to a point, if it is in the picture.
    pub fn edge(&self, point: Vec2) -> Option<f32> {
        Some(self.edges[self.index(point + 0.5)?])
    }
}
