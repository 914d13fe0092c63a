//! An array of a look-up, as the generated code declares it.

use super::range::{Int, Range, mask};
use alloc::{string::String, sync::Arc, vec::Vec};
use core::cmp::Ordering;

const BYTE: Int = Int { bits: 8, is_signed: false };

/// An array of `len` entries with `bits` bits each. Either each entry is one element, or the
/// entries are bit-packed into bytes, lowest bit first, which does not depend on the target's byte
/// order.
#[derive(Clone)]
pub struct Array {
    /// The array's name, which no other array of the look-up has.
    pub name: String,
    pub len: usize,
    pub bits: u32,
    /// The range of the entries. Only entries of 8, 16, 32 or 64 bits can be negative, in two's
    /// complement.
    pub range: Range,
    pub element: Int,
    /// The stored elements, each with the bits of the type `element`. An array that is only there
    /// for its cost has none.
    pub elements: Vec<i64>,
    /// Whether the bytes are written out raw, and not as numbers.
    pub is_raw: bool,
}

impl Array {
    /// An array of `values`, each of which must fit in `bits`. With `is_of_bytes`, its elements are
    /// bytes even where an entry is a whole word.
    pub fn new(name: &str, bits: u32, values: &[i128], is_of_bytes: bool) -> Arc<Self> {
        let mut array = Self::stand_in(name, values.len(), bits, Range::of(values.iter().copied()));
        if is_of_bytes && array.element != BYTE {
            (array.element, array.is_raw) = (BYTE, true);
        }
        if !array.is_raw {
            array.elements = values.iter().map(|&value| value as i64).collect();
            return Arc::new(array);
        }
        let (mut pending, mut count) = (0, 0);
        for &value in values {
            pending |= (value & mask(bits)) << count;
            count += bits;
            while count >= 8 {
                array.elements.push(pending as i64 & 0xFF);
                (pending, count) = (pending >> 8, count - 8);
            }
        }
        array.elements.extend((count > 0).then_some(pending as i64));
        // The last entry is read as widely as any other.
        let reach = (array.len - 1) * bits as usize / 8 + array.span() as usize;
        array.elements.resize(reach.max(array.elements.len()), 0);
        Arc::new(array)
    }

    /// An array of entries that are not negative, from bytes that are bit-packed already.
    pub fn of_bytes(name: &str, bits: u32, bytes: &[u8]) -> Arc<Self> {
        let (len, range) = (8 * bytes.len() / bits as usize, Range { min: 0, max: mask(bits) });
        let elements = bytes.iter().map(|&byte| byte.into()).collect();
        Arc::new(Self {
            element: BYTE,
            elements,
            is_raw: true,
            ..Self::stand_in(name, len, bits, range)
        })
    }

    /// An array with no elements, which costs as much to read as the real one would.
    pub fn stand_in(name: &str, len: usize, bits: u32, range: Range) -> Self {
        let is_raw = !matches!(bits, 8 | 16 | 32 | 64);
        let element = if is_raw { BYTE } else { Int { bits, is_signed: range.is_signed() } };
        Self { name: name.into(), len, bits, range, element, elements: Vec::new(), is_raw }
    }

    /// The number of bytes that must be read to get any one bit-packed entry.
    pub fn span(&self) -> u32 {
        let worst_start = (0..8).map(|entry| entry * self.bits % 8).max().unwrap_or(0);
        (worst_start + self.bits).div_ceil(8)
    }

    pub fn bytes(&self) -> usize {
        self.elements.len() * self.element.bits as usize / 8
    }

    /// The element at `at`, unless that is out of bounds.
    #[inline(always)]
    pub fn read(&self, at: i128) -> Option<i128> {
        let kept = *self.elements.get(usize::try_from(at).ok()?)?;
        Some(if self.element.is_signed { kept.into() } else { (kept as u64).into() })
    }

    /// The bits of an entry.
    pub fn bits_at(&self, index: usize) -> u64 {
        if !self.is_raw {
            return self.elements[index] as u64 & mask(self.bits) as u64;
        }
        let start = index * self.bits as usize;
        let bytes = self.elements[start / 8..].iter().take(self.span() as usize);
        let word = bytes.rev().fold(0, |word, &byte| (word << 8) | i128::from(byte));
        ((word >> (start % 8)) & mask(self.bits)) as u64
    }
}

impl Ord for Array {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(&other.name)
    }
}

impl PartialOrd for Array {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Array {}
