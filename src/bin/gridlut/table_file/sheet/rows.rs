//! Splits a sheet into rows of cells, by RFC 4180, with comments besides.

use super::super::number::is_name;
use super::super::{Request, first_line, is_blank, line_break_len};
use super::cell::{is_numeric, unquoted};
use crate::diagnostic::{Diagnostic, offset};
use crate::pack::Table;
use std::cmp::Reverse;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    Tab,
    Semicolon,
    Comma,
    /// Any run of white space.
    Space,
}

pub struct Row<'a> {
    /// The row's cells, of which there is at least one. Each is a slice of the file, with its
    /// quotes and without the blanks around it.
    pub cells: Vec<&'a str>,
    /// The row's comment, with its `#`, `//` or `/*`. Among several, it is one that runs over
    /// lines, or else the last.
    pub comment: Option<&'a str>,
}

pub struct Rows<'a> {
    rest: &'a str,
    delimiter: Delimiter,
    radix: Option<u32>,
    /// Whether any text may be a value.
    has_names: bool,
    /// The number of cells in all rows so far.
    cells: usize,
}

/// The most cells that are read, which is more than any table can take.
const MOST_CELLS: usize = 8 * Table::MAX_ENTRIES;
/// The most rows by which the delimiter is chosen.
const SAMPLED_ROWS: usize = 1000;
/// The most bytes by which the delimiter is chosen.
const SAMPLED_BYTES: usize = 1 << 22;

impl Delimiter {
    /// The delimiter that sets the most numbers apart in `text`. A comma comes after the others,
    /// since it may be a decimal point.
    pub fn of(text: &str, request: Request) -> Self {
        let all = [Self::Tab, Self::Semicolon, Self::Comma, Self::Space];
        // A name may have spaces in it, so spaces separate cells only after an index.
        let has_an_index = request.key.is_some() || request.is_of_ranges;
        let possible =
            all.into_iter().filter(|&it| it != Self::Space || !request.has_names || has_an_index);
        possible.min_by_key(|it| Reverse(it.score(text, request))).unwrap_or(Self::Tab)
    }

    /// How well this delimiter fits `text`: the count of numbers that it sets apart, and then the
    /// count of rows that it splits.
    fn score(self, text: &str, request: Request) -> (usize, usize) {
        // One row may be the whole file, and far over the limit on cells.
        let end = (SAMPLED_BYTES..text.len()).find(|&end| text.is_char_boundary(end));
        let (text, radix) = (&text[..end.unwrap_or(text.len())], request.radix);
        let rows =
            Rows::new(text, self, request).map_while(Result::ok).filter(|row| !row.is_empty());
        let mut rows: Vec<Row> = rows.take(SAMPLED_ROWS).collect();
        if self == Self::Space {
            // Spaces also stand between words, and beside each of the other delimiters.
            rows.retain(|row| !row.text(text).contains([',', ';', '\t']));
            let splits_numbers =
                |row: &Row| !is_name(row.cells[0]) && is_numeric(row.cell(1), radix);
            if !rows.iter().any(splits_numbers) && rows.last().is_none_or(|row| row.width() < 2) {
                return (0, 0);
            }
        }
        let numbers = rows.iter().flat_map(|row| &row.cells).filter(|it| is_numeric(it, radix));
        (numbers.count(), rows.iter().filter(|row| row.cells.len() > 1).count())
    }

    pub fn is(self, c: char) -> bool {
        match self {
            Self::Tab => c == '\t',
            Self::Semicolon => c == ';',
            Self::Comma => c == ',',
            Self::Space => is_blank(c),
        }
    }
}

impl<'a> Row<'a> {
    /// How many cells there are, up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !is_empty(cell)).map_or(0, |last| last + 1)
    }

    pub fn is_empty(&self) -> bool {
        self.width() == 0
    }

    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !is_empty(cell))
    }

    /// The first cell that is not empty, if there is one.
    pub fn first(&self) -> &'a str {
        self.filled().next().unwrap_or(self.cells[0])
    }

    /// The cell in `column`. A cell that is missing is an empty slice at the row's end.
    pub fn cell(&self, column: usize) -> &'a str {
        let last = self.cells[self.cells.len() - 1];
        self.cells.get(column).copied().unwrap_or(&last[last.len()..])
    }

    /// Whether a comment stands in place of the value in `column`, as where a code page says `#UNDEFINED`.
    pub fn has_a_comment_for(&self, column: usize) -> bool {
        let has_a_comment = self.comment.is_some() || self.cell(column + 1).starts_with('#');
        has_a_comment && is_empty(self.cell(column))
    }

    /// The row's text from its first cell to its last, in the `file` that they are slices of.
    pub fn text(&self, file: &'a str) -> &'a str {
        let end = self.cell(self.cells.len());
        &file[offset(file, self.cells[0])..offset(file, end)]
    }
}

