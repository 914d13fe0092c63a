//! Help, usage errors, `info` and `selftest`.

use crate::support::{Dir, command, run};

#[test]
fn every_command_has_help_with_examples() {
    let dir = Dir::new();
    let overview = dir.run("gridlut --help").ok();
    let list = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<&str> = list.map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(
        names.join(" "),
        "firenet fridge verify check gen export pack survey info selftest completions"
    );
    for name in names {
        let help = dir.run(&format!("gridlut {name} --help")).ok();
        assert!(help.split_once("\nExamples:\n").unwrap().1.contains(&format!("gridlut {name}")));
        assert_eq!(help, dir.run(&format!("gridlut help {name}")).ok());
        assert!(help.lines().all(|line| line.len() <= 100), "{help}");
    }
    assert_eq!(
        dir.run("gridlut --version").ok(),
        format!("gridlut {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn usage_errors_say_what_to_do() {
    for (line, message) in [
        ("", "Usage: gridlut COMMAND"),
        ("firent", "unknown command 'firent'; did you mean 'firenet'?"),
        ("--verison", "did you mean '--version'?"),
        ("generate fridge", "did you mean 'gen'?"),
        ("fridge --explian", "unknown flag '--explian'; did you mean '--explain'?"),
        ("fridge -json", "did you mean '--json'?"),
        ("fridge -+--/----/----/-+--", "put --board before it"),
        ("firenet .X/..", "put --board before it"),
        ("fridge --board", "--board needs a value"),
        ("fridge --json=yes", "--json takes no value"),
        ("fridge --json --explain", "not both"),
        ("info extra", "unexpected argument 'extra'"),
        ("completions bsh", "did you mean 'bash'?"),
        ("gen", "name a puzzle: firenet or fridge"),
        ("gen chess", "unknown puzzle 'chess'; expected firenet or fridge"),
        ("gen fridge --size 5", "--size takes a number from 1 to 4, not '5'"),
        ("gen fridge --seed 1", "--seed has no effect without --sample"),
        ("gen fridge --sample 0", "--sample takes a whole number from 1 up, not '0'"),
        ("verify fridge", "name the solver after --"),
        ("verify fridge python3 -u a.py", "put -- before it"),
        ("verify fridge --time-limit NaN -- x", "--time-limit takes a number"),
        ("verify fridge --jobs=0 -- x", "--jobs takes a number"),
        ("export fridge", "choose a --format: c, rust, python, verilog or bin"),
        ("export fridge --format rust --main", "--main goes with --format c"),
        ("export fridge --format bin --name x", "a bare table has no --name"),
        ("export firenet --format bin --table placement", "no fixed bare layout"),
        ("export fridge --format bin --layout computed", "no fixed bare layout"),
        ("export firenet --format c --table placement --main", "--main prints the judge's answer"),
        ("export fridge --format c --table placement", "expected switches"),
        ("pack --json", "--json goes with --list"),
        ("pack --target z80", "unknown target 'z80'"),
        ("pack --name int", "not a valid name in c"),
        ("export firenet --format c --layout placement", "expected compact or flat"),
    ] {
        let ran = run(&mut command(&format!("gridlut {line}")), "");
        assert!(
            ran.code == Some(2) && ran.out.is_empty() && ran.err.contains(message),
            "{line}: {ran:?}"
        );
    }
}

#[test]
fn two_dashes_end_the_flags() {
    let dir = Dir::new();
    dir.write("--json", "1 . 0");
    assert_eq!(dir.run("gridlut firenet -- --json").ok(), "1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn file_names_need_not_be_utf8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let (dir, name) = (Dir::new(), OsStr::from_bytes);
    let with = |line, word| run(command(line).current_dir(&dir.0).arg(name(word)), "");
    with("gridlut gen firenet --size 1", b"--dir=caf\xe9").ok();
    assert_eq!(with("gridlut firenet", b"caf\xe9/firenet-00001.in").ok(), "1\n0\n");
    assert!(with("gridlut firenet", b"\xe9\x1b").err.contains("cannot read \u{fffd}\\x1b: "));
}

/// Users store exported tables, so these bytes must never change, on any host.
#[test]
fn info_lists_the_tables_with_their_fixed_checksums() {
    let info = Dir::new().run("gridlut info").ok();
    let tables = "\
firenet flat        65,536   32,768  adb72d9f
firenet placement   65,536  131,072  28706a2e
firenet compact      1,246      504  580ee3d7
fridge flat         65,536  131,072  f8edaf88
fridge compact          64      128  6242a2e8
";
    assert!(info.contains(tables) && info.contains("   8  12,870  ####"), "{info}");
}

#[test]
fn selftest_passes_and_notices_a_damaged_table() {
    let dir = Dir::new();
    assert_eq!(
        dir.run("gridlut selftest").ok(),
        "firenet: ok, all 66,066 boards\nfridge: ok, all 65,536 states\n"
    );
    if cfg!(target_os = "linux") {
        let table = include_bytes!(concat!(env!("OUT_DIR"), "/fridge_switches.bin"));
        let mut program = std::fs::read(crate::support::GRIDLUT).unwrap();
        let at = program.windows(4096).position(|bytes| bytes == &table[..4096]).unwrap();
        program[at + 2] ^= 1;
        dir.write("patched", program);
        // A file that this process wrote could still be open in another test's fork.
        dir.run("install -m 755 patched damaged").ok();
        let ran = dir.run("./damaged selftest");
        assert_eq!(ran.code, Some(1));
        assert!(
            ran.out.ends_with("fridge: FAILED, the compact table differs on +---/----/----/----\n")
        );
    }
}
