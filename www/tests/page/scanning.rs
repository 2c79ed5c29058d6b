//! What the scanner's reports mean to the page.

use rubik_cube::{Colour, Scheme};
use rubik_page::state::{Command, Dialog, Input, ScanCommand, ScanReport, Scanned, Screen};

use crate::tab::Tab;

/// The commands that take a reading from the scanner to the editor.
pub fn scan_of(scanned: Scanned) -> Vec<Command> {
    let report = ScanCommand::Report(Box::new(ScanReport { reading: Some(scanned), ..ScanReport::default() }));
    vec![Command::Open(Dialog::Scanner), Command::Scan(report), Command::Scan(ScanCommand::TakeGuess)]
}

fn filming() -> Tab {
    let mut tab = Tab::open("");
    tab.send(Command::Open(Dialog::Scanner));
    tab.send(Command::Scan(ScanCommand::UseCamera));
    tab.send(Command::Scan(ScanCommand::CameraStarted));
    tab
}

fn report(is_guess: bool) -> Command {
    let stickers = "R U".parse().unwrap();
    let reading = Some(Scanned { stickers, scheme: Scheme::STANDARD, doubtful: Vec::new(), is_guess });
    let (colours, looks) = (vec![Some(Colour::Red); 54], "some looks".to_owned());
    Command::Scan(ScanCommand::Report(Box::new(ScanReport { colours, looks, reading, ..ScanReport::default() })))
}

#[test]
fn a_sure_reading_ends_the_scan_and_leaves_nothing_for_the_next() {
    let mut tab = filming();
    tab.send(report(false));
    assert_eq!((tab.state.screen(), tab.state.scanner_round()), (Screen::Review, None));
    assert_eq!((tab.state.scanning().input, tab.state.scanning().looks()), (Input::Idle, ""));
}

#[test]
fn a_guess_waits_to_be_asked_for_and_is_still_a_guess_after_a_reload() {
    let mut tab = filming();
    tab.send(report(true));
    assert_eq!((tab.state.screen(), tab.state.scanning().input), (Screen::Home, Input::Camera));
    tab.send(Command::Scan(ScanCommand::TakeGuess));
    tab.reload();
    assert!(tab.state.editor().unwrap().note().contains("this is a guess"));
    assert_eq!(tab.state.scanning().looks(), "some looks");
}

#[test]
fn closing_the_dialog_stops_the_camera_and_a_late_report_changes_nothing() {
    let mut tab = filming();
    tab.send(Command::Close);
    tab.send(report(false));
    assert_eq!((tab.state.screen(), tab.state.scanning().input), (Screen::Home, Input::Idle));
}

#[test]
fn starting_again_replaces_the_worker_and_keeps_the_camera() {
    let mut tab = filming();
    tab.send(report(true));
    let round = tab.state.scanner_round();
    tab.send(Command::Scan(ScanCommand::StartAgain));
    assert!(tab.state.scanner_round() > round && !tab.state.scanning().has_begun());
    assert_eq!(tab.state.scanning().input, Input::Camera);
}
