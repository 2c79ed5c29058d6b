//! Which looks are of the same face.
//!
//! No one threshold can say: the light may change a face more than red differs from orange. So several groupings are
//! proposed, from loose to strict, and whether their six faces make a cube decides between them.

use std::array;

use rubik_cube::scan::{Evidence, Joint, Shade};

use crate::look::{Comparison, Look, difference, strength};

/// The usual distance within which two looks are of one face.
pub(crate) const SAME_FACE: f32 = 2.6;
/// The distance within which they may still be, under glare or fingers.
const SIMILAR: f32 = 4.0;
/// The distances that are tried, in order. The last keeps every look apart.
pub(crate) const TOLERANCES: [f32; 6] = [SAME_FACE, 1.6, SIMILAR, 0.9, 0.4, 0.0];
/// A look this far from every face is at odds with them. Turning a layer changes two or three stickers of a face.
const AT_ODDS: f32 = 1.9;
/// A face needs this much weight to count, which is more than one frame of film has.
const LEAST_WEIGHT: f32 = 0.6;

/// The looks at one face.
#[derive(Clone)]
pub(crate) struct Group {
    /// What they say together.
    pub face: Look,
    /// The place of each among all the looks, and how it compares with the face.
    members: Vec<(usize, Comparison)>,
}

/// Everything that has been seen. The joints join looks.
#[derive(Clone, Copy)]
pub(crate) struct Looks<'a> {
    pub looks: &'a [Look],
    pub joints: &'a [Joint],
}

impl Looks<'_> {
    /// Puts each look with the nearest face within `tolerance`, starting with the best looks. The heaviest come first.
    pub fn groups(&self, tolerance: f32) -> Vec<Group> {
        let quality = |&at: &usize| {
            let Look { shades, trust, weight, .. } = self.looks[at];
            weight.min(1.0)
                * shades.into_iter().zip(trust).map(|(shade, trust)| (strength(shade) + 10.0) * trust).sum::<f32>()
        };
        let mut order: Vec<usize> = (0..self.looks.len()).collect();
        order.sort_by(|one, other| quality(other).total_cmp(&quality(one)));
        let mut groups: Vec<Group> = Vec::new();
        for at in order {
            let look = &self.looks[at];
            let open = groups.iter_mut().filter(|group| !self.was_seen_beside(at, group));
            let nearest = open.map(|group| (group.face.compare(look), group));
            match nearest.min_by(|(one, _), (other, _)| one.distance.total_cmp(&other.distance)) {
                Some((comparison, group)) if comparison.distance < tolerance => {
                    group.members.push((at, comparison));
                    let aligned = group.members.iter().map(|&(at, comparison)| self.looks[at].aligned(comparison));
                    group.face = Look::consensus(&aligned.collect::<Vec<_>>());
                }
                _ => {
                    let face = Look::consensus(array::from_ref(look));
                    groups.push(Group { face, members: vec![(at, look.compare(look))] });
                }
            }
        }
        groups.retain(|group| group.face.weight >= LEAST_WEIGHT);
        groups.sort_by(|one, other| standing(other).total_cmp(&standing(one)));
        groups
    }

    /// The look that would be missed least: a light, old one that has many others like it.
    pub fn most_spare(&self) -> usize {
        let latest = self.looks.iter().map(|look| look.time).max().unwrap_or(0);
        let mut lightest: Vec<usize> = (0..self.looks.len()).collect();
        let worth = |&at: &usize| self.looks[at].weight / (200.0 + (latest - self.looks[at].time) as f32);
        lightest.sort_by(|one, other| worth(one).total_cmp(&worth(other)));
        let is_spare = |&at: &usize| {
            let alike = self.looks.iter().filter(|other| other.compare(&self.looks[at]).distance < SAME_FACE);
            self.looks[at].weight < LEAST_WEIGHT && self.looks[at].time + 100 < latest || alike.take(5).count() == 5
        };
        lightest.iter().copied().find(is_spare).unwrap_or(lightest[0])
    }

    /// Whether a look was in one picture with a member of a group, and so shows another face.
    fn was_seen_beside(&self, look: usize, group: &Group) -> bool {
        let is_beside = |&(member, _): &(usize, Comparison)| {
            self.joints.iter().any(|joint| joint.sides == [look, member] || joint.sides == [member, look])
        };
        group.members.iter().any(is_beside)
    }

    /// The joints between some groups, which they call by their places.
    pub fn joints_between(&self, groups: &[&Group]) -> Vec<Joint> {
        // The group of each look, and its turn. A look that suits two faces says nothing about where either is.
        let place = |look: usize| {
            let member = |group: &Group| group.members.iter().find(|(at, _)| *at == look).map(|&(_, found)| found);
            let (side, found) = groups.iter().enumerate().find_map(|(side, group)| Some((side, member(group)?)))?;
            let is_near = |group: &Group| {
                member(group).is_none() && group.face.compare(&self.looks[look]).distance < 2.0 * found.distance
            };
            (!groups.iter().any(|group| is_near(group))).then_some((side, found.quarters))
        };
        let places: Vec<_> = (0..self.looks.len()).map(place).collect();
        let mut joints = Vec::new();
        for joint in self.joints {
            if let [Some(one), Some(other)] = joint.sides.map(|look| places[look]) {
                let edges = [(joint.edges[0] + 4 - one.1) % 4, (joint.edges[1] + 4 - other.1) % 4];
                add_joint(&mut joints, Joint { sides: [one.0, other.0], edges, weight: joint.weight });
            }
        }
        joints
    }

    /// What six groups say about the cube.
    pub fn evidence(&self, six: &[&Group; 6]) -> Evidence {
        Evidence {
            shades: array::from_fn(|at| six[at / 9].face.shades[at % 9]),
            trust: array::from_fn(|at| six[at / 9].face.trust[at % 9]),
            joints: self.joints_between(six),
        }
    }

    /// Whether more than stray looks show something other than these faces, and not only before all were seen.
    /// That is the mark of a second cube, or of a layer that was turned.
    pub fn contradict(&self, six: &[&Group; 6]) -> bool {
        let since = six.iter().map(|group| group.face.time).min().unwrap_or(0);
        // A sticker that the looks dispute has lost its trust, and the dispute must not excuse itself.
        let faces = six.map(|group| Look { trust: [1.0; 9], ..group.face });
        let (mut all, mut other) = (0.0, 0.0);
        for look in self.looks.iter().filter(|look| look.is_certain && look.time >= since) {
            all += look.weight;
            if faces.iter().all(|face| face.compare(look).distance > AT_ODDS) {
                other += look.weight;
            }
        }
        other > 0.12 * all
    }
}

