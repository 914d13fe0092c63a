//! The table generator, compiled into `build.rs` alone: enumerate, store, emit.
//!
//! It shares no solving code with the library's live solvers, which check its work.

mod emit;
mod firenet;
mod fridge;
mod store;

use std::{error::Error, path::Path};

/// A stored table that has been read back and found equal to its enumeration.
struct Stored {
    /// The name of the generated files and, in upper case, of the `static`.
    name: &'static str,
    bytes: Vec<u8>,
}

/// Writes `NAME.rs` and `NAME.bin` into `out_dir` for every table.
pub fn run(out_dir: &Path) -> Result<(), Box<dyn Error>> {
    for tables in [firenet::tables, fridge::tables] {
        for table in tables()? {
            emit::write(&table, out_dir)?;
        }
    }
    Ok(())
}

impl Stored {
    /// Stores `answers`, and fails unless every one of them can be read back.
    fn new(name: &'static str, layout: &store::Encoding, answers: &[u16]) -> Result<Self, String> {
        let bytes = layout.store(answers).map_err(|why| format!("table {name}: {why}"))?;
        Ok(Self { name, bytes })
    }
}
