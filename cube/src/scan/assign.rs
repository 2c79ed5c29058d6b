//! The cheapest way to put each piece in one slot, by dynamic programming over the set of pieces used so far.
//!
//! For a legal cube the state also holds the sum of the orientations and the parity of the permutation. Corners
//! and edges are independent, except that their parities must agree.

use std::array;

use super::palette::Costs;
use crate::{Occupant, Pieces, Slot, Stickers};

/// What it costs to read squares with these `costs` as each piece of `homes`, in each orientation.
fn prices(homes: &[Slot], costs: &[[f32; 6]], mut note: impl FnMut(Occupant, f32)) {
    for (piece, home) in homes.iter().enumerate() {
        for orientation in 0..costs.len() {
            let (mut price, mut square) = (0.0, orientation);
            for colour in &home.stickers {
                price += costs[square][colour.face().index()];
                square = if square + 1 == costs.len() { 0 } else { square + 1 };
            }
            note(Occupant { piece: piece as u8, orientation: orientation as u8 }, price);
        }
    }
}

/// Cheap labels with each colour on four corner squares and four edge squares, found by swapping pairs.
pub(super) fn four_of_each(costs: &Costs) -> Stickers {
    let mut labels = Stickers::SOLVED.0;
    let kind = |at: usize| (at % 9 != 4).then_some(at % 9 % 2);
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for one in (0..labels.len()).filter(|&at| kind(at).is_some()) {
            for other in (0..one).filter(|&at| kind(at) == kind(one)) {
                let gain = |at: usize, from: usize| costs[at][labels[at].index()] - costs[at][labels[from].index()];
                if gain(one, other) + gain(other, one) > 0.001 {
                    labels.swap(one, other);
                    improved = true;
                }
            }
        }
    }
    Stickers(labels)
}

/// Most of a table costs far more than the answer does. So it is filled only up to each of these costs in turn.
const BOUNDS: [f32; 3] = [10.0, 30.0, f32::MAX];

/// The cheapest stickers that show each piece once, though perhaps twisted, flipped or swapped.
pub(super) fn cheapest_pieces(costs: &Costs) -> Stickers {
    fn cheapest<const SLOTS: usize>(slots: &[Slot; SLOTS], costs: &Costs) -> Option<[Occupant; SLOTS]> {
        let table =
            |bound: f32| Some(Table::<SLOTS, 1>::new(slots, costs, bound)).filter(|table| table.cost(0) <= bound);
        Some(BOUNDS.into_iter().find_map(table)?.cheapest(0))
    }
    let pieces = cheapest(Slot::corners(), costs).zip(cheapest(Slot::edges(), costs));
    pieces.map_or(Stickers::SOLVED, |(corners, edges)| Pieces { corners, edges }.stickers())
}

/// The cheapest stickers of a solvable cube.
pub(super) fn cheapest_cube(costs: &Costs) -> Stickers {
    let within = |bound: f32| {
        let corners = Table::<8, 6>::new(Slot::corners(), costs, bound);
        let edges = Table::<12, 4>::new(Slot::edges(), costs, bound);
        let cost = |parity: usize| corners.cost(parity) + edges.cost(parity);
        let parity = usize::from(cost(1) < cost(0));
        (cost(parity) <= bound).then(|| Pieces { corners: corners.cheapest(parity), edges: edges.cheapest(parity) })
    };
    BOUNDS.into_iter().find_map(within).unwrap_or(Pieces::SOLVED).stickers()
}

/// The cheapest ways to fill the first slots of one kind with each set of pieces.
///
/// A *class* is twice the sum of the orientations, plus the parity. With one class, neither is tracked.
struct Table<const SLOTS: usize, const CLASSES: usize> {
    /// By slot, piece and orientation, over the slot's cheapest.
    prices: [[[f32; 3]; SLOTS]; SLOTS],
    /// By set of pieces, and class.
    least: Vec<[f32; CLASSES]>,
}

impl<const SLOTS: usize, const CLASSES: usize> Table<SLOTS, CLASSES> {
    const ORIENTATIONS: usize = 24 / SLOTS;

    fn new(slots: &[Slot; SLOTS], costs: &Costs, bound: f32) -> Self {
        let mut table = Self { prices: [[[0.0; 3]; SLOTS]; SLOTS], least: vec![[f32::INFINITY; CLASSES]; 1 << SLOTS] };
        for (slot, row) in slots.iter().zip(&mut table.prices) {
            let shown: Vec<_> = slot.stickers.iter().map(|square| costs[square.index()]).collect();
            prices(slots, &shown, |at, price| row[usize::from(at.piece)][usize::from(at.orientation)] = price);
            let least = row.iter().flat_map(|prices| &prices[..Self::ORIENTATIONS]).fold(f32::MAX, |a, &b| a.min(b));
            row.as_flattened_mut().iter_mut().for_each(|price| *price -= least);
        }
        table.least[0][0] = 0.0;
        let all: usize = (1 << SLOTS) - 1;
        for used in 0..all {
            let earlier = table.least[used];
            if !earlier.iter().any(|&cost| cost <= bound) {
                continue;
            }
            let swapped: [f32; CLASSES] = array::from_fn(|class| earlier[(class ^ 1) % CLASSES]);
            let prices = &table.prices[used.count_ones() as usize];
            for piece in members(all & !used) {
                let earlier = if without(used, piece).1 { &swapped } else { &earlier };
                for (orientation, price) in prices[piece][..Self::ORIENTATIONS].iter().enumerate() {
                    for (class, least) in table.least[used | 1 << piece].iter_mut().enumerate() {
                        let cost = earlier[Self::unturned(class, orientation)] + price;
                        *least = if cost < *least { cost } else { *least };
                    }
                }
            }
        }
        table
    }

    /// The class before `orientation` was added to it.
    const fn unturned(class: usize, orientation: usize) -> usize {
        (class + 2 * (Self::ORIENTATIONS - orientation)) % CLASSES
    }

    /// The least cost of `used` in `class` with this piece in the last slot, and the class of the slots before.
    fn ending_with(&self, used: usize, class: usize, piece: usize, orientation: usize) -> (f32, usize) {
        let (before, is_odd) = without(used, piece);
        let earlier = Self::unturned(class ^ usize::from(is_odd), orientation);
        (self.least[before][earlier] + self.prices[before.count_ones() as usize][piece][orientation], earlier)
    }

    fn cost(&self, class: usize) -> f32 {
        self.least[(1 << SLOTS) - 1][class]
    }

    /// Walks back through the table from the full set.
    fn cheapest(&self, mut class: usize) -> [Occupant; SLOTS] {
        let mut occupants = [Occupant::default(); SLOTS];
        let mut used = (1 << SLOTS) - 1;
        for occupant in occupants.iter_mut().rev() {
            let (piece, orientation, (_, earlier)) = members(used)
                .flat_map(|piece| (0..Self::ORIENTATIONS).map(move |orientation| (piece, orientation)))
                .map(|(piece, orientation)| (piece, orientation, self.ending_with(used, class, piece, orientation)))
                .min_by(|(.., (one, _)), (.., (other, _))| one.total_cmp(other))
                .expect("a piece is left for each slot");
            *occupant = Occupant { piece: piece as u8, orientation: orientation as u8 };
            (used, class) = (used & !(1 << piece), earlier);
        }
        occupants
    }
}

/// The other pieces of `used`, and whether putting `piece` after them adds an odd number of inversions.
const fn without(used: usize, piece: usize) -> (usize, bool) {
    let before = used & !(1 << piece);
    (before, (before >> piece).count_ones() % 2 == 1)
}

/// The places of the bits of `set`.
fn members(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
