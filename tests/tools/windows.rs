//! The Windows build under Wine, with Windows' own gcc and Python.

use crate::support::{Dir, Ran, command, run};
use crate::{oldest_rust, target_dir};
use std::process::{Command, Stdio};
use std::{env, ffi::OsString, fs, sync::LazyLock, thread, time::Duration};

const TARGET: &str = "x86_64-pc-windows-gnu";
const GCC: &str = "x86_64-w64-mingw32-gcc";
const STRICT_FRIDGE: &str = "verify fridge --sample 4 --strict --time-limit 20";

fn cache() -> String {
    env::var("GRIDLUT_COMPILERS").expect("run these tests with .ci/tools")
}

/// The path of `gridlut.exe`, once it is built and Wine is ready for it.
static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    // That Rust has no library for this target, so it is built, with the two objects that start it.
    let rustlib = format!("{}/rust/lib/rustlib", cache());
    fs::create_dir_all(format!("{rustlib}/{TARGET}/lib")).unwrap();
    for name in ["rsbegin", "rsend"] {
        let source = format!("{rustlib}/src/rust/library/rtstartup/{name}.rs");
        let line = format!(
            "rustc --target {TARGET} --emit obj {source} -o {rustlib}/{TARGET}/lib/{name}.o"
        );
        run(oldest_rust("windows", &line).env("RUSTC_BOOTSTRAP", "1"), "").ok();
    }
    let line = format!("cargo build -q --locked --profile test -Zbuild-std --target {TARGET}");
    run(&mut oldest_rust("windows", &line), "").ok();

    assert!(wine("wineboot -i").stderr(Stdio::null()).status().unwrap().success());
    let library = format!("{}/wine/drive_c/windows/system32/bcryptprimitives.dll", cache());
    run(
        &mut command(&format!("{GCC} -shared ROOT/tests/solvers/windows/random.c -o {library}")),
        "",
    )
    .ok();
    format!("{}/{TARGET}/debug/gridlut.exe", target_dir("windows"))
});

fn wine(line: &str) -> Command {
    let (mut wine, tools) = (command(&format!("wine {line}")), format!("Z:{}/windows", cache()));
    wine.env("WINEPREFIX", format!("{}/wine", cache())).env("WINEDEBUG", "-all");
    wine.env("WINEPATH", format!("{tools};{tools}/Library/mingw-w64/bin").replace('/', "\\"));
    wine
}

fn gridlut(dir: &Dir, line: &str) -> Ran {
    run(wine(&format!("{} {line}", *PROGRAM)).current_dir(&dir.0), "")
}

fn with_habits() -> Dir {
    let dir = Dir::new();
    dir.run(&format!("{GCC} ROOT/tests/solvers/windows/habits.c -o habits.exe")).ok();
    dir
}

