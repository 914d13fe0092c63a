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

/// A header for another chip takes its defaults back, or one for an AVR would take them for the user's.
const NOTE_THE_DEFAULTS: &str = "\
#if !defined(GRIDLUT_PLACEMENT) && !defined(GRIDLUT_READ)
#define GRIDLUT_SETS_DEFAULTS
#endif
";
const DROP_THE_DEFAULTS: &str = "\
#if defined(GRIDLUT_SETS_DEFAULTS)
#undef GRIDLUT_SETS_DEFAULTS
#undef GRIDLUT_PLACEMENT
#undef GRIDLUT_READ
#undef GRIDLUT_DEFAULT_READ
#endif
";

pub fn around(file: &File, body: &str) -> String {
    let [defaults, own_reads, ending] = match file.may_be_for_avr {
        true => {
            [include_str!("avr_defaults.h"), include_str!("avr_reads.h"), "#undef GRIDLUT_FLASH\n"]
        }
        false => [NOTE_THE_DEFAULTS, "", DROP_THE_DEFAULTS],
    };
    let mut text = [OPENING, defaults, include_str!("reads.h"), own_reads].concat();
    text = text.replace("NAME", file.name) + &format!("\n{body}\n");
    text.extend(PRIVATE.map(|name| format!("#undef GRIDLUT_{name}\n")));
    text + ending
}
