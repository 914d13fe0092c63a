//! What each language's grammar finds: a name, a type, and where the values start.

use super::super::COMPILE_IT;
use super::super::element::{Element, Kind};
use super::super::number::is_name;
use super::members::Members;
use super::quoted::is_bytes;
use crate::tokens::{Language, Tokens, is_quoted};
use crate::{diagnostic::Diagnostic, text};

pub const PRINT_IT: &str = "have the program print the finished table, and pack that";

pub struct Declaration<'a> {
    pub name: &'a str,
    pub declared: Declared<'a>,
    /// The tokens from just before the bracket around the values.
    pub values: Tokens<'a>,
    pub standing: Standing,
    pub mutability: Mutability,
    /// Why the array cannot be read. That matters only if it is the one that is chosen.
    pub fault: Option<Diagnostic<'a>>,
}

/// How likely a declaration is to be the table. Only declarations of the best standing compete with
/// each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The declaration is an array, whether or not its values can be read.
    Array,
    /// The declaration is a struct or a set, or it holds strings or nothing.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mutability {
    Constant,
    /// The array's values cannot change, but its name may be given other values.
    Immutable,
    Mutable,
}

#[derive(Clone, PartialEq)]
pub struct Declared<'a> {
    pub element: Element,
    /// What is known of the element's members, if it is a struct or a tuple.
    pub members: Members<'a>,
    /// The element's type as C spells it, if it has a name. For Rust, the element's own spelling
    /// serves.
    pub type_name: Option<String>,
    /// The array's dimensions, the outermost first. There are none if the type does not say, as in Python.
    pub dimensions: Vec<Dimension<'a>>,
    /// Whether braces may be doubled, as for `std::array`.
    pub has_spare_braces: bool,
    /// Whether the array has `PROGMEM`, or another mark for an AVR's flash.
    pub is_in_flash: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Dimension<'a> {
    /// The length as it is written, which may be empty.
    pub text: &'a str,
    /// The length, if the file settles it.
    pub len: Option<usize>,
}

impl<'a> Declaration<'a> {
    /// A declaration whose values are computed, or come from a macro. It is never read, so it needs
    /// no type.
    pub fn not_written_out(name: &'a str, values: Tokens<'a>, standing: Standing) -> Self {
        let cause = format!("the values of {} are not written out in brackets", text::quote(name));
        Self {
            name,
            declared: Declared::of(Element::untyped()),
            values,
            standing,
            mutability: Mutability::Mutable,
            fault: Some(computed(name, cause)),
        }
    }
}

impl<'a> Declared<'a> {
    pub fn of(element: Element) -> Self {
        Self {
            element,
            members: Members::Elsewhere,
            type_name: None,
            dimensions: Vec::new(),
            has_spare_braces: false,
            is_in_flash: false,
        }
    }

    pub fn named(name: &str, kind: Kind) -> Self {
        Self::of(Element::new(name, kind))
    }

    /// The type of a struct or a tuple with these `members`.
    pub fn record(name: &str, members: Members<'a>) -> Self {
        Self { members, ..Self::named(name, Kind::Record) }
    }

    /// The type of an array whose elements have this type.
    pub fn times(mut self, dimension: Dimension<'a>) -> Self {
        // More than a few dimensions are refused anyway, and a hostile file could pile up millions.
        self.dimensions.truncate(super::DEEPEST);
        self.dimensions.insert(0, dimension);
        self
    }
}

impl Standing {
    /// The standing of a declaration, judged by the first thing that its brackets hold.
    pub fn of(values: &Tokens) -> Self {
        let first = values.clone().find(|token| !matches!(*token, "(" | "[" | "{" | "&"));
        let is_text = |token: &str| match values.language {
            language if is_bytes(token, language) => false,
            Language::Python => is_quoted(token),
            _ => is_quoted(token) && !token.ends_with('\''),
        };
        match first.unwrap_or("]") {
            ")" | "]" | "}" => Self::Other,
            first if is_text(first) => Self::Other,
            _ => Self::Array,
        }
    }
}

/// Moves past a path such as `np.array` or `Box::new`, and returns its last name.
pub fn path<'a>(tokens: &mut Tokens<'a>) -> Option<&'a str> {
    let mut last = None;
    while is_name(tokens.peek()) {
        last = tokens.next();
        if !tokens.eat("::") && !tokens.eat(".") {
            break;
        }
    }
    last
}

pub fn worked_on(at: &str) -> Diagnostic<'_> {
    computed(at, "something is done to the values after their bracket".into())
}

pub fn passed_through(function: &str) -> Diagnostic<'_> {
    computed(
        function,
        format!("the values go through {}, which may change them", text::quote(function)),
    )
}

/// The refusal of values that code works out.
fn computed(at: &str, cause: String) -> Diagnostic<'_> {
    Diagnostic::new(at, cause)
        .remedy(format!("{PRINT_IT}; or, for a constant in C or Rust, {COMPILE_IT}"))
}
