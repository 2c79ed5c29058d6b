//! What every method has in common, and the choice among them.
//!
//! A method knows no clock. It works in short bursts, and its caller decides when to stop.

use rubik_cube::{Cube, Face, Method, Metric, MoveSet, Options, Problem, Share};

use crate::findings::Findings;
use crate::tables::Tables;
use crate::{Error, SolveError, Status, general, learned, optimal, teaching, two_phase};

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
    if share.index >= share.count || (share != Share::WHOLE && method_for(options) != Method::Optimal) {
        let message = format!("The {} method has no share {} of {}.", options.method, share.index, share.count);
        return Err(SolveError::Option(message).into());
    }
    let budget = options.budget();
    let can_stand_in =
        options.method == Method::TwoPhase && budget.count == 1 && problem.moves.includes(MoveSet::FACES);
    Ok(match method_for(options) {
        Method::TwoPhase => {
            let rules = two_phase::rules(problem.moves, problem.metric).expect("two-phase suits the problem");
            Box::new(two_phase::TwoPhase::new(problem, rules, options, tables)?)
        }
        Method::Optimal => Box::new(optimal::Optimal::new(problem, options, tables, share)?),
        Method::Beginner | Method::Cfop => Box::new(teaching::Teaching::new(&problem.relative_start(), options)),
        Method::Learned => Box::new(learned::Learned::new(problem, budget, options.beam, tables)?),
        Method::Search if can_stand_in => Box::new(general::Quick::new(problem, options, tables)?),
        Method::Search => Box::new(general::General::new(problem, budget, options.memory, tables)?),
        Method::Fallback => unreachable!("the options were checked"),
    })
}

/// The method that does the work. Two-phase and optimal leave what they do not suit to the general search.
pub fn method_for(options: &Options) -> Method {
    let problem = options.problem(Cube::SOLVED);
    let is_usual = problem.moves == MoveSet::FACES && problem.metric == Metric::Htm && options.budget().count == 1;
    match options.method {
        Method::TwoPhase | Method::Optimal if !problem.is_whole_cube() => Method::Search,
        Method::TwoPhase if two_phase::rules(problem.moves, problem.metric).is_none() => Method::Search,
        Method::Optimal if !is_usual => Method::Search,
        method => method,
    }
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
    if matches!(method, Method::TwoPhase | Method::Optimal | Method::Search) {
        return Ok(());
    }
    if !options.problem(Cube::SOLVED).is_whole_cube() {
        return refuse("solves the whole cube, and cannot stop at another goal");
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
