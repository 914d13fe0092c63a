//! Every answer to two judge puzzles, [Fire Net](firenet) and the [fridge], computed while the
//! crate builds and compiled in as static tables.
//!
//! ```
//! use gridlut::{Cells, firenet, fridge, verify};
//!
//! let board: firenet::Board = ".X../..../XX../....".parse()?;
//! assert_eq!(firenet::max_blockhouses(board), 5);
//!
//! let state = fridge::State::new(Cells::from_bits(0x2002));
//! assert_eq!(fridge::switches(state).bits(), 0xD00D);
//!
//! // Is this solver right on every board there is?
//! verify::firenet(|board| firenet::live::matching(board).len())?;
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! Each puzzle answers in three ways:
//!
//! | | Fire Net | Fridge |
//! |---|---|---|
//! | Flat table, one load | [`firenet::max_blockhouses`], [`firenet::placement`] | [`fridge::switches`] |
//! | Compact table, a few loads | [`firenet::compact`] | [`fridge::compact`] |
//! | No table | [`firenet::live`] | [`fridge::live`] |
//!
//! The library needs neither `std` nor an allocator. Every look-up is a `const fn` that cannot
//! panic, and a program links only the tables that it reads.
//!
//! # The `pack` feature
//!
//! This adds the module `pack`, with which a build script can shrink a table of its own. It is off
//! by default, since it needs an allocator.
//!
//! # 16-bit targets
//!
//! No flat table fits in a 16-bit target's largest object. There, [`firenet::max_blockhouses`]
//! and [`fridge::switches`] read the compact tables, and [`firenet::placement`] is left out;
//! [`firenet::live::dfs`] finds the same cells.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

#[cfg(feature = "pack")]
extern crate alloc;

mod cells;
pub mod firenet;
pub mod fridge;
mod layout;
mod one_line;
#[cfg(feature = "pack")]
pub mod pack;
#[doc(hidden)]
pub mod tables;
pub mod verify;

pub use cells::Cells;
pub use one_line::ParseError;

/// Runs the README's Rust as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
