//! The layouts with which every other ends: an array, a constant, or nothing at all.

use crate::pack::cost::{Front, Machine, NEVER};
use crate::pack::ir::array::span;
use crate::pack::ir::{Array, Expr, Range, bits_of, index_bits};
use alloc::{format, string::String, vec::Vec};

/// The widest entry that can start anywhere in a byte, and still be read in one load.
const WIDEST_LOOSE: u32 = 57;

/// What matters of a table for storing it flat.
#[derive(Clone, Copy)]
pub struct Extent {
    pub len: usize,
    pub min: i64,
    pub max: i64,
    /// The low bits in which no two values differ.
    fixed_bits: u32,
    /// The difference between each value and the next, if that is always the same.
    slope: Option<i64>,
}

/// How a table is stored flat: each value is `base + (stored << shift)`.
#[derive(Clone, Copy)]
pub struct Flat {
    form: Form,
    base: i64,
    shift: u32,
    bits: u32,
    pub data_bytes: u32,
    pub code_bytes: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Line { slope: i64 },
    InTheCode,
    Array,
}

impl Extent {
    pub fn of(values: &[i64]) -> Self {
        let first = values[0];
        let (mut min, mut max, mut changed) = (first, first, 0);
        for &value in values {
            min = if value < min { value } else { min };
            max = if value > max { value } else { max };
            changed |= value ^ first;
        }
        let slope = values.get(1).unwrap_or(&first).checked_sub(first);
        let is_a_line = values.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == slope);
        let slope = slope.filter(|_| is_a_line);
        Self { len: values.len(), min, max, fixed_bits: changed.trailing_zeros() % 64, slope }
    }

    /// That of `len` numbers below `count`.
    pub fn of_numbers(len: usize, count: usize) -> Self {
        Self { len, min: 0, max: count as i64 - 1, fixed_bits: 0, slope: (count == 1).then_some(0) }
    }

    /// That of `len` values drawn from these.
    pub fn with_len(self, len: usize) -> Self {
        Self { len, slope: self.slope.filter(|&slope| slope == 0), ..self }
    }

    pub fn range(self) -> Range {
        Range { min: self.min.into(), max: self.max.into() }
    }

    /// The bits of the difference between the extremes.
    pub fn spread_bits(self) -> u32 {
        bits_of(self.max.abs_diff(self.min))
    }

    /// Whether sums and differences of a few values are sure to fit an `i64`.
    pub fn has_headroom(self) -> bool {
        self.range().bits() <= 60
    }

    /// An array of the narrowest integer type, as anyone would write it.
    pub fn plain(self, machine: Machine) -> Flat {
        self.array(machine, 0, 0, self.range().int().bits)
    }

    pub fn front(self, machine: Machine) -> Front {
        let mut front = Front::constant(self.cheapest(machine, 1).map_or(NEVER, Flat::cost));
        front.0[0] = self.cheapest(machine, 0).map_or(NEVER, Flat::cost);
        front
    }

    /// There is always one if `loads` is not 0.
    pub fn cheapest(self, machine: Machine, loads: usize) -> Option<Flat> {
        let mut best = self.line(machine);
        let mut offer = |flat: Flat| {
            if best.is_none_or(|best| flat.cost() < best.cost()) {
                best = Some(flat);
            }
        };
        if loads > 0 {
            offer(self.plain(machine));
        }
        let from_zero = (self.min > 0).then_some((0, 0));
        let from_min = (self.spread_bits() > 0).then_some((self.min, self.fixed_bits));
        let unshifted = from_min.filter(|_| self.fixed_bits > 0).map(|_| (self.min, 0));
        for (base, shift) in [from_zero, from_min, unshifted].into_iter().flatten() {
            let spread = self.max.abs_diff(base);
            let needed = bits_of(spread >> shift);
            if needed > WIDEST_LOOSE || bits_of(spread) > 62 {
                continue;
            }
            let whole_bytes = needed.next_power_of_two().max(8);
            for bits in [needed, needed.next_power_of_two(), whole_bytes] {
                if self.len * (bits as usize) <= 64 {
                    offer(self.in_the_code(machine, base, shift, bits));
                }
                if loads > 0 {
                    offer(self.array(machine, base, shift, bits));
                }
            }
        }
        best
    }

    fn line(self, machine: Machine) -> Option<Flat> {
        let slope = self.slope.filter(|&slope| slope == 0 || self.has_headroom())?;
        let (base, bits) = (if slope < 0 { self.max } else { self.min }, self.range().bits());
        let scaling = if slope == 0 { 0 } else { machine.scale(bits, slope.unsigned_abs()) };
        let code_bytes = scaling + self.rebasing(machine, base, 0);
        Some(Flat {
            form: Form::Line { slope },
            base,
            shift: 0,
            bits: 0,
            data_bytes: 0,
            code_bytes,
        })
    }

    fn in_the_code(self, machine: Machine, base: i64, shift: u32, bits: u32) -> Flat {
        let all = self.len as u32 * bits;
        let code_bytes = machine.constant(all)
            + machine.scale(6, bits.into())
            + machine.shift_by_a_variable(all)
            + machine.op(bits)
            + self.rebasing(machine, base, shift);
        Flat { form: Form::InTheCode, base, shift, bits, data_bytes: 0, code_bytes }
    }

    pub fn array(self, machine: Machine, base: i64, shift: u32, bits: u32) -> Flat {
        let (bytes, index) = (span(bits), index_bits(self.len));
        let unpacking = if bits == 8 * bytes {
            machine.scale(index + bytes.ilog2(), bytes.into()) / 2
        } else if bits % 8 == 0 {
            machine.multiply(index + 3) + machine.op(bits)
        } else {
            let unit = bits.trailing_zeros();
            let (position, factor) = (index + bits_of(u64::from(bits >> unit) - 1), bits >> unit);
            machine.scale(position, factor.into())
                + machine.cut(position, 3 - unit)
                + machine.shift(3, unit)
                + machine.shift_by_a_variable(8 * bytes)
                + machine.op(bits)
        };
        let code_bytes = machine.load(bytes) + unpacking + self.rebasing(machine, base, shift);
        let data_bytes = (self.len * bits as usize).div_ceil(8) as u32;
        Flat { form: Form::Array, base, shift, bits, data_bytes, code_bytes }
    }

    fn rebasing(self, machine: Machine, base: i64, shift: u32) -> u32 {
        let bits = self.range().bits();
        let large = if base.unsigned_abs() > 127 { machine.constant(bits) / 2 } else { 0 };
        machine.shift(bits, shift) + if base == 0 { 0 } else { machine.op(bits) + large }
    }
}

