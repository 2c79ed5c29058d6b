//! Real pictures and colours, from ../shared/data.

use std::array;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use rubik_cube::scan::{Rgb, Verdict, assemble, fit};
use rubik_cube::{Cube, ErrorKind, Stickers};
use rubik_scan::{Picture, Scanner, SeenFace, find};

use crate::studio::{after_turns, is_same_cube, jumbled};

fn shared(path: &str) -> PathBuf {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data")).join(path)
}

/// The first two cells of each row of a table.
fn rows(name: &str) -> Vec<(String, String)> {
    let cells = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>();
    let text = std::fs::read_to_string(shared(name)).unwrap();
    text.lines().skip(1).map(cells).map(|cells| (cells[0].clone(), cells[1].clone())).collect()
}

fn hex_colours(text: &str) -> [Rgb; 54] {
    let colour = |hex| u32::from_str_radix(hex, 16).unwrap().to_be_bytes()[1..].try_into().unwrap();
    text.split_whitespace().map(colour).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
#[ignore = "reads ../shared/data"]
fn measured_colours_give_their_cubes_in_order_and_jumbled() {
    for (row, (truth, text)) in (1..).zip(rows("colour-readings.tsv")) {
        let (truth, colours): (Stickers, _) = (truth.parse().unwrap(), hex_colours(&text));
        let reading = fit(&colours);
        // In the eleventh, yellow is so overexposed that it is within two levels of white.
        assert_eq!((reading.stickers, reading.verdict == Verdict::Sure), (truth, row != 11), "row {row}");
        for seed in 0..3 {
            let readings = assemble(&jumbled(&colours, &mut Rng::with_seed(seed)));
            // The fourth is the superflip, whose faces fit together in more ways than are listed.
            let is_listed = readings.iter().any(|reading| is_same_cube(&reading.stickers, &truth));
            assert!(is_listed || (row == 4 && readings.len() == 32), "row {row}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn a_stickerless_cube_under_a_swinging_white_balance_is_never_misread() {
    let text = std::fs::read_to_string(shared("awkward/stickerless-colours.txt")).unwrap();
    let (colours, truth) = (hex_colours(text.split_once('\n').unwrap().1), "D' U".parse().unwrap());
    for seed in 0..40 {
        let readings = assemble(&jumbled(&colours, &mut Rng::with_seed(seed)));
        assert!(readings.iter().any(|reading| is_same_cube(&reading.stickers, &truth)), "{seed}: {readings:?}");
    }
    let refusal = text.parse::<Cube>().unwrap_err();
    assert_eq!(refusal.kind, ErrorKind::Doubtful);
    assert!(is_same_cube(&refusal.repairs[0].stickers, &truth), "{refusal:?}");
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_set_of_photos_gives_its_cube_in_any_order() {
    let scans = rows("scans/labels.tsv").into_iter().filter(|(path, _)| path.starts_with("sets/"));
    let scans = scans.map(|(path, truth)| (format!("scans/{path}"), truth));
    let photos = rows("photos/labels.tsv").into_iter().map(|(set, truth)| (format!("photos/{set}"), truth));
    let mut failures = Vec::new();
    for (folder, truth) in scans.chain(photos) {
        let files = shared(&folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut sightings: Vec<_> = files.filter_map(|path| find(&Picture::open(path).unwrap())).collect();
        for seed in 0..4 {
            Rng::with_seed(seed).shuffle(&mut sightings);
            let mut scanner = Scanner::default();
            sightings.iter().for_each(|sighting| scanner.add(sighting));
            match scanner.progress().cube() {
                Ok((cube, _)) if is_same_cube(&cube.stickers(), &truth.parse().unwrap()) => {}
                other => failures.push(format!("{folder}: {:?}", other.map_err(|error| error.message))),
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

/// Whether a face shows the colours of a label, in any rotation. One picture cannot settle red against orange, so
/// they count as one, and a sticker under glare may look like anything.
fn shows(seen: &SeenFace, label: &str) -> bool {
    let letters = seen.colours.map(|colour| {
        let [red, green, blue] = colour.map(f32::from);
        let (across, up) = (red - green.midpoint(blue), (green - blue) * 0.866);
        match up.atan2(across).to_degrees() {
            _ if across.hypot(up) < 0.22 * red.max(blue) => 'W',
            -40.0..38.0 => 'R',
            38.0..80.0 => 'Y',
            80.0.. | ..-170.0 => 'G',
            _ => 'B',
        }
    });
    let label = label.replace('O', "R");
    let label: [char; 9] = array::from_fn(|square| label.as_bytes()[square].into());
    (0..4).any(|quarters| after_turns(letters, quarters).iter().zip(label).filter(|&(&a, b)| a != b).count() <= 1)
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_faces_of_single_views_are_read_and_none_is_invented() {
    let (mut labelled, mut read) = (0, 0);
    for (path, labels) in rows("scans/labels.tsv").into_iter().filter(|(path, _)| path.starts_with("views/")) {
        let faces = find(&Picture::open(shared("scans").join(&path)).unwrap()).map_or(Vec::new(), |seen| seen.faces);
        // This photo is a mirror image (blue, orange and white run clockwise), and its labels are of the real cube.
        let mirrored = |label: &str| [&label[6..], &label[3..6], &label[..3]].concat();
        let is_mirrored = path == "views/three-cubecolor-sideways.jpg";
        let labels = if is_mirrored { labels.split(' ').map(mirrored).collect::<Vec<_>>().join(" ") } else { labels };
        assert!(
            faces.iter().all(|seen| labels.split(' ').any(|label| shows(seen, label))),
            "{path}: {:?}",
            faces.iter().map(|f| f.colours).collect::<Vec<_>>()
        );
        labelled += labels.split(' ').count();
        read += labels.split(' ').filter(|label| faces.iter().any(|seen| shows(seen, label))).count();
    }
    println!("{read} of {labelled} faces were read");
    assert!(labelled > 80 && read * 100 >= labelled * 95, "{read} of {labelled}");
}
