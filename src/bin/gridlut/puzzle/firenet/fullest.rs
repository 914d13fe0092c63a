//! The boards with the most walls, which catch a solver that mishandles its first or last cell.

use crate::puzzle::Case;
use gridlut::firenet::{self, Board};
use std::collections::{BTreeMap, BTreeSet};

/// For each size, answer and corner, the board with the fewest open cells, as near as they can be
/// to that corner. A board that is also the emptiest of its size and answer is left out.
pub fn fullest() -> Vec<Case> {
    let mut kinds: BTreeMap<(u8, u8), Vec<Board>> = BTreeMap::new();
    for board in Board::all() {
        kinds.entry((board.size(), firenet::max_blockhouses(board))).or_default().push(board);
    }
    let mut chosen = BTreeSet::new();
    for (&(size, _), boards) in &kinds {
        let most_walls = boards.iter().map(|board| board.walls().len()).max();
        let fullest = || boards.iter().filter(|board| Some(board.walls().len()) == most_walls);
        for (top, left) in [(0, 0), (0, size - 1), (size - 1, 0), (size - 1, size - 1)] {
            let bit =
                |(row, column): (u8, u8)| 1 << (4 * row.abs_diff(top) + column.abs_diff(left));
            let nearest = fullest().min_by_key(|board| board.open().iter().map(bit).sum::<u32>());
            let emptiest = boards.iter().min_by_key(|it| (it.walls().len(), it.walls().bits()));
            chosen.extend(nearest.filter(|_| nearest != emptiest));
        }
    }
    chosen
        .into_iter()
        .map(|board: &Board| Case { size: board.size(), marked: board.walls() })
        .collect()
}
