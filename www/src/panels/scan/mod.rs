//! Reading a cube with the camera or from photos.
//!
//! Six faces are gathered, from either source or both, and assembled. The reading is never used unseen: it goes to
//! the editor for the person to check. The faces are kept, so that one can be retaken even then.

mod camera;
mod faces;
mod pixels;
mod view;

use std::cell::RefCell;

use js_sys::Promise;
use rubik_cube::scan::{Reading, Side, Verdict, assemble_with_pauses};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Event, File, HtmlInputElement};

use self::camera::Camera;
use self::faces::Faces;
use crate::dom::{self, Shown};
use crate::state::{Command, Dialog, Scanned, State};
use crate::store;

/// The rest between looks at the camera's picture.
const REST_MILLIS: i32 = 70;
/// How long assembling may run before the page gets a turn.
const WORK_MILLIS: f64 = 10.0;
const OBJECTION_MILLIS: f64 = 10_000.0;
const MOST_PHOTOS: usize = 24;

/// Reading a cube with the camera or from photos.
#[derive(Default)]
pub struct Scan {
    faces: Faces,
    camera: Option<Camera>,
    /// Whether the last face came from the camera, which a retake then starts again.
    used_camera: bool,
    /// When Capture was last refused. The reason shows for a while, during which a second press overrules it.
    objected: Option<f64>,
    /// The cubes that the person is being asked to choose from.
    choices: Vec<Reading>,
    /// Counts the things that the person has started. Whatever an earlier one brings back is dropped.
    task: u32,
    trouble: String,
    news: String,
    /// The line under the camera's picture.
    hint: String,
}

thread_local! {
    static SCAN: RefCell<Scan> = RefCell::default();
}

pub fn start() -> impl FnMut(&State) {
    view::add_faces();
    store::on_click("scan-open", Command::Open(Dialog::Scanner));
    store::on_click("scan-paint", Command::Paint);
    dom::on_click("scan-camera", || change(Scan::start_camera));
    dom::on_click("scan-capture", || change(Scan::capture_by_hand));
    dom::on_click("scan-photos", || {
        // A phone's file chooser may want the camera for itself.
        change(|scan| scan.begin().report_progress());
        dom::element("scan-files").click();
    });
    dom::on("scan-files", "change", |_: Event| {
        let input: HtmlInputElement = dom::get("scan-files");
        let files = input.files().into_iter().flat_map(|list| (0..list.length()).filter_map(move |at| list.get(at)));
        change(|scan| scan.read_photos(files.collect()));
        // Otherwise choosing the same file again would not count as a change.
        input.set_value("");
    });
    dom::on("scan-faces", "click", |event: Event| {
        if let Some(place) = dom::number_at(&event, "data-place") {
            change(|scan| scan.retake(place));
        }
    });
    dom::on_click("scan-check", || change(|scan| scan.assemble(true)));
    dom::on_click("scan-more", || change(|scan| view::add_choices(&scan.choices)));
    dom::on("scan-choices", "click", |event: Event| {
        let chosen = dom::number_at(&event, "data-choice");
        change(|scan| chosen.and_then(|at| scan.choices.get(at).cloned()).into_iter().for_each(review));
    });
    dom::on_click("scan-clear", || {
        change(|scan| scan.begin().faces = Faces::default());
        focus("scan-camera");
    });
    let mut is_open = Shown::new();
    move |state| {
        if is_open.changes_to(state.dialog() == Some(Dialog::Scanner)) {
            change(|scan| scan.begin().report_progress());
        }
    }
}

/// Changes the scan, and shows it.
fn change(change: impl FnOnce(&mut Scan)) {
    SCAN.with_borrow_mut(|scan| {
        change(scan);
        view::show(scan);
    });
}

/// Moves the focus, once the scan has been shown again.
fn focus(id: &'static str) {
    spawn_local(async move { dom::focus(id) });
}

/// Makes a change, unless the person has started something else since `task`.
fn resume(task: u32, rest: impl FnOnce(&mut Scan)) {
    change(|scan| {
        if scan.task == task {
            rest(scan);
        }
    });
}

/// Hands a reading over to be checked, once the scan is no longer borrowed.
fn review(Reading { stickers, scheme, doubtful, verdict, .. }: Reading) {
    let scanned = Scanned { stickers, scheme, doubtful, is_guess: verdict == Verdict::Misfit };
    spawn_local(async { store::send(Command::Scanned(Box::new(scanned))) });
}

impl Scan {
    /// Drops whatever was going on, the camera included, and keeps the faces.
    fn begin(&mut self) -> &mut Self {
        let (faces, used_camera) = (std::mem::take(&mut self.faces), self.used_camera);
        *self = Self { faces, used_camera, task: self.task + 1, ..Self::default() };
        dom::element("scan-choices").set_text_content(None);
        self
    }

    fn report_progress(&mut self) {
        self.news = match self.faces.count() {
            0 => String::new(),
            6 => "These are the faces that you scanned last. Tap one to retake it, or start again.".into(),
            count => format!("{count} of 6 faces so far. Add {} more, or tap one to retake it.", 6 - count),
        };
    }

    fn retake(&mut self, place: usize) {
        if self.faces.sides[place].take().is_some() && self.camera.is_none() {
            if self.used_camera { self.start_camera() } else { self.begin().report_progress() }
        }
    }

    fn start_camera(&mut self) {
        let task = self.begin().task;
        self.news = "Waiting for the camera. Your browser may ask you to allow it.".into();
        spawn_local(async move {
            let opened = Camera::open().await;
            resume(task, |scan| match opened {
                Ok(camera) => scan.attach(camera),
                Err(reason) => scan.lose_camera(reason),
            });
        });
    }

