//! What one picture shows of a cube.

use rubik_cube::Face;
use rubik_cube::scan::{Shade, Side, shade};

use crate::look::strength;

/// The strength of a colour that is grey, and of one that is stronger than sky, skin or wood.
const GREY: f32 = 4.0;
const VIVID: f32 = 13.0;
/// Shades this far apart are different colours, and not one colour in uneven light.
const VARIED: f32 = 9.0;
/// The brightness of a grey of about 70 in 255.
const DARK: f32 = 22.6;

/// The faces of a cube that one picture shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    /// One, two or three faces, starting with the one that is turned most squarely to the camera.
    pub faces: Vec<SeenFace>,
}

/// One face in a picture. Its stickers are listed row by row, as the net shows [`Self::face`].
#[derive(Clone, Debug, PartialEq)]
pub struct SeenFace {
    /// Which face it is, for some way of holding the cube. That is the same for the whole picture, so this says how
    /// the faces meet.
    pub face: Face,
    /// The colours of the stickers.
    pub colours: Side,
    /// How well each sticker was seen, from 0 for one that is hidden to 1.
    pub trust: [f32; 9],
    /// The corners of each sticker, clockwise, in pixels from the picture's top left.
    pub outlines: [[[f32; 2]; 4]; 9],
}

impl Sighting {
    /// Whether this could only be a cube. A grid in one pale colour could also be a window or a table of figures.
    pub fn is_certain(&self) -> bool {
        self.is_varied() || self.shades().all(|shade| strength(shade) > VIVID)
    }

    /// Whether there are several colours, and not just one with a stray.
    pub(crate) fn is_varied(&self) -> bool {
        self.shades().all(|one| self.shades().filter(|&other| strength(one - other) > VARIED).count() > 1)
    }

    fn shades(&self) -> impl Iterator<Item = Shade> {
        self.faces.iter().flat_map(SeenFace::clear_shades)
    }

    /// Whether a cube could show these colours. It has only nine stickers of each, and none is dark grey.
    pub(crate) fn has_cube_colours(&self) -> bool {
        let shades: Vec<Shade> = self.shades().collect();
        let alike = |&one: &Shade| shades.iter().filter(|&&other| strength(one - other) < 2.5).count();
        let darkest = if self.is_varied() { 0.0 } else { DARK };
        let is_plausible = |seen: &SeenFace| {
            // White is the brightest colour. A few darker greys are forgiven, since some cubes have black for white.
            let white = seen.clear_shades().map(|shade| shade.x - 4.0).fold(darkest, f32::max);
            seen.clear_shades().filter(|&shade| strength(shade) < GREY && shade.x < white).count() < 5
        };
        shades.iter().all(|shade| alike(shade) < 14) && self.faces.iter().all(is_plausible)
    }
}

impl SeenFace {
    fn clear_shades(&self) -> impl Iterator<Item = Shade> {
        self.colours.into_iter().zip(self.trust).filter(|&(_, trust)| trust > 0.5).map(|(colour, _)| shade(colour))
    }
}
