//! One value of a sheet.

use super::super::Request;
use super::super::number::{Notation, Number, SIGNS, is_name};
use super::heading::looks_like_hex;
use super::lines::unquoted;
use crate::{pack::Type, remark::Remark, text};

pub fn value<'a>(word: &'a str, request: Request) -> Result<Number<'a>, Remark<'a>> {
    let refuse = |why: &str| Remark::new(word, format!("{} {why}", text::quote(word)));
    let signed = unquoted(word);
    let digits = signed.strip_prefix(SIGNS).unwrap_or(signed);
    let truth = ["false", "true"].iter().position(|truth| truth.eq_ignore_ascii_case(signed));
    if let Some(truth) = truth.filter(|_| request.chosen == Some(Type::Bool)) {
        return Ok(Number::decimal(word, truth as i128));
    }
    match Number::parse(digits, request.radix) {
        Ok(number)
            if number.notation == Notation::Float && may_be_rounded(digits, number.value) =>
        {
            Err(refuse("has fewer digits than its value, so it may have been rounded")
                .remedy("save it in full"))
        }
        Ok(number) if digits == signed || signed.starts_with('+') => Ok(number),
        Ok(number) => Ok(number.negated()),
        Err(_) if signed.is_empty() => Err(empty(word)),
        Err(_) if word.starts_with('#') => Err(refuse("is what a spreadsheet writes for an error")
            .remedy("mend that cell; or, for a comment, use //")),
        Err(_) if word.starts_with("/*") => {
            Err(Remark::new(&word[..2], "this comment is never closed"))
        }
        Err(_) if digits.is_empty() || digits.contains(SIGNS) && !digits.contains(['e', 'E']) => {
            Err(refuse("is a sum, a range or a rule, not a number"))
        }
        Err(_) if request.radix.is_none() && is_hex(digits) => {
            Err(looks_like_hex(word).remedy("give --radix 16"))
        }
        Err(_) if is_name(digits) && request.radix.is_none() => {
            Err(refuse("is a name, not an integer"))
        }
        Err(remark) => Err(remark),
    }
}

pub fn empty(at: &str) -> Remark<'_> {
    Remark::new(at, "a cell is empty here, which would shift every later index")
}

fn is_hex(digits: &str) -> bool {
    digits.chars().all(|c| c.is_ascii_hexdigit()) && digits.contains(char::is_alphabetic)
}

/// `%g` keeps six digits, and a spreadsheet shortens what has more than eleven.
fn may_be_rounded(digits: &str, value: i128) -> bool {
    let Some((mantissa, _)) = digits.split_once(['e', 'E']) else { return false };
    let written = mantissa.matches(|c: char| c.is_ascii_digit()).count();
    let needed = value.to_string().len();
    written < needed && (written >= 6 || (written > 1 && needed > 11))
}

/// Fails if the only sign of a float is a number that may be something else: `1.000` with a
/// separator of thousands, or `1e3` in hex. With `--radix`, the user has said which.
pub fn vet_floats<'a>(numbers: &[Number<'a>]) -> Result<(), Remark<'a>> {
    let may_be_thousands = |at: &str| at.len() <= 7 && at.ends_with(".000") && !at.starts_with('0');
    let floats = || numbers.iter().filter(|it| it.notation == Notation::Float).map(|it| it.at);
    match floats().next() {
        Some(first) if floats().all(|at| is_hex(at) || may_be_thousands(at)) => {
            let other = if is_hex(first) { "be hex" } else { "have a separator of thousands" };
            Err(Remark::new(
                first,
                format!("{} may be a floating-point number, or {other}", text::quote(first)),
            )
            .remedy(
                "give --radix 10 for floating point, or --radix 16 for hex; remove any separators",
            ))
        }
        _ => Ok(()),
    }
}
