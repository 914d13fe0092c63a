//! `gridlut verify` on a folder of sources, or on several that are named.

use crate::sources::c_source;
use crate::support::{Dir, GRIDLUT};
use std::fs;

/// The rows without their times, the reasons, and the last line.
fn parts(out: &str) -> (String, Vec<&str>, &str) {
    let (table, below) = out.split_once("\n\n").unwrap();
    let without_time = |row: &str| {
        let words = row.split_whitespace().take_while(|word| word.parse::<f32>().is_err());
        words.collect::<Vec<_>>().join(" ")
    };
    let rows: Vec<String> = table.lines().skip(1).map(without_time).collect();
    let reasons = below.lines().filter(|line| line.contains(": ")).collect();
    (rows.join("|"), reasons, below.lines().last().unwrap())
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn a_folder_gets_a_row_for_each_file_and_none_stops_the_rest() {
    let dir = Dir::new();
    assert_eq!(dir.run("gridlut verify firenet .").code, Some(2));
    dir.write("a.c", "oops");
    dir.write("b.c", c_source("hang"));
    dir.write("c.c", c_source("corner"));
    dir.write("d.c", c_source(""));
    dir.write("._d.c", "oops");
    dir.write("notes.txt", "");
    let ran = dir.run("gridlut verify firenet --time-limit 0.3 .");
    let (rows, reasons, totals) = parts(&ran.out);
    let expected = "a.c compile-error|b.c time-limit .../.X./...|c.c wrong-answer an input of|d.c pass|notes.txt skipped";
    assert_eq!((ran.code, &*rows, totals), (Some(1), expected, "1 passed, 3 failed, 1 skipped"));
    assert!(reasons[0].starts_with("a.c:1:") && reasons[0].contains("error"), "{reasons:?}");
    assert_eq!(
        reasons[1..],
        ["b.c: it was still running after 0.3 s", "c.c: expected 1 blockhouse, got 2"]
    );
}

#[test]
fn several_sources_are_a_class_and_a_folder_of_folders_suggests_them() {
    let dir = Dir::new();
    for (student, fault) in [("ann", ""), ("bo", "crash")] {
        fs::create_dir_all(dir.0.join("class").join(student)).unwrap();
        dir.write(&format!("class/{student}/a.c"), c_source(fault));
    }
    let ran = dir.run("gridlut verify firenet class/");
    assert!(ran.code == Some(2) && ran.err.ends_with(" class/*/*.c\n"), "{ran:?}");

    let ran = dir.run("gridlut verify firenet --sample 30 class/ann/a.c class/bo gone.c");
    let (rows, reasons, totals) = parts(&ran.out);
    assert!(rows.starts_with("class/ann/a.c pass none in the sample|class/bo/a.c runtime-error"));
    assert!(rows.ends_with("(of the sample)|gone.c error"), "{rows}");
    assert!(reasons[0].contains("SIGSEGV") && reasons[0].ends_with(r": dying \x1b[2J<&>"));
    assert_eq!(
        (ran.code, totals),
        (Some(2), "1 passed, 1 failed, 0 skipped, 1 could not be tried")
    );

    let ran = dir.run("gridlut verify firenet --json --save saved class/bo/a.c ./class/ann/a.c");
    let sources = ran.out.lines().map(|line| line.split(r#""source":""#).nth(1).unwrap());
    assert!(sources.map(|rest| &rest[..11]).eq(["class/bo/a.", "./class/ann"]), "{ran:?}");
    assert!(ran.err.ends_with("\n1 passed, 1 failed, 0 skipped\n"), "{ran:?}");
    assert_eq!(dir.0.join("saved/class/bo/a.c").read_dir().unwrap().count(), 2);
}

#[test]
fn a_pattern_is_a_class_whatever_it_matches_first() {
    let dir = Dir::new();
    dir.run("mkdir -p class/zoe").ok();
    dir.write("script", format!("#!/bin/sh\nexec {GRIDLUT} firenet\n"));
    dir.write("class/bo.c", "oops");
    dir.write("class/cy.c", "oops");
    dir.write("class/zoe/a.c", "oops");
    dir.write("class/notes.txt", "");
    for line in
        ["ann.c class/bo.c class/notes.txt", "ann.c class/zoe", "a.out class/bo.c class/cy.c"]
    {
        dir.run(&format!("install -m 755 script class/{}", &line[..5])).ok();
        let ran = dir.run(&format!("gridlut verify firenet --sample 9 class/{line}"));
        assert!(ran.code == Some(1) && ran.out.contains("0 passed"), "{line}: {ran:?}");
    }
    for line in
        ["class/ann.c class/notes.txt", "-- class/ann.c class/bo.c", "class/a.out class/bo.c"]
    {
        dir.run(&format!("gridlut verify firenet --sample 9 {line}")).ok();
    }
}

#[test]
fn no_source_is_built_on_a_classmates_work() {
    let dir = Dir::new();
    dir.write("ann.c", c_source(""));
    dir.write("bo.c", "#include \"ann.c\"\n");
    dir.write("cy.rs", "pub fn main() {}");
    dir.write("di.rs", "mod cy;\nfn main() { cy::main() }");
    let (rows, ..) = parts(&dir.run("gridlut verify firenet --sample 9 ann.c bo.c di.rs").out);
    assert!(rows.ends_with("|bo.c compile-error|di.rs compile-error"), "{rows}");
    dir.run("gridlut verify firenet --sample 9 bo.c").ok();
}
