//! Reads a table for `pack`: an array in source code, a sheet, one of Unicode's files, or a symbol in a
//! [`compiled`] file.
//!
//! Each grammar of text gives the same [`Data`]. Each takes what can mean only one thing and
//! asks about the rest, since a table that is misread would pass every later check.

pub mod compiled;
mod data;
mod default;
mod element;
mod foreign;
mod names;
mod number;
mod result_type;
mod scale;
mod sheet;
mod source;
mod summary;
mod ucd;

pub use {default::DefaultFlag, scale::Scale};

use crate::diagnostic::{Diagnostic, Place, SAVE_AS_UTF8, offset};
use crate::pack::{self, Format, Storage, Table, Target, Type};
use crate::tokens::{first_line, is_blank, line_break_len};
use crate::{error::Error, text};
use data::Data;
use number::{Number, Radix};

/// The largest file of text, in bytes: 64 for each of the most entries.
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
    pub has_names: bool,
    pub is_ucd: bool,
    pub only: Option<&'a str>,
    pub default: Option<DefaultFlag<'a>>,
    pub radix: Option<u32>,
    pub scale: Option<Scale>,
    /// The type of the values.
    pub chosen: Option<Type>,
    pub index_type: Option<Type>,
    /// The target, if the user has named one.
    pub target: Option<Target>,
    /// That of the output, if the flags say.
    pub format: Option<Format>,
    pub allows_an_error: bool,
}

impl Request<'_> {
    /// Whether the cells of a row have different jobs, and are not all values.
    fn takes_fields(&self) -> bool {
        self.column.is_some() || self.key.is_some() || self.is_of_ranges
    }

    /// A flag that was given, and that says how to read text.
    fn flag_for_text(&self) -> Option<&'static str> {
        let flags = [
            ("--column", self.column.is_some()),
            ("--key", self.key.is_some()),
            ("--ranges", self.is_of_ranges),
            ("--names", self.has_names),
            ("--ucd", self.is_ucd),
            ("--radix", self.radix.is_some()),
            ("--scale", self.scale.is_some()),
        ];
        flags.into_iter().find(|&(_, is_given)| is_given).map(|(flag, _)| flag)
    }

    /// Whether some cells of a row give its indices.
    fn has_keys(&self) -> bool {
        self.is_of_ranges || self.key.is_some_and(|key| key != ROW)
    }

    /// The name that `--column` gives, or else `--key`, in place of a number.
    fn named_column(&self) -> Option<&str> {
        let is_a_name = |wanted: &&str| wanted.parse::<usize>().is_err() && *wanted != ROW;
        self.column.filter(is_a_name).or(self.key.filter(is_a_name))
    }

    /// Fails with a cause if the other flags do not go with `--column row`, which reverses a list.
    fn validate_reversal(&self) -> Result<(), &'static str> {
        match self.key {
            Some(ROW) => Err("the rows' numbers can be the keys or the values, not both"),
            _ if self.has_names => Err("--column row gives the rows' numbers, which are no names"),
            _ => Ok(()),
        }
    }
}

/// What `--key` and `--column` take in place of a column, for the rows' own numbers from 0.
const ROW: &str = "row";
/// The remedy for whatever only a compiler can work out.
const COMPILE_IT: &str = "pack the compiled file (.o or .elf) with --array and --type";
const TUPLE_AS_A_KEY: &str = "this key is a tuple, and a look-up takes one integer as its key";

pub struct Reading {
    pub table: Table,
    /// The array's element type, if it is settled and the look-up is to return it.
    pub result_type: Option<Type>,
    /// The type of the values as the file spells it, if they are names in source code.
    pub type_of_names: String,
    /// The only one that the output can be in, if the values are source code.
    pub format: Option<Format>,
    /// How C should keep the packed arrays, so that they lie where the array did.
    pub storage: Option<Storage>,
    /// The target that the file suggests, if the flags leave that open.
    pub target: Option<Target>,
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
    if compiled::is_compiled(bytes) {
        return compiled::read(name, bytes, request);
    }
    let text = String::from_utf8_lossy(bytes);
    let mut notes = Vec::new();
    let data = parse(name, &text, request, &mut notes);
    let reading = data.and_then(|data| data.read(&text, request, &mut notes));
    notes.iter().for_each(|diagnostic| note(place(name, &text, diagnostic).note(diagnostic)));
    reading.map_err(|diagnostic| Error::Input(place(name, &text, &diagnostic).error(&diagnostic)))
}

fn parse<'a>(
    name: &str,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Data<'a>, Diagnostic<'a>> {
    if let Some(nul) = text.matches('\0').next() {
        return Err(Diagnostic::new(nul, "this is binary data or UTF-16").remedy(SAVE_AS_UTF8));
    }
    let ending = name.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase());
    let data = if request.is_ucd {
        ucd::read(text, request)?
    } else {
        foreign::refuse(&ending, text)?;
        match source::read(&ending, text, request, notes)? {
            Some(data) => data,
            None => ucd::refuse(text).and_then(|()| sheet::read(&ending, text, request, notes))?,
        }
    };
    match data.numbers.is_empty() {
        true => Err(Diagnostic::new(&text[..0], "the table is empty")),
        false => Ok(data),
    }
}

/// A table of `values`, which all fit an `i64` or all fit a `u64`.
pub fn list(values: &[i128]) -> Result<Table, pack::Error> {
    match values.iter().any(|&value| value < 0) {
        true => Table::new(values.iter().copied()),
        false => Table::from_u64(values.iter().map(|&value| value as u64)),
    }
}

/// An integer as a flag takes it: with any sign, in decimal or with a prefix.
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

fn place<'a>(name: &'a str, text: &'a str, diagnostic: &Diagnostic) -> Place<'a> {
    let before = &text[..offset(text, diagnostic.at)];
    let line = first_line(&text[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..]);
    Place { name, number: line_number(text, diagnostic.at) as u64, line }
}
