//! Turns a source file into a program, by the first of its language's recipes that works.

use super::languages::{Recipe, Setting, Source, Stub};
use super::toolchain::{Folder, Printed, Probe};
use super::{Line, Program, Workspace, environment, failed, watch::Watch};
use crate::judge::runner::{Breach, Halt, Limits, Run};
use crate::sys::{self, Child, Supervisor};
use crate::{error::Error, text};
use std::process::{Command, Stdio};
use std::{ffi::OsString, io, time::Duration};

const LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: Some(4 << 30), output: 1 << 20 };
/// The solver's stack in bytes. It is more than most judges give, and little enough that endless
/// recursion soon ends.
const STACK_BYTES: u32 = 512 << 20;

pub enum Build {
    Done(Program, Box<Built>),
    Rejected(Rejection),
}

/// What it takes to build and start a source again, in any empty folder.
pub struct Built {
    pub setting: Setting,
    pub stack_kib: Option<usize>,
    pub steps: Vec<Line>,
    pub start: Line,
    pub notes: Vec<&'static str>,
    warn: Option<Line>,
}

/// A source that does not build.
pub struct Rejection {
    pub line: Line,
    pub messages: Vec<u8>,
    /// The limit at which the compiler was stopped, in words. No other way to build is tried after
    /// that.
    pub limit: Option<&'static str>,
}

impl Rejection {
    /// The start of the compiler's messages. The first error is the one to mend, and a compiler may
    /// go on for pages.
    pub fn first_messages(&self) -> String {
        let messages = String::from_utf8_lossy(&self.messages);
        let lines = messages.lines().take(text::SHOWN_LINES);
        let mut first: String =
            lines.flat_map(|line| line.chars().take(400).chain(['\n'])).collect();
        first.extend(self.limit.map(|limit| format!("(stopped {limit})\n")));
        first
    }
}

pub struct Builder<'a> {
    pub supervisor: &'a Supervisor,
    pub workspace: &'a Workspace,
    pub may_be_warm: bool,
}

/// The outcome of one attempt to build. The outer error means that all work has to stop.
type Attempt<T> = Result<Result<T, Rejection>, Halt>;

