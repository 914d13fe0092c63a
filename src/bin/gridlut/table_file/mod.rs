//! Reads a table for `pack`: an array in source code, or a sheet of plain numbers.
//!
//! Each of the two grammars gives the same [`Data`]. Both refuse whatever they are unsure of, since
//! a table that is misread would pass every later check.

mod data;
mod element;
mod number;
mod sheet;
mod source;

use crate::error::Error;
use crate::pack::{Table, Type, emit::is_among};
use crate::remark::{Place, Remark, offset};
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
    pub radix: Option<u32>,
    /// The type of the values.
    pub chosen: Option<Type>,
    pub is_of_ranges: bool,
}

pub struct Reading {
    pub table: Table,
    /// The array's element type, if that is the same under every compiler.
    pub declared: Option<Type>,
    /// The array's element type, if it is one of C's whose width varies.
    pub declared_in_c: Option<&'static str>,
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
    let reading =
        parse(name, &text, request, &mut notes).and_then(|data| data.read(request, &mut notes));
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
    let data = match source::read(name, text, request, notes)? {
        Some(data) => data,
        None => sheet::read(text, request, notes)?,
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

/// `text` up to its first line end.
fn first_line(text: &str) -> &str {
    &text[..text.find(['\n', '\r']).unwrap_or(text.len())]
}

fn place<'a>(name: &'a str, text: &'a str, remark: &Remark) -> Place<'a> {
    let before = &text[..offset(text, remark.at)];
    let line = first_line(&text[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..]);
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    Place { name, number: breaks as u64 + 1, line }
}
