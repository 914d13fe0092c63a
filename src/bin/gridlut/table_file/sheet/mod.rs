//! Reads plain numbers, as a spreadsheet, a script or a hardware tool saves them.
//!
//! ```text
//! sheet = heading-row... row...
//! row   = cell delimiter cell ...     with commas, semicolons, tabs or spaces
//! ```
//!
//! The flags choose between [`list`], which takes every cell, and [`columns`]. Each applies
//! the [`rules`] that suit it, so that a sheet which could mean something else is refused.

mod cell;
mod choice;
mod columns;
mod heading;
mod index;
mod list;
mod marks;
mod rows;
mod rules;

use super::data::{Data, Form};
use super::{
    Request, Taken, Wanted, WholeElement, choices, element::Element, is_among, number::Number,
};
use crate::{diagnostic::Diagnostic, text};
use rows::{Delimiter, Row, Rows};

struct Sheet<'a> {
    text: &'a str,
    delimiter: Delimiter,
    /// The titles and names above the values.
    heading: Vec<Row<'a>>,
    /// The last comment above the values, since numpy writes the names of columns as one.
    comment: Option<Row<'a>>,
    /// The rows of values. None is empty, and there is at least one.
    rows: Vec<Row<'a>>,
    gaps: Vec<Gap<'a>>,
    /// A row of empty cells, such as `,`, just before the first row of values.
    empty_first_row: Option<&'a str>,
    /// Whether the sheet is a memory file for Verilog's `$readmemh` or `$readmemb`.
    is_a_memory: bool,
}

/// A run of empty rows.
struct Gap<'a> {
    at: &'a str,
    /// The position of the row that follows the empty rows.
    before: usize,
    len: usize,
}

/// The part of a sheet that the flags select.
struct Selection<'a> {
    numbers: Vec<Number<'a>>,
    form: Form,
    /// A sentence on which row is index 0, where the sheet numbers its rows otherwise.
    first_row: Option<String>,
}

impl<'a> Selection<'a> {
    fn into_data(self, origin: String, request: Request) -> Result<Data<'a>, Diagnostic<'a>> {
        let Self { numbers, form, first_row } = self;
        cell::validate_floats(&numbers, request)?;
        let data = Data::new(origin, Element::untyped(), numbers, form);
        Ok(Data { first_row, has_names: request.has_names, ..data })
    }
}

pub fn read<'a>(
    ending: &str,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Taken<'a>, Diagnostic<'a>> {
    let is_named_a_memory = is_among("hex mem", ending);
    if request.has_names && request.radix.is_some() && !request.takes_fields() && !is_named_a_memory
    {
        return Err(Diagnostic::new(
            &text[..0],
            "--radix is for numbers, and a list of names has none",
        ));
    }
    let delimiter = Delimiter::of(text, request);
    let request =
        request.settled(|name| heading::has(name, Rows::new(text, delimiter, request), request));
    let parse = |delimiter| Sheet::parse(is_named_a_memory, text, delimiter, request);
    let mut sheet = parse(delimiter)?;
    let has_decimal_commas = sheet.has_decimal_commas(request)?;
    if has_decimal_commas {
        sheet = parse(Delimiter::Semicolon)?;
    }
    let taken = match request.records() {
        Some(wanted) => records(&sheet, wanted, request, notes)?,
        None => {
            let origin = match request.column {
                Some(column) => format!("the column {}", text::quote(column)),
                None if request.has_names => "a sheet".into(),
                None if has_decimal_commas => "numbers with decimal commas".into(),
                None => "plain numbers".into(),
            };
            let select = if request.takes_fields() { columns::select } else { list::select };
            Taken::One(select(&sheet, request, notes)?.into_data(origin, request)?)
        }
    };
    let has_chosen_a_column = !request.columns().is_empty() || request.key.is_some();
    if let (lines @ [first, ..], false) = (&sheet.heading[..], has_chosen_a_column) {
        let length =
            if lines.len() > 1 { format!(" of {} lines", lines.len()) } else { String::new() };
        notes.insert(0, Diagnostic::new(first.first(), format!("note: skipped a heading{length}")));
    }
    Ok(taken)
}

