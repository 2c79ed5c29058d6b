//! Finding cubes in rendered photos and films.

use fastrand::Rng;
use rubik_cube::geometry::Vector;
use rubik_cube::{Face, Scheme, Stickers};
use rubik_scan::{Picture, Scanner, find};

use crate::studio::decoys::Decoy;
use crate::studio::render::{Body, Stage};
use crate::studio::{Mix, Studio, sittings};

#[test]
fn one_two_or_three_faces_are_read_and_none_is_invented() {
    let (mut shown, mut read) = (0, 0);
    for (count, (studio, truth)) in (0..).zip(sittings(Mix::Scrambled, 24)) {
        let mut stage = Stage::new(studio, truth, Body::of(count));
        for towards in [Vector([0, 0, 1]), Vector([0, 1, 1]), Vector([1, 1, 1])] {
            let moment = stage.hold(towards, 0.2);
            shown += towards.dot(towards) as usize;
            for seen in find(&stage.photograph(moment)).iter().flat_map(|sighting| &sighting.faces) {
                let face = stage.face_under(seen, &moment).unwrap_or_else(|| panic!("cube {count}, {towards:?}"));
                read += usize::from(face.axis().dot(towards) > 0);
            }
        }
    }
    assert!(read * 100 >= shown * 95, "{read} of {shown}");
}

#[test]
fn two_opposite_corners_give_the_cube() {
    for (count, (studio, truth)) in (0..).zip(sittings(Mix::Scrambled, 4).chain(sittings(Mix::NearlySolved, 4))) {
        let (mut stage, mut scanner) = (Stage::new(studio, truth, Body::of(count)), Scanner::default());
        for towards in [Vector([1, -1, 1]), Vector([-1, 1, -1])] {
            let moment = stage.hold(towards, 0.15);
            scanner.add_photo(&stage.photograph(moment));
        }
        let (cube, scheme) = scanner.progress().cube().unwrap_or_else(|error| panic!("cube {count}: {error}"));
        assert_eq!((cube.stickers(), scheme), (truth, Scheme::STANDARD));
    }
}

fn watch(stage: &mut Stage, scanner: &mut Scanner) -> Option<Stickers> {
    stage.film().take(500).find_map(|frame| {
        scanner.add_frame(&frame);
        Some(scanner.progress().cube().ok()?.0.stickers())
    })
}

#[test]
fn a_film_of_a_tumbling_cube_ends_by_itself_with_that_cube() {
    let cubes = sittings(Mix::Scrambled, 2).chain([(Studio::new(2), "R U".parse().unwrap())]);
    for (count, (studio, truth)) in (0..).zip(cubes) {
        assert_eq!(watch(&mut Stage::new(studio, truth, Body::of(count)), &mut Scanner::default()), Some(truth));
    }
}

#[test]
fn what_is_left_of_an_abandoned_scan_does_not_spoil_the_next() {
    let (mut studio, abandoned) = sittings(Mix::Scrambled, 1).next().unwrap();
    let (mut scanner, truth) = (Scanner::default(), studio.cube(Mix::Scrambled));
    for face in Face::ALL[..5].repeat(6) {
        scanner.add(&studio.sighting(&abandoned, &[face], 2.0));
    }
    assert_eq!(watch(&mut Stage::new(studio, truth, Body::Black), &mut scanner), Some(truth));
}

#[test]
fn nothing_is_captured_from_keys_windows_tiles_or_tables() {
    for (decoy, seed) in Decoy::ALL.into_iter().flat_map(|decoy| (0..15).map(move |seed| (decoy, seed))) {
        let (picture, mut scanner) = (decoy.photograph(&mut Rng::with_seed(seed)), Scanner::default());
        assert_eq!(scanner.add_frame(&picture), None, "{decoy:?} {seed}");
        scanner.add_photo(&picture);
        assert_eq!(scanner.progress().colours, [None; 54], "{decoy:?} {seed}");
    }
}

#[test]
fn only_a_grid_of_three_by_three_is_a_face() {
    let is_found = |count: usize| {
        let on_square = |at: usize| (30..30 + 36 * count).contains(&at) && (at - 30) % 36 < 30;
        let pixel = |at: usize| if on_square(at % 260) && on_square(at / 260) { [30, 160, 60] } else { [20; 3] };
        find(&Picture::new((0..260 * 260).flat_map(pixel).collect::<Vec<u8>>(), 260, 260).unwrap()).is_some()
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(is_found), [false, false, true, false, false, false]);
}

#[test]
fn faces_with_no_seams_at_all_can_be_added_by_hand() {
    let (mut scanner, truth) = (Scanner::default(), "R U F' L2 D B R' U2 F".parse::<Stickers>().unwrap());
    for face in truth.0.as_chunks::<9>().0 {
        let pixel = |at: usize| Scheme::STANDARD[face[at / 90 / 30 * 3 + at % 90 / 30]].rgb();
        scanner.add_middle(&Picture::new((0..90 * 90).flat_map(pixel).collect::<Vec<u8>>(), 90, 90).unwrap(), 0.9);
    }
    assert_eq!(scanner.progress().cube().unwrap().0.stickers(), truth);
}

#[test]
fn pictures_of_any_shape_are_safe() {
    let mut random = Rng::with_seed(2);
    for (width, height) in [(0, 0), (0, 5), (5, 0), (1, 1), (2, 2), (1, 200_000), (200_000, 1), (3, 90_000), (77, 333)]
    {
        let bytes: Vec<u8> = (0..4 * width * height).map(|_| random.u8(..)).collect();
        let (picture, mut scanner) = (Picture::new(bytes, width, height).unwrap(), Scanner::default());
        assert_eq!((scanner.add_photo(&picture), scanner.add_frame(&picture)), (None, None));
        scanner.add_middle(&picture, 0.6);
        assert!(scanner.progress().cube().is_err());
    }
}
