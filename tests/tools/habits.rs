//! `gridlut verify` on the habits of real submissions, with the oldest and the newest compilers.

use crate::support::{Dir, ROOT, Ran, command, run};
use std::os::unix::ffi::OsStrExt;
use std::{env, ffi::OsStr, fs, process::Command};

/// On files in `tests/solvers/habits`.
fn verifier(words: &str) -> Command {
    let mut verify = command(&format!("gridlut verify fridge {words}"));
    verify.current_dir(format!("{ROOT}/tests/solvers/habits")).env("LC_ALL", "C");
    verify
}

fn verify(words: &str) -> Ran {
    run(&mut verifier(words), "")
}

fn programs_of(toolchain: &str) -> String {
    let folder = env::var("GRIDLUT_COMPILERS").expect("run these tests with .ci/tools");
    format!("{folder}/{toolchain}/bin")
}

#[test]
#[ignore = "needs g++ and gcc 15"]
fn c_and_cpp_of_every_age_build() {
    let dir = Dir::new();
    let right = include_str!("../solvers/fridge.cpp");
    dir.write("new.cpp", format!("{right}static_assert(__cplusplus > 202002L);\n"));
    dir.write(
        "void.cpp",
        include_str!("../solvers/habits/void_main.c").replace("main(", "main(int, char **"),
    );
    let newest = format!("{}/x86_64-conda-linux-gnu", programs_of("gcc15"));
    for [c, cpp] in
        [["cc".into(), "c++".into()], [format!("{newest}-gcc"), format!("{newest}-g++")]]
    {
        let verify = |words: &str| run(verifier(words).env("CC", &c).env("CXX", &cpp), "");
        let sources = "big_stack.cpp gets.c no_headers.cpp stdafx.cpp void_main.c";
        let table = verify(&format!("--sample 16 {sources} {}", dir.0.display())).ok();
        let notes = table.lines().filter_map(|line| Some(line.split_once(": It ")?.0));
        let noted = notes.map(|path| path.rsplit('/').next().unwrap());
        assert!(noted.eq(["no_headers.cpp", "stdafx.cpp", "void_main.c", "void.cpp"]), "{table}");
        assert!(table.ends_with("\n7 passed, 0 failed, 0 skipped\n"), "{table}");

        let ran = verify("no_return.cpp");
        assert!(ran.code == Some(1) && ran.out.contains("no return statement"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs JDK 8 and 25"]
fn java_of_every_age_builds_and_stays_warm() {
    let dir = Dir::new();
    let no_arguments = include_str!("../solvers/habits/NoArguments.java");
    let members = no_arguments.replace("class Sol {", "").replace("static void", "void");
    dir.write("Bare.java", members.trim_end().strip_suffix('}').unwrap());
    let newest = format!("NoArguments.java {}", dir.0.display());
    for (jdk, more, count) in [("jdk8", "", 2), ("jdk25", &*newest, 4)] {
        let path = format!("{}:{}", programs_of(jdk), env::var("PATH").unwrap());
        let words = format!("--json --sample 30 ../Fridge.java ChineseName.java {more}");
        let json = run(verifier(&words).env("PATH", path), "").ok();
        assert_eq!(json.matches(r#""warm":true"#).count(), count, "{json}");
    }
}

#[test]
#[ignore = "needs Java"]
fn a_warm_exit_flushes_nothing() {
    let ran = verify("--sample 200 ExitInTry.java");
    assert!(ran.out.starts_with("bad-output") && !ran.err.contains("the rest is cold"), "{ran:?}");
}

#[test]
#[ignore = "needs Python and Java"]
fn a_solver_that_counts_on_the_order_of_a_set_fails_every_time() {
    for seed in 0..8 {
        let ran = verify(&format!("--sample 2000 --seed {seed} --jobs 1 set_order.py"));
        assert!(ran.out.starts_with("wrong-answer"), "{ran:?}");
    }
    // Java draws the order of `Set.of` as it starts. This solver counts the starts, and fails at
    // the tenth. The cold runs that audit a warm start make up only seven of those.
    let dir = Dir::new();
    let main = r#"java.io.File runs = new java.io.File("runs-" + ProcessHandle.current().pid());
        runs.mkdir(); if (new java.io.File(".").list().length > 9) return; System.out.print("#;
    let source = include_str!("../solvers/Fridge.java").replace("System.out.print(", main);
    dir.write("a.java", source);
    assert_eq!(dir.run("gridlut verify fridge --jobs 1 --sample 3000 a.java").code, Some(0));
    assert_eq!(dir.run("gridlut verify fridge --jobs 1 --sample 10000 a.java").code, Some(1));
}

#[test]
#[ignore = "needs Python"]
fn classmates_cannot_import_each_other() {
    let dir = Dir::new();
    dir.write("copy.py", include_str!("../solvers/fridge.py").replace("__name__", "'__main__'"));
    dir.write("lazy.PY", "import copy");
    for how in ["", "--cold"] {
        assert!(verify(&format!("--sample 4 {how} import-clash")).ok().contains("2 passed"));
        let table = dir.run(&format!("gridlut verify fridge --sample 4 {how} .")).out;
        assert!(table.contains("lazy.PY  bad-output") && table.contains("1 passed"), "{table}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_2_is_told_so() {
    let dir = Dir::new();
    for (source, is_told) in [
        ("print 'a'", true),
        ("row = raw_input()", true),
        ("mode = 0777\nprint mode", true),
        ("print (1", false),
        ("rows = xrang(4)", false),
    ] {
        dir.write("a.py", source);
        let ran = dir.run("gridlut verify fridge a.py");
        let command = format!("gridlut verify fridge -- python2 {}/a.py\n", dir.0.display());
        assert_eq!((ran.code, ran.out.contains(&command)), (Some(1), is_told), "{ran:?}");
    }
}

#[test]
#[ignore = "takes a while"]
fn a_rust_file_may_have_any_name() {
    let dir = Dir::new();
    let path = dir.0.join(OsStr::from_bytes(b"caf\xe9.rs"));
    fs::copy(format!("{ROOT}/examples/greedy.rs"), &path).unwrap();
    assert!(run(command("gridlut verify firenet").arg(path), "").out.starts_with("wrong-answer"));
}

#[test]
#[ignore = "needs clang and libc++"]
fn the_header_of_all_of_cpp_is_supplied_where_the_library_lacks_it() {
    let dir = Dir::new();
    let right = include_str!("../solvers/fridge.cpp").replace("#include", "// ");
    let uses = "std::unordered_map<int, std::bitset<4>> seen;";
    dir.write("right.cpp", format!("#include <bits/stdc++.h>\n{uses}\n{right}"));
    dir.write("wrong.cpp", "#include<bits/stdc++.h>\nint main() { std::cout << 99; }");
    dir.write("broken.cpp", "#include <bits/stdc++.h>\nint main() { oops; }");
    let verify = |compiler: &str, name: &str| {
        let mut verify = command(&format!("gridlut verify fridge --sample 8 {name}"));
        run(verify.current_dir(&dir.0).env("CXX", compiler), "")
    };
    let like_a_mac = "clang++ -stdlib=libc++";
    assert!(verify(like_a_mac, "right.cpp").ok().contains("has no <bits/stdc++.h>"));
    assert!(!verify("g++", "right.cpp").ok().contains("has no <bits/stdc++.h>"));
    assert!(verify(like_a_mac, "broken.cpp").out.contains("undeclared identifier 'oops'"));
    let report = verify(like_a_mac, "wrong.cpp").out;
    let line = report.lines().find_map(|line| line.strip_prefix("Reproduce: ")).unwrap();
    assert_eq!(run(command("sh -c").arg(line), "").ok(), "99");
}

#[test]
#[ignore = "needs Python"]
fn python_that_never_flushes_fails_whatever_the_users_environment() {
    let dir = Dir::new();
    dir.write(
        "a.py",
        include_str!("../solvers/fridge.py").to_owned() + "\nimport os\nos._exit(0)\n",
    );
    for flags in ["", "--cold"] {
        let mut verify = command(&format!("gridlut verify fridge --sample 8 {flags} a.py"));
        let ran = run(verify.current_dir(&dir.0).env("PYTHONUNBUFFERED", "1"), "");
        assert!(ran.out.starts_with("bad-output"), "{ran:?}");
    }
}
