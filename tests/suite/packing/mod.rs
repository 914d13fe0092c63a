//! The packer as a library, and below it `gridlut pack`, the steps and an allowed error.

mod check;
mod command;
mod curves;
mod steps;

use crate::support::pack::ir::{Array, Expr, LookUp};
use crate::support::pack::{Options, Packed, Table, Target, Type, menu::Menu};
use crate::support::{Ran, answers, random::Random, run, specimens};

fn lines(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string() + "\n").collect()
}

fn pack(flags: &str, table: &str) -> Ran {
    run(&mut crate::support::command(&format!("gridlut pack --quick {flags}")), table)
}

fn size(packed: &Packed) -> usize {
    packed.luts().unwrap_or(packed.data_bytes() + packed.code_bytes())
}

/// All that the search found, each run at every index. The smallest is first.
fn every_layout(table: &Table, options: Options) -> Vec<Packed> {
    let candidates = Menu::new(table, options, &mut |_, _| {}).unwrap().candidates;
    candidates.into_iter().map(|it| Packed::new(it, table, options).unwrap()).collect()
}

#[test]
fn every_layout_is_right_on_every_target() {
    for (seed, target) in (100..140).zip(Target::ALL.into_iter().flat_map(|it| [it; 10]).cycle()) {
        let table = Table::new(specimens::table(seed)).unwrap();
        let layouts = every_layout(&table, Options::new().max_loads(64).target(target));
        assert!(layouts.is_sorted_by_key(size), "seed {seed}");
        assert!(layouts.last().unwrap().is_plain, "seed {seed}");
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
fn the_check_refuses_a_wrong_value_a_stray_read_and_an_overflow() {
    let (index, array) = (&Expr::index(), Array::new("array", 0, 3, 8));
    let fault = |expr: Expr, table: &[u8]| LookUp::new(&expr, table.into(), &[5, 6, 7]).err();
    assert_eq!(fault(array.at(index), &[5, 6, 7]), None);
    assert_eq!(fault(array.at(index), &[5, 6, 8]).unwrap(), "index 2 gives 8, not 7");
    assert_eq!(fault(array.at(index), &[5, 6]).unwrap(), "a read leaves the data");
    assert!(fault((((index + 5) << 62) * 9) & 0xFF, &[]).unwrap().contains("does not fit"));
    // These give the right values, but no language defines a shift by 64 bits, or by fewer than 0.
    assert_eq!(fault((Expr::from(0) >> (index * 31)) + index + 5, &[]), None);
    assert!(
        fault((Expr::from(0) >> (index * 32)) + index + 5, &[]).unwrap().contains("does not fit")
    );
    assert!(
        fault((Expr::from(0) >> (index - 1)) + index + 5, &[]).unwrap().contains("does not fit")
    );
}

#[test]
fn a_table_is_refused_if_it_is_empty_too_long_or_too_wide() {
    let refusal = |table: Result<Table, _>| table.map(drop).map_err(|error| format!("{error}"));
    assert_eq!(refusal(Table::new([0_u8; 0])), Err("the table is empty".into()));
    assert!(refusal(Table::new(0_u64..)).unwrap_err().contains("more than 2097152"));
    assert!(refusal(Table::new([1, u64::MAX])).unwrap_err().contains("at index 1"));
    let table = Table::new(specimens::table(20).repeat(99)).unwrap();
    assert!(table.pack_with(Options::new().word_bits(16)).is_err());
    assert!(table.pack().unwrap().rust("fn").is_err());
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
    assert!(refusal(Options::new().result_type(Type::Char)).contains("char is no type for"));
    assert!([0, 7, 301].into_iter().all(|columns| table.clone().with_columns(columns).is_err()));
    assert!(table.with_columns(20).unwrap().pack_with(Options::new().index_type(Type::U8)).is_ok());
    assert!(Table::from_ranges([(1..=3_u8, 1)]).unwrap().with_columns(2).is_err());
    assert!(Table::from_ranges([(1..=3_u8, 1), (3..=4, 2)]).is_err());
    assert!(Table::from_ranges([(0..=u32::MAX, 1)]).is_err());
}

#[test]
fn every_type_packs_at_both_ends_of_its_range() {
    for (seed, chosen) in (0..270).zip(Type::RESULTS.into_iter().cycle()) {
        let (random, range) = (&mut Random(seed), chosen.range());
        let spread = 1_i128 << random.below(range.bits() as usize + 1);
        let [ends, len] = [random.below(3), [1, 2, 5, 40, 130][random.below(5)]];
        let value = |(at, shaped): (usize, i64)| {
            let distance = if at < 2 { 0 } else { i128::from(shaped).rem_euclid(spread) };
            if [0, 1, at % 2][ends] == 0 { range.min + distance } else { range.max - distance }
        };
        let values =
            specimens::table(seed / 9).into_iter().cycle().take(len).enumerate().map(value);
        let table = Table::of_values(values).ok().unwrap();
        let options = Options::new().result_type(chosen).word_bits([64, 8, 32][random.below(3)]);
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
