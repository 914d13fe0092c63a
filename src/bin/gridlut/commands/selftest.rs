//! `gridlut selftest`: holds this binary's tables against the live solvers.

use super::{SUCCESS, WRONG};
use crate::args::{Args, Command, Takes};
use crate::input::{self, Event, Scanner};
use crate::puzzle::{self, Case, Puzzle};
use crate::{console, error::Error, text};

pub fn command() -> Command {
    Command {
        name: "selftest",
        summary: "Check the tables in this binary against the live solvers",
        usage: &[""],
        details: "Tries every input, and also reads each one through every scanner that this processor\n\
                  can run. Exits with 1 if anything differs.",
        examples: "gridlut selftest".into(),
        flags: &[],
        operands: [Takes::Nothing, Takes::Nothing],
        is_complete: |_| false,
        run,
    }
}

fn run(_: &Args) -> Result<u8, Error> {
    let mut code = SUCCESS;
    for &puzzle in puzzle::ALL {
        let (about, cases) = (puzzle.about(), puzzle.cases());
        let dissent = cases.iter().find_map(|&case| {
            let dissenter = puzzle.dissenter(case)?;
            Some(format!("{dissenter} differs on {}", about.syntax.one_line(case)))
        });
        let misreading = || {
            let scanner =
                Scanner::available().find(|&scanner| !reads_back(puzzle, scanner, &cases))?;
            Some(format!("the {} scanner misreads clean input", scanner.name))
        };
        let result = match dissent.or_else(misreading) {
            None => format!("ok, all {}", text::count(cases.len(), about.noun)),
            Some(fault) => {
                code = WRONG;
                format!("FAILED, {fault}")
            }
        };
        console::print(format!("{}: {result}\n", about.name))?;
    }
    Ok(code)
}

fn reads_back(puzzle: &'static dyn Puzzle, scanner: Scanner, cases: &[Case]) -> bool {
    let (input, mut read) = (puzzle.input_for(cases), Vec::new());
    let result = input::read(puzzle, Some(scanner), "selftest", &mut &input[..], &mut |event| {
        match event {
            Event::Clean(indices) => read.extend(indices),
            Event::Case(case) => read.push(case.index()),
            Event::Note(_) | Event::Waiting => {}
        }
        Ok(())
    });
    result.is_ok() && read.into_iter().eq(cases.iter().map(|case| case.index()))
}
