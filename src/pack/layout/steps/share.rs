//! Stores each distinct line of a table once, behind its number.
//!
//! Taking a base out of each line first suits counts, games and anything that is linear over GF(2).

use super::lines::{Base, Direction, Lines};
use super::{Steps, listed, roundest_first};
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::{Extent, Parts, Split, Step, Subject};
use crate::pack::tuning::{SHORTEST_TAGGED_LINE, WIDEST_TAG};
use alloc::{format, string::String, vec};

#[derive(Clone, Copy)]
pub struct Share {
    /// The index is cut at this bit.
    bits: u32,
    direction: Direction,
    base: Base,
    home: Home,
}

/// Where a line's base is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Apart,
    /// In so many bits below the line's number, which saves a load. The two make its tag.
    InATag {
        bits: u32,
    },
}

pub fn blocks(subject: &Subject) -> Steps {
    propose(subject, Direction::Blocks, Base::Nothing)
}

pub fn blocks_less_a_base(subject: &Subject) -> Steps {
    propose(subject, Direction::Blocks, Base::Least)
}

pub fn blocks_xor_a_base(subject: &Subject) -> Steps {
    propose(subject, Direction::Blocks, Base::First)
}

pub fn columns(subject: &Subject) -> Steps {
    propose(subject, Direction::Columns, Base::Nothing)
}

pub fn columns_less_a_base(subject: &Subject) -> Steps {
    propose(subject, Direction::Columns, Base::Least)
}

pub fn columns_xor_a_base(subject: &Subject) -> Steps {
    propose(subject, Direction::Columns, Base::First)
}

fn propose(&Subject { extent, .. }: &Subject, direction: Direction, base: Base) -> Steps {
    if base == Base::Least && !(extent.has_headroom() && extent.spread_bits() > 1) {
        return Steps::new();
    }
    let tag_bits = extent.range().bits();
    let may_tag = base != Base::Nothing && extent.min >= 0 && tag_bits <= WIDEST_TAG;
    listed(roundest_first(1..index_bits(extent.len)).into_iter().flat_map(|bits| {
        let is_long = direction.line_len(extent.len, bits) >= SHORTEST_TAGGED_LINE;
        let tag = (may_tag && is_long).then_some(Home::InATag { bits: tag_bits });
        tag.into_iter().chain([Home::Apart]).map(move |home| Share { bits, direction, base, home })
    }))
}

impl Share {
    pub const BLOCK: &str = "block";
    pub const ENTRY: &str = "entry";

    pub fn blocks(bits: u32) -> Self {
        Self { bits, direction: Direction::Blocks, base: Base::Nothing, home: Home::Apart }
    }

    /// The name of the part that says which line it is.
    fn first_part(self) -> &'static str {
        match (self.home, self.direction) {
            (Home::InATag { .. }, _) => "tag",
            (Home::Apart, Direction::Blocks) => Self::BLOCK,
            (Home::Apart, Direction::Columns) => "column",
        }
    }

    pub fn look_up(self, line_len: usize, index: &Expr, part: &Parts) -> Expr {
        let (high, low) = (index >> self.bits, index.low(self.bits));
        let (line, within) =
            if self.direction == Direction::Blocks { (high, low) } else { (low, high) };
        let first = part(self.first_part(), &line);
        let (number, base) = match (self.home, self.base) {
            (Home::InATag { bits }, _) => (&first >> bits, first.low(bits)),
            (Home::Apart, Base::Nothing) => (first, 0.into()),
            (Home::Apart, _) => (first, part("base", &line)),
        };
        let entry = part(Self::ENTRY, &number.in_rows_of(line_len, &within));
        if self.base == Base::First { base ^ entry } else { base + entry }
    }

    fn describe(self) -> String {
        let lines = match self.direction {
            Direction::Blocks => format!("blocks of {}", 1 << self.bits),
            Direction::Columns => format!("{} columns", 1 << self.bits),
        };
        match self.base {
            Base::Nothing => lines,
            Base::Least => lines + " plus a base",
            Base::First => lines + " XOR a base",
        }
    }
}

impl Step for Share {
    fn split(&self, subject: &Subject) -> Option<Split> {
        let lines = Lines::of(subject, self.direction, self.bits, self.base);
        // Even if no two lines are alike, a base may leave smaller values.
        let is_narrower =
            || Extent::of(&lines.distinct).spread_bits() < subject.extent.spread_bits();
        if !lines.are_worth_sharing() && !is_narrower() {
            return None;
        }
        let (share, Lines { mut numbers, bases, distinct, len }) = (*self, lines);
        if let Home::InATag { bits } = self.home {
            numbers
                .iter_mut()
                .zip(&bases)
                .for_each(|(number, base)| *number = (*number << bits) | base);
        }
        let mut parts = vec![(self.first_part(), numbers), (Self::ENTRY, distinct)];
        if self.home == Home::Apart && self.base != Base::Nothing {
            parts.push(("base", bases));
        }
        Some(Split::new(self.describe(), parts, move |index, part| share.look_up(len, index, part)))
    }
}
