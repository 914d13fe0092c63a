//! The numbers in a sheet's cells.

use super::super::Request;
use super::super::number::{Number, Radix, SIGNS, is_name, is_number};
use crate::{diagnostic::Diagnostic, pack::Type, text};

/// `cell` without its quotes, since some programs put each cell in quotes.
pub fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}

fn unsigned(cell: &str) -> &str {
    let signed = unquoted(cell);
    signed.strip_prefix(SIGNS).unwrap_or(signed)
}

/// Whether `cell` is one number, or is meant as one.
pub fn is_numeric(cell: &str, radix: Option<u32>) -> bool {
    let digits = unsigned(cell);
    let has_decimal_comma = digits.matches(',').count() == 1 && !digits.ends_with(',');
    let is_of_a_number =
        |c: char| c.is_ascii_digit() || c == '.' || (c == ',' && has_decimal_comma);
    let is_readable = || parse(digits, Radix::Given(radix.unwrap_or(10).max(10))).is_ok();
    (is_number(digits) && digits.chars().all(is_of_a_number)) || is_readable()
}

/// Whether `text` is one number in decimal, with a decimal comma or with no fraction.
pub fn is_one_number(text: &str) -> bool {
    let digits = text.strip_prefix(SIGNS).unwrap_or(text);
    with_a_decimal_comma(digits).is_some() || digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `cell` starts as a number does.
pub fn starts_a_number(cell: &str) -> bool {
    is_number(unsigned(cell))
}

/// Whether `cells` are `start`, the number after that, and so on.
pub fn count_from(cells: &[&str], start: usize) -> bool {
    cells.iter().zip(start..).all(|(cell, number)| unquoted(cell) == number.to_string())
}

pub fn is_hex(digits: &str) -> bool {
    digits.chars().all(|c| c.is_ascii_hexdigit() || c == '_')
        && digits.contains(char::is_alphabetic)
}

/// Parses `digits` as a number, which may be a code point such as `U+0041`.
fn parse(digits: &str, radix: Radix) -> Result<Number<'_>, Diagnostic<'_>> {
    match digits.strip_prefix("U+") {
        Some(hex) => Number::parse(hex, Radix::Given(16)),
        None => Number::parse(digits, radix),
    }
}

pub fn number<'a>(cell: &'a str, request: Request) -> Result<Number<'a>, Diagnostic<'a>> {
    let (signed, digits) = (unquoted(cell), unsigned(cell));
    if request.has_names && !signed.is_empty() {
        return Ok(Number::name(cell));
    }
    let truth = ["false", "true"].iter().position(|truth| truth.eq_ignore_ascii_case(signed));
    if let Some(truth) = truth.filter(|_| request.chosen == Some(Type::Bool)) {
        return Ok(Number::decimal(cell, truth as i128));
    }
    let radix = request.radix.map_or(Radix::Unknown, Radix::Given);
    let number = match with_a_decimal_comma(digits).filter(|_| request.scale.is_some()) {
        Some(number) => number,
        None => parse(digits, radix)
            .map_err(|diagnostic| diagnose(cell, request).unwrap_or(diagnostic))?,
    };
    if request.scale.is_none() && number.is_a_float() && may_be_rounded(digits, number.value) {
        let cause = "has fewer digits than its value, so it may have been rounded";
        return Err(refusal(cell, cause).remedy("save it in full"));
    }
    Ok(if digits == signed || signed.starts_with('+') { number } else { number.negated() })
}

fn with_a_decimal_comma(digits: &str) -> Option<Number<'_>> {
    let (whole, fraction) = digits.split_once(',')?;
    let is_plain = is_number(whole) && is_number(fraction) && !digits.contains(['.', 'f']);
    is_plain.then(|| Number::float(digits, &format!("{whole}.{}", fraction.to_lowercase())).ok())?
}

