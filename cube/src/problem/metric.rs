//! The ways to count moves.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Layers, Move};

/// What moves cost. Rotations of the whole cube cost nothing in any metric.
///
/// ```
/// use rubik_cube::{Metric, Moves};
///
/// let moves: Moves = "U D2 M' x R".parse()?;
/// assert_eq!(Metric::ALL.map(|metric| metric.cost(&moves)), [5, 4, 6, 2, 3]);
/// # Ok::<(), rubik_cube::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Metric {
    /// The half-turn metric: 1 for a face or wide turn, and 2 for a slice turn.
    #[default]
    Htm,
    /// The slice-turn metric: 1 for any turn.
    Stm,
    /// The quarter-turn metric: as [`Self::Htm`], doubled for a half turn.
    Qtm,
    /// 1 for any turns about one axis, made together.
    Axial,
    /// As [`Self::Axial`], doubled if any of the turns is a half turn.
    AxialQtm,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Self; 5] = [Self::Htm, Self::Stm, Self::Qtm, Self::Axial, Self::AxialQtm];

    /// Its name on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Htm => "htm",
            Self::Stm => "stm",
            Self::Qtm => "qtm",
            Self::Axial => "axial",
            Self::AxialQtm => "axial-qtm",
        }
    }

    /// Whether neighbouring turns about one axis are made together, and paid for once.
    pub const fn is_axial(self) -> bool {
        matches!(self, Self::Axial | Self::AxialQtm)
    }

    /// Whether a half turn costs twice as much as a quarter turn.
    pub const fn counts_quarters(self) -> bool {
        matches!(self, Self::Qtm | Self::AxialQtm)
    }

    /// The cost of a sequence of moves.
    pub fn cost<M: Into<Move> + Copy>(self, moves: &[M]) -> usize {
        let axis = |movement: &M| Into::<Move>::into(*movement).turn.face().index() % 3;
        let together = moves.chunk_by(|first, next| self.is_axial() && axis(first) == axis(next));
        together.filter_map(|moves| moves.iter().map(|&movement| self.cost_alone(movement.into())).max()).sum()
    }

    fn cost_alone(self, movement: Move) -> usize {
        let turns = match movement.layers {
            Layers::All => 0,
            Layers::Slice if matches!(self, Self::Htm | Self::Qtm) => 2,
            _ => 1,
        };
        if self.counts_quarters() && movement.turn.quarters() == 2 { 2 * turns } else { turns }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
