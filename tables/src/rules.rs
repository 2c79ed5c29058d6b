//! The moves of a face-turn search and their costs, for each metric and for five faces or six.
//!
//! Under an axial metric two opposite faces turn at once, so the unit of a search is an [`AxisMove`]: one turn, or two.
//! Every such move costs 1 or 2.

use std::ops::{BitAnd, Not};

use rubik_cube::geometry::Matrix;
use rubik_cube::{Face, Metric, Turn};

use crate::turn_set::TurnSet;

/// A turn of one face, or turns of two opposite faces made together.
///
/// The 18 single turns come first, in their own order. Then each turn of U, R and F has three places, for the three
/// turns of the opposite face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AxisMove(u8);

/// The turns of each move. The spare places let an index be masked instead of checked.
const TURNS: [(Turn, Option<Turn>); 64] = {
    let mut turns = [(Turn::ALL[0], None); 64];
    let mut index = 0;
    while index < AxisMove::COUNT {
        turns[index] = match index.checked_sub(Turn::COUNT) {
            None => (Turn::ALL[index], None),
            Some(pair) => (Turn::ALL[pair / 3], Some(Turn::ALL[9 + pair / 9 * 3 + pair % 3])),
        };
        index += 1;
    }
    turns
};

impl AxisMove {
    /// 18 turns, and nine pairs on each of three axes.
    pub const COUNT: usize = Turn::COUNT + 27;

    /// The move at this place, which is below [`Self::COUNT`].
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// The move that makes both turns, which are of opposite faces.
    #[inline(always)]
    pub fn pair(one: Turn, other: Turn) -> Self {
        Self::at(Turn::COUNT + 3 * one.min(other).index() + one.max(other).index() % 3)
    }

    /// Its place.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % TURNS.len()
    }

    /// Its only turn, or its turn of U, R or F.
    #[inline(always)]
    pub const fn first(self) -> Turn {
        TURNS[self.index()].0
    }

    /// Its turn of the opposite face, if it is a pair.
    #[inline(always)]
    pub const fn second(self) -> Option<Turn> {
        TURNS[self.index()].1
    }

    /// Its one or two turns.
    #[inline(always)]
    pub fn turns(self) -> impl DoubleEndedIterator<Item = Turn> {
        [self.first()].into_iter().chain(self.second())
    }

    /// The move that undoes it.
    pub fn inverse(self) -> Self {
        self.with_each_turn(Turn::inverse)
    }

    /// The same move when the whole cube is rotated or mirrored.
    pub fn transformed(self, symmetry: Matrix) -> Self {
        self.with_each_turn(|turn| turn.transformed(symmetry))
    }

    #[inline(always)]
    fn with_each_turn(self, change: impl Fn(Turn) -> Turn) -> Self {
        let first = change(self.first());
        self.second().map_or(first.into(), |second| Self::pair(first, change(second)))
    }
}

impl From<Turn> for AxisMove {
    #[inline(always)]
    fn from(turn: Turn) -> Self {
        Self::at(turn.index())
    }
}

/// Some of the 45 axis moves. Iterating takes them out in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AxisMoves(pub u64);

impl AxisMoves {
    /// All 45.
    pub const ALL: Self = Self((1 << AxisMove::COUNT) - 1);

    /// The moves that hold only these turns.
    pub const fn made_of(turns: TurnSet) -> Self {
        let (mut moves, mut first) = (turns.0 as u64, 0);
        while first < 9 {
            let seconds = (turns.0 >> (9 + first / 3 * 3) & 0b111) * (turns.0 >> first & 1);
            moves |= (seconds as u64) << (Turn::COUNT + 3 * first);
            first += 1;
        }
        Self(moves)
    }

    /// The moves that leave `face` alone.
    #[inline(always)]
    pub fn without(face: Face) -> Self {
        const WITHOUT: [AxisMoves; 6] = {
            let (mut sets, mut face) = ([AxisMoves(0); 6], 0);
            while face < 6 {
                sets[face] = AxisMoves::made_of(TurnSet(TurnSet::ALL.0 & !TurnSet::of_face(Face::ALL[face]).0));
                face += 1;
            }
            sets
        };
        WITHOUT[face.index()]
    }

    /// The single turns among them.
    #[inline(always)]
    pub const fn singles(self) -> TurnSet {
        TurnSet(self.0 as u32 & TurnSet::ALL.0)
    }

    /// The pairs among them, as each first turn with the second turns that go with it.
    #[inline(always)]
    pub fn pairs(self) -> impl Iterator<Item = (Turn, TurnSet)> {
        let mut pairs = (self.0 >> Turn::COUNT) as u32;
        std::iter::from_fn(move || {
            let first = (pairs != 0).then(|| pairs.trailing_zeros() / 3)?;
            let seconds = pairs >> (3 * first) & 0b111;
            pairs &= !(0b111 << (3 * first));
            Some((Turn::from_index(first as usize)?, TurnSet(seconds << (9 + first / 3 * 3))))
        })
    }

    /// Whether `movement` is in the set.
    #[inline(always)]
    pub fn has(self, movement: AxisMove) -> bool {
        self.0 >> movement.index() & 1 == 1
    }

