//! Grades answers, and finds the smallest input that a solver gets wrong.

pub mod grade;
mod pace;
pub mod runner;
pub mod sample;
pub mod search;
pub mod shrink;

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
