//! Stores the high and the low bits of the values apart. This suits several answers in one word,
//! and values that are small with a few exceptions.

use super::{Steps, listed, roundest_first};
use crate::pack::layout::{Split, Step, Subject};
use crate::pack::tuning::WIDEST_CUT_ANYWHERE;
use alloc::{format, vec};

struct Fields {
    low_bits: u32,
}

pub fn propose(subject: &Subject) -> Steps {
    let bits = subject.extent.range().bits();
    let cuts = (1..bits.min(62)).filter(|cut| bits <= WIDEST_CUT_ANYWHERE || cut % 4 == 0);
    listed(roundest_first(cuts).into_iter().map(|low_bits| Fields { low_bits }))
}

impl Step for Fields {
    fn split(&self, &Subject { values, extent, .. }: &Subject) -> Option<Split> {
        let bits = self.low_bits;
        let upper = values.iter().map(|value| value >> bits).collect();
        let lower = values.iter().map(|value| value & ((1 << bits) - 1)).collect();
        let parts = vec![("upper", upper), ("lower", lower)];
        Some(Split::new(format!("values cut at bit {bits}"), parts, move |index, part| {
            let (upper, lower) = (part("upper", index), part("lower", index));
            if extent.min < 0 { upper * (1_i64 << bits) + lower } else { upper.join(&lower, bits) }
        }))
    }
}
