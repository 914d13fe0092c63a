//! Fire Net: how many blockhouses fit on a board, if no two may see each other?
//!
//! A blockhouse (`O`) stands on an open cell (`.`) and sees along its row and column as far as
//! the nearest wall (`X`). Five fit here:
//!
//! ```text
//! O X O .
//! . O . .
//! X X . O
//! O . . .
//! ```
//!
//! Judges know the puzzle as ZOJ 1002, HDU 1045, UVa 639 and POJ 1315.

mod board;
pub mod compact;
#[cfg(not(target_pointer_width = "16"))]
mod flat;
pub mod live;

pub use board::Board;
#[cfg(target_pointer_width = "16")]
pub use compact::max_blockhouses;
#[cfg(not(target_pointer_width = "16"))]
pub use flat::{max_blockhouses, placement};
