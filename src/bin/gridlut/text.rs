//! Makes foreign text safe to show, and numbers easy to read.

use std::{borrow::Borrow, path::Path};

/// `text`, with an escape for each character that could steer a terminal or be invisible.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' | '\n' | '\r' => safe.extend(c.escape_default()),
            _ if c.is_ascii_control() => safe += &format!("\\x{:02x}", u32::from(c)),
            _ if is_unprintable(c) => safe.extend(c.escape_unicode()),
            _ => safe.push(c),
        }
    }
    safe
}

/// Whether `c` is a control, a mark of direction or of zero width, or one of the two code points
/// that XML forbids.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` escaped, in quotes, and cut short if it is long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("'{}...'", escape(&text[..end])),
        None => format!("'{}'", escape(text)),
    }
}

/// The most lines of another program's output that are shown.
pub const SHOWN_LINES: usize = 18;

/// Another program's `lines`, indented to set them off from ours.
pub fn quote_lines<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| ["  | ".into(), escape(line), "\n".into()]).collect()
}

pub fn path(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// `text` as a JSON string.
pub fn json(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => json.extend(c.escape_default()),
            _ if is_unprintable(c) => json += &format!("\\u{:04x}", u32::from(c)),
            _ => json.push(c),
        }
    }
    json + "\""
}

/// A JSON object on one line, from values that are JSON already.
pub fn json_object(members: &[(&str, String)]) -> String {
    let members: Vec<String> =
        members.iter().map(|(key, value)| format!("{}:{value}", json(key))).collect();
    format!("{{{}}}", members.join(","))
}

/// `n` with separators of thousands, as in `66,066`.
pub fn number(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", number(n / 1000), n % 1000) }
}

/// `n` with its noun in the singular or the plural, as in `1 row`, `2 rows` or `3 switches`.
pub fn count(n: impl Into<usize>, noun: &str) -> String {
    let n = n.into();
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{} {noun}{}", number(n), if n == 1 { "" } else { plural })
}

/// `words` as a list of alternatives, as in `a, b or c`.
pub fn one_of(words: &[impl Borrow<str>]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => {
            format!("{} or {}", most.join(", "), last.borrow())
        }
        _ => words.concat(),
    }
}

/// The width of `text` in terminal columns, near enough: East Asian characters and emoji take two.
pub fn width(text: &str) -> usize {
    let columns = |c: char| match u32::from(c) {
        0x300..=0x36F => 0,
        0x2E80..=0xA4CF | 0xAC00..=0xD7A3 | 0xFF01..=0xFF60 | 0x1F300.. => 2,
        _ => 1,
    };
    text.chars().map(columns).sum()
}
