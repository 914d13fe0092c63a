//! The search's yardstick: the best plain tries for a table, in linear time.
//!
//! A trie is [`Share::blocks`] applied again and again to the numbers of the blocks. Its cost
//! depends only on how many distinct blocks there are of each size.

use super::Solutions;
use crate::pack::cost::Cost;
use crate::pack::cost_model::{CostModel, Piece};
use crate::pack::intern::Interner;
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::leaf::{self, Style};
use crate::pack::layout::steps::{Share, are_worth_sharing};
use crate::pack::layout::{Input, Method, Read, Statistics, cost_of_joining};
use alloc::{rc::Rc, vec, vec::Vec};

pub struct Trie {
    pub statistics: Statistics,
    /// The ways to store the table with no trie at all.
    leaves: Vec<(Style, Cost)>,
    /// How many distinct blocks there are of 1, 2, 4... entries, while some are alike. The first
    /// count means nothing.
    counts: Vec<usize>,
}

impl Trie {
    pub fn of(input @ &Input { values, statistics, .. }: &Input, model: &CostModel) -> Self {
        let by_contents = model.looks_at_contents();
        let counts = if by_contents { vec![0] } else { distinct_blocks(values, statistics) };
        let per_entry = if by_contents { 20 + 6 * statistics.range().bits() as usize } else { 5 };
        input.spend(
            3_000
                + 700 * counts.len().pow(2)
                + per_entry * values.len()
                + 15 * counts.iter().sum::<usize>(),
        );
        Self { statistics, leaves: leaf::styles(statistics, values, model), counts }
    }

    /// The tries of a table that has none.
    pub fn none(statistics: Statistics) -> Self {
        Self { statistics, leaves: Vec::new(), counts: Vec::new() }
    }

    pub(super) fn solutions<W: Solutions>(&self, model: &CostModel) -> W {
        let of_leaves = |leaves: &[(Style, Cost)]| {
            let mut solutions = W::none();
            leaves
                .iter()
                .for_each(|&(style, cost)| solutions.add(cost, || Method::Leaf(style), &[]));
            solutions
        };
        // Level 0 is the table, and each level above it numbers blocks of twice the size.
        let mut above: Vec<W> = Vec::new();
        for lower in (0..self.counts.len()).rev() {
            let statistics = self.level(lower);
            let mut solutions = if lower == 0 {
                of_leaves(&self.leaves)
            } else {
                of_leaves(&leaf::styles(statistics, &[], model))
            };
            for (upper, numbers) in (lower + 1..).zip(above.iter().rev()) {
                let bits = (upper - lower) as u32;
                if are_worth_sharing(self.counts[upper], self.level(upper).len) {
                    let entries = statistics.with_len(self.counts[upper] << bits);
                    let code = cost_of_blocks(statistics, bits, self.level(upper), entries, model);
                    let entries = of_leaves(&leaf::styles(entries, &[], model));
                    solutions.add(
                        code,
                        || Method::Step(Rc::new(Share::blocks(bits))),
                        &[numbers, &entries],
                    );
                }
            }
            above.push(solutions);
        }
        above.pop().unwrap_or_else(W::none)
    }

    fn level(&self, level: usize) -> Statistics {
        match level {
            0 => self.statistics,
            _ => {
                Statistics::of_numbers(self.statistics.len.div_ceil(1 << level), self.counts[level])
            }
        }
    }
}

fn cost_of_blocks(
    whole: Statistics,
    bits: u32,
    numbers: Statistics,
    entries: Statistics,
    model: &CostModel,
) -> Cost {
    let traits = [index_bits(whole.len), bits, index_bits(entries.len), entries.range().int().bits]
        .map(i64::from);
    model.remember(Piece::Trie, &traits, || {
        let share = Share::blocks(bits);
        let (_, parts) = share.parts(numbers, entries, None);
        let join = move |index: &Expr, read: &Read| share.look_up(parts, 1 << bits, index, read);
        cost_of_joining(whole.range(), whole.len as i128, &join, &[numbers, entries], model)
    })
}

fn distinct_blocks(values: &[i64], statistics: Statistics) -> Vec<usize> {
    let mut counts = vec![0];
    let mut numbers: Vec<u32> = if statistics.spread_bits() <= 32 {
        values.iter().map(|value| (value - statistics.min) as u32).collect()
    } else {
        let mut palette = Interner::new();
        values.iter().map(|&value| palette.number(value as u64)).collect()
    };
    while numbers.len() > 2 {
        if numbers.len() % 2 == 1 {
            numbers.push(numbers[numbers.len() - 1]);
        }
        let half = numbers.len() / 2;
        let mut pairs = Interner::for_at_most(half);
        let in_place = &mut numbers[..];
        let mut at = 0;
        while at < half {
            in_place[at] =
                pairs.number(((in_place[2 * at] as u64) << 32) | in_place[2 * at + 1] as u64);
            at += 1;
        }
        numbers.truncate(half);
        if pairs.len() == half {
            break;
        }
        counts.push(pairs.len());
    }
    counts
}
