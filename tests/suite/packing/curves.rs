//! An allowed error.

use super::{every_layout, lines, pack, size};
use crate::support::{random::Random, specimens};
use gridlut::pack::{Options, Table, Target};

#[test]
fn the_five_promises_hold_on_curves_steps_and_noise_and_nothing_grows() {
    let mut inexact = 0;
    for (seed, target) in (0..16).zip(Target::ALL.iter().copied().cycle()) {
        let (values, max_error) = specimens::rough_table(seed);
        let (table, exact) = (Table::new(values.clone()).unwrap(), Options::new().target(target));
        let options = exact.max_error(max_error);
        let layouts = every_layout(&table, options);
        assert!(
            size(&table.pack_with(options).unwrap()) <= size(&table.pack_with(exact).unwrap()),
            "seed {seed}"
        );

        let (least, greatest) = (values.iter().min().unwrap(), values.iter().max().unwrap());
        for packed in layouts {
            let said = packed.max_error();
            let results: Vec<i64> =
                (0..values.len() as u64).map(|index| packed.get(index) as i64).collect();
            let worst = results.iter().zip(&values).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert!(worst == said && worst <= max_error, "seed {seed}");
            assert!(
                results.iter().all(|result| (least..=greatest).contains(&result)),
                "seed {seed}"
            );
            assert_eq!((results[0], results.last()), (values[0], values.last()), "seed {seed}");
            assert!(results.is_sorted() || !values.is_sorted(), "seed {seed}");
            assert!(
                results.iter().rev().is_sorted() || !values.iter().rev().is_sorted(),
                "seed {seed}"
            );
            let keeps_zeros = results.iter().zip(&values).all(|(&a, &b)| (a == 0) == (b == 0));
            assert!(keeps_zeros || *least < 0, "seed {seed}");
            inexact += usize::from(worst > 0);
        }
    }
    assert!(inexact > 60, "{inexact}");
}

#[test]
fn a_curve_keeps_its_order_and_its_zeros_at_little_cost() {
    let gamma = |at: u32| (65_535.0 * (f64::from(at) / 4095.0).powf(2.2)).round() as i64;
    let options = Options::new().target(Target::CortexM0).max_error(8);
    for indices in [(0..4096).collect::<Vec<_>>(), (0..4096).rev().collect()] {
        let packed =
            Table::new(indices.into_iter().map(gamma)).unwrap().pack_with(options).unwrap();
        assert!(size(&packed) < 200, "{packed:?}");
    }
}

#[test]
fn the_order_holds_where_the_hot_indices_end() {
    let rising: Vec<i64> = (0..512).map(|at| 100 + at * at / 900).collect();
    for values in [rising.iter().rev().copied().collect(), rising] {
        let (table, is_rising) = (Table::new(values.clone()).unwrap(), values.is_sorted());
        for hot in [33, 101] {
            for packed in every_layout(&table, Options::new().hot(hot).max_error(6)) {
                let results = Vec::from_iter((0..512).map(|index| packed.get(index) as i64));
                assert_eq!(results[..hot], values[..hot]);
                assert!(results.is_sorted_by(|a, b| a == b || (a < b) == is_rising), "{packed:?}");
            }
        }
    }
}

