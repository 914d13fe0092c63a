//! In Rust, beside published crates on their own values. `benches/rivals` has the programs.

use super::heading;
use crate::meter::{loaded_bytes, output};
use std::path::Path;

const RIVALS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/rivals");
const BUILT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bench-rivals");

/// `part` tells the example `size` which look-up to hold: a contest's number, and then a side's.
fn cargo(line: &str, part: &str) -> String {
    let line = format!("env PART={part} cargo {line} -q --release --target-dir");
    output(Path::new(RIVALS), line.split(' ').chain([BUILT]))
}

/// What the rival's look-up and gridlut's each add to a program.
fn bytes(contest: usize) -> [usize; 2] {
    let [theirs, ours, neither] = [0, 1, 2].map(|side| {
        cargo("build --example size", &format!("{contest}{side}"));
        loaded_bytes(Path::new(BUILT), "release/examples/size")
    });
    [theirs - neither, ours - neither]
}

pub fn run() {
    let (mut on_text, mut on_keys) = (String::new(), String::new());
    for (contest, line) in cargo("run --example time", "").lines().enumerate() {
        let (name, times) = line.split_once(' ').unwrap();
        let times: Vec<f64> = times.split(' ').map(|it| it.parse().unwrap()).collect();
        let cell = |it: &[f64]| format!("{:.2} / {:.2} = {:.2}", it[1], it[0], it[1] / it[0]);
        let cells: Vec<String> = times.chunks(2).map(cell).collect();
        let [theirs, ours] = bytes(contest);
        let share = ours as f64 / theirs as f64;
        let rows = if cells.len() > 1 { &mut on_text } else { &mut on_keys };
        *rows +=
            &format!("| `{name}` | {ours} / {theirs} = {share:.2} | {} |\n", cells.join(" | "));
    }
    println!("Each cell is gridlut's figure over the rival's.\n");
    heading("Crate | Bytes | ns, all ASCII | 1% outside | 10% | 100%");
    println!("{on_text}");
    heading("Beside rust-phf | Bytes | ns");
    print!("{on_keys}");
}
