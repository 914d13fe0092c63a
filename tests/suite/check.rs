//! `gridlut check`, under both protocols.

use crate::support::{Dir, command, run};

const RIGHT: &str = "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4\n";

fn jury() -> Dir {
    let dir = Dir::new();
    dir.write("fridge.in", "-+--\n----\n----\n-+--\n");
    dir.write("firenet.in", "2\n..\n..\n1\nX\n0\n");
    dir.write("right", RIGHT);
    dir.write("wrong", "0\n");
    dir.write("empty", "");
    dir
}

/// Checks the verdict under testlib's protocol, and that Kattis's agrees.
#[track_caller]
fn assert_graded(dir: &Dir, puzzle_and_flags: &str, output: impl AsRef<[u8]>, code: usize) {
    let puzzle = puzzle_and_flags.split(' ').next().unwrap();
    dir.write("output", &output);
    let ran = dir.run(&format!("gridlut check {puzzle_and_flags} {puzzle}.in output"));
    let prefix = ["ok ", "wrong answer ", "wrong output format "][code];
    assert!(
        ran.code == Some(code as i32) && ran.err.starts_with(prefix),
        "{}: {ran:?}",
        output.as_ref().escape_ascii()
    );

    let mut kattis = command(&format!(
        "gridlut check {puzzle_and_flags} --kattis {puzzle}.in empty ./ case_sensitive"
    ));
    assert_eq!(run(kattis.current_dir(&dir.0), output).code, Some(if code == 0 { 42 } else { 43 }));
    assert_eq!(dir.read("judgemessage.txt"), ran.err[prefix.len()..].trim_end());
}

#[test]
fn counts_are_graded_by_tokens() {
    let dir = jury();
    let accepted = &["2\n0\n", "2 0", "\u{feff}\t2\r\n\r\n0 \r\n"][..];
    let wrong =
        &["1 0", "2 1", "-2 0", "2147483647 0", "-2147483648 0", "3", "1 junk", "2 1 0"][..];
    let malformed = &[
        "",
        "2",
        "02 0",
        "+2 0",
        "2 -0",
        "2.0 0",
        "2147483648 0",
        "9223372036854775808",
        "NaN",
        "2 0 0",
        "2\u{a0}0",
        "\0",
        "2 0\x1a",
    ][..];
    for (code, outputs) in [accepted, wrong, malformed].into_iter().enumerate() {
        outputs.iter().for_each(|output| assert_graded(&dir, "firenet", output, code));
    }
    assert_graded(&dir, "firenet", b"\xff\xfe\x80", 2);
    dir.write("form-feed", "2\x0c0");
    assert_eq!(dir.run("gridlut check firenet firenet.in form-feed").code, Some(2));
    assert_graded(&dir, "firenet", "2 0".to_owned() + &" ".repeat(1 << 20), 2);
}

#[test]
fn any_order_of_the_shortest_set_is_right() {
    let dir = jury();
    for (output, code) in [
        (RIGHT, 0),
        ("6 4 4 1 1 4 3 1 3 4 1 1 4", 0),
        ("6 1 1 1 3 1 4 4 1 4 3 4 2", 1),
        ("6 1 1 1 1 1 4 4 1 4 3 4 4", 1),
        ("8 1 1 1 3 1 4 4 1 4 3 4 4 2 2 2 2", 1),
        ("6 0 0 0 2 0 3 3 0 3 2 3 3", 1),
        ("6 1 1 1 3 1 4 4 1 3 7 4 4", 1),
        ("6 5 1", 1),
        ("2000000000 1 1", 1),
        ("-1", 1),
        ("6 1 1 1 3 1 4 4 1 4 3 4", 2),
        ("6 1 1 1 3 1 4 4 1 4 3 4 04", 2),
        ("6 1 1 1 3 1 4 4 1 4 3 4 4 4", 2),
    ] {
        assert_graded(&dir, "fridge", output, code);
    }
}

