//! Generates the two-phase tables that the library embeds. Each builder checks its table, and a wrong one fails the
//! build.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use rubik_tables::BuildProgress;
use rubik_tables::two_phase::{EMBEDDED_IN_WASM, EMBEDDED_NATIVELY, MoveTables};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let layout = if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" { EMBEDDED_IN_WASM } else { EMBEDDED_NATIVELY };
    let mut words = vec![0u64; layout.bytes() as usize / 8];
    let mut builder = layout.builder();
    while builder.advance(bytemuck::cast_slice_mut(&mut words))? != BuildProgress::Done {}

    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("moves.bin"), bytemuck::bytes_of(&*MoveTables::generate(false)))?;
    fs::write(folder.join("perimeters.bin"), bytemuck::cast_slice(&words))?;
    Ok(())
}
