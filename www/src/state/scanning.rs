//! A scan in progress. The scanner's worker does the looking, and this decides what its reports mean.
//!
//! What has been seen outlives the dialog and a reload. It ends with a sure reading, or with Start again.

use rubik_cube::{Colour, Sticker};
use serde::Deserialize;

use super::{Dialog, Picture, Scanned, State};

/// The most photos that may be chosen at once.
pub const MOST_PHOTOS: usize = 100;

/// Something that happens in the scanner's dialog.
#[derive(Clone, Debug, PartialEq)]
pub enum ScanCommand {
    /// Asks for the camera.
    UseCamera,
    /// The camera has started.
    CameraStarted,
    /// The camera would not start or has stopped, for this reason.
    CameraLost(&'static str),
    /// Shows or hides the dotted squares and Capture.
    ToggleByHand,
    /// Opens the file chooser, which on a phone may want the camera for itself.
    ChoosePhotos,
    /// So many photos have been chosen.
    PhotosChosen(usize),
    /// The photos have been read, and these are the faults of some.
    PhotosRead(Vec<String>),
    /// Whether the last frame showed a cube.
    InView(bool),
    /// This is how far the scan has got.
    Report(Box<ScanReport>),
    /// The scanner could not be downloaded, or has broken down.
    Failed,
    /// Checks the likeliest cube, although the scan is not sure of it.
    TakeGuess,
    /// Forgets what has been seen.
    StartAgain,
}

/// What the scanner makes of everything that it has seen.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct ScanReport {
    /// The colours so far, with white on top and green in front.
    pub colours: Vec<Option<Colour>>,
    /// Why the scan is not over.
    pub reason: String,
    /// What to show next.
    pub request: String,
    /// The likeliest cube, once there is one. Unless it is a guess, it ends the scan.
    pub reading: Option<Scanned>,
    /// Everything that has been seen, as text that only the scanner reads.
    pub looks: String,
}

/// Where pictures are coming from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Input {
    /// Nowhere.
    #[default]
    Idle,
    /// The camera has been asked for.
    Waiting,
    /// The camera is running.
    Camera,
    /// Photos are being read.
    Photos,
}

/// The state of the scanner's dialog.
#[derive(Debug, Default)]
pub struct Scanning {
    /// Where pictures are coming from.
    pub input: Input,
    /// Whether the dotted squares and Capture are shown.
    pub is_by_hand: bool,
    /// What has gone wrong, a line for each thing.
    pub trouble: String,
    /// Whether the last frame showed a cube.
    pub is_in_view: bool,
    has_failed: bool,
    /// Counts the times that the person has started again.
    round: u32,
    pub(super) report: ScanReport,
}

impl Scanning {
    /// What the scanner's worker goes on from.
    pub fn looks(&self) -> &str {
        &self.report.looks
    }

    /// Whether any face has been seen.
    pub fn has_begun(&self) -> bool {
        self.report.colours.iter().any(Option::is_some)
    }

    /// Whether there is a likeliest cube.
    pub fn has_guess(&self) -> bool {
        self.report.reading.is_some()
    }

    /// The cube as far as it has been seen.
    pub fn picture(&self) -> Picture {
        let colours = <[_; Sticker::COUNT]>::try_from(&self.report.colours[..]);
        Picture::of(colours.unwrap_or([None; Sticker::COUNT]))
    }

    /// What the person should do now.
    pub fn words(&self) -> String {
        let ScanReport { reason, request, .. } = &self.report;
        match self.input {
            Input::Waiting => "Waiting for the camera. Your browser may ask you to allow it.".into(),
            Input::Photos => "Reading the photos…".into(),
            Input::Camera if !self.has_begun() => {
                "Turn the cube about in front of the camera, any way you like.".into()
            }
            Input::Camera => request.clone(),
            Input::Idle if self.has_begun() => format!("{reason} {request}"),
            Input::Idle => String::new(),
        }
    }

    /// The line on the camera's picture.
    pub fn hint(&self) -> &'static str {
        match (self.is_by_hand, self.is_in_view) {
            (true, _) => "Fill the dotted squares with one face.",
            (_, true) => "Keep turning.",
            (_, false) => "No cube in view.",
        }
    }

    /// Stops whatever was going on, and keeps what has been seen.
    pub(super) fn pause(&mut self) {
        *self = Self { report: std::mem::take(&mut self.report), round: self.round, ..Self::default() };
    }

    fn forget(&mut self) {
        (self.report, self.round) = (ScanReport::default(), self.round + 1);
    }
}

impl State {
    /// The scan in progress.
    pub fn scanning(&self) -> &Scanning {
        &self.scanning
    }

    /// Whether the scanner's worker should be running. When the number changes, it must be replaced by a new one.
    pub fn scanner_round(&self) -> Option<u32> {
        (self.dialog == Some(Dialog::Scanner) && !self.scanning.has_failed).then_some(self.scanning.round)
    }

    pub(super) fn scan(&mut self, command: ScanCommand) {
        if self.dialog != Some(Dialog::Scanner) {
            return;
        }
        let scan = &mut self.scanning;
        match command {
            ScanCommand::UseCamera => {
                scan.pause();
                scan.input = Input::Waiting;
            }
            ScanCommand::CameraStarted if scan.input == Input::Waiting => scan.input = Input::Camera,
            ScanCommand::CameraStarted => {}
            ScanCommand::CameraLost(reason) => {
                scan.pause();
                scan.trouble = format!("{reason} You can choose photos instead, or paint the cube.");
            }
            ScanCommand::ToggleByHand => scan.is_by_hand = !scan.is_by_hand,
            ScanCommand::ChoosePhotos => scan.pause(),
            ScanCommand::PhotosChosen(count) => {
                scan.pause();
                if count > MOST_PHOTOS {
                    scan.trouble =
                        format!("That is {count} files, and the limit is {MOST_PHOTOS}. Two photos can be enough.");
                } else {
                    scan.input = Input::Photos;
                }
            }
            ScanCommand::PhotosRead(faults) if scan.input == Input::Photos => {
                (scan.input, scan.trouble) = (Input::Idle, faults.join("\n"));
            }
            ScanCommand::PhotosRead(faults) => scan.trouble = faults.join("\n"),
            ScanCommand::InView(is_in_view) => scan.is_in_view = is_in_view,
            ScanCommand::Report(report) => {
                scan.report = *report;
                if let Some(sure) = scan.report.reading.take_if(|reading| !reading.is_guess) {
                    // The cube is about to be turned, so none of this will be true of it again.
                    scan.forget();
                    let faults = std::mem::take(&mut scan.trouble);
                    self.review_scan(sure);
                    if !faults.is_empty() {
                        self.tell(&faults);
                    }
                }
            }
            ScanCommand::Failed => {
                scan.pause();
                scan.has_failed = true;
                scan.trouble = "The scanner could not be started. Check the connection and try again.".into();
            }
            ScanCommand::TakeGuess => scan.report.reading.clone().into_iter().for_each(|guess| self.review_scan(guess)),
            ScanCommand::StartAgain => {
                scan.forget();
                scan.trouble.clear();
                if scan.input == Input::Photos {
                    scan.input = Input::Idle;
                }
            }
        }
    }
}
