//! Works through a stream of jobs on several threads, and prints the results in the order of the jobs.
//!
//! Each thread takes a few jobs, does them, and prints whatever is now next in line. No thread only reads or only
//! writes, so two cores do twice the work of one, and an answer never waits for more input.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use crate::{output, threads};

/// A thread takes about this much work at a time: enough to make locking and printing cheap beside it.
const PORTION_TIME: Duration = Duration::from_millis(2);
const LARGEST_PORTION: usize = 128;

/// Threads stop running ahead of a slow job when this many bytes of results are waiting for it.
const MOST_WAITING_BYTES: usize = 1 << 20;

/// What Rust exits with after a panic.
const PANIC_STATUS: i32 = 101;

/// Results that have yet to be printed.
#[derive(Default)]
struct Queue {
    printed: usize,
    waiting: BTreeMap<usize, String>,
    waiting_bytes: usize,
}

/// Prints what `work` writes for each job. `take(most)` gives up to that many more jobs, and none at the end.
pub fn run<Job>(threads: usize, take: impl FnMut(usize) -> Vec<Job> + Send, work: impl Fn(Job, &mut String) + Sync) {
    let source = Mutex::new((0, take));
    let (queue, room) = (Mutex::new(Queue::default()), Condvar::new());
    let next_portion = |most| {
        let (taken, take) = &mut *lock(&source);
        *taken += 1;
        Some((*taken, take(most))).filter(|(_, jobs)| !jobs.is_empty())
    };
    let worker = || {
        let mut most = 1;
        while let Some((number, jobs)) = next_portion(most) {
            let (start, mut results) = (Instant::now(), String::new());
            let done =
                panic::catch_unwind(AssertUnwindSafe(|| jobs.into_iter().for_each(|job| work(job, &mut results))));
            // The other threads would wait for these results for ever.
            done.unwrap_or_else(|_| process::exit(PANIC_STATUS));
            most = if start.elapsed() < PORTION_TIME { LARGEST_PORTION.min(2 * most) } else { most.div_ceil(4) };
            let mut queue = lock(&queue);
            queue.add(number, results);
            room.notify_all();
            drop(room.wait_while(queue, |queue| queue.waiting_bytes > MOST_WAITING_BYTES));
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        (1..threads::affordable(threads, 0)).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
}

impl Queue {
    fn add(&mut self, number: usize, results: String) {
        // Counting the entry itself bounds the queue even if every result is empty.
        let bytes = |results: &String| size_of::<String>() + results.len();
        self.waiting_bytes += bytes(&results);
        self.waiting.insert(number, results);
        while let Some(results) = self.waiting.remove(&(self.printed + 1)) {
            // Another thread may be waiting for input that never comes, so there is no returning from here.
            output::print(&results).unwrap_or_else(|stop| process::exit(stop.report(false).into()));
            self.printed += 1;
            self.waiting_bytes -= bytes(&results);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
