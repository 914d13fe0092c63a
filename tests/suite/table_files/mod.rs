//! Tables as people have them.

mod sheets;
mod sources;

use crate::support::{ROOT, Ran, command, run};
use std::fs;

fn pack(flags: &str, file: impl AsRef<[u8]>) -> Ran {
    run(&mut command(&format!("gridlut pack --quick --format python {flags}")), file)
}

/// Checks that a run wrote the same code as for `values`, in which `/` ends a row.
#[track_caller]
fn assert_gave(ran: &Ran, values: &str, file: &str) {
    let code = |text: &str| text.lines().filter(|line| !line.starts_with('#')).collect::<String>();
    let listed = format!("[{}]", values.replace(' ', ", ").replace('/', "]\n["));
    let flags = if ran.out.contains("-> bool") { "--type bool" } else { "" };
    assert!(code(&ran.out) == code(&pack(flags, listed).ok()), "{file}\n{}", ran.err);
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
            "Read plain numbers: 1 range up to index 9, with values from 0 to 1.\n",
        ),
        (
            "",
            "uint8_t t[] = {-1, 256};",
            "1:17: note: the type makes -1 into 255, and changes 1 more",
        ),
        ("", "int32_t t[] = {-0x8000};", "1:17: note: taken as negative"),
        ("", "int t[N] = {1};", "1:7: note: the file does not settle this length"),
        ("", "T = [1, 2]\nmangle(T)", "2:8: note: if this call changes the array"),
        ("", "level\n1\n", "<stdin>:1:1: note: skipped a heading"),
        ("", "# sin cos\n0 9\n7 7\n9 0", "1:3: note: if this names columns"),
    ] {
        let ran = pack(flags, file);
        assert!(ran.code == Some(0) && ran.err.contains(summary), "{file}\n{}", ran.err);
    }
}

#[test]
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
    assert_refused("--ranges", "0,2097152", "1:1: a range ends at 2097152");
}
