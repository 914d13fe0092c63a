//! Each step by itself, and in the search.

use super::size;
use crate::support::{random::Random, specimens};
use gridlut::pack::internals::{
    Array, Class, Expr, Input, KINDS, LookUp, Operation, Split, fitted,
};
use gridlut::pack::{Options, Table, Target};
use std::cell::Cell;

/// The same number below `bound` for the same `key`, with no pattern among the keys.
fn noise(key: usize, bound: usize) -> i64 {
    Random(Random(key as u64).below(1 << 31) as u64).below(bound) as i64
}

/// What the layout must say, the size that it reaches, the entries, and each one's value.
type Made = (&'static str, usize, usize, fn(usize) -> i64);

const MADE_FOR_A_STEP: [Made; 22] = [
    ("only indices from 899", 260, 2048, |at| {
        if (900..1100).contains(&at) { noise(at, 256) } else { 7 }
    }),
    ("the default from index 300", 324, 2048, |at| if at < 300 { 1 + noise(at, 255) } else { 0 }),
    ("the index plus a difference", 260, 2048, |at| {
        at as i64 + if noise(at, 9) == 0 { 32 } else { 0 }
    }),
    ("only index bits 0x", 318, 4096, |at| noise(at & 0xB6D, 256)),
    ("mirror symmetry", 542, 1000, |at| noise(at.min(999 - at), 256)),
    ("point symmetry", 559, 1000, |at| {
        if at < 500 { noise(at, 256) } else { 255 - noise(999 - at, 256) }
    }),
    ("half-wave symmetry", 562, 1000, |at| {
        if at < 500 { noise(at, 256) } else { 255 - noise(at - 500, 256) }
    }),
    ("a period of 501", 545, 1002, |at| noise(at % 501, 256)),
    ("a common superstring of blocks of 32", 449, 4096, |at| {
        noise(noise(at / 32, 250) as usize + at % 32, 256)
    }),
    ("blocks of 16 (", 374, 2048, |at| noise(16 * noise(at / 16, 16) as usize + at % 16, 256)),
    (" plus a base", 236, 2048, |at| noise(at / 64, 30_000) + noise(99 + at % 64, 30_000)),
    (" XOR a base", 234, 2048, |at| noise(at / 64, 65_536) ^ noise(99 + at % 64, 65_536)),
    ("256 columns", 286, 4096, |at| noise(16 * noise(at % 256, 8) as usize + at / 256, 256)),
    ("a palette", 622, 1024, |at| noise(noise(at, 16) as usize, 1 << 30)),
    ("cut at bit 8", 1081, 1024, |at| {
        (noise(at.min(1023 - at), 256) << 8) + noise(5000 + at % 512, 256)
    }),
    ("piecewise linear, 128 entries", 99, 2048, |at| {
        noise(at / 128, 9999) + noise(99 + at / 128, 99) * (at % 128) as i64
    }),
    ("a bitmap with ranks", 1783, 2048, |at| {
        if noise(at, 3) == 0 { noise(9999 + at, 65_536) } else { 9 }
    }),
    ("a bitmap with ranks", 1404, 2048, |at| {
        if noise(at, 3) == 0 { noise(9999 + at, 2048) } else { at as i64 }
    }),
    (
        "a perfect hash",
        234,
        4096,
        |at| {
            if noise(at, 90) == 0 { noise(9999 + at, 65_536) } else { 9 }
        },
    ),
    ("runs by a bitmap", 1273, 2048, |at| {
        noise((0..=at).rfind(|&it| noise(it, 5) == 0).unwrap_or(0) + 9999, 65_536)
    }),
    ("5 columns in turn", 619, 2000, |at| {
        if at % 5 == 2 { noise(at, 256) } else { 50 * (at % 5) as i64 }
    }),
    ("piecewise", 164, 2048, |at| (20_000.0 * (at as f64 / 2000.0).sin()).round() as i64),
];

#[test]
fn each_step_alone_gives_back_its_table() {
    let mut tried = [0; KINDS.len()];
    let made = MADE_FOR_A_STEP.map(|(_, _, len, value)| (0..len).map(value).collect());
    for values in (0..90).map(specimens::table).filter(|values| values.len() < 800).chain(made) {
        let work = Cell::new(0);
        let input = Input::new(&values, None, &work);
        for (propose, tried) in KINDS.iter().zip(&mut tried) {
            for step in propose(&input).into_iter().step_by(3) {
                let Some(Split { description, parts, join, .. }) = step.split(&input) else {
                    continue;
                };
                let store = |(name, values): &(&str, Vec<i64>)| {
                    Array::new(
                        name,
                        64,
                        &values.iter().map(|&it| it.into()).collect::<Vec<_>>(),
                        false,
                    )
                };
                let arrays: Vec<_> = parts.0.iter().map(store).collect();
                let expr = join(&Expr::index(), &|part, at| arrays[part.place()].at(at));
                let results = LookUp::new(&expr, values.len()).measure().unwrap();
                assert!(
                    results.into_iter().eq(values.iter().map(|&it| it.into())),
                    "{description} on {values:?}"
                );
                *tried += 1;
            }
        }
    }
    assert!(tried.iter().all(|&tried| tried > 2), "{tried:?}");
}

/// The sizes are pinned to within a twentieth, since a new fit of the prices moves them a little.
#[test]
fn the_search_finds_each_step_on_a_table_made_for_it() {
    let mut faults = Vec::new();
    for (words, pinned, len, value) in MADE_FOR_A_STEP {
        let packed = Table::new((0..len).map(value))
            .unwrap()
            .pack_with(Options::new().target(Target::CortexM0))
            .unwrap();
        if !packed.layout().contains(words) || size(&packed).abs_diff(pinned) > pinned / 20 {
            faults.push(format!("{words}: {} bytes, by {}", size(&packed), packed.layout()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_quick_search_takes_the_index_out_of_a_long_mapping() {
    let capital = |at: usize| {
        at as i64 - if at < 70_000 && noise(at >> 6, 40) == 0 { noise(at >> 3, 3) * 16 } else { 0 }
    };
    assert!(size(&Table::new((0..300_000).map(capital)).unwrap().pack().unwrap()) < 700);
}

#[test]
fn a_quick_search_fits_a_long_curve_exactly() {
    let logarithm = |at: u32| (65_536.0 * (1.0 + f64::from(at) / 65_536.0).log2()).round() as i64;
    assert!(size(&Table::new((0..65_536).map(logarithm)).unwrap().pack().unwrap()) < 320);
}

#[test]
fn no_fitted_cost_falls_with_width() {
    for costs in [fitted::avr::costs, fitted::cortex_m0::costs, fitted::x86_64::costs] {
        for &class in Operation::ALL {
            let [sizes, times] = [costs(class).map(|it| it.0), costs(class).map(|it| it.1)];
            assert!(sizes.is_sorted() && times.is_sorted(), "{class:?}");
        }
        assert!(costs(Operation::Logic)[3].0 > 0);
    }
}
