//! A type that is given by its name in C or Rust, and what that name tells of it.

use super::ir::{Int, Range, Type};
use super::{Format, Target, target::Description};
use alloc::{string::String, vec::Vec};

/// A type as source code spells it, such as `unsigned char`, `q15_t` or `&'static str`.
#[derive(Clone, PartialEq, Eq)]
pub struct DeclaredType {
    pub format: Format,
    pub name: String,
}

/// One of a language's own integer types.
struct Integer {
    /// The fewest bits that the type has under any compiler.
    least_bits: u32,
    /// The bits that the type has on the target.
    bits: u32,
    /// Whether the type has a sign. It is `None` for C's `char`, which a compiler may give a sign
    /// or not.
    is_signed: Option<bool>,
}

/// The values that every integer type holds.
const IN_EVERY_INTEGER: Range = Range { min: 0, max: 127 };

impl DeclaredType {
    pub fn is_rusts_char(&self) -> bool {
        self.format == Format::Rust && self.name == "char"
    }

    /// The values that the type is sure to hold, if it is an integer.
    pub fn sure_range(&self, target: Target) -> Range {
        match self.integer(target) {
            Some(Integer { least_bits: bits, is_signed: Some(is_signed), .. }) => {
                Int { bits, is_signed }.range()
            }
            _ => IN_EVERY_INTEGER,
        }
    }

    /// The size in bytes of one value on `target`, if the name settles it. An enum's size is the
    /// compiler's choice.
    pub fn bytes(&self, target: Target) -> Option<usize> {
        let (name, pointer) = (self.name.trim(), target.description().pointer_bits as usize / 8);
        if let Some(integer) = self.integer(target) {
            return Some(integer.bits as usize / 8);
        }
        let referent = name.strip_prefix('&').map(|it| it.trim_start_matches("'static").trim());
        match (self.format, name) {
            (_, "bool") | (Format::C, "_Bool") => Some(1),
            (Format::C, "float") | (Format::Rust, "char" | "f32") => Some(4),
            (Format::Rust, "f64") => Some(8),
            (Format::C, _) => name.ends_with('*').then_some(pointer),
            // A reference to a string or a slice has a length beside its address.
            _ => referent
                .filter(|it| *it == "str" || (it.starts_with('[') && !it.contains(';')))
                .map(|_| 2 * pointer),
        }
    }

    fn integer(&self, target: Target) -> Option<Integer> {
        match self.format {
            Format::C => integer_of_c(&self.name, target.description()),
            _ => integer_of_rust(&self.name, target.description().pointer_bits),
        }
    }
}

impl Integer {
    fn fixed(bits: u32, is_signed: bool) -> Self {
        Self { least_bits: bits, bits, is_signed: Some(is_signed) }
    }

    /// The standard integer that has this name in Rust, such as `u16`.
    fn standard(name: &str) -> Option<Self> {
        let found = Type::RESULTS.into_iter().find(|&it| it != Type::Bool && it.name() == name)?;
        Some(Self::fixed(found.bits(), found.int().is_signed))
    }
}

fn integer_of_rust(name: &str, pointer_bits: u32) -> Option<Integer> {
    match name {
        "usize" | "isize" => Some(Integer::fixed(pointer_bits, name == "isize")),
        _ => Integer::standard(name),
    }
}

fn integer_of_c(name: &str, target: &Description) -> Option<Integer> {
    let words: Vec<&str> = name.trim().trim_start_matches("std::").split_whitespace().collect();
    let is_of_the_size = |word: &&str| !matches!(*word, "signed" | "unsigned" | "int");
    let size: Vec<&str> = words.iter().copied().filter(is_of_the_size).collect();
    let is_signed = !words.contains(&"unsigned");
    let open = |least_bits, bits: Option<u32>, is_signed| Integer {
        least_bits,
        bits: bits.unwrap_or(target.pointer_bits),
        is_signed: Some(is_signed),
    };
    Some(match size[..] {
        ["char"] if words.len() == 1 => Integer { least_bits: 8, bits: 8, is_signed: None },
        ["char"] => Integer::fixed(8, is_signed),
        ["short"] => Integer::fixed(16, is_signed),
        [] => open(16, target.c_widths.int, is_signed),
        ["long"] => open(32, target.c_widths.long, is_signed),
        ["long", "long"] => Integer::fixed(64, is_signed),
        ["size_t"] => open(16, target.c_widths.size_t, false),
        [sized] => {
            let stem = sized.strip_suffix("_t")?;
            return Integer::standard(&stem.replace("uint", "u").replace("int", "i"));
        }
        _ => return None,
    })
}
