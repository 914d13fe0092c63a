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

/// What to try, and how.
pub struct Plan<'a> {
    pub puzzle: &'a dyn Puzzle,
    /// Every input that a judge may ask, smallest first.
    pub all: &'a [Case],
    /// Those to try, in the same order.
    pub cases: &'a [Case],
    pub jobs: usize,
    /// The most cases in one run.
    pub batch: usize,
    /// For one case.
    pub time: Duration,
    /// In bytes.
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

/// Hears how a verification is going.
pub trait Observer: Sync {
    /// So many cases have a known outcome.
    fn progress(&self, known: usize);
    fn notice(&self, notice: Notice);
}

/// What should not wait for the final report.
pub enum Notice<'a> {
    /// A long run has found this, and goes on.
    Failed(&'a Failure),
    /// The solver failed beside its own copies and passed alone. One job goes on.
    FailsInCompany,
    /// A warm run and a cold one disagreed. The rest is cold.
    WarmDiffers,
    /// Warm runs come too near a limit to count. The rest is cold.
    WarmIsNoUse,
}

/// A way to fail. To pass is to have none.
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
