//! Memory for one table. Where there is an operating system, it is asked first whether the table will fit.

use rubik_tables::memory::Memory;

use super::{LoadedTable, Table};
use crate::TableError;

/// Room for one table, aligned as its builder and its search need. Nothing vouches for what is in it.
pub struct TableMemory {
    table: Table,
    memory: Memory,
}

impl TableMemory {
    /// Zeroed memory of the size of `table`, if there is that much.
    pub fn zeroed(table: &Table) -> Result<Self, TableError> {
        check_room(table)?;
        Ok(Self { table: *table, memory: zeroed(table, table.bytes)? })
    }

    /// The table that it is for.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The table, if what has been written has its checksum.
    pub fn check(self) -> Result<LoadedTable, TableError> {
        LoadedTable::checked(&self.table, self.memory)
    }
}

impl AsRef<[u8]> for TableMemory {
    fn as_ref(&self) -> &[u8] {
        self.memory.as_ref()
    }
}

impl AsMut<[u8]> for TableMemory {
    fn as_mut(&mut self) -> &mut [u8] {
        self.memory.as_mut()
    }
}

/// Zeroed words for a filter whose size is known only as it is built.
pub(crate) struct FilterMemory(Memory);

impl FilterMemory {
    /// Asking the system takes longer than filling a filter that is smaller than this.
    const WORTH_ASKING: usize = 50_000_000;

    /// So many words, if there is room for them.
    pub fn zeroed(count: usize) -> Option<Self> {
        let bytes = count.checked_mul(size_of::<u64>())?;
        (bytes < Self::WORTH_ASKING || has_room_for(bytes as u64)).then(|| Memory::zeroed(bytes))?.map(Self)
    }

    pub fn as_slice(&self) -> &[u64] {
        bytemuck::cast_slice(self.0.as_ref())
    }

    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(self.0.as_mut())
    }
}

/// Memory that is never touched costs nothing, so this also finds out any limit on the address space.
pub(crate) fn zeroed(table: &Table, bytes: u64) -> Result<Memory, TableError> {
    usize::try_from(bytes).ok().and_then(Memory::zeroed).ok_or_else(|| too_large(table))
}

fn too_large(table: &Table) -> TableError {
    TableError::TooLarge { name: table.name, bytes: table.bytes }
}

/// Refuses a table that would not leave room to build it and to search with it.
pub(crate) fn check_room(table: &Table) -> Result<(), TableError> {
    if has_room_for(table.bytes) { Ok(()) } else { Err(too_large(table)) }
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn has_room_for(bytes: u64) -> bool {
    const WORKING_BYTES: u64 = 100_000_000;
    let needed = bytes.saturating_add(WORKING_BYTES);
    free_bytes().is_none_or(|free| needed <= free) && usize::try_from(needed).ok().and_then(Memory::zeroed).is_some()
}

/// Only allocating can tell, and what has been allocated is never given back.
#[cfg(target_arch = "wasm32")]
pub(crate) fn has_room_for(_bytes: u64) -> bool {
    true
}

/// How many bytes this process could use without swapping, within the limit of its own control group.
#[cfg(not(target_arch = "wasm32"))]
fn free_bytes() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    let limits = system.process(pid).and_then(|process| process.cgroup_limits());
    let in_group = limits.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    // `available_memory` would count other programs' active pages as free on macOS.
    Some(system.total_memory().saturating_sub(system.used_memory()).min(in_group))
}
