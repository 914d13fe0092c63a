//! `--sample` and `--seed`, which mean the same to `verify` and `gen`.

use crate::args::{Args, Flag, Takes};
use crate::puzzle::{Case, Puzzle};
use crate::{error::Error, judge::sample::sample};

pub static SAMPLE: Flag =
    Flag::with("--sample", "N", Takes::Text, "Take N inputs, spread over sizes and answers");
pub static SEED: Flag =
    Flag::with("--seed", "S", Takes::Text, "Choose another sample (default: 0)");

pub fn narrow(args: &Args, puzzle: &dyn Puzzle, cases: Vec<Case>) -> Result<Vec<Case>, Error> {
    match (args.count(&SAMPLE)?, args.number(&SEED, 0..=u64::MAX)?) {
        (Some(wanted), seed) => Ok(sample(puzzle, &cases, wanted, seed.unwrap_or(0))),
        (None, Some(_)) => Err(Error::Usage("--seed has no effect without --sample".into())),
        (None, None) => Ok(cases),
    }
}
