//! Cuts a table into lines, and finds the distinct ones. Two steps start with this.

use crate::pack::intern::{Interner, hash};
use crate::pack::layout::Subject;
use crate::pack::tuning::DISTINCT_IN_EIGHT;
use alloc::vec::Vec;

/// The lines, where the index is cut at some bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// Neighbours, whose indices start with the same bits.
    Blocks,
    /// Entries whose indices end with the same bits.
    Columns,
}

/// What is taken out of each line, so that more of them are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Nothing,
    /// Its least value, by subtraction.
    Least,
    /// Its first value, by XOR.
    First,
}

pub struct Lines {
    /// For each line, which of the distinct ones it is.
    pub numbers: Vec<i64>,
    pub bases: Vec<i64>,
    /// The entries of the distinct lines, one line after another.
    pub distinct: Vec<i64>,
    /// The entries in one line.
    pub len: usize,
}

impl Direction {
    pub fn line_len(self, table_len: usize, bits: u32) -> usize {
        if self == Self::Blocks { 1 << bits } else { table_len.div_ceil(1 << bits) }
    }
}

impl Lines {
    /// Where the table ends too soon, a line's last value is repeated.
    pub fn of(
        subject @ &Subject { values, .. }: &Subject,
        direction: Direction,
        bits: u32,
        base: Base,
    ) -> Self {
        let (width, len) = (1 << bits, direction.line_len(values.len(), bits));
        let count =
            if direction == Direction::Blocks { values.len().div_ceil(width) } else { width };
        let mut lines = Self {
            numbers: Vec::with_capacity(count),
            bases: Vec::new(),
            distinct: Vec::new(),
            len,
        };
        let (mut seen, mut line) = (Interner::new(), Vec::with_capacity(len));
        for n in 0..count {
            line.clear();
            match direction {
                Direction::Blocks => {
                    line.extend_from_slice(&values[n * width..values.len().min((n + 1) * width)])
                }
                Direction::Columns => line.extend(values[n..].iter().step_by(width)),
            }
            line.resize(len, line[line.len() - 1]);
            lines.bases.extend(base.take_from(&mut line));
            let known = seen.len();
            lines.numbers.push(seen.number(hash(&line)).into());
            if seen.len() > known {
                lines.distinct.extend_from_slice(&line);
            }
        }
        let per_entry = if direction == Direction::Columns { 2 } else { 0 };
        subject.spend(per_entry * values.len() + 12 * count + 20 * seen.len());
        lines
    }

    pub fn are_worth_sharing(&self) -> bool {
        are_worth_sharing(self.distinct.len() / self.len, self.numbers.len())
    }
}

pub fn are_worth_sharing(distinct: usize, all: usize) -> bool {
    8 * distinct <= DISTINCT_IN_EIGHT * all
}

impl Base {
    fn take_from(self, line: &mut [i64]) -> Option<i64> {
        let mut base = line[0];
        match self {
            Self::Nothing => return None,
            Self::Least => {
                for &value in &*line {
                    base = if value < base { value } else { base };
                }
                for value in line {
                    *value -= base;
                }
            }
            Self::First => {
                for value in line {
                    *value ^= base;
                }
            }
        }
        Some(base)
    }
}