#[test]
fn strict_demands_the_very_bytes() {
    let dir = jury();
    assert_graded(&dir, "fridge --strict", RIGHT, 0);
    assert_graded(&dir, "fridge --strict", "6\n1 3\n1 1\n1 4\n4 1\n4 3\n4 4\n", 1);
    for output in [RIGHT.trim_end(), &RIGHT.replace('\n', "\r\n"), &format!("{RIGHT}\n")] {
        assert_graded(&dir, "fridge --strict", output, 2);
    }
}

#[test]
fn the_jurys_faults_are_never_the_contestants() {
    let dir = jury();
    for line in [
        "fridge fridge.in right wrong",
        "fridge fridge.in wrong wrong",
        "fridge fridge.in right empty",
        "fridge fridge.in right missing",
        "fridge missing right",
        "fridge firenet.in right",
        "fridge fridge.in",
        "fridge fridge.in right right -appes",
        "fridge fridge.in right right report extra",
        "fridge fridge.in right right missing/report",
        "fridge --strikt fridge.in right",
        "chess fridge.in right",
        "fridge --kattis fridge.in wrong .",
        "fridge --kattis fridge.in right missing",
        "fridge --kattis fridge.in right",
    ] {
        let ran = dir.run(&format!("gridlut check {line}"));
        assert!(ran.code == Some(3) && ran.err.starts_with("FAIL "), "{line}: {ran:?}");
    }
    assert_eq!(dir.run("gridlut check fridge fridge.in missing right").code, Some(2));
}

#[test]
fn the_report_is_the_bare_message_or_xml() {
    let dir = jury();
    dir.run("gridlut check fridge fridge.in right right report").ok();
    assert_eq!(dir.read("report"), "1 state");

    dir.write("junk", "<&\x01>");
    for (files, outcome, text) in [
        ("right right", "accepted", "1 state"),
        ("wrong right", "wrong-answer", "expected 6 switches, got 0"),
        ("junk right", "presentation-error", r"not '&lt;&amp;\x01&gt;'"),
        ("right wrong", "fail", "expected 6 switches, got 0"),
    ] {
        dir.run(&format!("gridlut check fridge fridge.in {files} report -appes"));
        let report = dir.read("report");
        let start =
            format!(r#"<?xml version="1.0" encoding="UTF-8"?><result outcome="{outcome}">"#);
        assert!(
            report.starts_with(&start) && report.ends_with(&format!("{text}</result>\n")),
            "{report}"
        );
    }
}

#[test]
fn each_protocol_has_its_own_extras() {
    let dir = jury();
    dir.run("gridlut check fridge --testset tests --group 2 fridge.in right right").ok();
    for (flags, code) in [("", 42), ("--strict", 43)] {
        let line =
            format!("gridlut check fridge {flags} --kattis fridge.in right . -h --strict --x");
        let output = RIGHT.replace(' ', "\x0b").replacen('\n', "\x0c", usize::from(code == 42));
        assert_eq!(run(command(&line).current_dir(&dir.0), output).code, Some(code));
    }
}

#[test]
fn the_report_is_never_written_over_test_data() {
    let dir = jury();
    dir.write("fridge.out", "mine");
    dir.write("fridge.ans", "mine");
    for report in ["firenet.in", "fridge.out", "fridge.ans"] {
        let before = dir.read(report);
        let ran = dir.run(&format!("gridlut check fridge fridge.in right right {report}"));
        assert!(ran.code == Some(3) && ran.err.contains("is test data"), "{ran:?}");
        assert_eq!(dir.read(report), before);
    }
    dir.run("gridlut check fridge fridge.in right right report.out").ok();
}

#[test]
#[cfg(target_os = "linux")]
fn a_million_wrong_answers_take_no_more_memory_than_right_ones() {
    let dir = Dir::new();
    dir.write("in", "1\n.\n".repeat(1_000_000));
    dir.write("out", "0\n".repeat(1_000_000));
    let mut limited = command("sh -c");
    limited.args(["ulimit -d 40000; exec $0 check firenet in out", crate::support::GRIDLUT]);
    assert_eq!(run(limited.current_dir(&dir.0), "").code, Some(1));
}
