//! A child and its descendants, in a job object of their own, with a thread on each of their pipes.

use super::calls::{self, Job};
use crate::sys::{Activity, Collect, Exit, Pipe};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::os::windows::{io::OwnedHandle, process::CommandExt};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{marker::PhantomData, thread};

/// How long the processes that were killed get to go, and their pipes to close.
const LAST_WAIT: Duration = Duration::from_secs(1);

/// Catches Ctrl-C. No process can leave its job object, so there are no strays to look for.
pub struct Supervisor;

impl Supervisor {
    pub fn start() -> Self {
        calls::catch_interrupts();
        calls::show_no_dialogs();
        Self
    }

    pub fn is_interrupted(&self) -> bool {
        calls::is_interrupted()
    }

    pub fn turn(&self) -> impl Sized {}

    pub fn sweep(&self) -> u64 {
        0
    }

    /// After Ctrl-C, exits with the status that the system gives for it, so that the shell sees why.
    pub fn pass_on_interrupt(&self) {
        const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
        if self.is_interrupted() {
            process::exit(STATUS_CONTROL_C_EXIT as i32);
        }
    }
}

pub struct Child<'a> {
    process: process::Child,
    job: Job,
    /// Each process that was seen in the job object, by its identifier.
    family: BTreeMap<u32, Option<OwnedHandle>>,
    output: Receiver<(Pipe, Vec<u8>)>,
    has_ended: bool,
    is_drained: bool,
    supervisor: PhantomData<&'a Supervisor>,
}

impl<'a> Child<'a> {
    pub fn spawn(_: &'a Supervisor, mut command: Command) -> io::Result<Self> {
        const SUSPENDED: u32 = 0x4;
        // Ctrl-C does not reach a new process group, where it would look like the solver's own
        // crash.
        const NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(SUSPENDED | NEW_PROCESS_GROUP);
        let job = Job::new()?;
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        job.start(&process).inspect_err(|_| drop(process.kill()))?;
        let (sender, output) = mpsc::sync_channel(4);
        forward(Pipe::Stdout, process.stdout.take(), sender.clone())?;
        forward(Pipe::Stderr, process.stderr.take(), sender)?;
        let (family, has_ended, is_drained, supervisor) = Default::default();
        Ok(Self { process, job, family, output, has_ended, is_drained, supervisor })
    }

    pub fn spawn_helper(_: &'a Supervisor, _: Command) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn tell(&mut self, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn may_print(&self) -> bool {
        !self.is_drained
    }

    pub fn step(&mut self, time: Duration, collect: &mut Collect) -> io::Result<()> {
        match self.output.recv_timeout(time) {
            Ok((pipe, bytes)) => collect(pipe, &bytes),
            Err(RecvTimeoutError::Disconnected) => {
                self.is_drained = true;
                calls::wait(&self.process, time);
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        self.has_ended = self.process.try_wait()?.is_some();
        Ok(())
    }

    pub fn drain(&mut self, collect: &mut Collect) -> io::Result<()> {
        self.output.try_iter().take(256).for_each(|(pipe, bytes)| collect(pipe, &bytes));
        Ok(())
    }

    pub fn look(&mut self) -> Activity {
        for id in self.job.members() {
            self.family.entry(id).or_insert_with(|| calls::open_process(id));
        }
        let peaks = self.family.values().flatten().map(calls::peak_memory);
        Activity {
            peak_memory: peaks.fold(calls::peak_memory(&self.process), u64::max),
            ..Activity::default()
        }
    }

    /// Kills the child and all its descendants, and collects what they had written.
    pub fn finish(mut self, collect: &mut Collect) -> io::Result<Exit> {
        let peak_memory = self.look().peak_memory;
        self.job.kill();
        let status = self.process.wait()?;
        // Until a process has gone, its files cannot be removed.
        self.family.values().flatten().for_each(|member| calls::wait(member, LAST_WAIT));
        let deadline = Instant::now() + LAST_WAIT;
        while let Some(time) = deadline.checked_duration_since(Instant::now()) {
            let Ok((pipe, bytes)) = self.output.recv_timeout(time) else { break };
            collect(pipe, &bytes);
        }
        Ok(Exit { status, peak_memory })
    }
}

fn forward(
    name: Pipe,
    mut pipe: Option<impl Read + Send + 'static>,
    sender: SyncSender<(Pipe, Vec<u8>)>,
) -> io::Result<()> {
    let forward = move || {
        let mut buffer = [0; 16 * 1024];
        while let Some(Ok(len @ 1..)) = pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            if sender.send((name, buffer[..len].to_vec())).is_err() {
                break;
            }
        }
    };
    thread::Builder::new().spawn(forward).map(drop)
}
