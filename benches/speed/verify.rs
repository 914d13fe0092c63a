//! What `gridlut verify` adds to a solver's own time, and what a quicker start takes off it.

use crate::measure::{GRIDLUT, Scratch, command, medians, succeed, wall_seconds};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Stdio;
use std::{path::Path, thread};

/// A run of the fridge costs the same for any state. A sample lets the two contenders take turns
/// often, where one pass each over every state would measure the machine's drift.
const STATES: &str = "fridge --sample 2000";
const STATE_BYTES: usize = 20;
const SOLVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solvers");

fn inputs(which: &str) -> Vec<u8> {
    command(GRIDLUT).arg("gen").args(which.split(' ')).output().unwrap().stdout
}

fn verify(flags: &str, solver: &[&OsStr], exit_code: i32) -> f64 {
    let mut verify = command(GRIDLUT);
    verify.arg("verify").args(flags.split(' ')).args(solver);
    wall_seconds(|| assert_eq!(verify.output().unwrap().status.code(), Some(exit_code)))
}

/// Starts `solver` for each state, and does nothing else.
fn spawn_loop(solver: &[&OsStr], states: &[u8]) {
    let mut spawner = command(solver[0]);
    spawner.args(&solver[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    for state in states.chunks(STATE_BYTES) {
        let mut child = spawner.spawn().unwrap();
        child.stdin.take().unwrap().write_all(state).unwrap();
        child.stdout.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
        assert!(child.wait().unwrap().success());
    }
}

fn compiled_cpp() -> Scratch {
    let program = Scratch::named("fridge");
    succeed(command("c++").args(["-O2", &format!("{SOLVERS}/fridge.cpp"), "-o"]).arg(&program.0));
    program
}

pub fn overhead() {
    let solver = Scratch::compiled("solver", include_str!("../../tests/solvers/solver.c"));
    let [firenet, fridge] = ["firenet", "fridge"].map(|it| [solver.0.as_os_str(), it.as_ref()]);
    let report = |title: &str, [bare, ours]: [f64; 2]| {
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
        "All boards, one job, beside the solver alone on one file",
        medians(31, [&alone, &|| verify("firenet --jobs 1 --", &firenet, 0)]),
    );

    let states = inputs(STATES);
    let one_loop = || wall_seconds(|| spawn_loop(&fridge, &states));
    report(
        "2,000 states, one job, beside a bare spawn loop",
        medians(11, [&one_loop, &|| verify(&format!("{STATES} --jobs 1 --"), &fridge, 0)]),
    );

    let (cpp, cores) = (compiled_cpp(), thread::available_parallelism().unwrap().get());
    let cpp = [cpp.0.as_os_str()];
    let shares = || states.chunks((states.len() / STATE_BYTES).div_ceil(cores) * STATE_BYTES);
    let a_loop_a_core = || {
        wall_seconds(|| {
            thread::scope(|all| {
                shares().for_each(|share| drop(all.spawn(|| spawn_loop(&cpp, share))))
            })
        })
    };
    report(
        &format!("2,000 states in C++, {cores} jobs, beside a bare loop on each core"),
        medians(11, [&a_loop_a_core, &|| verify(&format!("{STATES} --"), &cpp, 0)]),
    );

    let wrong = [firenet[0], firenet[1], "high".as_ref()];
    let [seconds] = medians(15, [&|| verify("firenet --jobs 1 --", &wrong, 1)]);
    println!("\nA solver that is wrong on a 3×3 board is reported in {seconds:.3} s.");
}

/// The cost of a state is the slope between a short run and a long one, which leaves out the build.
pub fn starts() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-sources");
    fs::create_dir_all(&folder).unwrap();
    let solvers = Path::new(SOLVERS);
    let [cpp, python, java] = ["fridge.cpp", "fridge.py", "Fridge.java"].map(|it| solvers.join(it));
    let exiting = folder.join("Fridge.java");
    let print = "System.out.print(answer(System.in));";
    let source = fs::read_to_string(&java).unwrap();
    fs::write(&exiting, source.replace(print, &format!("{print} System.exit(0);"))).unwrap();
    succeed(command("javac").arg("-d").arg(&folder).arg(&java));
    // The `python3` on the path may be a slow wrapper, which would flatter the warm start.
    let real_python = command("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let real_python = String::from_utf8(real_python.unwrap().stdout).unwrap();
    let program = compiled_cpp();
    let cold_java = ["java".as_ref(), "-cp".as_ref(), folder.as_os_str(), "Fridge".as_ref()];

    println!("| Solver | Started anew, µs | `verify`, µs | Ratio | Whole proof, s |");
    println!("|---|--:|--:|--:|--:|");
    for (title, source, anew, cold_runs, warm_runs) in [
        ("C++", &cpp, &[program.0.as_os_str()][..], 1000, 5000),
        ("Python", &python, &[real_python.trim().as_ref(), python.as_os_str()], 100, 3000),
        ("Java", &java, &cold_java, 20, 20_000),
        ("Java, with `System.exit`", &exiting, &cold_java, 20, 20_000),
    ] {
        let (states, source) =
            (inputs(&format!("fridge --sample {cold_runs}")), &[source.as_os_str()]);
        let cold = || wall_seconds(|| spawn_loop(anew, &states)) / f64::from(cold_runs);
        let sample = |runs: u32| verify(&format!("fridge --jobs 1 --sample {runs}"), source, 0);
        let warm = || (sample(300 + warm_runs) - sample(300)) / f64::from(warm_runs);
        let [cold, warm] = medians(3, [&cold, &warm]).map(|seconds| seconds * 1e6);
        let whole = verify("fridge", source, 0);
        println!("| {title} | {cold:.0} | {warm:.0} | {:.3} | {whole:.0} |", warm / cold);
    }
}
