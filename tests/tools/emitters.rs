//! Random expressions and packed tables, in every language's own tools.

use crate::support::programs::{self, assert_checksums, listed, write_all};
use crate::support::specimens::{self, Specimen};
use crate::support::{Dir, STRICT_C};
use gridlut::pack::Format;
use std::env;

fn tables() -> Vec<Specimen> {
    specimens::packed_tables(100).into_iter().chain(specimens::keyed_tables(80)).collect()
}

fn all() -> Vec<Specimen> {
    specimens::expressions(300).into_iter().chain(tables()).collect()
}

#[test]
#[ignore = "needs g++ and the undefined-behaviour sanitizer"]
fn c_has_no_undefined_behaviour() {
    let all = all();
    let sanitizers = "-fsanitize=undefined,address -fno-sanitize-recover=all";
    programs::assert_right_in_c(&all, &format!("cc -std=c99 {sanitizers}"));
    programs::assert_right_in_c(&all, "g++ -std=c++11 -O1 -DARDUINO -x c++");
    programs::assert_right_in_c(
        &all,
        "cc -std=c99 -DGRIDLUT_PLACEMENT= -DGRIDLUT_READ(at)=((uint8_t)*(at))",
    );
}

fn old(specimens: Vec<Specimen>) -> Vec<Specimen> {
    let as_old = |mut specimen: Specimen| {
        specimen.is_old = true;
        specimen
    };
    specimens.into_iter().map(as_old).collect()
}

#[test]
#[ignore = "needs clang, avr-gcc and arm-none-eabi-gcc"]
fn external_c_is_strict_c89() {
    let (dir, all) = (Dir::new(), old(all()));
    programs::assert_right_in_c(&all, "cc -std=c99 -fsanitize=undefined -fno-sanitize-recover=all");
    dir.write(
        "all.c",
        write_all(&dir, &all, (Format::C, "c"), |it| format!("#include \"{}.c\"\n", it.name)),
    );
    // clang's own header has `_Bool`, of which it warns, so it gets one as a C89 project would have.
    dir.write(
        "stdbool.h",
        "#ifndef bool\n#define bool unsigned char\n#define true 1\n#define false 0\n#endif\n",
    );
    for compiler in ["cc", "clang", "arm-none-eabi-gcc -ffreestanding", "avr-gcc -mmcu=atmega2560"]
    {
        let strict = "-std=c89 -pedantic-errors -Wall -Wextra -Werror -Wmissing-prototypes";
        // clang finds that some random expressions compare what cannot differ.
        let lenient = if compiler == "clang" { "-Wno-tautological-compare -I." } else { "" };
        dir.run(&format!("{compiler} {strict} {lenient} -fsyntax-only all.c")).ok();
    }
}

