//! `gridlut check`: a special judge, under testlib's protocol or Kattis's.

use super::{PUZZLE, puzzle_of, verify::STRICT};
use crate::args::{Args, Command, Flag, Takes};
use crate::input::{self, Event};
use crate::judge::Verdict;
use crate::judge::grade::{Grader, output_limit};
use crate::puzzle::{Case, Puzzle};
use crate::{console, error::Error, files, sys, test_data, text};
use std::fs::{self, File};
use std::io::{self, Read};
use std::{ffi::OsStr, path::Path};

pub const NAME: &str = "check";

static KATTIS: Flag = Flag::switch("--kattis", "Follow the protocol of Kattis and DOMjudge");
static APPES: Flag =
    Flag { short: Some("-APPES"), ..Flag::switch("-appes", "Write REPORT as XML") };
static TESTSET: Flag =
    Flag::with("--testset", "NAME", Takes::Text, "Ignored, as testlib allows it");
static GROUP: Flag = Flag::with("--group", "NAME", Takes::Text, "Ignored, as testlib allows it");
static FLAGS: [&Flag; 5] = [&STRICT, &KATTIS, &APPES, &TESTSET, &GROUP];

pub fn command() -> Command {
    Command {
        name: NAME,
        summary: "Grade one output, as a special judge",
        usage: &[
            "PUZZLE [--strict] INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
            "PUZZLE [--strict] --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT",
        ],
        details: "The tables decide. An ANSWER that disagrees with them is the jury's fault.\n\
                  testlib's exit codes: 0 accepted, 1 wrong answer, 2 malformed output, 3 jury's fault.\n\
                  With --kattis: 42 accepted, 43 rejected, 3 jury's fault.",
        examples: "gridlut check fridge input.txt output.txt\n\
                   oj test -c ./solution --judge-command 'gridlut check fridge'"
            .into(),
        flags: &FLAGS,
        operands: [PUZZLE, Takes::File],
        // Kattis passes on a problem's own validator flags, which mean nothing here.
        is_complete: |args| args.has(&KATTIS) && args.operands().len() >= 4,
        run,
    }
}

/// One result of a check, as each checker protocol expresses it.
struct Outcome {
    testlib: u8,
    kattis: u8,
    prefix: &'static str,
    xml: &'static str,
}

const ACCEPTED: Outcome = Outcome { testlib: 0, kattis: 42, prefix: "ok", xml: "accepted" };
const WRONG: Outcome =
    Outcome { testlib: 1, kattis: 43, prefix: "wrong answer", xml: "wrong-answer" };
const MALFORMED: Outcome =
    Outcome { testlib: 2, kattis: 43, prefix: "wrong output format", xml: "presentation-error" };
const FAIL: Outcome = Outcome { testlib: 3, kattis: 3, prefix: "FAIL", xml: "fail" };

/// Reports an error as the jury's fault, since the usual exit code would blame the contestant.
pub fn fail(error: &Error) -> u8 {
    console::note(format_args!("{} {error}", FAIL.prefix));
    FAIL.testlib
}

fn run(args: &Args) -> Result<u8, Error> {
    let (puzzle, operands, is_kattis) = (puzzle_of(args)?, args.operands(), args.has(&KATTIS));
    let (input, output, answer, report) = match (&operands[1..], is_kattis, args.has(&APPES)) {
        ([input, answer, dir, ..], true, false) => {
            (*input, None, Some(*answer), Some(Path::new(dir).join("judgemessage.txt")))
        }
        ([input, output, answer, report], false, _) => {
            (*input, Some(*output), Some(*answer), Some(report.into()))
        }
        ([input, output, answer @ ..], false, false) if answer.len() < 2 => {
            (*input, Some(*output), answer.first().copied(), None)
        }
        _ => {
            return Err(Error::Usage(format!(
                "usage: gridlut {NAME} {}",
                command().usage[usize::from(is_kattis)]
            )));
        }
    };

    if let Some(report) = &report {
        validate_report(report, [Some(input), output, answer])?;
    }

    let mut notes = Vec::new();
    let graded = read_cases(puzzle, input, &mut notes).and_then(|cases| {
        let test = Test { puzzle, cases, is_kattis };
        answer.map_or(Ok(()), |answer| test.validate_answer(answer))?;
        test.grade_output(output, args.has(&STRICT))
    });
    let (outcome, message) = graded.unwrap_or_else(|error| (FAIL, error.to_string()));
    if let Some(path) = report {
        let contents = if args.has(&APPES) { xml(&outcome, &message) } else { message.clone() };
        fs::write(&path, contents).map_err(Error::cannot("write", &path))?;
    }
    // The protocol expects the verdict to come first on standard error.
    console::note(format_args!("{} {message}", outcome.prefix));
    notes.iter().for_each(console::note);
    Ok(if is_kattis { outcome.kattis } else { outcome.testlib })
}

