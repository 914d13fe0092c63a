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
    /// From 0. No two runs at one time have the same job.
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
    /// As a judge would start it.
    Cold,
    /// In an interpreter that is running already.
    Warm,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes.
    pub memory: Option<u64>,
    /// Bytes of standard output.
    pub output: usize,
}

/// What one run did.
#[derive(Default)]
pub struct Run {
    /// The time that counts against the limit.
    pub elapsed: Duration,
    /// Resident bytes at the peak, or 0 if that is unknown.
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
    /// A signal or an exit status, in words.
    Exit(String),
}

/// Why a run has no outcome.
#[derive(Debug)]
pub enum Halt {
    /// The judge no longer wanted it.
    Cancelled,
    /// The user wants everything to stop.
    Interrupted,
    /// It passed warm and failed cold, so no warm pass before it can be believed.
    Misled,
    Failed(Error),
}
