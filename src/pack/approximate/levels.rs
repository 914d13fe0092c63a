//! Approximators for a table that is no curve.

use super::interval::{self, Interval};
use super::{Approximation, Approximator, Approximators, Goal};
use crate::pack::layout::{Input, Parts, Split};
use alloc::{boxed::Box, format, vec, vec::Vec};

/// Rounds each value to a multiple of 2^`bits`, which suits noise.
struct Coarse {
    bits: u32,
}

/// Keeps one result for as long as the intervals allow, so that jitter about a level goes.
struct Runs;

/// Takes the fewest distinct results that reach every interval. Unlike even steps, these results
/// can keep 0 apart.
struct Fewest;

pub fn propose(goal: &Goal, _: &Input) -> Approximators {
    let widest = goal.intervals.iter().map(|interval| interval.width()).max().unwrap_or(0);
    let coarse = Box::new(Coarse { bits: (widest + 1).ilog2() });
    // Only even steps gain from a clamp.
    match goal.core.len() == goal.intervals.len() {
        true => vec![coarse, Box::new(Runs), Box::new(Fewest)],
        false => vec![coarse],
    }
}

impl Approximator for Coarse {
    fn approximate(
        &self,
        Goal { intervals, core, limits, .. }: &Goal,
        _: &Input,
    ) -> Option<Approximation> {
        // The lowest step is as high as it can be, so that the fewest steps reach the top.
        let lowest_high = intervals[core.clone()].iter().map(|interval| interval.high).min()?;
        let (bits, base) = (self.bits, lowest_high.max(limits.low));
        let level = |interval: &Interval| (interval.high.min(limits.high) - base).max(0) >> bits;
        let levels: Vec<i64> = intervals.iter().map(level).collect();
        let results = levels.iter().map(|level| (level << bits) + base).collect();
        let (mut parts, step) = (Parts::default(), 1_u64 << bits);
        let level = parts.add("level", levels);
        let comment = format!("The values are rounded to steps of {step}.");
        let split = Split::new(format!("steps of {step}"), comment, parts, move |index, read| {
            (read(level, index).named("level") << bits) + base
        });
        Some(Approximation { split, results })
    }
}

impl Approximator for Runs {
    fn approximate(&self, Goal { intervals, .. }: &Goal, _: &Input) -> Option<Approximation> {
        let mut results = Vec::with_capacity(intervals.len());
        while results.len() < intervals.len() {
            let (len, common) = interval::run(intervals[results.len()..].iter());
            results.resize(results.len() + len, common.middle());
        }
        Some(stored("runs made level", results))
    }
}

impl Approximator for Fewest {
    fn approximate(&self, Goal { intervals, .. }: &Goal, input: &Input) -> Option<Approximation> {
        input.spend(40 * intervals.len());
        let (mut by_high, mut levels) = (intervals.to_vec(), Vec::new());
        by_high.sort_unstable_by_key(|interval| interval.high);
        for Interval { low, high } in by_high {
            if levels.last().is_none_or(|&last| last < low) {
                levels.push(high);
            }
        }
        let lowest_in =
            |interval: &Interval| levels[levels.partition_point(|&it| it < interval.low)];
        Some(stored("the fewest levels", intervals.iter().map(lowest_in).collect()))
    }
}

fn stored(description: &str, results: Vec<i64>) -> Approximation {
    let mut parts = Parts::default();
    let level = parts.add("level", results.clone());
    let comment = "Values that are near each other share one level.";
    Approximation {
        split: Split::new(description, comment, parts, move |index, read| read(level, index)),
        results,
    }
}
