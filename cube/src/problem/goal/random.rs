//! A uniformly random cube among those that meet a goal.

use super::Goal;
use crate::{Cube, Face, Occupant, Pieces, Slot, Sticker};

impl Goal {
    /// One of the cubes that meet the goal, each as likely as any other.
    ///
    /// ```
    /// let f2l: rubik_cube::Goal = "f2l".parse()?;
    /// assert!(f2l.is_met_by(&f2l.random_cube(&mut fastrand::Rng::with_seed(1))));
    /// # Ok::<(), rubik_cube::Error>(())
    /// ```
    pub fn random_cube(&self, random: &mut fastrand::Rng) -> Cube {
        // A cube's centres never move, so only the appearances that agree with them can be shown.
        let centres = Face::ALL.map(|face| Sticker::on(face, 1, 1));
        let mut appearances = self.appearances(None);
        appearances.retain(|appearance| centres.iter().all(|&centre| appearance[centre] == self[centre]));
        // Each appearance is shown by equally many assemblies, so taking the first legal one favours no cube.
        loop {
            let shown = &appearances[below(appearances.len(), random)];
            let corners = self.assemble(Slot::corners(), shown, random);
            if let Some(cube) =
                Cube::from_pieces(Pieces { corners, edges: self.assemble(Slot::edges(), shown, random) })
            {
                return cube;
            }
        }
    }

    /// Fills each slot with one of the pieces that are left, in one of the orientations that show what is wanted there.
    /// How many choices a slot has does not depend on the earlier ones, so every assembly is as likely as any other.
    fn assemble<const N: usize>(&self, slots: &[Slot; N], shown: &Self, random: &mut fastrand::Rng) -> [Occupant; N] {
        let mut left: Vec<u8> = (0..N as u8).collect();
        slots.each_ref().map(|slot| {
            let shows = |&Occupant { piece, orientation }: &Occupant| {
                let squares = slot.stickers.iter().cycle().skip(orientation.into());
                slots[usize::from(piece)]
                    .stickers
                    .iter()
                    .zip(squares)
                    .all(|(&home, &square)| self[home] == shown[square])
            };
            let turned =
                |&piece| (0..slot.stickers.len() as u8).map(move |orientation| Occupant { piece, orientation });
            let choices: Vec<_> = left.iter().flat_map(turned).filter(shows).collect();
            let chosen = choices[below(choices.len(), random)];
            left.retain(|&piece| piece != chosen.piece);
            chosen
        })
    }
}

/// Drawn as a byte, so that a seed gives the same cube on 32-bit and 64-bit machines.
fn below(count: usize, random: &mut fastrand::Rng) -> usize {
    random.u8(..count as u8).into()
}
