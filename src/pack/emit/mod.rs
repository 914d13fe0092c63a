//! Writes a [`LookUp`] as one self-contained file. A language knows no layout and no puzzle.

pub mod c;
mod identifiers;
mod program;
mod python;
mod rust;
mod text;
mod verilog;

pub use c::Storage;
pub use identifiers::quoted;

use super::ir::{Array, LookUp, Range, Type};
use super::names::Names;
use super::{Error, ErrorKind};
use alloc::{format, string::String, vec::Vec};

/// A language that a look-up can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// C99, and C++11.
    C,
    /// With only `core`.
    Rust,
    /// For CPython and MicroPython.
    Python,
    /// Verilog-2005.
    Verilog,
}

struct Language {
    name: &'static str,
    /// Those of its files' names.
    endings: &'static str,
    write: fn(&File) -> String,
    /// Whether a well-formed identifier is nonetheless not for users.
    is_reserved: fn(&str) -> bool,
    /// Why a name that is allowed will trouble some of the language's tools.
    clash: fn(&File) -> Option<&'static str>,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::C, Self::Rust, Self::Python, Self::Verilog];

    /// In lower case.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.language().name
    }

    /// The format of a file whose name has this `extension`, such as `rs`.
    #[must_use]
    pub fn of_extension(extension: &str) -> Option<Self> {
        let extension = extension.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|it| is_among(it.language().endings, &extension))
    }

    /// # Errors
    ///
    /// If `name` cannot name a look-up in this language.
    pub fn validate_name(self, name: &str) -> Result<(), Error> {
        let why = match is_an_identifier(name) {
            true if (self.language().is_reserved)(name) => "it is reserved",
            true => return Ok(()),
            false => "use ASCII letters, digits and _, and no digit first",
        };
        let message = format!("{name:?} is not a valid name in {}: {why}", self.name());
        Err(Error::new(ErrorKind::InvalidName, message))
    }

    fn language(self) -> &'static Language {
        match self {
            Self::C => &c::C,
            Self::Rust => &rust::RUST,
            Self::Python => &python::PYTHON,
            Self::Verilog => &verilog::VERILOG,
        }
    }
}

pub fn is_an_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

/// How a look-up is called. Where no type is chosen, it is the narrowest that will do.
pub struct Signature<'a> {
    /// A name for the index, or one for the row and one for the column.
    pub parameters: &'a [&'a str],
    pub index: Option<Type>,
    pub result: Option<Type>,
    /// What the result's type must hold.
    pub results: Range,
    /// A type of the file's own language, such as C's `int`, to return in place of `result`.
    pub declared: Option<&'a str>,
}

/// The opening comment. It has no date, so builds stay reproducible.
pub struct Heading<'a> {
    /// A shell command that makes the file again.
    pub command: Option<&'a str>,
    /// Any more lines.
    pub notes: String,
}

/// All that goes into a file.
pub struct File<'a> {
    pub look_up: &'a LookUp,
    pub name: &'a str,
    pub signature: Signature<'a>,
    pub heading: Heading<'a>,
    /// The function's comment.
    pub summary: String,
    /// What the results stand for, if they are not numbers.
    pub names: Option<&'a Names>,
    /// What Python raises for an index out of range. With none, it answers as the others do.
    pub complaint: Option<String>,
    pub c: c::Style<'a>,
}

impl<'a> File<'a> {
    pub fn write(&self, format: Format) -> String {
        (format.language().write)(self)
    }

    pub fn clash(&self, format: Format) -> Option<&'static str> {
        (format.language().clash)(self)
    }

    /// Each parameter's name, and the first value that its test turns away.
    fn parameters(&self) -> impl Iterator<Item = (&'a str, i128)> {
        self.signature.parameters.iter().copied().zip(self.look_up.shape.limits())
    }

    /// If `array` is the hot one and the values are source code, their type and the list of its values.
    /// It holds those in place of their numbers, which would need a second load.
    fn as_expressions(&self, array: &Array) -> Option<(&str, String)> {
        let names = self.names.filter(|_| self.look_up.hot.as_deref() == Some(array))?;
        let texts = array.elements.iter().map(|&number| names.texts[number as usize].clone());
        Some((&names.code.as_ref()?.name, text::list(&texts.collect::<Vec<_>>())))
    }

    fn index_type(&self) -> Type {
        self.signature.index.unwrap_or(Type::for_indices(&self.look_up.shape.ends()))
    }

    /// An index that has passed its test is narrowed to this, which spares a small processor work.
    fn narrowest_index_type(&self) -> Type {
        Type::for_indices(&self.look_up.shape.limits())
    }

    fn result_type(&self) -> Type {
        self.signature.result.unwrap_or(Type::narrowest(self.signature.results))
    }
}
