//! Lays the distinct blocks out so that one's tail is the next one's head, and stores where each
//! starts in place of its number.
//!
//! The shortest such string is too hard to find, so the longest overlaps are taken first. A block
//! starts at a multiple of the *grain*. A coarser one finds less to share, and needs fewer bits.

use super::lines::{Base, Direction, Lines, are_worth_sharing};
use super::{Steps, listed, roundest_first};
use crate::pack::intern::{Interner, ODD, hash};
use crate::pack::ir::index_bits;
use crate::pack::layout::{Split, Step, Subject};
use crate::pack::tuning::OVERLAPPING_BITS;
use alloc::{format, vec, vec::Vec};

struct Overlap {
    /// A block has 2^`bits` entries.
    bits: u32,
    grain_bits: u32,
}

pub fn propose(subject: &Subject) -> Steps {
    let cuts =
        roundest_first(OVERLAPPING_BITS.filter(|&bits| bits < index_bits(subject.values.len())));
    // The finest grain for each length comes first, then the next, and so on.
    let of_grain = |grain_bits| {
        cuts.iter()
            .filter(move |&&bits| grain_bits < bits)
            .map(move |&bits| Overlap { bits, grain_bits })
    };
    listed((0..*OVERLAPPING_BITS.end()).flat_map(of_grain))
}

impl Step for Overlap {
    fn split(&self, subject: &Subject) -> Option<Split> {
        let Self { bits, grain_bits } = *self;
        let lines = Lines::of(subject, Direction::Blocks, bits, Base::Nothing);
        // Short blocks that are all different gain less than their offsets cost.
        if lines.distinct.len() == lines.len || (bits < 4 && !lines.are_worth_sharing()) {
            return None;
        }
        subject.spend(3 * lines.distinct.len() + 25 * (lines.distinct.len() >> grain_bits));
        let blocks: Vec<&[i64]> = lines.distinct.chunks(lines.len).collect();
        let (starts, entries) = laid_out(&blocks, &chained(&blocks, 1 << grain_bits));
        if entries.len() == lines.distinct.len()
            || !are_worth_sharing(entries.len(), subject.values.len())
        {
            return None;
        }
        let offsets =
            lines.numbers.iter().map(|&number| (starts[number as usize] >> grain_bits) as i64);
        let parts = vec![("offset", offsets.collect()), ("entry", entries)];
        Some(Split::new(
            format!("overlapping blocks of {}", 1 << bits),
            parts,
            move |index, part| {
                part("entry", &((part("offset", &(index >> bits)) << grain_bits) + index.low(bits)))
            },
        ))
    }
}

/// The block that follows another, and the entries that they have in common.
#[derive(Clone, Copy)]
struct Link {
    next: usize,
    shared: usize,
}

/// A link from each block but the last of each chain.
fn chained(blocks: &[&[i64]], grain: usize) -> Vec<Option<Link>> {
    let (count, len) = (blocks.len(), blocks[0].len());
    let hashes = Hashes::of(blocks, grain);
    let mut links = vec![None; count];
    // The blocks that start a chain and that end one. Each of those knows the chain's other end.
    let (mut firsts, mut lasts): (Vec<usize>, Vec<usize>) =
        ((0..count).collect(), (0..count).collect());
    let (mut other_end, mut is_taken) = (firsts.clone(), vec![false; count]);
    for shared in (1..len / grain).rev().map(|grains| grains * grain) {
        // The first blocks with each head, as a list through `below`.
        let (mut heads, mut tops, mut below) =
            (Interner::new(), Vec::new(), vec![None; firsts.len()]);
        for (n, &first) in firsts.iter().enumerate().rev() {
            let head = heads.number(hashes.of_head(first, shared)) as usize;
            tops.resize(tops.len().max(head + 1), None);
            below[n] = tops[head].replace(n);
        }
        for &last in &lasts {
            let Some(head) = heads.get(hashes.of_tail(last, shared)) else { continue };
            let top = &mut tops[head as usize];
            // A chain must not be joined to its own start.
            let place = match *top {
                Some(n) if firsts[n] == other_end[last] => {
                    below[n].inspect(|&second| below[n] = below[second])
                }
                found => found.inspect(|&n| *top = below[n]),
            };
            let Some(next) = place.map(|n| firsts[n]) else { continue };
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

/// Where each block starts, and the entries of all the chains in turn.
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

/// A rolling hash of each head of each block, from which that of any tail follows.
struct Hashes {
    of_heads: Vec<u64>,
    /// The factor by which a hash grows over so many grains.
    powers: Vec<u64>,
    grain: usize,
}

impl Hashes {
    fn of(blocks: &[&[i64]], grain: usize) -> Self {
        let grains = blocks[0].len() / grain;
        let mut of_heads = Vec::with_capacity(blocks.len() * (grains + 1));
        for block in blocks {
            let mut rolling = 0_u64;
            of_heads.push(rolling);
            for some in block.chunks(grain) {
                rolling = rolling.wrapping_mul(ODD).wrapping_add(hash(some));
                of_heads.push(rolling);
            }
        }
        Self { of_heads, powers: (0..=grains as u32).map(|n| ODD.wrapping_pow(n)).collect(), grain }
    }

    fn of_head(&self, block: usize, len: usize) -> u64 {
        self.of_heads[block * self.powers.len() + len / self.grain]
    }

    fn of_tail(&self, block: usize, len: usize) -> u64 {
        let whole = (self.powers.len() - 1) * self.grain;
        let before = self.of_head(block, whole - len).wrapping_mul(self.powers[len / self.grain]);
        self.of_head(block, whole).wrapping_sub(before)
    }
}
