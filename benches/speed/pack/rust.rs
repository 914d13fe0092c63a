//! In Rust, beside published crates on their own values. `benches/rivals` has the programs.

use super::heading;
use crate::meter::{loaded_bytes, output};
use std::path::Path;

const RIVALS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/rivals");
const BUILT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bench-rivals");

fn cargo(part: &str, line: &str) -> String {
    let words = ["env", &format!("PART={part}"), "cargo"].map(String::from);
    let flags = ["-q", "--release", "--target-dir", BUILT].into_iter().chain(line.split(' '));
    let (verb, flags) = (if part.is_empty() { "run" } else { "build" }, flags.map(String::from));
    output(Path::new(RIVALS), words.into_iter().chain([verb.into()]).chain(flags))
}

/// What the rival's look-up and gridlut's each add to a program.
fn bytes(contest: usize) -> [usize; 2] {
    let [theirs, ours, neither] = [0, 1, 2].map(|side| {
        cargo(&format!("{contest}{side}"), "--example size");
        loaded_bytes(Path::new(BUILT), "release/examples/size")
    });
    [theirs - neither, ours - neither]
}

pub fn run() {
    let (mut on_text, mut on_keys) = (String::new(), String::new());
    for (contest, line) in cargo("", "--example time").lines().enumerate() {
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
