//! What `gridlut verify` adds to the solver's own time, with one job.

use crate::measure::{GRIDLUT, Scratch, command, medians, succeed, wall_seconds};
use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;

pub fn run() {
    let solver = Scratch::compiled("solver", include_str!("../../tests/solvers/solver.c"));
    let all = |puzzle| command(GRIDLUT).args(["gen", puzzle]).output().unwrap().stdout;
    let verify = |solver_args: &[&str], exit_code| {
        let mut verify = command(GRIDLUT);
        verify
            .args(["verify", solver_args[0], "--jobs", "1", "--"])
            .arg(&solver.0)
            .args(solver_args);
        wall_seconds(|| assert_eq!(verify.output().unwrap().status.code(), Some(exit_code)))
    };
    let report = |title, [bare, ours]: [f64; 2]| {
        println!("| {title} | {bare:.3} | {ours:.3} | {:.2} |", ours / bare)
    };
    println!("| Every input | Yardstick, s | `verify`, s | Ratio |\n|---|--:|--:|--:|");

    let boards = Scratch::holding("boards.in", &all("firenet"));
    let alone = || {
        wall_seconds(|| {
            succeed(command(&solver.0).arg("firenet").stdin(File::open(&boards.0).unwrap()))
        })
    };
    report(
        "Fire Net, beside the solver alone on one file",
        medians(15, [&alone, &|| verify(&["firenet"], 0)]),
    );

    let states = all("fridge");
    let mut spawner = command(&solver.0);
    spawner.arg("fridge").stdin(Stdio::piped()).stdout(Stdio::piped());
    let spawn_loop = wall_seconds(|| {
        for state in states.chunks(20) {
            let mut child = spawner.spawn().unwrap();
            child.stdin.take().unwrap().write_all(state).unwrap();
            child.stdout.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
            assert!(child.wait().unwrap().success());
        }
    });
    report("Fridge, beside a bare spawn loop", [spawn_loop, verify(&["fridge"], 0)]);

    let [seconds] = medians(15, [&|| verify(&["firenet", "high"], 1)]);
    println!("\nA solver that is wrong on a 3×3 board is reported in {seconds:.3} s.");
}
