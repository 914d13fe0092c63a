//! Reads a table for `pack`: an array in source code, a sheet, one of Unicode's files, or a symbol in a
//! [`compiled`] file.
//!
//! Each grammar of text gives the same [`Data`](data::Data) for each column. Each takes what can mean only one thing and
//! asks about the rest, since a table that is misread would pass every later check.

pub mod compiled;
mod data;
mod default;
mod element;
mod foreign;
mod names;
mod number;
mod reading;
mod request;
mod result_type;
mod scale;
mod sheet;
mod source;
mod summary;
mod ucd;

pub use reading::{Column, Contents, Reading, Rows, WholeElement};
pub use {default::DefaultFlag, request::Request, scale::Scale};

use crate::diagnostic::{Diagnostic, Place, SAVE_AS_UTF8, offset};
use crate::pack::{self, Table};
use crate::tokens::{first_line, is_blank, line_break_len};
use crate::{error::Error, text};
use number::{Number, Radix};
use reading::Taken;
use request::{ROW, Wanted};

/// The size of the largest text file that is read, in bytes: 64 for each entry of the largest
/// table.
pub const LARGEST: usize = 64 * Table::MAX_ENTRIES;
/// The most numbers that a grammar collects: three for each range.
const MOST_NUMBERS: usize = 3 * Table::MAX_ENTRIES;

/// The remedy for anything in a source file that only a compiler can work out.
const COMPILE_IT: &str = "pack the compiled file (.o or .elf) with --array and --type";
const TUPLE_AS_A_KEY: &str = "this key is a tuple, and a look-up takes one integer as its key";

/// Reads the `bytes` of a file. Its `name` is for messages, and the name's ending is a hint at the
/// language. `note` is told what was skipped or converted.
pub fn read(
    name: &str,
    bytes: &[u8],
    request: Request,
    note: &mut dyn FnMut(String),
) -> Result<Reading, Error> {
    if compiled::is_compiled(bytes) {
        return compiled::read(name, bytes, request);
    }
    let text = String::from_utf8_lossy(bytes);
    let mut notes = Vec::new();
    let taken = parse(name, &text, request, &mut notes);
    let reading = taken.and_then(|taken| taken.read(&text, request, &mut notes));
    notes.iter().for_each(|diagnostic| note(place(name, &text, diagnostic).note(diagnostic)));
    reading.map_err(|diagnostic| Error::Input(place(name, &text, &diagnostic).error(&diagnostic)))
}

fn parse<'a>(
    name: &str,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Taken<'a>, Diagnostic<'a>> {
    if let Some(nul) = text.matches('\0').next() {
        return Err(Diagnostic::new(nul, "this is binary data or UTF-16").remedy(SAVE_AS_UTF8));
    }
    let ending = name.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase());
    if request.is_ucd {
        return ucd::read(text, request);
    }
    foreign::refuse(&ending, text)?;
    match source::read(&ending, text, request, notes)? {
        Some(taken) => Ok(taken),
        None => ucd::refuse(text).and_then(|()| sheet::read(&ending, text, request, notes)),
    }
}

/// A table of `values`, which all fit an `i64` or all fit a `u64`.
pub fn list(values: &[i128]) -> Result<Table, pack::Error> {
    match values.iter().any(|&value| value < 0) {
        true => Table::new(values.iter().copied()),
        false => Table::from_u64(values.iter().map(|&value| value as u64)),
    }
}

/// Parses an integer as a flag takes it: with any sign, in decimal or with a prefix.
fn parse_integer(text: &str) -> Option<i128> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let value = Number::parse(digits, Radix::Given(10)).ok().filter(|it| !it.is_a_float())?.value;
    Some(if digits == text { value } else { -value })
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

fn too_many() -> String {
    format!("the table has more than {} entries, which is the limit", Table::MAX_ENTRIES)
}

/// `names` as a list for a message, such as `'a', 'b' or 'c'`. A list that is too long to show says
/// how many more there are.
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

fn place<'a>(name: &'a str, text: &'a str, diagnostic: &Diagnostic) -> Place<'a> {
    let before = &text[..offset(text, diagnostic.at)];
    let line = first_line(&text[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..]);
    Place { name, number: line_number(text, diagnostic.at) as u64, line }
}
