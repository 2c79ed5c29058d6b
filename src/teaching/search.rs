//! The A* search that serves every stage.
//!
//! A state is the squares that a stage's marks are on, and nothing else. Of the cheapest paths the search returns
//! the first in the order of its actions, so the same situation always gets the same path.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use rubik_cube::geometry::Matrix;
use rubik_cube::{Face, Sticker, Turn, Turns};

use super::held::{HeldCube, all_squares};
use super::rules::{Objective, Sequence, StageRules};

/// What recalling a sequence costs, in turns. It makes one long sequence cheaper than two short ones.
const RECALL: u8 = 16;

/// Stands for a mark that is not followed. No turn moves a centre.
const IGNORED: Sticker = Sticker::on(Face::U, 1, 1);

/// The square that each mark is on. The last layer has the most marks: eight.
type State = [Sticker; 8];

/// One thing that a stage allows: a single turn, or a sequence made from one of the four sides.
pub struct Action {
    /// The sequence, unless it is a single turn.
    pub sequence: Option<&'static Sequence>,
    /// The rotation that takes the front to the side from which the sequence is made.
    pub side: Matrix,
    /// Its turns.
    pub turns: Turns,
    /// Where it takes each square.
    destinations: [Sticker; Sticker::COUNT],
    /// A bit for each square. It is allowed only while a mark is on one of these.
    needs: u64,
}

impl Action {
    fn new(sequence: Option<&'static Sequence>, turns: &[Turn], side: Matrix, needs: u64) -> Self {
        let turns: Turns = turns.iter().map(|turn| turn.transformed(side)).collect();
        let destinations = turns.iter().fold(all_squares(), |squares, &turn| squares.map(|at| at.after(turn)));
        Self { sequence, side, turns, destinations, needs }
    }

    fn cost(&self) -> u8 {
        self.turns.len() as u8 + self.sequence.map_or(0, |_| RECALL)
    }

    fn is_allowed(&self, state: State) -> bool {
        state.iter().any(|square| self.needs >> square.index() & 1 == 1)
    }
}

/// A cheapest way to a goal. The better of two routes is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    cost: u16,
    path: Path,
    /// Where the marks start, in order. It decides between two ways to hold the same pattern.
    pattern: State,
}

/// Up to 16 actions, a byte each from the most significant, so that paths compare as words do in a dictionary.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Path(u128);

impl Path {
    fn then(self, action: usize) -> Self {
        let free_bytes = self.0.trailing_zeros() / 8;
        Self(self.0 | (action as u128 + 1) << (8 * (free_bytes - 1)))
    }

    fn actions(self) -> impl Iterator<Item = usize> {
        self.0.to_be_bytes().into_iter().map_while(|byte| usize::from(byte).checked_sub(1))
    }
}

/// The exact cost of taking two marks to the goal from any two squares, whatever happens to the others.
///
/// No path for all the marks costs less, and for a stage with one or two marks it is the whole answer.
struct Distances {
    marks: [usize; 2],
    costs: Vec<[u8; Sticker::COUNT]>,
}

impl Distances {
    /// Spreads outwards from the goals. Each of `undo` is an action's cost, and where it takes each square from.
    fn new(marks: [usize; 2], goals: &[[Sticker; 2]], undo: &[(u8, [Sticker; Sticker::COUNT])]) -> Self {
        let mut costs = vec![[u8::MAX; Sticker::COUNT]; Sticker::COUNT];
        let mut improved = VecDeque::from(goals.to_vec());
        for [first, second] in goals {
            costs[first.index()][second.index()] = 0;
        }
        while let Some(squares) = improved.pop_front() {
            let onwards = costs[squares[0].index()][squares[1].index()];
            for (cost, sources) in undo {
                let [first, second] = squares.map(|square| sources[square.index()]);
                let (known, cost) = (&mut costs[first.index()][second.index()], onwards.saturating_add(*cost));
                if cost < *known {
                    *known = cost;
                    improved.push_back([first, second]);
                }
            }
        }
        Self { marks, costs }
    }

    fn cost(&self, state: &State) -> u8 {
        self.costs[state[self.marks[0]].index()][state[self.marks[1]].index()]
    }
}

/// A stage, ready to search.
pub struct StageSearch {
    /// The stage.
    pub rules: &'static StageRules,
    /// Where its marks belong.
    pub homes: Vec<Sticker>,
    actions: Vec<Action>,
    distances: Vec<Distances>,
}

impl StageSearch {
    /// Works out the stage's actions and distances.
    pub fn new(rules: &'static StageRules) -> Self {
        let (homes, actions) = (rules.homes(), actions(rules));
        let distances = distances(rules.goal, &homes, &actions);
        Self { rules, homes, actions, distances }
    }

