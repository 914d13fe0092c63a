//! Decides whether a solver is right, and finds the smallest input on which it is not.
//!
//! Nothing here starts a process or prints. Runs go through a [`runner::Runner`], news goes to an
//! [`Observer`], and the result is plain data.
//!
//! `search` leads. It has `screen` try the cases on the `agenda` side by side, `confirm` go over
//! each failure with nothing else running, and `shrink` shorten one that takes several cases.

mod agenda;
mod confirm;
mod examiner;
mod findings;
pub mod grade;
mod order;
mod pace;
pub mod runner;
pub mod sample;
mod screen;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod warmth;

pub use findings::{Failure, Fault, Findings, Rank, Repeat};
pub use search::verify;

use crate::puzzle::{Case, Puzzle};
use std::time::Duration;

/// Which cases a verification tries, and within which limits.
pub struct Plan<'a> {
    pub puzzle: &'a dyn Puzzle,
    /// Every input that a judge may ask, smallest first.
    pub all: &'a [Case],
    /// The inputs to try, smallest first.
    pub cases: &'a [Case],
    pub jobs: usize,
    /// The most cases in one run.
    pub batch: usize,
    /// The time limit for one case.
    pub time: Duration,
    /// The memory limit, in bytes.
    pub memory: Option<u64>,
    pub strict: bool,
    pub keep_going: bool,
    /// Whether to run alone every case that failed, and not just count it.
    pub lists_failures: bool,
}

impl Plan<'_> {
    fn cases_at(&self, places: &[usize]) -> Vec<Case> {
        places.iter().map(|&place| self.cases[place]).collect()
    }
}

/// Receives news of how a verification is going.
pub trait Observer: Sync {
    /// Reports that `known` cases have a known outcome.
    fn progress(&self, known: usize);
    fn notice(&self, notice: Notice);
}

/// News that should not wait for the final report.
pub enum Notice<'a> {
    /// A long verification has found this failure, and goes on.
    Failed(&'a Failure),
    /// The solver failed while other copies of it ran, and passed alone. The verification goes on
    /// with one job.
    FailsInCompany,
    /// A warm run and a cold run disagreed. All later runs are cold.
    WarmDiffers,
    /// Warm runs come too near a limit to count. All later runs are cold.
    WarmIsNoUse,
}

/// A way in which a solver can fail. A solver that passes has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    BadOutput,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::BadOutput => "bad-output",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
        }
    }
}
