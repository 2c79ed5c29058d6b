//! Contents that have passed their table's checksum.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::Table;
use crate::TableError;

/// The contents are hashed in blocks of this size, so that every thread can take some.
const BLOCK_BYTES: usize = 1 << 22;

/// A table that is ready for a search. Cloning shares it.
#[derive(Clone)]
pub struct LoadedTable {
    table: Table,
    /// They start on a multiple of 64 bytes, and never change.
    contents: Arc<dyn AsRef<[u8]> + Send + Sync>,
}

impl LoadedTable {
    /// Takes `contents` if they have the size and the checksum that `table` pins.
    pub(crate) fn checked(
        table: &Table,
        contents: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, TableError> {
        let found = checksum(contents.as_ref());
        if contents.as_ref().len() as u64 != table.bytes || found != table.checksum {
            return Err(TableError::Wrong { name: table.name, cause: format!("its checksum is {found:#018x}") });
        }
        Ok(Self { table: *table, contents: Arc::new(contents) })
    }

    /// The same table, copied into other memory of its size.
    #[cfg(feature = "cache")]
    pub(crate) fn copied_to(&self, mut memory: super::TableMemory) -> Self {
        let blocks = memory.as_mut().par_chunks_mut(BLOCK_BYTES).zip(self.contents().par_chunks(BLOCK_BYTES));
        blocks.for_each(|(to, from)| to.copy_from_slice(from));
        Self { table: self.table, contents: Arc::new(memory) }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Whether this is `table`. Anyone can describe a table under any name, so it is the contents that are compared.
    pub(crate) fn is(&self, table: &Table) -> bool {
        (self.table.checksum, self.table.bytes) == (table.checksum, table.bytes)
    }

    /// Its bytes.
    #[doc(hidden)]
    pub fn contents(&self) -> &[u8] {
        (*self.contents).as_ref()
    }
}

impl fmt::Debug for LoadedTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("LoadedTable").field(&self.table.name).finish()
    }
}

fn checksum(contents: &[u8]) -> u64 {
    let blocks: Vec<_> = contents.par_chunks(BLOCK_BYTES).map(|block| xxh3_128(block).to_le_bytes()).collect();
    xxh3_64(blocks.as_flattened())
}
