//! Everything that differs between operating systems. Both sides offer the same items.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::ffi::{OsStr, OsString};
use std::io::{IsTerminal, Read};
use std::path::{self, Path, PathBuf};
use std::{env, fs::File, process::ExitStatus, time::Duration};

/// A word that starts, from any folder, the `program` that a shell finds on `PATH` from this one. It is the
/// name itself, unless that lies in a relative entry of `PATH`, or is a batch file.
pub fn on_path(program: &OsStr) -> OsString {
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders).find_map(|folder| as_a_program(&folder.join(program)));
    let needs_its_path = |file: &PathBuf| file.is_relative() || is_a_batch_file(file);
    let path = found.filter(needs_its_path).and_then(|file| path::absolute(file).ok());
    path.map_or(program.into(), Into::into)
}

pub fn is_executable(path: &Path) -> bool {
    as_a_program(path).is_some()
}

/// Whether `path` is a script for the shell of Windows. The system finds none by its bare name.
pub fn is_a_batch_file(path: &Path) -> bool {
    let is_of_a_script =
        |extension: &OsStr| ["bat", "cmd"].iter().any(|it| extension.eq_ignore_ascii_case(it));
    cfg!(windows) && path.extension().is_some_and(is_of_a_script)
}

/// Bytes whose source can say whether more of them, or their end, will come soon.
pub trait Stream: Read {
    fn is_ready_within(&self, _time: Duration) -> bool {
        true
    }
}

impl Stream for &[u8] {}

impl Stream for File {
    /// Whether more bytes, or the end, come within `time`. A person at a terminal is not waited
    /// for.
    fn is_ready_within(&self, time: Duration) -> bool {
        is_ready_within(self, if self.is_terminal() { Duration::ZERO } else { time })
    }
}

/// One of a child's two outputs.
#[derive(Clone, Copy)]
pub enum Pipe {
    Stdout,
    Stderr,
}

/// A function that receives what a child has written.
pub type Collect<'a> = dyn FnMut(Pipe, &[u8]) + 'a;

/// What a child and its descendants are doing. It is all zero where the system does not say.
#[derive(Default)]
pub struct Activity {
    /// The processor time that the processes have had.
    pub cpu: Duration,
    /// Whether one of the processes is on a processor, or waiting for one.
    pub is_runnable: bool,
    /// The largest resident size that any one of the processes has reached, in bytes.
    pub peak_memory: u64,
}

/// How a child ended.
#[derive(Clone, Copy)]
pub struct Exit {
    pub status: ExitStatus,
    /// The child's largest resident size in bytes, or 0 where the system does not say.
    pub peak_memory: u64,
}
