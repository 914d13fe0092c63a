//! Runs every `console` block of the README and the docs, and compares what it prints.

use crate::support::{Dir, GRIDLUT, ROOT, command, run};
use std::{env, fs, os::unix::fs::symlink, path::Path};

/// Times, runs and memory differ from run to run. They are in brackets at a summary's end.
fn steady(output: &str) -> Vec<&str> {
    let is_summary = |line: &str| line.starts_with("Checked ");
    output
        .lines()
        .map(|line| line.split(" (").next().filter(|_| is_summary(line)).unwrap_or(line))
        .collect()
}

#[test]
fn the_examples_print_what_they_show() {
    let dir = Dir::new();
    symlink(format!("{ROOT}/examples"), dir.0.join("examples")).unwrap();
    let path =
        format!("{}:{}", Path::new(GRIDLUT).parent().unwrap().display(), env::var("PATH").unwrap());
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());

    let mut examples = 0;
    for page in [Path::new(ROOT).join("README.md")].into_iter().chain(docs) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let line = line.replace("cargo run -q --release --", "gridlut");
            let mut shell = command("sh -c");
            let ran = run(
                shell.arg(format!("exec 2>&1; {line}")).current_dir(&dir.0).env("PATH", &path),
                "",
            );
            assert_eq!(steady(&ran.out), steady(shown), "{}: {line}", page.display());
            examples += 1;
        }
    }
    assert!(examples >= 8, "only {examples} examples were found");
}
