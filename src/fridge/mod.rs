//! The Pilots Brothers' fridge: which switches open all sixteen handles soonest?
//!
//! A handle is closed (`+`) or open (`-`). Switching one flips it and the six others in its row
//! and column. The state on the left takes the six switches marked `O`:
//!
//! ```text
//! - + - -      O . O O
//! - - - -      . . . .
//! - - - -      . . . .
//! - + - -      O . O O
//! ```
//!
//! The order of the switches makes no difference, and each state has exactly one shortest set.
//! Judges know the puzzle as POJ 2965 and AcWing 116.

mod board;
pub mod compact;
#[cfg(not(target_pointer_width = "16"))]
mod flat;
pub mod live;

pub use board::State;
#[cfg(target_pointer_width = "16")]
pub use compact::switches;
#[cfg(not(target_pointer_width = "16"))]
pub use flat::switches;
