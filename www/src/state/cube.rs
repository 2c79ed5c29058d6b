//! Changing the cube: turning it, holding it another way, replacing it, and taking any of that back.

use rubik_cube::{Cube, Layers, Method, Move, Options, Scheme, Turn, Turns, read};
use serde::{Deserialize, Serialize};

use super::{Edit, HandTurn, Instruction, Job, Plan, Position, Purpose, Report, Screen, State, Turning};

/// How many changes Undo can take back.
pub(super) const MAX_HISTORY: usize = 500;
/// How long a quarter turn takes when the person makes it.
pub(super) const TURN_MILLIS: f64 = 170.0;
/// How long it takes to show that the whole cube is held another way.
const ROTATION_MILLIS: f64 = 500.0;
/// How many turns the picture shows on its way to a random cube.
const SHOWN_SHUFFLE: usize = 10;
/// A scramble need not be short, and one of this length is found at once.
const LONGEST_SCRAMBLE: usize = 21;

/// What Undo brings back.
#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub position: Position,
    /// A reload keeps only the position.
    pub guidance: Option<Guidance>,
}

/// What the page was telling the person to do.
#[derive(Clone, Debug)]
pub(super) struct Guidance {
    screen: Screen,
    method: Method,
    aim: Position,
    plan: Option<Plan>,
    trail: Vec<HandTurn>,
}

/// The cube that Scramble made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scramble {
    position: Position,
    /// The turns that make it from solved, once the solver has found them. There are none if it could not.
    moves: Option<Turns>,
}

impl State {
    /// The cube as it is held now.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The turns that make the cube from solved, and the hold for them, while the cube is as Scramble left it.
    pub fn scramble(&self) -> Option<(&Turns, Scheme)> {
        let Scramble { position, moves } = self.scramble.as_ref()?;
        let is_current = self.position.held_as(position.scheme) == Some(*position);
        Some((moves.as_ref().filter(|moves| is_current && !moves.is_empty())?, position.scheme))
    }

    /// Whether there is anything to take back.
    pub fn can_undo(&self) -> bool {
        match self.editor() {
            Some(editor) => editor.draft().can_undo() || self.screen == Screen::Review,
            None => !self.history.is_empty(),
        }
    }

    pub(super) fn turn(&mut self, movement: Move) {
        if self.editor().is_none() {
            self.remember();
            self.make(movement, TURN_MILLIS);
            self.keep_guiding();
        }
    }

    pub(super) fn release(&mut self, released: Turning) {
        // A short flick is meant as a turn, so the first quarter comes early.
        let whole = (released.quarters.abs() + 0.3).floor().max(f32::from(released.quarters.abs() > 0.2));
        let mut to = whole.copysign(released.quarters);
        let (before, face) = (self.position, released.movement.turn.face());
        if let quarters @ 1.. = (to as i32).rem_euclid(4) as u8 {
            let movement = Move { turn: Turn::new(face, quarters), ..released.movement };
            if self.allows_drag(movement) {
                self.turn(movement);
            } else {
                to = 0.0;
                self.tell("That is not the marked move, so the cube stays as it was.");
            }
        }
        if !self.device.reduced_motion {
            self.animation.settle(before, released, to, TURN_MILLIS * 0.8);
        }
    }

    /// While the person follows a solution, any drag but the marked move was probably meant as a scroll.
    fn allows_drag(&self, movement: Move) -> bool {
        let is_marked = |marked: Turn| {
            let is_half_of_it = marked.quarters() == 2 && marked.face() == movement.turn.face();
            movement.layers == Layers::Face && (marked == movement.turn || is_half_of_it)
        };
        self.screen != Screen::Follow || self.shown_instruction().and_then(Instruction::turn).is_some_and(is_marked)
    }

    pub(super) fn mix(&mut self, entropy: [u64; 2]) {
        self.mix_to(Cube::from_entropy(entropy), &mut fastrand::Rng::with_seed(entropy[0]));
    }

    /// Replaces the cube with a random one, which the picture comes to by a few random turns.
    pub(super) fn mix_to(&mut self, cube: Cube, random: &mut fastrand::Rng) {
        let position = Position { cube, scheme: self.settings.scheme };
        self.load(position);
        self.scramble = Some(Scramble { position, moves: None });
        let shuffle = Turns::random(SHOWN_SHUFFLE, random);
        let mut shown = Position { cube: cube.after_all(&shuffle.inverse()), ..position };
        for &turn in shuffle.iter() {
            self.animate(shown, turn.into(), TURN_MILLIS * 0.7);
            shown = shown.after(turn);
        }
    }

