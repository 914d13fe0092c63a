//! Finds the columns of a sheet that `--column` and `--key` mean.

use super::super::request::validate_columns;
use super::super::{ROW, Request, Wanted};
use super::cell::unquoted;
use super::heading::name;
use super::rows::{Row, is_empty};
use super::{Sheet, listed};
use crate::{diagnostic::Diagnostic, text};
use std::collections::BTreeSet;

/// The positions of the columns that make up the records.
pub fn several<'a>(
    sheet: &Sheet<'a>,
    wanted: Wanted,
    request: Request,
) -> Result<Vec<usize>, Diagnostic<'a>> {
    let places: Vec<usize> = match wanted {
        Wanted::Listed(columns) => {
            columns.iter().map(|it| find(sheet, it)).collect::<Result<_, _>>()?
        }
        Wanted::All => {
            let key = key_column(sheet, request)?;
            let is_an_index =
                |place: usize| Some(place) == key || (request.is_of_ranges && place < 2);
            in_use(sheet).into_iter().filter(|&place| !is_an_index(place)).collect()
        }
    };
    validate_columns(&places).map_err(|cause| Diagnostic::new(sheet.rows[0].first(), cause))?;
    Ok(places)
}

/// The positions of the columns that hold anything but comments.
fn in_use(sheet: &Sheet) -> BTreeSet<usize> {
    let mut places = BTreeSet::new();
    for row in &sheet.rows {
        let cells = row.cells[..before_any_comment(row)].iter().enumerate();
        places.extend(cells.filter(|(_, cell)| !is_empty(cell)).map(|(place, _)| place));
    }
    places
}

/// The position of the column that has the name `wanted`, or that number counted from 1.
pub fn find<'a>(sheet: &Sheet<'a>, wanted: &str) -> Result<usize, Diagnostic<'a>> {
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

/// The position of the column that has the name `wanted`. A name that differs in capitals counts
/// only if none matches exactly.
pub fn named<'a>(sheet: &Sheet<'a>, wanted: &str) -> Result<Option<usize>, Diagnostic<'a>> {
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

/// The position of the column that `--key` names. It is `None` if the rows are to be numbered.
pub fn key_column<'a>(
    sheet: &Sheet<'a>,
    request: Request,
) -> Result<Option<usize>, Diagnostic<'a>> {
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

/// The only column that is not `key`, is not empty and does not hold comments. It is to hold the
/// keys or the values.
pub fn only_column<'a>(
    sheet: &Sheet<'a>,
    key: Option<usize>,
    role: &str,
) -> Result<usize, Diagnostic<'a>> {
    let mut others = in_use(sheet);
    others.retain(|&column| Some(column) != key);
    let at = sheet.names().unwrap_or(&sheet.rows[0]).first();
    match others.first() {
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

/// The number of cells before a comment, such as the `#SPACE` that ends a row of a code page.
fn before_any_comment(row: &Row) -> usize {
    let comment = row.cells.iter().skip(1).position(|cell| cell.starts_with('#'));
    comment.map_or(row.cells.len(), |at| at + 1)
}

/// Whether two rows have the same columns, as far as that shows where `column` lies.
pub fn is_as_wide(row: &Row, other: &Row, column: usize) -> bool {
    let before = before_any_comment(row);
    row.cells.len() == other.cells.len()
        || row.width() == other.width()
        || (before == before_any_comment(other) && column < before)
}
