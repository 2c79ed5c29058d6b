//! Showing an answer on the cube, one move after another, without changing the page's cube.

use rubik_cube::{Goal, Solution};

use crate::state::{Animation, Command, Effect, Position, State, words};

/// How long a quarter turn takes, and how long the cube rests before each move.
const TURN_MILLIS: f64 = 320.0;
const REST_MILLIS: f64 = 160.0;
/// The rest when moves are not animated, so that each can still be seen.
const STILL_REST_MILLIS: f64 = 700.0;

/// An answer that is being shown.
#[derive(Debug)]
pub struct Playback {
    /// The answer.
    pub solution: Solution,
    /// How many of its moves have been begun.
    pub made: usize,
    /// The cube that it is for, and that cube after those moves.
    pub(super) start: Position,
    pub(in crate::state) position: Position,
    /// While it plays by itself, how long it has rested since its last move.
    rested: Option<f64>,
}

impl Playback {
    /// Whether it will make another move by itself.
    pub fn is_playing(&self) -> bool {
        self.rested.is_some()
    }

    /// Where some symbols on the start are in the picture, which has yet to finish any move that it is making.
    pub(super) fn carried(&self, symbols: Goal, animation: &Animation) -> Goal {
        let finished = self.made.saturating_sub(usize::from(!animation.is_idle()));
        self.solution.written()[..finished].iter().fold(symbols, |symbols, &movement| symbols.after(movement))
    }
}

impl State {
    pub(super) fn play_answer(&mut self, place: usize) {
        let solution = self.answers().and_then(|answers| answers.listed.get(place)).map(|it| it.solution.clone());
        let (start, position) = (self.position, self.position);
        self.animation.clear();
        self.workbench.playback =
            solution.map(|solution| Playback { solution, made: 0, start, position, rested: Some(0.0) });
    }

    /// Stops playing, and shows the cube after so many moves. A step forwards is animated.
    pub(super) fn show_move(&mut self, made: usize) {
        self.animation.clear();
        let Some(playback) = &mut self.workbench.playback else { return };
        playback.rested = None;
        if made == playback.made + 1 {
            return self.show_next_move();
        }
        if let Some(moves) = playback.solution.written().get(..made) {
            playback.position = moves.iter().fold(playback.start, |position, &movement| position.after(movement));
            playback.made = made;
        }
    }

    fn show_next_move(&mut self) {
        let Some(playback) = &mut self.workbench.playback else { return };
        let Some(&movement) = playback.solution.written().get(playback.made) else { return playback.rested = None };
        let before = playback.position;
        (playback.position, playback.made) = (before.after(movement), playback.made + 1);
        self.animate(before, movement, TURN_MILLIS);
        self.effects.extend(words::echo(&Command::Turn(movement)).map(Effect::Announce));
    }

    /// Returns the picture to the page's cube.
    pub(in crate::state) fn end_playback(&mut self) {
        if self.workbench.playback.take().is_some() {
            self.animation.clear();
        }
    }

    /// Lets time pass. Returns whether a move has begun, or the last has ended.
    pub(in crate::state) fn tick_playback(&mut self, millis: f64) -> bool {
        let rest = if self.device.reduced_motion { STILL_REST_MILLIS } else { REST_MILLIS };
        let rested = self.workbench.playback.as_mut().and_then(|playback| playback.rested.as_mut());
        let Some(rested) = rested.filter(|_| self.animation.is_idle()) else { return false };
        *rested += millis;
        let is_due = *rested >= rest;
        if is_due {
            *rested = 0.0;
            self.show_next_move();
        }
        is_due
    }
}
