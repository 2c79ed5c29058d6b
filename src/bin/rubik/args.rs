//! The command line's grammar, which is also its help.

use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use rubik::cube::read::Column;
use rubik::cube::{Colour, words};
use rubik::{Method, Metric};

use crate::output::printable;
use crate::problem::{Colours, ProblemArguments, colours, goal_help};

const MOST_THREADS: u64 = 1024;
const LONGEST_SCRAMBLE: u64 = 100_000;

/// A fast 3×3×3 cube solver whose every answer is certified
#[derive(Parser)]
#[command(
    name = "rubik",
    version,
    after_help = "\
Examples:
  rubik solve \"R U R' F2 D\"                    solve the cube that these moves make
  rubik scramble --count 5 | rubik solve --file -
  rubik help solve                             more examples

A cube is moves from solved, or 54 stickers: the faces U R F D L B, each row by row.
Exit status: 0 on success, 1 for a bad cube or an unmet request, 2 for bad usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

impl Arguments {
    /// Reads the command line, or ends the program with help or with a complaint about usage.
    pub fn from_command_line() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // A complaint repeats what was typed, so it is made about a copy that is safe to print.
            let copy = env::args_os().map(|argument| printable(&argument.to_string_lossy()));
            Self::try_parse_from(copy).err().unwrap_or(error).exit()
        })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Print moves that solve a cube, or every cube in a file
    #[command(after_help = "\
Examples:
  rubik solve \"R U R' F2 D\"
  rubik solve DUUBULDBFRBFRRULLLBRDFFFBLURDBFDFDRFRULBLUFDURRBLBDUDL
  rubik solve \"R U R' F2 D\" --method beginner --steps
  rubik solve \"\" --to \"M2 E2 S2\"               make a pattern from a solved cube
  rubik solve \"R U R' F2 D\" --robot one-arm
  rubik solve --file cubes.txt --max-length 20 --json")]
    Solve(Solve),
    /// List every way to reach a goal in some layers, cheapest first
    #[command(after_help = "\
Examples:
  rubik search \"D' L D L R D B' L R2 U2 F'\" --goal cross --colour all --count 1
  rubik search \"R2 U R U R' U' R' U' R' U R'\" --moves \"R U\" --max-length 15 --auf
  rubik search \"F R' F' R U2 F R' F' R2 U2 R'\" --goal oll --moves \"R U F r M\"")]
    Search(Search),
    /// Draw a cube as a net
    #[command(after_help = "Example:\n  rubik show \"R U R' U'\"")]
    Show(Inspect),
    /// Say whether a cube is legal, or why not and how to mend it
    #[command(after_help = "Example:\n  rubik check UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBU")]
    Check(Inspect),
    /// Exit with 0 if some moves solve a cube, and with 1 if they do not
    #[command(after_help = "Example:\n  rubik verify \"R U\" \"U' R'\"")]
    Verify(Verify),
    /// Read a cube from photos, or from the frames of a film, and draw it as a net
    #[command(after_help = "\
Two photos of opposite corners are enough. So is one of each face, or any mix, in any order.