#[test]
#[ignore = "needs gcc for s390x, and qemu"]
fn arrays_for_an_avrs_flash_are_right_on_a_big_endian_chip() {
    let (dir, tables) = (Dir::new(), tables());
    assert!(tables.iter().any(|it| it.text(Format::C).contains("halves[lower]")));
    programs::write_c(&dir, &tables);
    dir.run("s390x-linux-gnu-gcc -static -I. ROOT/tests/drivers/specimens.c -o all").ok();
    assert_checksums(&tables, dir.run("qemu-s390x all").ok().lines(), Specimen::type_bits);
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn c_is_right_where_int_has_16_bits() {
    // When it optimises, avr-gcc 5.4 gets `((int64_t)x << 31 | 0xffffffff) >> 8` and its like wrong.
    let (expressions, tables) = (specimens::expressions(300), tables());
    let plain = expressions.chunks(20).map(|some| (some, "-O0"));
    for (some, level) in plain.chain(tables.chunks(10).map(|some| (some, "-Os"))) {
        let dir = Dir::new();
        programs::write_c(&dir, some);
        // It also merges an array in flash with an equal one in RAM.
        let flags = format!("-mmcu=atmega2560 {level} -fno-ipa-icf -std=c99 {STRICT_C} -I.");
        dir.run(&format!("avr-gcc {flags} ROOT/tests/drivers/specimens.c -o image")).ok();
        let uart = dir.run("timeout 120 simavr -m atmega2560 -f 16000000 image").err;
        assert_checksums(some, uart.split('=').skip(1), Specimen::type_bits);
    }
}

#[test]
#[ignore = "needs clippy"]
fn rust_is_right_and_packed_tables_are_clean_under_clippy() {
    programs::assert_right_in_rust(&specimens::expressions(300), "rustc");
    programs::assert_right_in_rust(&tables(), "clippy-driver -D clippy::pedantic");
}

#[test]
#[ignore = "needs Rust 1.45"]
fn rust_builds_on_1_45_without_const_and_has_no_path_to_a_panic() {
    let (dir, tables) = (Dir::new(), old(tables()));
    let modules =
        write_all(&dir, &tables, (Format::Rust, "rs"), |it| format!("pub mod {};\n", it.name));
    dir.write("lib.rs", format!("#![no_std]\n{modules}"));
    let old = format!("{}/rust-1.45/bin/rustc", env::var("GRIDLUT_COMPILERS").unwrap());
    let check = |edition, file| {
        let flags = "-D warnings --crate-type lib --emit metadata";
        dir.run(&format!("{old} --edition {edition} {flags} {file}")).ok()
    };
    check(2015, "lib.rs");
    check(2018, "lib.rs");
    for table in [
        "firenet",
        "firenet --layout flat",
        "firenet --table placement",
        "fridge",
        "fridge --layout flat",
        "fridge --layout computed",
    ] {
        dir.run(&format!("gridlut export {table} --no-const -o export.rs")).ok();
        check(2018, "export.rs");
    }

    for Specimen { name, .. } in &tables {
        let file = format!("{name}.rs");
        assert!(!dir.read(&file).contains("unsafe"));
        dir.write(&file, dir.read(&file).replace("\n#[inline]", "\n#[no_mangle]"));
    }
    dir.run("rustc --edition 2021 -O --crate-type lib --emit asm lib.rs").ok();
    let assembly = dir.read("lib.s");
    assert!(tables.iter().all(|it| assembly.contains(&it.name)));
    assert!(!assembly.contains("panic") && !assembly.contains("index_len_fail"));
}

#[test]
#[ignore = "needs CPython, MicroPython, ruff and mypy"]
fn python_is_right_and_clean() {
    let (dir, all) = (Dir::new(), all());
    let runs =
        write_all(&dir, &all, (Format::Python, "py"), |it @ Specimen { name, values, .. }| {
            let inside =
                format!("[[{}] for at in range({})]", it.arguments("//").join(", "), values.len());
            format!(
                "report(__import__('{name}').{name}, {inside} + {:?})\n",
                it.beyond(&it.type_bits())
            )
        });
    for lint in ["ruff check", "ruff format --diff", "mypy --strict"] {
        dir.run(&format!("{lint} .")).ok();
    }
    let report = "def report(look_up, calls):
    total = 0
    for call in calls:
        total = ((total * 33 + look_up(*call)) * 33 + (look_up(*call) >> 32)) & 0xFFFFFFFF
    look_up(*[-1 for _ in call])
    print('%08x' % total)\n";
    dir.write("all.py", format!("{report}{runs}"));
    for python in ["python3", "micropython -X heapsize=16M"] {
        let printed = dir.run(&format!("{python} all.py")).ok();
        assert_checksums(&all, printed.lines(), Specimen::type_bits);
    }

    // The narrowest of numpy's integers is the first to overflow.
    let narrow = "[numpy.min_scalar_type(at).type(at) for at in call]";
    let report = report.replace("look_up(*call)", &format!("look_up(*{narrow})"));
    dir.write("all.py", format!("import numpy\n{report}{runs}"));
    assert_checksums(&all, dir.run("python3 -W error all.py").ok().lines(), Specimen::type_bits);
}

#[test]
#[ignore = "needs Icarus Verilog and Verilator"]
fn verilog_is_right_and_clean() {
    let (dir, all) = (Dir::new(), all());
    let tops = write_all(&dir, &all, (Format::Verilog, "v"), |it| {
        let ports = it.parameters().iter().zip(it.port_bits());
        let ports = listed(ports, |(port, bits)| format!(".{port}({port}[{}:0])", bits - 1));
        format!("{0} u_{0} (.clk(clk), {ports});\n", it.name)
    });
    let files: Vec<String> = all.iter().map(|it| format!("{}.v", it.name)).collect();
    let files = files.join(" ");
    // Some random expressions compare what cannot differ.
    let lint = "verilator --lint-only -Wno-MULTITOP";
    assert_eq!(dir.run(&format!("{lint} -Wno-UNSIGNED -Wno-CMPCONST {files}")).err, "");
    assert_eq!(dir.run(&format!("{lint} {}", &files[files.find("table").unwrap()..])).err, "");

    let lists = all.iter().map(|it @ Specimen { name, values, .. }| {
        let add = |arguments: String| {
            format!(
                "begin {{{}}} = {{{arguments}}}; #1 clk = 1; #1 clk = 0; value = u_{name}.answer;
                sum = (sum * 33 + value[31:0]) * 33 + value[63:32]; end\n",
                it.parameters().join(", ")
            )
        };
        let inside = add(listed(it.arguments("/"), |at| format!("{{32'd0, {}}}", at.replace("/ ", "/ 32'd").replace("% ", "% 32'd"))));
        let beyond = it.beyond(&it.port_bits()).into_iter();
        let beyond: String = beyond.map(|call| add(listed(call, |at| format!("64'd{at}")))).collect();
        let len = values.len();
        format!("sum = 0; for (at = 0; at < {len}; at = at + 1) {inside}{beyond}$display(\"%h\", sum);\n")
    });
    // Each module runs on a clock of its own, or the others would be simulated for nothing.
    let benches = tops.lines().zip(lists).enumerate().map(|(n, (top, list))| {
        format!(
            "module bench{n}; reg clk = 0; reg [31:0] at, sum; reg [63:0] index, row, column, value;
            {top} initial begin #{}; {list} end endmodule\n",
            n * 10_000
        )
    });
    dir.write("benches.v", benches.collect::<String>());
    dir.run(&format!("iverilog -g2005 -o all benches.v {files}")).ok();
    assert_checksums(&all, dir.run("vvp -n all").ok().lines(), Specimen::port_bits);
}
