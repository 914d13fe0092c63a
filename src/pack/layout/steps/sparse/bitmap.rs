//! A bitmap with ranks: a bit for each index, and a running count for each word of them.
//!
//! The count and the bits that are set in the word give a key's place among the values. A page table
//! passes over the stretches that have no keys.

use super::super::Steps;
use super::{Keys, Others, Source};
use crate::pack::ir::{Expr, Op, Range, Signedness, mask};
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::{BITMAPS, EMPTY_PAGES_IN, LONG_BITMAP};
use alloc::{format, rc::Rc, vec, vec::Vec};

struct Bitmap {
    source: Source,
    /// The number of indices.
    len: usize,
    /// The base-2 logarithm of the bits in a word, which are 16, 32 or 64.
    word_bits: u32,
    /// The base-2 logarithm of the words in a page, if there are pages.
    page_bits: Option<u32>,
}

/// The bitmaps that are worth trying for `keys`, which are those of `source` and lie below `len`.
pub fn propose(source: &Source, keys: &[u64], len: usize) -> Steps {
    let step = |(word_bits, page_bits)| {
        Rc::new(Bitmap { source: source.clone(), len, word_bits, page_bits }) as _
    };
    let has_empty_pages = |index_bits: u32| {
        let (pages, in_use) = (
            len.div_ceil(1 << index_bits),
            keys.chunk_by(|a, b| a >> index_bits == b >> index_bits),
        );
        in_use.count() + 1 + pages / EMPTY_PAGES_IN < pages
    };
    // An empty page has no rank of its own, so it cannot lie within a run.
    let may_have_pages = !matches!(source, Source::Exceptions(Others::Next));
    let may_pay = |&(word_bits, page_bits): &(u32, Option<u32>)| {
        page_bits.is_none_or(|page_bits| may_have_pages && has_empty_pages(word_bits + page_bits))
    };
    let mut shapes: Vec<_> = BITMAPS.into_iter().filter(may_pay).collect();
    // A long table may get only one try, and there the widest words save the most counts.
    shapes.sort_by_key(|&(word_bits, _)| len > LONG_BITMAP && word_bits < 6);
    shapes.into_iter().map(step).collect()
}

impl Step for Bitmap {
    fn split(&self, input: &Input) -> Option<Split> {
        let (&Self { len, word_bits, page_bits, .. }, keys) = (self, self.source.keys(input));
        let Keys { others, signedness, .. } = *keys;
        let mut words = vec![0_i64; len.div_ceil(1 << word_bits)];
        for &key in &keys.indices {
            words[key as usize >> word_bits] |= 1 << (key % (1 << word_bits));
        }
        input.spend(6 * words.len());
        let mut parts = Parts::default();
        let page = page_bits.map(|bits| (parts.add("page", paged(&mut words, 1 << bits)), bits));
        let running = |count: &mut i64, word: &i64| {
            *count += i64::from(word.count_ones());
            Some(*count)
        };
        let counts = words.iter().scan(0, running).collect();
        let (bitmap, count) = (parts.add("bitmap", words), parts.add("count", counts));
        // An index after the last key has a place too.
        let mut values = keys.values.clone();
        values.extend(keys.values.last().filter(|_| others != Others::Next));
        let (places, value) = (Range::below(values.len()), parts.add("value", values));

        let (name, meaning_of_a_bit) = match others {
            Others::Next => (
                "runs by a bitmap with ranks",
                "it is a key, which is the last of a run of one value",
            ),
            _ => ("a bitmap with ranks", "it is a key, which has a value of its own"),
        };
        let comment = format!(
            "In words of {} bits, a bit for each index says if {meaning_of_a_bit}.",
            1 << word_bits
        );
        let split = Split::new(name, comment, parts, move |index, read| {
            let mut word = index >> word_bits;
            if let Some((page, bits)) = page {
                word = read(page, &(&word >> bits)).join(&word.low(bits), bits);
            }
            let word = word.named("word_index");
            let bits =
                Signedness::of(Range::of([mask(1 << word_bits)])).decode(read(bitmap, &word));
            let onward = (bits >> index.low(word_bits)).named("bits_onward");
            let rank =
                (read(count, &word) - population(&onward, word_bits)).within(places).named("rank");
            let ranked =
                "The keys to the word's end, less those from here on, are the keys before it.";
            let value = signedness.decode(read(value, &rank.explained(ranked, &onward)));
            let Some(default) = others.at(index) else { return value };
            onward.low(1).named("is_a_key").if_equal(0, default, value)
        });
        Some(Split { unsigned_part: Some(bitmap), ..split })
    }
}

/// Leaves in `words` one empty page, and then each page that is not empty. Returns where each page
/// now is.
fn paged(words: &mut Vec<i64>, len: usize) -> Vec<i64> {
    words.resize(words.len().next_multiple_of(len), 0);
    let (mut kept, mut numbers) = (vec![0; len], Vec::new());
    for page in words.chunks(len) {
        let is_empty = page.iter().all(|&word| word == 0);
        numbers.push(if is_empty { 0 } else { (kept.len() / len) as i64 });
        kept.extend(page.iter().filter(|_| !is_empty));
    }
    *words = kept;
    numbers
}

/// The population count of a word of 2^`word_bits` bits, which is added up in ever wider fields.
fn population(word: &Expr, word_bits: u32) -> Expr {
    let all_ones = u64::MAX >> (64 - (1 << word_bits));
    let [odd_bits, low_pairs, low_nibbles] = [3, 5, 17].map(|divisor| all_ones / divisor);
    let natural = Range::of([0, all_ones]);
    let pairs = (word - ((word >> 1) & odd_bits)).within(natural).named("in_each_pair");
    let nibbles = ((&pairs & low_pairs) + ((&pairs >> 2) & low_pairs)).named("in_each_nibble");
    let bytes = ((&nibbles + (&nibbles >> 4)) & low_nibbles).named("in_each_byte");
    let sum = match word_bits {
        4 => (&bytes + (&bytes >> 8)).low(8),
        5 => bytes.binary(Op::WrappingMul32, 0x0101_0101.into()) >> 24,
        _ => bytes.binary(Op::WrappingMul64, (u64::MAX / 255).into()) >> 56,
    };
    sum.named("keys_onward")
}
