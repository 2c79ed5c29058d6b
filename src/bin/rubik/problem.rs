//! The arguments that set a problem, which `solve` and `search` share.

use std::fmt::Write;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rubik::cube::{Colour, Face, NamedGoal, Scheme, read};
use rubik::{Metric, Options, ReadError};

use crate::args;
use crate::failure::Failure;
use crate::given::Given;

#[derive(Args)]
pub struct ProblemArguments {
    /// What to solve: a name such as cross, names joined by +, or 54 symbols [default: the whole cube]
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true, long_help = goal_help())]
    pub goal: Option<String>,
    /// Build the goal on this colour: answers begin with the rotation that turns it down. To compare the six, search with all
    #[arg(long, alias = "color", ignore_case = true, value_parser = colours())]
    pub colour: Option<Colours>,
    /// Leave the last turn of the top layer free
    #[arg(long)]
    pub auf: bool,
    /// Read moves in round brackets as made on the inverse cube
    #[arg(long)]
    pub niss: bool,
    /// The layers that may turn, such as "R U M r x"; R2 allows the half turn alone [default: the six faces]
    #[arg(long, value_name = "LAYERS")]
    pub moves: Option<String>,
    /// What a move costs [default: htm, or stm when slices may turn]
    #[arg(long, ignore_case = true, value_parser = args::metrics())]
    pub metric: Option<Metric>,
}

/// The colours to build a goal on.
#[derive(Clone, Copy, PartialEq)]
pub enum Colours {
    One(Colour),
    All,
}

impl ProblemArguments {
    /// Sets the options that are the same for every cube.
    pub fn apply(&self, options: &mut Options) -> Result<(), Box<Failure>> {
        options.goal = parsed(self.goal.as_deref(), "--goal")?;
        options.moves = parsed(self.moves.as_deref(), "--moves")?;
        (options.auf, options.metric) = (self.auf, self.metric);
        Ok(())
    }

    /// The cube to start from, which is the given one unless its brackets are NISS.
    pub fn start(&self, given: Given) -> Result<Given, Box<Failure>> {
        if !self.niss || given.reading.moves.is_none() {
            return Ok(given);
        }
        let reading = read::niss_position(&given.text);
        Given::new(given.text, reading)
    }
}

impl Colours {
    /// The faces to build the goal on, for a cube with these colours. With none chosen, that is the bottom.
    pub fn faces(chosen: Option<Self>, scheme: Scheme) -> Vec<Face> {
        match chosen {
            None => vec![Face::D],
            Some(Self::All) => Face::ALL.into(),
            Some(Self::One(colour)) => Face::ALL.into_iter().filter(|&face| scheme[face] == colour).collect(),
        }
    }

    /// The same for a command that can use only one.
    pub fn face(chosen: Option<Self>, scheme: Scheme) -> Face {
        match Self::faces(chosen, scheme)[..] {
            [face] => face,
            _ => args::misuse("only rubik search can compare all the colours"),
        }
    }
}

/// The value of an argument, or the default if it is not given. An error points into its text.
pub fn parsed<T: FromStr<Err = ReadError> + Default>(text: Option<&str>, name: &str) -> Result<T, Box<Failure>> {
    text.map_or(Ok(T::default()), |text| text.parse().map_err(|error| Failure::new(text, error).within(name)))
}

pub fn colours() -> impl TypedValueParser<Value = Colours> {
    PossibleValuesParser::new(Colour::ALL.map(Colour::name).into_iter().chain(["all"])).map(|name| {
        Colour::ALL
            .into_iter()
            .find(|colour| colour.name().eq_ignore_ascii_case(&name))
            .map_or(Colours::All, Colours::One)
    })
}

pub fn goal_help() -> String {
    let mut help = "One of these names, or several joined by +, as in cross+pair-bl. Or 54 symbols that sticker the\n\
                    solved cube, where stickers with the same symbol are interchangeable.\n"
        .to_owned();
    for NamedGoal { name, meaning, .. } in NamedGoal::ALL {
        let _ = write!(help, "\n  {name:14}{meaning}");
    }
    help
}
