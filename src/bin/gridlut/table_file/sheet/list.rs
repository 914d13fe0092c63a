//! Takes every cell of a sheet, in reading order.

use super::super::data::Form;
use super::super::number::Number;
use super::super::{Request, is_among};
use super::cell::{self, is_hex, is_in_thousands, is_numeric};
use super::rows::{Delimiter, Row, is_empty};
use super::{Selection, Sheet, listed};
use crate::{diagnostic::Diagnostic, text};

const NAME_THE_FORM: &str = "take one column with --column N; keys and values with --key N; \
                             every number in turn with --flatten; or decimal commas with --scale N";

pub fn select<'a>(
    sheet: &Sheet<'a>,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Selection<'a>, Diagnostic<'a>> {
    if !request.is_flattened {
        validate_names(sheet, notes)?;
    }
    validate_heading(sheet, request)?;
    let has_addresses = request.radix.is_some()
        && sheet.rows.iter().flat_map(Row::filled).any(|cell| cell.starts_with('@'));
    if has_addresses {
        return memory(sheet, request);
    }
    validate_cells(sheet, request.is_flattened)?;

    let mut numbers = Vec::new();
    for cell in sheet.rows.iter().flat_map(Row::filled) {
        let is_one_number =
            || is_numeric(cell, None) || is_in_thousands(cell, &[',', ' ', '\u{a0}', '\u{202f}']);
        let is_several =
            request.is_flattened && !request.has_names && !is_one_number() && !cell.contains('"');
        for word in cell.split(|c: char| is_several && (c.is_whitespace() || c == ',' || c == ';'))
        {
            if !word.is_empty() {
                numbers.push(cell::number(word, request)?);
            }
        }
    }
    let is_a_column = sheet.rows.iter().all(|row| row.filled().count() == 1);
    if let Some(at) = sheet.empty_first_row.filter(|_| is_a_column && !request.is_flattened) {
        return Err(cell::empty(at));
    } else if !request.is_flattened {
        validate_shape(sheet, request)?;
    }
    Ok(Selection { numbers, form: Form::List, first_row: None })
}

/// A file for `$readmemh`, in which `@` and a number in hex give the address of the next value.
fn memory<'a>(sheet: &Sheet<'a>, request: Request) -> Result<Selection<'a>, Diagnostic<'a>> {
    let (mut numbers, mut next) = (Vec::new(), 0);
    for word in sheet.rows.iter().flat_map(Row::filled).flat_map(str::split_whitespace) {
        if let Some(address) = word.strip_prefix('@') {
            next = cell::number(address, Request { radix: Some(16), ..request })?.as_written()?;
        } else {
            numbers.extend([Number::decimal(word, next), cell::number(word, request)?]);
            next += 1;
        }
    }
    let is_in_order = numbers.iter().step_by(2).zip(0..).all(|(address, n)| address.value == n);
    Ok(match is_in_order {
        true => {
            let numbers = numbers.into_iter().skip(1).step_by(2).collect();
            Selection { numbers, form: Form::List, first_row: None }
        }
        false => Selection { numbers, form: Form::Pairs, first_row: None },
    })
}

/// Fails if the heading may hold the first values.
fn validate_heading<'a>(sheet: &Sheet<'a>, request: Request) -> Result<(), Diagnostic<'a>> {
    for (line, row) in sheet.heading.iter().enumerate() {
        let words = row.text(sheet.text).trim_end_matches([',', ';', '\t']);
        let (before, last) = words.rsplit_once([' ', ':', '=']).unwrap_or_default();
        // The first line may be a title that ends in a number, such as `Table 1`.
        let is_set_off =
            line > 0 || words[..words.len() - last.len()].trim_end().ends_with([':', '=']);
        if !before.is_empty() && is_numeric(last, None) && is_set_off {
            return Err(Diagnostic::new(last, "this may be a value, or part of the heading")
                .remedy("put the values on lines of their own, or // before a title"));
        }
        // These two head many a column. As hex, they would be among other words of three digits.
        let is_a_converter = is_among("adc dac", &words.to_lowercase())
            && sheet.rows.iter().flat_map(Row::filled).any(|value| value.len() != 3);
        if request.radix.is_none() && row.filled().all(is_hex) && !is_a_converter {
            return Err(cell::looks_like_hex(row.first())
                .remedy("give --radix 16; if it is a heading, --radix 10 or --column; or, for names, --names"));
        }
    }
    Ok(())
}

