//! What every method has in common, and the choice among them.
//!
//! A method knows no clock. It works in short bursts, and its caller decides when to stop.

use rubik_cube::{Face, Method, Metric, MoveSet, Options, Problem, Share};

use crate::findings::Findings;
use crate::tables::Tables;
use crate::{Error, SolveError, Status, learned, optimal, teaching, two_phase};

/// Every cube can be solved in this many face turns.
pub(crate) const GODS_NUMBER: usize = 20;

/// The most answers that a search keeps.
const MOST_ANSWERS: usize = 1_000_000;

/// One method at work on one problem.
///
/// It finishes when it has met its budget: with answers within the maximum cost, with a bound beyond that, or after its
/// own fixed effort if there is no time limit. With a time limit it goes on while it can still improve.
pub(crate) trait Engine: Send {
    /// Works for at most about 20 ms, and adds what it learns to `findings`, which are the same on each call.
    fn advance(&mut self, findings: &mut Findings) -> Status;

    /// Whether its first answer always comes in a moment. A time limit then only limits the improving of that answer.
    fn answers_at_once(&self) -> bool;
}

/// Starts the method that the options choose, on one share of its search.
pub(crate) fn start(
    problem: &Problem,
    options: &Options,
    tables: &Tables,
    share: Share,
) -> Result<Box<dyn Engine>, Error> {
    check(options)?;
    if share.index >= share.count || (share != Share::WHOLE && options.method != Method::Optimal) {
        let message = format!("The {} method has no share {} of {}.", options.method, share.index, share.count);
        return Err(SolveError::Option(message).into());
    }
    let budget = options.budget();
    Ok(match options.method {
        Method::TwoPhase => {
            let rules = two_phase::rules(problem.moves, problem.metric).expect("the options were checked");
            Box::new(two_phase::TwoPhase::new(problem, rules, options, tables)?)
        }
        Method::Optimal => Box::new(optimal::Optimal::new(problem, options, tables, share)?),
        Method::Beginner | Method::Cfop => Box::new(teaching::Teaching::new(&problem.relative_start(), options)),
        Method::Learned => Box::new(learned::Learned::new(problem, budget, options.beam, tables)?),
        Method::Fallback => unreachable!("the options were checked"),
    })
}

/// Refuses an option that the method cannot honour, which it would otherwise have to ignore.
///
/// The time, the memory and the threads are upper limits, which a method that needs less of them honours too.
pub(crate) fn check(options: &Options) -> Result<(), SolveError> {
    let Options { method, moves, metric, count, beam, first_layer, .. } = *options;
    let refuse = |lack: &str| Err(SolveError::Option(format!("The {method} method {lack}.")));
    if method == Method::Fallback {
        return refuse("cannot be asked for. It answers only when another method fails");
    }
    if beam.is_some() && method != Method::Learned {
        return refuse("has no beam. Only the learned method has one");
    }
    if first_layer != Face::U && !method.teaches() {
        return refuse("has no first layer. Only beginner and cfop have one");
    }
    if count.is_some_and(|count| !(1..=MOST_ANSWERS).contains(&count)) {
        return Err(SolveError::Limit(format!("The count must be from 1 to {MOST_ANSWERS} answers.")));
    }
    if method == Method::TwoPhase {
        let has_rules = two_phase::rules(moves, metric.unwrap_or_default()).is_some();
        return if has_rules { Ok(()) } else { refuse("needs every turn of five faces or six, and no other move") };
    }
    if moves != MoveSet::FACES {
        return refuse("turns all six faces, and cannot keep to other moves");
    }
    if metric.is_some_and(|metric| metric != Metric::Htm) {
        return refuse("counts only in htm");
    }
    if count.is_some_and(|count| count > 1) {
        return refuse("finds only one answer");
    }
    Ok(())
}

/// How many threads to use when so many are allowed. Asking rayon starts its pool, which one thread does not need.
pub(crate) fn threads_within(allowed: usize) -> usize {
    if allowed > 1 { allowed.min(rayon::current_num_threads()) } else { 1 }
}
