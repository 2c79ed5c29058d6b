//! `rubik search`, which lists every answer as it is found.

use std::fmt::Write;
use std::path::Path;

use rubik::cube::read::Batch;
use rubik::{Answer, Listing, Options, Solver, Status};
use serde::Serialize;

use crate::args::Search;
use crate::failure::{Failure, Stop};
use crate::given::{Given, Target};
use crate::lines::{Lines, Rows};
use crate::output::{self, note, print, printable};
use crate::problem::Colours;
use crate::progress::{self, ListingBar};
use crate::threads;

pub fn run(arguments: &Search) -> Result<(), Stop> {
    let &Search { count, max_length, time, memory, .. } = arguments;
    let mut options = Options { count: count.map(usize::from), max_length, time, memory, ..Options::default() };
    arguments.problem.apply(&mut options)?;
    options.threads = threads::start_pool(arguments.threads.unwrap_or_else(threads::cores), 0)?;
    let name = arguments.file.as_ref().map_or_else(|| arguments.source.text().into(), |path| path.to_string_lossy());
    let target = Target::new(arguments.to.as_deref(), &[&name])?;
    let run = Run { arguments, target, solver: Solver::with_tables(&options, Default::default()), options };
    match &arguments.file {
        Some(path) => run.batch(path),
        None => run.list(Given::from_source(&arguments.source)?),
    }
}

/// What `--json` prints for each answer.
#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<rubik::cube::Colour>,
}

struct Run<'a> {
    arguments: &'a Search,
    target: Target,
    /// It keeps the tables from one cube to the next.
    solver: Solver,
    options: Options,
}

impl Run<'_> {
    /// Lists each cube's answers in turn, under a comment that repeats the cube.
    fn batch(&self, path: &Path) -> Result<(), Stop> {
        let unreadable = |error| Stop::Message(format!("Cannot read {}: {error}.", path.display()));
        let batch = self.arguments.column.clone().map(Batch::with_column).unwrap_or_default();
        let (mut rows, mut failures) = (Rows::new(Lines::open(path).map_err(unreadable)?, batch), 0);
        while !progress::was_interrupted()
            && let Some(row) = rows.take(1).pop()
        {
            if !self.arguments.json {
                print(&format!("// {}\n", printable(&row.text)))?;
            }
            let reading = row.read();
            match Given::new(row.text, reading).map_err(Stop::from).and_then(|given| self.list(given)) {
                Err(Stop::Failure(mut failure)) => {
                    (failure.line, failures) = (Some(row.line), failures + 1);
                    print(&if self.arguments.json { failure.json() } else { failure.summary() })?;
                }
                other => other?,
            }
        }
        if progress::was_interrupted() {
            std::process::exit(progress::INTERRUPTED_STATUS);
        }
        rows.end.transpose().map_err(unreadable)?;
        match (failures, rows.count) {
            (_, 0) => note("The input holds no cube."),
            (0, _) => {}
            (_, count) => {
                return Err(Stop::Message(format!("{failures} of {count} rows got no answer; the output says why.")));
            }
        }
        Ok(())
    }

    fn list(&self, given: Given) -> Result<(), Stop> {
        let problem = &self.arguments.problem;
        let given = problem.start(given)?;
        let (scheme, fail) = (given.palette().scheme, |error| Stop::from(Failure::new(&given.text, error)));
        let to = self.target.reached_from(&given.reading).map_err(|error| fail(error.into()))?;
        let (solver, bottoms) =
            (self.solver.with_options(&Options { to, ..self.options.clone() }), Colours::faces(problem.colour, scheme));
        let mut listing = solver.search_on(&given.cube, &bottoms).map_err(fail)?;
        let (mut bar, mut count) = (ListingBar::new(), 0);
        while listing.status() == Status::Running && !progress::was_interrupted() {
            let (answers, mut text): (Vec<_>, _) = (listing.advance().collect(), String::new());
            for solution in &answers {
                let colour = problem.colour.is_some().then(|| scheme[solution.problem().bottom]);
                if self.arguments.json {
                    text += &output::json(&Line { answer: Answer::new(solution, millis(&listing)), colour });
                } else if let Some(colour) = colour.filter(|_| bottoms.len() > 1) {
                    let _ = writeln!(text, "{solution} // {colour}, {}", solution.cost());
                } else {
                    let _ = writeln!(text, "{solution}");
                }
            }
            count += answers.len();
            if !text.is_empty() {
                bar.aside(|| print(&text))?;
            }
            bar.show(&listing, count);
        }
        drop(bar);
        if let Some(error) = listing.shortfall() {
            return Err(fail(error));
        }
        if listing.status() == Status::Running || listing.is_cut_short() {
            note(&format!(
                "Stopped early. The list is whole only for answers that cost less than {}.",
                listing.depth()
            ));
        }
        Ok(())
    }
}

fn millis(listing: &Listing) -> f64 {
    listing.spent().as_micros() as f64 / 1e3
}
