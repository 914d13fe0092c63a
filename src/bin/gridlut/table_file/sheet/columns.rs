//! Takes chosen columns of a sheet: values, keys and values, or ranges.

use super::super::data::Form;
use super::super::number::Number;
use super::super::{ROW, Request};
use super::cell::{self, unquoted};
use super::choice::{find, key_column, named, only_column};
use super::index::Index;
use super::rows::{Delimiter, is_empty};
use super::rules::{heading, missing};
use super::{Selection, Sheet};
use crate::{diagnostic::Diagnostic, text};

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

/// A column of values.
pub struct Column<'b> {
    pub place: usize,
    pub has_names: bool,
    /// The positions of all columns of values, if there are several.
    pub is_beside: &'b [usize],
}

/// The one column of values that the flags ask for, or the only one that there is.
pub fn select<'a>(
    sheet: &Sheet<'a>,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Parsed<'a, Selection<'a>> {
    let place = match request.column {
        Some(ROW) if named(sheet, ROW)?.is_none() => return reversed(sheet, request),
        Some(wanted) => find(sheet, wanted)?,
        None if request.is_of_ranges => {
            return heading::of_columns(sheet, request).and_then(|()| ranges(sheet, None, request));
        }
        None => only_column(sheet, key_column(sheet, request)?, "values")?,
    };
    Column { place, has_names: request.has_names, is_beside: &[] }.select(sheet, request, notes)
}

impl Column<'_> {
    /// The column's values, with any keys or ranges that the flags ask for.
    pub fn select<'a>(
        &self,
        sheet: &Sheet<'a>,
        request: Request,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Parsed<'a, Selection<'a>> {
        let key = key_column(sheet, request)?;
        heading::of_columns(sheet, request)?;
        missing::rows_are_equally_wide(sheet, self.place.max(key.unwrap_or(0)), request)?;
        let request = Request { has_names: self.has_names, ..request };
        match key {
            _ if request.is_of_ranges => ranges(sheet, Some(self.place), request),
            Some(key) => pairs(sheet, key, self.place, request, notes),
            None => self.as_a_list(sheet, request),
        }
    }

    /// The column's values, where the rows are the index.
    fn as_a_list<'a>(&self, sheet: &Sheet<'a>, request: Request) -> Parsed<'a, Selection<'a>> {
        let first = sheet.rows[0].cells.iter().position(|cell| !is_empty(cell)).unwrap_or(0);
        let is_first = first >= self.place && self.is_beside.is_empty();
        let index = if is_first { Ok(Index::None) } else { Index::of(sheet, first, request) };
        let counts_from_zero =
            matches!(index, Ok(Index::Even { .. })) && unquoted(sheet.rows[0].cell(first)) == "0";
        if !counts_from_zero {
            missing::first_row_is_filled(sheet)?;
        }
        if request.key.is_none() && !rises_evenly(sheet, request) {
            heading::first_row_counts_no_columns(sheet, "otherwise give --key row")?;
        }
        // The user has said that the first column holds no keys, or has taken it as values.
        let has_no_keys = request.key.is_some() || self.is_beside.contains(&first);
        let index = if has_no_keys { index.unwrap_or(Index::None) } else { index? };
        if matches!(index, Index::None) {
            missing::no_row_is_empty(
                sheet,
                "fill it in or remove it; or name a column of indices with --key",
            )?;
        }
        let numbers = sheet.rows.iter().map(|it| cell::number(it.cell(self.place), request));
        let first_row = index.describe(sheet, first).filter(|_| !self.is_beside.contains(&first));
        Ok(Selection { numbers: numbers.collect::<Result<_, _>>()?, form: Form::List, first_row })
    }
}

/// Whether the first column rises evenly from the first row on, which shows that the first row is
/// no heading.
fn rises_evenly(sheet: &Sheet, request: Request) -> bool {
    matches!(Index::of(sheet, 0, request), Ok(Index::Even { .. }))
}

