//! The functions that read whole words of the table.

use crate::pack::emit::File;
use crate::pack::ir::{Form, Read};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

/// The text that does `read` at `address`, as an unsigned number.
pub fn call(name: &str, read: Read, address: &str) -> String {
    match read.bytes {
        1 => format!("GRIDLUT_BYTE({address})"),
        _ => format!("{}({address})", function_name(name, read)),
    }
}

fn function_name(name: &str, read: Read) -> String {
    format!("{name}_read{}{}", 8 * read.bytes, if read.is_aligned { "" } else { "_anywhere" })
}

/// The reads that are wider than a byte, the widest last.
fn of_words(file: &File) -> BTreeSet<Read> {
    let of_node = |form: &Form| match *form {
        Form::Read(read @ Read { bytes: 2.., .. }, _) => Some(Read { is_signed: false, ..read }),
        _ => None,
    };
    file.look_up.graph.nodes.iter().filter_map(|node| of_node(&node.form)).collect()
}

/// What follows the table's declarator, so that the aligned reads are.
pub fn alignment(file: &File) -> String {
    let widest = of_words(file).into_iter().rfind(|read| read.is_aligned);
    widest.map_or(String::new(), |read| format!(" GRIDLUT_ALIGNED({})", read.bytes))
}

pub fn functions(file: &File) -> String {
    of_words(file).into_iter().map(|read| function(file, read)).collect::<Vec<_>>().concat()
}

/// At `-Os`, gcc does not see that a word put together from bytes is one load.
fn function(file: &File, read @ Read { bytes, .. }: Read) -> String {
    let int = format!("uint{}_t", 8 * bytes);
    let mut body = format!("    {int} word;\n");
    if file.may_be_for_avr && bytes < 8 {
        let unit = if bytes == 2 { "word" } else { "dword" };
        body += "#if defined(GRIDLUT_FLASH)\n";
        body += &format!("    if (GRIDLUT_IN_FLASH) return GRIDLUT_FLASH({unit}, at);\n#endif\n");
    }
    body += "#if defined(GRIDLUT_READS_WORDS)\n    __builtin_memcpy(&word, at, sizeof word);\n";
    if read.is_aligned {
        body += "#elif defined(GRIDLUT_READS_ALIGNED_WORDS)\n";
        body += &format!(
            "    __builtin_memcpy(&word, __builtin_assume_aligned(at, {bytes}), sizeof word);\n"
        );
    }
    body += "#else\n    word = GRIDLUT_BYTE(at);\n";
    for n in 1..bytes {
        body +=
            &format!("    word = ({int})(word | ({int})GRIDLUT_BYTE(at + {n}) << {});\n", 8 * n);
    }
    let name = function_name(file.name, read);
    format!(
        "static GRIDLUT_INLINE {int} {name}(const uint8_t *at) {{\n{body}#endif\n    return word;\n}}\n\n"
    )
}
