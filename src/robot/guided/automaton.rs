//! The time that a robot takes over a sequence of moves, found with one look-up a move.
//!
//! The same moves can be made in many ways, and which is quickest depends on the moves that follow. All that matters of
//! the past is the [`Front`]: the poses worth being in, and how much later than the first each is reached. There are
//! only so many fronts, so they are the states of a weighted automaton, made by the subset construction. Fronts that
//! differ only in how the cube is held are stored once.
//!
//! Its times only guide the search. They are exact for a robot with few fronts, and close for the others, whose rare
//! fronts are taken for similar ones.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::Arc;

use crate::robot::axial::AxialMove;
use crate::robot::mechanism::{Leg, Mechanism};
use crate::robot::pose::{Hold, Pose};

/// Past this many fronts, a new one is taken for the most similar that is stored.
const MOST_FRONTS: usize = 2048;

/// How many poses a front keeps, and how many legs are tried from each.
const MOST_POSES: usize = 24;
const MOST_LEGS: usize = 12;

/// The poses worth being in after some moves, and the axis of the last of those moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Front {
    axis: Option<usize>,
    /// Each with its delay behind the first, in order.
    poses: Vec<(u32, Pose)>,
}

impl Front {
    fn begun_in(&self, hold: Hold) -> Self {
        let mut poses: Vec<_> = self.poses.iter().map(|&(delay, pose)| (delay, pose.begun_in(hold))).collect();
        poses.sort_unstable();
        Self { axis: self.axis.map(|axis| hold.to_cube(AxialMove::new(axis, 1)).axis()), poses }
    }

    /// A bit for each pose, and another for that pose with its delay, so that similar fronts differ in few bits.
    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        for &(delay, pose) in &self.poses {
            for bit in [pose.index() % 128, 128 + (pose.index() + 73 * (delay as usize % 128)) % 128] {
                sketch[bit / 64] |= 1 << (bit % 64);
            }
        }
        sketch
    }
}

type Sketch = [u64; 4];

/// A state of the automaton: a stored front, begun in a hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    front: u16,
    hold: Hold,
}

/// A move that can be made from a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Successor {
    pub ms: u32,
    pub to: State,
    pub movement: AxialMove,
}

/// The steps from each stored front, quickest first. None is about the axis of the move that led to the front.
#[derive(Debug, Default)]
pub(super) struct Automaton(Vec<Vec<Successor>>);

impl Automaton {
    /// The step from `state` that has this place in order of time.
    #[inline(always)]
    pub fn step(&self, State { front, hold }: State, place: usize) -> Option<Successor> {
        let &Successor { ms, to, movement } = self.0[usize::from(front)].get(place)?;
        Some(Successor { ms, to: State { hold: to.hold.begun_in(hold), ..to }, movement: hold.to_cube(movement) })
    }

    /// The time of some moves, of which no two neighbours share an axis, if it is below `limit`.
    pub fn time(&self, start: State, moves: &[AxialMove], limit: u64) -> Option<u64> {
        let (mut state, mut ms) = (start, 0);
        for &movement in moves {
            let stored = state.hold.inverse().to_cube(movement);
            let place = self.0[usize::from(state.front)].iter().position(|step| step.movement == stored)?;
            let step = self.step(state, place)?;
            (state, ms) = (step.to, Some(ms + u64::from(step.ms)).filter(|&ms| ms < limit)?);
        }
        Some(ms)
    }
}

/// An automaton under construction. It explores the quickest sequences first, so that theirs are the exact fronts.
pub(super) struct Construction {
    mechanism: Arc<Mechanism>,
    /// Delays that differ by less than this may be taken as equal.
    precision: u32,
    fronts: Vec<Front>,
    /// The place of each front, by that front with its delays rounded.
    places: HashMap<Front, u16>,
    /// The sketch and the place of each front, for each axis and then for none.
    sketches: [Vec<(Sketch, u16)>; 4],
    /// Each with the time at which it was first reached.
    unexplored: BinaryHeap<Reverse<(u64, u16)>>,
    automaton: Automaton,
}

impl Construction {
    pub fn new(mechanism: Arc<Mechanism>, precision: u32) -> Self {
        let (fronts, places, sketches, unexplored, automaton) = Default::default();
        Self { mechanism, precision, fronts, places, sketches, unexplored, automaton }
    }

    /// The state in which the robot may be in any of these poses, and has made no move.
    pub fn start(&mut self, poses: impl IntoIterator<Item = Pose>) -> State {
        let front = Front { axis: None, poses: poses.into_iter().map(|pose| (0, pose)).collect() };
        State { front: self.place(front, 0), hold: Hold::default() }
    }

