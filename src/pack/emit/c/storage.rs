//! How C keeps a look-up's arrays, and reads them.

use super::{Function, SMALL, literal, type_name};
use crate::pack::Error;
use crate::pack::emit::text;
use crate::pack::ir::{Array, Int, Type};
use alloc::{borrow::Cow, format, string::String, sync::Arc, vec::Vec};
use core::str::FromStr;

/// How C keeps and reads a look-up's arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// The arrays are `static const`. An AVR or an ESP8266 copies such arrays to RAM.
    #[default]
    Plain,
    /// The arrays have `PROGMEM` and are read with `pgm_read_*`, also past 64 KiB. Off AVR, those
    /// macros come from the Arduino core if there is one, and otherwise the arrays are plain
    /// constants.
    Progmem,
    /// The arrays are bytes, which are placed by `GRIDLUT_PLACEMENT` and read by `GRIDLUT_READ`. If
    /// neither is defined, an AVR keeps them in flash.
    Macros,
}

impl Storage {
    /// Every storage.
    pub const ALL: &[Self] = &[Self::Plain, Self::Progmem, Self::Macros];

    /// The storage's name in lower case, which [`str::parse`] takes back.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Progmem => "progmem",
            Self::Macros => "macros",
        }
    }
}

impl FromStr for Storage {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|it| it.name() == name);
        found.ok_or_else(|| Error::of_an_option(format!("no storage is named {name:?}")))
    }
}

const PROGMEM: &str = r"#if defined(__AVR__)
#include <avr/pgmspace.h>
#elif defined(ARDUINO)
#include <Arduino.h>
#endif

/* The arrays are in flash, which on a large AVR may lie past 64 KiB. Where flash
 * takes no special reads, they are plain constants.
 */
#if defined(__AVR_HAVE_ELPM__)
#define NAME_PROGMEM PROGMEM
#define NAME_READ(unit, array, at) \
    pgm_read_##unit##_far(__extension__ pgm_get_far_address(array) + sizeof *array * (size_t)(at))
#elif defined(PROGMEM) && defined(pgm_read_dword)
#define NAME_PROGMEM PROGMEM
#define NAME_READ(unit, array, at) pgm_read_##unit(&array[at])
#else
#define NAME_PROGMEM
#define NAME_READ(unit, array, at) array[at]
#endif
";

const MACROS: &str = r#"
/* To put the arrays elsewhere, define two macros first. GRIDLUT_PLACEMENT follows each declarator,
 * and GRIDLUT_READ(address) gives the byte there. With neither, an AVR keeps them in flash.
 */
#if defined(GRIDLUT_PLACEMENT) != defined(GRIDLUT_READ)
#error "define both GRIDLUT_PLACEMENT and GRIDLUT_READ, or neither"
#elif defined(GRIDLUT_READ)
#define NAME_PLACEMENT GRIDLUT_PLACEMENT
#define NAME_READ(array, at) GRIDLUT_READ((array + (at)))
#elif defined(__AVR__)
#include <avr/pgmspace.h>
#define NAME_PLACEMENT PROGMEM
#if defined(__AVR_HAVE_ELPM__)
#define NAME_READ(array, at) pgm_read_byte_far(__extension__ pgm_get_far_address(array) + (uint16_t)(at))
#else
#define NAME_READ(array, at) pgm_read_byte(&array[at])
#define NAME_READ_WORD(array, at) pgm_read_word(&array[at])
#endif
#else
#define NAME_PLACEMENT
#define NAME_READ(array, at) array[at]
#endif
"#;

const WORD: &str = r"#ifndef NAME_READ_WORD
#define NAME_READ_WORD(array, at) \
    ((uint16_t)(NAME_READ(array, at) | (uint16_t)NAME_READ(array, (at) + 1) << 8))
#endif
";

