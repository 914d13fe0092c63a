//! What a reviewer and a caller find in a generated file.

use super::{lines, pack};
use crate::support::{Dir, STRICT_C};

fn squares(len: u32) -> String {
    lines((0..len).map(|n| n * n / 7 + n % 3 * (n % 11)))
}

fn directives(header: &str) -> usize {
    header.lines().filter(|line| line.trim_start().starts_with('#')).count()
}

#[test]
fn each_storage_keeps_to_its_preprocessor_lines() {
    let wide = lines((0..40_u64).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ ((n * n) << 40)));
    for table in [squares(3000), wide, "1 0 0 1".into()] {
        for (storage, most) in [("plain", 6), ("progmem", 20), ("macros", 30)] {
            let header = pack(&format!("--storage {storage} --hot 2"), &table).ok();
            assert!(directives(&header) <= most, "{header}");
        }
    }
}

#[test]
fn progmem_is_for_an_avr_and_for_an_array_that_had_it() {
    let source = format!("const uint16_t t[] PROGMEM = {{{}}};", squares(300).replace('\n', ","));
    let is_in_flash = |flags, table: &str| pack(flags, table).ok().contains("PROGMEM");
    assert!(
        is_in_flash("--target avr", &squares(300)) && is_in_flash("--target cortex-m0", &source)
    );
    assert!(!is_in_flash("", &squares(300)) && !is_in_flash("--storage plain", &source));
    assert!(pack("--target avr --format rust", &squares(300)).err.contains("RAM"));
}

#[test]
fn with_a_header_all_callers_share_one_copy() {
    let dir = Dir::new();
    dir.write("t.txt", squares(200));
    dir.run("gridlut pack t.txt --quick --name square -o square.c --header square.h").ok();
    dir.write("other.c", "#include \"square.h\"\nint other(void) { return square(70); }\n");
    // An index past the end gives 0, and does not wrap round to entry 44.
    let main = "int other(void);\nint main(void) { return !(other() == 704 && square(14) == 34 && square(300) == 0); }";
    dir.write("main.c", format!("#include \"square.h\"\n{main}\n"));
    dir.run(&format!("cc {STRICT_C} -Wmissing-prototypes -c square.c")).ok();
    dir.run(&format!("cc {STRICT_C} main.c other.c square.o -o main")).ok();
    dir.run("./main").ok();
    assert!(!dir.read("square.h").contains("static"));
}

#[test]
fn the_extension_chooses_the_format() {
    let dir = Dir::new();
    dir.write("t.txt", squares(300));
    for (extension, mark) in
        [("h", "static inline"), ("rs", "const fn"), ("py", "def "), ("v", "module ")]
    {
        dir.run(&format!("gridlut pack t.txt --quick -o t.{extension}")).ok();
        assert!(dir.read(&format!("t.{extension}")).contains(mark));
    }
}

#[test]
fn a_rust_result_has_the_declared_type() {
    for declared in ["u32", "i64", "usize"] {
        let code = pack("--format rust", &format!("const T: [{declared}; 3] = [1, 2, 4];")).ok();
        assert!(
            code.contains(&format!(") -> {declared} {{")) && code.contains("#[inline]"),
            "{code}"
        );
    }
}

#[test]
fn the_c_file_includes_its_header_and_so_defines_an_enumeration_once() {
    let dir = Dir::new();
    dir.write("t.csv", "kind\nred\ngreen\n");
    dir.run("mkdir src include").ok();
    let flags = "--names --column kind --name kind -o src/kind.c --header include/kind.h";
    dir.run(&format!("gridlut pack t.csv --quick {flags}")).ok();
    assert!(dir.read("src/kind.c").contains("#include \"../include/kind.h\"\n"));
    let main = "int main(void) { return kind(1) != KIND_GREEN; }";
    dir.write("main.c", format!("#include \"include/kind.h\"\n#include \"src/kind.c\"\n{main}\n"));
    dir.run(&format!("cc {STRICT_C} -Wredundant-decls main.c -o main")).ok();
    dir.run("./main").ok();
}

