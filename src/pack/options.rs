//! What the user asks of a look-up.

use super::{Error, Table, Type};
use alloc::{format, string::String};

/// What the search may do. The same table, options and version give the same bytes everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) max_loads: usize,
    pub(super) word_bits: u32,
    pub(super) is_thorough: bool,
    pub(super) index_type: Option<Type>,
    pub(super) result_type: Option<Type>,
}

impl Options {
    /// Eight loads, 64-bit words, a quick search and the narrowest types.
    pub const fn new() -> Self {
        Self {
            max_loads: 8,
            word_bits: 64,
            is_thorough: false,
            index_type: None,
            result_type: None,
        }
    }

    /// The most reads from the table in one look-up. More never give a larger result.
    pub const fn max_loads(self, max_loads: usize) -> Self {
        Self { max_loads, ..self }
    }

    /// The width of the target's registers, by which code is priced: 8, 32 or 64.
    pub const fn word_bits(self, word_bits: u32) -> Self {
        Self { word_bits, ..self }
    }

    /// Whether to search up to twenty times as long.
    pub const fn thorough(self, is_thorough: bool) -> Self {
        Self { is_thorough, ..self }
    }

    /// What the look-up takes: an unsigned integer, `usize` or `char`. It must hold every index.
    pub const fn index_type(self, index_type: Type) -> Self {
        Self { index_type: Some(index_type), ..self }
    }

    /// What the look-up returns: an integer of a fixed width, or `bool`. It must hold every value.
    pub const fn result_type(self, result_type: Type) -> Self {
        Self { result_type: Some(result_type), ..self }
    }

    /// Fails unless the types suit `table`.
    pub(super) fn vet(self, table: &Table) -> Result<(), Error> {
        let last = table.shape.ends().into_iter().fold(0, usize::max) as i128 - 1;
        let uses = [
            (self.index_type, &Type::INDICES[..], "index", [0, last]),
            (self.result_type, &Type::RESULTS[..], "value", [table.range.min, table.range.max]),
        ];
        for (chosen, allowed, noun, extremes) in uses {
            let Some(chosen) = chosen else { continue };
            let name = chosen.name();
            if !allowed.contains(&chosen) {
                return Err(Error(format!("{name} is no type for a look-up's {noun}")));
            } else if let Some(extreme) = extremes.into_iter().find(|&it| !chosen.holds(it)) {
                return Err(Error(format!("the {noun} {extreme} does not fit the type {name}")));
            }
        }
        Ok(())
    }

    /// The same, as the command takes them.
    pub(super) fn flags(self) -> String {
        let mut flags = format!("--max-loads {} --word-bits {}", self.max_loads, self.word_bits);
        flags.extend(self.result_type.map(|it| format!(" --type {}", it.name())));
        flags.extend(self.index_type.map(|it| format!(" --index-type {}", it.name())));
        flags + if self.is_thorough { "" } else { " --quick" }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
