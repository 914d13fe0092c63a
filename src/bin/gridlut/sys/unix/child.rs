//! A child in a process group of its own, fed and drained by one thread that never blocks on it.

use super::calls::{self, Pid, READABLE, WRITABLE};
use super::processes;
use crate::sys::{Collect, Exit, Pipe};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::{fs::File, time::Duration};

/// What a pipe that is ready for writing takes without blocking.
const PIPE_BUF: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };
/// Reads enough to empty a pipe of 1 MiB, the most that Linux grants.
const LAST_READS: usize = 256;

pub struct Child {
    pid: Pid,
    input: Vec<u8>,
    sent: usize,
    stdin: Option<File>,
    outputs: [(Pipe, Option<File>); 2],
    exit_notice: Option<OwnedFd>,
    exit: Option<Exit>,
}

impl Child {
    pub fn spawn(mut command: Command, input: Vec<u8>) -> io::Result<Self> {
        fn file(pipe: Option<impl Into<OwnedFd>>) -> Option<File> {
            pipe.map(|pipe| File::from(pipe.into()))
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.process_group(0).spawn()?;
        let pid = child.id() as Pid;
        let mut child = Self {
            pid,
            input,
            sent: 0,
            stdin: file(child.stdin),
            outputs: [(Pipe::Stdout, file(child.stdout)), (Pipe::Stderr, file(child.stderr))],
            exit_notice: None,
            exit: None,
        };
        child.feed();
        child.exit_notice = calls::exit_notice(pid);
        Ok(child)
    }

    /// Moves some input and output, waiting at most `time`. Says whether the child has ended.
    pub fn step(&mut self, time: Duration, collect: &mut Collect) -> io::Result<bool> {
        let is_blind = self.exit_notice.is_none();
        // With no notice to wait on, look often once the outputs have closed.
        let is_silent = self.outputs.iter().all(|(_, pipe)| pipe.is_none());
        let time = if is_blind && is_silent { time.min(Duration::from_millis(1)) } else { time };
        let [.., noticed] = self.transfer(time, collect)?;
        if noticed || is_blind {
            self.exit = calls::reap(self.pid, false)?;
        }
        Ok(self.exit.is_some())
    }

    /// The resident size in bytes of the largest process in its group, or 0 if that is unknown.
    pub fn memory(&self) -> u64 {
        processes::all().filter(|p| p.group == self.pid).map(|p| p.memory).max().unwrap_or(0)
    }

    /// Kills all that is left of its group, and collects what was written before that.
    ///
    /// This does not wait for the pipes to close, since a descendant may have left the group.
    pub fn finish(mut self, collect: &mut Collect) -> io::Result<Exit> {
        self.kill();
        while self.exit.is_none() {
            self.exit = calls::reap(self.pid, true)?;
        }
        (self.stdin, self.exit_notice) = (None, None);
        for _ in 0..LAST_READS {
            let is_open = self.outputs.iter().any(|(_, pipe)| pipe.is_some());
            if !is_open || self.transfer(Duration::ZERO, collect)? == [false; 4] {
                break;
            }
        }
        self.exit.ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn kill(&self) {
        calls::kill(-self.pid);
        if self.exit.is_none() {
            calls::kill(self.pid);
        }
    }

    /// Serves each pipe that is ready. Says which were, and last whether the exit notice was.
    fn transfer(&mut self, time: Duration, collect: &mut Collect) -> io::Result<[bool; 4]> {
        let wanted = [
            (self.outputs[0].1.as_ref().map(File::as_fd), READABLE),
            (self.outputs[1].1.as_ref().map(File::as_fd), READABLE),
            (self.stdin.as_ref().map(File::as_fd), WRITABLE),
            (self.exit_notice.as_ref().map(OwnedFd::as_fd), READABLE),
        ];
        let ready = calls::poll(wanted, time)?;
        for ((name, pipe), is_ready) in self.outputs.iter_mut().zip(ready) {
            let (Some(file), true) = (&mut *pipe, is_ready) else { continue };
            let mut buffer = [0; 16 * 1024];
            match file.read(&mut buffer)? {
                0 => *pipe = None,
                len => collect(*name, &buffer[..len]),
            }
        }
        if ready[2] {
            self.feed();
        }
        Ok(ready)
    }

    /// A child that has stopped reading is no error here. Its output will tell.
    fn feed(&mut self) {
        let rest = &self.input[self.sent..];
        match self.stdin.as_mut().map(|stdin| stdin.write(&rest[..rest.len().min(PIPE_BUF)])) {
            Some(Ok(len)) if len < rest.len() => self.sent += len,
            _ => self.stdin = None,
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.exit.is_none() {
            self.kill();
        }
    }
}
