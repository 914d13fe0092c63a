//! `gridlut pack`: its summary, its list, its targets and its limits.

use super::{after, lines, pack};
use crate::support::{Dir, STRICT_C, random::Random};

fn roots() -> String {
    lines((0..1024_u32).map(|n| (n << 6).isqrt()))
}

#[test]
fn the_command_writes_a_header_with_the_narrowest_types_and_a_summary() {
    let dir = Dir::new();
    let values: Vec<i64> = (0..300).map(|n| n * n / 3 - 200).collect();
    dir.write("table.txt", lines(&values));
    let ran = dir.run("gridlut pack table.txt --quick --name curve --max-loads 3 -o curve.h");
    assert!(ran.err.contains("\n300 entries: from 600 bytes to ") && ran.err.contains("Layout: "));
    assert!(ran.ok().is_empty() && dir.read("curve.h").contains("int16_t curve(unsigned index)"));
    let main = r#"int main(void) { uint16_t n; for (n = 0; n < 302; n++) printf("%d\n", curve(n)); return 0; }"#;
    dir.write("main.c", format!("#include <stdio.h>\n#include \"curve.h\"\n{main}\n"));
    dir.run(&format!("cc -std=c99 {STRICT_C} main.c -o main")).ok();
    assert_eq!(dir.run("./main").ok(), lines(values.iter().chain(&[0, 0])));
}

#[test]
fn the_array_is_written_unless_the_gain_is_beyond_doubt() {
    let mut random = Random(1);
    let mut noise = |len, bound| lines((0..len).map(|_| random.below(bound)));
    assert!(pack("", &noise(256, 256)).err.contains("the plain array of 256 bytes is written"));
    assert!(pack("--max-loads 0", &noise(20_000, 256)).err.contains("needs one load at least"));
    // Four bits an entry save 16 bytes of the first, and their code takes that back.
    for target in ["x86-64", "cortex-m0", "avr"] {
        let mut is_plain = |len| {
            pack(&format!("--target {target}"), &noise(len, 16))
                .err
                .contains("no layout is smaller")
        };
        assert!(is_plain(32) && is_plain(64) && !is_plain(256), "{target}");
    }
}

#[test]
fn the_list_trades_bytes_for_cycles_and_each_row_can_be_had() {
    let json = pack("--target avr --list --json --max-loads 3", &roots()).ok();
    let row = |line| {
        (
            after(line, r#""data_bytes":"#) + after(line, r#""code_bytes":"#),
            after(line, r#""cycles":"#),
        )
    };
    let rows: Vec<(usize, usize)> = json.lines().map(row).collect();
    assert!(json.starts_with(r#"{"loads":1,"data_bytes":1024,"code_bytes":"#), "{json}");
    assert!(rows.len() > 3 && rows.is_sorted_by(|a, b| a.0 > b.0 && a.1 < b.1), "{json}");
    assert!(!json.contains(r#""loads":4"#));
    assert_eq!(
        pack("--target avr --list --max-loads 3", &roots()).ok().lines().count(),
        rows.len() + 3
    );

    for &(bytes, cycles) in &rows[1..3] {
        for limit in [format!("--max-bytes {bytes}"), format!("--max-cycles {cycles}")] {
            let said = pack(&format!("--target avr --max-loads 3 {limit}"), &roots()).err;
            assert_eq!(
                (after(&said, "On avr that is about "), after(&said, " bytes and ")),
                (bytes, cycles)
            );
        }
    }
}

#[test]
fn a_limit_that_cannot_be_met_names_the_nearest_that_can() {
    for (flags, nearest) in [
        ("--max-bytes", "the smallest takes "),
        ("--max-bytes 600 --max-cycles", "the quickest takes "),
    ] {
        let with = |limit: usize| pack(&format!("--target avr {flags} {limit}"), &roots());
        let refused = with(0);
        assert_eq!((refused.code, &*refused.out), (Some(2), ""));
        let limit = after(&refused.err, nearest);
        assert_eq!((with(limit - 1).code, with(limit).code), (Some(2), Some(0)));
    }
}

#[test]
fn logic_has_no_memory_that_is_too_long_to_synthesise() {
    let mut random = Random(1);
    // As one memory, these would take few LUTs.
    let ranges = (0..200).map(|n| (n * 400 + random.below(300), random.below(3)));
    let rows = ranges.map(|(first, value)| format!("{first},{},{value}\n", first + 60));
    let code = pack("--ranges --format verilog", &rows.collect::<String>()).ok();
    let lasts: Vec<usize> = code.split("_rom [0:").skip(1).map(|rest| after(rest, "")).collect();
    assert!(!lasts.is_empty() && lasts.iter().all(|&last| last < 1 << 16), "{lasts:?}");
}

#[test]
fn logic_is_priced_in_luts_and_takes_no_other_limit() {
    assert!(pack("--format verilog", &roots()).err.contains("On ice40 that is about "));
    assert!(pack("--target ice40 --list --json", &roots()).ok().contains(r#","luts":"#));
    for flags in
        ["--format verilog --max-bytes 900", "--target ice40 --max-cycles 9", "--word-bits 32"]
    {
        let refused = pack(flags, "1 2 3");
        assert!(
            refused.code == Some(2) && refused.err.contains("--help"),
            "{flags}: {}",
            refused.err
        );
    }
}

#[test]
fn the_default_target_is_x86_64() {
    assert_eq!(pack("", &roots()).ok(), pack("--target x86-64", &roots()).ok());
}

#[test]
fn the_command_packs_with_only_what_a_build_script_can_use() {
    let found = Dir::new().run("grep -r internals ROOT/src/bin").ok();
    let is_allowed = |line: &str| line.contains("/export/") || line.contains("CWidths");
    assert!(found.lines().all(is_allowed), "{found}");
}

#[test]
fn pairs_and_ranges_are_compared_with_their_own_rows() {
    let ranges = pack("--ranges", "32,126,1\n4352,4447,2\n9000,9001,2\n12288,12288,3\n").err;
    assert!(
        ranges.contains("from 20 bytes in 4 ranges to") && !ranges.contains("12,289"),
        "{ranges}"
    );
    assert!(pack("--ranges", "32,126\n4352,4447\n").err.contains("from 8 bytes in 2 ranges to"));
    let pairs =
        pack("--key 1", "const struct { uint32_t a; int16_t b; } t[] = {{7, 1}, {9000, 2}};").err;
    assert!(pairs.contains("from 12 bytes in 2 pairs to"), "{pairs}");
}

#[test]
fn a_far_quicker_layout_of_nearly_the_same_size_is_offered_with_its_flag() {
    let mut offers = 0;
    for seed in 0..12 {
        let random = &mut crate::support::random::Random(seed);
        let table = lines((0..500 + 100 * seed).map(|_| random.below(100 << (seed % 2 * 8))));
        let first = pack("--target avr", &table).err;
        let Some((before, offer)) = first.split_once("Another layout takes ") else { continue };
        let [bytes, cycles] = [after(before, "that is about "), after(before, " bytes and ")];
        let flag = offer.split_once("give ").unwrap().1.trim_end().trim_end_matches('.');
        let second = pack(&format!("--target avr {flag}"), &table).err;
        let promised = [after(offer, ""), after(offer, "and only ")];
        assert_eq!(
            [after(&second, "that is about "), after(&second, " bytes and ")],
            promised,
            "{second}"
        );
        assert!(
            100 * promised[0] <= 115 * bytes
                && 2 * promised[1] <= cycles
                && !second.contains("Another")
        );
        offers += 1;
    }
    assert!((1..12).contains(&offers), "{offers}");
}
