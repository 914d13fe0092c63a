//! Takes chosen columns of a sheet: values, keys and values, or ranges.

use super::super::data::Form;
use super::super::number::{Number, Radix, is_name};
use super::super::{ROW, Request, is_among};
use super::cell::{self, is_hex, is_numeric, starts_a_number, unquoted};
use super::heading::name;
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
    let column = request.column.map(|wanted| find(sheet, wanted)).transpose()?;
    if request.is_of_ranges {
        validate_heading(sheet, request)?;
        column.map_or(Ok(()), |column| validate_widths(sheet, column))?;
        let numbers = ranges(sheet, column, request)?;
        return Ok(Selection { numbers, form: Form::Ranges, first_row: None });
    }
    let key = key_column(sheet, request)?;
    let column = column.map_or_else(|| only_column(sheet, key), Ok)?;
    validate_heading(sheet, request)?;
    validate_widths(sheet, column.max(key.unwrap_or(0)))?;
    if let Some(key) = key {
        let numbers = pairs(sheet, key, column, request, notes)?;
        return Ok(Selection { numbers, form: Form::Pairs, first_row: None });
    }

    let first = sheet.rows[0].cells.iter().position(|cell| !is_empty(cell)).unwrap_or(0);
    let index = if first < column { Index::of(sheet, first, request) } else { Ok(Index::None) };
    let index = if request.key.is_some() { index.unwrap_or(Index::None) } else { index? };
    if matches!(index, Index::None) {
        sheet.validate_gaps("fill it in or remove it; or name a column of indices with --key")?;
    }
    let numbers: Numbers =
        sheet.rows.iter().map(|it| cell::number(it.cell(column), request)).collect();
    Ok(Selection { numbers: numbers?, form: Form::List, first_row: index.describe(sheet, first) })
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

/// The one column that is not `key`, nor empty, nor of comments.
fn only_column<'a>(sheet: &Sheet<'a>, key: Option<usize>) -> Result<usize, Diagnostic<'a>> {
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
            Err(Diagnostic::new(at, format!("{} columns may hold the values", others.len()))
                .remedy("choose one with --column"))
        }
        None => Err(Diagnostic::new(at, "there are keys here, and no values")),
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
fn validate_widths<'a>(sheet: &Sheet<'a>, column: usize) -> Result<(), Diagnostic<'a>> {
    let names = sheet.heading_names().filter(|names| is_as_wide(&sheet.rows[0], names, column));
    let model = names.unwrap_or(&sheet.rows[0]);
    let is_odd = |row: &&Row| !is_as_wide(row, model, column) && !has_no_value(row, column);
    match sheet.rows.iter().find(is_odd) {
        Some(row) => {
            let (cells, columns) = (text::count(row.width(), "cell"), model.width());
            let cause = format!("this row has {cells}, and the sheet has {columns} columns");
            Err(Diagnostic::new(row.first(), cause))
        }
        None => Ok(()),
    }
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
            return Err(cell::looks_like_hex(names.first())
                .remedy("give --radix 16; or, if it is a heading, --radix 10"));
        }
        _ if request.key.is_some_and(|key| key != ROW) || request.is_of_ranges => return Ok(()),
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
) -> Numbers<'a> {
    let (without, with): (Vec<&Row>, Vec<&Row>) =
        sheet.rows.iter().partition(|row| has_no_value(row, column));
    if let Some(row) = without.first() {
        let keys = text::count(without.len(), "key");
        let note = format!("note: left out {keys} with a comment in place of a value");
        notes.push(Diagnostic::new(row.first(), note));
    }
    let mut numbers = Vec::with_capacity(2 * with.len());
    for row in with {
        numbers.push(cell::number(row.cell(key), for_indices(request))?);
        numbers.push(cell::number(row.cell(column), request)?);
    }
    Ok(numbers)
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

/// What a sheet's first column says of its rows, where another column is taken alone.
enum Index {
    None,
    /// It rises evenly, so no row is missing.
    Even {
        step: i128,
    },
}

impl Index {
    /// Fails if the column looks like keys, which the rows' own numbers would not match.
    fn of<'a>(sheet: &Sheet<'a>, column: usize, request: Request) -> Result<Self, Diagnostic<'a>> {
        let refuse = |row: usize, why: &str| {
            Err(Diagnostic::new(sheet.rows[row].cell(column), format!("the first column {why}"))
                .remedy(format!(
                    "give --key {} to take it as the index, or --key row to number the rows",
                    column + 1
                )))
        };
        let cells: Vec<&str> = sheet.rows.iter().map(|row| unquoted(row.cell(column))).collect();
        let last = cells.len() - 1;
        if is_among("total totals sum", cells[last].to_lowercase().trim_end_matches(':')) {
            return refuse(last, "ends in a total, which is no entry");
        }
        let keys = integers(&cells, request.radix);
        if let Some(odd) = keys.iter().position(Option::is_none) {
            let is_a_word = cells[odd].is_empty() || is_name(cells[odd]);
            let is_mostly_keys = 2 * keys.iter().flatten().count() >= keys.len();
            return match is_a_word && is_mostly_keys {
                true => refuse(odd, "looks like keys, but has none here"),
                false => Ok(Self::None),
            };
        }

        let keys: Vec<i128> = keys.into_iter().flatten().collect();
        let steps: Vec<i128> = keys.windows(2).map(|pair| pair[1] - pair[0]).collect();
        // One step alone shows no rule, unless it is 1.
        let step = if steps.len() > 1 { steps[0].max(1) } else { 1 };
        let Some(uneven) = steps.iter().position(|&it| it != step) else {
            return Ok(Self::Even { step });
        };
        let distinct = keys.iter().collect::<HashSet<_>>().len();
        let is_ordered = steps.iter().all(|&it| it >= 0) || steps.iter().all(|&it| it <= 0);
        match steps[uneven] {
            _ if distinct == 1 || !(is_ordered || 10 * distinct >= 9 * keys.len()) => {
                Ok(Self::None)
            }
            ..0 => refuse(uneven + 1, "looks like keys, but falls here"),
            _ => refuse(uneven + 1, "looks like keys, but does not rise evenly here"),
        }
    }

    fn describe(&self, sheet: &Sheet, column: usize) -> Option<String> {
        let Self::Even { step } = self else { return None };
        let first = text::escape(unquoted(sheet.rows[0].cell(column)));
        Some(format!(
            "Index 0 is the row that starts with {first}, and that rises by {step} a row."
        ))
    }
}

/// Each cell as an integer. They are in hex if more of them are numbers that way.
fn integers(cells: &[&str], radix: Option<u32>) -> Vec<Option<i128>> {
    let in_base = |radix| -> Vec<Option<i128>> {
        let request = Request { radix: Some(radix), ..Request::default() };
        cells.iter().map(|it| cell::number(it, request).ok()?.as_written().ok()).collect()
    };
    let count = |numbers: &[Option<i128>]| numbers.iter().flatten().count();
    let (given, hex) = (in_base(radix.unwrap_or(10)), in_base(16));
    // Words such as `bed` and `face` are not hex.
    let has_a_digit = cells.iter().any(|cell| Number::parse(cell, Radix::Given(10)).is_ok())
        || cells.iter().all(|cell| cell.len() == cells[0].len() && cell.len() > 1);
    if has_a_digit && count(&hex) > count(&given) { hex } else { given }
}
