//! Turns a source file into a program, by its language's recipe.

use super::languages::{Source, Stub, Transcript, language};
use super::{Line, Program, Workspace, failed, watch::Watch};
use crate::judge::runner::{Breach, Halt, Limits};
use crate::sys::{Child, Supervisor};
use crate::{error::Error, text};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{ffi::OsString, fs, io, time::Duration};

const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: None, output: 1 << 20 };

pub enum Build {
    Done(Program, Built),
    Rejected(Rejection),
}

/// What it takes to build and start a source again, in any empty folder.
pub struct Built {
    pub transcript: Option<Transcript>,
    pub steps: Vec<Line>,
    pub start: Line,
}

/// A source that does not build.
pub struct Rejection {
    pub line: Line,
    pub messages: Vec<u8>,
}

pub fn build(
    path: &Path,
    may_be_warm: bool,
    supervisor: &Supervisor,
    workspace: &Workspace,
) -> Result<Build, Halt> {
    let read = || Ok(Source { path: path::absolute(path)?, bytes: fs::read(path)? });
    let source = read().map_err(failed("read", path))?;
    let recipe = language(path).ok_or(io::ErrorKind::Unsupported.into());
    let recipe = recipe.map_err(failed("build", path))?(&source);
    let builder = Builder { supervisor, folder: workspace.path() };
    if let Some(transcript) = &recipe.transcript {
        builder.write(&transcript.name, &transcript.bytes(&source))?;
    }

    if let Some(Err(rejection)) = recipe.check.map(|line| builder.run(&line)).transpose()? {
        return Ok(Build::Rejected(rejection));
    }
    let mut steps = Vec::new();
    for lines in recipe.steps {
        match builder.first_that_succeeds(lines)? {
            Ok(line) => steps.push(line),
            Err(rejection) => return Ok(Build::Rejected(rejection)),
        }
    }
    let warm = match recipe.warm.filter(|_| may_be_warm) {
        Some(stub) => builder.prepare(stub)?,
        None => None,
    };
    let program = Program { cold: builder.resolve(&recipe.cold), warm, is_private: true };
    Ok(Build::Done(program, Built { transcript: recipe.transcript, steps, start: recipe.cold }))
}

struct Builder<'a> {
    supervisor: &'a Supervisor,
    folder: &'a Path,
}

impl Builder<'_> {
    /// If none does, the messages are those of the first, which is the usual way to build.
    fn first_that_succeeds(&self, lines: Vec<Line>) -> Result<Result<Line, Rejection>, Halt> {
        let mut rejections = Vec::new();
        for line in lines {
            match self.run(&line)? {
                Ok(()) => return Ok(Ok(line)),
                Err(rejection) => rejections.push(rejection),
            }
        }
        Ok(Err(rejections.swap_remove(0)))
    }

    /// The line that starts a helper, unless this toolchain cannot build one.
    fn prepare(&self, stub: Stub) -> Result<Option<Line>, Halt> {
        stub.files.iter().try_for_each(|(name, text)| self.write(name, text.as_bytes()))?;
        let built = stub.build.map_or(Ok(Ok(())), |line| self.run(&line))?;
        Ok(built.ok().map(|()| self.resolve(&stub.start)))
    }

    fn run(&self, line: &Line) -> Result<Result<(), Rejection>, Halt> {
        let mut command = Command::new(&line[0]);
        // A compiler that is killed leaves its temporary files behind.
        command.args(&line[1..]).current_dir(self.folder).env("TMPDIR", self.folder);
        command.stdin(Stdio::null());
        let mut child = Child::spawn(self.supervisor, command).map_err(|cause| {
            let program = text::path(line[0].as_ref());
            match cause.kind() {
                io::ErrorKind::NotFound => Halt::Failed(Error::Other(format!(
                    "this source needs {program}, which is not installed or not on PATH"
                ))),
                _ => failed("run", program)(cause),
            }
        })?;
        let mut watch = Watch::new(self.supervisor, LIMITS, &|| false);
        watch.merges_outputs = true;
        let waited = watch.until(&mut child, |_, child| child.has_ended());
        watch.finish(child).and(waited)?;

        let mut messages = watch.run.stdout;
        match watch.run.breach {
            None => return Ok(Ok(())),
            Some(Breach::Time) => messages.extend(b"(stopped after a minute)\n"),
            Some(_) => {}
        }
        Ok(Err(Rejection { line: line.clone(), messages }))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Halt> {
        let path = self.folder.join(name);
        let write =
            || path.parent().map_or(Ok(()), fs::create_dir_all).and(fs::write(&path, bytes));
        write().map_err(failed("write", &path))
    }

    /// `line`, so that it works from any folder.
    fn resolve(&self, line: &Line) -> Line {
        let resolve = |word: &OsString| match word.to_str().and_then(|it| it.strip_prefix("./")) {
            Some(inside) => self.folder.join(inside).into(),
            None => word.clone(),
        };
        line.iter().map(resolve).collect()
    }
}
