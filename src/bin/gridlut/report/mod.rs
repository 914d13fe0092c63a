//! The result of `verify`: plain data here, and a file for each way to show it.

mod advice;
mod json;
pub mod live;
mod prose;
mod reason;
mod reproduce;
pub mod roster;

pub use reproduce::Launch;

use crate::judge::{Failure, Findings};
use crate::puzzle::Puzzle;
use crate::run::{Rejection, Usage};
use std::{path::PathBuf, time::Duration};

pub struct Report<'a> {
    pub puzzle: &'a dyn Puzzle,
    /// The source, as the user named it. A solver that is given as a command has none.
    pub source: Option<PathBuf>,
    /// The number of inputs that a judge may ask, whether or not they were in the sample.
    pub total: usize,
    pub is_sample: bool,
    pub elapsed: Duration,
    pub outcome: Outcome,
    /// What else the user should know of the source, a line each.
    pub notes: Vec<String>,
    /// After a failure, what the compiler says of each missing `return`.
    pub warnings: Vec<String>,
}

pub enum Outcome {
    Rejected(Rejection),
    Tried(Box<Tried>),
}

pub struct Tried {
    pub findings: Findings,
    pub usage: Usage,
    pub launch: Launch,
}

impl Report<'_> {
    pub fn tried(&self) -> Option<&Tried> {
        match &self.outcome {
            Outcome::Tried(tried) => Some(tried),
            Outcome::Rejected(_) => None,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.tried()?.findings.counterexample.as_ref()
    }

    /// The verdict's name. It is `None` if the work was cut short before anything failed, since
    /// only a whole run can pass.
    pub fn verdict(&self) -> Option<&'static str> {
        let Some(Tried { findings, .. }) = self.tried() else { return Some("compile-error") };
        match &findings.counterexample {
            Some(failure) => Some(failure.fault.verdict().name()),
            None => findings.halt.is_none().then_some(PASS),
        }
    }

    pub fn is_pass(&self) -> bool {
        self.verdict() == Some(PASS)
    }
}

const PASS: &str = "pass";
