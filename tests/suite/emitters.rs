//! The emitters, on random expressions and packed tables, as far as Rust and `cc` can check them.

use crate::support::programs::{assert_right_in_c, assert_right_in_rust};
use crate::support::specimens::{expressions, keyed_tables, packed_tables};
use crate::support::{Dir, ROOT, TABLES};
use gridlut::pack::Format;
use std::{env, fs};

#[test]
fn c_and_rust_agree_with_the_evaluator() {
    let kinds = [expressions(60), packed_tables(20), keyed_tables(16)];
    let specimens: Vec<_> = kinds.into_iter().flatten().collect();
    assert_right_in_c(
        &specimens,
        "cc -std=c99 -DGRIDLUT_PLACEMENT= -DGRIDLUT_READ(at)=((uint8_t)*(at))",
    );
    assert_right_in_rust(&specimens, "rustc");
}

/// `tests/tools` runs these very texts. Here they are only held to what was run, so that a change
/// shows without Python or a simulator. After a change that passes there, set `BLESS=1` once.
#[test]
fn python_and_verilog_are_the_texts_that_were_run() {
    let dir = Dir::new();
    for (format, language) in [("python", Format::Python), ("verilog", Format::Verilog)] {
        let export = |(puzzle, layout)| {
            dir.run(&format!("gridlut export {puzzle} --layout {layout} --format {format}")).ok()
        };
        let specimens = expressions(12).into_iter().map(|specimen| specimen.text(language));
        let all: String = TABLES.into_iter().map(export).chain(specimens).collect();
        let (data, mut code): (Vec<&str>, Vec<&str>) =
            all.lines().partition(|line| line.contains("b\"") || line.contains("initial"));
        code.retain(|line| !line.is_empty() && !line.starts_with(['#', '/']));
        let sum =
            data.concat().bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(33) ^ u32::from(byte));
        let text = format!("{}\nThe data's checksum is {sum:08x}.\n", code.join("\n"));

        let path = format!("{ROOT}/tests/emitted/{format}.txt");
        if env::var_os("BLESS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert_eq!(text, fs::read_to_string(path).unwrap());
    }
}
