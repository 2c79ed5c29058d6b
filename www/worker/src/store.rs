//! The tables that this module holds, finished or not. A build belongs to the store and not to whoever asked for it,
//! so a cancelled build goes on from where it stopped.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use rubik::learned::Network;
use rubik::tables::{self, BuildProgress, LoadedTable, Table, TableBuild, Tables, with_kept};
use rubik::{Options, TableError};

thread_local! {
    static UNFINISHED: RefCell<BTreeMap<&'static str, TableBuild>> = RefCell::default();
}

/// The finished tables.
pub fn tables() -> Tables {
    with_kept(|tables| tables.clone())
}

/// Whether `table` is finished.
pub fn holds(table: &Table) -> bool {
    with_kept(|tables| tables.get(table).is_some())
}

/// The tables that a search with these options needs and that are not finished, in the order to get them.
pub fn missing(options: &Options) -> impl Iterator<Item = &'static Table> {
    tables::needed(options).filter(|table| !holds(table))
}

/// Whether a build of `table` is under way.
pub fn is_building(table: &Table) -> bool {
    UNFINISHED.with_borrow(|unfinished| unfinished.contains_key(table.name))
}

/// Takes in a finished table.
pub fn add(table: LoadedTable) {
    with_kept(|tables| tables.insert(table));
}

/// Reads the network's weights.
pub fn add_network(weights: &[u8]) -> Result<Arc<Network>, TableError> {
    let network = Arc::new(Network::from_safetensors(weights)?);
    with_kept(|tables| tables.network = Some(network.clone()));
    Ok(network)
}

/// Does a burst of work on `table`.
pub fn build(table: &'static Table) -> Result<BuildProgress, TableError> {
    if holds(table) {
        return Ok(BuildProgress::Done);
    }
    UNFINISHED.with_borrow_mut(|unfinished| {
        let mut entry = match unfinished.entry(table.name) {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => entry.insert_entry(TableBuild::new(table)?),
        };
        let progress = entry.get_mut().advance();
        if !matches!(progress, Ok(BuildProgress::Building(_))) {
            let build = entry.remove();
            progress.clone()?;
            add(build.finish()?);
        }
        progress
    })
}
