//! Stores one half of a table whose other half follows from it, as a wave's does.

use super::{Part, Split, Step, Subject, listed};
use crate::pack::ir::{Expr, index_bits};
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

enum Symmetry {
    /// Two indices that add up to `sum` have the same value.
    Mirror { sum: usize },
    /// Two values that lie 2^`bits` apart add up to `sum`.
    Opposite { bits: u32, sum: i64 },
}

pub fn propose(&Subject { values, extent, .. }: &Subject, _: &mut u64) -> Vec<Rc<dyn Step>> {
    let len = values.len();
    if len < 4 {
        return Vec::new();
    }
    let mirrors = |&sum: &usize| (sum + 1 - len..len).all(|at| values[at] == values[sum - at]);
    let mirror = [len - 1, len].into_iter().find(mirrors).map(|sum| Symmetry::Mirror { sum });

    let bits = index_bits(len) - 1;
    let (front, back) = values.split_at(1 << bits);
    let opposite = extent.has_headroom().then(|| front[0] + back[0]);
    let opposite = opposite.filter(|&sum| front.iter().zip(back).all(|(a, b)| a + b == sum));
    listed(mirror.into_iter().chain(opposite.map(|sum| Symmetry::Opposite { bits, sum })))
}

impl Step for Symmetry {
    fn split(&self, &Subject { values, extent, machine }: &Subject) -> Split {
        let (index, value) = (index_bits(values.len()), extent.range().bits() + 1);
        let (len, code) = match *self {
            Self::Mirror { sum } => (sum / 2 + 1, 5 * machine.op(index)),
            Self::Opposite { bits, .. } => (
                1 << bits,
                machine.cut(index, bits) + machine.multiply(value) + 3 * machine.op(value),
            ),
        };
        Split { parts: vec![("half", values[..len].into())], code }
    }

    fn join(&self, index: &Expr, part: &mut Part) -> Expr {
        match *self {
            Self::Mirror { sum } => {
                let mirrored = (Expr::from(sum) - index).named("mirrored");
                part(0, &index.min(mirrored).named("folded"))
            }
            Self::Opposite { bits, sum } => {
                let half = part(0, &index.low(bits));
                &half + (index >> bits).named("is_second") * (Expr::from(sum) - &half * 2)
            }
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Mirror { .. } => "a mirror image".into(),
            Self::Opposite { bits, .. } => format!("opposites {} apart", 1 << bits),
        }
    }
}
