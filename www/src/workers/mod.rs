//! Runs the state's jobs in the solver's workers, and reports back. This is the only place where a job is run.

mod connection;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rubik_cube::protocol::{Reply, Task};
use rubik_cube::{Cube, Method, Options, Share};

use self::connection::{Connection, Ticket};
use crate::state::workbench::Query;
use crate::state::{Command, Device, Job, JobId, Report};
use crate::tally::{Tally, WrongReply};
use crate::{dom, store};

/// The memory for the two-phase table that is built in the background.
const TWO_PHASE_MEMORY: u64 = 32_000_000;
/// How long the page is left in peace before that begins.
const SETTLE_MILLIS: i32 = 1_000;
/// How long one worker searches for a shortest answer before the others join in. That settles the easy cubes, and
/// leaves the table in storage for the others to load.
const ALONE_MILLIS: u64 = 500;
/// The longest time that JavaScript can hold exactly.
const LONGEST_TIME: u64 = (1 << 53) - 1;

/// The tasks of a job. Dropping them cancels them, and there are none once the job has ended.
type Tickets = Rc<RefCell<Vec<Ticket>>>;

/// The workers, and the jobs that they are running.
pub struct Workers {
    device: Device,
    /// All but the first are started when a search for a shortest answer first needs them.
    pool: Rc<RefCell<Vec<Connection>>>,
    jobs: BTreeMap<JobId, Tickets>,
}

impl Workers {
    /// Starts loading the solver. Jobs may be started at once, and wait for it.
    pub fn start(device: Device) -> Self {
        let first = Connection::start(|trouble| store::send(Command::SolverTrouble(trouble.map(str::to_owned))));
        // The first answer waits for this table, so it is built while the person is still getting their cube in.
        first.ask(Task::Prepare(Options::default()), |_| Ok(())).detach();
        if device.spare_memory >= 4 * TWO_PHASE_MEMORY {
            let first = first.clone();
            dom::after(SETTLE_MILLIS, move || {
                let options = Options { memory: Some(TWO_PHASE_MEMORY), ..Options::default() };
                first.ask(Task::Prepare(options), |_| Ok(())).detach();
            });
        }
        Self { device, pool: Rc::new(RefCell::new(vec![first])), jobs: BTreeMap::new() }
    }

    /// Starts a job.
    pub fn run(&mut self, id: JobId, job: Job) {
        self.jobs.retain(|_, tickets| !tickets.borrow().is_empty());
        let tickets = self.jobs.entry(id).or_default().clone();
        match job {
            Job::Solve(cube, options) => self.solve(id, cube, *options, tickets),
            Job::List(query) => self.list(id, *query, tickets),
            Job::Estimate(cube) => self.estimate(id, cube, tickets),
        }
    }

    /// Cancels a job.
    pub fn stop(&mut self, id: JobId) {
        self.jobs.remove(&id).map(|tickets| tickets.take());
    }

    fn solve(&self, id: JobId, cube: Cube, mut options: Options, tickets: Tickets) {
        options.time = options.time.map(|time| time.min(LONGEST_TIME));
        // Without a time the answer is the same on every device, so only a timed search may use the larger table.
        if options.method == Method::TwoPhase && options.time.is_some() {
            options.memory.get_or_insert(TWO_PHASE_MEMORY);
        }
        let workers = self.device.workers_for(&options);
        let first = Options { time: if workers > 1 { Some(ALONE_MILLIS) } else { options.time }, ..options.clone() };
        let tally = RefCell::new(Tally::new(cube, options.to, workers));
        Rc::new(SharedSolve { id, pool: self.pool.clone(), cube, options, tally, tickets })
            .ask(0, Task::Solve(cube, first));
    }

    fn list(&self, id: JobId, query: Query, tickets: Tickets) {
        let (open, task) = (tickets.clone(), Task::List(query.cube, query.options.clone(), query.bottoms.clone()));
        let ticket = self.pool.borrow()[0].ask(task, move |reply| {
            let report = match reply {
                Reply::Listed(listing) => Report::Listed(query.certify(listing)?),
                Reply::Refused(refusal) => Report::Failed(refusal.message),
                Reply::Failed(message) => Report::Failed(message),
                _ => return Err(WrongReply),
            };
            deliver(id, report, &open);
            Ok(())
        });
        tickets.borrow_mut().push(ticket);
    }

    fn estimate(&self, id: JobId, cube: Cube, tickets: Tickets) {
        let open = tickets.clone();
        let ticket = self.pool.borrow()[0].ask(Task::Estimate(cube), move |reply| {
            let report = match reply {
                Reply::Estimates(distances) => Report::Estimated(distances),
                Reply::Failed(message) => Report::Failed(message),
                _ => return Err(WrongReply),
            };
            deliver(id, report, &open);
            Ok(())
        });
        tickets.borrow_mut().push(ticket);
    }
}

fn deliver(id: JobId, report: Report, tickets: &Tickets) {
    if report.is_last() {
        tickets.take();
    }
    store::send(Command::Report(id, Box::new(report)));
}

/// One cube being solved, by one worker or by several.
struct SharedSolve {
    id: JobId,
    pool: Rc<RefCell<Vec<Connection>>>,
    cube: Cube,
    options: Options,
    tally: RefCell<Tally>,
    tickets: Tickets,
}

impl SharedSolve {
    fn ask(self: &Rc<Self>, worker: usize, task: Task) {
        let (mut pool, solve) = (self.pool.borrow_mut(), self.clone());
        while pool.len() <= worker {
            // A helper's trouble reaches the person as the failure of its job.
            pool.push(Connection::start(|_| {}));
        }
        let ticket = pool[worker].ask(task, move |reply| solve.hear(worker, reply));
        self.tickets.borrow_mut().push(ticket);
    }

    fn hear(self: &Rc<Self>, worker: usize, reply: Reply) -> Result<(), WrongReply> {
        let report = self.tally.borrow_mut().add(worker, reply)?;
        let shares = self.tally.borrow_mut().split();
        for share in shares {
            self.ask_for_share(share);
        }
        if let Some(report) = report {
            deliver(self.id, report, &self.tickets);
        }
        Ok(())
    }

    fn ask_for_share(self: &Rc<Self>, share: Share) {
        let time = self.options.time.map(|time| time.saturating_sub(ALONE_MILLIS));
        self.ask(share.index, Task::SolveShare(self.cube, Options { time, ..self.options.clone() }, share));
    }
}
