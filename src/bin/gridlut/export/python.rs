//! A module for CPython and MicroPython. The table is `bytes`, which a frozen module keeps in flash.

use super::{Export, Language, is_among};
use crate::puzzle::Scheme;

pub static PYTHON: Language =
    Language { name: "python", write, program: None, is_reserved: |name| is_among(RESERVED, name) };

/// The keywords, and the built-in names that the module needs.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return \
    try while with yield __debug__ ValueError int";

fn write(export: &Export) -> String {
    let (name, index) = (export.name, export.about.marked);
    let table = format!("_{}_TABLE", name.to_uppercase());
    let body = match export.table.scheme {
        Scheme::Nibbles => format!("return {table}[{index} // 2] >> {index} % 2 * 4 & 15"),
        Scheme::Words => format!("at = 2 * {index}\n    return {table}[at] | {table}[at + 1] << 8"),
        Scheme::Rows => format!(
            "# Sixteen little-endian words for each row. The answer is the XOR of one word a row.
    answer = 0
    for row in (0, 1, 2, 3):
        at = 32 * row + 2 * ({index} >> 4 * row & 15)
        answer ^= {table}[at] | {table}[at + 1] << 8
    return answer"
        ),
        Scheme::Halves => format!(
            "# A class and a base for each half board, then a loss for each pair of classes.
    top = {table}[{index} & 255]
    bottom = {table}[{index} >> 4 & 240 | {index} >> 12]
    low, high = (top >> 2, bottom >> 2) if top < bottom else (bottom >> 2, top >> 2)
    pair = high * (high + 1) // 2 + low
    loss = {table}[256 + pair // 4] >> pair % 4 * 2 & 3
    return (top & 3) + (bottom & 3) + 2 - loss"
        ),
    };
    format!(
        r#"{}

def {name}({index}: int) -> int:
    """Look up {}."""
    if not 0 <= {index} <= 0xFFFF:
        raise ValueError("{index} must be a 16-bit mask")
    {body}


{table} = (
    b"{}"
)
"#,
        export.heading("#"),
        export.result(),
        export.hex_lines(r"\x", "").collect::<Vec<_>>().join("\"\n    b\""),
    )
}