/// The `wanted` columns, each under its heading or its number.
fn records<'a>(
    sheet: &Sheet<'a>,
    wanted: Wanted,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Taken<'a>, Diagnostic<'a>> {
    let (places, mut columns) = (choice::several(sheet, wanted, request)?, Vec::new());
    for &place in &places {
        let heading = sheet.names().map(|names| heading::name(names.cell(place)));
        let name = heading.filter(|name| !name.is_empty()).unwrap_or(format!("{}", place + 1));
        let is_of_numbers = |row: &Row| {
            rows::is_empty(row.cell(place)) || cell::is_numeric(row.cell(place), request.radix)
        };
        let has_names = request.has_names && !sheet.rows.iter().all(is_of_numbers);
        let column = columns::Column { place, has_names, is_beside: &places };
        let (selection, origin) =
            (column.select(sheet, request, notes)?, format!("the column {}", text::quote(&name)));
        columns.push((name, selection.into_data(origin, Request { has_names, ..request })?));
    }
    Ok(Taken::Records(columns, WholeElement::NotWanted))
}

impl<'a> Sheet<'a> {
    fn parse(
        is_named_a_memory: bool,
        text: &'a str,
        delimiter: Delimiter,
        request: Request,
    ) -> Result<Self, Diagnostic<'a>> {
        let mut above: Vec<Row> = Rows::new(text, delimiter, request).collect::<Result<_, _>>()?;
        marks::settle(&mut above, delimiter, request)?;
        if is_named_a_memory && request.radix.is_none() {
            let first = above.iter().find(|row| !row.is_empty()).map_or(&text[..0], Row::first);
            return Err(Diagnostic::new(
                first,
                "a .hex or .mem file does not say what base it is in",
            )
            .remedy("give --radix 16 for $readmemh, or --radix 2 for $readmemb"));
        }
        let below = above.split_off(heading::len(&above, delimiter, request)?);
        let mut comments = below.iter().filter_map(|row| row.comment);
        let long_comment = comments.find(|it| request.takes_fields() && it.contains(['\n', '\r']));
        if let Some(comment) = long_comment {
            let cause = "this may start a comment over several rows, or be text in a cell";
            return Err(Diagnostic::new(&comment[..2], cause)
                .remedy("put the cell in quotes, or // before each row of a comment"));
        }

