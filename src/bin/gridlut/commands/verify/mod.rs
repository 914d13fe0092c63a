//! `gridlut verify`: runs a solver on every input.

mod class;
mod entries;
mod session;

use super::{PUZZLE, SUCCESS, WRONG, puzzle_of, sampling};
use crate::args::{Args, Command, Flag, Takes};
use crate::console::{self, Palette};
use crate::judge::{Plan, runner::MB};
use crate::run::Target;
use crate::sys::Supervisor;
use crate::{error::Error, parallel, report::Report, test_data::Folder};
use session::Session;
use std::{path::Path, time::Duration};

static JOBS: Flag =
    Flag::with("--jobs", "N", Takes::Text, "Run N copies at once (default: one per core)");
static BATCH: Flag = Flag::with(
    "--batch",
    "N",
    Takes::Text,
    "Put at most N cases in a run (default: as at the judge)",
);
static TIME: Flag =
    Flag::with("--time-limit", "SECONDS", Takes::Text, "Allow this long for one case (default: 2)");
static MEMORY: Flag = Flag::with(
    "--memory-limit",
    "MB",
    Takes::Text,
    "Allow this much resident memory (default: any)",
);
pub static STRICT: Flag = Flag::switch("--strict", "Demand the very bytes that gridlut prints");
static KEEP_GOING: Flag = Flag::switch("--keep-going", "Count every failing input");
static SAVE: Flag =
    Flag::with("--save", "DIR", Takes::Dir, "Write failures as NAME.in and NAME.out");
static JSON: Flag = Flag::switch("--json", "Print the result as one JSON object");
static COLD: Flag = Flag::switch("--cold", "Start Python or Java anew for every run");
static FLAGS: [&Flag; 11] = [
    &JOBS,
    &BATCH,
    &sampling::SAMPLE,
    &sampling::SEED,
    &TIME,
    &MEMORY,
    &STRICT,
    &KEEP_GOING,
    &SAVE,
    &JSON,
    &COLD,
];

pub fn command() -> Command {
    Command {
        name: "verify",
        summary: "Run a solver on every input, and show the smallest that breaks it",
        usage: &[
            "PUZZLE [FLAG...] SOURCE_FILE... | FOLDER",
            "PUZZLE [FLAG...] -- COMMAND [ARG...]",
        ],
        details: "Feeds the solver the judge's format on standard input, smallest inputs first. A source\n\
                  in C, C++, Rust, Java or Python is built first. Several, or a folder of them, get a\n\
                  table. A COMMAND runs with no shell. Exits with 0 for a pass and 1 for any other\n\
                  verdict. This is no sandbox: the solver can do all that you can.",
        examples: "gridlut verify firenet solution.cpp\n\
                   gridlut verify fridge --sample 500 submissions/\n\
                   gridlut verify firenet --keep-going --save failures -- ./solution"
            .into(),
        flags: &FLAGS,
        operands: [PUZZLE, Takes::File],
        is_complete: |_| false,
        run,
    }
}

fn run(args: &Args) -> Result<u8, Error> {
    let (puzzle, operands) = (puzzle_of(args)?, args.operands());
    let words @ [_, ..] = &operands[1..] else {
        let advice =
            "name a source file or a folder, or name the solver after --, as in: -- ./solution";
        return Err(Error::Usage(advice.into()));
    };
    let all = puzzle.judged_cases();
    let cases = sampling::narrow(args, puzzle, all.clone())?;
    let plan = Plan {
        puzzle,
        all: &all,
        cases: &cases,
        jobs: args.number(&JOBS, 1..=1024)?.unwrap_or_else(parallel::cores),
        batch: args.count(&BATCH)?.unwrap_or(puzzle.about().batch).min(all.len()),
        time: Duration::from_secs_f64(args.number(&TIME, 0.001..=86_400.0)?.unwrap_or(2.0)),
        memory: args.number(&MEMORY, 1..=u32::MAX)?.map(|megabytes| u64::from(megabytes) * MB),
        strict: args.has(&STRICT),
        keep_going: args.has(&KEEP_GOING),
        lists_failures: args.has(&SAVE),
    };
    let save = args.value(&SAVE).map(Path::new);
    save.map(|path| Folder::create(puzzle, path)).transpose()?;

    let supervisor = Supervisor::start();
    let session = Session { plan, supervisor: &supervisor, may_be_warm: !args.has(&COLD) };
    let is_json = args.has(&JSON);
    let follows_dashes = args.operands_before_dashes.is_some_and(|count| count <= 1);
    let show = |report| show(report, save, is_json);
    let result = match Target::of(words, follows_dashes) {
        Target::Command(line) => session.verify_command(line).and_then(show),
        Target::Source(path) => session.verify_source(&path, None).and_then(show),
        Target::Class(paths) => class::verify(&session, &paths, save, is_json),
    };
    supervisor.pass_on_interrupt();
    result
}

/// Prints a report. A failure is reported and saved even if the work was cut short.
fn show(report: Report, save: Option<&Path>, is_json: bool) -> Result<u8, Error> {
    let printed = match report.verdict() {
        Some(_) if is_json => console::print(report.json()),
        Some(_) => console::print(report.prose(Palette::for_stdout())),
        None => Ok(()),
    };
    let code = if report.is_pass() { SUCCESS } else { WRONG };
    session::conclude(report, save).and(printed).map(|()| code)
}
