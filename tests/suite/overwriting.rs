//! No command writes over a file that it reads.

use crate::support::{Dir, GRIDLUT, Ran, command, run};

const SKETCH: &str = "const int t[] = {1, 2, 3};\nvoid loop() {}\n";

fn shell(dir: &Dir, line: &str) -> Ran {
    let script = format!("gridlut() {{ '{GRIDLUT}' \"$@\"; }}; {line}");
    run(command("sh -c").arg(script).current_dir(&dir.0), "")
}

#[test]
fn pack_spares_its_input_by_any_route() {
    let dir = Dir::new();
    dir.write("s.ino", SKETCH);
    shell(&dir, "ln -s s.ino soft.h && ln s.ino hard.h").ok();
    for line in [
        "gridlut pack s.ino -o s.ino",
        "gridlut pack s.ino -o ./soft.h",
        "gridlut pack soft.h -o s.ino",
        "gridlut pack s.ino -o hard.h",
        "gridlut pack s.ino --list -o s.ino",
        "gridlut pack -o s.ino < s.ino",
        "gridlut pack s.ino 1<> s.ino",
        "gridlut pack s.ino -o /dev/stdout >> s.ino",
    ] {
        let ran = shell(&dir, line);
        assert!(ran.code == Some(2) && ran.err.contains("this command reads"), "{line}: {ran:?}");
        assert_eq!(dir.read("s.ino"), SKETCH);
    }
}

#[test]
fn pack_replaces_only_what_is_empty_or_generated() {
    let dir = Dir::new();
    dir.write("s.ino", SKETCH);
    shell(&dir, "ln -s s.ino soft.h && echo 1 2 3 > t.txt").ok();
    for line in [
        "gridlut pack t.txt -o s.ino",
        "gridlut pack t.txt -o soft.h",
        "gridlut pack t.txt --list -o s.ino",
        "gridlut pack t.txt -o new.c --header s.ino",
        "gridlut pack t.txt -o s.ino --header new.h",
        "grep const s.ino | gridlut pack -o s.ino",
    ] {
        let ran = shell(&dir, line);
        assert!(ran.code == Some(2) && ran.err.contains("remove it first"), "{line}: {ran:?}");
        assert_eq!(
            (&*dir.read("s.ino"), &*shell(&dir, "ls -A").out),
            (SKETCH, "s.ino\nsoft.h\nt.txt\n")
        );
    }
    dir.write("out", "");
    for flags in
        ["--format python", "--list", "--list --json", "--format verilog", "", "--format rust"]
    {
        dir.run(&format!("gridlut pack t.txt --quick {flags} -o out")).ok();
    }
    dir.write("out", format!("// My licence\n{}", dir.read("out")));
    assert_eq!(dir.run("gridlut pack t.txt -o out").code, Some(2));
}

#[test]
fn pack_writes_both_files_or_neither() {
    let dir = Dir::new();
    shell(&dir, "echo 1 2 3 > t.txt && mkdir folder && gridlut pack t.txt -o t.c --header t.h")
        .ok();
    let state = || shell(&dir, "ls -AR; cat t.c t.h").ok();
    let before = state();
    for flags in [
        "-o t.c --header missing/t.h",
        "-o t.c --header folder",
        "-o missing/t.c --header t.h",
        "-o folder --header t.h",
        "-o folder --header new.h",
        "-o t.c --header 'a\"b.h'",
        "-o t.h --header ./t.h",
        "-o t.c --header -",
        "--header /dev/stdout",
        "--header t.h >> t.h",
        "-o /dev/stdout --header t.h >> t.h",
    ] {
        let ran = shell(&dir, &format!("gridlut pack t.txt --quick --name other {flags}"));
        assert_eq!((ran.code, &*ran.out, state()), (Some(2), "", before.clone()), "{flags}");
    }
}

#[test]
fn answers_do_not_go_over_the_boards() {
    let dir = Dir::new();
    dir.write("in", "1\n.\n0\n");
    for line in ["gridlut firenet in 1<> in", "gridlut firenet < in >> in"] {
        assert_eq!((shell(&dir, line).code, &*dir.read("in")), (Some(2), "1\n.\n0\n"));
    }
}

#[test]
fn a_report_replaces_only_a_report() {
    let dir = Dir::new();
    let files = [
        ("in.txt", "-+--\n----\n----\n-+--\n"),
        ("out.txt", "no idea\n"),
        ("ans.txt", "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4\n"),
        ("02", "Sample Input\r\n> ++--/----/----/----\r\n"),
        ("02.a", "\u{feff}1\r\n2 2\r\n"),
        ("boards", "2 .. X. 0"),
    ];
    files.iter().for_each(|(name, text)| dir.write(name, text));
    for (name, text) in files {
        let ran = dir.run(&format!("gridlut check fridge in.txt out.txt ans.txt {name}"));
        assert!(ran.code == Some(3) && ran.err.contains("nothing was written"), "{name}: {ran:?}");
        assert_eq!(dir.read(name), text);
    }
    dir.write("judgemessage.txt", "mine");
    let ran = shell(&dir, "gridlut check fridge --kattis in.txt ans.txt . < judgemessage.txt");
    assert_eq!((ran.code, &*dir.read("judgemessage.txt")), (Some(3), "mine"));

    // Each kind of message is replaced by the next.
    for (input, output, code) in [
        ("in.txt", "out.txt", 2),
        ("in.txt", "02.a", 1),
        ("boards", "out.txt", 3),
        ("in.txt", "ans.txt", 0),
        ("in.txt", "ans.txt", 0),
    ] {
        let ran = dir.run(&format!("gridlut check fridge {input} {output} ans.txt report"));
        assert!(ran.code == Some(code) && !ran.err.contains("nothing was written"), "{ran:?}");
    }
}
