//! What a step is, and what its code costs.

use super::Statistics;
use crate::pack::cost::Cost;
use crate::pack::cost_model::{CostModel, Piece};
use crate::pack::ir::{Array, Expr, Range, index_bits};
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use core::cell::Cell;

/// A way to turn a table into smaller ones. It knows no language and no cost.
pub trait Step {
    /// Splits the table. Returns `None` if the step turns out not to apply, or not to help.
    fn split(&self, input: &Input) -> Option<Split>;
}

/// A table that is to be split.
pub struct Input<'a> {
    pub values: &'a [i64],
    pub statistics: Statistics,
    /// What the test of the index gives, if this is the user's whole list and so has that test to itself.
    pub past_the_end: Option<i64>,
    work: &'a Cell<u64>,
    /// The count of work at which the search ends.
    budget: u64,
}

pub struct Split {
    /// What the summary calls the step.
    pub description: String,
    /// A sentence for the generated code.
    pub comment: String,
    pub parts: Parts,
    /// The part that holds the table's own values, or all that is left of them. In the generated code, that
    /// part has the table's name.
    pub main_part: Option<Part>,
    /// A part of 64-bit words, whose negative values stand for the `u64` with their bits.
    pub unsigned_part: Option<Part>,
    /// Builds the expression for the table's value at an index, from its parts.
    pub join: Box<Join>,
    /// The length at which the list can end, since the test of the index gives all the rest.
    pub end: Option<usize>,
    /// Whether the step only moves values or XORs them, and so does not depend on their sign.
    pub is_bitwise: bool,
    /// The sum of the step's errors over all entries.
    pub error: u64,
}

pub type Join = dyn Fn(&Expr, &Read) -> Expr;

/// A function that gives the expression which looks up one of the parts at an index.
pub type Read<'a> = dyn Fn(Part, &Expr) -> Expr + 'a;

/// The smaller tables that a step makes, each with a name for its value.
pub struct Parts<T = Vec<i64>>(pub Vec<(&'static str, T)>);

/// A handle for one of a step's parts, which only [`Parts::add`] gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Part(usize);

impl<T> Parts<T> {
    pub fn add(&mut self, name: &'static str, table: T) -> Part {
        self.0.push((name, table));
        Part(self.0.len() - 1)
    }
}

impl<T> Default for Parts<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl Part {
    /// The part's position among the parts.
    pub fn place(self) -> usize {
        self.0
    }
}

impl<'a> Input<'a> {
    pub fn new(values: &'a [i64], past_the_end: Option<i64>, work: &'a Cell<u64>) -> Self {
        work.set(work.get() + values.len() as u64);
        Self { values, statistics: Statistics::of(values), past_the_end, work, budget: u64::MAX }
    }

    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Whether the search has used up its budget. A step that can take long, and that the search
    /// can do without, then gives up.
    pub fn is_over_budget(&self) -> bool {
        self.work.get() > self.budget
    }

    /// Adds to the count of work. A step calls this for whatever it does beyond a pass or two.
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }
}

impl Split {
    pub fn new(
        description: impl Into<String>,
        comment: impl Into<String>,
        parts: Parts,
        join: impl Fn(&Expr, &Read) -> Expr + 'static,
    ) -> Self {
        let (description, comment, join) = (description.into(), comment.into(), Box::new(join));
        let main_part = (parts.0.len() == 1).then_some(Part(0));
        Self {
            description,
            comment,
            parts,
            main_part,
            unsigned_part: None,
            join,
            end: None,
            is_bitwise: false,
            error: 0,
        }
    }

    pub fn bitwise(self) -> Self {
        Self { is_bitwise: true, ..self }
    }
}

/// The cost of the code that joins `parts` into values within `whole`, for an index below `end`.
///
/// Each part stands in as a plain array, whose own cost is then taken away.
pub fn cost_of_joining(
    whole: Range,
    end: i128,
    join: &Join,
    parts: &[Statistics],
    model: &CostModel,
) -> Cost {
    let stand_in = |(place, part): (usize, &Statistics)| {
        let range = part.range();
        let array = || Array::stand_in(&format!("{place}"), part.len, range.int().bits, range);
        (part.min != part.max).then(|| Arc::new(array()))
    };
    let arrays: Vec<Option<Arc<Array>>> = parts.iter().enumerate().map(stand_in).collect();
    let read = |part: Part, index: &Expr| match &arrays[part.place()] {
        Some(array) => array.at(index.clone().within(Range::below(array.len))),
        None => parts[part.place()].min.into(),
    };
    let joined = model.of(&join(&Expr::index(), &read).within(whole), end);
    let alone = |array: &Arc<Array>| {
        let traits = [index_bits(array.len).into(), array.bits.into()];
        model.remember(Piece::StandIn, &traits, || {
            model.of(&array.at(Expr::index()), array.len as i128)
        })
    };
    arrays.iter().flatten().map(alone).fold(joined, Cost::without)
}
