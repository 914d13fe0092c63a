//! A runner that follows a script, and keeps a log of what it was asked.

use crate::judge::runner::{Breach, Halt, Request, Run, Runner, Start};
use crate::judge::{Findings, Notice, Observer, Plan, sample::sample, verify};
use crate::puzzle::{self, Case, Puzzle};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex};
use std::{thread, time::Duration};

pub fn firenet() -> &'static dyn Puzzle {
    puzzle::ALL[0]
}

pub static BOARDS: LazyLock<Vec<Case>> = LazyLock::new(|| firenet().judged_cases());

pub fn some_boards(count: usize) -> Vec<Case> {
    sample(firenet(), &BOARDS, count, 0)
}

pub fn plan(cases: &[Case]) -> Plan<'_> {
    Plan {
        puzzle: firenet(),
        all: &BOARDS,
        cases,
        jobs: 1,
        batch: 8192,
        time: Duration::from_secs(2),
        memory: None,
        strict: false,
        keep_going: false,
        lists_failures: false,
    }
}

/// One case of one run, as the scripted solver meets it.
pub struct Turn<'a> {
    pub cases: &'a [Case],
    pub at: usize,
    pub case: Case,
    /// The number of runs before this one.
    pub run: usize,
    pub is_warm: bool,
    pub has_company: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Right,
    Wrong,
    /// The right answer, with a space too many.
    Untidy,
    Crash,
    /// The right answer, after this number of milliseconds.
    Slow(u64),
    Interrupt,
}

pub fn wrong_if(is_wrong: bool) -> Act {
    if is_wrong { Act::Wrong } else { Act::Right }
}

#[derive(Clone)]
pub struct Entry {
    pub cases: Vec<Case>,
    pub start: Start,
    pub had_company: bool,
}

pub struct Script<F> {
    act: F,
    pub can_start_warm: bool,
    /// How long each run really takes, so that runs overlap.
    pub dwell: Duration,
    running: AtomicUsize,
    log: Mutex<Vec<Entry>>,
    /// The notices, each with the number of runs before it.
    notices: Mutex<Vec<(&'static str, usize)>>,
}

impl<F: Fn(&Turn) -> Act + Sync> Script<F> {
    pub fn new(act: F) -> Self {
        let (can_start_warm, dwell, running, log, notices) = Default::default();
        Self { act, can_start_warm, dwell, running, log, notices }
    }

    pub fn warm(mut self) -> Self {
        self.can_start_warm = true;
        self
    }

    pub fn verify(&self, plan: &Plan) -> Findings {
        verify(plan, self, self)
    }

    pub fn log(&self) -> Vec<Entry> {
        self.log.lock().unwrap().clone()
    }

    pub fn notices(&self) -> Vec<(&'static str, usize)> {
        self.notices.lock().unwrap().clone()
    }
}

impl<F: Fn(&Turn) -> Act + Sync> Runner for Script<F> {
    fn can_start_warm(&self) -> bool {
        self.can_start_warm
    }

    fn run(&self, &Request { cases, start, limits, .. }: &Request) -> Result<Run, Halt> {
        let before = self.running.fetch_add(1, SeqCst);
        thread::sleep(self.dwell);
        let has_company = before + self.running.fetch_sub(1, SeqCst) > 1;
        let mut log = self.log.lock().unwrap();
        let (number, is_warm) = (log.len(), start == Start::Warm);
        log.push(Entry { cases: cases.to_vec(), start, had_company: has_company });
        drop(log);

        let mut run = Run { elapsed: Duration::from_micros(100), ..Run::default() };
        for (at, &case) in cases.iter().enumerate() {
            let act = (self.act)(&Turn { cases, at, case, run: number, is_warm, has_company });
            match act {
                Act::Interrupt => return Err(Halt::Interrupted),
                Act::Crash => run.breach = Some(Breach::Exit("a crash".into())),
                Act::Slow(milliseconds) => run.elapsed += Duration::from_millis(milliseconds),
                Act::Untidy => run.stdout.push(b' '),
                Act::Right | Act::Wrong => {}
            }
            if run.elapsed > limits.time {
                run.breach = Some(Breach::Time);
            }
            if run.breach.is_some() {
                // The solver's output so far was still in its buffer.
                run.stdout.clear();
                break;
            }
            let answer = firenet().solve(case).len() + u8::from(act == Act::Wrong);
            run.stdout.extend([b'0' + answer, b'\n']);
        }
        Ok(run)
    }
}

impl<F: Sync> Observer for Script<F> {
    fn progress(&self, _: usize) {}

    fn notice(&self, notice: Notice) {
        let name = match notice {
            Notice::Failed(_) => "failed",
            Notice::FailsInCompany => "company",
            Notice::WarmDiffers => "differs",
            Notice::WarmIsNoUse => "no use",
        };
        self.notices.lock().unwrap().push((name, self.log.lock().unwrap().len()));
    }
}
