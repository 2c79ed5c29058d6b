//! Sets of turns as bit masks, and the rule that keeps a search from trying the same sequence twice.

use std::ops::{BitAnd, Not};

use rubik_cube::{Face, Turn};

/// Some of the 18 turns. Iterating takes them out in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TurnSet(pub u32);

impl TurnSet {
    /// All 18.
    pub const ALL: Self = Self((1 << Turn::COUNT) - 1);

    /// The three turns of a face.
    pub const fn of_face(face: Face) -> Self {
        Self(0b111 << (3 * face.index()))
    }

    /// The turns that a shortest sequence can need straight after `previous`: see [`Face::may_follow`].
    #[inline(always)]
    pub const fn after(previous: Turn) -> Self {
        const SUCCESSORS: [TurnSet; 32] = {
            let mut sets = [TurnSet(0); 32];
            let mut pair = 0;
            while pair < Turn::COUNT * Turn::COUNT {
                let (previous, next) = (pair / Turn::COUNT, pair % Turn::COUNT);
                sets[previous].0 |= (Turn::ALL[next].face().may_follow(Turn::ALL[previous].face()) as u32) << next;
                pair += 1;
            }
            sets
        };
        SUCCESSORS[previous.index() % 32]
    }

    /// Whether `turn` is in the set.
    #[inline(always)]
    pub fn has(self, turn: Turn) -> bool {
        self.0 >> turn.index() & 1 == 1
    }
}

impl Iterator for TurnSet {
    type Item = Turn;

    #[inline(always)]
    fn next(&mut self) -> Option<Turn> {
        let first = Turn::from_index(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl FromIterator<Turn> for TurnSet {
    fn from_iter<I: IntoIterator<Item = Turn>>(turns: I) -> Self {
        Self(turns.into_iter().fold(0, |set, turn| set | 1 << turn.index()))
    }
}

impl BitAnd for TurnSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for TurnSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0) & Self::ALL
    }
}
