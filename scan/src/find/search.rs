//! The search for the pose that best explains a picture.
//!
//! A patch and its neighbours suggest a face. Each such face suggests two poses, which are fitted to the patches that
//! they come near. A grid that lies across an edge of the cube loses to the true pose, which explains more stickers.

use glam::{Mat2, Vec2};
use rubik_cube::Face;

use super::cell::Cell;
use super::plane::Plane;
use super::pose::{Nudge, Pose, point, squares};

/// How many faces are followed up, and how many of their poses are polished.
const FACES: usize = 16;
const POLISHED: usize = 4;
/// The least width of a sticker, in pixels. Anything smaller is as likely to be noise.
const SMALLEST: f32 = 8.0;
/// What a strong colour adds to the promise of a cell. It keeps keys and tiles from crowding a cube out.
const COLOURFUL: f32 = 0.5;
/// A face that is turned further away than this shows too little to judge.
pub(super) const GRAZING: f32 = 0.15;
/// The score of a cell that is as likely to be a sticker as not.
pub(super) const EVEN: f32 = 0.4;

/// A picture, and the patches in it.
pub(super) struct Scene<'a> {
    pub plane: &'a Plane,
    pub patches: &'a [Cell],
}

impl Scene<'_> {
    /// The likeliest poses with their scores, best first.
    pub fn poses(&self) -> Vec<(f32, Pose)> {
        let mut poses: Vec<(f32, Pose)> = Vec::new();
        for pose in self.faces().into_iter().flat_map(Pose::with_front) {
            let pose = self.fitted(pose);
            let is_same = |other: &Pose| {
                other.centre.distance(pose.centre) < 0.25 * pose.scale && (other.scale / pose.scale - 1.0).abs() < 0.1
            };
            let score = self.score(&pose);
            if score > 1.0 && pose.scale > SMALLEST {
                rank(&mut poses, (score, pose), is_same, POLISHED);
            }
        }
        poses.iter_mut().for_each(|(score, pose)| self.polish(score, pose));
        poses.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        poses
    }

    /// The centre cells of the most promising 3×3 grids.
    fn faces(&self) -> Vec<Cell> {
        let mut faces = Vec::new();
        for seed in self.patches.iter().flat_map(|patch| self.seeds(patch)).flatten() {
            let scores: [f32; 25] = std::array::from_fn(|at| {
                let steps = Vec2::new((at % 5) as f32, (at / 5) as f32) - 2.0;
                let (cell, score) = self.judge(seed.moved(steps), 0.4);
                score.unwrap_or(0.0) * (1.0 + COLOURFUL * cell.saturation(self.plane))
            });
            for middle in squares() {
                let score = |steps: Vec2| scores[(middle + steps + 2.0).dot(Vec2::new(1.0, 5.0)) as usize];
                let (face, area) = (seed.moved(middle), seed.area());
                let is_same = |other: &Cell| {
                    other.centre.distance_squared(face.centre) < 0.15 * area
                        && (0.7..1.4).contains(&(other.area() / area))
                };
                rank(&mut faces, (squares().map(score).iter().sum(), face), is_same, FACES);
            }
        }
        faces.into_iter().filter(|&(score, _)| score > 3.0).map(|(_, face)| face).collect()
    }

    /// The cells that a patch may stand for: one sticker, or the middle of a face of one colour with faint seams.
    fn seeds(&self, patch: &Cell) -> [Option<Cell>; 2] {
        // Neighbours give the spacing better than the patch's own sides, which stop short of the borders.
        let (to_square, area) = (patch.sides.inverse(), patch.area());
        let step = |direction: Vec2| {
            let alike = self.patches.iter().filter(|other| (0.5 * area..2.0 * area).contains(&other.area()));
            let steps = alike.map(|other| to_square * (other.centre - patch.centre));
            let steps = steps.map(|step| step * step.dot(direction).signum());
            let error = |step: &Vec2| step.distance_squared(direction * 1.25);
            steps.filter(|step| error(step) < 0.2).min_by(|one, other| error(one).total_cmp(&error(other)))
        };
        let steps = match (step(Vec2::X), step(Vec2::Y)) {
            (Some(across), Some(down)) => Some((across, down)),
            (Some(across), None) => Some((across, Vec2::Y * across.x)),
            (None, Some(down)) => Some((Vec2::X * down.y, down)),
            (None, None) => (area > 150.0).then_some((Vec2::X * 1.05, Vec2::Y * 1.05)),
        };
        let sticker = steps.map(|(across, down)| patch.sides * Mat2::from_cols(across, down));
        [sticker, (area > 1500.0).then(|| patch.sides / 3.0)].map(|sides| Some(Cell { sides: sides?, ..*patch }))
    }

    /// The cell, moved onto its patch if it has one, and how much it looks like a sticker, from 0 to 1.
    pub fn judge(&self, cell: Cell, reach: f32) -> (Cell, Option<f32>) {
        match cell.patch(self.patches, reach) {
            Some(centre) => {
                let moved = Cell { centre, ..cell };
                let miss = (cell.sides.inverse() * (centre - cell.centre)).length_squared();
                (moved, moved.score(self.plane).map(|score| 0.35 + 0.65 * score - 3.0 * miss))
            }
            None => (cell, cell.score(self.plane).map(|score| 0.9 * score)),
        }
    }

    /// Matches patches to stickers and fits the pose to them, in turn: first on the front face, and then on all.
    fn fitted(&self, mut pose: Pose) -> Pose {
        let mut matches = Vec::new();
        for (round, reach) in [0.4, 0.35, 0.5, 0.4, 0.3].into_iter().enumerate() {
            matches.clear();
            let faces = Face::ALL.into_iter().filter(|&face| face == Face::F || round > 1);
            for face in faces.filter(|&face| pose.facing(face) > GRAZING) {
                let cells = pose.cells(face);
                let matched = |steps| Some((point(face, steps), cells(steps).patch(self.patches, reach)?));
                matches.extend(squares().into_iter().filter_map(matched));
            }
            pose = pose.fitted(&matches).fitted(&matches);
        }
        pose
    }

    /// The evidence for a pose. A face that should be in plain view and is not counts against it, but only a little,
    /// since a hand may hide it.
    fn score(&self, pose: &Pose) -> f32 {
        let of_face = |face: Face| {
            let cells = pose.cells(face);
            let judged = squares().map(|steps| self.judge(cells(steps), 0.3));
            let of_cell = |(cell, score): &(Cell, Option<f32>)| match score {
                Some(score) => (score - EVEN) * (1.0 + COLOURFUL * cell.saturation(self.plane)),
                None => -EVEN,
            };
            let evidence: f32 = judged.iter().map(of_cell).sum();
            if evidence > 0.0 { evidence } else { evidence * 0.5 * pose.facing(face) }
        };
        Face::ALL.into_iter().filter(|&face| pose.facing(face) > GRAZING).map(of_face).sum()
    }

    /// Keeps every nudge that raises the score. This finds the stickers that made no patch.
    fn polish(&self, score: &mut f32, pose: &mut Pose) {
        for size in [0.1, 0.05] {
            for (freedom, unit) in [0.7, 0.7, 0.5, 1.0, 1.0, 0.4].into_iter().enumerate() {
                for sign in [1.0, -1.0] {
                    let next = pose.after(&Nudge::ith(freedom, sign * size * unit));
                    let next_score = self.score(&next);
                    if next_score > *score {
                        (*score, *pose) = (next_score, next);
                        break;
                    }
                }
            }
        }
    }
}

/// Adds an entry to a list of the `most` best, in which only the better of two that are the same is kept.
fn rank<T>(list: &mut Vec<(f32, T)>, entry: (f32, T), is_same: impl Fn(&T) -> bool, most: usize) {
    if list.iter().all(|(score, other)| *score < entry.0 || !is_same(other)) {
        list.retain(|(_, other)| !is_same(other));
        list.insert(list.partition_point(|(score, _)| *score >= entry.0), entry);
        list.truncate(most);
    }
}