/// Fails if there are several columns that have names.
fn validate_names<'a>(
    sheet: &Sheet<'a>,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<(), Diagnostic<'a>> {
    let has_columns = sheet.rows[0].filled().count() > 1;
    let Some(names) = sheet.names().filter(|names| has_columns && names.width() > 1) else {
        return Ok(());
    };
    // The words of a comment, or of a title with commas in it, may be no names.
    let is_a_comment = sheet.heading_names().is_none();
    if names.width().abs_diff(sheet.rows[0].width()) > usize::from(!is_a_comment) {
        return Ok(());
    } else if is_a_comment && sheet.delimiter == Delimiter::Space {
        let note = "note: if this names columns, choose one with --column";
        notes.push(Diagnostic::new(names.first(), note));
        return Ok(());
    }
    let cause = "these are the names of columns, whose values would be interleaved";
    Err(Diagnostic::new(names.first(), cause).remedy(format!(
        "choose one with --column: {}; give --key if one holds the indices; \
         or take every number in turn with --flatten",
        listed(names)
    )))
}

/// Whether this is a list as it is wrapped for a compiler, with a comma after each value.
fn is_wrapped(sheet: &Sheet) -> bool {
    let (last, others) = (&sheet.rows[sheet.rows.len() - 1], &sheet.rows[..sheet.rows.len() - 1]);
    let fills_their_last_cell = others.iter().all(|row| row.cells.len() == last.width());
    sheet.delimiter == Delimiter::Comma
        && others.iter().all(|row| row.cells.len() == row.width() + 1)
        && !fills_their_last_cell
}

/// Fails at an empty cell that may stand for a value. One that pads every row does not.
fn validate_cells<'a>(sheet: &Sheet<'a>, may_be_ragged: bool) -> Result<(), Diagnostic<'a>> {
    let rows = &sheet.rows;
    let mut is_in_use = vec![false; rows.iter().map(Row::width).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
        if !is_empty(cell) {
            is_in_use[column] = true;
        }
    }
    let first_in_use = is_in_use.iter().position(|&it| it).unwrap_or(0);
    let may_end_early = may_be_ragged || is_wrapped(sheet);
    for (n, row) in rows.iter().enumerate() {
        let width = row.width();
        let is_missing = |column: usize| match is_in_use.get(column) {
            _ if row.is_empty() => true,
            Some(true) => column < width || !(may_end_early || n + 1 == rows.len()),
            // Tabs may only line the columns up.
            Some(false) if sheet.delimiter == Delimiter::Tab => {
                rows.len() == 1 && column > first_in_use
            }
            Some(false) => rows.len() == 1 || column > first_in_use,
            None => false,
        };
        let mut cells = row.cells.iter().enumerate();
        if let Some((_, at)) = cells.find(|&(column, cell)| is_empty(cell) && is_missing(column)) {
            return Err(cell::empty(at));
        }
    }
    Ok(())
}

/// Fails unless the rows can only be a list.
fn validate_shape<'a>(sheet: &Sheet<'a>, request: Request) -> Result<(), Diagnostic<'a>> {
    let rows = &sheet.rows;
    let widest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    if widest == 1 {
        return sheet.validate_gaps("fill it in or remove it; --flatten passes over empty rows");
    } else if rows.len() == 1 {
        return Ok(());
    }
    let first_wide = rows.iter().find(|row| row.filled().count() > 1).unwrap_or(&rows[0]);
    let cause = if counts_the_rows(rows, request) {
        "the first column counts the rows, like an index".into()
    } else if widest <= 3 && !is_wrapped(sheet) {
        format!(
            "rows of {} may be keys and values, decimal commas, or an index with its columns",
            text::count(widest, "number")
        )
    } else if may_be_thousands(sheet) {
        "each row may be one number, with separators of thousands".into()
    } else {
        return sheet.validate_first_row("otherwise take every number in turn with --flatten");
    };
    Err(Diagnostic::new(first_wide.first(), cause).remedy(NAME_THE_FORM))
}

fn counts_the_rows(rows: &[Row], request: Request) -> bool {
    let request = Request { radix: request.radix.or(Some(10)), has_names: false, ..request };
    let first = |row: &Row| cell::number(row.first(), request).ok()?.as_written().ok();
    let Some(start) = first(&rows[0]) else { return false };
    // Two rows of a list may be one apart by chance.
    (rows.len() > 2 || (0..=1).contains(&start))
        && rows.iter().zip(start..).all(|(row, expected)| first(row) == Some(expected))
}

/// Only the last row of a list is short.
fn may_be_thousands(sheet: &Sheet) -> bool {
    let is_one_number = |row: &Row| {
        row.width() == 1 || is_in_thousands(row.text(sheet.text), &[',', ' ', '\u{a0}'])
    };
    let but_the_last = &sheet.rows[..sheet.rows.len() - 1];
    let widest = sheet.rows.iter().map(Row::width).max();
    sheet.rows.iter().all(is_one_number)
        && but_the_last.iter().any(|row| Some(row.width()) < widest)
}