#[test]
fn each_way_to_spend_the_error_is_found() {
    let found = |values: Vec<i64>, options: Options| {
        Table::new(values).unwrap().pack_with(options).unwrap()
    };
    let (random, on_m0) = (&mut Random(1), Options::new().target(Target::CortexM0));
    let noise =
        found((0..1024).map(|_| 1 + random.below(256) as i64).collect(), on_m0.max_error(8));
    assert!(noise.data_bytes() == 512 && noise.layout().starts_with("steps of 16"), "{noise:?}");
    let jitter = found(
        (0..2000).map(|at| 1 + at / 333 % 3 * 777 + random.below(3) as i64).collect(),
        on_m0.max_error(2),
    );
    assert!(size(&jitter) < 200, "{jitter:?}");

    let curve = |shape: fn(f64) -> f64| {
        (0..4096).map(|at| shape(f64::from(at) / 4096.0).round() as i64).collect()
    };
    let wave = found(curve(|x| 32_767.0 * (x * std::f64::consts::TAU).sin()), on_m0.max_error(1));
    assert!(size(&wave) <= 140 && wave.layout().contains("symmetry"), "{wave:?}");
    let clipped = found(curve(|x| (3000.0 * x * x).clamp(200.0, 2000.0)), on_m0.max_error(1));
    assert!(size(&clipped) <= 100 && clipped.layout().starts_with("only indices"), "{clipped:?}");
    let on_avr = Options::new().target(Target::Avr).max_error(1);

    // The knot past the end does not fit 16 bits, rising or falling.
    let full: Vec<i64> = curve(|x| 1.0 + 65_534.0 * (x * 4096.0 / 4095.0).powf(2.2));
    for values in [full.iter().map(|it| 65_536 - it).collect(), full] {
        let layouts = every_layout(&Table::new(values).unwrap(), on_avr);
        let is_plain = |it: &str| it.starts_with("interpolation") && it.ends_with("of 16 bits)");
        assert!(layouts.iter().any(|it| is_plain(it.layout())), "{layouts:?}");
    }
}

#[test]
#[cfg(unix)]
fn the_summary_and_the_heading_tell_the_error_of_the_compiled_look_up() {
    use crate::support::{Dir, STRICT_C};

    let dir = Dir::new();
    // Only one value needs more than a byte, and the result's type must not depend on it.
    let values: Vec<i64> = (0..900)
        .map(|n| if n == 450 { 256 } else { (255.4 * (f64::from(n) / 287.0).sin()) as i64 })
        .collect();
    dir.write("table.txt", lines(&values));
    let said = dir.run("gridlut pack table.txt --quick --max-error 3 -o near.h").err;
    let main = r#"int main(void) { uint16_t n; for (n = 0; n < 900; n++) printf("%d\n", look_up(n)); return 0; }"#;
    dir.write("main.c", format!("#include <stdio.h>\n#include \"near.h\"\n{main}\n"));
    dir.run(&format!("cc -std=c99 {STRICT_C} main.c -o main")).ok();
    let printed = dir.run("./main").ok();
    let errors: Vec<u64> = printed
        .lines()
        .zip(values)
        .map(|(line, value)| value.abs_diff(line.parse().unwrap()))
        .collect();
    let (worst, mean) = (errors.iter().max().unwrap(), errors.iter().sum::<u64>() as f64 / 900.0);
    assert!((1..=3).contains(worst));
    for text in [said, dir.read("near.h")] {
        assert!(
            text.replace("\n * ", " ")
                .contains(&format!("Error: {worst} at worst, and {mean:.3} on average.")),
            "{text}"
        );
        assert!(!text.to_lowercase().contains("exact"), "{text}");
    }
    assert!(
        dir.read("near.h").contains(" --max-error 3")
            && dir.read("near.h").contains("uint16_t look_up(")
    );

    let json = dir.run("gridlut pack table.txt --quick --max-error 3 --list --json").ok();
    let errors: Vec<usize> =
        json.lines().map(|line| super::after(line, r#""max_error":"#)).collect();
    assert!(errors[0] == 0 && matches!(errors.iter().max(), Some(1..=3)), "{json}");
}

#[test]
fn an_error_is_a_whole_number_and_not_for_ranges_or_bool() {
    let uses = [
        ("-1", "1 2"),
        ("0.5", "1 2"),
        ("1 --ranges", "1 2"),
        ("1 --type bool", "1 0"),
        ("1", "const bool t[] = {true, false};"),
    ];
    for (flags, table) in uses {
        let refused = pack(&format!("--max-error {flags}"), table);
        assert!(
            refused.code == Some(2) && refused.err.contains("--help"),
            "{flags}: {}",
            refused.err
        );
    }
    assert!(
        Table::from_ranges([(1..=3_u8, 9)])
            .unwrap()
            .pack_with(Options::new().max_error(1))
            .is_err()
    );
    let squares = lines((0..300).map(|n| n * n / 7));
    assert_eq!(pack("--max-error 0", &squares).ok(), pack("", &squares).ok());
}
