//! Random expressions and packed tables, in every language's own tools.

use crate::support::specimens::{self, Specimen, assert_checksums, listed, write_all};
use crate::support::{Dir, STRICT_C};

fn all() -> Vec<Specimen> {
    specimens::expressions(300).into_iter().chain(specimens::packed_tables(100)).collect()
}

#[test]
#[ignore = "needs g++ and the undefined-behaviour sanitizer"]
fn c_has_no_undefined_behaviour() {
    let all = all();
    let sanitizers = "-fsanitize=undefined,address -fno-sanitize-recover=all";
    specimens::assert_right_in_c(&all, &format!("cc -std=c99 {sanitizers}"));
    specimens::assert_right_in_c(&all, "g++ -std=c++11 -O1 -x c++");
    specimens::assert_right_in_c(&all, "cc -std=c99 -DGRIDLUT_READ(at)=(at)[0]");
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn c_is_right_where_int_has_16_bits() {
    // When it optimises, avr-gcc 5.4 gets `((int64_t)x << 31 | 0xffffffff) >> 8` and its like wrong.
    let (expressions, tables) = (specimens::expressions(300), specimens::packed_tables(100));
    let plain = expressions.chunks(20).map(|some| (some, "-O0"));
    for (some, level) in plain.chain(tables.chunks(20).map(|some| (some, "-Os"))) {
        let dir = Dir::new();
        specimens::write_c(&dir, some);
        let flags = format!("-mmcu=atmega2560 {level} -std=c99 {STRICT_C} -I.");
        dir.run(&format!("avr-gcc {flags} ROOT/tests/drivers/specimens.c -o image")).ok();
        let uart = dir.run("timeout 120 simavr -m atmega2560 -f 16000000 image").err;
        assert_checksums(some, uart.split('=').skip(1), Specimen::type_bits);
    }
}

#[test]
#[ignore = "needs clippy"]
fn rust_is_right_and_packed_tables_are_clean_under_clippy() {
    specimens::assert_right_in_rust(&specimens::expressions(300), "rustc");
    specimens::assert_right_in_rust(
        &specimens::packed_tables(100),
        "clippy-driver -D clippy::pedantic",
    );
}

#[test]
#[ignore = "needs CPython, MicroPython, ruff and mypy"]
fn python_is_right_and_clean() {
    let (dir, all) = (Dir::new(), all());
    let runs = write_all(&dir, &all, ("python", "py"), |it @ Specimen { name, values, .. }| {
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
    assert look_up(*[-1 for _ in call]) == 0
    print('%08x' % total)\n";
    dir.write("all.py", format!("{report}{runs}"));
    for python in ["python3", "micropython -X heapsize=16M"] {
        let printed = dir.run(&format!("{python} all.py")).ok();
        assert_checksums(&all, printed.lines(), Specimen::type_bits);
    }
}

#[test]
#[ignore = "needs Icarus Verilog and Verilator"]
fn verilog_is_right_and_clean() {
    let (dir, all) = (Dir::new(), all());
    let tops = write_all(&dir, &all, ("verilog", "v"), |it| {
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
