//! Numbers things in the order in which they first appear. `alloc` has no hash map.

use alloc::{vec, vec::Vec};

pub const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

pub struct Interner {
    /// The hash table's slots. Each holds a key and one more than its number, or two zeros if it is
    /// free.
    slots: Vec<(u64, u32)>,
    shift: u32,
    len: u32,
}

impl Interner {
    pub fn new() -> Self {
        Self::for_at_most(0)
    }

    /// An interner that need not grow until it has `len` keys, or a few thousand. Growing is slow,
    /// but so is a large table for the few keys that are often all there are.
    pub fn for_at_most(len: usize) -> Self {
        let slots = (3 * len).clamp(1 << 5, 1 << 13).next_power_of_two();
        Self { slots: vec![(0, 0); slots], shift: 64 - slots.ilog2(), len: 0 }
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

/// A hash of `values` that is the same on every machine. If two tables ever collided, the final
/// check would fail.
pub fn hash(values: &[i64]) -> u64 {
    let (mut hash, mut at) = (values.len() as u64, 0);
    // Each product waits for the one before it, so a long table is hashed in four lanes at once.
    if values.len() >= 16 {
        let [mut a, mut b, mut c, mut d] = [hash; 4];
        while at + 4 <= values.len() {
            (a, b) = (mixed(a, values[at]), mixed(b, values[at + 1]));
            (c, d) = (mixed(c, values[at + 2]), mixed(d, values[at + 3]));
            at += 4;
        }
        hash = mixed(mixed(mixed(mixed(hash, a as i64), b as i64), c as i64), d as i64);
    }
    for &value in &values[at..] {
        hash = mixed(hash, value);
    }
    hash
}

#[inline(always)]
fn mixed(hash: u64, value: i64) -> u64 {
    let product = (hash.wrapping_add(ODD) ^ value as u64) as u128 * ODD as u128;
    product as u64 ^ (product >> 64) as u64
}
