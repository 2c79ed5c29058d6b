//! The large pruning tables: which there are, and how to get one.
//!
//! A wrong table could hide solutions, and so make a search call an answer shortest when it is not. Each [`Table`]
//! therefore pins the checksum of its contents, and the only way to a [`LoadedTable`] is through that checksum, whether
//! the contents were just built or come from storage.
//!
//! ```no_run
//! use rubik::{Method, Options, Solver, tables};
//!
//! let options = Options { method: Method::Optimal, ..Options::default() };
//! let solver = Solver::with_source(&options, |table| tables::build(table, |done| eprint!("\r{:.0}%", 100.0 * done)))?;
//! # Ok::<(), rubik::Error>(())
//! ```

mod building;
mod loaded;
pub(crate) mod memory;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

#[doc(hidden)]
pub use building::TableBuild;
pub use building::build;
pub use loaded::LoadedTable;
#[doc(hidden)]
pub use memory::TableMemory;
use rubik_cube::{Cube, Method, Options, Problem};
#[doc(hidden)]
pub use rubik_tables::BuildProgress;
pub use rubik_tables::Table;

use crate::engine::method_for;
use crate::general::LatestPerimeter;
use crate::learned::Network;
use crate::{TableError, two_phase};

/// What the optimal method may use when [`Options::memory`] does not say.
const DEFAULT_OPTIMAL_MEMORY: u64 = 350_000_000;

/// Every table that can be built.
pub fn all() -> impl Iterator<Item = &'static Table> {
    rubik_tables::two_phase::SIZES.iter().map(|size| &size.table).chain(rubik_tables::optimal::TABLES)
}

/// The table that a search with these options uses, unless that is embedded or it needs none.
pub fn wanted(options: &Options) -> Option<&'static Table> {
    match method_for(options) {
        Method::TwoPhase => {
            let Problem { moves, metric, .. } = options.problem(Cube::SOLVED);
            two_phase::wanted(two_phase::rules(moves, metric)?, options.memory)
        }
        Method::Optimal => {
            let memory = options.memory.unwrap_or(DEFAULT_OPTIMAL_MEMORY);
            rubik_tables::optimal::TABLES.iter().rfind(|table| table.bytes <= memory)
        }
        _ => None,
    }
}

/// That table, after the one for the two-phase search that the optimal method also runs.
#[doc(hidden)]
pub fn needed(options: &Options) -> impl Iterator<Item = &'static Table> + use<> {
    helper(options).into_iter().chain(wanted(options))
}

pub(crate) fn helper(options: &Options) -> Option<&'static Table> {
    wanted(&Options::default()).filter(|_| method_for(options) == Method::Optimal)
}

/// The tables that are kept for the life of the process, because they are too small to be worth building twice.
static KEPT: LazyLock<Mutex<Tables>> = LazyLock::new(Mutex::default);

/// Reads or changes the tables that are kept for the life of the process.
#[doc(hidden)]
pub fn with_kept<T>(action: impl FnOnce(&mut Tables) -> T) -> T {
    action(&mut KEPT.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Builds `table` unless it is kept, and keeps it. The lock is not held meanwhile: a build waits for rayon's threads,
/// which could be waiting for the lock.
pub(crate) fn build_once(table: &Table) -> Result<LoadedTable, TableError> {
    if let Some(kept) = with_kept(|tables| tables.get(table).cloned()) {
        return Ok(kept);
    }
    build(table, drop).inspect(|built| with_kept(|tables| tables.insert(built.clone())))
}

/// The tables at hand, beyond those that are embedded. Cloning shares them.
#[derive(Clone, Default)]
pub struct Tables {
    loaded: Vec<LoadedTable>,
    /// The learned method's network, where it is not embedded.
    #[doc(hidden)]
    pub network: Option<Arc<Network>>,
    pub(crate) perimeter: LatestPerimeter,
}

impl Tables {
    /// Adds a table, unless it is at hand already.
    pub fn insert(&mut self, table: LoadedTable) {
        if self.get(table.table()).is_none() {
            self.loaded.push(table);
        }
    }

    /// The contents of `table`, if they are at hand.
    pub fn get(&self, table: &Table) -> Option<&LoadedTable> {
        self.loaded.iter().find(|loaded| loaded.is(table))
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(&self.loaded).finish()
    }
}
