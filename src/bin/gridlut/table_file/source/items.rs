//! What stands between the brackets of an initialiser: numbers, and lists of them.

use super::super::number::Number;
use crate::diagnostic::Diagnostic;
use std::ops::Range;

#[derive(Clone)]
pub enum Item<'a> {
    Number(Number<'a>),
    List(List<'a>),
    /// An item after its indices, as in C's `[3] = 7` and `[0 ... 9] = 1`. There is at least one
    /// index.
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

    /// The number of items that this one is made of, counting itself.
    pub fn len(&self) -> usize {
        match self.undesignated() {
            Self::List(list) => 1 + list.items.iter().map(Self::len).sum::<usize>(),
            _ => 1,
        }
    }

    /// The item as one cell of a row.
    pub fn into_a_cell(self) -> Result<Number<'a>, Diagnostic<'a>> {
        match self {
            Self::Number(number) => Ok(number),
            Self::List(List { code: Some(code), .. }) => Ok(Number::name(code)),
            other => Err(too_deep(other.at())),
        }
    }

    pub fn undesignated(&self) -> &Self {
        if let Self::Designated { item, .. } = self { item } else { self }
    }
}

#[derive(Clone)]
pub struct List<'a> {
    pub open: &'a str,
    /// The list's whole source text, if any code may be an item. Where one value is expected, that
    /// text is then a name.
    pub code: Option<&'a str>,
    pub items: Vec<Item<'a>>,
    /// The name before each field of a struct, as in `.width = 5` or `width: 5`.
    pub labels: Vec<&'a str>,
    /// The name before the brackets of a struct in Rust.
    pub constructor: Option<&'a str>,
}

impl<'a> List<'a> {
    pub fn new(open: &'a str, items: Vec<Item<'a>>) -> Self {
        Self { open, code: None, items, labels: Vec::new(), constructor: None }
    }

    /// How deep the list's brackets go, judged by its first item.
    pub fn levels(&self) -> usize {
        match self.items.first().map(Item::undesignated) {
            Some(Item::List(first)) => first.levels() + 1,
            _ => 1,
        }
    }

    pub fn has_designators(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Designated { .. }))
    }

    /// This list without a pair of braces that holds only another pair. `std::array` allows those,
    /// being a struct around an array.
    pub fn without_spare_braces(mut self, levels: usize) -> Self {
        if matches!(self.items[..], [Item::List(_)]) && self.levels() > levels {
            if let Some(Item::List(inner)) = self.items.pop() {
                return inner;
            }
        }
        self
    }
}

pub fn too_deep(at: &str) -> Diagnostic<'_> {
    Diagnostic::new(at, "the brackets are nested deeper than a list, or rows and columns")
        .remedy("take every number in turn with --flatten")
}
