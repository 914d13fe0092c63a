//! A packed look-up in the place of the array: its types, its heading, and its neighbours.

use crate::support::{Dir, GRIDLUT, STRICT_C, command, random::Random, run};
use std::{fs, path::Path};

fn pack(flags: &str, file: &str) -> String {
    run(&mut command(&format!("gridlut pack --quick --name t {flags}")), file).ok()
}

#[test]
fn the_signature_follows_the_declaration_and_the_flags() {
    for (flags, file, signature) in [
        ("", "int16_t t[] = {1, 2};", " int16_t t(unsigned index)"),
        ("", "const int t[] = {1, 2};", " int t(unsigned index)"),
        ("", "static T: [u32; 2] = [1, 2];", " uint32_t t(unsigned index)"),
        ("", "bool t[1][2] = {{1, 0}};", " bool t(unsigned row, unsigned column)"),
        ("", "uint8_t t[256] = {1, 2};", " uint8_t t(uint8_t index)"),
        ("", "MACRO(long) t[] = {1, 2};", " uint8_t t(unsigned index)"),
        ("--index-type u8", "1 2 4 9", " uint8_t t(uint8_t index)"),
        ("--type i8 --index-type usize", "long t[] = {1, 2};", " int8_t t(size_t index)"),
        ("--ranges", "uint16_t t[][2] = {{1, 2}};", " uint8_t t(uint32_t index)"),
        ("--key 1", "4294967296,1", " uint8_t t(uint64_t index)"),
        ("--format rust", "int16_t t[] = {1, 2};", "fn t(index: u8) -> i16"),
        ("--format rust", "static T: [u32; 3] = [1, 2, 3];", "fn t(index: u8) -> u32"),
        (
            "--format rust --ranges --type bool --index-type char",
            "1,2",
            "fn t(index: char) -> bool",
        ),
        ("--format python --type bool", "[[1], [0]]", "def t(row: int, column: int) -> bool"),
        (
            "--format verilog --ranges --type i16",
            "1,2",
            "[31:0] index,\n    output reg signed [15:0]",
        ),
    ] {
        let code = pack(flags, file);
        assert!(code.contains(signature), "{file}\n{code}");
    }
}

#[test]
fn the_heading_has_a_command_that_makes_the_file_again() {
    let dir = Dir::new();
    fs::create_dir(dir.0.join("tables")).unwrap();
    let makes_itself_again = |output: &str| {
        let code = dir.read(output);
        let line = code.lines().nth(1).unwrap().trim_start_matches([' ', '*', '#', '/']);
        assert!(["*/", "/*", "coding="].iter().all(|it| !line.contains(it)), "{line}");
        fs::remove_file(dir.0.join(output)).unwrap();
        let mut shell = command("/bin/sh -c");
        shell.arg(line).current_dir(&dir.0).env("PATH", Path::new(GRIDLUT).parent().unwrap());
        run(&mut shell, "").ok();
        assert_eq!(dir.read(output), code);
        line.to_owned()
    };
    for (file, text, output, flags) in [
        ("two.c", "short a[] = {1}, b[] = {-2, 3};", "t.h", vec!["--array", "b", "--hot", "1"]),
        (
            "-it's a coding=x*",
            "n,\"a*/b/*\"\n0,f\n1,ff",
            "tables/t.c",
            vec!["--column", "a*/b/*", "--radix", "16", "--type", "i16"],
        ),
        ("line\nbreak\\", "1 2\n5 9", "t.py", vec!["--ranges", "--max-loads", "1"]),
    ] {
        let file = format!("tables/{file}");
        dir.write(&file, text);
        run(command("gridlut pack -o").args([output, &file]).args(flags).current_dir(&dir.0), "")
            .ok();
        makes_itself_again(output);
    }
    dir.write("plain", "1 2 4 9");
    let mut absolute = command("gridlut pack -o t.rs");
    run(absolute.arg(dir.0.join("plain")).current_dir(&dir.0), "").ok();
    assert_eq!(makes_itself_again("t.rs"), "gridlut pack -o t.rs plain");
    assert!(!pack("", "1 2 4 9").contains("gridlut pack"));
}

#[test]
fn a_header_may_be_included_twice_and_its_namesake_may_not() {
    let dir = Dir::new();
    dir.write("a.h", pack("", "1 2 4"));
    dir.write("b.h", pack("", "1 2 5"));
    let compile = |second: &str| {
        dir.write("use.c", format!("#include \"a.h\"\n#include \"{second}.h\"\n"));
        dir.run(&format!("cc -std=c99 {STRICT_C} -fsyntax-only use.c"))
    };
    compile("a").ok();
    let ran = compile("b");
    assert!(ran.code == Some(1) && ran.err.contains("redefinition"), "{ran:?}");
}

#[test]
fn a_header_is_the_same_code_after_another_and_obeys_a_later_macro() {
    let (dir, mut random) = (Dir::new(), Random(1));
    let words: Vec<usize> = (0..99).map(|_| random.below(1 << 32)).collect();
    dir.write("t.h", pack("--storage macros", &format!("{words:?}")));
    dir.run("gridlut export fridge --format c -o other.h").ok();
    let assembly = |before: &str| {
        let function = "uint32_t at(uint8_t index) { return t(index); }";
        dir.write("use.c", format!("{before}\n#include \"t.h\"\n{function}\n"));
        let text = dir.run(&format!("cc -Os {STRICT_C} -Wundef -S -o - use.c")).ok();
        text.lines().filter(|line| !line.contains(".L")).collect::<String>()
    };
    assert_eq!(assembly("#include \"other.h\""), assembly(""));
    let later =
        "#include \"other.h\"\n#define GRIDLUT_PLACEMENT\n#define GRIDLUT_READ(at) fetch(at)";
    assert!(assembly(&format!("{later}\nuint8_t fetch(const uint8_t *);")).contains("fetch"));
}

#[test]
fn any_name_that_rust_allows_compiles() {
    let (dir, mut random) = (Dir::new(), Random(2));
    let words: Vec<usize> = (0..99).map(|_| random.below(1 << 11)).collect();
    dir.write("table", format!("{words:?}"));
    let mut modules = String::new();
    for (n, name) in
        "Some None Option Ok N byte bytes rest at index u16 usize core".split(' ').enumerate()
    {
        let code = dir.run(&format!("gridlut pack table --quick --format rust --name {name}")).ok();
        assert!(code.contains(&format!("fn {name}(")));
        modules += &format!("pub mod m{n} {{\n{code}}}\n");
    }
    dir.write("lib.rs", modules);
    dir.run("rustc --edition 2024 -D warnings --crate-type lib --emit metadata lib.rs").ok();
}
