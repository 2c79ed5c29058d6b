//! Serves the page's requests. Each is a task that pauses after every burst of work, which is when a cancellation is
//! heard and when other tasks take their turn.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rubik::cube::protocol::{Id, Listing, Message, Progress, Reply, Request, Task};
use rubik::cube::{Face, Share};
use rubik::learned::Network;
use rubik::tables::{self, BuildProgress, Table};
use rubik::{Answer, Cube, Error, Method, Options, Search, Status, TimedSearch};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::{cache, host, store};

/// How long a task works before it pauses.
const PAUSE_INTERVAL: Duration = Duration::from_millis(20);
/// How often it reports progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// How long background work waits before it looks again for a quiet moment.
const STAND_BY_MILLIS: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Priority {
    Foreground,
    Background,
}

thread_local! {
    /// The tasks that have neither ended nor been cancelled.
    static OPEN: RefCell<BTreeMap<Id, Priority>> = RefCell::default();
}

/// Tells the page that requests are welcome.
#[wasm_bindgen]
pub fn listen() {
    // Otherwise all that the page would learn is "unreachable".
    std::panic::set_hook(Box::new(|panic| host::post(&Message::Crashed(panic.to_string()))));
    host::post(&Message::Ready);
}

/// Takes one request from the page.
#[wasm_bindgen]
pub fn receive(request: JsValue) -> Result<(), JsValue> {
    match serde_wasm_bindgen::from_value(request)? {
        Request::Start(id, task) => {
            let priority = if matches!(task, Task::Prepare(_)) { Priority::Background } else { Priority::Foreground };
            OPEN.with_borrow_mut(|open| open.insert(id, priority));
            wasm_bindgen_futures::spawn_local(Job { id, priority, reported: Instant::now() }.run(task));
        }
        Request::Cancel(id) => close(id),
    }
    Ok(())
}

fn close(id: Id) {
    OPEN.with_borrow_mut(|open| open.remove(&id));
}

/// Why a task ends before its work is done.
enum Stop {
    Cancelled,
    Refused(Box<Error>),
    NoWeights,
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Refused(Box::new(error.into()))
    }
}

/// A task under way.
struct Job {
    id: Id,
    priority: Priority,
    reported: Instant,
}

impl Job {
    async fn run(mut self, task: Task) {
        let outcome = match task {
            Task::Solve(cube, options) => self.solve(&cube, &options).await.map(Reply::Solved),
            Task::SolveShare(cube, options, share) => self.solve_share(&cube, &options, share).await.map(Reply::Solved),
            Task::List(cube, options, bottoms) => self.list(&cube, &options, &bottoms).await.map(Reply::Listed),
            Task::Prepare(options) => self.prepare(&options).await.map(|()| Reply::Prepared),
            Task::Estimate(cube) => network().await.map(|network| Reply::Estimates(network.estimates(&cube))),
        };
        match outcome {
            Ok(reply) => self.send(reply),
            Err(Stop::Refused(error)) => self.send(Reply::Refused((*error).into())),
            Err(Stop::NoWeights) => self.send(Reply::Failed(
                "The network could not be downloaded. Check the connection and try again.".to_owned(),
            )),
            Err(Stop::Cancelled) => {}
        }
        close(self.id);
    }

    async fn solve(&mut self, cube: &Cube, options: &Options) -> Result<Answer, Stop> {
        match options.method {
            Method::Learned => drop(network().await?),
            Method::Optimal if store::missing(options).count() > 0 => {
                // The table takes a while, so offer a good answer first. An easy cube needs no more than that.
                let default = Options { to: options.to, ..Options::default() };
                for table in store::missing(&default) {
                    self.obtain(table, options).await?;
                }
                let quick = self.search(cube, &default, Share::WHOLE).await?;
                if quick.shortest && options.max_length.is_none_or(|limit| quick.length <= limit) {
                    return Ok(quick);
                }
                self.prepare(options).await?;
            }
            // Against the clock, two-phase makes do without a larger table that is still to be built. Otherwise it waits
            // for its own, so that its answer never depends on how far a build has come.
            Method::TwoPhase if options.time.is_some() => {
                self.prepare(&Options { memory: None, ..options.clone() }).await?
            }
            _ => self.prepare(options).await?,
        }
        self.search(cube, options, Share::WHOLE).await
    }

    async fn solve_share(&mut self, cube: &Cube, options: &Options, share: Share) -> Result<Answer, Stop> {
        self.prepare(options).await?;
        self.search(cube, options, share).await
    }

