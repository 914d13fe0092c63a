//! One integer, as C, Rust or Python would write it.

use super::tokens::{is_name, is_number};
use crate::{remark::Remark, text};

/// In lower case.
const SUFFIXES: &str = "ull llu ul lu ll u l u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";

pub fn parse(is_negative: bool, token: &str) -> Result<i64, Remark<'_>> {
    let refuse = |why: &str| Remark::new(token, format!("{} {why}", text::quote(token)));
    if is_name(token) {
        return Err(refuse("is a name or a macro, not an integer").remedy("write out its value"));
    }
    let spelling = token.to_ascii_lowercase().replace(['_', '\''], "");
    let (spelling, suffix) =
        spelling.split_at(spelling.find(['u', 'l', 'i']).unwrap_or(spelling.len()));
    let (radix, digits) = match spelling.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, spelling),
    };
    let has_digits = !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix));
    let has_a_known_suffix = suffix.is_empty() || SUFFIXES.split(' ').any(|known| known == suffix);
    if !is_number(token) || !has_digits || !has_a_known_suffix {
        return Err(refuse("is not an integer"));
    } else if radix == 10 && digits.len() > 1 && digits.starts_with('0') {
        return Err(refuse("starts with 0, which means octal in C and nothing elsewhere")
            .remedy("write it without the 0, or after 0o or 0x; use no commas within a number"));
    } else if is_negative && suffix.contains('u') {
        return Err(refuse("is unsigned, so its minus sign would wrap around"));
    }
    let magnitude = u64::from_str_radix(digits, radix).ok().map(i128::from);
    let value = magnitude.map(|magnitude| if is_negative { -magnitude } else { magnitude });
    value.and_then(|value| value.try_into().ok()).ok_or_else(|| refuse("does not fit an i64"))
}
