//! Stores values for only some of the indices, which are called the keys, behind a bitmap or a hash.
//!
//! In a table where one value is common, the keys are the exceptions to it. In one that has runs, they
//! are the last index of each run.

pub mod bitmap;
pub mod hash;
mod pilots;

use super::Steps;
use crate::pack::ir::{Expr, Signedness, index_bits};
use crate::pack::layout::Input;
use crate::pack::tuning::{BITS_FOR_AN_INDEX_X10, LONGEST_SPARSE_RUN, SAMPLE_FOR_THE_MODE};
use alloc::{rc::Rc, vec::Vec};

/// Some indices in rising order, and the value at each.
pub struct Keys {
    pub indices: Vec<u64>,
    pub values: Vec<i64>,
    pub others: Others,
    pub signedness: Signedness,
}

/// What an index that is no key gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Others {
    Value(i128),
    /// The index gives itself, plus this offset.
    Index(i64),
    /// The index gives the value of the next key.
    Next,
    Anything,
}

/// Where a step gets its keys.
#[derive(Clone)]
pub enum Source {
    /// The keys are those of the user's table.
    Given(Rc<Keys>),
    /// The keys are the entries that differ from what the other indices give. Listing them anew for
    /// each split keeps a search's memory small.
    Exceptions(Others),
}

/// The steps for a table in which most entries have one value, or are their own index plus a constant.
pub fn exceptions(input: &Input) -> Steps {
    let Some(others) = commonest(input) else { return Steps::new() };
    let (keys, len) = (Keys::exceptions(input.values, others), input.values.len());
    input.spend(len);
    if keys.indices.is_empty() || !are_scattered(&keys.indices) {
        return Steps::new();
    }
    let source = Source::Exceptions(others);
    let bitmaps = if pays(input, &keys) {
        bitmap::propose(&source, &keys.indices, len)
    } else {
        Steps::new()
    };
    // A hash stores each key, where a bitmap has a bit for every index.
    let are_few = 10 * keys.indices.len() * index_bits(len) as usize <= BITS_FOR_AN_INDEX_X10 * len;
    let hashes = if are_few { hash::propose(&source, &keys.indices) } else { Steps::new() };
    // The first bitmap and the first hash go before the variants of either.
    let mut steps: Vec<_> =
        hashes.into_iter().enumerate().chain(bitmaps.into_iter().enumerate()).collect();
    steps.sort_by_key(|&(place, _)| place > 0);
    steps.into_iter().map(|(_, step)| step).collect()
}

/// The steps for a table in which many entries are the same as the next.
pub fn runs(input: &Input) -> Steps {
    let keys = Keys::exceptions(input.values, Others::Next);
    input.spend(input.values.len());
    match keys.indices.len() > 2 && pays(input, &keys) {
        true => {
            bitmap::propose(&Source::Exceptions(Others::Next), &keys.indices, input.values.len())
        }
        false => Steps::new(),
    }
}

/// Whether the entries that a bitmap of `keys` leaves out have twice as many bits as the bitmap
/// does. With less to gain, a trie does as well.
fn pays(input: &Input, keys: &Keys) -> bool {
    let (len, bits) = (input.values.len(), input.statistics.spread_bits() as usize);
    10 * (len - keys.indices.len()) * bits > 2 * BITS_FOR_AN_INDEX_X10 * len
}

/// The rule that most entries of a sample follow, if several do.
fn commonest(&Input { values, statistics, .. }: &Input) -> Option<Others> {
    let sample = || (0..values.len()).step_by((values.len() / SAMPLE_FOR_THE_MODE) | 1);
    let mode = |mut sample: Vec<i64>| {
        sample.sort_unstable();
        let longest = sample.chunk_by(i64::eq).max_by_key(|run| run.len()).unwrap_or_default();
        (longest.len(), longest[0])
    };
    let (count, value) = mode(sample().map(|at| values[at]).collect());
    let offsets = statistics
        .has_headroom()
        .then(|| mode(sample().map(|at| values[at] - at as i64).collect()));
    match offsets {
        Some((more, offset)) if more > count => Some(Others::Index(offset)),
        _ => (count > 1).then_some(Others::Value(value.into())),
    }
}

impl Keys {
    /// The entries of a table of `values` that are not what `others` would give.
    fn exceptions(values: &[i64], others: Others) -> Self {
        let (mut indices, mut kept) = (Vec::new(), Vec::new());
        for (at, &value) in values.iter().enumerate() {
            let is_ordinary = match others {
                Others::Value(common) => value == common as i64,
                Others::Index(offset) => value == at as i64 + offset,
                Others::Next => values.get(at + 1) == Some(&value),
                Others::Anything => false,
            };
            if !is_ordinary {
                indices.push(at as u64);
                kept.push(value);
            }
        }
        Self { indices, values: kept, others, signedness: Signedness::Signed }
    }
}

/// Whether a bitmap or a hash may pay for `keys`, which rise. Long runs of them are best left to a trie.
pub fn are_scattered(keys: &[u64]) -> bool {
    let runs = 1 + keys.windows(2).filter(|pair| pair[0] + 1 < pair[1]).count();
    keys.len() < LONGEST_SPARSE_RUN * runs
}

impl Others {
    /// The result at an `index` that is no key, where a look-up must tell that from a key.
    fn at(self, index: &Expr) -> Option<Expr> {
        match self {
            Self::Value(value) => Some(value.into()),
            Self::Index(offset) => Some(index + offset),
            Self::Next | Self::Anything => None,
        }
    }

    fn are_tested(self) -> bool {
        matches!(self, Self::Value(_) | Self::Index(_))
    }
}

impl Source {
    fn keys(&self, input: &Input) -> Rc<Keys> {
        match self {
            Self::Given(keys) => keys.clone(),
            Self::Exceptions(others) => Rc::new(Keys::exceptions(input.values, *others)),
        }
    }
}
