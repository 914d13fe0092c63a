//! Everything that differs between operating systems. Both sides offer the same items.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::{fs::File, io::Read, process::ExitStatus, time::Duration};

/// Bytes whose source can say whether a read is sure not to wait.
pub trait Stream: Read {
    fn is_ready(&self) -> bool {
        true
    }
}

impl Stream for &[u8] {}

impl Stream for File {
    fn is_ready(&self) -> bool {
        is_ready(self)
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
