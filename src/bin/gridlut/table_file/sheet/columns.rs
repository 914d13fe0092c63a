//! Takes chosen columns of a sheet: values, keys and values, or ranges.

use super::super::data::Form;
use super::super::number::Number;
use super::super::{ROW, Request};
use super::cell::{self, is_hex, is_numeric, starts_a_number, unquoted};
use super::heading::name;
use super::index::Index;
use super::rows::{Delimiter, Row, is_empty};
use super::{Selection, Sheet, listed};
use crate::{diagnostic::Diagnostic, text};
use std::collections::HashSet;

type Numbers<'a> = Result<Vec<Number<'a>>, Diagnostic<'a>>;

pub fn select<'a>(
    sheet: &Sheet<'a>,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Selection<'a>, Diagnostic<'a>> {
    if request.column == Some(ROW) && named(sheet, ROW)?.is_none() {
        return reversed(sheet, request);
    }
    let column = request.column.map(|wanted| find(sheet, wanted)).transpose()?;
    if request.is_of_ranges {
        validate_heading(sheet, request)?;
        column.map_or(Ok(()), |column| validate_widths(sheet, column, request))?;
        let numbers = ranges(sheet, column, request)?;
        return Ok(Selection { numbers, form: Form::Ranges, first_row: None });
    }
    let key = key_column(sheet, request)?;
    let column = column.map_or_else(|| only_column(sheet, key, "values"), Ok)?;
    validate_heading(sheet, request)?;
    validate_widths(sheet, column.max(key.unwrap_or(0)), request)?;
    match key {
        Some(key) => pairs(sheet, key, column, request, notes),
        None => values(sheet, column, request),
    }
}

/// One column, where the rows are the index.
fn values<'a>(
    sheet: &Sheet<'a>,
    column: usize,
    request: Request,
) -> Result<Selection<'a>, Diagnostic<'a>> {
    let first = sheet.rows[0].cells.iter().position(|cell| !is_empty(cell)).unwrap_or(0);
    let index = if first < column { Index::of(sheet, first, request) } else { Ok(Index::None) };
    let counts_from_zero =
        matches!(index, Ok(Index::Even { .. })) && unquoted(sheet.rows[0].cell(first)) == "0";
    if let Some(at) = sheet.empty_first_row.filter(|_| !counts_from_zero) {
        return Err(cell::empty(at));
    } else if request.key.is_none() && !rises_evenly(sheet, request) {
        sheet.validate_first_row("otherwise give --key row")?;
    }
    let index = if request.key.is_some() { index.unwrap_or(Index::None) } else { index? };
    if matches!(index, Index::None) {
        sheet.validate_gaps("fill it in or remove it; or name a column of indices with --key")?;
    }
    let numbers: Numbers =
        sheet.rows.iter().map(|it| cell::number(it.cell(column), request)).collect();
    Ok(Selection { numbers: numbers?, form: Form::List, first_row: index.describe(sheet, first) })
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

/// The place of the column that has this name, or this number from 1.
fn find<'a>(sheet: &Sheet<'a>, wanted: &str) -> Result<usize, Diagnostic<'a>> {
    let (first, names) = (&sheet.rows[0], sheet.names().or(sheet.heading.last()));
    match (named(sheet, wanted)?, wanted.parse::<usize>()) {
        (Some(column), _) => Ok(column),
        (None, Ok(number @ 1..)) if number <= first.cells.len() => Ok(number - 1),
        (None, _) => {
            let cause = format!("no column has the name or number {}", text::quote(wanted));
            let numbers = format!("a number from 1 to {}", first.width());
            Err(Diagnostic::new(names.unwrap_or(first).first(), cause)
                .remedy(format!("choose {}", names.map_or(numbers, listed))))
        }
    }
}

/// A name in another case counts only if none is the same to the letter.
fn named<'a>(sheet: &Sheet<'a>, wanted: &str) -> Result<Option<usize>, Diagnostic<'a>> {
    let tests: [fn(&str, &str) -> bool; 2] = [str::eq, str::eq_ignore_ascii_case];
    for names in sheet.heading.last().into_iter().chain(&sheet.comment) {
        for is_same in tests {
            let is_wanted = |&column: &usize| is_same(&name(names.cells[column]), wanted);
            let columns: Vec<usize> = (0..names.cells.len()).filter(is_wanted).collect();
            let cause = match columns[..] {
                [] => continue,
                [column] if is_as_wide(&sheet.rows[0], names, column) => return Ok(Some(column)),
                [_] if wanted.parse::<usize>().is_ok() => continue,
                [_] => "these names do not match the cells of the first row",
                _ => "several columns have that name",
            };
            return Err(
                Diagnostic::new(names.first(), cause).remedy("give the column's number from 1")
            );
        }
    }
    Ok(None)
}

/// `None` if the rows are to be numbered.
fn key_column<'a>(sheet: &Sheet<'a>, request: Request) -> Result<Option<usize>, Diagnostic<'a>> {
    let Some(wanted) = request.key else { return Ok(None) };
    if wanted != ROW {
        return find(sheet, wanted).map(Some);
    }
    let Some(column) = named(sheet, ROW)? else { return Ok(None) };
    match sheet.rows.iter().zip(0..).find(|(row, n)| unquoted(row.cell(column)) != n.to_string()) {
        Some((row, _)) => {
            let cause = "--key row numbers the rows from 0, and the column of that name does not";
            Err(Diagnostic::new(row.cell(column), cause)
                .remedy(format!("for that column, give --key {}", column + 1)))
        }
        None => Ok(None),
    }
}

/// The one column that is not `key`, nor empty, nor of comments. It is to hold the keys or the values.
fn only_column<'a>(
    sheet: &Sheet<'a>,
    key: Option<usize>,
    role: &str,
) -> Result<usize, Diagnostic<'a>> {
    let mut others = HashSet::new();
    for row in &sheet.rows {
        let cells = row.cells[..before_any_comment(row)].iter().enumerate();
        others.extend(cells.filter(|(_, cell)| !is_empty(cell)).map(|(column, _)| column));
    }
    others.retain(|&column| Some(column) != key);
    let at = sheet.names().unwrap_or(&sheet.rows[0]).first();
    match others.iter().next() {
        Some(&only) if others.len() == 1 => Ok(only),
        Some(_) => {
            let flag = if role == "keys" { "--key" } else { "--column" };
            Err(Diagnostic::new(at, format!("{} columns may hold the {role}", others.len()))
                .remedy(format!("choose one with {flag}")))
        }
        None => Err(Diagnostic::new(at, "there are keys here, and no values")
            .remedy("for the number of each key's row, give --column row")),
    }
}

/// A code page has such a cell as `#SPACE` at the end of each row.
fn before_any_comment(row: &Row) -> usize {
    let comment = row.cells.iter().skip(1).position(|cell| cell.starts_with('#'));
    comment.map_or(row.cells.len(), |at| at + 1)
}

/// Whether two rows have the same columns, as far as that shows where `column` lies.
fn is_as_wide(row: &Row, other: &Row, column: usize) -> bool {
    let before = before_any_comment(row);
    row.cells.len() == other.cells.len()
        || row.width() == other.width()
        || (before == before_any_comment(other) && column < before)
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
fn ranges<'a>(sheet: &Sheet<'a>, column: Option<usize>, request: Request) -> Numbers<'a> {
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
    Ok(numbers)
}
