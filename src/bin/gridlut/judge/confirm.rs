//! Goes over a failed run with nothing else running, and finds out what it means.

use super::examiner::Examiner;
use super::runner::Halt;
use super::{Failure, Fault, Repeat};
use crate::puzzle::Case;
use std::time::Duration;

/// The most times that a failing input is run again, to see whether the failure is a matter of
/// chance.
const RETRIES: usize = 8;
/// The time after which a failing input is not run again, even if there are retries left.
const RETRY_TIME: Duration = Duration::from_millis(500);

/// The outcome for the first cases of an input.
pub struct Settled {
    /// The number of cases that were looked at. All but the last of them pass.
    pub len: usize,
    pub ending: Ending,
}

pub enum Ending {
    /// The last case passes too. It, or all the cases together, had only been slow.
    Passes { cases: usize, elapsed: Duration },
    /// The last case passes too, unless other runs are going on.
    FailsInCompany,
    /// The last case fails, alone or after the others.
    Fails(Failure),
}

/// One run in which a failure was seen.
pub struct Sighting<'a> {
    pub cases: &'a [Case],
    pub fault: Fault,
    pub had_company: bool,
}

/// Finds the first failing case of an input. `patience` gives the time to wait for a number of
/// cases, and for one case that is the time limit.
pub fn settle(
    examiner: &Examiner,
    sighting: Sighting,
    patience: &dyn Fn(usize) -> Duration,
) -> Result<Settled, Halt> {
    let sighting = shortest_prefix(examiner, sighting, patience)?;
    let len = sighting.cases.len();
    Ok(Settled { len, ending: ending(examiner, sighting, patience(len))? })
}

/// Finds the shortest prefix of an input that fails, by bisection from where its output first went
/// wrong.
fn shortest_prefix<'a>(
    examiner: &Examiner,
    mut failing: Sighting<'a>,
    patience: &dyn Fn(usize) -> Duration,
) -> Result<Sighting<'a>, Halt> {
    let blamed = failing.fault.first().at;
    let mut hints = [blamed, blamed + 1].into_iter();
    let mut passes = 0;
    while failing.cases.len() - passes > 1 {
        let fails = failing.cases.len();
        let len = hints.find(|&len| passes < len && len < fails).unwrap_or((passes + fails) / 2);
        let cases = &failing.cases[..len];
        match examiner.try_alone(cases, patience(len))?.fault {
            Some(fault) => failing = Sighting { cases, fault, had_company: false },
            None => passes = len,
        }
    }
    Ok(failing)
}

/// Decides whether the last case of `sighting` fails. All its other cases are known to pass within
/// `patience`.
fn ending(examiner: &Examiner, sighting: Sighting, patience: Duration) -> Result<Ending, Halt> {
    let Sighting { cases, fault, had_company } = sighting;
    let limit = examiner.plan.time;
    let last = &cases[cases.len() - 1..];
    let mut trial = examiner.try_cold(last, limit)?;
    if let Some(alone) = trial.fault {
        let repeat = if cases.len() == 1 { Repeat::Always } else { Repeat::Untried };
        return Ok(Ending::Fails(Failure::new(last, alone, limit, repeat)));
    }

    // The last case fits in the limit and the others in `patience`, so this sum leaves time to
    // spare.
    let time = if cases.len() == 1 { limit } else { patience.saturating_mul(2) + limit };
    if cases.len() > 1 {
        trial = examiner.try_cold(cases, time)?;
        if let Some(again) = trial.fault {
            return Ok(Ending::Fails(Failure::new(cases, again, time, Repeat::Always)));
        }
    }

    let by_chance = |fault| Ending::Fails(Failure::new(cases, fault, time, Repeat::NotAlways));
    // A batch may overrun, and so may the first start of a program that is not yet in the cache.
    if fault.is_time_out() && (cases.len() > 1 || !had_company) {
        return Ok(Ending::Passes { cases: cases.len(), elapsed: trial.elapsed });
    } else if !had_company {
        return Ok(by_chance(fault));
    }
    let alone = retry_until(examiner, cases, time, Option::is_some)?;
    Ok(alone.map_or(Ending::FailsInCompany, by_chance))
}

/// Runs a failing input a few times more, to see whether it always fails.
pub fn repeat(examiner: &Examiner, failure: &mut Failure) -> Result<(), Halt> {
    let is_settled = match failure.repeat {
        Repeat::NotAlways => true,
        // A time-out that came again is not tried further, since two time-outs have cost enough.
        Repeat::Always => failure.fault.is_time_out(),
        Repeat::Untried => false,
    };
    if !is_settled {
        let last = retry_until(examiner, &failure.cases, failure.time, Option::is_none)?;
        failure.repeat = if last.is_some() { Repeat::Always } else { Repeat::NotAlways };
    }
    Ok(())
}

/// Runs an input a few times, stopping at the outcome that is looked for, and returns the fault of
/// the last run.
fn retry_until(
    examiner: &Examiner,
    cases: &[Case],
    time: Duration,
    is_looked_for: fn(&Option<Fault>) -> bool,
) -> Result<Option<Fault>, Halt> {
    let (mut tries, mut spent) = (0, Duration::ZERO);
    loop {
        let trial = examiner.try_cold(cases, time)?;
        tries += 1;
        spent += trial.elapsed;
        if is_looked_for(&trial.fault) || tries == RETRIES || spent >= RETRY_TIME {
            return Ok(trial.fault);
        }
    }
}
