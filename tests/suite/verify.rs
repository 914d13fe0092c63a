//! `gridlut verify`, on real processes: `tests/solvers/solver.c` with each of its faults.

use crate::support::{Dir, GRIDLUT, Ran, command, run};
use std::{fs, sync::LazyLock, thread};

/// Built under a name of its own and then renamed, since test programs may run side by side.
fn build(name: &str, compile: &str) -> String {
    let (dir, path) = (Dir::new(), format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")));
    dir.run(&format!("{compile} -o program")).ok();
    fs::rename(dir.0.join("program"), &path).unwrap();
    path
}

pub static SOLVER: LazyLock<String> =
    LazyLock::new(|| build("solver", "cc -O2 ROOT/tests/solvers/solver.c"));
static GREEDY: LazyLock<String> =
    LazyLock::new(|| build("greedy", "rustc -O --edition 2024 ROOT/examples/greedy.rs"));

/// The smallest inputs at which most faults strike, as JSON.
const BOARD: &str = r#""3\n...\n.X.\n...\n0\n""#;
const STATE: &str = r#""++--\n+---\n----\n----\n""#;

pub fn verifier(dir: &Dir, puzzle: &str, flags: &str, fault: &str) -> std::process::Command {
    // A script's background job ignores SIGINT, and gridlut would then do so too.
    let mut verify = command(&format!("{} - heed {GRIDLUT} verify {puzzle} {flags} --", *SOLVER));
    verify.arg(&*SOLVER).arg(puzzle).args(fault.split_whitespace()).current_dir(&dir.0);
    verify
}

pub fn verify(puzzle: &str, flags: &str, fault: &str) -> Ran {
    run(&mut verifier(&Dir::new(), puzzle, flags, fault), "")
}

/// Checks the exit code, the verdict, and that the JSON holds each of `members`.
#[track_caller]
pub fn assert_verdict(puzzle: &str, flags: &str, fault: &str, verdict: &str, members: &[&str]) {
    let ran = verify(puzzle, &format!("--json {flags}"), fault);
    let start = format!(r#"{{"puzzle":"{puzzle}","verdict":"{verdict}","#);
    assert!(ran.out.starts_with(&start) && ran.out.lines().count() == 1, "{fault}: {ran:?}");
    assert!(members.iter().all(|member| ran.out.contains(member)), "{fault}: {ran:?}");
    assert_eq!(ran.code, Some(i32::from(verdict != "pass")));
}

/// For checks that spend their time waiting.
pub fn side_by_side<T: Send>(items: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        for item in items {
            scope.spawn(|| check(item));
        }
    });
}

