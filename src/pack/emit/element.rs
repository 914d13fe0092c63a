//! The struct or tuple that the columns of some records come from.

use super::{Format, Function};
use alloc::{string::String, vec::Vec};

/// The struct or tuple whose fields are the columns of some [`Records`](crate::pack::Records), in order.
///
/// The generated file does not define the type. The user's compiler matches the fields to it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Element {
    pub(in crate::pack) format: Format,
    pub(in crate::pack) type_name: String,
    pub(in crate::pack) fields: Fields,
    pub(super) constructor: Option<String>,
    pub(super) key: Option<Key>,
}

/// How generated code fills in the fields of an [`Element`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fields {
    /// The values are listed in order, as in C's `{1, 2}`, and in Rust's `(1, 2)` or `Point(1, 2)`.
    InOrder,
    /// Each value follows its field's name, as in C's `{.x = 1, .y = 2}`, and in Rust's
    /// `Point { x: 1, y: 2 }`.
    ByName,
    /// Each field is assigned, as in C's `element.x = 1;`, which also suits C89 and C++. Every
    /// field must be among the columns, and none may be `const`. In Rust, this is the same as
    /// [`Fields::ByName`].
    Assigned,
}

/// The field that holds an element's own index.
#[derive(Clone, Debug)]
pub struct Key {
    place: usize,
    name: String,
    type_name: Option<String>,
}

impl Element {
    /// An element of the type that C or Rust spells as `type_name`, such as `struct point` or `(u8, bool)`.
    pub fn new(format: Format, type_name: &str, fields: Fields) -> Self {
        Self { format, type_name: type_name.into(), fields, constructor: None, key: None }
    }

    /// Sets the name before the brackets in Rust, such as `Point`. Only a tuple has none.
    pub fn constructor(self, name: &str) -> Self {
        Self { constructor: Some(name.into()), ..self }
    }

    /// Adds a field that holds the index, before the column at `place`. Its type need not be known.
    pub fn key(self, place: usize, name: &str, type_name: Option<&str>) -> Self {
        let key = Key { place, name: name.into(), type_name: type_name.map(String::from) };
        Self { key: Some(key), ..self }
    }
}

/// The function that returns a whole element.
pub struct ElementFunction<'a> {
    pub name: &'a str,
    pub summary: String,
    pub element: &'a Element,
    /// What is known of the field for each of the file's public functions.
    pub fields: &'a [Field],
}

/// The field that a column comes from.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    /// Whether the field's function is known to return the field's own type.
    pub has_its_type: bool,
    /// The width of the field, if it is an unsigned bit-field.
    pub bits: Option<u32>,
}

/// Where a field's value comes from.
pub enum Source<'a> {
    Call(&'a Function<'a>, &'a Field),
    /// The index itself, with the field's type if that is known.
    Index(Option<&'a str>),
}

impl<'a> ElementFunction<'a> {
    /// The name and the source of each field, in the element's order. `functions` are those of the columns.
    pub(super) fn sources(
        &'a self,
        functions: impl Iterator<Item = &'a Function<'a>>,
    ) -> Vec<(&'a str, Source<'a>)> {
        let call =
            |(function, field): (_, &'a Field)| (&*field.name, Source::Call(function, field));
        let mut sources: Vec<_> = functions.zip(self.fields).map(call).collect();
        if let Some(Key { place, name, type_name }) = &self.element.key {
            sources.insert(sources.len().min(*place), (name, Source::Index(type_name.as_deref())));
        }
        sources
    }
}
