//! Numbers between commas, semicolons or white space, perhaps under a heading.

use super::Values;
use super::tokens::{Tokens, is_line_end, is_name, is_number, is_remark, is_sign};
use crate::remark::{Remark, offset};
use crate::text;

/// What programs print in place of a number.
const GAPS: [&str; 8] = ["nan", "inf", "infinity", "na", "null", "none", "true", "false"];

/// The start of a line of values, and how many it holds.
struct Row<'a> {
    first: &'a str,
    len: usize,
}

pub fn values<'a>(text: &'a str, skipped: &mut Vec<Remark<'a>>) -> Result<Values, Remark<'a>> {
    let (mut values, mut rows) = (Values::default(), Vec::new());
    let mut tokens = Tokens::new(text).peekable();
    let mut groups = Groups::default();
    while tokens.peek().is_some() {
        // A spreadsheet's `#N/A` stands for a value, and is no comment.
        let is_comment = |token: &str| is_remark(token) && !is_a_cell_error(token);
        let line = tokens.by_ref().take_while(|token| !is_line_end(token));
        let mut line = line.filter(|token| !is_comment(token)).map(unquoted).peekable();
        let Some(&first) = line.peek() else { continue };
        if values.0.is_empty() && starts_a_heading(first) {
            vet_heading(line, skipped.is_empty())?;
            skipped.push(Remark::new(first, "note: skipped a heading"));
            continue;
        }
        let before = values.0.len();
        read_line(text, line, &mut values)?;
        if values.0.len() > before {
            rows.push(Row { first, len: values.0.len() - before });
            groups.vet(&text[offset(text, first)..], values.0.len() - before)?;
        }
    }
    vet_columns(&rows, &values.0).map(|()| values)
}

fn is_a_cell_error(token: &str) -> bool {
    let is_shouted = |c: char| c.is_ascii_uppercase() || "#/0".contains(c);
    token.starts_with("#N/A") || token.trim_start_matches(is_shouted).starts_with(['!', '?'])
}

/// Some programs put each field of a CSV file in quotes.
fn unquoted(token: &str) -> &str {
    let inside = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| is_number(inside.trim_start_matches('-'))).unwrap_or(token)
}

fn starts_a_heading(first: &str) -> bool {
    (is_name(first) || first.starts_with('"') || first == "=")
        && !GAPS.contains(&&*first.to_ascii_lowercase())
}

/// A number that stands as a field of its own may be the first of the values. So may
/// one that ends a line under the heading, and `n/a` may stand for it.
fn vet_heading<'a>(line: impl Iterator<Item = &'a str>, is_first: bool) -> Result<(), Remark<'a>> {
    let tokens: Vec<&str> = line.filter(|token| !is_sign(token)).take(1000).chain([","]).collect();
    let is_a_gap = |token: &str| matches!(token, "," | ";" | ":" | "=") || is_number(token);
    let is_a_field =
        |it: &[&str]| (is_a_gap(it[0]) || !is_first) && is_number(it[1]) && is_a_gap(it[2]);
    let is_a_blank = |it: &[&str]| it.concat().eq_ignore_ascii_case("n/a");
    match tokens.windows(3).find(|it| is_a_field(it) || is_a_blank(it)) {
        Some(found) => Err(Remark::new(found[1], "this may be a value, or part of the heading")
            .remedy("put the values on lines of their own, or put # before the heading")),
        None => Ok(()),
    }
}

fn read_line<'a>(
    text: &'a str,
    mut line: impl Iterator<Item = &'a str>,
    values: &mut Values,
) -> Result<(), Remark<'a>> {
    let touches = |a: &str, b: &str| offset(text, a) + a.len() == offset(text, b);
    // A separator that follows no value. Spreadsheets leave those at the end of a row.
    let (mut last_value, mut gap) = (None, None);
    while let Some(token) = line.next() {
        if matches!(token, "," | ";") {
            gap = gap.or(last_value.take().is_none().then_some(token));
            continue;
        } else if let Some(gap) = gap {
            return Err(Remark::new(gap, "a value is missing here"));
        }
        let (sign, number) = match token.strip_prefix('-') {
            _ if is_sign(token) => (Some(token), line.next().filter(|next| touches(token, next))),
            Some(quoted) => (Some("-"), Some(quoted)),
            None => (None, Some(token)),
        };
        let is_joined = sign.is_some() && last_value.is_some_and(|last| touches(last, token));
        let Some(number) = number.filter(|_| !is_joined) else {
            return Err(Remark::new(token, "this is a sum, a range or a rule, not a sign"));
        };
        values.push(sign, number)?;
        last_value = Some(number);
    }
    Ok(())
}

/// Watches for separators that lie within a number, as in `1,234`, `1 234` or `2,5`.
#[derive(Default)]
struct Groups<'a> {
    grouped: Option<&'a str>,
    /// The lines that hold one value and no comma.
    lone_values: usize,
}

const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];

/// Whether `text` is up to three digits, and then groups of three.
fn is_grouped(text: &str, separators: &[char]) -> bool {
    let mut groups = text.trim().trim_start_matches('-').split(separators).peekable();
    let has_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.next().is_some_and(|first| first.len() <= 3 && has_digits(first))
        && groups.peek().is_some()
        && groups.all(|group| group.len() == 3 && has_digits(group))
}

impl<'a> Groups<'a> {
    /// Takes the line at the start of `rest`, which gave `len` values.
    fn vet(&mut self, rest: &'a str, len: usize) -> Result<(), Remark<'a>> {
        let line = rest.split(['\n', '\r', '#', '/']).next().unwrap_or(rest).trim();
        let is_tight =
            |it: &[u8]| it[1] == b',' && it[0].is_ascii_digit() && it[2].is_ascii_digit();
        let splits_a_field = match line.contains([';', '\t']) {
            true if line.as_bytes().windows(3).any(is_tight) => true,
            _ => {
                line.contains([';', ','])
                    && line.split([';', ',']).any(|it| is_grouped(it, &SPACES))
            }
        };
        let may_be_one = is_grouped(line, &[',']) || is_grouped(line, &SPACES);
        // The last row of a table may be short, so one lone value after such a line proves nothing.
        let follows_a_lone_value = may_be_one && self.lone_values > 0;
        self.grouped = self.grouped.or(may_be_one.then_some(line));
        self.lone_values += usize::from(len == 1 && !line.contains(','));

        let suspect = match self.grouped {
            _ if splits_a_field => line,
            Some(grouped) if follows_a_lone_value || self.lone_values > 1 => grouped,
            _ => return Ok(()),
        };
        let cause = format!("a separator in {} may lie within a number", text::quote(suspect));
        Err(Remark::new(suspect, cause).remedy("write whole numbers, with no separators in them"))
    }
}

fn vet_columns<'a>(rows: &[Row<'a>], values: &[i64]) -> Result<(), Remark<'a>> {
    if rows.len() < 2 || rows.iter().any(|row| row.len != 2) {
        return Ok(());
    }
    let step = values[2].checked_sub(values[0]);
    let is_steady =
        (2..values.len()).step_by(2).all(|at| values[at].checked_sub(values[at - 2]) == step);
    let counts_up = step == Some(1) || (step > Some(1) && rows.len() > 2 && !values.is_sorted());
    match is_steady && counts_up {
        true => {
            Err(Remark::new(rows[0].first, "the first of two columns counts up, like an index")
                .remedy(
                    "leave that column out; or, if both hold values, put one value on each line",
                ))
        }
        false => Ok(()),
    }
}
