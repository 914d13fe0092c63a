//! Leaves out the bits of the index on which the value does not depend.

use super::{Part, Split, Step, Subject, listed};
use crate::pack::ir::{Expr, index_bits};
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

struct Gather {
    /// The bits that matter.
    mask: usize,
}

pub fn propose(&Subject { values, .. }: &Subject, work: &mut u64) -> Vec<Rc<dyn Step>> {
    let bits = index_bits(values.len());
    *work += 2 * values.len() as u64;
    let matters = |bit: &usize| (*bit..values.len()).any(|at| values[at] != values[at & !bit]);
    let mask: usize = (0..bits).map(|bit| 1 << bit).filter(matters).sum();
    listed((mask.count_ones() < bits && mask != 0).then_some(Gather { mask }))
}

impl Gather {
    /// The lowest bit and the length of each run of bits that matter, the lowest run first.
    fn runs(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut rest = self.mask;
        core::iter::from_fn(move || {
            let start = (rest != 0).then(|| rest.trailing_zeros())?;
            let len = (rest >> start).trailing_ones();
            rest = rest >> (start + len) << (start + len);
            Some((start, len))
        })
    }
}

impl Step for Gather {
    fn split(&self, &Subject { values, machine, .. }: &Subject) -> Split {
        let kept = values.iter().enumerate().filter(|(at, _)| at & !self.mask == 0);
        let bits = index_bits(values.len());
        let code =
            self.runs().map(|(start, _)| machine.shift(bits, start) + 2 * machine.op(bits)).sum();
        Split { parts: vec![("kept", kept.map(|(_, &value)| value).collect())], code }
    }

    fn join(&self, index: &Expr, part: &mut Part) -> Expr {
        let (mut gathered, mut filled) = (Expr::from(0), 0);
        for (start, len) in self.runs() {
            gathered =
                gathered | ((index >> (start - filled)) & (((1_usize << len) - 1) << filled));
            filled += len;
        }
        part(0, &gathered.named("gathered"))
    }

    fn describe(&self) -> String {
        format!("only index bits {:#x}", self.mask)
    }
}
