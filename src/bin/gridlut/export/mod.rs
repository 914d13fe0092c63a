//! Writes a table, and the code that reads it, as one self-contained file.
//!
//! A format knows each [`Scheme`] and no puzzle.

mod c;
mod c_main;
mod python;
mod rust;
mod verilog;

use crate::puzzle::{About, Scheme, Table, crc32};
use crate::text;

pub static LANGUAGES: [&Language; 4] = [&c::C, &rust::RUST, &python::PYTHON, &verilog::VERILOG];

pub struct Language {
    /// As `--format` takes it.
    pub name: &'static str,
    pub write: fn(&Export) -> String,
    /// Writes a whole program in the judge's format, where the language has one.
    pub program: Option<fn(&Export) -> String>,
    /// Whether a well-formed identifier is nonetheless not for users.
    is_reserved: fn(&str) -> bool,
}

impl Language {
    /// Why `name` cannot name the look-up.
    pub fn objection(&self, name: &str) -> Option<&'static str> {
        let is_well_formed = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        match is_well_formed {
            true => (self.is_reserved)(name).then_some("it is reserved"),
            false => Some("use ASCII letters, digits and _, and no digit first"),
        }
    }
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

pub struct Export<'a> {
    pub about: &'a About,
    pub table: &'a Table,
    /// The identifier of the look-up.
    pub name: &'a str,
    /// The version and the command that make this file.
    pub origin: String,
}

impl Export<'_> {
    /// The opening comment, each line after `marker`. It has no date, so builds stay reproducible.
    fn heading(&self, marker: &str) -> String {
        let About { marked, syntax, .. } = self.about;
        let mut heading = format!(
            "{}\nTable: {} bytes, CRC-32 {:08x}. Free to use under the MIT licence.\n\n\
             The cell at row r and column c, both from 0, is bit 4r + c of a 16-bit mask.\n\
             Index: `{marked}`, with a bit set for each '{}'.\n",
            self.origin,
            text::number(self.table.bytes.len()),
            crc32(&self.table.bytes),
            char::from(syntax.marked),
        );
        if syntax.sized {
            heading += "A smaller grid sits top left, with the bits of its missing cells set.\n";
        }
        heading += &format!("Result: {}.", self.result());
        heading
            .lines()
            .fold(String::new(), |all, line| all + format!("{marker} {line}").trim_end() + "\n")
    }

    /// What the look-up returns, as a phrase.
    fn result(&self) -> String {
        match self.is_mask() {
            true => format!("a mask with a bit for each {}", self.about.unit),
            false => format!("the {} count", self.about.unit),
        }
    }

    /// Whether the result is sixteen bits of cells, not a count of four bits.
    fn is_mask(&self) -> bool {
        matches!(self.table.scheme, Scheme::Words | Scheme::Rows)
    }

    /// The table as lines of sixteen bytes, in hexadecimal, each between `before` and `after`.
    fn hex_lines(&self, before: &str, after: &str) -> impl Iterator<Item = String> {
        let hex = move |line: String, byte: &u8| line + &format!("{before}{byte:02x}{after}");
        self.table.bytes.chunks(16).map(move |bytes| bytes.iter().fold(String::new(), hex))
    }
}
