//! The search for every cube that explains the evidence nearly as well as the best one.
//!
//! The colours are first sorted with no help from the pieces. That is enough to shortlist arrangements, and each of
//! those is fitted as a whole cube. The winner is then challenged: by other arrangements, and by other colours for its
//! least certain stickers. A reading is only as sure as this search for rivals is thorough.

use std::rc::Rc;

use super::arrange::{Arrangement, is_standard};
use super::assign::{cheapest_cube, cheapest_pieces, four_of_each};
use super::palette::{Costs, Fit, Palette, leads};
use super::search::Search;
use super::{Evidence, name_centres, usual_shade};
use crate::{Colour, Pieces, Scheme, Sticker, Stickers};

/// A reading that costs this much more than another is ruled out.
pub(super) const MARGIN: f32 = 6.4;
/// What it costs for a cube to have been twisted, flipped or swapped by hand. It is less than [`MARGIN`], so that
/// being solvable never settles a scan by itself.
const REASSEMBLED: f32 = 2.4;
/// What it costs for colours that were given in order not to be in order. Ties then go to the order given.
const MISARRANGED: f32 = MARGIN + REASSEMBLED + UNSOLVABLE + 0.5;
/// More strain than two or three plainly wrong stickers would cause.
pub(super) const HOPELESS_STRAIN: f32 = 38.0;
/// How much rarer still an unsolvable cube is, and how rare one is whose colours are not in the standard scheme.
const UNSOLVABLE: f32 = 2.6;
const UNUSUAL_SCHEME: f32 = 7.0;
/// Refitting the colours does not make up a gap as large as this.
const OUT_OF_REACH: f32 = 25.0;

/// How many ways of sorting the colours are followed up, and how many arrangements for each.
const SORTINGS: usize = 3;
const SHORTLIST: usize = 6;
/// How many arrangements challenge the winner. A solved cube alone fills 120 places.
const CHALLENGERS: usize = 128;
/// How many of the least certain stickers are tried in another colour.
const SUSPECTS: usize = 14;
/// How many candidates have their stickers challenged. With the limits above, this bounds the time for any input.
const CHALLENGES: usize = 5;
/// Once there is a rival, more of them only lengthen a list. So the search then ends at this many fitted palettes.
const FITS_IN_DOUBT: usize = 100;
/// Nobody needs more cubes than this to choose from.
const MOST_RIVALS: usize = 32;

/// One way to read the evidence.
pub(super) struct Candidate {
    pub arrangement: Arrangement,
    pub fit: Rc<Fit>,
    pub stickers: Stickers,
    pub scheme: Scheme,
    pub is_solvable: bool,
    /// What the evidence says against it, less its [`tidiness`].
    cost: f32,
    /// The same, plus how rare such cubes are. This ranks candidates and can cast doubt, but never removes it.
    score: f32,
}

/// The candidates so far, best first, with each cube once.
pub(super) struct Contest<'a> {
    evidence: &'a Evidence,
    /// Whether the sides are meant to be in order and upright already.
    is_ordered: bool,
    fits: Vec<Rc<Fit>>,
    candidates: Vec<Candidate>,
}

impl<'a> Contest<'a> {
    /// The best candidate, followed by those that are not ruled out.
    pub fn run(evidence: &'a Evidence, is_ordered: bool) -> Vec<Candidate> {
        let mut contest = Self { evidence, is_ordered, fits: Vec::new(), candidates: Vec::new() };
        let mut sortings: Vec<Rc<Fit>> = Vec::new();
        for guess in Palette::first_guesses(evidence) {
            if is_ordered {
                contest.follow(Arrangement::as_given(), &guess);
            }
            let sorting = contest.settle(&guess, four_of_each);
            if sortings.iter().all(|other| other.labels != sorting.labels) {
                sortings.insert(sortings.partition_point(|other| other.cost <= sorting.cost), sorting);
            }
        }
        // No arrangement does better than the colours can with no pieces to satisfy.
        let floor = sortings[0].cost;
        let may_rearrange = contest.candidates.first().is_none_or(|best| floor + MISARRANGED < best.cost + MARGIN);
        if may_rearrange {
            for sorting in sortings.iter().take(SORTINGS).filter(|sorting| sorting.cost < floor + OUT_OF_REACH) {
                contest.rearrange(sorting, &sorting.costs, SHORTLIST, OUT_OF_REACH);
            }
        }

        let mut challenged: Vec<Stickers> = Vec::new();
        while challenged.len() < CHALLENGES
            && !contest.has_enough()
            && contest.candidates[0].fit.strain() <= HOPELESS_STRAIN
            && let Some(next) = contest.next_to_challenge(&challenged)
        {
            let Candidate { arrangement, stickers, ref fit, .. } = contest.candidates[next];
            let (fit, costs) = (fit.clone(), fit.palette.widened().costs(evidence));
            challenged.push(stickers);
            if next == 0 && may_rearrange {
                contest.rearrange(&fit, &costs, CHALLENGERS, MARGIN + 3.5);
            }
            contest.recolour(arrangement, &fit.labels, &costs);
        }
        let is_close: Vec<bool> = contest.candidates.iter().map(|candidate| contest.is_close(candidate, 0.0)).collect();
        let close = contest.candidates.into_iter().zip(is_close).filter(|&(_, is_close)| is_close);
        close.map(|(candidate, _)| candidate).take(MOST_RIVALS).collect()
    }

    /// Whether a candidate would be a rival of the best if it cost `slack` less.
    fn is_close(&self, candidate: &Candidate, slack: f32) -> bool {
        let best = &self.candidates[0];
        (candidate.cost - best.cost).min(candidate.score - best.score) < MARGIN + slack
    }

