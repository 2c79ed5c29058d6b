//! The cubes that the command is given: the one to work on, and the one to reach.

use std::path::Path;

use rubik::cube::read::{self, Reading};
use rubik::{Cube, ReadError};

use crate::args::{self, Source};
use crate::failure::{Failure, Stop};
use crate::lines::Lines;
use crate::net::Palette;

/// The argument that stands for standard input.
const STANDARD_INPUT: &str = "-";

/// A solvable cube, as its owner wrote it.
pub struct Given {
    pub text: String,
    pub reading: Reading,
    pub cube: Cube,
}

impl Given {
    /// The cube in a `reading` of this text.
    pub fn new(text: String, reading: Result<Reading, ReadError>) -> Result<Self, Box<Failure>> {
        let reading = reading.map_err(|error| Failure::new(&text, error))?;
        match reading.cube() {
            Ok(cube) => Ok(Self { text, reading, cube }),
            Err(error) => Err(Box::new(Failure { reading: Some(reading), ..*Failure::new(&text, error) })),
        }
    }

    /// The cube in the arguments.
    pub fn from_source(source: &Source) -> Result<Self, Stop> {
        let text = argument(source.text())?;
        let reading = match (&source.scramble, &source.facelets) {
            (Some(_), _) => read::scramble(&text),
            (_, Some(_)) => read::facelets(&text),
            _ => read::any(&text),
        };
        Self::new(text, reading).map_err(|failure| {
            let could_be_moves = failure.could_be_moves();
            let is_file = Path::new(&failure.input).is_file();
            let is_list = source.text() == STANDARD_INPUT && has_several_cubes(&failure.input);
            let failure = failure.advise(could_be_moves, "Or give them with --scramble.");
            let failure = failure.advise(is_file, "To solve the cubes in that file, use rubik solve --file.");
            failure.advise(is_list, "To solve each line, use rubik solve --file -.").into()
        })
    }

    /// The cube in an argument that may have any form.
    pub fn from_argument(text: &str) -> Result<Self, Stop> {
        let text = argument(text)?;
        let reading = read::any(&text);
        Ok(Self::new(text, reading)?)
    }

    /// The colours that its owner sees.
    pub fn palette(&self) -> Palette {
        Palette::of_cube(&self.reading)
    }
}

/// The cube that `--to` names, if it is given.
pub struct Target(Option<Given>);

impl Target {
    /// Reads `--to`. The `others` are the other arguments that could name standard input.
    pub fn new(to: Option<&str>, others: &[&str]) -> Result<Self, Stop> {
        if to.iter().chain(others).filter(|&&text| text == STANDARD_INPUT).count() > 1 {
            args::misuse("only one argument can be read from standard input");
        }
        to.map(Given::from_argument).transpose().map(Self).map_err(|stop| match stop {
            Stop::Failure(failure) => failure.within("--to").into(),
            _ => stop,
        })
    }

    /// The cube to reach from `start`, named by its centres. It depends on how each is held if both name their colours.
    pub fn reached_from(&self, start: &Reading) -> Result<Cube, ReadError> {
        self.0.as_ref().map_or(Ok(Cube::SOLVED), |target| read::target(start, &target.reading))
    }
}

/// The text of an argument, or all of standard input for `-`.
pub fn argument(text: &str) -> Result<String, Stop> {
    match text {
        STANDARD_INPUT => Lines::open(Path::new(text))
            .and_then(Lines::whole)
            .map_err(|error| Stop::Message(format!("Cannot read standard input: {error}."))),
        _ => Ok(text.to_owned()),
    }
}

/// Whether the text would be several cubes as a batch.
fn has_several_cubes(text: &str) -> bool {
    let mut batch = read::Batch::default();
    text.lines().take(100).for_each(|line| batch.push(line));
    batch.finish();
    std::iter::from_fn(|| batch.pop()).filter(|row| row.read().is_ok()).nth(1).is_some()
}
