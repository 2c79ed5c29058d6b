//! What the views draw.

use rubik_cube::{Colour, Sticker, Turn};

use super::workbench::Playback;
use super::{Hint, Instruction, Position, Screen, State, Turning, pieces};

/// One frame of the cube, as it is held.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The colour of each sticker, before `turning`. One with none is drawn blank.
    pub colours: [Option<Colour>; Sticker::COUNT],
    /// The layers that are part of the way round.
    pub turning: Option<Turning>,
    /// The turn to make next, drawn as an arrow.
    pub arrow: Option<Turn>,
    /// The stickers to light. If there are any, the rest are dimmed.
    pub lit: Vec<Sticker>,
    /// The stickers that are at fault or in doubt.
    pub marked: Vec<Sticker>,
    /// The sticker that the keyboard is on.
    pub focused: Option<Sticker>,
}

impl Picture {
    /// A still picture with nothing picked out.
    pub fn of(colours: [Option<Colour>; Sticker::COUNT]) -> Self {
        Self { colours, turning: None, arrow: None, lit: Vec::new(), marked: Vec::new(), focused: None }
    }

    /// Whether a sticker is dimmed, so that others stand out.
    pub fn dims(&self, sticker: Sticker) -> bool {
        !self.lit.is_empty() && !self.lit.contains(&sticker)
    }
}

impl State {
    /// The position that the picture has reached, and the move that it is in the middle of.
    pub fn shown(&self) -> (Position, Option<Turning>) {
        let still = self.playback().map_or(self.position, |playback| playback.position);
        self.animation.current().map_or((still, None), |(before, turning)| (before, Some(turning)))
    }

    /// Whether time alone will change the picture.
    pub fn is_moving(&self) -> bool {
        self.is_playing() || self.playback().is_some_and(Playback::is_playing) || !self.animation.is_idle()
    }

    /// What to draw now. Only the screen that is open picks stickers out, so two cannot compete for the light.
    pub fn picture(&self) -> Picture {
        if let Some(editor) = self.editor() {
            return editor.picture();
        }
        let (position, turning) = self.shown();
        let mut picture = Picture { turning, ..Picture::of(position.colours().map(Some)) };
        let (is_guiding, tells_turn) = match self.hint() {
            Some(hint) => {
                (matches!(hint, Hint::Piece(_) | Hint::Moves(_)), matches!(hint, Hint::Moves(_) | Hint::WayBack(_)))
            }
            None => (self.shown_plan().is_some_and(|plan| !plan.is_astray()), self.shown_plan().is_some()),
        };
        if tells_turn && turning.is_none() {
            picture.arrow = self.instruction().and_then(Instruction::turn);
        }
        if self.screen == Screen::Geometry {
            picture.lit = pieces::squares(self.inspected(&position).position()).collect();
        } else if self.screen == Screen::Workbench {
            self.light_goal(&mut picture);
        } else if let Some(plan) = self.plan.as_ref().filter(|_| is_guiding) {
            // The plan is ahead of the picture, so a step keeps the light until its last turn has been seen.
            let place = plan.place().saturating_sub(self.animation.turns_behind());
            pieces::light_step(plan, place, &position, &mut picture);
        }
        picture
    }
}
