//! Leaves out a run of one value at either end, by clamping the index.

use super::{Steps, listed};
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::{Input, Parts, Read, Split, Step};
use crate::pack::tuning::SHORTEST_RUN_IN;
use alloc::{format, string::String, vec, vec::Vec};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Trim {
    pub first: usize,
    /// The last index that is stored. It is `None` where the table's own end is kept.
    pub last: Option<usize>,
}

/// Ends the list at this length. A run at the end of the whole list needs no clamp, if an index
/// past the end gives the same value.
struct EarlyEnd(usize);

pub fn propose(&Input { values, past_the_end, .. }: &Input) -> Steps {
    let len = values.len();
    let Some(head) = values.iter().position(|&value| value != values[0]) else { return vec![] };
    let tail = values.iter().rposition(|&value| value != values[len - 1]).unwrap_or(0);
    let last = Some(tail + 1).filter(|last| len - last > len / SHORTEST_RUN_IN + 1);
    if past_the_end == Some(values[len - 1]) && last.is_some() {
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
        let clamped = self.last.map_or(index.clone(), |last| index.min(last).named("capped_index"));
        if self.first > 0 { clamped.max(self.first) - self.first } else { clamped }
            .named("clamped_index")
    }

    pub fn description(self) -> String {
        match self.last {
            Some(last) => format!("only indices {} to {last}", self.first),
            None => format!("only indices from {}", self.first),
        }
    }

    pub fn comment(self) -> String {
        match (self.first, self.last) {
            (0, Some(last)) => format!("The entries from {last} on are all alike."),
            (first, Some(last)) => {
                format!("The entries up to {first} are alike, as are those from {last} on.")
            }
            (first, None) => format!("The entries up to {first} are all alike."),
        }
    }
}

impl Step for Trim {
    fn split(&self, &Input { values, .. }: &Input) -> Option<Split> {
        let (trim, mut parts) = (*self, Parts::default());
        let middle =
            parts.add("middle", values[self.first..=self.last.unwrap_or(values.len() - 1)].into());
        let join = move |index: &Expr, read: &Read| read(middle, &trim.clamped(index));
        Some(Split::new(self.description(), self.comment(), parts, join).bitwise())
    }
}

impl Step for EarlyEnd {
    fn split(&self, input: &Input) -> Option<Split> {
        let mut parts = Parts::default();
        let start = parts.add("start", input.values[..self.0].into());
        let description = format!("the default from index {}", self.0);
        let split = Split::new(description, "", parts, move |index, read| read(start, index));
        Some(Split { end: Some(self.0), ..split.bitwise() })
    }
}
