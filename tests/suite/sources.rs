//! `gridlut verify` on a source file or a folder, in C and Rust.

use crate::support::{Dir, ROOT, command, run};
use std::fs;

/// `tests/solvers/solver.c` as a Fire Net solver that takes no arguments.
fn c_source(fault: &str) -> String {
    let call = format!(r#"char *words[] = {{"", "firenet", "{fault}"}}; return solve(3, words);"#);
    format!("#define main solve\n#include \"{ROOT}/tests/solvers/solver.c\"\n#undef main\n")
        + &format!("#ifdef ONLINE_JUDGE\nint main(void) {{ {call} }}\n#endif\n")
}

#[test]
fn a_source_is_built_and_run_elsewhere_and_its_line_reproduces() {
    let greedy = fs::read(format!("{ROOT}/examples/greedy.rs")).unwrap();
    for (name, source, output) in [
        ("-it's mine.c", c_source("high").into_bytes(), "5\n"),
        ("2 greedy.rs", [&greedy[..], b"// caf\xe9\n"].concat(), "6\n"),
    ] {
        let (dir, temp) = (Dir::new(), Dir::new());
        dir.write(name, source);
        let mut verify = command("gridlut verify firenet");
        let ran =
            run(verify.arg(format!("./{name}")).current_dir(&dir.0).env("TMPDIR", &temp.0), "");
        assert!(ran.out.starts_with("wrong-answer") && ran.err.contains("ONLINE_JUDGE"), "{ran:?}");

        let line = ran.out.lines().find_map(|line| line.strip_prefix("Reproduce: ")).unwrap();
        assert_eq!(run(command("sh -c").arg(line).env("TMPDIR", &temp.0), "").ok(), output);
        assert_eq!([&dir, &temp].map(|dir| dir.0.read_dir().unwrap().count()), [1, 0]);
    }
}

#[test]
fn each_job_has_a_folder_of_its_own() {
    let dir = Dir::new();
    dir.write("a.c", c_source("scratch"));
    let ran = dir.run("gridlut verify firenet --jobs 4 --batch 1 --sample 40 a.c");
    assert!(!ran.ok().contains("copies"));
}

#[test]
fn a_source_that_does_not_build_is_a_verdict_and_a_missing_compiler_is_not() {
    let dir = Dir::new();
    dir.write("bad.c", "int main(void) { return \x1b oops; }");
    let ran = dir.run("gridlut verify fridge bad.c");
    assert!(ran.code == Some(1) && ran.out.starts_with("compile-error"), "{ran:?}");
    assert!(ran.out.contains("bad.c:1:") && !ran.out.contains('\x1b'), "{ran:?}");
    let json = dir.run("gridlut verify fridge --json bad.c").out;
    assert!(json.contains(r#""verdict":"compile-error""#) && json.contains(r#""source":"bad.c""#));

    let ran =
        run(command("gridlut verify fridge bad.c").current_dir(&dir.0).env("CC", "no-cc -g"), "");
    assert!(ran.code == Some(2) && ran.err.contains("needs no-cc, which"), "{ran:?}");
}

#[test]
fn what_can_start_as_a_command_does_and_the_rest_gets_a_remedy() {
    let dir = Dir::new();
    dir.write("text", "#!/bin/sh\necho 1\n");
    dir.write("sol.py", "print(1)");
    for name in ["script.py", "solver"] {
        dir.run(&format!("install -m 755 text {name}")).ok();
    }
    assert!(dir.run("gridlut verify firenet ./script.py").out.contains("expected 0 blockhouses"));
    for (word, remedy) in [
        ("sol.py", "without --: gridlut verify PUZZLE sol.py"),
        ("./sol.py", "without --: gridlut verify PUZZLE ./sol.py"),
        ("solver", "-- ./solver"),
        ("./text", "chmod +x ./text"),
        ("python3 sol.py", "leave out the quotes: -- python3 sol.py"),
        (".", "leave out --"),
    ] {
        let ran = run(command("gridlut verify firenet --").arg(word).current_dir(&dir.0), "");
        assert!(ran.code == Some(2) && ran.err.contains(remedy), "{ran:?}");
    }
}

#[test]
fn a_folder_gets_a_row_for_each_file_and_none_stops_the_rest() {
    let dir = Dir::new();
    assert_eq!(dir.run("gridlut verify firenet .").code, Some(2));
    dir.write("d.c", c_source(""));
    dir.write("notes.txt", "");
    dir.run("gridlut verify firenet .").ok();

    dir.write("a.c", "oops");
    dir.write("b.c", c_source("hang"));
    dir.write("c.c", c_source("corner"));
    let ran = dir.run("gridlut verify firenet --time-limit 0.3 .");
    let rows: Vec<String> = (ran.out.lines().skip(1))
        .map(|row| row.split_whitespace().take_while(|word| word.parse::<f32>().is_err()))
        .map(|words| words.collect::<Vec<_>>().join(" "))
        .collect();
    let expected = "a.c compile-error|b.c time-limit .../.X./...|c.c wrong-answer an input of|d.c pass|notes.txt skipped";
    assert_eq!((ran.code, &*rows.join("|")), (Some(1), expected));

    fs::remove_file(dir.0.join("b.c")).unwrap();
    let json = dir.run("gridlut verify firenet --json --save saved .").out;
    let sources = json.lines().map(|line| line.split(r#""source":""#).nth(1).unwrap());
    assert!(sources.map(|rest| &rest[..5]).eq(["./a.c", "./c.c", "./d.c"]), "{json}");
    assert_eq!(dir.0.join("saved/c.c").read_dir().unwrap().count(), 2);
}
