//! Names the formats that are not read, which the grammars would otherwise misjudge.

use super::is_among;
use super::number::{is_name, is_number};
use crate::diagnostic::Diagnostic;
use crate::tokens::{Language, Tokens};

struct Format {
    name: &'static str,
    /// The endings of such a file's name. A file with one of these that assigns nothing may still
    /// hold plain numbers.
    endings: &'static str,
    /// Whether three tokens in a row can only be of this format.
    is_shown_by: fn([&str; 3]) -> bool,
    remedy: &'static str,
}

const COPY_THE_LIST: &str = "copy the list, with its brackets, into a file of its own";

const FORMATS: [Format; 7] = [
    Format {
        name: "a Quartus memory file (.mif)",
        endings: "mif",
        is_shown_by: |[a, b, _]| {
            a.eq_ignore_ascii_case("content") && b.eq_ignore_ascii_case("begin")
        },
        remedy: "save the lines between BEGIN and END with a comma for each ':' and no ';', \
                 and give --key 1 and --radix",
    },
    Format {
        name: "a Xilinx coefficient file (.coe)",
        endings: "coe",
        is_shown_by: |[a, b, _]| {
            b == "=" && is_among("memory_initialization_vector coefdata", &a.to_lowercase())
        },
        remedy: "save the numbers of its vector in a file of their own, and give --radix",
    },
    Format {
        name: "Verilog",
        endings: "v sv vh svh",
        is_shown_by: |[a, b, c]| {
            let base = a.split_once('\'').filter(|_| is_number(a)).map(|(_, rest)| rest);
            let is_a_literal = base.is_some_and(|it| it.starts_with(['h', 'd', 'b']));
            is_a_literal && !a.starts_with("0x") || (a == "module" && is_name(b) && c == "(")
        },
        remedy: "have a simulator save the table with $writememh, and give --radix 16",
    },
    Format {
        name: "VHDL",
        endings: "vhd vhdl",
        is_shown_by: |[a, b, _]| {
            a.eq_ignore_ascii_case("library") && b.eq_ignore_ascii_case("ieee")
        },
        remedy: "have a simulator print the table, a value on each line",
    },
    Format {
        name: "Go",
        endings: "go",
        is_shown_by: |[a, b, c]| {
            let is_a_type = is_among("int uint byte rune", b.trim_end_matches(char::is_numeric));
            a == "]" && is_a_type && c == "{"
        },
        remedy: COPY_THE_LIST,
    },
    Format {
        name: "JavaScript or TypeScript",
        endings: "js mjs cjs ts tsx",
        is_shown_by: |[a, b, c]| {
            matches!([a, b, c], [":" | "readonly", "number", "["] | ["export", "const", _])
                || (a == "new" && b.ends_with("Array") && c == "(")
                || (is_among("const var", a) && is_name(b) && c == "=")
        },
        remedy: COPY_THE_LIST,
    },
    Format {
        name: "Java or C#",
        endings: "java cs",
        is_shown_by: |[a, b, c]| {
            let is_a_member =
                matches!([a, b], ["static", "final" | "readonly"] | ["final", "static"]);
            is_a_member || (is_among("byte short int long char", a) && b == "[" && c == "]")
        },
        remedy: "have the program print the table, and pack that",
    },
];

/// The most tokens that are looked at. A format shows itself early, if at all.
const MOST_TOKENS: usize = 4096;

/// Fails if the file, whose name has this `ending`, is in one of the formats that are not read.
pub fn refuse<'a>(ending: &str, text: &'a str) -> Result<(), Diagnostic<'a>> {
    if Language::of_ending(ending).is_some() || is_among("csv tsv", ending) {
        return Ok(());
    }
    let tokens: Vec<&str> = Tokens::new(Language::C, text).take(MOST_TOKENS).collect();
    let by_name = FORMATS.iter().find(|it| is_among(it.endings, ending) && text.contains('='));
    let by_content = || {
        FORMATS.iter().find_map(|format| {
            let three = tokens.windows(3).find(|it| (format.is_shown_by)([it[0], it[1], it[2]]))?;
            Some((format, three[0]))
        })
    };
    match by_name.map(|it| (it, &text[..0])).or_else(by_content) {
        Some((Format { name, remedy, .. }, at)) => {
            Err(Diagnostic::new(at, format!("this is {name}, which pack does not read"))
                .remedy(*remedy))
        }
        None => Ok(()),
    }
}