/// A face that could be a window gives way to any that could not.
fn standing(group: &Group) -> f32 {
    group.face.weight.min(if group.face.is_certain { f32::INFINITY } else { LEAST_WEIGHT })
}

/// The ways to choose six of the groups: the heaviest, those whose centres differ most, and the latest.
pub(crate) fn choices(groups: &[Group]) -> Vec<[&Group; 6]> {
    let heaviest: Vec<&Group> = groups.iter().collect();
    let mut distinct: Vec<&Group> = groups.iter().take(9).collect();
    while distinct.len() > 6 {
        let nearest =
            |&at: &usize| distinct[..at].iter().map(|other| centres_apart(distinct[at], other)).fold(1e9, f32::min);
        distinct.remove((1..distinct.len()).min_by(|one, other| nearest(one).total_cmp(&nearest(other))).unwrap_or(0));
    }
    let mut latest = heaviest.clone();
    latest.sort_by_key(|group| u32::MAX - group.face.time);
    let sixes = [heaviest, distinct, latest].into_iter().filter_map(|groups| groups.first_chunk().copied());
    sixes.filter(|six| !has_repeat(six)).collect()
}

fn centres_apart(one: &Group, other: &Group) -> f32 {
    strength(one.face.shades[4] - other.face.shades[4])
}

/// Whether two of the groups are plainly one face.
fn has_repeat(six: &[&Group; 6]) -> bool {
    let is_repeat = |one: &Group, other: &Group| {
        let comparison @ Comparison { distance, .. } = one.face.compare(&other.face);
        let is_same_centre = difference(comparison.unlit(other.face.shades[4]), one.face.shades[4]) < 0.2;
        // A change of light could hide another colour only on a face that has few colours to show it up.
        let unlike = |shade: Shade| one.face.shades.iter().filter(|&&other| strength(shade - other) > 10.0).count();
        let is_varied = one.face.shades.iter().all(|&shade| unlike(shade) > 4);
        distance < SIMILAR && (centres_apart(one, other) < 1.5 || is_varied && is_same_centre)
    };
    (0..6).any(|at| six[..at].iter().any(|other| is_repeat(six[at], other)))
}

/// Which looks six groups hold, in a form that is the same for the same choice.
pub(crate) fn signature(six: &[&Group; 6]) -> [u64; 6] {
    let mut sets = six.map(|group| group.members.iter().map(|(at, _)| 1 << at).sum());
    sets.sort_unstable();
    sets
}

/// Adds a joint to a list, or its weight to the same one there. The result is whether that told anything new.
pub(crate) fn add_joint(joints: &mut Vec<Joint>, mut joint: Joint) -> bool {
    if joint.sides[0] > joint.sides[1] {
        joint.sides.reverse();
        joint.edges.reverse();
    }
    match joints.iter_mut().find(|known| (known.sides, known.edges) == (joint.sides, joint.edges)) {
        Some(known) if known.weight >= 1.0 => return false,
        Some(known) => known.weight = (known.weight + joint.weight).min(1.0),
        None => joints.push(joint),
    }
    true
}
