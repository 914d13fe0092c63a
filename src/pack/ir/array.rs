//! Arrays of small integers, side by side in one table of bytes.
//!
//! One table needs one address in the code, no padding, and no care for the target's byte order.

use super::range::mask;
use alloc::{string::String, vec::Vec};

/// Entries of `bits` bits each, lowest bits first, from the byte at `offset`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Array {
    pub name: String,
    pub offset: usize,
    pub len: usize,
    /// Up to 57, or 64, so that one read of a word holds any entry.
    pub bits: u32,
    /// Whether they are two's complement. Only 8, 16, 32 or 64 bits can be.
    pub is_signed: bool,
}

/// The bytes that must be read to get any one entry of so many bits.
pub fn span(bits: u32) -> u32 {
    let worst_start = (0..8).map(|entry| entry * bits % 8).max().unwrap_or(0);
    (worst_start + bits).div_ceil(8).next_power_of_two()
}

impl Array {
    pub fn new(name: &str, offset: usize, len: usize, bits: u32) -> Self {
        Self { name: name.into(), offset, len, bits, is_signed: false }
    }

    /// Adds `values` to the end of `table`. Each must fit in `bits`.
    pub fn append(
        table: &mut Vec<u8>,
        name: &str,
        bits: u32,
        values: impl ExactSizeIterator<Item = i64>,
    ) -> Self {
        let mut array = Self::new(name, table.len(), values.len(), bits);
        let (mut pending, mut count) = (0, 0);
        for value in values {
            array.is_signed |= value < 0;
            pending |= (i128::from(value) & mask(bits)) << count;
            count += bits;
            while count >= 8 {
                table.push(pending as u8);
                (pending, count) = (pending >> 8, count - 8);
            }
        }
        table.extend((count > 0).then_some(pending as u8));
        array
    }

    /// Where the table must reach to, for the read of the last entry.
    pub fn reach(&self) -> usize {
        self.offset + (self.len - 1) * self.bits as usize / 8 + span(self.bits) as usize
    }

    /// The bits of an entry.
    pub fn get(&self, table: &[u8], index: usize) -> u64 {
        let bit = index * self.bits as usize;
        let word = read(table, self.offset + bit / 8, span(self.bits)).unwrap_or(0);
        (word >> (bit % 8)) & mask(self.bits) as u64
    }
}

/// So many bytes from `at`, lowest first, if the table has them.
pub fn read(table: &[u8], at: usize, bytes: u32) -> Option<u64> {
    let bytes = table.get(at..)?.get(..bytes as usize)?;
    Some(bytes.iter().rev().fold(0, |word, &byte| (word << 8) | u64::from(byte)))
}