pub fn is_empty(cell: &str) -> bool {
    unquoted(cell).is_empty()
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: Delimiter, request: Request) -> Self {
        Self { rest: text, delimiter, radix: request.radix, has_names: request.has_names, cells: 0 }
    }

    fn cut(&mut self, len: usize) -> &'a str {
        let piece;
        (piece, self.rest) = self.rest.split_at(len);
        piece
    }

    fn is_at_a_line_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(['\n', '\r'])
    }

    fn is_at_a_delimiter(&self) -> bool {
        self.rest.starts_with(|c| self.delimiter.is(c))
    }

    fn row(&mut self) -> Result<Row<'a>, Diagnostic<'a>> {
        let mut row = Row { cells: Vec::new(), comment: None };
        loop {
            self.skip_blanks(&mut row)?;
            row.cells.push(self.cell()?);
            self.cells += 1;
            if self.cells > MOST_CELLS {
                return Err(Diagnostic::new(row.cells[0], crate::table_file::too_many()));
            }
            self.skip_blanks(&mut row)?;
            if self.is_at_a_line_end() {
                self.cut(line_break_len(self.rest).unwrap_or(0));
                return Ok(row);
            } else if self.is_at_a_delimiter() {
                self.cut(1);
            }
        }
    }

    /// Moves past white space and comments, as far as the line's end.
    fn skip_blanks(&mut self, row: &mut Row<'a>) -> Result<(), Diagnostic<'a>> {
        let delimiter = self.delimiter;
        let is_padding = |c: char| {
            let is_a_delimiter = delimiter == Delimiter::Tab && c == '\t';
            is_blank(c) && !is_a_delimiter && c != '\n' && c != '\r'
        };
        loop {
            self.rest = self.rest.trim_start_matches(is_padding);
            let len = if self.rest.starts_with("/*") {
                let never_closed =
                    || Diagnostic::new(&self.rest[..2], "this comment is never closed");
                self.rest[2..].find("*/").ok_or_else(never_closed)? + 4
            } else if self.is_at_a_line_comment(row) {
                first_line(self.rest).len()
            } else {
                return Ok(());
            };
            let comment = self.cut(len);
            row.comment = row.comment.filter(|it| it.contains(['\n', '\r'])).or(Some(comment));
        }
    }

    /// Whether the rest of the line is a comment, from where a cell could start.
    fn is_at_a_line_comment(&self, row: &Row) -> bool {
        if let Some(after) = self.rest.strip_prefix("//") {
            let has_commas = matches!(self.delimiter, Delimiter::Comma | Delimiter::Semicolon);
            let is_a_cell = has_commas && after.starts_with(|c| self.delimiter.is(c));
            let is_a_name = self.has_names && first_line(after).is_empty();
            return !is_a_cell && !is_a_name;
        }
        let Some(after) = self.rest.strip_prefix('#') else { return false };
        let is_a_number = |cell: &str| is_numeric(cell, self.radix);
        match (after.chars().next(), row.cells.last()) {
            (Some(' '), _) | (Some('\t'), None) => true,
            // After a number, the `#` may also be a cell with more values beside it.
            (Some('\t'), Some(before)) => {
                is_a_number(before)
                    && !self.has_names
                    && !first_line(after).split('\t').any(is_a_number)
            }
            (_, before) => before.is_none() && is_a_ruler(after),
        }
    }

    fn cell(&mut self) -> Result<&'a str, Diagnostic<'a>> {
        let quoted = if self.rest.starts_with('"') { self.quoted_len()? } else { 0 };
        let after = &self.rest[quoted..];
        let end = after.find(|c| c == '\n' || c == '\r' || self.delimiter.is(c));
        let cell = &self.rest[..quoted + end.unwrap_or(after.len())];
        // Only a number can have a comment after it. In other text, `#` and `//` are text.
        let comment = cell[quoted..].find(['#', '/']).map(|at| quoted + at).filter(|&at| {
            let (before, after) = cell.split_at(at);
            let is_set_off = after.starts_with('#') && before.ends_with(is_blank);
            (is_set_off || starts_a_line_comment(&self.rest[at..]) || after.starts_with("/*"))
                && is_numeric(before.trim_end(), self.radix)
        });
        let cell = self.cut(comment.unwrap_or(cell.len())).trim_end_matches(is_blank);
        if self.rest.starts_with('#') {
            self.cut(first_line(self.rest).len());
        }
        if cell.len() > quoted && cell[..quoted].contains(['\n', '\r']) {
            return Err(Diagnostic::new(
                &cell[..1],
                "this quote is closed in the middle of a cell",
            ));
        }
        Ok(cell)
    }

    /// The length of a quoted cell, up to and including its closing quote. Inside it, `""` stands
    /// for one quote.
    fn quoted_len(&self) -> Result<usize, Diagnostic<'a>> {
        let mut len = 0;
        while self.rest[len..].starts_with('"') {
            let never_closed = || Diagnostic::new(&self.rest[..1], "this quote is never closed");
            len += self.rest[len + 1..].find('"').ok_or_else(never_closed)? + 2;
        }
        Ok(len)
    }
}

/// Whether `text` starts a comment that runs to the line's end. With no space after it, a `#` may
/// start a colour or a spreadsheet's error instead.
fn starts_a_line_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("# ")
}

/// Whether the line that follows a `#` starts as `=====` does, and has no further cells.
fn is_a_ruler(text: &str) -> bool {
    let starts_one =
        ["===", "---", "***", "___", "~~~", "+++"].iter().any(|it| text.starts_with(it));
    starts_one
        && !first_line(text).trim_end_matches([',', ';', '\t', ' ']).contains([',', ';', '\t'])
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, Diagnostic<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.rest.is_empty()).then(|| self.row().inspect_err(|_| self.rest = ""))
    }
}
