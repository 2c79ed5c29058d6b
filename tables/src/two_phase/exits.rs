//! The moves that leave phase 2. Undone, they are the last moves of phase 1.
//!
//! Such a move has a quarter turn of a side. Half turns about the same axis stay inside phase 2, so moves that differ
//! only by those lead to the same state of phase 1. Just one of them is ever searched, and the search then tries the
//! others for nothing, as its *variants*.

use rubik_cube::{Face, Turn};

use super::PhaseTwo;
use crate::rules::{AxisMove, AxisMoves, Rules};
use crate::turn_set::TurnSet;

/// The moves worth making after `made`, on a walk that leaves phase 2 with its first move.
#[inline(always)]
pub fn outward_moves(rules: Rules, made: &[AxisMove]) -> AxisMoves {
    const CLOCKWISE_SIDES: AxisMoves = AxisMoves::made_of(TurnSet(0b001_001_000_001_001_000));
    match *made {
        [] => rules.all() & CLOCKWISE_SIDES,
        // A half turn of the opposite side could have been made first, inside phase 2.
        [first] => rules.after(first) & !half_turn(first.first().face().opposite()),
        [.., last] => rules.after(last),
    }
}

/// The half turns that are worth merging into `exit`: those that leave its cost as it is, and those that add 1 to it
/// where on their own they would cost 2.
#[inline(always)]
pub fn variants(rules: Rules, exit: AxisMove) -> [AxisMoves; 2] {
    let (face, none) = (exit.first().face(), AxisMoves::default());
    if !rules.metric().is_axial() {
        return [half_turn(face), none];
    }
    let all = rules.all() & PhaseTwo::MOVES & !rules.after(exit);
    if rules.metric().counts_quarters() && exit.second().is_none() {
        [half_turn(face), all & !half_turn(face)]
    } else {
        [all, none]
    }
}

/// The first moves of a phase 2 that follows `exit` or one of its variants.
#[inline(always)]
pub fn moves_after_exit(rules: Rules, exit: AxisMove) -> AxisMoves {
    let next = if rules.metric().is_axial() { rules.after(exit) } else { AxisMoves::without(exit.first().face()) };
    next & rules.all() & PhaseTwo::MOVES
}

#[inline(always)]
fn half_turn(face: Face) -> AxisMoves {
    AxisMoves(1 << Turn::new(face, 2).index())
}
