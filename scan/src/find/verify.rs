//! Whether a pose really shows a cube, and not tiles, keys, a window or chance clutter.

use glam::Vec2;
use rubik_cube::Face;
use rubik_cube::scan::{Shade, shade};

use super::cell::{Cell, DIRECTIONS};
use super::pose::{Pose, squares};
use super::search::{EVEN, GRAZING, Scene};
use crate::look::strength;
use crate::{SeenFace, Sighting};

/// A face that is turned towards the camera by more than this cosine must look like one.
const PLAIN_VIEW: f32 = 0.5;
/// The score of a cell that is trusted fully, and of one that clutter seldom makes.
const CLEAR: f32 = 0.6;
const PERFECT: f32 = 0.75;
/// The share of a cell that has one colour, if there is no figure or pattern on it.
const PURE: f32 = 0.8;
/// The squares along each edge of a face.
const EDGES: [[usize; 3]; 4] = [[0, 1, 2], [6, 7, 8], [0, 3, 6], [2, 5, 8]];

/// What a pose turns out to lie on.
pub(super) enum Finding {
    Cube(Sighting),
    /// A grid of more than three by three.
    Grid,
    Nothing,
}

/// A face of a pose, as it was read.
struct Inspected {
    seen: SeenFace,
    cells: [Cell; 9],
    scores: [f32; 9],
    /// Whether each sticker is beyond doubt.
    is_perfect: [bool; 9],
}

impl Scene<'_> {
    /// Reads the faces of a pose, the squarest first. A finger may hide a few stickers of each.
    pub fn verify(&self, pose: &Pose) -> Finding {
        let mut faces: Vec<Face> = Face::ALL.into_iter().filter(|&face| pose.facing(face) > GRAZING).collect();
        faces.sort_by(|&one, &other| pose.facing(other).total_cmp(&pose.facing(one)));
        let is_hollow = faces.iter().any(|&face| self.is_hollow(pose, face));
        let mut faces: Vec<Inspected> = faces.into_iter().map(|face| self.inspect(pose, face)).collect();
        let clear = |face: &Inspected| face.seen.trust.iter().filter(|&&trust| trust > 0.6).count();
        faces.retain(|face| clear(face) >= 6);
        // Six stickers could belong to a grid one row along, so one face at least must be good up to every edge.
        let is_convincing = faces.iter().any(|face| {
            let perfect = face.is_perfect.iter().filter(|&&is_perfect| is_perfect).count();
            clear(face) >= 7 && perfect >= 5 && EDGES.iter().all(|edge| edge.iter().any(|&at| face.is_perfect[at]))
        });
        let sighting = Sighting { faces: faces.iter().map(|face| face.seen.clone()).collect() };
        if faces.iter().any(|face| self.goes_on(pose, face, &faces, sighting.is_varied())) {
            Finding::Grid
        } else if is_convincing && !is_hollow && sighting.has_cube_colours() {
            Finding::Cube(sighting)
        } else {
            Finding::Nothing
        }
    }

    fn inspect(&self, pose: &Pose, face: Face) -> Inspected {
        let judged = squares().map(pose.cells(face)).map(|cell| self.judge(cell, 0.3));
        let (cells, scores) = (judged.map(|(cell, _)| cell), judged.map(|(_, score)| score.unwrap_or(0.0)));
        let (mut seen, purities) = read(self.plane, face, cells);
        for (trust, score) in seen.trust.iter_mut().zip(scores) {
            *trust *= ramp(score, 0.2, CLEAR);
        }
        let is_perfect = std::array::from_fn(|square| scores[square] > PERFECT && purities[square] > PURE);
        Inspected { seen, cells, scores, is_perfect }
    }

    /// Whether the grid carries on in the plane of a face, with cells as good as its own.
    fn goes_on(&self, pose: &Pose, face: &Inspected, faces: &[Inspected], is_varied: bool) -> bool {
        let mut scores = face.scores;
        scores.sort_by(f32::total_cmp);
        let is_own = |cell: &Cell| {
            let covers = |own: &Cell| (own.sides.inverse() * (cell.centre - own.centre)).abs().max_element() < 0.5;
            faces.iter().flat_map(|face| &face.cells).any(covers)
        };
        let own = |steps: Vec2| face.cells[(steps + 1.0).dot(Vec2::new(1.0, 3.0)) as usize];
        let beyond = |inside: Vec2, out: Vec2| {
            // A pose need not suit a flat grid, so the step outwards is also taken from the stickers themselves.
            let stepped = Cell { centre: 2.0 * own(inside).centre - own(inside - out).centre, ..own(inside) };
            [pose.cells(face.seen.face)(inside + out), stepped].into_iter().find_map(|cell| {
                cell.patch(self.patches, 0.25)?;
                let (cell, score) = self.judge(cell, 0.25);
                (score? > scores[4] - 0.2 && !is_own(&cell)).then(|| shade(cell.colour(self.plane, false).0))
            })
        };
        let rows: [Vec<Shade>; 4] = DIRECTIONS
            .map(|out| [-1.0, 0.0, 1.0].iter().filter_map(|&by| beyond(out + out.perp() * by, out)).collect());
        let all = rows.concat();
        // Tiles of one colour round a face of several are only the wall behind it.
        let is_backdrop = is_varied && all.iter().all(|&shade| strength(shade - all[0]) < 4.0);
        !is_backdrop && (rows.iter().any(|row| row.len() == 3) || all.len() >= 4)
    }

    /// Whether a face that should be in plain view shows no stickers, as beside a flat grid that is seen at a slant.
    fn is_hollow(&self, pose: &Pose, face: Face) -> bool {
        let is_bare = |&cell: &Cell| self.judge(cell, 0.3).1.is_some_and(|score| score < EVEN);
        pose.facing(face) > PLAIN_VIEW && squares().map(pose.cells(face)).into_iter().filter(is_bare).count() > 6
    }
}

/// The colours in the cells of a face, and the share of each cell that has its colour.
pub(super) fn read(plane: &super::Plane, face: Face, cells: [Cell; 9]) -> (SeenFace, [f32; 9]) {
    let readings: [_; 9] = std::array::from_fn(|square| cells[square].colour(plane, square == 4));
    let seen = SeenFace {
        face,
        colours: readings.map(|(colour, _)| colour),
        trust: readings.map(|(_, purity)| ramp(purity, 0.1, 0.6)),
        outlines: cells.map(|cell| cell.outline().map(|corner| (corner * plane.factor as f32).into())),
    };
    (seen, readings.map(|(_, purity)| purity))
}

/// From 0 at `low` to 1 at `high`.
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
