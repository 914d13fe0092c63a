//! What a sheet's first column says of its rows, where another column is taken alone.

use super::super::number::{Number, Radix, is_name};
use super::super::{Request, is_among};
use super::Sheet;
use super::cell::{self, unquoted};
use crate::{diagnostic::Diagnostic, text};
use std::collections::HashSet;

pub enum Index {
    None,
    /// The column rises evenly, so no row is missing.
    Even {
        step: i128,
    },
}

impl Index {
    /// What the first column says of the rows' indices. Fails if the column looks like keys, which
    /// the rows' own numbers would not match.
    pub fn of<'a>(
        sheet: &Sheet<'a>,
        column: usize,
        request: Request,
    ) -> Result<Self, Diagnostic<'a>> {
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

    pub fn describe(&self, sheet: &Sheet, column: usize) -> Option<String> {
        let Self::Even { step } = self else { return None };
        let first = text::escape(unquoted(sheet.rows[0].cell(column)));
        Some(format!(
            "Index 0 is the row that starts with {first}, and that rises by {step} a row."
        ))
    }
}

/// Each cell as an integer. The cells are read as hex if more of them are numbers that way.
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
