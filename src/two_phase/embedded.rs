//! The tables that `build.rs` generated, and the choice between them and a larger one.

use rubik_tables::two_phase::{LAYOUTS, Layout, MoveTables, Perimeters, TABLES};

use crate::tables::{LoadedTable, Tables};

/// Starts on a cache line.
#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static PERIMETERS: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/perimeters.bin")));

/// Embedded, which spares a cold start a few milliseconds.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn moves() -> &'static MoveTables {
    static MOVES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/moves.bin")));
    bytemuck::from_bytes(&MOVES.0)
}

/// Computed on first use, which is quicker than downloading them and leaves more of the download to the filters.
#[cfg(target_arch = "wasm32")]
pub(super) fn moves() -> &'static MoveTables {
    static MOVES: std::sync::LazyLock<Box<MoveTables>> = std::sync::LazyLock::new(MoveTables::generate);
    &MOVES
}

/// The largest perimeters at hand.
#[derive(Clone)]
pub(super) struct Largest(Option<(Layout, LoadedTable)>);

impl Largest {
    pub fn new(tables: &Tables) -> Self {
        Self(TABLES.iter().zip(LAYOUTS).rev().find_map(|(table, &layout)| Some((layout, tables.get(table)?.clone()))))
    }

    pub fn perimeters(&self) -> Perimeters<'_> {
        match &self.0 {
            Some((layout, memory)) => layout.perimeters(memory.contents()),
            None => const { Layout::embedded(cfg!(target_arch = "wasm32")) }.perimeters(&PERIMETERS.0),
        }
    }
}
