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
        for (storage, most) in [("plain", 6), ("progmem", 16), ("macros", 30)] {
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
            code.contains("] PROGMEM = {") && code.contains("uint8_t look_up("),
            "{declaration}"
        );
    }
}
