//! All that the judge asks of whatever runs a solver.

use crate::{error::Error, puzzle::Case};
use std::time::Duration;

/// The unit of memory limits, in bytes.
pub const MB: u64 = 1 << 20;

pub trait Runner: Sync {
    /// Whether [`Start::Warm`] is on offer.
    fn can_start_warm(&self) -> bool;

    fn run(&self, request: &Request) -> Result<Run, Halt>;
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The number of the job, from 0. No two runs at one time have the same job.
    pub job: usize,
    pub cases: &'a [Case],
    pub start: Start,
    pub limits: Limits,
    /// Whether the outcome has stopped mattering.
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// Whether an output stops short, so that more is worth waiting for.
    pub stops_short: &'a dyn Fn(&[u8]) -> bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The solver starts as a judge would start it.
    Cold,
    /// The solver starts in an interpreter that is running already.
    Warm,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The limit on resident memory, in bytes.
    pub memory: Option<u64>,
    /// The limit on standard output, in bytes.
    pub output: usize,
}

/// What one run did.
#[derive(Default)]
pub struct Run {
    /// The time that counts against the limit.
    pub elapsed: Duration,
    /// The peak of resident memory in bytes, or 0 if it is unknown.
    pub memory: u64,
    pub breach: Option<Breach>,
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
}

/// How a run can fail, whatever it prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breach {
    Time,
    Memory,
    Output,
    /// The solver ended by a signal or with a failing exit status, which the string describes.
    Exit(String),
}

/// Why a run has no outcome.
#[derive(Debug)]
pub enum Halt {
    /// The judge no longer wanted the run.
    Cancelled,
    /// The user wants everything to stop.
    Interrupted,
    /// An input passed warm and failed cold, so no earlier warm pass can be believed.
    Misled,
    Failed(Error),
}
