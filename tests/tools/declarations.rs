//! Holds the table reader against real compilers, on random declarations. It may refuse one, and
//! may never differ.

use crate::support::{Dir, command, random::Random, run};

/// Each language's cases are spread over one program, in which each prints a line.
const CASES: u64 = 600;

pub struct Maker(pub Random);

impl Maker {
    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.below(choices.len())]
    }

    /// Usually the first.
    pub fn seldom<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        if self.0.below(4) == 0 { self.pick(choices) } else { choices[0] }
    }

    /// A number near 0 or near a power of two up to `bits`, in one of the notations that all share.
    fn magnitude(&mut self, bits: usize) -> String {
        let powers: Vec<usize> =
            [3, 7, 8, 15, 16, 31, 32, 63, 64].into_iter().filter(|&it| it <= bits).collect();
        let power = 1_u128 << powers[self.0.below(powers.len())];
        let value = (power + 1 - self.0.below(4) as u128).min((1 << bits) - 1);
        match self.0.below(5) {
            0 => format!("{value:#b}"),
            1 | 2 => format!("{value:#X}"),
            // That is octal in C, and an error in Python.
            3 if self.0.below(3) == 0 && !value.to_string().contains(['8', '9']) => {
                format!("0{value}")
            }
            _ => value.to_string(),
        }
    }

    /// The brackets and what is in them, for `rows` rows, or for a plain list if that is 0.
    fn list(
        &mut self,
        (rows, columns): (usize, usize),
        brackets: &str,
        gaps: &[&str],
        value: &dyn Fn(&mut Self) -> String,
    ) -> String {
        let mut list = String::from(&brackets[..1]);
        for _ in 0..if rows > 0 { rows } else { columns } {
            list += &if rows > 0 {
                self.list((0, columns), brackets, gaps, value)
            } else {
                value(self)
            };
            list += &format!(",{}", self.seldom(gaps));
        }
        list + &brackets[1..]
    }

    fn shape(&mut self) -> (usize, usize) {
        (self.0.below(3) * self.0.below(2), 1 + self.0.below(4))
    }
}

/// What gridlut reads from each source, as Python prints a list, or `None` if it refuses.
fn read_by_gridlut(sources: &[String], flags: &str) -> Vec<Option<String>> {
    let (dir, mut script, mut is_read) = (Dir::new(), String::new(), Vec::new());
    for source in sources {
        let ran =
            run(&mut command(&format!("gridlut pack --quick --format python {flags}")), source);
        assert!(matches!(ran.code, Some(0 | 2)), "{source}\n{ran:?}");
        // Where gridlut says that it depends on the compiler, it makes no claim.
        is_read.push(ran.code == Some(0) && !ran.err.contains("what char holds"));
        if is_read[is_read.len() - 1] {
            // The summary has "2 rows of 3 values", or "3 values".
            let summary = ran.err.lines().find(|line| line.starts_with("Read ")).unwrap();
            let shape = summary.split_once(": ").unwrap().1.split(" value").next().unwrap();
            let ends = shape.split(' ').filter(|word| word.parse::<usize>().is_ok());
            let ranges: Vec<String> = ends.map(|end| format!("range({end})")).collect();
            script += &format!(
                "{}print([look_up(*at) for at in product({})])\n",
                ran.out,
                ranges.join(", ")
            );
        }
    }
    dir.write("all.py", format!("from itertools import product\n{script}"));
    let printed = dir.run("python3 all.py").ok();
    let mut lines = printed.lines();
    is_read.into_iter().map(|is_read| is_read.then(|| lines.next().unwrap().into())).collect()
}

/// `printed` has a line for each source. gridlut must read at least a third of them.
#[track_caller]
pub fn assert_agrees(sources: &[String], flags: &str, printed: &str) {
    let read = read_by_gridlut(sources, flags);
    assert_eq!(printed.lines().count(), sources.len());
    for ((source, truth), read) in sources.iter().zip(printed.lines()).zip(&read) {
        assert!(read.as_ref().is_none_or(|read| read == truth), "{source}\n{truth}\n{read:?}");
    }
    let count = read.iter().flatten().count();
    assert!(3 * count > sources.len(), "only {count} were read");
}

