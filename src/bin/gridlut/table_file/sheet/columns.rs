//! Takes chosen columns of a sheet: values, keys and values, or ranges.

use super::super::data::Form;
use super::super::number::Number;
use super::super::{ROW, Request};
use super::cell::{self, is_hex, is_numeric, starts_a_number, unquoted};
use super::choice::{find, is_as_wide, key_column, named, only_column};
use super::index::Index;
use super::rows::{Delimiter, Row, is_empty};
use super::{Selection, Sheet};
use crate::{diagnostic::Diagnostic, text};

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

/// A column of values.
pub struct Column<'b> {
    pub place: usize,
    pub has_names: bool,
    /// The places of all columns of values, if there are several.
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
            return validate_heading(sheet, request).and_then(|()| ranges(sheet, None, request));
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
        validate_heading(sheet, request)?;
        validate_widths(sheet, self.place.max(key.unwrap_or(0)), request)?;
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
        if let Some(at) = sheet.empty_first_row.filter(|_| !counts_from_zero) {
            return Err(cell::empty(at));
        } else if request.key.is_none() && !rises_evenly(sheet, request) {
            sheet.validate_first_row("otherwise give --key row")?;
        }
        // The user has said that the first column holds no keys, or has taken it as values.
        let has_no_keys = request.key.is_some() || self.is_beside.contains(&first);
        let index = if has_no_keys { index.unwrap_or(Index::None) } else { index? };
        if matches!(index, Index::None) {
            sheet
                .validate_gaps("fill it in or remove it; or name a column of indices with --key")?;
        }
        let numbers = sheet.rows.iter().map(|it| cell::number(it.cell(self.place), request));
        let first_row = index.describe(sheet, first).filter(|_| !self.is_beside.contains(&first));
        Ok(Selection { numbers: numbers.collect::<Result<_, _>>()?, form: Form::List, first_row })
    }
}

/// Whether the first column rises evenly from the first row on, which is then no heading.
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
    validate_heading(sheet, as_a_list)?;
    validate_widths(sheet, keys[keys.len() - 1], as_a_list)?;
    sheet.empty_first_row.map_or(Ok(()), |at| Err(cell::empty(at)))?;
    sheet.validate_first_row("otherwise put a row of names above it")?;
    sheet.validate_gaps("fill it in or remove it")?;
    let mut numbers = Vec::new();
    for (row, number) in sheet.rows.iter().zip(0..) {
        for &key in &keys {
            numbers.push(cell::number(row.cell(key), for_indices(request))?);
        }
        numbers.push(Number::decimal(row.first(), number));
    }
    Ok(Selection { numbers, form, first_row: None })
}

/// A cell that is missing, or one that a stray delimiter has cut in two, would shift the rest.
fn validate_widths<'a>(
    sheet: &Sheet<'a>,
    column: usize,
    request: Request,
) -> Result<(), Diagnostic<'a>> {
    let names = sheet.heading_names().filter(|names| is_as_wide(&sheet.rows[0], names, column));
    let model = names.unwrap_or(&sheet.rows[0]);
    // An editor drops the delimiter after a key that has no value.
    let is_a_bare_key = |row: &Row| takes_empty_values(request) && row.cells.len() == 1;
    let is_odd = |row: &&Row| {
        !is_as_wide(row, model, column) && !has_no_value(row, column) && !is_a_bare_key(row)
    };
    match sheet.rows.iter().find(is_odd) {
        Some(row) => {
            let (cells, columns) = (text::count(row.width(), "cell"), model.width());
            let cause = format!("this row has {cells}, and the sheet has {columns} columns");
            Err(Diagnostic::new(row.first(), cause))
        }
        None => Ok(()),
    }
}

/// Whether a key with an empty value has no entry, since the user has said what it then gives.
fn takes_empty_values(request: Request) -> bool {
    request.has_keys() && !request.is_of_ranges && request.default.is_some()
}

/// Whether a comment stands in place of the value, as where a code page says `#UNDEFINED`.
fn has_no_value(row: &Row, column: usize) -> bool {
    let has_a_comment = row.comment.is_some() || row.cell(column + 1).starts_with('#');
    has_a_comment && is_empty(row.cell(column))
}

/// Fails if the first row of values may be a heading, or the last row of the heading may be values.
fn validate_heading<'a>(sheet: &Sheet<'a>, request: Request) -> Result<(), Diagnostic<'a>> {
    let is_of_names_alone = request.has_names && sheet.heading.is_empty();
    if is_of_names_alone || request.named_column().is_some() {
        return Ok(());
    }
    let first = &sheet.rows[0];
    let has_labels = !is_numeric(first.first(), request.radix) && !starts_a_number(first.first());
    let is_as_wide = |row: &&Row| row.cells.len() == first.cells.len() && row.width() > 1;
    let mut full_rows = sheet.heading.iter().rev().take_while(is_as_wide);
    let is_like_the_values = |names: &Row| {
        let is_like = |(name, cell): (&str, &str)| name.len() > 1 && name.len() == cell.len();
        names.filled().all(is_hex) && names.filled().zip(first.filled()).all(is_like)
    };
    let suspect = match (full_rows.next(), full_rows.next()) {
        (Some(names), _) if request.radix.is_none() && is_like_the_values(names) => {
            return Err(cell::looks_like_hex(names.first()).remedy(
                "give --radix 16; if it is a heading, --radix 10; or, for names, --names",
            ));
        }
        _ if request.has_keys() => return Ok(()),
        (Some(last), Some(_)) => last,
        (None, _) if has_labels && first.width() > 1 && request.key.is_none() => first,
        _ => return Ok(()),
    };
    Err(Diagnostic::new(suspect.first(), "this row may hold values, or be part of the heading")
        .remedy(
            "choose the column by its name; put // before a title; \
         or, if there is no heading, give --key row",
        ))
}

fn for_indices(request: Request) -> Request {
    Request { chosen: None, scale: None, has_names: false, ..request }
}

fn pairs<'a>(
    sheet: &Sheet<'a>,
    key: usize,
    column: usize,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Selection<'a>, Diagnostic<'a>> {
    // Many a map starts with the pair `0,1`.
    if sheet.rows[0].cells.len() > 2 && !rises_evenly(sheet, request) {
        sheet.validate_first_row("otherwise put a row of names above it")?;
    }
    let (mut numbers, mut left_out) = (Vec::new(), Vec::new());
    for row in &sheet.rows {
        let value = row.cell(column);
        if has_no_value(row, column) {
            left_out.push(row);
            continue;
        }
        let index = cell::number(row.cell(key), for_indices(request))?;
        match is_empty(value) {
            true if takes_empty_values(request) => left_out.push(row),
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

/// Three numbers for each row. The value is in `column`, or else in the third cell, or else is 1.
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
