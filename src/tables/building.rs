//! Building a table in memory.

use rubik_tables::{BadTable, Build, BuildProgress};

use super::{LoadedTable, Table, TableMemory};
use crate::TableError;

/// A table under construction, which can be left between any two bursts of work and taken up again.
pub struct TableBuild {
    memory: TableMemory,
    builder: Box<dyn Build>,
}

impl TableBuild {
    /// Starts on `table`, if it fits in memory.
    pub fn new(table: &Table) -> Result<Self, TableError> {
        Ok(Self { memory: TableMemory::zeroed(table)?, builder: (table.build)() })
    }

    /// Works for about 20 ms on every thread of the current rayon pool.
    pub fn advance(&mut self) -> Result<BuildProgress, TableError> {
        let name = self.memory.table().name;
        self.builder.advance(self.memory.as_mut()).map_err(|BadTable(cause)| TableError::Wrong { name, cause })
    }

    /// The table, if it is complete and has its checksum.
    pub fn finish(self) -> Result<LoadedTable, TableError> {
        self.memory.check()
    }

    /// Builds the rest, and reports the fraction that is done as it goes.
    pub(crate) fn run(mut self, mut report: impl FnMut(f32)) -> Result<LoadedTable, TableError> {
        while let BuildProgress::Building(fraction) = self.advance()? {
            report(fraction);
        }
        self.finish()
    }
}

/// Builds `table` in memory, on the current rayon pool, and reports the fraction that is done as it goes.
///
/// # Errors
/// If it does not fit in the free memory, or fails its checks.
pub fn build(table: &Table, report: impl FnMut(f32)) -> Result<LoadedTable, TableError> {
    TableBuild::new(table)?.run(report)
}