/// The number of a process that runs in `dir`, and whose command line has `words`.
fn process_in(dir: &Dir, words: &str) -> Option<OsString> {
    let is_it = |process: &fs::DirEntry| {
        let line = fs::read_to_string(process.path().join("cmdline")).unwrap_or_default();
        line.contains(words) && process.path().join("cwd").read_link().is_ok_and(|it| it == dir.0)
    };
    fs::read_dir("/proc").unwrap().flatten().find(is_it).map(|it| it.file_name())
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    for _ in 0..300 {
        if holds() {
            return;
        }
        thread::sleep(Duration::from_millis(100));
    }
    panic!("it never came about");
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_class_by_wildcard_passes_with_crlf_a_large_stack_and_no_python3() {
    let dir = Dir::new();
    dir.run("mkdir class store").ok();
    dir.run("cp ROOT/tests/solvers/habits/big_stack.cpp ROOT/tests/solvers/fridge.py class").ok();
    dir.write("stub.c", "int main(void) { return 9009; }");
    for name in ["python3", "py"] {
        dir.run(&format!("{GCC} stub.c -o store/{name}.exe")).ok();
    }
    let mut verify = wine(&format!(r"{} {STRICT_FRIDGE} cl?ss\*.CPP class/*.py", *PROGRAM));
    let (_, path) = verify.get_envs().find(|(name, _)| *name == "WINEPATH").unwrap();
    let path = format!(r"Z:{}\store;{}", dir.0.display(), path.unwrap().to_str().unwrap());
    let table = run(verify.env("WINEPATH", path.replace('/', "\\")).current_dir(&dir.0), "").ok();
    assert!(table.ends_with("2 passed, 0 failed, 0 skipped\n"), "{table}");

    dir.write("a.in", "1 . 0");
    dir.write("b.in", "1 X 0");
    assert_eq!(gridlut(&dir, "firenet *.in").ok(), "1\n0\n");
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_program_in_this_folder_is_measured_and_its_child_dies() {
    let dir = with_habits();
    let verdict = |line: &str| gridlut(&dir, &format!("verify fridge --time-limit 20 {line}")).out;
    assert!(verdict("--memory-limit 64 habits.exe memory").starts_with("memory-limit"));
    assert!(verdict("--memory-limit 64 -- habits child").starts_with("wrong-answer"));
    wait_until(|| process_in(&dir, "habits").is_none());
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn ctrl_c_reports_and_cleans_up() {
    let dir = with_habits();
    dir.run("mkdir temp").ok();
    // Wine sets TMP for itself, so the shell of Windows sets it again.
    let temp = format!("Z:{}/temp", dir.0.display()).replace('/', "\\");
    dir.run(&format!("cp {} .", *PROGRAM)).ok();
    dir.write(
        "run.bat",
        format!("@set TMP={temp}\r\n@gridlut verify fridge --time-limit 60 habits.exe hang\r\n"),
    );
    let mut verify = wine("cmd /c run.bat");
    let child =
        verify.current_dir(&dir.0).stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| process_in(&dir, r"\habits.exe").is_some());
    assert_eq!(dir.0.join("temp").read_dir().unwrap().count(), 1);
    run(command("sh -c").arg("kill -INT $0").arg(process_in(&dir, "verify").unwrap()), "").ok();
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("interrupted after 0 states"), "{said}");
    assert_eq!(dir.0.join("temp").read_dir().unwrap().count(), 0);
    wait_until(|| process_in(&dir, "habits").is_none());
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn closing_the_console_leaves_no_files_behind() {
    let dir = with_habits();
    dir.run("mkdir temp").ok();
    let temp = format!("Z:{}/temp", dir.0.display()).replace('/', "\\");
    dir.run(&format!("cp {} .", *PROGRAM)).ok();
    dir.run("cp habits.exe console.exe").ok();
    let verify = "gridlut verify fridge --time-limit 60 habits.exe hang";
    dir.write("run.bat", format!("@set TMP={temp}\r\n@console close \"{verify}\"\r\n"));
    let mut console = wine("cmd /c run.bat")
        .current_dir(&dir.0)
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| process_in(&dir, r"\habits.exe").is_some());
    assert_eq!(dir.0.join("temp").read_dir().unwrap().count(), 1);
    dir.write("go", "");
    assert!(console.wait().unwrap().success());
    assert_eq!(dir.0.join("temp").read_dir().unwrap().count(), 0);
}

#[test]
#[ignore = "needs Wine, MinGW and script"]
fn a_console_is_asked_to_act_on_escapes() {
    let dir = with_habits();
    dir.run(&format!("cp {} .", *PROGRAM)).ok();
    for (flag, is_asked) in [("--explain", true), ("--help", false)] {
        let mut terminal = command("script -qe /dev/null -c");
        terminal.arg(format!("wine habits.exe console 'gridlut firenet --board . {flag}'"));
        terminal.envs(wine("").get_envs().map(|(name, value)| (name, value.unwrap())));
        let ran = run(terminal.current_dir(&dir.0).env("TERM", "xterm").env_remove("NO_COLOR"), "");
        assert_eq!(ran.code, Some(i32::from(!is_asked)), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_python_that_is_a_batch_file_is_found() {
    let dir = Dir::new();
    dir.run("mkdir shims").ok();
    dir.run("cp ROOT/tests/solvers/fridge.py .").ok();
    let backslashed = |path: String| path.replace('/', "\\");
    dir.write("shims/python.bat", backslashed(format!("@Z:{}/windows/python.exe %*\r\n", cache())));
    for solver in ["fridge.py", "-- python fridge.py"] {
        let mut verify = wine(&format!("{} {STRICT_FRIDGE} {solver}", *PROGRAM));
        verify.env("WINEPATH", backslashed(format!("Z:{}/shims", dir.0.display())));
        assert!(run(verify.current_dir(&dir.0), "").ok().starts_with("pass"));
    }
}