impl Flat {
    pub fn cost(self) -> u32 {
        self.data_bytes + self.code_bytes
    }

    /// Stores `values`, and gives their look-up and the array that it loads from, if any.
    pub fn build(
        self,
        values: &[i64],
        index: &Expr,
        name: &str,
        table: &mut Vec<u8>,
    ) -> (Expr, Option<Array>) {
        let Self { base, shift, bits, .. } = self;
        let stored = values.iter().map(|value| (value - base) >> shift);
        let rebased = |stored: Expr| (stored << shift) + base;
        match self.form {
            Form::Line { slope } if slope < 0 => (Expr::from(base) - index * -slope, None),
            Form::Line { slope } => (index * slope + base, None),
            Form::InTheCode => {
                let all = stored.rev().fold(0, |all, entry| (all << bits) | i128::from(entry));
                (rebased((Expr::from(all) >> (index * bits)).low(bits)), None)
            }
            Form::Array => {
                let array = Array::append(table, name, bits, stored);
                (rebased(array.at(index)), Some(array))
            }
        }
    }

    /// In words. A table that is all one value needs none.
    pub fn describe(self, len: usize) -> Option<String> {
        let bits = if self.bits == 1 { "1 bit".into() } else { format!("{} bits", self.bits) };
        match self.form {
            Form::Line { slope: 0 } => None,
            Form::Line { .. } => Some("a straight line".into()),
            Form::InTheCode => Some(format!("{len} of {bits} in a constant")),
            Form::Array => Some(format!("{len} of {bits}")),
        }
    }
}
