//! Arrays of small integers, side by side in a look-up's data, which is plain bytes.
//!
//! One run of bytes needs one address in the code, no padding, and no care for the target's byte order.

use super::range::{Range, mask};
use alloc::{string::String, vec::Vec};

/// Entries of `bits` bits each, lowest bits first, from the byte at `offset`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Array {
    pub name: String,
    pub offset: usize,
    pub len: usize,
    /// Up to 57, or 64, so that one read of a word holds any entry.
    pub bits: u32,
    /// What the entries lie within. Only 8, 16, 32 or 64 bits can be negative, in two's complement.
    pub range: Range,
}

/// The bytes that must be read to get any one entry of so many bits.
pub fn span(bits: u32) -> u32 {
    let worst_start = (0..8).map(|entry| entry * bits % 8).max().unwrap_or(0);
    (worst_start + bits).div_ceil(8).next_power_of_two()
}

impl Array {
    pub fn new(name: &str, offset: usize, len: usize, bits: u32) -> Self {
        Self { name: name.into(), offset, len, bits, range: Range { min: 0, max: mask(bits) } }
    }

    /// Adds `values` to the end of `data`. Each must fit in `bits`.
    pub fn append(
        data: &mut Vec<u8>,
        name: &str,
        bits: u32,
        values: impl ExactSizeIterator<Item = i64>,
    ) -> Self {
        let mut array = Self::new(name, data.len(), values.len(), bits);
        let (mut pending, mut count) = (0, 0);
        array.range = Range::EMPTY;
        for value in values {
            array.range = array.range.with(value.into());
            pending |= (i128::from(value) & mask(bits)) << count;
            count += bits;
            while count >= 8 {
                data.push(pending as u8);
                (pending, count) = (pending >> 8, count - 8);
            }
        }
        data.extend((count > 0).then_some(pending as u8));
        array
    }

    /// Whether each entry is a whole word, at a multiple of its size.
    pub fn is_aligned(&self) -> bool {
        self.bits == 8 * span(self.bits) && self.offset % span(self.bits) as usize == 0
    }

    /// Where the data must reach to, for the read of the last entry.
    pub fn reach(&self) -> usize {
        self.offset + (self.len - 1) * self.bits as usize / 8 + span(self.bits) as usize
    }

    /// The bits of an entry.
    pub fn get(&self, data: &[u8], index: usize) -> u64 {
        let bit = index * self.bits as usize;
        let word = read(data, self.offset + bit / 8, span(self.bits)).unwrap_or(0);
        (word >> (bit % 8)) & mask(self.bits) as u64
    }
}

/// So many bytes from `at`, lowest first, if the data has them.
pub fn read(data: &[u8], at: usize, bytes: u32) -> Option<u64> {
    let bytes = data.get(at..)?.get(..bytes as usize)?;
    Some(bytes.iter().rev().fold(0, |word, &byte| (word << 8) | u64::from(byte)))
}
