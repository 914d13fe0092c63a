//! The course of a verification: smallest first, other orders, and the counterexample's proof.

use super::agenda::{Agenda, Outcome};
use super::confirm::{self, Ending, Settled, Sighting};
use super::examiner::Examiner;
use super::runner::{Halt, Runner};
use super::screen::{Pause, Suspect, screen};
use super::{Failure, Fault, Findings, Notice, Observer, Plan, Rank, Repeat, Verdict};
use super::{order::Kinds, pace::Pace, shrink::shrink};
use std::time::Duration;

/// The number of failures that are each confirmed by a run alone. After that many, a well-formed
/// batch is trusted as to which answers are wrong. Otherwise a solver that is mostly wrong would
/// need several runs for each case.
const CONFIRMATIONS: usize = 32;
/// The forecast time above which a search first runs the checks that are most likely to fail.
const LONG_WAIT: Duration = Duration::from_secs(3);

pub fn verify(plan: &Plan, runner: &dyn Runner, observer: &dyn Observer) -> Findings {
    let examiner = Examiner::new(plan, runner, observer);
    loop {
        let mut search = Search::new(&examiner);
        match search.run() {
            // Warm starts are off now, so this happens once at most.
            Err(Halt::Misled) => examiner.warmth.disown_passes(),
            result => return search.findings(result.err()),
        }
    }
}

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    plan: &'a Plan<'a>,
    agenda: Agenda,
    /// The best counterexample so far, and the place of the case that is to blame.
    best: Option<(usize, Failure)>,
    confirmations: usize,
    fails_in_company: bool,
    /// Whether the next failure is to be reported at once.
    owes_news: bool,
}

impl<'a> Search<'a> {
    fn new(examiner: &'a Examiner<'a>) -> Self {
        let plan = examiner.plan;
        let agenda = Agenda::new(plan.cases.len(), Pace::new(plan.batch, plan.time));
        let (best, confirmations, fails_in_company, owes_news) = Default::default();
        Self { examiner, plan, agenda, best, confirmations, fails_in_company, owes_news }
    }

    fn run(&mut self) -> Result<(), Halt> {
        let jobs = self.plan.jobs;
        self.sweep(&|agenda| agenda.pace.forecast(agenda.queue.len() / jobs) > LONG_WAIT)?;

        // Either the sweep is over, or it will be long and the quick checks should not wait for it.
        let kinds = Kinds::of(self.plan.puzzle, self.plan.cases);
        if !self.agenda.queue.is_empty() {
            self.owes_news = true;
            self.tell_news();
            let spread = kinds.spread();
            self.agenda.bring_forward(&spread);
            self.sweep(&|agenda| agenda.queue.front().is_none_or(|next| !spread.contains(next)))?;
        }
        for input in kinds.mixed(self.plan.batch) {
            if self.best.is_none() {
                self.try_mixed(&input)?;
            }
        }
        self.sweep(&|_| false)?;

        self.prove_smallest()?;
        if let Some((_, failure)) = &mut self.best {
            confirm::repeat(self.examiner, failure)?;
            if failure.repeat == Repeat::Always && !failure.is_single() {
                shrink(self.examiner, failure)?;
                confirm::repeat(self.examiner, failure)?;
            }
        }
        if self.plan.lists_failures { self.try_the_counted_alone() } else { Ok(()) }
    }

    /// Works through the queue, until it is empty or `pause` says so.
    fn sweep(&mut self, pause: Pause) -> Result<(), Halt> {
        while !self.agenda.queue.is_empty() && !pause(&self.agenda) {
            let jobs = if self.fails_in_company { 1 } else { self.plan.jobs };
            let round = screen(self.examiner, &mut self.agenda, jobs, pause);
            let mut result = round.halt.map_or(Ok(()), Err);
            for suspect in &round.suspects {
                result = result.and_then(|()| self.look_into(suspect));
                if result.is_err() {
                    self.keep_unconfirmed(&suspect.places, &suspect.fault);
                }
            }
            result?;
            if !self.plan.keep_going && self.best.is_some() {
                let horizon = self.horizon();
                self.agenda.queue.retain(|&place| place < horizon);
            }
            self.examiner.observer.progress(self.agenda.known());
        }
        Ok(())
    }

