//! Stores one half of a table whose other half follows from it, as a wave's does.

use super::{Steps, listed};
use crate::pack::ir::{Expr, Range, index_bits};
use crate::pack::layout::{Input, Parts, Split, Step};
use alloc::{format, string::String, vec::Vec};

/// A table in which each entry of the second half has a partner in the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    pub pairing: Pairing,
    /// What the values of two partners add up to. It is `None` if they are equal.
    pub total: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pairing {
    /// The indices of two partners add up to `sum`.
    Mirrored { sum: usize },
    /// The indices of two partners differ by `distance`.
    Apart { distance: usize },
}

pub fn propose(&Input { values, statistics, .. }: &Input) -> Steps {
    let mut found = Vec::new();
    for pairing in Pairing::all(values.len()) {
        let (first, mut rest) = (pairing.kept(), pairing.kept()..values.len());
        let partner = |at| values[pairing.partner(at)];
        if rest.clone().all(|at| values[at] == partner(at)) {
            found.push(Symmetry { pairing, total: None });
        } else if statistics.has_headroom() {
            let total = values[first] + partner(first);
            found.extend(
                rest.all(|at| values[at] + partner(at) == total)
                    .then_some(Symmetry { pairing, total: Some(total) }),
            );
        }
    }
    listed(found)
}

impl Pairing {
    /// The pairings that a table of `len` entries may have. A wave's table may or may not repeat
    /// its first entry.
    pub fn all(len: usize) -> Vec<Self> {
        if len < 4 {
            return Vec::new();
        }
        let distances =
            [1 << (index_bits(len) - 1), len.div_ceil(2)].map(|distance| Self::Apart { distance });
        let mut all: Vec<Self> =
            distances.into_iter().chain([len - 1, len].map(|sum| Self::Mirrored { sum })).collect();
        all.dedup();
        all
    }

    /// The number of entries that are stored.
    pub fn kept(self) -> usize {
        match self {
            Self::Mirrored { sum } => sum / 2 + 1,
            Self::Apart { distance } => distance,
        }
    }

    /// The partner of the entry at `at`, which is not stored.
    pub fn partner(self, at: usize) -> usize {
        match self {
            Self::Mirrored { sum } => sum - at,
            Self::Apart { distance } => at - distance,
        }
    }
}

impl Symmetry {
    /// The look-up of the whole table, where `half` looks up the entries that are stored.
    pub fn look_up(self, index: &Expr, half: impl Fn(&Expr) -> Expr) -> Expr {
        let folded = match self.pairing {
            Pairing::Mirrored { sum } => {
                index.min((Expr::from(sum) - index).named("mirrored")).named("folded")
            }
            Pairing::Apart { distance } if distance.is_power_of_two() => {
                index.low(distance.ilog2()).named("phase")
            }
            Pairing::Apart { distance } => {
                (index - index.if_less(distance, 0, distance)).named("phase")
            }
        };
        let half = half(&folded.within(Range::below(self.pairing.kept())));
        let Some(total) = self.total else { return half };
        let half = half.named("half");
        let whole = index.if_less(self.pairing.kept(), &half, Expr::from(total) - &half);
        whole.explained("The second half is turned upside down.", &half)
    }

    pub fn description(self) -> String {
        match (self.pairing, self.total) {
            (Pairing::Mirrored { .. }, None) => "mirror symmetry".into(),
            (Pairing::Mirrored { .. }, Some(_)) => "point symmetry".into(),
            (Pairing::Apart { distance }, None) => format!("a period of {distance}"),
            (Pairing::Apart { .. }, Some(_)) => "half-wave symmetry".into(),
        }
    }

    pub fn comment(self) -> String {
        let follows =
            if matches!(self.pairing, Pairing::Mirrored { .. }) { "mirror" } else { "repeat" };
        format!(
            "Only the first {} entries are kept, since the others {follows} them.",
            self.pairing.kept()
        )
    }
}

impl Step for Symmetry {
    fn split(&self, input: &Input) -> Option<Split> {
        let (symmetry, mut parts) = (*self, Parts::default());
        let half = parts.add("half", input.values[..self.pairing.kept()].into());
        let split = Split::new(self.description(), self.comment(), parts, move |index, read| {
            symmetry.look_up(index, |index| read(half, index))
        });
        Some(Split { is_bitwise: self.total.is_none(), ..split })
    }
}
