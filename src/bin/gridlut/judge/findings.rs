//! What a verification comes to.

use super::{Verdict, grade::Mistake, runner::Halt};
use crate::puzzle::Case;
use std::time::Duration;

pub struct Findings {
    /// The number of cases whose outcome is known.
    pub checked: usize,
    pub failed: usize,
    /// The most cases in any one input that passed.
    pub longest_input: usize,
    /// Whether some pass rests on a warm start.
    pub is_warm: bool,
    /// Whether the solver was seen to fail while other copies of it ran, but not when it ran alone.
    pub fails_in_company: bool,
    pub counterexample: Option<Failure>,
    /// The cases, other than the counterexample, that were seen to fail alone.
    pub others: Vec<Case>,
    /// What cut the work short. Without a counterexample, nothing has then been shown.
    pub halt: Option<Halt>,
}

/// An input that was seen to fail.
#[derive(Clone)]
pub struct Failure {
    /// The cases of the input. There is at least one.
    pub cases: Vec<Case>,
    pub fault: Fault,
    /// The time that the solver was given for the input.
    pub time: Duration,
    pub repeat: Repeat,
    pub rank: Rank,
}

impl Failure {
    pub fn new(cases: &[Case], fault: Fault, time: Duration, repeat: Repeat) -> Self {
        Self { cases: cases.to_vec(), fault, time, repeat, rank: Rank::Unknown }
    }

    pub fn is_single(&self) -> bool {
        self.cases.len() == 1
    }
}

/// What happened when a failing input was run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// The input failed each time.
    Always,
    /// The input passed at least once.
    NotAlways,
    Untried,
}

/// What is known of the cases that are smaller than a counterexample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    /// All smaller cases pass.
    Smallest,
    /// The smaller cases in the sample pass.
    SmallestOfSample,
    Unknown,
}

/// What was wrong with one run.
#[derive(Clone)]
pub struct Fault {
    /// The mistakes in the run's output. There is at least one.
    pub mistakes: Vec<Mistake>,
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
}

impl Fault {
    pub fn first(&self) -> &Mistake {
        &self.mistakes[0]
    }

    pub fn verdict(&self) -> Verdict {
        self.first().verdict
    }

    pub fn is_time_out(&self) -> bool {
        self.verdict() == Verdict::TimeLimit
    }
}
