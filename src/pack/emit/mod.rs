//! Writes look-ups as one self-contained file. A language knows no layout and no puzzle.

pub mod c;
mod element;
mod file;
mod function;
pub mod identifiers;
mod program;
mod python;
mod rust;
mod text;
mod verilog;

pub use c::Storage;
pub use element::{Element, ElementFunction, Field, Fields};
pub use file::{File, Heading};
pub use function::{Function, Role, Signature};
pub use identifiers::quoted;

use super::{Error, ErrorKind};
use alloc::{format, string::String, vec::Vec};
use core::str::FromStr;

/// A language that a look-up can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// C99, and C++11.
    C,
    /// Rust that needs only `core`.
    Rust,
    /// Python, for CPython and MicroPython.
    Python,
    /// Verilog-2005.
    Verilog,
}

struct Language {
    name: &'static str,
    /// The extensions of the language's files, with spaces between them.
    extensions: &'static str,
    write: fn(&File) -> String,
    /// Whether the language reserves an identifier that is otherwise well formed.
    is_reserved: fn(&str) -> bool,
    /// Why a function's name, though it is allowed, will trouble some of the language's tools.
    clash: fn(&Function) -> Option<&'static str>,
    /// The identifiers that a function's enumeration adds to the file.
    enumeration: fn(&Function) -> Vec<String>,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::C, Self::Rust, Self::Python, Self::Verilog];

    /// The language's name in lower case, which [`str::parse`] takes back.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.language().name
    }

    /// The format of a file whose name has this `extension`, such as `rs`.
    #[must_use]
    pub fn of_extension(extension: &str) -> Option<Self> {
        let extension = extension.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|it| is_among(it.language().extensions, &extension))
    }

    /// Checks a name before any time is spent on a search.
    ///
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

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|it| it.name() == name);
        found.ok_or_else(|| Error::of_an_option(format!("no format is named {name:?}")))
    }
}

pub fn is_an_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}
