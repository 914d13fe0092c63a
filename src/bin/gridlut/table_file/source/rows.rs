//! Holds the brackets against the declared dimensions, and lays the values out in rows.

use super::super::data::Data;
use super::super::element::Kind;
use super::super::{COMPILE_IT, MOST_NUMBERS, Request, Taken, number::Number, too_many};
use super::declaration::{Declared, Dimension};
use super::fields::Grid;
use super::items::{Item, List, too_deep};
use super::records::{self, Records};
use super::whole;
use crate::tokens::Language;
use crate::{diagnostic::Diagnostic, pack::Table};

pub struct Array<'a, 'b> {
    pub origin: String,
    pub language: Language,
    pub declared: Declared<'a>,
    pub request: Request<'b>,
}

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

/// The values that have been laid out so far, in reading order.
#[derive(Default)]
struct Values<'a> {
    numbers: Vec<Number<'a>>,
    /// The number of bracketed lists that the values came from. They are counted since empty lists
    /// take time too.
    lists: usize,
    /// The first note on what C fills with zeros, for each noun that [`Array::placed`] is given.
    notes: Vec<(&'static str, Diagnostic<'a>)>,
}

impl<'a> Array<'a, '_> {
    /// The columns that the flags ask for, out of the values in `list`.
    pub fn take(
        self,
        mut list: List<'a>,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Parsed<'a, Taken<'a>> {
        let dimensions = &self.declared.dimensions;
        match dimensions[..] {
            [_, second, ..] if self.is_of_records() => {
                return Err(Diagnostic::new(second.text, "rows of structs or tuples are not read"));
            }
            [_, _, third, ..] if !self.request.is_flattened => return Err(too_deep(third.text)),
            _ if self.declared.has_spare_braces => {
                list =
                    list.without_spare_braces(dimensions.len() + usize::from(self.is_of_records()));
            }
            _ => {}
        }
        let mut values = Values::default();
        let grid = self.grid(list, &mut values);
        notes.extend(values.notes.into_iter().map(|(_, note)| note));
        let mut grid = grid?;
        let request =
            self.request.settled(|name| grid.fields.iter().any(|field| field.name == name));
        let of_this_array = |data: Data<'a>| Data {
            language: Some(self.language),
            is_in_flash: self.declared.is_in_flash,
            ..data
        };
        let Some(wanted) = request.records() else {
            return Ok(Taken::One(of_this_array(grid.select(self.origin.clone(), request)?)));
        };
        let columns = grid.select_several(&wanted, self.language, request)?;
        let element = whole::element(&grid, &self.declared, self.language, request)?;
        Ok(Taken::Records(
            columns.into_iter().map(|(name, data)| (name, of_this_array(data))).collect(),
            element,
        ))
    }

    fn is_of_records(&self) -> bool {
        self.declared.element.kind == Kind::Record
    }

    /// Whether `row`, which stands in the outermost brackets, is a struct or a tuple.
    fn is_a_record(&self, row: &List) -> bool {
        let Declared { element, dimensions, .. } = &self.declared;
        let is_a_bare_list = dimensions.is_empty() && element.kind == Kind::Untyped;
        self.is_of_records()
            || (!row.labels.is_empty() && dimensions.len() < 2)
            || match self.language {
                Language::C => dimensions.len() < 2 && !is_a_bare_list,
                Language::Rust => row.open == "(" || row.open == "{",
                Language::Python => false,
            }
    }

    fn grid(&self, list: List<'a>, values: &mut Values<'a>) -> Parsed<'a, Grid<'a>> {
        let (open, dimensions) = (list.open, &self.declared.dimensions[..]);
        let columns = match list.items.first().map(Item::undesignated) {
            Some(Item::List(row)) if self.is_a_record(row) && !self.request.takes_fields() => {
                return Err(records::without_a_flag(row.open));
            }
            Some(Item::List(row)) if self.is_a_record(row) => return self.records(list, values),
            Some(Item::List(_)) => Some(self.rows(list, dimensions, values)?),
            _ if self.is_of_records() && !self.request.has_names => {
                return Err(Diagnostic::new(open, "each struct needs braces of its own"));
            }
            _ => {
                self.cells(list, dimensions, values)?;
                dimensions.get(1).and_then(|columns| columns.len)
            }
        };
        let numbers = std::mem::take(&mut values.numbers);
        Ok(Grid::of_an_array(open, numbers, columns, self.declared.element.clone()))
    }

    fn records(&self, list: List<'a>, values: &mut Values<'a>) -> Parsed<'a, Grid<'a>> {
        let open = list.open;
        let mut records = Records::new(open, self.language, &self.declared);
        for item in self.placed(list, self.declared.dimensions.first().copied(), "row", values)? {
            records.push(row_of(item, open)?)?;
        }
        values.notes.extend(records.first_filled.take().map(|note| ("field", note)));
        Ok(records.grid)
    }

    /// Lays out a list of lists, and returns the length of the first inner list.
    fn rows(
        &self,
        list: List<'a>,
        dimensions: &[Dimension<'a>],
        values: &mut Values<'a>,
    ) -> Parsed<'a, usize> {
        let (open, inner) = (list.open, dimensions.get(1..).unwrap_or_default());
        // In C, a short row is filled up to a length that the file may not settle.
        let has_a_length =
            self.language == Language::C && inner.iter().any(|it| !it.text.is_empty());
        let may_be_ragged = self.request.is_flattened && !has_a_length;
        let mut first_len = None;
        for item in self.placed(list, dimensions.first().copied(), "row", values)? {
            let mut row = row_of(item, open)?;
            if self.declared.has_spare_braces {
                row = row.without_spare_braces(inner.len().max(1));
            }
            let (open, start) = (row.open, values.numbers.len());
            if !row.labels.is_empty() || (self.language == Language::Rust && self.is_a_record(&row))
            {
                return Err(records::without_a_flag(open));
            } else if self.request.is_flattened && row.levels() > 1 && inner.len() != 1 {
                self.rows(row, inner, values)?;
            } else {
                self.cells(row, inner, values)?;
            }
            let len = values.numbers.len() - start;
            let first_len = *first_len.get_or_insert(len);
            if len != first_len && !may_be_ragged {
                return Err(records::unequal(open, len, first_len));
            }
        }
        Ok(first_len.unwrap_or(0))
    }

    /// Lays out a list of values. It may fill several `dimensions`, since C lets inner braces be left out.
    fn cells(
        &self,
        list: List<'a>,
        dimensions: &[Dimension<'a>],
        values: &mut Values<'a>,
    ) -> Parsed<'a, ()> {
        let open = list.open;
        let row_len =
            dimensions.iter().skip(1).try_fold(1_usize, |len, it| len.checked_mul(it.len?));
        let dimension = match (dimensions, row_len) {
            ([], _) => None,
            (&[only], _) => Some(only),
            (&[rows, ..], Some(row_len @ 1..)) if !list.has_designators() => {
                let count = rows.len.unwrap_or(list.items.len().div_ceil(row_len));
                Some(Dimension { len: Some(count.saturating_mul(row_len)), ..rows })
            }
            _ => {
                return Err(
                    Diagnostic::new(open, "each row needs brackets of its own").remedy(COMPILE_IT)
                );
            }
        };
        let is_a_row = dimensions.len() < self.declared.dimensions.len();
        let items =
            self.placed(list, dimension, if is_a_row { "column" } else { "value" }, values)?;
        let (start, is_short) = (values.numbers.len(), items.iter().any(Option::is_none));
        for item in items {
            values.numbers.push(item.map_or(Ok(Number::decimal(open, 0)), Item::into_a_cell)?);
        }
        values.lists += 1;
        if values.numbers.len().max(values.lists) > MOST_NUMBERS {
            return Err(Diagnostic::new(open, too_many()));
        } else if is_short && self.declared.dimensions.len() > 1 {
            records::validate_filling(&values.numbers[start..])?;
        }
        Ok(())
    }

    /// Each item at the index that C's designators give it. `None` stands for an item that C fills
    /// with zeros.
    fn placed(
        &self,
        list: List<'a>,
        dimension: Option<Dimension<'a>>,
        noun: &'static str,
        values: &mut Values<'a>,
    ) -> Parsed<'a, Vec<Option<Item<'a>>>> {
        let (mut items, mut next, mut work) = (Vec::new(), 0, 0);
        for item in list.items {
            let (indices, item) = match item {
                Item::Designated { at, indices, item } => {
                    work += indices.len().saturating_mul(item.len());
                    if indices.end > Table::MAX_ENTRIES || work > 4 * Table::MAX_ENTRIES {
                        return Err(Diagnostic::new(at, too_many()));
                    }
                    (indices, *item)
                }
                item => (next..next + 1, item),
            };
            next = indices.end;
            items.resize_with(items.len().max(next), || None);
            items[indices.start..next - 1].fill_with(|| Some(item.clone()));
            items[next - 1] = Some(item);
        }

        let Some(Dimension { text: at, len: Some(len) }) = dimension else { return Ok(items) };
        let given = items.len();
        let counts = || records::room(len, noun, given);
        if len < given || (len > given && self.language != Language::C) {
            return Err(Diagnostic::new(at, counts()));
        } else if len > MOST_NUMBERS {
            return Err(Diagnostic::new(at, too_many()));
        } else if len > given && values.notes.iter().all(|(noted, _)| *noted != noun) {
            let note = format!("note: {}, so the rest are 0", counts());
            values.notes.push((noun, Diagnostic::new(at, note)));
        }
        items.resize_with(len, || None);
        Ok(items)
    }
}

/// The list that `item` is. For a row that is left out, `open` stands for its place.
fn row_of<'a>(item: Option<Item<'a>>, open: &'a str) -> Parsed<'a, List<'a>> {
    match item {
        Some(Item::List(row)) => Ok(row),
        None => Ok(List::new(open, Vec::new())),
        Some(other) => Err(Diagnostic::new(other.at(), "this value is outside any row")),
    }
}
