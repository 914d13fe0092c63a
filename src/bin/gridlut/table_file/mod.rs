//! Reads a table for `pack`: plain numbers, or one bracketed initialiser in source code.
//!
//! It refuses whatever it is unsure of. A table that is packed wrongly would pass every check.

mod initialiser;
mod number;
mod plain;
mod tokens;

use crate::remark::{Place, Remark, offset};
use crate::{error::Error, pack};

/// The largest file, in bytes: 64 for each of the most entries.
pub const LARGEST: usize = 64 * pack::Table::MAX_ENTRIES;

/// The values so far.
#[derive(Default)]
struct Values(Vec<i64>);

impl Values {
    fn push<'a>(&mut self, sign: Option<&str>, token: &'a str) -> Result<(), Remark<'a>> {
        if self.0.len() == pack::Table::MAX_ENTRIES {
            return Err(Remark::new(token, pack::Error::too_many().to_string()));
        }
        self.0.push(number::parse(sign.is_some_and(|sign| sign != "+"), token)?);
        Ok(())
    }
}

/// `name` is for messages, and `array` picks one of several. `note` hears of what was skipped.
pub fn read(
    name: &str,
    bytes: &[u8],
    array: Option<&str>,
    note: &mut dyn FnMut(String),
) -> Result<Vec<i64>, Error> {
    let text = String::from_utf8_lossy(bytes);
    let mut skipped = Vec::new();
    let values = values(&text, array, &mut skipped);
    skipped.iter().for_each(|remark| note(place(name, &text, remark).note(remark)));
    values.map_err(|remark| Error::Input(place(name, &text, &remark).error(&remark)))
}

fn values<'a>(
    text: &'a str,
    array: Option<&str>,
    skipped: &mut Vec<Remark<'a>>,
) -> Result<Vec<i64>, Remark<'a>> {
    if let Some(nul) = text.matches('\0').next() {
        return Err(Remark::new(nul, "this is binary data or UTF-16").remedy("save it as UTF-8"));
    }
    let Values(values) = match initialiser::choose(text, array)? {
        Some(initialiser) => initialiser.values()?,
        None => plain::values(text, skipped)?,
    };
    if values.is_empty() { Err(Remark::new(&text[..0], "the table is empty")) } else { Ok(values) }
}

fn place<'a>(name: &'a str, text: &'a str, remark: &Remark) -> Place<'a> {
    let before = &text[..offset(text, remark.at)];
    let rest = &text[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let line = rest.split(['\n', '\r']).next().unwrap_or(rest);
    Place { name, number: breaks as u64 + 1, line }
}
