//! Writes words for any POSIX shell, in a form that is also safe to show.

use crate::text;
use std::ffi::{OsStr, OsString};

pub fn line(words: &[OsString]) -> String {
    words.iter().map(|each| word(each)).collect::<Vec<_>>().join(" ")
}

pub fn word(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"+,-./:@_".contains(byte);
    // As a command's first word, `a=b` would be an assignment.
    let is_plain = |byte: &u8| is_plain(byte) || (*byte == b'=' && bytes[0] == b'-');
    match word.to_str() {
        Some(word) if !word.is_empty() && bytes.iter().all(is_plain) => word.into(),
        Some(word) if text::escape(word) == word => format!("'{}'", word.replace('\'', r"'\''")),
        _ => {
            // A command substitution drops the line ends at its end, so a line end is taken from
            // IFS, whose last character is one.
            let kept = bytes.iter().rposition(|&byte| byte != b'\n').map_or(0, |at| at + 1);
            let octal: String = bytes[..kept].iter().map(|&byte| for_printf(byte)).collect();
            format!(r#""$(printf '{octal}'){}""#, "${IFS#??}".repeat(bytes.len() - kept))
        }
    }
}

fn for_printf(byte: u8) -> String {
    match byte.is_ascii_alphanumeric() || b" ./_".contains(&byte) {
        true => char::from(byte).into(),
        false => format!("\\{byte:03o}"),
    }
}
