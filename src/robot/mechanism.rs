//! What each move costs a robot, and the quickest actions for a sequence of moves.
//!
//! Those actions are a shortest path over the pose and the moves made so far. It is found in two stages: the [`Leg`]s
//! that make one axial move are worked out once, and a sequence is then a choice of one leg for each of its moves.

use std::array;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rubik_cube::{Move, read};

use super::axial::AxialMove;
use super::pose::{Hold, Pose};

/// An action in one of the states that allow it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transition {
    /// Its place in the description.
    pub action: u16,
    /// The faces that it turns, and the pose that it leaves, when it begins in the first hold.
    pub turns: AxialMove,
    pub to: Pose,
    pub ms: u32,
}

impl Transition {
    /// The action that makes `moves` and leaves the arms in `state`, if it turns layers about only one axis.
    pub fn new(action: usize, moves: &[Move], state: usize, ms: u32) -> Option<Self> {
        let turns = AxialMove::of(read::face_turns(moves).iter().copied())?;
        Some(Self { action: action as u16, turns, to: Pose::new(state, Hold::after(moves)), ms })
    }
}

/// The quickest way to make one axial move and be in a certain pose. It ends as soon as the move is made, since any
/// regrip after that belongs to the next leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub to: Pose,
    pub ms: u32,
}

/// The quickest way to a node, which is a pose and the amounts by which the faces of one axis have turned.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    ms: u32,
    ends_in_turn: bool,
    previous: u16,
    action: u16,
}

/// The time of what cannot be done.
const NEVER: u32 = u32::MAX;

fn node(pose: Pose, movement: AxialMove) -> usize {
    pose.index() * AxialMove::AMOUNTS + movement.amounts()
}

/// Everything that can be done from one state of the arms, in the first hold.
#[derive(Debug)]
struct Reach {
    /// For each axis, the shortest paths that turn no other.
    arrivals: [Vec<Arrival>; 3],
    /// For each move, quickest first.
    legs: [Vec<Leg>; AxialMove::LIMIT],
    /// The time to each pose with no face turned.
    regrips: Vec<u32>,
}

/// A robot's actions as a graph on its poses.
#[derive(Debug)]
pub(super) struct Mechanism {
    /// The actions that each state allows.
    transitions: Vec<Vec<Transition>>,
    reaches: Vec<Reach>,
}

impl Mechanism {
    pub fn new(transitions: Vec<Vec<Transition>>) -> Self {
        let mut mechanism = Self { transitions, reaches: Vec::new() };
        mechanism.reaches = (0..mechanism.transitions.len()).map(|state| mechanism.reach(state)).collect();
        mechanism
    }

    /// The robot as a film of it looks when it is run backwards. It makes the inverse of a sequence in the time that
    /// this one makes the sequence.
    pub fn reversed(&self) -> Self {
        let mut reversed = vec![Vec::new(); self.transitions.len()];
        for (state, transitions) in self.transitions.iter().enumerate() {
            for &transition in transitions {
                let back = transition.to.hold().inverse();
                let turns = back.to_cube(transition.turns.inverse());
                reversed[transition.to.state()].push(Transition { turns, to: Pose::new(state, back), ..transition });
            }
        }
        Self::new(reversed)
    }

    /// Every pose, whether the robot can come to it or not.
    pub fn poses(&self) -> impl ExactSizeIterator<Item = Pose> + use<> {
        (0..(self.transitions.len() * Hold::COUNT) as u16).map(Pose)
    }

    /// The poses that the robot can come to from the start.
    pub fn reachable(&self) -> Vec<Pose> {
        let (mut poses, mut is_met) = (vec![Pose::START], vec![false; self.poses().len()]);
        is_met[Pose::START.index()] = true;
        let mut done = 0;
        while let Some(&pose) = poses.get(done) {
            let next = self.transitions(pose).map(|transition| transition.to);
            poses.extend(next.filter(|to| !std::mem::replace(&mut is_met[to.index()], true)));
            done += 1;
        }
        poses
    }

    /// The actions that `pose` allows, with their turns named for the cube as it was held at the start.
    pub fn transitions(&self, pose: Pose) -> impl Iterator<Item = Transition> {
        let hold = pose.hold();
        self.transitions[pose.state()].iter().map(move |&transition| Transition {
            turns: hold.to_cube(transition.turns),
            to: transition.to.begun_in(hold),
            ..transition
        })
    }

