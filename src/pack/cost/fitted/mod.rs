//! The costs for each target. `cargo bench --bench fit` measures them and writes these files.
//!
//! Each is a `match` on the class, so one that is left out does not compile.

pub mod avr;
pub mod cortex_m0;
pub mod ice40;
pub mod x86_64;
