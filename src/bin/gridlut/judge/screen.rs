//! Tries batches side by side, until one of them looks wrong.
//!
//! A pass here is final. A failure is only a suspicion: the run may have been disturbed by the
//! others, or have held too many cases for its time.

use super::agenda::{Agenda, Outcome};
use super::examiner::{Examiner, Trial};
use super::{Fault, runner::Halt};
use crate::{error::Error, puzzle::Case};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// A batch that failed.
pub struct Suspect {
    pub places: Vec<usize>,
    pub fault: Fault,
    /// Whether another run may have been going on.
    pub had_company: bool,
}

/// How a round of screening ended. By then nothing is running.
#[derive(Default)]
pub struct Round {
    /// The batches that failed. The batch with the smallest case comes first.
    pub suspects: Vec<Suspect>,
    pub halt: Option<Halt>,
}

/// A function that says, between batches, whether the round should end early.
pub type Pause<'a> = &'a (dyn Fn(&Agenda) -> bool + Sync);

pub fn screen(examiner: &Examiner, agenda: &mut Agenda, jobs: usize, pause: Pause) -> Round {
    let jobs = jobs.min(agenda.queue.len());
    let desk = Mutex::new(Desk { agenda, round: Round::default() });
    let screening = Screening { examiner, desk, pause, jobs, horizon: usize::MAX.into() };
    thread::scope(|scope| {
        for job in 1..jobs {
            let screening = &screening;
            let started = thread::Builder::new().spawn_scoped(scope, move || screening.work(job));
            if let Err(cause) = started {
                let error = Error::cannot("start", "a thread")(cause);
                screening.desk().round.halt = Some(Halt::Failed(error));
            }
        }
        screening.work(0);
    });
    let mut round = std::mem::take(&mut screening.desk().round);
    round.suspects.sort_by_key(|suspect| suspect.places.iter().min().copied());
    round
}

struct Screening<'a> {
    examiner: &'a Examiner<'a>,
    desk: Mutex<Desk<'a>>,
    pause: Pause<'a>,
    jobs: usize,
    /// The position past which cases no longer matter. A batch that lies wholly past it can wait,
    /// and may never be needed.
    horizon: AtomicUsize,
}

/// The state that the jobs share.
struct Desk<'a> {
    agenda: &'a mut Agenda,
    round: Round,
}

impl<'a> Screening<'a> {
    fn desk(&self) -> MutexGuard<'_, Desk<'a>> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, job: usize) {
        loop {
            let mut desk = self.desk();
            let Desk { agenda, round } = &mut *desk;
            if round.halt.is_some() || !round.suspects.is_empty() || (self.pause)(agenda) {
                return;
            }
            let places = agenda.claim();
            let Some(&lowest) = places.iter().min() else { return };
            let time = agenda.pace.patience(places.len());
            drop(desk);

            let cases: Vec<Case> = self.examiner.plan.cases_at(&places);
            let is_cancelled = || lowest > self.horizon.load(Relaxed);
            self.file(places, self.examiner.try_as(job, &cases, time, &is_cancelled));
        }
    }

    fn file(&self, places: Vec<usize>, result: Result<Trial, Halt>) {
        let Desk { agenda, round } = &mut *self.desk();
        match result {
            Ok(Trial { elapsed, fault: None }) => {
                agenda.pace.finished(places.len(), elapsed);
                agenda.record(&places, Outcome::Passes);
                self.examiner.observer.progress(agenda.known());
            }
            Ok(Trial { fault: Some(fault), .. }) => {
                if !self.examiner.plan.keep_going {
                    self.horizon.fetch_min(places[fault.first().at], Relaxed);
                }
                round.suspects.push(Suspect { places, fault, had_company: self.jobs > 1 });
            }
            Err(Halt::Cancelled) => agenda.put_back(&places),
            Err(halt) => {
                self.horizon.store(0, Relaxed);
                round.halt.get_or_insert(halt);
            }
        }
    }
}
