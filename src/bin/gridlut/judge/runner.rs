//! All that the judge asks of whatever runs a solver.

use super::{Verdict, grade::Mistake};
use crate::{error::Error, puzzle::Case};
use std::time::Duration;

pub trait Runner: Sync {
    fn rules(&self) -> &Rules;

    /// Runs beside other runs, which may slow it, so a time-out here proves nothing.
    fn run(&self, cases: &[Case], time: Duration, cancel: Cancel) -> Result<Run, Halt>;

    /// Runs with nothing else running, so that a time-out is the solver's own doing.
    fn run_undisturbed(&self, cases: &[Case], time: Duration, cancel: Cancel) -> Result<Run, Halt>;
}

pub struct Rules {
    /// For one case.
    pub time: Duration,
    /// In bytes.
    pub memory: Option<u64>,
    pub strict: bool,
}

/// The outcome of one run.
#[derive(Clone)]
pub struct Run {
    pub elapsed: Duration,
    pub fault: Option<Fault>,
}

#[derive(Clone)]
pub struct Fault {
    /// Never empty. The first gives the verdict.
    pub mistakes: Vec<Mistake>,
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
}

impl Fault {
    pub fn verdict(&self) -> Verdict {
        self.mistakes[0].verdict
    }
}

/// Why a run has no outcome.
pub enum Halt {
    /// It was no longer wanted, or the user interrupted it.
    Cancelled,
    Failed(Error),
}

/// Says whether a run's outcome has stopped mattering.
pub type Cancel<'a> = &'a dyn Fn() -> bool;
