//! One pass of beam search: at each depth, keep only the positions that the network likes best.
//!
//! A depth takes two steps, each of which can stop and resume. *Rating* shows every kept position to the network,
//! which prices its 18 turns. *Choosing* takes the cheapest turns of all until the next beam is full, and drops
//! repeats. Costs are integers and ties go by place, so threads and bursts have no effect on the result.
//!
//! A position's inverse is just as far from solved, but looks quite different to the network. So the first depths
//! keep both. Turns made on an inverse build the answer from its far end, backwards.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::{array, mem};

use fearless_simd::Level;
use rayon::prelude::*;
use rubik_cube::{Turn, Turns};

use super::encoding::{Position, SYMMETRIES};
use super::network::{Network, Opinion};

/// A move of estimated distance costs as much as this many nats of surprise along the path.
const DISTANCE_WEIGHT: i32 = 9;
/// The depths at which inverses are kept. Any deeper, the beam fills with conjugates of a position that only looks
/// nearly solved, and misses.
const INVERTING_DEPTHS: usize = 5;
/// The cost of a turn that is pointless, or already taken.
const SPENT: i32 = i32::MAX;
/// The positions that each thread rates in a burst: about 20 ms on a phone.
const RATINGS_PER_BURST: usize = 1024;
/// The turns that are chosen in a burst.
const CHOICES_PER_BURST: usize = 16 * RATINGS_PER_BURST;

/// How a kept position was reached from the beam before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    parent: u32,
    turn: Turn,
    /// Whether the position was inverted after the turn.
    inverts: bool,
}

/// A link and its cost, ordered so that a heap gives the cheapest first.
type Offer = Reverse<(i32, Link)>;

/// What is known of the path to a kept position.
#[derive(Clone, Copy, Default)]
struct Path {
    /// Minus the logarithm of the chance that the network gives to its turns.
    surprise: i32,
    /// A bit for each face that it has turned since it last changed axis. Turning one again would merge.
    barred: u8,
    /// The same for the other end of the answer.
    barred_inverted: u8,
}

impl Path {
    fn after(self, turn: Turn, surprise: i32) -> Self {
        let opposite = self.barred & 1 << turn.face().opposite().index();
        Self { surprise, barred: opposite | 1 << turn.face().index(), ..self }
    }

    fn inverted(self) -> Self {
        Self { barred: self.barred_inverted, barred_inverted: self.barred, ..self }
    }
}

/// The 18 ways to extend a path.
#[derive(Clone, Default)]
struct Rating {
    costs: [i32; Turn::COUNT],
    surprises: [i32; Turn::COUNT],
}

impl Rating {
    fn new(path: Path, opinion: &Opinion) -> Self {
        let surprises = opinion.surprises().map(|surprise| path.surprise + surprise);
        let costs = array::from_fn(|turn| match path.barred >> Turn::ALL[turn].face().index() & 1 {
            0 => surprises[turn] + DISTANCE_WEIGHT * opinion.distances[turn],
            _ => SPENT,
        });
        Self { costs, surprises }
    }

    /// The cheapest turn left.
    fn offer(&self, parent: usize) -> Option<Offer> {
        let cost = self.costs.into_iter().min().filter(|&cost| cost != SPENT)?;
        let turn = Turn::ALL[self.costs.iter().position(|&other| other == cost)?];
        Some(Reverse((cost, Link { parent: parent as u32, turn, inverts: false })))
    }
}

/// The positions kept at one depth.
#[derive(Default)]
struct Kept {
    positions: Vec<Position>,
    paths: Vec<Path>,
    steps: Vec<Link>,
}

/// How a pass ended.
pub(super) enum Outcome {
    Solved(Turns),
    Missed,
}

pub(super) struct Beam {
    width: usize,
    longest: usize,
    /// The steps of each earlier depth, from depth 1.
    trail: Vec<Vec<Link>>,
    current: Kept,
    next: Kept,
    /// The ratings of the first so many current positions.
    ratings: Vec<Rating>,
    /// The cheapest turn left to each rated position.
    offers: BinaryHeap<Offer>,
    /// The next positions, each as the least of its images under `symmetries`.
    chosen: HashSet<Position>,
    /// Those, if any, that leave the cube as it is. A pattern would otherwise fill the beam with mirror images.
    symmetries: Vec<usize>,
    /// Every position within this many turns has been looked at.
    exhausted: usize,
}

