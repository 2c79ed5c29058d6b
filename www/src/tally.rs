//! Turns the replies about one cube into reports. No answer passes without being certified again, and a bound passes
//! only when it holds for every share of the search.

use rubik_cube::protocol::{Progress, Reply};
use rubik_cube::{Answer, Bound, Candidate, Cube, Share, ShareBound, Solution};

use crate::state::Report;

/// A reply that a sound worker could not have sent.
#[derive(Debug, PartialEq, Eq)]
pub struct WrongReply;

/// What one worker has said of its share.
#[derive(Clone, Copy, Default)]
struct Standing {
    progress: Progress,
    ended: bool,
}

/// What is known of one cube. One worker begins on the whole search, which is split if that does not settle it.
pub struct Tally {
    cube: Cube,
    target: Cube,
    workers: usize,
    best: Option<Candidate>,
    /// How far the whole search had come when it was split.
    before_split: Progress,
    standings: Vec<Standing>,
    ruled_out: Vec<ShareBound>,
}

impl Tally {
    /// Nothing is known yet, and up to `workers` may search at once.
    pub fn new(cube: Cube, target: Cube, workers: usize) -> Self {
        Self {
            cube,
            target,
            workers,
            best: None,
            before_split: Progress::default(),
            standings: vec![Standing::default()],
            ruled_out: Vec::new(),
        }
    }

    /// Takes in a reply from the worker with this index.
    pub fn add(&mut self, worker: usize, reply: Reply) -> Result<Option<Report>, WrongReply> {
        let mut improved = false;
        match reply {
            // A helper that has to build its own table joins in late, while the search goes on.
            Reply::Preparing(fraction) => return Ok((worker == 0).then_some(Report::Preparing(fraction))),
            Reply::Refused(error) => return Ok(Some(Report::Failed(error.message))),
            Reply::Failed(message) => return Ok(Some(Report::Failed(message))),
            Reply::Prepared | Reply::Estimates(_) | Reply::Listed(_) => return Err(WrongReply),
            Reply::Progress(progress) => self.standings[worker].progress = progress,
            Reply::RuledOut(bound) => self.ruled_out.push(bound),
            Reply::Better(answer) => improved = self.consider(worker, answer)?,
            Reply::Solved(answer) => {
                improved = self.consider(worker, answer)?;
                self.standings[worker].ended = true;
            }
        }
        Ok(Some(match &self.best {
            Some(best) if self.is_over(best) => Report::Solved(self.certify(best)),
            Some(best) if improved => Report::Found(self.certify(best)),
            _ => Report::Progress(self.progress()),
        }))
    }

    /// The shares to hand out, when the time has come to split the search, and otherwise none.
    pub fn split(&mut self) -> Vec<Share> {
        if !self.all_ended() || self.best.as_ref().is_some_and(|best| self.is_over(best)) {
            return Vec::new();
        }
        self.before_split = self.progress();
        self.standings = vec![Standing::default(); self.workers];
        (0..self.workers).map(|index| Share { index, count: self.workers }).collect()
    }

    /// Keeps the answer if it is the best so far, and says whether it was.
    fn consider(&mut self, worker: usize, answer: Answer) -> Result<bool, WrongReply> {
        let (cube, millis) = (answer.cube, answer.millis);
        let candidate = Candidate::from(answer);
        // Certifying puts the proved code's own moves in place of wrong ones.
        let is_right = *self.certify(&candidate).moves() == candidate.moves;
        if cube != self.cube || !is_right || candidate.at_least.cost() > candidate.moves.len() {
            return Err(WrongReply);
        }
        let progress = &mut self.standings[worker].progress;
        *progress = Progress { at_least: progress.at_least.max(candidate.at_least), millis, ..*progress };
        let improved = self.best.as_ref().is_none_or(|best| candidate.moves.len() < best.moves.len());
        if improved {
            self.best = Some(candidate);
        }
        Ok(improved)
    }

    fn certify(&self, candidate: &Candidate) -> Solution {
        let at_least = self.progress().at_least;
        Solution::certify(&self.cube, &self.target, Candidate { at_least, ..candidate.clone() })
    }

    fn progress(&self) -> Progress {
        let standings = || self.standings.iter().map(|standing| standing.progress);
        let running = self.standings.iter().filter(|standing| !standing.ended);
        Progress {
            at_least: standings()
                .fold(self.before_split.at_least.max(Bound::of_shares(&self.ruled_out)), |bound, standing| {
                    bound.max(standing.at_least)
                }),
            fraction: running.filter_map(|standing| standing.progress.fraction).reduce(f32::min),
            millis: self.before_split.millis + standings().map(|standing| standing.millis).fold(0.0, f64::max),
        }
    }

    fn all_ended(&self) -> bool {
        self.standings.iter().all(|standing| standing.ended)
    }

    fn is_over(&self, best: &Candidate) -> bool {
        let is_shortest = self.progress().at_least.cost() == best.moves.len();
        if self.standings.len() > 1 {
            is_shortest || self.all_ended()
        } else {
            self.all_ended() && (is_shortest || self.workers == 1)
        }
    }
}
