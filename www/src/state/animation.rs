//! The moves that the picture has yet to show.
//!
//! The model changes at once, and the picture follows. Each queued motion carries the position that it starts from,
//! and an empty queue shows the model itself, so the two cannot drift apart.

use std::collections::VecDeque;

use rubik_cube::{Layers, Move};

use super::Position;

/// However fast the input, the picture is at most this many moves behind.
const MAX_QUEUED: usize = 40;

/// A layer on its way round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turning {
    /// The move being made.
    pub movement: Move,
    /// How far its layers have turned, in clockwise quarter turns of the move's face. An inverse goes to -1.
    pub quarters: f32,
}

#[derive(Clone, Debug)]
struct Motion {
    before: Position,
    movement: Move,
    /// The angles at which it starts and ends, in quarter turns.
    from: f32,
    to: f32,
    millis: f64,
}

/// A queue of motions, played by elapsed time.
#[derive(Clone, Debug, Default)]
pub struct Animation {
    queue: VecDeque<Motion>,
    /// How much of the first motion has been played, from 0 to 1.
    played: f64,
}

impl Animation {
    /// Queues a move. A quarter turn lasts `millis`, and a half turn a little longer.
    pub fn push(&mut self, before: Position, movement: Move, millis: f64) {
        let (to, stretch) = [(1.0, 1.0), (2.0, 1.5), (-1.0, 1.0)][usize::from(movement.turn.quarters()) - 1];
        self.queue.push_back(Motion { before, movement, from: 0.0, to, millis: millis * stretch });
        if self.queue.len() > MAX_QUEUED {
            self.queue.pop_front();
            self.played = 0.0;
        }
    }

    /// Replaces the queue with a layer that was let go, which settles on the angle `to`.
    pub fn settle(&mut self, before: Position, released: Turning, to: f32, millis: f64) {
        self.clear();
        self.queue.push_back(Motion { before, movement: released.movement, from: released.quarters, to, millis });
    }

    /// Skips to the model.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Whether the picture has caught up.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// How many turns of a face the picture has yet to finish.
    pub fn turns_behind(&self) -> usize {
        self.queue.iter().filter(|motion| motion.movement.layers == Layers::Face).count()
    }

    /// Lets time pass. The longer the queue, the faster it plays.
    pub fn advance(&mut self, mut millis: f64) {
        while let Some(motion) = self.queue.front() {
            let duration = motion.millis / (self.queue.len() as f64).sqrt();
            let left = duration * (1.0 - self.played);
            if millis < left {
                self.played += millis / duration;
                return;
            }
            millis -= left;
            self.played = 0.0;
            self.queue.pop_front();
        }
    }

    /// The position that the current motion starts from, and how far it has got.
    pub fn current(&self) -> Option<(Position, Turning)> {
        let motion = self.queue.front()?;
        let eased = (self.played * self.played * (3.0 - 2.0 * self.played)) as f32;
        let quarters = motion.from + (motion.to - motion.from) * eased;
        Some((motion.before, Turning { movement: motion.movement, quarters }))
    }
}
