//! A helper: an interpreter that starts once, and runs the solver afresh whenever it is told to.
//!
//! Its standard input is the job's input file, and its standard output is the solver's. Its
//! standard error is a socket. A byte sent there starts a run, and the line `gridlut STATUS KIB`
//! comes back at the end, with the exit status and the run's own peak memory, or 0. One such line
//! comes first, to say that the helper is ready. A helper that cannot offer another fresh start
//! exits with the run's status instead. One that is in doubt of a run gives a status other than 0,
//! and a cold run then settles it.
//!
//! Each start of an interpreter draws a new seed for the order of sets. A solver must be seen under
//! many, so a helper makes way for another after the `RUNS_FOR_A_SEED` that its own code sets.

use super::{failed, watch::Watch};
use crate::judge::runner::{Breach, Halt, Limits, Run};
use crate::sys::{Child, Supervisor};
use std::{process::Command, str, time::Duration};

const START_UP: Limits = Limits { time: Duration::from_secs(20), memory: None, output: 0 };

pub struct Helper<'a>(Child<'a>);

struct Reply {
    status: i32,
    peak_memory: u64,
}

impl<'a> Helper<'a> {
    /// Starts a helper. Returns `None` if it does not come up.
    pub fn start(supervisor: &'a Supervisor, command: Command) -> Result<Option<Self>, Halt> {
        let program = command.get_program().to_owned();
        let child = Child::spawn_helper(supervisor, command).map_err(failed("run", program))?;
        Self(child).await_reply(&mut Watch::new(supervisor, START_UP, &|| false))
    }

    /// Runs the solver once, and gives the helper back if it can do so again.
    pub fn run(mut self, watch: &mut Watch) -> Result<Option<Self>, Halt> {
        // If this write fails, the helper has died, which the wait for its reply will show.
        let _ = self.0.tell(b"\n");
        self.await_reply(watch)
    }

    /// Ends the helper, and gives its peak memory.
    pub fn dismiss(self) -> u64 {
        self.0.finish(&mut |_, _| {}).map_or(0, |exit| exit.peak_memory)
    }

    fn await_reply(mut self, watch: &mut Watch) -> Result<Option<Self>, Halt> {
        let waited =
            watch.until(&mut self.0, |run, child| reply(run).is_some() || child.has_ended());
        let Some(reply) = reply(&watch.run).filter(|_| waited.is_ok()) else {
            return watch.finish(self.0).and(waited).map(|()| None);
        };
        watch.note_memory(reply.peak_memory);
        if watch.limits.memory.is_some() && reply.peak_memory == 0 {
            watch.note_memory(self.0.look().peak_memory);
        }
        if reply.status != 0 {
            watch.run.breach.get_or_insert(Breach::Exit(format!("status {}", reply.status)));
        }
        let is_sound = matches!(watch.run.breach, None | Some(Breach::Exit(_)));
        Ok(is_sound.then_some(self))
    }
}

/// The helper's reply at the end of a run's messages. The interpreter may have written lines of its
/// own before it.
fn reply(run: &Run) -> Option<Reply> {
    let line = run.stderr_tail.strip_suffix(b"\n")?.rsplit(|&byte| byte == b'\n').next()?;
    let (status, kib) = str::from_utf8(line).ok()?.strip_prefix("gridlut ")?.split_once(' ')?;
    Some(Reply { status: status.parse().ok()?, peak_memory: kib.parse::<u64>().ok()? * 1024 })
}
