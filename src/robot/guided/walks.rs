//! Sequences of moves, roughly in the order of the time that a robot takes over them.

use std::array;
use std::sync::LazyLock;

use fearless_simd::Simd;
use rubik_cube::Cube;
use rubik_tables::packed::Packed;
use rubik_tables::symmetry::Symmetry;

use super::automaton::{Automaton, State};
use crate::robot::axial::{AxialMove, AxialPath};

/// What moves do to a cube, and what the symmetries that keep the U-D axis do to moves.
pub(super) struct AxialTables {
    pub cubes: [Packed; AxialMove::LIMIT],
    pub symmetries: [Symmetry; Symmetry::UPRIGHT],
    /// Each move as each symmetry shows it, and the move that each symmetry shows as it.
    pub seen: [[AxialMove; AxialMove::LIMIT]; Symmetry::UPRIGHT],
    pub unseen: [[AxialMove; AxialMove::LIMIT]; Symmetry::UPRIGHT],
    /// The cube that undoes each of `unseen`.
    pub undoing: [[Packed; AxialMove::LIMIT]; Symmetry::UPRIGHT],
}

pub(super) static AXIAL: LazyLock<AxialTables> = LazyLock::new(|| {
    let mut cubes = [Packed::SOLVED; AxialMove::LIMIT];
    for movement in AxialMove::all() {
        cubes[movement.index()] =
            Packed::new(movement.turns().fold(Cube::SOLVED, |cube, turn| cube.after(turn)).pieces());
    }
    let symmetries = *Symmetry::upright();
    let seen = symmetries.map(|symmetry| AxialMove::transformed(symmetry.matrix));
    let unseen = symmetries.map(|symmetry| AxialMove::transformed(symmetry.matrix.inverse()));
    let undoing = array::from_fn(|symmetry| unseen[symmetry].map(|movement| cubes[movement.inverse().index()]));
    AxialTables { cubes, symmetries, seen, unseen, undoing }
});

/// A sequence of moves from the solved cube.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    pub cube: Packed,
    pub path: AxialPath,
    pub ms: u64,
    pub state: State,
    /// One bit for each upright symmetry that leaves the walk as it is. Of the continuations that these turn into one
    /// another, only the first is listed.
    pub stabiliser: u16,
}

impl Walk {
    /// The walk of no moves. With `is_reduced`, walks that are images of one another are listed once.
    pub fn empty(state: State, is_reduced: bool) -> Self {
        Self {
            cube: Packed::SOLVED,
            path: AxialPath::default(),
            ms: 0,
            state,
            stabiliser: if is_reduced { !0 } else { 1 },
        }
    }
}

/// Lists the walks that continue some roots, by iterative deepening on their time. It can stop after any walk.
pub(super) struct Walks {
    roots: Vec<Walk>,
    is_allowed: fn(AxialMove) -> bool,
    /// The walks being continued, each with the place of its next step.
    stack: Vec<(Walk, usize)>,
    next_root: usize,
    /// This iteration lists the walks whose time is at least `from` and below `below`.
    from: u64,
    below: u64,
    /// The least time that this iteration has left out.
    beyond: u64,
    /// How many walks have been listed, in all and before this iteration.
    count: usize,
    earlier: usize,
}

impl Walks {
    pub fn new(roots: Vec<Walk>, is_allowed: fn(AxialMove) -> bool) -> Self {
        Self {
            roots,
            is_allowed,
            stack: Vec::new(),
            next_root: 0,
            from: 0,
            below: 1,
            beyond: u64::MAX,
            count: 0,
            earlier: 0,
        }
    }

    /// How many walks have been listed.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The next walk. None in a later iteration is quicker than one in an earlier iteration.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, automaton: &Automaton, axial: &AxialTables) -> Option<Walk> {
        loop {
            let walk = if let Some((parent, place)) = self.stack.last_mut() {
                let step = automaton.step(parent.state, *place).filter(|_| !parent.path.is_full());
                let Some(step) = step else {
                    self.stack.pop();
                    continue;
                };
                *place += 1;
                let ms = parent.ms + u64::from(step.ms);
                if ms >= self.below {
                    // The steps are in order of time, so the rest are left out too.
                    self.beyond = self.beyond.min(ms);
                    self.stack.pop();
                    continue;
                }
                let stabiliser = stabiliser_after(axial, parent.stabiliser, step.movement);
                let Some(stabiliser) = stabiliser.filter(|_| (self.is_allowed)(step.movement)) else { continue };
                let cube = parent.cube.then(simd, axial.cubes[step.movement.index()]);
                Walk { cube, path: parent.path.then(step.movement), ms, state: step.to, stabiliser }
            } else if let Some(&root) = self.roots.get(self.next_root) {
                self.next_root += 1;
                if root.ms >= self.below {
                    self.beyond = self.beyond.min(root.ms);
                    continue;
                }
                root
            } else {
                self.deepen()?;
                continue;
            };
            self.stack.push((walk, 0));
            if walk.ms >= self.from {
                self.count += 1;
                return Some(walk);
            }
        }
    }

    /// Starts the next iteration, and sizes it to about double the count, whatever the robot's times are like.
    fn deepen(&mut self) -> Option<()> {
        if self.beyond == u64::MAX {
            return None;
        }
        let width = self.below - self.from;
        let width = match 2 * self.count / self.earlier.max(1) {
            ..3 => 2 * width,
            3..5 => width,
            _ => width / 2,
        };
        (self.from, self.below) = (self.below, (self.below + width).max(self.beyond + 1));
        (self.beyond, self.next_root, self.earlier) = (u64::MAX, 0, self.count);
        Some(())
    }
}

/// The symmetries that still leave a walk as it is after `movement`, unless one shows that as an earlier move.
#[inline(always)]
fn stabiliser_after(axial: &AxialTables, stabiliser: u16, movement: AxialMove) -> Option<u16> {
    if stabiliser == 1 {
        return Some(1);
    }
    let mut symmetries = (0..Symmetry::UPRIGHT).filter(|symmetry| stabiliser >> symmetry & 1 == 1);
    symmetries.try_fold(0, |kept, symmetry| {
        let image = axial.seen[symmetry][movement.index()];
        (image >= movement).then_some(kept | u16::from(image == movement) << symmetry)
    })
}