#[test]
fn each_mark_for_flash_counts_as_progmem() {
    for declaration in [
        "const __flash uint8_t t[]",
        "const __memx uint8_t t[]",
        "const uint8_t t[] __attribute__((progmem))",
        "const uint8_t __attribute__((aligned(2), __progmem__)) t[]",
        "[[gnu::progmem]] const uint8_t t[]",
    ] {
        let code = pack("", &format!("{declaration} = {{9, 200, 4}};")).ok();
        assert!(
            code.contains("] LOOK_UP_PROGMEM = {") && code.contains("uint8_t look_up("),
            "{declaration}"
        );
    }
}

#[test]
fn a_file_for_an_avr_builds_on_a_pc_and_wants_arduinos_header_only_under_arduino() {
    let dir = Dir::new();
    let names =
        (0..400).map(|n| ["\"a\"", "\"b\"", "0"][n * n / 97 % 3]).collect::<Vec<_>>().join(",");
    dir.write("t.txt", squares(3000));
    dir.write("n.c", format!("const char *const t[] = {{{names}}};"));
    dir.run("gridlut pack t.txt --quick --target avr --name square -o square.h").ok();
    dir.run("gridlut pack n.c --quick --target avr --names --hot 4 --name word -o word.h").ok();
    assert!(directives(&dir.read("word.h")) <= 20);
    // A project's own stand-ins for the AVR's names may come later.
    let main = "#ifdef PROGMEM\n#error\n#endif\nint main(void) { return !(square(70) == 704 && *word(2) == 'a' && *word(10) == 'b' && !word(14)); }";
    dir.write("main.c", format!("#include \"square.h\"\n#include \"word.h\"\n{main}\n"));
    dir.run(&format!("cc {STRICT_C} -Wdeclaration-after-statement main.c -o main")).ok();
    dir.run("./main").ok();
    assert!(dir.run("cc -DARDUINO main.c").err.contains("Arduino.h"));
}

#[test]
fn no_const_is_for_rust() {
    let code = pack("--format rust --no-const", &squares(3000)).ok();
    assert!(
        code.contains("pub fn look_up(") && code.contains("fn read_") && !code.contains("const fn")
    );
    assert!(pack("--no-const", "1 2 3").err.contains("--no-const is for Rust, not c"));
}

#[test]
fn check_writes_nothing_and_names_each_file_that_is_not_fresh() {
    let dir = Dir::new();
    dir.write("t.txt", squares(200));
    let command = "gridlut pack t.txt --quick -o t.c --header include/t.h";
    let check = || dir.run(&format!("{command} --check"));
    let missing = check();
    assert!(
        missing.err.contains("t.c is missing") && missing.err.contains("include/t.h is missing")
    );
    assert!(missing.code == Some(1) && !dir.0.join("t.c").exists());

    dir.run("mkdir include").ok();
    dir.run(command).ok();
    let (code, header) = (dir.read("t.c"), dir.read("include/t.h"));
    dir.write("t.c", code.replace('\n', "\r\n"));
    assert_eq!(check().ok(), "");
    dir.run("gridlut pack --check t.txt --quick -o t.c --header include/t.h").ok();

    for edited in [
        format!("/* A licence. */\n{header}"),
        header.replace("unsigned", "int"),
        format!("{header}\n"),
    ] {
        dir.write("include/t.h", &edited);
        let stale = check();
        assert!(stale.code == Some(1) && stale.err.contains("include/t.h differs"), "{stale:?}");
        assert!(!stale.err.contains("t.c differs") && dir.read("include/t.h") == edited);
    }
    dir.write("include/t.h", header);
    dir.write("t.txt", squares(201));
    assert!(check().code == Some(1) && check().err.contains("t.c differs"));
    assert_eq!(dir.run("gridlut pack t.txt --check").code, Some(2));
}
