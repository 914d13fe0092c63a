//! Describes a puzzle's table to the emitters in `pack`.

mod c_main;
mod c_self_test;
mod layouts;

pub use c_self_test::crc32;

use crate::pack::emit::{File, Language, Signature, c};
use crate::puzzle::{About, BuiltIn};
use crate::{error::Error, text};
use layouts::Layout;
use std::slice;

pub struct Export<'a> {
    about: &'a About,
    table: &'a BuiltIn,
    layout: Layout,
}

impl<'a> Export<'a> {
    /// Fails unless the table's expression gives the library's answer at every index.
    pub fn new(about: &'a About, table: &'a BuiltIn) -> Result<Self, Error> {
        let damaged = |why| Error::Other(format!("this binary's table is damaged: {why}"));
        Ok(Self { about, table, layout: layouts::of(table).map_err(damaged)? })
    }

    /// `origin` gives the version and the command that make the file.
    pub fn file(&'a self, name: &'a str, origin: &str) -> File<'a> {
        let index = self.about.marked;
        File {
            look_up: &self.layout.look_up,
            name,
            signature: Signature {
                parameters: slice::from_ref(&self.about.marked),
                ..Signature::default()
            },
            heading: self.heading(origin),
            gives: self.table.content.gives.into(),
            layout: self.layout.words.clone(),
            complaint: Some(format!("{index} must be a 16-bit mask")),
            too_large: "export it with --layout compact",
            may_be_for_avr: true,
            shuns_16_bits: false,
        }
    }

    /// C gets a self-test too, and with `has_main` a whole program in the judge's format.
    pub fn write(&self, language: &Language, file: &File, has_main: bool) -> String {
        if language.name != c::C.name {
            return (language.write)(file);
        }
        let self_test = c_self_test::write(file, self.table.content.answer);
        match has_main {
            true => {
                c::header(file, c_main::INCLUDES, &self_test)
                    + &c_main::write(file.name, self.about)
            }
            false => c::header(file, c::INCLUDES, &self_test),
        }
    }

    fn heading(&self, origin: &str) -> String {
        let About { marked, syntax, .. } = self.about;
        let size = match &self.layout.look_up.data[..] {
            [] => "No table".into(),
            bytes => {
                format!("Table: {} bytes, CRC-32 {:08x}", text::number(bytes.len()), crc32(bytes))
            }
        };
        let mut heading = format!(
            "{origin}\n{size}. Free to use under the MIT licence.\n\n\
             The cell at row r and column c, both from 0, is bit 4r + c of a 16-bit mask.\n\
             Index: `{marked}`, with a bit set for each '{}'.\n",
            char::from(syntax.marked),
        );
        if syntax.sized {
            heading += "A smaller grid sits top left, with the bits of its missing cells set.\n";
        }
        heading + &format!("Result: {}.", self.table.content.gives)
    }
}
