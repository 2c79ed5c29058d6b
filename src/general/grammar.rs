//! Which moves may follow which.
//!
//! The search advances by steps. A step is one turn, or in an axial metric some turns about one axis, after any change
//! of hold that the moves allow. So every step costs something, and a sequence costs the sum of its steps.
//!
//! Only neighbouring moves are compared here. That leaves out most sequences that are not answers and none that are,
//! and [`super::rule`] decides on the rest.

use rubik_cube::{Layers, Metric, Move, MoveSet};
use rubik_tables::packed::Packed;

use super::position::{effect, then};

/// No answer that costs more than this is looked for. The hardest cubes cost about half as much in any layers.
pub const MOST_COST: usize = 100;

/// The state of the search before its first step, which any step may follow.
pub const START: u8 = 0;

/// A step, as a transition of the [`Automaton`].
#[derive(Clone, Copy)]
pub struct Transition {
    pub effect: Packed,
    pub cost: u8,
    /// The state that it leads to.
    pub state: u8,
    /// Its place in [`Grammar::spellings`].
    pub index: u16,
}

/// For each state, the steps that may come next, in the order that answers are listed in.
pub type Automaton = Vec<Vec<Transition>>;

/// One of the allowed moves. Its masks have a bit for each of them.
pub struct Letter {
    pub movement: Move,
    pub effect: Packed,
    /// The moves that it commutes with.
    pub commuting: u64,
    /// The moves with which it makes one allowed move, or none.
    pub merging: u64,
}

pub struct Grammar {
    /// The allowed moves, in the order that commuting ones are written in.
    pub letters: Vec<Letter>,
    /// The moves of each step, as places in `letters`.
    pub spellings: Vec<Vec<u8>>,
    /// The steps from the start.
    pub forward: Automaton,
    /// The same steps undone, from the goal.
    pub backward: Automaton,
    /// The highest cost of a step.
    pub dearest: u8,
    /// How many sequences there are within each cost.
    pub sequences_within: Vec<f64>,
}

impl Grammar {
    pub fn new(moves: MoveSet, metric: Metric) -> Self {
        let letters = letters(moves, metric);
        let spellings = spellings(&letters, metric);
        let step = |index: usize, is_undone: bool| {
            let mut moves: Vec<_> = spellings[index].iter().map(|&it| letters[usize::from(it)].movement).collect();
            if is_undone {
                moves = moves.iter().rev().map(|movement| movement.inverse()).collect();
            }
            let effect_of = |movement| match letters.iter().find(|letter| letter.movement == movement) {
                Some(letter) => letter.effect,
                None => effect(movement),
            };
            let effect = moves.iter().fold(Packed::SOLVED, |sum, &movement| then(sum, effect_of(movement)));
            Transition { effect, cost: metric.cost(&moves) as u8, state: START, index: index as u16 }
        };
        // Turns about one axis that were made together are one step, and so are never neighbours as two.
        let may_join = |last: u8, first: u8| {
            may_follow(&letters, last, first) && !(metric.is_axial() && share_axis(&letters, last, first))
        };
        let [forward, backward] = [false, true].map(|is_undone| {
            let steps = (0..spellings.len()).map(|index| step(index, is_undone)).collect();
            let ends = |step: &Transition| {
                let spelling = &spellings[usize::from(step.index)];
                let (first, last) = (spelling[0], spelling[spelling.len() - 1]);
                if is_undone { (last, first) } else { (first, last) }
            };
            let successors =
                |end| mask(letters.len(), |it| if is_undone { may_join(it, end) } else { may_join(end, it) });
            automaton(steps, &ends, &successors)
        });
        let dearest = forward[usize::from(START)].iter().map(|step| step.cost).max().unwrap_or(1);
        Self { sequences_within: count_sequences(&forward), letters, spellings, forward, backward, dearest }
    }
}

fn mask(count: usize, has: impl Fn(u8) -> bool) -> u64 {
    (0..count as u8).filter(|&letter| has(letter)).fold(0, |mask, letter| mask | 1 << letter)
}

