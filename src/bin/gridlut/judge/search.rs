//! Takes a solver through the cases, smallest first, on several threads.

use super::Verdict;
use super::pace::Pace;
use super::runner::{Cancel, Fault, Halt, Run, Runner};
use crate::{error::Error, puzzle::Case};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::{thread, time::Duration};

/// The failures that a thread runs again alone. After these, it takes a well-formed batch's word
/// for which answers are wrong, or a solver that is mostly wrong would need a run for each case.
const CONFIRMATIONS: usize = 32;

pub struct Plan<'a> {
    pub cases: &'a [Case],
    pub jobs: usize,
    pub batch: usize,
    pub keep_going: bool,
}

#[derive(Default)]
pub struct Findings {
    /// The cases whose outcome is known.
    pub checked: usize,
    /// The place of each case that failed, in order, and whether it fails alone.
    pub failed: Vec<(usize, bool)>,
    /// An input that fails, which ends with the smallest of those cases, and how it fails.
    pub first: Option<(Range<usize>, Fault)>,
    /// What stopped the search early, other than a failure or the user.
    pub error: Option<Error>,
}

enum News {
    Failure(Range<usize>, Fault),
    WrongInBatch { at: usize, is_alone: bool },
    Error(Error),
}

struct Search<'a> {
    solver: &'a dyn Runner,
    plan: &'a Plan<'a>,
    next: AtomicUsize,
    checked: AtomicUsize,
    /// Cases past this one no longer matter.
    horizon: AtomicUsize,
    is_broken: AtomicBool,
}

/// Runs the plan, telling `progress` now and then how many cases are done.
pub fn search(solver: &dyn Runner, plan: &Plan, mut progress: impl FnMut(usize)) -> Findings {
    let (next, checked, is_broken) = Default::default();
    let search = Search { solver, plan, next, checked, horizon: usize::MAX.into(), is_broken };
    let mut findings = Findings::default();
    thread::scope(|scope| {
        let (sender, inbox) = mpsc::channel();
        for _ in 0..plan.jobs.min(plan.cases.len()) {
            let pace = Pace::new(plan.batch, solver.rules().time);
            let worker = Worker {
                search: &search,
                pace,
                news: sender.clone(),
                failures: 0,
                needs_company: false,
            };
            if let Err(cause) = thread::Builder::new().spawn_scoped(scope, || worker.work()) {
                search.is_broken.store(true, Relaxed);
                findings.error = Some(Error::cannot("start", "a thread")(cause));
            }
        }
        drop(sender);
        loop {
            match inbox.recv_timeout(Duration::from_millis(100)) {
                Ok(news) => findings.add(news),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            progress(search.checked.load(Relaxed));
        }
    });
    findings.failed.sort_unstable();
    findings.checked = search.checked.into_inner();
    if let (Some((input, _)), false) = (&findings.first, plan.keep_going) {
        // Other threads may have got further. Leaving that out makes the result repeatable.
        findings.checked = findings.checked.min(input.end);
        findings.failed.truncate(1);
    }
    findings
}

impl Findings {
    fn add(&mut self, news: News) {
        match news {
            News::Failure(input, fault) => {
                self.failed.push((input.end - 1, input.len() == 1));
                if self.first.as_ref().is_none_or(|(first, _)| input.end < first.end) {
                    self.first = Some((input, fault));
                }
            }
            News::WrongInBatch { at, is_alone } => self.failed.push((at, is_alone)),
            News::Error(error) => self.error = Some(error),
        }
    }
}

struct Worker<'a> {
    search: &'a Search<'a>,
    pace: Pace,
    news: Sender<News>,
    failures: usize,
    /// Whether some case has passed alone and failed after others.
    needs_company: bool,
}

