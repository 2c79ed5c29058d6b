//! The tables that one search reads: those that `build.rs` generated, or larger ones that are at hand.

use std::sync::LazyLock;

use fearless_simd::Simd;
use rubik_tables::rules::Rules;
use rubik_tables::two_phase::{EMBEDDED_IN_WASM, EMBEDDED_NATIVELY, Layout, MoveTables, Perimeters, SIZES, Size};

use crate::TableError;
use crate::tables::{LoadedTable, Table, Tables};

const IS_WASM: bool = cfg!(target_arch = "wasm32");

/// Starts on a cache line.
#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static EMBEDDED: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/perimeters.bin")));
static EMBEDDED_LAYOUT: Layout = if IS_WASM { EMBEDDED_IN_WASM } else { EMBEDDED_NATIVELY };

pub(crate) fn move_tables(rules: Rules) -> &'static MoveTables {
    static FIVE_FACES: LazyLock<Box<MoveTables>> = LazyLock::new(|| MoveTables::generate(true));
    if rules.has_five_faces() { &FIVE_FACES } else { move_tables_of_six_faces() }
}

/// Embedded, which spares a cold start a few milliseconds.
#[cfg(not(target_arch = "wasm32"))]
fn move_tables_of_six_faces() -> &'static MoveTables {
    static MOVES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/moves.bin")));
    bytemuck::from_bytes(&MOVES.0)
}

/// Computed on first use, which is quicker than downloading them.
#[cfg(target_arch = "wasm32")]
fn move_tables_of_six_faces() -> &'static MoveTables {
    static MOVES: LazyLock<Box<MoveTables>> = LazyLock::new(|| MoveTables::generate(false));
    &MOVES
}

fn sizes(rules: Rules) -> impl DoubleEndedIterator<Item = &'static Size> {
    SIZES.iter().filter(move |size| size.layout.rules == rules)
}

/// The largest table for these rules within `memory`, or with no memory given the smallest.
///
/// Face turns have a usual table whatever the memory: natively the embedded one, and in WebAssembly the smallest.
pub(crate) fn wanted(rules: Rules, memory: Option<u64>) -> Option<&'static Table> {
    let has_usual = if rules == Rules::FACE_TURNS { IS_WASM } else { memory.is_none() };
    let largest = sizes(rules).rfind(|size| memory.is_some_and(|memory| size.table.bytes <= memory));
    largest.or(sizes(rules).next().filter(|_| has_usual)).map(|size| &size.table)
}

/// A layout, and the table that has it unless that is embedded.
#[derive(Clone)]
pub(crate) struct Chosen {
    pub layout: &'static Layout,
    table: Option<LoadedTable>,
}

impl Chosen {
    /// The largest table for these rules that is at hand, and no larger than `bytes`.
    pub fn new(rules: Rules, tables: &Tables, bytes: u64) -> Result<Self, TableError> {
        let mut allowed = sizes(rules).rev().filter(|size| size.table.bytes <= bytes);
        match allowed.find_map(|size| Some((&size.layout, tables.get(&size.table)?.clone()))) {
            Some((layout, table)) => Ok(Self { layout, table: Some(table) }),
            None if rules == Rules::FACE_TURNS => Ok(Self { layout: &EMBEDDED_LAYOUT, table: None }),
            None => Err(TableError::Missing { bytes: sizes(rules).next().map_or(0, |size| size.table.bytes) }),
        }
    }

    #[inline(always)]
    pub(super) fn context<S: Simd>(&self, simd: S) -> Context<'_, S> {
        let perimeters = self.layout.perimeters(self.table.as_ref().map_or(&EMBEDDED.0, LoadedTable::contents));
        Context { simd, rules: self.layout.rules, moves: move_tables(self.layout.rules), perimeters }
    }
}

/// Everything that a search reads.
pub(super) struct Context<'a, S: Simd> {
    pub simd: S,
    pub rules: Rules,
    pub moves: &'a MoveTables,
    pub perimeters: Perimeters<'a>,
}
