//! The results that are allowed at one index.

use crate::pack::layout::Subject;
use alloc::vec::Vec;

/// Both ends are allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bound {
    pub low: i64,
    pub high: i64,
}

/// What the user is promised: near each value, within the table's range, and right at both ends.
pub fn around(&Subject { values, extent, .. }: &Subject, max_error: i64) -> Vec<Bound> {
    let near = |value: &i64| Bound {
        low: (value - max_error).max(extent.min),
        high: (value + max_error).min(extent.max),
    };
    let mut bounds: Vec<Bound> = values.iter().map(near).collect();
    for end in [0, values.len() - 1] {
        bounds[end] = Bound { low: values[end], high: values[end] };
    }
    bounds
}

impl Bound {
    /// Wider than any table that is approximated, with room for a sum of two.
    pub const ANYTHING: Self = Self { low: i64::MIN / 2, high: i64::MAX / 2 };

    /// What both allow, if anything.
    pub fn and(self, other: Self) -> Option<Self> {
        let both = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        (both.low <= both.high).then_some(both)
    }

    /// The least bound that has each of these in it.
    pub fn over(bounds: &[Self]) -> Self {
        let wider = |all: Self, each: &Self| Self {
            low: all.low.min(each.low),
            high: all.high.max(each.high),
        };
        bounds.iter().fold(bounds[0], wider)
    }

    pub fn width(self) -> i64 {
        self.high - self.low
    }

    pub fn middle(self) -> i64 {
        self.low + self.width() / 2
    }

    pub fn nearest_to(self, value: i64) -> i64 {
        value.clamp(self.low, self.high)
    }

    pub fn allows(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    /// The multiple of 2^`bits` that is nearest to the middle. It may not be allowed.
    pub fn rounded(self, bits: u32) -> i64 {
        (self.low + (self.width() + (1 << bits)) / 2) >> bits << bits
    }
}

/// The longest run from the start that one result can serve: its length, and the bound on that result.
pub fn run<'a>(bounds: impl Iterator<Item = &'a Bound>) -> (usize, Bound) {
    let (mut len, mut common) = (0, Bound::ANYTHING);
    for &bound in bounds {
        let Some(narrower) = common.and(bound) else { break };
        (len, common) = (len + 1, narrower);
    }
    (len, common)
}
