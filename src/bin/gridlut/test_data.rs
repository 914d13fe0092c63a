//! Test data as judges keep it: `NAME.in` and `NAME.out`. Nothing here replaces a file.

use crate::input::{self, Event};
use crate::puzzle::{self, Case, Puzzle};
use crate::{console, error::Error, files, text};
use std::fs::{self, File};
use std::io::{self, Read};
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

    /// The input or the answer file with this `name`, if either exists already.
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

    /// Writes an input, which is not empty, under a free name made from its last case. An input
    /// that is there already is not written twice.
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

/// Whether `path` is, or leads to, a test or its answers: by its name, or by what it holds.
pub fn holds(path: &Path) -> bool {
    let is_named_so =
        is_named_as_a_test(path) || path.canonicalize().is_ok_and(|real| is_named_as_a_test(&real));
    // A message of ours may quote a line of a test, and then marks the place under it.
    let is_a_message =
        |start: &[u8]| start.contains(&b'^') && start.windows(5).any(|it| it == b"\n  | ");
    let is_a_test =
        |start: Vec<u8>| !is_a_message(&start) && (is_of_answers(&start) || has_a_case(&start));
    is_named_so || start_of(path).is_ok_and(is_a_test)
}

fn is_named_as_a_test(path: &Path) -> bool {
    match path.extension().map(|end| end.to_ascii_lowercase()) {
        Some(end) if end == "in" => true,
        Some(end) if end == "out" || end == "ans" => {
            ["in", "IN"].iter().any(|end| path.with_extension(end).exists())
        }
        _ => false,
    }
}

/// The first bytes of the file at `path`. Only a regular file is read, since a pipe would wait.
fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    const ENOUGH: u64 = 64 * 1024;
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(ENOUGH).read_to_end(&mut start)?;
    }
    Ok(start)
}

/// Whether some line is only numbers. Every line of a checker's message has a word or a mark.
fn is_of_answers(bytes: &[u8]) -> bool {
    // Only what is visible in ASCII counts, so a file of answers is safe in any encoding.
    let visible = |line: &[u8]| line.iter().copied().filter(u8::is_ascii_graphic).collect();
    let mut lines = bytes.split(|byte| b"\n\r".contains(byte)).map(visible);
    lines.any(|line: Vec<u8>| !line.is_empty() && line.iter().all(u8::is_ascii_digit))
}

fn has_a_case(bytes: &[u8]) -> bool {
    puzzle::ALL.iter().any(|&puzzle| {
        let mut has_one = false;
        // A fault further on in the file makes it no less a test.
        let _ = input::read(puzzle, None, "", &mut { bytes }, &mut |event| {
            has_one |= matches!(event, Event::Case(_));
            Ok(())
        });
        has_one
    })
}
