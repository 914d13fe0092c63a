//! The codes in a character literal or a string of bytes.

use super::super::line_break_len;
use super::super::number::Number;
use crate::tokens::Language;
use crate::{diagnostic::Diagnostic, text};

/// The code of a literal such as `'a'` or `'\u{3b1}'`. In C, only ASCII is the same everywhere.
pub fn character(token: &str, language: Language) -> Option<u32> {
    let (_, inside) = token.strip_suffix('\'')?.split_once('\'')?;
    let (code, len) = first_code(inside, language)?;
    (len == inside.len() && (language == Language::Rust || code < 128)).then_some(code)
}

/// Whether `token` is such a literal as `b"\x01A"`, in Python or Rust.
pub fn is_bytes(token: &str, language: Language) -> bool {
    let Some((prefix, quoted)) = token.find(['"', '\'']).map(|at| token.split_at(at)) else {
        return false;
    };
    match language {
        Language::C => false,
        Language::Rust => prefix == "b" && quoted.starts_with('"'),
        Language::Python => ["b", "br", "rb"].contains(&&*prefix.to_lowercase()),
    }
}

/// Each byte of a literal such as `b"\x01A"`.
pub fn bytes(token: &str, language: Language) -> Result<Vec<Number<'_>>, Diagnostic<'_>> {
    let (prefix, quoted) = token.split_at(token.find(['"', '\'']).unwrap_or(0));
    let is_long = quoted.starts_with("\"\"\"") || quoted.starts_with("'''");
    let (quote, rest) = quoted.split_at(if is_long { 3 } else { 1 });
    let never_closed = || Diagnostic::new(quote, "this quote is never closed");
    let mut rest = rest.strip_suffix(quote).ok_or_else(never_closed)?;
    let (is_raw, mut numbers) = (prefix.len() == 2, Vec::new());
    while let Some(first) = rest.chars().next() {
        let continued = rest.strip_prefix('\\').filter(|_| !is_raw).and_then(line_break_len);
        if let Some(len) = continued {
            rest = &rest[1 + len..];
            rest = if language == Language::Rust { rest.trim_ascii_start() } else { rest };
            continue;
        }
        let code = match line_break_len(rest) {
            Some(len) => Some((b'\n'.into(), len)),
            None if !first.is_ascii() => None,
            None if is_raw => Some((first.into(), 1)),
            None => first_code(rest, language),
        };
        let Some((code, len)) = code.filter(|&(code, _)| code < 256) else {
            let at = &rest[..first.len_utf8()];
            return Err(Diagnostic::new(at, format!("{} starts no byte here", text::quote(at))));
        };
        numbers.push(Number::decimal(&rest[..len], code.into()));
        rest = &rest[len..];
    }
    Ok(numbers)
}

/// The character or the escape that `text` starts with, and its length.
fn first_code(text: &str, language: Language) -> Option<(u32, usize)> {
    let first = text.chars().next().filter(|&c| c != char::REPLACEMENT_CHARACTER)?;
    let Some(escape) = text.strip_prefix('\\') else {
        return Some((first.into(), first.len_utf8()));
    };
    let digits = |skipped: usize, radix: u32, most: usize| {
        let len = escape[skipped..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        Some((u32::from_str_radix(&escape[skipped..][..len], radix).ok()?, 1 + skipped + len))
    };
    let code = match (escape.chars().next()?, language) {
        ('0', Language::Rust) => 0,
        ('0'..='7', _) => return digits(0, 8, 3),
        ('x', Language::C) => return digits(1, 16, 8),
        ('x', _) => return digits(1, 16, 2),
        ('u', Language::Rust) => {
            let (hex, _) = escape.strip_prefix("u{")?.split_once('}')?;
            let code = u32::from_str_radix(&hex.replace('_', ""), 16).ok()?;
            return Some((code, r"\u{}".len() + hex.len()));
        }
        (mark @ ('\\' | '\'' | '"'), _) => mark.into(),
        // These letters stand for the codes from 7 on.
        (letter, _) => 7 + "abtnvfr".find(letter)? as u32,
    };
    Some((code, 2))
}
