//! `rubik tables`.

use bytesize::ByteSize;
use rubik::cache::{Cache, Condition};
use rubik::tables::{self, Table};

use crate::args::{Chosen, Tables};
use crate::failure::Stop;
use crate::output::{note, print};

pub fn run(action: &Tables) -> Result<(), Stop> {
    let cache = Cache::user();
    note(&format!("Tables are kept in {}.", cache.folder().display()));
    match action {
        Tables::List => {
            for table in tables::all() {
                row(table, if cache.bytes_stored(table).is_some() { "stored" } else { "not built" })?;
            }
            Ok(())
        }
        Tables::Check(chosen) => check(&cache, chosen),
        Tables::Remove(chosen) => remove(&cache, chosen),
    }
}

fn check(cache: &Cache, chosen: &Chosen) -> Result<(), Stop> {
    let mut damaged = Vec::new();
    for table in named(chosen) {
        match cache.check(table).map_err(|error| Stop::Message(error.to_string()))? {
            Condition::Missing => row(table, "not built")?,
            Condition::Intact => row(table, "intact")?,
            Condition::Damaged => {
                row(table, "damaged or out of date")?;
                damaged.push(table.name);
            }
        }
    }
    if damaged.is_empty() {
        return Ok(());
    }
    Err(Stop::Message(format!("The next search that needs {} will build it again.", damaged.join(" or "))))
}

fn remove(cache: &Cache, chosen: &Chosen) -> Result<(), Stop> {
    for table in named(chosen) {
        let refusal = |error| Stop::Message(format!("Cannot remove {}: {error}.", cache.path(table).display()));
        row(table, if cache.remove(table).map_err(refusal)? { "removed" } else { "not built" })?;
    }
    Ok(())
}

fn named(Chosen { names }: &Chosen) -> impl Iterator<Item = &'static Table> {
    tables::all().filter(move |table| names.is_empty() || names.iter().any(|name| name == table.name))
}

fn row(table: &Table, state: &str) -> Result<(), Stop> {
    print(&format!("{:<26} {:>9}  {state}\n", table.name, ByteSize(table.bytes).display().si().to_string()))
}
