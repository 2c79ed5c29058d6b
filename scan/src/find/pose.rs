//! Where a cube is and how it is turned, which places every sticker in the picture.
//!
//! Lengths on the cube are in stickers, from its middle. The camera's axes are right, down and away.

use glam::{Mat2, Mat3, Vec2, Vec3};
use nalgebra::{SMatrix, SVector};
use rubik_cube::geometry::Vector;
use rubik_cube::{Face, Sticker};

use super::cell::{Cell, stretches};

/// How many numbers a pose has: three for the rotation, two for the centre, the scale, and three for the lens.
pub(super) const FREEDOMS: usize = 9;

/// A small change to each number of a pose.
pub(super) type Nudge = SVector<f32, FREEDOMS>;

/// The usual [`Pose::nearness`], which is that of a cube 22 cm away, and its standard deviation.
const NEARNESS: (f32, f32) = (0.085, 0.035);
/// The standard deviation of [`Pose::off_axis`].
const OFF_AXIS: f32 = 0.12;
/// The standard deviation of the middle of a patch from the middle of its sticker, in stickers.
const SCATTER: f32 = 0.05;

/// A cube in front of a pinhole camera. Nothing is known of the lens, as a picture may be cropped or zoomed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    rotation: Mat3,
    /// Where the middle of the cube is in the picture.
    pub centre: Vec2,
    /// The width of a sticker at that distance, in pixels.
    pub scale: f32,
    /// One over the distance from the camera.
    nearness: f32,
    /// The tangents of the angle between the camera's axis and the cube.
    off_axis: Vec2,
}

/// The directions of a face on the cube: across, down and outwards.
fn axes(face: Face) -> Mat3 {
    let float = |vector: Vector| Vec3::from(vector.0.map(f32::from));
    let (out, down) = (float(face.axis()), float(Sticker::on(face, 2, 1).position()) - float(face.axis()));
    Mat3::from_cols(out.cross(down), down, out)
}

/// How many steps across and down each square of a face is from its centre.
pub(super) fn squares() -> [Vec2; 9] {
    std::array::from_fn(|square| Vec2::new((square % 3) as f32, (square / 3) as f32) - 1.0)
}

/// The point of the cube that is some steps from the centre of a face.
pub(super) fn point(face: Face, steps: Vec2) -> Vec3 {
    axes(face) * steps.extend(1.5)
}

impl Pose {
    /// The two poses in which `cell` is the centre of the front face. One cell does not show which way it leans.
    pub fn with_front(cell: Cell) -> [Self; 2] {
        let scale = stretches(cell.sides).0;
        let (across, down) = (cell.sides.x_axis / scale, cell.sides.y_axis / scale);
        let depth = |side: Vec2| (1.0 - side.length_squared()).max(0.0).sqrt();
        [1.0, -1.0].map(|lean| {
            let (across, down) =
                (across.extend(lean * depth(across)), down.extend(-lean * depth(down).copysign(across.dot(down))));
            let rotation = Mat3::from_cols(across, -down, down.cross(across));
            let (middle, nearness) = (rotation.z_axis * 1.5, NEARNESS.0);
            let centre = cell.centre - middle.truncate() * scale;
            Self { rotation, centre, scale: scale * (1.0 + nearness * middle.z), nearness, off_axis: Vec2::ZERO }
        })
    }

    /// For a point in the camera's axes: its offset from the cube's middle in the picture, and its magnification.
    fn perspective(&self, point: Vec3) -> (Vec2, f32) {
        let magnification = 1.0 / (1.0 + self.nearness * point.z);
        ((point.truncate() - self.off_axis * point.z) * magnification * self.scale, magnification)
    }

    /// How the picture of a point, in the camera's axes, moves as the point does.
    fn slope(&self, point: Vec3, motion: Vec3) -> Vec2 {
        let (offset, magnification) = self.perspective(point);
        ((motion.truncate() - self.off_axis * motion.z) * self.scale - offset * self.nearness * motion.z)
            * magnification
    }

    /// The cells in the plane of a face, by their steps from its centre.
    pub fn cells(&self, face: Face) -> impl Fn(Vec2) -> Cell {
        let axes = self.rotation * axes(face);
        move |steps| {
            let point = axes * steps.extend(1.5);
            let sides = Mat2::from_cols(self.slope(point, axes.x_axis), self.slope(point, axes.y_axis));
            Cell { centre: self.centre + self.perspective(point).0, sides }
        }
    }

    /// The cosine of the angle by which a face is turned away from the camera.
    pub fn facing(&self, face: Face) -> f32 {
        let out = self.rotation * axes(face).z_axis;
        -out.dot((self.off_axis.extend(1.0) + out * 1.5 * self.nearness).normalize())
    }

    /// The pose after a nudge, whose rotation is in radians and whose shift and growth are shares of the scale.
    pub fn after(&self, nudge: &Nudge) -> Self {
        let turn = glam::Quat::from_scaled_axis(Vec3::new(nudge[0], nudge[1], nudge[2]));
        Self {
            rotation: Mat3::from_quat(turn) * self.rotation,
            centre: self.centre + Vec2::new(nudge[3], nudge[4]) * self.scale,
            scale: self.scale * (1.0 + nudge[5].clamp(-0.5, 0.5)),
            nearness: (self.nearness + nudge[6]).clamp(0.0, 0.22),
            off_axis: self.off_axis + Vec2::new(nudge[7], nudge[8]),
        }
    }

    /// One Gauss-Newton step towards the pose that takes each point of the cube to its place in the picture.
    pub fn fitted(&self, matches: &[(Vec3, Vec2)]) -> Self {
        // The first six entries only damp the step. The last three are the priors on the lens.
        let spreads = [0.3, 0.3, 0.3, 1.0, 1.0, 0.2, NEARNESS.1, OFF_AXIS, OFF_AXIS];
        let firmness = Nudge::from(spreads.map(|spread| 1.0 / (spread * spread)));
        let usual = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, NEARNESS.0 - self.nearness, -self.off_axis.x, -self.off_axis.y];
        let (mut normal, mut pull) = (SMatrix::from_diagonal(&firmness), firmness.component_mul(&Nudge::from(usual)));
        for &(point, seen) in matches {
            let point = self.rotation * point;
            let (offset, magnification) = self.perspective(point);
            let [roll, pitch, yaw] = Vec3::AXES.map(|axis| self.slope(point, axis.cross(point)));
            let (deeper, [right, down]) = (-point.z * magnification, Vec2::AXES.map(|axis| axis * self.scale));
            let slopes = [roll, pitch, yaw, right, down, offset, offset * deeper, right * deeper, down * deeper];
            let (error, unit) = (seen - self.centre - offset, SCATTER * self.scale);
            // Cauchy's weights keep one wrong match from dragging the cube away.
            let weight = 1.0 / (unit * unit + error.length_squared() / 9.0);
            for axis in 0..2 {
                let row = Nudge::from(slopes.map(|slope| slope[axis]));
                normal.ger(weight, &row, &row, 1.0);
                pull += row * (weight * error[axis]);
            }
        }
        normal.cholesky().map_or(*self, |factors| self.after(&factors.solve(&pull)))
    }
}
