//! The search's yardstick: the best plain tries for a table, in linear time.
//!
//! A trie is [`Share::blocks`] applied again and again to the numbers of the blocks. Its cost
//! depends only on how many distinct blocks there are of each size.

use crate::pack::cost::{Cost, Pricer, Ways};
use crate::pack::intern::Interner;
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::flat::{self, Style};
use crate::pack::layout::steps::{Share, are_worth_sharing};
use crate::pack::layout::{Extent, Method, Parts, Subject, price_of_joining};
use alloc::{rc::Rc, vec, vec::Vec};

pub struct Trie {
    pub extent: Extent,
    /// The ways to store the table with no trie at all.
    flats: Vec<(Style, Cost)>,
    /// How many distinct blocks there are of 1, 2, 4... entries, while some are alike. The first
    /// count means nothing.
    counts: Vec<usize>,
}

impl Trie {
    pub fn of(subject @ &Subject { values, extent, .. }: &Subject, pricer: &Pricer) -> Self {
        // Synthesis shares equal blocks by itself, and the price of a memory allows for that.
        let is_logic = pricer.target.is_logic();
        let counts = if is_logic { vec![0] } else { distinct_blocks(values, extent) };
        let per_entry = if is_logic { 20 + 6 * extent.range().bits() as usize } else { 5 };
        subject.spend(
            3_000
                + 700 * counts.len().pow(2)
                + per_entry * values.len()
                + 15 * counts.iter().sum::<usize>(),
        );
        Self { extent, flats: flat::styles(extent, values, pricer), counts }
    }

    pub fn ways<W: Ways<Method>>(&self, pricer: &Pricer) -> W {
        let flat_ways = |flats: &[(Style, Cost)]| {
            let mut ways = W::none();
            flats.iter().for_each(|&(style, cost)| ways.add(cost, || Method::Flat(style), &[]));
            ways
        };
        // Level 0 is the table, and each level above it numbers blocks of twice the size.
        let mut above: Vec<W> = Vec::new();
        for lower in (0..self.counts.len()).rev() {
            let extent = self.level(lower);
            let mut ways = if lower == 0 {
                flat_ways(&self.flats)
            } else {
                flat_ways(&flat::styles(extent, &[], pricer))
            };
            for (upper, numbers) in (lower + 1..).zip(above.iter().rev()) {
                let bits = (upper - lower) as u32;
                if are_worth_sharing(self.counts[upper], self.level(upper).len) {
                    let entries = extent.with_len(self.counts[upper] << bits);
                    let code = price_of_blocks(extent, bits, self.level(upper), entries, pricer);
                    let entries = flat_ways(&flat::styles(entries, &[], pricer));
                    ways.add(
                        code,
                        || Method::Step(Rc::new(Share::blocks(bits))),
                        &[numbers, &entries],
                    );
                }
            }
            above.push(ways);
        }
        above.pop().unwrap_or_else(W::none)
    }

    fn level(&self, level: usize) -> Extent {
        match level {
            0 => self.extent,
            _ => Extent::of_numbers(self.extent.len.div_ceil(1 << level), self.counts[level]),
        }
    }
}

fn price_of_blocks(
    whole: Extent,
    bits: u32,
    numbers: Extent,
    entries: Extent,
    pricer: &Pricer,
) -> Cost {
    let traits = [index_bits(whole.len), bits, index_bits(entries.len), entries.range().int().bits]
        .map(i64::from);
    pricer.remember(&traits, || {
        let join =
            move |index: &Expr, part: &Parts| Share::blocks(bits).look_up(1 << bits, index, part);
        price_of_joining(whole, &join, &[(Share::BLOCK, numbers), (Share::ENTRY, entries)], pricer)
    })
}

fn distinct_blocks(values: &[i64], extent: Extent) -> Vec<usize> {
    let mut counts = vec![0];
    let mut numbers: Vec<u32> = if extent.spread_bits() <= 32 {
        values.iter().map(|value| (value - extent.min) as u32).collect()
    } else {
        let mut palette = Interner::new();
        values.iter().map(|&value| palette.number(value as u64)).collect()
    };
    while numbers.len() > 2 {
        if numbers.len() % 2 == 1 {
            numbers.push(numbers[numbers.len() - 1]);
        }
        let (mut pairs, half) = (Interner::new(), numbers.len() / 2);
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
