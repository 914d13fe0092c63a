//! Unix.

#[allow(unsafe_code)]
mod calls;
mod child;
mod processes;
mod supervisor;

pub use calls::limit_the_stack;
pub use child::Child;
pub use processes::own_peak_memory;
pub use supervisor::Supervisor;

use std::ffi::{OsStr, OsString};
use std::fs::{DirBuilder, File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::os::{fd::AsFd, unix::ffi::OsStrExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The key that ends a terminal's input.
pub const END_OF_INPUT: &str = "Ctrl-D";
pub const STARTS_WARM: bool = cfg!(target_os = "linux");

/// Standard input, without the standard library's buffer.
pub fn stdin() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

/// Standard output, without the standard library's buffer, which also hides some errors.
pub fn stdout() -> io::Result<Box<dyn Write>> {
    Ok(Box::new(File::from(io::stdout().as_fd().try_clone_to_owned()?)))
}

/// The metadata of the file that standard output leads to.
pub fn stdout_metadata() -> io::Result<Metadata> {
    File::from(io::stdout().as_fd().try_clone_to_owned()?).metadata()
}

pub fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

pub(super) fn is_ready_within(file: &File, time: Duration) -> bool {
    matches!(calls::poll([Some(file.as_fd())], time), Ok([true]))
}

/// The paths that `word` stands for. On Unix that is the word itself, since the shell has expanded
/// any wildcards.
pub fn expand(word: &OsStr) -> Vec<OsString> {
    vec![word.into()]
}

/// What to start for a `program` that the user has typed. Here the system searches as a shell does.
pub fn locate(program: &OsStr) -> OsString {
    program.into()
}

/// Makes a new folder that only this user can enter.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

/// `path`, if it is a program.
pub(super) fn as_a_program(path: &Path) -> Option<PathBuf> {
    let is_executable = |file: Metadata| file.is_file() && file.permissions().mode() & 0o111 != 0;
    path.metadata().is_ok_and(is_executable).then(|| path.into())
}

/// Whether standard output is a terminal that understands the escapes for colour.
pub fn stdout_takes_escapes() -> bool {
    io::stdout().is_terminal()
}

/// `word` without its first `ascii` bytes.
pub fn suffix(word: &OsStr, ascii: usize) -> OsString {
    OsStr::from_bytes(&word.as_bytes()[ascii..]).into()
}
