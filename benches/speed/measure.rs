//! Clocks, and the programs and files that are measured.

use std::ffi::{OsStr, c_int, c_long};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{array, fs, time::Instant};

pub const GRIDLUT: &str = env!("CARGO_BIN_EXE_gridlut");

/// The median of what each contender returns. They take turns, so that noise falls on all alike.
pub fn medians<const N: usize>(rounds: usize, contenders: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> =
        (0..rounds).map(|_| contenders.map(|contender| contender())).collect();
    array::from_fn(|n| {
        let mut samples: Vec<f64> = rounds.iter().map(|round| round[n]).collect();
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    })
}

/// Likewise the least, for work so short that noise can double it.
pub fn least<const N: usize>(rounds: usize, contenders: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let round = |so_far: [f64; N], _| array::from_fn(|n| so_far[n].min(contenders[n]()));
    (0..rounds).fold([f64::MAX; N], round)
}

pub fn wall_seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// User and system time of a command that must succeed, its output discarded.
pub fn cpu_seconds(command: &mut Command) -> f64 {
    let before = children_cpu_seconds();
    succeed(command);
    children_cpu_seconds() - before
}

pub fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
}

#[allow(unsafe_code)]
fn children_cpu_seconds() -> f64 {
    unsafe extern "C" {
        fn getrusage(who: c_int, usage: *mut [c_long; 18]) -> c_int;
    }
    const CHILDREN: c_int = -1;
    let mut usage = [0; 18];
    // SAFETY: on Linux, `struct rusage` is eighteen longs.
    assert_eq!(unsafe { getrusage(CHILDREN, &mut usage) }, 0);
    (usage[0] + usage[2]) as f64 + (usage[1] + usage[3]) as f64 / 1e6
}

/// A command without the library path that cargo sets, which would slow every start.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_remove("LD_LIBRARY_PATH");
    command
}

/// A file that is removed when it is dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn named(name: &str) -> Self {
        Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("bench-{name}")))
    }

    pub fn holding(name: &str, bytes: &[u8]) -> Self {
        let file = Self::named(name);
        fs::write(&file.0, bytes).unwrap();
        // Writing back must not go on during the measurement.
        fs::File::open(&file.0).unwrap().sync_all().unwrap();
        file
    }

    pub fn compiled(name: &str, c_source: &str) -> Self {
        let (source, program) = (Self::holding("source.c", c_source.as_bytes()), Self::named(name));
        succeed(command("cc").arg("-O2").arg(&source.0).arg("-o").arg(&program.0));
        program
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
