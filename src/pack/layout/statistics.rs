//! What matters of a table for storing it as a leaf.

use crate::pack::ir::{Range, bits_of};

#[derive(Clone, Copy)]
pub struct Statistics {
    pub len: usize,
    pub min: i64,
    pub max: i64,
    /// The number of low bits in which no two values differ.
    pub fixed_bits: u32,
    /// The difference between each value and the next, if that is always the same.
    pub slope: Option<i64>,
}

impl Statistics {
    pub fn of(values: &[i64]) -> Self {
        let first = values[0];
        let (mut min, mut max, mut changed) = (first, first, 0);
        for &value in values {
            min = if value < min { value } else { min };
            max = if value > max { value } else { max };
            changed |= value ^ first;
        }
        let slope = values.get(1).unwrap_or(&first).checked_sub(first);
        let is_a_line = values.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == slope);
        let slope = slope.filter(|_| is_a_line);
        Self { len: values.len(), min, max, fixed_bits: changed.trailing_zeros() % 64, slope }
    }

    /// The statistics of `len` numbers below `count`.
    pub fn of_numbers(len: usize, count: usize) -> Self {
        Self { len, min: 0, max: count as i64 - 1, fixed_bits: 0, slope: (count == 1).then_some(0) }
    }

    /// The statistics of `len` values that are drawn from this table.
    pub fn with_len(self, len: usize) -> Self {
        Self { len, slope: self.slope.filter(|&slope| slope == 0), ..self }
    }

    pub fn range(self) -> Range {
        Range { min: self.min.into(), max: self.max.into() }
    }

    /// The number of bits in the difference between the greatest and the least value.
    pub fn spread_bits(self) -> u32 {
        bits_of(self.max.abs_diff(self.min))
    }

    /// Whether sums and differences of a few values are sure to fit an `i64`.
    pub fn has_headroom(self) -> bool {
        self.range().bits() <= 60
    }
}
