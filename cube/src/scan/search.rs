//! A search through the arrangements of six sides. Keeping the first still leaves 5! × 4⁵ = 122,880 of them.

use std::array;

use super::Evidence;
use super::arrange::{Arrangement, MISPLACED, demands, is_standard, misplacement, orders, quarters, turned};
use super::palette::Costs;
use crate::{Colour, Occupant, Pieces, Scheme, Slot, Stickers};

/// What the search charges for each piece that is not among its slots' cheapest, and half as much for being unsolvable.
const FAULT: f32 = 2.0;
/// What it charges for an unusual colour scheme, so that the usual one is never crowded out.
const UNUSUAL: f32 = 1.5;

/// A search for the arrangements in which the slots show real pieces.
pub(super) struct Search<'a> {
    pub evidence: &'a Evidence,
    pub costs: &'a Costs,
    /// Turns of a side that leave these unchanged are skipped, or a plain side would give four copies of everything.
    pub labels: &'a Stickers,
    /// The colour of each side.
    pub names: [Colour; 6],
}

impl Search<'_> {
    /// The best `count` arrangements that score within `reach` of the best, in order.
    ///
    /// The score is the cost of the joints and of each slot's cheapest piece, plus [`FAULT`]s.
    pub fn best(&self, count: usize, reach: f32) -> Vec<Arrangement> {
        let periods: [usize; 6] = array::from_fn(|side| {
            let face = &self.labels.0[9 * side..][..9];
            (1..4).find(|&quarters| (0..9).all(|square| face[square] == face[turned(square, quarters)])).unwrap_or(4)
        });
        // The likeliest orders go first, as a good score cuts the others short.
        let mut likeliest: Vec<(f32, [usize; 6])> = Vec::new();
        for sides in orders().filter(|sides| sides[0] == 0) {
            let cost = self.order_cost(sides);
            likeliest.insert(likeliest.partition_point(|&(other, _)| other <= cost), (cost, sides));
        }
        let (terms, mut limit) = (Term::all(), f32::INFINITY);
        let mut best: Vec<(f32, Arrangement)> = Vec::new();
        for (base, sides) in likeliest {
            if base >= limit {
                break;
            }
            let mut scorer = Scorer::new(self.costs, sides, base, self.turn_costs(sides));
            // The turns are counted like an odometer, on those bits that matter. U is the lowest two, and stays still.
            let counted: usize = (1..6).map(|face| (periods[sides[face]] - 1) << (2 * face)).sum();
            let mut next = Some(0);
            while let Some(turns) = next {
                let skipped = match scorer.score(&terms, turns, limit) {
                    Ok(score) => {
                        let place = best.partition_point(|&(other, _)| other <= score);
                        best.insert(place, (score, Arrangement::new(sides, turns)));
                        best.truncate(count);
                        limit = best.get(count - 1).map_or(limit, |&(worst, _)| worst).min(best[0].0 + reach);
                        0
                    }
                    Err(unread) => unread,
                };
                next = Some((turns | skipped | !counted).wrapping_add(1) & counted).filter(|&turns| turns != 0);
            }
        }
        best.retain(|&(score, _)| score <= limit);
        best.into_iter().map(|(_, arrangement)| arrangement).collect()
    }

    /// What it costs to put these sides on the faces, however each is turned.
    fn order_cost(&self, sides: [usize; 6]) -> f32 {
        let unmet = self.evidence.joints.iter().filter(|joint| demands(joint, sides).is_none());
        let scheme = if is_standard(Scheme(sides.map(|side| self.names[side]))) { 0.0 } else { UNUSUAL };
        scheme + unmet.map(|joint| joint.weight * 2.0 * MISPLACED.1).sum::<f32>()
    }

    /// What the joints charge for each turn of the side on each face.
    fn turn_costs(&self, sides: [usize; 6]) -> [[f32; 4]; 6] {
        let mut costs = [[0.0; 4]; 6];
        for joint in &self.evidence.joints {
            for end in demands(joint, sides).into_iter().flatten() {
                for (quarters, cost) in costs[end.0].iter_mut().enumerate() {
                    let shown = |square: usize| self.labels.0[9 * sides[end.0] + turned(square, quarters)];
                    *cost += joint.weight * misplacement(end, sides, self.labels, shown);
                }
            }
        }
        costs
    }
}

