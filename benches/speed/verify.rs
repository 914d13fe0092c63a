//! What `gridlut verify` adds to the solver's own time, with one job.

use crate::measure::{GRIDLUT, Scratch, command, medians, succeed, wall_seconds};
use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;

/// A run of the fridge costs the same for any state. A sample lets the two contenders take turns
/// often, where one pass each over every state would measure the machine's drift.
const STATES: &str = "fridge --sample 2000";

pub fn run() {
    let solver = Scratch::compiled("solver", include_str!("../../tests/solvers/solver.c"));
    let inputs =
        |which: &str| command(GRIDLUT).arg("gen").args(which.split(' ')).output().unwrap().stdout;
    let verify = |which: &str, solver_args: &[&str], exit_code| {
        let mut verify = command(GRIDLUT);
        verify.arg("verify").args(which.split(' ')).args(["--jobs", "1", "--"]);
        verify.arg(&solver.0).args(solver_args);
        wall_seconds(|| assert_eq!(verify.output().unwrap().status.code(), Some(exit_code)))
    };
    let report = |title, [bare, ours]: [f64; 2]| {
        println!("| {title} | {bare:.3} | {ours:.3} | {:.2} |", ours / bare)
    };
    println!("| Cases | Yardstick, s | `verify`, s | Ratio |\n|---|--:|--:|--:|");

    let boards = Scratch::holding("boards.in", &inputs("firenet"));
    let alone = || {
        wall_seconds(|| {
            succeed(command(&solver.0).arg("firenet").stdin(File::open(&boards.0).unwrap()))
        })
    };
    report(
        "All boards, beside the solver alone on one file",
        medians(31, [&alone, &|| verify("firenet", &["firenet"], 0)]),
    );

    let states = inputs(STATES);
    let spawn_loop = || {
        let mut spawner = command(&solver.0);
        spawner.arg("fridge").stdin(Stdio::piped()).stdout(Stdio::piped());
        wall_seconds(|| {
            for state in states.chunks(20) {
                let mut child = spawner.spawn().unwrap();
                child.stdin.take().unwrap().write_all(state).unwrap();
                child.stdout.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
                assert!(child.wait().unwrap().success());
            }
        })
    };
    report(
        "2,000 states, beside a bare spawn loop",
        medians(15, [&spawn_loop, &|| verify(STATES, &["fridge"], 0)]),
    );

    let [seconds] = medians(15, [&|| verify("firenet", &["firenet", "high"], 1)]);
    println!("\nA solver that is wrong on a 3×3 board is reported in {seconds:.3} s.");
}
