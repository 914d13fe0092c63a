//! Records in every language's own tools.

use crate::support::records::sheets;
use crate::support::{Dir, STRICT_C};
use std::{env, fs};

#[test]
#[ignore = "needs g++, clippy and Rust 1.45"]
fn records_are_right_in_cpp_and_in_old_and_new_rust() {
    let old = format!("{}/rust-1.45/bin/rustc", env::var("GRIDLUT_COMPILERS").unwrap());
    for (sheet, storage) in
        sheets().into_iter().zip(["plain", "macros", "progmem"].into_iter().cycle())
    {
        let dir = Dir::new();
        sheet.pack(&dir, &format!("-o t.h --storage {storage}"));
        sheet.assert_right_in_c(
            &dir,
            "g++ -std=c++11 -fsanitize=undefined,address -fno-sanitize-recover=all",
            "",
        );
        sheet.pack(&dir, "-o t.rs");
        sheet.assert_right_in_rust(&dir, "clippy-driver -D clippy::pedantic");
        sheet.pack(&dir, "-o t.rs --no-const");
        sheet.assert_right_in_rust(&dir, &old);
    }
}

#[test]
#[ignore = "needs CPython, MicroPython, ruff and mypy"]
fn records_are_right_in_python() {
    for sheet in sheets() {
        let dir = Dir::new();
        sheet.pack(&dir, "-o t.py");
        for lint in ["ruff check", "ruff format --diff", "mypy --strict"] {
            dir.run(&format!("{lint} t.py")).ok();
        }
        dir.write(
            "main.py",
            format!(
                "from t import *\nfor at in [{}]: print(t_a(at), t_b(at), t_c(at))",
                sheet.listed()
            ),
        );
        for python in ["python3", "micropython"] {
            assert_eq!(dir.run(&format!("{python} main.py")).ok(), sheet.expected());
        }
    }
}

#[test]
#[ignore = "needs Icarus Verilog and Verilator"]
fn records_are_right_in_verilog() {
    for (sheet, bits) in sheets().into_iter().zip([10, 10, 32, 32, 64]) {
        let dir = Dir::new();
        let step = |at| {
            format!(
                "index = {bits}'d{at}; #1 clk = 1; #1 clk = 0; $display(\"%0d %0d %0d\", a.answer, b.answer, c.answer);\n"
            )
        };
        let modules =
            ["a", "b", "c"].map(|it| format!("t_{it} {it} (.clk(clk), .index(index));")).concat();
        let steps: String = sheet.indices().into_iter().map(step).collect();
        dir.write("top.v", format!("module top; reg clk = 0; reg [{}:0] index; {modules} initial begin {steps} end endmodule", bits - 1));
        sheet.pack(&dir, "-o shared.v --target cortex-m0");
        dir.run(&format!(
            "gridlut pack t.csv --quick --column all --name t -o apart.v {}",
            sheet.flags
        ))
        .ok();
        for file in ["shared.v", "apart.v"] {
            assert_eq!(dir.run(&format!("verilator --lint-only -Wno-MULTITOP {file}")).err, "");
            dir.run(&format!("iverilog -g2005 -o all top.v {file}")).ok();
            assert_eq!(dir.run("vvp -n all").ok(), sheet.expected());
        }
    }
}

#[test]
#[ignore = "needs g++, clang, avr-gcc and simavr"]
fn a_whole_element_is_right_in_cpp_and_in_an_avrs_flash() {
    let types = "#include <stdint.h>\nenum kind { LOW, HIGH };\n\
        struct note { enum kind kind; char letter; int pitch; unsigned loud : 2; long length; };\n\
        struct fixed { const short a; const enum kind b; };";
    let kind = |n: i64| ["LOW", "HIGH"][(n % 7 % 2) as usize];
    let note =
        |n| format!("{{{}, {}, {}, {}, {}}},", kind(n), 65 + n, 440 - 91 * n, n % 4, n * 99_991);
    let notes = Vec::from_iter((0..150).map(|n| note(n * n % 13))).concat();
    let dir = Dir::new();
    let arrays = format!(
        "static const struct note t[] = {{{notes}}};\nstatic const struct fixed u[] = {{{{-4, HIGH}}, {{9, LOW}}}};"
    );
    dir.write("arrays.h", format!("{types}\n{arrays}\n"));
    dir.write(
        "same.h",
        "#include \"arrays.h\"\n#include \"t.h\"\n#include \"u.h\"\nstatic int are_same(void) { unsigned n;
        for (n = 0; n < 150; n++) { const struct note a = t_at(n), b = t[n];
            if (a.kind != b.kind || a.letter != b.letter || a.pitch != b.pitch || a.loud != b.loud || a.length != b.length) return 0; }
        return u_at(0).a == u[0].a && u_at(0).b == HIGH && u_at(2).b == LOW; }\n",
    );
    dir.write("pc.cpp", "#include \"same.h\"\nint main() { return !are_same(); }\n");
    dir.write("avr.c", "#include \"uart.h\"\n#include \"same.h\"\nint main(void) { start(); print_hex((uint32_t)are_same()); stop(); }\n");
    for flags in ["", "--target avr --hot 3"] {
        for array in ["t", "u"] {
            dir.run(&format!("gridlut pack arrays.h --quick --array {array} --column all --names --name {array}_at -o {array}.h {flags}")).ok();
        }
        if flags.is_empty() {
            for compiler in ["g++", "clang++"] {
                dir.run(&format!("{compiler} -std=c++11 {STRICT_C} pc.cpp -o pc")).ok();
                dir.run("./pc").ok();
            }
        }
    }
    for chip in ["atmega328p", "atmega2560"] {
        dir.run(&format!(
            "avr-gcc -mmcu={chip} -Os -std=c99 -Wall -Werror -IROOT/tests/firmware avr.c -o image"
        ))
        .ok();
        assert!(
            dir.run(&format!("timeout 60 simavr -m {chip} -f 16000000 image"))
                .err
                .contains("=00000001")
        );
    }
}

#[test]
#[ignore = "needs Unicode's files"]
fn four_of_unicodes_properties_take_at_most_eight_tenths_together() {
    let dir = Dir::new();
    fs::copy("/usr/share/unicode/UnicodeData.txt", dir.0.join("data.txt")).unwrap();
    let bytes = |flags: String| {
        let summary =
            dir.run(&format!("gridlut pack data.txt --ucd --quick --target cortex-m0 {flags}")).err;
        let (before, after) = summary.rsplit_once(" of data and about ").unwrap();
        let number = |word: Option<&str>| word.unwrap().replace(',', "").parse::<usize>().unwrap();
        number(before.rsplit(' ').next()) + number(after.split(' ').next())
    };
    let columns = [(3, "Cn"), (4, "0"), (5, "L"), (10, "N")];
    let apart: usize = columns
        .iter()
        .map(|(field, default)| bytes(format!("--column {field} --default {default}")))
        .sum();
    let together = bytes("--column 3,4,5,10 --default Cn,0,L,N".into());
    println!("{together} against {apart}");
    assert!(10 * together <= 8 * apart);
}
