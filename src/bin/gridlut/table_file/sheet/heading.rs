//! The lines above the values: titles, and the names of columns.

use super::super::is_among;
use super::super::number::is_name;
use super::lines::{Line, Lines, Separator, is_numeric, unquoted};
use crate::remark::{Remark, offset};
use crate::text;

const MOST_LINES: usize = 200;
/// What programs print in place of a number, in lower case.
const GAPS: &str = "nan inf infinity na n/a null none missing error true false";

#[derive(Default)]
pub struct Heading<'a> {
    pub lines: Vec<Line<'a>>,
    /// The last comment above the values, since numpy writes the names of columns as one.
    pub comment: Option<Line<'a>>,
}

/// A line that has a name for each column.
pub struct Names<'a> {
    pub at: &'a str,
    pub names: Vec<String>,
    pub separator: Separator,
    pub is_a_comment: bool,
}

impl<'a> Heading<'a> {
    pub fn push(&mut self, line: Line<'a>) -> Result<(), Remark<'a>> {
        if self.lines.len() == MOST_LINES {
            let cause = format!("no value has come after {MOST_LINES} lines of words");
            return Err(Remark::new(line.tokens[0], cause));
        }
        self.lines.push(line);
        Ok(())
    }

    pub fn hear(&mut self, comment: &'a str) {
        self.comment = Lines::new(comment).next().filter(|line| !line.tokens.is_empty());
    }

    /// Each line that may name the columns of rows such as `row`.
    pub fn names(&self, text: &'a str, row: &Line) -> Vec<Names<'a>> {
        let lines = self.lines.iter().map(|line| (line, false));
        let lines = lines.chain(self.comment.iter().map(|line| (line, true)));
        let of_line = |(line, is_a_comment): (&Line<'a>, bool)| {
            let names = names_in(text, line, row)?;
            Some(Names { at: line.tokens[0], names, separator: line.separator, is_a_comment })
        };
        lines.filter_map(of_line).collect()
    }
}

/// A title is told from names by its number of cells. R leaves out the first column's name.
fn names_in(text: &str, line: &Line, row: &Line) -> Option<Vec<String>> {
    let joined =
        |cell: &[&str]| cell.iter().map(|word| unquoted(word)).collect::<Vec<_>>().join(" ");
    let (width, mut cells) = (row.width(), line.cells());
    if line.separator == Separator::Space {
        let is_near = |a: &&str, b: &&str| offset(text, b) - offset(text, a) <= a.len() + 1;
        if cells.len() != width {
            cells = line.tokens.chunk_by(is_near).collect();
        }
        let is_alike = width == 1 || matches!(row.separator, Separator::Space | Separator::Tab);
        return (cells.len() == width && is_alike).then(|| cells.into_iter().map(joined).collect());
    }
    let is_a_padded_title = line.width() == 1 && width > 1;
    let fits = line.width().abs_diff(width) <= 1 || cells.len() == row.cells().len();
    (fits && !is_a_padded_title).then(|| cells.into_iter().map(joined).collect())
}

/// Whether a line that comes before any value is a heading. `radix` is the user's `--radix`.
pub fn is_a_heading<'a>(
    line: &Line<'a>,
    radix: Option<u32>,
    is_first: bool,
) -> Result<bool, Remark<'a>> {
    let first = line.words().next().unwrap_or_default();
    let is_a_gap =
        |word: &str| is_among(GAPS, &unquoted(word).to_lowercase()) || word.starts_with("Err:");
    let starts_with_words =
        is_name(first) || first.starts_with('=') || (first.starts_with('"') && !is_numeric(first));
    // Verilog writes x and z for digits that are not known.
    let is_a_digit = |c: char| c.is_ascii_hexdigit() || "_xXzZ".contains(c);
    let is_of_digits = radix.is_some_and(|radix| radix != 10)
        && line.words().all(|word| unquoted(word).chars().all(is_a_digit));
    if !starts_with_words || is_a_gap(first) || is_of_digits {
        return Ok(false);
    }
    match number_in(line, is_first) {
        Some(number) => Err(Remark::new(number, "this may be a value, or part of the heading")
            .remedy("put the values on lines of their own, or // before a title; --radix 16 reads hex, and --column NAME one column")),
        None => Ok(true),
    }
}

/// A number that may be the first of the values: one that stands apart, as in `level: 5`, or one
/// that ends a line under the heading.
fn number_in<'a>(line: &Line<'a>, is_first: bool) -> Option<&'a str> {
    let tokens = &line.tokens;
    let is_a_gap = |token: &str| {
        matches!(token, "," | ";" | "\t") || token.ends_with([':', '=']) || is_numeric(token)
    };
    let stands_apart = |&at: &usize| {
        let value = tokens[at].rsplit([':', '=']).next().unwrap_or_default();
        let is_set_off = !is_first || value != tokens[at] || (at > 0 && is_a_gap(tokens[at - 1]));
        is_numeric(value) && is_set_off && tokens.get(at + 1).is_none_or(|next| is_a_gap(next))
    };
    (0..tokens.len()).find(stands_apart).map(|at| tokens[at])
}

/// Fails if the heading may be the first values of a file in hex.
pub fn vet_for_hex<'a>(heading: &Heading<'a>, rows: &[Line]) -> Result<(), Remark<'a>> {
    let is_hex = |line: &&Line| {
        line.words().all(|word| word.chars().all(|c| c.is_ascii_hexdigit() || c == '_'))
    };
    let Some(line) = heading.lines.iter().find(is_hex) else { return Ok(()) };
    let word = line.words().next().unwrap_or_default();
    // These two head many a column. As hex, they would be among other words of three digits.
    let is_a_converter = heading.lines.len() == 1
        && line.tokens.len() == 1
        && is_among("adc dac", &word.to_lowercase());
    if is_a_converter && rows.iter().flat_map(Line::words).any(|value| value.len() != 3) {
        return Ok(());
    }
    Err(looks_like_hex(word)
        .remedy("give --radix 16; or, if it is a heading, --radix 10 or --column"))
}

pub fn looks_like_hex(word: &str) -> Remark<'_> {
    Remark::new(word, format!("{} looks like hex", text::quote(word)))
}
