//! Files in the form of the Unicode Character Database. `tests/tools` reads the real ones.

use super::{assert_keyed, assert_refused, code, pack};

#[test]
fn a_later_default_overrides_an_earlier_one_and_a_row_overrides_both() {
    let file = "# @missing: 0001..0004; 7\n# @missing: 0003..0005; 8\n0004; 9 # a row\n0002;\n";
    assert_keyed("--ucd --radix 10 --default 0", file, "1=7 2=7 3=8 4=9 5=8");
}

#[test]
fn a_saved_copy_reads_as_the_clean_one() {
    for file in ["0041..0042;5\n0050 ; 6", "\u{feff}0041..0042\t;\t5\r\n\r\n0050;6\r\n"] {
        assert_keyed("--ucd --radix 10 --default 0", file, "65=5 66=5 80=6");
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

#[test]
fn only_takes_just_what_it_names_or_is_refused() {
    let is_in = |flags: &str, file: &str, ranges: &str| {
        let (ran, listed) =
            (pack(&format!("--ucd {flags}"), file), pack("--ranges --type bool", ranges));
        assert!(code(&ran.out) == code(&listed.ok()), "{file}\n{}", ran.err);
    };
    is_in("--only Latn", "0001; Latn\n0003; Cyrl Latn\n0005; Cyrl", "1,1\n3,3");
    is_in("--only Thai", "0000..000F; Thai\n0010..001F; Thai More", "0,15");
    is_in("--only Emoji", "# @missing: 0000..10FFFF; Emoji; No\n0001; Emoji", "1,1");
    let shadowed = "# @missing: 0001..0003; 7\n# @missing: 0003; 8\n0002; 9\n0005; 7";
    assert_keyed("--ucd --only 7 --column 2 --radix 10 --default 0", shadowed, "1=7 5=7");
    let long = "# @missing: 0000..10FFFF; Neutral\n# @missing: 0001..0009; Wide\n0001; W";
    for (flags, file, message) in [
        ("--only QC", "# @missing: 0000..10FFFF; QC; Yes\n0001; QC; N", "1:31: 'QC' has values"),
        ("--only QC", "0001; QC; N", "1:11: 'QC' has values"),
        ("--only Rare", "0001; Rare\n0002; Rare Technical", "2:7: this may be one name, or a list"),
        (
            "--only Latn",
            "# @missing: 0000..10FFFF; <script>\n0001; Latn",
            "1:27: the default '<script>'",
        ),
        ("--only W --column 2 --default N", long, "2:25: the rows have short names"),
        ("--only W --default 0", long, "2:25: the rows have short names"),
        ("--only W --radix 10", "0001; W", "1:1: --only gives a bool"),
        ("--scale 2", "0001; 5", "1:1: --scale is for numbers"),
        ("--radix 16", "0041; 0061", "1:1: no @missing line gives a number"),
        (
            "--radix 16",
            "# @missing: 0000..10FFFF; <none>\n0041; 0061",
            "1:1: no @missing line gives",
        ),
    ] {
        assert_refused(&format!("--ucd {flags}"), file, message);
    }
}
