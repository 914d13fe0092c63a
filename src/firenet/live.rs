//! Solvers that use no table, and share no code with the generator that they check.

use super::Board;
use crate::Cells;

/// The best placement that comes first in reading order, by backtracking.
///
/// ```
/// use gridlut::firenet;
///
/// let board = ".X../..../XX../....".parse()?;
/// assert_eq!(firenet::live::dfs(board), firenet::placement(board));
/// # Ok::<(), gridlut::ParseError>(())
/// ```
pub fn dfs(board: Board) -> Cells {
    /// The best placement within `free`, the open cells that no blockhouse sees yet.
    fn search(open: u16, mut free: u16) -> u16 {
        let mut best: u16 = 0;
        while free != 0 {
            let cell = first(free);
            free ^= cell;
            let seen = row_run(open, cell) | column_run(open, cell);
            let placement = cell | search(open, free & !seen);
            if placement.count_ones() > best.count_ones() {
                best = placement;
            }
        }
        best
    }
    let open = board.open().bits();
    Cells::from_bits(search(open, open))
}

/// A best placement, by bipartite matching. It need not be the first in reading order.
///
/// A *run* is a stretch of a row or column between walls. Each open cell joins one row run to one
/// column run, and a placement is a choice of cells that uses no run twice.
///
/// ```
/// let board = ".X../..../XX../....".parse()?;
/// assert_eq!(gridlut::firenet::live::matching(board).len(), 5);
/// # Ok::<(), gridlut::ParseError>(())
/// ```
pub fn matching(board: Board) -> Cells {
    /// Finds the run `row` a cell, moving blockhouses along their own rows to make room.
    fn augment(open: u16, row: u16, placed: &mut u16, tried: &mut u16) -> bool {
        while row & !*tried != 0 {
            let cell = first(row & !*tried);
            let column = column_run(open, cell);
            *tried |= column;
            let rival = *placed & column;
            if rival == 0 || augment(open, row_run(open, rival), placed, tried) {
                *placed ^= rival | cell;
                return true;
            }
        }
        false
    }
    let open = board.open().bits();
    let (mut placed, mut rest) = (0, open);
    while rest != 0 {
        let row = row_run(open, first(rest));
        rest ^= row;
        augment(open, row, &mut placed, &mut 0);
    }
    Cells::from_bits(placed)
}

fn first(cells: u16) -> u16 {
    cells & cells.wrapping_neg()
}

fn row_run(open: u16, cell: u16) -> u16 {
    (0..3).fold(cell, |run, _| (run | ((run & 0x7777) << 1) | ((run & 0xEEEE) >> 1)) & open)
}

fn column_run(open: u16, cell: u16) -> u16 {
    (0..3).fold(cell, |run, _| (run | (run << 4) | (run >> 4)) & open)
}
