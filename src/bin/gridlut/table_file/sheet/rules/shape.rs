//! With no flag, the numbers are read as one list only if they can be nothing else.

use super::super::cell::{self, is_in_thousands};
use super::super::rows::{Delimiter, Row};
use super::super::{Sheet, listed};
use super::{Verdict, heading, missing};
use crate::table_file::Request;
use crate::{diagnostic::Diagnostic, text};

const NAME_THE_FORM: &str = "take one column with --column N; keys and values with --key N; \
                             every number in turn with --flatten; or decimal commas with --scale N";

/// Columns that have names are not a list. Where the names may be only the words of a comment, the
/// user gets a note.
pub fn columns_have_no_names<'a>(
    sheet: &Sheet<'a>,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Verdict<'a> {
    let has_columns = sheet.rows[0].filled().count() > 1;
    let Some(names) = sheet.names().filter(|names| has_columns && names.width() > 1) else {
        return Ok(());
    };
    // A heading may lack a name for one column, such as an index. A comment must fit exactly.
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

/// A sheet is a list if it has one number in each row, or only one row. Rows of four or more are a
/// list too, and so are rows that each end in a comma, unless they look like an index with its
/// columns.
pub fn can_only_be_a_list<'a>(sheet: &Sheet<'a>, request: Request) -> Verdict<'a> {
    let rows = &sheet.rows;
    let widest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let cause = if widest == 1 {
        missing::first_row_is_filled(sheet)?;
        return missing::no_row_is_empty(
            sheet,
            "fill it in or remove it; --flatten passes over empty rows",
        );
    } else if rows.len() == 1 {
        return Ok(());
    } else if first_column_counts_the_rows(rows, request) {
        "the first column counts the rows, like an index".into()
    } else if widest <= 3 && !sheet.has_trailing_commas() {
        let numbers = text::count(widest, "number");
        format!(
            "rows of {numbers} may be keys and values, decimal commas, or an index with its columns"
        )
    } else if may_be_thousands(sheet) {
        "each row may be one number, with separators of thousands".into()
    } else {
        return heading::first_row_counts_no_columns(
            sheet,
            "otherwise take every number in turn with --flatten",
        );
    };
    let first_wide = rows.iter().find(|row| row.filled().count() > 1).unwrap_or(&rows[0]);
    Err(Diagnostic::new(first_wide.first(), cause).remedy(NAME_THE_FORM))
}

fn first_column_counts_the_rows(rows: &[Row], request: Request) -> bool {
    let request = Request { radix: request.radix.or(Some(10)), has_names: false, ..request };
    let first = |row: &Row| cell::number(row.first(), request).ok()?.as_written().ok();
    let Some(start) = first(&rows[0]) else { return false };
    // Two rows of a list may be one apart by chance.
    (rows.len() > 2 || (0..=1).contains(&start))
        && rows.iter().zip(start..).all(|(row, expected)| first(row) == Some(expected))
}

/// Whether each row may be one number such as `1,250,000`. In a list, only the last row would be short.
fn may_be_thousands(sheet: &Sheet) -> bool {
    let is_one_number = |row: &Row| {
        row.width() == 1 || is_in_thousands(row.text(sheet.text), &[',', ' ', '\u{a0}'])
    };
    let but_the_last = &sheet.rows[..sheet.rows.len() - 1];
    let widest = sheet.rows.iter().map(Row::width).max();
    sheet.rows.iter().all(is_one_number)
        && but_the_last.iter().any(|row| Some(row.width()) < widest)
}
