//! Enumerates Fire Net by a dynamic programme over rows.
//!
//! All that a row needs to know of the rows above it is which columns are under fire, so the
//! best way to fill the last `k` rows follows from the best ways to fill the last `k - 1`.
//! Boards smaller than 4×4 need no pass of their own: their missing cells count as walls.

use super::{Stored, store};

/// A placement, as a number that is larger for a better one. The high half counts blockhouses.
/// The low half holds their cells with the first in reading order as its top bit, to break ties.
type Score = u32;

pub fn tables() -> Result<Vec<Stored>, String> {
    let placements = best_placements();
    let counts: Vec<u16> = placements.iter().map(|cells| cells.count_ones() as u16).collect();
    Ok(vec![
        Stored::new("firenet_counts", &store::NIBBLES, &counts)?,
        Stored::new("firenet_placements", &store::WORDS, &placements)?,
        Stored::new("firenet_compact", &store::HALVES, &counts)?,
    ])
}

/// The best placement for each mask of walls.
fn best_placements() -> Vec<u16> {
    let choices: Vec<Vec<usize>> = (0..16).map(row_choices).collect();
    // `below[walls * 16 + fired]` is the best score of the rows done so far, given their walls
    // and the columns that are under fire from above.
    let mut below: Vec<Score> = vec![0; 16];
    for row in (0..4).rev() {
        let fire_patterns = if row == 0 { 1 } else { 16 }; // nothing fires on the top row
        let mut here = Vec::new();
        for walls in 0..below.len() {
            let (row_walls, lower_walls) = (walls % 16, walls / 16);
            for fired in 0..fire_patterns {
                let mut best = 0;
                for &choice in &choices[row_walls] {
                    if choice & fired == 0 {
                        let fired_below = (fired | choice) & !row_walls;
                        best = best.max(score(row, choice) + below[lower_walls * 16 + fired_below]);
                    }
                }
                here.push(best);
            }
        }
        below = here;
    }
    below.iter().map(|&score| (score as u16).reverse_bits()).collect()
}

/// Every way to put blockhouses in one row with these walls.
fn row_choices(walls: usize) -> Vec<usize> {
    let is_legal = |choice: &usize| {
        let mut under_fire = false;
        (0..4).all(|column| {
            let (wall, blockhouse) = ((walls >> column) & 1 == 1, (choice >> column) & 1 == 1);
            let clash = blockhouse && (wall || under_fire);
            under_fire = !wall && (under_fire || blockhouse);
            !clash
        })
    };
    (0..16).filter(is_legal).collect()
}

fn score(row: usize, choice: usize) -> Score {
    let cells = (choice << (4 * row)) as u16;
    (cells.count_ones() << 16) | Score::from(cells.reverse_bits())
}
