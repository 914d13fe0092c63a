//! Tells whether the user has named a command, a source file or a folder.

use super::{Line, is_source};
use crate::sys;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, ffi::OsStr, fs::File};

pub enum Target {
    Command(Line),
    Source(PathBuf),
    Folder(PathBuf),
}

impl Target {
    /// `words` is not empty. Whatever can be started as a command is one.
    pub fn of(words: &[&OsStr], follows_dashes: bool) -> Self {
        let path = Path::new(words[0]);
        if words.len() > 1 || follows_dashes || starts_as_it_is(path) {
            Self::Command(words.iter().map(Into::into).collect())
        } else if path.is_dir() {
            Self::Folder(path.into())
        } else if is_source(path) {
            Self::Source(path.into())
        } else {
            Self::Command(vec![path.into()])
        }
    }
}

/// Whether the system would look for `program` on `PATH`.
pub fn is_bare(program: &Path) -> bool {
    !program.to_string_lossy().contains(std::path::is_separator)
}

fn starts_as_it_is(program: &Path) -> bool {
    if is_bare(program) {
        let folders = env::var_os("PATH").unwrap_or_default();
        return env::split_paths(&folders).any(|folder| has_a_start(&folder.join(program)));
    }
    has_a_start(program)
}

/// Some file systems call every file executable, so a source must also start like a program.
fn has_a_start(path: &Path) -> bool {
    let mut start = [0; 4];
    let mut read = || File::open(path).and_then(|mut file| file.read(&mut start)).is_ok();
    sys::is_executable(path)
        && (!is_source(path) || (read() && matches!(&start, [b'#', b'!', ..] | b"\x7fELF")))
}
