//! One worker, kept running. Requests wait until it has loaded, and it is replaced when it fails.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rubik_cube::protocol::{Id, Message, Reply, Request, Task};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, MessageEvent, Worker};

use crate::dom::{after, window};
use crate::tally::WrongReply;

/// How long to wait before each restart. After the last, the worker stays down until it is next asked for something.
const RESTART_DELAYS_MILLIS: [i32; 3] = [200, 1_000, 3_000];

#[wasm_bindgen]
extern "C" {
    /// In `app/start.js`. The first call gets a worker that has been loading since before this module was.
    #[wasm_bindgen(catch, js_name = startSolver)]
    fn start_solver() -> Result<Worker, JsValue>;
}

type OnReply = Rc<dyn Fn(Reply) -> Result<(), WrongReply>>;
type OnTrouble = Rc<dyn Fn(Option<&str>)>;

/// A worker and its tasks. Clones share them.
#[derive(Clone)]
pub struct Connection {
    shared: Rc<RefCell<Shared>>,
    on_trouble: OnTrouble,
}

#[derive(Default)]
struct Shared {
    readiness: Readiness,
    /// How often the worker has failed since it last finished a task.
    failures: usize,
    last_id: Id,
    open: BTreeMap<Id, (Task, OnReply)>,
}

#[derive(Default)]
enum Readiness {
    /// A worker is about to be started.
    #[default]
    Waiting,
    Loading(Running),
    Ready(Running),
    Down,
}

/// A task under way. Dropping it cancels the task.
pub struct Ticket(Option<(Connection, Id)>);

impl Ticket {
    /// Lets the task run to its end.
    pub fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some((connection, id)) = self.0.take() {
            let cancelled = connection.shared.borrow_mut().open.remove(&id);
            if cancelled.is_some() {
                connection.send(&Request::Cancel(id));
            }
        }
    }
}

impl Connection {
    /// Starts a worker. `on_trouble` gets a message when it fails, and `None` when it is ready.
    pub fn start(on_trouble: impl Fn(Option<&str>) + 'static) -> Self {
        let connection = Self { shared: Rc::default(), on_trouble: Rc::new(on_trouble) };
        connection.spawn_after(0);
        connection
    }

    /// Starts a task, as soon as the worker has loaded. A reply that `on_reply` finds wrong counts as a crash.
    pub fn ask(&self, task: Task, on_reply: impl Fn(Reply) -> Result<(), WrongReply> + 'static) -> Ticket {
        let mut shared = self.shared.borrow_mut();
        shared.last_id += 1;
        let id = shared.last_id;
        shared.open.insert(id, (task.clone(), Rc::new(on_reply)));
        if matches!(shared.readiness, Readiness::Down) {
            (shared.readiness, shared.failures) = (Readiness::Waiting, 0);
            self.spawn_after(0);
        }
        drop(shared);
        self.send(&Request::Start(id, task));
        Ticket(Some((self.clone(), id)))
    }

    fn send(&self, request: &Request) {
        if let Readiness::Ready(running) = &self.shared.borrow().readiness {
            let request = serde_wasm_bindgen::to_value(request).expect("requests hold only plain data");
            running.worker.post_message(&request).expect("plain data can be posted");
        }
    }

    fn spawn_after(&self, millis: i32) {
        let connection = self.clone();
        after(millis, move || match Running::spawn(&connection) {
            Some(running) => connection.shared.borrow_mut().readiness = Readiness::Loading(running),
            None => connection.fail("this browser refused to start it"),
        });
    }

    fn hear(&self, message: JsValue) {
        match serde_wasm_bindgen::from_value(message) {
            Ok(Message::Loading(fraction)) => self.report_download(fraction),
            Ok(Message::Ready) => self.begin(),
            Ok(Message::Crashed(cause)) => self.fail(&cause),
            Ok(Message::Reply(id, reply)) => self.deliver(id, reply),
            Err(_) => self.fail("it sent a message that makes no sense"),
        }
    }

