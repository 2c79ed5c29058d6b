//! Hints, which give a lesson away a little at a time: the hold, then the piece, then its moves.
//!
//! The lesson is the ordinary plan, so it lasts through a reload, a closed card, and turns that cancel out.

use rubik_cube::{Scheme, Turns};
use serde::{Deserialize, Serialize};

use super::{Instruction, Plan, Screen, State, StepAt};

/// What the hint says now.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint<'a> {
    /// It is being worked out.
    Waiting,
    /// Turn the whole cube, until its centres have these colours.
    Hold(Scheme),
    /// Look for the piece of this step.
    Piece(StepAt<'a>),
    /// Make the moves of this step.
    Moves(StepAt<'a>),
    /// The person has made turns of their own, and has not asked since.
    Astray,
    /// Those turns broke what was finished, and these mend it.
    WayBack(Turns),
    /// There is nothing left to do.
    Finished,
}

/// How much of the lesson has been given away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Told {
    /// The place at which the step begins whose moves have been told.
    moves: Option<usize>,
    /// The length of the way back, while the person keeps to it.
    way_back: usize,
}

impl Told {
    pub fn has_way_back(&self) -> bool {
        self.way_back > 0
    }

    pub fn tell_way_back(&mut self, plan: Option<&Plan>) {
        self.way_back = plan.map_or(0, |plan| plan.detour().len());
    }

    /// Withdraws the way back if the cube has gone further astray.
    pub fn update(&mut self, plan: Option<&Plan>) {
        self.way_back = plan.map(|plan| plan.detour().len()).filter(|&length| length <= self.way_back).unwrap_or(0);
    }
}

impl State {
    /// The hint, if hints are on screen.
    pub fn hint(&self) -> Option<Hint<'_>> {
        if self.screen != Screen::Hints {
            return None;
        }
        let step = self.plan.as_ref().and_then(|plan| Some((plan, plan.step_at(plan.place())?)));
        Some(match (step, self.instruction()) {
            _ if self.is_at_aim() => Hint::Finished,
            _ if self.is_waiting() => Hint::Waiting,
            _ if self.told.has_way_back() && self.plan.is_some() => {
                let plan = self.plan.as_ref()?;
                Hint::WayBack(plan.way_to(plan.place(), self.position.scheme))
            }
            (Some(_), Some(Instruction::Hold(scheme))) => Hint::Hold(scheme),
            (Some((_, at)), Some(Instruction::Turn(_))) if self.told.moves == Some(at.begins) => Hint::Moves(at),
            (Some((plan, at)), Some(Instruction::Turn(_))) if plan.detour().is_empty() => Hint::Piece(at),
            _ => Hint::Astray,
        })
    }

    /// The lesson whose step is being explained, in full or as a hint.
    pub fn lesson(&self) -> Option<&Plan> {
        let plan = if self.screen == Screen::Hints { self.plan.as_ref() } else { self.shown_plan() };
        plan.filter(|plan| plan.is_lesson())
    }

    pub(super) fn give_hint(&mut self) {
        let place = self.plan.as_ref().map_or(0, Plan::place);
        if self.screen != Screen::Hints {
            if self.has_cube_to_solve() {
                self.guide(Screen::Hints, self.teaching_method());
            }
            return;
        }
        match self.hint() {
            None | Some(Hint::Waiting | Hint::Finished) => {}
            Some(Hint::Hold(scheme)) => self.take_hold(scheme),
            Some(Hint::Piece(at)) => self.told.moves = Some(at.begins),
            Some(Hint::Moves(at)) => self.walk_to(at.ends()),
            Some(Hint::WayBack(_)) => self.walk_to(place),
            Some(Hint::Astray) => self.find_answer(self.method_followed),
        }
    }
}
