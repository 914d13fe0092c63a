//! One solver's way from a source or a command to a report.

use crate::judge::{self, Plan, runner::Halt};
use crate::report::{Launch, Outcome, Report, Tried, live::Live};
use crate::run::{Build, Builder, Line, Neighbours, Program, Solver, Source, Workspace};
use crate::{console, error::Error, shell, sys::Supervisor, test_data::Folder, text};
use std::{path::Path, slice, time::Instant};

/// The settings that all solvers of one command line share. No process or file outlives a solver's
/// report.
pub struct Session<'a> {
    pub plan: Plan<'a>,
    pub supervisor: &'a Supervisor,
    pub may_be_warm: bool,
}

impl<'a> Session<'a> {
    pub fn verify_command(&self, line: Line) -> Result<Report<'a>, Error> {
        let (start, workspace) = (Instant::now(), Workspace::create()?);
        let program = Program::of_command(line.clone());
        Ok(self.report(self.judge(&program, Launch::Command(line), &workspace, ""), start))
    }

    /// Builds and verifies one source. A source in a class has a `name`, which tells it from the
    /// others.
    pub fn verify_source(&self, path: &Path, name: Option<&str>) -> Result<Report<'a>, Error> {
        let (start, workspace) = (Instant::now(), &Workspace::create()?);
        let (label, neighbours) = match name {
            Some(name) => (format!("{name}: "), Neighbours::Classmates),
            None => (String::new(), Neighbours::ItsOwn),
        };
        let source = Source::read(path, neighbours).map_err(Error::cannot("read", path))?;
        let builder =
            Builder { supervisor: self.supervisor, workspace, may_be_warm: self.may_be_warm };
        let build = builder.build(&source);
        self.supervisor.sweep();
        let outcome = match build.map_err(as_error)? {
            Build::Rejected(rejection) => Outcome::Rejected(rejection),
            Build::Done(program, built) => {
                for line in built.steps.iter().chain([&built.start]) {
                    console::note(format_args!("{label}+ {}", shell::line(line)));
                }
                self.judge(&program, Launch::Source(built), workspace, &label)
            }
        };
        let mut report = Report { source: Some(path.into()), ..self.report(outcome, start) };
        annotate(&mut report, &source, &builder);
        Ok(report)
    }

    fn report(&self, outcome: Outcome, start: Instant) -> Report<'a> {
        let Plan { puzzle, all, cases, .. } = self.plan;
        Report {
            puzzle,
            source: None,
            total: all.len(),
            is_sample: cases.len() < all.len(),
            elapsed: start.elapsed(),
            outcome,
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn judge(
        &self,
        program: &Program,
        launch: Launch,
        workspace: &Workspace,
        label: &str,
    ) -> Outcome {
        let solver =
            Solver::new(self.plan.puzzle, program, self.supervisor, workspace, self.plan.jobs);
        let shortcuts = self.shortcuts(&launch);
        let live = Live::new(self.plan.puzzle.about(), self.plan.cases.len(), label, shortcuts);
        let findings = judge::verify(&self.plan, &solver, &live);
        Outcome::Tried(Box::new(Tried { findings, usage: solver.finish(), launch }))
    }

    /// The flags that would shorten this run, as a hint for when it is long.
    fn shortcuts(&self, launch: &Launch) -> String {
        let shortcuts = [
            (true, "--sample N checks fewer cases"),
            (
                self.plan.batch == 1,
                "--batch N saves starts, if the solver reads many cases in a run",
            ),
            (!self.may_be_warm, "without --cold, Python and Java start only once"),
            (
                matches!(launch, Launch::Command(_)),
                "a source file in place of a command gets the quickest start for its language",
            ),
        ];
        let shortcuts = shortcuts.into_iter().filter_map(|(helps, how)| helps.then_some(how));
        shortcuts.collect::<Vec<_>>().join("\n  hint: ")
    }
}

/// Adds notes to `report` on the way in which the source was built, or in which it failed.
fn annotate(report: &mut Report, source: &Source, builder: &Builder) {
    let messages = match (&report.outcome, report.failure()) {
        (Outcome::Rejected(rejection), _) => &rejection.messages[..],
        (_, failure) => failure.map_or(&[][..], |failure| &failure.fault.stderr_tail),
    };
    if let Some(line) = source.as_python_2(messages) {
        let (puzzle, line) = (report.puzzle.about().name, shell::line(&line));
        let command = format!("gridlut verify {puzzle} -- {line}");
        report.notes.push(format!("This looks like Python 2. To run it as that: {command}"));
    }
    if let Outcome::Tried(tried) = &report.outcome {
        let Launch::Source(built) = &tried.launch else { return };
        report.notes.extend(built.notes.iter().map(|&note| note.into()));
        if tried.findings.counterexample.is_some() {
            report.warnings = builder.warnings(built);
        }
    }
}

/// Saves the inputs that were seen to fail, and passes on whatever cut the work short.
pub fn conclude(report: Report, save: Option<&Path>) -> Result<(), Error> {
    let Outcome::Tried(tried) = report.outcome else { return Ok(()) };
    let findings = tried.findings;
    let saved = match (save, &findings.counterexample) {
        (Some(path), Some(failure)) => {
            let others = findings.others.iter().map(slice::from_ref);
            let inputs: Vec<_> = [&failure.cases[..]].into_iter().chain(others).collect();
            Folder::create(report.puzzle, path).and_then(|folder| folder.save_all(&inputs))
        }
        _ => Ok(()),
    };
    if let Some(Halt::Interrupted) = findings.halt {
        let checked = text::count(findings.checked, report.puzzle.about().noun);
        let failed = findings.failed;
        console::note(format_args!(
            "gridlut: interrupted after {checked}, of which {failed} failed"
        ));
    }
    findings.halt.map_or(saved, |halt| Err(as_error(halt)))
}

fn as_error(halt: Halt) -> Error {
    match halt {
        Halt::Failed(error) => error,
        _ => Error::Other("interrupted".into()),
    }
}