    /// The position of the first case that no longer matters.
    fn horizon(&self) -> usize {
        match &self.best {
            Some((place, failure)) if !self.plan.keep_going && failure.is_single() => *place,
            Some(_) if !self.plan.keep_going => 0,
            _ => usize::MAX,
        }
    }

    fn look_into(&mut self, suspect: &Suspect) -> Result<(), Halt> {
        let places = &suspect.places;
        let is_moot = places.iter().all(|&place| place >= self.horizon());
        if is_moot || (self.may_take_on_trust(suspect) && self.count_wrong_answers(places)?) {
            return Ok(());
        }
        let cases = &self.plan.cases_at(places);
        let sighting =
            Sighting { cases, fault: suspect.fault.clone(), had_company: suspect.had_company };
        let patience = |cases| self.agenda.pace.patience(cases);
        let Settled { len, ending } = confirm::settle(self.examiner, sighting, &patience)?;
        self.agenda.record(&places[..len], Outcome::Passes);
        self.agenda.put_back(&places[len..]);
        match ending {
            Ending::Passes { cases, elapsed } => self.agenda.pace.finished(cases, elapsed),
            Ending::FailsInCompany if self.fails_in_company => {}
            Ending::FailsInCompany => {
                self.fails_in_company = true;
                self.examiner.observer.notice(Notice::FailsInCompany);
            }
            Ending::Fails(failure) => {
                self.agenda.pace.failed_after(len);
                self.note_failure(places[len - 1], failure);
            }
        }
        Ok(())
    }

    /// Whether the wrong answers of a batch can be counted without running each alone. Under
    /// `--strict`, a wrong answer hides any fault of spacing in the rest of its batch.
    fn may_take_on_trust(&self, suspect: &Suspect) -> bool {
        self.confirmations >= CONFIRMATIONS
            && self.plan.keep_going
            && !self.plan.strict
            && suspect.fault.verdict() == Verdict::WrongAnswer
    }

    /// Runs a batch alone. If it has wrong answers and no other fault, records them and returns
    /// `true`.
    fn count_wrong_answers(&mut self, places: &[usize]) -> Result<bool, Halt> {
        let time = self.agenda.pace.patience(places.len());
        let trial = self.examiner.try_cold(&self.plan.cases_at(places), time)?;
        let mistakes = trial.fault.map(|fault| fault.mistakes).unwrap_or_default();
        if mistakes.is_empty() || mistakes.iter().any(|m| m.verdict != Verdict::WrongAnswer) {
            return Ok(false);
        }
        let wrong: Vec<usize> = mistakes.iter().map(|mistake| places[mistake.at]).collect();
        let outcome = if places.len() == 1 { Outcome::FailsAlone } else { Outcome::WrongInBatch };
        self.agenda.record(places, Outcome::Passes);
        self.agenda.record(&wrong, outcome);
        self.agenda.pace.finished(places.len(), trial.elapsed);
        Ok(true)
    }

    /// Tries one input in an order of its own. However long it is, it gets the time that it needs.
    fn try_mixed(&mut self, places: &[usize]) -> Result<(), Halt> {
        let cases = &self.plan.cases_at(places);
        let mut stretch = 1;
        loop {
            let patience = |cases| self.agenda.pace.allowance(cases, stretch);
            let trial = self.examiner.try_alone(cases, patience(cases.len()))?;
            let Some(fault) = trial.fault else { return Ok(()) };
            let sighting = Sighting { cases, fault: fault.clone(), had_company: false };
            let Settled { len, ending } = confirm::settle(self.examiner, sighting, &patience)
                .inspect_err(|_| self.keep_unconfirmed(places, &fault))?;
            if let Ending::Fails(failure) = ending {
                self.note_failure(places[len - 1], failure);
                let horizon = self.horizon();
                self.agenda.queue.retain(|&place| place < horizon);
                return Ok(());
            }
            stretch = stretch.saturating_mul(4);
        }
    }

    /// Keeps `failure` if it is the best so far. A case that fails alone is a better counterexample
    /// than any longer input.
    fn note_failure(&mut self, place: usize, failure: Failure) {
        let is_single = failure.is_single();
        let outcome = if is_single { Outcome::FailsAlone } else { Outcome::FailsAfterOthers };
        self.agenda.record(&[place], outcome);
        self.confirmations += 1;
        let is_better = |(rival_place, rival): &(usize, Failure)| {
            (!is_single, place) < (!rival.is_single(), *rival_place)
        };
        if self.best.as_ref().is_none_or(is_better) {
            self.best = Some((place, failure));
        }
        self.tell_news();
    }

