//! Lays the distinct blocks out so that one's tail is the next one's head, and stores where each
//! starts in place of its number.
//!
//! A shortest common superstring is too hard to find, so the longest overlaps are taken first. A block
//! starts at a multiple of the alignment. A coarser one finds less to share, and needs fewer bits.

use super::chunks::{Base, Chunks, Direction, are_worth_sharing};
use super::{Steps, listed, roundest_first};
use crate::pack::intern::{Interner, ODD, hash};
use crate::pack::ir::{Expr, index_bits};
use crate::pack::layout::{Input, Parts, Read, Split, Step};
use crate::pack::tuning::OVERLAPPING_BITS;
use alloc::{format, vec, vec::Vec};

struct Overlap {
    /// The base-2 logarithm of the number of entries in a block.
    bits: u32,
    alignment_bits: u32,
}

pub fn propose(input: &Input) -> Steps {
    let cuts =
        roundest_first(OVERLAPPING_BITS.filter(|&bits| bits < index_bits(input.values.len())));
    // The finest alignment for each length comes first, then the next, and so on.
    let of_alignment = |alignment_bits| {
        cuts.iter()
            .filter(move |&&bits| alignment_bits < bits)
            .map(move |&bits| Overlap { bits, alignment_bits })
    };
    listed((0..*OVERLAPPING_BITS.end()).flat_map(of_alignment))
}

impl Step for Overlap {
    fn split(&self, input: &Input) -> Option<Split> {
        let Self { bits, alignment_bits } = *self;
        let chunks = Chunks::of(input, Direction::Blocks, bits, Base::Nothing);
        // Short blocks that are all different gain less than their offsets cost.
        if chunks.distinct.len() == chunks.len || (bits < 4 && !chunks.are_worth_sharing()) {
            return None;
        }
        input.spend(3 * chunks.distinct.len() + 25 * (chunks.distinct.len() >> alignment_bits));
        let blocks: Vec<&[i64]> = chunks.distinct.chunks(chunks.len).collect();
        let (starts, entries) = laid_out(&blocks, &chained(&blocks, 1 << alignment_bits));
        if entries.len() == chunks.distinct.len()
            || !are_worth_sharing(entries.len(), input.values.len())
        {
            return None;
        }
        let offsets =
            chunks.numbers.iter().map(|&number| (starts[number as usize] >> alignment_bits) as i64);
        let mut parts = Parts::default();
        let (offset, entry) = (parts.add("offset", offsets.collect()), parts.add("entry", entries));
        // Blocks of bits that start at whole bytes leave the place within a byte to the index alone.
        let kept = if input.statistics.spread_bits() == 1 && alignment_bits >= 3 { 3 } else { 0 };
        let join = move |index: &Expr, read: &Read| {
            let start = read(offset, &(index >> bits)) << (alignment_bits - kept);
            let slot = (start + (index.low(bits) >> kept)).named("slot");
            read(entry, &slot.join(&index.low(kept), kept))
        };
        let description = format!("a common superstring of blocks of {}", 1 << bits);
        let comment =
            format!("Blocks of {} entries overlap, and each starts at its offset.", 1 << bits);
        Some(Split {
            main_part: Some(entry),
            ..Split::new(description, comment, parts, join).bitwise()
        })
    }
}

/// The block that follows another, and the number of entries that the two have in common.
#[derive(Clone, Copy)]
struct Link {
    next: usize,
    shared: usize,
}