impl Function<'_> {
    /// Whether the function reads any array, of numbers or of expressions.
    pub(super) fn has_arrays(&self) -> bool {
        !self.look_up.arrays().is_empty() || self.names.is_some_and(|it| it.code.is_some())
    }

    /// The directives that `code` needs for its arrays.
    pub(super) fn storage_macros(&self, code: &str) -> String {
        let text = match self.c.storage {
            Storage::Plain => "",
            Storage::Progmem => PROGMEM,
            Storage::Macros => MACROS,
        };
        let text = match code.contains(&(self.macro_prefix() + "_READ_WORD(")) {
            true => [text, WORD].concat(),
            false => {
                text.split_inclusive('\n').filter(|line| !line.contains("_READ_WORD")).collect()
            }
        };
        text.replace("NAME", &self.macro_prefix())
    }

    pub(super) fn c_file_name(&self) -> &str {
        self.c.file_name.unwrap_or(&self.name)
    }

    /// What the file's macros start with. Two files whose names differ only in case must share none.
    pub(super) fn macro_prefix(&self) -> String {
        match self.c_file_name() {
            name if name.contains(|c: char| c.is_ascii_uppercase()) => format!("GRIDLUT_{name}"),
            name => name.to_uppercase(),
        }
    }

    pub fn c_name(&self, array: &Array) -> String {
        format!("{}_{}", self.prefix, array.name)
    }

    pub(super) fn c_array(&self, array: &Array) -> String {
        if let Some((element, elements)) = self.c_as_expressions(array) {
            return self.c_array_of_expressions(&array.name, element, array.len, &elements);
        }
        let placement = match self.c.storage {
            Storage::Plain => String::new(),
            Storage::Progmem => format!(" {}_PROGMEM", self.macro_prefix()),
            Storage::Macros => format!(" {}_PLACEMENT", self.macro_prefix()),
        };
        let (mut description, mut array) = (text::packing(array), Cow::Borrowed(array));
        if self.is_in_halves(&array) {
            description = Some(format!("{} entries of 64 bits, lower half first.", array.len));
            array = Cow::Owned(halves(&array));
        } else if self.is_in_bytes(&array) {
            array = Cow::Owned(bytes(&array));
            description = text::packing(&array);
        }
        let number = |value| literal::element(self, value, array.element);
        format!(
            "{}static const {} {}[{}]{placement} = {{\n{}}};\n\n",
            description.map_or(String::new(), |description| super::comment(&description)),
            type_name(array.element),
            self.c_name(&array),
            array.elements.len(),
            text::elements(&array, number),
        )
    }

    /// Whether each element is stored as two halves of 32 bits, since `pgm_read_dword` is the
    /// widest read.
    fn is_in_halves(&self, array: &Array) -> bool {
        self.c.storage == Storage::Progmem && array.element.bits == 64
    }

    /// Whether each element is stored as its bytes, since the user's macro reads one byte. Only a hot
    /// array can have wider elements with that storage.
    fn is_in_bytes(&self, array: &Array) -> bool {
        self.c.storage == Storage::Macros && array.element != Type::U8.int()
    }

    /// Whether an element is put together by a function of its own, which takes an `unsigned`.
    pub(super) fn has_a_reader(&self, array: &Array) -> bool {
        self.is_in_halves(array) || self.is_in_bytes(array)
    }

    /// Whether an entry spans several bytes of a plain array.
    pub(super) fn is_read_by_pointer(&self, array: &Array) -> bool {
        self.c.storage == Storage::Plain && array.is_raw && array.span() > 1
    }

    /// The expression that reads an element. From flash the result is unsigned, whatever the
    /// array's type.
    pub fn c_read(&self, array: &Array, at: &str) -> String {
        let (name, read) = (self.c_name(array), self.macro_prefix() + "_READ");
        match (self.c.storage, array.element.bits) {
            _ if self.has_a_reader(array) => format!("{name}_at({at})"),
            (Storage::Plain, _) => format!("{name}[{at}]"),
            (Storage::Macros, _) => format!("{read}({name}, {at})"),
            (Storage::Progmem, 8) => format!("{read}(byte, {name}, {at})"),
            (Storage::Progmem, 16) => format!("{read}(word, {name}, {at})"),
            (Storage::Progmem, _) => format!("{read}(dword, {name}, {at})"),
        }
    }

    /// The expression that reads two bytes, lower first, where the arrays are of bytes and may be
    /// on an AVR.
    pub(super) fn c_read_word(&self, array: &Array, at: &str) -> Option<String> {
        let may_gain =
            self.c.storage == Storage::Macros && array.element.bits == 8 && array.bytes() <= SMALL;
        may_gain.then(|| format!("{}_READ_WORD({}, {at})", self.macro_prefix(), self.c_name(array)))
    }

    /// The function that reads an element for which there is no macro.
    pub(super) fn c_reader(&self, array: &Array) -> Option<String> {
        let (name, read) = (self.c_name(array), self.macro_prefix() + "_READ");
        let linkage = self.c_linkage();
        if self.is_in_bytes(array) {
            let (element, len) = (type_name(array.element), array.element.bits / 8);
            let unsigned = type_name(Int { is_signed: false, ..array.element });
            return Some(format!(
                "{linkage} {element} {name}_at(unsigned at) {{
    {unsigned} entry = 0;
    unsigned n;
    for (n = {len}; n-- > 0;) entry = ({unsigned})(entry << 8 | {read}({name}, {len} * at + n));
    return ({element})entry;
}}

"
            ));
        }
        self.is_in_halves(array).then(|| {
            format!(
                "/* A union takes an AVR far fewer cycles than a 64-bit shift. Its 1 shows the byte order. */
{linkage} uint64_t {name}_at(unsigned at) {{
    union {{ uint64_t whole; uint32_t halves[2]; }} entry = {{1}};
    const uint32_t lower = entry.halves[1];
    entry.halves[lower] = {read}(dword, {name}, 2 * at);
    entry.halves[1 - lower] = {read}(dword, {name}, 2 * at + 1);
    return entry.whole;
}}

"
            )
        })
    }
}

fn bytes(array: &Array) -> Array {
    let values = Vec::from_iter((0..array.len).filter_map(|at| array.read(at as i128)));
    Arc::unwrap_or_clone(Array::new(&array.name, array.element.bits, &values, true))
}

fn halves(array: &Array) -> Array {
    let both = |&word: &i64| [word & 0xFFFF_FFFF, (word >> 32) & 0xFFFF_FFFF];
    let (element, elements) =
        (Int { bits: 32, is_signed: false }, array.elements.iter().flat_map(both));
    Array { element, elements: elements.collect(), name: array.name.clone(), ..*array }
}
