//! The search for a shortest answer: what it will cost before it starts, and what it has shown so far.

use rubik_cube::{Method, Options, Solution};

use super::{Purpose, Solving, State, words};

/// A table on offer, and rough times on one core of a desktop.
#[derive(Debug)]
pub struct TableSize {
    /// How large it is.
    pub megabytes: u64,
    /// What the menu calls it.
    pub name: &'static str,
    seconds_to_build: f64,
    /// How long it takes to rule out [`USUAL_LAST_LENGTH`].
    seconds_to_search: f64,
}

/// The tables on offer, the default first.
pub const TABLES: [TableSize; 2] = [
    TableSize { megabytes: 32, name: "32 MB: ready sooner", seconds_to_build: 3.0, seconds_to_search: 30.0 },
    TableSize { megabytes: 350, name: "350 MB: searches faster", seconds_to_build: 20.0, seconds_to_search: 15.0 },
];

/// Two thirds of all cubes need 18 moves, so this is usually the last length to rule out.
const USUAL_LAST_LENGTH: usize = 17;
/// How many times longer each length takes than the one before.
const GROWTH: f64 = 13.35;
/// How many times slower than a desktop a device is allowed to be.
const SLOW_DEVICE: f64 = 4.0;
/// The pace of a search says little until it has run for this long.
const SETTLING_MILLIS: f64 = 1500.0;

/// What the card of the search says.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortestCard {
    /// The best length so far, and what has been ruled out.
    pub bound: String,
    /// What the search will cost, or what can be done now.
    pub advice: String,
    /// What the search is doing and how much of that is done, while it runs.
    pub progress: Option<(String, Option<f32>)>,
}

impl State {
    /// The card, if it is open.
    pub fn shortest_card(&self) -> Option<ShortestCard> {
        let best = self.best().filter(|_| self.is_shortest_open)?;
        let running = self.solving().filter(|solving| solving.purpose == Purpose::Shortest);
        let advice = if running.is_some() {
            "Cancel keeps the best answer so far, and what has been ruled out.".to_owned()
        } else if best.is_shortest() {
            "A search has ruled out every shorter one.".to_owned()
        } else if self.may_shorten() {
            let workers = self.device.workers_for(&options(self.settings.table));
            estimate(table(self.settings.table), best.moves().len(), workers)
        } else {
            "To search, go back to the first move.".to_owned()
        };
        Some(ShortestCard { bound: bound(best), advice, progress: running.map(progress) })
    }
}

pub(super) fn options(megabytes: u64) -> Options {
    Options { method: Method::Optimal, memory: Some(table(megabytes).megabytes * 1_000_000), ..Options::default() }
}

fn table(megabytes: u64) -> &'static TableSize {
    TABLES.iter().find(|table| table.megabytes == megabytes).unwrap_or(&TABLES[0])
}

fn progress(Solving { preparing, progress, .. }: &Solving) -> (String, Option<f32>) {
    let done = progress.fraction.map(f64::from).filter(|&done| done > 0.0 && progress.millis > SETTLING_MILLIS);
    let words = match (preparing, done) {
        (Some(_), _) => "Building the table…".to_owned(),
        (None, None) => "Searching…".to_owned(),
        (None, Some(done)) => format!("About {} left", duration(progress.millis / 1e3 * (1.0 - done) / done)),
    };
    (words, preparing.or(progress.fraction))
}

fn bound(solution: &Solution) -> String {
    let moves = words::moves(solution.moves().len());
    match solution.at_least() {
        _ if solution.is_shortest() => format!("{moves}; none is shorter"),
        0 | 1 => format!("{moves} so far"),
        at_least => format!("{moves}; none under {at_least}"),
    }
}

/// What it will take to rule out every answer shorter than `length`, or to find one.
fn estimate(table: &TableSize, length: usize, workers: usize) -> String {
    let TableSize { megabytes, seconds_to_build, seconds_to_search, .. } = table;
    let seconds = seconds_to_search
        / GROWTH.powi(USUAL_LAST_LENGTH.saturating_sub(length.saturating_sub(1)) as i32)
        / workers as f64;
    let may_be_hard = length > USUAL_LAST_LENGTH + 1;
    let warning = if may_be_hard { " About one cube in 30 takes ten times as long, or more." } else { "" };
    format!(
        "The search should take {}.{warning} The first time, it also builds a {megabytes} MB table, in {}, and keeps \
         it in this browser.",
        span(seconds),
        span(*seconds_to_build),
    )
}

/// From a time on a desktop to the same on a slow device.
fn span(seconds: f64) -> String {
    let (quick, slow) = (duration(seconds), duration(SLOW_DEVICE * seconds));
    match quick.split_once(' ') {
        _ if SLOW_DEVICE * seconds < 5.0 => "a few seconds".to_owned(),
        Some((count, unit)) if slow.contains(unit) => format!("{count} to {slow}"),
        _ => format!("{quick} to {slow}"),
    }
}

/// A time, as roughly as an estimate deserves.
fn duration(seconds: f64) -> String {
    let units = [("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, length) = units.into_iter().find(|(_, length)| seconds >= 1.5 * length).unwrap_or(("second", 1.0));
    let step = if seconds / length > 12.0 { 5.0 } else { 1.0 };
    let count = ((seconds / length / step).round() * step).max(1.0);
    format!("{count} {unit}{}", if count == 1.0 { "" } else { "s" })
}
