//! `gridlut export`, as far as Rust and a C compiler can check it.

use crate::support::{
    Dir, STRICT_C, TABLE_BYTES, TABLES, answers, assert_all_answers, command, run,
};
use std::fs;

fn compile_c_driver(dir: &Dir) {
    let sources = "ROOT/tests/drivers/all.c ROOT/tests/drivers/another.c";
    dir.run(&format!("cc -std=c99 -O1 {STRICT_C} -I. {sources} -o all")).ok();
}

#[test]
fn c_headers_give_every_answer_from_several_files() {
    for table in TABLES {
        let dir = Dir::new();
        dir.export(table, "--format c --name look_up -o table.h");
        compile_c_driver(&dir);
        assert_all_answers(table.0, &dir.run("./all").ok());
    }
}

#[test]
fn a_flipped_bit_fails_the_c_self_test() {
    for &table in &TABLES[..TABLE_BYTES.len()] {
        let dir = Dir::new();
        dir.export(table, "--format c --name look_up -o table.h");
        // With the table writable, the driver can flip bits: every one, if the table is compact.
        let header = dir.read("table.h");
        dir.write("table.h", header.replace("static const uint8_t", "static uint8_t"));
        let declarators = header.lines().filter_map(|it| it.strip_prefix("static const uint8_t "));
        let arrays: Vec<&str> = declarators.map(|it| it.split('[').next().unwrap()).collect();
        assert!(!arrays.is_empty());
        for array in arrays {
            dir.run(&format!("cc -O2 -I. -DARRAY={array} ROOT/tests/drivers/flip.c -o flip")).ok();
            assert_eq!(dir.run("./flip").ok(), "whole: 1, unnoticed flips: 0\n");
        }
    }
}

#[test]
fn the_self_test_checks_the_answers_and_its_quick_form_does_not() {
    let dir = Dir::new();
    dir.export(TABLES[0], "--format c --name look_up -o table.h");
    dir.write("table.h", dir.read("table.h").replace("+ 2 - loss", "+ 3 - loss"));
    let main = "int main(void) { return 10 * look_up_selftest_table() + look_up_selftest(); }";
    dir.write("main.c", format!("#include \"table.h\"\n{main}\n"));
    dir.run(&format!("cc -ansi {STRICT_C} main.c -o main")).ok();
    assert_eq!(dir.run("./main").code, Some(10));
}

#[test]
fn an_old_c_program_needs_no_stdint() {
    let dir = Dir::new();
    dir.write("stdint.h", "#error there is no such header\n");
    for table in TABLES {
        dir.export(table, "--format c --main -o main.c");
        dir.run(&format!("cc -ansi {STRICT_C} -I. -fsyntax-only main.c")).ok();
    }
}

#[test]
fn the_packed_placement_is_right_on_every_board() {
    let dir = Dir::new();
    let header = dir.run("gridlut export firenet --table placement --format c").ok();
    assert!(header.contains("uint16_t gridlut_firenet_placement(uint16_t walls)"));
    dir.write("table.h", header.replace("gridlut_firenet_placement", "look_up"));
    compile_c_driver(&dir);
    assert_all_answers("placement", &dir.run("./all").ok());
}

#[test]
fn a_name_that_will_clash_gets_a_warning_and_is_still_taken() {
    let dir = Dir::new();
    for (format, names) in [("c", "sin exp gammaf index"), ("verilog", "int bit clk answer top")] {
        for name in names.split(' ') {
            let ran = dir.run(&format!("gridlut export firenet --format {format} --name {name}"));
            assert!(ran.err.contains(&format!("try --name {name}_lut")), "{}", ran.err);
            assert!(ran.ok().contains(&format!(" {name}")));
        }
        assert_eq!(
            dir.run(&format!("gridlut export firenet --format {format} --name sine")).err,
            ""
        );
    }
}

#[test]
fn a_descriptor_is_written_to_and_never_replaced() {
    let dir = Dir::new();
    let header = dir.run("gridlut export fridge --format c").ok();
    std::os::unix::fs::symlink("/dev/stdout", dir.0.join("link")).unwrap();
    for redirection in [
        "echo old >all; $0 /dev/stdout >>all; echo end >>all",
        "echo old >all; $0 link >>all; echo end >>all",
        "echo old >all; $0 /dev/fd/3 3>>all; echo end >>all",
        "{ echo old; $0 /dev/stdout; echo end; } >all",
    ] {
        let export = format!("{} export fridge --format c -o", crate::support::GRIDLUT);
        run(command("sh -c").args([redirection, &export]).current_dir(&dir.0), "").ok();
        assert!(dir.read("all") == format!("old\n{header}end\n"), "{redirection}");
    }
}

#[test]
fn c_programs_pass_verify_and_refuse_bad_input() {
    for table @ (puzzle, _) in TABLES {
        let dir = Dir::new();
        dir.export(table, "--format c --main -o main.c");
        dir.run(&format!("cc -ansi {STRICT_C} main.c -o main")).ok();
        let report =
            dir.run(&format!("gridlut verify {puzzle} --strict --batch 9999 -- ./main")).ok();
        assert!(report.starts_with("pass: right on all 6"), "{report}");
        for input in ["5\n.....\n", "2\n...\n..\n", "----\n--\n", "----------\n"] {
            assert_eq!(run(command("./main").current_dir(&dir.0), input).code, Some(2));
        }
    }
}

