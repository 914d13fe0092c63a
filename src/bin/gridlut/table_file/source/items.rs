//! What stands between the brackets of an initialiser: numbers, and lists of them.

use super::super::number::Number;
use std::ops::Range;

#[derive(Clone)]
pub enum Item<'a> {
    Number(Number<'a>),
    List(List<'a>),
    /// As in C's `[3] = 7` and `[0 ... 9] = 1`. There is one index at least.
    Designated {
        at: &'a str,
        indices: Range<usize>,
        item: Box<Item<'a>>,
    },
}

impl<'a> Item<'a> {
    pub fn at(&self) -> &'a str {
        match *self {
            Self::Number(Number { at, .. })
            | Self::List(List { open: at, .. })
            | Self::Designated { at, .. } => at,
        }
    }

    /// How many items it is made of, with itself.
    pub fn len(&self) -> usize {
        match self.undesignated() {
            Self::List(list) => 1 + list.items.iter().map(Self::len).sum::<usize>(),
            _ => 1,
        }
    }

    pub fn undesignated(&self) -> &Self {
        if let Self::Designated { item, .. } = self { item } else { self }
    }
}

#[derive(Clone)]
pub struct List<'a> {
    pub open: &'a str,
    pub items: Vec<Item<'a>>,
    /// The name before each field of a struct, as in `.width = 5` or `width: 5`.
    pub labels: Vec<&'a str>,
}

impl<'a> List<'a> {
    pub fn new(open: &'a str, items: Vec<Item<'a>>) -> Self {
        Self { open, items, labels: Vec::new() }
    }
}