impl Beam {
    /// Looks for an answer of 2 to `longest` moves, for a position that no single turn solves.
    pub fn new(start: Position, width: usize, longest: usize) -> Self {
        Self {
            width,
            longest,
            trail: Vec::new(),
            current: Kept {
                positions: vec![start, start.inverse()],
                paths: vec![Path::default(); 2],
                steps: Vec::new(),
            },
            next: Kept::default(),
            ratings: Vec::new(),
            offers: BinaryHeap::new(),
            chosen: HashSet::new(),
            symmetries: (1..SYMMETRIES).filter(|&symmetry| start.seen(symmetry) == start).collect(),
            exhausted: 0,
        }
    }

    /// No answer is shorter than this. Until the beam first overflows, it is a complete search.
    pub fn at_least(&self) -> usize {
        self.exhausted + 2
    }

    /// How deep it has gone, counting the part of the current depth that is rated.
    pub fn depth(&self) -> f32 {
        self.trail.len() as f32 + self.ratings.len() as f32 / self.current.positions.len() as f32
    }

    /// Does one burst of work.
    pub fn advance(&mut self, network: &Network, threads: usize) -> Option<Outcome> {
        if self.trail.len() + 2 > self.longest {
            return Some(Outcome::Missed);
        }
        if self.ratings.len() < self.current.positions.len() {
            self.rate(network, threads);
            return None;
        }
        self.choose().map(Outcome::Solved)
    }

    fn rate(&mut self, network: &Network, threads: usize) {
        let first = self.ratings.len();
        let end = self.current.positions.len().min(first + threads * RATINGS_PER_BURST);
        self.ratings.resize(end, Rating::default());
        let share = (end - first).div_ceil(threads);
        let rate = |(part, ratings): (usize, &mut [Rating])| {
            let first = first + part * share;
            network.evaluate(Level::new(), &self.current.positions[first..][..ratings.len()], |place, opinion| {
                ratings[place] = Rating::new(self.current.paths[first + place], &opinion);
            });
        };
        match threads {
            1 => rate((0, &mut self.ratings[first..])),
            _ => self.ratings[first..].par_chunks_mut(share).enumerate().for_each(rate),
        }
        self.offers.extend((first..end).filter_map(|parent| self.ratings[parent].offer(parent)));
    }

    fn choose(&mut self) -> Option<Turns> {
        if self.chosen.is_empty() {
            // Growing a large set would overrun the burst.
            self.chosen.reserve(self.width.min(2 * self.ratings.len() * Turn::COUNT));
        }
        for _ in 0..CHOICES_PER_BURST / (1 + self.symmetries.len()) {
            let full = self.next.positions.len() == self.width;
            let Some(Reverse((_, step))) = self.offers.peek().copied().filter(|_| !full) else {
                self.descend();
                break;
            };
            let (parent, turn) = (step.parent as usize, step.turn);
            let rating = &mut self.ratings[parent];
            rating.costs[turn.index()] = SPENT;
            match rating.offer(parent) {
                Some(offer) => *self.offers.peek_mut().expect("it was just read") = offer,
                None => drop(self.offers.pop()),
            }

            let position = self.current.positions[parent].after(turn);
            let path = self.current.paths[parent].after(turn, rating.surprises[turn.index()]);
            if let Some(last) = position.last_turn() {
                return Some(self.answer(step, last));
            }
            self.keep(position, path, step);
            if self.trail.len() < INVERTING_DEPTHS {
                self.keep(position.inverse(), path.inverted(), Link { inverts: true, ..step });
            }
        }
        None
    }

    fn keep(&mut self, position: Position, path: Path, step: Link) {
        let least = self.symmetries.iter().map(|&symmetry| position.seen(symmetry)).fold(position, Position::min);
        if self.next.positions.len() < self.width && self.chosen.insert(least) {
            self.next.positions.push(position);
            self.next.paths.push(path);
            self.next.steps.push(step);
        }
    }

    fn descend(&mut self) {
        if self.offers.is_empty() && self.exhausted == self.trail.len() {
            self.exhausted += 1;
        }
        self.current = mem::take(&mut self.next);
        self.trail.push(mem::take(&mut self.current.steps));
        self.ratings.clear();
        self.offers.clear();
        self.chosen.clear();
    }

    /// The answer that ends with a step from the current beam, and then the turn `last`.
    fn answer(&self, step: Link, last: Turn) -> Turns {
        let mut steps = vec![step];
        for earlier in self.trail.iter().rev() {
            steps.push(earlier[steps[steps.len() - 1].parent as usize]);
        }
        // The first beam holds the cube and then its inverse.
        let mut end = steps[steps.len() - 1].parent as usize;
        let mut ends = [Turns::default(), Turns::default()];
        for step in steps.into_iter().rev() {
            ends[end].0.push(step.turn);
            end ^= usize::from(step.inverts);
        }
        ends[end].0.push(last);
        Turns([&ends[0][..], &ends[1].inverse()].concat()).merged()
    }
}
