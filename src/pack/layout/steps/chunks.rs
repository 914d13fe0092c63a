//! Cuts a table into chunks, and finds the distinct ones. Two steps start with this.

use crate::pack::intern::{Interner, hash};
use crate::pack::layout::Input;
use crate::pack::tuning::DISTINCT_IN_EIGHT;
use alloc::vec::Vec;

/// Which entries make a chunk, where the index is cut at some bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// A chunk is a block of neighbours, whose indices start with the same bits.
    Blocks,
    /// A chunk is a column of entries whose indices end with the same bits.
    Columns,
}

/// What is taken out of each chunk, so that more of them are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Nothing,
    /// The chunk's least value is subtracted.
    Least,
    /// The chunk's first value is taken out by XOR.
    First,
}

pub struct Chunks {
    /// For each chunk, the number of the distinct chunk that it equals.
    pub numbers: Vec<i64>,
    pub bases: Vec<i64>,
    /// The entries of the distinct chunks, one chunk after another.
    pub distinct: Vec<i64>,
    /// The number of entries in one chunk.
    pub len: usize,
}

impl Direction {
    pub fn chunk_len(self, table_len: usize, bits: u32) -> usize {
        if self == Self::Blocks { 1 << bits } else { table_len.div_ceil(1 << bits) }
    }
}

impl Chunks {
    /// Cuts a table into chunks. Where the table ends too soon, the chunk's last value is repeated.
    pub fn of(
        input @ &Input { values, .. }: &Input,
        direction: Direction,
        bits: u32,
        base: Base,
    ) -> Self {
        let (width, len) = (1 << bits, direction.chunk_len(values.len(), bits));
        let count =
            if direction == Direction::Blocks { values.len().div_ceil(width) } else { width };
        let mut chunks = Self {
            numbers: Vec::with_capacity(count),
            bases: Vec::new(),
            distinct: Vec::new(),
            len,
        };
        let (mut seen, mut copy) = (Interner::for_at_most(count), Vec::with_capacity(len));
        for n in 0..count {
            let block = || &values[n * width..values.len().min((n + 1) * width)];
            let chunk = if direction == Direction::Blocks
                && base == Base::Nothing
                && block().len() == len
            {
                block()
            } else {
                copy.clear();
                match direction {
                    Direction::Blocks => copy.extend_from_slice(block()),
                    Direction::Columns => copy.extend(values[n..].iter().step_by(width)),
                }
                copy.resize(len, copy[copy.len() - 1]);
                chunks.bases.extend(base.take_from(&mut copy));
                &copy
            };
            let known = seen.len();
            chunks.numbers.push(seen.number(hash(chunk)).into());
            if seen.len() > known {
                chunks.distinct.extend_from_slice(chunk);
            }
        }
        let per_entry = if direction == Direction::Columns { 2 } else { 0 };
        input.spend(per_entry * values.len() + 12 * count + 20 * seen.len());
        chunks
    }

    pub fn are_worth_sharing(&self) -> bool {
        are_worth_sharing(self.distinct.len() / self.len, self.numbers.len())
    }
}

pub fn are_worth_sharing(distinct: usize, all: usize) -> bool {
    8 * distinct <= DISTINCT_IN_EIGHT * all
}

impl Base {
    fn take_from(self, chunk: &mut [i64]) -> Option<i64> {
        let mut base = chunk[0];
        match self {
            Self::Nothing => return None,
            Self::Least => {
                for &value in &*chunk {
                    base = if value < base { value } else { base };
                }
                for value in chunk {
                    *value -= base;
                }
            }
            Self::First => {
                for value in chunk {
                    *value ^= base;
                }
            }
        }
        Some(base)
    }
}
