//! The types that a look-up can take and return.

use super::range::{Int, Range};
use crate::pack::Error;
use alloc::format;
use core::str::FromStr;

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
    /// Those that a look-up can return.
    pub const RESULTS: [Self; 9] = [U8, U16, U32, U64, I8, I16, I32, I64, Bool];
    /// Those that it can take.
    pub const INDICES: [Self; 6] = [U8, U16, U32, U64, Usize, Char];

    /// Its name in Rust, which [`str::parse`] takes back.
    #[must_use]
    pub fn name(self) -> &'static str {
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

    /// The most bits that it takes up.
    #[must_use]
    pub fn bits(self) -> u32 {
        self.int().bits
    }

    /// The widest integer that can stand for it.
    pub(in crate::pack) fn int(self) -> Int {
        let bits = match self {
            U8 | I8 | Bool => 8,
            U16 | I16 => 16,
            U32 | I32 | Char => 32,
            U64 | I64 | Usize => 64,
        };
        Int { bits, is_signed: matches!(self, I8 | I16 | I32 | I64) }
    }

    pub(in crate::pack) fn range(self) -> Range {
        match self {
            Bool => Range { min: 0, max: 1 },
            Char => Range { min: 0, max: u32::from(char::MAX).into() },
            _ => self.int().range(),
        }
    }

    /// Whether `value` is one of its own.
    #[must_use]
    pub fn holds(self, value: i128) -> bool {
        self.range().with(value) == self.range()
    }

    /// The narrowest that holds every index below each of `ends`.
    pub(in crate::pack) fn for_indices(ends: &[i128]) -> Self {
        Self::narrowest(Range { min: 0, max: ends.iter().copied().fold(1, i128::max) - 1 })
    }

    /// The narrowest integer type for `range`, which must fit one.
    pub(in crate::pack) fn narrowest(range: Range) -> Self {
        Self::RESULTS.into_iter().find(|it| it.int() == range.int()).unwrap_or(I64)
    }
}

impl FromStr for Type {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::RESULTS.into_iter().chain(Self::INDICES).find(|it| it.name() == name);
        found.ok_or_else(|| Error::of_an_option(format!("no type is named {name:?}")))
    }
}
