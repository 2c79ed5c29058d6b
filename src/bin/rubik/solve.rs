//! `rubik solve`, for one cube and for a batch.

use std::fmt::Write;
use std::path::Path;
use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rubik::cube::read::{Batch, Row};
use rubik::{Answer, Cube, Error, Method, Options, Solution, Solver};

use crate::args::{self, Solve};
use crate::failure::{Failure, Stop};
use crate::given::{Given, Target};
use crate::lines::{Lines, Rows};
use crate::output::{self, note, print};
use crate::problem::Colours;
use crate::{ordered, progress, report, robot, threads};

pub fn run(arguments: &Solve) -> Result<(), Stop> {
    if arguments.beam.is_some() && arguments.method != Method::Learned {
        args::misuse("--beam is for --method learned");
    }
    // Optimal searches differ too much in length to share out whole, so every thread works on each in turn.
    let in_turn = arguments.method == Method::Optimal;
    match (&arguments.file, &arguments.robot) {
        (None, _) if arguments.column.is_some() => args::misuse("--column is for --file"),
        (_, Some(robot)) => robot::solve(arguments, robot),
        (None, None) => single(arguments),
        (Some(path), None) => batch(arguments, path, in_turn, |target, name| {
            let run = Run::prepare(arguments, target, name, in_turn, in_turn)?;
            // Options that no cube could meet are refused once, and not on every line.
            run.solver.solve(&Cube::SOLVED).map_err(|error| Failure::new(name, error))?;
            Ok(move |given: &Given, output: &mut String| run.answer(given, output).map(drop))
        }),
    }
}

/// The target and the one cube that the arguments give.
pub fn given(arguments: &Solve) -> Result<(Target, Given), Stop> {
    let target = Target::new(arguments.to.as_deref(), &[arguments.source.text()])?;
    let given = arguments.problem.start(Given::from_source(&arguments.source)?)?;
    // A target that cannot be reached is refused before any table is built.
    target.reached_from(&given.reading).map_err(|error| Failure::new(&given.text, error))?;
    Ok((target, given))
}

fn single(arguments: &Solve) -> Result<(), Stop> {
    let (target, given) = given(arguments)?;
    // Other searches are over in milliseconds, and one thread makes their answers repeatable.
    let shared = arguments.time.is_some() || matches!(arguments.method, Method::Optimal | Method::Learned);
    let run = Run::prepare(arguments, target, &given.text, shared, true)?;
    let mut output = String::new();
    let solution = run.answer(&given, &mut output).map_err(|error| Failure::new(&given.text, error))?;
    print(&output)?;
    let may_be_long = solution.method() == Method::Search && !solution.is_shortest();
    if solution.method() == Method::Fallback && !arguments.json {
        note(&format!("The {} method gave no answer, so this one is from the proved fallback.", arguments.method));
    } else if (arguments.method == Method::Optimal || may_be_long || progress::was_interrupted()) && !arguments.json {
        note(&report::standing(solution.written().len(), solution.cost(), solution.at_least()));
    }
    Ok(())
}

