//! What a step is, and how its code is priced.

use super::Extent;
use crate::pack::cost::{Cost, Pricer};
use crate::pack::ir::{Array, Expr, Range, index_bits};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::cell::Cell;

/// A way to turn a table into smaller ones. It knows no language and no price.
pub trait Step {
    /// `None` if it turns out not to apply, or not to help.
    fn split(&self, subject: &Subject) -> Option<Split>;
}

/// A table that is to be split.
pub struct Subject<'a> {
    pub values: &'a [i64],
    pub extent: Extent,
    /// Whether it is the user's whole list, and so has the test of the index to itself.
    pub is_the_list: bool,
    work: &'a Cell<u64>,
}

pub struct Split {
    /// For a person.
    pub words: String,
    /// The smaller tables, each with a name for its value.
    pub parts: Vec<(&'static str, Vec<i64>)>,
    /// The table's value at an index.
    pub join: Box<Join>,
    /// Where the test of the index can end the list, since all else is 0.
    pub end: Option<usize>,
}

pub type Join = dyn Fn(&Expr, &Parts) -> Expr;

/// Gives the expression that looks up one of the parts, by its name, at an index.
pub type Parts<'a> = dyn Fn(&str, &Expr) -> Expr + 'a;

impl<'a> Subject<'a> {
    pub fn new(values: &'a [i64], is_the_list: bool, work: &'a Cell<u64>) -> Self {
        work.set(work.get() + values.len() as u64);
        Self { values, extent: Extent::of(values), is_the_list, work }
    }

    /// Adds to the count of work. A step calls this for whatever it does beyond a pass or two.
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }
}

impl Split {
    pub fn new(
        words: impl Into<String>,
        parts: Vec<(&'static str, Vec<i64>)>,
        join: impl Fn(&Expr, &Parts) -> Expr + 'static,
    ) -> Self {
        Self { words: words.into(), parts, join: Box::new(join), end: None }
    }
}

/// The cost of the code that joins `parts` into a table with the extent `whole`.
///
/// Each part stands in as a plain array, whose own cost is then taken away.
pub fn price_of_joining(
    whole: Extent,
    join: &Join,
    parts: &[(&str, Extent)],
    pricer: &Pricer,
) -> Cost {
    let stand_in = |place: usize| {
        let (name, extent) = parts[place];
        let array = Array::new(name, 8 * place, extent.len, extent.range().int().bits);
        (extent.min != extent.max).then_some(Array { range: extent.range(), ..array })
    };
    let look_up = |name: &str, index: &Expr| {
        let place = parts.iter().position(|&(each, _)| each == name).unwrap_or_default();
        let Extent { len, min, .. } = parts[place].1;
        stand_in(place)
            .map_or(min.into(), |array| array.at(index.clone().within(Range::below(len))))
    };
    let joined =
        pricer.price(&join(&Expr::index(), &look_up).within(whole.range()), whole.len, &[]);
    let alone = |array: Array| {
        let traits = [array.offset.min(1) as i64, index_bits(array.len).into(), array.bits.into()];
        pricer.remember(&traits, || pricer.price(&array.at(Expr::index()), array.len, &[]))
    };
    (0..parts.len()).filter_map(stand_in).map(alone).fold(joined, Cost::without)
}
