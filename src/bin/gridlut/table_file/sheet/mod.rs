//! Reads plain numbers, as a spreadsheet, a script or a hardware tool saves them.
//!
//! ```text
//! sheet = heading-line... row...
//! row   = cell separator cell ...     with commas, semicolons, tabs or spaces
//! ```
//!
//! The values are every cell in reading order, or one column, or a range in each row.

mod cell;
mod doubts;
mod heading;
mod lines;

use super::number::Number;
use super::{Request, data::Data, element::Element};
use crate::{pack::Table, remark::Remark, text};
use heading::{Heading, Names};
use lines::{Line, Lines, MOST_TOKENS, Separator, is_numeric, unquoted};

struct Sheet<'a> {
    text: &'a str,
    heading: Heading<'a>,
    /// Each has a word.
    rows: Vec<Line<'a>>,
}

type Numbers<'a> = Result<Vec<Number<'a>>, Remark<'a>>;

pub fn read<'a>(
    text: &'a str,
    request: Request,
    notes: &mut Vec<Remark<'a>>,
) -> Result<Data<'a>, Remark<'a>> {
    let sheet = Sheet::parse(text, request)?;
    if request.radix.is_none() && request.column.is_none() && !request.is_of_ranges {
        heading::vet_for_hex(&sheet.heading, &sheet.rows)?;
    }
    if sheet.rows.is_empty() {
        return Err(Remark::new(&text[..0], "the table is empty"));
    }
    let column = request.column.map(|wanted| sheet.column(wanted)).transpose()?;
    let numbers = match column {
        _ if request.is_of_ranges => sheet.ranges(column, request)?,
        Some(column) => {
            sheet.rows.iter().map(|row| cell_value(row, column, request)).collect::<Numbers>()?
        }
        None => sheet.every_cell(request, notes)?,
    };
    if request.radix.is_none() {
        cell::vet_floats(&numbers)?;
    }
    if let (lines @ [first, ..], None) = (&sheet.heading.lines[..], column) {
        let length =
            if lines.len() > 1 { format!(" of {} lines", lines.len()) } else { String::new() };
        notes.insert(0, Remark::new(first.tokens[0], format!("note: skipped a heading{length}")));
    }
    let origin = request
        .column
        .map_or("plain numbers".into(), |it| format!("the column {}", text::quote(it)));
    Ok(Data {
        origin,
        element: Element::untyped(),
        numbers,
        columns: request.is_of_ranges.then_some(3),
    })
}

impl<'a> Sheet<'a> {
    fn parse(text: &'a str, request: Request) -> Result<Self, Remark<'a>> {
        let (mut heading, mut rows, mut tokens) = (Heading::default(), Vec::new(), 0);
        for line in Lines::new(text) {
            tokens += line.tokens.len();
            if line.tokens.is_empty() {
                if let Some(comment) = line.comment.filter(|_| rows.is_empty()) {
                    heading.hear(comment);
                }
            } else if tokens > MOST_TOKENS || rows.len() == Table::MAX_ENTRIES {
                return Err(Remark::new(line.tokens[0], Table::too_many()));
            } else if rows.is_empty() && is_above_the_values(&line, &heading, request)? {
                heading.push(line)?;
            } else {
                rows.push(line);
            }
        }
        // That is how an empty cell is written in a sheet of one column.
        match heading.lines.last().map(|line| &line.tokens[..]) {
            Some([empty @ "\"\""]) => Err(cell::empty(empty)),
            _ => Ok(Self { text, heading, rows }),
        }
    }

    fn every_cell(&self, request: Request, notes: &mut Vec<Remark<'a>>) -> Numbers<'a> {
        let names = self.heading.names(self.text, &self.rows[0]);
        let names = names.into_iter().find(|it| it.names.len() > 1 && self.rows[0].width() > 1);
        // Between spaces, the words of a comment may match the columns by chance.
        let is_by_chance = |it: &Names| it.is_a_comment && it.separator == Separator::Space;
        if let Some(names) = names.as_ref().filter(|it| !is_by_chance(it)) {
            return Err(names.ask_for_a_column());
        }
        doubts::vet_empty_cells(&self.rows)?;
        doubts::vet_separators(self.text, &self.rows)?;

        let mut numbers = Vec::new();
        for word in self.rows.iter().flat_map(Line::words) {
            match word.strip_prefix('@').filter(|_| request.radix.is_some()) {
                Some(address) => vet_address(address, numbers.len())?,
                None => numbers.push(cell::value(word, request)?),
            }
        }

        let width = self.rows[0].words().count();
        let is_a_grid = self.rows.iter().all(|row| row.words().count() == width);
        let has_an_index = is_a_grid && doubts::has_an_index(&numbers, width);
        match names.filter(|_| is_a_grid) {
            Some(names) if has_an_index => return Err(names.ask_for_a_column()),
            Some(names) => notes.push(Remark::new(
                names.at,
                "note: if this names columns, choose one with --column",
            )),
            None if has_an_index && width == 2 => {
                return Err(Remark::new(
                    numbers[0].at,
                    "the first of two columns counts up, like an index",
                )
                .remedy("give --column 2; or, if both hold values, put one value on each line"));
            }
            None => {}
        }
        Ok(numbers)
    }

    /// The place of the column that has this name, or this number from 1.
    fn column(&self, wanted: &str) -> Result<usize, Remark<'a>> {
        let (first, all_names) = (&self.rows[0], self.heading.names(self.text, &self.rows[0]));
        let named = all_names
            .iter()
            .find(|it| it.names.iter().any(|name| name.eq_ignore_ascii_case(wanted)));
        let names = named.or(all_names.first());
        let column = match (named, wanted.parse::<usize>()) {
            (Some(Names { at, names, .. }), _) => {
                let is_exact = names.iter().any(|name| name == wanted);
                let is_wanted =
                    |name: &str| name == wanted || (!is_exact && name.eq_ignore_ascii_case(wanted));
                let places: Vec<usize> =
                    (0..names.len()).filter(|&at| is_wanted(&names[at])).collect();
                let [place] = places[..] else {
                    return Err(Remark::new(at, "several columns have that name")
                        .remedy("give its number from 1"));
                };
                place
            }
            (None, Ok(number @ 1..)) if number <= first.cells().len() => number - 1,
            (None, _) => {
                let cause = format!("no column has the name or number {}", text::quote(wanted));
                let numbers = format!("a number from 1 to {}", first.width());
                return Err(Remark::new(names.map_or(first.tokens[0], |it| it.at), cause)
                    .remedy(format!("choose {}", names.map_or(numbers, Names::listed))));
            }
        };

        // A cell that is missing, or one that a stray separator has cut in two, would shift the rest.
        let (len, width) = match names
            .filter(|it| named.is_some() || it.separator != Separator::Space)
        {
            Some(Names { names, .. }) => {
                (names.len(), names.iter().rposition(|it| !it.is_empty()).map_or(0, |at| at + 1))
            }
            None => (first.cells().len(), first.width()),
        };
        match self.rows.iter().find(|row| row.cells().len() != len && row.width() != width) {
            Some(row) => {
                let cells = text::count(row.width(), "cell");
                Err(Remark::new(
                    row.tokens[0],
                    format!("this row has {cells}, and the sheet has {width} columns"),
                ))
            }
            None => Ok(column),
        }
    }

    /// Three numbers for each row. The value is in `column`, or else in the third cell, or else is 1.
    fn ranges(&self, column: Option<usize>, request: Request) -> Numbers<'a> {
        let is_wide = |line: &Line| line.width() > 2;
        let is_delimited = |line: &&Line| line.separator != Separator::Space;
        let has_values =
            self.rows.iter().chain(self.heading.lines.iter().filter(is_delimited)).any(is_wide);
        let mut numbers = Vec::new();
        for row in &self.rows {
            let for_indices = Request { chosen: None, ..request };
            numbers.extend([cell_value(row, 0, for_indices)?, cell_value(row, 1, for_indices)?]);
            numbers.push(match column {
                None if row.width() > 3 => {
                    return Err(Remark::new(row.place_of(3), "a range has two or three cells")
                        .remedy("choose the value with --column"));
                }
                None if row.cells().len() == 2 || !has_values => Number::decimal(row.tokens[0], 1),
                _ => cell_value(row, column.unwrap_or(2), request)?,
            });
        }
        Ok(numbers)
    }
}

