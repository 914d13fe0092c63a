//! Writes a [`Packed`] look-up as a file.

use super::emit::{File, Function, Heading, Role, Signature, c, quoted};
use super::ir::{LookUp, Range};
use super::names::Names;
use super::result_type::Spelling;
use super::{Absent, Error, ErrorKind, Format, Packed, namespace};
use alloc::{format, string::String, vec::Vec};

/// The file that [`Packed::write`] is to write.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Output<'a> {
    pub(super) format: Format,
    pub(super) name: &'a str,
    pub(super) function_names: Option<&'a [&'a str]>,
    source: Option<&'a str>,
    command: Option<&'a str>,
    is_external: bool,
    header: Option<&'a str>,
    is_const: bool,
}

/// A look-up that is to be written.
pub(super) struct Named<'a> {
    pub packed: &'a Packed,
    pub name: String,
    /// What the look-up's comment calls its table.
    pub subject: String,
}

impl<'a> Output<'a> {
    /// A file in `format`, whose look-up has this `name`.
    pub const fn new(format: Format, name: &'a str) -> Self {
        Self {
            format,
            name,
            function_names: None,
            source: None,
            command: None,
            is_external: false,
            header: None,
            is_const: true,
        }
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
    /// [`Packed::c_declaration`] gives the header for its callers. Both files are C89.
    pub const fn external(self) -> Self {
        Self { is_external: true, ..self }
    }

    /// Makes C's function [external](Self::external), and has its file include that header by this
    /// `path`. An enumeration is then defined in the header alone.
    pub const fn header(self, path: &'a str) -> Self {
        Self { header: Some(path), ..self.external() }
    }

    /// Writes Rust's functions without `const`, so that they build with Rust 1.45.
    pub const fn without_const(self) -> Self {
        Self { is_const: false, ..self }
    }

    /// Gives the function for each column of [records](super::PackedRecords) a name of its own.
    pub const fn function_names(self, names: &'a [&'a str]) -> Self {
        Self { function_names: Some(names), ..self }
    }

    /// What a comment calls the user's table.
    pub(super) fn subject(self) -> String {
        let is_plain = |name: &&str| {
            name.len() < 50 && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        };
        self.source.filter(is_plain).map_or("the table".into(), |name| format!("`{name}`"))
    }

    /// The file for `look_ups`, with any first stage that they share. It fails if they cannot be written so.
    pub(super) fn file(self, look_ups: Vec<Named<'a>>) -> Result<File<'a>, Error> {
        self.format.validate_name(self.name)?;
        look_ups.iter().try_for_each(|it| it.packed.validate_language(self.format))?;
        if let Some(path) = self.header.filter(|path| !c::can_include(path)) {
            let message = format!("C cannot include a header whose path is {path:?}");
            return Err(Error::new(ErrorKind::InvalidName, message));
        }
        let mut names: Vec<String> = look_ups.iter().map(|it| it.name.clone()).collect();
        let stage_name = namespace::unused(&format!("{}_row", self.name), &names);
        let stage = look_ups.iter().find_map(|it| it.packed.first_stage(&stage_name, self));
        let mut functions: Vec<Function> = stage.into_iter().collect();
        functions.extend(look_ups.iter().map(|it| it.function(&stage_name, self)));

        names = functions.iter().map(|function| function.name.clone()).collect();
        for (function, prefix) in functions.iter_mut().zip(namespace::prefixes(&names)) {
            (function.prefix, function.names_in_the_file) = (prefix, names.clone());
        }
        let heading = Heading { command: self.command, notes: String::new() };
        Ok(File { heading, functions, element: None, appendix: String::new() })
    }
}

impl<'a> Named<'a> {
    fn function(&self, stage_name: &str, output: Output<'a>) -> Function<'a> {
        let Packed { look_up, result, index_type, names, .. } = self.packed;
        let (chosen, declared) = match result.spelling(output.format) {
            Spelling::Narrowest => (None, None),
            Spelling::Chosen(chosen) => (Some(chosen), None),
            Spelling::Declared(name) => (None, Some(name)),
        };
        let signature = Signature {
            parameters: if look_up.shape.columns.is_some() {
                &["row", "column"]
            } else {
                &["index"]
            },
            index: *index_type,
            result: chosen,
            results: result.range,
            declared,
        };
        let summary = self.packed.summary(&self.subject);
        Function {
            role: look_up
                .first_stage
                .as_ref()
                .map_or(Role::Whole, |_| Role::SecondStage(stage_name.into())),
            names: names.as_ref(),
            ..self
                .packed
                .in_its_style(Function::new(look_up, &self.name, signature, summary), output)
        }
    }
}

impl Packed {
    /// The look-up as a C header.
    ///
    /// # Errors
    ///
    /// Here and in each other language, if `name` cannot name a function.
    pub fn c(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::C, name))
    }

