//! Has one input run, and grades what comes of it.

use super::grade::{Clue, Grader, Mistake, output_limit};
use super::runner::{Breach, Halt, Limits, MB, Request, Run, Runner, Start};
use super::warmth::Warmth;
use super::{Fault, Notice, Observer, Plan, Verdict};
use crate::puzzle::Case;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

pub struct Examiner<'a> {
    pub plan: &'a Plan<'a>,
    pub observer: &'a dyn Observer,
    pub warmth: Warmth,
    runner: &'a dyn Runner,
    grader: Grader<'a>,
    longest_pass: AtomicUsize,
}

/// A graded run. A fault always comes from a cold start.
pub struct Trial {
    /// The time that the run took. For a warm run, it is the longest that a cold run might have
    /// taken.
    pub elapsed: Duration,
    pub fault: Option<Fault>,
}

impl<'a> Examiner<'a> {
    pub fn new(plan: &'a Plan, runner: &'a dyn Runner, observer: &'a dyn Observer) -> Self {
        let warmth = Warmth::new(runner.can_start_warm());
        let grader = Grader { puzzle: plan.puzzle, strict: plan.strict };
        Self { plan, observer, warmth, runner, grader, longest_pass: AtomicUsize::new(0) }
    }

    pub fn longest_pass(&self) -> usize {
        self.longest_pass.load(Relaxed)
    }

    /// Runs `cases` as one of several jobs.
    pub fn try_as(
        &self,
        job: usize,
        cases: &[Case],
        time: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Trial, Halt> {
        self.examine(job, cases, time, is_cancelled, Start::Warm)
    }

    /// Runs `cases` in the quickest way. No other job may be running.
    pub fn try_alone(&self, cases: &[Case], time: Duration) -> Result<Trial, Halt> {
        self.examine(0, cases, time, &|| false, Start::Warm)
    }

    /// Runs `cases` just as a judge would. No other job may be running.
    pub fn try_cold(&self, cases: &[Case], time: Duration) -> Result<Trial, Halt> {
        self.examine(0, cases, time, &|| false, Start::Cold)
    }

    fn examine(
        &self,
        job: usize,
        cases: &[Case],
        time: Duration,
        is_cancelled: &dyn Fn() -> bool,
        preferred: Start,
    ) -> Result<Trial, Halt> {
        let limits = Limits { time, memory: self.plan.memory, output: output_limit(cases.len()) };
        let stops_short = &|output: &[u8]| {
            let mistake = self.grader.first_mistake(cases, output);
            mistake.is_some_and(|mistake| mistake.clue == Some(Clue::StopsShort))
        };
        let cold = Request { job, cases, start: Start::Cold, limits, is_cancelled, stops_short };
        let trial = match self.warmth.narrow(limits).filter(|_| preferred == Start::Warm) {
            Some(limits) => {
                self.warm_first(&Request { start: Start::Warm, limits, ..cold }, &cold)?
            }
            None => self.grade(&cold, self.runner.run(&cold)?),
        };
        if trial.fault.is_none() {
            self.longest_pass.fetch_max(cases.len(), Relaxed);
        }
        Ok(trial)
    }

    /// Runs warm first. A warm pass stands, unless it is due for an audit. Any other outcome is
    /// settled by a cold run.
    fn warm_first(&self, warm: &Request, cold: &Request) -> Result<Trial, Halt> {
        let run = self.runner.run(warm)?;
        let warm_memory = run.memory;
        let is_near_a_limit = matches!(run.breach, Some(Breach::Time | Breach::Memory));
        let trial = self.grade(warm, run);
        let passed_warm = trial.fault.is_none();
        if passed_warm && !self.warmth.is_audit_due() {
            return Ok(Trial { elapsed: self.warmth.accept(trial.elapsed), fault: None });
        }

        let run = self.runner.run(cold)?;
        let extra_memory = run.memory.saturating_sub(warm_memory);
        let trial = self.grade(cold, run);
        match (passed_warm, trial.fault.is_none()) {
            (true, true) => self.warmth.audited(trial.elapsed, extra_memory),
            (true, false) => {
                self.go_cold(Notice::WarmDiffers);
                return Err(Halt::Misled);
            }
            (false, true) if !is_near_a_limit => self.go_cold(Notice::WarmDiffers),
            (false, true) if self.warmth.wasted_too_many() => self.go_cold(Notice::WarmIsNoUse),
            (false, _) => {}
        }
        Ok(trial)
    }

    fn go_cold(&self, why: Notice) {
        if self.warmth.turn_off() {
            self.observer.notice(why);
        }
    }

    fn grade(&self, request: &Request, run: Run) -> Trial {
        let Run { elapsed, memory, breach, stdout, stderr_tail } = run;
        let mut mistakes = self.grader.mistakes(request.cases, &stdout);
        if let Some(breach) = breach {
            // The output so far still hints at which case is to blame.
            let at = mistakes.first().map_or(request.cases.len() - 1, |mistake| mistake.at);
            mistakes = vec![describe(breach, at, request.limits, memory)];
        }
        let fault = (!mistakes.is_empty()).then_some(Fault { mistakes, stdout, stderr_tail });
        Trial { elapsed, fault }
    }
}

fn describe(breach: Breach, at: usize, limits: Limits, memory: u64) -> Mistake {
    let (verdict, message) = match breach {
        Breach::Time => {
            let seconds = limits.time.as_millis() as f64 / 1000.0;
            (Verdict::TimeLimit, format!("it was still running after {seconds} s"))
        }
        Breach::Memory => {
            let (used, limit) = (memory.div_ceil(MB), limits.memory.unwrap_or(0) / MB);
            (Verdict::MemoryLimit, format!("it reached {used} MB, and the limit is {limit} MB"))
        }
        Breach::Output => {
            (Verdict::OutputLimit, format!("it printed more than {} KiB", limits.output / 1024))
        }
        Breach::Exit(status) => (Verdict::RuntimeError, format!("it ended with {status}")),
    };
    Mistake::new(verdict, at, message)
}
