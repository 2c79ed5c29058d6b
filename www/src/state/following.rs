//! Following a plan, one instruction at a time, and mending a slip.

use rubik_cube::{Move, Scheme, Turn};
use serde::{Deserialize, Serialize};

use super::cube::TURN_MILLIS;
use super::{Effect, Instruction, Plan, Position, Purpose, Screen, State};

/// How many turns back a slip can be reported.
const LONGEST_TRAIL: usize = 200;
/// Play gives a change of hold at least this long, since it takes both hands and some looking.
const HOLD_MILLIS: f64 = 2000.0;

/// A turn as the person made it, and the colours of the centres at the time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "(usize, Scheme)", try_from = "(usize, Scheme)")]
pub struct HandTurn {
    /// The turn.
    pub turn: Turn,
    /// The hold.
    pub scheme: Scheme,
}

impl HandTurn {
    /// The same turn of the same cube, in another hold.
    fn in_hold(self, scheme: Scheme) -> Turn {
        self.turn.transformed(Position::solved(self.scheme).hold_for(scheme).unwrap_or_default().matrix())
    }
}

impl From<HandTurn> for (usize, Scheme) {
    fn from(made: HandTurn) -> Self {
        (made.turn.index(), made.scheme)
    }
}

impl TryFrom<(usize, Scheme)> for HandTurn {
    type Error = &'static str;

    fn try_from((index, scheme): (usize, Scheme)) -> Result<Self, Self::Error> {
        Ok(Self { turn: Turn::from_index(index).ok_or("there are 18 turns")?, scheme })
    }
}

