//! The one table of languages. Each has a file that says how it is built and started.
//!
//! A build runs in a folder of its own. In the lines that start the result, a word that begins
//! with `./` stands for something in that folder.

mod java;
mod native;
mod python;
mod rust;
mod transcript;

pub use transcript::Transcript;

use super::Line;
use super::toolchain::{self, Probe};
use crate::{judge::runner::Halt, text};
use std::path::{self, Path, PathBuf};
use std::{ffi::OsString, fs, io};

struct Language {
    extensions: &'static [&'static str],
    /// The ways to build a source, the usual one first. Never empty.
    recipes: fn(&Source, &dyn Probe) -> Recipes,
    /// A program that any toolchain builds, if it works at all.
    empty: &'static str,
}

/// The ways to build a source, unless its toolchain turns out to be broken.
type Recipes = Result<Vec<Recipe>, Halt>;

static LANGUAGES: [Language; 5] = [
    Language {
        extensions: &["c"],
        recipes: native::c,
        empty: "#include <stdio.h>\nint main(void) {}\n",
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        recipes: native::cpp,
        empty: "#include <cstdio>\nint main() {}\n",
    },
    Language { extensions: &["rs"], recipes: rust::recipes, empty: "fn main() {}\n" },
    Language { extensions: &["java"], recipes: java::recipes, empty: "class Main {}\n" },
    Language { extensions: &["py"], recipes: python::recipes, empty: "" },
];

/// The stack size on Windows, where a program's own file states it. This much is usual at judges,
/// and still fits a 32-bit program.
const STACK_ON_WINDOWS: u32 = 256 << 20;

pub struct Source {
    /// The source's absolute path.
    path: PathBuf,
    bytes: Vec<u8>,
    language: &'static Language,
    neighbours: Neighbours,
}

/// Who owns the files that lie beside a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbours {
    ItsOwn,
    /// The files are other people's, which the source must not include or import. So it is built
    /// from a copy.
    Classmates,
}

/// One way to build and start a source.
#[derive(Default)]
pub struct Recipe {
    pub setting: Setting,
    /// A line that makes nothing, and fails if the source is not a program.
    pub check: Option<Line>,
    /// The steps of the build. Each is a list of lines, of which the first that succeeds counts.
    pub steps: Vec<Vec<Line>>,
    pub cold: Line,
    pub warm: Option<Stub>,
    /// What the user should know if this is the way that works.
    pub notes: Vec<&'static str>,
    /// A line that has the compiler warn of each missing `return`.
    pub warn: Option<Line>,
}

/// The files and the environment that a build needs around it.
#[derive(Default)]
pub struct Setting {
    pub transcript: Option<Transcript>,
    /// The name and the text of each further file.
    pub files: Vec<(String, &'static str)>,
    /// `LC_ALL`, for the build and for each run.
    pub locale: Option<&'static str>,
}

/// The code of a [`Helper`](super::warm::Helper).
pub struct Stub {
    /// The name and the text of each file.
    pub files: &'static [(&'static str, &'static str)],
    pub build: Option<Line>,
    pub start: Line,
}

/// The usual extension of each language, as a phrase.
pub fn extensions() -> String {
    text::one_of(&LANGUAGES.each_ref().map(|language| format!(".{}", language.extensions[0])))
}

pub fn is_source(path: &Path) -> bool {
    language(path).is_some()
}

/// The language of a source, by its extension. Capitals make no difference, except that `.C` is
/// C++.
fn language(path: &Path) -> Option<&'static Language> {
    let with = |extension: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&extension));
    let extension = path.extension()?.to_str()?;
    with(extension).or(with(&extension.to_ascii_lowercase()))
}

impl Source {
    pub fn read(path: &Path, neighbours: Neighbours) -> io::Result<Self> {
        let language = language(path).ok_or(io::ErrorKind::Unsupported)?;
        Ok(Self { path: path::absolute(path)?, bytes: fs::read(path)?, language, neighbours })
    }

    /// An empty program in the same language as this source. It is in no file, so it must be built
    /// from a copy.
    pub fn emptied(&self) -> Self {
        let Self { language, .. } = *self;
        let path = Path::new("empty").with_extension(language.extensions[0]);
        Self { path, bytes: language.empty.into(), language, neighbours: Neighbours::Classmates }
    }

    pub fn recipes(&self, probe: &dyn Probe) -> Recipes {
        (self.language.recipes)(self, probe)
    }

    /// The command that would run this source, if it has failed with `messages` because it is
    /// Python 2.
    pub fn as_python_2(&self, messages: &[u8]) -> Option<Line> {
        let is_python = self.language.extensions == ["py"];
        (is_python && python::is_python_2(self, &String::from_utf8_lossy(messages)))
            .then(|| then(words("python2"), &self.path))
    }
}

fn words(text: &str) -> Line {
    text.split_whitespace().map(OsString::from).collect()
}

fn then(mut line: Line, word: impl Into<OsString>) -> Line {
    line.push(word.into());
    line
}
