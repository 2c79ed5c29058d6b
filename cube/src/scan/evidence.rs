//! What is known of six faces before they are put together.

use std::array;

use serde::{Deserialize, Serialize};

use super::{Rgb, Shade, shade};
use crate::Sticker;

/// Six faces in any order and rotation, which are called *sides* until they have places on the cube.
///
/// They are filed under U R F D L B in the order given, and each colour is called after the side whose centre shows it.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The shade of each sticker, side after side.
    pub shades: [Shade; Sticker::COUNT],
    /// How well each sticker was seen, from 0 for not at all to 1.
    pub trust: [f32; Sticker::COUNT],
    /// Where sides were seen to meet.
    pub joints: Vec<Joint>,
}

/// An edge of the cube, with the two sides that were seen to meet there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    /// The two sides, by their places in the order given.
    pub sides: [usize; 2],
    /// Which edge of each it is, as [`edge_towards`](super::edge_towards) counts them.
    pub edges: [usize; 2],
    /// How well it was seen, from 0 to 1.
    pub weight: f32,
}

impl Evidence {
    /// Colours that were all seen well, one face at a time.
    pub(super) fn of(colours: &[Rgb]) -> Self {
        Self { shades: array::from_fn(|at| shade(colours[at])), trust: [1.0; Sticker::COUNT], joints: Vec::new() }
    }
}
