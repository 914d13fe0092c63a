//! A heading must hold no values, and the values no heading.

use super::super::Sheet;
use super::super::cell::{self, is_hex, is_numeric, starts_a_number};
use super::super::rows::Row;
use super::Verdict;
use crate::diagnostic::Diagnostic;
use crate::table_file::{Request, is_among};

/// The rules for the heading of a sheet whose every cell is a value.
pub fn of_a_list<'a>(sheet: &Sheet<'a>, request: Request) -> Verdict<'a> {
    for (line, row) in sheet.heading.iter().enumerate() {
        ends_in_no_value(row.text(sheet.text), line)?;
        if request.radix.is_none() && may_be_a_list_in_hex(sheet, row) {
            return Err(cell::looks_like_hex(row.first())
                .remedy("give --radix 16; if it is a heading, --radix 10 or --column; or, for names, --names"));
        }
    }
    Ok(())
}

/// The rules for the heading of a sheet whose columns are chosen. A name in the flags settles where it ends.
pub fn of_columns<'a>(sheet: &Sheet<'a>, request: Request) -> Verdict<'a> {
    let is_of_names_alone = request.has_names && sheet.heading.is_empty();
    if is_of_names_alone || request.named_column().is_some() {
        return Ok(());
    }
    let full_rows = full_rows(sheet);
    if let Some(names) =
        full_rows.first().filter(|it| request.radix.is_none() && may_be_a_row_in_hex(sheet, it))
    {
        return Err(cell::looks_like_hex(names.first())
            .remedy("give --radix 16; if it is a heading, --radix 10; or, for names, --names"));
    }
    let doubtful = match full_rows[..] {
        // A row that is taken for a heading has no key, so the keys lose nothing by it.
        _ if request.has_keys() => None,
        // The second of two rows of words may be values, or may give units.
        [last, _, ..] => Some(last),
        [] if request.key.is_none() => {
            Some(&sheet.rows[0]).filter(|it| starts_with_a_label(it, request))
        }
        _ => None,
    };
    doubtful.map_or(Ok(()), |row| {
        Err(Diagnostic::new(row.first(), "this row may hold values, or be part of the heading").remedy(
            "choose the column by its name; put // before a title; or, if there is no heading, give --key row",
        ))
    })
}

/// A first row of 0, 1, 2 and so on may be the heading that pandas writes, unless the next row counts on.
pub fn first_row_counts_no_columns<'a>(sheet: &Sheet<'a>, remedy: &str) -> Verdict<'a> {
    let [first, second, ..] = &sheet.rows[..] else { return Ok(()) };
    let width = first.cells.len();
    let is_a_frame = width > 1 && sheet.rows.iter().all(|row| row.cells.len() == width);
    let may_have_a_heading = is_a_frame && sheet.heading_names().is_none() && !sheet.is_a_memory;
    if may_have_a_heading
        && cell::count_from(&first.cells, 0)
        && !cell::count_from(&second.cells, width)
    {
        return Err(Diagnostic::new(
            first.first(),
            "the first row counts the columns, like a heading",
        )
        .remedy(format!("if it is one, put // and a space before it; {remedy}")));
    }
    Ok(())
}

/// A line of the heading must not end in a number, as `values: 17` does. Only the first `line`, which is
/// 0, may be a title such as `Table 1`.
fn ends_in_no_value(text: &str, line: usize) -> Verdict<'_> {
    let words = text.trim_end_matches([',', ';', '\t']);
    let (before, last) = words.rsplit_once([' ', ':', '=']).unwrap_or_default();
    let may_be_a_title =
        line == 0 && !words[..words.len() - last.len()].trim_end().ends_with([':', '=']);
    if !before.is_empty() && is_numeric(last, None) && !may_be_a_title {
        return Err(Diagnostic::new(last, "this may be a value, or part of the heading")
            .remedy("put the values on lines of their own, or // before a title"));
    }
    Ok(())
}

/// Whether a `row` of the heading may be the start of a list in hex.
fn may_be_a_list_in_hex(sheet: &Sheet, row: &Row) -> bool {
    // Many columns are headed ADC or DAC. If those were hex, they would be among other words of
    // three digits.
    let words = row.text(sheet.text).trim_end_matches([',', ';', '\t']);
    let is_a_converter = is_among("adc dac", &words.to_lowercase())
        && sheet.rows.iter().flat_map(Row::filled).any(|value| value.len() != 3);
    row.filled().all(is_hex) && !is_a_converter
}

/// Whether the columns' `names` may be a row of hex, since each is as long as the value under it.
fn may_be_a_row_in_hex(sheet: &Sheet, names: &Row) -> bool {
    let is_as_long = |(name, cell): (&str, &str)| name.len() > 1 && name.len() == cell.len();
    names.filled().all(is_hex) && names.filled().zip(sheet.rows[0].filled()).all(is_as_long)
}

/// The rows just above the values that have a cell for each of several columns, the lowest first.
fn full_rows<'a, 'b>(sheet: &'b Sheet<'a>) -> Vec<&'b Row<'a>> {
    let is_full = |row: &&Row| row.cells.len() == sheet.rows[0].cells.len() && row.width() > 1;
    sheet.heading.iter().rev().take_while(is_full).collect()
}

/// Whether `row` has a word and then more cells, as a heading of years does: `name,2020,2021`.
fn starts_with_a_label(row: &Row, request: Request) -> bool {
    row.width() > 1 && !is_numeric(row.first(), request.radix) && !starts_a_number(row.first())
}
