//! Keeps a person informed during long work, and lets Ctrl-C end a search without losing what it has found.
//! Bars are drawn only on a terminal.

use std::ops::ControlFlow;
use std::process;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use rubik::cache::{Cache, Event};
use rubik::robot::{Plan, Planner};
use rubik::tables::{self, LoadedTable, Table};
use rubik::{Cube, Error, Listing, Solution, Solver, TableError};

use crate::output::note;
use crate::report;

/// What a shell reports for a program that Ctrl-C ended.
pub const INTERRUPTED_STATUS: i32 = 130;

/// A search that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

const BAR_STEPS: u64 = 1000;
const BUILD_BAR: &str = "{wide_bar} {percent:>3}%, about {eta} left";

static SEARCHING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Builds a table in memory.
pub fn built(table: &Table) -> Result<LoadedTable, TableError> {
    tables::build(table, building())
}

/// Gets a table from the cache, and says what is built and where.
pub fn cached(table: &Table) -> Result<LoadedTable, TableError> {
    let cache = Cache::user();
    let (name, size, folder) = (table.name, ByteSize(table.bytes).display().si(), cache.folder().display());
    let mut shown = None;
    cache.get(table, |event| match event {
        Event::Waiting => note(&format!("Waiting for another process, which is building the table {name}.")),
        Event::Damaged => note(&format!("The stored table {name} is damaged or out of date.")),
        Event::Started => note(&format!("Building the table {name} ({size}), to keep in {folder}.")),
        Event::Building(fraction) => set_fraction(shown.get_or_insert_with(|| bar(BUILD_BAR)), fraction),
        Event::Finished(saved) => {
            shown = None;
            if let Err(error) = saved {
                note(&format!(
                    "Cannot save it in {folder}: {error}. Using it this once; set RUBIK_CACHE_DIR to keep it elsewhere."
                ));
            }
        }
    })
}

/// Shows the progress of a build that is not stored.
pub fn building() -> impl FnMut(f32) {
    let bar = bar(BUILD_BAR);
    move |fraction| set_fraction(&bar, fraction)
}

/// Solves a cube that may take long, showing the best answer, the bound and the time left.
pub fn search(solver: &Solver, cube: &Cube, allowed: Option<Duration>) -> Result<Vec<Solution>, Error> {
    let mut watch = Watch::start(allowed);
    solver.answers_watched(cube, |search, spent| {
        watch.look(spent, search.fraction(), || match search.best() {
            Some(best) => report::standing(best.written().len(), best.cost(), best.at_least()),
            None => "no answer yet".to_owned(),
        })
    })
}

/// The same for a robot's actions.
pub fn plan(planner: &Planner, cube: &Cube, allowed: Option<Duration>) -> Result<Vec<Plan>, Error> {
    let mut watch = Watch::start(allowed);
    planner.plans_watched(cube, |search, spent| {
        watch.look(spent, None, || report::duration(search.best().actions().len(), search.best().cost()))
    })
}

/// The progress of a listing, which Ctrl-C may end for as long as this is kept.
pub struct ListingBar {
    shown: Option<ProgressBar>,
    /// The cost that is being searched, and the time and the part done when that was first seen.
    depth: (usize, Duration, f32),
}

impl ListingBar {
    pub fn new() -> Self {
        SEARCHING.store(true, Ordering::SeqCst);
        catch_interrupt();
        Self { shown: None, depth: (0, Duration::ZERO, 0.0) }
    }

    /// Shows how many answers there are so far, the cost that is being searched, and how long the rest of it may take.
    pub fn show(&mut self, listing: &Listing, count: usize) {
        let (depth, spent, fraction) = (listing.depth(), listing.spent(), listing.fraction());
        if depth != self.depth.0 || fraction == 0.0 {
            self.depth = (depth, spent, fraction);
        }
        if spent > PATIENCE {
            let pace = (spent - self.depth.1).as_secs_f32() / (fraction - self.depth.2);
            let left = match Duration::try_from_secs_f32(pace * (1.0 - fraction)) {
                Ok(left) => format!("about {} left of that", HumanDuration(left)),
                Err(_) => "building a table".to_owned(),
            };
            let bar = self.shown.get_or_insert_with(|| bar("{bar:12} {wide_msg}"));
            bar.set_position((fraction * BAR_STEPS as f32) as u64);
            bar.set_message(format!("{count} found; at depth {depth}, {left} (Ctrl-C stops)"));
        }
    }

    /// Takes the bar off the terminal while something is written.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.shown {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for ListingBar {
    fn drop(&mut self) {
        SEARCHING.store(false, Ordering::SeqCst);
    }
}

/// Whether Ctrl-C has ended a search.
pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// From now on the first Ctrl-C in a search ends that search. Any other ends the program.
fn catch_interrupt() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Where no handler can be set, Ctrl-C keeps its usual effect.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::SeqCst) || !SEARCHING.load(Ordering::SeqCst) {
                process::exit(INTERRUPTED_STATUS);
            }
        });
    });
}

/// Watches one search, for as long as it lives.
struct Watch {
    allowed: Option<Duration>,
    shown: Option<ProgressBar>,
}

impl Watch {
    fn start(allowed: Option<Duration>) -> Self {
        SEARCHING.store(true, Ordering::SeqCst);
        Self { allowed, shown: None }
    }

    /// Shows how the search stands, given its own estimate of the `fraction` that is done, and says whether to go on.
    fn look(&mut self, spent: Duration, fraction: Option<f32>, standing: impl Fn() -> String) -> ControlFlow<()> {
        catch_interrupt();
        if spent > PATIENCE {
            let by_clock = self.allowed.map_or(0.0, |allowed| spent.div_duration_f32(allowed));
            let fraction = fraction.unwrap_or(0.0).max(by_clock);
            let left = Duration::try_from_secs_f32(spent.as_secs_f32() * (1.0 - fraction) / fraction).ok();
            let left = left.map(|left| format!("; about {} left", HumanDuration(left))).unwrap_or_default();
            let bar = self.shown.get_or_insert_with(|| bar("{bar:12} {wide_msg}"));
            set_fraction(bar, fraction);
            bar.set_message(format!("{}{left} (Ctrl-C stops)", standing()));
        }
        if was_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        SEARCHING.store(false, Ordering::SeqCst);
    }
}

fn set_fraction(bar: &ProgressBar, fraction: f32) {
    bar.set_position((fraction * BAR_STEPS as f32) as u64);
}

fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is a constant");
    ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}
