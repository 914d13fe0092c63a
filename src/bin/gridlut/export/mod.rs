//! Describes a puzzle's table to the emitters in `pack`.

mod c_main;
mod c_self_test;
mod expressions;

pub use c_self_test::crc32;

use crate::pack::Storage;
use crate::pack::internals::{File, Function, Heading, Signature, Style};
use crate::puzzle::{About, BuiltIn};
use crate::{error::Error, text};
use expressions::Checked;
use std::slice;

pub struct Export<'a> {
    about: &'a About,
    table: &'a BuiltIn,
    checked: Checked,
}

impl<'a> Export<'a> {
    /// Prepares the export of `table`. Fails unless its expression gives the library's answer at
    /// every index.
    pub fn new(about: &'a About, table: &'a BuiltIn) -> Result<Self, Error> {
        let damaged = |why| Error::Other(format!("this binary's table is damaged: {why}"));
        Ok(Self { about, table, checked: expressions::of(table).map_err(damaged)? })
    }

    /// The exported file, whose heading records `command`. C gets a self-test, or with `has_main` a
    /// program in the judge's format.
    pub fn file(&'a self, name: &'a str, command: &'a str, has_main: bool) -> File<'a> {
        let Checked { look_up, results, description } = &self.checked;
        let index = self.about.marked;
        let signature = Signature {
            parameters: slice::from_ref(&self.about.marked),
            index: None,
            result: None,
            results: *results,
            declared: None,
        };
        let summary =
            format!("Looks up {}. {description}", self.table.content.gives).trim_end().into();
        let function = Function {
            range_error: Some(format!("{index} must be a 16-bit mask")),
            c: Style {
                storage: Storage::Macros,
                has_an_inline_macro: true,
                too_large: Some("export it with --layout compact"),
                includes_of_a_program: has_main.then_some(c_main::INCLUDES),
                ..Style::default()
            },
            ..Function::new(look_up, name, signature, summary)
        };
        let appendix = match has_main {
            true => c_main::write(name, self.about),
            false => c_self_test::write(&function, self.table.content.answer),
        };
        let heading = Heading { command: Some(command), notes: self.notes() };
        File { appendix, ..File::new(heading, function) }
    }

    fn notes(&self) -> String {
        let About { marked, syntax, .. } = self.about;
        let size = match &c_self_test::bytes(&self.checked.look_up)[..] {
            [] => "No table".into(),
            bytes => {
                format!("Table: {} bytes, CRC-32 {:08x}", text::number(bytes.len()), crc32(bytes))
            }
        };
        let mut notes = format!(
            "{size}. Free to use under the MIT licence.\n\n\
             The cell at row r and column c, both from 0, is bit 4r + c of a 16-bit mask.\n\
             Index: `{marked}`, with a bit set for each '{}'.",
            char::from(syntax.marked),
        );
        if syntax.sized {
            notes += "\nA smaller grid sits top left, with the bits of its missing cells set.";
        }
        notes
    }
}
