//! The results that are allowed at one index.

/// The results that are allowed at one index, with both ends included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    /// An interval that is wider than any table that is approximated, with room for a sum of two.
    pub const ANYTHING: Self = Self { low: i64::MIN / 2, high: i64::MAX / 2 };

    /// The intersection of two intervals, if they have one.
    pub fn and(self, other: Self) -> Option<Self> {
        let both = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        (both.low <= both.high).then_some(both)
    }

    /// The least interval that contains each of `intervals`.
    pub fn over(intervals: &[Self]) -> Self {
        let wider = |all: Self, each: &Self| Self {
            low: all.low.min(each.low),
            high: all.high.max(each.high),
        };
        intervals.iter().fold(intervals[0], wider)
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

    /// The multiple of 2^`bits` that is nearest to the interval's middle. It may lie outside the
    /// interval.
    pub fn rounded(self, bits: u32) -> i64 {
        (self.low + (self.width() + (1 << bits)) / 2) >> bits << bits
    }
}

/// The longest run from the start that one result can serve: its length, and the interval on that result.
pub fn run<'a>(intervals: impl Iterator<Item = &'a Interval>) -> (usize, Interval) {
    let (mut len, mut common) = (0, Interval::ANYTHING);
    for &interval in intervals {
        let Some(narrower) = common.and(interval) else { break };
        (len, common) = (len + 1, narrower);
    }
    (len, common)
}
