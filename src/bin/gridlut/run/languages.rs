//! The one table of languages, and how each is built and started.
//!
//! A build runs in a folder of its own. In the lines that start the result, a word that begins
//! with `./` stands for something in that folder.

use super::{Line, java};
use crate::text;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, str};

type Language = (&'static [&'static str], fn(&Source) -> Recipe);

static LANGUAGES: [Language; 5] = [
    (&["c"], c),
    (&["cpp", "cc", "cxx", "c++", "C", "CPP"], cpp),
    (&["rs"], rust),
    (&["java"], java),
    (&["py"], python),
];

pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Recipe {
    pub transcript: Option<Transcript>,
    /// The steps of the build. Each is a list of lines, of which the first that succeeds counts.
    pub steps: Vec<Vec<Line>>,
    /// A line that makes nothing, and fails if the source is not a program.
    pub check: Option<Line>,
    pub cold: Line,
    pub warm: Option<Stub>,
}

/// A copy of the source, for a compiler that minds its name or its encoding.
#[derive(Clone)]
pub struct Transcript {
    pub of: PathBuf,
    pub name: String,
    /// Whether it leaves out the first three bytes, which are a byte order mark.
    pub skips_mark: bool,
    /// Whether each byte that is not ASCII becomes `?`. A solver has these only in its comments
    /// and messages, so there is no need to guess what they mean.
    pub is_ascii: bool,
}

/// The code of a [`Helper`](super::warm::Helper).
pub struct Stub {
    /// The name and the text of each.
    pub files: &'static [(&'static str, &'static str)],
    pub build: Option<Line>,
    pub start: Line,
}

/// The usual extension of each language, as a phrase.
pub fn extensions() -> String {
    text::one_of(&LANGUAGES.map(|(extensions, _)| format!(".{}", extensions[0])))
}

pub fn is_source(path: &Path) -> bool {
    language(path).is_some()
}

pub fn language(path: &Path) -> Option<fn(&Source) -> Recipe> {
    let extension = path.extension()?.to_str()?;
    LANGUAGES.iter().find(|(known, _)| known.contains(&extension)).map(|&(_, recipe)| recipe)
}

fn c(source: &Source) -> Recipe {
    native(source, compiler("CC", "cc"), &["", "-std=gnu11", "-std=gnu89"])
}

/// C++17 took names such as `size`, and C++14 dropped `gets`.
fn cpp(source: &Source) -> Recipe {
    let standards = ["", "-std=gnu++14", "-std=gnu++11", "-std=gnu++98", "-std=gnu++20"];
    native(source, compiler("CXX", "c++"), &standards)
}

/// A program that is linked statically starts in less than half the time.
fn native(source: &Source, compiler: Line, standards: &[&str]) -> Recipe {
    let with = |flags: String| [compiler.clone(), words(&flags)].concat();
    let compile = |standard| {
        then(with(format!("-O2 -DONLINE_JUDGE -w {standard} -o solver.o -c")), &source.path)
    };
    let link = |how| with(format!("{how} -o solver solver.o -lm -pthread"));
    let steps = vec![standards.iter().map(compile).collect(), ["-static", ""].map(link).into()];
    Recipe { steps, cold: words("./solver"), ..Recipe::default() }
}

fn rust(source: &Source) -> Recipe {
    let transcript = source.transcript_unless_utf8("solver.rs");
    let path = source.path_or(transcript.as_ref());
    let compile = |edition| {
        let flags = "-O --cfg ONLINE_JUDGE -Awarnings --crate-name solver";
        then(words(&format!("rustc {flags} --edition {edition}")), &path)
    };
    let steps = vec![["2021", "2024", "2015"].map(compile).into()];
    Recipe { transcript, steps, cold: words("./solver"), ..Recipe::default() }
}

