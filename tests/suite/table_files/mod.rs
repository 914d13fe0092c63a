//! Tables as people have them.

mod keys;
#[cfg(unix)]
mod projects;
mod sheets;
mod sources;
mod structs;
mod ucd;

use crate::support::{Dir, ROOT, Ran, command, run};
use std::fs;

fn pack(flags: &str, file: impl AsRef<[u8]>) -> Ran {
    run(&mut command(&format!("gridlut pack --quick --format python {flags}")), file)
}

/// Likewise, from a file with this name.
fn pack_file(name: &str, flags: &str, file: &str) -> Ran {
    let dir = Dir::new();
    dir.write(name, file);
    dir.run(&format!("gridlut pack {name} --quick --format python {flags}"))
}

/// A module without its comments and docstrings.
fn code(module: &str) -> String {
    let code = module.split("\"\"\"").step_by(2).flat_map(str::lines);
    code.filter(|line| !line.starts_with('#')).collect()
}

/// Checks that a run wrote the same code as for `values`, in which `/` ends a row.
#[track_caller]
fn assert_gave(ran: &Ran, values: &str, file: &str) {
    let listed = format!("[{}]", values.replace(' ', ", ").replace('/', "]\n["));
    let flags = if ran.out.contains("-> bool") { "--type bool" } else { "" };
    assert!(code(&ran.out) == code(&pack(flags, listed).ok()), "{file}\n{}", ran.err);
}

/// Checks that a file of keys or ranges gives the same code as `pairs`, such as `1=5 3=7`.
#[track_caller]
fn assert_keyed(flags: &str, file: &str, pairs: &str) {
    let (ran, sheet) = (pack(flags, file), pairs.replace(' ', "\n").replace('=', ","));
    assert!(code(&ran.out) == code(&pack("--key 1", sheet).ok()), "{file}\n{}", ran.err);
}

#[track_caller]
fn assert_read(flags: &str, file: impl AsRef<[u8]>, values: &str) {
    assert_gave(&pack(flags, &file), values, &file.as_ref().escape_ascii().to_string());
}

/// `message` is the start of the error, from its line number on.
#[track_caller]
fn assert_refused(flags: &str, file: &str, message: &str) {
    let ran = pack(flags, file);
    let error = ran.err.lines().find(|line| !line.contains(": note: ")).unwrap_or_default();
    assert!(error.starts_with(&format!("<stdin>:{message}")), "{file}\n{}", ran.err);
    assert_eq!((ran.code, &*ran.out), (Some(2), ""));
}

#[test]
fn each_example_is_read_or_refused_as_the_file_beside_it_says() {
    let mut examples = 0;
    for entry in fs::read_dir(format!("{ROOT}/tests/table-files")).unwrap() {
        let path = entry.unwrap().path().display().to_string();
        let beside = |ending| fs::read_to_string(format!("{path}.{ending}"));
        let flags = beside("flags").unwrap_or_default();
        if let Ok(values) = beside("values") {
            assert_gave(
                &pack(&format!("{path} {flags}"), ""),
                &values.trim().replace('\n', "/"),
                &path,
            );
        } else if let Ok(error) = beside("err") {
            let (ran, line) =
                (pack(&format!("{path} {flags}"), ""), error.split(':').next().unwrap());
            let place = if line == "any" { format!("{path}:") } else { format!("{path}:{line}:") };
            assert!(ran.code == Some(2) && ran.err.starts_with(&place), "{error}{}", ran.err);
        } else {
            continue;
        }
        examples += 1;
    }
    assert!(examples >= 35);
}

