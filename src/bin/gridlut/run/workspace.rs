//! The private temporary folder of one verification.

use crate::{error::Error, files, sys};
use std::env;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{self, Path, PathBuf};

/// It is removed when it is dropped.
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
        let temp = env::temp_dir();
        let created = path::absolute(&temp)
            .and_then(|temp| files::create_unique(&temp, "gridlut", sys::create_private_dir));
        created.map(|(path, ())| Self(path)).map_err(Error::cannot("create a folder in", temp))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn desk(&self, job: usize) -> Result<Desk, Error> {
        let folder = self.0.join(format!("job-{job}"));
        fs::create_dir(&folder).map_err(Error::cannot("create", &folder))?;
        let input = folder.with_extension("in");
        let writer = File::create(&input).map_err(Error::cannot("create", &input))?;
        Ok(Desk { folder, input, writer, len: 0 })
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl Desk {
    /// Writes over the last input. A change of length is far slower, so it is made only if needed.
    pub fn lay_out(&mut self, input: &[u8]) -> Result<(), Error> {
        let is_shorter = input.len() < std::mem::replace(&mut self.len, input.len());
        let mut write = || {
            self.writer.rewind()?;
            self.writer.write_all(input)?;
            if is_shorter { self.writer.set_len(input.len() as u64) } else { Ok(()) }
        };
        write().map_err(Error::cannot("write", &self.input))
    }
}
