//! One number, as C, Rust, Python or a spreadsheet would write it.

use super::is_among;
use crate::tokens::Language;
pub use crate::tokens::is_number;
use crate::{diagnostic::Diagnostic, text};

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub at: &'a str,
    /// The number's value. For a fraction, it is the digits without the point.
    pub value: i128,
    pub notation: Notation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Decimal,
    /// The number is in hex, octal or binary, which a signed type reads as two's complement.
    Bits,
    /// The number has a point or an exponent. `places` of its digits lie after the point, which is
    /// 0 if it is whole.
    Float {
        places: u16,
    },
    /// The text is no number at all, but a name or an expression that is not worked out.
    Name,
    /// The number is an unsigned literal after a minus sign. Only its low `bits` bits are the same
    /// under every compiler.
    Negated {
        bits: u32,
    },
}

/// The base of a number that has no prefix.
#[derive(Clone, Copy, PartialEq)]
pub enum Radix {
    Given(u32),
    /// Base ten, or base eight after a leading 0, as in C.
    OfC,
    /// Base ten, unless the number starts with 0, which could mean anything.
    Unknown,
}

/// The suffixes that an integer literal may have, in lower case.
const SUFFIXES: &str = "ull llu ul lu ll u l u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";
/// The number of digits that are kept of a fraction. They fit a `u64`, and are more than a `double`
/// has.
const SIGNIFICANT_DIGITS: usize = 19;

