//! Stores the high and the low bits of the values apart. This suits several answers in one word,
//! and values that are small with a few exceptions.

use super::{Part, Split, Step, Subject, listed};
use crate::pack::ir::Expr;
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

struct Fields {
    low_bits: u32,
    is_signed: bool,
}

pub fn propose(subject: &Subject, _: &mut u64) -> Vec<Rc<dyn Step>> {
    let range = subject.extent.range();
    let cuts = (1..range.bits().min(62)).filter(|bit| range.bits() <= 20 || bit % 4 == 0);
    listed(cuts.map(|low_bits| Fields { low_bits, is_signed: range.is_signed() }))
}

impl Step for Fields {
    fn split(&self, &Subject { values, extent, machine }: &Subject) -> Split {
        let high = values.iter().map(|value| value >> self.low_bits).collect();
        let low = values.iter().map(|value| value & ((1 << self.low_bits) - 1)).collect();
        let bits = extent.range().bits();
        let code = machine.shift(bits, self.low_bits) + machine.op(bits);
        Split { parts: vec![("upper", high), ("lower", low)], code }
    }

    fn join(&self, index: &Expr, part: &mut Part) -> Expr {
        let (high, low) = (part(0, index), part(1, index));
        match self.is_signed {
            true => high * (1_i64 << self.low_bits) + low,
            false => high.join(&low, self.low_bits),
        }
    }

    fn describe(&self) -> String {
        format!("values cut at bit {}", self.low_bits)
    }
}
