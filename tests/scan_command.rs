//! `rubik scan`, on flat pictures of faces. Finding real cubes is tested in the crate `rubik-scan`.

use std::path::Path;
use std::process::{Command, Output};

use image::{Rgb, RgbImage};
use rubik::cube::{Scheme, Stickers};
use serde_json::Value;
use tempfile::TempDir;

const SCRAMBLE: &str = "R U F' L2 D B R' U2 F";
const FACES: [&str; 6] = ["U.png", "R.png", "F.png", "D.png", "L.png", "B.png"];

/// A folder with a picture of each face, one of nothing, and a text.
fn pictures(scramble: &str) -> TempDir {
    let (folder, stickers) = (TempDir::new().unwrap(), scramble.parse::<Stickers>().unwrap());
    for (name, face) in FACES.iter().zip(stickers.0.chunks(9)) {
        let square = |at: u32| ((60..180).contains(&at) && (3..37).contains(&((at - 60) % 40))).then(|| (at - 60) / 40);
        let colour = |x, y| Some(Scheme::STANDARD[face[(3 * square(y)? + square(x)?) as usize]].rgb());
        RgbImage::from_fn(240, 240, |x, y| Rgb(colour(x, y).unwrap_or([20; 3])))
            .save(folder.path().join(name))
            .unwrap();
    }
    RgbImage::new(240, 240).save(folder.path().join("dark.png")).unwrap();
    std::fs::write(folder.path().join("notes.jpg"), SCRAMBLE).unwrap();
    folder
}

fn rubik(folder: &Path, arguments: &[&[&str]]) -> (Option<i32>, String, String) {
    let command = Command::new(env!("CARGO_BIN_EXE_rubik")).current_dir(folder).args(arguments.concat()).output();
    let Output { status, stdout, stderr } = command.unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn the_cube_is_printed_as_a_net_that_reads_back() {
    let (folder, truth) = (pictures(SCRAMBLE), SCRAMBLE.parse::<Stickers>().unwrap());
    let (status, net, notes) = rubik(folder.path(), &[&["scan", "dark.png"], &FACES[3..], &FACES]);
    assert_eq!((status, net.parse(), &*notes), (Some(0), Ok(truth), "No cube was found in dark.png.\n"));

    let json: Value = serde_json::from_str(&rubik(folder.path(), &[&["scan", "--json"], &FACES]).1).unwrap();
    let colours: String = truth.0.iter().map(|&face| Scheme::STANDARD[face].letter()).collect();
    assert_eq!(json, serde_json::json!({ "cube": truth, "colours": colours }));
}

#[test]
fn a_doubt_fails_with_the_view_that_is_wanted_and_the_candidates() {
    let (status, output, _) = rubik(pictures("R").path(), &[&["scan", "--json"], &FACES]);
    let json: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((status, &json["error"]["kind"]), (Some(1), &"doubtful".into()));
    assert!(json["error"]["message"].as_str().unwrap().contains("centres together"), "{json}");
    let truth = "R".parse::<Stickers>().unwrap().to_string();
    assert!(json["repairs"].as_array().unwrap().iter().any(|repair| repair["cube"] == truth), "{json}");
}

#[test]
fn a_missing_face_and_a_file_that_is_no_picture_are_named() {
    let folder = pictures(SCRAMBLE);
    let (status, output, error) = rubik(folder.path(), &[&["scan"], &FACES[1..]]);
    assert!(
        status == Some(1) && output.is_empty() && error.contains("Show the face with the white centre."),
        "{error}"
    );
    let (status, _, error) = rubik(folder.path(), &[&["scan", "notes.jpg"], &FACES]);
    assert_eq!((status, &*error), (Some(1), "error: notes.jpg is not a JPEG, PNG or WebP picture.\n"));
}
