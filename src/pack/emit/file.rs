//! What goes into a generated file, in any language.

use super::{ElementFunction, Format, Function, Role};
use alloc::{string::String, vec, vec::Vec};

/// A whole generated file.
pub struct File<'a> {
    pub heading: Heading<'a>,
    /// The look-ups, of which there is at least one. A first stage comes before the look-ups that
    /// call it.
    pub functions: Vec<Function<'a>>,
    /// The function that puts a whole struct or tuple together from the others.
    pub element: Option<ElementFunction<'a>>,
    /// C code that goes after the functions.
    pub appendix: String,
}

/// The file's opening comment. It has no date, so builds stay reproducible.
pub struct Heading<'a> {
    /// A shell command that makes the file again.
    pub command: Option<&'a str>,
    /// Further lines of the comment.
    pub notes: String,
}

impl<'a> File<'a> {
    pub fn new(heading: Heading<'a>, function: Function<'a>) -> Self {
        Self { heading, functions: vec![function], element: None, appendix: String::new() }
    }

    pub fn write(&self, format: Format) -> String {
        (format.language().write)(self)
    }

    /// Why the name of some function will trouble the language's tools.
    pub fn clash(&self, format: Format) -> Option<&'static str> {
        self.functions.iter().find_map(format.language().clash)
    }

    /// The identifiers that the file's enumerations define.
    pub fn enumerations(&self, format: Format) -> Vec<String> {
        self.functions.iter().flat_map(format.language().enumeration).collect()
    }

    /// The last look-up, which is never a first stage. A whole element's function copies its parameter
    /// and its linkage, which all public functions of a file share.
    pub(super) fn last_function(&self) -> &Function<'a> {
        &self.functions[self.functions.len() - 1]
    }

    /// The functions that the user calls, which leaves out a first stage.
    pub fn public_functions(&self) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().filter(|function| function.role != Role::FirstStage)
    }
}
