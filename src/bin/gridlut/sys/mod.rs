//! Everything that differs between operating systems. Both sides offer the same items.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::io::{IsTerminal, Read};
use std::{fs::File, process::ExitStatus, time::Duration};

/// Bytes whose source can say whether more of them, or their end, will come soon.
pub trait Stream: Read {
    fn is_ready_within(&self, _time: Duration) -> bool {
        true
    }
}

impl Stream for &[u8] {}

impl Stream for File {
    /// A person at a terminal is not waited for.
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

/// Takes what a child has written.
pub type Collect<'a> = dyn FnMut(Pipe, &[u8]) + 'a;

/// What a child and its descendants are doing. It is all zero where the system does not say.
#[derive(Default)]
pub struct Activity {
    /// The processor time that they have had.
    pub cpu: Duration,
    /// Whether one of them is on a processor, or waiting for one.
    pub is_runnable: bool,
    /// The largest resident size that any one of them has reached, in bytes.
    pub peak_memory: u64,
}

/// How a child ended.
#[derive(Clone, Copy)]
pub struct Exit {
    pub status: ExitStatus,
    /// Its largest resident size in bytes, or 0 where the system does not say.
    pub peak_memory: u64,
}
