//! The scanner's dialog. It shows the scan, and keeps the camera and the worker running while the state wants them.

mod camera;
mod worker;

use std::cell::RefCell;

use js_sys::Array;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlInputElement};

use self::camera::Camera;
use self::worker::Scanner;
use crate::dom::{self, Shown};
use crate::state::{Command, Dialog, Input, ScanCommand, Scanning, State};
use crate::store;
use crate::views::net::Net;

/// How often a frame is offered to the worker. It is dropped if the worker is still busy with the last.
const FRAME_MILLIS: i32 = 33;

thread_local! {
    static CAMERA: RefCell<Option<Camera>> = RefCell::default();
    static SCANNER: RefCell<Option<Scanner>> = RefCell::default();
}

pub fn start() -> impl FnMut(&State) {
    store::on_click("scan-open", Command::Open(Dialog::Scanner));
    store::on_click("scan-paint", Command::Paint);
    store::on_click("scan-camera", Command::Scan(ScanCommand::UseCamera));
    store::on_click("scan-by-hand", Command::Scan(ScanCommand::ToggleByHand));
    store::on_click("scan-guess", Command::Scan(ScanCommand::TakeGuess));
    dom::on_click("scan-clear", || {
        send(ScanCommand::StartAgain);
        dom::focus(if input() == Input::Camera { "scan-words" } else { "scan-camera" });
    });
    dom::on_click("scan-capture", || spawn_local(send_frame("capture")));
    dom::on_click("scan-photos", || {
        send(ScanCommand::ChoosePhotos);
        dom::element("scan-files").click();
    });
    dom::on("scan-files", "change", |_: Event| send_photos());

    let (mut net, mut round, mut source) = (Net::new(&dom::element("scan-net")), Shown::new(), Shown::new());
    move |state| {
        let scan = state.scanning();
        if round.changes_to(state.scanner_round()) {
            let scanner = state.scanner_round().map(|_| Scanner::start(scan.looks()));
            if matches!(scanner, Some(None)) {
                spawn_local(async { send(ScanCommand::Failed) });
            }
            SCANNER.set(scanner.flatten());
        }
        if state.dialog() == Some(Dialog::Scanner) {
            show(scan);
            net.draw(&scan.picture());
        }
        if source.changes_to(scan.input) {
            match scan.input {
                Input::Waiting => spawn_local(open_camera()),
                Input::Camera => dom::focus("scan-words"),
                Input::Idle | Input::Photos => CAMERA.set(None),
            }
        }
    }
}

fn show(scan: &Scanning) {
    let is_live = scan.input == Input::Camera;
    for (id, is_visible) in [
        ("scan-about", !is_live && !scan.has_begun()),
        ("scan-view", is_live),
        ("scan-net", is_live || scan.has_begun()),
        ("scan-camera", !is_live),
        ("scan-capture", scan.is_by_hand),
        ("scan-by-hand", is_live),
        ("scan-guess", scan.has_guess()),
        ("scan-clear", scan.has_begun()),
    ] {
        dom::set_visible(id, is_visible);
    }
    dom::set_flag(&dom::element("scan-view"), "data-by-hand", scan.is_by_hand);
    dom::set_attribute(&dom::element("scan-by-hand"), "aria-pressed", Some(&scan.is_by_hand.to_string()));
    dom::set_text("scan-words", &scan.words());
    dom::set_text("scan-hint", scan.hint());
    dom::set_text("scan-trouble", &scan.trouble);
}

fn send(command: ScanCommand) {
    store::send(Command::Scan(command));
}

fn input() -> Input {
    store::read(|state| state.scanning().input)
}

fn lose_camera(reason: &'static str) {
    send(ScanCommand::CameraLost(reason));
    dom::focus("scan-photos");
}

async fn open_camera() {
    match Camera::open().await {
        // The person has moved on while the browser was asking.
        _ if input() != Input::Waiting => {}
        Ok(camera) => {
            camera.show();
            CAMERA.set(Some(camera));
            dom::set_attribute(&dom::element("scan-found"), "d", None);
            send(ScanCommand::CameraStarted);
            watch();
        }
        Err(reason) => lose_camera(reason),
    }
}

/// Sends the worker one frame after another, for as long as the camera is on.
fn watch() {
    match CAMERA.with_borrow(|camera| camera.as_ref().map(Camera::is_live)) {
        Some(true) => spawn_local(async {
            if SCANNER.with_borrow(|scanner| scanner.as_ref().is_some_and(Scanner::is_idle)) {
                send_frame("frame").await;
            }
            dom::after(FRAME_MILLIS, watch);
        }),
        Some(false) => lose_camera("The camera has stopped."),
        None => {}
    }
}

async fn send_frame(kind: &str) {
    if let Some(frame) = camera::frame().await {
        SCANNER.with_borrow(|scanner| scanner.iter().for_each(|scanner| scanner.ask(kind, &frame)));
    }
}

fn send_photos() {
    let chooser: HtmlInputElement = dom::get("scan-files");
    let files = chooser.files().map(|files| Array::from(&files)).unwrap_or_default();
    // Otherwise choosing the same file again would not count as a change.
    chooser.set_value("");
    send(ScanCommand::PhotosChosen(files.length() as usize));
    if input() == Input::Photos {
        SCANNER.with_borrow(|scanner| scanner.iter().for_each(|scanner| scanner.ask("photos", &files)));
    }
}
