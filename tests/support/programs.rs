//! Programs that run specimens in C and Rust.
//!
//! A program prints a checksum for each specimen, of its first values and of some other calls.

use super::{Dir, specimens::Specimen};
use gridlut::pack::{Format, Type};

/// `words`, each as `each` writes it, with commas between.
pub fn listed<T>(words: impl IntoIterator<Item = T>, each: impl Fn(T) -> String) -> String {
    words.into_iter().map(each).collect::<Vec<_>>().join(", ")
}

/// Writes a file for each specimen, and joins what `each` makes of them.
pub fn write_all(
    dir: &Dir,
    specimens: &[Specimen],
    (format, extension): (Format, &str),
    each: impl Fn(&Specimen) -> String,
) -> String {
    specimens.iter().for_each(|it| dir.write(&format!("{}.{extension}", it.name), it.text(format)));
    specimens.iter().map(each).collect()
}

/// Writes `specimens.h`, whose `run_all` passes each checksum to `report`.
pub fn write_c(dir: &Dir, specimens: &[Specimen]) {
    let includes =
        write_all(dir, specimens, (Format::C, "h"), |it| format!("#include \"{}.h\"\n", it.name));
    let run = |it @ Specimen { name, values, .. }: &Specimen| {
        let (len, bits) = (values.len(), it.type_bits());
        let add = |arguments: String| format!("sum = add(sum, (int64_t){name}({arguments}));\n");
        let inside = add(listed(it.arguments("/"), |at| format!("(uint{}_t)({at})", bits[0])));
        let beyond =
            it.beyond(&bits).into_iter().map(|call| add(listed(call, |at| format!("{at:#x}"))));
        format!(
            "sum = 0; for (at = 0; at < {len}; at++) {inside}{}report(sum);\n",
            beyond.collect::<String>()
        )
    };
    let runs: String = specimens.iter().map(run).collect();
    dir.write(
        "specimens.h",
        format!(
            "{includes}__attribute__((noinline)) static uint32_t add(uint32_t sum, int64_t value) {{
                return (sum * 33 + (uint32_t)value) * 33 + (uint32_t)((uint64_t)value >> 32); }}
            static void run_all(void (*report)(uint32_t)) {{ uint32_t sum; unsigned at;\n{runs}}}\n"
        ),
    );
}

/// Checks a program's output: a checksum on each line, in hexadecimal.
#[track_caller]
pub fn assert_checksums<'a>(
    specimens: &[Specimen],
    lines: impl Iterator<Item = &'a str>,
    bits: fn(&Specimen) -> Vec<u32>,
) {
    let printed: Vec<u32> =
        lines.map(|line| u32::from_str_radix(&line[..8], 16).unwrap()).collect();
    assert_eq!(printed.len(), specimens.len());
    for (specimen, printed) in specimens.iter().zip(printed) {
        assert_eq!(printed, specimen.checksum(&bits(specimen)), "{}", specimen.name);
    }
}

/// Compiles the specimens with `compiler`, and runs them.
#[track_caller]
pub fn assert_right_in_c(specimens: &[Specimen], compiler: &str) {
    let dir = Dir::new();
    write_c(&dir, specimens);
    let order = if compiler.contains("++") { "" } else { "-Wdeclaration-after-statement" };
    dir.run(&format!(
        "{compiler} {} {order} -I. -IROOT/tests/meter ROOT/tests/drivers/specimens.c -o all",
        super::STRICT_C
    ))
    .ok();
    assert_checksums(specimens, dir.run("./all").ok().lines(), Specimen::type_bits);
}

/// Overflow checks are on, since the build is not optimised.
#[track_caller]
pub fn assert_right_in_rust(specimens: &[Specimen], compiler: &str) {
    let dir = Dir::new();
    let modules =
        write_all(&dir, specimens, (Format::Rust, "rs"), |it| format!("pub mod {};\n", it.name));
    dir.write("lib.rs", format!("#![no_std]\n{modules}"));
    let run = |it @ Specimen { name, values, .. }: &Specimen| {
        let argument = |at: String| match it.index_type {
            Some(Type::Char) => format!("char::from_u32(({at}) as u32).unwrap()"),
            _ => format!("({at}) as _"),
        };
        let call = |arguments: String| format!("lib::{name}::{name}({arguments}) as i64");
        let inside = call(listed(it.arguments("/"), argument));
        let beyond = it.beyond(&it.type_bits());
        let beyond = listed(beyond, |all| call(listed(all, |at| argument(format!("{at}_u64")))));
        format!(
            "report((0..{}).map(|at: usize| {inside}).chain([{beyond}]).collect());\n",
            values.len()
        )
    };
    let report = r#"fn report(values: Vec<i64>) {
        let halves = values.into_iter().flat_map(|value| [value as u32, (value >> 32) as u32]);
        println!("{:08x}", halves.fold(0_u32, |sum, half| sum.wrapping_mul(33).wrapping_add(half)));
    }"#;
    dir.write(
        "all.rs",
        format!("{report} fn main() {{ {} }}", specimens.iter().map(run).collect::<String>()),
    );
    dir.run(&format!("{compiler} --edition 2024 -D warnings --crate-type lib lib.rs")).ok();
    dir.run("rustc --edition 2024 --extern lib=liblib.rlib all.rs").ok();
    assert_checksums(specimens, dir.run("./all").ok().lines(), Specimen::type_bits);
}
