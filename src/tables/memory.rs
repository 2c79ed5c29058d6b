//! Memory for one table. Where there is an operating system, it is asked first whether the table will fit.

use super::{LoadedTable, Table};
use crate::TableError;

/// Room for one table, aligned as its builder and its search need. Nothing vouches for what is in it.
pub struct TableMemory {
    table: Table,
    bytes: system::Bytes,
}

impl TableMemory {
    /// Zeroed memory of the size of `table`, if there is that much.
    pub fn zeroed(table: &Table) -> Result<Self, TableError> {
        check_room(table)?;
        let bytes = usize::try_from(table.bytes).ok().and_then(system::zeroed);
        Ok(Self { table: *table, bytes: bytes.ok_or_else(|| too_large(table))? })
    }

    /// The table that it is for.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The table, if what has been written has its checksum.
    pub fn check(self) -> Result<LoadedTable, TableError> {
        LoadedTable::checked(&self.table.clone(), self)
    }
}

impl AsRef<[u8]> for TableMemory {
    fn as_ref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.bytes[..])[..self.table.bytes as usize]
    }
}

impl AsMut<[u8]> for TableMemory {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.bytes[..])[..self.table.bytes as usize]
    }
}

/// Zeroed words for a filter whose size is known only as it is built.
pub(crate) struct Words {
    bytes: system::Bytes,
    count: usize,
}

impl Words {
    /// Asking the system takes longer than filling a filter that is smaller than this.
    const WORTH_ASKING: usize = 50_000_000;

    /// So many words, if there is room for them.
    pub fn zeroed(count: usize) -> Option<Self> {
        let bytes = count.checked_mul(size_of::<u64>())?;
        let has_room = bytes < Self::WORTH_ASKING || system::has_room_for(bytes as u64);
        Some(Self { bytes: has_room.then(|| system::zeroed(bytes))??, count })
    }

    pub fn as_slice(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.bytes[..])[..self.count]
    }

    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.bytes[..])[..self.count]
    }
}

/// Refuses a table that would not leave room to build it and to search with it.
pub(crate) fn check_room(table: &Table) -> Result<(), TableError> {
    if system::has_room_for(table.bytes) { Ok(()) } else { Err(too_large(table)) }
}

/// Refuses a table that could not even be mapped from a file.
#[cfg(feature = "cache")]
pub(crate) fn check_address_space(table: &Table) -> Result<(), TableError> {
    if system::can_map(table.bytes) { Ok(()) } else { Err(too_large(table)) }
}

fn too_large(table: &Table) -> TableError {
    TableError::TooLarge { name: table.name, bytes: table.bytes }
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    use memmap2::MmapMut;
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    /// What a build or a search needs besides its table.
    const WORKING_BYTES: u64 = 100_000_000;

    pub type Bytes = MmapMut;

    /// A search waits on memory, and huge pages spare it most misses in the address cache, so this asks for them.
    pub fn zeroed(bytes: usize) -> Option<Bytes> {
        let memory = MmapMut::map_anon(bytes).ok()?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(memory)
    }

    pub fn has_room_for(bytes: u64) -> bool {
        let needed = bytes.saturating_add(WORKING_BYTES);
        free_bytes().is_none_or(|free| needed <= free) && can_map(needed)
    }

    /// Mapping memory without touching it costs nothing, and finds out any limit on the address space.
    pub fn can_map(bytes: u64) -> bool {
        usize::try_from(bytes).ok().and_then(zeroed).is_some()
    }

    /// How many bytes this process could use without swapping, within the limit of its own control group.
    fn free_bytes() -> Option<u64> {
        let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
        let limits = system.process(pid).and_then(|process| process.cgroup_limits());
        let in_group = limits.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
        // `available_memory` would count other programs' active pages as free on macOS.
        Some(system.total_memory().saturating_sub(system.used_memory()).min(in_group))
    }
}

#[cfg(target_arch = "wasm32")]
mod system {
    use bytemuck::{Pod, Zeroable};

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C, align(64))]
    pub struct CacheLine([u8; 64]);

    pub type Bytes = Box<[CacheLine]>;

    pub fn zeroed(bytes: usize) -> Option<Bytes> {
        bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<CacheLine>())).ok()
    }

    /// Only allocating can tell.
    pub fn has_room_for(_bytes: u64) -> bool {
        true
    }
}
