//! The packer as a library, and below it `gridlut pack`, the steps and an allowed error.

mod check;
#[cfg(unix)]
mod command;
mod curves;
#[cfg(unix)]
mod files;
mod keys;
#[cfg(unix)]
mod names;
#[cfg(unix)]
mod records;
mod steps;
#[cfg(unix)]
mod types;

use crate::support::specimens::{self, every_layout};
use crate::support::{Ran, answers, random::Random, run};
use gridlut::pack::internals::Range;
use gridlut::pack::{ErrorKind, Options, Packed, Table, Target, Type};

fn lines(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string() + "\n").collect()
}

fn pack(flags: &str, table: &str) -> Ran {
    run(&mut crate::support::command(&format!("gridlut pack --quick {flags}")), table)
}

fn size(packed: &Packed) -> usize {
    packed.estimate().size()
}

/// The number that follows `words`.
#[cfg(unix)]
fn after(text: &str, words: &str) -> usize {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("{words} in {text}")).1;
    let digits = rest.chars().take_while(|&c| c.is_ascii_digit() || c == ',');
    digits.filter(char::is_ascii_digit).collect::<String>().parse().unwrap()
}

#[test]
fn every_layout_is_right_on_every_target() {
    for (seed, target) in (100..140).zip(Target::ALL.iter().flat_map(|&it| [it; 10]).cycle()) {
        let table = Table::new(specimens::table(seed)).unwrap();
        let layouts = every_layout(&table, Options::new().max_loads(64).target(target));
        assert!(layouts.is_sorted_by_key(size), "seed {seed}");
        assert!(layouts.last().unwrap().is_plain(), "seed {seed}");
    }
}

#[test]
fn a_looser_limit_never_gives_a_worse_result() {
    let table = Table::new((0..1500_u32).map(|n| (n << 12).isqrt())).unwrap();
    let on_avr = Options::new().target(Target::Avr);
    let pack = |options| table.pack_with(options).unwrap();
    let by_loads = [1, 2, 4, 12].map(|most| (most, pack(on_avr.max_loads(most))));
    assert!(by_loads.iter().all(|(most, it)| it.loads() <= *most));
    assert!(by_loads.is_sorted_by(|(_, a), (_, b)| size(a) >= size(b)));
    let by_cycles = [20, 70, 300].map(|most| (most, pack(on_avr.max_cycles(most))));
    assert!(by_cycles.iter().all(|(most, it)| it.cycles() <= *most));
    assert!(by_cycles.is_sorted_by(|(_, a), (_, b)| size(a) > size(b)));
    let by_bytes = [900, 1800, 4000].map(|most| (most, pack(on_avr.max_bytes(most))));
    assert!(by_bytes.iter().all(|(most, it)| size(it) <= *most));
    assert!(by_bytes.is_sorted_by(|(_, a), (_, b)| a.cycles() > b.cycles()));
}

#[test]
fn with_no_limit_the_quickest_within_3_percent_of_the_smallest_is_taken() {
    let mut traded = 0;
    for seed in 0..20 {
        let (table, options) =
            (Table::new(specimens::table(seed)).unwrap(), Options::new().target(Target::Avr));
        let (best, all) = (table.pack_with(options).unwrap(), every_layout(&table, options));
        // Sizes are rounded up, so those at the very edge may fall on either side.
        let edge = size(&all[0]) * 103 / 100;
        assert!(size(&best) <= edge + 1, "seed {seed}");
        assert!(
            all.iter().all(|it| size(it) + 1 >= edge || it.cycles() >= best.cycles()),
            "seed {seed}"
        );
        traded += usize::from(size(&best) > size(&all[0]));
    }
    assert!(traded > 0);
}

#[test]
fn a_limit_that_cannot_be_met_carries_the_nearest_that_can() {
    let table = Table::new((0..1024_u32).map(|n| (n << 6).isqrt())).unwrap();
    let kind = |options| table.pack_with(options).unwrap_err().kind();
    let layouts = table.layouts(Options::new()).unwrap();
    let (quickest, smallest) = (&layouts[0], layouts.last().unwrap());
    assert_eq!(kind(Options::new().max_bytes(1)), ErrorKind::MaxBytes { nearest: size(smallest) });
    assert_eq!(
        kind(Options::new().max_cycles(0)),
        ErrorKind::MaxCycles { nearest: quickest.cycles() }
    );
    assert_eq!(kind(Options::new().index_type(Type::U8)), ErrorKind::InvalidOption);
    assert_eq!(("cortex-m0".parse(), "z80".parse::<Target>().ok()), (Ok(Target::CortexM0), None));
    let in_a_thread = std::thread::spawn({
        let packed = smallest.clone();
        move || packed.get(1023)
    });
    assert_eq!(in_a_thread.join().unwrap(), 255);
}

