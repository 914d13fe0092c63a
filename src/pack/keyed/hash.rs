//! A perfect hash with a pilot byte for each bucket, as in PtrHash.
//!
//! The key is multiplied, and the high bits of that pick a bucket. The bucket's pilot is mixed in, and
//! a second product picks the slot. Both picks scale to their tables, so no index can leave one.

use super::Keys;
use super::pilots::{Function, Placement};
use crate::pack::ir::{Expr, Op};
use crate::pack::layout::steps::Steps;
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::{CLOSE_KEYS, HASH_SEEDS, MOST_KEYS_FOR_32_BITS, TENTHS_IN_A_BUCKET};
use alloc::rc::Rc;
use core::cell::OnceCell;

struct Hash {
    keys: Rc<Keys>,
    /// Those of its products: 32 or 64.
    bits: u32,
    /// The keys in a bucket, in tenths.
    tenths: usize,
    /// The first may be all that there is. So it takes the time that it needs, and falls back on loads
    /// that are all but sure to work.
    is_the_first: bool,
    found: OnceCell<Option<(Function, Placement)>>,
}

pub fn propose(keys: &Rc<Keys>) -> Steps {
    let is_narrow = keys.all.last().is_some_and(|&last| last <= u32::MAX.into());
    let bits = if is_narrow && keys.all.len() <= MOST_KEYS_FOR_32_BITS { 32 } else { 64 };
    let step = |(n, tenths)| {
        let (keys, found) = (keys.clone(), OnceCell::new());
        Rc::new(Hash { keys, bits, tenths, is_the_first: n == 0, found }) as _
    };
    // Fuller buckets take long to place, and save bytes only. A bitmap of close keys saves far more.
    let are_close = keys.window().is_some_and(|window| window.len < CLOSE_KEYS * keys.all.len());
    let tries = if are_close && keys.default.is_some() { 1 } else { TENTHS_IN_A_BUCKET.len() };
    TENTHS_IN_A_BUCKET.into_iter().take(tries).enumerate().map(step).collect()
}

impl Hash {
    fn find(&self, input: &Input) -> Option<(Function, Placement)> {
        let count = self.keys.all.len();
        let has_time = || self.is_the_first || !input.is_over_budget();
        let attempt = |(tenths, percent): (usize, usize), seed| {
            let (buckets, slots) = ((10 * count).div_ceil(tenths), (100 * count).div_ceil(percent));
            let function = Function::new(self.bits, seed, buckets, slots);
            Some((function, Placement::find(function, &self.keys.all, input, &has_time)?))
        };
        // Each is the keys in a bucket, in tenths, and how full the slots are, in percent.
        let fallbacks = [(20, 95), (10, 70)].into_iter().filter(|_| self.is_the_first);
        let mut loads = [(self.tenths, 99)].into_iter().chain(fallbacks);
        let seeds = || (0..HASH_SEEDS).take_while(|_| has_time());
        loads.find_map(|load| seeds().find_map(|seed| attempt(load, seed)))
    }
}

impl Step for Hash {
    fn split(&self, input: &Input) -> Option<Split> {
        let (function, Placement { pilots, entries }) =
            self.found.get_or_init(|| self.find(input)).as_ref()?;
        let (function, keys, mut parts) = (*function, self.keys.clone(), Parts::default());
        // A free slot repeats the first entry, whose key leads elsewhere and so never matches there.
        let by_slot =
            |of: &dyn Fn(usize) -> i64| entries.iter().map(|it| of(it.unwrap_or(0))).collect();
        let pilot = parts.add("pilot", pilots.iter().map(|&pilot| pilot.into()).collect());
        let value = parts.add("value", by_slot(&|entry| input.values[entry]));
        let key = keys.default.map(|_| parts.add("key", by_slot(&|entry| keys.all[entry] as i64)));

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
            let value = keys.meaning(read(value, &slot));
            let Some((key, default)) = key.zip(keys.default) else { return value };
            let has_wide_keys = keys.all.last().is_some_and(|&last| last > i64::MAX as u64);
            let key = if has_wide_keys { read(key, &slot) & u64::MAX } else { read(key, &slot) };
            let checked = key.if_equal(index, &value, default.for_index(index));
            checked.explained(
                "Any other index lands on some slot too, so the key is compared.",
                &value,
            )
        });
        Some(Split { wrapped: key, ..split })
    }
}
