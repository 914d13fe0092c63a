//! What `gridlut verify` does with processes and signals, on Linux.

use crate::support::{Dir, GRIDLUT, command, run};
use crate::verify::{SOLVER, assert_verdict, verifier};
use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::{fs, thread, time::Duration};

/// Waits up to twenty seconds.
#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..4000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        holds()
    });
    assert!(held, "never: {what}");
}

pub fn signal(name: &str, child: &Child) {
    run(command("sh -c").arg(format!("kill -{name} {}", child.id())), "").ok();
}

/// The letter that `ps` would show, if the process is there.
fn state(pid: &str) -> Option<char> {
    fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit_once(") ")?.1.chars().next()
}

/// Starts `verify`, and waits until its solver has written `pids` process ids to the file of that name.
fn started(verify: &mut Command, dir: &Dir, pids: usize) -> Child {
    verify.current_dir(&dir.0).env("TMPDIR", &dir.0);
    let child = verify.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let written = || fs::read_to_string(dir.0.join("pids")).unwrap_or_default().lines().count();
    eventually("the solver starts", || written() >= pids);
    child
}

/// `verify firenet` on a shell line, in which `$0` is the solver.
fn through_a_shell(flags: &str, line: &str) -> Command {
    let mut verify = command(&format!("gridlut verify firenet {flags} -- bash -c"));
    verify.args([line, &SOLVER]);
    verify
}

#[track_caller]
fn assert_children_are_gone(dir: &Dir) {
    let pids = dir.read("pids");
    assert!(pids.lines().count() >= 2);
    assert_eq!(pids.lines().find(|pid| fs::exists(format!("/proc/{pid}")).unwrap()), None);
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn no_child_outlives_a_pass_or_a_time_out() {
    for (fault, code) in [("children pids", 0), ("hang-with-children pids", 1)] {
        let dir = Dir::new();
        assert_eq!(
            run(&mut verifier(&dir, "firenet", "--time-limit 0.5", fault), "").code,
            Some(code)
        );
        assert_children_are_gone(&dir);
    }
}

#[test]
fn no_child_outlives_an_interrupt() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let dir = Dir::new();
        let flags = "--time-limit 60 --jobs 1 --batch 1";
        let child =
            started(&mut verifier(&dir, "firenet", flags, "hang-with-children pids"), &dir, 2);
        signal(name, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), output.stdout), (Some(number), Vec::new()));
        assert!(output.stderr.starts_with(b"gridlut: interrupted after 23 boards"));
        assert_children_are_gone(&dir);
        assert_eq!(dir.0.read_dir().unwrap().count(), 1, "its temporary folder is left");
    }
}

#[test]
fn a_solver_dies_when_gridlut_is_killed_outright() {
    for wrapper in ["exec", "", "timeout 60"] {
        let (dir, line) = (Dir::new(), format!("{wrapper} $0 firenet wait-for-go pids; true"));
        let mut child =
            started(&mut through_a_shell("--jobs 1 --batch 1 --time-limit 60", &line), &dir, 1);
        thread::sleep(Duration::from_millis(300)); // a wrapper's own group is found by looking
        child.kill().unwrap();
        child.wait().unwrap();
        eventually("the solver dies", || {
            matches!(state(dir.read("pids").trim()), None | Some('Z'))
        });
    }
}

#[test]
fn ctrl_z_stops_the_solver_and_its_clock() {
    let dir = Dir::new();
    let mut verify = verifier(
        &dir,
        "firenet",
        "--jobs 1 --batch 1 --sample 20 --time-limit 1",
        "wait-for-go pids",
    );
    let child = started(verify.process_group(0), &dir, 1);
    signal("TSTP", &child);
    for pid in [dir.read("pids").trim(), &child.id().to_string()] {
        eventually("both stop", || state(pid) == Some('T'));
    }
    thread::sleep(Duration::from_millis(1200));
    signal("CONT", &child);
    thread::sleep(Duration::from_millis(100));
    dir.write("go", "");
    let report = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("0 failed (20 runs"), "{report}");
}

#[test]
fn ignored_signals_do_no_harm_and_stay_ignored() {
    let dir = Dir::new();
    let line =
        "trap '' CHLD INT; exec $0 verify firenet --sample 20 -- $1 firenet wait-for-go pids";
    let child = started(command("bash -c").args([line, GRIDLUT, &SOLVER]), &dir, 1);
    signal("INT", &child);
    dir.write("go", "");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn waiting_for_a_processor_is_not_counted() {
    // All on one processor: 0.1 s of work beside four busy loops takes half a second.
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let pinned = format!("taskset -c {}", allowed.split(['-', ',', '\n']).next().unwrap());
    let busy = || command(&format!("{pinned} timeout 20 sh -c")).arg("while :; do :; done").spawn();
    let loops = [(); 4].map(|()| busy().unwrap());
    let flags = "--jobs 1 --sample 16 --time-limit 0.25";
    let ran = run(
        &mut command(&format!(
            "{pinned} {GRIDLUT} verify fridge {flags} -- {} fridge work 100",
            *SOLVER
        )),
        "",
    );
    for mut busy in loops {
        signal("TERM", &busy);
        busy.wait().unwrap();
    }
    assert!(ran.out.contains("0 failed (16 runs"), "{ran:?}");
    assert_verdict("fridge", flags, "work 5000", "time-limit", &[]);
}

#[test]
fn output_that_passes_through_another_process_is_waited_for() {
    let mut verify = through_a_shell("--sample 5", "exec $0 firenet > >(sleep 0.05; tee log)");
    run(verify.current_dir(&Dir::new().0), "").ok();
}

#[test]
fn memory_is_seen_behind_a_wrapper() {
    let line = "timeout 60 $0 firenet memory-and-hang; true";
    let limited = run(&mut through_a_shell("--memory-limit 50 --time-limit 30", line), "").out;
    assert!(limited.starts_with("memory-limit"), "{limited}");
    let unlimited = run(&mut through_a_shell("--time-limit 0.4 --batch 1", line), "").out;
    assert!(unlimited.contains(", peak memory 10"), "{unlimited}");
}

#[test]
fn our_own_name_need_not_be_utf8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let dir = Dir::new();
    let link = dir.0.join(OsStr::from_bytes(b"caf\xe9"));
    std::os::unix::fs::symlink(GRIDLUT, &link).unwrap();
    let report = run(Command::new(link).args(["verify", "firenet", "--", &SOLVER, "firenet"]), "");
    assert!(report.ok().contains("peak memory at most"));
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn a_long_run_says_so_and_shows_bad_news_early() {
    let dir = Dir::new();
    let mut verify = verifier(&dir, "fridge", "--jobs 1 --json", "depth-15");
    let mut child = verify.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let stderr = BufReader::new(child.stderr.as_mut().unwrap());
    let notes = stderr.lines().take(3).map(Result::unwrap).collect::<Vec<_>>().join("\n");
    signal("INT", &child);
    let json = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    for part in ["found wrong-answer on ++++/++++/++++/++++", " min left", "--sample N"] {
        assert!(notes.contains(part), "{notes}");
    }
    assert!(json.contains(r#""smallest":false,"repeatable":true"#), "{json}");
}