impl State {
    /// The plan, if its moves are on screen.
    pub fn shown_plan(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.screen == Screen::Follow && !self.is_waiting())
    }

    /// The instruction that is on screen.
    pub fn shown_instruction(&self) -> Option<Instruction> {
        self.shown_plan().and(self.instruction())
    }

    /// Whether the plan is stepping by itself.
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Whether there is an instruction to take back.
    pub fn can_go_back(&self) -> bool {
        self.shown_plan().is_some_and(|plan| !plan.is_at_start())
    }

    /// The turn that was to be made so many turns ago. The turn on screen is 0.
    pub fn turn_ago(&self, ago: usize) -> Option<HandTurn> {
        match ago {
            0 => Some(HandTurn { turn: self.shown_instruction()?.turn()?, scheme: self.position.scheme }),
            _ => self.trail.get(self.trail.len().checked_sub(ago)?).copied(),
        }
    }

    /// What the plan would have the person do now, whether or not they are being told.
    pub(super) fn instruction(&self) -> Option<Instruction> {
        let instruction = self.plan.as_ref()?.instruction(self.position.scheme);
        let is_unheld = self.asks_hold && instruction.turn().is_some();
        Some(if is_unheld { Instruction::Hold(self.position.scheme) } else { instruction })
    }

    pub(super) fn next(&mut self) {
        match self.shown_instruction() {
            Some(Instruction::Hold(scheme)) => self.take_hold(scheme),
            Some(Instruction::Turn(turn) | Instruction::TakeBack(turn)) => {
                self.remember();
                self.make(turn.into(), self.step_millis());
                self.keep_guiding();
            }
            Some(Instruction::Finished) | None => {}
        }
    }

    pub(super) fn take_hold(&mut self, scheme: Scheme) {
        if scheme != self.position.scheme {
            self.remember();
        }
        self.hold(scheme);
        self.effects.push(Effect::Recentre);
        self.keep_guiding();
    }

    pub(super) fn previous(&mut self) {
        let Some(plan) = self.shown_plan().filter(|plan| !plan.is_at_start()) else { return };
        let place = plan.place() - usize::from(plan.detour().is_empty());
        let earlier_hold = plan.scheme_at(place);
        if plan.detour().is_empty()
            && earlier_hold != self.position.scheme
            && self.position.scheme == plan.scheme_at(place + 1)
        {
            self.take_hold(earlier_hold);
        } else {
            self.jump(place);
        }
    }

    pub(super) fn jump(&mut self, place: usize) {
        if self.shown_plan().is_some() {
            self.walk_to(place);
        }
    }

    /// Makes the turns that lead to a place in the plan. The hold stays as it is, since changing it is a step of its own.
    pub(super) fn walk_to(&mut self, place: usize) {
        let Some(plan) = self.plan.clone() else { return };
        let turns = plan.way_to(place, self.position.scheme);
        if turns.is_empty() {
            return;
        }
        self.remember();
        // The plan is put aside, because it would take the turns for a detour wherever one undoes the last.
        self.plan = None;
        let is_within_step = plan.step_at(plan.place()).is_some_and(|at| (at.begins..=at.ends()).contains(&place));
        let millis = self.step_millis();
        if place > plan.place() {
            turns.merged().iter().for_each(|&turn| self.make(turn.into(), millis));
        } else {
            turns.iter().for_each(|&turn| self.take_back(turn.into(), millis));
        }
        if turns.len() > 1 && !is_within_step {
            self.animation.clear();
        }
        self.plan = Some(plan.at(place));
        self.keep_guiding();
    }

    /// Makes a move that undoes an earlier one, which then no longer counts as made.
    pub(super) fn take_back(&mut self, movement: Move, millis: f64) {
        self.make(movement, millis);
        if let [.., made, undone] = self.trail[..]
            && made.in_hold(undone.scheme) == undone.turn.inverse()
        {
            self.trail.truncate(self.trail.len() - 2);
        }
    }

    pub(super) fn extend_trail(&mut self, made: HandTurn) {
        if self.trail.len() >= LONGEST_TRAIL {
            self.trail.remove(0);
        }
        self.trail.push(made);
    }

    /// Finds the cube that the person really holds: back to the slip, the turn that they made, and on as before.
    pub(super) fn correct(&mut self, ago: usize, made: Option<Turn>) {
        self.dialog = None;
        let Some(meant) = self.turn_ago(ago).filter(|_| self.shown_plan().is_some()) else { return };
        self.remember();
        let scheme = self.position.scheme;
        let believed = self.trail.split_off(self.trail.len() - ago);
        for turn in believed.iter().rev() {
            self.moved(turn.in_hold(scheme).inverse().into());
        }
        for turn in made.map(|turn| HandTurn { turn, ..meant }).into_iter().chain(believed.into_iter().skip(1)) {
            self.moved(turn.in_hold(scheme).into());
            self.extend_trail(turn);
        }
        self.animation.clear();
        self.effects.push(Effect::Recentre);
        self.tell("The picture now shows your cube, and the moves go on from it.");
        self.keep_guiding();
    }

    /// After the cube has changed, sees to it that the person has a good way on from it.
    pub(super) fn keep_guiding(&mut self) {
        self.told.update(self.plan.as_ref());
        match self.solving.as_ref().map(|solving| (solving.purpose, solving.options.method)) {
            Some((Purpose::Answer | Purpose::Explanation, method)) => return self.find_answer(method),
            // It may have run for minutes, and its answer is kept for whenever this cube is solved again.
            Some((Purpose::Shortest, _)) if self.plan.is_some() => {}
            _ => self.solving = None,
        }
        if self.screen == Screen::Follow && self.plan.as_ref().is_none_or(|plan| !self.is_near(plan)) {
            self.find_answer(self.method_followed);
        }
    }

    /// Whether taking the detour back is a better way on than a new solution would be.
    fn is_near(&self, plan: &Plan) -> bool {
        let most = if plan.is_lesson() { 10 } else { 2 };
        plan.detour().is_empty() || (plan.detour().len() <= most || self.told.has_way_back()) && !self.is_at_aim()
    }

    pub(super) fn play(&mut self) {
        if self.shown_plan().is_some_and(Plan::is_finished) {
            self.jump(0);
        }
        self.wait_to_play();
    }

    /// The instruction on screen gets its full time before it is taken as carried out.
    fn wait_to_play(&mut self) {
        let pace = f64::from(self.settings.pace);
        self.playing = match self.shown_instruction() {
            Some(Instruction::Hold(_)) => Some(pace.max(HOLD_MILLIS)),
            Some(Instruction::Turn(_) | Instruction::TakeBack(_)) => Some(pace),
            Some(Instruction::Finished) | None => None,
        };
    }

    /// Lets time pass. Returns whether that changed more than the picture.
    pub(super) fn tick(&mut self, millis: f64) -> bool {
        self.animation.advance(millis);
        if self.playback().is_some() {
            return self.tick_playback(millis);
        }
        let Some(wait) = self.playing.as_mut().filter(|_| !self.is_speaking) else { return false };
        *wait -= millis;
        let is_due = *wait <= 0.0 && self.animation.is_idle();
        if is_due {
            self.next();
            self.wait_to_play();
        }
        is_due
    }

    fn step_millis(&self) -> f64 {
        (f64::from(self.settings.pace) * 0.5).clamp(TURN_MILLIS * 0.7, 700.0)
    }
}
