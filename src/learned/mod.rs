//! The learned method: a beam search in which a network, and nothing else, chooses the positions to keep.
//!
//! The network taught itself from random walks. `docs/model-card.md` says how, and how well it does.
//!
//! ```
//! use rubik::{Method, Options};
//!
//! let options = Options { method: Method::Learned, beam: Some(64), ..Options::default() };
//! let solution = rubik::solve(&"R U F' L2 D B".parse()?, &options)?;
//! assert_eq!(solution.to_string(), "B' D' L2 F U' R'");
//! # Ok::<(), rubik::Error>(())
//! ```

mod beam;
pub mod encoding;
mod layer;
mod network;

use std::ops::RangeInclusive;
use std::sync::Arc;

use rubik_cube::{Budget, Problem, Turns};

use self::beam::{Beam, Outcome};
use self::encoding::Position;
pub use self::network::Network;
use crate::engine::{Engine, threads_within};
use crate::findings::Findings;
use crate::tables::Tables;
use crate::{Error, SolveError, Status, TableError};

/// How many positions are kept at each depth, unless the option `beam` says.
pub const DEFAULT_BEAM: usize = 1024;
/// The widest beam, which takes about 450 MB.
pub const MAX_BEAM: usize = 1 << 20;
/// What a pass takes for each position of its width, with room for its lists to grow.
const BYTES_A_POSITION: usize = 600;
/// Where widening starts, unless the option `beam` says: narrow, so that even a short time gets an answer.
const FIRST_TIMED_BEAM: usize = 128;
/// A pass that is this deep has lost its way.
const LONGEST: usize = 36;
/// Somebody who has just made this many turns would notice a longer answer. The default beam gives one for about 1 in
/// 5,000 scrambles that keep to a few faces, so those get a second look.
const SHORT: usize = 10;
/// An answer of such a length is too short for a well mixed cube, and may be too long for a short scramble.
const SUSPICIOUS: RangeInclusive<usize> = SHORT..=17;
/// How much wider the second look is. It goes no wider than the default beam's.
const SECOND_LOOK: usize = 4;
/// The usual length of an answer, against which progress is measured.
const USUAL_LENGTH: f32 = 20.0;

/// Whether the system would grant the memory for a beam so wide.
fn fits_in_memory(width: usize) -> bool {
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(width * BYTES_A_POSITION).is_ok()
}

/// Passes of beam search over one cube: ever wider ones if there is a time to fill, and otherwise one, with perhaps
/// a second look for a short answer.
pub(crate) struct Learned {
    network: Arc<Network>,
    start: Position,
    budget: Budget,
    width: usize,
    is_first_pass: bool,
    beam: Beam,
}

impl Learned {
    pub fn new(problem: &Problem, budget: Budget, beam: Option<usize>, tables: &Tables) -> Result<Self, Error> {
        let width = beam.unwrap_or(if budget.time.is_some() { FIRST_TIMED_BEAM } else { DEFAULT_BEAM });
        if !(1..=MAX_BEAM).contains(&width) {
            let message = format!("The beam must be from 1 to {MAX_BEAM} positions, to fit in memory, not {width}.");
            return Err(SolveError::Limit(message).into());
        }
        if !fits_in_memory(width) {
            return Err(SolveError::Limit(format!("There is not enough memory for a beam of {width}.")).into());
        }
        let network = tables.network.clone();
        #[cfg(not(target_arch = "wasm32"))]
        let network = network.or_else(|| Some(Network::embedded()));
        let network = network.ok_or_else(|| TableError::Weights("they are not loaded".to_owned()))?;
        let start = Position::new(&problem.relative_start());
        let beam = Beam::new(start, width, LONGEST);
        Ok(Self { network, start, budget, width, is_first_pass: true, beam })
    }

    /// The answer for a cube that needs no search.
    fn at_a_glance(&self) -> Option<Turns> {
        let last = self.start.last_turn();
        (self.start == Position::SOLVED || last.is_some()).then(|| last.into_iter().collect())
    }

    /// The width and the greatest length of another pass, if one is called for.
    fn next_pass(&self, findings: &Findings) -> Option<(usize, usize)> {
        let best = findings.best_cost().unwrap_or(LONGEST + 1);
        let is_met = |limit: usize| findings.best_cost().is_some() && best <= limit;
        if self.budget.max_cost.is_some_and(|limit| is_met(limit) || findings.bound().cost() > limit) {
            return None;
        }
        let (width, longest) = match self.budget.time {
            Some(_) => (MAX_BEAM.min(2 * self.width), best - 1),
            None if self.is_first_pass && SUSPICIOUS.contains(&best) => {
                (SECOND_LOOK * self.width.min(DEFAULT_BEAM), SHORT.min(best - 1))
            }
            None => return None,
        };
        (width > self.width && findings.bound().cost() <= longest && fits_in_memory(width)).then_some((width, longest))
    }
}

impl Engine for Learned {
    fn advance(&mut self, findings: &mut Findings) -> Status {
        if let Some(moves) = self.at_a_glance() {
            findings.rule_out_below(moves.len());
            findings.offer(&moves);
            return Status::Finished;
        }
        let outcome = self.beam.advance(&self.network, threads_within(self.budget.threads));
        findings.rule_out_below(self.beam.at_least());
        if self.budget.time.is_none() && self.is_first_pass {
            // Nobody knows the length beforehand, so the last fifth is spread over whatever depths remain.
            let part = self.beam.depth() / USUAL_LENGTH;
            findings.fraction = Some(if part < 0.8 { part } else { 1.0 - 0.04 / (part - 0.6) });
        }
        match outcome {
            None => return Status::Running,
            Some(Outcome::Solved(moves)) => findings.offer(&moves),
            Some(Outcome::Missed) => {}
        }

        let Some((width, longest)) = self.next_pass(findings) else { return Status::Finished };
        (self.width, self.is_first_pass, self.beam) = (width, false, Beam::new(self.start, width, longest));
        Status::Running
    }

    fn answers_at_once(&self) -> bool {
        false
    }
}