fn in_c(maker: &mut Maker) -> String {
    const TYPES: [&str; 18] = [
        "byte",
        "char",
        "uint8_t",
        "int8_t",
        "uint16_t",
        "int16_t",
        "uint32_t",
        "int32_t",
        "uint64_t",
        "int64_t",
        "unsigned char",
        "signed char",
        "short",
        "short unsigned int",
        "long long",
        "int",
        "unsigned",
        "unsigned long",
    ];
    let bits = [8, 16, 32, 64][maker.0.below(4)];
    let value = |maker: &mut Maker| {
        let cast =
            if maker.0.below(6) == 0 { format!("({})", maker.pick(&TYPES)) } else { String::new() };
        let (sign, suffix) = (
            maker.seldom(&["", "-", "-", "+"]),
            maker.seldom(&["", "", "u", "L", "UL", "ll", "ULL"]),
        );
        let literal = format!("{cast}{sign}{}{suffix}", maker.magnitude(bits));
        maker.seldom(&["@", "@", "@", "@", "B101", r"'\17'", "(@)"]).replace('@', &literal)
    };
    let (shape @ (rows, columns), element) = (maker.shape(), maker.pick(&TYPES));
    let list = maker.list(
        shape,
        "{}",
        &[" ", "\n", " /* 1, */ ", " // 2,\n", " /* /* */ 3, /* */"],
        &value,
    );
    let between = [
        ",\n",
        ", // \\\n 4,\n",
        ",\n#if 0\n#if 1\n5,\n#endif\n#endif\n",
        ",\n#if 1\n#else\n5,\n#endif\n",
        ",\n#ifdef A\n5,\n#endif\n",
        ",\n# 9 \"t.c\"\n",
    ];
    let list = list.replacen(",\n", maker.pick(&between), 1);
    let list = list.replacen('{', maker.seldom(&["{", "{[2] = ", "{[1 ... 3] = "]), 1);
    let list = list.replacen(", ", maker.seldom(&[", ", ", [0] = 7, "]), usize::from(rows == 0));
    let dimensions = match rows {
        0 => maker.seldom(&["[]", "[2 * 8]", "[020]"]).into(),
        _ => {
            format!("[][{}]", columns + 4 * usize::from(list.contains("3, /*")) + maker.0.below(2))
        }
    };
    let (before, element) = match maker.0.below(4) {
        0 => (format!("typedef {element} T;\n"), "T"),
        1 => ("\n#if 0\nint t[] = {1};\n#endif\n".into(), element),
        _ => (String::new(), element),
    };
    let mentions = [
        "t[0] = 9;",
        "(t[0])++;",
        "*t = 9;",
        "t[0] ^= 1;",
        "memset(&t[0], 9, 1);",
        "BUMP(t[0]);",
        "(void)(t[0] + sizeof t);",
    ];
    let (qualifier, change) = match maker.0.below(6) {
        0 if rows == 0 => ("", maker.pick(&mentions)),
        _ => ("static const ", ""),
    };
    format!(
        "{before}{qualifier}{element} {}t{dimensions} = {list};\n{change}\n",
        maker.seldom(&["", "n = -1, "])
    )
}

#[test]
#[ignore = "needs Python"]
fn c_arrays_are_read_as_gcc_reads_them() {
    let sources: Vec<String> = (0..CASES).map(|seed| in_c(&mut Maker(Random(seed)))).collect();
    let print = |source: &String| {
        let first = if source.contains("[][") { "t[0][0]" } else { "t[0]" };
        format!(
            r#"{{ {source} for (size_t i = 0; i < sizeof t / sizeof {first}; i++) {{
                printf(i ? ", " : "["); printf((&{first})[i] < 0 ? "%lld" : "%llu", (long long)(&{first})[i]); }} puts("]"); }}"#
        )
    };
    let (dir, blocks) = (Dir::new(), sources.iter().map(print).collect::<String>());
    dir.write(
        "all.c",
        format!(
            "#include <stdint.h>\n#include <stdio.h>\n#include <string.h>\ntypedef uint8_t byte;\n\
             #define B101 5\n#define BUMP(x) x++\nint main(void) {{ {blocks} }}"
        ),
    );
    dir.run("cc -w all.c -o all").ok();
    let printed = dir.run("./all").ok();
    assert_agrees(&sources, "", &printed);
    assert_agrees(&sources, "--target x86-64", &printed);
}

fn in_rust(maker: &mut Maker) -> String {
    const TYPES: [&str; 8] = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"];
    let (shape @ (rows, columns), element) = (maker.shape(), maker.pick(&TYPES));
    let value = |maker: &mut Maker| {
        let own = if maker.0.below(3) == 0 { maker.pick(&TYPES) } else { element };
        let sign = if own.starts_with('i') { maker.seldom(&["", "-"]) } else { "" };
        let bits = own[1..].parse::<usize>().unwrap() - maker.0.below(4).min(1);
        let literal = format!("{sign}{}", maker.magnitude(bits));
        if own == element { literal } else { format!("{literal}_{own} as {element}") }
    };
    let list = maker.list(shape, "[]", &[" ", "\n", " // 1, \\\n", " /* /* */ 2, */ "], &value);
    let array = if rows == 0 {
        format!("[{element}; {columns}]")
    } else {
        format!("[[{element}; {columns}]; {rows}]")
    };
    match maker.0.below(8) {
        0 => format!("const T: &{array} = &{list};"),
        1 => format!("static T: Aligned<{array}> = Aligned({list});"),
        2 => format!("let T: Vec<_> = vec!{list};").replace(
            "Vec<_>",
            &if rows == 0 {
                format!("Vec<{element}>")
            } else {
                format!("Vec<[{element}; {columns}]>")
            },
        ),
        3 => format!(
            "let mut T: {array} = {list};\n{}",
            maker.pick(&["T.reverse();", "T[0] = Default::default();", "T.len();"])
        ),
        4 => format!("let T: {array} = {list}\n.map(|_| Default::default());"),
        _ => format!("#[rustfmt::skip]\npub static T: {array} = {list};"),
    }
}

