//! Everything that can happen to the page.

use rubik_cube::geometry::Vector;
use rubik_cube::{Cube, Move, Sticker, Turn};
use serde::{Deserialize, Serialize};

use super::workbench::Work;
use super::{Device, Edit, JobId, Kept, Report, ScanCommand, Setting, Stored, Turning};

/// What the panel beside the cube is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Screen {
    /// Following a solution, or waiting for one.
    Follow,
    /// Solving by oneself, with hints.
    Hints,
    /// Watching one piece's matrices.
    Geometry,
    /// Listing every way to reach a goal.
    Workbench,
    /// Painting a cube.
    Painting,
    /// Checking a cube that was scanned or pasted.
    Review,
    /// Getting a cube in, and choosing what to do with it. A stored screen that this release lacks opens as this one.
    #[default]
    #[serde(other)]
    Home,
}

/// Something that is open over the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// How to use the page.
    Help,
    /// The settings.
    Settings,
    /// The gallery of patterns.
    Patterns,
    /// Saying which move went wrong.
    Mistake,
    /// The camera, or photos.
    Scanner,
}

/// Something that a person does, or that the browser reports.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Turns some layers.
    Turn(Move),
    /// Takes hold of a layer, which skips any animation.
    Grab,
    /// Lets go of a layer that was being dragged.
    Release(Turning),
    /// Taps a sticker, in either view.
    Pick(Sticker),
    /// Replaces the cube with the random one that these bits choose.
    Scramble([u64; 2]),
    /// Returns to the solved cube.
    Reset,
    /// Takes back the last change to the cube, or to the stickers in the editor.
    Undo,

    /// Changes the text in the field to this.
    Type(String),
    /// Replaces the text in the field, and loads it.
    Paste(String),
    /// Loads the text in the field.
    Load,
    /// Loads one of the cubes that the text may have meant.
    TakeSuggestion(usize),
    /// The address has changed, and this is its part after `#`.
    Navigate(String),
    /// Opens the painting.
    Paint,
    /// Works in the scanner's dialog.
    Scan(ScanCommand),
    /// Works in the editor.
    Edit(Edit),

    /// Solves by the chosen method.
    Solve,
    /// Solves by a method that teaches.
    Learn,
    /// Tells one thing more about the next step.
    Hint,
    /// Solves to a pattern.
    Aim(Cube),
    /// Solves to the pattern that a text describes.
    AimAtText(String),
    /// Makes the solved cube the aim again.
    ClearAim,
    /// Looks for a shorter answer until it is cancelled.
    KeepLooking,
    /// Opens or closes the card of the search for a shortest answer.
    ShowShortest(bool),
    /// Starts that search.
    FindShortest,
    /// Follows the shorter answer that is on offer.
    TakeShorter,
    /// Stops the search, and keeps what it has found.
    Cancel,
    /// Asks the network again, after it could not be downloaded.
    RetryEstimates,

    /// Says that the instruction on screen has been carried out.
    Next,
    /// Takes back the last instruction.
    Previous,
    /// Goes to the place where this many of the plan's moves have been made.
    Jump(usize),
    /// Plays the plan, or pauses it.
    Play,
    /// Says that one turn went wrong, and that those since were made as shown.
    Mistake {
        /// How many turns ago it was. The turn on screen is 0.
        ago: usize,
        /// What the person did instead, as they held the cube then, unless they skipped the turn.
        made: Option<Turn>,
    },

    /// Shows the geometry of the piece that belongs here.
    Inspect(Vector),
    /// Works at the workbench.
    Work(Work),
    /// Opens a dialog, in place of any other.
    Open(Dialog),
    /// Closes the dialog, or else returns to the first screen.
    Close,
    /// Changes a setting.
    Set(Setting),
    /// Puts a message of trouble away.
    Dismiss,

    /// The page has started, with what it kept from earlier visits.
    Start(Box<Kept>),
    /// This is what the device is like now.
    Device(Device),
    /// Another tab has stored this.
    Adopt(Stored),
    /// The page has put this link in the address bar.
    Addressed(String),
    /// News of a job.
    Report(JobId, Box<Report>),
    /// The solver has broken down, or works again.
    SolverTrouble(Option<String>),
    /// Something that the browser was asked to do has failed.
    Trouble(String),
    /// The device has finished speaking.
    Spoken,
    /// The page has gone out of sight.
    Hidden,
    /// So many milliseconds have passed.
    Tick(f64),
}

impl Command {
    /// Whether it shows that the person has moved on to something else, which pauses Play and clears old trouble.
    pub(super) fn interrupts(&self) -> bool {
        !matches!(
            self,
            Self::Set(Setting::Pace(_) | Setting::Speech(_))
                | Self::Device(_)
                | Self::Adopt(_)
                | Self::Addressed(_)
                | Self::Report(..)
                | Self::SolverTrouble(_)
                | Self::Spoken
                | Self::Hidden
        )
    }
}