/// For each block, the link to the next in its chain. The last block of a chain has none.
fn chained(blocks: &[&[i64]], alignment: usize) -> Vec<Option<Link>> {
    let (count, len) = (blocks.len(), blocks[0].len());
    let hashes = Hashes::of(blocks, alignment);
    let mut links = vec![None; count];
    // Each block that starts or ends a chain knows the chain's other end.
    let (mut firsts, mut lasts): (Vec<usize>, Vec<usize>) =
        ((0..count).collect(), (0..count).collect());
    let (mut other_end, mut is_taken) = (firsts.clone(), vec![false; count]);
    for shared in (1..len / alignment).rev().map(|units| units * alignment) {
        // For each head, the first blocks that have it, as a stack.
        let (mut heads, mut stacks) = (Interner::for_at_most(firsts.len()), Stacks::new(count));
        for &first in firsts.iter().rev() {
            stacks.push(heads.number(hashes.of_head(first, shared)) as usize, first);
        }
        for &last in &lasts {
            let Some(head) = heads.get(hashes.of_tail(last, shared)) else { continue };
            // A chain must not be joined to its own start.
            let Some(next) = stacks.pop_other_than(head as usize, other_end[last]) else {
                continue;
            };
            if blocks[last][len - shared..] == blocks[next][..shared] {
                (links[last], is_taken[next]) = (Some(Link { next, shared }), true);
                let (start, end) = (other_end[last], other_end[next]);
                (other_end[start], other_end[end]) = (end, start);
            }
        }
        firsts.retain(|&block| !is_taken[block]);
        lasts.retain(|&block| links[block].is_none());
    }
    links
}

/// Many stacks of blocks, as lists that run through one array. A block is in one stack at most.
struct Stacks {
    tops: Vec<Option<usize>>,
    below: Vec<Option<usize>>,
}

impl Stacks {
    fn new(blocks: usize) -> Self {
        Self { tops: Vec::new(), below: vec![None; blocks] }
    }

    fn push(&mut self, stack: usize, block: usize) {
        self.tops.resize(self.tops.len().max(stack + 1), None);
        self.below[block] = self.tops[stack].replace(block);
    }

    /// Takes the top block, or the one under it if the top is `unwanted`.
    fn pop_other_than(&mut self, stack: usize, unwanted: usize) -> Option<usize> {
        let top = self.tops[stack]?;
        if top != unwanted {
            self.tops[stack] = self.below[top];
            return Some(top);
        }
        let second = self.below[top]?;
        self.below[top] = self.below[second];
        Some(second)
    }
}

/// Where each block starts, and the entries of all the chains one after another.
fn laid_out(blocks: &[&[i64]], links: &[Option<Link>]) -> (Vec<usize>, Vec<i64>) {
    let mut is_first = vec![true; blocks.len()];
    links.iter().flatten().for_each(|link| is_first[link.next] = false);
    let (mut starts, mut entries) = (vec![0; blocks.len()], Vec::new());
    for first in (0..blocks.len()).filter(|&block| is_first[block]) {
        let mut link = Some(Link { next: first, shared: 0 });
        while let Some(Link { next, shared }) = link {
            starts[next] = entries.len() - shared;
            entries.extend_from_slice(&blocks[next][shared..]);
            link = links[next];
        }
    }
    (starts, entries)
}

/// A rolling hash of each prefix of each block, from which the hash of any suffix follows.
struct Hashes {
    of_heads: Vec<u64>,
    /// For each number of units, the factor by which a hash grows over that many.
    powers: Vec<u64>,
    alignment: usize,
}

impl Hashes {
    fn of(blocks: &[&[i64]], alignment: usize) -> Self {
        let units = blocks[0].len() / alignment;
        let mut of_heads = Vec::with_capacity(blocks.len() * (units + 1));
        for block in blocks {
            let mut rolling = 0_u64;
            of_heads.push(rolling);
            for some in block.chunks(alignment) {
                rolling = rolling.wrapping_mul(ODD).wrapping_add(hash(some));
                of_heads.push(rolling);
            }
        }
        Self {
            of_heads,
            powers: (0..=units as u32).map(|n| ODD.wrapping_pow(n)).collect(),
            alignment,
        }
    }

    fn of_head(&self, block: usize, len: usize) -> u64 {
        self.of_heads[block * self.powers.len() + len / self.alignment]
    }

    fn of_tail(&self, block: usize, len: usize) -> u64 {
        let whole = (self.powers.len() - 1) * self.alignment;
        let before =
            self.of_head(block, whole - len).wrapping_mul(self.powers[len / self.alignment]);
        self.of_head(block, whole).wrapping_sub(before)
    }
}