    /// The state after whichever of `moves` turns out best, and its time. They are all about one axis, and `state` is
    /// first reached after `ms`.
    pub fn after_any(&mut self, state: State, moves: &[AxialMove], ms: u64) -> Option<(State, u32)> {
        let mut ends = Vec::new();
        for &(delay, pose) in &self.fronts[usize::from(state.front)].poses {
            let legs = |&movement| self.mechanism.legs(pose.begun_in(state.hold), movement).take(MOST_LEGS);
            ends.extend(moves.iter().flat_map(legs).map(|Leg { to, ms }| (delay.saturating_add(ms), to)));
        }
        ends.sort_unstable();
        let &(least, _) = ends.first()?;
        let mut front = Front { axis: Some(moves[0].axis()), poses: Vec::new() };
        for (delay, to) in ends.into_iter().map(|(ms, to)| (ms - least, to)) {
            // A pose is not worth keeping if regripping from another gets there as soon.
            let is_as_soon = |&(ms, kept): &(u32, Pose)| ms.saturating_add(self.mechanism.regrip(kept, to)) <= delay;
            if front.poses.len() < MOST_POSES && !front.poses.iter().any(is_as_soon) {
                front.poses.push((delay, to));
            }
        }
        let holds = front.poses.iter().take_while(|&&(delay, _)| delay == 0).map(|(_, pose)| pose.hold());
        let (front, hold) = holds.map(|hold| (front.begun_in(hold.inverse()), hold)).min_by(|a, b| a.0.cmp(&b.0))?;
        Some((State { front: self.place(front, ms + u64::from(least)), hold }, least))
    }

    /// Finds the steps from one more front, and says whether there was one left.
    pub fn explore(&mut self) -> bool {
        let Some(Reverse((ms, front))) = self.unexplored.pop() else { return false };
        let (state, axis) = (State { front, hold: Hold::default() }, self.fronts[usize::from(front)].axis);
        let step = |movement| self.after_any(state, &[movement], ms).map(|(to, ms)| Successor { ms, to, movement });
        let mut steps: Vec<_> = AxialMove::all().filter(|it| Some(it.axis()) != axis).filter_map(step).collect();
        steps.sort_by_key(|step| step.ms);
        self.automaton.0[usize::from(front)] = steps;
        true
    }

    /// Takes the automaton, once there is nothing left to explore.
    pub fn finish(self) -> Automaton {
        self.automaton
    }

    /// Finds or stores a front that is reached after `ms`.
    fn place(&mut self, front: Front, ms: u64) -> u16 {
        let mut rounded = front.clone();
        rounded.poses.iter_mut().for_each(|(delay, _)| *delay = delay.div_ceil(self.precision));
        if let Some(&place) = self.places.get(&rounded) {
            return place;
        }
        let sketch = rounded.sketch();
        let distance = |other: &Sketch| sketch.iter().zip(other).map(|(a, b)| (a ^ b).count_ones()).sum::<u32>();
        let alike = &mut self.sketches[front.axis.unwrap_or(3)];
        let nearest =
            alike.iter().filter(|_| self.fronts.len() >= MOST_FRONTS).min_by_key(|(other, _)| distance(other));
        let place = nearest.map(|&(_, place)| place).unwrap_or_else(|| {
            let place = self.fronts.len() as u16;
            alike.push((sketch, place));
            self.fronts.push(front);
            self.automaton.0.push(Vec::new());
            self.unexplored.push(Reverse((ms, place)));
            place
        });
        self.places.insert(rounded, place);
        place
    }
}

#[cfg(test)]
mod tests {
    use rubik_cube::Turns;

    use super::*;
    use crate::robot::Robot;

    #[test]
    fn the_automaton_agrees_with_the_shortest_path_forwards_and_backwards() {
        let mut random = fastrand::Rng::with_seed(1);
        // The robots that regrip have more fronts than are kept, and so are allowed an error, in hundredths.
        for (name, allowed) in [("six-motors", 0), ("one-arm", 1), ("two-grippers", 1)] {
            let robot = Robot::shipped(name).unwrap();
            let [(forward, start), (backward, anywhere)] = [false, true].map(|is_reversed| {
                let mechanism =
                    if is_reversed { Arc::new(robot.mechanism.reversed()) } else { robot.mechanism.clone() };
                let mut construction = Construction::new(mechanism.clone(), 1);
                let start =
                    construction.start(if is_reversed { mechanism.poses().collect() } else { vec![Pose::START] });
                while construction.explore() {}
                (construction.finish(), start)
            });
            let regrips = robot.mechanism.poses().map(|to| robot.mechanism.regrip(Pose::START, to));
            let longest_regrip = u64::from(regrips.filter(|&ms| ms != u32::MAX).max().unwrap());
            let (mut total, mut errors) = (0, [0, 0]);
            for _ in 0..200 {
                let moves = AxialMove::join_turns(&Turns::random(20, &mut random));
                let actions = robot.mechanism.quickest(&moves).unwrap();
                let ms: u64 = actions.iter().map(|&place| u64::from(robot.actions()[usize::from(place)].ms())).sum();
                total += ms;
                errors[0] += forward.time(start, &moves, u64::MAX).unwrap().abs_diff(ms);
                // Run backwards, the robot need not finish in the pose that it starts in.
                let undoing: Vec<_> = moves.iter().rev().map(|movement| movement.inverse()).collect();
                let undone = backward.time(anywhere, &undoing, u64::MAX).unwrap();
                errors[1] += ms.abs_diff(ms.clamp(undone, undone + longest_regrip));
            }
            assert!(errors.iter().all(|error| 100 * error <= allowed * total), "{name}: {errors:?} of {total}");
        }
    }
}
