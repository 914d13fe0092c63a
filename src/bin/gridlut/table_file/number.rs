//! One whole number, as C, Rust, Python or a spreadsheet would write it.

use super::is_among;
use crate::{remark::Remark, text};

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub at: &'a str,
    pub value: i128,
    pub notation: Notation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Decimal,
    /// Hex, octal or binary, which a signed type reads as two's complement.
    Bits,
    /// With a point or an exponent.
    Float,
    /// An unsigned literal after a minus sign. Only so many low bits are the same everywhere.
    Negated {
        bits: u32,
    },
}

/// In lower case.
const SUFFIXES: &str = "ull llu ul lu ll u l u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";

pub fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// The signs that a number may have. A word processor makes the last of a hyphen.
pub const SIGNS: [char; 3] = ['+', '-', '\u{2212}'];

impl<'a> Number<'a> {
    pub fn decimal(at: &'a str, value: i128) -> Self {
        Self { at, value, notation: Notation::Decimal }
    }

    /// Reads a `token` that has no sign. `radix` is the base for one with no prefix, if that is known.
    pub fn parse(token: &'a str, radix: Option<u32>) -> Result<Self, Remark<'a>> {
        let refuse = |why: &str| Remark::new(token, format!("{} {why}", text::quote(token)));
        let spelling = token.to_ascii_lowercase().replace(['_', '\''], "");
        let (body, suffix) =
            spelling.split_at(spelling.find(['u', 'l', 'i']).unwrap_or(spelling.len()));
        let (base, digits) = match body.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits),
            Some(("0o", digits)) => (8, digits),
            Some(("0b", digits)) if radix != Some(16) => (2, digits),
            _ => (radix.unwrap_or(10), body),
        };
        let is_whole = !digits.is_empty() && digits.chars().all(|c| c.is_digit(base));
        let (value, notation) = match base {
            10 if !is_number(token) => return Err(refuse("is not an integer")),
            _ if !suffix.is_empty() && !is_among(SUFFIXES, suffix) => {
                return Err(refuse("is not an integer"));
            }
            10 if !is_whole => (whole_float(digits).map_err(refuse)?, Notation::Float),
            _ if !is_whole => return Err(refuse(&format!("is not a number in base {base}"))),
            10 if radix.is_none() && digits.len() > 1 && digits.starts_with('0') => {
                return Err(refuse("starts with 0, which means octal in C and nothing elsewhere")
                    .remedy(
                        "write it without the 0; for plain numbers, --radix gives their base",
                    ));
            }
            _ => {
                let value = u64::from_str_radix(digits, base)
                    .map_err(|_| refuse("does not fit 64 bits"))?;
                (value, if base == 10 { Notation::Decimal } else { Notation::Bits })
            }
        };
        Ok(Self { at: token, value: value.into(), notation })
    }

    /// A literal after a minus sign.
    pub fn negated(self) -> Self {
        let suffix = self.at.to_ascii_lowercase();
        let notation = match (suffix.contains('u'), suffix.matches('l').count()) {
            (true, longs) => Notation::Negated { bits: 16 << longs.min(2) },
            (false, _) => self.notation,
        };
        Self { value: -self.value, notation, ..self }
    }

    /// Likewise in C, where hex that sets the top bit of a word is unsigned with no suffix.
    pub fn negated_in_c(self) -> Self {
        let is_long_long = self.at.to_ascii_lowercase().ends_with("ll");
        let negated = self.negated();
        let notation = match (negated.notation, 128 - self.value.leading_zeros()) {
            (Notation::Bits, 32) if !is_long_long => Notation::Negated { bits: 32 },
            (Notation::Bits, 64) => Notation::Negated { bits: 64 },
            (notation, _) => notation,
        };
        Self { notation, ..negated }
    }

    /// Its value, where no type converts it.
    pub fn as_written(&self) -> Result<i128, Remark<'a>> {
        match self.notation {
            Notation::Negated { .. } if self.value != 0 => {
                let cause = format!(
                    "{} is unsigned, so its minus sign would wrap around",
                    text::quote(self.at)
                );
                Err(Remark::new(self.at, cause))
            }
            _ => Ok(self.value),
        }
    }
}

/// A number such as `3.0`, `1.2e+03` or `7.0f`, worked out in decimal so that nothing is rounded.
fn whole_float(text: &str) -> Result<u64, &'static str> {
    const NO_INTEGER: &str = "is not an integer";
    const TOO_LARGE: &str = "is too large for a floating-point number to hold exactly";
    let suffixes = [("f32", 24), ("f64", 53), ("f", 24), ("", 53)];
    let stripped =
        suffixes.into_iter().find_map(|(end, bits)| Some((text.strip_suffix(end)?, bits)));
    let (text, bits) = stripped.filter(|(rest, _)| rest.contains(['.', 'e'])).ok_or(NO_INTEGER)?;

    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: i16 = exponent.parse().map_err(|_| NO_INTEGER)?;
    let all = format!("{whole}{fraction}");
    let digits = all.trim_end_matches('0');
    if !all.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NO_INTEGER);
    } else if digits.is_empty() {
        return Ok(0);
    }
    let zeros = whole.len() as i64 + i64::from(exponent) - digits.len() as i64;
    let scale = 10_u64.checked_pow(zeros.try_into().map_err(|_| NO_INTEGER)?);
    let value =
        scale.zip(digits.parse().ok()).and_then(|(scale, digits)| scale.checked_mul(digits));
    value.filter(|&value| value <= 1 << bits).ok_or(TOO_LARGE)
}
