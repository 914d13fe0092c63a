//! `gridlut verify` on a source file in C and Rust.

use crate::support::{Dir, GRIDLUT, ROOT, command, run};
use std::fs;

/// `tests/solvers/solver.c` as a Fire Net solver that takes no arguments.
pub fn c_source(fault: &str) -> String {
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
fn old_c_is_built_and_the_report_says_what_that_took() {
    let dir = Dir::new();
    let void_main = fs::read_to_string(format!("{ROOT}/tests/solvers/habits/void_main.c")).unwrap();
    let right = void_main.replace("void main", "int main");
    let old = right.replace("#include <stdio.h>", "#include \"StdAfx.h\"\n__int64 most = INT_MAX;");
    for (source, note) in [
        (
            right.replace("char g", "volatile int large[9 << 20]; large[0] = 1; char g"),
            r#""notes":[]"#,
        ),
        (void_main.clone(), "It has void main"),
        (old.clone(), "as an old judge would"),
    ] {
        dir.write("a.c", source);
        assert!(dir.run("gridlut verify fridge --sample 3 --json a.c").ok().contains(note));
    }

    dir.write("a.c", old.replace("int main(){", "void main(){ puts(\"0\"); return;"));
    let report = dir.run("gridlut verify fridge a.c").out;
    let line = report.lines().find_map(|line| line.strip_prefix("Reproduce: ")).unwrap();
    assert_eq!(run(command("sh -c").arg(line), "").ok(), "0\n");
}

#[test]
fn a_missing_return_is_shown_in_place_of_a_guess() {
    let dir = Dir::new();
    dir.write("default.c", "int solve(void) {}\nint main(void) { solve(); }\n");
    let report = dir.run("gridlut verify fridge default.c").out;
    assert!(report.contains("/default.c:1:") && !report.contains("freopen"), "{report}");
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn a_temporary_folder_that_fails_is_no_verdict() {
    let (dir, temp) = (Dir::new(), Dir::new());
    dir.write("a.c", c_source(""));
    // The system refuses a file without that mode just as it does one in a folder mounted noexec.
    dir.write("cc.sh", "cc \"$@\" && if [ -e solver ]; then chmod -x solver; fi");
    for (setting, refusal) in
        [("trap '' XFSZ; ulimit -f 8;", "write to"), ("CC=\"sh $PWD/cc.sh\"", "run a program in")]
    {
        let mut shell = command("sh -c");
        shell.arg(format!("{setting} {GRIDLUT} verify firenet a.c"));
        let ran = run(shell.current_dir(&dir.0).env("TMPDIR", &temp.0), "");
        let message = format!("cannot {refusal} the temporary folder {}", temp.0.display());
        assert!(ran.code == Some(2) && ran.out.is_empty() && ran.err.contains(&message), "{ran:?}");
    }
}

#[test]
fn a_source_gets_a_small_environment_and_a_command_gets_the_users() {
    let dir = Dir::new();
    let print = r#"printf("%s\n", getenv("SECRET") ? getenv("SECRET") : "unset");"#;
    dir.write(
        "a.c",
        format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ {print} }}"),
    );
    dir.write("a.rs", r#"fn main() { println!("{}", option_env!("SECRET").unwrap_or("unset")) }"#);
    dir.run("cc a.c -o built").ok();
    let with_a_secret = |mut command: std::process::Command| {
        run(command.current_dir(&dir.0).env("SECRET", "hunter2"), "").out
    };
    for (solver, printed) in [("a.c", "unset"), ("a.rs", "unset"), ("-- ./built", "hunter2")] {
        let report = with_a_secret(command(&format!("gridlut verify firenet {solver}")));
        assert!(report.contains(&format!("not '{printed}'")), "{report}");
        let mut shell = command("sh -c");
        shell.arg(report[report.find("(d=$(mktemp").unwrap()..].lines().next().unwrap());
        assert_eq!(with_a_secret(shell).trim(), printed);
    }
}

#[test]
fn a_toolchain_that_cannot_work_is_not_the_solvers_fault() {
    let dir = Dir::new();
    dir.write("stub", "#!/bin/sh\necho 'Unable to locate a runtime' >&2; exit 1\n");
    dir.run("mkdir bin").ok();
    for (tool, source) in
        [("javac", "a.java"), ("rustc", "a.rs"), ("cc", "a.c"), ("python3", "a.py")]
    {
        dir.run(&format!("install -m 755 stub bin/{tool}")).ok();
        dir.write(source, "");
        let mut verify = command(&format!("gridlut verify firenet {source}"));
        let ran =
            run(verify.current_dir(&dir.0).env("PATH", dir.0.join("bin")).env_remove("CC"), "");
        assert_eq!((ran.code, &*ran.out), (Some(2), ""));
        assert!(ran.err.contains(&format!("{tool} fails even on an empty program")), "{}", ran.err);
        assert!(ran.err.contains("| Unable to locate a runtime"));
    }
}

/// A stand-in for pyenv's or rustup's `tool`. It starts the program that the file `.version` names, in the
/// current folder, and without that file one that rejects every source.
fn write_a_shim(dir: &Dir, tool: &str) {
    let old =
        "case \"$*\" in *executable* | *sysroot*) echo /old ;; *) echo too old >&2; exit 1 ;; esac";
    dir.write(
        "shim",
        format!("#!/bin/sh\n[ -f .version ] && exec \"$(cat .version)\" \"$@\"\n{old}\n"),
    );
    dir.run("mkdir bin").ok();
    dir.run(&format!("install -m 755 shim bin/{tool}")).ok();
}

#[test]
fn the_users_folder_chooses_the_toolchain_and_a_students_does_not() {
    let (dir, path) = (Dir::new(), std::env::var("PATH").unwrap());
    let verify = |solver: &str| {
        let mut verify = command(&format!("gridlut verify firenet --sample 3 {solver}"));
        run(verify.current_dir(&dir.0).env("PATH", format!("{}/bin:{path}", dir.0.display())), "")
    };
    let sysroot = dir.run("rustc --print sysroot").ok();
    write_a_shim(&dir, "rustc");
    dir.run("mkdir class").ok();
    dir.write("class/a.rs", "fn main() { println!(\"x\") }");
    dir.write("class/.version", "/bin/false");
    dir.write(".version", format!("{}/bin/rustc", sysroot.trim()));
    let ran = verify("class/a.rs");
    assert!(ran.out.contains("not 'x'") && ran.err.contains(sysroot.trim()), "{ran:?}");

    dir.write(".version", "/bin/false");
    let ran = verify("class");
    assert!(ran.code == Some(2) && ran.err.contains("rustc fails in this folder"), "{ran:?}");
}

#[test]
fn a_relative_entry_of_path_is_taken_from_the_users_folder() {
    let (dir, path) = (Dir::new(), std::env::var("PATH").unwrap());
    // The compiler finds a tool of its own on PATH too.
    dir.write("cc", "#!/bin/sh\nexec inner \"$@\"\n");
    dir.write("inner", format!("#!/bin/sh\nPATH='{path}' exec cc -DMARK=4242 \"$@\"\n"));
    dir.run("mkdir bin").ok();
    dir.run("install -m 755 cc inner bin").ok();
    dir.write("a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", MARK); }");
    let mut verify = command("gridlut verify firenet --sample 3 a.c");
    let ran =
        run(verify.current_dir(&dir.0).env("PATH", format!("bin:{path}")).env_remove("CC"), "");
    assert!(ran.out.contains("got 4242") && ran.out.contains("/bin/cc"), "{ran:?}");
}