    /// Keeps a failure that was seen only once, which is better than none when the work is cut
    /// short.
    fn keep_unconfirmed(&mut self, places: &[usize], fault: &Fault) {
        if self.best.is_none() && !fault.is_time_out() {
            let (cases, place) = (self.plan.cases_at(places), places[fault.first().at]);
            self.agenda.record(&[place], Outcome::WrongInBatch);
            let failure = Failure::new(&cases, fault.clone(), self.plan.time, Repeat::Untried);
            self.best = Some((place, failure));
        }
    }

    fn tell_news(&mut self) {
        if let (true, Some((_, failure))) = (self.owes_news, &self.best) {
            self.examiner.observer.notice(Notice::Failed(failure));
            self.owes_news = false;
        }
    }

    /// Makes sure that no smaller case fails. They have passed in batches, which says nothing of
    /// them alone if the solver depends on where in its input a case stands. They are then tried
    /// again, each in a run of its own.
    fn prove_smallest(&mut self) -> Result<(), Halt> {
        let Some((place, failure)) = &self.best else { return Ok(()) };
        if !failure.is_single() || self.examiner.longest_pass() < 2 {
            return Ok(());
        }
        let place = *place;
        let amid_others = self.plan.cases_at(&[0, place, 0]);
        for cases in amid_others.windows(self.plan.batch.min(3)) {
            let time = self.agenda.pace.patience(cases.len());
            if self.examiner.try_alone(cases, time)?.fault.is_none() {
                self.agenda.reopen(place);
                self.agenda.pace = Pace::new(1, self.plan.time);
                return self.sweep(&|_| false);
            }
        }
        Ok(())
    }

    fn try_the_counted_alone(&mut self) -> Result<(), Halt> {
        for (place, &case) in self.plan.cases.iter().enumerate() {
            if self.agenda.outcomes()[place] == Outcome::WrongInBatch
                && self.examiner.try_cold(&[case], self.plan.time)?.fault.is_some()
            {
                self.agenda.record(&[place], Outcome::FailsAlone);
            }
        }
        Ok(())
    }

    fn findings(mut self, halt: Option<Halt>) -> Findings {
        let Plan { cases, keep_going, .. } = *self.plan;
        let rank = if halt.is_some() { Rank::Unknown } else { self.rank() };
        // Other jobs may have got past the counterexample. Those cases are left out, to keep the
        // counts repeatable.
        let end = match &self.best {
            Some((place, failure)) if !keep_going && failure.is_single() => place + 1,
            _ => cases.len(),
        };
        let outcomes = &self.agenda.outcomes()[..end];
        let counterexample = self.best.take().map(|(_, failure)| Failure { rank, ..failure });
        let is_shown = |case| counterexample.as_ref().is_some_and(|shown| shown.cases == [case]);
        let others = (cases.iter().zip(outcomes))
            .filter(|&(&case, &outcome)| outcome == Outcome::FailsAlone && !is_shown(case))
            .map(|(&case, _)| case);
        Findings {
            checked: outcomes.iter().filter(|&&outcome| outcome != Outcome::Unknown).count(),
            failed: outcomes.iter().filter(|outcome| outcome.is_failure()).count(),
            longest_input: self.examiner.longest_pass(),
            is_warm: self.examiner.warmth.has_accepted(),
            fails_in_company: self.fails_in_company,
            others: others.collect(),
            counterexample,
            halt,
        }
    }

    fn rank(&self) -> Rank {
        let Some((place, failure)) = &self.best else { return Rank::Unknown };
        let case = self.plan.cases[*place];
        let passes_alone =
            |outcome: &Outcome| matches!(outcome, Outcome::Passes | Outcome::FailsAfterOthers);
        let is_proven = failure.cases == [case]
            && failure.repeat == Repeat::Always
            && self.agenda.outcomes()[..*place].iter().all(passes_alone);
        match is_proven {
            true if self.plan.all[*place] == case => Rank::Smallest,
            true => Rank::SmallestOfSample,
            false => Rank::Unknown,
        }
    }
}
