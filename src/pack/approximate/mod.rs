//! Spends an allowed error: chooses exact values within the intervals that are cheap to look up.
//!
//! An error can be spent only once, so it is spent at the top. The intervals are first folded by any
//! symmetry and constant ends. An [`Approximator`] then comes as near to them as it can, in the table's
//! order, and a [`Clamp`] and a table of corrections mend what it misses. Together these are one step,
//! whose parts are exact tables that are searched like any others.

mod clamp;
mod fold;
mod interval;
mod knots;
mod levels;
mod pieces;

use super::layout::{Input, Split, Step, steps::Steps};
use super::specification::{Order, Specification};
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use clamp::{Clamp, Goal};
use fold::Folded;
use interval::Interval;

/// The width in bits of the widest values that are approximated. Sums of a few must fit an `i64`.
pub const WIDEST_VALUE: u32 = 60;

/// A way to approximate a table.
trait Approximator {
    /// An approximation of `goal`. It is `None` if this approximator cannot stay within most of the
    /// intervals.
    fn approximate(&self, goal: &Goal, input: &Input) -> Option<Approximation>;
}

struct Approximation {
    split: Split,
    /// The result that the split gives at each index.
    results: Vec<i64>,
}

type Approximators = Vec<Box<dyn Approximator>>;

/// Lists the approximators of one kind that are worth trying, the likeliest first.
type Propose = fn(&Goal, &Input) -> Approximators;

const KINDS: [Propose; 8] = [
    levels::propose,
    pieces::of_degree::<2>,
    knots::propose,
    pieces::of_degree::<3>,
    pieces::of_degree::<5>,
    pieces::of_degree::<4>,
    pieces::of_degree::<1>,
    pieces::of_degree::<0>,
];

struct Approximate {
    folded: Rc<Folded>,
    /// The folded intervals, or looser ones that leave work to the clamp.
    goal: Rc<Goal>,
    approximator: Box<dyn Approximator>,
}

/// The steps of each kind that keep `input` to its specification.
pub fn propose(specification: &Specification, input: &Input) -> Vec<Steps> {
    let allowed = |entry| {
        let range = specification.interval(entry);
        Interval { low: range.min as i64, high: range.max as i64 }
    };
    let (intervals, order) = ((0..input.values.len()).map(allowed).collect(), specification.order);
    let spread = input.statistics.max.abs_diff(input.statistics.min);
    let max_error = specification.max_error.min(spread) as i64;
    let mut goals = Vec::new();
    for folded in fold::foldings(intervals, order, input) {
        let of_folded = |goal| (folded.clone(), Rc::new(goal));
        goals.extend(Goal::all(&folded.intervals, order, max_error).into_iter().map(of_folded));
    }
    let of_kind = |propose: Propose| {
        let mut ranked = Vec::new();
        for (place, (folded, goal)) in goals.iter().enumerate() {
            for (rank, approximator) in propose(goal, input).into_iter().enumerate() {
                let step = Approximate { folded: folded.clone(), goal: goal.clone(), approximator };
                ranked.push((rank + place, Rc::new(step) as Rc<dyn Step>));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, step)| step).collect()
    };
    KINDS.into_iter().map(of_kind).collect()
}

impl Step for Approximate {
    fn split(&self, input: &Input) -> Option<Split> {
        let Approximation { split, mut results } =
            self.approximator.approximate(&self.goal, input)?;
        let (Split { description, comment, mut parts, main_part, join, .. }, folded) =
            (split, self.folded.clone());
        let clamp = Clamp::put_around(&mut results, &folded.intervals);
        let mended = mended(&results, &folded.intervals, self.goal.order);
        input.spend(6 * results.len());

        let corrections: Vec<i64> =
            mended.iter().zip(&results).map(|(to, from)| to - from).collect();
        let needs_mending = corrections.iter().any(|&correction| correction != 0);
        let correction = needs_mending.then(|| parts.add("correction", corrections));
        let main_part = main_part.filter(|_| !needs_mending);
        let error = folded.total_error(&mended, input.values.len());
        let split =
            Split::new(folded.description() + &description, "", parts, move |index, read| {
                folded.look_up(index, &|index| {
                    let rough = join(index, read).explained(&comment, index);
                    let clamped = clamp.look_up(index, rough);
                    let Some(correction) = correction else { return clamped };
                    let mended = &clamped + read(correction, index);
                    mended.explained("Where that is still too far off, it is corrected.", &clamped)
                })
            });
        Some(Split { main_part, error, ..split })
    }
}

/// `results`, each moved as little as will put it within its interval and in order after the one
/// before. Where there is an order, the intervals have it too, so there is always such a place.
fn mended(results: &[i64], intervals: &[Interval], order: Option<Order>) -> Vec<i64> {
    let mut mended: Vec<i64> = Vec::with_capacity(results.len());
    for (&result, interval) in results.iter().zip(intervals) {
        let in_order = match (order, mended.last()) {
            (Some(order), Some(&before)) if !order.allows(before, result) => before,
            _ => result,
        };
        mended.push(interval.nearest_to(in_order));
    }
    mended
}
