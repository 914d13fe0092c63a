//! Values with names in C: an enumeration, or the source's own expressions in an array.

use super::{Function, Storage, comment, words};
use crate::pack::emit::identifiers::{distinct, quoted, upper_snake_case};
use crate::pack::{ir::Array, names::Names};
use alloc::{format, string::String, vec::Vec};

impl Function<'_> {
    pub(super) fn c_type_of(&self, names: &Names) -> String {
        names.code.as_ref().map_or(format!("enum {}_value", self.name), |it| it.name.clone())
    }

    /// The members of the function's enumeration, if it has one.
    pub(super) fn enumerators(&self) -> Vec<String> {
        let Some(names) = self.names.filter(|names| names.code.is_none()) else {
            return Vec::new();
        };
        let (prefix, arrays) = (self.name.to_uppercase(), self.look_up.arrays());
        let is_taken = |identifier: &str| {
            let is_a_macro = identifier
                .strip_prefix(&self.c_file_name().to_uppercase())
                .is_some_and(|it| ["_READ", "_PLACEMENT", "_PROGMEM", "_JOIN"].contains(&it));
            is_a_macro
                || words::is_a_standard_macro(identifier)
                || arrays.iter().any(|it| self.c_name(it) == identifier)
        };
        distinct(&names.texts, |text| format!("{prefix}_{}", upper_snake_case(text)), is_taken)
    }

    pub(super) fn c_enumeration(&self) -> String {
        let Some(names) = self.names.filter(|names| names.code.is_none()) else {
            return String::new();
        };
        let mut members = String::new();
        for (number, (identifier, text)) in self.enumerators().iter().zip(&names.texts).enumerate()
        {
            // C89 allows no comma after the last enumerator.
            let comma = if number + 1 < names.texts.len() { "," } else { "" };
            members += &format!("    {identifier}{comma} /* {} */\n", quoted(text));
        }
        let summary = comment(&format!(
            "What `{}` gives. Its numbers may change when it is made again.",
            self.name
        ));
        format!("{summary}{} {{\n{members}}};\n\n", self.c_type_of(names))
    }

    pub(super) fn c_expressions(&self) -> String {
        let Some(names @ Names { code: Some(element), .. }) = self.names else {
            return String::new();
        };
        self.c_array_of_expressions("names", &element.name, names.stored, &names.lines())
    }

    /// An array of `len` expressions of the type `element`. An array in flash comes with a function
    /// that reads it.
    pub(super) fn c_array_of_expressions(
        &self,
        part: &str,
        element: &str,
        len: usize,
        elements: &str,
    ) -> String {
        let name = format!("{}_{part}", self.prefix);
        if self.c.storage != Storage::Progmem {
            let constant = match element.ends_with('*') {
                true => format!("{element}const"),
                false => format!("const {element}"),
            };
            return format!("static {constant} {name}[{len}] = {{\n{elements}}};\n\n");
        }
        let (linkage, macros) = (self.c_linkage(), self.macro_prefix());
        format!(
            "/* Only the compiler knows how wide these are, so they are read a byte at a time. */
static const union {{
    {element} values[{len}];
    uint8_t bytes[{len} * sizeof({element})];
}} {name} {macros}_PROGMEM = {{{{
{elements}}}}};

{linkage} {element} {name}_at(unsigned at) {{
    {element} value;
    unsigned n;
    for (n = 0; n < sizeof value; n++) {{
        ((uint8_t *)&value)[n] = {macros}_READ(byte, {name}.bytes, sizeof value * at + n);
    }}
    return value;
}}

"
        )
    }

    /// The element `at` of the array of expressions that is named after `part`.
    pub(super) fn c_read_expression(&self, part: &str, at: &str) -> String {
        match self.c.storage {
            Storage::Progmem => format!("{}_{part}_at((unsigned)({at}))", self.prefix),
            _ => format!("{}_{part}[{at}]", self.prefix),
        }
    }

    /// The type and the values of `array`, if C writes it as expressions. The user's two macros
    /// place only bytes, so with those the hot array keeps its numbers.
    pub(super) fn c_as_expressions(&self, array: &Array) -> Option<(&str, String)> {
        self.as_expressions(array).filter(|_| self.c.storage != Storage::Macros)
    }

    /// The expression for the named value whose number is `code`.
    pub(super) fn c_named(&self, names: &Names, code: &str) -> String {
        match names.code {
            None => format!("({})({code})", self.c_type_of(names)),
            Some(_) => self.c_read_expression("names", code),
        }
    }

    pub(super) fn c_name_of(&self, names: &Names, number: i128) -> String {
        match names.code {
            None => self.enumerators().swap_remove(number as usize),
            Some(_) if (number as usize) < names.stored => {
                self.c_named(names, &format!("{number}"))
            }
            Some(_) => names.texts[number as usize].clone(),
        }
    }
}
