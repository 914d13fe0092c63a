//! Arrays in source code. `tests/tools/declarations.rs` holds the reader against real compilers.

use super::{assert_gave, assert_keyed, assert_read, assert_refused, pack, pack_file};
use crate::support::Ran;

#[test]
fn one_array_is_read_out_of_source_code() {
    for file in [
        "static const long sums[3] = { 0x3E8UL, 255u, -5 };",
        "#define N 3\n/* 9 { */ STORAGE(int) T [] FLASH =\n { 1000, // 1\n 255, /* } */ - 5, };\nvoid f() { g(1, 2); }",
        "const char *names[] = { \"{1}\" };\nconst int PROGMEM t[1 + 2] = {1'000, 0b11111111, -5};",
        "void f(int a[]) { if (a[0]) { g(); } }\nDECLARE(16, const short, t)[3] = {1000, 255, -5};",
        "int n = 2, t[] __attribute__((aligned(4))) = {(1000), UINT8_C(255), (-5)}, m;",
        "const int16_t t[] = {1000, // \\\n 7,\n 255, -5};\nFont font = {t, 5, 7};",
        "const int t[] = {1e3f, 0377, -5};",
        "#if 0\nint t[] = {1}; it's dead\n#if A\n#else\n#endif\n#elif 1\nint t[] = {1000, 255, -5};\n#else\nint u[] = {2};\n#endif",
        "int t[] = {1000,\n#if 0 // old\n7,\n#endif\n# 3 \"t.c\"\n255,\n#if 1\n-5\n#else\n9\n#endif\n};",
        "typedef int int16_t __attribute__((mode(HI)));\nint16_t t[] = {[2] = 0xFFFB, [0] = 1000, B11111111};",
        "constexpr std::array<int, 3> t{1000, 255, -5};",
        "static const std::array<std::int16_t, 3> t = {{1000, 255, -5}};",
        "inline constexpr auto t = std::array<short, 3>{1000, 255, -5};",
        "auto t = std::to_array<int>({1000, 255, -5});",
        "std::array t{1000, 255, -5};",
        "const vector<int> Filter::t({1000, 255, -5});",
        "using Levels = std::vector<long>;\nLevels t = {1000, 255, -5};",
        "//! 3 motors.\n#[rustfmt::skip] pub static T: [i16; 3] = [1_000, 0xFF_i16, -0o5];",
        "const T: &'static [i16] = &[1000, 255, /* /* */ 1, */ -5 // last\n];",
        "const S: &str = r#\"\nconst U: [u8; 1] = [1];\"#;\nfn f() { let t = vec![1000, 255, -5]; let n = g(&[1]); }",
        "const V: (u8, u8) = (1, 2);\nstatic T: Aligned<A4, [i16; 3]> = Aligned([1000, 255, -5]);",
        "\"\"\"x = [1]\nint y[] = {1};\"\"\"\nn = (1 + 2)\nT: list[int] = [\n 1000, 255,  # if so\n -5,\n]\nprint(T[0] == [1])\n",
        "import os\nlow, high = [0, 9]\nSEEN = {1, 2}\nclass A:\n    T = (1000, 255, -5)\n",
        "T = array.array('h', (1000, 255, -5))\n",
        "T = np.array([1000., 255, -5], dtype=np.int16)\nU = T.max() // 2\n",
        "font = Font(width=5, data=[1000, 255, -5])\n",
        "[1000, 255, -5]",
        "// levels\n{1000, 255, -5};",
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
    assert!(pack("--array c", "a = [1]\nb = [2]").err.contains("choose 'a' or 'b'"));
}

#[test]
fn a_value_is_converted_as_its_compiler_does() {
    for (flags, file, values) in [
        ("", "int16_t t[] = {0x8000, 65535, -0x8000};", "-32768 -1 -32768"),
        ("", "uint8_t t[] = {-1, 256, -1u, 'A'};", "255 0 255 65"),
        ("", "int32_t t[] = {-0x80000000, (int8_t)0xFF, (uint16_t)(-1)};", "-2147483648 -1 65535"),
        ("", "unsigned long long t[] = {-1, static_cast<uint8_t>(-1)};", "0xffffffffffffffff 255"),
        ("", "typedef signed char tiny;\n#define T tiny\nT t[] = {200, (tiny)255};", "-56 -1"),
        ("", "uint8_t n = (1 + f(2, 3)), m = M, t[] = {-1};", "255"),
        ("", "byte t[] = {-1, B101, '\\101', '\\v'};", "255 5 65 11"),
        ("", "short t[6] = {[1 ... 3] = 7, [2] = 1, 2};", "0 7 1 2 0 0"),
        ("", "short t[3][2] = {{1}, [2] = {[1] = 4}};", "1 0/0 0/0 4"),
        ("", "short t[][2] = {1, 2, 3};", "1 2/3 0"),
        ("", "std::array<short, 3> t = {1};", "1 0 0"),
        ("", "static T: [u8; 02] = [010, 0o10];", "10 8"),
        ("", "static T: &[u8] = b\"\\x01\\0\\\n  1\";", "1 0 49"),
        ("", "T = (b'\\1\\n' # two\n  rb'\\n')\nU = memoryview(T)", "1 10 92 110"),
        ("--target avr", "word t[] = {-1};", "65535"),
        ("--target avr", "int t[] = {40000};", "-25536"),
        ("--target x86-64", "unsigned t[] = {-1};", "4294967295"),
        ("--target cortex-m0", "long t[] = {0xFFFFFFFF};", "-1"),
        ("", "bool t[] = {true, false, 2};", "1 0 1"),
        (
            "",
            "const T: [i16; 3] = [0xFFFFu16 as i16, b'a' as i16, -1i8 as u8 as i16];",
            "-1 97 255",
        ),
        // What the file does not settle is taken as written, or as the flag says.
        ("", "char t[] = {200, -1};", "200 -1"),
        ("", "#if A\ntypedef int8_t T;\n#else\ntypedef int16_t T;\n#endif\nT t[] = {200};", "200"),
        ("--type i8", "char t[] = {200, -1};", "-56 -1"),
        ("--type i16", "int t[] = {0x8000};", "-32768"),
        ("--type u32", "unsigned t[] = {-1};", "4294967295"),
        ("--type i16", "q15_t t[] = {(q15_t)0xFFFF, ((q15_t)-2), 0x8000};", "-1 -2 -32768"),
        ("--type i32", "uint8_t t[] = {-1};", "255"),
    ] {
        assert_read(flags, file, values);
    }
    for (flags, file, message) in [
        ("--type u16", "int16_t t[] = {0x8000};", "1:16: -32768 does not fit the type u16"),
        ("--type i16", "uint16_t t[] = {0x8000};", "1:17: 32768 does not fit the type i16"),
        ("--type i16", "int t[] = {40000};", "1:12: 40000 does not fit the type i16"),
        ("--type u8", "T t[] = {300};", "1:10: 300 does not fit the type u8"),
        ("--type i16", "int t[] = {(a)1, (b)2};", "1:19: 'b' is a second unknown type"),
        ("", "int t[] = {(q15_t)1};", "1:13: the file does not settle what a cast"),
        ("", "int t[] = {(char)200};", "1:13: the file does not settle what a cast"),
        ("", "unsigned t[] = {-1};", "1:18: the file does not settle what 'unsigned' makes"),
        ("", "int t[] = {0xFFFFFFFF};", "1:12: the file does not settle what 'int' makes"),
        ("--type i32", "char t[] = {0xFF};", "1:13: the file does not settle what 'char' makes"),
        ("", "FLASH(int8_t) t[] = {200};", "1:22: the file does not settle"),
        ("--target avr", "long t[] = {-0x8000};", "1:14: '0x8000' is unsigned"),
        ("--max-error 1", "int t[] = {1};", "1:12: an allowed error needs a settled type"),
        ("", "int t[] = {-1u};", "1:13: '1u' is unsigned"),
        ("", "int64_t t[] = {-0x80000000};", "1:17: '0x80000000' is unsigned"),
        ("--scale 1", "float t[] = {16777217};", "1:14: 'float' may round"),
        ("", "uint8_t t[] = {300.0};", "1:16: 300 does not fit"),
        ("", "let t = [0xFF_i8];", "1:10: 255 does not fit its own suffix"),
        ("", "T = np.array([1, 0xFFFFFFFFFFFFFFFF])", "1:18: the file does not settle"),
        (
            "--scale 1",
            "T = np.array([1.0, 0xFFFFFFFFFFFFFFF])",
            "1:20: 'numpy's default' may round",
        ),
        ("", "T = bytes([256])", "1:12: 256 does not fit the type u8"),
        ("", "T = np.array([-1], dtype='<u2')", "1:16: -1 does not fit the type u16"),
    ] {
        assert_refused(flags, file, message);
    }
}

#[test]
fn rows_and_columns_are_read() {
    for file in [
        "const uint8_t t[][3] = {{1, 2, 3}, {4, 5, 9}};",
        "#define W (1 << 2) - 1\nuint8_t t[2][W] = {1, 2, 3, 4, 5, 9};",
        "typedef uint8_t Glyph[3];\nGlyph t[] = {{1, 2, 3}, {4, 5, 9}};",
        "std::array<std::array<int, 3>, 2> t = {{ {{1, 2, 3}}, {{4, 5, 9}} }};",
        "std::vector<std::vector<int>> t{{1, 2, 3}, {4, 5, 9}};",
        "static T: [[u8; 3]; 2] = [[1, 2, 3], [4, 5, 9]];",
        "const T: &[&[u8]] = &[&[1, 2, 3], &[4, 5, 9]];",
        "T = ((1, 2, 3),\n     (4, 5, 9))",
        "{1, 2, 3}, // first\n{4, 5, 9},\n",
    ] {
        assert_read("", file, "1 2 3/4 5 9");
    }
}

#[test]
fn ranges_are_read() {
    for file in [
        "static const struct { uint16_t first, last; } t[] = {{1, 2}, {4, 4}};",
        "uint8_t t[][2] = {{1, 2}, {4, 4}};",
        "std::vector<std::pair<int, int>> t = {{1, 2}, {4, 4}};",
        "pub const T: &[(char, char)] = &[('\\x01', '\\u{2}'), ('\\u{4}', '\\u{4}')];",
        "T = [(1, 2, 1), (4, 4, True)]",
        "(1, 2),\n(4, 4),\n",
    ] {
        assert_keyed("--ranges", file, "1=1 2=1 4=1");
    }
    assert_keyed("--ranges", "const T: [(char, char, u8); 1] = [('\\t', '\\n', 7)];", "9=7 10=7");
    assert_refused("--ranges", "int t[] = {1, 2, 4, 4};", "1:11: each range needs brackets");
    assert_refused("--ranges", "Span t[] = {{1, 2, 5}, {4, 4}};", "1:24: this row has 2 values");
}

#[test]
fn whatever_could_be_misread_is_refused_with_its_place() {
    for (file, message) in [
        ("int t[] = {};", "1:1: the table is empty"),
        ("T = [8, 9, 010]", "1:12: '010' starts with 0"),
        ("{8, 9, 010}", "1:8: '010' starts with 0"),
        ("int t[] = {08};", "1:12: '08' is not a number in base 8"),
        ("int t[] = {[A] = 1};", "1:12: the file does not settle this index"),
        ("int t[][N] = {1, 2};", "1:14: each row needs brackets"),
        ("T = array('h', b'ab')", "1:5: the values go through 'array'"),
        ("int t[] = {1,\n SCALE(23)};", "2:2: 'SCALE' is a name or a macro"),
        ("int t[] = {1 + 2};", "1:14: a comma should follow"),
        ("int t[] = {1 -2};", "1:14: a comma should follow"),
        ("int t[] = {(1, 2)};", "1:14: a comma should follow"),
        ("int t[] = {1,, 2};", "1:14: a value is missing"),
        ("int t[] = {'\\xff'};", "1:12: ''\\xff'' is not an integer"),
        ("int t[] = {1,\n#if X\n2,\n#endif\n};", "2:1: a directive"),
        ("const T: [u8; 1] = [#[cfg(a)] 1, 2];", "1:21: a directive"),
        ("int t[] = {1, 2", "1:11: this bracket is never closed"),
        ("static T: [u8; 4] = [1; 4];", "1:23: a comma should follow"),
        ("T = [1, 8 // 2\n]", "1:11: a comma should follow"),
        // Shapes.
        ("int t[2] = {1, 2, 3};", "1:7: the type has room for 2 values, and the brackets hold 3"),
        ("#define N 1\nint t[N * 2] = {[2] = 3};", "2:7: the type has room for 2"),
        ("int t[1 << 40] = {1};", "1:7: the table has more"),
        ("static T: [u8; 4] = [1, 2];", "1:16: the type has room for 4"),
        ("int t[1][1] = {{1, 2}};", "1:10: the type has room for 1 column"),
        ("int t[1][1][1] = {{{1}}};", "1:13: the brackets are nested deeper"),
        ("T = [[1], 2]", "1:11: this value is outside any row"),
        ("{1, 2},\n{3}", "2:1: this row has 1 value"),
        ("Point t[] = {{1, 2}, {3, 4}};", "1:14: these are structs"),
        (
            "typedef struct { char x; short y; } Point;\nPoint t[] = {1, 2, 3, 4};",
            "2:13: each struct needs braces",
        ),
        ("const T: [(u8, u8); 1] = [(1, 2)];", "1:27: these are structs"),
        ("std::set<int> t = {3, 1, 1};", "1:19: each struct needs braces"),
        ("import os\nT = {3, 1, 1}", "2:5: braces make a set"),
        // Work after the bracket.
        ("T = [1, 2] * 3", "1:12: something is done to the values"),
        ("T = [1, 2], [3, 4]", "1:11: something is done"),
        ("T = ([1, 2]\n  + [0] * 5)", "2:3: something is done"),
        ("T = [1, 2] \\\n  + [0] * 5", "2:3: something is done"),
        ("T = [1, 2]\n  + [0] * 5", "2:3: something is done"),
        ("T = np.array([4, 8]) // 4", "1:22: something is done"),
        ("T = np.array([4, 8], ndmin=2)", "1:20: something is done"),
        ("T = sorted([2, 1])", "1:5: the values go through 'sorted'"),
        ("T = bytes(array('h', [2, 1]))", "1:11: the values go through 'array'"),
        ("const T: [u8; 2] = twice([2, 1]);", "1:20: the values go through 'twice'"),
        ("std::vector<int> t = twice({2, 1});", "1:22: the values go through 'twice'"),
        ("T = list({2, 1})", "1:10: braces make a set"),
        ("[1, 2] // 2", "1:8: something is done"),
        // Rivals, whether or not they can be read.
        ("char hex[] = {'0'};\nint t[] = {2};", "2:5: there are 2 arrays"),
        ("const char u[] = \"\\x01\";\nint t[] = {2};", "2:5: there are 2 arrays"),
        ("const int u[] = VALUES;\nint t[] = {2};", "2:5: there are 2 arrays"),
        ("const U: [u8; 9] = make();\nconst T: [u8; 1] = [2];", "2:7: there are 2 arrays"),
        ("U = list(range(9))\nT = [2]", "2:1: there are 2 arrays"),
        ("class A:\n    U = (f(1), B)\nT = [2]", "3:1: there are 2 arrays"),
        ("char rise[] = {1};\nchar fall[] = {2};", "2:6: there are 2 arrays"),
        ("VERSION = (1, 2, 3)\nT = Aligned([4, 5])", "2:1: there are 2 arrays"),
        ("const V: [u8; 1] = [1];\nstatic T: A = A { bytes: [4, 5] };", "2:8: there are 2 arrays"),
        (
            "#if A\nint t[] = {1};\n#else\nint t[] = {2};\n#endif",
            "4:5: a second array has that name",
        ),
    ] {
        assert_refused("", file, message);
    }
}

#[test]
fn a_list_of_arrays_that_is_cut_short_says_so() {
    let file = Vec::from_iter((0..23).map(|n| format!("T{n} = [1]\n"))).concat();
    assert!(pack("", file).err.contains("'T19' or one of 3 more"));
}

/// A declaration, code after it that only reads, and code that may not. Each line is tried alone.
const MENTIONS: [(&str, &str, &str, &str); 6] = [
    (
        "t.c",
        "int t[] = {1, 2};",
        "x = t[0] + (int)sizeof t / sizeof(t[0]);
         return t[t[0]];
         f(t[0], 1);
         { if (t[0] == 1 && x & t[1]) y[t[0]] = c ? t[0] : -t[1]; }
         x = pgm_read_word(&t[i]) + ARRAY_SIZE(t);",
        "t[0] = 3;
         t[0] <<= 1;
         ++t[i];
         (t[0])--;
         *t = 3;
         f(&t[0]);
         p = (char *)&t[0];
         set(t);
         p = t + 1;
         SWAP(t[0], t[1]);
         #define AT(i) t[i]
         #define clear() t[0] = 0",
    ),
    (
        "t.cpp",
        "std::vector<int> t = {1, 2};",
        "for (int x : t) cout << t[0] << t.size();
         for (const auto &x : t) Serial.println(t[0]);
         int f() { const int &x = t[0]; return t[1]; }",
        "std::sort(t.begin(), t.end());
         for (auto &x : t) x *= 2;
         int &x = t[0];
         auto &&x{t[0]};
         std::swap(t[0], t[1]);
         cin >> n >> t[0];
         (c ? t[0] : y) = 3;
         int &at(int i) { if (i) { return t[i]; } }
         t.at(0) = 3;
         t = {3};",
    ),
    (
        "rows.cpp",
        "int t[][1] = {{1}, {2}};",
        "x = t[0][0];",
        "f(t[0]);\nfor (auto row : t) f(row);",
    ),
    (
        "t.rs",
        "let mut t = [1, 2];",
        "let x = t[0] as u8 + t.len() + f(&t, t[1]);
         for x in t { println!(\"{}\", t[0]); }",
        "t.rotate_left(1);
         t[1..].reverse();
         f(&mut t[0]);
         (t[0], x) = (1, 2);
         [x, t[0]] = y;
         bump!(t[0]);
         let t = t.map(f);",
    ),
    (
        "t.py",
        "T = [1, 2]",
        "x = y = f(T[0], T=3) + len(T) + T.index(2)
         for x in T: y[T[0]] = T[1]",
        "T[0] = 3
         T[0], x = 3, 4
         T = T[::-1]
         del x, T[0]
         T += [3]
         T.append(3)
         U = T
         random.shuffle(T)
         T[:1] = []",
    ),
    ("tuple.py", "T = (1, 2)", "U = mangle(T)[1:]", "T += (3,)\nx, T = 1, 2"),
];

#[test]
fn an_array_that_is_not_constant_may_only_be_read() {
    for (name, declaration, reads, changes) in MENTIONS {
        let with =
            |line: &str| pack_file(name, "--flatten", &format!("{declaration}\n{}", line.trim()));
        reads.lines().for_each(|line| assert_gave(&with(line), "1 2", line));
        for line in changes.lines() {
            let Ran { code, err, .. } = with(line);
            let is_refused = code == Some(2) && err.starts_with(&format!("{name}:2:"));
            assert!(is_refused && err.contains("make it const"), "{line}\n{err}");
        }
    }
    assert_read("", "const int t[] = {1, 2};\nvoid f() { g(t); }", "1 2");
    assert_refused("", "U = T = [1, 2]\nU.reverse()", "1:5: 'T' may be changed");
    assert_refused("", "T = ([1], [2])\nfor row in T: row.pop()", "2:12: 'T' may be changed");
}

#[test]
#[cfg(unix)]
fn c_output_returns_a_type_that_the_file_leaves_open() {
    let main = "int main(void) { return look_up(0) != t[0] || look_up(1) != t[1]; }";
    for (types, array) in [
        ("", "const char t[] = {0xFF, 1};"),
        ("", "const unsigned long t[] = {-1, 1};"),
        ("typedef short q15_t;", "static const q15_t t[] = {0x8000, 1};"),
        ("typedef unsigned char uch;\n#define INTERNAL", "const uch INTERNAL t[] = {-1, 1};"),
        ("namespace a { typedef short b; }", "const a::b t[] = {0x8000, 1};"),
    ] {
        let dir = crate::support::Dir::new();
        dir.write("t.h", array);
        dir.run("gridlut pack t.h --quick -o packed.h").ok();
        if types.contains("namespace") {
            assert!(dir.read("packed.h").contains(" a::b look_up("));
            continue;
        }
        dir.write("main.c", format!("{types}\n{array}\n#include \"packed.h\"\n{main}\n"));
        for sign in ["signed", "unsigned"] {
            dir.run(&format!("cc -w -f{sign}-char main.c -o main")).ok();
            dir.run("./main").ok();
        }
    }
}

#[test]
fn flatten_takes_any_depth() {
    for (file, values) in [
        ("const int t[2][2][2] = {{{1}, {3, 4}}, {5, 6, 7}};", "1 0 3 4 5 6 7 0"),
        ("const int t[][1][1][2] = {[1] = {{{1, 2}}}};", "0 0 1 2"),
        ("const int t[][2][2] = {1, 2, 3, 4, 5};", "1 2 3 4 5 0 0 0"),
        ("std::array<std::array<std::array<int, 2>, 1>, 1> t = {{ {{ {{1}} }} }};", "1 0"),
        ("const T: [[[u8; 2]; 1]; 2] = [[[1, 2]], [[3, 4]]];", "1 2 3 4"),
        ("T = (((1,), (2, 3)), ((4,),))", "1 2 3 4"),
        ("[[[1 2]\n  [3 4]]\n\n [[5 6]\n  [7 8]]]", "1 2 3 4 5 6 7 8"),
    ] {
        assert_read("--flatten", file, values);
    }
    assert_refused("--flatten", "int t[][N] = {{1, 2}, {3}};", "1:23: this row has 1 value");
    assert_refused("--flatten", "int t[2000][2000][2000] = {{{1}}};", "1:27: the table has more");
    let names = pack("--flatten --names --format c", "const E t[1][2][1] = {{{A}, {B}}};").ok();
    assert!(names.contains("    A,\n    B,\n"), "{names}");
}
