//! Chooses how many cases go into the next run, and how long to wait for it.
//!
//! Only a run that ends within the time limit shows that each of its cases did. So batches start
//! at one case, and grow as far as the solver's speed keeps them well inside that limit.

use std::time::Duration;

/// The most that a batch outgrows the one before it.
const GROWTH: f64 = 32.0;
/// The seconds that a batch should take, at most. Longer ones would make the progress bar jump.
const LONGEST: f64 = 1.0;

pub struct Pace {
    pub size: usize,
    most: usize,
    /// The time limit. This and the other times are in seconds.
    limit: f64,
    /// The shortest run so far, which stands for the solver's start-up.
    startup: f64,
    per_case: f64,
    /// The most cases that have been seen to fit in the limit, if more have been seen not to.
    ceiling: f64,
}

impl Pace {
    pub fn new(most: usize, limit: Duration) -> Self {
        let limit = limit.as_secs_f64();
        Self { size: 1, most, limit, startup: limit, per_case: limit, ceiling: f64::INFINITY }
    }

    /// How long to wait for `cases`. A batch that overruns is only split, so a hang need not cost
    /// the whole limit at each step of the search.
    pub fn patience(&self, cases: usize) -> Duration {
        let generous = 0.25 + 2.0 * self.startup + 8.0 * self.per_case * cases as f64;
        Duration::from_secs_f64(if cases == 1 { self.limit } else { generous.min(self.limit) })
    }

    pub fn finished(&mut self, cases: usize, elapsed: Duration) {
        let (cases, elapsed) = (cases as f64, elapsed.as_secs_f64().max(1e-6));
        if elapsed > self.limit {
            self.ceiling = cases - 1.0;
        }
        self.startup = self.startup.min(elapsed);
        self.per_case = elapsed / cases;
        // Safe even if all of the time went on the cases.
        let safe = cases * LONGEST.min(self.limit / 2.0) / elapsed;
        // Safe if start-up is what it seems. Without this, a slow starter would never get batches.
        let room = (self.limit - self.startup) / 2.0 / (elapsed - self.startup).max(1e-6);
        let bold = (cases * room.min(2.0)).min(self.ceiling);
        self.size = (safe.max(bold).min(cases * GROWTH) as usize).clamp(1, self.most);
    }

    /// The next failure is likely to be about as far off as this one was.
    pub fn failed_after(&mut self, cases: usize) {
        self.size = cases;
    }
}
