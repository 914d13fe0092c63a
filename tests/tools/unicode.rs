//! Unicode's own files, as Debian's `unicode-data` has them.

use crate::support::{Dir, GRIDLUT, command, run};
use std::{env, path::Path};

const FILES: &str = "/usr/share/unicode";

#[test]
#[ignore = "needs Python and unicode-data"]
fn each_file_is_right_at_every_code_point_or_is_refused() {
    let report = Dir::new().run(&format!("python3 ROOT/tests/tools/ucd.py {GRIDLUT} {FILES}")).ok();
    println!("{report}");
    for file in ["Scripts", "Blocks", "LineBreak", "DerivedAge", "GraphemeBreakProperty"] {
        assert!(report.contains(&format!("right {file}.txt")), "{file}");
    }
    assert!(report.contains("refused DerivedBidiClass.txt"));
}

#[test]
#[ignore = "needs unicode-data and clippy"]
fn the_example_crate_is_what_its_script_makes_and_passes_its_tests() {
    let dir = Dir::under(&env::temp_dir());
    dir.run("cp -r ROOT/examples/unicode-properties/. .").ok();
    let program = Path::new(GRIDLUT).parent().unwrap().display().to_string();
    let mut script = command(&format!("sh generate.sh {FILES}"));
    run(script.current_dir(&dir.0).env("PATH", program + ":" + &env::var("PATH").unwrap()), "")
        .ok();
    dir.run("diff -r src ROOT/examples/unicode-properties/src").ok();
    dir.run("cp ROOT/rustfmt.toml .").ok();
    dir.run("cargo fmt --check").ok();
    dir.run("cargo clippy --target-dir out --all-targets -- -D warnings").ok();
    assert!(dir.run("cargo test --target-dir out").ok().contains("1 passed"));
}
