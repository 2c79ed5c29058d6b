//! A solution being followed: how far along it the cube is, and any turns that have taken the cube off it.
//!
//! A plan keeps its turns in the frame of the cube as it was given to the solver. It does not know how the cube is held
//! now. Whoever asks gives the present colours of the centres, and gets turns as a hand would make them.

use std::rc::Rc;

use rubik_cube::stage::{Hold, Stage, Step};
use rubik_cube::{Candidate, Cube, Move, Scheme, Solution, Turn, Turns};

use super::Position;

/// A plan that the cube is further from than this is of no more use.
const LONGEST_DETOUR: usize = 24;

/// A certified solution and a place in it. A *place* counts the moves made, from 0 to the length.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    solution: Rc<Solution>,
    scheme: Scheme,
    place: usize,
    /// The turns that have been made since `place` and are not the plan's. Half of a half turn is one.
    detour: Turns,
}

/// The one thing that the person should do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// Turn the whole cube, until its centres have these colours.
    Hold(Scheme),
    /// Make the plan's move, or what is left of it.
    Turn(Turn),
    /// Make this turn, which leads back to the plan.
    TakeBack(Turn),
    /// Nothing is left to do.
    Finished,
}

impl Instruction {
    /// The turn to make, if it is one.
    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::Turn(turn) | Self::TakeBack(turn) => Some(turn),
            Self::Hold(_) | Self::Finished => None,
        }
    }
}

/// A step of a lesson, and where it lies in the plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepAt<'a> {
    /// The stage that it is in.
    pub stage: &'a Stage,
    /// How many stages come before that one.
    pub stage_index: usize,
    /// The place at which that stage begins.
    pub stage_begins: usize,
    /// The step.
    pub step: &'a Step,
    /// The place at which the step begins.
    pub begins: usize,
}

impl StepAt<'_> {
    /// The place at which the step ends.
    pub fn ends(&self) -> usize {
        self.begins + self.step.moves.len()
    }

    /// The place at which its stage ends.
    pub fn stage_ends(&self) -> usize {
        self.stage_begins + self.stage.moves.len()
    }
}

impl Plan {
    /// A plan that has not been started, for a cube whose centres have the colours of `scheme`.
    pub fn new(solution: Solution, scheme: Scheme) -> Self {
        Self { solution: Rc::new(solution), scheme, place: 0, detour: Turns::default() }
    }

    /// The whole solution, in the frame of [`Self::start`].
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The cube as it was given to the solver.
    pub fn start(&self) -> Position {
        Position { cube: *self.solution.cube(), scheme: self.scheme }
    }

    /// The cube that the plan reaches, in the frame of [`Self::start`].
    pub fn target(&self) -> Cube {
        *self.solution.target()
    }

    /// How many moves there are.
    pub fn length(&self) -> usize {
        self.solution.moves().len()
    }

    /// How many moves have been made.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The turns that have taken the cube off the plan, in the frame of [`Self::start`].
    pub fn detour(&self) -> &Turns {
        &self.detour
    }

    /// Whether it is in explained stages.
    pub fn is_lesson(&self) -> bool {
        !self.solution.stages().is_empty()
    }

    /// Whether the cube is as the plan found it.
    pub fn is_at_start(&self) -> bool {
        self.place == 0 && self.detour.is_empty()
    }

    /// Whether every move has been made, and no other.
    pub fn is_finished(&self) -> bool {
        self.place == self.length() && self.detour.is_empty()
    }

    /// Whether the cube is off the plan by anything but half of its next move.
    pub fn is_astray(&self) -> bool {
        let is_half = |made: Turn| self.solution.moves().get(self.place) == Some(&Turn::new(made.face(), 2));
        !self.detour.is_empty() && !matches!(self.detour[..], [made] if is_half(made))
    }

    /// The same plan at another place, or at its end if there is no such place.
    pub fn at(&self, place: usize) -> Self {
        Self { place: place.min(self.length()), detour: Turns::default(), ..self.clone() }
    }

    /// The cube now, in the frame of [`Self::start`].
    pub fn position(&self) -> Position {
        let cube = self.solution.cube().after_all(&self.solution.moves()[..self.place]).after_all(&self.detour);
        Position { cube, scheme: self.scheme }
    }

