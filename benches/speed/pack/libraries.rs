//! The tables in Debian's static libraries, beside packtab and xz.

use super::{HERE, heading};
use crate::measure::wall_seconds;
use crate::meter::output;
use std::path::Path;

const GRIDLUT: &str = env!("CARGO_BIN_EXE_gridlut");
const LIBRARIES: [&str; 7] = ["z", "jpeg", "mad", "opus", "pcre2-8", "utf8proc", "brotlienc"];
/// Smaller tables are left out.
const LEAST_BYTES: usize = 1024;

/// The number that a JSON object has for `key`.
fn member(object: &str, key: &str) -> usize {
    let rest = object.split_once(&format!("\"{key}\":")).unwrap().1;
    rest.split([',', '}']).next().unwrap().trim().parse().unwrap()
}

pub fn run() {
    heading("Library | Tables | Bytes | packtab | gridlut | xz | Survey, s");
    let (folder, mut totals) = (Path::new(env!("CARGO_TARGET_TMPDIR")), [0; 5]);
    for library in LIBRARIES {
        let (path, mut survey) =
            (format!("/usr/lib/x86_64-linux-gnu/lib{library}.a"), String::new());
        let seconds = wall_seconds(|| {
            survey = output(folder, [GRIDLUT, "survey", &path, "--target", "cortex-m0", "--json"])
        });
        let large = survey.lines().filter(|row| member(row, "bytes") >= LEAST_BYTES);
        let saving: usize =
            large.map(|row| member(row, "bytes") - member(row, "packed_bytes")).sum();

        let script = format!("{HERE}/library_rivals.py");
        let rivals = output(folder, ["python3", &script, &path, &LEAST_BYTES.to_string()]);
        let [tables, bytes, packtab, xz] =
            ["tables", "bytes", "packtab", "xz"].map(|key| member(&rivals, key));
        let row = [tables, bytes, packtab, bytes - saving, xz];
        totals.iter_mut().zip(row).for_each(|(total, figure)| *total += figure);
        println!(
            "| `lib{library}.a` | {} | {seconds:.1} |",
            row.map(|it| it.to_string()).join(" | ")
        );
    }
    println!("| All | {} | |", totals.map(|it| it.to_string()).join(" | "));
}