/// Why `cell` is no number, where more can be said than that.
fn diagnose<'a>(cell: &'a str, request: Request) -> Option<Diagnostic<'a>> {
    let digits = unsigned(cell);
    Some(if unquoted(cell).is_empty() {
        empty(cell)
    } else if digits.starts_with('#') {
        refusal(cell, "is no number, and may be a spreadsheet's error")
            .remedy("mend that cell; or, for a comment, put a space after the #")
    } else if is_number(digits) && digits.contains(|c: char| c.is_whitespace() || ",;".contains(c))
    {
        refusal(cell, "has a separator in it").remedy(
            "for a decimal comma, give --scale; for several values, --flatten; \
             remove any separators of thousands",
        )
    } else if digits.is_empty() || digits.contains(SIGNS) && !digits.contains(char::is_alphabetic) {
        refusal(cell, "is a sum, a range or a rule, not a number")
    } else if request.radix.is_none() && is_hex(digits) {
        looks_like_hex(cell).remedy("give --radix 16; or, if the values are names, --names")
    } else if request.radix.is_none() && is_name(digits) {
        refusal(cell, "is a name, not a number").remedy(
            "give --names if the values are names; or, if this row is a title or gives units, put // before it",
        )
    } else {
        return None;
    })
}

fn refusal<'a>(cell: &'a str, why: &str) -> Diagnostic<'a> {
    Diagnostic::new(cell, format!("{} {why}", text::quote(cell)))
}

pub fn looks_like_hex(cell: &str) -> Diagnostic<'_> {
    refusal(cell, "looks like hex")
}

pub fn empty(at: &str) -> Diagnostic<'_> {
    Diagnostic::new(at, "a cell is empty here, so a value may be missing")
}

/// Whether `digits` may have been rounded on printing: `%g` keeps six digits, and a spreadsheet
/// shortens a number of more than eleven.
fn may_be_rounded(digits: &str, value: i128) -> bool {
    let Some((mantissa, _)) = digits.split_once(['e', 'E']) else { return false };
    let written = mantissa.matches(|c: char| c.is_ascii_digit()).count();
    let needed = value.to_string().len();
    written < needed && (written >= 6 || (written > 1 && needed > 11))
}

/// Whether `text` is up to three digits, and then groups of three, each after one of `separators`.
pub fn is_in_thousands(text: &str, separators: &[char]) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some((first, rest)) = unsigned(text).split_once(separators) else { return false };
    ((1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0'))
        && rest.split(separators).all(|group| group.len() == 3 && is_digits(group))
}

/// Fails if every number that seems to be a float may be something else: `1,250` or `1.000` with a
/// separator of thousands, or `1e3` in hex.
pub fn validate_floats<'a>(numbers: &[Number<'a>], request: Request) -> Result<(), Diagnostic<'a>> {
    let floats = || numbers.iter().filter(|it| it.is_a_float()).map(|it| it.at);
    let Some(first) = floats().next() else { return Ok(()) };
    // A program that prints three decimals does so for every value, and one that groups does not.
    let is_always_printed = request.scale.is_some() && floats().count() == numbers.len();
    let is_in_doubt = |at: &str| {
        is_hex(at)
            || is_in_thousands(at, &[','])
            || is_in_thousands(at, &['.']) && !is_always_printed
    };
    let has_both_marks = [',', '.'].iter().all(|&mark| floats().any(|at| at.contains(mark)));
    if has_both_marks {
        let cause = "some numbers have a point and some a comma, so one may separate thousands";
        return Err(Diagnostic::new(first, cause).remedy("remove any separators of thousands"));
    } else if request.radix.is_none() && floats().all(is_in_doubt) {
        let other = if is_hex(first) { "be hex" } else { "have a separator of thousands" };
        return Err(refusal(first, &format!("may be a floating-point number, or {other}")).remedy(
            "give --radix 10 for floating point, or --radix 16 for hex; remove any separators",
        ));
    }
    Ok(())
}