    async fn search(&mut self, cube: &Cube, options: &Options, share: Share) -> Result<Answer, Stop> {
        let mut timed = TimedSearch::new(options, || Search::of_share(cube, options, &store::tables(), share))?;
        let (mut best_cost, mut share_bound) = (usize::MAX, None);
        loop {
            let pause_at = timed.spent() + PAUSE_INTERVAL;
            let mut status = timed.advance();
            while status == Status::Running && timed.spent() < pause_at {
                status = timed.advance();
            }
            let (search, millis) = (timed.search(), timed.millis());
            if let Some(best) = search.best().filter(|best| best.cost() < best_cost) {
                best_cost = best.cost();
                self.send(Reply::Better(Answer::new(&best, millis)));
            }
            if let Some(risen) = search.share_bound().filter(|&bound| share_bound.replace(bound) != Some(bound)) {
                self.send(Reply::RuledOut(risen));
            }
            if status == Status::Finished {
                return Ok(Answer::new(&search.outcome(millis)?, millis));
            }
            self.report(Reply::Progress(Progress { at_least: search.bound(), fraction: search.fraction(), millis }));
            self.pause().await?;
        }
    }

    /// Sends the answers as they are found, and returns the last of them.
    async fn list(&mut self, cube: &Cube, options: &Options, bottoms: &[Face]) -> Result<Listing, Stop> {
        let (mut listing, mut first) = (rubik::Listing::new(cube, options, bottoms, &store::tables())?, 0);
        loop {
            let (pause_at, mut answers) = (Instant::now() + PAUSE_INTERVAL, Vec::new());
            while listing.status() == Status::Running && Instant::now() < pause_at {
                answers.extend(listing.advance().map(|it| (it.problem().bottom, it.written().clone())));
            }
            let (depth, fraction, millis) = (listing.depth(), listing.fraction(), listing.spent().as_secs_f64() * 1e3);
            let news =
                Listing { first, answers, depth, fraction, millis, is_last: listing.status() == Status::Finished };
            first += news.answers.len();
            match news {
                _ if news.is_last => return Ok(news),
                _ if news.answers.is_empty() => self.report(Reply::Listed(news)),
                _ => self.send(Reply::Listed(news)),
            }
            self.pause().await?;
        }
    }

    /// Loads or builds the tables that the options call for.
    async fn prepare(&mut self, options: &Options) -> Result<(), Stop> {
        for table in store::missing(options) {
            self.obtain(table, options).await?;
        }
        Ok(())
    }

    async fn obtain(&mut self, table: &'static Table, options: &Options) -> Result<(), Stop> {
        // Progress is that of the method's own table, so that it does not start again after a small one that helps.
        let is_own = tables::wanted(options).is_some_and(|wanted| wanted.name == table.name);
        // The two-phase tables are built too quickly to deserve the space.
        let worth_storing = is_own && options.method == Method::Optimal;
        if worth_storing
            && !store::is_building(table)
            && let Some(loaded) = cache::load(table).await?
        {
            store::add(loaded);
        }
        while !store::holds(table) {
            self.pause().await?;
            match store::build(table)? {
                BuildProgress::Building(fraction) if is_own => self.report(Reply::Preparing(fraction)),
                BuildProgress::Done if worth_storing => {
                    cache::save(table, store::tables().get(table).expect("it was just built")).await;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns when it is this task's turn again.
    async fn pause(&self) -> Result<(), Stop> {
        host::pause().await;
        let busy = || OPEN.with_borrow(|open| open.values().any(|&priority| priority == Priority::Foreground));
        while self.priority == Priority::Background && busy() {
            host::sleep(STAND_BY_MILLIS).await;
        }
        if OPEN.with_borrow(|open| open.contains_key(&self.id)) { Ok(()) } else { Err(Stop::Cancelled) }
    }

    fn report(&mut self, progress: Reply) {
        if self.reported.elapsed() >= REPORT_INTERVAL {
            self.reported = Instant::now();
            self.send(progress);
        }
    }

    fn send(&self, reply: Reply) {
        host::post(&Message::Reply(self.id, reply));
    }
}

/// The network, downloaded on first use.
async fn network() -> Result<Arc<Network>, Stop> {
    match store::tables().network {
        Some(network) => Ok(network),
        None => store::add_network(&host::weights().await.ok_or(Stop::NoWeights)?).map_err(|_| Stop::NoWeights),
    }
}
