//! Test data as judges keep it: `NAME.in` and `NAME.out`. Nothing here replaces a file.

use crate::puzzle::{Case, Puzzle};
use crate::{console, error::Error, text};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Folder<'a> {
    puzzle: &'static dyn Puzzle,
    path: &'a Path,
}

impl<'a> Folder<'a> {
    pub fn create(puzzle: &'static dyn Puzzle, path: &'a Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::cannot("create", path))?;
        Ok(Self { puzzle, path })
    }

    /// A file of this pair that exists already.
    pub fn taken(&self, name: &str) -> Option<PathBuf> {
        self.paths(name).into_iter().find(|path| path.symlink_metadata().is_ok())
    }

    pub fn write(&self, name: &str, cases: &[Case]) -> Result<(), Error> {
        for (path, bytes) in self.paths(name).iter().zip(self.contents(cases)) {
            let mut file = File::create_new(path).map_err(Error::cannot("create", path))?;
            file.write_all(&bytes).map_err(Error::cannot("write", path)).inspect_err(|_| {
                let _ = fs::remove_file(path); // half a file would pass for test data
            })?;
        }
        Ok(())
    }

    /// Writes failing inputs, and says so.
    pub fn save_all(&self, inputs: &[&[Case]]) -> Result<(), Error> {
        inputs.iter().try_for_each(|cases| self.save(cases))?;
        let inputs = text::count(inputs.len(), "failing input");
        console::note(format_args!("saved {inputs} in {}", text::path(self.path)));
        Ok(())
    }

    /// Writes an input, which is not empty, under a free name made from its last case.
    /// One that is there already is not written twice.
    fn save(&self, cases: &[Case]) -> Result<(), Error> {
        let Case { size, marked } = cases[cases.len() - 1];
        let stem = format!("{}-{size}x{size}-{:04x}", self.puzzle.about().name, marked.bits());
        let (mut name, mut copies) = (stem.clone(), 1);
        while self.taken(&name).is_some() {
            if self.paths(&name).map(|path| fs::read(path).ok()) == self.contents(cases).map(Some) {
                return Ok(());
            }
            copies += 1;
            name = format!("{stem}-{copies}");
        }
        self.write(&name, cases)
    }

    fn paths(&self, name: &str) -> [PathBuf; 2] {
        ["in", "out"].map(|extension| self.path.join(format!("{name}.{extension}")))
    }

    fn contents(&self, cases: &[Case]) -> [Vec<u8>; 2] {
        [self.puzzle.input_for(cases), self.puzzle.output_for(cases)]
    }
}
