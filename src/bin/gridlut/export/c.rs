//! A header for C99 and C++11.

use super::{Export, Language, c_main, is_among};
use crate::puzzle::{Scheme, crc32};

pub static C: Language = Language { name: "c", write, program: Some(c_main::write), is_reserved };

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr \
    operator or or_eq private protected public register reinterpret_cast requires restrict return \
    short signed sizeof static static_assert static_cast struct switch template this thread_local \
    throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void \
    volatile while xor xor_eq";

/// The likeliest clashes with the standard library, and with what compilers predefine.
const LIBRARY: &str = "EOF FILE NULL PROGMEM abort abs calloc exit fopen fprintf fputs free getc \
    getchar gets linux log main malloc memcpy memset pow printf putc putchar puts remove rename \
    rewind round scanf sqrt std stderr stdin stdout strlen unix";

fn is_reserved(name: &str) -> bool {
    let is_limit = name.ends_with("_MAX") || name.ends_with("_MIN");
    let is_taken = name.starts_with('_') || name.contains("__") || name.starts_with("GRIDLUT_");
    is_limit
        || is_taken
        || name.ends_with("_t")
        || is_among(KEYWORDS, name)
        || is_among(LIBRARY, name)
}

/// The largest object on a 16-bit target.
const SMALL: usize = 32_767;

pub fn write(export: &Export) -> String {
    let Export { name, table, .. } = export;
    let (heading, len) = (export.heading("//"), table.bytes.len());
    let data: String =
        export.hex_lines(" 0x", ",").flat_map(|line| ["   ".into(), line, "\n".into()]).collect();
    let mut body = format!(
        "static const uint8_t {name}_table[{len}] GRIDLUT_PLACEMENT = {{\n{data}}};\n\n{}\n{}",
        look_up(export),
        self_test(export),
    );
    if len > SMALL {
        // Some C++ libraries hide PTRDIFF_MAX, so the compiler's own macro is asked too.
        body = format!(
            "#if (defined(__PTRDIFF_MAX__) && __PTRDIFF_MAX__ < {len}) || \\\n    \
             (defined(PTRDIFF_MAX) && PTRDIFF_MAX < {len})\n\
             #error \"this table is too large for the target: export it with --layout compact\"\n\
             #else\n\n{body}\n#endif\n"
        );
    }
    format!(
        r"{heading}
#ifndef GRIDLUT_INCLUDED_{name}
#define GRIDLUT_INCLUDED_{name}

#include <stddef.h>
#include <stdint.h>

// Define these first to put the table elsewhere. GRIDLUT_PLACEMENT follows its declarator, and
// GRIDLUT_READ gives the uint8_t at an address in it. On AVR the table is in flash by default.
#if defined(__AVR__) && !(defined(GRIDLUT_PLACEMENT) && defined(GRIDLUT_READ))
#include <avr/pgmspace.h>
#endif
#if !defined(GRIDLUT_PLACEMENT) && defined(__AVR__)
#define GRIDLUT_PLACEMENT PROGMEM
#elif !defined(GRIDLUT_PLACEMENT)
#define GRIDLUT_PLACEMENT
#endif
#if !defined(GRIDLUT_READ) && defined(__AVR__)
#define GRIDLUT_READ(address) pgm_read_byte(address)
#elif !defined(GRIDLUT_READ)
#define GRIDLUT_READ(address) (*(address))
#endif

{body}
#endif
"
    )
}

fn look_up(export: &Export) -> String {
    let (name, index) = (export.name, export.about.marked);
    let body = match export.table.scheme {
        Scheme::Nibbles => format!(
            "const uint8_t both = GRIDLUT_READ({name}_table + {index} / 2u);
    return (uint8_t)({index} % 2u ? both >> 4 : both & 15);"
        ),
        Scheme::Words => format!(
            "const uint8_t *word = {name}_table + 2u * (uint32_t){index};
    const unsigned low = GRIDLUT_READ(word), high = GRIDLUT_READ(word + 1);
    return (uint16_t)(low | high << 8);"
        ),
        Scheme::Rows => format!(
            "// Sixteen little-endian words for each row. The answer is the XOR of one word a row.
    uint8_t low = 0, high = 0;
    for (uint8_t row = 0; row < 128; row = (uint8_t)(row + 32)) {{
        const uint8_t *word = {name}_table + (uint8_t)(row + 2u * ({index} & 15u));
        low = (uint8_t)(low ^ GRIDLUT_READ(word));
        high = (uint8_t)(high ^ GRIDLUT_READ(word + 1));
        {index} = (uint16_t)({index} >> 4);
    }}
    return (uint16_t)(low | (unsigned)high << 8);"
        ),
        Scheme::Halves => format!(
            "// A class and a base for each half board, then a loss for each pair of classes.
    const uint8_t lower = (uint8_t)({index} >> 8);
    const uint8_t top = GRIDLUT_READ({name}_table + (uint8_t){index});
    const uint8_t bottom = GRIDLUT_READ({name}_table + (uint8_t)(lower << 4 | lower >> 4));
    const uint8_t high = (uint8_t)((top > bottom ? top : bottom) >> 2);
    const uint8_t low = (uint8_t)((top > bottom ? bottom : top) >> 2);
    const unsigned pair = high * (high + 1u) / 2u + low;
    const uint8_t losses = GRIDLUT_READ({name}_table + 256 + pair / 4u);
    return (uint8_t)((top & 3) + (bottom & 3) + 2 - (losses >> pair % 4u * 2u & 3));"
        ),
    };
    let result = if export.is_mask() { "uint16_t" } else { "uint8_t" };
    format!("static inline {result} {name}(uint16_t {index}) {{\n    {body}\n}}\n")
}

/// The table is checked before the answers, since a damaged one could send a look-up astray.
/// Locals take the look-up's name as a prefix, so that none can hide it.
fn self_test(export: &Export) -> String {
    let Export { name, table, .. } = export;
    let answers: Vec<u8> =
        (0..=u16::MAX).flat_map(|index| (table.look_up)(index).to_le_bytes()).collect();
    let (of_table, of_answers) = (!crc32(&table.bytes), !crc32(&answers));
    format!(
        "static inline uint32_t {name}_crc(uint32_t crc, uint16_t word) {{
    crc ^= word;
    for (uint8_t bit = 0; bit < 16; bit++) crc = crc & 1u ? crc >> 1 ^ 0xedb88320u : crc >> 1;
    return crc;
}}

// Returns 1 if the table and all 65,536 answers have the right CRC-32, and 0 if not.
static inline int {name}_selftest(void) {{
    uint32_t {name}_sum = 0xffffffffu;
    for (size_t at = 0; at < sizeof {name}_table; at += 2) {{
        const unsigned low = GRIDLUT_READ({name}_table + at);
        const unsigned high = GRIDLUT_READ({name}_table + at + 1);
        {name}_sum = {name}_crc({name}_sum, (uint16_t)(low | high << 8));
    }}
    if ({name}_sum != {of_table:#010x}u) return 0;
    uint16_t {name}_index = 0;
    {name}_sum = 0xffffffffu;
    do {name}_sum = {name}_crc({name}_sum, {name}({name}_index));
    while (++{name}_index != 0);
    return {name}_sum == {of_answers:#010x}u;
}}
"
    )
}