/// The reverse of a list: each key, or each range, gives the number of its row.
fn reversed<'a>(sheet: &Sheet<'a>, request: Request) -> Result<Selection<'a>, Diagnostic<'a>> {
    request.validate_reversal().map_err(|cause| Diagnostic::new(sheet.rows[0].first(), cause))?;
    let (keys, form) = match request.key {
        _ if request.is_of_ranges => (vec![0, 1], Form::Ranges),
        Some(wanted) => (vec![find(sheet, wanted)?], Form::Pairs),
        None => (vec![only_column(sheet, None, "keys")?], Form::Pairs),
    };
    // Each row counts here, as it does in a list.
    let as_a_list = Request {
        key: request.key.filter(|_| request.named_column().is_some()),
        is_of_ranges: false,
        ..request
    };
    heading::of_columns(sheet, as_a_list)?;
    missing::rows_are_equally_wide(sheet, keys[keys.len() - 1], as_a_list)?;
    missing::first_row_is_filled(sheet)?;
    heading::first_row_counts_no_columns(sheet, "otherwise put a row of names above it")?;
    missing::no_row_is_empty(sheet, "fill it in or remove it")?;
    let mut numbers = Vec::new();
    for (row, number) in sheet.rows.iter().zip(0..) {
        for &key in &keys {
            numbers.push(cell::number(row.cell(key), for_indices(request))?);
        }
        numbers.push(Number::decimal(row.first(), number));
    }
    Ok(Selection { numbers, form, first_row: None })
}

/// The request for a cell that holds an index, which the flags about values do not touch.
fn for_indices(request: Request) -> Request {
    Request { chosen: None, scale: None, has_names: false, ..request }
}

/// A key and a value for each row, except for the rows whose value is left out.
fn pairs<'a>(
    sheet: &Sheet<'a>,
    key: usize,
    column: usize,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Selection<'a>, Diagnostic<'a>> {
    // Many maps start with the pair `0,1`, so that is not taken for a heading.
    if sheet.rows[0].cells.len() > 2 && !rises_evenly(sheet, request) {
        heading::first_row_counts_no_columns(sheet, "otherwise put a row of names above it")?;
    }
    let (mut numbers, mut left_out) = (Vec::new(), Vec::new());
    for row in &sheet.rows {
        let value = row.cell(column);
        if row.has_a_comment_for(column) {
            left_out.push(row);
            continue;
        }
        let index = cell::number(row.cell(key), for_indices(request))?;
        match is_empty(value) {
            true if request.takes_empty_values() => left_out.push(row),
            true => {
                return Err(
                    cell::empty(value).remedy("if the key is to have no entry, give --default")
                );
            }
            false => numbers.extend([index, cell::number(value, request)?]),
        }
    }
    if let Some(row) = left_out.first() {
        let note = format!("note: left out {} with no value", text::count(left_out.len(), "key"));
        notes.push(Diagnostic::new(row.first(), note));
    }
    Ok(Selection { numbers, form: Form::Pairs, first_row: None })
}

/// A first index, a last index and a value for each row. The value is in `column`, or else in the third cell, or else is 1.
fn ranges<'a>(
    sheet: &Sheet<'a>,
    column: Option<usize>,
    request: Request,
) -> Parsed<'a, Selection<'a>> {
    let names = sheet.heading_names().filter(|_| sheet.delimiter != Delimiter::Space);
    let has_values = sheet.rows.iter().chain(names).any(|row| row.width() > 2);
    let mut numbers = Vec::new();
    for row in &sheet.rows {
        numbers.push(cell::number(row.cell(0), for_indices(request))?);
        numbers.push(cell::number(row.cell(1), for_indices(request))?);
        numbers.push(match column {
            None if row.width() > 3 => {
                return Err(Diagnostic::new(row.cell(3), "a range has two or three cells")
                    .remedy("choose the value with --column"));
            }
            None if (row.cells.len() == 2 || !has_values) && !request.has_names => {
                Number::decimal(row.first(), 1)
            }
            _ => cell::number(row.cell(column.unwrap_or(2)), request)?,
        });
    }
    Ok(Selection { numbers, form: Form::Ranges, first_row: None })
}