Examples:
  rubik scan a.jpg b.jpg | rubik solve -
  rubik scan frames/*.png --json")]
    Scan(Scan),
    /// Print scrambles of uniformly random cubes
    #[command(
        after_help = "Examples:\n  rubik scramble --count 5 --seed 1\n  rubik scramble --length 8\n  rubik scramble --keep f2l"
    )]
    Scramble(Scramble),
    /// List the robots that need no file, or print the description of one
    #[command(after_help = "Example:\n  rubik robots one-arm > my-robot.toml")]
    Robots {
        /// The robot whose description to print
        #[arg(ignore_case = true, value_parser = rubik::robot::Robot::SHIPPED.map(|(name, _)| name))]
        name: Option<String>,
    },
    /// List, check or remove the large tables in the cache folder
    #[command(subcommand, after_help = "RUBIK_CACHE_DIR chooses another folder.")]
    Tables(Tables),
    /// Print a script that completes rubik's arguments in a shell
    #[command(after_help = "Example:\n  source <(rubik completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The ways to give one cube.
#[derive(Args)]
#[group(id = "source", required = true, multiple = false)]
pub struct Source {
    /// Moves in quotes, 54 stickers, colour words, hex colours or a net; - reads it from standard input
    // Several words are let through only so that the refusal can say to quote them.
    #[arg(value_name = "CUBE")]
    pub words: Vec<String>,
    /// The cube, read as moves from solved
    #[arg(long, value_name = "MOVES")]
    pub scramble: Option<String>,
    /// The cube, read as 54 stickers
    #[arg(long, value_name = "STICKERS")]
    pub facelets: Option<String>,
}

impl Source {
    /// The cube's argument, whichever way it was given.
    pub fn text(&self) -> &str {
        self.scramble.as_deref().or(self.facelets.as_deref()).unwrap_or_else(|| quoted(&self.words))
    }
}

#[derive(Args)]
#[command(override_usage = "rubik solve [OPTIONS] <CUBE>\n       rubik solve [OPTIONS] --file <PATH>")]
pub struct Solve {
    #[command(flatten)]
    pub source: Source,
    /// Solve each cube in a list, a table or a timer's export, in order; - is standard input
    #[arg(long, value_name = "PATH", group = "source")]
    pub file: Option<PathBuf>,
    /// The column of the file that holds the cubes: its name, or its number from 1
    #[arg(long, value_name = "COLUMN", value_parser = column)]
    pub column: Option<Column>,
    /// Reach this cube instead of the solved one; - reads it from standard input
    #[arg(long, value_name = "CUBE")]
    pub to: Option<String>,
    #[command(flatten)]
    pub problem: ProblemArguments,
    /// How to find the answer
    #[arg(long, default_value = "two-phase", ignore_case = true, value_parser = methods())]
    pub method: Method,
    /// Print the quickest actions for a robot: one that `rubik robots` lists, or one that a TOML file describes
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["method", "beam", "moves", "metric", "goal", "colour", "auf"])]
    pub robot: Option<PathBuf>,
    /// The colours of the top and front centres, as the cube sits in the robot, such as yellow,red
    #[arg(long, value_name = "TOP,FRONT", requires = "robot", value_parser = hold)]
    pub hold: Option<[Colour; 2]>,
    /// List the best N answers that are found
    #[arg(long, value_name = "N", requires = "json")]
    pub count: Option<NonZeroUsize>,
    /// Stop at the first answer of at most N moves, or that costs at most N
    #[arg(long, value_name = "N")]
    pub max_length: Option<usize>,
    /// Keep improving for this many milliseconds, for each cube
    #[arg(long, value_name = "MS", value_parser = millis)]
    pub time: Option<u64>,
    /// Build or load cached tables up to this size: 32M, 350M, 700M or 2700M
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// How many positions the learned method keeps at each depth [default: 1024]
    #[arg(long, value_name = "N")]
    pub beam: Option<NonZeroUsize>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    pub threads: Option<usize>,
    /// Draw the cube after each move, or after each stage of a teaching method
    #[arg(long)]
    pub steps: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(override_usage = "rubik search [OPTIONS] <CUBE>\n       rubik search [OPTIONS] --file <PATH>")]
pub struct Search {
    #[command(flatten)]
    pub source: Source,
    /// Search from each cube in a list, a table or a timer's export, in order; - is standard input
    #[arg(long, value_name = "PATH", group = "source")]
    pub file: Option<PathBuf>,
    /// The column of the file that holds the cubes: its name, or its number from 1
    #[arg(long, value_name = "COLUMN", value_parser = column, requires = "file")]
    pub column: Option<Column>,
    /// Reach this cube instead of the solved one; - reads it from standard input
    #[arg(long, value_name = "CUBE")]
    pub to: Option<String>,
    #[command(flatten)]
    pub problem: ProblemArguments,
    /// How many answers to list, for each colour [default: 10, or all with --max-length]
    #[arg(long, value_name = "N")]
    pub count: Option<NonZeroUsize>,
    /// List the answers that cost at most N
    #[arg(long, value_name = "N")]
    pub max_length: Option<usize>,
    /// Stop after this many milliseconds, for each cube
    #[arg(long, value_name = "MS", value_parser = millis)]
    pub time: Option<u64>,
    /// The most memory that its tables may take. They are not stored [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    pub threads: Option<usize>,
    /// Print one JSON object for each answer
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    pub source: Source,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Scan {
    /// JPEG, PNG or WebP pictures that together show all six faces
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Verify {
    /// Moves in quotes, or stickers; - reads it from standard input
    pub cube: String,
    /// The moves to try, in quotes; - reads them from standard input
    #[arg(required = true)]
    pub moves: Vec<String>,
    /// The cube that they should reach, if not the solved one; - reads it from standard input
    #[arg(long, value_name = "CUBE")]
    pub to: Option<String>,
}

#[derive(Args)]
pub struct Scramble {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,
    /// Give the same cubes each time
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Make N random turns instead
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(..=LONGEST_SCRAMBLE))]
    pub length: Option<usize>,
    /// Keep this goal met: f2l gives last layers, and oll gives PLLs
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true, conflicts_with = "length", long_help = goal_help())]
    pub keep: Option<String>,
    /// Keep it on this colour, for a cube that is scrambled with white on top and green in front [default: yellow]
    #[arg(long, alias = "color", ignore_case = true, value_parser = colours(), requires = "keep")]
    pub colour: Option<Colours>,
}

#[derive(Subcommand)]
pub enum Tables {
    /// List every table, with its size and whether it is built
    List,
    /// Compare the built tables with their checksums
    Check(Chosen),
    /// Delete tables; they are built again when they are next needed
    Remove(Chosen),
}

#[derive(Args)]
pub struct Chosen {
    /// Only these tables [default: all]
    #[arg(value_name = "NAME", value_parser = PossibleValuesParser::new(rubik::tables::all().map(|table| table.name)))]
    pub names: Vec<String>,
}

/// Ends the program as clap does for bad usage.
pub fn misuse(message: &str) -> ! {
    Arguments::command().error(ErrorKind::ArgumentConflict, message).exit()
}

/// The one word that was given where a cube or moves belong.
pub fn quoted(words: &[String]) -> &str {
    match words {
        [word] => word,
        _ => misuse("quote the moves, so that they are one argument: \"R U R' U'\""),
    }
}

fn methods() -> impl TypedValueParser<Value = Method> {
    let choices = Method::CHOICES.map(|method| {
        PossibleValue::new(method.name()).help(match method {
            Method::Optimal => "a shortest answer, in seconds to hours; builds and stores a large table",
            Method::Beginner => "layer by layer, with sequences that are easy to remember",
            Method::Cfop => "cross, four pairs, OLL and PLL",
            Method::Learned => "a beam search led by a neural network",
            _ => "at most 20 moves, in milliseconds",
        })
    });
    let named = |name: String| Method::CHOICES.into_iter().find(|method| method.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(choices).try_map(move |name| named(name).ok_or("no such method"))
}

fn column(text: &str) -> Result<Column, &'static str> {
    match text.parse::<usize>() {
        Ok(number) => NonZeroUsize::new(number).map(Column::Numbered).ok_or("columns are numbered from 1"),
        Err(_) if text.trim().is_empty() => Err("expected the name of a column, or its number"),
        Err(_) => Ok(Column::Named(text.into())),
    }
}

pub fn metrics() -> impl TypedValueParser<Value = Metric> {
    let choices = Metric::ALL.map(|metric| {
        PossibleValue::new(metric.name()).help(match metric {
            Metric::Htm => "1 for a face or wide turn, and 2 for a slice turn",
            Metric::Stm => "1 for any turn",
            Metric::Qtm => "as htm, doubled for a half turn",
            Metric::Axial => "1 for any turns on one axis, made together",
            Metric::AxialQtm => "as axial, doubled if any of them is a half turn",
        })
    });
    let named = |name: String| Metric::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(choices).try_map(move |name| named(name).ok_or("no such metric"))
}

fn hold(text: &str) -> Result<[Colour; 2], String> {
    let named = |word: &str| Colour::ALL.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(word));
    let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    match words.map(named).collect::<Vec<_>>()[..] {
        [Some(top), Some(front)] if top != front => Ok([top, front]),
        _ => Err(format!("expected two of {}, such as yellow,red", words::list(Colour::ALL.map(Colour::name)))),
    }
}

fn millis(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number of milliseconds, such as 2000 for two seconds")
}

fn size(text: &str) -> Result<u64, &'static str> {
    // A bare 700 is more likely a slip for 700M than a wish for 700 bytes.
    let size = text.parse::<ByteSize>().ok().filter(|size| !(1..100_000).contains(&size.as_u64()));
    size.map(|size| size.as_u64()).ok_or("expected a size with its unit, such as 32M or 2.7G")
}
