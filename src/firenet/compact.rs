//! Every count from 504 bytes: a 65th of the flat table, for three loads in place of one.
//!
//! The board is cut into its top and bottom halves. Each half is worth what fits on it alone, and
//! a small matrix says how much is lost where the two meet.

use super::Board;
use crate::layout;
use crate::tables::FIRENET_COMPACT;

/// The most blockhouses that fit on the board.
///
/// ```
/// let board = ".X../..../XX../....".parse()?;
/// assert_eq!(gridlut::firenet::compact::max_blockhouses(board), 5);
/// # Ok::<(), gridlut::ParseError>(())
/// ```
#[inline]
pub const fn max_blockhouses(board: Board) -> u8 {
    layout::halves(&FIRENET_COMPACT, board.index())
}
