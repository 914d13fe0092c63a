//! Unix.

#[allow(unsafe_code)]
mod calls;
mod child;
mod processes;
mod supervisor;

pub use child::Child;
pub use processes::own_peak_memory;
pub use supervisor::Supervisor;

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::os::{fd::AsFd, unix::ffi::OsStrExt};
use std::{fs::File, time::Duration};

/// The key that ends a terminal's input.
pub const END_OF_INPUT: &str = "Ctrl-D";
pub const MEASURES_MEMORY: bool = true;

/// Standard input, without the standard library's buffer.
pub fn stdin() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

/// Standard output, without the standard library's buffer, which also hides some errors.
pub fn stdout() -> io::Result<Box<dyn Write>> {
    Ok(Box::new(File::from(io::stdout().as_fd().try_clone_to_owned()?)))
}

/// Whether a read is sure not to wait.
pub fn is_ready(file: &File) -> bool {
    let ready = calls::poll([(Some(file.as_fd()), calls::READABLE)], Duration::ZERO);
    matches!(ready, Ok([true]))
}

/// `word` without its first `ascii` bytes.
pub fn suffix(word: &OsStr, ascii: usize) -> OsString {
    OsStr::from_bytes(&word.as_bytes()[ascii..]).into()
}
