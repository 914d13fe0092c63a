//! A module that needs only `core`, and Rust 1.83. Where its functions are not `const`, 1.45 will do.

mod bounds;
mod element;
mod names;
mod writer;

use super::text::{self, comment, indent};
use super::{File, Function, Language, Role, is_among};
use crate::pack::ir::{Array, Int, Type};
use alloc::{format, string::String, vec::Vec};
use writer::Writer;

pub(super) static RUST: Language = Language {
    name: "rust",
    extensions: "rs",
    write,
    is_reserved: |name| is_among(KEYWORDS, name),
    clash: |_| None,
    enumeration: |it| names::enumeration(it).into_iter().collect(),
};

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

const MOST_LINES_FOR_CLIPPY: usize = 100;

/// The lints to allow, so that a public function can return a private type of the user's.
const PRIVATE_TYPE: &str = "unknown_lints, private_interfaces";

fn write(file: &File) -> String {
    let mut items: Vec<String> = file.functions.iter().map(with_its_arrays).collect();
    items.extend(file.element.iter().map(|it| element::definition(file, it)));
    format!("{}\n{}", file.heading.lines("//"), items.join("\n"))
}

/// A function's definition, preceded by the arrays and helpers that it needs.
fn with_its_arrays(function: &Function) -> String {
    let writer = Writer::new(function);
    let body = writer.statements();
    let mut allowed = writer.allowed_lints();
    allowed.extend(function.names.and_then(|names| names.code.as_ref()).map(|_| PRIVATE_TYPE));
    let mut items = function.names.map_or(String::new(), |it| names::items(function, it));
    items.extend(function.look_up.arrays().iter().map(|it| array(function, it)));
    let (name, summary, result) = (&*function.name, &*function.summary, &*result_type(function));
    items + &Definition { name, summary, result, body: &body, allowed }.like(function)
}

struct Definition<'a> {
    name: &'a str,
    summary: &'a str,
    result: &'a str,
    body: &'a str,
    /// The lints that would object to something harmless in the body.
    allowed: Vec<&'static str>,
}

impl Definition<'_> {
    /// The function's text, with the parameters and the visibility of `model`.
    fn like(self, model: &Function) -> String {
        let Self { name, summary, result, body, mut allowed } = self;
        if name.contains(|c: char| c.is_ascii_uppercase()) || name.contains("__") {
            allowed.push("non_snake_case");
        }
        if body.lines().count() > MOST_LINES_FOR_CLIPPY {
            allowed.push("clippy::too_many_lines");
        }
        let allowed: String = allowed.iter().flat_map(|lint| ["#[allow(", lint, ")]\n"]).collect();
        let declare = |name| format!("{name}: {}", model.index_type().name());
        format!(
            "{}{allowed}#[inline]\n#[must_use]\n#[rustfmt::skip]\n{}{} {name}({}) -> {result} {{\n{}}}\n",
            comment("///", summary),
            if model.role == Role::FirstStage { "" } else { "pub " },
            keyword(model),
            model.signature.parameters.iter().map(declare).collect::<Vec<_>>().join(", "),
            indent(body),
        )
    }
}

/// The keywords that start the definition of `function`, and of each helper inside it.
fn keyword(function: &Function) -> &'static str {
    if function.is_const { "const fn" } else { "fn" }
}

/// The expression that turns `code`, a `u32`, into a `char`. It calls no function that could panic.
fn character(code: &str) -> String {
    format!(
        "match core::char::from_u32({code}) {{ Option::Some(it) => it, Option::None => '\\0' }}"
    )
}

fn result_type(function: &Function) -> String {
    match (function.names, function.signature.declared, function.result_type()) {
        (Some(names), ..) => names::type_of(function, names),
        (None, Some(declared), _) => declared.into(),
        (None, None, other @ Type::Other { .. }) => type_name(other.int()),
        (None, None, standard) => standard.name().into(),
    }
}

fn array(function: &Function, array: &Array) -> String {
    let (element, elements) = match function.as_expressions(array) {
        Some((element, elements)) => (element.into(), elements),
        None if holds_results(function, array) => {
            ("bool".into(), text::elements(array, |value| format!("{}", value != 0)))
        }
        None => (type_name(array.element), text::elements(array, decimal)),
    };
    format!(
        "{}#[rustfmt::skip]\nstatic {}: [{element}; {}] = [\n{elements}];\n\n",
        text::packing(array).map_or(String::new(), |packing| comment("///", &packing)),
        name_of(function, array),
        decimal(array.elements.len() as i128),
    )
}

/// Whether `array` is a hot array of `bool` or of expressions, whose elements are returned as they
/// are loaded.
fn holds_results(function: &Function, array: &Array) -> bool {
    let is_hot = function.look_up.hot.as_deref() == Some(array);
    (is_hot && function.result_type() == Type::Bool) || function.as_expressions(array).is_some()
}

fn name_of(function: &Function, array: &Array) -> String {
    format!("{}_{}", function.prefix, array.name).to_uppercase()
}

fn type_name(int: Int) -> String {
    format!("{}{}", if int.is_signed { 'i' } else { 'u' }, int.bits)
}

fn decimal(value: i128) -> String {
    let sign = if value < 0 { "-" } else { "" };
    format!("{sign}{}", grouped(&format!("{}", value.abs()), 3))
}

fn hexadecimal(value: i128) -> String {
    format!("0x{}", grouped(&text::hex_digits(value), 4))
}

fn grouped(digits: &str, group: usize) -> String {
    let mut grouped = String::new();
    for (at, digit) in digits.char_indices() {
        if at > 0 && digits.len() > 4 && (digits.len() - at) % group == 0 {
            grouped.push('_');
        }
        grouped.push(digit);
    }
    grouped
}