fn letters(moves: MoveSet, metric: Metric) -> Vec<Letter> {
    let is_rotation = |movement: &Move| movement.layers == Layers::All;
    let ordered = moves.iter().filter(is_rotation).chain(moves.iter().filter(|movement| !is_rotation(movement)));
    let mut letters: Vec<_> =
        ordered.map(|movement| Letter { movement, effect: effect(movement), commuting: 0, merging: 0 }).collect();
    for first in 0..letters.len() {
        for next in 0..letters.len() {
            let [one, other] = [letters[first].effect, letters[next].effect];
            let both = then(one, other);
            // M2 commutes with E2 too, but in an axial metric their order changes the cost of their neighbours.
            if both == then(other, one) && (!metric.is_axial() || share_axis(&letters, first as u8, next as u8)) {
                let merges = both == Packed::SOLVED || letters.iter().any(|letter| letter.effect == both);
                letters[first].commuting |= 1 << next;
                letters[first].merging |= u64::from(merges) << next;
            }
        }
    }
    letters
}

fn share_axis(letters: &[Letter], first: u8, next: u8) -> bool {
    let axis = |letter: u8| letters[usize::from(letter)].movement.turn.face().index() % 3;
    axis(first) == axis(next)
}

/// Neighbours must not merge, and if they commute then one of their two orders is enough.
fn may_follow(letters: &[Letter], last: u8, next: u8) -> bool {
    let Letter { commuting, merging, .. } = letters[usize::from(last)];
    merging >> next & 1 == 0 && (commuting >> next & 1 == 0 || last < next)
}

fn spellings(letters: &[Letter], metric: Metric) -> Vec<Vec<u8>> {
    let rotations = letters.iter().filter(|letter| letter.movement.layers == Layers::All).count() as u8;
    let can_extend = |word: &[u8], next| word.last().is_none_or(|&last| may_follow(letters, last, next));
    // Each change of hold is written in one way, with the fewest rotations.
    let (mut holds, mut visited) = (vec![(Packed::SOLVED, Vec::new())], 0);
    while let Some((hold, word)) = holds.get(visited).cloned() {
        for next in (0..rotations).filter(|&next| can_extend(&word, next)) {
            let rotated = then(hold, letters[usize::from(next)].effect);
            if holds.iter().all(|(known, _)| *known != rotated) {
                holds.push((rotated, [&word[..], &[next]].concat()));
            }
        }
        visited += 1;
    }
    let turns = rotations..letters.len() as u8;
    let mut spellings = Vec::new();
    for (_, word) in &holds {
        let mut pending: Vec<_> = turns.clone().filter(|&it| can_extend(word, it)).map(|it| vec![it]).rev().collect();
        while let Some(together) = pending.pop() {
            let joins = |&next: &u8| {
                metric.is_axial()
                    && together.iter().all(|&it| share_axis(letters, it, next) && may_follow(letters, it, next))
            };
            pending.extend(turns.clone().rev().filter(joins).map(|next| [&together[..], &[next]].concat()));
            spellings.push([&word[..], &together].concat());
        }
    }
    spellings
}

/// `ends` gives the letters that a step begins and ends with, and `successors` those that may follow a letter. A state
/// is a set of letters that may come next.
fn automaton(
    mut steps: Vec<Transition>,
    ends: &dyn Fn(&Transition) -> (u8, u8),
    successors: &dyn Fn(u8) -> u64,
) -> Automaton {
    let mut states = vec![u64::MAX];
    for step in &mut steps {
        let allowed = successors(ends(step).1);
        step.state = states.iter().position(|&state| state == allowed).unwrap_or_else(|| {
            states.push(allowed);
            states.len() - 1
        }) as u8;
    }
    let allowed_in = |state: &u64| steps.iter().filter(|step| state >> ends(step).0 & 1 == 1).copied().collect();
    states.iter().map(allowed_in).collect()
}

fn count_sequences(automaton: &Automaton) -> Vec<f64> {
    // How many sequences can follow each state, for each cost that they may reach.
    let mut counts: Vec<Vec<f64>> = Vec::new();
    for cost in 0..=MOST_COST + 1 {
        let through = |step: &Transition| {
            cost.checked_sub(step.cost.into()).map_or(0.0, |left| counts[left][usize::from(step.state)])
        };
        counts.push(automaton.iter().map(|steps| 1.0 + steps.iter().map(through).sum::<f64>()).collect());
    }
    counts.iter().map(|by_state| by_state[usize::from(START)]).collect()
}