/// Fails if writing `report` would overwrite a test, or one of the files in `read`, where `None`
/// stands for standard input.
fn validate_report(report: &Path, read: [Option<&OsStr>; 3]) -> Result<(), Error> {
    let name = text::path(report);
    if test_data::holds(report) {
        return Err(Error::Usage(format!(
            "{name} is test data, and stands where REPORT does; nothing was written\n  \
             help: check takes one test at a time: INPUT OUTPUT [ANSWER [REPORT]]"
        )));
    }
    let read = read.map(|path| path.map_or_else(|| sys::stdin()?.metadata(), fs::metadata));
    match read.iter().any(|input| files::would_overwrite(&report.metadata(), input)) {
        true => Err(Error::overwriting(&name)),
        false => Ok(()),
    }
}

fn read_cases(
    puzzle: &'static dyn Puzzle,
    path: &OsStr,
    notes: &mut Vec<String>,
) -> Result<Vec<Case>, Error> {
    let mut file = File::open(path).map_err(Error::cannot("read", path))?;
    let mut cases = Vec::new();
    input::read(puzzle, None, &text::path(path.as_ref()), &mut file, &mut |event| {
        match event {
            Event::Case(case) => cases.push(case),
            Event::Note(note) => notes.push(note),
            Event::Clean(_) | Event::Waiting => {}
        }
        Ok(())
    })?;
    Ok(cases)
}

/// A test's input, and the protocol by which a solver's output for it is read.
struct Test {
    puzzle: &'static dyn Puzzle,
    cases: Vec<Case>,
    is_kattis: bool,
}

impl Test {
    fn validate_answer(&self, path: &OsStr) -> Result<(), Error> {
        let answer = File::open(path).and_then(|file| self.read(file, false));
        let answer = answer.map_err(Error::cannot("read", path))?;
        match self.first_fault(&answer, false) {
            Some(_) if self.is_kattis && answer.trim_ascii().is_empty() => Ok(()),
            Some((_, why)) => Err(Error::Other(format!(
                "the jury's answer in {} is wrong: {why}",
                text::path(path.as_ref())
            ))),
            None => Ok(()),
        }
    }

    /// Grades the file at `path`, or else standard input.
    fn grade_output(&self, path: Option<&OsStr>, strict: bool) -> Result<(Outcome, String), Error> {
        let cannot_read = Error::cannot("read", path.unwrap_or("standard input".as_ref()));
        let accepted = || (ACCEPTED, text::count(self.cases.len(), self.puzzle.about().noun));
        match path.map_or_else(sys::stdin, File::open).and_then(|file| self.read(file, strict)) {
            Ok(output) => Ok(self.first_fault(&output, strict).unwrap_or_else(accepted)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Ok((MALFORMED, cannot_read(cause).to_string()))
            }
            Err(cause) => Err(cannot_read(cause)),
        }
    }

    /// Reads a solver's output, stopping one byte past the output limit. For Kattis, VT and FF are
    /// white space.
    fn read(&self, file: File, strict: bool) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        file.take(output_limit(self.cases.len()) as u64 + 1).read_to_end(&mut bytes)?;
        if self.is_kattis && !strict {
            bytes.iter_mut().filter(|byte| b"\x0b\x0c".contains(byte)).for_each(|b| *b = b' ');
        }
        Ok(bytes)
    }

    fn first_fault(&self, output: &[u8], strict: bool) -> Option<(Outcome, String)> {
        let limit = output_limit(self.cases.len());
        if output.len() > limit {
            return Some((MALFORMED, format!("the output is longer than {} KiB", limit / 1024)));
        }
        let mistake = Grader { puzzle: self.puzzle, strict }.first_mistake(&self.cases, output)?;
        let about = self.puzzle.about();
        let place = self.cases.get(mistake.at).map_or(String::new(), |&case| {
            format!("{} {} ({}): ", about.noun, mistake.at + 1, about.syntax.one_line(case))
        });
        let outcome = if mistake.verdict == Verdict::WrongAnswer { WRONG } else { MALFORMED };
        Some((outcome, place + &mistake.message))
    }
}

fn xml(outcome: &Outcome, message: &str) -> String {
    let text = message
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;");
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome=\"{}\">{text}</result>\n",
        outcome.xml
    )
}
