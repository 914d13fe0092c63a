//! A module for Rust 1.83 or later, which needs only `core`.

use super::{Export, Language, is_among};
use crate::{puzzle::Scheme, text};

pub static RUST: Language =
    Language { name: "rust", write, program: None, is_reserved: |name| is_among(KEYWORDS, name) };

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

fn write(export: &Export) -> String {
    let (name, index) = (export.name, export.about.marked);
    let table = format!("{}_TABLE", name.to_uppercase());
    let body = match export.table.scheme {
        Scheme::Nibbles => format!("({table}[{index} as usize / 2] >> ({index} % 2 * 4)) & 15"),
        Scheme::Words => format!(
            "let at = 2 * {index} as usize;
    u16::from_le_bytes([{table}[at], {table}[at + 1]])"
        ),
        Scheme::Rows => format!(
            "// Sixteen little-endian words for each row. The answer is the XOR of one word a row.
    const fn word(row: usize, cells: u16) -> u16 {{
        let at = 32 * row + 2 * (cells & 15) as usize;
        u16::from_le_bytes([{table}[at], {table}[at + 1]])
    }}
    word(0, {index}) ^ word(1, {index} >> 4) ^ word(2, {index} >> 8) ^ word(3, {index} >> 12)"
        ),
        Scheme::Halves => format!(
            "// A class and a base for each half board, then a loss for each pair of classes.
    let [upper, lower] = {index}.to_le_bytes();
    let top = {table}[upper as usize];
    let bottom = {table}[lower.rotate_left(4) as usize];
    let (a, b) = (top as usize >> 2, bottom as usize >> 2);
    let (low, high) = if a < b {{ (a, b) }} else {{ (b, a) }};
    let pair = high * (high + 1) / 2 + low;
    // Always in range. Saying so keeps panic code out of the image.
    let at = 256 + pair / 4;
    let losses = if at < {table}.len() {{
        {table}[at]
    }} else {{
        0
    }};
    (top & 3) + (bottom & 3) + 2 - ((losses >> (pair % 4 * 2)) & 3)"
        ),
    };
    let is_snake_case = !name.contains(|c: char| c.is_ascii_uppercase()) && !name.contains("__");
    format!(
        "{}\n/// Looks up {}.\n{}#[must_use]\npub const fn {name}({index}: u16) -> {} {{\n    {body}\n}}\n\n\
         static {table}: [u8; {}] = *b\"\\\n    {}\";\n",
        export.heading("//"),
        export.result(),
        if is_snake_case { "" } else { "#[allow(non_snake_case)]\n" },
        if export.is_mask() { "u16" } else { "u8" },
        text::number(export.table.bytes.len()).replace(',', "_"),
        export.hex_lines(r"\x", "").collect::<Vec<_>>().join("\\\n    "),
    )
}
