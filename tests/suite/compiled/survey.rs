//! `gridlut survey`.

use super::elf::{ARM, Variable, constant};
use crate::support::{Dir, random::Random};

/// `len` 16-bit values that are half their own index, less 100.
fn ramp(len: i16) -> Vec<u8> {
    (0..len).flat_map(|at| (at / 2 - 100).to_le_bytes()).collect()
}

fn firmware() -> Dir {
    let (dir, mut random) = (Dir::new(), Random(1));
    let variables = [
        constant("short.3", ramp(150)),
        constant("noise", Vec::from_iter((0..200).map(|_| random.below(256) as u8))),
        constant("long", ramp(301)),
        constant("tiny", [0; 127]),
        constant("least", [0; 128]),
        Variable { section: ".data", ..constant("buffer", [0; 900]) },
    ];
    dir.write("a.o", ARM.object(&variables));
    dir
}

#[test]
fn the_largest_saving_comes_first_and_its_command_last() {
    let dir = firmware();
    let report = dir.run("gridlut survey a.o a.o").ok();
    let rows = report.lines().skip(3).take_while(|line| !line.is_empty());
    let rows: Vec<Vec<&str>> = rows.map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row[row.len() - 1])),
        ["long", "short", "least", "total"]
    );
    assert_eq!([rows[0][0], rows[0][4], rows[3][0]], ["602", "i16", "1,030"]);
    assert!(report.starts_with("Of 4 constants of 128 bytes or more, 3 would shrink."), "{report}");
    assert!(
        report.ends_with("  gridlut pack a.o --array long --type i16 --target cortex-m0 --quick\n")
    );
    assert_eq!((report.matches("a guess").count(), report.matches("a pointer").count()), (1, 1));
    assert_eq!(std::fs::read_dir(&dir.0).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_name_stays_text_and_its_command_gives_the_same_bytes() {
    use crate::support::{GRIDLUT, command, run};

    let dir = Dir::new();
    let variables = [
        constant("a'$(touch x) \x1b[31m\n", ramp(300)),
        constant("t", ramp(200)),
        constant("t", ramp(100)),
    ];
    dir.write("-a b.o", ARM.object(&variables));
    let survey = |flags: &[&str]| {
        run(command("gridlut survey").args(flags).args(["--", "-a b.o"]).current_dir(&dir.0), "")
            .ok()
    };
    let (json, text) = (survey(&["--json", "--target", "avr"]), survey(&[]));
    assert!(
        json.starts_with(r#"{"name":"a'$(touch x) \u001b[31m\n","bytes":600,"packed_bytes":"#),
        "{json}"
    );
    assert!(
        !text.contains('\x1b') && text.contains("t@2\n") && json.lines().count() == 3,
        "{text}"
    );
    for line in json.lines() {
        let between =
            |start: &str, end: &str| line.split_once(start).unwrap().1.rsplit_once(end).unwrap().0;
        let pack =
            between(r#""command":"gridlut"#, "\"}").replace(r#"\""#, "\"").replace(r"\\", r"\");
        let ran = run(command("sh -c").arg(format!("'{GRIDLUT}'{pack}")).current_dir(&dir.0), "");
        let bytes = between(r#""packed_bytes":"#, r#","cycles""#);
        assert!(
            ran.err.contains(&format!("On avr that is about {bytes} bytes")),
            "{line}\n{}",
            ran.err
        );
    }
    assert!(!dir.0.join("x").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn one_core_prints_the_same_as_all() {
    use crate::support::GRIDLUT;

    let dir = firmware();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
    let core = allowed.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    let on_one = dir.run(&format!("taskset -c {core} {GRIDLUT} survey a.o --json")).ok();
    assert_eq!(on_one, dir.run("gridlut survey a.o --json").ok());
}

#[test]
fn a_survey_needs_compiled_files() {
    let dir = firmware();
    dir.write("t.c", "int t[] = {1};");
    dir.write("small.o", ARM.object(&[constant("t", [1])]));
    for (operands, cause) in [
        ("", "name a compiled file"),
        ("a.o t.c", "t.c: this is no ELF"),
        ("b.o", "cannot read b.o"),
    ] {
        let ran = dir.run(&format!("gridlut survey {operands}"));
        assert!(
            ran.code == Some(2) && ran.out.is_empty() && ran.err.contains(cause),
            "{}",
            ran.err
        );
    }
    assert!(dir.run("gridlut survey small.o").ok().ends_with("none would shrink.\n"));
    assert_eq!(dir.run("gridlut survey small.o --json").ok(), "");
}
