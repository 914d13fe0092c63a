//! Runs a solver for the judge: builds it if it is a source, starts it, and holds it to its limits.

mod build;
pub mod environment;
mod languages;
mod remedy;
mod target;
mod toolchain;
mod warm;
mod watch;
mod workspace;

pub use build::{Build, Builder, Built, Rejection};
pub use languages::{Neighbours, Source, extensions, is_source};
pub use target::Target;
pub use workspace::Workspace;

use crate::judge::runner::{Breach, Halt, Request, Run, Runner, Start};
use crate::sys::{self, Child, Supervisor};
use crate::{error::Error, puzzle::Puzzle};
use std::ffi::OsString;
use std::process::Command;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{fs::File, io, path::Path};
use warm::Helper;
use watch::Watch;
use workspace::Desk;

/// The number of runs between two searches for stray processes, if no run gives cause for one.
const RUNS_PER_SWEEP: usize = 256;

/// A program and its arguments. Never empty.
pub type Line = Vec<OsString>;

/// How to start a solver.
pub struct Program {
    cold: Line,
    /// The line that starts a helper, which runs the solver many times. The path of its input is
    /// added at the end.
    warm: Option<Line>,
    /// Whether each job gets a folder to run in, and a small environment. Otherwise all jobs have
    /// the user's folder and environment.
    is_private: bool,
    locale: Option<&'static str>,
}

impl Program {
    pub fn of_command(mut line: Line) -> Self {
        line[0] = sys::locate(&line[0]);
        Self { cold: line, warm: None, is_private: false, locale: None }
    }
}

/// The resources that all of a solver's runs used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub runs: usize,
    /// The peak of memory in bytes, or 0 if it is unknown.
    pub peak_memory: u64,
}

pub struct Solver<'a> {
    puzzle: &'a dyn Puzzle,
    program: &'a Program,
    supervisor: &'a Supervisor,
    workspace: &'a Workspace,
    jobs: Vec<Mutex<Job<'a>>>,
    runs: AtomicUsize,
    peak_memory: AtomicU64,
}

/// What a job keeps from run to run. Each part is made when it is first needed.
#[derive(Default)]
struct Job<'a> {
    desk: Option<Desk>,
    helper: Option<Helper<'a>>,
}

impl<'a> Solver<'a> {
    pub fn new(
        puzzle: &'a dyn Puzzle,
        program: &'a Program,
        supervisor: &'a Supervisor,
        workspace: &'a Workspace,
        jobs: usize,
    ) -> Self {
        let jobs = (0..jobs).map(|_| Mutex::default()).collect();
        let (runs, peak_memory) = Default::default();
        Self { puzzle, program, supervisor, workspace, jobs, runs, peak_memory }
    }

    /// Ends every process that is left.
    pub fn finish(self) -> Usage {
        let jobs = self.jobs.into_iter().filter_map(|job| job.into_inner().ok());
        let helpers = jobs.filter_map(|job| job.helper).map(Helper::dismiss);
        let peak_memory = helpers.fold(self.peak_memory.into_inner(), u64::max);
        Usage {
            runs: self.runs.into_inner(),
            peak_memory: peak_memory.max(self.supervisor.sweep()),
        }
    }

    fn command(&self, line: &Line, desk: &Desk) -> Result<Command, Halt> {
        let input = File::open(&desk.input).map_err(failed("read", &desk.input))?;
        let mut command = Command::new(&line[0]);
        command.args(&line[1..]).stdin(input);
        if self.program.is_private {
            environment::isolate(&mut command, &desk.folder, self.program.locale);
        }
        Ok(command)
    }

    fn run_cold(&self, request: &Request, desk: &Desk, watch: &mut Watch) -> Result<(), Halt> {
        let line = &self.program.cold;
        let is_ours = Path::new(&line[0]).starts_with(self.workspace.path());
        let refusal = |cause: io::Error| match cause.kind() {
            io::ErrorKind::PermissionDenied if is_ours => {
                workspace::trouble("run a program in", cause)
            }
            _ => remedy::cannot_run(line, cause),
        };
        let child = Child::spawn(self.supervisor, self.command(line, desk)?);
        let mut child = child.map_err(refusal).map_err(Halt::Failed)?;
        let result = watch.until(&mut child, |_, child| child.has_ended());
        let result = result.and_then(|()| watch.linger(&mut child, request.stops_short));
        watch.finish(child).and(result)
    }

    fn run_warm(
        &self,
        line: &Line,
        desk: &Desk,
        helper: &mut Option<Helper<'a>>,
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        if helper.is_none() {
            let mut command = self.command(line, desk)?;
            command.arg(&desk.input);
            *helper = Helper::start(self.supervisor, command)?;
        }
        match helper.take() {
            Some(ready) => *helper = ready.run(watch)?,
            None => watch.run.breach = Some(Breach::Exit("a failed warm start".into())),
        }
        Ok(())
    }
}

impl Runner for Solver<'_> {
    fn can_start_warm(&self) -> bool {
        self.program.warm.is_some()
    }

    fn run(&self, request: &Request) -> Result<Run, Halt> {
        let mut job = self.jobs[request.job].lock().unwrap_or_else(PoisonError::into_inner);
        let Job { desk, helper } = &mut *job;
        let desk = match desk {
            Some(desk) => desk,
            None => desk.insert(self.workspace.desk(request.job).map_err(Halt::Failed)?),
        };
        desk.lay_out(&self.puzzle.input_for(request.cases)).map_err(Halt::Failed)?;

        let turn = self.supervisor.turn();
        let mut watch = Watch::new(self.supervisor, request.limits, request.is_cancelled);
        watch.check_wanted()?;
        let runs = self.runs.fetch_add(1, Relaxed) + 1;
        let result = match (&self.program.warm, request.start) {
            (Some(line), Start::Warm) => self.run_warm(line, desk, helper, &mut watch),
            _ => self.run_cold(request, desk, &mut watch),
        };
        drop(turn);

        self.peak_memory.fetch_max(watch.run.memory, Relaxed);
        if watch.run.breach.is_some() || watch.has_lingered || runs % RUNS_PER_SWEEP == 0 {
            self.peak_memory.fetch_max(self.supervisor.sweep(), Relaxed);
        }
        result.map(|()| watch.run)
    }
}

/// A function for `map_err`, which turns the system's refusal into the end of the verification.
fn failed(verb: &str, what: impl AsRef<Path>) -> impl Fn(io::Error) -> Halt {
    let error = Error::cannot(verb, what);
    move |cause| Halt::Failed(error(cause))
}
