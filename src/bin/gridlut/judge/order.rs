//! Orders other than smallest first. They hold places in a list of cases, and no randomness.

use crate::puzzle::{Case, Puzzle};
use std::collections::BTreeMap;

/// The number of cases in the long input: a little more than an array of 1,024 holds.
const LONG: usize = 1100;
/// A prime, so that steps of this length visit all the cases of a kind, far apart.
const STRIDE: usize = 7919;

/// The positions of the cases, grouped by kind. The cases of a kind have the same size and the same
/// answer.
pub struct Kinds(Vec<Vec<usize>>);

impl Kinds {
    pub fn of(puzzle: &dyn Puzzle, cases: &[Case]) -> Self {
        let mut kinds: BTreeMap<(u8, u8), Vec<usize>> = BTreeMap::new();
        for (place, &case) in cases.iter().enumerate() {
            kinds.entry((case.size, puzzle.solve(case).len())).or_default().push(place);
        }
        Self(kinds.into_values().collect())
    }

    /// The largest case of all, and then the smallest and the largest of each kind.
    pub fn spread(&self) -> Vec<usize> {
        let mut places: Vec<usize> =
            self.0.iter().flat_map(|kind| [kind[0], kind[kind.len() - 1]]).collect();
        places.sort_unstable();
        places.dedup();
        places.rotate_right(1);
        places
    }

    /// Inputs of two to `batch` cases, in which every kind comes first, last, and directly after
    /// every kind. The last input is long. There are none if a run holds only one case.
    pub fn mixed(&self, batch: usize) -> Vec<Vec<usize>> {
        if batch < 2 {
            return Vec::new();
        }
        let mut taken = vec![0; self.0.len()];
        let mut next_of = |kind: usize| {
            let members = &self.0[kind];
            taken[kind] += 1;
            members[(taken[kind] - 1) * STRIDE % members.len()]
        };

        let mut inputs = Vec::new();
        for hub in 0..self.0.len() {
            // With `hub` as h: h h, then 0 h, 1 h, and so on for each kind before it.
            let kinds = [hub, hub].into_iter().chain((0..hub).flat_map(|other| [other, hub]));
            let walk: Vec<usize> = kinds.map(&mut next_of).collect();
            // The pieces overlap by one case, so that no pair of neighbours is lost at a cut.
            for start in (0..walk.len() - 1).step_by(batch - 1) {
                inputs.push(walk[start..walk.len().min(start + batch)].to_vec());
            }
        }
        let cases: usize = self.0.iter().map(Vec::len).sum();
        let downwards = (0..self.0.len()).rev().cycle();
        inputs.push(downwards.take(LONG.min(batch).min(cases.max(2))).map(next_of).collect());
        inputs
    }
}