    /// The marks that the goal is about. Any others only have to be kept.
    pub fn subjects(&self) -> &[Sticker] {
        if self.rules.goal == Objective::OneMore { &self.homes[..1] } else { &self.homes }
    }

    /// Whether the goal holds with the cube held this way.
    pub fn is_met(&self, held: &HeldCube) -> bool {
        self.subjects().iter().all(|&home| match self.rules.goal {
            Objective::OnTop => held.square_of(home).face() == Face::U,
            _ => held.is_home(home),
        })
    }

    /// The cheapest way to the goal.
    ///
    /// # Panics
    /// If the earlier stages are unfinished, for then the actions may not reach it.
    pub fn route(&self, held: &HeldCube) -> Route {
        let mut start = [IGNORED; _];
        for (square, &home) in start.iter_mut().zip(&self.homes) {
            if self.subjects().contains(&home) || held.is_home(home) {
                *square = held.square_of(home);
            }
        }
        let (cost, path) = self.search(start).expect("a stage's actions reach its goal");
        start.sort();
        Route { cost, path, pattern: start }
    }

    /// What a route does, in order.
    pub fn actions(&self, route: Route) -> Vec<&Action> {
        route.path.actions().map(|index| &self.actions[index]).collect()
    }

    fn search(&self, start: State) -> Option<(u16, Path)> {
        let is_followed = |table: &&Distances| table.marks.iter().all(|&mark| start[mark] != IGNORED);
        let tables: Vec<_> = self.distances.iter().filter(is_followed).collect();
        let estimate = |state: &State| u16::from(tables.iter().map(|table| table.cost(state)).max().unwrap_or(0));

        // No action lowers the estimate by more than it costs, so a state first leaves the heap by its best path.
        let mut open = BinaryHeap::from([Reverse((estimate(&start), Path::default(), 0, start))]);
        let mut closed = HashSet::new();
        while let Some(Reverse((total, path, spent, state))) = open.pop() {
            if total == spent {
                return Some((total, path));
            }
            if !closed.insert(state.map(|square| square.index() as u8)) {
                continue;
            }
            for (index, action) in self.actions.iter().enumerate().filter(|(_, action)| action.is_allowed(state)) {
                let next = state.map(|square| action.destinations[square.index()]);
                let spent = spent + u16::from(action.cost());
                if next != state {
                    open.push(Reverse((spent + estimate(&next), path.then(index), spent, next)));
                }
            }
        }
        None
    }
}

/// Everything that a stage allows, best liked first: its sequences from the front, from the other sides, then turns.
fn actions(rules: &'static StageRules) -> Vec<Action> {
    let sequences: Vec<_> = rules.sequences.iter().map(|sequence| (sequence, sequence.turns())).collect();
    let mut actions = Vec::new();
    for side in Matrix::rotations().filter(|&side| Face::U.transformed(side) == Face::U) {
        let fetches = rules.goal == Objective::Slot && side != Matrix::IDENTITY;
        let needs = if fetches { slot_squares(side) } else { u64::MAX };
        actions.extend(sequences.iter().map(|(sequence, turns)| Action::new(Some(sequence), turns, side, needs)));
    }
    let turns = rules.faces.iter().flat_map(|&face| [1, 3, 2].map(|quarters| Turn::new(face, quarters)));
    actions.extend(turns.map(|turn| Action::new(None, &[turn], Matrix::IDENTITY, u64::MAX)));
    assert!(actions.len() <= usize::from(u8::MAX), "a path has a byte for each action");
    actions
}

/// A bit for each square of the bottom corner and the middle edge that are at the front right, seen from `side`.
fn slot_squares(side: Matrix) -> u64 {
    let edge = side * (Face::F.axis() + Face::R.axis());
    let squares = Sticker::all().filter(|square| [edge, edge + Face::D.axis()].contains(&square.position()));
    squares.map(|square| 1 << square.index()).sum()
}

/// A table for each mark and, unless they may end in any order, for each two of them.
fn distances(goal: Objective, homes: &[Sticker], actions: &[Action]) -> Vec<Distances> {
    let undo = |action: &Action| {
        let mut sources = action.destinations;
        Sticker::all().for_each(|square| sources[action.destinations[square.index()].index()] = square);
        (action.cost(), sources)
    };
    let undo: Vec<_> = actions.iter().map(undo).collect();
    let marks = 0..homes.len();
    if goal == Objective::OnTop {
        let goals: Vec<_> = homes.iter().map(|&home| [home; 2]).collect();
        marks.map(|mark| Distances::new([mark; 2], &goals, &undo)).collect()
    } else {
        let pairs = marks.flat_map(|second| (0..=second).map(move |first| [first, second]));
        pairs.map(|pair| Distances::new(pair, &[pair.map(|mark| homes[mark])], &undo)).collect()
    }
}
