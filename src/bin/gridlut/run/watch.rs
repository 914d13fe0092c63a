//! Follows one run: keeps what it prints, and stops it at a limit.

use super::failed;
use crate::judge::runner::{Breach, Halt, Limits, Run};
use crate::sys::{self, Activity, Child, Pipe, Supervisor};
use std::time::{Duration, Instant};

/// How often a run is looked at.
const TICK: Duration = Duration::from_millis(20);
/// How long output may stay away after the solver has ended, if something still holds its pipe.
const MOMENT: Duration = Duration::from_secs(1);
/// The number of bytes that are kept from the end of standard error.
const STDERR_TAIL: usize = 1024;

pub struct Watch<'a> {
    pub run: Run,
    pub limits: Limits,
    /// Whether standard error counts as standard output, as a compiler's should.
    pub merges_outputs: bool,
    /// Whether the watch waited for output after the child had ended.
    pub has_lingered: bool,
    supervisor: &'a Supervisor,
    is_cancelled: &'a dyn Fn() -> bool,
    clock: Clock,
}

impl<'a> Watch<'a> {
    pub fn new(
        supervisor: &'a Supervisor,
        limits: Limits,
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> Self {
        let (run, merges_outputs, has_lingered) = Default::default();
        let clock = Clock::start();
        Self { run, limits, merges_outputs, has_lingered, supervisor, is_cancelled, clock }
    }

    pub fn check_wanted(&self) -> Result<(), Halt> {
        if self.supervisor.is_interrupted() {
            Err(Halt::Interrupted)
        } else if (self.is_cancelled)() {
            Err(Halt::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Starts the clock, and follows `child` until `is_over` or until a limit is passed.
    pub fn until(
        &mut self,
        child: &mut Child,
        is_over: impl Fn(&Run, &Child) -> bool,
    ) -> Result<(), Halt> {
        self.clock = Clock::start();
        loop {
            self.step(child, self.limits.time.saturating_sub(self.clock.counted))?;
            if self.run.breach.is_some() || is_over(&self.run, child) {
                self.run.elapsed = self.clock.now().min(self.limits.time);
                return self.drain(child);
            } else if self.clock.counted >= self.limits.time {
                self.run.elapsed = self.clock.counted;
                self.run.breach = Some(Breach::Time);
                return Ok(());
            }
        }
    }

    /// After `child` has ended, waits a moment for the likes of `tee` to pass on the rest.
    pub fn linger(
        &mut self,
        child: &mut Child,
        stops_short: &dyn Fn(&[u8]) -> bool,
    ) -> Result<(), Halt> {
        self.clock = Clock::start();
        while self.run.breach.is_none()
            && child.may_print()
            && self.clock.counted < MOMENT
            && stops_short(&self.run.stdout)
        {
            self.has_lingered = true;
            self.step(child, TICK)?;
        }
        Ok(())
    }

    /// Kills what is left of `child`, and takes note of how it ended.
    pub fn finish(&mut self, child: Child) -> Result<(), Halt> {
        let exit = child.finish(&mut |pipe, bytes| self.take(pipe, bytes));
        let exit = exit.map_err(failed("wait for", "a process"))?;
        let is_over = self.limits.memory.is_some_and(|limit| exit.peak_memory > limit);
        if is_over && exit.peak_memory <= sys::own_peak_memory() {
            // This figure may be our own size and not the child's, so it is only an upper bound.
            self.run.memory = self.run.memory.max(exit.peak_memory);
        } else {
            self.note_memory(exit.peak_memory);
        }
        if !exit.status.success() {
            self.run.breach.get_or_insert(Breach::Exit(exit.status.to_string()));
        }
        Ok(())
    }

    pub fn note_memory(&mut self, bytes: u64) {
        self.run.memory = self.run.memory.max(bytes);
        let is_over = self.limits.memory.is_some_and(|limit| bytes > limit);
        if is_over && self.run.breach != Some(Breach::Output) {
            self.run.breach = Some(Breach::Memory);
        }
    }

    /// Waits for the child, for `time` at most, and looks at it if that is due.
    fn step(&mut self, child: &mut Child, time: Duration) -> Result<(), Halt> {
        let due = self.clock.last_look + time.min(TICK);
        let wait = due.saturating_duration_since(Instant::now());
        let stepped = child.step(wait, &mut |pipe, bytes| self.take(pipe, bytes));
        stepped.map_err(failed("wait for", "a process"))?;
        self.check_wanted()?;
        if Instant::now() >= due {
            let activity = child.look();
            self.clock.advance(&activity);
            self.note_memory(activity.peak_memory);
        }
        Ok(())
    }

    fn drain(&mut self, child: &mut Child) -> Result<(), Halt> {
        let drained = child.drain(&mut |pipe, bytes| self.take(pipe, bytes));
        drained.map_err(failed("read from", "a process"))
    }

    /// Keeps the start of standard output and the end of standard error, in bounded memory.
    fn take(&mut self, pipe: Pipe, bytes: &[u8]) {
        let Run { stdout, stderr_tail, breach, .. } = &mut self.run;
        if matches!(pipe, Pipe::Stderr) && !self.merges_outputs {
            stderr_tail.extend(bytes);
            stderr_tail.drain(..stderr_tail.len().saturating_sub(STDERR_TAIL));
            return;
        }
        let room = self.limits.output - stdout.len();
        stdout.extend(&bytes[..bytes.len().min(room)]);
        if bytes.len() > room {
            *breach = Some(Breach::Output);
        }
    }
}

/// Counts a run's time, less what it spends waiting for a processor.
struct Clock {
    started: Instant,
    last_look: Instant,
    /// The time that was counted up to the last look.
    counted: Duration,
    /// The processor time at the last look, if there has been one.
    cpu: Option<Duration>,
}

impl Clock {
    fn start() -> Self {
        let now = Instant::now();
        Self { started: now, last_look: now, counted: Duration::ZERO, cpu: None }
    }

    /// Counts the time since the last look. A run that wants a processor is charged for what it
    /// got, and any other by the wall clock.
    fn advance(&mut self, activity: &Activity) {
        let charge = match self.cpu {
            Some(before) if activity.is_runnable => activity.cpu.saturating_sub(before),
            _ => self.since_last_look(),
        };
        self.counted = (self.counted + charge).min(self.started.elapsed());
        self.cpu = Some(activity.cpu);
        self.last_look = Instant::now();
    }

    fn now(&self) -> Duration {
        self.counted + self.since_last_look()
    }

    /// The time since the last look, up to a limit. A longer gap means that we were stopped
    /// ourselves, as by Ctrl-Z.
    fn since_last_look(&self) -> Duration {
        self.last_look.elapsed().min(2 * TICK)
    }
}
