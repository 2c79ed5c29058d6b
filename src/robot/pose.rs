//! How a robot stands: the state of its arms, and the way that it holds the cube.

use std::array;
use std::sync::LazyLock;

use rubik_cube::geometry::Matrix;
use rubik_cube::{Layers, Move};

use super::axial::AxialMove;

/// One of the 24 ways to hold the cube: the rotation that takes it back to the way it was held at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hold(u8);

struct Rotations {
    matrices: Vec<Matrix>,
    products: [[Hold; Hold::COUNT]; Hold::COUNT],
    inverses: [Hold; Hold::COUNT],
    moves: [[AxialMove; AxialMove::LIMIT]; Hold::COUNT],
}

static ROTATIONS: LazyLock<Rotations> = LazyLock::new(|| {
    let matrices: Vec<_> = Matrix::rotations().collect();
    let hold = |matrix| Hold::among(&matrices, matrix);
    Rotations {
        products: array::from_fn(|first| array::from_fn(|next| hold(matrices[first].then(matrices[next])))),
        inverses: array::from_fn(|index| hold(matrices[index].inverse())),
        moves: array::from_fn(|index| AxialMove::transformed(matrices[index])),
        matrices,
    }
});

impl Hold {
    pub const COUNT: usize = 24;

    /// The hold that these moves leave, which is where they carry the centres.
    pub fn after(moves: &[Move]) -> Self {
        let rotations = moves.iter().filter(|movement| movement.layers != Layers::Face);
        let rotation = rotations.fold(Matrix::IDENTITY, |rotation, movement| rotation.then(movement.matrix()));
        Self::among(&ROTATIONS.matrices, rotation.inverse())
    }

    fn among(matrices: &[Matrix], matrix: Matrix) -> Self {
        Self(matrices.iter().take_while(|&&other| other != matrix).count() as u8)
    }

    pub fn inverse(self) -> Self {
        ROTATIONS.inverses[usize::from(self.0)]
    }

    /// Where some rotations end when they begin in `hold`, if they end here when they begin in the first hold. A robot
    /// does not know which face is which, so everything about it is worked out for that one hold.
    #[inline(always)]
    pub fn begun_in(self, hold: Self) -> Self {
        ROTATIONS.products[usize::from(self.0)][usize::from(hold.0)]
    }

    /// A move as the robot makes it, named for the cube as it was held at the start.
    #[inline(always)]
    pub fn to_cube(self, movement: AxialMove) -> AxialMove {
        ROTATIONS.moves[usize::from(self.0)][movement.index()]
    }
}

/// A state of the arms and a [`Hold`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pose(pub u16);

impl Pose {
    /// The first state, with the cube held as it was given.
    pub const START: Self = Self(0);

    pub fn new(state: usize, hold: Hold) -> Self {
        Self((state * Hold::COUNT) as u16 + u16::from(hold.0))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn state(self) -> usize {
        self.index() / Hold::COUNT
    }

    pub fn hold(self) -> Hold {
        Hold((self.index() % Hold::COUNT) as u8)
    }

    /// The same state, with its hold [begun in](Hold::begun_in) another.
    pub fn begun_in(self, hold: Hold) -> Self {
        Self::new(self.state(), self.hold().begun_in(hold))
    }
}
