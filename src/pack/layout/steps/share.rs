//! Stores each distinct chunk of a table once, behind its number. For blocks, that is a two-level trie.
//!
//! Taking a base out of each chunk first suits counts, games and anything that is linear over GF(2).

use super::chunks::{Base, Chunks, Direction};
use super::{Steps, listed, roundest_first};
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::{Input, Part, Parts, Read, Split, Statistics, Step};
use crate::pack::tuning::{SHORTEST_TAGGED_CHUNK, WIDEST_TAG};
use alloc::{format, string::String};

#[derive(Clone, Copy)]
pub struct Share {
    /// The bit at which the index is cut.
    bits: u32,
    direction: Direction,
    base: Base,
    home: Home,
}

/// Where a chunk's base is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Apart,
    /// The base is stored in the `bits` bits below the chunk's number, which saves a load. The two
    /// together are the chunk's tag.
    InATag {
        bits: u32,
    },
}

pub fn blocks(input: &Input) -> Steps {
    propose(input, Direction::Blocks, Base::Nothing)
}

pub fn blocks_less_a_base(input: &Input) -> Steps {
    propose(input, Direction::Blocks, Base::Least)
}

pub fn blocks_xor_a_base(input: &Input) -> Steps {
    propose(input, Direction::Blocks, Base::First)
}

pub fn columns(input: &Input) -> Steps {
    propose(input, Direction::Columns, Base::Nothing)
}

pub fn columns_less_a_base(input: &Input) -> Steps {
    propose(input, Direction::Columns, Base::Least)
}

pub fn columns_xor_a_base(input: &Input) -> Steps {
    propose(input, Direction::Columns, Base::First)
}

fn propose(&Input { statistics, .. }: &Input, direction: Direction, base: Base) -> Steps {
    if base == Base::Least && !(statistics.has_headroom() && statistics.spread_bits() > 1) {
        return Steps::new();
    }
    let tag_bits = statistics.range().bits();
    let may_tag = base != Base::Nothing && statistics.min >= 0 && tag_bits <= WIDEST_TAG;
    listed(roundest_first(1..index_bits(statistics.len)).into_iter().flat_map(|bits| {
        let is_long = direction.chunk_len(statistics.len, bits) >= SHORTEST_TAGGED_CHUNK;
        let tag = (may_tag && is_long).then_some(Home::InATag { bits: tag_bits });
        tag.into_iter().chain([Home::Apart]).map(move |home| Share { bits, direction, base, home })
    }))
}

/// The parts of a table that shares its chunks.
#[derive(Clone, Copy)]
pub struct Shared {
    /// The part that gives each chunk's number, perhaps with its base.
    number: Part,
    entry: Part,
    base: Option<Part>,
}

impl Share {
    pub fn blocks(bits: u32) -> Self {
        Self { bits, direction: Direction::Blocks, base: Base::Nothing, home: Home::Apart }
    }

    /// The step's parts. Each argument is a table, or what is known of one.
    pub fn parts<T>(self, numbers: T, entries: T, bases: Option<T>) -> (Parts<T>, Shared) {
        let name = match (self.home, self.direction) {
            (Home::InATag { .. }, _) => "tag",
            (Home::Apart, Direction::Blocks) => "block",
            (Home::Apart, Direction::Columns) => "lane",
        };
        let mut parts = Parts::default();
        let (number, entry) = (parts.add(name, numbers), parts.add("entry", entries));
        let base = bases.map(|bases| parts.add("base", bases));
        (parts, Shared { number, entry, base })
    }

    pub fn look_up(self, parts: Shared, chunk_len: usize, index: &Expr, read: &Read) -> Expr {
        let (high, low) = (index >> self.bits, index.low(self.bits));
        let (chunk, within) =
            if self.direction == Direction::Blocks { (high, low) } else { (low, high) };
        let first = read(parts.number, &chunk);
        let (number, base) = match (self.home, parts.base) {
            (Home::InATag { bits }, _) => (&first >> bits, first.low(bits)),
            (Home::Apart, None) => (first, 0.into()),
            (Home::Apart, Some(base)) => (first, read(base, &chunk)),
        };
        let entry = read(parts.entry, &number.in_rows_of(chunk_len, &within));
        if self.base == Base::First { base ^ entry } else { base + entry }
    }

    fn description(self) -> String {
        let chunks = match self.direction {
            Direction::Blocks => format!("a trie of blocks of {}", 1 << self.bits),
            Direction::Columns => format!("a trie of {} columns", 1 << self.bits),
        };
        match self.base {
            Base::Nothing => chunks,
            Base::Least => chunks + " plus a base",
            Base::First => chunks + " XOR a base",
        }
    }

    fn comment(self) -> String {
        let chunk = match self.direction {
            Direction::Blocks => format!("block of {} entries", 1 << self.bits),
            Direction::Columns => format!("lane (the entries {} apart)", 1 << self.bits),
        };
        let base = match self.base {
            Base::Nothing => "",
            Base::Least => ", less a base",
            Base::First => ", XOR a base",
        };
        let tag =
            if self.home == Home::Apart { "" } else { " A tag is its number, then its base." };
        format!("Each distinct {chunk} is stored once{base}.{tag}")
    }
}

impl Step for Share {
    fn split(&self, input: &Input) -> Option<Split> {
        let chunks = Chunks::of(input, self.direction, self.bits, self.base);
        // Even if no two chunks are alike, a base may leave smaller values.
        let is_narrower =
            || Statistics::of(&chunks.distinct).spread_bits() < input.statistics.spread_bits();
        if !chunks.are_worth_sharing() && !is_narrower() {
            return None;
        }
        let (share, Chunks { mut numbers, bases, distinct, len }) = (*self, chunks);
        if let Home::InATag { bits } = self.home {
            for (number, base) in numbers.iter_mut().zip(&bases) {
                *number = (*number << bits) | base;
            }
        }
        let has_bases = self.home == Home::Apart && self.base != Base::Nothing;
        let (parts, shared) = self.parts(numbers, distinct, has_bases.then_some(bases));
        let split = Split::new(self.description(), self.comment(), parts, move |index, read| {
            share.look_up(shared, len, index, read)
        });
        let main_part = (self.base == Base::Nothing).then_some(shared.entry);
        Some(Split { main_part, is_bitwise: self.base != Base::Least, ..split })
    }
}