/// Answers each row of a file, with what `prepare` makes of the target and the file's name. With `in_turn`, it takes
/// one cube at a time.
pub fn batch<Answerer: Fn(&Given, &mut String) -> Result<(), Error> + Sync>(
    arguments: &Solve,
    path: &Path,
    in_turn: bool,
    prepare: impl FnOnce(Target, &str) -> Result<Answerer, Stop>,
) -> Result<(), Stop> {
    let name = path.to_string_lossy();
    let target = Target::new(arguments.to.as_deref(), &[&name])?;
    let unreadable = |error| Stop::Message(format!("Cannot read {name}: {error}."));
    let batch = arguments.column.clone().map(Batch::with_column).unwrap_or_default();
    let mut rows = Rows::new(Lines::open(path).map_err(unreadable)?, batch);
    let answer = prepare(target, &name)?;
    let failures = AtomicUsize::new(0);
    let answer_row = |row: Row, output: &mut String| {
        let (reading, needs_column) = (row.read(), row.needs_column());
        let answered = Given::new(row.text, reading)
            .and_then(|given| arguments.problem.start(given))
            .and_then(|given| answer(&given, output).map_err(|error| Failure::new(&given.text, error)));
        if let Err(failure) = answered {
            let mut failure = failure.advise(needs_column, "Choose a column with --column, by its name or number.");
            failure.line = Some(row.line);
            *output += &if arguments.json { failure.json() } else { failure.summary() };
            failures.fetch_add(1, Ordering::Relaxed);
        }
    };
    if in_turn {
        ordered::run(1, |_| if progress::was_interrupted() { Vec::new() } else { rows.take(1) }, answer_row);
    } else {
        ordered::run(arguments.threads.unwrap_or_else(threads::cores), |most| rows.take(most), answer_row);
    }
    if progress::was_interrupted() {
        process::exit(progress::INTERRUPTED_STATUS);
    }
    rows.end.transpose().map_err(unreadable)?;
    if rows.count == 0 {
        note("The input holds no cube.");
    }
    match failures.into_inner() {
        0 => Ok(()),
        failures => Err(Stop::Message(format!(
            "{failures} of {} rows got no answer; their lines of output say why.",
            rows.count
        ))),
    }
}

/// A solver, and how to run it and write its answers.
struct Run<'a> {
    arguments: &'a Solve,
    target: Target,
    solver: Solver,
    options: Options,
    /// Whether only one search runs at a time, so that it can show its progress.
    watched: bool,
}

impl<'a> Run<'a> {
    /// Gets the tables ready. With `shared`, every thread works on the one cube.
    fn prepare(arguments: &'a Solve, target: Target, input: &str, shared: bool, watched: bool) -> Result<Self, Stop> {
        let &Solve { method, max_length, time, memory, .. } = arguments;
        let [beam, count] = [arguments.beam, arguments.count].map(|number| number.map(usize::from));
        let mut options = Options { method, max_length, time, memory, beam, count, ..Options::default() };
        arguments.problem.apply(&mut options)?;
        options.bottom = Colours::face(arguments.problem.colour, Default::default());
        // The general search gives the same answer on any number of threads.
        let shared = shared || (watched && rubik::method_for(&options) == Method::Search);
        let table = rubik::tables::wanted(&options);
        if shared || table.is_some() {
            let wanted = arguments.threads.unwrap_or_else(threads::cores);
            let started = threads::start_pool(wanted, table.map_or(0, |table| table.bytes))?;
            options.threads = if shared { started } else { 1 };
        }
        // Only these two options ask for a table to be kept on disk.
        let source = if memory.is_some() || method == Method::Optimal { progress::cached } else { progress::built };
        let solver = Solver::with_source(&options, source).map_err(|error| Failure::new(input, error))?;
        Ok(Self { arguments, target, solver, options, watched })
    }

    /// Solves a cube, and writes the answer to `output`.
    fn answer(&self, given: &Given, output: &mut String) -> Result<Solution, Error> {
        let (start, palette) = (Instant::now(), given.palette());
        let mut options = Options { to: self.target.reached_from(&given.reading)?, ..self.options.clone() };
        options.bottom = Colours::face(self.arguments.problem.colour, palette.scheme);
        if options.method.teaches() {
            options.first_layer = palette.scheme.first_layer();
        }
        let solver = self.solver.with_options(&options);
        let mut answers = if self.watched {
            progress::search(&solver, &given.cube, self.arguments.time.map(Duration::from_millis))?
        } else {
            solver.answers(&given.cube)?
        };
        let solution = &answers[0];
        if self.arguments.json {
            let listed = if options.count.is_some() { &answers[..] } else { &[] };
            *output += &output::json(&Answer::new(solution, start.elapsed().as_micros() as f64 / 1e3).listing(listed));
        } else {
            let _ = writeln!(output, "{solution}");
            output.extend(self.arguments.steps.then(|| report::steps(solution, palette)));
        }
        Ok(answers.swap_remove(0))
    }
}
