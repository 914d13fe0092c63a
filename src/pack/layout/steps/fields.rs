//! Stores the high and the low bits of the values apart. This suits several answers in one word,
//! and values that are small with a few exceptions.

use super::{Steps, listed, roundest_first};
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::WIDEST_CUT_ANYWHERE;
use alloc::{format, vec::Vec};

struct Fields {
    low_bits: u32,
}

pub fn propose(input: &Input) -> Steps {
    let bits = input.statistics.range().bits();
    let cuts = (1..bits.min(62)).filter(|cut| bits <= WIDEST_CUT_ANYWHERE || cut % 4 == 0);
    listed(roundest_first(cuts).into_iter().map(|low_bits| Fields { low_bits }))
}

impl Step for Fields {
    fn split(&self, &Input { values, statistics, .. }: &Input) -> Option<Split> {
        let bits = self.low_bits;
        let upper = values.iter().map(|value| value >> bits).collect();
        let lower: Vec<i64> = values.iter().map(|value| value & ((1 << bits) - 1)).collect();
        let lowest = if bits == 1 { "bit is".into() } else { format!("{bits} bits are") };
        let comment = match lower.iter().all(|&it| it == lower[0]) {
            true => format!("The lowest {lowest} the same in each value, and not stored."),
            false => format!("Each value's lowest {lowest} stored apart from its others."),
        };
        let mut parts = Parts::default();
        let (upper, lower) = (parts.add("upper", upper), parts.add("lower", lower));
        Some(Split::new(
            format!("bit fields, cut at bit {bits}"),
            comment,
            parts,
            move |index, read| {
                let (upper, lower) = (read(upper, index), read(lower, index));
                if statistics.min < 0 {
                    upper * (1_i64 << bits) + lower
                } else {
                    upper.join(&lower, bits)
                }
            },
        ))
    }
}
