//! `rubik solve`, for one cube and for a batch.

use std::fmt::Write;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use anstream::eprintln;
use rubik::cube::{Colour, Face, read};
use rubik::{Answer, Error, Method, Options, Solution, Solver};

use crate::args::{self, Solve};
use crate::failure::{Failure, Stop};
use crate::inspect::Given;
use crate::lines::{Cubes, Lines};
use crate::{inspect, ordered, print, progress, report};

pub fn run(arguments: &Solve) -> Result<(), Stop> {
    if arguments.beam.is_some() && arguments.method != Method::Learned {
        args::misuse("--beam is for --method learned");
    }
    match &arguments.file {
        Some(path) => batch(arguments, path),
        None => single(arguments),
    }
}

/// How many threads the machine runs at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

fn single(arguments: &Solve) -> Result<(), Stop> {
    let (text, given) = inspect::given(&arguments.source)?;
    // Other searches are over in milliseconds, and one thread makes their answers repeatable.
    let shared = arguments.time.is_some() || matches!(arguments.method, Method::Optimal | Method::Learned);
    let run = Run::prepare(arguments, &text, shared, true)?;
    let mut output = String::new();
    let solution = run.answer(&given, &mut output).map_err(|error| Failure::new(&text, error))?;
    print(&output);
    if solution.method() == Method::Fallback && !arguments.json {
        eprintln!("The {} method gave no answer, so this one is from the proved fallback.", arguments.method);
    } else if (arguments.method == Method::Optimal || progress::was_interrupted()) && !arguments.json {
        eprintln!("{}", report::standing(solution.moves().len(), solution.at_least()));
    }
    Ok(())
}

fn batch(arguments: &Solve, path: &Path) -> Result<(), Stop> {
    let unreadable = |error| Stop::Message(format!("Cannot read {}: {error}.", path.display()));
    let mut source = Cubes::new(Lines::open(path).map_err(unreadable)?, read::Batch::default());
    // Optimal searches differ too much in length to share out whole, so every thread works on each in turn.
    let in_turn = arguments.method == Method::Optimal;
    let run = Run::prepare(arguments, &path.to_string_lossy(), in_turn, in_turn)?;
    // Options that no cube could meet are refused once, and not on every line.
    run.solver.solve(&run.options.to).map_err(|error| Failure::new(&path.to_string_lossy(), error))?;
    let failures = AtomicUsize::new(0);
    let answer_line = |row: read::Row, output: &mut String| {
        let (number, text) = (row.line, row.text.clone());
        let answered = inspect::admit(&text, |_| row.read())
            .and_then(|given| run.answer(&given, output).map_err(|error| Failure::new(&text, error)));
        if let Err(mut failure) = answered {
            failure.line = Some(number);
            *output += &if arguments.json { failure.json() } else { failure.summary() };
            failures.fetch_add(1, Ordering::Relaxed);
        }
    };
    if in_turn {
        ordered::run(1, |_| if progress::was_interrupted() { Vec::new() } else { source.take(1) }, answer_line);
    } else {
        ordered::run(arguments.threads.unwrap_or_else(cores), |most| source.take(most), answer_line);
    }
    if progress::was_interrupted() {
        process::exit(progress::INTERRUPTED_STATUS);
    }
    source.end.transpose().map_err(unreadable)?;
    if source.count == 0 {
        eprintln!("The input holds no cube.");
    }
    match failures.into_inner() {
        0 => Ok(()),
        failures => Err(Stop::Message(format!(
            "{failures} of {} cubes got no answer; their lines of output say why.",
            source.count
        ))),
    }
}

/// A solver, and how to run it and write its answers.
struct Run<'a> {
    arguments: &'a Solve,
    solver: Solver,
    options: Options,
    /// Whether only one search runs at a time, so that it can show its progress.
    watched: bool,
}

impl<'a> Run<'a> {
    /// Gets the tables ready. With `shared`, every thread works on the one cube.
    fn prepare(arguments: &'a Solve, input: &str, shared: bool, watched: bool) -> Result<Self, Stop> {
        let &Solve { method, max_length, time, memory, beam, .. } = arguments;
        let beam = beam.map(usize::from);
        let to = inspect::target(arguments.to.as_deref())?;
        let threads = if shared { arguments.threads.unwrap_or_else(cores) } else { 1 };
        if let Some(threads) = arguments.threads.filter(|_| shared || memory.is_some()) {
            // Threads that share one piece of work wait for one another, so more than the cores would only slow it.
            let started = rayon::ThreadPoolBuilder::new().num_threads(threads.min(cores())).build_global();
            started.map_err(|error| Stop::Message(format!("Cannot start {threads} threads: {error}.")))?;
        }
        let options = Options { method, to, max_length, time, memory, beam, threads, ..Options::default() };
        let solver = Solver::with_source(&options, progress::table).map_err(|error| Failure::new(input, error))?;
        Ok(Self { arguments, solver, options, watched })
    }

    /// Solves a cube, and writes the answer to `output`.
    fn answer(&self, Given { cube, palette }: &Given, output: &mut String) -> Result<Solution, Error> {
        let start = Instant::now();
        let solution = if self.options.method.teaches() {
            // People learn to begin with white, wherever this cube has it.
            let white = Face::ALL.into_iter().find(|&face| palette.scheme[face] == Colour::White);
            rubik::solve(cube, &Options { first_layer: white.unwrap_or(Face::U), ..self.options.clone() })?
        } else if self.watched {
            progress::search(&self.solver, cube, self.arguments.time.map(Duration::from_millis))?
        } else {
            self.solver.solve(cube)?
        };
        if self.arguments.json {
            *output += &report::json(&Answer::new(&solution, start.elapsed().as_micros() as f64 / 1e3));
        } else {
            let _ = writeln!(output, "{solution}");
            output.extend(self.arguments.steps.then(|| report::steps(&solution, *palette)));
        }
        Ok(solution)
    }
}
