//! Values with names in Rust: an enumeration, or the source's own expressions in an array.

use super::keyword;
use crate::pack::emit::Function;
use crate::pack::emit::identifiers::{camel_case, distinct, quoted};
use crate::pack::names::Names;
use alloc::{format, string::String, vec::Vec};

pub fn type_of(function: &Function, names: &Names) -> String {
    match (&names.code, camel_case(&function.name)) {
        (Some(element), _) => element.name.clone(),
        (None, name) if name == "Self" => "SelfValue".into(),
        (None, name) => name,
    }
}

/// The name of the enumeration that `function` returns, if the file defines one.
pub fn enumeration(function: &Function) -> Option<String> {
    function.names.filter(|names| names.code.is_none()).map(|names| type_of(function, names))
}

fn variants(names: &Names) -> Vec<String> {
    distinct(&names.texts, camel_case, |identifier| identifier == "Self")
}

fn array_name(function: &Function) -> String {
    format!("{}_NAMES", function.prefix.to_uppercase())
}

/// The enumeration, or the array of expressions, that goes before the function.
pub fn items(function: &Function, names: &Names) -> String {
    let name = type_of(function, names);
    if names.code.is_some() {
        let (array, len, elements) = (array_name(function), names.stored, names.lines());
        return format!("#[rustfmt::skip]\nstatic {array}: [{name}; {len}] = [\n{elements}];\n\n");
    }
    let mut members = String::new();
    for (variant, text) in variants(names).iter().zip(&names.texts) {
        members += &format!("    /// `{}`\n    {variant},\n", quoted(text));
    }
    format!(
        "/// What `{}` gives. Its numbers may change when it is made again.\n\
         #[allow(non_camel_case_types)]\n\
         #[allow(clippy::upper_case_acronyms, clippy::enum_variant_names)]\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\npub enum {name} {{\n{members}}}\n\n",
        function.name
    )
}

/// The expression for the value that has this `number`, as the body writes it.
pub fn constant(names: &Names, number: i128) -> String {
    let unstored = names.texts.get(number as usize).filter(|_| number as usize >= names.stored);
    unstored.cloned().unwrap_or(format!("named({number})"))
}

/// A helper for the body, called `named`, which turns a number into the value that it stands for.
pub fn converter(function: &Function, names: &Names) -> String {
    let name = type_of(function, names);
    let body = match names.code {
        Some(_) => {
            format!(
                "    {0}[if number < {0}.len() {{ number }} else {{ 0 }}]\n",
                array_name(function)
            )
        }
        None if names.texts.len() == 1 => {
            format!("    let _ = number;\n    {name}::{}\n", variants(names)[0])
        }
        None => {
            let (mut arms, last) = (String::new(), names.texts.len() - 1);
            for (number, variant) in variants(names).iter().enumerate() {
                let pattern = if number == last { "_".into() } else { format!("{number}") };
                arms += &format!("        {pattern} => {name}::{variant},\n");
            }
            format!("    match number {{\n{arms}    }}\n")
        }
    };
    format!("#[inline]\n{} named(number: usize) -> {name} {{\n{body}}}\n", keyword(function))
}
