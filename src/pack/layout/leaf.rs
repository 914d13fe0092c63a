//! The layouts with which every other ends: an array, a constant, or a straight line.

use super::Statistics;
use crate::pack::cost::Cost;
use crate::pack::cost_model::{CostModel, Piece};
use crate::pack::ir::{Array, Expr, Range, bits_of, index_bits};
use alloc::{format, string::String, sync::Arc, vec, vec::Vec};

/// The width in bits of the widest entry that can start anywhere in a byte, and still lie within 64
/// bits.
const WIDEST_LOOSE: u32 = 57;

/// A way to store a table with no step, which can be chosen before its exact statistics are known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Line,
    /// An array of the narrowest integer type, as anyone would write it.
    Plain,
    Array(Base, Width),
    /// All the entries side by side in one constant.
    InTheCode(Base, Width),
}

/// What is taken out of each value before it is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Nothing,
    Least,
    LeastAndFixedBits,
}

/// How the width of an entry is rounded up. Rounder widths are quicker to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Tight,
    WholeBytes,
    PowerOfTwo,
    Word,
}

/// A style, made to fit one table. Each value is `base + (stored << shift)`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leaf {
    holder: Holder,
    base: i64,
    shift: u32,
    bits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Line { slope: i64 },
    Constant,
    Array,
}

/// Each style that suits a table, with its cost. Only logic needs the `values`.
pub fn styles(statistics: Statistics, values: &[i64], model: &CostModel) -> Vec<(Style, Cost)> {
    let mut styles = vec![Style::Line, Style::Plain];
    for base in [Base::Nothing, Base::Least, Base::LeastAndFixedBits] {
        let widths = [Width::Tight, Width::WholeBytes, Width::PowerOfTwo, Width::Word];
        for &width in &widths[..if model.looks_at_contents() { 1 } else { widths.len() }] {
            styles.push(Style::Array(base, width));
            if statistics.len <= 64 {
                styles.push(Style::InTheCode(base, width));
            }
        }
    }
    let (mut leaves, mut costs) = (Vec::new(), Vec::new());
    for style in styles {
        if let Some(leaf) = Leaf::new(style, statistics).filter(|leaf| !leaves.contains(leaf)) {
            leaves.push(leaf);
            costs.push((style, leaf.cost(statistics, values, model)));
        }
    }
    costs
}

impl Leaf {
    pub fn plain(bits: u32) -> Self {
        Self { holder: Holder::Array, base: 0, shift: 0, bits }
    }

    pub fn new(style: Style, statistics: Statistics) -> Option<Self> {
        let (holder, base, width) = match style {
            Style::Line => {
                let slope =
                    statistics.slope.filter(|&slope| slope == 0 || statistics.has_headroom())?;
                let base = if slope < 0 { statistics.max } else { statistics.min };
                return Some(Self { holder: Holder::Line { slope }, base, shift: 0, bits: 0 });
            }
            Style::Plain => return Some(Self::plain(statistics.range().int().bits)),
            Style::Array(base, width) => (Holder::Array, base, width),
            Style::InTheCode(base, width) => (Holder::Constant, base, width),
        };
        let (base, shift) = match base {
            Base::Nothing if statistics.min < 0 => return None,
            Base::Nothing => (0, 0),
            Base::Least => (statistics.min, 0),
            Base::LeastAndFixedBits => (statistics.min, statistics.fixed_bits),
        };
        let spread = statistics.max.abs_diff(base);
        let needed = bits_of(spread >> shift);
        let bits = match width {
            Width::Tight => needed,
            Width::WholeBytes => needed.next_multiple_of(8),
            Width::PowerOfTwo => needed.next_power_of_two(),
            Width::Word => needed.next_power_of_two().max(8),
        };
        let has_room = holder == Holder::Array || statistics.len * bits as usize <= 64;
        let is_readable = (1..=WIDEST_LOOSE).contains(&needed) && bits_of(spread) <= 62;
        (has_room && is_readable).then_some(Self { holder, base, shift, bits })
    }

