//! A table of prices for each target. `cargo bench --bench fit` measures them and writes the files.

use super::Work::{self, *};

/// A kind of work at a width in bits, then its size and its time, in hundredths.
pub type Price = (Work, u32, u64, u64);

pub const AVR: &[Price] = include!("avr.rs");
pub const CORTEX_M0: &[Price] = include!("cortex-m0.rs");
pub const ICE40: &[Price] = include!("ice40.rs");
pub const X86_64: &[Price] = include!("x86-64.rs");
