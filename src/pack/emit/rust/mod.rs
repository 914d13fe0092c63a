//! A module that needs only `core`, and Rust 1.83. Without the word `const` on its function, 1.56 will do.

mod bounds;
mod names;
mod writer;

use super::text::{self, comment, indent};
use super::{File, Language, is_among};
use crate::pack::ir::{Array, Int, Type};
use alloc::{format, string::String, vec::Vec};
use writer::Writer;

pub(super) static RUST: Language = Language {
    name: "rust",
    endings: "rs",
    write,
    is_reserved: |name| is_among(KEYWORDS, name),
    clash: |_| None,
};

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

const MOST_LINES_FOR_CLIPPY: usize = 100;

fn write(file: &File) -> String {
    let (name, writer) = (file.name, Writer::new(file));
    let body = indent(&writer.statements());
    let mut allowed = writer.allowed_lints();
    if name.contains(|c: char| c.is_ascii_uppercase()) || name.contains("__") {
        allowed.push("non_snake_case");
    }
    if file.names.is_some_and(|names| names.code.is_some()) {
        allowed.push("unknown_lints, private_interfaces");
    }
    if body.lines().count() > MOST_LINES_FOR_CLIPPY {
        allowed.push("clippy::too_many_lines");
    }
    let allowed: String = allowed.iter().flat_map(|lint| ["#[allow(", lint, ")]\n"]).collect();
    let mut items = file.names.map_or(String::new(), |it| names::items(file, it));
    items.extend(file.look_up.arrays().iter().map(|it| array(file, it)));
    let declare = |(name, _)| format!("{name}: {}", file.index_type().name());
    format!(
        "{}\n{items}{}{allowed}#[inline]\n#[must_use]\n#[rustfmt::skip]\n\
         pub const fn {name}({}) -> {} {{\n{body}}}\n",
        file.heading.lines("//"),
        comment("///", &file.summary),
        file.parameters().map(declare).collect::<Vec<_>>().join(", "),
        result_type(file),
    )
}

fn result_type(file: &File) -> String {
    match (file.names, file.signature.declared, file.result_type()) {
        (Some(names), ..) => names::type_of(file, names),
        (None, Some(declared), _) => declared.into(),
        (None, None, other @ Type::Other { .. }) => type_name(other.int()),
        (None, None, standard) => standard.name().into(),
    }
}

fn array(file: &File, array: &Array) -> String {
    let (element, elements) = match file.as_expressions(array) {
        Some((element, elements)) => (element.into(), elements),
        None if holds_results(file, array) => {
            ("bool".into(), text::elements(array, |value| format!("{}", value != 0)))
        }
        None => (type_name(array.element), text::elements(array, decimal)),
    };
    format!(
        "{}#[rustfmt::skip]\nstatic {}: [{element}; {}] = [\n{elements}];\n\n",
        text::packing(array).map_or(String::new(), |words| comment("///", &words)),
        name_of(file, array),
        decimal(array.elements.len() as i128),
    )
}

/// A hot `bool` or expression is returned as it is loaded, with no conversion.
fn holds_results(file: &File, array: &Array) -> bool {
    let is_hot = file.look_up.hot.as_deref() == Some(array);
    (is_hot && file.result_type() == Type::Bool) || file.as_expressions(array).is_some()
}

fn name_of(file: &File, array: &Array) -> String {
    format!("{}_{}", file.name, array.name).to_uppercase()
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
