//! What a look-up costs.

mod front;
mod machine;

pub use front::{Front, MOST_LOADS, NEVER};
pub use machine::Machine;
