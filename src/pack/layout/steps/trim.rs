//! Leaves out a run of one value at either end, by clamping the index.

use super::{Steps, listed};
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::{Split, Step, Subject};
use crate::pack::tuning::SHORTEST_RUN_IN;
use alloc::{format, string::String, vec, vec::Vec};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Trim {
    pub first: usize,
    /// `None` where the table's own end is kept.
    pub last: Option<usize>,
}

/// Zeros at the end of the whole list need no clamp, since an index past the end gives 0.
struct EarlyEnd(usize);

pub fn propose(&Subject { values, is_the_list, .. }: &Subject) -> Steps {
    let len = values.len();
    let Some(head) = values.iter().position(|&value| value != values[0]) else { return vec![] };
    let tail = values.iter().rposition(|&value| value != values[len - 1]).unwrap_or(0);
    let last = Some(tail + 1).filter(|last| len - last > len / SHORTEST_RUN_IN + 1);
    if is_the_list && values[len - 1] == 0 && last.is_some() {
        return listed([EarlyEnd(tail + 1)]);
    }
    // A start that is a round number leaves the blocks where they were.
    let low_bits = index_bits(head).saturating_sub(3);
    let firsts = [(head - 1) >> low_bits << low_bits, head - 1]
        .into_iter()
        .filter(|&first| first > len / SHORTEST_RUN_IN);
    let mut trims: Vec<Trim> =
        last.map(|_| 0).into_iter().chain(firsts).map(|first| Trim { first, last }).collect();
    trims.dedup();
    listed(trims)
}

impl Trim {
    pub fn clamped(self, index: &Expr) -> Expr {
        let clamped = self.last.map_or(index.clone(), |last| index.min(last));
        if self.first > 0 { clamped.max(self.first) - self.first } else { clamped }.named("clamped")
    }

    pub fn describe(self) -> String {
        match self.last {
            Some(last) => format!("only indices {} to {last}", self.first),
            None => format!("only indices from {}", self.first),
        }
    }
}

impl Step for Trim {
    fn split(&self, &Subject { values, .. }: &Subject) -> Option<Split> {
        let (trim, middle) = (*self, &values[self.first..=self.last.unwrap_or(values.len() - 1)]);
        let parts = vec![("middle", middle.into())];
        Some(Split::new(trim.describe(), parts, move |index, part| {
            part("middle", &trim.clamped(index))
        }))
    }
}

impl Step for EarlyEnd {
    fn split(&self, subject: &Subject) -> Option<Split> {
        let parts = vec![("start", subject.values[..self.0].into())];
        let split = Split::new(format!("0 from index {}", self.0), parts, |index, part| {
            part("start", index)
        });
        Some(Split { end: Some(self.0), ..split })
    }
}
