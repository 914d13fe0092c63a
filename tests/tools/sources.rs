//! `gridlut verify` on sources in C++, Python and Java, started warm and cold.

use crate::support::{Dir, GRIDLUT, Ran, command, run};
use std::{fs, process::Stdio, thread, time::Duration};

const CPP: &str = include_str!("../solvers/fridge.cpp");
const FLAGS: &str = "--sample 8 --jobs 1 --time-limit 1 --json";

/// The Python solver with another ending, where `right()` reads a state and gives its answer.
fn python(ending: &str) -> String {
    let answer = include_str!("../solvers/fridge.py").split("def main").next().unwrap();
    format!("{answer}def right(): return answer([input() for _ in range(4)])\n{ending}\n")
}

/// The Java solver with another `main`, where `right()` does the same.
fn java(main: &str) -> String {
    let members = "static int runs; static String right() { return answer(System.in); }";
    let source = include_str!("../solvers/Fridge.java")
        .replace("System.out.print(answer(System.in));", main)
        .replace("class Fridge {", &format!("class Fridge {{ {members}"));
    format!("import java.io.*;\n{source}")
}

fn verify(dir: &Dir, flags: &str, name: &str) -> Ran {
    dir.run(&format!("gridlut verify fridge {flags} {name}"))
}

/// Checks that warm and cold starts give `verdict` on the same input. Says whether it stayed warm.
#[track_caller]
fn assert_alike(name: &str, source: &str, verdict: &str) -> bool {
    let dir = Dir::new();
    dir.write(name, source);
    dir.write("helper.py", "seen = []");
    let flags = format!("{FLAGS} --memory-limit 300");
    let [warm, cold] = ["", "--cold"].map(|how| verify(&dir, &format!("{flags} {how}"), name));
    let essence = |ran: &Ran| {
        let input = ran.out.split(r#""input":"#).nth(1).and_then(|rest| rest.split(',').next());
        (ran.code, ran.out.contains(&format!(r#""verdict":"{verdict}""#)), input.map(String::from))
    };
    assert!(essence(&warm).1 && essence(&warm) == essence(&cold), "{source}\n{warm:?}\n{cold:?}");
    assert!(cold.out.contains(r#""warm":false"#) && dir.0.read_dir().unwrap().count() == 2);
    warm.out.contains(r#""warm":true"#) && !warm.err.contains("the rest is cold")
}

#[test]
#[ignore = "needs Python"]
fn right_python_stays_warm_whatever_its_habits() {
    for habit in [
        "print(right())",
        "import os; print(answer(os.read(0, 99).decode().split()))",
        "print(answer(open(0).read().split()))",
        "print(answer(open('/dev/stdin').read().split()))",
        "import mmap; print(answer(mmap.mmap(0, 0, prot=mmap.PROT_READ)[:].decode().split()))",
        "import threading, time; threading.Thread(target=lambda: (time.sleep(0.01), print(right()))).start()",
        "import atexit; atexit.register(lambda: print(right()))",
        "import helper; helper.seen.append(1); print(right() * len(helper.seen))",
        "import os; os.seen = getattr(os, 'seen', 0) + 1; print(right() * os.seen)",
        "import sys; print(right()); sys.stdin.close(); sys.stdout.close(); sys.stderr.close()",
        "out = open(1, 'w', closefd=False); out.write(right())",
        "import sys; print('gridlut 1 1', file=sys.stderr); print(right()); sys.exit()",
        "import os; print(right(), flush=True); os._exit(0)",
        "import sys, __main__; assert __name__ == '__main__' and len(sys.argv) == 1; print(__main__.right())",
    ] {
        assert!(assert_alike("a.py", &python(habit), "pass"), "{habit}");
    }
    let imports = format!("import collections, random, re\n{}", python("print(right())"));
    assert!(assert_alike("a.py", &imports, "pass"));
    let races = "import threading, time; threading.Thread(target=time.sleep, args=[9], daemon=True).start()";
    assert!(!assert_alike("a.py", &python(&format!("{races}; print(right())")), "pass"));
}

#[test]
#[ignore = "needs Python"]
fn wrong_python_gets_the_same_verdict_warm_and_cold() {
    for (fault, verdict) in [
        ("sys.stdout.flush()", "runtime-error"),
        ("import collections; collections.abc.Sized; gc.collect()", "runtime-error"),
        ("raise SystemExit(3)", "runtime-error"),
        ("raise SystemExit(0.0)", "runtime-error"),
        ("import atexit; atexit.register(print, 1)", "bad-output"),
        ("last = type('', (), {'__del__': lambda self: print(1)})()", "bad-output"),
        ("import time; time.sleep(99)", "time-limit"),
        ("import itertools; [print(1) for _ in itertools.count()]", "output-limit"),
        ("block = b'x' * (400 << 20)", "memory-limit"),
    ] {
        let ending = format!("text = right(); print(text)\nif int(text.split()[0]) > 9: {fault}");
        assert_alike("a.py", &python(&ending), verdict);
    }
}

#[test]
#[ignore = "needs Java"]
fn right_java_stays_warm_whatever_its_habits() {
    for habit in [
        "System.out.print(right()); System.exit(0);",
        "try { System.out.print(right()); System.exit(0); } finally { System.out.println(1); }",
        "System.out.print(right()); Runtime.getRuntime().halt(0);",
        r#"if (new File("mark").exists()) return;
            try { System.out.print(right()); System.exit(0); } finally { new File("mark").mkdir(); }"#,
        r#"Thread worker = new Thread(() -> { System.out.print(right()); System.exit(0); });
            worker.start(); try { worker.join(); } catch (InterruptedException e) {} System.out.println(1);"#,
        "try (PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
            out.print(answer(new FileInputStream(FileDescriptor.in))); }",
        r#"System.out.print(answer(new FileInputStream("/dev/stdin")));"#,
        r#"new Thread(null, () -> { System.out.print(right()); System.exit(0); }, "", 1 << 26).start();"#,
        "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(right())));",
        r#"if (runs++ == 0 && System.setProperty("seen", "1") == null) System.out.print(right());"#,
        "System.out.print(right()); System.in.close(); System.out.close(); System.err.close();",
        "Thread idle = new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); });
            idle.setDaemon(true); idle.start(); System.out.print(right());",
    ] {
        assert!(assert_alike("a.java", &java(habit), "pass"), "{habit}");
    }
    let beyond_the_stub = "Runtime.getRuntime().gc(); System.out.print(right());";
    assert!(!assert_alike("a.java", &java(beyond_the_stub), "pass"));
    let races =
        "Thread busy = new Thread(() -> { while (true) {} }); busy.setDaemon(true); busy.start();";
    assert!(!assert_alike("a.java", &java(&format!("{races} System.out.print(right());")), "pass"));
}

#[test]
#[ignore = "needs Java"]
fn wrong_java_gets_the_same_verdict_warm_and_cold() {
    for (fault, verdict) in [
        ("System.exit(3);", "runtime-error"),
        ("throw new IllegalStateException();", "runtime-error"),
        (
            "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1)));",
            "bad-output",
        ),
        ("new Thread(() -> { while (true) {} }).start();", "time-limit"),
        ("while (true) System.out.println(1);", "output-limit"),
        ("java.util.Arrays.fill(new byte[400 << 20], (byte) 1);", "memory-limit"),
    ] {
        let main =
            format!("String s = right(); System.out.print(s); if (s.indexOf(10) > 1) {fault}");
        assert_alike("a.java", &java(&main), verdict);
    }
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn sources_build_as_they_are_published_and_their_lines_reproduce() {
    let legacy = |comment: &str, source: String| {
        [comment.as_bytes(), b"\xd1\xf9\xc0\xfd\n", source.as_bytes()].concat()
    };
    let wrong_cpp = CPP.replace("<< switches.size()", "<< 99");
    let wrong_java = java("System.out.println(99);");
    let with_gets = "#include <cstdio>\nchar *(*reader)(char *) = gets;\n";
    for (name, source, said) in [
        ("a.cpp", legacy("//", wrong_cpp.clone()), "-static"),
        (
            "a.cc",
            format!("{wrong_cpp}using namespace std; int size; int f() {{ return size; }}").into(),
            "gnu++14",
        ),
        ("a.cxx", format!("{with_gets}{wrong_cpp}").into(), "gnu++11"),
        ("a.py", legacy("#", python("print(99)")), "./solver.py"),
        ("a.py", legacy("# coding practice ", python("import helper")), "./solver.py"),
        ("a.py", legacy("# coding: gbk ", python("print(99)")), "/a.py"),
        ("2965 a.java", legacy("package poj.p2965; //", wrong_java.clone()), "poj.p2965.Fridge"),
        ("a.java", [wrong_java.as_bytes(), b"class \xb1\xf9 {}"].concat(), "Fridge"),
        (
            "a.java",
            format!("\u{feff}{}", wrong_java.replace("public class", "class")).into(),
            "Main.java",
        ),
    ] {
        let dir = Dir::new();
        dir.write(name, source);
        dir.write("helper.py", "print(99)");
        let ran = run(command("gridlut verify fridge").arg(name).current_dir(&dir.0), "");
        assert!(ran.out.contains("got 99") && ran.err.contains(said), "{name}: {ran:?}");
        let line = ran.out.lines().find_map(|line| line.strip_prefix("Reproduce: ")).unwrap();
        assert!(run(command("dash -c").arg(line), "").ok().starts_with("99\n"), "{line}");
    }
    for (name, source) in [("a.py", "print 1"), ("a.java", "class A { oops }"), ("a.cpp", "")] {
        let dir = Dir::new();
        dir.write(name, source);
        let ran = verify(&dir, "", name);
        assert!(ran.code == Some(1) && ran.out.starts_with("compile-error"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn a_long_run_is_warm_and_its_memory_stays_flat() {
    let dir = Dir::new();
    dir.write("a.py", python("print(right())"));
    dir.write("a.java", java("System.out.print(right()); System.exit(0);"));
    // Each helper is replaced long before the end, so a part of the states shows as much as all would.
    for (name, runs) in [
        ("a.py", ["--sample 100", "--sample 2000"]),
        ("a.java", ["--sample 3000", "--sample 14000"]),
    ] {
        let [some, all] = runs.map(|flags| {
            let json = verify(&dir, &format!("--json {flags}"), name).ok();
            assert!(json.contains(r#""warm":true"#), "{json}");
            let peak = json.split(r#""peak_memory_bytes":"#).nth(1).unwrap();
            peak.split(',').next().unwrap().parse::<f64>().unwrap()
        });
        assert!(all < 1.4 * some, "{name}: {some} and then {all} bytes");
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn no_helper_or_folder_outlives_an_interrupt() {
    let (dir, temp) = (Dir::new(), Dir::new());
    dir.write("a.py", python("import os, time\nif os.fork() == 0: time.sleep(99)\nprint(right())"));
    dir.write("a.java", java("System.out.print(right());"));
    let inside = || {
        let folders = fs::read_dir("/proc").unwrap();
        let folders =
            folders.filter_map(|entry| fs::read_link(entry.ok()?.path().join("cwd")).ok());
        folders.filter(|folder| folder.starts_with(&temp.0)).count()
    };
    for name in ["a.py", "a.java"] {
        let mut verify =
            command(&format!("env --default-signal {GRIDLUT} verify fridge --jobs 2 {name}"));
        let verify = verify.current_dir(&dir.0).env("TMPDIR", &temp.0).stderr(Stdio::null());
        let mut child = verify.spawn().unwrap();
        thread::sleep(Duration::from_secs(5));
        assert!((1..20).contains(&inside()));
        run(command("sh -c").arg(format!("kill -INT {}", child.id())), "").ok();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!((inside(), temp.0.read_dir().unwrap().count()), (0, 0));
    }
}