    /// Shows the solves that are waiting what they are waiting for.
    fn report_download(&self, fraction: f32) {
        let solve = |(&id, (task, _)): (&Id, &(Task, OnReply))| matches!(task, Task::Solve(..)).then_some(id);
        let waiting: Vec<Id> = self.shared.borrow().open.iter().filter_map(solve).collect();
        for id in waiting {
            self.deliver(id, Reply::Preparing(fraction));
        }
    }

    /// Sends the tasks that have been waiting.
    fn begin(&self) {
        let mut shared = self.shared.borrow_mut();
        let (Readiness::Loading(running) | Readiness::Ready(running)) = std::mem::take(&mut shared.readiness) else {
            return;
        };
        shared.readiness = Readiness::Ready(running);
        drop(shared);
        for (&id, (task, _)) in &self.shared.borrow().open {
            self.send(&Request::Start(id, task.clone()));
        }
        (self.on_trouble)(None);
        // `app/start.js` listens for this.
        Event::new("solverready").and_then(|event| window().dispatch_event(&event)).expect("a window takes events");
    }

    /// Passes on a reply, unless its task has been cancelled.
    fn deliver(&self, id: Id, reply: Reply) {
        let Some(on_reply) = self.listener(id) else { return };
        let is_last = reply.is_last();
        match on_reply(reply) {
            Err(WrongReply) => self.fail("it gave a wrong answer"),
            Ok(()) if is_last => {
                self.shared.borrow_mut().failures = 0;
                self.close(id);
            }
            Ok(()) => {}
        }
    }

    /// Ends the worker, and starts another unless too many have failed.
    fn fail(&self, cause: &str) {
        let mut shared = self.shared.borrow_mut();
        let crashed = matches!(shared.readiness, Readiness::Ready(_));
        let delay = RESTART_DELAYS_MILLIS.get(shared.failures);
        shared.failures += 1;
        shared.readiness = if delay.is_some() { Readiness::Waiting } else { Readiness::Down };
        // A task that was under way may have caused the crash, so it is not tried again.
        let lost: Vec<Id> = if crashed || delay.is_none() { shared.open.keys().copied().collect() } else { Vec::new() };
        drop(shared);

        let what = if crashed { "stopped" } else { "could not be loaded" };
        let next = if delay.is_some() { "It is starting again." } else { "Press Solve to try again." };
        let message = format!("The solver {what} ({cause}). Your cube is unchanged.");
        let for_tasks = if crashed { &message } else { "There is no answer without the solver." };
        if let Some(&delay) = delay {
            self.spawn_after(delay);
        }
        for id in lost {
            if let Some(on_reply) = self.close(id) {
                // Every task expects that it may fail, so this reply is never found wrong.
                let _ = on_reply(Reply::Failed(for_tasks.to_owned()));
            }
        }
        (self.on_trouble)(Some(&format!("{message} {next}")));
    }

    fn listener(&self, id: Id) -> Option<OnReply> {
        self.shared.borrow().open.get(&id).map(|(_, on_reply)| on_reply.clone())
    }

    fn close(&self, id: Id) -> Option<OnReply> {
        self.shared.borrow_mut().open.remove(&id).map(|(_, on_reply)| on_reply)
    }
}

/// A worker and its listeners. Dropping it ends the worker.
struct Running {
    worker: Worker,
    _listeners: [Closure<dyn Fn(Event)>; 2],
}

impl Running {
    fn spawn(connection: &Connection) -> Option<Self> {
        let worker = start_solver().ok()?;

        let listener = |handle: fn(&Connection, Event)| {
            let connection = connection.clone();
            Closure::<dyn Fn(Event)>::new(move |event| handle(&connection, event))
        };
        let on_message = listener(|connection, event| connection.hear(event.unchecked_into::<MessageEvent>().data()));
        let on_error = listener(|connection, event| {
            event.prevent_default();
            connection.fail(&event.dyn_ref().map_or_else(|| "its download failed".to_owned(), ErrorEvent::message));
        });
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        Some(Self { worker, _listeners: [on_message, on_error] })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
