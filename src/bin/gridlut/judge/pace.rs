//! Chooses how many cases go into the next run, and how long to wait for it.
//!
//! Only a run that ends within the time limit shows that each of its cases did. So batches start
//! at one case, and grow as far as the solver's speed keeps them well inside that limit.

use std::time::Duration;

/// The largest factor by which a batch outgrows the one before it.
const GROWTH: f64 = 32.0;
/// The seconds that a batch should take, at most. Longer ones would make the progress bar jump.
const LONGEST: f64 = 1.0;
/// The seconds of runs that must have been measured before there is a forecast.
const WARM_UP: f64 = 1.0;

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
    /// The number of runs that finished. The next fields are sums over those runs.
    runs: f64,
    cases: f64,
    spent: f64,
}

impl Pace {
    pub fn new(most: usize, limit: Duration) -> Self {
        let limit = limit.as_secs_f64();
        let (startup, per_case, ceiling) = (limit, limit, f64::INFINITY);
        Self { size: 1, most, limit, startup, per_case, ceiling, runs: 0.0, cases: 0.0, spent: 0.0 }
    }

    /// How long to wait for a batch of `cases` cases. A batch that overruns is only split, so a
    /// hang need not cost the whole limit at each step of the search.
    pub fn patience(&self, cases: usize) -> Duration {
        self.ample(cases, self.per_case).min(Duration::from_secs_f64(self.limit))
    }

    /// How long to wait for an input that need not fit in the time limit, multiplied by `stretch`.
    pub fn allowance(&self, cases: usize, stretch: u32) -> Duration {
        let per_case = (self.spent - self.runs * self.startup).max(0.0) / self.cases.max(1.0);
        self.ample(cases, per_case).saturating_mul(if cases == 1 { 1 } else { stretch })
    }

    fn ample(&self, cases: usize, per_case: f64) -> Duration {
        let ample = 0.25 + 2.0 * self.startup + 8.0 * per_case * cases as f64;
        Duration::from_secs_f64(if cases == 1 { self.limit } else { ample })
    }

    /// How long `cases` more cases will take, or zero while it is too early to say.
    pub fn forecast(&self, cases: usize) -> Duration {
        let per_case = if self.spent < WARM_UP { 0.0 } else { self.spent / self.cases };
        Duration::from_secs_f64(per_case * cases as f64)
    }

    pub fn finished(&mut self, cases: usize, elapsed: Duration) {
        let (cases, elapsed) = (cases as f64, elapsed.as_secs_f64().max(1e-6));
        self.runs += 1.0;
        self.cases += cases;
        self.spent += elapsed;
        if elapsed > self.limit {
            self.ceiling = cases - 1.0;
        }
        self.startup = self.startup.min(elapsed);
        self.per_case = elapsed / cases;
        // This size is safe even if all of the time went on the cases.
        let safe = cases * LONGEST.min(self.limit / 2.0) / elapsed;
        // This size is safe if start-up takes as long as it seems to. Without it, a slow starter
        // would never get batches.
        let room = (self.limit - self.startup) / 2.0 / (elapsed - self.startup).max(1e-6);
        let bold = (cases * room.min(2.0)).min(self.ceiling);
        self.size = (safe.max(bold).min(cases * GROWTH) as usize).clamp(1, self.most);
    }

    /// Records a failure after `cases` cases. The next failure is likely to be about as far off.
    pub fn failed_after(&mut self, cases: usize) {
        self.size = cases.min(self.most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The batch sizes that a solver with these costs gets, under a limit of two seconds.
    fn sizes(startup: f64, per_case: f64) -> Vec<usize> {
        let mut pace = Pace::new(8192, Duration::from_secs(2));
        let mut run = || {
            let size = pace.size;
            pace.finished(size, Duration::from_secs_f64(startup + per_case * size as f64));
            size
        };
        (0..16).map(|_| run()).collect()
    }

    #[test]
    fn batches_grow_as_far_as_the_limit_allows() {
        assert_eq!(sizes(0.001, 1e-6)[..5], [1, 32, 1024, 8192, 8192]);
        assert_eq!(sizes(1.5, 1e-6)[15], 8192);
        assert!(sizes(0.03, 0.01).into_iter().skip(2).all(|size| (80..=190).contains(&size)));
    }

    #[test]
    fn an_overrun_is_not_repeated() {
        assert_eq!(sizes(0.0, 1.5).into_iter().filter(|&size| size > 1).count(), 1);
    }
}
