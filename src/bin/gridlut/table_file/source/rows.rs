//! Holds the brackets against the declared dimensions, and lays the values out in rows.

use super::super::data::{Data, Form};
use super::super::element::Kind;
use super::super::{ROW, Request, number::Number};
use super::declaration::{Declared, Dimension};
use super::tokens::Language;
use super::values::{Item, List};
use crate::{pack::Table, remark::Remark, text};

pub struct Array<'a, 'b> {
    pub origin: String,
    pub language: Language,
    pub declared: Declared<'a>,
    pub request: Request<'b>,
}

/// The numbers in reading order, and the length of each row if there are rows.
type Grid<'a> = (Vec<Number<'a>>, Option<usize>);

impl<'a> Array<'a, '_> {
    pub fn data(
        self,
        mut list: List<'a>,
        notes: &mut Vec<Remark<'a>>,
    ) -> Result<Data<'a>, Remark<'a>> {
        let open = list.open;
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
        let (numbers, form) = select(open, grid, self.request)?;
        let Self { origin, language, declared: Declared { element, .. }, .. } = self;
        Ok(Data { origin, language: Some(language), element, numbers, form, first_row: None })
    }

    fn is_of_records(&self) -> bool {
        self.declared.element.kind == Kind::Record
    }

    /// C lets the inner braces be left out.
    fn flat(&self, list: List<'a>, notes: &mut Vec<Remark<'a>>) -> Result<Grid<'a>, Remark<'a>> {
        let open = list.open;
        if self.is_of_records() {
            return Err(Remark::new(open, "each struct needs braces of its own"));
        }
        let (dimension, columns) = match self.declared.dimensions[..] {
            [] => (None, None),
            [only] => (Some(only), None),
            [rows, Dimension { len: Some(columns @ 1..), .. }] if !list.has_designators() => {
                let len = rows.len.unwrap_or(list.items.len().div_ceil(columns));
                (Some(Dimension { len: Some(len.saturating_mul(columns)), ..rows }), Some(columns))
            }
            _ => return Err(Remark::new(open, "each row needs brackets of its own")),
        };
        let items = self.placed(list, dimension, "value", notes)?;
        Ok((numbers(open, items)?, columns))
    }

    fn nested(&self, list: List<'a>, notes: &mut Vec<Remark<'a>>) -> Result<Grid<'a>, Remark<'a>> {
        let (open, dimensions) = (list.open, &self.declared.dimensions);
        let (mut rows, mut room, mut row_notes) = (Vec::new(), 0, Vec::new());
        for item in self.placed(list, dimensions.first().copied(), "row", notes)? {
            let row = match item {
                Some(Item::List(row)) if self.declared.has_spare_braces => {
                    row.without_spare_braces(1)
                }
                Some(Item::List(row)) => row,
                None => List { open, items: Vec::new() },
                Some(other) => {
                    return Err(Remark::new(other.at(), "this value is outside any row"));
                }
            };
            if self.is_a_record(&row) && !self.request.takes_fields() {
                return Err(records(row.open));
            }
            let open = row.open;
            let row = numbers(
                open,
                self.placed(row, dimensions.get(1).copied(), "column", &mut row_notes)?,
            )?;
            room += row.len().max(1);
            if room > super::super::MOST_NUMBERS {
                return Err(Remark::new(open, Table::too_many()));
            }
            row_notes.truncate(1);
            rows.push((open, row));
        }
        notes.extend(row_notes);

        let columns = rows[0].1.len();
        let is_odd = |(_, row): &&(&str, Vec<Number>)| row.len() != columns;
        if let Some((open, row)) = rows.iter().find(is_odd).filter(|_| !self.request.is_flattened) {
            let values = text::count(row.len(), "value");
            return Err(Remark::new(
                open,
                format!("this row has {values}, and the first has {columns}"),
            ));
        }
        Ok((rows.into_iter().flat_map(|(_, row)| row).collect(), Some(columns)))
    }

    /// Each item at its index, as C's designators give that. `None` is one that C fills with zeros.
    fn placed(
        &self,
        list: List<'a>,
        dimension: Option<Dimension<'a>>,
        noun: &str,
        notes: &mut Vec<Remark<'a>>,
    ) -> Result<Vec<Option<Item<'a>>>, Remark<'a>> {
        let (mut items, mut next, mut work) = (Vec::new(), 0, 0);
        for item in list.items {
            let (indices, item) = match item {
                Item::Designated { at, indices, item } => {
                    work += indices.len().saturating_mul(item.len());
                    if indices.end > Table::MAX_ENTRIES || work > 4 * Table::MAX_ENTRIES {
                        return Err(Remark::new(at, Table::too_many()));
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
            return Err(Remark::new(at, counts));
        } else if len > super::super::MOST_NUMBERS {
            return Err(Remark::new(at, Table::too_many()));
        } else if len > items.len() {
            notes.push(Remark::new(at, format!("note: {counts}, so the rest are 0")));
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

fn records(at: &str) -> Remark<'_> {
    Remark::new(at, "these are structs, tuples or the keys of a set, not the rows of an array")
        .remedy("take one field with --column; or, if each is a range, add --ranges")
}

fn too_deep(at: &str) -> Remark<'_> {
    Remark::new(at, "the brackets are nested deeper than a list, or rows and columns")
}

/// `open` stands for the place of each that is left out.
fn numbers<'a>(open: &'a str, items: Vec<Option<Item<'a>>>) -> Result<Vec<Number<'a>>, Remark<'a>> {
    let number = |item| match item {
        None => Ok(Number::decimal(open, 0)),
        Some(Item::Number(number)) => Ok(number),
        Some(other) => Err(too_deep(other.at())),
    };
    items.into_iter().map(number).collect()
}

/// The fields that the flags ask for.
fn select<'a>(
    open: &'a str,
    (numbers, columns): Grid<'a>,
    request: Request,
) -> Result<(Vec<Number<'a>>, Form), Remark<'a>> {
    let key = request.key.filter(|&key| key != ROW);
    let refuse = |cause: &str| Err(Remark::new(open, cause));
    let width = match columns {
        _ if !request.takes_fields() => {
            let form = columns.filter(|_| !request.is_flattened).map_or(Form::List, Form::Rows);
            return Ok((numbers, form));
        }
        Some(width) => width,
        None if key.is_some() && numbers.len() % 2 == 0 => 2,
        None if key.is_some() => {
            return refuse("--key reads a flat array as pairs, and one is cut short");
        }
        None if request.is_of_ranges => 0,
        None => 1,
    };
    let field = |wanted: &str| match wanted.parse::<usize>() {
        Ok(number) if (1..=width).contains(&number) => Ok(number - 1),
        _ => Err(Remark::new(open, format!("no field has the number {}", text::quote(wanted)))
            .remedy(format!("in source code, choose one by its number from 1 to {width}"))),
    };
    let (key, column) = (key.map(field).transpose()?, request.column.map(field).transpose()?);
    let (fields, form) = match (key, column, width) {
        (_, None, 2) if request.is_of_ranges => (vec![Some(0), Some(1), None], Form::Ranges),
        (_, None, 3) | (_, Some(_), 3..) if request.is_of_ranges => {
            (vec![Some(0), Some(1), column.or(Some(2))], Form::Ranges)
        }
        (_, None, 4..) if request.is_of_ranges => {
            return refuse("choose a range's value with --column");
        }
        _ if request.is_of_ranges => {
            return refuse(
                "each range needs brackets around its first index, its last, and perhaps a value",
            );
        }
        (Some(key), None, 2) => (vec![Some(key), Some(1 - key)], Form::Pairs),
        (Some(_), Some(_), _) => (vec![key, column], Form::Pairs),
        (None, Some(_), _) | (None, None, 1) => (vec![column.or(Some(0))], Form::List),
        (_, None, _) => return refuse("choose the field that holds the values with --column"),
    };
    let of_row = |row: &[Number<'a>]| -> Vec<Number<'a>> {
        fields.iter().map(|it| it.map_or(Number::decimal(row[0].at, 1), |at| row[at])).collect()
    };
    Ok((numbers.chunks(width).flat_map(of_row).collect(), form))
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
