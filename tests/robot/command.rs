//! `rubik solve --robot` and `rubik robots`, run as a builder runs them.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{cubes, facelets, simulators};

/// The exit status, the results and the messages. The folder is also the cache folder.
fn rubik(folder: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rubik"));
    command.args(arguments).current_dir(folder).env("RUBIK_CACHE_DIR", folder.path()).env_remove("CLICOLOR_FORCE");
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn a_shipped_robot_is_printed_edited_and_used_with_nothing_else_written() {
    let folder = TempDir::new().unwrap();
    assert_eq!(rubik(&folder, &["robots"]).1.lines().count(), 4);
    let description = rubik(&folder, &["robots", "one-arm"]).1.replacen("ms = 1000", "ms = 1250", 1);
    fs::write(folder.path().join("mine.toml"), description).unwrap();
    let outcome = rubik(&folder, &["solve", "F", "--robot", "mine.toml", "--memory", "2M"]);
    assert_eq!(outcome, (0, "flip turn-right\n".to_owned(), "2 actions in 2.25 s\n".to_owned()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_batch_gives_each_cube_its_actions_and_their_cost() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("cubes"), cubes(3).map(|cube| format!("{cube}\n")).collect::<String>() + "R Q\n")
        .unwrap();
    let arguments = ["solve", "--file", "cubes", "--robot", "two-grippers", "--memory", "4M", "--time", "20", "--json"];
    let (status, out, _) = rubik(&folder, &arguments);
    let objects: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, &objects[3]["error"]["kind"]), (1, &"notation".into()));
    for (cube, object) in cubes(3).zip(objects) {
        let (mut stickers, actions) = (facelets(&cube), object["actions"].as_array().unwrap());
        let millis = simulators::run("two-grippers", &mut stickers, actions.iter().map(|it| it.as_str().unwrap()));
        assert!(stickers.is_solved() && object["cost"] == millis && object["shortest"] == false);
    }
}

#[test]
fn the_actions_are_for_the_cube_as_it_sits_in_the_robot() {
    let (folder, cube) = (TempDir::new().unwrap(), cubes(1).next().unwrap());
    let text = cube.to_string();
    let solve = |hold| {
        let arguments =
            ["solve", &text, "--robot", "one-arm", "--memory", "2M", "--time", "5", "--json", "--count", "2"];
        rubik(&folder, &[&arguments[..], &["--hold", hold]].concat())
    };
    let answer: Value = serde_json::from_str(&solve("Blue,red").1).unwrap();
    assert_eq!(answer["answers"][0]["actions"], answer["actions"]);
    for listed in answer["answers"].as_array().unwrap() {
        // The flip brings blue to the top, and the spin brings red to the front.
        let mut stickers = facelets(&cube);
        simulators::run("one-arm", &mut stickers, ["flip", "spin-right"]);
        assert_eq!([stickers.0[4], stickers.0[22]], *b"BR");
        simulators::run(
            "one-arm",
            &mut stickers,
            listed["actions"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()),
        );
        assert!(stickers.is_solved());
    }
    assert!(solve("white,yellow").1.contains("opposite"));
    assert_eq!(solve("white").0, 2);
}

#[test]
fn a_wrong_robot_is_refused_with_the_cause() {
    let folder = TempDir::new().unwrap();
    let (status, _, err) = rubik(&folder, &["solve", "R", "--robot", "one-armed"]);
    assert!(status == 1 && err.contains("two-grippers and one-arm"), "{err}");
    fs::write(folder.path().join("bad.toml"), "actions = [\n{ name = 'a', does = 'Q', ms = 1 }]").unwrap();
    let (status, _, err) = rubik(&folder, &["solve", "R", "--robot", "bad.toml"]);
    assert!(status == 1 && err.contains("bad.toml: Line 2: ") && err.contains("^^^"), "{err}");
    assert!(rubik(&folder, &["solve", "R", "--robot", "bad.toml", "--json"]).1.contains("\"kind\":\"robot\""));
    assert_eq!(rubik(&folder, &["solve", "R", "--robot", "one-arm", "--method", "cfop"]).0, 2);
}