    /// The best candidate that has not been challenged, among those whose neighbours may be rivals.
    fn next_to_challenge(&self, challenged: &[Stickers]) -> Option<usize> {
        self.candidates.iter().position(|next| !challenged.contains(&next.stickers) && self.is_close(next, MARGIN))
    }

    /// Follows up the arrangements that suit some costs.
    fn rearrange(&mut self, fit: &Fit, costs: &Costs, count: usize, reach: f32) {
        let search = Search { evidence: self.evidence, costs, labels: &fit.labels, names: names(fit) };
        for arrangement in search.best(count, reach) {
            self.follow(arrangement, costs);
            if self.has_enough() {
                break;
            }
        }
    }

    /// Whether there is doubt already, and enough has been done to list the cubes that it is between.
    fn has_enough(&self) -> bool {
        let close = || self.candidates.iter().filter(|candidate| self.is_close(candidate, 0.0));
        close().filter(|close| close.is_solvable).count() >= MOST_RIVALS
            || self.fits.len() >= FITS_IN_DOUBT && close().count() > 1
    }

    /// Forbids in turn the colour of each of the least certain stickers.
    fn recolour(&mut self, arrangement: Arrangement, labels: &Stickers, costs: &Costs) {
        let mut leads = leads(costs, labels);
        for _ in 0..SUSPECTS {
            let weakest = (0..Sticker::COUNT).min_by(|&one, &other| leads[one].total_cmp(&leads[other]));
            let Some(suspect) = weakest.filter(|&suspect| leads[suspect] < MARGIN + 1.5) else { return };
            leads[suspect] = f32::INFINITY;
            let mut costs = *costs;
            costs[suspect][labels.0[suspect].index()] = 1000.0;
            for label in [cheapest_pieces, cheapest_cube] {
                let fit = self.fit(arrangement.take_apart(&label(&arrangement.place_costs(&costs))));
                if !self.enter(arrangement, fit) {
                    break;
                }
            }
        }
    }

    /// Goes downhill from `costs` to the best cube in one arrangement, and to the best solvable one.
    fn follow(&mut self, arrangement: Arrangement, costs: &Costs) {
        for label in [cheapest_pieces, cheapest_cube] {
            let fit = self.settle(costs, |costs| arrangement.take_apart(&label(&arrangement.place_costs(costs))));
            if !self.enter(arrangement, fit) {
                break;
            }
        }
    }

    /// Labels the stickers and refits the palette, in turn, until that stops helping.
    fn settle(&mut self, costs: &Costs, label: impl Fn(&Costs) -> Stickers) -> Rc<Fit> {
        let mut fit = self.fit(label(costs));
        loop {
            match self.fit(label(&fit.costs)) {
                next if next.cost < fit.cost => fit = next,
                _ => return fit,
            }
        }
    }

    /// The fit of some labels, which many arrangements may share.
    fn fit(&mut self, labels: Stickers) -> Rc<Fit> {
        self.fits.iter().find(|fit| fit.labels == labels).cloned().unwrap_or_else(|| {
            let fit = Rc::new(Fit::of(self.evidence, labels));
            self.fits.push(fit.clone());
            fit
        })
    }

    /// Ranks a candidate. The result is whether it is unsolvable, and good enough for a solvable one like it to matter.
    fn enter(&mut self, found: Arrangement, fit: Rc<Fit>) -> bool {
        let is_solvable = Pieces::showing(&found.place_labels(&fit.labels)).is_some_and(|pieces| pieces.is_legal());
        let charge = |is_due: bool, cost: f32| if is_due { cost } else { 0.0 };
        let is_moved = found.place(&fit.labels.0) != fit.labels.0;
        let cost = fit.cost - tidiness(&fit.labels)
            + found.joint_cost(self.evidence, &fit.labels)
            + charge(!is_solvable, REASSEMBLED)
            + charge(self.is_ordered && is_moved, MISARRANGED);
        if self.candidates.first().is_some_and(|best| cost > best.cost + OUT_OF_REACH) {
            return false;
        }
        let names = names(&fit);
        let arrangement = if self.is_ordered { found.held_as_given() } else { found.held_as_usual(names) };
        let (stickers, scheme) = (arrangement.place_labels(&fit.labels), arrangement.scheme(names));
        // The order given is believed whatever its scheme, and otherwise breaks ties.
        let is_unusual = !is_standard(scheme) && (is_moved || !self.is_ordered);
        let rarity = charge(is_unusual, UNUSUAL_SCHEME) + charge(!is_solvable, UNSOLVABLE) + charge(is_moved, 0.01);
        let mut candidate = Candidate { arrangement, fit, stickers, scheme, is_solvable, cost, score: cost + rarity };
        if let Some(same) = self.candidates.iter().position(|other| other.stickers == stickers) {
            let same = self.candidates.remove(same);
            candidate = if same.score <= candidate.score { same } else { candidate };
        }
        self.candidates.insert(self.candidates.partition_point(|other| other.score <= candidate.score), candidate);
        !is_solvable
    }
}

fn names(fit: &Fit) -> [Colour; 6] {
    name_centres(&fit.palette.means, &Colour::ALL.map(usual_shade))
}

/// How much likelier a cube is for being partly solved, as real ones often are. Of the 72 pairs of stickers that are
/// side by side, a random cube has about 11 that match.
fn tidiness(stickers: &Stickers) -> f32 {
    let matches = |at: usize, step: usize| usize::from(stickers.0[at] == stickers.0[at + step]);
    let across = (0..Sticker::COUNT).filter(|at| at % 3 < 2).map(|at| matches(at, 1));
    let down = (0..Sticker::COUNT).filter(|at| at % 9 < 6).map(|at| matches(at, 3));
    across.chain(down).sum::<usize>().saturating_sub(20) as f32 * 0.15
}
