//! How many threads to start. Each takes address space, and a process that runs out of that is aborted.

use std::{hint, iter, thread};

use rayon::ThreadPoolBuilder;

use crate::failure::Stop;

/// The address space to allow for each thread: its stack, its work, and the 64 MB that glibc sets aside for its heap,
/// which it finds by asking for twice as much.
const ROOM_FOR_A_THREAD: usize = 140 << 20;

/// How many threads the machine runs at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// How many of the `wanted` threads there is room for, beside so many `bytes` of other memory. It is at least one.
pub fn affordable(wanted: usize, bytes: u64) -> usize {
    // Memory that is reserved and never touched costs nothing, but counts against a limit such as `ulimit -v`.
    let reserved = |bytes: usize| {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(bytes).ok().map(|()| hint::black_box(room))
    };
    if wanted <= 1 {
        return 1;
    }
    let Some(_other_memory) = usize::try_from(bytes).ok().and_then(reserved) else { return 1 };
    iter::repeat_n(ROOM_FOR_A_THREAD, wanted).map_while(reserved).collect::<Vec<_>>().len().max(1)
}

/// Starts the threads that share one search or build one table, and says how many there are.
///
/// Only the calling thread may use them afterwards if there is just one, as that is the calling thread itself.
pub fn start_pool(wanted: usize, table_bytes: u64) -> Result<usize, Stop> {
    // They wait for one another, so more than the cores would only slow the work.
    let threads = affordable(wanted.min(cores()), table_bytes);
    let pool = ThreadPoolBuilder::new().num_threads(threads);
    let started = if threads == 1 { pool.use_current_thread() } else { pool }.build_global();
    started.map(|()| threads).map_err(|error| {
        Stop::Message(format!("Cannot start {threads} threads: {error}. Use --threads 1 to start none."))
    })
}
