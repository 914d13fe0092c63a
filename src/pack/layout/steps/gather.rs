//! Leaves out the bits of the index on which the value does not depend.

use super::{Steps, listed};
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::{Input, Parts, Read, Split, Step};
use alloc::format;

struct Gather {
    /// The bits of the index on which the values depend.
    mask: usize,
}

pub fn propose(&Input { values, .. }: &Input) -> Steps {
    let bits = index_bits(values.len());
    let matters = |bit: &usize| (*bit..values.len()).any(|at| values[at] != values[at & !bit]);
    let mask: usize = (0..bits).map(|bit| 1 << bit).filter(matters).sum();
    listed((mask.count_ones() < bits && mask != 0).then_some(Gather { mask }))
}

impl Step for Gather {
    fn split(&self, input: &Input) -> Option<Split> {
        let mask = self.mask;
        let kept = input.values.iter().enumerate().filter(|(at, _)| at & !mask == 0);
        let mut parts = Parts::default();
        let kept = parts.add("kept", kept.map(|(_, &value)| value).collect());
        let comment = format!("Only the bits {mask:#x} of the index matter.");
        let join =
            move |index: &Expr, read: &Read| read(kept, &gathered(index, mask).named("gathered"));
        Some(Split::new(format!("only index bits {mask:#x}"), comment, parts, join).bitwise())
    }
}

/// The bits of `index` that `mask` has, moved together a run at a time.
fn gathered(index: &Expr, mut mask: usize) -> Expr {
    let (mut gathered, mut filled) = (Expr::from(0), 0);
    while mask != 0 {
        let start = mask.trailing_zeros();
        let len = (mask >> start).trailing_ones();
        gathered = gathered | ((index >> (start - filled)) & (((1_usize << len) - 1) << filled));
        (mask, filled) = (mask >> (start + len) << (start + len), filled + len);
    }
    gathered
}
