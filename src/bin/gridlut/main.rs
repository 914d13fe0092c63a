//! The `gridlut` command.
//!
//! Imports point one way: `commands` use `report`, `run`, `judge`, `input` and `export`, which know
//! a puzzle only through the trait in `puzzle`, which uses the library.

#[cfg(not(feature = "pack"))]
extern crate alloc;

mod args;
mod commands;
mod console;
mod diagnostic;
mod draw;
mod error;
mod export;
mod files;
mod input;
mod json_line;
mod judge;
// Without the `pack` feature the packer is compiled in as a module, so that installing the command
// needs no feature. The module is public so that the library's own functions count as used.
#[cfg(not(feature = "pack"))]
#[path = "../../pack/mod.rs"]
pub mod pack;
mod parallel;
mod progress;
mod puzzle;
mod random;
mod report;
mod run;
mod shell;
mod sys;
mod table_file;
mod test_data;
mod text;
mod tokens;

#[cfg(feature = "pack")]
use gridlut::pack;
use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(commands::run(std::env::args_os().skip(1)))
}
