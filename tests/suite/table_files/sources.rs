//! Arrays in source code. `tests/tools/declarations.rs` holds the reader against real compilers.

use super::{assert_read, assert_refused, pack};

#[test]
fn one_array_is_read_out_of_source_code() {
    for file in [
        "static const long sums[3] = { 0x3E8UL, 255u, -5 };",
        "#define N 3\n/* 9 { */ STORAGE(int) T [] FLASH =\n { 1000, // 1\n 255, /* } */ - 5, };\nvoid f() { g(1, 2); }",
        "const char *names[] = { \"{1}\" };\nchar hex[] = {'0'};\nconst int PROGMEM t[1 + 2] = {1'000, 0b11111111, -5};",
        "void f(int a[]) { if (a[0]) { g(); } }\nDECLARE(16, const short, t)[3] = {1000, 255, -5};",
        "int n = 2, t[] __attribute__((aligned(4))) = {(1000), UINT8_C(255), (-5)}, m;",
        "const int16_t t[] = {1000, // \\\n 7,\n 255, -5};\nFont font = {t, 5, 7};",
        "const float t[] = {1e3f, 255.0, -5};",
        "constexpr std::array<int, 3> t{1000, 255, -5};",
        "static const std::array<std::int16_t, 3> t = {{1000, 255, -5}};",
        "inline constexpr auto t = std::array<short, 3>{1000, 255, -5};",
        "auto t = std::to_array<int>({1000, 255, -5});",
        "std::array t{1000, 255, -5};",
        "const vector<int> Filter::t({1000, 255, -5});",
        "using Levels = std::vector<long>;\nLevels t = {1000, 255, -5};",
        "class A { static final int[] T = new int[] {1000, 255, -5}; }",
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
        ("", "unsigned t[] = {-1};", "1:18: -1 does not fit 'unsigned' as it is written"),
        ("", "int t[] = {0xFFFFFFFF};", "1:12: 4294967295 does not fit 'int'"),
        ("", "int t[] = {-1u};", "1:13: '1u' is unsigned"),
        ("", "int64_t t[] = {-0x80000000};", "1:17: '0x80000000' is unsigned"),
        ("", "float t[] = {16777217};", "1:14: 'float' may round"),
        ("", "uint8_t t[] = {300.0};", "1:16: 300 does not fit"),
        ("", "let t = [0xFF_i8];", "1:10: 255 does not fit its own suffix"),
        ("", "T = np.array([1, 0xFFFFFFFFFFFFFFFF])", "1:18: 'numpy's default' may round"),
        ("", "T = np.array([1.0, 0xFFFFFFFFFFFFFFF])", "1:20: 'numpy's default' may round"),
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
        assert_read("--ranges", file, "0 1 1 0 1");
    }
    assert_read(
        "--ranges",
        "const T: [(char, char, u8); 1] = [('\\t', '\\n', 7)];",
        "0 0 0 0 0 0 0 0 0 7 7",
    );
    assert_refused("--ranges", "int t[] = {1, 2, 4, 4};", "1:11: each range needs brackets");
    assert_refused("--ranges", "int t[][2] = {1, 2, 4};", "1:14: 3 values do not fill");
    assert_refused("--ranges", "Span t[] = {{1, 2, 5}, {4, 4}};", "1:24: this row has 2 values");
}

#[test]
fn whatever_could_be_misread_is_refused_with_its_place() {
    for (file, message) in [
        ("int t[] = {};", "1:1: the table is empty"),
        ("int t[] = {\n  8, 9, 010\n};", "2:9: '010' starts with 0"),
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
        ("int t[4] = {1, 2, 3};", "1:7: the type has room for 4 values, and the brackets hold 3"),
        ("#define N 2\nint t[N * 2] = {1, 2, 3};", "2:7: the type has room for 4"),
        ("std::array<int, 4> t = {1};", "1:17: the type has room for 4"),
        ("static T: [u8; 4] = [1, 2];", "1:16: the type has room for 4"),
        ("int t[1][3] = {{1, 2}};", "1:10: the type has room for 3 columns"),
        ("int t[][2] = {1, 2, 3};", "1:14: 3 values do not fill rows of 2"),
        ("int t[1][1][1] = {{{1}}};", "1:20: the brackets are nested deeper"),
        ("T = [[1], 2]", "1:11: this value is outside any row"),
        ("{1, 2},\n{3}", "2:1: this row has 1 value"),
        ("Point t[] = {{1, 2}, {3, 4}};", "1:14: these are structs"),
        (
            "typedef struct { char x; short y; } Point;\nPoint t[] = {1, 2, 3, 4};",
            "2:13: these are structs",
        ),
        ("const T: [(u8, u8); 1] = [(1, 2)];", "1:27: these are structs"),
        ("std::set<int> t = {3, 1, 1};", "1:19: these are structs"),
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
        ("T = [1, 2]\nT[0] = 3", "2:1: 'T' is changed here"),
        ("T = [1, 2]\nT = T[::-1]", "2:1: 'T' is changed here"),
        ("T = [1, 2]\ndel T[0]", "2:5: 'T' is changed here"),
        ("def grow():\n    T.append(3)\nT = [1, 2]", "2:5: 'T' is changed here"),
        ("T = [1, 2]\nU = T\nU *= 2", "3:1: 'T' is changed here"),
        ("U = T = [1, 2]\nU.reverse()", "2:1: 'T' is changed here"),
        ("T = [1, 2]\nrandom.shuffle(T)", "2:16: 'T' is changed here"),
        ("int t[] = {1, 2};\nvoid f(int i) { ++t[i]; }", "2:19: 't' is changed here"),
        ("let mut t = [1, 2];\nt.rotate_left(1);", "2:1: 't' is changed here"),
        ("let t = [1, 2];\nlet t = t.map(f);", "2:5: 't' is changed here"),
        // Rivals.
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
