//! Test data as judges keep it: `NAME.in` and `NAME.out`. Nothing here replaces a file.

use crate::puzzle::{Case, Puzzle};
use crate::{console, error::Error, files, text};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Folder<'a> {
    puzzle: &'a dyn Puzzle,
    path: &'a Path,
}

impl<'a> Folder<'a> {
    pub fn create(puzzle: &'a dyn Puzzle, path: &'a Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::cannot("create", path))?;
        Ok(Self { puzzle, path })
    }

    /// A file of this pair that exists already.
    pub fn taken(&self, name: &str) -> Option<PathBuf> {
        self.paths(name).into_iter().find(|path| path.symlink_metadata().is_ok())
    }

    pub fn write(&self, name: &str, cases: &[Case]) -> Result<(), Error> {
        let ([input, output], [cases, answers]) = (self.paths(name), self.contents(cases));
        // Tools look for inputs, so an input must never be there without its answers.
        files::create(&output, &answers).map_err(Error::cannot("write", &output))?;
        let written = files::create(&input, &cases).map_err(Error::cannot("write", &input));
        written.inspect_err(|_| drop(fs::remove_file(&output)))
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

/// Whether `path` is, or leads to, an input or the answers that lie beside one.
pub fn holds(path: &Path) -> bool {
    let is_test_data = |path: &Path| match path.extension().map(|end| end.to_ascii_lowercase()) {
        Some(end) if end == "in" => true,
        Some(end) if end == "out" || end == "ans" => {
            ["in", "IN"].iter().any(|end| path.with_extension(end).exists())
        }
        _ => false,
    };
    is_test_data(path) || path.canonicalize().is_ok_and(|real| is_test_data(&real))
}
