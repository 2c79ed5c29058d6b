//! What a method has learned of its problem. Every answer is certified here, as it is found.

use rubik_cube::stage::Stage;
use rubik_cube::{Bound, Certifier, Method, Moves, Problem, Share, ShareBound, Solution};

/// The cheapest answers so far, and the lower bound.
#[derive(Debug)]
pub(crate) struct Findings {
    certifier: Certifier,
    method: Method,
    /// How many answers to keep.
    count: usize,
    /// Cheapest first, and of equal cost in the order that they were found.
    kept: Vec<Solution>,
    /// Those that were found in the latest burst of work.
    pub fresh: Vec<Solution>,
    bound: Bound,
    /// The bound of this share alone, if the search is split.
    pub share_bound: Option<ShareBound>,
    /// Whether the method has offered a wrong answer, after which its bounds are not believed either.
    is_discredited: bool,
    /// An estimate of the part of the work that is done, if the method has one.
    pub fraction: Option<f32>,
    /// The cost of the answers that it is looking for, if it lists them cheapest first.
    pub depth: Option<usize>,
}

impl Findings {
    pub fn new(problem: Problem, method: Method, count: usize) -> Self {
        Self {
            certifier: Certifier::new(&problem),
            method,
            count,
            kept: Vec::new(),
            fresh: Vec::new(),
            bound: Bound::NONE,
            share_bound: None,
            is_discredited: false,
            fraction: None,
            depth: None,
        }
    }

    /// Certifies an answer, and keeps it if it is new and among the cheapest.
    pub fn offer(&mut self, moves: impl Into<Moves>) {
        self.offer_in_stages(moves, Vec::new());
    }

    /// The same for an answer that teaches. The proved code's own answer takes the place of a wrong one.
    pub fn offer_in_stages(&mut self, moves: impl Into<Moves>, stages: Vec<Stage>) {
        let certified = Solution::replay_with(&self.certifier, moves.into(), self.method);
        let certified = certified.and_then(|solution| solution.with_stages(stages));
        self.is_discredited |= certified.is_none();
        let Some(solution) = certified.or_else(|| Solution::fallback(self.certifier.problem())) else { return };
        let place = self.kept.partition_point(|kept| kept.cost() <= solution.cost());
        let mut as_cheap = self.kept[..place].iter().rev().take_while(|kept| kept.cost() == solution.cost());
        if place < self.count && as_cheap.all(|kept| kept.written() != solution.written()) {
            self.fresh.push(solution.clone());
            self.kept.insert(place, solution);
            self.kept.truncate(self.count);
        }
    }

    /// Certifies an answer from a method that never repeats one. It is streamed even if it is not among those kept.
    pub fn list(&mut self, moves: Moves) {
        let Some(solution) = Solution::replay_with(&self.certifier, moves, self.method) else {
            self.is_discredited = true;
            return;
        };
        let place = self.kept.partition_point(|kept| kept.cost() <= solution.cost());
        if place < self.count {
            self.kept.insert(place, solution.clone());
            self.kept.truncate(self.count);
        }
        self.fresh.push(solution);
    }

    /// Records that no answer costs less than `cost`.
    pub fn rule_out_below(&mut self, cost: usize) {
        self.bound = self.bound.max(Bound::established(cost));
    }

    /// Records that no answer in `share` costs less than `cost`, which bounds the problem only if that is the whole.
    pub fn rule_out_in_share(&mut self, share: Share, cost: usize) {
        if share == Share::WHOLE {
            self.rule_out_below(cost);
        } else {
            self.share_bound = (!self.is_discredited).then_some(ShareBound::established(share, cost));
        }
    }

    /// The bound, unless the method's own answers have shown it to be faulty.
    pub fn bound(&self) -> Bound {
        match self.kept.first() {
            _ if self.is_discredited => Bound::NONE,
            Some(best) => best.merged_bound(self.bound),
            None => self.bound,
        }
    }

    /// The cost of the cheapest answer.
    pub fn best_cost(&self) -> Option<usize> {
        self.kept.first().map(Solution::cost)
    }

    /// The cost that a new answer must be below to be kept, once as many are kept as are wanted.
    pub fn cost_to_beat(&self) -> Option<usize> {
        self.kept.get(self.count - 1).map(Solution::cost)
    }

    /// The answers that are kept, cheapest first, each with the bound.
    pub fn answers(&self) -> impl Iterator<Item = Solution> {
        let bound = self.bound();
        self.kept.iter().map(move |solution| solution.clone().with_bound(bound))
    }
}
