//! The tests that need only Rust and its linker's C compiler, a module for each topic.

mod check;
#[cfg(unix)]
mod class;
mod command_line;
mod compiled;
#[cfg(unix)]
mod drop_in;
#[cfg(unix)]
mod emitters;
#[cfg(unix)]
mod export;
mod generate;
mod generator;
#[cfg(unix)]
mod hard;
#[path = "../../src/layout.rs"]
mod layout;
mod library;
mod look_up;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod overwriting;
mod packing;
#[cfg(target_os = "linux")]
mod processes;
mod reading;
#[cfg(unix)]
mod sources;
#[path = "../support/mod.rs"]
#[cfg_attr(not(unix), allow(dead_code))]
mod support;
mod table_files;
#[cfg(unix)]
mod verify;
