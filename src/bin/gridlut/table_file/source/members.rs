//! What is known of the members of a struct or a tuple.

use super::super::element::{Element, Kind};
use super::declaration::Declared;
use crate::{diagnostic::Diagnostic, text};
use std::rc::Rc;

/// What is known of a struct's members. Unless they are known, a row's cells have numbers and
/// designators, but no names or types.
#[derive(Clone, PartialEq)]
pub enum Members<'a> {
    Known(Rc<[Member<'a>]>),
    /// The definition has this token, which may change what a row's cells mean.
    NotUnderstood(&'a str),
    /// The definition is in another file.
    Elsewhere,
}

#[derive(PartialEq)]
pub struct Member<'a> {
    /// The member's name. It is empty in a tuple.
    pub name: &'a str,
    pub element: Element,
    pub shape: Shape,
    /// Whether the member is `const`, so that in C only an initialiser can give it a value.
    pub is_constant: bool,
}

/// How many cells of a row a member may take in C, where inner braces can be left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// The member takes one cell.
    Scalar,
    /// The member is an array, a struct or a union. It takes one cell only if that cell is in
    /// braces.
    Aggregate,
    /// The member is an array of characters. It takes one cell if that cell is in braces, or is a
    /// string.
    Text,
    /// The member's type is from another file, and is most likely a scalar.
    Unknown,
}

impl<'a> Member<'a> {
    pub fn new(name: &'a str, declared: Declared<'a>) -> Self {
        let Declared { element, dimensions, .. } = declared;
        let shape = match (dimensions.len(), element.kind) {
            (0, Kind::Record) => Shape::Aggregate,
            (0, Kind::Unknown) => Shape::Unknown,
            (0, _) => Shape::Scalar,
            (1, _) if element.is_a_byte() => Shape::Text,
            _ => Shape::Aggregate,
        };
        // An array member has no single value.
        let element =
            if dimensions.is_empty() { element } else { Element::new(name, Kind::Record) };
        Self { name, element, shape, is_constant: false }
    }
}

impl<'a> Members<'a> {
    pub fn known(&self) -> Option<&[Member<'a>]> {
        if let Self::Known(members) = self { Some(members) } else { None }
    }

    /// A refusal at the token that was not understood, if there is one. Its message ends in
    /// `consequence`.
    pub fn blame(&self, consequence: &str) -> Option<Diagnostic<'a>> {
        let &Self::NotUnderstood(token) = self else { return None };
        let cause =
            format!("{} is not understood in a struct, so {consequence}", text::quote(token));
        Some(Diagnostic::new(token, cause))
    }
}
