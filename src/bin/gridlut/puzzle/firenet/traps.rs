//! Finds the boards that catch greedy solvers.
//!
//! A greedy solver builds on the cell that some rule likes best, and breaks ties by some order of
//! the cells. This plays many such methods, and picks boards until each is caught several times
//! over, so that their near relatives are caught too.

use super::board;
use crate::{puzzle::Case, random::Random};
use gridlut::firenet;
use std::{array, iter};

/// The number of random orders of the cells, which are tried beside the eight ways to scan a grid.
const SHUFFLED_ORDERS: usize = 16;

/// The place of each cell in an order.
type Order = [u8; 16];

/// A greedy method's score for a cell, given the cells that are still free. The cell with the
/// lowest score is taken.
type Rule = fn(&Ground, usize, u16) -> u32;

/// The rule of first fit, which fails on nearly any board.
const ANY_CELL: Rule = |_, _, _| 0;
const BETTER_RULES: [Rule; 4] = [
    // Take the cell that sees the fewest others.
    |ground, cell, _| ground.sight(cell).count_ones(),
    // Take the cell in the shortest run.
    |ground, cell, _| ground.across[cell].count_ones().min(ground.down[cell].count_ones()),
    // Take the cell with the most walls beside it.
    |ground, cell, _| 4 - (beside(cell) & !ground.open).count_ones(),
    // Take the cell with the fewest free cells beside it.
    |_, cell, free| (beside(cell) & free).count_ones(),
];

/// A board, with each set of cells as a mask.
struct Ground {
    open: u16,
    /// The wall-free run of each open cell, in its row and in its column.
    across: [u16; 16],
    down: [u16; 16],
    answer: u32,
}

/// The `count` boards of the full size that best catch the greedy methods.
pub fn traps(count: usize) -> Vec<Case> {
    let orders = orders();
    let mut candidates: Vec<(Case, Vec<bool>)> = Vec::new();
    for walls in 0..=u16::MAX {
        let ground = Ground::new(walls);
        let can_mislead = |&rule: &Rule| ground.worst_play(rule, ground.open) < ground.answer;
        if ground.fewest_runs() != ground.answer || BETTER_RULES.iter().any(can_mislead) {
            candidates.push((Case::at(walls), ground.failures(&orders)));
        }
    }

    // Each time that a method is caught, catching it again is worth a quarter as much.
    let mut worths = vec![1_u64 << 40; candidates[0].1.len()];
    let mut traps = Vec::new();
    while traps.len() < count {
        let worth = |&n: &usize| -> u64 {
            worths
                .iter()
                .zip(&candidates[n].1)
                .map(|(worth, &fails)| worth * u64::from(fails))
                .sum()
        };
        let Some(best) = (0..candidates.len()).max_by_key(worth) else { break };
        let (case, failures) = candidates.swap_remove(best);
        for (worth, _) in worths.iter_mut().zip(failures).filter(|&(_, fails)| fails) {
            *worth = worth.div_ceil(4);
        }
        traps.push(case);
    }
    traps
}

/// The orders in which methods visit the cells: by rows and by columns from each corner, and then
/// at random.
fn orders() -> Vec<Order> {
    let scan = |way: u8| {
        let [is_upward, is_leftward, is_by_columns] = [1, 2, 4].map(|bit| way & bit != 0);
        array::from_fn(|cell| {
            let (row, column) = (cell as u8 / 4, cell as u8 % 4);
            let row = if is_upward { 3 - row } else { row };
            let column = if is_leftward { 3 - column } else { column };
            if is_by_columns { 4 * column + row } else { 4 * row + column }
        })
    };
    let mut random = Random(0);
    let shuffled = |_| {
        let mut order = scan(0);
        (1..16).for_each(|n| order.swap(n, random.below(n + 1)));
        order
    };
    (0..8).map(scan).chain((0..SHUFFLED_ORDERS).map(shuffled)).collect()
}

fn cells_of(mask: u16) -> impl Iterator<Item = usize> {
    let rests = iter::successors(Some(mask), |rest| Some(rest & rest.checked_sub(1)?));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn left_and_right_of(cells: u16) -> u16 {
    ((cells << 1) & 0xEEEE) | ((cells >> 1) & 0x7777)
}

fn above_and_below(cells: u16) -> u16 {
    (cells << 4) | (cells >> 4)
}

fn beside(cell: usize) -> u16 {
    left_and_right_of(1 << cell) | above_and_below(1 << cell)
}

impl Ground {
    fn new(walls: u16) -> Self {
        let runs = |next_to: fn(u16) -> u16| {
            array::from_fn(|cell| (0..3).fold(1 << cell, |run, _| (run | next_to(run)) & !walls))
        };
        let answer = firenet::max_blockhouses(board(walls)).into();
        Self { open: !walls, across: runs(left_and_right_of), down: runs(above_and_below), answer }
    }

    /// What a blockhouse on `cell` can hit, that cell included.
    fn sight(&self, cell: usize) -> u16 {
        self.across[cell] | self.down[cell]
    }

    /// The number of runs across or of runs down, whichever is fewer. Some solvers take this bound
    /// for the answer.
    fn fewest_runs(&self) -> u32 {
        let starts_across = self.open & !((self.open << 1) & 0xEEEE);
        let starts_down = self.open & !(self.open << 4);
        starts_across.count_ones().min(starts_down.count_ones())
    }

    /// The number of blockhouses that a method builds on the `free` cells.
    fn play(&self, rule: Rule, order: &Order, free: u16) -> u32 {
        let next = cells_of(free).min_by_key(|&cell| (rule(self, cell, free), order[cell]));
        next.map_or(0, |cell| 1 + self.play(rule, order, free & !self.sight(cell)))
    }

    /// The number of blockhouses that a method builds on the `free` cells, if each tie goes the
    /// worst way.
    fn worst_play(&self, rule: Rule, free: u16) -> u32 {
        let least = cells_of(free).map(|cell| rule(self, cell, free)).min();
        let favourites = cells_of(free).filter(|&cell| Some(rule(self, cell, free)) == least);
        favourites
            .map(|cell| 1 + self.worst_play(rule, free & !self.sight(cell)))
            .min()
            .unwrap_or(0)
    }

    /// For each method, whether it is wrong on this board.
    fn failures(&self, orders: &[Order]) -> Vec<bool> {
        let mut failures = vec![self.fewest_runs() != self.answer];
        for rule in iter::once(ANY_CELL).chain(BETTER_RULES) {
            // Some solvers keep the best of several orders, and some try each cell as the first.
            let results: Vec<u32> =
                orders.iter().map(|it| self.play(rule, it, self.open)).collect();
            for tries in [1, 2, 8] {
                failures.extend(results.chunks(tries).map(|some| !some.contains(&self.answer)));
            }
            let from = |first| 1 + self.play(rule, &orders[0], self.open & !self.sight(first));
            failures.push(cells_of(self.open).all(|first| from(first) < self.answer));
        }
        failures
    }
}
