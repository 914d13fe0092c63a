//! Runs the program under test on one input, within limits, and says what went wrong.

use crate::error::Error;
use crate::judge::Verdict;
use crate::judge::grade::{Mistake, grade, output_limit};
use crate::judge::runner::{Cancel, Fault, Halt, Rules, Run, Runner};
use crate::puzzle::{Case, Puzzle};
use crate::sys::{self, Child, Pipe, Supervisor};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};
use std::{ffi::OsStr, process::Command};

/// How often a run looks at its memory, and at whether it is still wanted.
const TICK: Duration = Duration::from_millis(20);
/// The bytes kept from the end of standard error.
const STDERR_TAIL: usize = 1024;
/// The runs between two searches for stray processes.
const RUNS_PER_SWEEP: usize = 512;
pub const MB: u64 = 1 << 20;

pub struct Solver<'a> {
    pub puzzle: &'static dyn Puzzle,
    /// The program and its arguments. Never empty.
    pub command: &'a [&'a OsStr],
    pub rules: Rules,
    pub supervisor: Supervisor,
    /// Runs share this. Whatever needs the machine to itself takes it for writing.
    machine: RwLock<()>,
    pub runs: AtomicUsize,
    pub peak_memory: AtomicU64,
}

impl<'a> Solver<'a> {
    pub fn new(puzzle: &'static dyn Puzzle, command: &'a [&'a OsStr], rules: Rules) -> Self {
        let (machine, runs, peak_memory) = Default::default();
        Self { puzzle, command, rules, supervisor: Supervisor::start(), machine, runs, peak_memory }
    }
}

impl Runner for Solver<'_> {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn run(&self, cases: &[Case], time: Duration, cancel: Cancel) -> Result<Run, Halt> {
        if self.runs.load(Relaxed) % RUNS_PER_SWEEP == RUNS_PER_SWEEP - 1 {
            let _idle = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            self.supervisor.sweep();
        }
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        self.execute(cases, time, cancel)
    }

    fn run_undisturbed(&self, cases: &[Case], time: Duration, cancel: Cancel) -> Result<Run, Halt> {
        let _idle = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        self.supervisor.sweep();
        self.execute(cases, time, cancel)
    }
}

impl Solver<'_> {
    fn execute(&self, cases: &[Case], time: Duration, cancel: Cancel) -> Result<Run, Halt> {
        let is_unwanted = || cancel() || self.supervisor.is_interrupted();
        if is_unwanted() {
            return Err(Halt::Cancelled);
        }
        let failed = |cause| Halt::Failed(Error::cannot("run", self.command[0])(cause));
        let mut command = Command::new(self.command[0]);
        command.args(&self.command[1..]);
        let mut child = Child::spawn(command, self.puzzle.input_for(cases)).map_err(failed)?;
        self.runs.fetch_add(1, Relaxed);

        let mut capture =
            Capture { stdout: Vec::new(), stderr: Vec::new(), limit: output_limit(cases.len()) };
        let (start, mut next_look, mut memory) = (Instant::now(), TICK, 0);
        let timed_out = loop {
            let wait = time.saturating_sub(start.elapsed()).min(TICK);
            if child.step(wait, &mut |pipe, bytes| capture.take(pipe, bytes)).map_err(failed)? {
                break false;
            }
            if self.rules.memory.is_some() && start.elapsed() >= next_look {
                memory = child.memory().max(memory);
                next_look = start.elapsed() + TICK;
            }
            if capture.is_over() || self.is_over_memory(memory) || is_unwanted() {
                break false;
            } else if start.elapsed() >= time {
                break true;
            }
        };
        let elapsed = start.elapsed();
        let exit = child.finish(&mut |pipe, bytes| capture.take(pipe, bytes)).map_err(failed)?;
        if is_unwanted() {
            return Err(Halt::Cancelled);
        }
        self.peak_memory.fetch_max(memory.max(exit.peak_memory), Relaxed);
        if self.is_over_memory(exit.peak_memory) && exit.peak_memory > sys::own_peak_memory() {
            memory = memory.max(exit.peak_memory);
        }

        let breach = if capture.is_over() {
            Some((
                Verdict::OutputLimit,
                format!("it printed more than {} KiB", capture.limit / 1024),
            ))
        } else if let Some(limit) = self.rules.memory.filter(|&limit| memory > limit) {
            let (used, limit) = (memory.div_ceil(MB), limit / MB);
            Some((
                Verdict::MemoryLimit,
                format!("it reached {used} MB, and the limit is {limit} MB"),
            ))
        } else if timed_out {
            Some((
                Verdict::TimeLimit,
                format!("it was still running after {} s", time.as_secs_f64()),
            ))
        } else {
            (!exit.status.success())
                .then(|| (Verdict::RuntimeError, format!("it ended with {}", exit.status)))
        };
        let mut mistakes = grade(self.puzzle, cases, &capture.stdout, self.rules.strict);
        if let Some((verdict, message)) = breach {
            // What it did print still hints at which case is to blame.
            let at = mistakes.first().map_or(cases.len() - 1, |mistake| mistake.at);
            mistakes = vec![Mistake::new(verdict, at, message)];
        }
        let Capture { stdout, stderr: stderr_tail, .. } = capture;
        let fault = (!mistakes.is_empty()).then_some(Fault { mistakes, stdout, stderr_tail });
        Ok(Run { elapsed, fault })
    }

    fn is_over_memory(&self, bytes: u64) -> bool {
        self.rules.memory.is_some_and(|limit| bytes > limit)
    }
}

/// The start of standard output and the end of standard error, in bounded memory.
struct Capture {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    limit: usize,
}

impl Capture {
    fn take(&mut self, pipe: Pipe, bytes: &[u8]) {
        match pipe {
            Pipe::Stdout => {
                self.stdout.extend(bytes.iter().take(self.limit + 1 - self.stdout.len()))
            }
            Pipe::Stderr => {
                self.stderr.extend(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_TAIL));
            }
        }
    }

    fn is_over(&self) -> bool {
        self.stdout.len() > self.limit
    }
}
