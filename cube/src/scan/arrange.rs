//! The ways to put six sides on a cube.

use std::array;

use super::palette::Costs;
use super::{Evidence, Joint};
use crate::geometry::Matrix;
use crate::{Colour, Face, Scheme, Sticker, Stickers};

/// What it costs for a sticker not to be where a joint puts it, and the most that one side of a joint can cost.
pub(super) const MISPLACED: (f32, f32) = (5.0, 10.0);

/// For each square of the cube, which of the sides' 54 squares goes there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrangement([u8; Sticker::COUNT]);

impl Arrangement {
    /// Each side upright, on the face that it is filed under.
    pub fn as_given() -> Self {
        Self::new([0, 1, 2, 3, 4, 5], 0)
    }

    /// Takes each face's side, and its quarter turns as two bits of `turns`.
    pub fn new(sides: [usize; 6], turns: usize) -> Self {
        Self(array::from_fn(|at| (9 * sides[at / 9] + turned(at % 9, quarters(turns, at / 9))) as u8))
    }

    /// The same cube, held another way.
    fn rotated(self, rotation: Matrix) -> Self {
        let mut sources = self.0;
        for sticker in Sticker::all() {
            sources[sticker.transformed(rotation).index()] = self.0[sticker.index()];
        }
        Self(sources)
    }

    /// The same cube with white on top and, if it can be, green in front. `names` gives the colour of each side.
    pub fn held_as_usual(self, names: [Colour; 6]) -> Self {
        self.rotated(usual_hold(self.scheme(names)))
    }

    /// The same cube, held so that as many squares as can be are where they were given.
    pub fn held_as_given(self) -> Self {
        let moved = |held: &Self| held.0.iter().enumerate().filter(|&(at, &source)| at != usize::from(source)).count();
        Matrix::rotations().map(|rotation| self.rotated(rotation)).min_by_key(moved).unwrap_or(self)
    }

    /// The colours of the centres, given those of the sides.
    pub fn scheme(&self, names: [Colour; 6]) -> Scheme {
        Scheme(Face::ALL.map(|face| names[self.side(face).index()]))
    }

    /// The face that the side on `face` is filed under.
    fn side(&self, face: Face) -> Face {
        Face::ALL[usize::from(self.0[9 * face.index()]) / 9]
    }

    /// Moves something known about each square of the sides to its place on the cube.
    pub fn place<T: Copy>(&self, filed: &[T; Sticker::COUNT]) -> [T; Sticker::COUNT] {
        self.0.map(|source| filed[usize::from(source)])
    }

    /// Places the costs, and renames their colours by the centres.
    pub fn place_costs(&self, filed: &Costs) -> Costs {
        let sides = Face::ALL.map(|face| self.side(face).index());
        self.place(filed).map(|costs| sides.map(|side| costs[side]))
    }

    /// Places the labels, and renames their colours by the centres.
    pub fn place_labels(&self, labels: &Stickers) -> Stickers {
        Stickers(self.place(&labels.0)).named_by_centres().expect("each side's centre is its own colour")
    }

    /// Takes stickers on the cube back to the sides.
    pub fn take_apart(&self, stickers: &Stickers) -> Stickers {
        let mut labels = *stickers;
        for (source, colour) in self.0.into_iter().zip(stickers.0) {
            labels.0[usize::from(source)] = self.side(colour);
        }
        labels
    }

    /// What it costs that the sides, so labelled, do not meet as they were seen to.
    pub fn joint_cost(&self, evidence: &Evidence, labels: &Stickers) -> f32 {
        let (sides, placed) = (Face::ALL.map(|face| self.side(face).index()), self.place(&labels.0));
        let cost = |joint: &Joint| match demands(joint, sides) {
            Some(ends) => ends.map(|end| misplacement(end, sides, labels, |square| placed[9 * end.0 + square])),
            None => [MISPLACED.1; 2],
        };
        evidence.joints.iter().map(|joint| joint.weight * cost(joint).iter().sum::<f32>()).sum()
    }
}

/// The rotation that puts white on top and green in front, or red if green is underneath.
fn usual_hold(scheme: Scheme) -> Matrix {
    let is_usual = |rotation: &Matrix| {
        let showing = |face: Face| scheme[face.transformed(rotation.inverse())];
        let front = if showing(Face::D) == Colour::Green { Colour::Red } else { Colour::Green };
        showing(Face::U) == Colour::White && showing(Face::F) == front
    };
    Matrix::rotations().find(is_usual).unwrap_or(Matrix::IDENTITY)
}

/// Whether a scheme is the standard one, however it is held.
pub(super) fn is_standard(scheme: Scheme) -> bool {
    let [up, right, front, down, left, back] = scheme.0.map(|colour| Face::ALL[colour as usize].axis());
    (up, right, front) == (-down, -left, -back) && right.cross(up) == front
}

/// The face and the quarter turns that a joint demands of each of its sides, or `None` if they are on opposite faces.
pub(super) fn demands(joint: &Joint, sides: [usize; 6]) -> Option<[(usize, usize); 2]> {
    let faces = joint.sides.map(|side| sides.iter().position(|&other| other == side).unwrap_or(0));
    let demand = |end: usize| {
        let edge = edge_towards(Face::ALL[faces[end]], Face::ALL[faces[1 - end]])?;
        Some((faces[end], (joint.edges[end] + 4 - edge) % 4))
    };
    Some([demand(0)?, demand(1)?])
}

/// What it costs that a face shows the labels that `shown` gives, and not those that a joint demands.
pub(super) fn misplacement(
    demand: (usize, usize),
    sides: [usize; 6],
    labels: &Stickers,
    shown: impl Fn(usize) -> Face,
) -> f32 {
    let differs = |&square: &usize| labels.0[9 * sides[demand.0] + turned(square, demand.1)] != shown(square);
    ((0..9).filter(differs).count() as f32 * MISPLACED.0).min(MISPLACED.1)
}

/// Which edge of `face` borders on `neighbour`, counted anticlockwise from 0 at the top, if they are neighbours.
pub fn edge_towards(face: Face, neighbour: Face) -> Option<usize> {
    let square = Sticker::at(face.axis() + neighbour.axis(), face)?.index() % 9;
    (0..4).find(|&edge| turned(1, edge) == square)
}

/// Which square of a side shows at `square` once the side has had some clockwise quarter turns.
pub fn turned(square: usize, quarters: usize) -> usize {
    let once = 3 * (2 - square % 3) + square / 3;
    [square, once, 8 - square, 8 - once][quarters % 4]
}

pub(super) fn quarters(turns: usize, face: usize) -> usize {
    turns >> (2 * face) & 3
}

/// The 720 orders of six things, starting with the order given.
pub(super) fn orders() -> impl Iterator<Item = [usize; 6]> {
    (0..720).map(|mut rank| {
        let mut order = [0, 1, 2, 3, 4, 5];
        for place in 0..5 {
            order.swap(place, place + rank % (6 - place));
            rank /= 6 - place;
        }
        order
    })
}
