//! `gridlut verify`: runs a solver on every input.

use super::{PUZZLE, SUCCESS, WRONG, puzzle_of, sampling};
use crate::args::{Args, Command, Flag, Takes};
use crate::console::{self, Palette};
use crate::judge::search::{Plan, search};
use crate::judge::{runner::Rules, shrink::shrink};
use crate::report::{Report, progress::Progress};
use crate::run::{MB, Solver};
use crate::test_data::Folder;
use crate::{error::Error, sys, text};
use std::time::{Duration, Instant};
use std::{path::Path, thread};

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
static FLAGS: [&Flag; 10] = [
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
];

pub fn command() -> Command {
    Command {
        name: "verify",
        summary: "Run a solver on every input, and show the smallest that breaks it",
        usage: &["PUZZLE [FLAG...] -- COMMAND [ARG...]"],
        details: "Feeds COMMAND the judge's format on standard input, smallest inputs first, with no\n\
                  shell in between. Exits with 0 for a pass and 1 for any other verdict.\n\
                  This is no sandbox: COMMAND can do all that you can.",
        examples: "gridlut verify firenet -- ./solution\n\
                   gridlut verify fridge --sample 500 -- python3 solution.py\n\
                   gridlut verify firenet --keep-going --save failures -- ./solution"
            .into(),
        flags: &FLAGS,
        operands: [PUZZLE, Takes::File],
        run,
    }
}

fn run(args: &Args) -> Result<u8, Error> {
    let (puzzle, operands) = (puzzle_of(args)?, args.operands());
    let command @ [_, ..] = &operands[1..] else {
        return Err(Error::Usage("name the solver after --, as in: -- ./solution".into()));
    };
    let rules = Rules {
        time: Duration::from_secs_f64(args.number(&TIME, 0.001..=86_400.0)?.unwrap_or(2.0)),
        memory: args.number(&MEMORY, 1..=u32::MAX)?.map(|megabytes| u64::from(megabytes) * MB),
        strict: args.has(&STRICT),
    };
    if rules.memory.is_some() && !sys::MEASURES_MEMORY {
        return Err(Error::Usage("--memory-limit is not supported on this system".into()));
    }
    let all = puzzle.judged_cases();
    let total = all.len();
    let cases = sampling::narrow(args, puzzle, all)?;
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let plan = Plan {
        cases: &cases,
        jobs: args.number(&JOBS, 1..=1024)?.unwrap_or_else(cores),
        batch: args.count(&BATCH)?.unwrap_or(puzzle.about().batch).min(total),
        keep_going: args.has(&KEEP_GOING),
    };
    let folder = args.value(&SAVE).map(|dir| Folder::create(puzzle, Path::new(dir))).transpose()?;

    let (solver, start) = (Solver::new(puzzle, command, rules), Instant::now());
    let mut progress = Progress::new(cases.len());
    let findings = search(&solver, &plan, move |done| progress.show(done));
    let is_interrupted = solver.supervisor.is_interrupted();
    let counterexample =
        findings.first.map(|(input, fault)| shrink(&solver, &cases, &cases[input], fault));
    solver.supervisor.sweep();
    let report = Report {
        solver: &solver,
        checked: findings.checked,
        total,
        failed: findings.failed.len(),
        is_sample: cases.len() < total,
        elapsed: start.elapsed(),
        counterexample,
    };

    // A failure is reported and saved even if the search was cut short. A pass has to be whole.
    let (mut printed, mut saved) = (Ok(()), Ok(()));
    if report.counterexample.is_some() || report.checked == cases.len() {
        printed = console::print(if args.has(&JSON) {
            report.json()
        } else {
            report.text(Palette::for_stdout())
        });
    }
    if let (Some(folder), Some(smallest)) = (folder, &report.counterexample) {
        let others = findings.failed.iter().skip(1).filter(|&&(_, is_alone)| is_alone);
        let inputs: Vec<_> = [&smallest.cases[..]]
            .into_iter()
            .chain(others.map(|&(at, _)| &cases[at..=at]))
            .collect();
        saved = folder.save_all(&inputs);
    }
    if is_interrupted {
        let checked = text::count(report.checked, puzzle.about().noun);
        console::note(format_args!(
            "gridlut: interrupted after {checked}, of which {} failed",
            report.failed
        ));
    }
    solver.supervisor.pass_on_interrupt();
    findings.error.map_or(printed.and(saved), Err)?;
    Ok(if report.counterexample.is_some() { WRONG } else { SUCCESS })
}
