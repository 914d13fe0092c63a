//! A few cases that catch the usual wrong methods.

use super::{Case, Puzzle};
use std::collections::{BTreeMap, VecDeque};

/// The smallest case of each size and answer, which holds the extremes, and the puzzle's own traps.
pub fn hard(puzzle: &dyn Puzzle) -> Vec<Case> {
    let kind = |case: Case| (case.size, puzzle.solve(case).len());
    let mut smallest = BTreeMap::new();
    for case in puzzle.judged_cases() {
        smallest.entry(kind(case)).or_insert(case);
    }
    let mut cases: Vec<Case> = smallest.into_values().collect();
    for trap in puzzle.traps() {
        if !cases.contains(&trap) {
            cases.push(trap);
        }
    }

    // The largest and the smallest cases take turns, so that any state which one case leaves behind
    // spoils the next.
    cases.sort_by_key(|&case| kind(case));
    let mut rest = VecDeque::from(cases);
    (0..).map_while(|n| if n % 2 == 0 { rest.pop_back() } else { rest.pop_front() }).collect()
}
