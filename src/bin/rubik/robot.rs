//! `rubik solve --robot`, and `rubik robots`.

use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use rubik::cube::geometry::Matrix;
use rubik::cube::{Colour, Face, Scheme, words};
use rubik::robot::{Plan, Planner, Robot};
use rubik::{Error, Options, SolveError};

use crate::args::{self, Solve};
use crate::failure::{Failure, Stop};
use crate::given::{Given, Target};
use crate::lines::Lines;
use crate::net::Palette;
use crate::output::{self, note, print};
use crate::{progress, report, solve, threads};

/// Prints the description of a shipped robot, or lists them, each with the first line of its description.
pub fn show(name: Option<&str>) -> Result<(), Stop> {
    let mut text = String::new();
    for (shipped, description) in Robot::SHIPPED {
        let summary = description.lines().next().unwrap_or_default().trim_start_matches("# ");
        match name {
            None => _ = writeln!(text, "{shipped:14}{summary}"),
            Some(name) if name.eq_ignore_ascii_case(shipped) => text += description,
            Some(_) => {}
        }
    }
    print(&text)
}

pub fn solve(arguments: &Solve, robot: &Path) -> Result<(), Stop> {
    // A robot is given one cube at a time, so with a time limit every thread works on each in turn.
    let in_turn = arguments.time.is_some();
    if let Some(path) = &arguments.file {
        return solve::batch(arguments, path, in_turn, |target, name| {
            let run = Run::prepare(arguments, robot, target, name, in_turn)?;
            Ok(move |given: &Given, output: &mut String| run.answer(given, output).map(drop))
        });
    }
    let (target, given) = solve::given(arguments)?;
    let run = Run::prepare(arguments, robot, target, &given.text, true)?;
    let mut output = String::new();
    let plan = run.answer(&given, &mut output).map_err(|error| Failure::new(&given.text, error))?;
    print(&output)?;
    if !arguments.json {
        note(&report::duration(plan.actions().len(), plan.cost()));
    }
    Ok(())
}

/// The shipped robot with this name, or else the one that this file describes.
fn read(path: &Path) -> Result<Robot, Stop> {
    let name = path.to_string_lossy();
    if let Some(robot) = Robot::shipped(&name) {
        return Ok(robot);
    }
    if name == "-" {
        args::misuse("--robot takes a name or a file, and does not read standard input");
    }
    let text = Lines::open(path).and_then(Lines::whole).map_err(|error| {
        let shipped = words::list(Robot::SHIPPED.map(|(name, _)| name));
        Stop::Message(format!("Cannot read {name}: {error}. The robots that need no file are {shipped}."))
    })?;
    text.parse().map_err(|error: rubik::ReadError| Failure::new(&text, error).within(&name).into())
}

/// A planner, and how to run it and write its plans.
struct Run<'a> {
    arguments: &'a Solve,
    target: Target,
    planner: Planner,
    options: Options,
    /// Whether only one search runs at a time, so that it can show its progress.
    watched: bool,
}

impl<'a> Run<'a> {
    fn prepare(arguments: &'a Solve, robot: &Path, target: Target, input: &str, watched: bool) -> Result<Self, Stop> {
        let robot = read(robot)?;
        let &Solve { max_length, time, memory, .. } = arguments;
        let mut options =
            Options { max_length, time, memory, count: arguments.count.map(usize::from), ..Options::default() };
        if time.is_some() {
            let wanted = arguments.threads.unwrap_or_else(threads::cores);
            options.threads = threads::start_pool(wanted, memory.unwrap_or(Planner::DEFAULT_MEMORY))?;
        }
        let planner = Planner::with_progress(&robot, &options, progress::building());
        Ok(Self { arguments, target, planner: planner.map_err(|error| Failure::new(input, error))?, options, watched })
    }

    /// Plans for a cube, writes the answer to `output`, and gives the quickest plan.
    fn answer(&self, given: &Given, output: &mut String) -> Result<Plan, Error> {
        let start = Instant::now();
        let palette = given.palette();
        let rotation = self.arguments.hold.map_or(Ok(Matrix::IDENTITY), |hold| rotation(palette.scheme, hold))?;
        let [cube, to] = [given.cube, self.target.reached_from(&given.reading)?].map(|cube| cube.transformed(rotation));
        let planner = self.planner.with_options(&Options { to, ..self.options.clone() })?;
        let mut plans = if self.watched {
            progress::plan(&planner, &cube, self.options.time.map(Duration::from_millis))?
        } else {
            planner.plans(&cube)?
        };
        if self.arguments.json {
            let mut answer = plans[0].answer(start.elapsed().as_micros() as f64 / 1e3);
            answer.answers.extend(plans.iter().filter(|_| self.options.count.is_some()).map(Plan::ranked));
            *output += &output::json(&answer);
        } else {
            let scheme = Scheme(Face::ALL.map(|face| palette.scheme[face.transformed(rotation.inverse())]));
            let palette = Palette { scheme, initials: palette.initials || self.arguments.hold.is_some() };
            let _ = writeln!(output, "{}", plans[0]);
            output.extend(self.arguments.steps.then(|| report::actions(&plans[0], palette)));
        }
        Ok(plans.swap_remove(0))
    }
}

/// The rotation that brings the centres of these colours to the top and the front.
fn rotation(scheme: Scheme, hold: [Colour; 2]) -> Result<Matrix, SolveError> {
    let shown = |rotation: &Matrix| [Face::U, Face::F].map(|face| scheme[face.transformed(rotation.inverse())]);
    Matrix::rotations().find(|rotation| shown(rotation) == hold).ok_or_else(|| {
        let [top, front] = hold;
        SolveError::Option(format!("The cube cannot sit with {top} on top and {front} in front: they are opposite."))
    })
}
