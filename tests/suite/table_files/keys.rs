//! Maps in source files, and the fields of structs and tuples.

use super::{assert_keyed, assert_read, assert_refused, pack};

#[test]
fn a_map_is_read_in_each_form() {
    for (flags, file) in [
        ("", "T = {3: 7, 0x41: 5}"),
        ("", "T: dict[int, int] = {\n    65: 5,  # A\n    3: 7,\n}\n"),
        ("--key 1", "T = [(65, 5), (3, 7)]"),
        ("--key 2", "const uint8_t t[] = {5, 'A', 7, 3};"),
        ("--key 1", "const int t[][2] = {{65, 5}, {3, 7}};"),
        ("--key 1", "const std::map<int, int> t = {{65, 5}, {3, 7}};"),
        ("--key 1 --column 3", "const T: [(u8, u8, u8); 2] = [(b'A', 0, 5), (3, 0, 7)];"),
        ("--key code", "const struct { int value, code; } t[] = {{5, 65}, {7, 3}};"),
        (
            "--key code",
            "const struct { int value, code; } t[] = {{.code = 65, .value = 5}, {7, 3}};",
        ),
        ("--key a", "const T: [P; 2] = [P { a: 65, b: 5 }, P { b: 7, a: 3 }];"),
    ] {
        assert_keyed(flags, file, "3=7 65=5");
    }
    assert_keyed(
        "--key 1",
        "const uint64_t t[] = {0xFFFFFFFFFFFFFFFF, 1};",
        "18446744073709551615=1",
    );
}

#[test]
fn a_field_has_its_own_type() {
    let file = "const struct { uint16_t at; int8_t width; } t[] = {{0xFFFF, 0xFF}, {2, 3}};";
    assert_read("--column at", file, "65535 2");
    assert_read("--column 2", file, "-1 3");
    assert_keyed("--key 1", file, "65535=-1 2=3");
}

#[test]
fn a_doubtful_map_is_refused() {
    assert_refused(
        "",
        "T = {1: 2,\n 1: 3}",
        "2:2: index 1 is given two values, 2 and 3: here and on line 1",
    );
    assert_refused("", "T = {-1: 2}", "1:7: -1 is negative");
    assert_refused(
        "--key 1",
        "const int t[] = {1, 2, 3};",
        "1:17: --key reads a flat array as pairs",
    );
    assert_refused(
        "--column 3",
        "const int t[][2] = {{1, 2}};",
        "1:20: no field has the name or number",
    );
    for file in
        ["T = {1: 2}\nT[3] = 4", "T = {1: 2, **U}", "T = {'ab': 2}", "T = {1: 2}\nT.update(U)"]
    {
        assert_eq!(pack("", file).code, Some(2), "{file}");
    }
}

#[test]
fn a_dict_uses_each_flag_or_refuses_it() {
    assert_keyed("--key 2", "T = {1: 10, 2: 20}", "10=1 20=2");
    assert_keyed("--key 3 --column 2", "{1: (7, 9)}", "9=7");
    for (flags, file, message) in [
        ("--ranges", "T = {1: 2}", "1:5: --ranges is not for a dict"),
        ("--flatten", "{1: 2}", "1:1: --flatten is not for a dict"),
        ("--column 1", "T = {1: (2, 3)}", "1:5: that field gives the indices"),
        ("--key 2", "T = {1: 2, 1: 3}", "1:12: this key replaces an earlier one"),
        ("", "T = {(1, 0): 5}", "1:6: this key is a tuple"),
        ("--key 1", "const T: [((u8, u8), u8); 1] = [((1, 0), 5)];", "1:34: this key is a tuple"),
    ] {
        assert_refused(flags, file, message);
    }
}

#[test]
fn the_column_row_reverses_a_list() {
    for (flags, file) in [
        ("", "9\n4\n7"),
        ("--key 1", "code\n9\n4\n7"),
        ("--key code", "name,code\na,9\nb,4\nc,7"),
        ("", "const uint8_t t[] = {9, 4, 7};"),
        ("--key 1", "T = [9, 4, 7]"),
        ("--key v", "const struct { int a, v; } t[] = {{1, 9}, {1, 4}, {1, 7}};"),
        ("--ranges", "9,9\n4,4\n7,7"),
        ("--ranges", "T = [(9, 9), (4, 4), (7, 7)]"),
    ] {
        assert_keyed(&format!("--column row {flags}"), file, "9=0 4=1 7=2");
    }
    assert_read("--column row", "row,v\n5,1\n3,2", "5 3");
    assert_refused("--column row", "9\n4\n9", "3:1: index 9 is given two values, 0 and 2");
    assert_refused("--column row", "9\n\n4\n7", "2:1: this row is empty");
    assert_refused("--column row", "9,1\n4,2", "1:1: 2 columns may hold the keys");
    assert_refused("--column row --key row", "9", "1:1: the rows' numbers can be");
}
