//! The proof that no more blockhouses fit.

use crate::puzzle::cell;
use gridlut::Cells;
use gridlut::firenet::{Board, live};

/// One wall-free run through each blockhouse of a best placement, in reading order, such that
/// together they cover every open cell.
///
/// This is Kőnig's construction. Start from the row runs that hold no blockhouse. Their cells
/// must be covered by columns; a blockhouse whose column is taken leaves its row to be covered by
/// columns too, and so on. Every other blockhouse takes its row.
pub fn runs(board: Board) -> Vec<Cells> {
    let (open, placement) = (board.open(), live::matching(board));
    let rows = |cells| spread(open, cells, |c| ((c & 0x7777) << 1) | ((c & 0xEEEE) >> 1));
    let columns = |cells| spread(open, cells, |c| (c << 4) | (c >> 4));

    let mut by_column = open & !rows(placement);
    for _ in placement.iter() {
        by_column = by_column | rows(placement & columns(by_column));
    }
    let run_through = |(row, column): (u8, u8)| {
        let cell = cell(row, column);
        if by_column.contains(row, column) { columns(cell) } else { rows(cell) }
    };
    let mut runs: Vec<Cells> = placement.iter().map(run_through).collect();
    runs.sort_by_key(|run| run.iter().next());
    runs
}

/// Grows `cells` by `step` as far as the open cells reach.
fn spread(open: Cells, cells: Cells, step: fn(u16) -> u16) -> Cells {
    (0..3).fold(cells, |cells, _| (cells | Cells::from_bits(step(cells.bits()))) & open)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_has_as_many_runs_as_blockhouses_and_they_cover_it() {
        for board in Board::all() {
            let runs = runs(board);
            assert_eq!(runs.len(), gridlut::firenet::max_blockhouses(board).into(), "{board}");
            assert_eq!(
                runs.iter().fold(Cells::EMPTY, |all, &run| all | run),
                board.open(),
                "{board}"
            );
            for run in runs {
                let cells: Vec<(u8, u8)> = run.iter().collect();
                let steps_by =
                    |down, right| cells.is_sorted_by(|a, b| *b == (a.0 + down, a.1 + right));
                assert!(steps_by(0, 1) || steps_by(1, 0), "{board}: {run:?} is not one run");
            }
        }
    }
}
