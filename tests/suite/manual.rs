//! Runs every `console` block of the README and the docs, and compares what it prints.

use crate::support::{Dir, GRIDLUT, ROOT, command, run};
use std::{env, fs, os::unix::fs::symlink, path::Path};

/// Whether `line` is what the manual shows, where `[..]` stands for any text, such as a path.
fn is_as_shown(line: &str, shown: &str) -> bool {
    // Times, runs and memory differ from run to run. They are in brackets at a summary's end.
    if let (true, Some((counts, _))) = (shown.starts_with("Checked "), shown.split_once(" (")) {
        return line.starts_with(&format!("{counts} ("));
    }
    let Some((start, more)) = shown.split_once("[..]") else { return line == shown };
    let Some(rest) = line.strip_prefix(start) else { return false };
    (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|rest| is_as_shown(rest, more)))
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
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
            // A last line of just `[..]` stands for all the rest.
            let (printed, lines) = (ran.out.lines().count(), shown.lines().count());
            let is_same = (printed == lines || (printed > lines && shown.ends_with("\n[..]")))
                && ran.out.lines().zip(shown.lines()).all(|(line, shown)| is_as_shown(line, shown));
            assert!(is_same, "{}: {line}\n{}", page.display(), ran.out);
            examples += 1;
        }
    }
    assert!(examples >= 8, "only {examples} examples were found");
}
