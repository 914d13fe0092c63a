//! Shortens an input whose last case passes alone and fails after the others.

use super::{Failure, Repeat, examiner::Examiner, runner::Halt};
use crate::puzzle::Case;
use std::time::{Duration, Instant};

/// How long the open-ended steps may go on. The bisections always finish.
const BUDGET: Duration = Duration::from_secs(10);
/// The number of smallest cases that are tried in place of an input's own cases.
const REPLACEMENTS: usize = 64;
/// The most cases that an input may have for its cases to be replaced by smaller ones.
const FEW: usize = 4;

/// Makes `best` the shortest input found that gets its verdict, also if the work is interrupted.
pub fn shrink(examiner: &Examiner, best: &mut Failure) -> Result<(), Halt> {
    let small = &examiner.plan.all[..REPLACEMENTS.min(examiner.plan.all.len())];
    let mut shrinker = Shrinker { examiner, small, best, deadline: Instant::now() + BUDGET };
    let found = shrinker.best.cases.clone();
    shrinker.bisect(|len| found[found.len() - len..].to_vec())?;
    // If copies of the smallest case fail too, it is their number that matters.
    if shrinker.fails(vec![small[0]; shrinker.best.cases.len()])? {
        return shrinker.bisect(|len| vec![small[0]; len]);
    }

    shrinker.deadline = Instant::now() + BUDGET;
    loop {
        let before = shrinker.best.cases.clone();
        shrinker.remove_chunks()?;
        shrinker.try_pairs()?;
        shrinker.replace_with_smaller()?;
        if shrinker.best.cases == before {
            return Ok(());
        }
    }
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    small: &'a [Case],
    best: &'a mut Failure,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn len(&self) -> usize {
        self.best.cases.len()
    }

    /// Finds the least length at which `input` fails, given that it fails at the length of the best
    /// input so far.
    fn bisect(&mut self, input: impl Fn(usize) -> Vec<Case>) -> Result<(), Halt> {
        // The likeliest answers are two cases, and all of them.
        let mut hints = [2, self.len() - 1].into_iter();
        let mut passes = 1;
        while self.len() > passes + 1 {
            let fails = self.len();
            let len = hints.find(|&n| passes < n && n < fails).unwrap_or((passes + fails) / 2);
            if !self.fails(input(len))? {
                passes = len;
            }
        }
        Ok(())
    }

    /// Drops halves, then quarters, and so on down to single cases. The last case stays.
    fn remove_chunks(&mut self) -> Result<(), Halt> {
        let mut chunk = self.len() / 2;
        while chunk > 0 {
            let mut at = 0;
            while at + 1 < self.len() && self.has_time() {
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

    /// Tries inputs of two cases, since one small case may do to the last case what several others
    /// did together.
    fn try_pairs(&mut self) -> Result<(), Halt> {
        for &first in self.small {
            if self.len() > 2 && self.has_time() {
                self.fails(vec![first, self.best.cases[self.len() - 1]])?;
            }
        }
        Ok(())
    }

    fn replace_with_smaller(&mut self) -> Result<(), Halt> {
        for at in (0..FEW).rev() {
            for &case in self.small {
                let mut simpler = self.best.cases.clone();
                if simpler.len() > FEW || simpler.get(at).is_none_or(|&old| old == case) {
                    break;
                }
                simpler[at] = case;
                if !self.has_time() || self.fails(simpler)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Keeps `cases` as the best if they get the same verdict, cut off after the first wrong one.
    fn fails(&mut self, cases: Vec<Case>) -> Result<bool, Halt> {
        if cases == self.best.cases {
            return Ok(true);
        }
        let trial = self.examiner.try_alone(&cases, self.best.time)?;
        let Some(fault) = trial.fault.filter(|fault| fault.verdict() == self.best.fault.verdict())
        else {
            return Ok(false);
        };
        let up_to_the_mistake = cases[..=fault.first().at].to_vec();
        *self.best = Failure::new(&cases, fault, self.best.time, Repeat::Untried);
        self.fails(up_to_the_mistake)?;
        Ok(true)
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}
