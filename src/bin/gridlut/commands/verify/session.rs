//! One solver's way from a source or a command to a report.

use crate::judge::{self, Plan, runner::Halt};
use crate::report::{Launch, Outcome, Report, Tried, live::Live};
use crate::run::{self, Build, Line, Program, Solver, Workspace};
use crate::{
    console, error::Error, puzzle::Puzzle, shell, sys::Supervisor, test_data::Folder, text,
};
use std::path::{Path, PathBuf};
use std::{slice, time::Instant};

/// What holds for every solver that one command line names.
pub struct Session<'a> {
    pub puzzle: &'static dyn Puzzle,
    pub plan: Plan<'a>,
    pub supervisor: &'a Supervisor,
    pub may_be_warm: bool,
}

pub enum Subject {
    Command(Line),
    Source(PathBuf),
}

impl Session<'_> {
    /// `name` tells this solver from others in a folder. No process or file is left afterwards.
    pub fn verify(&self, subject: Subject, name: Option<&str>) -> Result<Report, Error> {
        let (start, workspace) = (Instant::now(), Workspace::create()?);
        let label = name.map_or(String::new(), |name| format!("{name}: "));
        let (source, outcome) = match subject {
            Subject::Command(line) => {
                let program = Program { cold: line.clone(), warm: None, is_private: false };
                (None, self.judge(&program, Launch::Command(line), &workspace, &label))
            }
            Subject::Source(path) => {
                let built = run::build(&path, self.may_be_warm, self.supervisor, &workspace);
                self.supervisor.sweep();
                let outcome = match built.map_err(as_error)? {
                    Build::Rejected(rejection) => Outcome::Rejected(rejection),
                    Build::Done(program, built) => {
                        for line in built.steps.iter().chain([&built.start]) {
                            console::note(format_args!("{label}+ {}", shell::line(line)));
                        }
                        self.judge(&program, Launch::Source(built), &workspace, &label)
                    }
                };
                (Some(path), outcome)
            }
        };
        let Plan { all, cases, .. } = self.plan;
        let (total, is_sample) = (all.len(), cases.len() < all.len());
        Ok(Report {
            puzzle: self.puzzle,
            source,
            total,
            is_sample,
            elapsed: start.elapsed(),
            outcome,
        })
    }

    fn judge(
        &self,
        program: &Program,
        launch: Launch,
        workspace: &Workspace,
        label: &str,
    ) -> Outcome {
        let solver = Solver::new(self.puzzle, program, self.supervisor, workspace, self.plan.jobs);
        let shortcuts = self.shortcuts(&launch);
        let live = Live::new(self.puzzle.about(), self.plan.cases.len(), label, shortcuts);
        let findings = judge::verify(&self.plan, &solver, &live);
        Outcome::Tried(Box::new(Tried { findings, usage: solver.finish(), launch }))
    }

    /// What would shorten this run, if it is long.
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