    /// How many there are.
    #[inline(always)]
    pub const fn size(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Iterator for AxisMoves {
    type Item = AxisMove;

    #[inline(always)]
    fn next(&mut self) -> Option<AxisMove> {
        let first = (self.0 != 0).then(|| AxisMove::at(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl FromIterator<AxisMove> for AxisMoves {
    fn from_iter<I: IntoIterator<Item = AxisMove>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |set, movement| set | 1 << movement.index()))
    }
}

impl BitAnd for AxisMoves {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for AxisMoves {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0) & Self::ALL
    }
}

/// Which moves a search may make, and what each costs. With five faces, the one that is left out is B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    metric: Metric,
    has_five_faces: bool,
    is_axial: bool,
    all: AxisMoves,
    /// The moves that cost 1, and those that cost 2.
    by_cost: [AxisMoves; 2],
}

impl Rules {
    /// How many different rules there are.
    pub const COUNT: usize = 8;

    /// The usual rules: all 18 turns, each costing 1.
    pub const FACE_TURNS: Self = Self::new(Metric::Htm, false);

    /// The face that five faces leave out.
    pub const MISSING_FACE: Face = Face::B;

    /// The rules of a metric. Where only faces turn, [`Metric::Stm`] is the same as [`Metric::Htm`].
    pub const fn new(metric: Metric, has_five_faces: bool) -> Self {
        const QUARTER_TURNS: AxisMoves = AxisMoves::made_of(TurnSet(0b101_101_101_101_101_101));
        let missing = if has_five_faces { TurnSet::of_face(Self::MISSING_FACE).0 } else { 0 };
        let turns = TurnSet(TurnSet::ALL.0 & !missing);
        let all = if metric.is_axial() { AxisMoves::made_of(turns).0 } else { turns.0 as u64 };
        let cheap = if metric.counts_quarters() { all & QUARTER_TURNS.0 } else { all };
        let metric = if matches!(metric, Metric::Stm) { Metric::Htm } else { metric };
        Self {
            metric,
            has_five_faces,
            is_axial: metric.is_axial(),
            all: AxisMoves(all),
            by_cost: [AxisMoves(cheap), AxisMoves(all & !cheap)],
        }
    }

    /// Its metric.
    #[inline(always)]
    pub const fn metric(self) -> Metric {
        self.metric
    }

    /// Whether [`Self::MISSING_FACE`] is left out.
    #[inline(always)]
    pub const fn has_five_faces(self) -> bool {
        self.has_five_faces
    }

    /// A number below [`Self::COUNT`] that tells these rules from all others.
    pub const fn index(self) -> usize {
        self.metric.counts_quarters() as usize + 2 * self.metric.is_axial() as usize + 4 * self.has_five_faces as usize
    }

    /// Every move that is allowed.
    #[inline(always)]
    pub const fn all(self) -> AxisMoves {
        self.all
    }

    /// Each cost that a move can have, up to `most`, with the moves that cost that.
    #[inline(always)]
    pub fn by_cost(self, most: usize) -> impl Iterator<Item = (usize, AxisMoves)> {
        (1..).zip(self.by_cost).take(most).filter(|(_, moves)| moves.0 != 0)
    }

    /// The moves that cost at most `most`.
    #[inline(always)]
    pub fn within(self, most: usize) -> AxisMoves {
        [AxisMoves(0), self.by_cost[0], self.all()][most.min(2)]
    }

    /// What an allowed move costs.
    #[inline(always)]
    pub fn cost(self, movement: AxisMove) -> usize {
        1 + usize::from(self.by_cost[1].has(movement))
    }

    /// The least difference between the costs of two answers to one cube. A quarter turn changes the parity of the
    /// corners, so in the quarter-turn metric a cube's answers are all odd or all even.
    #[inline(always)]
    pub const fn cost_spacing(self) -> usize {
        if matches!(self.metric, Metric::Qtm) { 2 } else { 1 }
    }

    /// The moves that a cheapest sequence can need straight after `previous`. Turns of one face merge, and under an
    /// axial metric so do all turns about one axis.
    #[inline(always)]
    pub fn after(self, previous: AxisMove) -> AxisMoves {
        static SUCCESSORS: [[AxisMoves; 64]; 2] = {
            let (mut sets, mut index) = ([[AxisMoves(0); 64]; 2], 0);
            while index < AxisMove::COUNT {
                let turn = AxisMove::at(index).first();
                let axis = TurnSet::of_face(turn.face()).0 | TurnSet::of_face(turn.face().opposite()).0;
                sets[0][index] = AxisMoves(TurnSet::after(turn).0 as u64);
                sets[1][index] = AxisMoves::made_of(TurnSet(TurnSet::ALL.0 & !axis));
                index += 1;
            }
            sets
        };
        self.all & SUCCESSORS[usize::from(self.is_axial)][previous.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_costs_what_its_metric_says() {
        for metric in Metric::ALL {
            let rules = Rules::new(metric, false);
            assert_eq!(rules.all().size(), if metric.is_axial() { 45 } else { 18 });
            assert!(rules.all().all(|it| rules.cost(it) == metric.cost(&it.turns().collect::<Vec<_>>())));
        }
    }

    #[test]
    fn a_set_is_its_singles_and_its_pairs() {
        let mut random = fastrand::Rng::with_seed(1);
        for moves in (0..1000).map(|_| AxisMoves(random.u64(..)) & AxisMoves::ALL) {
            let pairs = moves.pairs().flat_map(|(first, seconds)| seconds.map(move |it| AxisMove::pair(first, it)));
            assert_eq!(moves.singles().map(AxisMove::from).chain(pairs).collect::<AxisMoves>(), moves);
            let turns = moves.singles();
            let made: AxisMoves = AxisMoves::ALL.filter(|it| it.turns().all(|turn| turns.has(turn))).collect();
            assert_eq!(AxisMoves::made_of(turns), made);
        }
    }
}
