//! Values that have names.

use super::pack;
use crate::support::{Dir, STRICT_C};
use gridlut::pack::{Absent, Table};

/// Each is awkward in some language, or like another once it is made an identifier.
const TEXTS: [&str; 20] = [
    "1.1",
    "1_1",
    "dark green",
    "DarkGreen",
    "class",
    "*/",
    "/*",
    "Red",
    "red",
    "RED",
    "Self",
    "_",
    "é",
    "a\\",
    "??/",
    "it's",
    "\u{202E}x",
    "H",
    "hot",
    "-1",
];

#[test]
fn any_text_in_a_sheet_is_safe_and_stays_distinct() {
    let dir = Dir::new();
    let rows =
        Vec::from_iter((0..).zip(TEXTS).map(|(id, text)| format!("{id},\"{text}\"\n"))).concat();
    dir.write("t.csv", format!("id,kind\n{rows}"));
    for file in ["kind.h", "kind.rs"] {
        dir.run(&format!(
            "gridlut pack t.csv --quick --key id --names --default none --name kind -o {file}"
        ))
        .ok();
    }
    let print = r#"unsigned n; for (n = 0; n < 21; n++) printf("%d\n", (int)kind(n)); return 0;"#;
    dir.write(
        "main.c",
        format!("#include <stdio.h>\n#include \"kind.h\"\nint main(void) {{ {print} }}\n"),
    );
    dir.write(
        "main.rs",
        r#"mod kind; fn main() { (0..21).for_each(|n| println!("{:?}", kind::kind(n))) }"#,
    );
    for compiler in
        [&format!("cc -std=c99 {STRICT_C} main.c"), "rustc -D warnings --edition 2021 main.rs"]
    {
        dir.run(&format!("{compiler} -o main")).ok();
        let printed = dir.run("./main").ok();
        assert_eq!(
            printed.lines().collect::<std::collections::BTreeSet<_>>().len(),
            21,
            "{printed}"
        );
    }
}

#[test]
fn a_name_keeps_the_number_that_the_caller_gave_it() {
    let values: Vec<i64> = (0..900).map(|at| [4, 4, 4, 1, 4, 3, 0][at / 5 % 7]).collect();
    let table = Table::new(values.clone()).unwrap().with_default(Absent::Value(2)).unwrap();
    let packed = table.clone().with_names(["e", "d", "c", "b", "a"]).unwrap().pack().unwrap();
    assert!((0..).zip(values).all(|(index, value)| packed.get(index) == value.into()));
    assert_eq!(packed.get(900), 2);
    assert!(table.clone().with_names(["a", "b"]).is_err() && table.with_names(["a"; 5]).is_err());
}

#[test]
fn names_take_no_error_and_source_keeps_its_language() {
    let source = "static const enum mode T[] = {OFF, ON, LOW | HIGH};";
    for (flags, cause) in
        [("", "--names"), ("--names --max-error 1", "error"), ("--names --format rust", "only c")]
    {
        let refused = pack(flags, source);
        assert!(refused.code == Some(2) && refused.err.contains(cause), "{flags}: {}", refused.err);
    }
}

#[test]
#[cfg(unix)]
fn a_hot_array_holds_the_names_themselves() {
    use crate::support::{Dir, STRICT_C};

    let dir = Dir::new();
    let names = Vec::from_iter((0..2000).map(|at| ["A", "B", "A + B"][at / 50 % 3])).join(", ");
    let constants = "const A: u16 = 300; const B: u16 = 7;";
    dir.write("t.c", format!("const short T[] = {{{names}}};"));
    dir.write("t.rs", format!("static T: [u16; 2000] = [{names}];"));
    let print = r#"unsigned n; for (n = 0; n < 2000; n++) printf("%d\n", look_up(n)); return 0;"#;
    let includes = "#include <stdio.h>\nenum { A = 300, B = 7 };\n#include \"out.h\"";
    dir.write("main.c", format!("{includes}\nint main(void) {{ {print} }}\n"));
    let print = r#"(0..2000).for_each(|n| println!("{}", look_up(n)))"#;
    dir.write("main.rs", format!("{constants} include!(\"out.rs\"); fn main() {{ {print} }}"));
    let expected = Vec::from_iter((0..2000).map(|at| ["300\n", "7\n", "307\n"][at / 50 % 3]));
    for (source, output, compiler, read) in [
        ("t.c", "out.h", format!("cc -std=c99 {STRICT_C} main.c"), "return look_up_hot[index];"),
        (
            "t.rs",
            "out.rs",
            "rustc -D warnings main.rs".into(),
            "return LOOK_UP_HOT[index as usize];",
        ),
    ] {
        dir.run(&format!("gridlut pack {source} --names --hot 128 --quick -o {output}")).ok();
        assert!(dir.read(output).contains(read), "{}", dir.read(output));
        dir.run(&format!("{compiler} -o main")).ok();
        assert_eq!(dir.run("./main").ok(), expected.concat());
    }
}