    pub(super) fn scramble_job(&self) -> Option<Job> {
        let wanted = self.scramble.as_ref().filter(|scramble| scramble.moves.is_none())?;
        let options = Options { max_length: Some(LONGEST_SCRAMBLE), ..Options::default() };
        Some(Job::Solve(wanted.position.cube, Box::new(options)))
    }

    pub(super) fn hear_scramble(&mut self, report: Report) {
        if let Some(scramble) = self.scramble.as_mut().filter(|_| report.is_last()) {
            let moves =
                if let Report::Solved(solution) = report { solution.moves().inverse() } else { Turns::default() };
            scramble.moves = Some(moves);
        }
    }

    pub(super) fn reset(&mut self) {
        self.load(Position::solved(self.settings.scheme));
        self.aim = self.position;
    }

    /// Replaces the cube with one that may have nothing to do with it, and returns to the first screen.
    pub(super) fn load(&mut self, position: Position) {
        if position != self.position || self.plan.is_some() {
            self.remember();
        }
        self.go_to(Screen::Home);
        self.replace(position);
    }

    fn replace(&mut self, position: Position) {
        self.aim = self.aim.held_as(position.scheme).unwrap_or(Position { scheme: position.scheme, ..self.aim });
        (self.position, self.plan, self.solving, self.asks_hold) = (position, None, None, false);
        self.trail.clear();
        self.animation.clear();
        self.entry.settle();
    }

    /// Makes a move that the person has made too.
    pub(super) fn make(&mut self, movement: Move, millis: f64) {
        let scheme = self.position.scheme;
        self.animate(self.position, movement, millis);
        for &turn in read::face_turns(&[movement]).iter() {
            self.extend_trail(HandTurn { turn, scheme });
        }
        self.moved(movement);
    }

    /// Changes the cube by a move, and tells the plan.
    pub(super) fn moved(&mut self, movement: Move) {
        let (turns, scheme) = (read::face_turns(&[movement]), self.position.scheme);
        self.plan = self.plan.take().and_then(|plan| plan.after(&turns, scheme));
        self.position = self.position.after(movement);
        self.last_face = Some(movement.turn.face()).filter(|_| movement.layers == Layers::Face);
        self.asks_hold = false;
        self.entry.settle();
    }

    /// Turns the whole cube until its centres have the colours of `scheme`.
    pub(super) fn hold(&mut self, scheme: Scheme) {
        for rotation in self.position.hold_for(scheme).unwrap_or_default().rotations() {
            self.animate(self.position, rotation, ROTATION_MILLIS);
            self.position = self.position.after(rotation);
        }
        self.asks_hold = false;
    }

    /// Notes the cube for Undo, before it changes.
    pub(super) fn remember(&mut self) {
        if self.history.len() == MAX_HISTORY {
            self.history.pop_front();
        }
        let screen = if self.editor().is_some() { Screen::Home } else { self.screen };
        let guidance = Guidance {
            screen,
            method: self.method_followed,
            aim: self.aim,
            plan: self.plan.clone(),
            trail: self.trail.clone(),
        };
        self.history.push_back(Snapshot { position: self.position, guidance: Some(guidance) });
    }

    pub(super) fn undo(&mut self) {
        if self.editor().is_some() {
            return self.edit(Edit::Undo);
        }
        let Some(Snapshot { position, guidance }) = self.history.pop_back() else { return };
        let mut moves =
            [Layers::Face, Layers::Slice].into_iter().flat_map(|layers| Turn::ALL.map(|turn| Move { turn, layers }));
        let is_same_cube = |now: Position| now.held_as(position.scheme) == Some(position);
        if let Some(movement) = moves.find(|&movement| is_same_cube(self.position.after(movement))) {
            self.take_back(movement, TURN_MILLIS);
        }
        if is_same_cube(self.position) {
            self.hold(position.scheme);
        } else {
            self.go_to(Screen::Home);
            self.replace(position);
        }
        match guidance {
            Some(Guidance { screen, method, aim, plan: plan @ Some(_), trail }) => {
                self.go_to(screen);
                self.solving.take_if(|solving| solving.purpose != Purpose::Shortest);
                (self.method_followed, self.aim, self.plan, self.trail) = (method, aim, plan, trail);
            }
            // A plan that has been found since is for this same cube, and stays.
            Some(Guidance { aim, .. }) if self.plan.is_none() => self.aim = aim,
            _ => {}
        }
        self.keep_guiding();
    }

    pub(super) fn animate(&mut self, before: Position, movement: Move, millis: f64) {
        if !self.device.reduced_motion {
            self.animation.push(before, movement, millis);
        }
    }
}
