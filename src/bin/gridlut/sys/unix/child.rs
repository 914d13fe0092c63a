//! A child and its descendants, drained by one thread that never blocks on them.

use super::calls::{self, Lifeline, Pid, SIGKILL};
use super::{Supervisor, processes};
use crate::sys::{Activity, Collect, Exit, Pipe};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::{fs::File, time::Duration};

/// The number of reads that empty a pipe of 1 MiB, which is the most that Linux grants.
const LAST_READS: usize = 64;

pub struct Child<'a> {
    supervisor: &'a Supervisor,
    pid: Pid,
    /// The child's own process group, and then the groups that its descendants were last seen in.
    groups: Vec<(Pid, Option<Lifeline>)>,
    stdout: Option<File>,
    stderr: Option<File>,
    exit_notice: Option<OwnedFd>,
    exit: Option<Exit>,
}

impl<'a> Child<'a> {
    pub fn spawn(supervisor: &'a Supervisor, mut command: Command) -> io::Result<Self> {
        command.stderr(Stdio::piped());
        Self::start(supervisor, command, None)
    }

    /// Starts a child whose standard error is a socket, through which it can be told things too.
    pub fn spawn_helper(supervisor: &'a Supervisor, mut command: Command) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        command.stderr(OwnedFd::from(theirs));
        Self::start(supervisor, command, Some(ours.into()))
    }

    fn start(
        supervisor: &'a Supervisor,
        mut command: Command,
        socket: Option<OwnedFd>,
    ) -> io::Result<Self> {
        command.stdout(Stdio::piped());
        let child = supervisor.spawn(command)?;
        let pid = child.id() as Pid;
        Ok(Self {
            supervisor,
            pid,
            groups: vec![(pid, Lifeline::tie(pid).ok())],
            stdout: child.stdout.map(OwnedFd::from).map(File::from),
            stderr: child.stderr.map(OwnedFd::from).or(socket).map(File::from),
            exit_notice: calls::exit_notice(pid),
            exit: None,
        })
    }

    pub fn tell(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stderr.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(bytes)
    }

    pub fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// Whether some process still holds the child's standard output.
    pub fn may_print(&self) -> bool {
        self.stdout.is_some()
    }

    /// Waits at most `time` for output, or for the child to end.
    pub fn step(&mut self, time: Duration, collect: &mut Collect) -> io::Result<()> {
        self.supervisor.stop_if_asked();
        let is_blind = self.exit_notice.is_none() && self.exit.is_none();
        // With no notice to wait on, look often once the outputs have closed.
        let is_silent = self.stdout.is_none() && self.stderr.is_none();
        let time = if is_blind && is_silent { time.min(Duration::from_millis(1)) } else { time };
        let [.., is_noticed] = self.transfer(time, collect)?;
        if is_noticed || is_blind {
            self.exit = calls::reap(self.pid, false)?;
            self.exit_notice.take_if(|_| self.exit.is_some());
        }
        Ok(())
    }

    /// Collects what has been written so far.
    pub fn drain(&mut self, collect: &mut Collect) -> io::Result<()> {
        for _ in 0..LAST_READS {
            let is_open = self.stdout.is_some() || self.stderr.is_some();
            if !is_open || self.transfer(Duration::ZERO, collect)?[..2] == [false; 2] {
                break;
            }
        }
        Ok(())
    }

    /// Looks at the child and its descendants, and takes charge of any process group that a wrapper
    /// has made.
    pub fn look(&mut self) -> Activity {
        let known: Vec<Pid> = self.groups.iter().map(|&(group, _)| group).collect();
        let family = processes::family(&known);
        for group in family.iter().map(|member| member.group) {
            if group != calls::own_group() && self.groups.iter().all(|&(old, _)| old != group) {
                self.groups.push((group, Lifeline::tie(group).ok()));
            }
        }
        // The number of a group that has gone may be given to a stranger.
        self.groups.retain(|&(group, _)| group == self.pid || calls::send(-group, 0));
        Activity {
            cpu: family.iter().map(|member| member.cpu).sum(),
            is_runnable: family.iter().any(|member| member.is_runnable()),
            peak_memory: family.iter().map(|member| member.peak_memory()).max().unwrap_or(0),
        }
    }

    /// Kills the child and all its descendants, and collects what they had written.
    ///
    /// This does not wait for the pipes to close, since a descendant may have escaped.
    pub fn finish(mut self, collect: &mut Collect) -> io::Result<Exit> {
        let exit = self.kill()?;
        self.drain(collect)?;
        Ok(exit)
    }

    fn kill(&mut self) -> io::Result<Exit> {
        let mut peak_memory = 0;
        if self.exit.is_none() {
            peak_memory = self.look().peak_memory;
            calls::send(self.pid, SIGKILL);
        }
        self.groups.retain(|&(group, _)| calls::send(-group, SIGKILL));
        let exit = loop {
            match self.exit {
                Some(exit) => break exit,
                None => self.exit = calls::reap(self.pid, true)?,
            }
        };
        for (group, _) in self.groups.drain(..) {
            while let Ok(Some(orphan)) = calls::reap(-group, true) {
                peak_memory = peak_memory.max(orphan.peak_memory);
            }
        }
        Ok(Exit { peak_memory: peak_memory.max(exit.peak_memory), ..exit })
    }

    /// Reads each output that is ready. Returns which outputs were ready, and last whether the exit
    /// notice was.
    fn transfer(&mut self, time: Duration, collect: &mut Collect) -> io::Result<[bool; 3]> {
        let [stdout, stderr] = [&self.stdout, &self.stderr].map(|it| it.as_ref().map(File::as_fd));
        let ready =
            calls::poll([stdout, stderr, self.exit_notice.as_ref().map(AsFd::as_fd)], time)?;
        let outputs = [(Pipe::Stdout, &mut self.stdout), (Pipe::Stderr, &mut self.stderr)];
        for ((name, output), is_ready) in outputs.into_iter().zip(ready) {
            let (Some(file), true) = (&mut *output, is_ready) else { continue };
            let mut buffer = [0; 16 * 1024];
            match file.read(&mut buffer) {
                Ok(len @ 1..) => collect(name, &buffer[..len]),
                Err(error) if error.kind() != io::ErrorKind::ConnectionReset => return Err(error),
                _ => *output = None,
            }
        }
        Ok(ready)
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        let _ = self.kill();
        self.supervisor.forget(self.pid);
    }
}
