//! The `gridlut` command.
//!
//! Imports point one way: `commands` use `report`, `run`, `judge`, `input` and `export`, which know
//! a puzzle only through the trait in `puzzle`, which uses the library.

mod args;
mod commands;
mod console;
mod error;
mod export;
mod files;
mod input;
mod judge;
mod progress;
mod puzzle;
mod random;
mod report;
mod run;
mod shell;
mod sys;
mod test_data;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(commands::run(std::env::args_os().skip(1)))
}
