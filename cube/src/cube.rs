//! A cube that can be solved. Its constructors are the only place where that is checked.

use std::fmt;
use std::sync::LazyLock;

use crate::geometry::Matrix;
use crate::{Error, Pieces, Stickers, Turn, diagnosis, replay};

/// A solvable cube, with its colours named by its centres. It prints as 54 letters, and parses from anything
/// that [`read`](crate::read) understands.
///
/// ```
/// use rubik_cube::Cube;
///
/// let cube: Cube = "R U".parse()?;
/// assert_eq!(cube.inverse(), "U' R'".parse()?);
/// assert!(cube.then(&cube.inverse()).is_solved());
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cube(Pieces);

impl Cube {
    /// Every face one colour.
    pub const SOLVED: Self = Self(Pieces::SOLVED);

    /// The cube with these pieces, if they are legal.
    pub fn from_pieces(pieces: Pieces) -> Option<Self> {
        pieces.is_legal().then_some(Self(pieces))
    }

    /// The cube that these stickers show, with its colours named by its centres, if it can be solved.
    pub(crate) fn admit(stickers: &Stickers) -> Option<Self> {
        let named = stickers.named_by_centres()?;
        let checked = Pieces::showing(&named).and_then(Self::from_pieces);
        // The piece check is not proved, so it may not refuse a cube that the proved code can solve.
        checked.or_else(|| Some(Self::SOLVED.after_all(&replay::proved_moves(&named)?.inverse())))
    }

    /// One of the 43 quintillion cubes, each piece placed and turned uniformly at random.
    pub fn random(random: &mut fastrand::Rng) -> Self {
        let mut pieces = Pieces::SOLVED;
        // One assembly in twelve is legal, and taking the first favours none of them.
        loop {
            for (occupants, orientations) in [(&mut pieces.corners[..], 3), (&mut pieces.edges[..], 2)] {
                for slot in 0..occupants.len() {
                    // Drawn as bytes, so that a seed gives the same cube on 32-bit and 64-bit machines.
                    occupants[slot].orientation = random.u8(..orientations);
                    occupants.swap(slot, random.u8(..=slot as u8).into());
                }
            }
            if let Some(cube) = Self::from_pieces(pieces) {
                return cube;
            }
        }
    }

    /// The random cube that some bits from the system choose. There are more cubes than seeds of 64 bits, so two are
    /// drawn. Their product is as uniform as either.
    pub fn from_entropy(entropy: [u64; 2]) -> Self {
        let [first, second] = entropy.map(|seed| Self::random(&mut fastrand::Rng::with_seed(seed)));
        first.then(&second)
    }

    /// Which piece sits where.
    pub fn pieces(&self) -> &Pieces {
        &self.0
    }

    /// What it looks like.
    pub fn stickers(&self) -> Stickers {
        self.0.stickers()
    }

    /// Whether every face is one colour.
    pub fn is_solved(&self) -> bool {
        *self == Self::SOLVED
    }

    /// The cube after a turn.
    pub fn after(&self, turn: Turn) -> Self {
        static TURNED: LazyLock<[Pieces; Turn::COUNT]> = LazyLock::new(|| {
            Turn::ALL.map(|turn| Pieces::showing(&Stickers::SOLVED.after(turn)).expect("a turn keeps pieces whole"))
        });
        Self(self.0.then(&TURNED[turn.index()]))
    }

    /// The cube after a sequence of turns.
    pub fn after_all(&self, turns: &[Turn]) -> Self {
        turns.iter().fold(*self, |cube, &turn| cube.after(turn))
    }

    /// This cube after any scramble that makes `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(self.0.then(&next.0))
    }

    /// The cube that this one's solutions make from solved.
    pub fn inverse(&self) -> Self {
        Self(self.0.inverse())
    }

    /// The cube that is solved by just those moves that take this one to `target`.
    pub fn relative_to(&self, target: &Self) -> Self {
        target.inverse().then(self)
    }

    /// The same pattern rotated or mirrored. Its solutions are this cube's, each turn [transformed](Turn::transformed).
    pub fn transformed(&self, symmetry: Matrix) -> Self {
        Self(Pieces::showing(&self.stickers().transformed(symmetry)).expect("a symmetry keeps pieces whole"))
    }
}

impl Default for Cube {
    fn default() -> Self {
        Self::SOLVED
    }
}

impl TryFrom<Stickers> for Cube {
    type Error = Error;

    /// Names the colours by the centres and checks the pieces. A refusal names every cause.
    fn try_from(stickers: Stickers) -> Result<Self, Error> {
        Self::admit(&stickers).ok_or_else(|| diagnosis::refusal(&stickers))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stickers().fmt(formatter)
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
