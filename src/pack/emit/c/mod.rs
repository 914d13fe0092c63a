//! A header for C99 and C++11 and all that came after them, and for an export C89 too.

mod function;
mod names;
mod storage;
mod words;
mod writer;

pub use storage::Storage;

use super::{File, Language, text};
use crate::pack::intern::hash;
use crate::pack::ir::{Int, Type};
use alloc::{format, string::String, vec::Vec};

pub(super) static C: Language = Language {
    name: "c",
    endings: "h c hh hpp hxx cc cpp cxx ino",
    write,
    is_reserved: words::is_reserved,
    clash: |file| words::is_of_the_library(file.name).then_some("the C library has that name"),
};

#[derive(Default)]
pub struct Style<'a> {
    pub storage: Storage,
    /// Whether locals should be `unsigned` in place of 8 or 16 bits, which cost a PC an instruction each.
    pub prefers_unsigned: bool,
    /// Whether the function is defined once for a whole program.
    pub is_external: bool,
    /// The path of the header that declares an external function, if its file is to include that.
    pub header: Option<&'a str>,
    /// Whether it must do without the keyword `inline`.
    pub is_c89: bool,
    /// What to say on a target whose objects are too small for an array.
    pub too_large: Option<&'a str>,
    /// Code that goes after the look-up.
    pub appendix: String,
    /// If that makes it a whole program, what it has in place of `<stdint.h>`.
    pub includes_of_a_program: Option<&'a str>,
}

/// The largest object on a 16-bit target.
const SMALL: usize = 32_767;

fn write(file: &File) -> String {
    let arrays = file.look_up.arrays();
    let mut body = if file.c.header.is_some() { String::new() } else { file.c_enumeration() };
    body.extend(arrays.iter().map(|array| file.c_array(array)));
    body += &file.c_expressions();
    body.extend(arrays.iter().filter_map(|array| file.c_reader(array)));
    body += &function::definition(file);
    body += &file.c.appendix;

    let mut opening = file.c.includes_of_a_program.map_or_else(|| includes(&body), String::from);
    opening.extend(file.c.header.map(|path| format!("#include \"{path}\"\n")));
    opening += &file.storage_macros(&body);
    let largest = arrays.iter().map(|array| array.bytes()).max().unwrap_or(0);
    if let Some(remedy) = file.c.too_large.filter(|_| largest > SMALL) {
        // Some C++ libraries hide PTRDIFF_MAX, so the compiler's own macro is asked too.
        opening += &format!(
            "\n#if (defined(__PTRDIFF_MAX__) && __PTRDIFF_MAX__ < {largest}) || \\\n    \
             (defined(PTRDIFF_MAX) && PTRDIFF_MAX < {largest})\n\
             #error \"this table is too large for the target: {remedy}\"\n#endif\n"
        );
    }
    let is_a_header = !file.c.is_external && file.c.includes_of_a_program.is_none();
    if is_a_header && file.c.is_c89 {
        opening += &INLINE.replace("NAME", &file.macro_prefix());
    }
    let code = format!("{opening}\n{body}");
    heading(file) + &if is_a_header { guarded(file, &code) } else { code }
}

/// The header for an external look-up.
pub fn declaration(file: &File) -> String {
    let body = file.c_enumeration() + &comment(&file.summary) + &function::prototype(file);
    heading(file) + &guarded(file, &format!("{}\n{body}", includes(&body)))
}

/// Whether `path` can stand between the quotes of an `#include`, which has no escapes.
pub fn can_include(path: &str) -> bool {
    !path.is_empty() && !path.contains(|c: char| c.is_control() || "\"\\*?".contains(c))
}

const INLINE: &str = "
/* C89 has no inline, and gcc warns of a static function that is not used. */
#if defined(__GNUC__)
#define NAME_INLINE __inline__
#else
#define NAME_INLINE
#endif
";

impl File<'_> {
    /// What goes before a function's type, so that it is local to its file and need not be used.
    pub fn c_linkage(&self) -> String {
        match self.c.includes_of_a_program {
            Some(_) => "static".into(),
            None if self.c.is_c89 => format!("static {}_INLINE", self.macro_prefix()),
            None => "static inline".into(),
        }
    }
}

/// The headers that declare the types in `code`.
fn includes(code: &str) -> String {
    let words: Vec<&str> = code
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|it| matches!(*it, "bool" | "size_t"))
        .collect();
    let needed = [
        ("stdbool", words.contains(&"bool")),
        ("stddef", words.contains(&"size_t")),
        ("stdint", true),
    ];
    needed.iter().filter(|it| it.1).flat_map(|(name, _)| ["#include <", name, ".h>\n"]).collect()
}

/// The guard holds a sum of the code, so a header may be included twice and a namesake may not.
fn guarded(file: &File, code: &str) -> String {
    let sum = hash(&code.bytes().map(i64::from).collect::<Vec<_>>()) >> 32;
    let guard = format!("{}_H_{sum:08X}", file.name.to_uppercase());
    format!("#ifndef {guard}\n#define {guard}\n\n{code}\n#endif\n")
}

fn heading(file: &File) -> String {
    block_comment(&file.heading.lines(" *"))
}

fn comment(text: &str) -> String {
    block_comment(&text::comment(" *", text))
}

/// Each of `lines` starts with ` *`.
fn block_comment(lines: &str) -> String {
    let lines = if lines.lines().count() == 1 { lines.trim_end() } else { lines };
    format!("/{} */\n", &lines[1..])
}

fn spelling(chosen: Type) -> String {
    match chosen {
        Type::Bool => "bool".into(),
        Type::Usize => "size_t".into(),
        _ => type_name(chosen.int()),
    }
}

fn type_name(int: Int) -> String {
    format!("{}int{}_t", if int.is_signed { "" } else { "u" }, int.bits)
}
