//! Values with names in C: an enumeration, or the source's own expressions in an array.

use super::{File, Storage, comment, words};
use crate::pack::emit::identifiers::{distinct, quoted, upper_snake_case};
use crate::pack::{ir::Array, names::Names};
use alloc::{format, string::String, vec::Vec};

impl File<'_> {
    pub(super) fn c_type_of(&self, names: &Names) -> String {
        names.code.as_ref().map_or(format!("enum {}_value", self.name), |it| it.name.clone())
    }

    fn enumerators(&self, names: &Names) -> Vec<String> {
        let (prefix, arrays) = (self.name.to_uppercase(), self.look_up.arrays());
        let is_taken = |identifier: &str| {
            let is_a_macro = identifier
                .strip_prefix(&prefix)
                .is_some_and(|it| ["_READ", "_PLACEMENT"].contains(&it));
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
        for (identifier, text) in self.enumerators(names).iter().zip(&names.texts) {
            members += &format!("    {identifier}, /* {} */\n", quoted(text));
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

    /// In flash, it comes with the function that reads it.
    pub(super) fn c_array_of_expressions(
        &self,
        part: &str,
        element: &str,
        len: usize,
        elements: &str,
    ) -> String {
        let (name, is_in_flash) =
            (format!("{}_{part}", self.name), self.c.storage == Storage::Progmem);
        let constant = match element.ends_with('*') {
            true => format!("{element}const"),
            false => format!("const {element}"),
        };
        let placement = if is_in_flash { " PROGMEM" } else { "" };
        let array = format!("static {constant} {name}[{len}]{placement} = {{\n{elements}}};\n\n");
        if is_in_flash { array + &reader(&name, element) } else { array }
    }

    /// An element of such an array.
    pub(super) fn c_read_expression(&self, part: &str, at: &str) -> String {
        match self.c.storage {
            Storage::Progmem => format!("{}_{part}_at((unsigned)({at}))", self.name),
            _ => format!("{}_{part}[{at}]", self.name),
        }
    }

    /// As [`File::as_expressions`]. The two macros place only bytes, so with those it keeps its numbers.
    pub(super) fn c_as_expressions(&self, array: &Array) -> Option<(&str, String)> {
        self.as_expressions(array).filter(|_| self.c.storage != Storage::Macros)
    }

    /// The value whose number is `code`.
    pub(super) fn c_named(&self, names: &Names, code: &str) -> String {
        match names.code {
            None => format!("({})({code})", self.c_type_of(names)),
            Some(_) => self.c_read_expression("names", code),
        }
    }

    pub(super) fn c_name_of(&self, names: &Names, number: i128) -> String {
        match names.code {
            None => self.enumerators(names).swap_remove(number as usize),
            Some(_) if (number as usize) < names.stored => {
                self.c_named(names, &format!("{number}"))
            }
            Some(_) => names.texts[number as usize].clone(),
        }
    }
}

/// Only the compiler knows how wide the type is, so it is copied.
fn reader(array: &str, element: &str) -> String {
    format!(
        "static inline {element} {array}_at(unsigned at) {{
    {element} value;
#if defined(__AVR_HAVE_ELPM__)
    memcpy_PF(&value, __extension__ pgm_get_far_address({array}) + sizeof value * at, sizeof value);
#else
    memcpy_P(&value, &{array}[at], sizeof value);
#endif
    return value;
}}

"
    )
}
