//! The look-up commands as whole processes, and the generator.

use crate::inputs::{self, Kind};
use crate::live::{self, ROLE};
use crate::measure::{GRIDLUT, Scratch, command, cpu_seconds, medians};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::{env, fs, fs::File, path::Path};

const MILLION: usize = 1_000_000;

fn cat(file: &Scratch) -> f64 {
    cpu_seconds(command("cat").arg(&file.0))
}

fn gridlut(kind: Kind, file: &Scratch) -> f64 {
    cpu_seconds(command(GRIDLUT).arg(kind.puzzle).args(kind.flags).arg(&file.0))
}

pub fn stream() {
    use inputs::*;
    let exact = [FIRENET, CRLF, MIXED, FRIDGE, FEW_ODD];
    let loose = [ALL_ODD, TRAILING, LOWER_CASE, ALL_ODD_FRIDGE, JSON, FRIDGE_JSON, SPACED];
    for (title, count, kinds) in
        [("Ten million", 10 * MILLION, &exact[..]), ("A million", MILLION, &loose)]
    {
        println!(
            "| {title} inputs | `cat`, ns each | gridlut, ns each | × `cat` |\n|---|--:|--:|--:|"
        );
        for &kind in kinds {
            let file = kind.file(count);
            let times = medians(31, [&|| cat(&file), &|| gridlut(kind, &file)]);
            let [cat, ours] = times.map(|seconds| seconds * 1e9 / count as f64);
            println!("| {} | {cat:.2} | {ours:.2} | {:.2} |", kind.title, ours / cat);
        }
        println!();
    }
}

pub fn live() {
    println!("| A million inputs, plain reader | ns each | × gridlut |\n|---|--:|--:|");
    let methods = [live::FIRENET.map(|(name, _)| name), live::FRIDGE.map(|(name, _)| name)];
    for (kind, methods) in [inputs::FIRENET, inputs::FRIDGE].into_iter().zip(methods) {
        let file = kind.file(MILLION);
        let expected = command(GRIDLUT).arg(kind.puzzle).arg(&file.0).output().unwrap().stdout;
        for method in methods {
            let solver = || {
                let mut solver = command(env::current_exe().unwrap());
                solver.args([ROLE, method]).stdin(File::open(&file.0).unwrap());
                solver
            };
            assert!(solver().output().unwrap().stdout == expected, "{method} does another job");
            let [ours, theirs] =
                medians(3, [&|| gridlut(kind, &file), &|| cpu_seconds(&mut solver())]);
            println!("| {method} | {:.0} | {:.0} |", theirs * 1000.0, theirs / ours);
        }
    }
}

pub fn scaling() {
    println!(
        "| Input | Time, ten million ÷ one | Peak KiB, one | Peak KiB, ten |\n|---|--:|--:|--:|"
    );
    use inputs::*;
    for (kind, rounds) in [(FIRENET, 15), (FRIDGE, 15), (ALL_ODD, 5), (ALL_ODD_FRIDGE, 5)] {
        let (one, ten) = (kind.file(MILLION), kind.file(10 * MILLION));
        let [short, long] = medians(rounds, [&|| gridlut(kind, &one), &|| gridlut(kind, &ten)]);
        let [small, large] = [one, ten].map(|file| peak_kib(kind, &file));
        println!("| {} | {:.1} | {small} | {large} |", kind.title, long / short);
    }
}

/// Read from `/proc`, since `wait4` would count this benchmark's own memory too. After the file,
/// gridlut gets a title on standard input: its note shows that the file is done.
fn peak_kib(kind: Kind, file: &Scratch) -> u64 {
    let mut gridlut = command(GRIDLUT);
    gridlut.arg(kind.puzzle).arg(&file.0).arg("-");
    let mut child =
        gridlut.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"The end\n").unwrap();
    let note = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(note.contains("skipped a title"), "{note}");
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.wait().unwrap();
    status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

pub fn startup() {
    println!("| One input | Empty C program, µs | gridlut, µs | Ratio |\n|---|--:|--:|--:|");
    let empty = Scratch::compiled("empty", "int main(void) { return 0; }");
    for kind in [inputs::FIRENET, inputs::FRIDGE] {
        let file = kind.file(1);
        let [empty, ours] =
            medians(1001, [&|| cpu_seconds(&mut command(&empty.0)), &|| gridlut(kind, &file)]);
        println!(
            "| {} | {:.0} | {:.0} | {:.2} |",
            kind.title,
            empty * 1e6,
            ours * 1e6,
            ours / empty
        );
    }
}

/// Cargo builds a build script unoptimised under every profile, so this is what dependents run.
pub fn generator() {
    let builds = fs::read_dir(Path::new(env!("OUT_DIR")).join("../..")).unwrap();
    let script = (builds.map(|entry| entry.unwrap()))
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("gridlut-"))
        .map(|entry| entry.path().join("build-script-build"))
        .max_by_key(|script| script.metadata().and_then(|metadata| metadata.modified()).ok())
        .unwrap();
    let out_dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-tables");
    fs::create_dir_all(&out_dir).unwrap();
    let [seconds] = medians(5, [&|| cpu_seconds(command(&script).env("OUT_DIR", &out_dir))]);
    println!("`build.rs`, unoptimised: {seconds:.2} s");
}