impl Builder<'_> {
    pub fn build(&self, source: &Source) -> Result<Build, Halt> {
        match self.attempt(source)? {
            Ok(build) => Ok(build),
            Err(rejection) => {
                self.workspace.check_room().map_err(Halt::Failed)?;
                self.check_the_toolchain(source)?;
                Ok(Build::Rejected(rejection))
            }
        }
    }

    fn attempt(&self, source: &Source) -> Attempt<Build> {
        first_that_works(source.recipes(self)?, |recipe| self.follow(recipe))
    }

    /// Fails if an empty program in the language of `source` does not build either.
    fn check_the_toolchain(&self, source: &Source) -> Result<(), Halt> {
        let workspace = &Workspace::create().map_err(Halt::Failed)?;
        let builder = Builder { workspace, may_be_warm: false, ..*self };
        let Err(rejection) = builder.attempt(&source.emptied())? else { return Ok(()) };
        let program = text::path(rejection.line[0].as_ref());
        let messages = text::quote_lines(rejection.first_messages().lines());
        let cause =
            format!("{program} fails even on an empty program, so this source cannot be tried");
        Err(Halt::Failed(Error::Other(format!("{cause}\n{messages}").trim_end().into())))
    }

    /// What the compiler says of each missing `return`, a line for each.
    pub fn warnings(&self, built: &Built) -> Vec<String> {
        let watched = built.warn.as_ref().and_then(|line| self.watch(line, &built.setting).ok());
        let (messages, _) = watched.unwrap_or_default();
        let is_wanted =
            |line: &&str| line.ends_with("[-Wreturn-type]") && !line.contains("defaults to");
        String::from_utf8_lossy(&messages).lines().filter(is_wanted).map(Into::into).collect()
    }

    fn follow(&self, recipe: Recipe) -> Attempt<Build> {
        let Recipe { setting, check, steps, cold, warm, notes, warn } = recipe;
        setting.transcript.iter().try_for_each(|copy| self.write(&copy.name, &copy.bytes))?;
        setting.files.iter().try_for_each(|(name, text)| self.write(name, text.as_bytes()))?;
        if let Some(Err(rejection)) = check.map(|line| self.run(line, &setting)).transpose()? {
            return Ok(Err(rejection));
        }
        let mut taken = Vec::new();
        for lines in steps {
            match first_that_works(lines, |line| self.run(line, &setting))? {
                Ok(line) => taken.push(line),
                Err(rejection) => return Ok(Err(rejection)),
            }
        }

        let warm = match warm.filter(|_| self.may_be_warm && sys::STARTS_WARM) {
            Some(stub) => self.prepare(stub, &setting)?,
            None => None,
        };
        let program =
            Program { cold: self.resolve(&cold), warm, is_private: true, locale: setting.locale };
        let stack_kib = sys::limit_the_stack(STACK_BYTES);
        let built = Built { setting, stack_kib, steps: taken, start: cold, notes, warn };
        Ok(Ok(Build::Done(program, built.into())))
    }

    /// The line that starts a helper, unless this toolchain cannot build one.
    fn prepare(&self, stub: Stub, setting: &Setting) -> Result<Option<Line>, Halt> {
        stub.files.iter().try_for_each(|(name, text)| self.write(name, text.as_bytes()))?;
        let built = stub.build.map(|line| self.run(line, setting)).transpose()?;
        Ok(built.is_none_or(|it| it.is_ok()).then(|| self.resolve(&stub.start)))
    }

    /// Runs `line`, and gives it back if it succeeds.
    fn run(&self, line: Line, setting: &Setting) -> Attempt<Line> {
        let (messages, breach) = self.watch(&line, setting)?;
        let limit = match breach {
            None => return Ok(Ok(line)),
            Some(Breach::Time) => Some("after a minute"),
            Some(Breach::Memory) => Some("at 4 GB of memory"),
            Some(Breach::Output | Breach::Exit(_)) => None,
        };
        Ok(Err(Rejection { line, messages, limit }))
    }

    /// What a compiler prints, and how it fails, if it does.
    fn watch(&self, line: &Line, setting: &Setting) -> Result<(Vec<u8>, Option<Breach>), Halt> {
        let mut command = command(line);
        environment::isolate(&mut command, self.workspace.path(), setting.locale);
        self.run_to_its_end(command, true).map(|run| (run.stdout, run.breach))
    }

    /// Runs a tool within a compiler's limits. With `merges_outputs`, its messages count as its output.
    fn run_to_its_end(&self, command: Command, merges_outputs: bool) -> Result<Run, Halt> {
        let program = text::path(command.get_program().as_ref());
        let mut child =
            Child::spawn(self.supervisor, command).map_err(|cause| match cause.kind() {
                io::ErrorKind::NotFound => Halt::Failed(Error::Other(format!(
                    "this source needs {program}, which is not installed or not on PATH"
                ))),
                _ => failed("run", program)(cause),
            })?;
        let mut watch = Watch::new(self.supervisor, LIMITS, &|| false);
        watch.merges_outputs = merges_outputs;
        let waited = watch.until(&mut child, |_, child| child.has_ended());
        watch.finish(child).and(waited)?;
        Ok(watch.run)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Halt> {
        self.workspace.write(name, bytes).map_err(Halt::Failed)
    }

    /// `line`, rewritten so that it works from any folder.
    fn resolve(&self, line: &Line) -> Line {
        let resolve = |word: &OsString| match word.to_str().and_then(|it| it.strip_prefix("./")) {
            Some(inside) => self.workspace.path().join(inside).into(),
            None => word.clone(),
        };
        line.iter().map(resolve).collect()
    }
}

impl Probe for Builder<'_> {
    fn ask(&self, line: Line, folder: Folder) -> Printed {
        let mut command = command(&line);
        if folder == Folder::Workspace {
            environment::isolate(&mut command, self.workspace.path(), None);
        }
        let run = self.run_to_its_end(command, false).map_err(|_| String::new())?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if run.breach.is_none() { Ok(text(&run.stdout)) } else { Err(text(&run.stderr_tail)) }
    }
}

fn command(line: &Line) -> Command {
    let mut command = Command::new(&line[0]);
    command.args(&line[1..]).stdin(Stdio::null());
    command
}

/// Tries each of `ways`, which must not be empty. If none works, returns the rejection of the
/// first, which is the usual way.
fn first_that_works<W, T>(ways: Vec<W>, attempt: impl Fn(W) -> Attempt<T>) -> Attempt<T> {
    let mut rejections = Vec::new();
    for way in ways {
        match attempt(way)? {
            Err(rejection) if rejection.limit.is_none() => rejections.push(rejection),
            settled => return Ok(settled),
        }
    }
    Ok(Err(rejections.swap_remove(0)))
}

#[test]
fn a_compiler_that_had_to_be_stopped_gets_no_second_try() {
    for (limit, expected) in [(Some("after a minute"), 1), (None, 3)] {
        let tries = std::cell::Cell::new(0);
        let reject = |way: u8| -> Attempt<()> {
            tries.set(tries.get() + 1);
            Ok(Err(Rejection { line: Vec::new(), messages: vec![way], limit }))
        };
        let rejection = first_that_works(vec![1, 2, 3], reject).unwrap().unwrap_err();
        assert_eq!((tries.get(), rejection.messages), (expected, vec![1]));
    }
}
