//! The Rust function that returns a whole struct or tuple.

use super::{Definition, PRIVATE_TYPE, character};
use crate::pack::emit::element::Source;
use crate::pack::emit::text::indent;
use crate::pack::emit::{Element, ElementFunction, Fields, File};
use crate::pack::ir::Type;
use alloc::{format, string::String, vec};

/// The lints that clippy may raise at a cast to a field's type, which is not known here.
const CASTS: [&str; 2] = [
    "trivial_numeric_casts, clippy::cast_lossless, clippy::cast_possible_truncation",
    "clippy::cast_possible_wrap, clippy::cast_sign_loss",
];

pub fn definition(file: &File, function: &ElementFunction) -> String {
    let Element { type_name, fields, constructor, .. } = function.element;
    let model = file.last_function();
    let line = |(name, source)| match (fields, value(source, model.index_type())) {
        (Fields::InOrder, value) => format!("{value},\n"),
        // Clippy objects to `index: index`.
        (_, value) if value == name => format!("{name},\n"),
        (_, value) => format!("{name}: {value},\n"),
    };
    let lines = indent(
        &function.sources(file.public_functions()).into_iter().map(line).collect::<String>(),
    );
    let body = match fields {
        Fields::InOrder => format!("{}(\n{lines})", constructor.as_deref().unwrap_or_default()),
        _ => format!("{} {{\n{lines}}}", constructor.as_ref().unwrap_or(type_name)),
    };
    let mut allowed = vec![PRIVATE_TYPE];
    allowed.extend(CASTS.into_iter().filter(|_| body.contains(" as ")));
    let (name, summary) = (function.name, &*function.summary);
    Definition { name, summary, result: type_name, body: &body, allowed }.like(model)
}

fn value(source: Source, index_type: Type) -> String {
    match source {
        Source::Call(function, field) => {
            let is_an_integer = !matches!(function.result_type(), Type::Bool | Type::Char);
            let cast = if is_an_integer && !field.has_its_type { " as _" } else { "" };
            format!("{}(index){cast}", function.name)
        }
        Source::Index(Some(type_name)) if type_name == index_type.name() => "index".into(),
        Source::Index(Some("char")) if index_type == Type::U32 => character("index"),
        Source::Index(Some("char")) => character("index as u32"),
        Source::Index(_) => "index as _".into(),
    }
}