/// With `--column`, a row may have words in other cells, and a heading may have numbers.
fn is_above_the_values<'a>(
    line: &Line<'a>,
    heading: &Heading,
    request: Request,
) -> Result<bool, Remark<'a>> {
    let Some(wanted) = request.column else {
        return heading::is_a_heading(line, request.radix, heading.lines.is_empty());
    };
    let has_the_name = |line: &Line| {
        let is_wanted =
            |cell: &&[&str]| cell.iter().map(|word| unquoted(word)).eq(wanted.split(' '));
        line.cells().iter().any(is_wanted) || line.words().any(|word| unquoted(word) == wanted)
    };
    let is_a_name = wanted.parse::<usize>().is_err();
    let has_values = line.cells().iter().any(|cell| matches!(cell, [word] if is_numeric(word)));
    match heading.lines.last() {
        _ if is_a_name && has_the_name(line) && !heading.lines.iter().any(has_the_name) => Ok(true),
        Some(names) if has_values && names.width() > 1 && line.width() > 1 => Ok(false),
        _ => heading::is_a_heading(line, request.radix, heading.lines.is_empty()),
    }
}

fn cell_value<'a>(
    row: &Line<'a>,
    column: usize,
    request: Request,
) -> Result<Number<'a>, Remark<'a>> {
    match row.cells().get(column).copied().unwrap_or_default() {
        [] => Err(cell::empty(row.place_of(column))),
        [word] => cell::value(word, request),
        [_, more, ..] => {
            Err(Remark::new(more, "a cell should hold one whole number, with no separator in it"))
        }
    }
}

/// `$readmemh` takes `@` and an address in hex. One that leaves a gap would leave values unknown.
fn vet_address(address: &str, next: usize) -> Result<(), Remark<'_>> {
    match usize::from_str_radix(address, 16) == Ok(next) {
        true => Ok(()),
        false => Err(Remark::new(
            address,
            format!("an address here must be that of the next value, {next:x}"),
        )),
    }
}

impl<'a> Names<'a> {
    fn listed(&self) -> String {
        let names = self.names.iter().filter(|name| !name.is_empty()).take(20);
        text::one_of(&names.map(|name| text::quote(name)).collect::<Vec<_>>())
    }

    fn ask_for_a_column(&self) -> Remark<'a> {
        Remark::new(self.at, "these are the names of columns, whose values would be interleaved")
            .remedy(format!(
                "choose one with --column: {}; or, if this is a title, put // before it",
                self.listed()
            ))
    }
}
