//! The page's side of the solver, which runs in workers.
//!
//! A request is a [`Job`], and dropping the job cancels it: its callback never runs again, so a late reply cannot be
//! installed. No callback runs inside a call to this module, and any callback may start or drop jobs.

mod link;
mod tally;

use std::cell::RefCell;
use std::rc::Rc;

use rubik_cube::protocol::{Reply, Task};
use rubik_cube::{Cube, Method, Options, Share, Turn};
use wasm_bindgen::JsValue;

use link::{Link, Ticket};
pub use tally::Event;
use tally::{Tally, WrongReply};

/// The memory for the two-phase table that is built in the background.
const TWO_PHASE_MEMORY: u64 = 32_000_000;
/// How long the page is left in peace before that begins.
const SETTLE_MILLIS: i32 = 1_000;
/// How long one worker searches for a shortest answer before the others join in. That settles the easy cubes, and
/// leaves the table in storage for the others to load.
const ALONE_MILLIS: u64 = 500;
/// The most that a worker needs besides its optimal table.
const WORKER_MEMORY: u64 = 32_000_000;
/// The longest time that JavaScript can hold exactly.
const LONGEST_TIME: u64 = (1 << 53) - 1;

/// A request under way. Dropping it cancels the request.
#[must_use = "dropping a job cancels it"]
pub struct Job(Tickets);

/// The tasks of a job. There are none once it has ended.
type Tickets = Rc<RefCell<Vec<Ticket>>>;

impl Drop for Job {
    fn drop(&mut self) {
        self.0.take();
    }
}

/// The workers. Clones share them.
#[derive(Clone)]
pub struct Solver {
    first: Link,
    /// Started when a search for a shortest answer first needs them.
    helpers: Rc<RefCell<Vec<Link>>>,
}

impl Solver {
    /// Starts loading the solver. Requests may be made at once, and wait for it.
    ///
    /// `on_trouble` gets a message when the worker fails, and `None` when it is ready.
    pub fn start(on_trouble: impl Fn(Option<&str>) + 'static) -> Self {
        let first = Link::start(on_trouble);
        if spare_memory() >= 4 * TWO_PHASE_MEMORY {
            let link = first.clone();
            link::after(SETTLE_MILLIS, move || {
                let options = Options { memory: Some(TWO_PHASE_MEMORY), ..Options::default() };
                link.ask(Task::Prepare(options), |_| Ok(())).detach();
            });
        }
        Self { first, helpers: Rc::default() }
    }

    /// Solves a cube. Every solution has been certified again on this side.
    pub fn solve(&self, cube: &Cube, options: &Options, on_event: impl FnMut(Event) + 'static) -> Job {
        let mut options = Options { time: options.time.map(|time| time.min(LONGEST_TIME)), ..options.clone() };
        if options.method == Method::TwoPhase {
            options.memory.get_or_insert(TWO_PHASE_MEMORY);
        }
        let workers = workers_for(&options);
        let first_time = if workers > 1 { Some(ALONE_MILLIS) } else { options.time };
        let solve = Rc::new(Solve {
            solver: self.clone(),
            cube: *cube,
            tally: RefCell::new(Tally::new(*cube, options.to, workers)),
            options,
            tickets: Tickets::default(),
            on_event: RefCell::new(Box::new(on_event)),
        });
        solve.ask(0, Task::Solve(*cube, Options { time: first_time, ..solve.options.clone() }));
        Job(solve.tickets.clone())
    }

    /// Asks the network how far the cube is from solved after each of [`Turn::ALL`].
    pub fn estimate(&self, cube: &Cube, on_reply: impl FnOnce(Result<[f32; Turn::COUNT], String>) + 'static) -> Job {
        let on_reply = RefCell::new(Some(on_reply));
        let ticket = self.first.ask(Task::Estimate(*cube), move |reply| {
            let result = match reply {
                Reply::Estimates(distances) => Ok(distances),
                Reply::Failed(message) => Err(message),
                _ => return Err(WrongReply),
            };
            if let Some(on_reply) = on_reply.take() {
                on_reply(result);
            }
            Ok(())
        });
        Job(Rc::new(RefCell::new(vec![ticket])))
    }

    fn worker(&self, index: usize) -> Link {
        let mut helpers = self.helpers.borrow_mut();
        while helpers.len() < index {
            // A helper's trouble reaches the person as the failure of its job.
            helpers.push(Link::start(|_| {}));
        }
        index.checked_sub(1).map_or(&self.first, |helper| &helpers[helper]).clone()
    }
}

/// One cube being solved, by one worker or by several.
struct Solve {
    solver: Solver,
    cube: Cube,
    options: Options,
    tally: RefCell<Tally>,
    tickets: Tickets,
    on_event: RefCell<Box<dyn FnMut(Event)>>,
}

impl Solve {
    fn ask(self: &Rc<Self>, worker: usize, task: Task) {
        let solve = self.clone();
        let ticket = self.solver.worker(worker).ask(task, move |reply| solve.hear(worker, reply));
        self.tickets.borrow_mut().push(ticket);
    }

    fn hear(self: &Rc<Self>, worker: usize, reply: Reply) -> Result<(), WrongReply> {
        let event = self.tally.borrow_mut().add(worker, reply)?;
        let shares = self.tally.borrow_mut().split();
        for share in shares {
            self.ask_for_share(share);
        }
        if let Some(event) = event {
            if matches!(event, Event::Done(_) | Event::Failed(_)) {
                self.tickets.take();
            }
            (self.on_event.borrow_mut())(event);
        }
        Ok(())
    }

    fn ask_for_share(self: &Rc<Self>, share: Share) {
        let time = self.options.time.map(|time| time.saturating_sub(ALONE_MILLIS));
        self.ask(share.index, Task::SolveShare(self.cube, Options { time, ..self.options.clone() }, share));
    }
}

/// How many workers share a solve with these options.
pub fn workers_for(options: &Options) -> usize {
    let brief = options.time.is_some_and(|time| time <= ALONE_MILLIS);
    match options.memory {
        Some(table) if options.method == Method::Optimal && options.max_length.is_none() && !brief => {
            let cores = link::window().navigator().hardware_concurrency() as u64;
            cores.min(spare_memory() / table.saturating_add(WORKER_MEMORY)).max(1) as usize
        }
        _ => 1,
    }
}

/// A quarter of the device's memory, in bytes. Only some browsers tell; a modest phone is assumed for the rest.
fn spare_memory() -> u64 {
    let told = js_sys::Reflect::get(&link::window().navigator(), &JsValue::from_str("deviceMemory"));
    let gigabytes = told.ok().and_then(|told| told.as_f64()).unwrap_or(2.0);
    (gigabytes * 1e9 / 4.0) as u64
}
