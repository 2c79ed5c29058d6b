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

use std::sync::Arc;

#[doc(hidden)]
pub use building::TableBuild;
pub use building::build;
pub use loaded::LoadedTable;
#[doc(hidden)]
pub use memory::TableMemory;
use rubik_cube::{Method, Options};
#[doc(hidden)]
pub use rubik_tables::BuildProgress;
pub use rubik_tables::Table;

use crate::learned::Network;

/// What the optimal method may use when [`Options::memory`] does not say.
const DEFAULT_OPTIMAL_MEMORY: u64 = 350_000_000;

/// Every table that can be built.
pub fn all() -> impl Iterator<Item = &'static Table> {
    rubik_tables::two_phase::TABLES.iter().chain(rubik_tables::optimal::TABLES)
}

/// The largest table of the chosen method that the options allow, if any.
pub fn wanted(options: &Options) -> Option<&'static Table> {
    let (tables, memory) = match options.method {
        Method::TwoPhase => (rubik_tables::two_phase::TABLES, options.memory?),
        Method::Optimal => (rubik_tables::optimal::TABLES, options.memory.unwrap_or(DEFAULT_OPTIMAL_MEMORY)),
        _ => return None,
    };
    tables.iter().rfind(|table| table.bytes <= memory)
}

/// The tables at hand, beyond those that are embedded. Cloning shares them.
#[derive(Clone, Default)]
pub struct Tables {
    loaded: Vec<LoadedTable>,
    /// The learned method's network, where it is not embedded.
    #[doc(hidden)]
    pub network: Option<Arc<Network>>,
}

impl Tables {
    /// Adds a table.
    pub fn insert(&mut self, table: LoadedTable) {
        self.loaded.push(table);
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
