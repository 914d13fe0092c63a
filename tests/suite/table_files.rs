//! Tables as people have them.

use crate::support::{Ran, command, run};

fn pack(flags: &str, file: impl AsRef<[u8]>) -> Ran {
    run(&mut command(&format!("gridlut pack --quick --format python {flags}")), file)
}

#[track_caller]
fn assert_read(flags: &str, file: impl AsRef<[u8]>, values: &str) {
    let (ran, shown) = (pack(flags, &file), file.as_ref().escape_ascii());
    assert!(ran.out == pack("", values.replace(' ', "\n")).ok(), "{shown}: {}", ran.err);
}

#[test]
fn plain_numbers_are_read_under_a_heading_and_between_any_separators() {
    for file in [
        "0 -3 7 12 16 255",
        "0,-3,7\n12,16,255\n",
        "\u{feff}0;-3;7\r\n12;0x10;255\r\n\x1a",
        "0, \u{2212}3, +7,,\r\r12\t16\u{a0}0xFF,\n",
        "level\r\n0\r\n-3\r\n7\r\n\r\n12\r\n16\r\n255",
        "Table 1: the lamp's level [mV]\n=====\n0 -3 7 # low\n12 16 255 // high\n",
        "\"a\",\"b\",\"c\"\n\"0\",\"-3\",\"7\"\n\"12\",\"16\",\"255\"\n",
    ] {
        assert_read("", file, "0 -3 7 12 16 255");
    }
    assert_read("", b"caf\xe9\n1 2", "1 2");
    assert_read("", "100,200,300\n400,500,600\n700", "100 200 300 400 500 600 700");
    assert_read("", "1 2\n3 4\n5 6\n", "1 2 3 4 5 6");
    assert!(pack("", "level\n1\n").err.starts_with("<stdin>:1:1: note: skipped a heading"));
}

#[test]
fn one_initialiser_is_read_out_of_source_code() {
    for file in [
        "static const unsigned long sums[3] = { 0x3E8UL, 255u, -5 };",
        "#define N 3\n/* 9 { */ STORAGE(int) T [] FLASH =\n { 1000, // 1\n 255, /* } */ - 5, };\nvoid f() { g(1, 2); }",
        "const char *names[] = { \"{1}\" };\nconst int PROGMEM t[1 + 2] = {1'000, 0b11111111, -5};",
        "constexpr std::array<int, 3> t{1000, 255, -5};",
        "//! 3 motors.\n#[rustfmt::skip] pub static T: [i16; 3] = [1_000, 0xFF_i16, -0o5];",
        "const T: &'static [i16] = &[1000, 255, -5 // last\n];",
        "\"\"\"x = [1]\"\"\"\nn = (1 + 2)\nT: list[int] = [\n 1000, 255,  # if so\n -5,\n]\nprint(T[0] == [1])\n",
        "T = array.array('h', (1000, 255, -5))\n",
        "[1000, 255, -5]",
    ] {
        assert_read("", file, "1000 255 -5");
    }
    assert_read("--array fall", "char rise[] = {1, 2};\nchar fall[] = {2, 1};", "2 1");
    assert_read("--array B", "A = [1, 2]\nB = [2, 1]\n", "2 1");
    assert_read(
        "",
        "{-9223372036854775808, 0x7fffffffffffffff}",
        "-9223372036854775808 9223372036854775807",
    );
}

#[test]
fn whatever_could_be_misread_is_refused_with_its_place() {
    for (file, message) in [
        ("", "1:1: the table is empty"),
        ("int t[] = {};", "1:1: the table is empty"),
        ("1\r\n2\r\n2.5", "3:1: '2.5' is not an integer"),
        ("1e3", "1:1: '1e3' is not an integer"),
        ("1\n.5", "2:1: '.' is not an integer"),
        ("NaN\n1", "1:1: 'NaN' is a name"),
        ("1\n#N/A\n2", "2:1: '#N/A' is not an integer"),
        ("1\nend\n", "2:1: 'end' is a name"),
        ("level: 5, 6\n7", "1:8: this may be a value"),
        ("1,,2", "1:3: a value is missing"),
        ("1 2-3", "1:4: this is a sum"),
        ("1 - 3", "1:3: this is a sum"),
        ("999\n1,234\n", "2:1: a separator in '1,234'"),
        ("1,5;2,5", "1:1: a separator in"),
        ("7;2 550", "1:1: a separator in"),
        ("7\n2\u{a0}550", "2:1: a separator in"),
        ("level\nn/a\n1", "2:2: this may be a value"),
        ("level\nabout 5\n1", "2:7: this may be a value"),
        ("index,value\n0,5\n1,9\n2,4\n", "2:1: the first of two columns counts up"),
        ("9223372036854775808", "1:1: '9223372036854775808' does not fit"),
        ("1\x002\x00", "1:2: this is binary data or UTF-16"),
        ("int t[] = {\n  8, 9, 010\n};", "2:9: '010' starts with 0"),
        ("int t[] = {1,\n SCALE(23)};", "2:2: 'SCALE' is a name or a macro"),
        ("int t[] = {1 + 2};", "1:14: a comma should follow"),
        ("int t[] = {1 -2};", "1:14: a comma should follow"),
        ("int t[] = {-1u};", "1:13: '1u' is unsigned"),
        ("int t[] = {'a'};", "1:12: ''a'' is not an integer"),
        ("int t[] = {1,\n#if X\n2,\n#endif\n};", "2:1: a directive"),
        ("int t[2][1] = {{1}, {2}};", "1:16: a bracket is nested"),
        ("int t[4] = {1, 2, 3};", "1:7: 4 values are declared, and 3"),
        ("static T: [u8; 4] = [1, 2];", "1:16: 4 values are declared, and 2"),
        ("static T: [u8; 4] = [1; 4];", "1:23: a comma should follow"),
        ("T = [1, 8 // 2\n]", "1:11: a comma should follow"),
        ("T = [1, 2] * 3", "1:12: something is done to the values"),
        ("int t[] = {1, 2", "1:11: this bracket is never closed"),
        ("char rise[] = {1};\nchar fall[] = {2};", "2:15: there are 2 arrays"),
    ] {
        let ran = pack("", file);
        let error = ran.err.lines().find(|line| !line.contains(": note: ")).unwrap_or_default();
        assert!(error.starts_with(&format!("<stdin>:{message}")), "{file}: {}", ran.err);
        assert_eq!((ran.code, &*ran.out), (Some(2), ""));
    }
    assert!(pack("--array c", "a = [1]\nb = [2]").err.contains("choose 'a' or 'b'"));
    assert!(
        pack("", "0\n".repeat((1 << 21) + 1))
            .err
            .starts_with("<stdin>:2097153:1: the table has more")
    );
}
