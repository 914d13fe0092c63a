//! Solves every input of every puzzle, and leaves the answers in `OUT_DIR` as static tables.

#[path = "src/generate/mod.rs"]
mod generate;
#[path = "src/layout.rs"]
mod layout;

use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/generate");
    println!("cargo::rerun-if-changed=src/layout.rs");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    generate::run(&out_dir)
}
