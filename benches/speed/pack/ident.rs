//! In Rust, beside the crate unicode-ident, on that crate's own two sets of characters.

use super::{HERE, heading};
use crate::measure::GRIDLUT;
use crate::meter::output;
use std::{fs, path::Path};

const MANIFEST: &str = r#"
[package]
name = "rivals"
edition = "2024"
[features]
packed = []
[dependencies]
unicode-ident = "1"
[workspace]
"#;

pub fn run() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-ident");
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), MANIFEST).unwrap();
    fs::copy(format!("{HERE}/ident_rivals.rs"), folder.join("src/main.rs")).unwrap();
    let run =
        |line: &str| output(folder, line.split(' ').map(|word| word.replace("gridlut", GRIDLUT)));
    let cargo = "cargo run -q --release --offline --target-dir built";
    run(cargo);

    heading(
        "`--max-bytes` for each set | unicode-ident | gridlut | unicode-ident, ns | gridlut, ns",
    );
    for limit in [5000, 3200, 2400] {
        for set in ["start", "rest"] {
            run(&format!(
                "gridlut pack {set}.txt --max-bytes {limit} --type bool --index-type char --format rust -o src/{set}.rs"
            ));
        }
        let times = run(&format!("{cargo} --features packed"));
        let symbols = run("nm --print-size --demangle --radix=d built/release/rivals");
        let bytes = |owner: &str| -> usize {
            let size = |line: &str| line.split(' ').nth(1)?.parse::<usize>().ok();
            symbols.lines().filter(|line| line.contains(owner)).filter_map(size).sum()
        };
        println!(
            "| {limit} | {} | {} | {} |",
            bytes("unicode_ident"),
            bytes("::packed::"),
            times.trim()
        );
    }
}
