//! Windows.

#[allow(unsafe_code)]
mod calls;
mod child;
mod wildcards;

pub use child::{Child, Supervisor};
pub use wildcards::expand;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::os::windows::io::AsHandle;
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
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

/// Whether `a` and `b` describe the same file. `std` gives no file's number on Windows, but no two
/// files share a length and both times, to 100 ns.
pub fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    let marks = |file: &Metadata| (file.len(), file.created().ok(), file.modified().ok());
    a.is_file() && b.is_file() && marks(a) == marks(b)
}

/// Whether more bytes, or the end, come within `time`. Windows cannot wait on a pipe, so it is
/// polled.
pub(super) fn is_ready_within(file: &File, time: Duration) -> bool {
    let deadline = Instant::now() + time;
    while calls::is_an_empty_pipe(file) {
        if Instant::now() >= deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    !file.is_terminal()
}

/// What to start for a `program` that the user has typed. Like `cmd`, it looks in this folder first.
pub fn locate(program: &OsStr) -> OsString {
    let here = as_a_program(program.as_ref()).and_then(|file| path::absolute(file).ok());
    here.map_or_else(|| super::on_path(program), Into::into)
}

pub fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

/// Whether standard output is a terminal that understands the escapes for colour. A classic console does
/// only once it has been asked to, which this does.
pub fn stdout_takes_escapes() -> bool {
    io::stdout().is_terminal() && calls::enable_escapes(&io::stdout())
}

/// The program at `path`, whose extension may be left out.
pub(super) fn as_a_program(path: &Path) -> Option<PathBuf> {
    const EXTENSIONS: [&str; 4] = ["com", "exe", "bat", "cmd"];
    let is_of_a_program =
        |extension: &OsStr| EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it));
    let files = match path.extension() {
        Some(extension) => Vec::from_iter(is_of_a_program(extension).then(|| path.into())),
        None => EXTENSIONS.map(|it| path.with_extension(it)).into(),
    };
    files.into_iter().find(|file| file.is_file())
}

pub fn suffix(word: &OsStr, ascii: usize) -> OsString {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};
    OsString::from_wide(&word.encode_wide().skip(ascii).collect::<Vec<u16>>())
}

/// Does nothing, since on Windows a program's own file says how large its stack is.
pub fn limit_the_stack(_: u32) -> Option<usize> {
    None
}

pub fn own_peak_memory() -> u64 {
    0
}
