//! The calls into the proved code, and the translation between its types and ours.

use std::fmt;

use crate::{Face, Goal, Sticker, Stickers, Turn, Turns, certified};

/// The moves that solve these stickers without a search, if there are any.
pub(crate) fn proved_moves(stickers: &Stickers) -> Option<Turns> {
    proved(0, stickers, &[])
}

/// The proved code's faces and moves, which are in the same order as ours.
const FACES: [certified::Face; 6] = {
    use certified::Face::*;
    [U, R, F, D, L, B]
};
const MOVES: [certified::Move; Turn::COUNT] = {
    use certified::Move::*;
    [U1, U2, U3, R1, R2, R3, F1, F2, F3, D1, D2, D3, L1, L2, L3, B1, B2, B3]
};

fn ours(certified::Sticker(side, row, column): certified::Sticker) -> Sticker {
    Sticker::on(Face::ALL[side as usize], row as u8, column as u8)
}

fn theirs(sticker: Sticker) -> certified::Sticker {
    certified::sticker_in(certified::CELLS[sticker.index()])
}

fn their_moves(turns: &[Turn]) -> Vec<certified::Move> {
    turns.iter().map(|turn| MOVES[turn.index()]).collect()
}

fn their_cube(stickers: &Stickers) -> impl Fn(certified::Sticker) -> certified::Face {
    |sticker| FACES[stickers[ours(sticker)].index()]
}

/// The candidate, if it is within `limit` and solves the stickers. Otherwise the proved code's own answer, if any.
pub(crate) fn proved(limit: usize, stickers: &Stickers, candidate: &[Turn]) -> Option<Turns> {
    let answer = certified::certify(limit, their_cube(stickers), &their_moves(candidate))?;
    Some(answer.into_iter().map(|turn| Turn::ALL[turn as usize]).collect())
}

/// A cube that the proved code has stickered with a goal's symbols.
#[derive(Clone)]
pub(crate) struct Restickered {
    symbols: [[certified::Sticker; Sticker::COUNT]; 2],
    /// The turns of which one may be left unmade.
    free: Vec<certified::Move>,
}

impl Restickered {
    /// There is none if the stickers cannot be solved.
    pub fn new(goal: &Goal, stickers: &Stickers, free: Option<Face>) -> Option<Self> {
        let scramble = their_moves(&proved_moves(stickers)?.inverse());
        let symbol = |sticker| theirs(goal.first_like(ours(sticker)));
        let free: Turns = Turn::ALL.into_iter().filter(|turn| Some(turn.face()) == free).collect();
        Some(Self { symbols: certified::resticker(symbol, their_cube(stickers), &scramble)?, free: their_moves(&free) })
    }

    /// Whether the cube meets the goal after these turns.
    pub fn reaches_goal_by(&self, candidate: &[Turn]) -> bool {
        certified::reaches(self.symbols, &self.free, &their_moves(candidate))
    }
}

impl fmt::Debug for Restickered {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Restickered").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cube;

    #[test]
    fn the_moves_that_coq_derived_agree_with_the_rust_geometry() {
        for turn in Turn::ALL {
            let sources = certified::sources(MOVES[turn.index()]);
            for (&cell, source) in certified::CELLS.iter().zip(sources) {
                let [from, to] = [source, cell].map(|cell| ours(certified::sticker_in(cell)));
                assert_eq!(from.after(turn), to, "{turn}");
            }
        }
    }

    #[test]
    fn of_the_twelve_classes_of_twist_flip_and_parity_only_one_is_solved() {
        let mut random = fastrand::Rng::with_seed(1);
        for class in (0..12).cycle().take(1200) {
            let scramble = Turns::random(40, &mut random);
            let mut pieces = *Cube::SOLVED.after_all(&scramble).pieces();
            let (corner, edge) = (random.usize(..8), random.usize(..11));
            pieces.corners[corner].orientation = (pieces.corners[corner].orientation + class % 3) % 3;
            pieces.edges[edge].orientation ^= class / 3 % 2;
            pieces.edges.swap(edge, edge + usize::from(class / 6));
            let stickers = pieces.stickers();
            // The candidate is right for the cube as it was before it was tampered with.
            for answer in [proved_moves(&stickers), proved(40, &stickers, &scramble.inverse())] {
                assert_eq!(answer.map(|moves| stickers.after_all(&moves)), (class == 0).then_some(Stickers::SOLVED));
            }
        }
    }

    #[test]
    fn one_wrong_sticker_is_refused() {
        let stickers = Cube::random(&mut fastrand::Rng::with_seed(2)).stickers();
        for sticker in Sticker::all() {
            for colour in Face::ALL {
                let painted = Stickers::from_fn(|at| if at == sticker { colour } else { stickers[at] });
                assert_eq!(proved_moves(&painted).is_some(), painted == stickers);
            }
        }
    }
}