    fn cost(self, statistics: Statistics, values: &[i64], model: &CostModel) -> Cost {
        let Self { holder, base, shift, bits } = self;
        if model.looks_at_contents() {
            let array = self.entries(values).map(|entries| Array::new("", bits, &entries, false));
            return model
                .of(&self.look_up(values, array.as_ref(), &Expr::index()), statistics.len as i128);
        }
        // The code depends on the sizes of the numbers in it, and hardly on the numbers themselves.
        let size_of = |number: i64| i64::from(bits_of(number.unsigned_abs())) * number.signum();
        let all_bits = statistics.len * bits as usize;
        let (piece, details, data_bytes) = match holder {
            Holder::Line { slope } => {
                (Piece::Line, [size_of(slope), (slope.count_ones() == 1).into()], 0)
            }
            Holder::Constant => (Piece::Constant, [bits_of(all_bits as u64 - 1).into(), 0], 0),
            Holder::Array => (Piece::Array, [0, 0], all_bits.div_ceil(8)),
        };
        let [len, shift, bits] = [index_bits(statistics.len), shift, bits].map(i64::from);
        let [base, min, max] = [base, statistics.min, statistics.max].map(size_of);
        let traits = [details[0], details[1], len, shift, bits, base, min, max];
        let code = || model.of(&self.likeness(statistics), statistics.len as i128);
        model.of_an_array(data_bytes) + model.remember(piece, &traits, code)
    }

    /// A look-up like that of any table with these statistics.
    fn likeness(self, statistics: Statistics) -> Expr {
        let range = Range::of([statistics.min, statistics.max].map(|value| self.stored(value)));
        let array = Arc::new(Array::stand_in("", statistics.len, self.bits, range));
        let values =
            vec![statistics.max; if self.holder == Holder::Constant { statistics.len } else { 0 }];
        self.look_up(&values, Some(&array), &Expr::index()).within(statistics.range())
    }

    fn stored(self, value: i64) -> i64 {
        value.wrapping_sub(self.base) >> self.shift
    }

    /// The number of bits in each entry.
    pub fn bits(self) -> u32 {
        self.bits
    }

    /// The entries of the leaf's array, if it has one.
    pub fn entries(self, values: &[i64]) -> Option<Vec<i128>> {
        let entries = || values.iter().map(|&value| self.stored(value).into()).collect();
        (self.holder == Holder::Array).then(entries)
    }

    /// The expression for the value at an index. `array` holds what [`Self::entries`] gave.
    pub fn look_up(self, values: &[i64], array: Option<&Arc<Array>>, index: &Expr) -> Expr {
        let Self { holder, base, shift, bits } = self;
        let stored = match (holder, array) {
            (Holder::Line { slope }, _) if slope < 0 => return Expr::from(base) - index * -slope,
            (Holder::Line { slope }, _) => return index * slope + base,
            (Holder::Array, Some(array)) => array.at(index),
            _ => {
                let all = values
                    .iter()
                    .rev()
                    .fold(0, |all, &value| (all << bits) | i128::from(self.stored(value)));
                let comment =
                    format!("The constant holds {} entries, lowest bit first.", values.len());
                (Expr::from(all) >> (index * bits)).low(bits).explained(comment, index)
            }
        };
        (stored << shift) + base
    }

    /// The leaf in words. A table that is all one value needs none.
    pub fn describe(self, len: usize) -> Option<String> {
        let bits = if self.bits == 1 { "1 bit".into() } else { format!("{} bits", self.bits) };
        match self.holder {
            Holder::Line { slope: 0 } => None,
            Holder::Line { .. } => Some("a straight line".into()),
            Holder::Constant => Some(format!("{len} of {bits} in a constant")),
            Holder::Array => Some(format!("{len} of {bits}")),
        }
    }
}
