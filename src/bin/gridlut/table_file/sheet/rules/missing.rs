//! No value may be missing, since each one after it would then get the wrong index.

use super::super::choice::is_as_wide;
use super::super::rows::{Delimiter, Row, is_empty};
use super::super::{Gap, Sheet, cell};
use super::Verdict;
use crate::table_file::Request;
use crate::{diagnostic::Diagnostic, text};

/// Where the rows are the index, a first row of empty cells, such as `,`, is a missing value.
pub fn first_row_is_filled<'a>(sheet: &Sheet<'a>) -> Verdict<'a> {
    sheet.empty_first_row.map_or(Ok(()), |at| Err(cell::empty(at)))
}

/// An empty row among the values is a missing one. It is harmless at either end, after every row, and in
/// a file for `$readmemh`.
pub fn no_row_is_empty<'a>(sheet: &Sheet<'a>, remedy: &str) -> Verdict<'a> {
    let is_inner = |gap: &&Gap| (1..sheet.rows.len()).contains(&gap.before);
    let inner: Vec<&Gap> = sheet.gaps.iter().filter(is_inner).collect();
    let Some(longest) = inner.iter().rev().max_by_key(|gap| gap.len) else { return Ok(()) };
    let follows_every_row = inner.len() == sheet.rows.len() - 1
        && inner.iter().all(|gap| gap.len == longest.len)
        && sheet.gaps.len() > 1;
    if follows_every_row || sheet.is_a_memory {
        return Ok(());
    }
    Err(Diagnostic::new(longest.at, "this row is empty, so a value may be missing").remedy(remedy))
}

/// In a list, an empty cell is a missing value, unless it only pads the rows. Rows that `may_be_ragged`
/// can end early, and so can the last.
pub fn no_cell_is_empty<'a>(sheet: &Sheet<'a>, may_be_ragged: bool) -> Verdict<'a> {
    let rows = &sheet.rows;
    let mut is_in_use = vec![false; rows.iter().map(Row::width).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
        if !is_empty(cell) {
            is_in_use[column] = true;
        }
    }
    let first_in_use = is_in_use.iter().position(|&it| it).unwrap_or(0);
    let is_one_row = rows.len() == 1;
    let may_end_early = may_be_ragged || sheet.has_trailing_commas();
    for (n, row) in rows.iter().enumerate() {
        let (width, may_end_early) = (row.width(), may_end_early || n + 1 == rows.len());
        let is_missing = |column: usize| match is_in_use.get(column) {
            _ if row.is_empty() => true,
            Some(true) => column < width || !may_end_early,
            // Tabs may only line the columns up.
            Some(false) if sheet.delimiter == Delimiter::Tab => is_one_row && column > first_in_use,
            Some(false) => is_one_row || column > first_in_use,
            None => false,
        };
        let mut cells = row.cells.iter().enumerate();
        if let Some((_, at)) = cells.find(|&(column, cell)| is_empty(cell) && is_missing(column)) {
            return Err(cell::empty(at));
        }
    }
    Ok(())
}

/// Each row has as many cells as the others. A cell that is missing, or that a stray delimiter has
/// cut in two, would move the cell that is taken for `column`.
pub fn rows_are_equally_wide<'a>(
    sheet: &Sheet<'a>,
    column: usize,
    request: Request,
) -> Verdict<'a> {
    let names = sheet.heading_names().filter(|names| is_as_wide(&sheet.rows[0], names, column));
    let model = names.unwrap_or(&sheet.rows[0]);
    // An editor drops the delimiter after a key that has no value.
    let is_a_bare_key = |row: &Row| request.takes_empty_values() && row.cells.len() == 1;
    let is_odd = |row: &&Row| {
        !is_as_wide(row, model, column) && !row.has_a_comment_for(column) && !is_a_bare_key(row)
    };
    let Some(row) = sheet.rows.iter().find(is_odd) else { return Ok(()) };
    let (cells, columns) = (text::count(row.width(), "cell"), model.width());
    Err(Diagnostic::new(
        row.first(),
        format!("this row has {cells}, and the sheet has {columns} columns"),
    ))
}
