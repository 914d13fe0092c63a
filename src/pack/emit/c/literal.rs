//! Integer constants in C, and the types that arithmetic on them is done in.

use super::Function;
use crate::pack::emit::text::hex_digits;
use crate::pack::ir::{Int, Range};
use alloc::{format, string::String};

/// The macro that an external look-up's file defines, if it has a constant of more than 32 bits.
pub const JOIN: &str = "
/* C89 has no literals of 64 bits. */
#define NAME_JOIN(high, low) ((uint64_t)(high) << 32 | (low))
";

pub struct Literal {
    pub text: String,
    /// The literal's type in arithmetic.
    pub int: Int,
}

/// The narrowest type for arithmetic that holds `range`. Of two such types, C converts both
/// operands to the later in this function's list. Where `int` has 32 bits the first three are all
/// `int`, which holds whatever each of them does.
pub fn narrowest_for(range: Range) -> Int {
    let of_a_width = |bits| [true, false].map(|is_signed| Int { bits, is_signed });
    [16, 32, 64]
        .into_iter()
        .flat_map(of_a_width)
        .find(|int| int.holds(range))
        .unwrap_or(range.int())
}

/// The literal for `value`, as an operand.
pub fn literal(function: &Function, value: i128, is_hexadecimal: bool) -> Literal {
    let is_hexadecimal = is_hexadecimal || value > i64::MAX.into();
    let int = match is_hexadecimal || value == i64::MIN.into() {
        true => narrowest_for(Range::of([value])),
        // A minus sign is no part of a literal, and a decimal one is never unsigned.
        false => narrowest_for(Range::of([value, -1, value.abs()])),
    };
    let text = match value {
        _ if value == i64::MIN.into() => {
            format!("(-{} - 1)", literal(function, i64::MAX.into(), false).text)
        }
        _ if function.c.is_external && int.bits == 64 => without_long_long(function, value, int),
        _ if is_hexadecimal => format!("0x{}", hex_digits(value)),
        _ => format!("{value}"),
    };
    Literal { text, int }
}

/// The literal for `value` in the initialiser of an array whose elements have the type `element`.
pub fn element(function: &Function, value: i128, element: Int) -> String {
    let has_its_top_bit = value >> (element.bits - 1) > 0;
    let needs_a_suffix = element.bits >= 32 && !element.is_signed && has_its_top_bit;
    match value {
        _ if value == i64::MIN.into() => literal(function, value, false).text,
        _ if function.c.is_external && element.bits == 64 && value.abs() > i32::MAX.into() => {
            without_long_long(function, value, element)
        }
        _ if function.c.is_external && value == i32::MIN.into() => format!("-{} - 1", i32::MAX),
        // Without its suffix, a compiler warns of a number that no signed type of its width holds.
        _ if needs_a_suffix => format!("{value}u"),
        _ => format!("{value}"),
    }
}

/// A constant of the 64-bit type `int`, built from literals that C89 has on a 32-bit chip.
fn without_long_long(function: &Function, value: i128, int: Int) -> String {
    let (high, low) = (value.unsigned_abs() >> 32, value.unsigned_abs() & 0xFFFF_FFFF);
    let magnitude = match high {
        0 => format!("{low}u"),
        _ => format!("{}_JOIN({high:#010x}, {low:#010x})", function.macro_prefix()),
    };
    let cast = if int.is_signed { "(int64_t)" } else { "" };
    format!("{}{cast}{magnitude}", if value < 0 { "-" } else { "" })
}
