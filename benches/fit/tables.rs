//! Made-up tables of many kinds and sizes. None is among those that the estimates are tested on.

use crate::random::Random;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// A list of no more than 2^`most_bits` entries.
pub fn made_up(seed: u64, most_bits: usize) -> Vec<i64> {
    let random = &mut Random(seed);
    let kind = seed % 12;
    let index_bits = 5 + random
        .below(if matches!(kind, 5 | 6 | 11) { most_bits } else { most_bits.min(14) } - 4);
    let len =
        if random.below(3) > 0 { 1 << index_bits } else { (3 << index_bits) / 5 + random.below(9) };
    let widths: &[usize] = if most_bits < 16 {
        &[4, 6, 8, 10, 12, 14]
    } else {
        &[3, 6, 7, 8, 8, 10, 12, 15, 16, 16, 20, 24, 31, 40, 48, 63, 63]
    };
    let bits = widths[random.below(widths.len())];
    let wide = |_| (random.below(1 << 32) << 31 ^ random.below(1 << 31)) as i64 >> (63 - bits);
    let few: Vec<i64> = (0..64).map(wide).collect();
    let (height, bend) =
        (((1_u64 << bits.min(42)) - 1) as f64, 0.3 + random.below(30) as f64 / 10.0);
    let curve = |shape: &dyn Fn(f64) -> f64| {
        (0..len).map(|at| (height * shape(at as f64 / len as f64)).round() as i64).collect()
    };
    let cut = 2 + random.below(4);
    let mixed = |at: usize, bound: usize| Random(seed ^ (at as u64) << 8).below(bound);
    match kind {
        0 => curve(&|x| x.powf(bend)),
        1 => curve(&|x| (x * TAU).sin() / 2.0),
        2 => curve(&|x| 1.0 / (1.0 + bend * x)),
        3 => curve(&|x| (4.0 * bend * (x - 0.4)).tanh() / 2.0),
        4 => curve(&|x| (x * TAU / 4.0).cos().powf(bend).min(0.9)),
        5 => runs(random, len, &[0, 1]),
        6 => runs(random, len, &few[..4 << (cut % 4)]),
        7 => (0..len)
            .map(|at| {
                (0..index_bits)
                    .filter(|bit| (at >> bit) & 1 == 1)
                    .fold(0, |all, bit| all ^ few[bit])
            })
            .collect(),
        8 => (0..len).map(|at| few[mixed(at >> cut, 64)] / 2 + few[at % (1 << cut)] / 2).collect(),
        9 => (0..len).map(|at| few[mixed(at & 0xF3B7, 1 << cut)]).collect(),
        10 => {
            (0..len).map(|at| few[mixed(at % (1 << cut) + 64 * mixed(at >> cut, 9), 64)]).collect()
        }
        _ => runs(random, len, &[0, 0, 0, 32, -1, 80])
            .into_iter()
            .zip(0..)
            .map(|(step, at)| step + at)
            .collect(),
    }
}

/// A few dozen keys of 12 to 31 bits, each with a byte.
pub fn scattered_keys(seed: u64) -> BTreeMap<usize, usize> {
    let random = &mut Random(seed);
    let (keys, bound) = (10 + random.below(80), 1 << (12 + random.below(20)));
    (0..keys).map(|_| (random.below(bound), random.below(256))).collect()
}

/// Up to some thousand keys with their values: close together, in pages, or scattered over up to 63 bits.
pub fn keyed(seed: u64) -> BTreeMap<u64, i64> {
    let random = &mut Random(seed);
    let count = 12 + random.below(30 << (seed % 7));
    let value_bits = [1, 4, 8, 8, 12, 16, 16, 24, 31][random.below(9)];
    let key_bits = [13, 16, 18, 21, 27, 32, 32, 36, 42, 52, 63, 63][random.below(12)];
    let mut wide =
        |bits: u32| ((random.below(1 << 32) << 31 | random.below(1 << 31)) >> (63 - bits)) as u64;
    let starts = [wide(key_bits), wide(key_bits), wide(key_bits)];
    let pair = |n: usize| {
        let key = match seed % 5 {
            0 => starts[0] / 2 + wide(count.ilog2() + 3),
            1 => starts[n % 3] / 2 + wide(count.ilog2() + 1),
            _ => wide(key_bits),
        };
        (key, wide(value_bits) as i64)
    };
    (0..count).map(pair).collect()
}

/// Runs of very different lengths, as a property of characters has.
fn runs(random: &mut Random, len: usize, choices: &[i64]) -> Vec<i64> {
    let mut values = Vec::new();
    while values.len() < len {
        let longest = 1 << random.below(len.ilog2() as usize - 3);
        let (run, value) = (1 + random.below(longest), choices[random.below(choices.len())]);
        values.extend(std::iter::repeat_n(value, run));
    }
    values.truncate(len);
    values
}
