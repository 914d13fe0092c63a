//! Windows, with the standard library alone.
//!
//! Memory is not measured here, and a time-out kills the solver but not its children.

use super::{Activity, Collect, Exit, Pipe};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::os::windows::io::AsHandle;
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{marker::PhantomData, path::Path, thread};

pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
pub const MEASURES_MEMORY: bool = false;
pub const STARTS_WARM: bool = false;

pub fn stdin() -> io::Result<File> {
    Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
}

pub fn stdout() -> io::Result<Box<dyn Write>> {
    Ok(Box::new(io::stdout()))
}

pub fn stdout_metadata() -> io::Result<Metadata> {
    File::from(io::stdout().as_handle().try_clone_to_owned()?).metadata()
}

/// `std` gives no file's number here. No two files share a length and both times, to 100 ns.
pub fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    let marks = |file: &Metadata| (file.len(), file.created().ok(), file.modified().ok());
    a.is_file() && b.is_file() && marks(a) == marks(b)
}

pub fn is_ready(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

pub fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

pub fn is_executable(path: &Path) -> bool {
    let is_program = |extension: &OsStr| {
        ["exe", "com", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    path.is_file() && path.extension().is_some_and(is_program)
}

pub fn suffix(word: &OsStr, ascii: usize) -> OsString {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};
    OsString::from_wide(&word.encode_wide().skip(ascii).collect::<Vec<u16>>())
}

/// Here a program's own file says how large its stack is.
pub fn limit_the_stack(_: u32) -> Option<usize> {
    None
}

pub fn own_peak_memory() -> u64 {
    0
}

/// Has nothing to do: a console's Ctrl-C reaches the solver as it does us.
pub struct Supervisor;

impl Supervisor {
    pub fn start() -> Self {
        Self
    }

    pub fn is_interrupted(&self) -> bool {
        false
    }

    pub fn turn(&self) -> impl Sized {}

    pub fn sweep(&self) -> u64 {
        0
    }

    pub fn pass_on_interrupt(&self) {}
}

/// A child with a thread on each of its pipes.
pub struct Child<'a> {
    process: process::Child,
    output: Receiver<(Pipe, Vec<u8>)>,
    has_ended: bool,
    is_drained: bool,
    supervisor: PhantomData<&'a Supervisor>,
}

impl<'a> Child<'a> {
    pub fn spawn(_: &'a Supervisor, mut command: Command) -> io::Result<Self> {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (sender, output) = mpsc::sync_channel(4);
        drain(Pipe::Stdout, process.stdout.take(), sender.clone())?;
        drain(Pipe::Stderr, process.stderr.take(), sender)?;
        Ok(Self { process, output, has_ended: false, is_drained: false, supervisor: PhantomData })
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
                thread::sleep(Duration::from_millis(1));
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
        Activity::default()
    }

    pub fn finish(mut self, collect: &mut Collect) -> io::Result<Exit> {
        self.process.kill()?;
        let status = self.process.wait()?;
        // A descendant may hold the pipes open, so wait for their end only so long.
        let deadline = Instant::now() + Duration::from_secs(1);
        while let Some(time) = deadline.checked_duration_since(Instant::now()) {
            let Ok((pipe, bytes)) = self.output.recv_timeout(time) else { break };
            collect(pipe, &bytes);
        }
        Ok(Exit { status, peak_memory: 0 })
    }
}

fn drain(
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
