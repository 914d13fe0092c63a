//! The macros that place and read the table. Their text is in the `.h` files beside this one.
//!
//! `GRIDLUT_PLACEMENT` and `GRIDLUT_READ` stay defined after a header, so the next one must tell a
//! default from the user's own. It pastes a word to the name that `GRIDLUT_READ` expands to. Where
//! the default stands, the header may read whole words, or flash beyond 64 KiB.
//!
//! On a large AVR the linker puts `.progmem.gcc*` first, where a user's `pgm_read_byte` reaches it.

use crate::pack::emit::File;
use alloc::{format, string::String};

const OPENING: &str = "\
/* Define these first to put the table elsewhere. GRIDLUT_PLACEMENT follows its declarator, and
 * GRIDLUT_READ gives the uint8_t at an address in it.
 */
";

/// Those that last only to the end of one header.
const PRIVATE: [&str; 5] =
    ["ALIGNED", "BYTE", "READS_ALIGNED_WORDS", "READS_FREELY", "READS_WORDS"];

pub fn around(file: &File, body: &str) -> String {
    let for_avr = |text: &str| {
        if file.may_be_for_avr { text.replace("NAME", file.name) } else { String::new() }
    };
    let mut text = String::from(OPENING) + &for_avr(include_str!("avr_defaults.h"));
    text += include_str!("reads.h");
    text += &for_avr(include_str!("avr_reads.h"));
    text += &format!("\n{body}\n");
    text.extend(PRIVATE.map(|name| format!("#undef GRIDLUT_{name}\n")));
    text + &for_avr("#undef GRIDLUT_FLASH\n")
}
