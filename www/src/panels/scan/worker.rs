//! The page's end of the scanner's worker, which is `www/scanner/worker.js`.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Object, Reflect};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::state::{Command, ScanCommand, ScanReport};
use crate::{dom, store};

/// The answer to one request.
#[derive(Deserialize)]
struct Reply {
    /// For a frame: the SVG path round its stickers, and the view box of that path.
    outline: Option<(String, String)>,
    /// For photos: what is wrong with any of them.
    faults: Option<Vec<String>>,
    /// It is left out when there is nothing new.
    report: Option<Box<ScanReport>>,
    crashed: Option<String>,
}

/// A running worker, which is downloaded when it is first started. Dropping it ends the worker.
pub struct Scanner {
    worker: Worker,
    unanswered: Rc<Cell<usize>>,
}

impl Scanner {
    /// Starts a worker that goes on from stored looks. Requests may be sent at once, and wait for it.
    pub fn start(looks: &str) -> Option<Self> {
        let address = dom::document().query_selector("meta[name=scanner]").ok()??.get_attribute("content")?;
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let scanner = Self { worker: Worker::new_with_options(&address, &options).ok()?, unanswered: Rc::default() };
        let unanswered = scanner.unanswered.clone();
        let on_reply = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            unanswered.set(unanswered.get().saturating_sub(1));
            serde_wasm_bindgen::from_value(event.data()).map_or_else(|error| fail(&error.to_string()), hear);
        });
        scanner.worker.set_onmessage(Some(on_reply.into_js_value().unchecked_ref()));
        let on_error = Closure::<dyn Fn()>::new(|| fail("the scanner's script did not load"));
        scanner.worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        scanner.ask("looks", &looks.into());
        Some(scanner)
    }

    /// Sends a request of some kind. A bitmap is handed over, and not copied.
    pub fn ask(&self, kind: &str, value: &JsValue) {
        let request = Object::new();
        let handed: Array = value.is_instance_of::<ImageBitmap>().then_some(value).into_iter().collect();
        if Reflect::set(&request, &kind.into(), value)
            .and_then(|_| self.worker.post_message_with_transfer(&request, &handed))
            .is_ok()
        {
            self.unanswered.set(self.unanswered.get() + 1);
        }
    }

    /// Whether it has answered every request.
    pub fn is_idle(&self) -> bool {
        self.unanswered.get() == 0
    }
}

impl Drop for Scanner {
    fn drop(&mut self) {
        // A reply that is already on its way belongs to a scan that is over.
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

fn hear(Reply { outline, faults, report, crashed }: Reply) {
    if let Some(reason) = crashed {
        return fail(&reason);
    }
    if let Some((path, view_box)) = outline {
        dom::set_attribute(&dom::element("scan-overlay"), "viewBox", Some(&view_box));
        dom::set_attribute(&dom::element("scan-found"), "d", Some(&path));
        if store::read(|state| state.scanning().is_in_view) == path.is_empty() {
            store::send(Command::Scan(ScanCommand::InView(!path.is_empty())));
        }
    }
    let news = faults.map(ScanCommand::PhotosRead).into_iter().chain(report.map(ScanCommand::Report));
    news.map(Command::Scan).for_each(store::send);
}

fn fail(reason: &str) {
    dom::log_error(&reason);
    store::send(Command::Scan(ScanCommand::Failed));
}