    /// The ways to make `movement` from `pose`, quickest first.
    pub fn legs(&self, pose: Pose, movement: AxialMove) -> impl Iterator<Item = Leg> {
        let hold = pose.hold();
        let legs = &self.reaches[pose.state()].legs[hold.inverse().to_cube(movement).index()];
        legs.iter().map(move |leg| Leg { to: leg.to.begun_in(hold), ms: leg.ms })
    }

    /// The time from one pose to another with no face turned, or the largest number if that cannot be done.
    pub fn regrip(&self, from: Pose, to: Pose) -> u32 {
        self.reaches[from.state()].regrips[to.begun_in(from.hold().inverse()).index()]
    }

    /// The quickest actions that make these moves from the start, as places in the description.
    pub fn quickest(&self, moves: &[AxialMove]) -> Option<Vec<u16>> {
        // For each number of moves made and each pose: the least time, and the pose before the latest move.
        let mut rows = vec![vec![None; self.poses().len()]; moves.len() + 1];
        rows[0][Pose::START.index()] = Some((0, Pose::START));
        for (made, &movement) in moves.iter().enumerate() {
            for from in self.poses() {
                let Some((ms, _)) = rows[made][from.index()] else { continue };
                for leg in self.legs(from, movement) {
                    let (best, offer) = (&mut rows[made + 1][leg.to.index()], (ms + u64::from(leg.ms), from));
                    *best = Some(best.map_or(offer, |best: (u64, Pose)| best.min(offer)));
                }
            }
        }
        let (_, mut pose) = self.poses().filter_map(|pose| Some((rows[moves.len()][pose.index()]?.0, pose))).min()?;
        let mut actions = Vec::new();
        for (row, &movement) in rows[1..].iter().zip(moves).rev() {
            let (_, from) = row[pose.index()]?;
            let back = from.hold().inverse();
            let (movement, to) = (back.to_cube(movement), pose.begun_in(back));
            let arrivals = &self.reaches[from.state()].arrivals[movement.axis()];
            let mut arrival = arrivals[node(to, movement)];
            while arrival.ms > 0 {
                actions.push(arrival.action);
                arrival = arrivals[usize::from(arrival.previous)];
            }
            pose = from;
        }
        actions.reverse();
        Some(actions)
    }

    fn reach(&self, state: usize) -> Reach {
        let arrivals = array::from_fn(|axis| self.shortest_paths(state, Some(axis)));
        let mut legs = array::from_fn(|_| Vec::new());
        for movement in AxialMove::all() {
            let ends = self.poses().map(|to| (to, arrivals[movement.axis()][node(to, movement)]));
            let ends = ends.filter(|(_, arrival)| arrival.ends_in_turn);
            let legs: &mut Vec<_> = &mut legs[movement.index()];
            legs.extend(ends.map(|(to, arrival)| Leg { to, ms: arrival.ms }));
            legs.sort_by_key(|leg| leg.ms);
        }
        let unturned = self.shortest_paths(state, None);
        Reach { arrivals, legs, regrips: self.poses().map(|to| unturned[node(to, AxialMove::NONE)].ms).collect() }
    }

    /// Dijkstra's algorithm from `state`, over the actions that turn no face, or only those of `axis`.
    fn shortest_paths(&self, state: usize, axis: Option<usize>) -> Vec<Arrival> {
        let unreached = Arrival { ms: NEVER, ends_in_turn: false, previous: 0, action: 0 };
        let mut arrivals = vec![unreached; self.poses().len() * AxialMove::AMOUNTS];
        let start = Pose::new(state, Hold::default());
        arrivals[node(start, AxialMove::NONE)].ms = 0;
        let mut queue = BinaryHeap::from([Reverse((0, start, AxialMove::NONE))]);
        while let Some(Reverse((ms, pose, made))) = queue.pop() {
            if ms > arrivals[node(pose, made)].ms {
                continue;
            }
            for Transition { action, turns, to, ms: taken } in self.transitions(pose) {
                let ends_in_turn = turns != AxialMove::NONE;
                let Some(turned) = made.merged(turns).filter(|_| !ends_in_turn || Some(turns.axis()) == axis) else {
                    continue;
                };
                let offer = Arrival { ms: ms + taken, ends_in_turn, previous: node(pose, made) as u16, action };
                let best = &mut arrivals[node(to, turned)];
                if offer.ms < best.ms {
                    queue.push(Reverse((offer.ms, to, turned)));
                }
                // A tie goes to the way that ends in a regrip, which shows that no leg need end here.
                if (offer.ms, offer.ends_in_turn) < (best.ms, best.ends_in_turn) {
                    *best = offer;
                }
            }
        }
        arrivals
    }
}