#[test]
fn what_an_avr_cannot_hold_is_refused_and_not_listed() {
    let (mut random, on_avr) = (Random(1), Options::new().target(Target::Avr));
    let mut noise = |bound| Table::new((0..40_000).map(|_| random.below(bound))).unwrap();
    assert_eq!(
        noise(256).pack_with(on_avr).unwrap_err().kind(),
        ErrorKind::TooLarge { nearest: 40_000 }
    );
    assert!(noise(16).layouts(on_avr).unwrap().iter().all(|it| it.data_bytes() < 1 << 15));
}

#[test]
fn hot_indices_take_one_load_and_their_array_counts() {
    let table = Table::new((0..9000_u32).map(|n| (n / 7).count_ones())).unwrap();
    let pack = |options: Options| table.pack_with(options.target(Target::Avr));
    let (cold, hot) = (pack(Options::new()).unwrap(), pack(Options::new().hot(512)).unwrap());
    assert!(hot.data_bytes() > 512 && 2 * hot.cycles() < cold.cycles(), "{hot:?}");
    assert!(hot.estimate().cold_cycles.unwrap() > hot.cycles());
    assert!((0..9000).all(|index| hot.get(index) == cold.get(index)));
    assert!(pack(Options::new().hot(4096).max_bytes(4000)).is_err());
}

#[test]
fn a_table_is_refused_if_it_is_empty_too_long_or_too_wide() {
    let refusal = |table: Result<Table, _>| table.map(drop).map_err(|error| format!("{error}"));
    assert_eq!(refusal(Table::new([0_u8; 0])), Err("the table is empty".into()));
    assert!(refusal(Table::new(0_u64..)).unwrap_err().contains("more than 2097152"));
    assert!(refusal(Table::new([1, u64::MAX])).unwrap_err().contains("at index 1"));
    assert!(Table::new([1]).unwrap().pack().unwrap().rust("fn").is_err());
}

#[test]
fn a_shape_or_a_type_that_does_not_suit_the_table_is_refused() {
    let table = Table::new(-1..299).unwrap();
    let refusal = |options| table.pack_with(options).unwrap_err().to_string();
    assert_eq!(
        refusal(Options::new().index_type(Type::U8)),
        "the index 299 does not fit the type u8"
    );
    assert_eq!(
        refusal(Options::new().result_type(Type::U64)),
        "the value -1 does not fit the type u64"
    );
    assert!(refusal(Options::new().index_type(Type::I64)).contains("i64 is no type for"));
    assert!(refusal(Options::new().result_type(Type::Usize)).contains("usize is no type for"));
    assert!([0, 7, 301].into_iter().all(|columns| table.clone().with_columns(columns).is_err()));
    assert!(table.with_columns(20).unwrap().pack_with(Options::new().index_type(Type::U8)).is_ok());
    assert!(Table::from_ranges([(1..=3_u8, 1)]).unwrap().with_columns(2).is_err());
    assert!(Table::from_ranges([(1..=3_u8, 1), (3..=4, 2)]).is_err());
    assert!(Table::from_ranges([(0..=u32::MAX, 1)]).is_err());
}

#[test]
fn every_type_packs_at_both_ends_of_its_range() {
    for (seed, chosen) in (0..270).zip(Type::RESULTS.into_iter().cycle()) {
        let ends = (0..=64).flat_map(|bits| [-1_i128 << bits, (1 << bits) - 1]);
        let (random, range) = (&mut Random(seed), Range::of(ends.filter(|&it| chosen.holds(it))));
        let spread = 1_i128 << random.below(range.bits() as usize + 1);
        let [ends, len] = [random.below(3), [1, 2, 5, 40, 130][random.below(5)]];
        let value = |(at, shaped): (usize, i64)| {
            let distance = if at < 2 { 0 } else { i128::from(shaped).rem_euclid(spread) };
            if [0, 1, at % 2][ends] == 0 { range.min + distance } else { range.max - distance }
        };
        let values =
            specimens::table(seed / 9).into_iter().cycle().take(len).enumerate().map(value);
        let table = if range.is_signed() {
            Table::new(values)
        } else {
            Table::from_u64(values.map(|it| it as u64))
        }
        .unwrap();
        let options = Options::new().result_type(chosen).target(Target::ALL[random.below(3)]);
        let max_error = if chosen == Type::Bool { 0 } else { [0, 1, u64::MAX][random.below(3)] };
        let layouts = every_layout(&table, options.max_error(max_error));
        assert!(layouts.iter().all(|it| it.max_error() <= max_error), "seed {seed}");
    }
}

#[test]
fn structure_is_found_and_the_result_is_always_the_same() {
    let size = |values: Vec<i64>| size(&Table::new(values).unwrap().pack().unwrap());
    let of_puzzle = |name| answers(name).into_iter().map(i64::from).collect();
    assert!(size(of_puzzle("fridge")) <= 256 && size(of_puzzle("firenet")) <= 950);
    assert!(
        size((0..5000).map(|n| (9999.0 * (f64::from(n) / 3000.0).cos()).round() as i64).collect())
            <= 450
    );

    let roots = lines((0..3000_u32).map(u32::isqrt));
    assert_eq!(pack("", &roots).ok(), pack("", &roots).ok());
}
