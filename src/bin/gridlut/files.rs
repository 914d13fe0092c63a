//! Writes files whole or not at all, and never over what a command reads.

use crate::sys;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

/// Whether writing to `output` would change `input`. A terminal or a device can be both without
/// harm.
pub fn would_overwrite(output: &io::Result<Metadata>, input: &io::Result<Metadata>) -> bool {
    match (output, input) {
        (Ok(output), Ok(input)) => input.is_file() && sys::is_same_file(output, input),
        _ => false,
    }
}

/// Creates `path`, which must not exist.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (draft, _) = Draft::written(path, bytes)?;
    match path.symlink_metadata() {
        Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
        Err(_) => draft.commit(),
    }
}

/// The new contents of a file, under another name beside it. It is removed unless it is committed.
pub struct Draft {
    own_path: PathBuf,
    destination: PathBuf,
}

impl Draft {
    /// Writes a draft for `destination`, and waits until it is on the disk.
    pub fn new(destination: &Path, bytes: &[u8]) -> io::Result<Self> {
        let (draft, file) = Self::written(destination, bytes)?;
        file.sync_all().map(|()| draft)
    }

    /// Writes a draft for `destination`, with the permissions of any file that it is to replace.
    fn written(destination: &Path, bytes: &[u8]) -> io::Result<(Self, File)> {
        let folder = destination.parent().unwrap_or(Path::new("."));
        let (own_path, mut file) =
            create_unique(folder, ".gridlut", |draft| File::create_new(draft))?;
        let draft = Self { own_path, destination: destination.into() };
        if let Ok(old) = fs::metadata(destination) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes).map(|()| (draft, file))
    }

    /// Creates or replaces the destination.
    pub fn commit(self) -> io::Result<()> {
        fs::rename(&self.own_path, &self.destination)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit no file has the draft's name, so the removal fails harmlessly.
        let _ = fs::remove_file(&self.own_path);
    }
}

/// Creates or replaces `path`, and then calls `finish`. If that fails, `path` is put back as it was.
pub fn replace_and<E>(
    path: &Path,
    bytes: &[u8],
    finish: impl FnOnce() -> Result<(), E>,
) -> io::Result<Result<(), E>> {
    let old = path.is_file().then(|| Draft::new(path, &fs::read(path)?)).transpose()?;
    Draft::new(path, bytes)?.commit()?;
    let finished = finish();
    if finished.is_err() {
        old.map_or_else(|| fs::remove_file(path), Draft::commit)?;
    }
    Ok(finished)
}

/// Calls `create` with new names in `folder`, until it gets a name that is not taken.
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

/// The end of the symbolic links from `path`, if what is there may be replaced: a regular file, or
/// nothing yet.
///
/// `/dev/stdout` and its like are links too, but they stand for a descriptor. The file behind that
/// is one that the shell has opened, perhaps to append to it.
pub fn replaceable(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    // The system follows no more symbolic links than this limit either.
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
