//! Holds the brackets against the declared dimensions, and lays the values out in rows.

use super::super::element::Kind;
use super::super::{data::Data, number::Number};
use super::declaration::{Declared, Dimension};
use super::tokens::Language;
use super::values::{Item, List};
use crate::{remark::Remark, text};

pub struct Array<'a> {
    pub origin: String,
    pub language: Language,
    pub declared: Declared<'a>,
    pub are_ranges: bool,
}

type Rows<'a> = Result<(Vec<Number<'a>>, Option<usize>), Remark<'a>>;

impl<'a> Array<'a> {
    pub fn data(self, mut list: List<'a>) -> Result<Data<'a>, Remark<'a>> {
        let open = list.open;
        if self.declared.has_spare_braces {
            let levels = self.declared.dimensions.len() + usize::from(self.is_of_records());
            list = list.without_spare_braces(levels);
        }
        let (numbers, columns) = match list.items.first() {
            Some(Item::List(_)) => self.nested(list)?,
            _ => self.flat(list)?,
        };
        if self.are_ranges && !matches!(columns, Some(2 | 3)) {
            return Err(Remark::new(
                open,
                "each range needs brackets around its first index, its last, and perhaps a value",
            ));
        }
        Ok(Data { origin: self.origin, element: self.declared.element, numbers, columns })
    }

    fn is_of_records(&self) -> bool {
        self.declared.element.kind == Kind::Record
    }

    /// C lets the inner braces be left out.
    fn flat(&self, list: List<'a>) -> Rows<'a> {
        if self.is_of_records() {
            return Err(self.records(list.open));
        }
        let dimensions = &self.declared.dimensions[..];
        let (open, numbers) = (list.open, list.numbers()?);
        let len = dimensions.iter().try_fold(1_usize, |all, it| all.checked_mul(it.len?));
        if let Some(&first) = dimensions.first() {
            vet(Dimension { len, ..first }, numbers.len(), "value")?;
        }
        let columns = if let [_, columns] = dimensions { columns.len } else { None };
        match columns.filter(|&columns| numbers.len().checked_rem(columns) != Some(0)) {
            Some(columns) => Err(Remark::new(
                open,
                format!("{} do not fill rows of {columns}", text::count(numbers.len(), "value")),
            )),
            None => Ok((numbers, columns)),
        }
    }

    fn nested(&self, list: List<'a>) -> Rows<'a> {
        let (mut numbers, mut columns, count) = (Vec::new(), None, list.items.len());
        for item in list.items {
            let mut row = match item {
                Item::List(row) => row,
                Item::Number(number) => {
                    return Err(Remark::new(number.at, "this value is outside any row"));
                }
            };
            if self.declared.has_spare_braces {
                row = row.without_spare_braces(1);
            }
            let (open, len) = (row.open, row.items.len());
            if self.is_a_record(&row) && !self.are_ranges {
                return Err(self.records(open));
            }
            numbers.extend(row.numbers()?);
            let first = *columns.get_or_insert(len);
            if len != first {
                return Err(Remark::new(
                    open,
                    format!(
                        "this row has {}, and the first has {first}",
                        text::count(len, "value")
                    ),
                ));
            }
        }
        let given = [(count, "row"), (columns.unwrap_or(0), "column")];
        if let Some(third) = self.declared.dimensions.get(2) {
            return Err(too_deep(third.text));
        }
        for (&dimension, (given, noun)) in self.declared.dimensions.iter().zip(given) {
            vet(dimension, given, noun)?;
        }
        Ok((numbers, columns))
    }

    fn is_a_record(&self, row: &List) -> bool {
        let Declared { element, dimensions, .. } = &self.declared;
        self.is_of_records()
            || match self.language {
                Language::C => {
                    dimensions.len() < 2
                        && !(dimensions.is_empty() && element.kind == Kind::Untyped)
                }
                Language::Rust => row.open == "(",
                Language::Python => false,
            }
    }

    fn records(&self, at: &'a str) -> Remark<'a> {
        Remark::new(at, "these are structs, tuples or the keys of a set, not the rows of an array")
            .remedy("pack each field as an array of its own; or, if each is a range, add --ranges")
    }
}

/// A C compiler would fill what is missing with zeros, but so would a slip of the mouse.
fn vet<'a>(dimension: Dimension<'a>, given: usize, noun: &str) -> Result<(), Remark<'a>> {
    match dimension.len {
        Some(len) if len != given => Err(Remark::new(
            dimension.text,
            format!(
                "the type has room for {}, and the brackets hold {}",
                text::count(len, noun),
                text::number(given)
            ),
        )),
        _ => Ok(()),
    }
}

fn too_deep(at: &str) -> Remark<'_> {
    Remark::new(at, "the brackets are nested deeper than a list, or rows and columns")
}

impl<'a> List<'a> {
    fn numbers(self) -> Result<Vec<Number<'a>>, Remark<'a>> {
        let number = |item| match item {
            Item::Number(number) => Ok(number),
            Item::List(list) => Err(too_deep(list.open)),
        };
        self.items.into_iter().map(number).collect()
    }

    fn levels(&self) -> usize {
        if let Some(Item::List(first)) = self.items.first() { first.levels() + 1 } else { 1 }
    }

    /// `std::array` is a struct around an array, so one pair of braces may hold only another.
    fn without_spare_braces(mut self, levels: usize) -> Self {
        if self.items.len() == 1 && self.levels() > levels {
            if let Some(Item::List(inner)) = self.items.pop() {
                return inner;
            }
        }
        self
    }
}
