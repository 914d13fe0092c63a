//! Tells whether the user has named a command, one source file, or a class of them.

use super::{Line, is_source};
use crate::sys;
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
    /// What `words`, which must not be empty, name as the solver.
    pub fn of(words: &[&OsStr], follows_dashes: bool) -> Self {
        let paths: Vec<PathBuf> =
            words.iter().flat_map(|it| sys::expand(it)).map(Into::into).collect();
        if follows_dashes || is_a_command(&paths) {
            Self::Command(words.iter().map(Into::into).collect())
        } else if paths.len() == 1 && !paths[0].is_dir() {
            Self::Source(paths[0].clone())
        } else {
            Self::Class(paths)
        }
    }
}

/// Whether `paths` are a command. Whatever can be started is one, unless a pattern such as
/// `class/*` may have matched it.
fn is_a_command(paths: &[PathBuf]) -> bool {
    let (first, others) = (&paths[0], &paths[1..]);
    if !starts_as_it_is(first) {
        let is_gradable = |path: &PathBuf| is_source(path) || path.is_dir();
        return !(is_gradable(first) || (first.exists() && others.iter().any(is_gradable)));
    }
    let sources = others.iter().filter(|path| is_or_holds_a_source(path));
    match is_source(first) {
        true => sources.count() == 0,
        // A runner such as `python3` takes one source. More sources beside it are a class, with a
        // stray program.
        false => !first.exists() || sources.filter(|it| it.parent() == first.parent()).count() < 2,
    }
}

fn is_or_holds_a_source(path: &Path) -> bool {
    let mut entries = path.read_dir().into_iter().flatten().flatten();
    is_source(path) || entries.any(|entry| is_source(&entry.path()))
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

/// Whether the file starts like a program. Some file systems call every file executable, so that
/// alone is not enough.
fn has_a_start(path: &Path) -> bool {
    let mut start = [0; 4];
    let mut read = || File::open(path).and_then(|mut file| file.read(&mut start)).is_ok();
    sys::is_executable(path)
        && (!is_source(path) || (read() && matches!(&start, [b'#', b'!', ..] | b"\x7fELF")))
}
