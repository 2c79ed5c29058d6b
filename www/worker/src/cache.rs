//! Keeps tables in the browser's storage. They go in and out a block at a time, so that none is ever held twice.

use rubik::TableError;
use rubik::tables::{LoadedTable, Table, TableMemory};

use crate::host;

const BLOCK_BYTES: usize = 1 << 23;

/// The stored copy of `table`, unless it is missing, damaged or out of date.
pub async fn load(table: &Table) -> Result<Option<LoadedTable>, TableError> {
    let mut memory = None;
    for (index, start) in (0..).zip((0..table.bytes).step_by(BLOCK_BYTES)) {
        let Some(block) = host::load(table.name, index).await else { return Ok(None) };
        let memory = match &mut memory {
            Some(memory) => memory,
            None => memory.insert(TableMemory::zeroed(table)?),
        };
        match memory.as_mut()[start as usize..].chunks_mut(BLOCK_BYTES).next() {
            Some(room) if room.len() == block.length() as usize => block.copy_to(room),
            _ => return Ok(None),
        }
    }
    Ok(memory.and_then(|memory| memory.check().ok()))
}

/// Keeps `table` for the next visit, if there is room. Whatever was stored under its name goes first.
pub async fn save(table: &Table, loaded: &LoadedTable) {
    host::forget(table.name).await;
    for (index, block) in (0..).zip(loaded.contents().chunks(BLOCK_BYTES)) {
        if host::store(table.name, index, block).await.is_falsy() {
            return host::forget(table.name).await;
        }
    }
}
