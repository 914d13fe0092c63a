//! The ways to split a table into smaller ones. A step knows no language.

mod fields;
mod fit;
mod gather;
mod minimax;
mod palette;
mod share;
mod symmetry;
mod trim;

pub use share::Share;

use crate::pack::cost::Machine;
use crate::pack::ir::Expr;
use crate::pack::layout::Extent;
use alloc::{rc::Rc, string::String, vec::Vec};

/// Lists the steps of one kind that are worth trying. It adds to the count of work whatever it does
/// beyond a pass or two over the table. If the work runs out, the kinds that come last are left.
pub type Propose = fn(&Subject, &mut u64) -> Vec<Rc<dyn Step>>;

pub const KINDS: [Propose; 12] = [
    trim::propose,
    gather::propose,
    symmetry::propose,
    fit::propose,
    palette::propose,
    share::blocks,
    share::blocks_less_a_base,
    share::blocks_xor_a_base,
    share::columns,
    share::columns_less_a_base,
    share::columns_xor_a_base,
    fields::propose,
];

/// A table that is to be split.
pub struct Subject<'a> {
    pub values: &'a [i64],
    pub extent: Extent,
    pub machine: Machine,
}

#[derive(Default)]
pub struct Split {
    /// The smaller tables, each with a name for its value. None if the step turns out not to help.
    pub parts: Vec<(&'static str, Vec<i64>)>,
    /// The bytes of code that put the parts together.
    pub code: u32,
}

/// Gives the expression that looks up one of the parts, by its number, at some index.
pub type Part<'a> = dyn FnMut(usize, &Expr) -> Expr + 'a;

pub trait Step {
    fn split(&self, subject: &Subject) -> Split;

    /// The table's value at `index`. This calls `part` once for each part.
    fn join(&self, index: &Expr, part: &mut Part) -> Expr;

    /// A few words for a person.
    fn describe(&self) -> String;
}

fn listed<S: Step + 'static>(steps: impl IntoIterator<Item = S>) -> Vec<Rc<dyn Step>> {
    steps.into_iter().map(|step| Rc::new(step) as Rc<dyn Step>).collect()
}
