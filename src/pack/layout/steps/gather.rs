//! Leaves out the bits of the index on which the value does not depend.

use super::{Steps, listed};
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::{Split, Step, Subject};
use alloc::{format, vec};

struct Gather {
    /// The bits that matter.
    mask: usize,
}

pub fn propose(&Subject { values, .. }: &Subject) -> Steps {
    let bits = index_bits(values.len());
    let matters = |bit: &usize| (*bit..values.len()).any(|at| values[at] != values[at & !bit]);
    let mask: usize = (0..bits).map(|bit| 1 << bit).filter(matters).sum();
    listed((mask.count_ones() < bits && mask != 0).then_some(Gather { mask }))
}

impl Step for Gather {
    fn split(&self, subject: &Subject) -> Option<Split> {
        let mask = self.mask;
        let kept = subject.values.iter().enumerate().filter(|(at, _)| at & !mask == 0);
        let parts = vec![("kept", kept.map(|(_, &value)| value).collect())];
        Some(Split::new(format!("only index bits {mask:#x}"), parts, move |index, part| {
            part("kept", &gathered(index, mask).named("gathered"))
        }))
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
