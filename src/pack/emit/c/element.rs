//! The C function that returns a whole struct.

use super::function::define;
use crate::pack::emit::element::Source;
use crate::pack::emit::text::indent;
use crate::pack::emit::{ElementFunction, Field, Fields, File};
use crate::pack::ir::mask;
use alloc::{format, string::String};

/// The macro that lets a C89 file use an initialiser. Where the fields cannot be assigned, nothing
/// in C89 can fill them in.
const EXTENSION: &str = "\
/* C89 takes only constants in these braces. */
#if defined(__GNUC__)
__extension__
#endif
";

pub fn signature(file: &File, function: &ElementFunction) -> String {
    format!(
        "{} {}({})",
        function.element.type_name,
        function.name,
        file.last_function().c_parameters()
    )
}

pub fn definition(file: &File, function: &ElementFunction) -> String {
    let (type_name, fields) = (&function.element.type_name, function.element.fields);
    let line = |(name, source)| match fields {
        Fields::Assigned => format!("element.{name} = {};\n", value(source)),
        Fields::ByName => format!(".{name} = {},\n", value(source)),
        Fields::InOrder => format!("{},\n", value(source)),
    };
    let lines: String = function.sources(file.public_functions()).into_iter().map(line).collect();
    let extension = if file.last_function().c.is_external { EXTENSION } else { "" };
    let filled = match fields {
        Fields::Assigned => format!("{type_name} element;\n{lines}"),
        _ => format!("{extension}const {type_name} element = {{\n{}}};\n", indent(&lines)),
    };
    let body = filled + "return element;\n";
    define(file.last_function(), &function.summary, &signature(file, function), &body)
}

fn value(source: Source) -> String {
    match source {
        // The mask changes no value. It shows the compiler that the value fits.
        Source::Call(function, &Field { bits: Some(bits @ ..32), .. }) => {
            format!("{}(index) & {:#x}", function.name, mask(bits))
        }
        Source::Call(function, _) => format!("{}(index)", function.name),
        Source::Index(Some(type_name)) => format!("({type_name})index"),
        Source::Index(None) => "index".into(),
    }
}
