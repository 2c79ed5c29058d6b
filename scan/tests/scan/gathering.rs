//! From many looks to one cube.

use rubik_cube::geometry::Vector;
use rubik_cube::{Colour, ErrorKind, Face, Stickers, Turn};
use rubik_scan::{Scanner, Wanted};

use crate::studio::{Mix, Studio, Views, faces_towards, sittings};

fn show(scanner: &mut Scanner, studio: &mut Studio, stickers: &Stickers, faces: &[Face]) {
    scanner.add(&studio.sighting(stickers, faces, 2.0));
}

fn show_each(scanner: &mut Scanner, studio: &mut Studio, stickers: &Stickers, faces: &[Face]) {
    faces.iter().for_each(|&face| show(scanner, studio, stickers, &[face]));
}

#[test]
fn a_scan_in_poor_light_is_right_or_not_sure() {
    let mut sure = 0;
    for mix in [Mix::Scrambled, Mix::NearlySolved, Mix::Reassembled] {
        for (count, (studio, truth)) in sittings(mix, 60).enumerate() {
            let progress = studio.unsteady().scan(&truth, Views::ALL[count % 3]).progress().clone();
            if progress.wanted.is_none() {
                assert_eq!(progress.reading.unwrap().stickers, truth);
                sure += 1;
            }
        }
    }
    assert!(sure >= 120, "only {sure} of 180 were sure");
}

#[test]
fn the_views_that_are_asked_for_settle_a_nearly_solved_cube() {
    let mut asked = Vec::new();
    for (mut studio, truth) in sittings(Mix::NearlySolved, 30) {
        let (mut scanner, mut count) = (Scanner::default(), 0);
        show_each(&mut scanner, &mut studio, &truth, &Face::ALL);
        while let Some(wanted) = scanner.progress().wanted.clone() {
            let Wanted::View(colours) = wanted else { panic!("{wanted} {truth}") };
            let faces: Vec<Face> = colours.iter().map(|&colour| Face::ALL[colour as usize]).collect();
            show(&mut scanner, &mut studio, &truth, &faces);
            count += 1;
            assert!(count <= 3, "{truth}");
        }
        assert_eq!(scanner.progress().cube().unwrap().0.stickers(), truth);
        asked.push(count);
    }
    assert!(asked.contains(&1) && asked.iter().filter(|&&count| count > 1).count() <= 6, "{asked:?}");
}

#[test]
fn a_face_shown_twice_is_one_face_and_the_missing_one_is_named() {
    for (mut studio, truth) in sittings(Mix::Scrambled, 20) {
        let mut scanner = Scanner::default();
        show_each(&mut scanner, &mut studio, &truth, &[Face::U, Face::R, Face::F, Face::D, Face::L, Face::F]);
        assert_eq!(scanner.progress().wanted, Some(Wanted::Faces(vec![Colour::Blue])));
        let refusal = scanner.progress().cube().unwrap_err();
        assert_eq!(refusal.kind, ErrorKind::Doubtful);
        assert_eq!(refusal.message, "Only 5 of the 6 faces have been seen. Show the face with the blue centre.");
    }
}

#[test]
fn plain_red_and_orange_faces_are_two_faces() {
    for seed in 0..20 {
        let (mut studio, mut scanner) = (Studio::new(seed), Scanner::default());
        show_each(&mut scanner, &mut studio, &Stickers::SOLVED, &[Face::R, Face::U]);
        show_each(&mut scanner, &mut studio, &Stickers::SOLVED, &Face::ALL);
        assert!(scanner.progress().cube().is_ok_and(|(cube, _)| cube.is_solved()), "{seed}: {:?}", scanner.progress());
    }
}

#[test]
fn the_sketch_puts_the_faces_of_a_corner_where_they_belong() {
    let (mut studio, truth) = (Studio::new(3), "R U F' L2 D B R' U2 F".parse().unwrap());
    let mut scanner = Scanner::default();
    show(&mut scanner, &mut studio, &truth, &faces_towards(Vector([1, 1, 1])));
    let expected = std::array::from_fn(|at| (at < 27).then(|| Colour::ALL[truth.0[at].index()]));
    assert_eq!(scanner.progress().colours, expected);
}

#[test]
fn photos_of_two_cubes_or_of_a_turned_layer_are_not_sure() {
    for (mut studio, truth) in sittings(Mix::Scrambled, 10) {
        for other in [studio.cube(Mix::Scrambled), truth.after(Turn::new(Face::U, 1))] {
            let mut scanner = Scanner::default();
            show_each(&mut scanner, &mut studio, &truth, &Face::ALL);
            show_each(&mut scanner, &mut studio, &other, &Face::ALL);
            assert!(scanner.progress().wanted.is_some(), "{truth} {other}");
        }
    }
}

#[test]
fn mirrored_photos_are_not_sure_and_the_first_repair_undoes_the_mirror() {
    let (mut studio, truth) = sittings(Mix::Scrambled, 1).next().unwrap();
    let mut scanner = Scanner::default();
    for face in Face::ALL {
        let mut sighting = studio.sighting(&truth, &[face], 2.0);
        sighting.faces[0].colours.chunks_mut(3).for_each(|row| row.reverse());
        scanner.add(&sighting);
    }
    assert_eq!(scanner.progress().wanted, Some(Wanted::Unmirrored));
    assert_eq!(scanner.progress().cube().unwrap_err().repairs[0].stickers, truth);
}

#[test]
fn a_twisted_cube_is_diagnosed() {
    let (mut studio, truth) = sittings(Mix::Reassembled, 1).next().unwrap();
    let mut scanner = Scanner::default();
    show_each(&mut scanner, &mut studio, &truth, &Face::ALL);
    let refusal = scanner.progress().cube().unwrap_err();
    assert!([ErrorKind::Twist, ErrorKind::Flip, ErrorKind::Parity].contains(&refusal.kind), "{refusal}");
}

#[test]
fn a_stored_scanner_goes_on_where_it_stopped_and_a_damaged_one_is_refused() {
    let (mut studio, truth) = sittings(Mix::Scrambled, 1).next().unwrap();
    let mut scanner = Scanner::default();
    show(&mut scanner, &mut studio, &truth, &[Face::U, Face::R, Face::F]);
    let mut stored = serde_json::to_value(&scanner).unwrap();
    let mut restored: Scanner = serde_json::from_value(stored.clone()).unwrap();
    show(&mut restored, &mut studio, &truth, &[Face::D, Face::L, Face::B]);
    assert_eq!(restored.progress().cube().unwrap().0.stickers(), truth);

    stored["joints"][0]["sides"][1] = 99.into();
    assert!(serde_json::from_value::<Scanner>(stored).is_err());
}

#[test]
fn no_face_is_forgotten_however_long_the_others_are_shown() {
    let (studio, truth) = sittings(Mix::Scrambled, 1).next().unwrap();
    let (mut studio, mut scanner) = (studio.unsteady(), Scanner::default());
    show(&mut scanner, &mut studio, &truth, &[Face::D, Face::L, Face::B]);
    for _ in 0..300 {
        scanner.add(&studio.sighting(&truth, &[Face::U, Face::R, Face::F], 8.0));
    }
    assert!(serde_json::to_string(&scanner).unwrap().len() < 50_000);
    assert_eq!(scanner.progress().cube().unwrap().0.stickers(), truth);
}
