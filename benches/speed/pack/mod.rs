//! `gridlut pack` beside its rivals on each target, in bytes and time.

pub mod avr;
pub mod error;
pub mod keyed;
pub mod libraries;
pub mod logic;
pub mod rust;
pub mod x86;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/pack");

fn heading(columns: &str) {
    println!("| {columns} |\n|---|{}", "--:|".repeat(columns.matches('|').count()));
}

/// C for an array, in flash on an AVR, and a macro `name(i)` that reads it.
fn array(name: &str, values: &[i64]) -> String {
    let (value, list) = (crate::meter::c_type(values), format!("{values:?}"));
    let read = match value.trim_matches(char::is_alphabetic) {
        "8_" => "byte",
        "16_" => "word",
        _ => "dword",
    };
    format!(
        "#ifdef __AVR__\n#include <avr/pgmspace.h>\n\
         #define {name}(i) (({value})pgm_read_{read}({name}_values + (i)))\n\
         #else\n#define PROGMEM\n#define {name}(i) {name}_values[i]\n#endif\n\
         static const {value} {name}_values[] PROGMEM = {{{}}};\n",
        list.trim_matches(['[', ']'])
    )
}