#[test]
#[ignore = "needs Python"]
fn rust_arrays_are_read_as_rustc_reads_them() {
    let sources: Vec<String> = (0..CASES).map(|seed| in_rust(&mut Maker(Random(seed)))).collect();
    let (dir, blocks) = (
        Dir::new(),
        sources.iter().map(|it| format!("{{ {it}\nshow(&T); }}\n")).collect::<Vec<_>>().concat(),
    );
    let show = r#"fn show(table: &dyn std::fmt::Debug) {
        println!("[{}]", format!("{table:?}").replace("Aligned", "").replace(['[', ']', '(', ')'], "")) }"#;
    let start =
        "#![allow(warnings, overflowing_literals)] #[derive(Debug)] pub struct Aligned<T>(T);";
    dir.write("all.rs", format!("{start}\n{show}\nfn main() {{ {blocks} }}"));
    dir.run("rustc --edition 2024 all.rs").ok();
    assert_agrees(&sources, "", &dir.run("./all").ok());
}

fn in_python(maker: &mut Maker) -> String {
    let (shape, bits) = (maker.shape(), [7, 7, 16, 64][maker.0.below(4)]);
    let value = |maker: &mut Maker| {
        let (sign, more) =
            (maker.seldom(&["", "", "-"]), maker.seldom(&["", "", "", "", "", "", "", " // 2"]));
        format!("{sign}{}{more}", maker.magnitude(bits))
    };
    let brackets = maker.seldom(&["[]", "()", "()", "{}"]);
    let list = maker.list(shape, brackets, &[" ", "\n", "  # 1, ]\n"], &value);
    let pieces = [r"\x8f", "A", r"\0", r"\101", r"\n", r"\\", r"\q", "\\\n", "7", "' b'", "' rb'"];
    let bytes: String = (0..4).map(|_| maker.pick(&pieces)).collect();
    let list = if maker.0.below(5) == 0 { format!("b'1{bytes}'") } else { list };
    let wrapped = maker.pick(&[
        "@",
        "@",
        "@",
        "@",
        "(@)",
        "list(@)",
        "tuple(@)",
        "bytes(@)",
        "array('h', @)",
        "array('Q', @)",
        "sorted(@)",
        "np.array(@)",
        "np.array(@, dtype=np.int16)",
        "np.array(@, 'u1')",
        "np.array(@, dtype=np.float32)",
        "bytes(array('h', @))",
    ]);
    let after = maker.seldom(&[
        "",
        "",
        "  # done",
        " * 2",
        " // 2",
        "[::-1]",
        ", [9]",
        " \\\n + [9]",
        "\nT += [9]",
        "\nT[0] = 9",
        "\nT.reverse()",
        "\nU = T\nU.pop()",
        "\nT = T[1:]",
        "; T *= 2",
        "\nT[0], n = 9, 9",
        "\nfor row in T: row.clear()",
        "\nU = T[:]\nU[0] = 9",
        "\nn = T[0]",
        "\nn = len(T) // 2",
    ]);
    format!("T{} = {}{after}\n", maker.seldom(&["", ": list[int]"]), wrapped.replace('@', &list))
}

#[test]
#[ignore = "needs Python and numpy"]
fn python_lists_are_read_as_python_reads_them() {
    let sources: Vec<String> = (0..CASES).map(|seed| in_python(&mut Maker(Random(seed)))).collect();
    let dir = Dir::new();
    let runner = "import numpy as np\nfrom array import array
def flat(it): return [x for part in it for x in flat(part)] if hasattr(it, '__len__') else [int(it)]
for source in SOURCES:
    try: exec(source); print(flat(T))
    except Exception: print('no table')\n";
    dir.write("all.py", format!("SOURCES = {sources:?}\n{runner}"));
    let printed = dir.run("python3 all.py").ok();
    // A source that fails has no values to differ from.
    let pairs = sources.into_iter().zip(printed.lines()).filter(|(_, line)| *line != "no table");
    let (sources, lines): (Vec<String>, Vec<&str>) = pairs.unzip();
    assert_agrees(&sources, "", &lines.join("\n"));
}

#[test]
#[ignore = "needs Python"]
fn the_preprocessors_output_is_read() {
    let dir = Dir::new();
    let source = "#include <limits.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
                  #define TOP 9\nconst int32_t t[] = {TOP, UINT16_MAX,\nINT8_MIN, 0x80000000};\n";
    dir.write("t.c", source);
    assert_agrees(&[dir.run("cc -E t.c").ok()], "", "[9, 65535, -128, -2147483648]");
}
