//! The private temporary folder of one verification.

use crate::{error::Error, files, sys};
use std::env;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{self, Path, PathBuf};

/// The free space that a build needs, in bytes. A Rust program, with its compiler's own files,
/// takes about half of this.
const ROOM_FOR_A_BUILD: usize = 16 << 20;

/// The temporary folder of a verification. It is removed when it is dropped.
pub struct Workspace(PathBuf);

/// A job's part of the workspace.
pub struct Desk {
    /// Where a solver that was built from a source runs.
    pub folder: PathBuf,
    /// The solver's standard input: a regular file, as at a judge.
    pub input: PathBuf,
    writer: File,
    len: usize,
}

impl Workspace {
    pub fn create() -> Result<Self, Error> {
        let created = path::absolute(env::temp_dir())
            .and_then(|temp| files::create_unique(&temp, "gridlut", sys::create_private_dir));
        created.map(|(path, ())| Self(path)).map_err(|cause| trouble("create a folder in", cause))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.0.join(name);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and(fs::write(&path, bytes));
        written.map_err(cannot_write)
    }

    /// Fails if a build might have failed for lack of room. A compiler has no sure way to say so.
    pub(super) fn check_room(&self) -> Result<(), Error> {
        self.write("room", &vec![1; ROOM_FOR_A_BUILD])
    }

    pub(super) fn desk(&self, job: usize) -> Result<Desk, Error> {
        let folder = self.0.join(format!("job-{job}"));
        let input = folder.with_extension("in");
        let writer = fs::create_dir(&folder).and(File::create(&input)).map_err(cannot_write)?;
        Ok(Desk { folder, input, writer, len: 0 })
    }
}

/// The error for something that the temporary folder will not do, which is no fault of the
/// solver's.
pub fn trouble(verb: &str, cause: io::Error) -> Error {
    let refusal = Error::cannot(&format!("{verb} the temporary folder"), env::temp_dir())(cause);
    Error::Other(format!(
        "{refusal}\n  help: set TMPDIR to a folder that has room, and lets programs run"
    ))
}

fn cannot_write(cause: io::Error) -> Error {
    trouble("write to", cause)
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl Desk {
    /// Writes `input` over the last input. Changing the file's length is far slower, so that is
    /// done only if needed.
    pub fn lay_out(&mut self, input: &[u8]) -> Result<(), Error> {
        let is_shorter = input.len() < std::mem::replace(&mut self.len, input.len());
        let mut write = || {
            self.writer.rewind()?;
            self.writer.write_all(input)?;
            if is_shorter { self.writer.set_len(input.len() as u64) } else { Ok(()) }
        };
        write().map_err(cannot_write)
    }
}
