//! The ways to split a table into smaller ones, a file for each.

mod chunks;
mod fields;
mod fit;
mod gather;
mod overlap;
mod palette;
mod share;
mod slope;
pub mod sparse;
mod symmetry;
mod transpose;
mod trim;

pub use chunks::are_worth_sharing;
pub use share::Share;
pub use symmetry::{Pairing, Symmetry};
pub use trim::Trim;

use super::{Input, Step};
use alloc::{rc::Rc, vec::Vec};
use core::cmp::Reverse;

pub type Steps = Vec<Rc<dyn Step>>;

/// Lists the steps of one kind that are worth trying, the likeliest first.
pub type Propose = fn(&Input) -> Steps;

/// The kinds of step. The search starts with one step of each kind in turn, so the cheap kinds that
/// gain most come first.
pub const KINDS: [Propose; 19] = [
    trim::propose,
    slope::propose,
    gather::propose,
    symmetry::propose,
    transpose::propose,
    sparse::exceptions,
    overlap::propose,
    share::blocks_less_a_base,
    share::blocks_xor_a_base,
    palette::propose,
    sparse::runs,
    share::columns,
    share::columns_less_a_base,
    share::columns_xor_a_base,
    share::blocks,
    fields::propose,
    fit::bases,
    fit::lines,
    fit::curves,
];

fn listed<S: Step + 'static>(steps: impl IntoIterator<Item = S>) -> Steps {
    steps.into_iter().map(|step| Rc::new(step) as Rc<dyn Step>).collect()
}

/// The bit positions at which to cut a number, ordered so that the first few are spread out and
/// fall between bytes and nibbles.
fn roundest_first(cuts: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut cuts: Vec<u32> = cuts.collect();
    cuts.sort_by_key(|cut| Reverse(cut.trailing_zeros().min(2)));
    cuts
}
