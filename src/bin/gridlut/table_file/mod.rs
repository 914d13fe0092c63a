//! Reads a table for `pack`: an array in source code, or a sheet of plain numbers.
//!
//! Each of the two grammars gives the same [`Data`]. Both take what can mean only one thing and
//! ask about the rest, since a table that is misread would pass every later check.

mod data;
mod element;
mod foreign;
mod number;
mod scale;
mod sheet;
mod source;

pub use scale::Scale;

use crate::pack::{Table, Target, Type, emit::is_among};
use crate::remark::{Place, Remark, offset};
use crate::{error::Error, text};
use data::Data;

/// The largest file, in bytes: 64 for each of the most entries.
pub const LARGEST: usize = 64 * Table::MAX_ENTRIES;
/// The most numbers that a grammar collects: three for each range.
const MOST_NUMBERS: usize = 3 * Table::MAX_ENTRIES;

/// What the flags say about the file.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub array: Option<&'a str>,
    pub column: Option<&'a str>,
    pub key: Option<&'a str>,
    pub is_of_ranges: bool,
    pub is_flattened: bool,
    pub radix: Option<u32>,
    pub scale: Option<Scale>,
    /// The type of the values.
    pub chosen: Option<Type>,
    /// The target, if the user has named one.
    pub target: Option<Target>,
    pub is_for_c: bool,
    pub allows_an_error: bool,
}

impl Request<'_> {
    /// Whether the cells of a row have different jobs, and are not all values.
    fn takes_fields(&self) -> bool {
        self.column.is_some() || self.key.is_some() || self.is_of_ranges
    }
}

/// What `--key` takes in place of a column, to number the rows from 0.
const ROW: &str = "row";

pub struct Reading {
    pub table: Table,
    /// The array's element type, if that is the same under every compiler.
    pub declared: Option<Type>,
    /// The array's element type, as C output must spell it, where that is no name of `<stdint.h>`.
    pub declared_in_c: Option<String>,
    /// What was taken, for the user to check.
    pub summary: String,
}

/// `name` is for messages, and its ending is a hint at the language. `note` hears of what was
/// skipped or converted.
pub fn read(
    name: &str,
    bytes: &[u8],
    request: Request,
    note: &mut dyn FnMut(String),
) -> Result<Reading, Error> {
    let text = String::from_utf8_lossy(bytes);
    let mut notes = Vec::new();
    let data = parse(name, &text, request, &mut notes);
    let reading = data.and_then(|data| data.read(&text, request, &mut notes));
    notes.iter().for_each(|remark| note(place(name, &text, remark).note(remark)));
    reading.map_err(|remark| Error::Input(place(name, &text, &remark).error(&remark)))
}

fn parse<'a>(
    name: &str,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Remark<'a>>,
) -> Result<Data<'a>, Remark<'a>> {
    if let Some(nul) = text.matches('\0').next() {
        return Err(Remark::new(nul, "this is binary data or UTF-16").remedy("save it as UTF-8"));
    }
    let ending = name.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase());
    foreign::refuse(&ending, text)?;
    let data = match source::read(&ending, text, request, notes)? {
        Some(data) => data,
        None => sheet::read(&ending, text, request, notes)?,
    };
    match data.numbers.is_empty() {
        true => Err(Remark::new(&text[..0], "the table is empty")),
        false => Ok(data),
    }
}

/// White space, and the marks that editors leave at either end of a file.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\x1a'
}

fn line_break_len(text: &str) -> Option<usize> {
    ["\r\n", "\n", "\r"].into_iter().find(|it| text.starts_with(it)).map(str::len)
}

/// `text` up to its first line end.
fn first_line(text: &str) -> &str {
    &text[..text.find(['\n', '\r']).unwrap_or(text.len())]
}

/// `'a', 'b' or 'c'`. A list that is too long to show says how many more there are.
fn choices<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 20;
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(MOST).map(text::quote).collect();
    let more = names.count();
    shown.extend((more > 0).then(|| format!("one of {} more", text::number(more))));
    text::one_of(&shown)
}

/// The line, from 1, on which `part` of `text` starts.
fn line_number(text: &str, part: &str) -> usize {
    let before = &text[..offset(text, part)];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

fn place<'a>(name: &'a str, text: &'a str, remark: &Remark) -> Place<'a> {
    let before = &text[..offset(text, remark.at)];
    let line = first_line(&text[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..]);
    Place { name, number: line_number(text, remark.at) as u64, line }
}