    /// The look-up as a `const fn` and its arrays, for `include!` or as a module. It needs only
    /// `core`.
    pub fn rust(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::Rust, name))
    }

    /// The look-up as a module for CPython and MicroPython.
    pub fn python(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::Python, name))
    }

    /// The look-up as a Verilog-2005 module, whose answer follows its index by one clock.
    pub fn verilog(&self, name: &str) -> Result<String, Error> {
        self.write(Output::new(Format::Verilog, name))
    }

    /// The look-up as a file in any of the languages, with more say in what the file holds.
    pub fn write(&self, output: Output) -> Result<String, Error> {
        Ok(self.file(output)?.write(output.format))
    }

    /// A header that declares an [external](Output::external) look-up, for C and C++.
    pub fn c_declaration(&self, output: Output) -> Result<String, Error> {
        Ok(c::declaration(&self.file(Output { format: Format::C, ..output })?))
    }

    /// Why the look-up's name, though it is valid, will trouble some of the language's tools.
    #[must_use]
    pub fn clash(&self, output: Output) -> Option<&'static str> {
        self.file(output).ok()?.clash(output.format)
    }

    fn file<'a>(&'a self, output: Output<'a>) -> Result<File<'a>, Error> {
        output.file(
            [Named { packed: self, name: output.name.into(), subject: output.subject() }].into(),
        )
    }

    fn validate_language(&self, format: Format) -> Result<(), Error> {
        match self.names.as_ref().and_then(|names| names.code.as_ref()) {
            Some(code) if code.format != format => {
                let name = code.format.name();
                Err(Error::of_an_option(format!(
                    "the values are names in {name}, so only {name} can give them"
                )))
            }
            _ => Ok(()),
        }
    }

    /// The function that gives this look-up its row, if it has one.
    fn first_stage<'a>(&'a self, name: &str, output: Output<'a>) -> Option<Function<'a>> {
        let stage: &LookUp = self.look_up.first_stage.as_deref()?;
        let signature = Signature {
            parameters: &["index"],
            index: self.index_type,
            result: None,
            results: Range::of([0, self.look_up.shape.len - 1]),
            declared: None,
        };
        let summary = "The number of the row that holds the values for `index`.".into();
        let function = self.in_its_style(Function::new(stage, name, signature, summary), output);
        Some(Function { role: Role::FirstStage, ..function })
    }

    /// `function` in the dialect that the options and the `output` ask for.
    fn in_its_style<'a>(&self, function: Function<'a>, output: Output<'a>) -> Function<'a> {
        let c = c::Style {
            file_name: Some(output.name),
            storage: self.options.storage_or_default(),
            prefers_unsigned: self.options.target.description().prefers_unsigned,
            is_external: output.is_external,
            header: output.header,
            ..c::Style::default()
        };
        Function { c, is_const: output.is_const, ..function }
    }

    /// The default's name, as it can stand in a comment.
    fn name_of_the_default(&self, names: &Names) -> String {
        let name = quoted(&names.texts[self.look_up.default() as usize]);
        let name = name.trim_matches('"');
        // A colon does harm only in Python, and names from source code never go there.
        if names.code.is_some() { name.replace("\\x3a", ":") } else { name.into() }
    }

    /// The function's comment, which calls its values `table`.
    fn summary(&self, table: &str) -> String {
        let shape = self.look_up.index_shape();
        let (entry, others) = match shape.ends()[..] {
            [rows, columns] => (
                format!("The entry at `row` and `column` of {table}"),
                format!("Outside its {rows} rows and {columns} columns, the result is"),
            ),
            _ if self.has_keys => {
                (format!("The value for `index` in {table}"), "An index that has none gives".into())
            }
            _ => (
                format!("Entry `index` of {table}"),
                format!("An index past {} gives", shape.len - 1),
            ),
        };
        let mut summary = match (self.max_error(), self.mean_error()) {
            (0, _) => format!("{entry}, exactly."),
            (worst, mean) => format!("{entry}. Error: {worst} at worst, and {mean:.3} on average."),
        };
        if self.has_keys || !shape.fills(self.index_type) {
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
