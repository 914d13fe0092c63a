//! Goes over a failed run with nothing else running, and finds out what it means.

use super::examiner::Examiner;
use super::runner::Halt;
use super::{Failure, Fault, Repeat};
use crate::puzzle::Case;
use std::time::Duration;

/// A failure that may be a matter of chance is tried again this often...
const RETRIES: usize = 8;
/// ...or until the tries have taken this long.
const RETRY_TIME: Duration = Duration::from_millis(500);

/// What became of the front of an input.
pub struct Settled {
    /// So many cases were looked at. All but the last of them pass.
    pub len: usize,
    pub ending: Ending,
}

pub enum Ending {
    /// The last passes too. It, or all of them together, had only been slow.
    Passes { cases: usize, elapsed: Duration },
    /// The last passes too, unless other runs are going on.
    FailsInCompany,
    /// The last fails, alone or after the others.
    Fails(Failure),
}

/// One sight of a failure.
pub struct Sighting<'a> {
    pub cases: &'a [Case],
    pub fault: Fault,
    pub had_company: bool,
}

/// `patience` says how long to wait for so many cases, and gives the time limit for one.
pub fn settle(
    examiner: &Examiner,
    sighting: Sighting,
    patience: &dyn Fn(usize) -> Duration,
) -> Result<Settled, Halt> {
    let sighting = shortest_prefix(examiner, sighting, patience)?;
    let len = sighting.cases.len();
    Ok(Settled { len, ending: ending(examiner, sighting, patience(len))? })
}

/// Bisects an input, starting where its output first went wrong.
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

/// All but the last case of `sighting` are known to pass within `patience`.
fn ending(examiner: &Examiner, sighting: Sighting, patience: Duration) -> Result<Ending, Halt> {
    let Sighting { cases, fault, had_company } = sighting;
    let limit = examiner.plan.time;
    let last = &cases[cases.len() - 1..];
    let mut trial = examiner.try_cold(last, limit)?;
    if let Some(alone) = trial.fault {
        let repeat = if cases.len() == 1 { Repeat::Always } else { Repeat::Untried };
        return Ok(Ending::Fails(Failure::new(last, alone, limit, repeat)));
    }

    // The last case fits in the limit and the others in `patience`, so this is time to spare.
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
        // Two time-outs have cost enough.
        Repeat::Always => failure.fault.is_time_out(),
        Repeat::Untried => false,
    };
    if !is_settled {
        let last = retry_until(examiner, &failure.cases, failure.time, Option::is_none)?;
        failure.repeat = if last.is_some() { Repeat::Always } else { Repeat::NotAlways };
    }
    Ok(())
}

/// The fault of the last of a few runs, which stop early at the one that is looked for.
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
