//! The search's yardstick: the best plain trie for each number of loads, in linear time.
//!
//! A trie is [`Share::blocks`] applied again and again to the numbers of the blocks. Its cost
//! depends only on how many distinct blocks there are of each size.

use crate::pack::cost::{Front, MOST_LOADS, Machine};
use crate::pack::intern::Interner;
use crate::pack::layout::steps::{Share, Step, Subject};
use crate::pack::layout::{Extent, Tree};
use alloc::{rc::Rc, vec, vec::Vec};

struct Trie {
    front: Front,
    /// For each number of loads, the index bits of the lowest blocks, or 0 to store it flat.
    block_bits: [u32; MOST_LOADS + 1],
}

/// The trie's costs. This adds to the count of work.
pub fn front(machine: Machine, values: &[i64], work: &mut u64) -> Front {
    let extent = Extent::of(values);
    let counts = distinct_blocks(values, extent);
    *work += (8_000 + 7 * values.len() + 15 * counts.iter().sum::<usize>()) as u64;
    best(machine, extent, &counts).front
}

/// The trie itself. It may take a load more than asked, where [`front`] was a little hopeful.
pub fn tree(machine: Machine, values: Vec<i64>, loads: usize) -> Tree {
    let extent = Extent::of(&values);
    let flat = |values: Vec<i64>, loads| {
        let extent = Extent::of(&values);
        Tree::Flat(extent.cheapest(machine, loads).unwrap_or(extent.plain(machine)), values)
    };
    let step = match best(machine, extent, &distinct_blocks(&values, extent)).block_bits[loads] {
        0 => return flat(values, loads),
        bits => Share::blocks(bits),
    };
    let split = step.split(&Subject { values: &values, extent, machine });
    let [(_, numbers), (_, blocks)] = &split.parts[..] else { return flat(values, loads) };
    let for_blocks =
        Extent::of(blocks).front(machine).share(&front(machine, numbers, &mut 0), loads);
    Tree::split(Rc::new(step), split, |n, part| match n {
        0 => tree(machine, part, loads - for_blocks),
        _ => flat(part, for_blocks),
    })
}

fn best(machine: Machine, extent: Extent, counts: &[usize]) -> Trie {
    // Level 0 is the table, and each level above it numbers blocks of twice the size.
    let level = |level: usize| match level {
        0 => extent,
        _ => Extent::of_numbers(extent.len.div_ceil(1 << level), counts[level]),
    };
    let mut tries: Vec<Trie> = Vec::new();
    for lower in (0..counts.len()).rev() {
        let extent = level(lower);
        let mut trie = Trie { front: extent.front(machine), block_bits: [0; MOST_LOADS + 1] };
        for (upper, above) in (lower + 1..).zip(tries.iter().rev()) {
            let bits = (upper - lower) as u32;
            let kept = counts[upper] << bits;
            if kept >= extent.len {
                continue;
            }
            let blocks = extent.with_len(kept).front(machine);
            let code = Share::blocks(bits).code(machine, extent, counts[upper]);
            for loads in 0..=MOST_LOADS {
                let mut cost = blocks.0[0] + above.front.0[loads];
                if loads > 0 {
                    cost = cost.min(blocks.0[1] + above.front.0[loads - 1]);
                }
                if code + cost < trie.front.0[loads] {
                    (trie.front.0[loads], trie.block_bits[loads]) = (code + cost, bits);
                }
            }
        }
        tries.push(trie);
    }
    tries.swap_remove(counts.len() - 1)
}

/// How many distinct blocks there are of 2, 4, 8... entries, while some are alike. The count for
/// single entries comes first, and means nothing.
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
