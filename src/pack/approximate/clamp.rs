//! Keeps an approximation within the table's range and right at both ends, for a comparison each.

use super::interval::Interval;
use crate::pack::ir::{Expr, Range};
use crate::pack::specification::Order;
use alloc::{rc::Rc, vec, vec::Vec};
use core::ops;

/// What an approximator aims at.
pub struct Goal {
    pub intervals: Rc<[Interval]>,
    pub order: Option<Order>,
    /// The indices whose results count. A clamp will give the others.
    pub core: ops::Range<usize>,
    /// The interval that a result will be clamped to. The order of results does not count outside
    /// it.
    pub limits: Interval,
}

/// A clamp around an approximation. It has only the comparisons that the approximation needs.
#[derive(Clone, Copy)]
pub struct Clamp {
    /// The range of the approximation's results, before the clamp.
    unclamped: Range,
    floor: Option<i64>,
    ceiling: Option<i64>,
    /// The first index after the head, which is the constant run at the start, and the head's
    /// result.
    head: Option<(usize, i64)>,
    /// The first index of the tail, which is the constant run at the end, and the tail's result.
    tail: Option<(usize, i64)>,
}

/// The indices between the head and the tail: the runs at either end that allow only one result.
fn core(intervals: &[Interval]) -> ops::Range<usize> {
    fn run<'a>(mut intervals: impl Iterator<Item = &'a Interval>) -> usize {
        let first = intervals.next().filter(|first| first.width() == 0);
        1 + intervals.take_while(|&it| Some(it) == first).count()
    }
    let (head, tail) = (run(intervals.iter()), run(intervals.iter().rev()));
    if head + tail < intervals.len() { head..intervals.len() - tail } else { 0..intervals.len() }
}

impl Goal {
    /// The goals that are worth trying, the likeliest first: the intervals as they are, with the
    /// ends and the extremes left to a clamp, and with only the ends left to it.
    pub fn all(intervals: &Rc<[Interval]>, order: Option<Order>, max_error: i64) -> Vec<Self> {
        let core = core(intervals);
        let whole = Interval::over(&intervals[core.clone()]);
        // A curve that strays further than this would need wider types.
        let leeway = max_error.saturating_mul(2).min(whole.width());
        let loosened = |has_limits: bool| {
            let loosen =
                |(at, &Interval { low, high }): (usize, &Interval)| match core.contains(&at) {
                    false => Interval { low: low - leeway, high: high + leeway },
                    true if has_limits => Interval {
                        low: if low == whole.low { low - leeway } else { low },
                        high: if high == whole.high { high + leeway } else { high },
                    },
                    true => Interval { low, high },
                };
            let limits = if has_limits { whole } else { Interval::ANYTHING };
            Self {
                intervals: intervals.iter().enumerate().map(loosen).collect(),
                order,
                core: core.clone(),
                limits,
            }
        };
        let all = 0..intervals.len();
        let strict =
            Self { intervals: intervals.clone(), order, core: all, limits: Interval::ANYTHING };
        // A curve can seldom follow a long run of one exact value without a clamp.
        match core.len() + 2 < intervals.len() {
            true => vec![loosened(true), strict, loosened(false)],
            false => vec![strict, loosened(true), loosened(false)],
        }
    }
}

impl Clamp {
    /// Changes `results` to what they are once the clamp is applied.
    pub fn put_around(results: &mut [i64], intervals: &[Interval]) -> Self {
        let (core, unclamped) = (core(intervals), Range::of(results.iter().copied()));
        let whole = Interval::over(&intervals[core.clone()]);
        let within_the_core = Range::of(results[core.clone()].iter().copied());
        let floor = (within_the_core.min < whole.low.into()).then_some(whole.low);
        let ceiling = (within_the_core.max > whole.high.into()).then_some(whole.high);
        let limits = Interval { low: floor.unwrap_or(i64::MIN), high: ceiling.unwrap_or(i64::MAX) };
        results.iter_mut().for_each(|result| *result = limits.nearest_to(*result));

        let mut pin = |run: ops::Range<usize>, neighbour: usize| {
            let is_right = run.clone().all(|at| intervals[at].allows(results[at]));
            let pinned =
                (!is_right).then(|| intervals[run.start].nearest_to(results[neighbour]))?;
            results[run].fill(pinned);
            Some(pinned)
        };
        Self {
            unclamped,
            floor,
            ceiling,
            head: pin(0..core.start, core.start).map(|result| (core.start, result)),
            tail: pin(core.end..intervals.len(), core.end - 1).map(|result| (core.end, result)),
        }
    }

    pub fn look_up(self, index: &Expr, approximation: Expr) -> Expr {
        let rough = approximation.within(self.unclamped);
        let (mut value, mut name) = (rough.clone(), "rough");
        if let Some(floor) = self.floor {
            (value, name) = (value.named(name).max(floor), "raised");
        }
        if let Some(ceiling) = self.ceiling {
            (value, name) = (value.named(name).min(ceiling), "capped");
        }
        if let Some((end, result)) = self.head {
            (value, name) = (index.if_less(end, result, value.named(name)), "with_the_start");
        }
        if let Some((start, result)) = self.tail {
            value = index.if_less(start, value.named(name), result);
        }
        value.explained(
            "The result stays within the table's range, and is right at both ends.",
            &rough,
        )
    }
}
