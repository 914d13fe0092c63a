//! Shortens an input whose last case passes alone and fails after the others.

use super::Verdict;
use super::runner::{Fault, Halt, Runner};
use crate::puzzle::Case;
use std::time::{Duration, Instant};

/// How long the open-ended steps may go on. The bisections always finish.
const BUDGET: Duration = Duration::from_secs(10);
/// In an input of a few cases, each is tried against this many of the smallest.
const REPLACEMENTS: usize = 64;

pub struct Counterexample {
    /// Never empty.
    pub cases: Vec<Case>,
    pub fault: Fault,
    /// False if a second run on the same input did not fail in the same way.
    pub is_repeatable: bool,
}

/// The shortest input found that gets the verdict of `fault`, as `cases` did. If the work is
/// interrupted, it is the shortest so far.
pub fn shrink(solver: &dyn Runner, all: &[Case], cases: &[Case], fault: Fault) -> Counterexample {
    let best = Counterexample { cases: cases.to_vec(), fault, is_repeatable: true };
    let mut shrinker = Shrinker { solver, best, deadline: Instant::now() + BUDGET };
    if cases.len() > 1 {
        let _ = shrinker.shrink(all);
    }
    shrinker.best
}

struct Shrinker<'a> {
    solver: &'a dyn Runner,
    best: Counterexample,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn shrink(&mut self, all: &[Case]) -> Result<(), Halt> {
        let found = self.best.cases.clone();
        // A time-out has been seen twice already.
        if self.best.fault.verdict() != Verdict::TimeLimit && !self.fails(found.clone())? {
            self.best.is_repeatable = false;
            return Ok(());
        }
        self.bisect(|len| found[found.len() - len..].to_vec())?;
        // If copies of the smallest case fail too, it is their number that matters.
        if self.fails(vec![all[0]; self.best.cases.len()])? {
            return self.bisect(|len| vec![all[0]; len]);
        }
        self.remove_chunks()?;
        if self.best.cases.len() <= 4 {
            self.replace_with_smaller(all)?;
        }
        Ok(())
    }

    /// Finds the least length at which `input` fails, given that it does at the best one so far.
    fn bisect(&mut self, input: impl Fn(usize) -> Vec<Case>) -> Result<(), Halt> {
        let mut passes = 1;
        while self.best.cases.len() - passes > 1 {
            // Two cases are the likeliest answer, so they go first.
            let len = if passes == 1 { 2 } else { (passes + self.best.cases.len()) / 2 };
            if !self.fails(input(len))? {
                passes = len;
            }
        }
        Ok(())
    }

    /// Drops halves, then quarters, and so on down to single cases. The last case stays.
    fn remove_chunks(&mut self) -> Result<(), Halt> {
        let mut chunk = self.best.cases.len() / 2;
        while chunk > 0 {
            let mut at = 0;
            while at + 1 < self.best.cases.len() && self.best.cases.len() > 2 && self.has_time() {
                let mut shorter = self.best.cases.clone();
                shorter.drain(at..(at + chunk).min(shorter.len() - 1));
                if shorter.len() == 1 || !self.fails(shorter)? {
                    at += chunk;
                }
            }
            chunk /= 2;
        }
        Ok(())
    }

    fn replace_with_smaller(&mut self, all: &[Case]) -> Result<(), Halt> {
        for at in (0..self.best.cases.len()).rev() {
            for &case in all.iter().take(REPLACEMENTS) {
                let mut simpler = self.best.cases.clone();
                simpler[at] = case;
                if simpler == self.best.cases || !self.has_time() || self.fails(simpler)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Keeps `cases` as the best if they get the same verdict.
    fn fails(&mut self, cases: Vec<Case>) -> Result<bool, Halt> {
        let run = self.solver.run(&cases, 2 * self.solver.rules().time, &|| false)?;
        let Some(fault) = run.fault.filter(|fault| fault.verdict() == self.best.fault.verdict())
        else {
            return Ok(false);
        };
        (self.best.cases, self.best.fault) = (cases, fault);
        Ok(true)
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}
