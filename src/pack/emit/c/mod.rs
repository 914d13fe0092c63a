//! C99 and C++11, and all that came after them. An export and an external look-up are C89 too.

mod element;
mod function;
mod literal;
mod names;
mod signature;
mod storage;
mod words;
mod writer;

pub use storage::Storage;

use super::{File, Function, Language, Role, text};
use crate::pack::intern::hash;
use crate::pack::ir::{Int, Type};
use alloc::{format, string::String, vec::Vec};

pub(super) static C: Language = Language {
    name: "c",
    extensions: "h c hh hpp hxx cc cpp cxx ino",
    write,
    is_reserved: words::is_reserved,
    clash: |it| words::is_of_the_library(&it.name).then_some("the C library has that name"),
    enumeration: |it| it.enumerators(),
};

/// How C is written. It is the same for all functions of a file.
#[derive(Clone, Copy, Default)]
pub struct Style<'a> {
    /// What the file's macros and its include guard are named after, if not the function.
    pub file_name: Option<&'a str>,
    pub storage: Storage,
    /// Whether locals should be `unsigned` in place of types of 8 or 16 bits, which cost a PC an
    /// instruction each.
    pub prefers_unsigned: bool,
    /// Whether the function is defined once for a whole program.
    pub is_external: bool,
    /// The path of the header that declares an external function, if its file is to include that.
    pub header: Option<&'a str>,
    /// Whether a macro stands for the keyword `inline`, which C89 lacks.
    pub has_an_inline_macro: bool,
    /// The advice in the `#error` for a target whose objects are too small for an array.
    pub too_large: Option<&'a str>,
    /// If the file is a whole program, the directives that it has in place of `<stdint.h>`.
    pub includes_of_a_program: Option<&'a str>,
}

/// The size of the largest object on a 16-bit target, in bytes.
const SMALL: usize = 32_767;

fn write(file: &File) -> String {
    let mut definitions: Vec<String> = file.functions.iter().map(with_its_arrays).collect();
    definitions.extend(file.element.iter().map(|it| element::definition(file, it)));
    let body = definitions.join("\n") + &file.appendix;

    let first = &file.functions[0];
    let is_a_header = !first.c.is_external && first.c.includes_of_a_program.is_none();
    let mut opening = first.c.includes_of_a_program.map_or_else(|| includes(&body), String::from);
    opening.extend(first.c.header.map(|path| format!("#include \"{path}\"\n")));
    if file.functions.iter().any(Function::has_arrays) {
        opening += &first.storage_macros(&body);
    }
    if body.contains(&(first.macro_prefix() + "_JOIN(")) {
        opening += &literal::JOIN.replace("NAME", &first.macro_prefix());
    }
    opening.extend(size_guard(first));
    if is_a_header && first.c.has_an_inline_macro {
        opening += &INLINE.replace("NAME", &first.macro_prefix());
    }
    let code = format!("{opening}\n{body}");
    heading(file) + &if is_a_header { guarded(file, &code) } else { code }
}

/// A function's definition, preceded by the arrays and helpers that it needs.
fn with_its_arrays(function: &Function) -> String {
    let arrays = function.look_up.arrays();
    let mut code =
        if function.c.header.is_some() { String::new() } else { function.c_enumeration() };
    code.extend(arrays.iter().map(|array| function.c_array(array)));
    code += &function.c_expressions();
    code.extend(arrays.iter().filter_map(|array| function.c_reader(array)));
    code + &function::definition(function)
}

/// An `#error` for a 16-bit target, if some array is too large for one.
fn size_guard(function: &Function) -> Option<String> {
    let largest = function.look_up.arrays().iter().map(|array| array.bytes()).max()?;
    let remedy = function.c.too_large.filter(|_| largest > SMALL)?;
    // Some C++ libraries hide PTRDIFF_MAX, so the compiler's own macro is asked too.
    Some(format!(
        "\n#if (defined(__PTRDIFF_MAX__) && __PTRDIFF_MAX__ < {largest}) || \\\n    \
         (defined(PTRDIFF_MAX) && PTRDIFF_MAX < {largest})\n\
         #error \"this table is too large for the target: {remedy}\"\n#endif\n"
    ))
}

/// The header for external look-ups.
pub fn declaration(file: &File) -> String {
    let mut declared: Vec<(&str, String)> =
        file.public_functions().map(|it| (&*it.summary, it.c_signature())).collect();
    declared.extend(file.element.iter().map(|it| (&*it.summary, element::signature(file, it))));
    let prototypes = match &declared[..] {
        [(summary, signature)] => comment(summary) + &signature::prototype(signature),
        several => {
            let declare =
                |(summary, signature): &(&str, _)| [comment(summary), format!("{signature};\n\n")];
            let all: String = several.iter().flat_map(declare).collect();
            format!(
                "#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{all}#ifdef __cplusplus\n}}\n#endif\n"
            )
        }
    };
    let body = file.functions.iter().map(Function::c_enumeration).collect::<String>() + &prototypes;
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

/// `code` inside an include guard. The guard's name holds a checksum of the code, so a header may
/// be included twice, and another header of the same name is not silently skipped.
fn guarded(file: &File, code: &str) -> String {
    let sum = hash(&code.bytes().map(i64::from).collect::<Vec<_>>()) >> 32;
    let guard = format!("{}_H_{sum:08X}", file.functions[0].c_file_name().to_uppercase());
    format!("#ifndef {guard}\n#define {guard}\n\n{code}\n#endif\n")
}

fn heading(file: &File) -> String {
    block_comment(&file.heading.lines(" *"))
}

fn comment(text: &str) -> String {
    block_comment(&text::comment(" *", text))
}

/// One comment from `lines`, each of which starts with ` *`.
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
