//! Axial moves: the turns of two opposite faces, taken as one move.
//!
//! Opposite faces commute, and a robot may prefer either order or turn both at once. So an answer is planned as a
//! sequence of axial moves, and the robot's own costs decide how each of them is made. Unlike the two-phase
//! search's list of 45, these can be added up and may come to nothing, as the turns of several actions do.

use rubik_cube::geometry::Matrix;
use rubik_cube::{Face, Turn};

/// Four bits of quarter turns, two for each face, beneath the number of the axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct AxialMove(u8);

impl AxialMove {
    /// Every [`Self::index`] is below this, which is a power of two.
    pub const LIMIT: usize = 64;

    /// How many ways there are to turn the two faces of one axis, counting the way that turns neither.
    pub const AMOUNTS: usize = 16;

    /// Turns nothing.
    pub const NONE: Self = Self(0);

    pub fn new(axis: usize, amounts: usize) -> Self {
        if amounts == 0 { Self::NONE } else { Self((axis * Self::AMOUNTS + amounts) as u8) }
    }

    /// The 45 moves that turn something.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..3).flat_map(|axis| (1..Self::AMOUNTS).map(move |amounts| Self::new(axis, amounts)))
    }

    /// The turns as one move, if they are all about one axis.
    pub fn of(turns: impl IntoIterator<Item = Turn>) -> Option<Self> {
        turns.into_iter().try_fold(Self::NONE, |sum, turn| sum.merged(turn.into()))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::LIMIT
    }

    /// 0 for U and D, 1 for R and L, and 2 for F and B.
    pub fn axis(self) -> usize {
        self.index() / Self::AMOUNTS
    }

    pub fn amounts(self) -> usize {
        self.index() % Self::AMOUNTS
    }

    /// Its turns, of which there are at most two.
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        let faces = [(self.axis(), self.0 & 3), (self.axis() + 3, self.0 >> 2 & 3)];
        faces
            .into_iter()
            .filter(|&(_, quarters)| quarters > 0)
            .map(|(face, quarters)| Turn::new(Face::ALL[face], quarters))
    }

    /// The one move that does both, unless they are about different axes.
    pub fn merged(self, next: Self) -> Option<Self> {
        let sum = |mask: usize| ((self.amounts() & mask) + (next.amounts() & mask)) & mask;
        let is_one_axis = self == Self::NONE || next == Self::NONE || self.axis() == next.axis();
        is_one_axis.then(|| Self::new(self.axis().max(next.axis()), sum(0b0011) | sum(0b1100)))
    }

    pub fn inverse(self) -> Self {
        // Of a face's two bits, reversing a quarter turn flips the higher one.
        Self(self.0 ^ (self.0 & 0b0101) << 1)
    }

    /// The same move with its half turns left out, and its quarter turns made clockwise.
    pub fn modulo_half_turns(self) -> Self {
        Self::new(self.axis(), self.amounts() & 0b0101)
    }

    /// What each move becomes when the whole cube is rotated or mirrored, by [`Self::index`].
    pub fn transformed(symmetry: Matrix) -> [Self; Self::LIMIT] {
        let mut images = [Self::NONE; Self::LIMIT];
        for movement in Self::all() {
            let turns = movement.turns().map(|turn| turn.transformed(symmetry));
            images[movement.index()] = Self::of(turns).expect("a symmetry keeps opposite faces opposite");
        }
        images
    }

    /// The shortest sequence that only merging makes of these moves. No two neighbours in it share an axis.
    pub fn join(moves: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut joined: Vec<Self> = Vec::with_capacity(32);
        for movement in moves {
            let merged = joined.last().and_then(|last| last.merged(movement));
            joined.truncate(joined.len() - usize::from(merged.is_some()));
            joined.extend(Some(merged.unwrap_or(movement)).filter(|&last| last != Self::NONE));
        }
        joined
    }

    /// The same for face turns.
    pub fn join_turns(turns: &[Turn]) -> Vec<Self> {
        Self::join(turns.iter().map(|&turn| turn.into()))
    }
}

impl From<Turn> for AxialMove {
    fn from(turn: Turn) -> Self {
        let face = turn.face().index();
        Self::new(face % 3, usize::from(turn.quarters()) << (face / 3 * 2))
    }
}

/// Up to ten axial moves in one word, the latest in the lowest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct AxialPath(u64);

impl AxialPath {
    const LONGEST: u32 = 10;
    const BITS: u32 = AxialMove::LIMIT.ilog2();

    pub fn is_full(self) -> bool {
        self.0 >> (Self::BITS * (Self::LONGEST - 1)) != 0
    }

    /// The latest move, or [`AxialMove::NONE`] if there is none.
    pub fn last(self) -> AxialMove {
        AxialMove(self.0 as u8 % AxialMove::LIMIT as u8)
    }

    pub fn without_last(self) -> Self {
        Self(self.0 >> Self::BITS)
    }

    pub fn then(self, movement: AxialMove) -> Self {
        Self(self.0 << Self::BITS | u64::from(movement.0))
    }

    /// The moves from the latest to the first. There are always ten, padded with [`AxialMove::NONE`], so that a loop
    /// over them has no branch.
    #[inline(always)]
    pub fn backwards(self) -> impl DoubleEndedIterator<Item = AxialMove> {
        (0..Self::LONGEST).map(move |place| Self(self.0 >> (Self::BITS * place)).last())
    }

    /// The moves that undo it.
    pub fn undoing(self) -> impl Iterator<Item = AxialMove> {
        self.backwards().map(AxialMove::inverse)
    }

    /// The path with each move replaced by its image in a table from [`AxialMove::transformed`].
    #[inline(always)]
    pub fn through(self, images: &[AxialMove; AxialMove::LIMIT]) -> Self {
        self.backwards().rfold(Self(0), |path, movement| path.then(images[movement.index()]))
    }
}

#[cfg(test)]
mod tests {
    use rubik_cube::{Cube, Turns};

    use super::*;

    fn cube(moves: impl IntoIterator<Item = AxialMove>) -> Cube {
        moves.into_iter().flat_map(AxialMove::turns).fold(Cube::SOLVED, |cube, turn| cube.after(turn))
    }

    #[test]
    fn joining_and_inverting_agree_with_turning_the_cube() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let turns: Turns = (0..10).map(|_| Turn::ALL[random.usize(..Turn::COUNT)]).collect();
            let joined = AxialMove::join_turns(&turns);
            assert!(joined.windows(2).all(|pair| pair[0].axis() != pair[1].axis()));
            assert_eq!(cube(joined.clone()), Cube::SOLVED.after_all(&turns));
            let path = joined.iter().fold(AxialPath::default(), |path, &movement| path.then(movement));
            assert_eq!(path.is_full(), joined.len() == 10);
            assert_eq!(cube(path.undoing()), cube(joined).inverse());
        }
    }
}
