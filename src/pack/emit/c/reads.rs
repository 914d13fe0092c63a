//! How C gets at the table, which may be in flash or wherever the user's macros put it.

use crate::pack::emit::File;
use crate::pack::ir::Form;
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

/// The text that reads so many bytes at `address`.
pub fn call(name: &str, bytes: u32, address: &str) -> String {
    match bytes {
        1 => format!("GRIDLUT_BYTE({address})"),
        _ => format!("{name}_read{}({address})", 8 * bytes),
    }
}

/// The functions for the reads that are wider than a byte.
pub fn functions(file: &File) -> String {
    let widths = file.look_up.nodes.iter().filter_map(|node| match node.form {
        Form::Read { bytes: bytes @ 2.., .. } => Some(bytes),
        _ => None,
    });
    let widths: BTreeSet<u32> = widths.collect();
    widths.into_iter().map(|bytes| function(file.name, bytes)).collect::<Vec<_>>().concat()
}

/// At `-Os`, gcc does not see that a word put together from bytes is one load.
fn function(name: &str, bytes: u32) -> String {
    let (bits, int) = (8 * bytes, format!("uint{}_t", 8 * bytes));
    let from_flash = match bytes {
        8 => String::new(),
        _ => format!(
            "#if defined(GRIDLUT_FLASH)\n    if (GRIDLUT_IN_FLASH) return GRIDLUT_FLASH({}, at);\n#endif\n",
            if bytes == 2 { "word" } else { "dword" }
        ),
    };
    let higher_bytes: Vec<String> = (1..bytes)
        .map(|n| {
            format!("    word = ({int})(word | ({int})GRIDLUT_BYTE(at + {n}) << {});\n", 8 * n)
        })
        .collect();
    let higher_bytes = higher_bytes.concat();
    format!(
        "static GRIDLUT_INLINE {int} {name}_read{bits}(const uint8_t *at) {{
    {int} word;
{from_flash}#if defined(GRIDLUT_READS_WORDS)
    __builtin_memcpy(&word, at, sizeof word);
#else
    word = GRIDLUT_BYTE(at);
{higher_bytes}#endif
    return word;
}}

"
    )
}

/// `body` after the macros that place and read the table.
///
/// `GRIDLUT_PLACEMENT` and `GRIDLUT_READ` stay defined after a header, so the next one must tell a
/// default from the user's own. It pastes a word to the name that `GRIDLUT_READ` expands to. Where
/// the default stands, the header may read whole words, or flash beyond 64 KiB.
///
/// The linker puts `.progmem.gcc*` first, which gives `pgm_read_byte` its best chance to reach it.
pub fn with_macros(name: &str, body: &str) -> String {
    format!(
        r#"/* Define these first to put the table elsewhere. GRIDLUT_PLACEMENT follows its declarator, and
 * GRIDLUT_READ gives the uint8_t at an address in it. On AVR the table is in flash by default,
 * and where only one of the two is defined, its text shows what the other must be.
 */
#if defined(__AVR__) && !(defined(GRIDLUT_PLACEMENT) && defined(GRIDLUT_READ))
#include <avr/pgmspace.h>
#define GRIDLUT_TEXT(code) #code
#define GRIDLUT_FIND(code, word) __builtin_strstr(GRIDLUT_TEXT(code), word)
#undef GRIDLUT_IN_FLASH
#if defined(GRIDLUT_PLACEMENT)
#define GRIDLUT_IN(word) GRIDLUT_FIND((GRIDLUT_PLACEMENT), word)
#define GRIDLUT_IN_FLASH (GRIDLUT_IN("progmem") || \
    (GRIDLUT_IN("section") && !GRIDLUT_IN("\".data") && !GRIDLUT_IN("\".rodata")))
#else
#define GRIDLUT_IN_FLASH 1
#if defined(__AVR_HAVE_ELPM__)
#define GRIDLUT_PLACEMENT __attribute__((section(".progmem.gcc_gridlut")))
#else
#define GRIDLUT_PLACEMENT PROGMEM
#endif
#endif
#if !defined(GRIDLUT_READ)
#define GRIDLUT_READ GRIDLUT_DEFAULT_READ
#define GRIDLUT_DEFAULT_READ(address) (GRIDLUT_IN_FLASH ? pgm_read_byte(address) : *(address))
#elif !defined(GRIDLUT_DEFAULT_READ)
void {name}_misread(void) __attribute__((error("a plain GRIDLUT_READ needs an empty GRIDLUT_PLACEMENT")));
void {name}_unsure(void) __attribute__((warning("GRIDLUT_READ must read flash, or define GRIDLUT_PLACEMENT")));
__attribute__((used)) static void {name}_vet_read(void) {{
#define GRIDLUT_READS(word) GRIDLUT_FIND((GRIDLUT_READ(0)), word)
    if (GRIDLUT_READS("lpm") || GRIDLUT_READS("pgm_read") || GRIDLUT_READS("__flash")) return;
    if (GRIDLUT_READS("(*") || GRIDLUT_READS("[0]")) {name}_misread();
    {name}_unsure();
}}
#endif
#endif
#if !defined(GRIDLUT_PLACEMENT)
#define GRIDLUT_PLACEMENT
#endif
#if !defined(GRIDLUT_READ)
#define GRIDLUT_READ GRIDLUT_DEFAULT_READ
#define GRIDLUT_DEFAULT_READ(address) (*(address))
#endif

/* While the default read stands, there are quicker ways, and ways that reach further. */
#if defined(GRIDLUT_DEFAULT_READ)
#define GRIDLUT_PASTE(a, b) a##b
#define GRIDLUT_STANDS(read) GRIDLUT_PASTE(read, _STANDS)
#define GRIDLUT_DEFAULT_READ_STANDS 1
#define GRIDLUT_READ_STANDS 0
#if !GRIDLUT_STANDS(GRIDLUT_READ)
#elif defined(__AVR_HAVE_ELPM__)
#define GRIDLUT_FLASH(unit, address) pgm_read_##unit##_far( \
    __extension__ pgm_get_far_address({name}_table) + (uint16_t)((address) - {name}_table))
#elif defined(__AVR__)
#define GRIDLUT_FLASH(unit, address) pgm_read_##unit(address)
#elif defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__) || \
                            (defined(__ARM_FEATURE_UNALIGNED) && !defined(__ARM_BIG_ENDIAN)))
#define GRIDLUT_READS_WORDS
#endif
#endif
#if defined(GRIDLUT_FLASH)
#define GRIDLUT_BYTE(address) (GRIDLUT_IN_FLASH ? GRIDLUT_FLASH(byte, address) : *(address))
#else
#define GRIDLUT_BYTE(address) GRIDLUT_READ(address)
#endif

{body}
#undef GRIDLUT_BYTE
#undef GRIDLUT_FLASH
#undef GRIDLUT_READS_WORDS
"#
    )
}