impl Worker<'_> {
    fn work(mut self) {
        let Search { plan, next, checked, horizon, is_broken, .. } = self.search;
        let mut claim = 0..0;
        loop {
            if claim.is_empty() {
                let start = next.fetch_add(self.pace.size, Relaxed);
                claim = start..plan.cases.len().min(start + self.pace.size);
                if claim.is_empty() {
                    return;
                }
            }
            let start = claim.start;
            let cancel = || start > horizon.load(Relaxed) || is_broken.load(Relaxed);
            match self.examine(start..claim.end.min(start + self.pace.size), &cancel) {
                Ok(settled) => {
                    claim.start += settled;
                    checked.fetch_add(settled, Relaxed);
                }
                Err(Halt::Cancelled) => return,
                Err(Halt::Failed(error)) => {
                    is_broken.store(true, Relaxed);
                    return self.tell(News::Error(error));
                }
            }
        }
    }

    /// Runs a batch, and returns how many cases from its start now have a known outcome.
    fn examine(&mut self, batch: Range<usize>, cancel: Cancel) -> Result<usize, Halt> {
        let Search { solver, plan, horizon, .. } = self.search;
        let cases = &plan.cases[batch.clone()];
        let run = solver.run(cases, self.pace.patience(cases.len()), cancel)?;
        let Some(fault) = run.fault.filter(|fault| !self.takes_on_trust(batch.start, fault)) else {
            self.pace.finished(cases.len(), run.elapsed);
            return Ok(cases.len());
        };

        let (len, fault) = self.shortest_failing_prefix(cases, fault, cancel)?;
        let end = batch.start + len;
        let (suspects, run) = self.confirm(&cases[..len], fault, cancel)?;
        let Some(fault) = run.fault else {
            self.pace.finished(suspects, run.elapsed);
            return Ok(len);
        };
        if !plan.keep_going {
            horizon.fetch_min(end - 1, Relaxed);
        }
        self.failures += 1;
        self.needs_company |= suspects > 1;
        self.pace.failed_after(len);
        self.tell(News::Failure(end - suspects..end, fault));
        Ok(len)
    }

    /// `cases` failed with `fault`, and all but the last pass. Returns the run that settles the
    /// matter, and its number of cases: the last alone, or all. If it passed, they were only slow.
    fn confirm(&self, cases: &[Case], fault: Fault, cancel: Cancel) -> Result<(usize, Run), Halt> {
        let (solver, last) = (self.search.solver, &cases[cases.len() - 1..]);
        let limit = solver.rules().time;
        let is_slow =
            |run: &Run| run.fault.as_ref().is_some_and(|f| f.verdict() == Verdict::TimeLimit);
        let together = Run { elapsed: limit, fault: Some(fault) };

        let mut alone = match cases.len() == 1 || is_slow(&together) {
            true => together.clone(),
            false => solver.run(last, limit, cancel)?,
        };
        if is_slow(&alone) {
            alone = solver.run_undisturbed(last, limit, cancel)?;
        }
        Ok(if alone.fault.is_some() || cases.len() == 1 {
            (1, alone)
        } else if is_slow(&together) {
            // The last case fits in the limit and so do all the others, so twice that must do.
            (cases.len(), solver.run_undisturbed(cases, 2 * limit, cancel)?)
        } else {
            (cases.len(), together)
        })
    }

    /// Reports a batch's wrong answers as they stand, if [`CONFIRMATIONS`] allows that.
    fn takes_on_trust(&self, start: usize, fault: &Fault) -> bool {
        let is_trusted = self.failures >= CONFIRMATIONS
            && !self.search.solver.rules().strict
            && fault.mistakes.iter().all(|mistake| mistake.verdict == Verdict::WrongAnswer);
        for mistake in fault.mistakes.iter().filter(|_| is_trusted) {
            self.tell(News::WrongInBatch { at: start + mistake.at, is_alone: !self.needs_company });
        }
        is_trusted
    }

    /// Bisects `cases`, which fail with `fault`, starting where the output first went wrong.
    fn shortest_failing_prefix(
        &self,
        cases: &[Case],
        mut fault: Fault,
        cancel: Cancel,
    ) -> Result<(usize, Fault), Halt> {
        let (mut passes, mut fails) = (0, cases.len());
        let mut hints = [fault.mistakes[0].at, fault.mistakes[0].at + 1].into_iter();
        while fails - passes > 1 {
            let len =
                hints.find(|&len| passes < len && len < fails).unwrap_or((passes + fails) / 2);
            match self.search.solver.run(&cases[..len], self.pace.patience(len), cancel)?.fault {
                Some(shorter) => (fails, fault) = (len, shorter),
                None => passes = len,
            }
        }
        Ok((fails, fault))
    }

    fn tell(&self, news: News) {
        let _ = self.news.send(news); // the inbox outlives every worker
    }
}
