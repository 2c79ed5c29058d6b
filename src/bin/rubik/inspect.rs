//! Reads a cube from the arguments; and `show`, `check` and `verify`, which do little more than that.

use std::path::Path;

use rubik::cube::read::{self, Reading};
use rubik::{Cube, Error, ReadError};
use serde_json::json;

use crate::args::{self, Inspect, Source, Verify};
use crate::failure::{Failure, Stop};
use crate::lines::Lines;
use crate::net::Palette;
use crate::{print, report};

/// One of the ways to read a text.
type Reader = fn(&str) -> Result<Reading, ReadError>;

/// A solvable cube, and the colours that its owner sees.
pub struct Given {
    pub cube: Cube,
    pub palette: Palette,
}

pub fn show(arguments: &Inspect) -> Result<(), Stop> {
    let (_, Given { cube, palette }) = given(&arguments.source)?;
    print(&if arguments.json { report::json(&json!({ "cube": cube })) } else { palette.net(&cube.stickers()) });
    Ok(())
}

pub fn check(arguments: &Inspect) -> Result<(), Stop> {
    let (_, Given { cube, .. }) = given(&arguments.source)?;
    print(&if arguments.json { report::json(&json!({ "cube": cube, "legal": true })) } else { "legal\n".to_owned() });
    Ok(())
}

pub fn verify(arguments: &Verify) -> Result<(), Stop> {
    let text = args::quoted(&arguments.moves);
    let (start, target) =
        (admit(&or_standard_input(&arguments.cube)?, read::any)?.cube, target(arguments.to.as_deref())?);
    let moves = read::moves(text).map_err(|error| Failure::new(text, error))?;
    let end = start.stickers().after_all(&moves);
    if end.named_by_centres() == Some(target.stickers()) {
        print(if target.is_solved() { "solved\n" } else { "reached\n" });
        return Ok(());
    }
    let aim = if target.is_solved() { "solve the cube" } else { "reach the target" };
    let left = end.named_by_centres().unwrap_or(end);
    Err(Stop::Message(format!("These moves do not {aim}. They leave {left}.")))
}

/// The cube in the arguments, and the text that it was given as.
pub fn given(source: &Source) -> Result<(String, Given), Stop> {
    let (text, reader): (&str, Reader) = match (&source.scramble, &source.facelets) {
        (Some(moves), _) => (moves, read::scramble),
        (_, Some(stickers)) => (stickers, read::facelets),
        _ => (args::quoted(&source.words), read::any),
    };
    let text = or_standard_input(text)?;
    let given = admit(&text, reader).map_err(|mut failure| {
        if let Error::Read(error) = &mut failure.error {
            error.message.extend(error.could_be_moves.then_some(" Or give them with --scramble."));
            error.message.extend(Path::new(&text).is_file().then_some(" To solve the cubes in that file, use --file."));
        }
        failure
    })?;
    Ok((text, given))
}

/// The cube that `--to` names.
pub fn target(text: Option<&str>) -> Result<Cube, Box<Failure>> {
    text.map_or(Ok(Cube::SOLVED), |text| Ok(admit(text, read::any)?.cube)).map_err(|mut failure: Box<Failure>| {
        if let Error::Read(error) = &mut failure.error {
            error.message.insert_str(0, "In --to: ");
        }
        failure
    })
}

/// The cube in a text.
pub fn admit(text: &str, reader: impl Fn(&str) -> Result<Reading, rubik::cube::Error>) -> Result<Given, Box<Failure>> {
    let reading = reader(text).map_err(|error| Failure::new(text, error))?;
    match reading.cube() {
        Ok(cube) => Ok(Given { cube, palette: Palette::of_cube(&reading) }),
        Err(error) => Err(Box::new(Failure { reading: Some(reading), ..*Failure::new(text, error) })),
    }
}

fn or_standard_input(text: &str) -> Result<String, Stop> {
    match text {
        "-" => Lines::open(Path::new(text))
            .and_then(Lines::whole)
            .map_err(|error| Stop::Message(format!("Cannot read standard input: {error}."))),
        _ => Ok(text.to_owned()),
    }
}
