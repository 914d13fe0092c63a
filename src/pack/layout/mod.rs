//! The ways to store a table.

mod candidate;
mod flat;
pub mod steps;

pub use candidate::{Candidate, Tree};
pub use flat::{Extent, Flat};
