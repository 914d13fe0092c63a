//! `gridlut gen`: inputs in the judge's format.

use super::{PUZZLE, SUCCESS, puzzle_of, sampling};
use crate::args::{Args, Command, Flag, Takes};
use crate::{console, error::Error, puzzle, test_data::Folder, text};
use std::path::Path;

static SIZE: Flag = Flag::with("--size", "N", Takes::Text, "Only grids of N rows");
static ANSWER: Flag = Flag::with("--answer", "K", Takes::Text, "Only inputs whose answer is K");
static DIR: Flag =
    Flag::with("--dir", "DIR", Takes::Dir, "Write NAME.in and NAME.out pairs, overwriting nothing");
static HARD: Flag = Flag::switch("--hard", "Only a few inputs that catch the usual wrong methods");
static FLAGS: [&Flag; 6] = [&HARD, &sampling::SAMPLE, &sampling::SEED, &SIZE, &ANSWER, &DIR];

pub fn command() -> Command {
    Command {
        name: "gen",
        summary: "Print inputs in the judge's format, or write them as test data",
        usage: &["PUZZLE [--hard | --sample N [--seed S]] [--size N] [--answer K] [--dir DIR]"],
        details: "Gives every input that a judge may ask, smallest first, unless flags narrow that.\n\
                  A seed gives the same sample on every machine.",
        examples: "gridlut gen firenet --hard\n\
                   gridlut gen firenet --size 4 --answer 8\n\
                   gridlut gen fridge --sample 20 --seed 7 --dir test"
            .into(),
        flags: &FLAGS,
        operands: [PUZZLE, Takes::Nothing],
        is_complete: |_| false,
        run,
    }
}

fn run(args: &Args) -> Result<u8, Error> {
    let puzzle = puzzle_of(args)?;
    let about = puzzle.about();
    let (size, answer) = (args.number(&SIZE, 1..=4)?, args.number(&ANSWER, 0..=16)?);
    let is_hard = args.has(&HARD);
    if is_hard && args.has(&sampling::SAMPLE) {
        return Err(Error::Usage("--hard and --sample each choose the inputs, so give one".into()));
    }
    let mut cases = if is_hard { puzzle::hard(puzzle) } else { puzzle.judged_cases() };
    cases.retain(|&case| {
        size.is_none_or(|size| case.size == size)
            && answer.is_none_or(|answer| puzzle.solve(case).len() == answer)
    });
    let cases = sampling::narrow(args, puzzle, cases)?;
    if cases.is_empty() {
        let wanted = [size.map(|n| format!("size {n}")), answer.map(|k| format!("the answer {k}"))];
        let wanted = wanted.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        return Err(Error::Other(format!("no {} that a judge may ask has {wanted}", about.noun)));
    }
    let Some(dir) = args.value(&DIR).map(Path::new) else {
        return console::print(puzzle.input_for(&cases)).map(|()| SUCCESS);
    };

    let folder = Folder::create(puzzle, dir)?;
    let pairs = || {
        cases
            .chunks(about.batch)
            .zip(1..)
            .map(|(cases, n)| (format!("{}-{n:05}", about.name), cases))
    };
    if let Some(path) = pairs().find_map(|(name, _)| folder.taken(&name)) {
        return Err(Error::Other(format!(
            "{} exists already, so nothing was written",
            text::path(&path)
        )));
    }
    pairs().try_for_each(|(name, cases)| folder.write(&name, cases))?;
    let (cases, files) =
        (text::count(cases.len(), about.noun), text::count(pairs().count(), "pair"));
    console::note(format_args!("wrote {cases} to {} as {files} of files", text::path(dir)));
    Ok(SUCCESS)
}