    /// The step that holds the move after `place`. There is none at the end, or if the plan is no lesson.
    pub fn step_at(&self, place: usize) -> Option<StepAt<'_>> {
        let mut begins = 0;
        for (stage_index, stage) in self.solution.stages().iter().enumerate() {
            let stage_begins = begins;
            for step in &stage.steps {
                let at = StepAt { stage, stage_index, stage_begins, step, begins };
                if place < at.ends() {
                    return Some(at);
                }
                begins = at.ends();
            }
        }
        None
    }

    /// The colours of the centres while the move after `place` is made. The last hold lasts to the end.
    pub fn scheme_at(&self, place: usize) -> Scheme {
        let step = self.step_at(place.min(self.length().saturating_sub(1)));
        step.map_or(self.scheme, |at| Position::solved(self.scheme).rotated(at.step.hold.matrix()).scheme)
    }

    /// The move after `place`, as it is listed.
    pub fn listed(&self, place: usize) -> Option<Turn> {
        Some(self.as_held(*self.solution.moves().get(place)?, self.scheme_at(place)))
    }

    /// What someone should do now whose centres have the colours of `held`.
    pub fn instruction(&self, held: Scheme) -> Instruction {
        let next = self.solution.moves().get(self.place).copied();
        let way_on = self.detour.inverse().iter().copied().chain(next).collect::<Turns>().merged();
        let wanted = self.scheme_at(self.place);
        match way_on.first().map(|&turn| self.as_held(turn, held)) {
            None => Instruction::Finished,
            Some(turn) if self.is_astray() => Instruction::TakeBack(turn),
            Some(_) if held != wanted => Instruction::Hold(wanted),
            Some(turn) => Instruction::Turn(turn),
        }
    }

    /// A turn of the plan, for someone whose centres have the colours of `held`.
    pub fn as_held(&self, turn: Turn, held: Scheme) -> Turn {
        turn.transformed(self.hold(held).matrix())
    }

    /// The turns that lead from here to `place`, as they are made in the hold `held`.
    pub fn way_to(&self, place: usize, held: Scheme) -> Turns {
        let (moves, place) = (self.solution.moves(), place.min(self.length()));
        let along = Turns(moves[self.place.min(place)..self.place.max(place)].to_vec());
        let along = if place < self.place { along.inverse() } else { along };
        self.hold(held).as_held(&self.detour.inverse().iter().chain(along.iter()).copied().collect())
    }

    /// The plan after turns that were made in the hold `held`, unless they lead too far from it.
    pub fn after(&self, turns: &[Turn], held: Scheme) -> Option<Self> {
        let (mut plan, moves, to_start) = (self.clone(), self.solution.moves(), self.hold(held).matrix().inverse());
        for turn in turns {
            plan.detour.0.push(turn.transformed(to_start));
            plan.detour = plan.detour.merged();
            let [made] = plan.detour[..] else { continue };
            if moves.get(plan.place) == Some(&made) {
                plan = plan.at(plan.place + 1);
            } else if plan.place > 0 && moves[plan.place - 1] == made.inverse() && !plan.turns_next_face(made) {
                plan = plan.at(plan.place - 1);
            }
        }
        // The way back is shown under the Certified mark, so the proved code must have replayed it too.
        let is_usable = plan.detour.is_empty() || plan.detour.len() <= LONGEST_DETOUR && plan.rest(held).is_some();
        is_usable.then_some(plan)
    }

    /// The way back and the moves that are left, as a solution of the cube in the hold `held`.
    pub fn rest(&self, held: Scheme) -> Option<Solution> {
        let (moves, rotation) = (self.way_to(self.length(), held).merged(), self.hold(held).matrix());
        let candidate = Candidate { moves: moves.clone(), method: self.solution.method(), ..Candidate::default() };
        let [cube, target] = [self.position().cube, self.target()].map(|cube| cube.transformed(rotation));
        Some(Solution::certify(&cube, &target, candidate)).filter(|rest| *rest.moves() == moves)
    }

    /// The moves as the person makes them, with a rotation wherever the hold changes.
    pub fn written(&self) -> String {
        let (mut moves, mut held) = (Vec::new(), self.scheme);
        for place in 0..self.length() {
            let next = self.scheme_at(place);
            let change = Position::solved(held).hold_for(next).unwrap_or_default();
            moves.extend(change.rotations().into_iter().chain(self.listed(place).map(Move::from)));
            held = next;
        }
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }

    fn turns_next_face(&self, turn: Turn) -> bool {
        self.solution.moves().get(self.place).is_some_and(|next| next.face() == turn.face())
    }

    fn hold(&self, held: Scheme) -> Hold {
        Position::solved(self.scheme).hold_for(held).expect("a plan is for the cube that is held")
    }
}
