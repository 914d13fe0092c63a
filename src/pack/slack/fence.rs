//! Keeps a sketch within the table's range and right at both ends, for a comparison each.

use super::bound::Bound;
use crate::pack::ir::{Expr, Range};
use alloc::vec::Vec;

/// It has only the comparisons that its sketch needs.
#[derive(Clone, Copy)]
pub struct Fence {
    /// That of the sketch.
    unfenced: Range,
    floor: Option<i64>,
    ceiling: Option<i64>,
    first: Option<i64>,
    /// The last index, and its result.
    last: Option<(usize, i64)>,
}

/// The bounds as they are for a sketch that will get a fence.
pub fn loosened(bounds: &[Bound], max_error: i64) -> Vec<Bound> {
    let whole = Bound::over(bounds);
    let loosen = |(at, &Bound { low, high }): (usize, &Bound)| {
        if at == 0 || at == bounds.len() - 1 {
            return Bound { low: low - max_error, high: high + max_error };
        }
        Bound {
            low: if low == whole.low { low.min(high - 2 * max_error) } else { low },
            high: if high == whole.high { high.max(low + 2 * max_error) } else { high },
        }
    };
    bounds.iter().enumerate().map(loosen).collect()
}

impl Fence {
    /// Changes `results` to what they are with the fence.
    pub fn put_around(results: &mut [i64], bounds: &[Bound]) -> Self {
        let (whole, unfenced) = (Bound::over(bounds), Range::of(results.iter().copied()));
        results.iter_mut().for_each(|result| *result = whole.nearest_to(*result));
        let mut pin = |at: usize| {
            let was_right = bounds[at].allows(results[at]);
            results[at] = bounds[at].nearest_to(results[at]);
            (!was_right).then_some(results[at])
        };
        let last = bounds.len() - 1;
        Self {
            unfenced,
            floor: (unfenced.min < whole.low.into()).then_some(whole.low),
            ceiling: (unfenced.max > whole.high.into()).then_some(whole.high),
            first: pin(0),
            last: pin(last).map(|result| (last, result)),
        }
    }

    pub fn look_up(self, index: &Expr, sketch: Expr) -> Expr {
        let mut value = sketch.within(self.unfenced);
        if let Some(floor) = self.floor {
            value = value.named("rough").max(floor);
        }
        if let Some(ceiling) = self.ceiling {
            value = value.named("rough").min(ceiling);
        }
        if let Some(first) = self.first {
            value = index.if_less(1, first, value.named("rough"));
        }
        if let Some((at, last)) = self.last {
            value = index.if_less(at, value.named("rough"), last);
        }
        value
    }
}
