//! Numbers things in the order in which they first appear. `alloc` has no hash map.

use alloc::{vec, vec::Vec};

pub const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

pub struct Interner {
    /// A key and one more than its number, or two zeros.
    slots: Vec<(u64, u32)>,
    shift: u32,
    len: u32,
}

impl Interner {
    pub fn new() -> Self {
        Self { slots: vec![(0, 0); 1 << 5], shift: 64 - 5, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn get(&self, key: u64) -> Option<u32> {
        self.slots[self.find(key)].1.checked_sub(1)
    }

    #[inline(always)]
    pub fn number(&mut self, key: u64) -> u32 {
        let at = self.find(key);
        if self.slots[at].1 != 0 {
            return self.slots[at].1 - 1;
        }
        self.len += 1;
        self.slots[at] = (key, self.len);
        if 3 * self.len() > self.slots.len() {
            self.grow();
        }
        self.len - 1
    }

    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let slots = &self.slots[..];
        let mut at = ((key ^ (key >> 29)).wrapping_mul(ODD) >> self.shift) as usize;
        while slots[at].1 != 0 && slots[at].0 != key {
            at = (at + 1) & (slots.len() - 1);
        }
        at
    }

    fn grow(&mut self) {
        let larger = vec![(0, 0); 4 * self.slots.len()];
        self.shift -= 2;
        for slot in core::mem::replace(&mut self.slots, larger) {
            if slot.1 != 0 {
                let at = self.find(slot.0);
                self.slots[at] = slot;
            }
        }
    }
}

/// The same on every machine. Were two tables ever to collide, the final check would fail.
pub fn hash(values: &[i64]) -> u64 {
    let mut hash = values.len() as u64;
    for &value in values {
        let product = (hash.wrapping_add(ODD) ^ value as u64) as u128 * ODD as u128;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash
}
