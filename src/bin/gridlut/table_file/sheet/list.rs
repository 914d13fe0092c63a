//! Takes every cell of a sheet, in reading order.

use super::super::Request;
use super::super::data::Form;
use super::super::number::Number;
use super::cell::{self, is_in_thousands, is_numeric};
use super::rows::Row;
use super::rules::{heading, missing, shape};
use super::{Selection, Sheet};
use crate::diagnostic::Diagnostic;

pub fn select<'a>(
    sheet: &Sheet<'a>,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Selection<'a>, Diagnostic<'a>> {
    if !request.is_flattened {
        shape::columns_have_no_names(sheet, notes)?;
    }
    heading::of_a_list(sheet, request)?;
    let has_addresses = request.radix.is_some()
        && sheet.rows.iter().flat_map(Row::filled).any(|cell| cell.starts_with('@'));
    if has_addresses {
        return memory(sheet, request);
    }
    missing::no_cell_is_empty(sheet, request.is_flattened)?;

    let words = sheet.rows.iter().flat_map(Row::filled).flat_map(|cell| words(cell, request));
    let numbers = words.map(|word| cell::number(word, request)).collect::<Result<_, _>>()?;
    if !request.is_flattened {
        shape::can_only_be_a_list(sheet, request)?;
    }
    Ok(Selection { numbers, form: Form::List, first_row: None })
}

/// The values in one cell. Under `--flatten`, it may hold several with other delimiters between them.
fn words<'a>(cell: &'a str, request: Request) -> impl Iterator<Item = &'a str> {
    let is_one_number =
        || is_numeric(cell, None) || is_in_thousands(cell, &[',', ' ', '\u{a0}', '\u{202f}']);
    let is_several =
        request.is_flattened && !request.has_names && !is_one_number() && !cell.contains('"');
    let is_a_delimiter = move |c: char| is_several && (c.is_whitespace() || c == ',' || c == ';');
    cell.split(is_a_delimiter).filter(|word| !word.is_empty())
}

/// Reads a file for `$readmemh`, in which `@` and a number in hex give the address of the next
/// value.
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
