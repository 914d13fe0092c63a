//! Tables in compiled files. `tests/tools/compiled.rs` has those of real compilers.

mod elf;
mod survey;

use crate::support::{Ran, command, run};
use elf::{ARM, AVR, Machine, Variable, X86_64, archive, constant};

fn pack(flags: &str, file: &[u8]) -> Ran {
    run(&mut command(&format!("gridlut pack --quick {flags}")), file)
}

#[track_caller]
fn assert_says(flags: &str, file: &[u8], code: i32, words: &str) {
    let ran = pack(flags, file);
    assert!(ran.code == Some(code) && ran.err.contains(words), "{flags}: {}", ran.err);
}

#[test]
fn a_symbol_is_read_in_each_class_and_byte_order() {
    for (word, is_big_endian) in [(4, false), (4, true), (8, false), (8, true)] {
        let bytes =
            |value: i16| if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
        let table = constant("t", [300, -2, 7].map(bytes).concat());
        let object = Machine { word, is_big_endian, ..ARM }.object(&[constant("u", [1]), table]);
        let flags = "--type i16 --format python --target avr";
        assert_eq!(
            pack(&format!("--array t {flags}"), &object).ok(),
            pack(flags, b"300 -2 7").ok()
        );
    }
    let object = X86_64.object(&[constant("t", [0xFF; 8])]);
    assert_says("--type u64", &object, 0, "1 value from 18446744073709551615");
    assert_says("--type i12", &object, 0, "4 values from -1 to -1");
    assert_says("--type bool", &object, 2, "has 255 at index 0, which is no bool");
}

#[test]
fn the_target_is_the_nearest_to_the_files_machine() {
    let msp430 = Machine { number: 105, ..ARM };
    for (machine, flags, target, is_in_flash) in [
        (X86_64, "", "x86-64", false),
        (ARM, "", "cortex-m0", false),
        (AVR, "", "avr", true),
        (msp430, "", "avr", false),
        (ARM, "--target x86-64", "x86-64", false),
        (ARM, "--format verilog", "ice40", false),
    ] {
        let ran =
            pack(&format!("--type u8 {flags}"), &machine.object(&[constant("t", [9, 200, 4])]));
        assert!(ran.err.contains(&format!("\nOn {target}")), "{}", ran.err);
        assert_eq!(ran.ok().contains("PROGMEM"), is_in_flash, "{target}");
    }
}

#[test]
fn a_name_is_the_sources_unless_that_is_not_enough() {
    let first = X86_64.object(&[
        constant("lenfix.1", [1]),
        constant("_ZN1a4sineE", [2]),
        constant("t", [3]),
    ]);
    let second = X86_64.object(&[
        constant("lenfix.0", [1]),
        constant("_ZN1b4sineE", [4]),
        constant("t", [5]),
    ]);
    let third = X86_64.object(&[constant("u", [6]), constant("u.0", [7]), constant("t@1", [8])]);
    let file = archive(&[
        ("/", vec![0; 4]),
        ("//", b"a_member_with_a_long_name.o/\n".to_vec()),
        ("/0", first),
        ("#1/4", [&b"b.o\0"[..], &second].concat()),
        ("c.o/", third),
        ("stripped.o/", X86_64.object(&[])),
        ("notes.txt/", b"odd".to_vec()),
    ]);
    for (name, value) in [
        ("lenfix", 1),
        ("a::sine", 2),
        ("_ZN1b4sineE", 4),
        ("t@1", 3),
        ("t@2", 5),
        ("u.0", 7),
        ("t@1@1", 8),
    ] {
        assert_says(
            &format!("--type u8 --array {name}"),
            &file,
            0,
            &format!("from {value} to {value}"),
        );
    }
    assert_says(
        "--type u8 --array u",
        &file,
        0,
        "to 6, of type u8.\nFor another table of that name, choose 'u.0'",
    );
    assert_says("--type u8 --array sine", &file, 2, "\n    _ZN1b4sineE (1 byte in b.o)");
    assert_says(
        "--type u8 --array t",
        &file,
        2,
        "\n    t@1 (1 byte in a_member_with_a_long_name.o)",
    );
    assert_says("--type u8 --array fix", &file, 2, "no data symbol is named 'fix'");
    assert_says("--type u8", &file, 2, "choose one with --array: 'lenfix', 'a::sine', 't@1'");
}

#[test]
fn what_is_no_constant_table_is_refused_with_the_cause() {
    let table = constant("t", [1, 2, 3, 4, 5, 6]);
    let in_section = |section| X86_64.object(&[Variable { section, ..table.clone() }]);
    let relocated = |at| X86_64.object(&[Variable { relocation: Some(at), ..table.clone() }]);
    let slim = X86_64.object(&[constant("__gnu_lto_slim", [0])]);
    for (flags, file, cause) in [
        ("--type u8", in_section(".data"), "is writable"),
        ("--type u8", in_section(".bss"), "is zero-filled"),
        ("--type u8", in_section(".data.rel.ro"), "holds addresses"),
        ("--type u8", relocated(0), "holds addresses"),
        ("--type u8", relocated(5), "holds addresses"),
        ("--type u32", in_section(".text"), "has 6 bytes, which is no multiple of the size of u32"),
        ("", in_section(".text"), "a symbol has no type"),
        ("--type u8 --key 1", in_section(".text"), "--key is not for a compiled file"),
        ("--type u8", X86_64.object(&[]), "is stripped"),
        ("--type u8", archive(&[("t.o/", slim)]), "<stdin>(t.o): this was built with -flto"),
        ("--type u8", b"BC\xC0\xDE5".to_vec(), "name the linked program"),
        ("--type u8", b"\xCF\xFA\xED\xFE\x07".to_vec(), "this is Mach-O"),
        ("--type u8", b"MZ\x90\0".to_vec(), "this is PE"),
        ("--type u8", b"!<thin>\n".to_vec(), "a thin archive"),
    ] {
        assert_says(&format!("--array t {flags}"), &file, 2, cause);
    }
    for file in [relocated(6), in_section(".data.rodata"), in_section(".data.progmem")] {
        assert_says("--type u8", &file, 0, "6 values");
    }
    assert_says("--names --key row", b"MZ\nZA\n", 0, "2 names");
}

#[test]
fn a_damaged_file_is_refused_and_never_a_panic() {
    let object = ARM.object(&[Variable { relocation: Some(9), ..constant("t", [1, 2]) }]);
    let file = archive(&[("t.o/", object.clone())]);
    for len in (4..object.len()).step_by(7) {
        assert_says("--type u8", &object[..len], 2, "this file is damaged");
    }
    for at in (8..file.len()).step_by(2) {
        let mut damaged = file.clone();
        damaged[at] ^= 0xFF;
        assert!(matches!(pack("--type u8", &damaged).code, Some(0 | 2)), "at {at}");
    }
}

#[test]
fn the_source_reader_names_this_way() {
    for source in [
        "const int t[] = {SCALE(1)};",
        "const int t[] = {1 + 2};",
        "const int t[] = {1,\n#if A\n2\n#endif\n};",
        "const int t[] = {(q15_t)1};",
        "const int t[] = VALUES;",
        "#if A\nint t[] = {1};\n#else\nint t[] = {2};\n#endif",
        "static T: [u8; 9] = make();",
    ] {
        assert_says("", source.as_bytes(), 2, "pack the compiled file");
    }
}
