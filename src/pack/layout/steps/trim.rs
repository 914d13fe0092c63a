//! Leaves out a run of one value at either end, by clamping the index.

use super::{Part, Split, Step, Subject, listed};
use crate::pack::ir::{Expr, index_bits};
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

struct Trim {
    first: usize,
    /// `None` where the table's own end is kept.
    last: Option<usize>,
}

pub fn propose(&Subject { values, .. }: &Subject, _: &mut u64) -> Vec<Rc<dyn Step>> {
    let len = values.len();
    let Some(head) = values.iter().position(|&value| value != values[0]) else { return vec![] };
    let tail = values.iter().rposition(|&value| value != values[len - 1]).unwrap_or(0);
    let last = Some(tail + 1).filter(|last| len - last > len / 16 + 1);
    // A start that is a round number leaves the blocks where they were.
    let round =
        (head - 1) >> index_bits(head).saturating_sub(3) << index_bits(head).saturating_sub(3);
    let first = Some(round).filter(|&first| first > len / 16);
    let at_the_end = last.map(|_| Trim { first: 0, last });
    listed(at_the_end.into_iter().chain(first.map(|first| Trim { first, last })))
}

impl Step for Trim {
    fn split(&self, &Subject { values, machine, .. }: &Subject) -> Split {
        let kept = values[self.first..=self.last.unwrap_or(values.len() - 1)].into();
        let operations = 4 * u32::from(self.last.is_some()) + 5 * u32::from(self.first > 0);
        Split {
            parts: vec![("middle", kept)],
            code: operations * machine.op(index_bits(values.len())),
        }
    }

    fn join(&self, index: &Expr, part: &mut Part) -> Expr {
        let mut clamped = self.last.map_or(index.clone(), |last| index.min(last));
        if self.first > 0 {
            clamped = clamped.max(self.first) - self.first;
        }
        part(0, &clamped.named("clamped"))
    }

    fn describe(&self) -> String {
        match self.last {
            Some(last) => format!("only indices {} to {last}", self.first),
            None => format!("only indices from {}", self.first),
        }
    }
}
