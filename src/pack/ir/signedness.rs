//! A table's values are stored as `i64`. This says what a negative one stands for.

use super::{Expr, Range};

/// How the `i64` that stores a value is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signedness {
    /// The `i64` is read as the number that it is.
    Signed,
    /// The `i64` is read as the `u64` with the same bits, since some value is above `i64::MAX`.
    Unsigned,
}

impl Signedness {
    /// The way to store values that lie in `range`.
    pub fn of(range: Range) -> Self {
        if range.max > i64::MAX.into() { Self::Unsigned } else { Self::Signed }
    }

    /// The value that `stored` stands for.
    pub fn value(self, stored: i64) -> i128 {
        if self == Self::Unsigned { (stored as u64).into() } else { stored.into() }
    }

    /// The range of the values that `stored` stand for.
    pub fn range(self, stored: &[i64]) -> Range {
        Range::of(stored.iter().map(|&it| self.value(it)))
    }

    /// The expression for the value that `stored` stands for.
    pub fn decode(self, stored: Expr) -> Expr {
        if self == Self::Unsigned { stored & u64::MAX } else { stored }
    }

    /// The signedness of a table that is stored within `stored`. With no negative number, it makes no difference.
    pub fn within(self, stored: Range) -> Self {
        if stored.is_signed() { self } else { Self::Signed }
    }
}
