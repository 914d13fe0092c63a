//! The tests that need only Rust and its linker's C compiler, a module for each topic.

mod generator;
#[path = "../../src/layout.rs"]
mod layout;
mod library;