        let mut sheet = Self {
            text,
            delimiter,
            heading: Vec::new(),
            comment: None,
            rows: Vec::with_capacity(below.len()),
            gaps: Vec::new(),
            empty_first_row: empty_first_row(&above, &below),
            is_a_memory: false,
        };
        above.into_iter().for_each(|row| sheet.push_above(row));
        sheet.push_below(below);
        if sheet.rows.is_empty() {
            return Err(match sheet.heading.first().filter(|_| !request.has_names) {
                Some(words) => {
                    Diagnostic::new(words.first(), "the table is empty, or has no numbers")
                        .remedy("if its values are names, give --names")
                }
                None => Diagnostic::new(&text[..0], "the table is empty"),
            });
        }
        let has_a_base = is_named_a_memory || request.radix.is_some_and(|radix| radix != 10);
        let is_spaced = matches!(delimiter, Delimiter::Space | Delimiter::Tab);
        sheet.is_a_memory = has_a_base && is_spaced && sheet.heading.is_empty();
        Ok(sheet)
    }

    fn push_above(&mut self, row: Row<'a>) {
        let is_a_comment = row.first().starts_with('#') && row.first() != "#";
        let comment = match row.comment {
            _ if is_a_comment => Some(row.text(self.text)),
            comment if row.is_empty() => comment,
            _ => return self.heading.push(row),
        };
        if let Some(words) = comment.and_then(|comment| comment.strip_prefix('#')) {
            let names =
                Rows::new(words, self.delimiter, Request::default()).next().and_then(Result::ok);
            self.comment = names.or(self.comment.take());
        }
    }

    fn push_below(&mut self, rows: Vec<Row<'a>>) {
        let mut run = 0;
        for row in rows {
            // In a sheet of one column, `""` is how an empty cell is written.
            let is_a_gap = row.is_empty() && row.cells != ["\"\""];
            run = if is_a_gap && row.comment.is_none() { run + 1 } else { 0 };
            match self.gaps.last_mut() {
                _ if !is_a_gap => self.rows.push(row),
                _ if run == 0 => {}
                Some(gap) if gap.before == self.rows.len() => gap.len = gap.len.max(run),
                _ => self.gaps.push(Gap { at: row.first(), before: self.rows.len(), len: run }),
            }
        }
    }

    /// The row above the values that has a name for each column.
    fn names(&self) -> Option<&Row<'a>> {
        self.heading_names().or(self.comment.as_ref().filter(|it| self.fits(it)))
    }

    fn heading_names(&self) -> Option<&Row<'a>> {
        self.heading.last().filter(|it| self.fits(it))
    }

    /// Whether `names` has a cell for each column. A title in a spreadsheet has only a first cell.
    fn fits(&self, names: &Row) -> bool {
        let first = &self.rows[0];
        let is_a_title = names.width() == 1 && first.width() > 1;
        let is_delimited = self.delimiter != Delimiter::Space;
        !is_a_title && (is_delimited && first.cells.len() > 1 || names.width() == first.width())
    }

    /// Whether the rows, which were split at commas, are to be one column of numbers such as `1,25`.
    fn has_decimal_commas(&self, request: Request) -> Result<bool, Diagnostic<'a>> {
        let is_asked_for = request.scale.is_some() && !request.is_flattened && !request.has_keys();
        let is_one_number = |row: &Row| cell::is_one_number(row.text(self.text));
        let has_two_names = self.names().is_some_and(|names| names.cells.len() > 1);
        if !is_asked_for
            || self.delimiter != Delimiter::Comma
            || has_two_names
            || self.rows.len() < 2
        {
            return Ok(false);
        }
        let with_a_comma = self.rows.iter().find(|row| row.cells.len() > 1);
        match (with_a_comma.filter(|_| self.rows.iter().all(is_one_number)), request.column) {
            (None, _) | (_, Some("2")) => Ok(false),
            _ if request.columns().len() > 1 => Ok(false),
            (Some(row), Some("1" | "all")) => Err(Diagnostic::new(
                row.first(),
                "each row may be two numbers, or one with a decimal comma",
            )
            .remedy(
                "for decimal commas, leave out --column; for two columns, name them in a heading",
            )),
            _ => Ok(true),
        }
    }

    /// Whether this is a list as it is wrapped for a compiler, with a comma after each value.
    fn has_trailing_commas(&self) -> bool {
        let Some((last, others)) = self.rows.split_last() else { return false };
        let fills_their_last_cell = others.iter().all(|row| row.cells.len() == last.width());
        self.delimiter == Delimiter::Comma
            && others.iter().all(|row| row.cells.len() == row.width() + 1)
            && !fills_their_last_cell
    }
}

/// A row that has cells, such as `,`, among the empty rows between the heading and the values. A
/// blank line has no cells.
fn empty_first_row<'a>(above: &[Row<'a>], below: &[Row<'a>]) -> Option<&'a str> {
    let is_empty = |row: &&Row| row.is_empty();
    let mut between =
        above.iter().rev().take_while(is_empty).chain(below.iter().take_while(is_empty));
    let has_cells = |row: &&Row| row.comment.is_none() && row.cells != [""];
    between.find(has_cells).map(Row::first)
}

/// The names in a row, for a message.
fn listed(names: &Row) -> String {
    choices(names.filled().map(cell::unquoted))
}