#[test]
fn the_summary_says_what_was_taken() {
    for (flags, file, summary) in [
        (
            "",
            "int16_t t[] = {0x8000, 7};",
            "Read the array 't': 2 values from -32768 to 7, of type int16_t.\n",
        ),
        ("", "T = [[1, 2, 3], [4, 5, 6]]", "Read the array 'T': 2 rows of 3 values from 1 to 6.\n"),
        (
            "",
            "char t[] = {200};",
            "does not settle what char holds, so the values are taken as written",
        ),
        (
            "--column b --type u8",
            "a,b\n1,2",
            "Read the column 'b': 1 value from 2 to 2, of type u8.\n",
        ),
        (
            "--ranges",
            "3,9",
            "Read plain numbers: 1 range up to index 9, with values from 1 to 1.\n",
        ),
        (
            "",
            "uint8_t t[] = {-1, 256};",
            "1:17: note: the type makes -1 into 255, and changes 1 more",
        ),
        ("", "int32_t t[] = {-0x8000};", "1:17: note: taken as negative"),
        ("", "int t[N] = {1};", "1:7: note: the file does not settle this length"),
        (
            "",
            "int t[3] = {1};",
            "1:7: note: the type has room for 3 values, and the brackets hold 1",
        ),
        ("", "char *s[] = {\"a\"};\nint t[] = {1};", "1:7: note: passed over 's'"),
        ("--scale 4", "0.3\n2", "the worst rounding is 0.200"),
        (
            "--column 2",
            "5,1\n10,2\n15,4",
            "Index 0 is the row that starts with 5, and that rises by 5",
        ),
        ("--key 1", "1\t5\t#A\n2\t\t#UNDEFINED", "2:1: note: left out 1 key"),
        ("--key 1", "1,5", "to 5.\nAn index with no entry gives 0.\n"),
        ("--key 1 --default index", "1,5", "An index with no entry gives itself.\n"),
        ("--ranges --type bool", "1,5", "An index with no entry gives false.\n"),
        ("--key 1 --names --default no", "1,a", "An index with no entry gives 'no'.\n"),
        ("--column 1", "P t[] = {{1}};", "does not settle their type, so the values are taken"),
        ("", "level\n1\n", "<stdin>:1:1: note: skipped a heading"),
        ("", "# a b c d\n0 9 1 1\n7 7 1 1", "1:3: note: if this names columns"),
    ] {
        let ran = pack(flags, file);
        assert!(ran.code == Some(0) && ran.err.contains(summary), "{file}\n{}", ran.err);
    }
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn a_file_that_is_far_too_long_or_deep_is_refused() {
    assert_refused("", &"0\n".repeat((1 << 21) + 1), "2097153:1: the table has more");
    assert_refused("", &"a heading (of sorts)\n".repeat(200_000), "201:1: no value has come");
    assert_refused(
        "",
        &format!("T = {}1", "[".repeat(100_000)),
        "1:5: this bracket is never closed",
    );
    assert_refused(
        "",
        &format!("int t[] = {{{}1}};", "(int)".repeat(100_000)),
        "1:87: the brackets are nested",
    );
    assert_refused("", &"1,".repeat(17_000_000), "1:1: the table has more than 2097152 entries");
    assert_refused("--ranges", "0,2097152", "1:1: the table has more than 2097152 entries");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (name, format, file) in [
        ("t.go", "Go", "var t = [3]uint8{1, 2, 3}\n"),
        ("t.ts", "TypeScript", "export const t: number[] = [\n1,\n2];"),
        ("t.js", "JavaScript", "const t = [010, 2];"),
        ("T.java", "Java", "class T { static final byte[] T = {(byte) 0xFF}; }"),
        ("t.MIF", "Quartus", "-- a ROM\nDEPTH=1;\nCONTENT\nBEGIN\n0 : 3;\nEND;"),
        (
            "t.coe",
            "Xilinx",
            "memory_initialization_radix=16;\nmemory_initialization_vector=\n10,\n20;",
        ),
        ("t.sv", "Verilog", "localparam [7:0] T [2] = '{8'h10, 8'h20};"),
        ("t.vhd", "VHDL", "library ieee;\nconstant T : rom := (1, 2);"),
    ] {
        for ran in [pack_file(name, "", file), pack("", file)] {
            assert!(ran.code == Some(2) && ran.err.contains(format), "{name}: {}", ran.err);
        }
    }
    assert_gave(&pack_file("xilinx.mif", "--radix 2", "01\n11\n"), "1 3", "");
}

#[test]
fn a_scale_rounds_to_the_nearest() {
    for (flags, file, values) in [
        ("--scale 100", "0.285\n-0.285\n.004\n1e-400\n7", "29 -29 0 0 700"),
        ("--scale 0.5", "5 -3 0xFFFFFFFFFFFFFFFE", "3 -2 0x7FFFFFFFFFFFFFFF"),
        ("--scale 10 --column v", "i;v\n0;1,25\n1;-2,500", "13 -25"),
        ("--scale 10 --column v", "i,v\n0,\"1,25\"\n1,3", "13 30"),
        ("--scale 100", "0,5\n-1,25\n3\n2,5E-01", "50 -125 300 25"),
        ("--scale 10 --column U", "U\r\n0,5\r\n1,25\r\n", "5 13"),
        ("--scale 10 --column 1", "a,b\n0,5\n1,25", "0 10"),
        ("--scale 10 --column 2", "0,5\n1,25", "50 250"),
        ("--scale 1000", "1.250\n2.500", "1250 2500"),
        // A float holds 0.100000001490116.
        ("--scale 1e10", "const float t[] = {0.1, .5f};", "1000000015 5000000000"),
        ("--scale 1e10", "const double t[] = {0.1, 0.1f};", "1000000000 1000000015"),
        ("--scale 4", "const T: [f32; 2] = [1f32, -0.3];", "4 -1"),
        ("--scale 2", "const int8_t t[] = {0xFF};", "-2"),
        ("--scale 2", "[0.  0.5 1. ]", "0 1 2"),
    ] {
        assert_read(flags, file, values);
    }
    for (flags, file, message) in [
        ("--scale 2", "int t[] = {1.5};", "1:12: 'int' holds no fraction"),
        ("--scale 256 --type u8", "0.5 1.0", "1:5: 256 does not fit the type u8"),
        ("--scale 0xFFFFFFFFFFFFFFFF", "0.1", "1:1: '0.1' has more than 53 bits"),
        ("--scale 2 --column 2", "0;1,250\n1;900", "1:3: '1,250' may be a floating-point"),
        ("--scale 2 --column 1", "0,5\n1,25", "1:1: each row may be two numbers, or one"),
        ("--scale 2", "a,b\n0,5\n1,25", "1:1: these are the names of columns"),
        ("--scale 2", "1,250\n900", "1:1: '1,250' may be a floating-point"),
        ("--scale 2", "900\n1.250", "2:1: '1.250' may be a floating-point"),
        ("--scale 2 --column 2", "0;1.250\n1;2,5", "1:3: some numbers have a point"),
        ("--scale 2 --key 1", "0.5 1\n2 2", "1:1: an index must be"),
        ("", "T = [1.0, 2.0]", "1:6: these values are floating-point"),
        ("", "T = np.array([1], dtype=float)", "1:15: these values are floating-point"),
    ] {
        assert_refused(flags, file, message);
    }
    assert!(pack("--scale 0", "1").err.contains("--scale takes a number above 0"));
}

#[test]
fn code_with_no_array_is_called_that() {
    for (name, file) in [
        ("t.rs", "pub fn class(c: u8) -> u8 {\n match c {\n 0 => 1,\n _ => 0,\n }\n}"),
        ("t.rs", "static M: phf::Map<u32, u8> = phf_map! {\n 1u32 => 2,\n};"),
        ("t.c", "int class(int c) {\n switch (c) {\n case 1: return 5;\n }\n}"),
        ("t.py", "def kind(c):\n    return 5\n"),
    ] {
        for ran in [pack_file(name, "", file), pack("--key 1", file)] {
            assert!(
                ran.code == Some(2) && ran.err.contains("with no array"),
                "{file}\n{}",
                ran.err
            );
        }
    }
    assert_gave(&pack_file("numbers.h", "", "// f(x) = 2\n1, 2,\n3,\n"), "1 2 3", "");
    assert_read("", "switch (mA)\n1\n2", "1 2");
}

#[test]
fn a_flag_that_chooses_is_given_once() {
    for flag in ["--array", "--column", "--key", "--ucd --only"] {
        let ran = pack(&format!("{flag} 1 {flag} 2"), "1,2");
        assert!(ran.code == Some(2) && ran.err.contains("is given twice"), "{}", ran.err);
    }
}
