//! The types that a look-up can take and return.

use super::range::{Int, Range};

/// A type for a look-up's index or result, by its name in Rust.
///
/// | Rust | C | Python | Verilog |
/// |---|---|---|---|
/// | `u8` to `i64` | `uint8_t` to `int64_t` | `int` | So many bits |
/// | `bool` | `bool` | `bool` | 1 bit |
/// | `usize` | `size_t` | `int` | 32 bits |
/// | `char` | `uint32_t` | A character, or its code point | 21 bits |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // the names of the integers say all
pub enum Type {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    /// For a result only.
    Bool,
    /// For an index only.
    Usize,
    /// For an index only.
    Char,
}

use Type::*;

impl Type {
    pub(crate) const RESULTS: [Self; 9] = [U8, U16, U32, U64, I8, I16, I32, I64, Bool];
    pub(crate) const INDICES: [Self; 6] = [U8, U16, U32, U64, Usize, Char];

    pub(crate) fn name(self) -> &'static str {
        match self {
            U8 => "u8",
            U16 => "u16",
            U32 => "u32",
            U64 => "u64",
            I8 => "i8",
            I16 => "i16",
            I32 => "i32",
            I64 => "i64",
            Bool => "bool",
            Usize => "usize",
            Char => "char",
        }
    }

    /// The type of result that has this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::RESULTS.into_iter().find(|it| it.name() == name)
    }

    /// The widest integer that can stand for it.
    pub(crate) fn int(self) -> Int {
        let bits = match self {
            U8 | I8 | Bool => 8,
            U16 | I16 => 16,
            U32 | I32 | Char => 32,
            U64 | I64 | Usize => 64,
        };
        Int { bits, is_signed: matches!(self, I8 | I16 | I32 | I64) }
    }

    pub(crate) fn range(self) -> Range {
        match self {
            Bool => Range { min: 0, max: 1 },
            Char => Range { min: 0, max: u32::from(char::MAX).into() },
            _ => self.int().range(),
        }
    }

    pub(crate) fn holds(self, value: i128) -> bool {
        self.range().with(value) == self.range()
    }

    /// The narrowest that holds every index below each of `ends`.
    pub(crate) fn for_indices(ends: &[usize]) -> Self {
        Self::narrowest(Range::below(ends.iter().copied().fold(1, usize::max)))
    }

    /// The narrowest integer type for `range`, which must fit one.
    pub(crate) fn narrowest(range: Range) -> Self {
        Self::RESULTS.into_iter().find(|it| it.int() == range.int()).unwrap_or(I64)
    }
}