/// One slot's part in a score. An edge is priced as a corner whose third square costs nothing.
struct Term {
    /// The face and the square of each of the slot's stickers.
    squares: Vec<(usize, usize)>,
    /// The slot's place among the corners and then the edges.
    place: usize,
    /// The lowest face that it touches, other than U. No earlier term touches a lower one.
    lowest: usize,
    /// What could sit in the slot, and the colour that it would show on each square.
    occupants: [(Occupant, [u8; 3]); 24],
}

impl Term {
    /// The slots, in an order that reads the odometer's highest digits first.
    fn all() -> Vec<Self> {
        let of_kind = |slots: &'static [Slot], first: usize| {
            let ways = slots[0].stickers.len();
            let occupants = array::from_fn(|index| {
                let (piece, orientation) = (index / ways, index % ways);
                let shown = |square: usize| slots[piece].stickers[(square + ways - orientation) % ways].face() as u8;
                (Occupant { piece: piece as u8, orientation: orientation as u8 }, array::from_fn(shown))
            });
            (first..).zip(slots).map(move |(place, slot)| {
                let squares: Vec<_> = slot.stickers.iter().map(|at| (at.index() / 9, at.index() % 9)).collect();
                let lowest = squares.iter().map(|&(face, _)| face).filter(|&face| face > 0).min().unwrap_or(0);
                Self { squares, place, lowest, occupants }
            })
        };
        let terms = || of_kind(Slot::corners(), 0).chain(of_kind(Slot::edges(), 8));
        (1..6).rev().flat_map(|face| terms().filter(move |term| term.lowest == face)).collect()
    }
}

/// Scores the turns of one order of the sides.
struct Scorer {
    /// Each square's costs over its cheapest colour, so that a score only grows as slots are added.
    costs: Costs,
    sides: [usize; 6],
    /// What the order itself costs, and each turn of each face.
    base: f32,
    turn_costs: [[f32; 4]; 6],
    /// Each term's cheapest piece, by the turns of the slot's own faces.
    known: [[Option<(f32, Occupant)>; 64]; 20],
}

impl Scorer {
    fn new(costs: &Costs, sides: [usize; 6], base: f32, turn_costs: [[f32; 4]; 6]) -> Self {
        let costs = costs.map(|costs| {
            let least = costs.into_iter().fold(f32::INFINITY, f32::min);
            sides.map(|side| costs[side] - least)
        });
        Self { costs, sides, base, turn_costs, known: [[None; 64]; 20] }
    }

    /// The score if it is below `limit`, or else the bits of `turns` that played no part in reaching it.
    fn score(&mut self, terms: &[Term], turns: usize, limit: f32) -> Result<f32, usize> {
        let (mut score, mut unread) = (self.base + self.turn_costs[0][0], 6);
        let (mut occupants, mut present) = ([Occupant::default(); 20], 0_u32);
        for (term, known) in terms.iter().zip(&mut self.known) {
            while unread > term.lowest {
                unread -= 1;
                score += self.turn_costs[unread][quarters(turns, unread)];
            }
            let key = term.squares.iter().fold(0, |key, &(face, _)| 4 * key + quarters(turns, face));
            let (cost, occupant) = *known[key].get_or_insert_with(|| {
                let mut shown = [[0.0; 6]; 3];
                for (costs, &(face, square)) in shown.iter_mut().zip(&term.squares) {
                    *costs = self.costs[9 * self.sides[face] + turned(square, quarters(turns, face))];
                }
                let mut cheapest = (f32::INFINITY, Occupant::default());
                for &(occupant, [first, second, third]) in &term.occupants {
                    let price = shown[0][first as usize] + shown[1][second as usize] + shown[2][third as usize];
                    cheapest = if price < cheapest.0 { (price, occupant) } else { cheapest };
                }
                cheapest
            });
            let piece = 1 << (occupant.piece + if term.place < 8 { 0 } else { 8 });
            score += if present & piece == 0 { cost } else { cost + FAULT };
            if score >= limit {
                return Err((1 << (2 * unread)) - 1);
            }
            (occupants[term.place], present) = (occupant, present | piece);
        }
        let pieces =
            Pieces { corners: array::from_fn(|at| occupants[at]), edges: array::from_fn(|at| occupants[8 + at]) };
        Some(if pieces.is_legal() { score } else { score + FAULT / 2.0 }).filter(|&score| score < limit).ok_or(0)
    }
}
