//! Whether some moves can reach a goal at all, decided from the group that they generate.
//!
//! Schreier and Sims's stabiliser chain splits every element of the group into one choice for each slot in turn. When
//! all the pieces differ, at most one choice fills a slot as the goal does. When some look alike there are several,
//! and each is tried, unless the orbits of the moves that are left show that it leads nowhere.

use std::array;
use std::collections::BTreeSet;
use std::ops::Range;

use rubik_tables::filter::hash;
use rubik_tables::packed::Packed;

use super::position::{CENTRES, CORNERS, PIECE, Position, TWIST, UNORIENTED, after, then};

/// The slots of the edges, of the corners and of the centres.
const KINDS: [Range<usize>; 3] = [0..12, CORNERS..CENTRES, CENTRES..CENTRES + 6];

/// Whether some product of `generators` takes `start` to `end`.
pub fn connects(generators: &[Packed], start: Position, end: Position) -> bool {
    // The edges and the corners are tried alone first. If only one kind is at fault, that finds it out without going
    // through every way to place the other.
    [KINDS[0].clone(), KINDS[1].clone(), 0..0].into_iter().all(|ignored| {
        let [start, end] = [start, end].map(|Position(mut bytes)| {
            bytes[ignored.clone()].fill(UNORIENTED);
            Position(bytes)
        });
        start == end || Chain::new(generators, end).leads(0, start, end, &mut BTreeSet::new())
    })
}

fn slots() -> impl Iterator<Item = usize> {
    KINDS.into_iter().flatten()
}

/// The amounts by which the piece in a slot can be turned.
fn twists(slot: usize) -> impl Iterator<Item = u8> {
    (0..orientations(slot)).map(|turned| turned * TWIST)
}

fn orientations(slot: usize) -> u8 {
    if slot < CORNERS {
        2
    } else if slot < CENTRES {
        3
    } else {
        1
    }
}

/// The byte of a piece that is turned further in its slot.
fn twisted(slot: usize, byte: u8, twist: u8) -> u8 {
    if byte & UNORIENTED == 0 { (byte + twist) % (orientations(slot) * TWIST) } else { byte }
}

/// The slot that a byte of an effect, at `slot`, takes its piece from.
fn source(slot: usize, byte: u8) -> usize {
    slot / CORNERS * CORNERS + usize::from(byte & PIECE)
}

fn bytes(effect: Packed) -> [u8; 32] {
    bytemuck::must_cast(effect)
}

fn inverse(effect: Packed) -> Packed {
    let mut inverse = bytes(effect);
    for slot in slots() {
        let byte = bytes(effect)[slot];
        let back = orientations(slot) * TWIST - (byte & !PIECE);
        inverse[source(slot, byte)] = twisted(slot, (slot % CORNERS) as u8, back);
    }
    bytemuck::must_cast(inverse)
}

/// The sets of squares that some moves mix. A square is a slot and a twist, and is given the least square of its set.
pub struct Orbits([u8; 96]);

impl Orbits {
    pub fn new(generators: &[Packed]) -> Self {
        let (mut least, mut is_settled) = (array::from_fn(|square| square as u8), false);
        while !is_settled {
            is_settled = true;
            for (effect, slot) in generators.iter().flat_map(|&effect| slots().map(move |slot| (effect, slot))) {
                for twist in twists(slot) {
                    let from = twisted(slot, bytes(effect)[slot], twist);
                    let (here, there) = (square(slot, twist), square(source(slot, from), from));
                    if least[there] < least[here] {
                        (least[here], is_settled) = (least[there], false);
                    }
                }
            }
        }
        Self(least)
    }

    /// A digest of what the squares of each orbit show, in any order. No move changes it.
    pub fn invariant(&self, position: Position) -> u64 {
        let mut sum = 0u64;
        for slot in slots() {
            for twist in twists(slot) {
                let fact = u64::from_le_bytes([
                    self.0[square(slot, twist)],
                    twisted(slot, position.0[slot], twist),
                    1,
                    0,
                    0,
                    0,
                    0,
                    0,
                ]);
                sum = sum.wrapping_add(hash(hash(fact).rotate_left(29)).rotate_left(29));
            }
        }
        sum
    }
}

fn square(slot: usize, twist: u8) -> usize {
    3 * slot + usize::from(twist / TWIST)
}

/// The part of the group that leaves the slots of the earlier links alone.
struct Link {
    slot: usize,
    generators: Vec<Packed>,
    /// One element, and its inverse, for each way to fill the slot.
    choices: Vec<(Packed, Packed)>,
}

struct Chain {
    links: Vec<Link>,
    /// Those of each link's generators.
    orbits: Vec<Orbits>,
}

impl Chain {
    /// Takes first the slots that the fewest pieces can fill as `end` has them.
    fn new(generators: &[Packed], end: Position) -> Self {
        let fillers = |slot: usize| {
            let is_alike = |&other: &usize| source(other, end.0[other]) == source(slot, end.0[slot]);
            slots().filter(is_alike).count() * if end.0[slot] & UNORIENTED == 0 { 1 } else { orientations(slot).into() }
        };
        let ordered = (1..=24).flat_map(|count| slots().filter(move |&slot| fillers(slot) == count));
        let link = |slot| Link { slot, generators: Vec::new(), choices: vec![(Packed::SOLVED, Packed::SOLVED)] };
        let mut chain = Self { links: ordered.map(link).collect(), orbits: Vec::new() };
        generators.iter().for_each(|&generator| chain.add_generator(0, generator));
        chain.orbits = chain.links.iter().map(|link| Orbits::new(&link.generators)).collect();
        chain
    }

    /// What is left of an element when the link's choice for its slot is undone, if the link has that choice.
    fn reduced(&self, link: usize, element: Packed) -> Option<Packed> {
        let Link { slot, choices, .. } = &self.links[link];
        let (_, undo) = choices.iter().find(|(choice, _)| bytes(*choice)[*slot] == bytes(element)[*slot])?;
        Some(then(*undo, element))
    }

    /// This and [`Self::add_element`] are Knuth's form of the algorithm.
    fn add_generator(&mut self, link: usize, generator: Packed) {
        if (link..self.links.len()).try_fold(generator, |left, link| self.reduced(link, left)).is_none() {
            self.links[link].generators.push(generator);
            for choice in 0..self.links[link].choices.len() {
                self.add_element(link, then(generator, self.links[link].choices[choice].0));
            }
        }
    }

    fn add_element(&mut self, link: usize, element: Packed) {
        match self.reduced(link, element) {
            Some(Packed::SOLVED) => {}
            Some(left) => self.add_generator(link + 1, left),
            None => {
                self.links[link].choices.push((element, inverse(element)));
                for generator in 0..self.links[link].generators.len() {
                    self.add_element(link, then(self.links[link].generators[generator], element));
                }
            }
        }
    }

    /// Whether the links from this one on can take `position` to `end`.
    fn leads(&self, link: usize, position: Position, end: Position, tried: &mut BTreeSet<(usize, [u8; 32])>) -> bool {
        if position == end {
            return true;
        }
        let (Some(Link { slot, choices, .. }), Some(orbits)) = (self.links.get(link), self.orbits.get(link)) else {
            return false;
        };
        let next = choices.iter().map(|&(choice, _)| after(position, choice));
        orbits.invariant(position) == orbits.invariant(end)
            && tried.insert((link, position.0))
            && next.filter(|next| next.0[*slot] == end.0[*slot]).any(|next| self.leads(link + 1, next, end, tried))
    }
}
