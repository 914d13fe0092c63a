//! Look-ups in the tables that have an entry for every board.

use super::Board;
use crate::tables::{FIRENET_COUNTS, FIRENET_PLACEMENTS};
use crate::{Cells, layout};

/// The most blockhouses that fit on the board: one load from a table of 32 KiB.
///
/// ```
/// use gridlut::{Cells, firenet};
///
/// const NO_WALLS: u8 = firenet::max_blockhouses(firenet::Board::from_walls(Cells::EMPTY));
/// assert_eq!(NO_WALLS, 4);
/// ```
#[inline]
pub const fn max_blockhouses(board: Board) -> u8 {
    layout::nibbles(&FIRENET_COUNTS, board.index())
}

/// Where the most blockhouses stand: one load from a table of 128 KiB.
///
/// Of several best placements, this is the one whose cells come first in reading order.
///
/// ```
/// // O X O
/// // . O .
/// // X X X
/// let cells = gridlut::firenet::placement(".X./.../XXX".parse()?);
/// assert!(cells.iter().eq([(0, 0), (0, 2), (1, 1)]));
/// # Ok::<(), gridlut::ParseError>(())
/// ```
#[inline]
pub const fn placement(board: Board) -> Cells {
    Cells::from_bits(layout::words(&FIRENET_PLACEMENTS, board.index()))
}