#[test]
fn spellings_count_as_data_at_their_size_on_the_target() {
    let source = |element: &str, name: fn(usize) -> usize| {
        let names = Vec::from_iter((0..256).map(|at| format!("N{}", name(at))));
        format!("const {element} t[] = {{{}}};", names.join(", "))
    };
    // Where each spelling is another, no layout can gain.
    for (element, target, bytes) in [
        ("uint16_t", "x86-64", "512"),
        ("int", "avr", "512"),
        ("long", "cortex-m0", "1,024"),
        ("char *const", "x86-64", "2,048"),
    ] {
        let ran = pack(&format!("--names --target {target}"), &source(element, |at| at * 7 % 256));
        assert!(ran.err.contains(&format!("plain array of {bytes} bytes")), "{}", ran.err);
        assert!(ran.out.contains("s[256]") && !ran.out.contains("uint8_t look_up_"));
    }
    let sized = pack("--names --target avr", &source("uint32_t", |at| at / 64)).err;
    assert!(sized.contains("from 1,024 bytes to 20 of data"), "{sized}");
    let open = pack("--names --target avr", &source("enum mode", |at| at / 64)).err;
    assert!(open.contains("from 256 values of enum mode to 0 bytes of data, about "), "{open}");
    assert!(open.contains(" and 5 values of enum mode, in 1 load"), "{open}");
    // An enum may have one byte, and then a byte for each index would gain nothing.
    let noise = pack("--names", &source("enum mode", |at| at * at * at % 251)).err;
    assert!(noise.contains("the plain array of 256 values of enum mode is written"), "{noise}");
}

#[test]
fn an_enumerator_is_no_macro_of_the_standard_headers() {
    let dir = Dir::new();
    let mut includes = String::new();
    for name in ["size", "int8", "uint_least16", "sig_atomic", "intptr", "uintmax", "llong"] {
        let flags = format!("--names --key row --name {name}");
        includes += &pack(&flags, "width\nmax\nmin\nc\n").ok();
    }
    dir.write("all.c", format!("#define _GNU_SOURCE\n#include <limits.h>\n{includes}"));
    dir.run("cc -c all.c").ok();
    assert!(pack("--names --key row --name interval", "max\n").ok().contains("INTERVAL_MAX /*"));
}

#[test]
fn names_get_the_numbering_that_packs_best() {
    // By their first appearance, the numbers are the index over 16. By their text, they are noise.
    let texts =
        (0..200).map(|n| format!("name {}", crate::support::random::Random(n).below(1 << 40)));
    let table = Table::new((0..3200).map(|at| at / 16)).unwrap().with_names(texts).unwrap();
    let packed = table.pack().unwrap();
    assert!(packed.data_bytes() == 0 && packed.get(3199) == 199, "{packed:?}");
}

#[test]
fn a_missing_key_gets_no_name_unless_the_default_gives_one() {
    let refused = pack("--key 1 --names", "0,red\n1,green\n3,blue\n");
    assert!(
        refused.code == Some(2) && refused.err.contains("some indices have no entry"),
        "{refused:?}"
    );
    pack("--key 1 --names", "0,red\n1,green\n2,blue\n").ok();
}
