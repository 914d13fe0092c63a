//! Stores one half of a table whose other half follows from it, as a wave's does.

use super::{Steps, listed};
use crate::pack::ir::{Expr, Range, index_bits};
use crate::pack::layout::{Split, Step, Subject};
use alloc::{format, string::String, vec, vec::Vec};

/// Each entry of the second half has a partner in the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    pub pairing: Pairing,
    /// What the values of two partners add up to. With `None` they are equal.
    pub total: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pairing {
    /// Their indices add up to this.
    Mirrored { sum: usize },
    /// Their indices differ by this.
    Apart { distance: usize },
}

pub fn propose(&Subject { values, extent, .. }: &Subject) -> Steps {
    let mut found = Vec::new();
    for pairing in Pairing::all(values.len()) {
        let (first, mut rest) = (pairing.kept(), pairing.kept()..values.len());
        let partner = |at| values[pairing.partner(at)];
        if rest.clone().all(|at| values[at] == partner(at)) {
            found.push(Symmetry { pairing, total: None });
        } else if extent.has_headroom() {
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
    /// Those that a table of `len` entries may have. A wave's table may or may not repeat its first entry.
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

    /// The entries that are stored.
    pub fn kept(self) -> usize {
        match self {
            Self::Mirrored { sum } => sum / 2 + 1,
            Self::Apart { distance } => distance,
        }
    }

    /// For an entry that is not stored.
    pub fn partner(self, at: usize) -> usize {
        match self {
            Self::Mirrored { sum } => sum - at,
            Self::Apart { distance } => at - distance,
        }
    }
}

impl Symmetry {
    /// `half` looks up the entries that are stored.
    pub fn look_up(self, index: &Expr, half: impl Fn(&Expr) -> Expr) -> Expr {
        let folded = match self.pairing {
            Pairing::Mirrored { sum } => index.min((Expr::from(sum) - index).named("mirrored")),
            Pairing::Apart { distance } if distance.is_power_of_two() => {
                index.low(distance.ilog2())
            }
            Pairing::Apart { distance } => index - index.if_less(distance, 0, distance),
        };
        let half = half(&folded.within(Range::below(self.pairing.kept())).named("folded"));
        match self.total {
            None => half,
            Some(total) => index.if_less(self.pairing.kept(), &half, Expr::from(total) - &half),
        }
    }

    pub fn describe(self) -> String {
        match (self.pairing, self.total) {
            (Pairing::Mirrored { .. }, None) => "a mirror image".into(),
            (Pairing::Mirrored { .. }, Some(_)) => "a mirror image upside down".into(),
            (Pairing::Apart { distance }, None) => format!("a repeat after {distance}"),
            (Pairing::Apart { distance }, Some(_)) => format!("opposites {distance} apart"),
        }
    }
}

impl Step for Symmetry {
    fn split(&self, subject: &Subject) -> Option<Split> {
        let (symmetry, parts) =
            (*self, vec![("half", subject.values[..self.pairing.kept()].into())]);
        Some(Split::new(symmetry.describe(), parts, move |index, part| {
            symmetry.look_up(index, |index| part("half", index))
        }))
    }
}
