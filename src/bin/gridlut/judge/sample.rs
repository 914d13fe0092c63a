//! Picks a few cases that differ as much as they can.

use crate::puzzle::{Case, Puzzle};
use crate::random::Random;
use std::collections::BTreeMap;

/// Picks `wanted` of `cases`, in their order, shared as evenly as possible among the pairs of a
/// size and an answer. A seed picks the same cases on every machine.
pub fn sample(puzzle: &dyn Puzzle, cases: &[Case], wanted: usize, seed: u64) -> Vec<Case> {
    let mut random = Random(seed);
    let mut by_size: BTreeMap<u8, BTreeMap<u8, Vec<usize>>> = BTreeMap::new();
    for (at, &case) in cases.iter().enumerate() {
        by_size.entry(case.size).or_default().entry(puzzle.solve(case).len()).or_default().push(at);
    }
    // Sizes take turns, so that even a sample too small for every group has every size.
    let mut groups = Vec::new();
    for (size, by_answer) in by_size {
        let mut rest: Vec<Vec<usize>> = by_answer.into_values().collect();
        for turn in 0..rest.len() {
            groups.push(((turn, size), draw(&mut rest, &mut random)));
        }
    }
    groups.sort_by_key(|&(turn, _)| turn);

    let mut picked = Vec::new();
    while picked.len() < wanted && !groups.is_empty() {
        let round = groups.iter_mut().take(wanted - picked.len());
        picked.extend(round.map(|(_, group)| draw(group, &mut random)));
        groups.retain(|(_, group)| !group.is_empty());
    }
    picked.sort_unstable();
    picked.into_iter().map(|at| cases[at]).collect()
}

fn draw<T>(items: &mut Vec<T>, random: &mut Random) -> T {
    items.swap_remove(random.below(items.len()))
}
