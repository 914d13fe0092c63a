//! Where a sheet's values start, and what its columns are called. The first rule that applies decides:
//!
//! 1. A name in the flags marks the last row of the heading.
//! 2. Among names alone, there is no heading, unless the first row could be one. That is refused.
//! 3. Otherwise the heading is the rows of words and the comments above the first row with a number.

use super::super::number::is_name;
use super::super::{Request, is_among};
use super::cell::{count_from, is_numeric, unquoted};
use super::rows::{Delimiter, Row, Rows};
use crate::diagnostic::Diagnostic;

const MOST_LINES: usize = 200;
/// What programs print in place of a number, in lower case.
const PLACEHOLDERS: &str = "nan inf infinity na n/a null none missing error true false";

/// The number of `rows` above the values, which hold titles, names and comments.
pub fn len<'a>(
    rows: &[Row<'a>],
    delimiter: Delimiter,
    request: Request,
) -> Result<usize, Diagnostic<'a>> {
    let last = rows.iter().rfind(|row| !row.is_empty());
    // Between spaces, a title may well have a number among its words.
    let has_values = |row: &Row| {
        row.filled().any(|cell| is_numeric(cell, request.radix))
            && (delimiter != Delimiter::Space || Some(row.width()) == last.map(Row::width))
    };
    if let Some(names) = named_by_the_flags(rows, request, has_values) {
        return Ok(names + 1);
    }
    let has_an_index = |row: &Row| row.width() > 1 && is_numeric(row.first(), request.radix);
    let has_numbers = |row: &Row| has_an_index(row) || (request.is_of_records && has_values(row));
    match request.has_names && !request.has_keys() && !last.is_some_and(has_numbers) {
        true => above_names(rows, request),
        false => above_numbers(rows, request, has_values),
    }
}

/// The number of rows before the first that `has_values`, or that is neither words nor a comment.
fn above_numbers<'a>(
    rows: &[Row<'a>],
    request: Request,
    has_values: impl Fn(&Row) -> bool,
) -> Result<usize, Diagnostic<'a>> {
    let mut has_words = false;
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
        let first = unquoted(row.first());
        let may_be_a_comment = first.starts_with('#') && first != "#";
        if at >= MOST_LINES && has_words {
            let cause = format!("no value has come after {MOST_LINES} lines of words");
            return Err(Diagnostic::new(row.first(), cause));
        } else if has_values(row) {
            return Ok(at + usize::from(!has_words && is_of_a_data_frame(&rows[at..])));
        }
        // Only above the heading may a comment do without a space after its `#`.
        let is_above_the_values = match may_be_a_comment {
            true => !has_words && !may_be_an_error(rows, at),
            false => is_words(row, request.radix),
        };
        if !is_above_the_values {
            return Ok(at);
        }
        has_words |= !may_be_a_comment;
    }
    Ok(rows.len())
}

/// Whether a cell above the values is `wanted`. Where no row has a number, only the first row counts.
pub fn has(wanted: &str, rows: Rows, request: Request) -> bool {
    let top: Vec<Row> =
        rows.map_while(Result::ok).filter(|row| !row.is_empty()).take(MOST_LINES).collect();
    let first_with_a_number =
        top.iter().position(|row| row.filled().any(|it| is_numeric(it, request.radix)));
    let above = top.iter().take(first_with_a_number.unwrap_or(0).max(1));
    above.flat_map(Row::filled).any(|cell| name(cell).eq_ignore_ascii_case(wanted))
}

/// The number of empty rows above a sheet of names. A heading would look like any other row there, so the
/// first row is taken only if a later one is the same, or if the flags say that there is no heading.
fn above_names<'a>(rows: &[Row<'a>], request: Request) -> Result<usize, Diagnostic<'a>> {
    let Some(start) = rows.iter().position(|row| !row.is_empty()) else { return Ok(0) };
    let column =
        request.column.and_then(|it| it.parse::<usize>().ok()?.checked_sub(1)).unwrap_or(0);
    let first = rows[start].cell(column);
    match request.key.is_some()
        || request.is_flattened
        || rows[start + 1..].iter().any(|row| row.cell(column) == first)
    {
        true => Ok(start),
        false => Err(Diagnostic::new(first, "this may be a heading, or the first of the names")
            .remedy("for a heading, give --column with that name; for a value, give --key row")),
    }
}

/// The row that has a name which `--column` or `--key` gives. Every row under it holds values.
fn named_by_the_flags(
    rows: &[Row],
    request: Request,
    has_values: impl Fn(&Row) -> bool,
) -> Option<usize> {
    let wanted = request.named_column()?;
    let has_it = |row: &Row| row.filled().any(|cell| name(cell).eq_ignore_ascii_case(wanted));
    let is_of_numbers = |row: &Row| row.filled().all(|cell| is_numeric(cell, None));
    let top = rows.iter().enumerate().filter(|(_, row)| !row.is_empty()).take(MOST_LINES);
    let top = top.take_while(|(_, row)| !is_of_numbers(row));
    // A title may be the name alone, so the widest row above the values counts.
    let mut from_the_first = top.skip_while(|(_, row)| !has_it(row));
    let first = from_the_first.next()?;
    let others = from_the_first.take_while(|(_, row)| !has_values(row));
    let wider = others.filter(|(_, row)| has_it(row) && row.width() > first.1.width()).last();
    Some(wider.unwrap_or(first).0)
}

/// A column's name, with any line breaks taken out.
pub fn name(cell: &str) -> String {
    unquoted(cell).replace("\"\"", "\"").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `row` starts with a word that stands for no number.
fn is_words(row: &Row, radix: Option<u32>) -> bool {
    let is_a_placeholder = |cell: &str| {
        let cell = unquoted(cell);
        is_among(PLACEHOLDERS, &cell.to_lowercase()) || cell.starts_with("Err:")
    };
    // Verilog writes x and z for digits that are not known.
    let is_a_digit = |c: char| c.is_ascii_hexdigit() || "_xXzZ".contains(c);
    let is_of_digits = radix.is_some_and(|radix| radix != 10)
        && row.filled().all(|cell| unquoted(cell).chars().all(is_a_digit));
    let first = unquoted(row.first());
    (is_name(first) || first.starts_with(['=', '#'])) && !is_a_placeholder(first) && !is_of_digits
}

/// Whether `rows` start as pandas writes them: an empty cell over the index, and 0, 1, 2 and so on over
/// columns that have no names.
fn is_of_a_data_frame(rows: &[Row]) -> bool {
    let [names, first, ..] = rows else { return false };
    unquoted(names.cells[0]).is_empty()
        && count_from(&names.cells[1..], 0)
        && unquoted(first.cells[0]) == "0"
}

/// Whether a row at the top that starts with `#` is like `#N/A` or `####`, and not like a comment.
fn may_be_an_error(rows: &[Row], at: usize) -> bool {
    let first = rows[at].first();
    let is_a_comment = |row: &Row| row.is_empty() && row.comment.is_some();
    let beside = &rows[at.saturating_sub(1)..rows.len().min(at + 2)];
    let is_a_bar = first.bytes().all(|byte| byte == b'#');
    let is_a_frame = is_a_bar && (first.len() >= 20 || beside.iter().any(is_a_comment));
    let is_one_word = rows[at].width() == 1 || !is_a_bar;
    is_one_word && !is_a_frame && !first.contains(|c: char| c.is_lowercase() || c == ' ')
}
