//! The values that an expression takes, and the integer types that hold them.

use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub min: i128,
    pub max: i128,
}

impl Range {
    pub const EMPTY: Self = Self { min: i128::MAX, max: i128::MIN };

    pub fn below(end: usize) -> Self {
        Self { min: 0, max: end as i128 - 1 }
    }

    pub fn of(values: impl IntoIterator<Item: Into<i128>>) -> Self {
        values.into_iter().fold(Self::EMPTY, |range, value| range.with(value.into()))
    }

    pub fn with(self, value: i128) -> Self {
        self.union(Self { min: value, max: value })
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn contains(self, value: i128) -> bool {
        (self.min..=self.max).contains(&value)
    }

    pub fn is_signed(self) -> bool {
        self.min < 0
    }

    /// The fewest bits that hold the range, in two's complement if it has negative numbers. It is
    /// at least 1.
    pub fn bits(self) -> u32 {
        let magnitude = 128 - self.max.max(!self.min).max(0).leading_zeros();
        (magnitude + u32::from(self.is_signed())).max(1)
    }

    /// The narrowest type that holds the range. It has 128 bits if no target's type is wide enough.
    pub fn int(self) -> Int {
        Int { bits: self.bits().next_power_of_two().max(8), is_signed: self.is_signed() }
    }
}

/// An integer type. Wider ones sort later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Int {
    pub bits: u32,
    pub is_signed: bool,
}

impl Int {
    pub fn range(self) -> Range {
        let min = if self.is_signed { -(1 << (self.bits - 1)) } else { 0 };
        Range { min, max: min + ((1 << self.bits) - 1) }
    }

    pub fn holds(self, range: Range) -> bool {
        self.range().union(range) == self.range()
    }
}

/// The number of bits that it takes to write `largest`.
pub fn bits_of(largest: u64) -> u32 {
    u64::BITS - largest.leading_zeros()
}

/// The number of bits in an index into `len` entries.
pub fn index_bits(len: usize) -> u32 {
    bits_of(len as u64 - 1)
}

/// The number with its lowest `bits` bits set.
pub fn mask(bits: u32) -> i128 {
    (1 << bits) - 1
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.min == self.max {
            true => write!(f, "{}", self.min),
            false => write!(f, "{} to {}", self.min, self.max),
        }
    }
}
