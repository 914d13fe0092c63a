//! Tells whether the user has named a command, one source file, or a class of them.

use super::{Line, is_source};
use crate::{console, shell, sys};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, ffi::OsStr, fs::File};

pub enum Target {
    Command(Line),
    Source(PathBuf),
    /// A folder, or several files and folders.
    Class(Vec<PathBuf>),
}

impl Target {
    /// `words` is not empty.
    pub fn of(words: &[&OsStr], follows_dashes: bool) -> Self {
        let paths: Vec<PathBuf> = words.iter().map(Into::into).collect();
        if follows_dashes || is_a_command(&paths) {
            Self::Command(words.iter().map(Into::into).collect())
        } else if paths.len() == 1 && !paths[0].is_dir() {
            Self::Source(paths[0].clone())
        } else {
            Self::Class(paths)
        }
    }
}

/// Whatever can be started is a command, unless it is one of a list of sources.
fn is_a_command(paths: &[PathBuf]) -> bool {
    let (first, is_gradable) = (&paths[0], |path: &PathBuf| is_source(path) || path.is_dir());
    if !starts_as_it_is(first) {
        // A pattern such as `class/*` may match some other file first.
        return !(is_gradable(first) || (first.exists() && paths.iter().any(is_gradable)));
    }
    match paths {
        _ if !paths.iter().all(|path| is_source(path)) => true,
        [_, second] if !starts_as_it_is(second) => {
            let [first, second] = [first, second].map(|path| shell::word(path.as_os_str()));
            console::note(format_args!(
                "note: {first} can be started, so only it is verified, with {second} as its \
                 argument; to grade both, name {second} first"
            ));
            true
        }
        _ => paths.len() == 1,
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
