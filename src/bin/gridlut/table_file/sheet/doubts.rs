//! The ways in which reading every cell in turn could shift the indices.

use super::super::number::{Number, SIGNS};
use super::cell::empty;
use super::lines::{Line, Separator, is_a_separator};
use crate::remark::{Remark, offset};
use crate::text;
use std::collections::HashSet;

/// Fails at an empty cell that stands for a value. One that only pads or indents a row does not.
pub fn vet_empty_cells<'a>(rows: &[Line<'a>]) -> Result<(), Remark<'a>> {
    // The last line of a list that is wrapped for a compiler lacks the comma that the others have.
    let is_a_grid = rows.iter().all(|row| row.cells().len() == rows[0].cells().len());
    let (mut filled, mut filled_in_rows_of) = (HashSet::new(), HashSet::new());
    for (n, row) in rows.iter().enumerate().filter(|(_, row)| row.separator != Separator::Space) {
        let cells = row.cells();
        for column in (0..cells.len()).filter(|&column| !cells[column].is_empty()) {
            filled.insert(column);
            if is_a_grid || n + 1 < rows.len() {
                filled_in_rows_of.insert((cells.len(), column));
            }
        }
    }
    for (n, row) in rows.iter().enumerate().filter(|(_, row)| row.separator != Separator::Space) {
        let (cells, width) = (row.cells(), row.width());
        let first = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let is_a_hole = |&column: &usize| {
            let is_filled_elsewhere = filled_in_rows_of.contains(&(cells.len(), column));
            match row.separator {
                _ if column >= width => is_filled_elsewhere && n + 1 < rows.len(),
                Separator::Tab if column < first => is_filled_elsewhere,
                Separator::Tab => filled.contains(&column) || rows.len() == 1,
                _ => true,
            }
        };
        let hole = (0..cells.len()).filter(|&column| cells[column].is_empty()).find(is_a_hole);
        let doubled = |it: &&[&str]| it[0] == "," && it[1] == "," && !is_a_separator(it[2]);
        let inner = row.tokens.windows(3).find(doubled).map(|it| it[1]);
        if let Some(at) = hole.map(|column| row.place_of(column)).or(inner) {
            return Err(empty(at));
        }
    }
    Ok(())
}

/// Fails where a comma or a space may lie within a number, as in `2,5`, `1,234` or `1 234`.
pub fn vet_separators<'a>(text: &'a str, rows: &[Line<'a>]) -> Result<(), Remark<'a>> {
    let spelled = |tokens: &[&str]| {
        let last = tokens[tokens.len() - 1];
        &text[offset(text, tokens[0])..offset(text, last) + last.len()]
    };
    let splits_a_cell = |row: &&Line<'a>| {
        let line = spelled(&row.tokens);
        let mut cells = row.cells().into_iter().filter(|cell| cell.len() > 1).map(spelled);
        let has_a_tight_comma =
            |cell: &str| cell.split(' ').any(|word| word.trim_end_matches(',').contains(','));
        match row.separator {
            Separator::Space => false,
            Separator::Comma => {
                let mut words = line.split_whitespace();
                let is_of_decimals = words.clone().any(is_a_decimal)
                    && words.all(|it| is_a_decimal(it) || !it.contains(','));
                cells.any(|cell| is_in_thousands(cell) || is_of_decimals)
            }
            _ => cells.any(|cell| is_in_thousands(cell) || has_a_tight_comma(cell)),
        }
    };
    let lines: Vec<&str> = rows.iter().map(|row| spelled(&row.tokens)).collect();
    let is_lone = |n: usize| rows[n].tokens.len() == 1;
    // The last row of a table may be short, so one lone value there proves nothing.
    let has_a_lone_value = (0..rows.len() - 1).any(is_lone);
    let in_thousands = lines.iter().copied().find(|line| is_in_thousands(line) && has_a_lone_value);

    let suspect = rows.iter().find(splits_a_cell).map(|row| spelled(&row.tokens));
    let is_one_column = (0..rows.len()).all(|n| is_lone(n) || is_a_decimal(lines[n]));
    let decimal = is_one_column.then(|| decimal_among(&lines, has_a_lone_value)).flatten();
    match suspect.or(in_thousands).or(decimal) {
        Some(at) => Err(Remark::new(
            at,
            format!("a separator in {} may lie within a number", text::quote(at)),
        )
        .remedy("write whole numbers with no separators in them, and a space after each comma")),
        None => Ok(()),
    }
}

/// Such as `-2,5`.
fn is_a_decimal(text: &str) -> bool {
    text.trim_start_matches(SIGNS)
        .split_once(',')
        .is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is up to three digits, and then groups of three.
fn is_in_thousands(text: &str) -> bool {
    let separators: &[char] =
        if text.contains(',') { &[','] } else { &[' ', '\u{a0}', '\u{202f}'] };
    let mut groups = text.trim_start_matches(SIGNS).split(separators).peekable();
    groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first))
        && groups.peek().is_some()
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// The first of `lines` that has a comma, unless no program would print decimals as they stand.
fn decimal_among<'a>(lines: &[&'a str], has_a_lone_value: bool) -> Option<&'a str> {
    let fractions: Vec<&str> =
        lines.iter().filter_map(|line| Some(line.split_once(',')?.1)).collect();
    let is_fixed =
        fractions.len() == lines.len() && fractions.iter().all(|it| it.len() == fractions[0].len());
    let is_shortest = fractions.iter().all(|it| !it.ends_with('0'));
    // Two values to a line that rise all the way are a list.
    let is_rising =
        lines.iter().flat_map(|line| line.split(',')).map(|it| it.parse::<i128>().ok()).is_sorted();
    let is_likely =
        has_a_lone_value || ((is_fixed || is_shortest) && !is_rising && lines.len() > 1);
    lines.iter().copied().find(|line| line.contains(',')).filter(|_| is_likely)
}

/// Whether the first of so many columns counts up, like an index.
pub fn has_an_index(numbers: &[Number], width: usize) -> bool {
    let firsts: Vec<i128> = numbers.iter().step_by(width).map(|number| number.value).collect();
    let [first, second, ..] = firsts[..] else { return false };
    let is_steady = firsts.windows(2).all(|pair| pair[1] - pair[0] == second - first);
    let is_a_rising_list = numbers.is_sorted_by_key(|number| number.value);
    is_steady && (second - first == 1 || (second > first && firsts.len() > 2 && !is_a_rising_list))
}
