//! Which type the look-up returns: the array's own, where it can stand in for the array.

use super::data::Data;
use super::element::Kind;
use super::{DefaultFlag, Request, is_among};
use crate::pack::{Format, Type};
use crate::tokens::Language;

/// The type of the values in the source file, as the look-up returns it.
#[derive(Clone, Copy, Default)]
pub struct OwnType<'a> {
    /// The type, if it is the same under every compiler, or the flags settle it.
    pub settled: Option<Type>,
    /// The type's name, if the output is in the file's language and returns the type by that name.
    pub named: Option<(Format, &'a str)>,
    /// Whether the look-up returns this type at all.
    pub is_kept: bool,
}

impl Data<'_> {
    pub fn own_type(&self, request: Request) -> OwnType<'_> {
        let is_replaced = request.scale.is_some() || request.chosen.is_some() || self.has_names;
        if is_replaced || self.is_too_narrow_for_its_index(request) {
            return OwnType::default();
        }
        let format = request.format.unwrap_or(Format::C);
        let name = match (format, self.language) {
            (Format::C, _) => self.element.in_c.as_deref(),
            (Format::Rust, Some(Language::Rust)) => {
                Some(&*self.element.name).filter(|name| is_among("usize isize char", name))
            }
            _ => None,
        };
        let settled = match self.element.kind {
            Kind::Wrapping(known) | Kind::Checked(known) => Some(known),
            _ => None,
        };
        // Python's integers have no width, and a port in Verilog has just the bits that it needs.
        let is_typed = matches!(format, Format::C | Format::Rust);
        let settled = settled.filter(|&it| is_typed || it == Type::Bool);
        OwnType { settled, named: name.map(|name| (format, name)), is_kept: true }
    }

    /// Whether a map returns the index for a missing key, and its values' type cannot hold every index.
    pub fn is_too_narrow_for_its_index(&self, request: Request) -> bool {
        let group_len = self.form.group_len();
        if group_len == 1 || !request.default.is_some_and(DefaultFlag::is_the_index) {
            return false;
        }
        let has_wide_keys =
            self.numbers.chunks(group_len).any(|it| !Type::U32.holds(it[group_len - 2].value));
        let usual = if has_wide_keys { Type::U64 } else { Type::U32 };
        let is_rust = self.language == Some(Language::Rust) && request.format == Some(Format::Rust);
        match (&*self.element.name, request.index_type) {
            // A map of characters takes characters too.
            ("char", chosen) if is_rust => {
                chosen.is_some_and(|it| it != Type::Char && it != Type::U8)
            }
            ("usize", Some(Type::Usize)) if is_rust => false,
            (_, chosen) => {
                !self.element.kind.surely_holds((1 << chosen.unwrap_or(usual).bits()) - 1)
            }
        }
    }
}
