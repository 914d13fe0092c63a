//! Everything that differs between operating systems. Both sides offer the same items.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::process::ExitStatus;

/// One of a child's two outputs.
#[derive(Clone, Copy)]
pub enum Pipe {
    Stdout,
    Stderr,
}

/// Takes what a child has written.
pub type Collect<'a> = dyn FnMut(Pipe, &[u8]) + 'a;

/// How a child ended.
#[derive(Clone, Copy)]
pub struct Exit {
    pub status: ExitStatus,
    /// Its largest resident size in bytes, or 0 where the system does not say.
    pub peak_memory: u64,
}
