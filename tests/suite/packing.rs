//! The search and its steps, and `gridlut pack`.

use crate::support::pack::layout::steps::{KINDS, Subject};
use crate::support::pack::{
    Options, Table, Type,
    cost::Machine,
    ir::{Array, Expr, LookUp},
    layout::Extent,
};
use crate::support::{Dir, STRICT_C, answers, command, random::Random, run, specimens};

fn lines(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string() + "\n").collect()
}

#[test]
fn each_step_alone_gives_back_its_table() {
    let mut tried = [0; KINDS.len()];
    for values in (0..120).map(specimens::table).filter(|values| values.len() < 800) {
        let machine = Machine::new(64).unwrap();
        let subject = Subject { values: &values, extent: Extent::of(&values), machine };
        for (propose, tried) in KINDS.iter().zip(&mut tried) {
            for step in propose(&subject, &mut 0).into_iter().step_by(3) {
                let (parts, mut table) = (step.split(&subject).parts, Vec::new());
                if !parts.is_empty() {
                    let mut store = |n: usize, index: &Expr| {
                        Array::append(&mut table, "part", 64, parts[n].1.iter().copied()).at(index)
                    };
                    let expr = step.join(&Expr::index(), &mut store);
                    let fault = LookUp::new(&expr, table, &values).err();
                    assert_eq!(fault, None, "{} on {values:?}", step.describe());
                    *tried += 1;
                }
            }
        }
    }
    assert!(tried.iter().all(|&tried| tried > 2), "{tried:?}");
}

#[test]
fn every_plan_is_right_and_more_loads_never_cost_more() {
    for seed in 100..200 {
        let table = Table::new(specimens::table(seed)).unwrap();
        let options = Options::new().max_loads(64).word_bits([64, 8, 32][seed as usize % 3]);
        let plans = table.plans(options, &mut |_, _| {}).unwrap();
        assert!(plans.is_sorted_by(|a, b| a.loads < b.loads && a.bytes() > b.bytes()));
        assert!(plans[0].loads <= 1);
        for plan in plans {
            let loads = plan.loads;
            assert!(table.check(plan, options).unwrap().loads() <= loads, "seed {seed}");
        }
    }
}

#[test]
fn the_check_refuses_a_wrong_value_a_stray_read_and_an_overflow() {
    let (index, array) = (&Expr::index(), Array::new("array", 0, 3, 8));
    let fault = |expr: Expr, table: &[u8]| LookUp::new(&expr, table.into(), &[5, 6, 7]).err();
    assert_eq!(fault(array.at(index), &[5, 6, 7]), None);
    assert_eq!(fault(array.at(index), &[5, 6, 8]).unwrap(), "index 2 gives 8, not 7");
    assert_eq!(fault(array.at(index), &[5, 6]).unwrap(), "a read leaves the table");
    assert!(fault((((index + 5) << 62) * 9) & 0xFF, &[]).unwrap().contains("does not fit"));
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
        for plan in table.plans(options, &mut |_, _| {}).unwrap() {
            assert_eq!(table.check(plan, options).err(), None, "seed {seed}");
        }
    }
}

#[test]
fn structure_is_found_and_the_result_is_always_the_same() {
    let size = |values: Vec<i64>| {
        let table = Table::new(values).unwrap();
        let packed = table.pack().unwrap();
        packed.data_bytes() + packed.code_bytes()
    };
    let of_puzzle = |name| answers(name).into_iter().map(i64::from).collect();
    assert!(size(of_puzzle("fridge")) <= 256 && size(of_puzzle("firenet")) <= 950);
    assert!(
        size((0..5000).map(|n| (9999.0 * (f64::from(n) / 3000.0).cos()).round() as i64).collect())
            <= 450
    );

    let roots = lines((0..3000_u32).map(u32::isqrt));
    let header = || run(&mut command("gridlut pack --quick"), &roots).ok();
    assert_eq!(header(), header());
}

#[test]
fn the_command_writes_a_header_with_the_narrowest_types_and_a_summary() {
    let dir = Dir::new();
    let values: Vec<i64> = (0..300).map(|n| n * n / 3 - 200).collect();
    dir.write("table.txt", lines(&values));
    let ran = dir.run("gridlut pack table.txt --quick --name curve --max-loads 3 -o curve.h");
    assert!(ran.err.contains("\n300 entries: from 600 bytes to ") && ran.err.contains("Layout: "));
    assert!(ran.ok().is_empty() && dir.read("curve.h").contains("int16_t curve(uint16_t index)"));
    let main = r#"int main(void) { uint16_t n; for (n = 0; n < 302; n++) printf("%d\n", curve(n)); return 0; }"#;
    dir.write("main.c", format!("#include <stdio.h>\n#include \"curve.h\"\n{main}\n"));
    dir.run(&format!("cc -ansi {STRICT_C} main.c -o main")).ok();
    assert_eq!(dir.run("./main").ok(), lines(values.iter().chain(&[0, 0])));
}

#[test]
fn noise_stays_a_plain_array_and_the_list_shows_the_trade() {
    let mut random = Random(1);
    let noise = lines((0..256).map(|_| random.below(256)));
    let pack = |flags: &str, table: &str| {
        run(&mut command(&format!("gridlut pack --quick {flags}")), table)
    };
    assert!(pack("", &noise).err.contains("nothing beats the plain array of 256 bytes"));
    let more_noise = lines((0..20_000).map(|_| random.below(256)));
    assert!(pack("--max-loads 0", &more_noise).err.contains("needs one load at least"));

    let roots = lines((0..4096_u32).map(u32::isqrt));
    let json = pack("--list --json --max-loads 3", &roots).ok();
    assert!(json.starts_with(r#"{"loads":"#) && json.contains(r#","code_bytes":"#), "{json}");
    assert!((2..=4).contains(&json.lines().count()) && !json.contains(r#""loads":4"#), "{json}");
    assert_eq!(pack("--list --max-loads 3", &roots).ok().lines().count(), json.lines().count() + 3);
}
