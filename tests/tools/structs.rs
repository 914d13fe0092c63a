//! Holds the table reader against gcc and g++, on random structs. It may refuse a field, and may
//! never give it other values.

use crate::declarations::{Maker, assert_agrees};
use crate::support::{Dir, random::Random};

const CASES: u64 = 600;
const TYPES: [&str; 8] =
    ["uint8_t", "int8_t", "uint16_t", "short", "int", "unsigned", "signed char", "long long"];

/// What the compiler gets before each source, and gridlut does not.
const HIDDEN: &str = "#include <stdint.h>
#include <stdio.h>
#define TWO 3, 4
#define ONE 5
#define MORE int hidden;
#define PRESENT
typedef struct { int x, y; } Pair;
typedef uint16_t level;
";

/// A member other than `v`, and the cells that a row may give it.
type Other = (&'static str, &'static [&'static str]);

const IN_BOTH: [Other; 15] = [
    ("int @;", &["1", "ONE"]),
    ("int @;", &["1"]),
    ("uint8_t @ : 3;", &["9"]),
    ("int @, @2;", &["1, 2", "TWO"]),
    ("const char *@;", &["\"a, b\"", "0"]),
    ("void (*@)(int, int);", &["0"]),
    ("uint8_t @[2];", &["{1, 2}", "{1}", "1, 2", "TWO"]),
    ("char @[3];", &["\"ab\"", "1, 2, 3"]),
    ("Pair @;", &["{1, 2}"]),
    ("struct point @;", &["{1, 2}", "1, 2"]),
    ("level @;", &["700"]),
    ("uint8_t : 2;", &[""]),
    ("union { int @; char @2; };", &["1", "{1}"]),
    ("\n#ifdef PRESENT\nint @;\n#endif\n#ifdef ABSENT\nint @2;\n#endif\n", &["1"]),
    ("\n#if 0\nint @;\n#endif\n", &[""]),
];

const IN_CPP: [Other; 7] = [
    ("public:", &[""]),
    ("int @() const;", &[""]),
    ("int @(int a) { return a; }", &[""]),
    ("int @ = 8;", &["1"]),
    ("using @ = int;", &[""]),
    ("enum { @ };", &[""]),
    ("typedef int @;", &[""]),
];

/// The struct's definition, and a maker of the cells of each of its members.
fn definition(maker: &mut Maker, is_cpp: bool) -> (String, Vec<&'static [&'static str]>) {
    let (mut body, mut cells, len) = (String::new(), Vec::new(), 1 + maker.0.below(4));
    let place = maker.0.below(len);
    for n in 0..len {
        let (member, choices): (String, &[&str]) = if n == place {
            let width = maker.seldom(&["", " : 4", " : 7", " : 1"]);
            let initialiser =
                if is_cpp && width.is_empty() { maker.seldom(&["", "", " = 6"]) } else { "" };
            (
                format!("{} v{width}{initialiser};", maker.pick(&TYPES)),
                &["2", "14", "-3", "100", "0x7F"],
            )
        } else if is_cpp && maker.0.below(4) == 0 {
            let (member, choices) = IN_CPP[maker.0.below(IN_CPP.len())];
            (member.into(), choices)
        } else {
            let (member, choices) = IN_BOTH[maker.0.below(IN_BOTH.len())];
            (member.into(), choices)
        };
        body += &member.replace('@', &format!("m{n}"));
        cells.push(choices);
    }
    let (head, first_cells): (_, &[&str]) = match maker.0.below(24) {
        0 => ("struct s { MORE", &["1"]),
        1 if is_cpp => ("struct s : Pair {", &["{1, 2}", "1, 2"]),
        2 if is_cpp => ("class s { public:", &[""]),
        3 if is_cpp => {
            let swapping = "struct s { int a, v; s(int v, int a) : a(a), v(v) {} };";
            return (swapping.into(), vec![&["1"], &["2"]]);
        }
        _ => ("struct s {", &[""]),
    };
    cells.insert(0, first_cells);
    (format!("{head} {body} }};"), cells)
}

fn source(maker: &mut Maker, is_cpp: bool) -> String {
    let (definition, members) = definition(maker, is_cpp);
    let may_be_short = !definition.contains("s(int");
    let mut rows = String::new();
    for _ in 0..1 + maker.0.below(3) {
        let mut cells: Vec<&str> = members.iter().map(|choices| maker.seldom(choices)).collect();
        cells.retain(|cell| !cell.is_empty());
        match maker.0.below(12) {
            0 if may_be_short => cells.truncate(1 + maker.0.below(cells.len())),
            1 if may_be_short && !definition.contains(": Pair") => cells = vec![".v = 3"],
            _ => {}
        }
        rows += &format!("{{{}}}, ", cells.join(", "));
    }
    let definition = match maker.0.below(16) {
        0 => format!(
            "\n#ifdef ABSENT\nstruct s {{ int a, b, c, d, e, f, v; }};\n#else\n{definition}\n#endif"
        ),
        _ => definition,
    };
    format!(
        "struct point {{ int x, y; }};\n{definition}\nstatic const struct s t[] = {{{rows}}};\n"
    )
}

fn assert_agrees_with(compiler: &str, is_cpp: bool) {
    let sources: Vec<String> =
        (0..CASES).map(|seed| source(&mut Maker(Random(seed)), is_cpp)).collect();
    let print = r#"for (size_t i = 0; i < sizeof t / sizeof *t; i++)
        printf(i ? ", %lld" : "[%lld", (long long)t[i].v); puts("]");"#;
    let blocks: String = sources.iter().flat_map(|source| ["{ ", source, print, " }\n"]).collect();
    let dir = Dir::new();
    dir.write("all.c", format!("{HIDDEN}int main(void) {{ {blocks} }}"));
    dir.run(&format!("{compiler} -w all.c -o all")).ok();
    assert_agrees(&sources, "--column v --target x86-64", &dir.run("./all").ok());
}

#[test]
#[ignore = "needs Python"]
fn c_structs_are_read_as_gcc_reads_them() {
    assert_agrees_with("gcc", false);
}

#[test]
#[ignore = "needs Python and g++"]
fn cpp_structs_are_read_as_gxx_reads_them() {
    assert_agrees_with("g++ -std=c++20 -Wno-narrowing", true);
}
