//! Coordinates, symmetry, and the builders and checks of every pruning table.

mod build;
pub mod coordinate;
pub mod filter;
pub mod memory;
mod move_tables;
pub mod near;
pub mod optimal;
pub mod packed;
pub mod prefetch;
pub mod rules;
pub mod symmetry;
pub mod turn_set;
pub mod two_phase;

pub use build::{BadTable, Build, BuildProgress, Table};
