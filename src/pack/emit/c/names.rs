//! Values with names in C: an enumeration, or the source's own expressions in an array.

use super::{File, Storage, comment, words};
use crate::pack::emit::identifiers::{distinct, quoted, upper_snake_case};
use crate::pack::names::Names;
use alloc::{format, string::String, vec::Vec};

impl File<'_> {
    pub(super) fn c_type_of(&self, names: &Names) -> String {
        names.code.as_ref().map_or(format!("enum {}_value", self.name), |(_, name)| name.clone())
    }

    fn enumerators(&self, names: &Names) -> Vec<String> {
        let (prefix, arrays) = (self.name.to_uppercase(), self.look_up.arrays());
        let is_taken = |identifier: &str| {
            let is_a_macro = identifier
                .strip_prefix(&prefix)
                .is_some_and(|it| ["_READ", "_PLACEMENT"].contains(&it));
            is_a_macro
                || words::is_a_limit(identifier)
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
        let Some(Names { texts, code: Some((_, element)), .. }) = self.names else {
            return String::new();
        };
        let (name, is_in_flash) = (self.name, self.c.storage == Storage::Progmem);
        let constant = if element.ends_with('*') {
            format!("{element}const")
        } else {
            format!("const {element}")
        };
        let elements: String = texts.iter().flat_map(|text| ["    ", text, ",\n"]).collect();
        let placement = if is_in_flash { " PROGMEM" } else { "" };
        let array = format!(
            "static {constant} {name}_names[{}]{placement} = {{\n{elements}}};\n\n",
            texts.len()
        );
        match is_in_flash {
            true => array + &COPY.replace("NAME", name).replace("ELEMENT", element),
            false => array,
        }
    }

    /// The value whose number is `code`.
    pub(super) fn c_named(&self, names: &Names, code: &str) -> String {
        match (&names.code, self.c.storage) {
            (None, _) => format!("({})({code})", self.c_type_of(names)),
            (Some(_), Storage::Progmem) => format!("{}_names_at((unsigned)({code}))", self.name),
            (Some(_), _) => format!("{}_names[{code}]", self.name),
        }
    }

    pub(super) fn c_name_of(&self, names: &Names, number: i128) -> String {
        match names.code {
            None => self.enumerators(names).swap_remove(number as usize),
            Some(_) => self.c_named(names, &format!("{number}")),
        }
    }
}

/// Only the compiler knows how wide the type is, so it is copied.
const COPY: &str = "static inline ELEMENT NAME_names_at(unsigned at) {
    ELEMENT value;
#if defined(__AVR_HAVE_ELPM__)
    memcpy_PF(&value, __extension__ pgm_get_far_address(NAME_names) + sizeof value * at, sizeof value);
#else
    memcpy_P(&value, &NAME_names[at], sizeof value);
#endif
    return value;
}

";
