//! Fills the endings and the signposts by walking away from the goal of phase 1 in every way.
//!
//! Wherever a walk reaches a state that is its own representative, the way back is an ending. One turn further on, the
//! way back is a signpost.

use rayon::prelude::*;
use rubik_cube::Turn;

use super::breadth_first::Phase;
use super::endings::{self, Bucket, Ending};
use super::move_masks::{self, Post};
use super::{Coset, Endings, MoveMasks, Path, PhaseOne, departures};
use crate::BadTable;
use crate::turn_set::TurnSet;

/// How many of a walk's turns are made in one unit of work.
const UNIT_DEPTH: usize = 4;

/// How many units a thread does in a slice.
const SLICE: usize = 16;

pub(super) struct Walks {
    longest: usize,
    /// Beginnings of walks, each with how far to continue it. The last is done first.
    units: Vec<(Vec<Turn>, usize)>,
    total: usize,
}

impl Walks {
    pub fn new(longest: usize) -> Self {
        let shared = longest.saturating_sub(UNIT_DEPTH);
        let (mut units, mut beginnings) = (Vec::new(), vec![Vec::new()]);
        for length in 0..shared {
            units.extend(beginnings.iter().map(|made| (made.clone(), length)));
            let extend = |made: Vec<Turn>| departures(&made).map(move |turn| [&made[..], &[turn]].concat());
            beginnings = beginnings.into_iter().flat_map(extend).collect();
        }
        units.extend(beginnings.into_iter().map(|made| (made, longest)));
        units.reverse();
        Self { longest, total: units.len(), units }
    }

    /// Does a slice of the work, and returns the part of the whole that is done. `posts` may be empty.
    pub fn advance(&mut self, one: &PhaseOne, buckets: &mut [Bucket], posts: &mut [u64]) -> Result<f32, BadTable> {
        let batch = self.units.split_off(self.units.len().saturating_sub(SLICE * rayon::current_num_threads()));
        let walk_unit = |(made, longest): (Vec<Turn>, usize)| {
            let has_posts = !posts.is_empty() && longest == self.longest;
            let mut walk = Walk { one, made, longest, has_posts, endings: Vec::new(), posts: Vec::new() };
            walk.visit(follow(one, Coset::GOAL, walk.made.iter().copied()));
            (walk.endings, walk.posts)
        };
        let (new_endings, new_posts): (Vec<_>, Vec<_>) = batch.into_par_iter().rev().map(walk_unit).unzip();
        endings::insert(buckets, &new_endings);
        if !posts.is_empty() {
            move_masks::insert(posts, &new_posts);
        }
        if self.units.is_empty() {
            check(one, Endings(buckets), (!posts.is_empty()).then_some(MoveMasks(posts)), self.longest)?;
        }
        Ok(1.0 - self.units.len() as f32 / self.total as f32)
    }
}

/// One unit of work.
struct Walk<'a> {
    one: &'a PhaseOne,
    made: Vec<Turn>,
    longest: usize,
    has_posts: bool,
    endings: Vec<Ending>,
    posts: Vec<Post>,
}

impl Walk<'_> {
    fn visit(&mut self, coset: Coset) {
        let (one, length) = (self.one, self.made.len());
        let children = one.children(coset);
        if one.is_standard(coset) {
            let back = self.made.iter().rev().fold(Path::EMPTY, |path, turn| path.then(turn.inverse()));
            self.endings.push((one.key(coset), back.0));
            if let Some(last) = self.made.last().filter(|_| self.has_posts && length == self.longest) {
                for turn in !TurnSet::of_face(last.face()) {
                    for view in one.views(children(turn)) {
                        self.posts.push((one.key_through(children(turn), view) as u32, one.seen(view, turn.inverse())));
                    }
                }
            }
        }
        if length < self.longest {
            for turn in departures(&self.made) {
                if length + 1 < self.longest || one.is_standard(children(turn)) {
                    self.made.push(turn);
                    self.visit(children(turn));
                    self.made.pop();
                }
            }
        }
    }
}

fn follow(one: &PhaseOne, coset: Coset, turns: impl Iterator<Item = Turn>) -> Coset {
    turns.fold(coset, |coset, turn| one.children(coset)(turn))
}

/// Checks that nearly every random walk has an ending that leads back to the goal, and a signpost one turn further on.
pub(super) fn check(
    one: &PhaseOne,
    endings: Endings,
    signposts: Option<MoveMasks>,
    length: usize,
) -> Result<(), BadTable> {
    let mut random = fastrand::Rng::with_seed(0);
    let leads_back = |_: &usize| {
        let mut made = Vec::new();
        while made.len() <= length {
            let mut turns = departures(&made);
            made.extend(turns.nth(random.u32(..turns.0.count_ones()) as usize));
        }
        let coset = follow(one, Coset::GOAL, made[..length].iter().copied());
        let (beyond, back) = (one.children(coset)(made[length]), made[length].inverse());
        signposts.is_none_or(|signposts| one.signposted(beyond, signposts.read(one.key(beyond))).has(back))
            && endings
                .find(one.key(coset), length)
                .any(|path| follow(one, coset, Endings::turns(one, coset, path)) == Coset::GOAL)
    };
    match (0..1_000).filter(leads_back).count() {
        900.. => Ok(()),
        found => Err(BadTable(format!("only {found} of 1,000 states near the goal have a way back"))),
    }
}
