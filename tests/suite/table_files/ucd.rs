//! Files in the form of the Unicode Character Database. `tests/tools` reads the real ones.

use super::{assert_keyed, assert_refused, pack};

#[test]
fn a_later_default_overrides_an_earlier_one_and_a_row_overrides_both() {
    let file = "# @missing: 0001..0004; 7\n# @missing: 0003..0005; 8\n0004; 9 # a row\n0002;\n";
    assert_keyed("--ucd --radix 10", file, "1=7 2=7 3=8 4=9 5=8");
}

#[test]
fn a_saved_copy_reads_as_the_clean_one() {
    for file in ["0041..0042;5\n0050 ; 6", "\u{feff}0041..0042\t;\t5\r\n\r\n0050;6\r\n"] {
        assert_keyed("--ucd --radix 10", file, "65=5 66=5 80=6");
    }
}

#[test]
fn whatever_could_be_misread_is_refused() {
    for (flags, file, message) in [
        ("", "# @missing: 0000..10FFFF; Left_To_Right\n0041; L", "1:27: the rows have short names"),
        ("--default x", "0041; a\n0041; b", "2:1: an index is given two values, 'a' and 'b'"),
        ("--default x", "3400;<Han, First>\n3401;A", "1:6: '<Han, First>' has no partner"),
        ("--default x", "0041 0042; a", "1:1: '0041 0042' is not one code point"),
        ("--default x", "110000; a", "1:1: '110000' is not one code point"),
        ("--radix 16", "00DF; 0073 0073", "1:7: '0073 0073' is not one number"),
        ("", "0041; a", "1:1: some indices have no entry"),
    ] {
        assert_refused(&format!("--ucd {flags}"), file, message);
    }
    assert!(pack("--ucd --only Wide", "0041; W").err.contains("no row has 'Wide'"));
}
