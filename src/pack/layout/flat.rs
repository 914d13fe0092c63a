//! The layouts with which every other ends: an array, a constant, or a straight line.

use super::Extent;
use crate::pack::cost::{Cost, Pricer};
use crate::pack::ir::{Array, Expr, Range, bits_of, index_bits};
use alloc::{format, string::String, vec, vec::Vec};

/// The widest entry that can start anywhere in a byte, and still be read in one load.
const WIDEST_LOOSE: u32 = 57;

/// A way to store a table flat, which can be chosen before its exact extent is known.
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

/// How the bits of an entry are rounded up. Rounder ones are quicker to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Tight,
    WholeBytes,
    PowerOfTwo,
    Word,
}

/// A style, made to fit one table. Each value is `base + (stored << shift)`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Flat {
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
pub fn styles(extent: Extent, values: &[i64], pricer: &Pricer) -> Vec<(Style, Cost)> {
    let mut styles = vec![Style::Line, Style::Plain];
    for base in [Base::Nothing, Base::Least, Base::LeastAndFixedBits] {
        // Logic has no use for spare bits.
        let widths = [Width::Tight, Width::WholeBytes, Width::PowerOfTwo, Width::Word];
        for &width in &widths[..if pricer.target.is_logic() { 1 } else { widths.len() }] {
            styles.push(Style::Array(base, width));
            if extent.len <= 64 {
                styles.push(Style::InTheCode(base, width));
            }
        }
    }
    let (mut flats, mut costs) = (Vec::new(), Vec::new());
    for style in styles {
        if let Some(flat) = Flat::new(style, extent).filter(|flat| !flats.contains(flat)) {
            flats.push(flat);
            costs.push((style, flat.cost(extent, values, pricer)));
        }
    }
    costs
}

impl Flat {
    pub fn plain(bits: u32) -> Self {
        Self { holder: Holder::Array, base: 0, shift: 0, bits }
    }

    pub fn new(style: Style, extent: Extent) -> Option<Self> {
        let (holder, base, width) = match style {
            Style::Line => {
                let slope = extent.slope.filter(|&slope| slope == 0 || extent.has_headroom())?;
                let base = if slope < 0 { extent.max } else { extent.min };
                return Some(Self { holder: Holder::Line { slope }, base, shift: 0, bits: 0 });
            }
            Style::Plain => return Some(Self::plain(extent.range().int().bits)),
            Style::Array(base, width) => (Holder::Array, base, width),
            Style::InTheCode(base, width) => (Holder::Constant, base, width),
        };
        let (base, shift) = match base {
            Base::Nothing if extent.min < 0 => return None,
            Base::Nothing => (0, 0),
            Base::Least => (extent.min, 0),
            Base::LeastAndFixedBits => (extent.min, extent.fixed_bits),
        };
        let spread = extent.max.abs_diff(base);
        let needed = bits_of(spread >> shift);
        let bits = match width {
            Width::Tight => needed,
            Width::WholeBytes => needed.next_multiple_of(8),
            Width::PowerOfTwo => needed.next_power_of_two(),
            Width::Word => needed.next_power_of_two().max(8),
        };
        let has_room = holder == Holder::Array || extent.len * bits as usize <= 64;
        let is_readable = (1..=WIDEST_LOOSE).contains(&needed) && bits_of(spread) <= 62;
        (has_room && is_readable).then_some(Self { holder, base, shift, bits })
    }

    fn cost(self, extent: Extent, values: &[i64], pricer: &Pricer) -> Cost {
        let Self { holder, base, shift, bits } = self;
        if pricer.target.is_logic() {
            let mut data = Vec::new();
            let array = self.store(values, "", &mut data);
            data.resize(array.as_ref().map_or(0, Array::reach).max(data.len()), 0);
            return pricer.price(
                &self.look_up(values, array.as_ref(), &Expr::index()),
                extent.len,
                &data,
            );
        }
        // The code depends on the sizes of the numbers in it, and hardly on the numbers themselves.
        let size_of = |number: i64| i64::from(bits_of(number.unsigned_abs())) * number.signum();
        let (detail, data_bytes) = match holder {
            Holder::Line { slope } => (4 * size_of(slope) + i64::from(slope.count_ones() == 1), 0),
            Holder::Constant => {
                (4 * i64::from(bits_of(extent.len as u64 * u64::from(bits) - 1)) + 2, 0)
            }
            Holder::Array => (3, (extent.len * bits as usize).div_ceil(8)),
        };
        let [len, shift, bits] = [index_bits(extent.len), shift, bits].map(i64::from);
        let traits =
            [detail, len, shift, bits, size_of(base), size_of(extent.min), size_of(extent.max)];
        Cost::of_data(data_bytes)
            + pricer.remember(&traits, || pricer.price(&self.likeness(extent), extent.len, &[]))
    }

    /// A look-up like that of any table with this extent.
    fn likeness(self, extent: Extent) -> Expr {
        let range = Range::of([extent.min, extent.max].map(|value| self.stored(value)));
        let array = Array { range, ..Array::new("", 0, extent.len, self.bits) };
        let values = vec![extent.max; if self.holder == Holder::Constant { extent.len } else { 0 }];
        self.look_up(&values, Some(&array), &Expr::index()).within(extent.range())
    }

    fn stored(self, value: i64) -> i64 {
        value.wrapping_sub(self.base) >> self.shift
    }

    /// The bits of each entry, if it has an array.
    pub fn entry_bits(self) -> Option<u32> {
        (self.holder == Holder::Array).then_some(self.bits)
    }

    /// Adds its array to `data`, if it has one.
    pub fn store(self, values: &[i64], name: &str, data: &mut Vec<u8>) -> Option<Array> {
        let bits = self.entry_bits()?;
        Some(Array::append(data, name, bits, values.iter().map(|&value| self.stored(value))))
    }

    /// `array` is what [`Self::store`] gave.
    pub fn look_up(self, values: &[i64], array: Option<&Array>, index: &Expr) -> Expr {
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
                (Expr::from(all) >> (index * bits)).low(bits)
            }
        };
        (stored << shift) + base
    }

    /// In words. A table that is all one value needs none.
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