#[test]
fn right_solvers_pass_on_every_input() {
    let all = r#""checked":66066,"total":66066,"failed":0,"sampled":false"#;
    for fault in ["", "crlf", "needs-zero", "noisy"] {
        assert_verdict("firenet", "", fault, "pass", &[all, r#""counterexample":null"#]);
    }
    for fault in ["", "reversed", "wrong-when-open"] {
        assert_verdict(
            "fridge",
            "--batch 5000",
            fault,
            "pass",
            &[r#""checked":65535,"total":65535"#],
        );
    }
}

#[test]
fn the_fridge_goes_one_state_to_a_run_and_a_sample_is_no_proof() {
    let report = verify("fridge", "--sample 300 --seed 3", "one-state").ok();
    assert!(
        report.contains("no proof")
            && report.contains("Checked 300 of 65,535 states, 0 failed (300 runs")
    );
}

#[test]
fn the_solver_gets_the_exact_judge_format() {
    let dir = Dir::new();
    for (puzzle, input) in [("firenet", "1\n.\n0\n"), ("fridge", "+---\n----\n----\n----\n")] {
        assert_eq!(run(&mut verifier(&dir, puzzle, "--jobs 1", "exact fed"), "").code, Some(1));
        assert_eq!(dir.read("fed"), input);
    }
}

#[test]
fn each_fault_gets_its_verdict_and_the_smallest_input_whatever_the_jobs() {
    for (fault, verdict, detail) in [
        ("high", "wrong-answer", r#""expected":"4\n","actual":"5\n""#),
        ("low", "wrong-answer", r#""actual":"3\n""#),
        ("skip", "bad-output", r#""actual":"""#),
        ("chatter", "bad-output", r#""actual":"\u001b[31m\"debug\""#),
        ("crash", "runtime-error", "SIGSEGV"),
        ("abort", "runtime-error", "SIGABRT"),
        ("exit", "runtime-error", "exit status: 7"),
        ("flood", "output-limit", "64 KiB"),
        ("memory", "memory-limit", "the limit is 50 MB"),
    ] {
        for jobs in [1, 2, 7] {
            let flags = format!("--jobs {jobs} --memory-limit 50");
            assert_verdict(
                "firenet",
                &flags,
                fault,
                verdict,
                &[BOARD, detail, r#""checked":24,"#, r#""failed":1,"#],
            );
        }
    }
    for (fault, verdict) in
        [("misplaced", "wrong-answer"), ("wasteful", "wrong-answer"), ("crash", "runtime-error")]
    {
        for flags in ["--jobs 1", "--jobs 4", "--batch 100"] {
            assert_verdict("fridge", flags, fault, verdict, &[STATE]);
        }
    }
    assert_verdict("firenet", "", "deaf", "bad-output", &[r#""input":"1\n.\n0\n""#]);
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn a_solver_that_never_ends_is_stopped() {
    side_by_side(["hang", "hang-closed", "flood-stderr", "pause 900"], |fault| {
        assert_verdict("firenet", "--time-limit 0.4", fault, "time-limit", &[BOARD]);
    });
    assert_verdict("fridge", "--time-limit 0.1", "deaf-and-hang", "time-limit", &[]);
    if cfg!(target_os = "linux") {
        assert_verdict(
            "fridge",
            "--memory-limit 50 --time-limit 30",
            "memory-and-hang",
            "memory-limit",
            &[STATE],
        );
    }
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn slow_solvers_pass_however_the_cases_are_batched() {
    let jobs = [
        ("--sample 6", "slow 40"),
        ("--sample 24 --batch 4", "pause 30"),
        ("--sample 6", "slow-start 150"),
        ("--sample 9", "cold started"),
    ];
    side_by_side(jobs, |(flags, fault)| {
        let flags = format!("--time-limit 0.6 --jobs 1 {flags}");
        assert_verdict("firenet", &flags, fault, "pass", &[r#""failed":0,"#]);
    });
}

#[test]
fn strict_refuses_other_spacing_and_other_orders() {
    assert_verdict("firenet", "--strict", "", "pass", &[]);
    assert_verdict("firenet", "--strict", "crlf", "bad-output", &[r#""actual":" 1 \r\n""#]);
    assert_verdict("fridge", "--strict", "reversed", "wrong-answer", &["--strict"]);
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn failures_that_need_earlier_cases_shrink_to_the_shortest_input() {
    side_by_side(["--jobs 1", "--jobs 3"], |jobs| {
        assert_verdict("firenet", jobs, "stale", "wrong-answer", &[r#""cases":2,"#]);
        assert_verdict("firenet", jobs, "array", "runtime-error", &[r#""cases":501,"#]);
    });
    assert_verdict(
        "firenet",
        "--jobs 1",
        "poisoned",
        "wrong-answer",
        &[r#""cases":2,"#, r#""input":"3\n.X.\nX.X\n"#],
    );
    assert_verdict(
        "firenet",
        "--time-limit 0.3 --jobs 1",
        "hang-later",
        "time-limit",
        &[r#""cases":2,"#],
    );
    assert_verdict("fridge", "--batch 9", "one-state", "bad-output", &[r#""cases":2,"#]);
    assert_verdict("firenet", "--batch 500", "array", "pass", &[]);
    assert!(verify("firenet", "", "stale").out.contains("passes alone fails after others"));
}

#[test]
fn the_report_says_why_and_escapes_the_solvers_text() {
    assert!(verify("firenet", "", "high").out.contains("4 runs can cover every open cell"));
    assert!(
        verify("fridge", "", "misplaced").out.contains("Its moves leave 10 of the cells closed")
    );
    assert!(verify("fridge", "", "wasteful").out.contains("Its moves work, but fewer would do"));
    assert!(verify("firenet", "", "crash").out.contains("\n  | dying \\x1b[2J<&>\n"));
    assert!(!verify("firenet", "", "chatter").out.contains('\x1b'));
}

#[test]
fn the_printed_line_reproduces_the_failure() {
    for (puzzle, fault, code, output) in [
        ("firenet", "high it's", 0, "5\n"),
        ("firenet", "array", 139, ""),
        ("firenet", "mapped high", 0, "5\n"),
        ("fridge", "misplaced", 0, "5\n4 4\n2 3\n2 4\n3 2\n4 2\n"),
    ] {
        let report = verify(puzzle, "", fault).out;
        let line = report.lines().find_map(|line| line.strip_prefix("Reproduce: ")).unwrap();
        let ran = run(command("sh -c").arg(line), "");
        assert_eq!((ran.code, &*ran.out), (Some(code), output), "{line}");
    }
}

#[test]
fn the_printed_line_keeps_every_byte_of_the_command() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let words: [&[u8]; 6] =
        [b"", b"a=b $x `y` '", b"-\x1b[2J%s\\", b"caf\xe9", b"two\nlines\n\n", b"\n"];
    let dir = Dir::new();
    let mut verify = command("gridlut verify firenet -- sh -c");
    verify.args([r#"printf '<%s>' "$@" >seen"#, "sh"]).args(words.map(OsStr::from_bytes));
    let report = run(verify.current_dir(&dir.0), "").out;
    let seen = fs::read(dir.0.join("seen")).unwrap();
    dir.write("seen", "");
    let line = report.lines().find_map(|line| line.strip_prefix("Reproduce: ")).unwrap();
    assert!(!line.contains(char::is_control) && !line.contains("$'"), "{line}");
    run(command("sh -c").arg(line).current_dir(&dir.0), "").ok();
    assert_eq!(fs::read(dir.0.join("seen")).unwrap(), seen, "{line}");
}

#[test]
fn a_pass_says_what_was_shown() {
    let report = verify("firenet", "", "").ok();
    assert!(report.contains("held 8,192 boards. Orders were mixed, not exhausted."), "{report}");
    assert!(verify("fridge", "--sample 9", "").ok().contains("no order was tried"));
}

#[test]
fn a_small_board_is_tried_after_a_large_one() {
    for flags in ["", "--sample 30"] {
        let found = r#""input":"2\n..\n..\n1\n.\n0\n","expected":"2\n1\n","actual":"2\n2\n""#;
        assert_verdict("firenet", flags, "corner", "wrong-answer", &[found, r#""smallest":false"#]);
    }
}

#[test]
fn smallest_is_said_only_where_it_is_known() {
    assert_verdict(
        "firenet",
        "",
        "high",
        "wrong-answer",
        &[r#""smallest":true,"repeatable":true"#],
    );
    assert_verdict("fridge", "--sample 40", "misplaced", "wrong-answer", &[r#""smallest":false"#]);
    assert!(
        verify("fridge", "--sample 40", "misplaced").out.contains("smallest state of the sample")
    );
}

#[test]
fn a_failure_that_does_not_come_again_stands_and_says_so() {
    let members = [r#""repeatable":false"#];
    assert_verdict("firenet", "--jobs 1 --batch 1", "high-once seen", "wrong-answer", &members);
}

#[test]
fn only_the_end_of_standard_error_is_kept() {
    let mut verify = command("gridlut verify fridge --json -- sh -c");
    let json = run(verify.arg("printf '%9000s' end >&2"), "").out;
    assert!(json.contains(&format!(r#""stderr":"{:>1024}""#, "end")), "{json}");
}

#[test]
fn standard_input_is_a_regular_file() {
    assert_verdict("firenet", "", "mapped", "pass", &[]);
}

#[test]
fn a_solver_that_collides_with_its_copies_passes_with_one_job() {
    let ran = verify("fridge", "--jobs 4 --sample 40", "scratch lock");
    assert!(ran.err.contains("one job goes on") && ran.ok().contains("beside its own copies"));
}

#[test]
fn common_mistakes_get_their_remedy() {
    for (puzzle, flags, fault, remedy) in [
        ("fridge", "--batch 9", "one-state", "reads one state and stops"),
        ("fridge", "", "from-zero", "counted from 1"),
        ("firenet", "", "deaf", "freopen"),
    ] {
        let report = verify(puzzle, flags, fault).out;
        assert!(report.contains(remedy) && !report.contains("not reset"), "{report}");
    }
}

#[test]
fn the_greedy_method_is_wrong_on_exactly_sixteen_boards() {
    let dir = Dir::new();
    let mut verify = command("gridlut verify firenet --keep-going --json --save failures --");
    let ran = run(verify.arg(&*GREEDY).current_dir(&dir.0), "");
    let smallest = r#"{"input":"4\n.X..\nX..X\n..X.\n.X..\n0\n","expected":"7\n","actual":"6\n""#;
    assert!(
        ran.out.contains(r#""checked":66066,"total":66066,"failed":16,"#)
            && ran.out.contains(smallest),
        "{ran:?}"
    );

    let files: Vec<_> =
        dir.0.join("failures").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 32);
    for input in files.iter().filter(|path| path.extension().unwrap() == "in") {
        let right = fs::read_to_string(input.with_extension("out")).unwrap();
        assert_eq!(run(command("gridlut firenet").arg(input), "").ok(), right);
        assert_ne!(
            run(&mut std::process::Command::new(&*GREEDY), fs::read(input).unwrap()).ok(),
            right
        );
    }
}

#[test]
fn keep_going_counts_every_failure() {
    for (fault, verdict, failed) in [
        ("zero", "wrong-answer", 66_062),
        ("high", "wrong-answer", 41),
        ("skip", "bad-output", 41),
        ("exit", "runtime-error", 41),
    ] {
        let counts = format!(r#""checked":66066,"total":66066,"failed":{failed},"#);
        assert_verdict("firenet", "--keep-going", fault, verdict, &[&counts]);
    }
}

#[test]
fn save_overwrites_nothing() {
    let dir = Dir::new();
    dir.write("firenet-3x3-0020.out", "mine");
    for _ in 0..2 {
        assert_eq!(run(&mut verifier(&dir, "firenet", "--save .", "high"), "").code, Some(1));
        assert_eq!(dir.0.read_dir().unwrap().count(), 3);
    }
    assert_eq!(
        [dir.read("firenet-3x3-0020.out"), dir.read("firenet-3x3-0020-2.out")],
        ["mine", "4\n"]
    );
}

#[test]
fn a_command_that_cannot_start_is_exit_2() {
    let ran = Dir::new().run("gridlut verify fridge --json -- ./missing");
    assert!(
        ran.code == Some(2) && ran.out.is_empty() && ran.err.contains("cannot run ./missing"),
        "{ran:?}"
    );
}
