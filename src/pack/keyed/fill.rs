//! Makes a dense table of the keys. Where the entries between them do not matter, they are chosen so
//! that the other steps gain.

use super::Window;
use crate::pack::intern::{Interner, hash};
use crate::pack::ir::Otherwise;
use crate::pack::layout::steps::Steps;
use crate::pack::layout::steps::sparse::{Keys, Others};
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::{FILLED_BLOCKS, MOST_MERGES_TRIED};
use alloc::{rc::Rc, vec, vec::Vec};
use core::{cell::OnceCell, cmp::Reverse};

struct Fill {
    keys: Rc<Keys>,
    window: Window,
    filling: Filling,
    filled: OnceCell<Vec<i64>>,
}

#[derive(Clone, Copy)]
enum Filling {
    /// A gap takes what the table must give there.
    Default(Otherwise),
    /// A gap takes the least value, which is 0 in most tables.
    Least,
    /// A gap takes the value before it.
    Repeat,
    /// A gap takes whatever makes blocks alike: first the blocks of 2^`longest` entries, then
    /// shorter ones.
    Merge { longest: u32, shortest: u32 },
}

type Entry = Option<i64>;

pub fn propose(keys: &Rc<Keys>, window: Window) -> Steps {
    let merges = FILLED_BLOCKS.map(|(longest, shortest)| Filling::Merge { longest, shortest });
    let fillings = match keys.others {
        Others::Value(value) => vec![Filling::Default(Otherwise::Value(value))],
        Others::Index(_) => vec![Filling::Default(Otherwise::Index)],
        _ => [&[Filling::Repeat][..], &merges[..1], &[Filling::Least], &merges[1..]].concat(),
    };
    let step = |filling| {
        Rc::new(Fill { keys: keys.clone(), window, filling, filled: OnceCell::new() }) as _
    };
    fillings.into_iter().map(step).collect()
}

impl Step for Fill {
    fn split(&self, input: &Input) -> Option<Split> {
        let Keys { others, signedness, .. } = *self.keys;
        let (window, mut parts) = (self.window, Parts::default());
        let filled = parts.add("dense", self.filled.get_or_init(|| self.filled(input)).clone());
        input.spend(3 * window.len);
        let description =
            if others == Others::Anything { "the gaps filled" } else { "every index stored" };
        Some(Split::new(description, "", parts, move |index, read| {
            let value = signedness.decode(read(filled, &window.place(index)));
            match others {
                Others::Index(_) if window.start > 0 => index.if_less(window.start, index, value),
                _ => value,
            }
        }))
    }
}

impl Fill {
    fn filled(&self, input: &Input) -> Vec<i64> {
        let Window { start, len } = self.window;
        let mut entries: Vec<Entry> = vec![None; len];
        for (key, &value) in self.keys.indices.iter().zip(input.values) {
            entries[(key - start) as usize] = Some(value);
        }
        let least = input.statistics.min;
        let run = match self.filling {
            Filling::Default(default) => {
                let or_default =
                    |(entry, index): (Entry, u64)| entry.unwrap_or(default.at(index) as i64);
                return entries.into_iter().zip(start..=u64::MAX).map(or_default).collect();
            }
            Filling::Least => 1,
            Filling::Repeat => len,
            Filling::Merge { longest, shortest } => {
                for bits in (shortest..=longest).rev() {
                    merge_blocks(&mut entries, 1 << bits, input);
                }
                1 << shortest
            }
        };
        entries.chunks(run).flat_map(|run| repeated(run, least)).collect()
    }
}

/// The values of `run`, where each gap takes the value before it, or else the first after it, or
/// else `least`.
fn repeated(run: &[Entry], least: i64) -> impl Iterator<Item = i64> {
    let mut last = run.iter().flatten().next().copied().unwrap_or(least);
    run.iter().map(move |entry| {
        last = entry.unwrap_or(last);
        last
    })
}

/// Makes blocks alike that agree wherever both have entries. The fullest blocks choose first.
fn merge_blocks(entries: &mut [Entry], len: usize, input: &Input) {
    let (mut seen, mut distinct, mut numbers) = (Interner::new(), Vec::new(), Vec::new());
    for block in entries.chunks_exact(len) {
        let marked: Vec<i64> =
            block.iter().flat_map(|it| [it.is_some().into(), it.unwrap_or(0)]).collect();
        numbers.push(seen.number(hash(&marked)) as usize);
        if seen.len() > distinct.len() {
            distinct.push(block.to_vec());
        }
    }
    input.spend(10 * entries.len());

    let mut fullest_first: Vec<usize> = (0..distinct.len()).collect();
    fullest_first.sort_by_cached_key(|&number| Reverse(distinct[number].iter().flatten().count()));
    let (mut merged, mut homes): (Vec<Vec<Entry>>, _) = (Vec::new(), vec![None; distinct.len()]);
    for number in fullest_first {
        let known: Vec<(usize, i64)> =
            (0..len).filter_map(|at| Some((at, distinct[number][at]?))).collect();
        if known.is_empty() {
            continue;
        }
        let home = best_home(&known, &merged, input).unwrap_or(merged.len());
        merged.resize(merged.len().max(home + 1), vec![None; len]);
        known.into_iter().for_each(|(at, value)| merged[home][at] = Some(value));
        homes[number] = Some(home);
    }
    // An empty block follows the one before, which keeps the level above simple too.
    let mut home = 0;
    for (block, number) in entries.chunks_exact_mut(len).zip(numbers) {
        home = homes[number].unwrap_or(home);
        merged.get(home).into_iter().for_each(|merged| block.copy_from_slice(merged));
    }
}

/// Among the merged blocks that agree with the `known` entries, the one that has most of them
/// already.
fn best_home(known: &[(usize, i64)], merged: &[Vec<Entry>], input: &Input) -> Option<usize> {
    let agrees =
        |block: &[Entry]| known.iter().all(|&(at, value)| block[at].is_none_or(|it| it == value));
    let shared =
        |&home: &usize| known.iter().filter(|&&(at, _)| merged[home][at].is_some()).count();
    let tried = merged.len().saturating_sub(MOST_MERGES_TRIED)..merged.len();
    input.spend(12 * tried.len());
    tried.rev().filter(|&home| agrees(&merged[home])).max_by_key(shared)
}
