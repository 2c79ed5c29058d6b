//! Finding a cube in one picture, and reading the one, two or three faces that it shows.

mod cell;
mod patches;
mod plane;
mod pose;
mod search;
mod verify;

use glam::{Mat2, Vec2};
use rubik_cube::Face;

use self::cell::Cell;
use self::plane::Plane;
use self::pose::squares;
use self::search::Scene;
use self::verify::{Finding, read};
use crate::{Picture, Sighting};

/// The size, as the side of a square of equal area, to which a picture is first shrunk.
const WORKING_SIZE: usize = 310;

/// Finds the cube in a picture and reads the faces that it shows, or gives `None` if there is no cube in view.
///
/// ```
/// use rubik_scan::{Picture, find};
///
/// let on_sticker = |at: usize| (60..180).contains(&at) && (3..37).contains(&((at - 60) % 40));
/// let pixel = |at: usize| if on_sticker(at % 240) && on_sticker(at / 240) { [200, 0, 0] } else { [20; 3] };
/// let rgb: Vec<u8> = (0..240 * 240).flat_map(pixel).collect();
/// let sighting = find(&Picture::new(rgb, 240, 240)?).unwrap();
/// assert_eq!(sighting.faces[0].colours, [[200, 0, 0]; 9]);
/// # Ok::<(), rubik_scan::PictureError>(())
/// ```
pub fn find(picture: &Picture<'_>) -> Option<Sighting> {
    // A blurred or noisy cube is plainer in a smaller copy, and a distant one in a larger.
    let factor = working_factor(picture);
    best_of(picture, &[factor, factor / 2, 2 * factor])
}

/// The same without the larger copy, which takes too long for a frame of a film.
pub(crate) fn find_quickly(picture: &Picture<'_>) -> Option<Sighting> {
    let factor = working_factor(picture);
    best_of(picture, &[factor]).or_else(|| best_of(picture, &[2 * factor]))
}

/// Reads an upright face in the middle of the picture, `share` of its shorter side across, without looking for one.
pub(crate) fn read_middle(picture: &Picture<'_>, share: f32) -> Sighting {
    let plane = Plane::new(picture, working_factor(picture));
    let centre =
        Cell { centre: plane.size() / 2.0, sides: Mat2::IDENTITY * (plane.size().min_element() * share / 3.0) };
    Sighting { faces: vec![read(&plane, Face::F, squares().map(|steps| centre.moved(steps))).0] }
}

fn working_factor(picture: &Picture<'_>) -> usize {
    let (width, height) = picture.size();
    (((width * height).isqrt() + WORKING_SIZE * 3 / 5) / WORKING_SIZE).max(1)
}

/// How well a pose scored, and its middle and scale in the whole picture.
struct Place {
    score: f32,
    centre: Vec2,
    scale: f32,
}

/// The best sighting among copies shrunk by each of `factors`.
fn best_of(picture: &Picture<'_>, factors: &[usize]) -> Option<Sighting> {
    let (mut cubes, mut grids) = (Vec::new(), Vec::new());
    for &factor in factors.iter().filter(|&&factor| factor > 0) {
        let plane = Plane::new(picture, factor);
        let scene = Scene { plane: &plane, patches: &patches::patches(&plane) };
        for (score, pose) in scene.poses() {
            let place = Place { score, centre: pose.centre * factor as f32, scale: pose.scale * factor as f32 };
            match scene.verify(&pose) {
                Finding::Cube(sighting) => cubes.push((place, sighting)),
                Finding::Grid => grids.push(place),
                Finding::Nothing => {}
            }
        }
    }
    // A pose that lies on a larger grid is no cube either, unless it explains more.
    let is_on = |cube: &Place, grid: &Place| {
        cube.score < grid.score + 0.2
            && cube.centre.distance(grid.centre) < 2.5 * cube.scale
            && (0.8..1.25).contains(&(grid.scale / cube.scale))
    };
    cubes.retain(|(cube, _)| !grids.iter().any(|grid| is_on(cube, grid)));
    let standing = |(place, sighting): &(Place, Sighting)| (sighting.is_certain(), (place.score * 100.0) as i32);
    cubes.into_iter().max_by_key(standing).map(|(_, sighting)| sighting)
}
