//! One look-up of a generated file, and how it is called, in any language.

use super::{c, text};
use crate::pack::ir::{Array, LookUp, Range, Type};
use crate::pack::names::Names;
use alloc::{string::String, vec, vec::Vec};

/// The local that holds the first stage's result.
pub const ROW: &str = "row";

/// One look-up, with its arrays.
pub struct Function<'a> {
    pub look_up: &'a LookUp,
    pub name: String,
    /// What the names of the function's arrays and helpers start with.
    pub prefix: String,
    /// The names of all look-ups in the file, any of which may hide one of Python's own functions.
    pub names_in_the_file: Vec<String>,
    pub role: Role,
    pub signature: Signature<'a>,
    /// The function's comment.
    pub summary: String,
    /// What the results stand for, if they are not numbers.
    pub names: Option<&'a Names>,
    /// The message of the `ValueError` that Python raises for an index out of range. With none, Python
    /// returns the default, as the other languages do.
    pub range_error: Option<String>,
    /// Whether Rust's functions are `const fn`.
    pub is_const: bool,
    pub c: c::Style<'a>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Role {
    /// The function tests its index, and looks it up.
    Whole,
    /// The function turns an index into the number of a row, for others in its file.
    FirstStage,
    /// The function looks up the row that the first stage of this name gives.
    SecondStage(String),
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

impl<'a> Function<'a> {
    /// A function that is alone in its file, and gives numbers.
    pub fn new(look_up: &'a LookUp, name: &str, signature: Signature<'a>, summary: String) -> Self {
        Self {
            look_up,
            name: name.into(),
            prefix: name.into(),
            names_in_the_file: vec![name.into()],
            role: Role::Whole,
            signature,
            summary,
            names: None,
            range_error: None,
            is_const: true,
            c: c::Style::default(),
        }
    }

    /// The name of the function that this one calls for its row.
    pub(super) fn first_stage(&self) -> Option<&str> {
        if let Role::SecondStage(name) = &self.role { Some(name) } else { None }
    }

    /// The names by which the graph knows its inputs: the parameters, or the first stage's result.
    pub(super) fn inputs(&self) -> &'a [&'a str] {
        if self.first_stage().is_some() { &[ROW] } else { self.signature.parameters }
    }

    /// Each parameter that this function tests, with the first value that is out of range.
    pub(super) fn limits(&self) -> impl Iterator<Item = (&'a str, i128)> {
        let tested = if self.first_stage().is_some() { &[] } else { self.signature.parameters };
        tested.iter().copied().zip(self.look_up.shape.limits())
    }

    /// The type and the list of values for `array`, if it is the hot array and the values are
    /// source code. It then holds those expressions in place of their numbers, which would need a
    /// second load.
    pub(super) fn as_expressions(&self, array: &Array) -> Option<(&str, String)> {
        let names = self.names.filter(|_| self.look_up.hot.as_deref() == Some(array))?;
        let texts = array.elements.iter().map(|&number| names.texts[number as usize].clone());
        Some((&names.code.as_ref()?.name, text::list(&texts.collect::<Vec<_>>())))
    }

    /// The type of the parameters.
    pub(super) fn index_type(&self) -> Type {
        self.signature.index.unwrap_or(Type::for_indices(&self.look_up.index_shape().ends()))
    }

    /// The type in which the graph's [inputs](Self::inputs) arrive.
    pub(super) fn input_type(&self) -> Type {
        if self.first_stage().is_some() { self.narrowest_input_type() } else { self.index_type() }
    }

    /// The narrowest type that holds an input once it has passed its test. Using it spares a small
    /// processor work.
    pub(super) fn narrowest_input_type(&self) -> Type {
        Type::for_indices(&self.look_up.shape.limits())
    }

    pub(super) fn result_type(&self) -> Type {
        self.signature.result.unwrap_or(Type::narrowest(self.signature.results))
    }
}
