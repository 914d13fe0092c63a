//! Writes files whole or not at all, and never over what a command reads.

use crate::sys;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

/// Whether writing to `output` would change `input`. A terminal or a device may well be both.
pub fn would_overwrite(output: &io::Result<Metadata>, input: &io::Result<Metadata>) -> bool {
    match (output, input) {
        (Ok(output), Ok(input)) => input.is_file() && sys::is_same_file(output, input),
        _ => false,
    }
}

/// Creates `path`, which must not exist.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    through_a_draft(path, |draft, mut file| {
        file.write_all(bytes)?;
        match path.symlink_metadata() {
            Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
            Err(_) => fs::rename(draft, path),
        }
    })
}

/// Creates or replaces `path`, and keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    through_a_draft(path, |draft, mut file| {
        if let Ok(old) = fs::metadata(path) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(draft, path)
    })
}

/// Gives `finish` a new file beside `path`, and removes that file if it fails.
fn through_a_draft(
    path: &Path,
    finish: impl FnOnce(&Path, File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let (draft, file) = create_unique(folder, ".gridlut", |draft| File::create_new(draft))?;
    finish(&draft, file).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Has `create` make something in `folder`, under a name that is not taken.
pub fn create_unique<T>(
    folder: &Path,
    prefix: &str,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    let mut attempt = 0;
    loop {
        let path = folder.join(format!("{prefix}-{}-{attempt}", process::id()));
        match create(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            result => return Ok((path, result?)),
        }
    }
}

/// Where the links from `path` end, if a file there may be replaced: a regular one, or none yet.
///
/// `/dev/stdout` and its like are links too, but they stand for a descriptor. The file behind that
/// is one that the shell has opened, perhaps to append to it.
pub fn replaceable(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    // The system follows no more links than this either.
    for _ in 0..40 {
        let folder = path.parent()?.join(".").canonicalize().unwrap_or_default();
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else {
            return path.metadata().ok().is_none_or(|file| file.is_file()).then_some(path);
        };
        path.pop();
        path.push(target);
    }
    None
}