    fn attach(&mut self, camera: Camera) {
        camera.show();
        self.faces.mirrored = camera.faces_person();
        (self.camera, self.used_camera) = (Some(camera), true);
        self.news.clear();
        focus("scan-capture");
        self.watch();
    }

    fn lose_camera(&mut self, reason: &str) {
        self.begin().trouble = format!("{reason} You can choose photos of the faces instead, or paint the cube.");
        self.used_camera = false;
        focus("scan-photos");
    }

    /// Looks at the camera's picture, again and again, and captures each new face that is held still.
    fn watch(&mut self) {
        let Some(camera) = &mut self.camera else { return };
        if !camera.is_live() {
            return self.lose_camera("The camera has stopped.");
        }
        let task = self.task;
        dom::after(REST_MILLIS, move || resume(task, |scan| scan.watch()));
        let Some(view) = camera.look() else { return };
        self.objected.take_if(|since| dom::now() - *since > OBJECTION_MILLIS);
        self.hint = match self.faces.place_of(&view.side) {
            None if view.is_steady => return self.capture(view.side),
            _ if self.objected.is_some() => return,
            _ if !view.is_found => "No cube in view. Show one whole face.".into(),
            Some(place) => format!("Face {} is done. Turn to a new face.", place + 1),
            None => "Hold it still…".into(),
        };
    }

    fn capture_by_hand(&mut self) {
        let Some(view) = self.camera.as_mut().and_then(Camera::look) else { return };
        self.hint = match self.faces.place_of(&view.side) {
            Some(place) if self.objected.is_none() => {
                format!("That looks like face {} again. If it is not, press Capture once more.", place + 1)
            }
            None if !view.is_found && self.objected.is_none() => {
                "Line the face up with the dotted squares, and press Capture once more.".into()
            }
            _ => return self.capture(view.side),
        };
        self.objected = Some(dom::now());
    }

    fn capture(&mut self, side: Side) {
        self.faces.add(side);
        self.objected = None;
        self.assemble(false);
    }

    fn read_photos(&mut self, files: Vec<File>) {
        let task = self.begin().task;
        if files.len() > MOST_PHOTOS {
            self.trouble = format!("That is {} files. Choose six photos, one of each face.", files.len());
            return;
        }
        self.news = "Reading the photos…".into();
        spawn_local(async move {
            let mut photos = Vec::new();
            for file in files {
                photos.push((file.name(), pixels::side_in(&file).await));
            }
            resume(task, |scan| scan.add_photos(photos));
        });
    }

    /// A whole set replaces the faces so far, and fewer photos add to them.
    fn add_photos(&mut self, photos: Vec<(String, Result<Side, &str>)>) {
        let found = photos.iter().filter(|(_, side)| side.is_ok()).count();
        if found >= 6 {
            self.faces = Faces::default();
        }
        let (mut faults, mut is_too_many) = (Vec::new(), false);
        for (name, side) in photos {
            match side {
                Err(fault) => faults.push(format!("{name} {fault}")),
                // Two plain faces can look alike in poor light, so a set of just six is left for assembling to judge.
                Ok(side) if found != 6 && self.faces.place_of(&side).is_some() => {
                    faults.push(format!("{name} shows a face that is already here."));
                }
                Ok(side) if self.faces.add(side).is_none() => {
                    is_too_many = true;
                    faults.push(format!("{name} was left out, because a cube has only six faces."));
                }
                Ok(_) => {}
            }
        }
        (self.trouble, self.used_camera) = (faults.join("\n"), false);
        self.report_progress();
        if is_too_many {
            self.news = "These are the first six different faces. Tap one to replace it, or check the reading.".into();
        } else {
            self.assemble(false);
        }
    }

    /// Puts the faces together, once there are six. Faces that make no cube are sent back, unless `insisting`.
    fn assemble(&mut self, insisting: bool) {
        let Some(sides) = self.faces.on_cube() else { return };
        let task = self.begin().task;
        self.news = "Fitting the faces together…".into();
        spawn_local(async move {
            let mut rested = dom::now();
            let readings = assemble_with_pauses(&sides, async || {
                if dom::now() - rested > WORK_MILLIS {
                    let timer = Promise::new(&mut |done, _| drop(dom::window().set_timeout_with_callback(&done)));
                    JsFuture::from(timer).await.ok();
                    rested = dom::now();
                }
            });
            let readings = readings.await;
            resume(task, move |scan| {
                if let Some(reading) = scan.consider(readings, insisting) {
                    review(reading);
                }
            });
        });
    }

    /// The one reading to check, unless the person must first retake a face or choose a cube.
    fn consider(&mut self, mut readings: Vec<Reading>, insisting: bool) -> Option<Reading> {
        let verdict = readings[0].verdict;
        let repeat = self.faces.repeat().filter(|_| verdict != Verdict::Sure);
        if !insisting && (repeat.is_some() || verdict == Verdict::Misfit) {
            self.news.clear();
            self.trouble = match repeat {
                Some((one, other)) => {
                    format!("Faces {} and {} look the same. Tap one to retake it.", one + 1, other + 1)
                }
                None => "These faces do not make one cube. Tap any that looks wrong to retake it. Turn only the whole \
                         cube between pictures, never a layer."
                    .into(),
            };
            focus("scan-check");
            return None;
        }
        if readings.len() == 1 || verdict == Verdict::Misfit {
            return Some(readings.swap_remove(0));
        }
        self.news = format!(
            "The faces fit together in {} ways. Hold your cube with the white centre on top and the green centre \
             towards you, and choose the one that matches it unfolded.",
            readings.len()
        );
        view::add_choices(&readings);
        self.choices = readings;
        focus("scan-choices");
        None
    }
}
