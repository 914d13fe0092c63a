//! A perfect hash with a pilot byte for each bucket, as in PtrHash.
//!
//! The key is multiplied, and the high bits of that pick a bucket. The bucket's pilot is mixed in, and
//! a second product picks the slot. Both picks scale to their tables, so no index can leave one.

use super::super::Steps;
use super::pilots::{Function, Placement};
use super::{Keys, Others, Source};
use crate::pack::ir::{Expr, Op};
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::{HASH_SEEDS, KEYS_PER_BUCKET_X10, MOST_KEYS_FOR_32_BITS};
use alloc::{rc::Rc, vec::Vec};
use core::cell::{Cell, OnceCell};

struct Hash {
    source: Source,
    /// The width of the hash's multiplications, in bits: 32 or 64.
    bits: u32,
    keys_per_bucket_x10: usize,
    /// Whether this is the first hash for the user's own keys. It may be their only layout, so it
    /// ignores the budget, and falls back on load factors that are all but sure to work.
    is_needed: bool,
    found: OnceCell<Option<(Function, Placement)>>,
}

/// Hashes with ever fuller buckets, which take longer to place and save bytes. `keys` are those of `source`.
pub fn propose(source: &Source, keys: &[u64]) -> Steps {
    let step = |attempt| Rc::new(Hash::new(source.clone(), keys, attempt)) as _;
    (0..KEYS_PER_BUCKET_X10.len()).map(step).collect()
}

/// For each slot of the first hash that is proposed for `keys`, the position of the slot's key
/// among them.
///
/// A table in which each key's value is its slot needs no array of values behind that hash.
pub fn slots(keys: &[u64]) -> Option<Vec<Option<usize>>> {
    let (source, work) = (Source::Exceptions(Others::Anything), Cell::new(0));
    let hash = Hash { is_needed: true, ..Hash::new(source, keys, 0) };
    Some(hash.find(keys, &Input::new(&[0], None, &work))?.1.entries)
}

impl Hash {
    /// The hash whose buckets have the size at the place `attempt` in [`KEYS_PER_BUCKET_X10`].
    fn new(source: Source, keys: &[u64], attempt: usize) -> Self {
        let is_narrow = keys.last().is_some_and(|&last| last <= u32::MAX.into());
        Self {
            bits: if is_narrow && keys.len() <= MOST_KEYS_FOR_32_BITS { 32 } else { 64 },
            keys_per_bucket_x10: KEYS_PER_BUCKET_X10[attempt],
            is_needed: attempt == 0 && matches!(source, Source::Given(_)),
            source,
            found: OnceCell::new(),
        }
    }

    fn find(&self, keys: &[u64], input: &Input) -> Option<(Function, Placement)> {
        let has_time = || self.is_needed || !input.is_over_budget();
        let attempt = |(keys_per_bucket_x10, percent_full): (usize, usize), seed| {
            let buckets = (10 * keys.len()).div_ceil(keys_per_bucket_x10);
            let slots = (100 * keys.len()).div_ceil(percent_full);
            let function = Function::new(self.bits, seed, buckets, slots);
            Some((function, Placement::find(function, keys, input, &has_time)?))
        };
        let fallbacks = [(20, 95), (10, 70)].into_iter().filter(|_| self.is_needed);
        let mut load_factors = [(self.keys_per_bucket_x10, 99)].into_iter().chain(fallbacks);
        let seeds = || (0..HASH_SEEDS).take_while(|_| has_time());
        load_factors.find_map(|load| seeds().find_map(|seed| attempt(load, seed)))
    }
}

impl Step for Hash {
    fn split(&self, input: &Input) -> Option<Split> {
        let keys = self.source.keys(input);
        let (function, Placement { pilots, entries }) =
            self.found.get_or_init(|| self.find(&keys.indices, input)).as_ref()?;
        let Keys { others, signedness, .. } = *keys;
        let (function, mut parts) = (*function, Parts::default());
        // A free slot repeats the first entry, whose key leads elsewhere and so never matches there.
        let by_slot =
            |of: &dyn Fn(usize) -> i64| entries.iter().map(|it| of(it.unwrap_or(0))).collect();
        let pilot = parts.add("pilot", pilots.iter().map(|&pilot| pilot.into()).collect());
        // Where each key's value is its own slot, the free slots keep to that rule too.
        let slots = 0..entries.len() as i64;
        let is_its_slot =
            |(entry, slot): (&Option<usize>, i64)| entry.is_none_or(|it| keys.values[it] == slot);
        let values = match entries.iter().zip(slots.clone()).all(is_its_slot) {
            true => slots.collect(),
            false => by_slot(&|entry| keys.values[entry]),
        };
        let value = parts.add("value", values);
        let key = others
            .are_tested()
            .then(|| parts.add("key", by_slot(&|entry| keys.indices[entry] as i64)));

        let comment =
            "A perfect hash: the key picks a bucket, whose pilot steers it to a slot of its own.";
        let split = Split::new("a perfect hash", comment, parts, move |index, read| {
            let Function { bits, factors: [first, for_the_pilot, second], buckets, slots } =
                function;
            let op = if bits == 32 { Op::WrappingMul32 } else { Op::WrappingMul64 };
            let scaled = |hash: &Expr, len: usize| ((hash >> (bits / 2)) * len) >> (bits / 2);
            let hash = index.binary(op, first.into()).named("hash");
            let pilot = read(pilot, &scaled(&hash, buckets).named("bucket"));
            let steered =
                (&hash ^ pilot.binary(op, for_the_pilot.into())).binary(op, second.into());
            let slot = scaled(&steered.named("steered"), slots).named("slot");
            let value = signedness.decode(read(value, &slot));
            let Some((key, default)) = key.zip(others.at(index)) else { return value };
            let checked = read(key, &slot).if_equal(index, &value, default);
            checked.explained(
                "Any other index lands on some slot too, so the key is compared.",
                &value,
            )
        });
        Some(Split { unsigned_part: key, ..split })
    }
}

#[test]
fn evenly_spaced_keys_that_fill_no_tight_hash_get_a_looser_one() {
    for (len, shift) in [(1000, 8), (399, 22), (397, 54)] {
        let keys: Vec<u64> = (0..len).map(|n| n << shift).collect();
        let slots = slots(&keys).unwrap();
        assert_eq!(slots.iter().flatten().count(), keys.len());
        assert!(slots.len() > (100 * keys.len()).div_ceil(99), "{len} keys fit a tight hash");
    }
}
