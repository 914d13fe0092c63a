//! Cuts a table into lines, and stores each distinct line once, behind its number.
//!
//! The lines are blocks of neighbours, or columns: entries whose indices end in the same bits.
//! Taking a base out of each line first, by subtraction or XOR, makes more of them alike. That
//! suits counts, games and anything that is linear over GF(2).

use super::{Part, Split, Step, Subject, listed};
use crate::pack::cost::Machine;
use crate::pack::intern::{Interner, hash};
use crate::pack::ir::{Expr, bits_of, index_bits};
use crate::pack::layout::Extent;
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

#[derive(Clone, Copy)]
pub struct Share {
    /// The index is cut at this bit.
    bits: u32,
    /// The length of a column, if the lines are columns.
    rows: Option<usize>,
    base: Base,
    /// If a line's base is stored below its number, in one entry, the bits that the base has there.
    tag_bits: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    None,
    Least,
    /// A line's first value, by XOR.
    First,
}

type Steps = Vec<Rc<dyn Step>>;

pub fn blocks(subject: &Subject, _: &mut u64) -> Steps {
    propose(subject, false, Base::None)
}

pub fn blocks_less_a_base(subject: &Subject, _: &mut u64) -> Steps {
    propose(subject, false, Base::Least)
}

pub fn blocks_xor_a_base(subject: &Subject, _: &mut u64) -> Steps {
    propose(subject, false, Base::First)
}

pub fn columns(subject: &Subject, _: &mut u64) -> Steps {
    propose(subject, true, Base::None)
}

pub fn columns_less_a_base(subject: &Subject, _: &mut u64) -> Steps {
    propose(subject, true, Base::Least)
}

pub fn columns_xor_a_base(subject: &Subject, _: &mut u64) -> Steps {
    propose(subject, true, Base::First)
}

fn propose(&Subject { extent, .. }: &Subject, are_columns: bool, base: Base) -> Steps {
    let is_possible = match base {
        Base::None => true,
        Base::Least => extent.has_headroom() && extent.spread_bits() > 1,
        Base::First => extent.min >= 0,
    };
    let rows = |bits: u32| are_columns.then(|| extent.len.div_ceil(1 << bits));
    let cuts = (1..index_bits(extent.len)).filter(|_| is_possible);
    let apart = cuts.map(|bits| Share { bits, rows: rows(bits), base, tag_bits: None });
    // That saves a load. It pays where values are small, and the lines are few and long.
    let tag_bits = Some(extent.range().bits()).filter(|&bits| bits <= 4 && extent.min >= 0);
    let is_taggable =
        |share: &Share| base != Base::None && tag_bits.is_some() && share.line_len() >= 16;
    let tagged = apart.clone().filter(is_taggable).map(|share| Share { tag_bits, ..share });
    listed(apart.chain(tagged))
}

impl Share {
    pub fn blocks(bits: u32) -> Self {
        Self { bits, rows: None, base: Base::None, tag_bits: None }
    }

    fn line_len(&self) -> usize {
        self.rows.unwrap_or(1 << self.bits)
    }

    /// The bytes of code, where so many lines are distinct.
    pub fn code(&self, machine: Machine, extent: Extent, distinct: usize) -> u32 {
        let mut code = machine.cut(index_bits(extent.len), self.bits);
        if distinct > 1 {
            let place = bits_of((distinct * self.line_len() - 1) as u64);
            code += machine.scale(place, self.line_len() as u64) + machine.op(place);
        }
        code + if self.base == Base::None { 0 } else { machine.op(extent.range().bits()) }
    }

    /// Copies a line. Where the table ends too soon, the line's last value is repeated.
    fn copy_line(&self, values: &[i64], number: usize, line: &mut Vec<i64>) {
        line.clear();
        let width = 1 << self.bits;
        match self.rows {
            None => line
                .extend_from_slice(&values[number * width..values.len().min((number + 1) * width)]),
            Some(_) => line.extend(values[number..].iter().step_by(width)),
        }
        line.resize(self.line_len(), line[line.len() - 1]);
    }

    fn take_base(&self, line: &mut [i64]) -> i64 {
        let mut base = line[0];
        match self.base {
            Base::None => return 0,
            Base::Least => {
                for &value in &*line {
                    base = if value < base { value } else { base };
                }
                for value in line {
                    *value -= base;
                }
            }
            Base::First => {
                for value in line {
                    *value ^= base;
                }
            }
        }
        base
    }
}

impl Step for Share {
    fn split(&self, &Subject { values, extent, machine }: &Subject) -> Split {
        let lines = if self.rows.is_some() {
            1 << self.bits
        } else {
            values.len().div_ceil(1 << self.bits)
        };
        let (mut seen, mut line) = (Interner::new(), Vec::new());
        let (mut numbers, mut bases, mut distinct) = (Vec::<i64>::new(), Vec::new(), Vec::new());
        for n in 0..lines {
            self.copy_line(values, n, &mut line);
            bases.push(self.take_base(&mut line));
            let before = seen.len();
            numbers.push(seen.number(hash(&line)).into());
            if seen.len() > before {
                distinct.extend_from_slice(&line);
            }
        }
        // Even if no two lines are alike, a base may leave smaller values.
        let is_narrower = || Extent::of(&distinct).spread_bits() < extent.spread_bits();
        if 8 * seen.len() > 7 * lines && !is_narrower() {
            return Split::default();
        }
        let name = if self.rows.is_some() { "column" } else { "block" };
        let mut code = self.code(machine, extent, seen.len());
        let parts = match self.tag_bits {
            Some(bits) => {
                code += machine.cut(index_bits(seen.len()) + bits, bits);
                let tags = numbers.iter().zip(bases).map(|(number, base)| (number << bits) | base);
                vec![("tag", tags.collect()), ("entry", distinct)]
            }
            None if self.base == Base::None => vec![(name, numbers), ("entry", distinct)],
            None => vec![(name, numbers), ("entry", distinct), ("base", bases)],
        };
        Split { parts, code }
    }

    fn join(&self, index: &Expr, part: &mut Part) -> Expr {
        let (high, low) = (index >> self.bits, index.low(self.bits));
        let (line, within) = if self.rows.is_some() { (low, high) } else { (high, low) };
        let tag = part(0, &line);
        let number = &tag >> self.tag_bits.unwrap_or(0);
        let entry = part(1, &number.in_rows_of(self.line_len(), &within));
        let mut base = || self.tag_bits.map_or_else(|| part(2, &line), |bits| tag.low(bits));
        match self.base {
            Base::None => entry,
            Base::Least => base() + entry,
            Base::First => base() ^ entry,
        }
    }

    fn describe(&self) -> String {
        let lines = match self.rows {
            None => format!("blocks of {}", 1 << self.bits),
            Some(_) => format!("{} columns", 1 << self.bits),
        };
        match self.base {
            Base::None => lines,
            Base::Least => lines + " plus a base",
            Base::First => lines + " XOR a base",
        }
    }
}
