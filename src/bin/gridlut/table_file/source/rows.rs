//! Holds the brackets against the declared dimensions, and lays the values out in rows.

use super::super::data::Data;
use super::super::element::Kind;
use super::super::{Request, number::Number};
use super::declaration::{Declared, Dimension};
use super::fields::{self, Grid};
use super::items::{Item, List};
use crate::tokens::Language;
use crate::{diagnostic::Diagnostic, pack::Table, text};

pub struct Array<'a, 'b> {
    pub origin: String,
    pub language: Language,
    pub declared: Declared<'a>,
    pub request: Request<'b>,
}

impl<'a> Array<'a, '_> {
    pub fn data(
        self,
        mut list: List<'a>,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Result<Data<'a>, Diagnostic<'a>> {
        if let Some(third) = self.declared.dimensions.get(2) {
            return Err(too_deep(third.text));
        } else if self.declared.has_spare_braces {
            let levels = self.declared.dimensions.len() + usize::from(self.is_of_records());
            list = list.without_spare_braces(levels);
        }
        let grid = match list.levels() {
            1 => self.flat(list, notes)?,
            _ => self.nested(list, notes)?,
        };
        let Self { origin, language, declared: Declared { element, is_in_flash, .. }, request } =
            self;
        let (numbers, form, element) = fields::select(grid, element, request)?;
        let data = Data::new(origin, element, numbers, form);
        Ok(Data { language: Some(language), is_in_flash, has_names: request.has_names, ..data })
    }

    fn is_of_records(&self) -> bool {
        self.declared.element.kind == Kind::Record
    }

    /// C lets the inner braces be left out.
    fn flat(
        &self,
        list: List<'a>,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Result<Grid<'a>, Diagnostic<'a>> {
        let open = list.open;
        if self.is_of_records() && !self.request.has_names {
            return Err(Diagnostic::new(open, "each struct needs braces of its own"));
        }
        let (dimension, columns) = match self.declared.dimensions[..] {
            [] => (None, None),
            [only] => (Some(only), None),
            [rows, Dimension { len: Some(columns @ 1..), .. }] if !list.has_designators() => {
                let len = rows.len.unwrap_or(list.items.len().div_ceil(columns));
                (Some(Dimension { len: Some(len.saturating_mul(columns)), ..rows }), Some(columns))
            }
            _ => return Err(Diagnostic::new(open, "each row needs brackets of its own")),
        };
        let items = self.placed(list, dimension, "value", notes)?;
        Ok(Grid { open, numbers: numbers(open, items)?, columns, labels: Vec::new() })
    }

    fn nested(
        &self,
        list: List<'a>,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Result<Grid<'a>, Diagnostic<'a>> {
        let (open, dimensions) = (list.open, &self.declared.dimensions);
        let (mut rows, mut room, mut row_notes) = (Vec::new(), 0, Vec::new());
        let mut labels: Vec<String> =
            self.declared.element.fields.iter().map(|it| it.0.clone()).collect();
        labels.retain(|label| !label.is_empty());
        for item in self.placed(list, dimensions.first().copied(), "row", notes)? {
            let row = match item {
                Some(Item::List(row)) if self.declared.has_spare_braces => {
                    row.without_spare_braces(1)
                }
                Some(Item::List(row)) => row,
                None => List::new(open, Vec::new()),
                Some(other) => {
                    return Err(Diagnostic::new(other.at(), "this value is outside any row"));
                }
            };
            if self.is_a_record(&row) && !self.request.takes_fields() {
                return Err(records(row.open));
            }
            let open = row.open;
            let items = match row.labels.is_empty() {
                true => self.placed(row, self.row_dimension(open), "column", &mut row_notes)?,
                false => by_label(row, &mut labels)?,
            };
            let row = numbers(open, items)?;
            room += row.len().max(1);
            if room > super::super::MOST_NUMBERS {
                return Err(Diagnostic::new(open, crate::table_file::too_many()));
            }
            row_notes.truncate(1);
            rows.push((open, row));
        }
        notes.extend(row_notes);

        let columns = rows[0].1.len();
        let is_odd = |(_, row): &&(&str, Vec<Number>)| row.len() != columns;
        if let Some((open, row)) = rows.iter().find(is_odd).filter(|_| !self.request.is_flattened) {
            let values = text::count(row.len(), "value");
            return Err(Diagnostic::new(
                open,
                format!("this row has {values}, and the first has {columns}"),
            ));
        }
        let numbers = rows.into_iter().flat_map(|(_, row)| row).collect();
        Ok(Grid { open, numbers, columns: Some(columns), labels })
    }

    /// How long a row is: by the second dimension, or by the fields of a struct.
    fn row_dimension(&self, open: &'a str) -> Option<Dimension<'a>> {
        let Declared { dimensions, element, .. } = &self.declared;
        let of_fields = Dimension { text: open, len: Some(element.fields.len()) };
        dimensions.get(1).copied().or((!element.fields.is_empty()).then_some(of_fields))
    }

    /// Each item at its index, as C's designators give that. `None` is one that C fills with zeros.
    fn placed(
        &self,
        list: List<'a>,
        dimension: Option<Dimension<'a>>,
        noun: &str,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Result<Vec<Option<Item<'a>>>, Diagnostic<'a>> {
        let (mut items, mut next, mut work) = (Vec::new(), 0, 0);
        for item in list.items {
            let (indices, item) = match item {
                Item::Designated { at, indices, item } => {
                    work += indices.len().saturating_mul(item.len());
                    if indices.end > Table::MAX_ENTRIES || work > 4 * Table::MAX_ENTRIES {
                        return Err(Diagnostic::new(at, crate::table_file::too_many()));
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
        let room = format!("the type has room for {}", text::count(len, noun));
        let counts = format!("{room}, and the brackets hold {}", text::number(items.len()));
        if len < items.len() || (len > items.len() && self.language != Language::C) {
            return Err(Diagnostic::new(at, counts));
        } else if len > super::super::MOST_NUMBERS {
            return Err(Diagnostic::new(at, crate::table_file::too_many()));
        } else if len > items.len() {
            notes.push(Diagnostic::new(at, format!("note: {counts}, so the rest are 0")));
            items.resize_with(len, || None);
        }
        Ok(items)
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
}

/// The fields of `row` in the order of `labels`. If there are none yet, the row's own become those.
fn by_label<'a>(
    row: List<'a>,
    labels: &mut Vec<String>,
) -> Result<Vec<Option<Item<'a>>>, Diagnostic<'a>> {
    if row.labels.len() != row.items.len() {
        return Err(Diagnostic::new(
            row.open,
            "some of these fields have names, and some have none",
        ));
    } else if labels.is_empty() {
        labels.extend(row.labels.iter().map(|&label| label.into()));
    }
    let mut items = vec![None; labels.len()];
    for (label, item) in row.labels.into_iter().zip(row.items) {
        let unknown = || Diagnostic::new(label, "the first row has no field of this name");
        items[labels.iter().position(|it| it == label).ok_or_else(unknown)?] = Some(item);
    }
    Ok(items)
}

fn records(at: &str) -> Diagnostic<'_> {
    Diagnostic::new(at, "these are structs, tuples or the keys of a set, not the rows of an array")
        .remedy("take one field with --column; or, if each is a range, add --ranges")
}

fn too_deep(at: &str) -> Diagnostic<'_> {
    Diagnostic::new(at, "the brackets are nested deeper than a list, or rows and columns")
}

/// `open` stands for the place of each that is left out.
fn numbers<'a>(
    open: &'a str,
    items: Vec<Option<Item<'a>>>,
) -> Result<Vec<Number<'a>>, Diagnostic<'a>> {
    let number = |item| match item {
        None => Ok(Number::decimal(open, 0)),
        Some(Item::Number(number)) => Ok(number),
        Some(other) => Err(too_deep(other.at())),
    };
    items.into_iter().map(number).collect()
}

impl List<'_> {
    /// How deep its brackets go, by its first item.
    pub fn levels(&self) -> usize {
        match self.items.first().map(Item::undesignated) {
            Some(Item::List(first)) => first.levels() + 1,
            _ => 1,
        }
    }

    fn has_designators(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Designated { .. }))
    }

    /// `std::array` is a struct around an array, so one pair of braces may hold only another.
    fn without_spare_braces(mut self, levels: usize) -> Self {
        if matches!(self.items[..], [Item::List(_)]) && self.levels() > levels {
            if let Some(Item::List(inner)) = self.items.pop() {
                return inner;
            }
        }
        self
    }
}
