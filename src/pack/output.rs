//! Writes a [`Packed`] look-up as a file.

use super::emit::{File, Heading, Signature, c, quoted};
use super::names::Names;
use super::result_type::Spelling;
use super::{Absent, Error, ErrorKind, Format, Packed};
use alloc::{format, string::String};

/// The file that [`Packed::write`] is to write.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Output<'a> {
    format: Format,
    name: &'a str,
    source: Option<&'a str>,
    command: Option<&'a str>,
    is_external: bool,
    header: Option<&'a str>,
}

impl<'a> Output<'a> {
    /// A file in `format`, whose look-up has this `name`.
    pub const fn new(format: Format, name: &'a str) -> Self {
        Self { format, name, source: None, command: None, is_external: false, header: None }
    }

    /// Names the table's file in the look-up's comment, if the name is a plain one.
    pub const fn source(self, source: &'a str) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Puts into the heading a shell command that makes the file again.
    pub const fn command(self, command: &'a str) -> Self {
        Self { command: Some(command), ..self }
    }

    /// Makes C's function external, so that a program has one copy of it and of its arrays.
    /// [`Packed::c_declaration`] gives the header for its callers.
    pub const fn external(self) -> Self {
        Self { is_external: true, ..self }
    }

    /// Makes C's function [external](Self::external), and has its file include that header by this
    /// `path`. An enumeration is then defined in the header alone.
    pub const fn header(self, path: &'a str) -> Self {
        Self { header: Some(path), ..self.external() }
    }
}

impl Packed {
    /// A C header.
    ///
    /// # Errors
    ///
    /// Here and in each other language, if `name` cannot name a function.
    pub fn c(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::C, name))
    }

    /// A `const fn` and its arrays, for `include!` or as a module. It needs only `core`.
    pub fn rust(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::Rust, name))
    }

    /// A module for CPython and MicroPython.
    pub fn python(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::Python, name))
    }

    /// A Verilog-2005 module whose answer follows its index by one clock.
    pub fn verilog(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::Verilog, name))
    }

    /// Any of those, with more say in what the file holds.
    pub fn write(&self, output: Output) -> Result<String, Error> {
        output.format.validate_name(output.name)?;
        let language = self.names.as_ref().and_then(|names| Some(names.code.as_ref()?.format));
        if let Some(language) = language.filter(|&it| it != output.format) {
            let name = language.name();
            return Err(Error::of_an_option(format!(
                "the values are names in {name}, so only {name} can give them"
            )));
        }
        if let Some(path) = output.header.filter(|path| !c::can_include(path)) {
            let message = format!("C cannot include a header whose path is {path:?}");
            return Err(Error::new(ErrorKind::InvalidName, message));
        }
        Ok(self.file(output).write(output.format))
    }

    /// A header that declares an [external](Output::external) look-up, for C and C++.
    pub fn c_declaration(&self, output: Output) -> Result<String, Error> {
        Format::C.validate_name(output.name)?;
        Ok(c::declaration(&self.file(output)))
    }

    /// Why the look-up's name, though it is valid, will trouble some of the language's tools.
    #[must_use]
    pub fn clash(&self, output: Output) -> Option<&'static str> {
        self.file(output).clash(output.format)
    }

    fn file<'a>(&'a self, output: Output<'a>) -> File<'a> {
        let has_columns = self.look_up.shape.columns.is_some();
        let (result, declared) = match self.result.spelling(output.format) {
            Spelling::Narrowest => (None, None),
            Spelling::Chosen(chosen) => (Some(chosen), None),
            Spelling::Declared(name) => (None, Some(name)),
        };
        File {
            look_up: &self.look_up,
            name: output.name,
            signature: Signature {
                parameters: if has_columns { &["row", "column"] } else { &["index"] },
                index: self.index_type,
                result,
                results: self.result.range,
                declared,
            },
            heading: Heading { command: output.command, notes: String::new() },
            summary: self.summary(output.source),
            names: self.names.as_ref(),
            complaint: None,
            c: c::Style {
                storage: self.options.storage_or_default(),
                prefers_unsigned: self.options.target.description().prefers_unsigned,
                is_external: output.is_external,
                header: output.header,
                ..c::Style::default()
            },
        }
    }

    /// The default's name, as it can stand in a comment.
    fn name_of_the_default(&self, names: &Names) -> String {
        let name = quoted(&names.texts[self.look_up.otherwise.at(0) as usize]);
        let name = name.trim_matches('"');
        // A colon does harm only in Python, and names from source code never go there.
        if names.code.is_some() { name.replace("\\x3a", ":") } else { name.into() }
    }

    /// The function's comment.
    fn summary(&self, source: Option<&str>) -> String {
        let is_plain = |name: &&str| {
            name.len() < 50 && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        };
        let table = source.filter(is_plain).map_or("the table".into(), |name| format!("`{name}`"));
        let (entry, others) = match self.look_up.shape.ends()[..] {
            [rows, columns] => (
                format!("The entry at `row` and `column` of {table}"),
                format!("Outside its {rows} rows and {columns} columns, the result is"),
            ),
            _ if self.has_keys => {
                (format!("The value for `index` in {table}"), "An index that has none gives".into())
            }
            _ => (
                format!("Entry `index` of {table}"),
                format!("An index past {} gives", self.look_up.shape.len - 1),
            ),
        };
        let mut summary = match (self.max_error(), self.mean_error()) {
            (0, _) => format!("{entry}, exactly."),
            (worst, mean) => format!("{entry}. Error: {worst} at worst, and {mean:.3} on average."),
        };
        if self.has_keys || !self.look_up.shape.fills(self.index_type) {
            summary += &match self.absent {
                Absent::Value(0) if self.result.is_bool() => {
                    format!(" {others} false.")
                }
                Absent::Value(value) => match &self.names {
                    Some(names) => format!(" {others} `{}`.", self.name_of_the_default(names)),
                    None => format!(" {others} {value}."),
                },
                Absent::Index => format!(" {others} itself."),
                Absent::Any => format!(" {others} a value that means nothing."),
            };
        }
        summary
    }
}