pub fn starts_a_number(token: &str) -> bool {
    is_number(token) || token.starts_with(SIGNS)
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// The signs that a number may have. The last is the minus sign that a word processor makes of a
/// hyphen.
pub const SIGNS: [char; 3] = ['+', '-', '\u{2212}'];

impl<'a> Number<'a> {
    pub fn decimal(at: &'a str, value: i128) -> Self {
        Self { at, value, notation: Notation::Decimal }
    }

    pub fn name(at: &'a str) -> Self {
        Self { at, value: 0, notation: Notation::Name }
    }

    /// Reads a `token` that has no sign.
    pub fn parse(token: &'a str, radix: Radix) -> Result<Self, Diagnostic<'a>> {
        let refuse = |why: &str| Diagnostic::new(token, format!("{} {why}", text::quote(token)));
        let spelling = token.to_ascii_lowercase().replace(['_', '\''], "");
        let (body, suffix) =
            spelling.split_at(spelling.find(['u', 'l', 'i']).unwrap_or(spelling.len()));
        let is_padded =
            body.len() > 1 && body.starts_with('0') && body.bytes().all(|it| it.is_ascii_digit());
        let (base, digits) = match (body.split_at_checked(2), radix) {
            (Some(("0x", digits)), _) => (16, digits),
            (Some(("0o", digits)), _) => (8, digits),
            (Some(("0b", digits)), _) if radix != Radix::Given(16) => (2, digits),
            (_, Radix::Given(base)) => (base, body),
            (_, Radix::OfC) if is_padded => (8, body),
            (_, Radix::Unknown) if is_padded => {
                return Err(refuse("starts with 0, so its base is not known").remedy(
                    "give --radix for plain numbers, or name a file that ends in .c or .rs",
                ));
            }
            _ => (10, body),
        };
        let is_whole = !digits.is_empty() && digits.chars().all(|c| c.is_digit(base));
        let has_a_known_suffix = suffix.is_empty() || is_among(SUFFIXES, suffix);
        if !has_a_known_suffix || (base == 10 && !is_number(token)) {
            return Err(refuse("is not a number"));
        } else if base == 10 && !is_whole {
            return Self::float(token, digits).map_err(refuse);
        } else if !is_whole {
            return Err(refuse(&format!("is not a number in base {base}")));
        }
        let value =
            u64::from_str_radix(digits, base).map_err(|_| refuse("does not fit 64 bits"))?;
        let notation = if base == 10 { Notation::Decimal } else { Notation::Bits };
        Ok(Self { at: token, value: value.into(), notation })
    }

    /// Reads such a `text` as `3.0`, `1.2e+03` or `0.7f`. The suffix `f` rounds it, as in C.
    pub fn float(at: &'a str, text: &str) -> Result<Self, &'static str> {
        let single = text.strip_suffix("f32");
        let single = single.or(text.strip_suffix('f').filter(|it| it.contains(['.', 'e'])));
        let (digits, places) = decimal_digits(single.or(text.strip_suffix("f64")).unwrap_or(text))?;
        if places == 0 && digits > 1 << if single.is_some() { 24 } else { 53 } {
            return Err(TOO_LARGE);
        }
        let number = Self { at, value: digits.into(), notation: Notation::Float { places } };
        Ok(if single.is_some() { number.in_single_precision() } else { number })
    }

    /// The nearest value that a 32-bit float holds.
    pub fn in_single_precision(self) -> Self {
        let written = format!("{}e-{}", self.value.abs(), self.places()).parse::<f32>();
        let stored = written.ok().and_then(|it| decimal_digits(&format!("{it:.120e}")).ok());
        stored.map_or(self, |(digits, places)| Self {
            value: self.value.signum() * i128::from(digits),
            notation: Notation::Float { places },
            ..self
        })
    }

    pub fn is_a_float(&self) -> bool {
        matches!(self.notation, Notation::Float { .. })
    }

    /// The number of digits after the point.
    pub fn places(&self) -> u16 {
        if let Notation::Float { places } = self.notation { places } else { 0 }
    }

    /// This literal, after a minus sign.
    pub fn negated(self) -> Self {
        let suffix = self.at.to_ascii_lowercase();
        let notation = match (suffix.contains('u'), suffix.matches('l').count()) {
            (true, longs) if !self.is_a_float() => Notation::Negated { bits: 16 << longs.min(2) },
            _ => self.notation,
        };
        Self { value: -self.value, notation, ..self }
    }

    /// This literal after a minus sign in C, where hex that sets the top bit of a word is unsigned
    /// even with no suffix.
    pub fn negated_in_c(self, has_16_bit_int: bool) -> Self {
        let longs = self.at.matches(['l', 'L']).count();
        let negated = self.negated();
        let notation = match (negated.notation, 128 - self.value.leading_zeros(), longs) {
            (Notation::Bits, 16, 0) if has_16_bit_int => Notation::Negated { bits: 16 },
            (Notation::Bits, 32, 0 | 1) => Notation::Negated { bits: 32 },
            (Notation::Bits, 64, _) => Notation::Negated { bits: 64 },
            (notation, ..) => notation,
        };
        Self { notation, ..negated }
    }

    /// The number's value, where that is whole and no type converts it.
    pub fn as_written(&self) -> Result<i128, Diagnostic<'a>> {
        let refuse =
            |why: &str| Diagnostic::new(self.at, format!("{} {why}", text::quote(self.at)));
        match self.notation {
            Notation::Name => Err(refuse("is not a plain number").remedy(GIVE_NAMES)),
            Notation::Negated { .. } if self.value != 0 => {
                Err(refuse("is unsigned, so its minus sign would wrap around"))
            }
            Notation::Float { places: 1.. } => {
                Err(refuse("is not an integer").remedy(GIVE_A_SCALE))
            }
            _ => Ok(self.value),
        }
    }
}

pub const GIVE_NAMES: &str =
    "give --names to keep the values as they are written, or write out each number";
pub const GIVE_A_SCALE: &str =
    "for floats and fractions, --scale N multiplies each value by N and rounds it";
const TOO_LARGE: &str = "is too large for a floating-point number to hold exactly";

/// The digits of such a `text` as `1.25e-2`, and how many of them lie after the point. This works in
/// decimal, so that what is whole stays whole.
fn decimal_digits(text: &str) -> Result<(u64, u16), &'static str> {
    const NO_NUMBER: &str = "is not a number";
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: i16 = exponent.parse().map_err(|_| NO_NUMBER)?;
    let all = format!("{whole}{fraction}");
    if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NO_NUMBER);
    }
    let significant = all.trim_matches('0');
    if significant.is_empty() {
        return Ok((0, 0));
    }
    let kept = &significant[..significant.len().min(SIGNIFICANT_DIGITS)];
    let dropped = all.trim_start_matches('0').len() - kept.len();
    let power = i64::from(exponent) - fraction.len() as i64 + dropped as i64;
    let digits: u64 = kept.parse().map_err(|_| NO_NUMBER)?;
    match u32::try_from(power) {
        Ok(zeros) => {
            let value = 10_u64.checked_pow(zeros).and_then(|scale| scale.checked_mul(digits));
            Ok((value.ok_or(TOO_LARGE)?, 0))
        }
        Err(_) => Ok((digits, u16::try_from(-power).unwrap_or(u16::MAX))),
    }
}

impl Radix {
    pub fn of(language: Language) -> Self {
        match language {
            Language::C => Self::OfC,
            Language::Rust => Self::Given(10),
            // `010` was octal in Python 2, and is an error since.
            Language::Python => Self::Unknown,
        }
    }
}