fn java(source: &Source) -> Recipe {
    // Both kinds of start get the same collector, so that a warm one never needs less memory.
    const JAVA: &str = "java -XX:+UseSerialGC -Xmn16m -XX:-UsePerfData -DONLINE_JUDGE=true";
    // Joining strings in the newer way costs a millisecond each time that a class is loaded.
    const JAVAC: &str = "javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -XDstringConcat=inline";
    // Each run loads the solver's classes anew. This has the old ones collected early.
    const WARM: &str = "-XX:MetaspaceSize=4m -cp ./ gridlut.Warm ./classes";
    let outline = java::outline(&String::from_utf8_lossy(&source.bytes));
    let name = format!("{}.java", outline.file_stem);
    let stub = Stub {
        files: &[
            ("gridlut/Warm.java", include_str!("stubs/Warm.java")),
            ("gridlut/Loader.java", include_str!("stubs/Loader.java")),
        ],
        build: Some(words(&format!("{JAVAC} gridlut/Warm.java gridlut/Loader.java"))),
        start: then(words(&format!("{JAVA} {WARM}")), &outline.main_class),
    };
    Recipe {
        steps: vec![vec![then(words(&format!("{JAVAC} -d classes")), &name)]],
        transcript: Some(source.transcript(name)),
        check: None,
        cold: then(words(&format!("{JAVA} -cp ./classes")), &outline.main_class),
        warm: Some(stub),
    }
}

fn python(source: &Source) -> Recipe {
    const CHECK: &str = "import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    let mut first_lines = source.bytes.split(|&byte| byte == b'\n').take(2);
    let names_its_coding = first_lines.any(|line| line.windows(6).any(|word| word == b"coding"));
    let transcript = source.transcript_unless_utf8("solver.py").filter(|_| !names_its_coding);
    let path = source.path_or(transcript.as_ref());
    let stub = Stub {
        files: &[("warm.py", include_str!("stubs/warm.py"))],
        build: None,
        start: then(words("python3 -B ./warm.py"), &path),
    };
    Recipe {
        transcript,
        steps: Vec::new(),
        check: Some(then(then(words("python3 -c"), CHECK), &path)),
        cold: then(words("python3 -B"), &path),
        warm: Some(stub),
    }
}

impl Source {
    fn transcript(&self, name: String) -> Transcript {
        let skips_mark = self.bytes.starts_with("\u{feff}".as_bytes());
        let is_ascii = str::from_utf8(&self.bytes).is_err();
        Transcript { of: self.path.clone(), name, skips_mark, is_ascii }
    }

    fn transcript_unless_utf8(&self, name: &str) -> Option<Transcript> {
        Some(self.transcript(name.into())).filter(|transcript| transcript.is_ascii)
    }

    fn path_or(&self, transcript: Option<&Transcript>) -> PathBuf {
        transcript.map_or_else(|| self.path.clone(), |copy| format!("./{}", copy.name).into())
    }
}

impl Transcript {
    pub(super) fn bytes(&self, source: &Source) -> Vec<u8> {
        let bytes = &source.bytes[if self.skips_mark { 3 } else { 0 }..];
        bytes.iter().map(|&byte| if self.is_ascii && byte > 127 { b'?' } else { byte }).collect()
    }
}

/// The compiler that a variable names, perhaps with flags, as `make` would take it.
fn compiler(variable: &str, default: &str) -> Line {
    let value = env::var_os(variable).unwrap_or_default();
    let mut line = match Path::new(&value).is_file() {
        true => vec![value],
        false => words(&value.to_string_lossy()),
    };
    match line.first_mut() {
        None => line.push(default.into()),
        // The build runs in another folder.
        Some(program) if Path::new(program).components().count() > 1 => {
            *program = path::absolute(&program).map_or(program.clone(), Into::into);
        }
        Some(_) => {}
    }
    line
}

fn words(text: &str) -> Line {
    text.split_whitespace().map(OsString::from).collect()
}

fn then(mut line: Line, word: impl Into<OsString>) -> Line {
    line.push(word.into());
    line
}