#[test]
fn rust_modules_give_every_answer_without_std() {
    for table in TABLES {
        let dir = Dir::new();
        dir.export(table, "--format rust --name LookUp -o table.rs");
        dir.write(
            "lib.rs",
            "#![no_std]\n//! A crate.\n#![deny(missing_docs)]\nmod table;\npub use table::*;",
        );
        dir.write(
            "all.rs",
            r#"fn main() { (0..=65535).for_each(|i| println!("{}", lib::LookUp(i))) }"#,
        );
        dir.run("rustc --edition 2024 -D warnings --crate-type lib lib.rs").ok();
        dir.run("rustc --edition 2024 --extern lib=liblib.rlib all.rs").ok();
        assert_all_answers(table.0, &dir.run("./all").ok());
    }
}

/// These readers follow `docs/embedding.md`, and nothing else.
#[test]
fn bare_tables_can_be_read_by_their_documentation() {
    let dir = Dir::new();
    for (table, len) in TABLES.into_iter().zip(TABLE_BYTES) {
        dir.export(table, "--format bin -o table");
        let t: Vec<usize> =
            fs::read(dir.0.join("table")).unwrap().into_iter().map(usize::from).collect();
        let word = |n: usize| t[2 * n] + 256 * t[2 * n + 1];
        let read = |i: usize| {
            let row = |r: usize| (i >> (4 * r)) & 15;
            match table {
                ("firenet", "flat") => (t[i / 2] >> (4 * (i % 2))) & 15,
                ("firenet", _) => {
                    let (a, b) = (t[row(0) + 16 * row(1)], t[row(3) + 16 * row(2)]);
                    let (low, high) = ((a / 4).min(b / 4), (a / 4).max(b / 4));
                    let p = high * (high + 1) / 2 + low;
                    (a % 4 + 1) + (b % 4 + 1) - ((t[256 + p / 4] >> (2 * (p % 4))) & 3)
                }
                (_, "flat") => word(i),
                _ => (0..4).fold(0, |answer, r| answer ^ word(16 * r + row(r))),
            }
        };
        assert_eq!(t.len(), len);
        assert!(
            (0..65_536).map(read).eq(answers(table.0).into_iter().map(usize::from)),
            "{table:?}"
        );
    }
}

#[test]
fn a_text_export_opens_with_the_command_that_makes_it() {
    let dir = Dir::new();
    for format in ["c --main", "rust", "python --name solve", "verilog"] {
        let text = dir.run(&format!("gridlut export firenet --format {format}")).ok();
        let [version, line] = [0, 1].map(|n| text.lines().nth(n).unwrap());
        let line = line.trim_start_matches([' ', '*', '#', '/']);
        assert!(version.contains(env!("CARGO_PKG_VERSION")));
        assert!(text.contains("504 bytes") && text.contains("bit 4r + c"));
        assert_eq!(dir.run(line).ok(), text);
    }
}

#[test]
fn a_name_must_be_valid_in_its_language() {
    let dir = Dir::new();
    for (format, refused) in [
        ("c", "class"),
        ("c", "_Lut"),
        ("c", "uint8_t"),
        ("c", "main"),
        ("rust", "fn"),
        ("python", "def"),
        ("verilog", "wire"),
    ] {
        for name in [refused, "", "2nd", "a-b", "a;b", "é"] {
            let ran = dir.run(&format!("gridlut export fridge --format {format} --name={name}"));
            assert!(ran.code == Some(2) && ran.err.contains("not a valid name"), "{format} {name}");
        }
    }
    // Names that the generated code uses for its own locals, and other languages' keywords.
    for name in ["size", "index", "answer", "closed", "at", "low", "word", "crc", "def"] {
        dir.run(&format!("gridlut export fridge --format c --main --name {name} -o main.c")).ok();
        dir.run(&format!("cc -std=c99 {STRICT_C} -fsyntax-only main.c")).ok();
    }
}

#[test]
fn output_is_replaced_whole_or_not_at_all() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let dir = Dir::new();
    dir.write("table.h", "old");
    fs::set_permissions(dir.0.join("table.h"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("table.h", dir.0.join("link")).unwrap();

    let mut limited = command("sh -c");
    limited.arg(r#"trap '' XFSZ; ulimit -f 1; exec "$0" export firenet --format c -o link"#);
    let ran = run(limited.arg(crate::support::GRIDLUT).current_dir(&dir.0), "");
    assert!(ran.code == Some(2) && ran.err.contains("cannot write link"), "{ran:?}");
    assert_eq!((dir.read("table.h").as_str(), dir.0.read_dir().unwrap().count()), ("old", 2));

    dir.run("gridlut export firenet --format c -o link").ok();
    assert!(dir.read("table.h").contains("gridlut_firenet"));
    assert_eq!(dir.0.join("table.h").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
