//! Plain numbers.

use super::{assert_read, assert_refused};

#[test]
fn plain_numbers_are_read_under_a_heading_and_between_any_separators() {
    for file in [
        "0 -3 7 12 16 255",
        "0,-3,7\n12,16,255\n",
        "\u{feff}0;-3;7\r\n12;0x10;255\r\n\x1a",
        "0, \u{2212}3, +7,,\r\r12\t16\u{a0}0xFF,\n",
        "level\r\n0\r\n-3\r\n7\r\n\r\n12\r\n16\r\n255",
        "Report\n\"\"\nlevel\n0\n-3\n7\n12\n16\n255",
        "adc\n0\n-3\n7\n12\n16\n255",
        "Table 1: the lamp's level [mV]\n=====\n0 -3 7 # low\n12 16 255 // high\n",
        "Levels,,\n,,\n\"0\",\"-3\",\"7\"\n,,\n\"12\",\"16\",\"255\"\n",
        "######\n# Levels\n######\n0, -3,\n7, 12, 16, /* two\nlines */ 255",
        "\t0,\t-3,\n\t7,\t12,\n16,\t255,\n",
        "0\t\t-3\t\t7\n12\t\t16\t\t255\n",
        "0,-3,7,12\n16,255,,\n",
        "0.0\n-3.000\n7e+00\n1.2e1\n16.\n2.550000000000000000e+02",
    ] {
        assert_read("", file, "0 -3 7 12 16 255");
    }
    assert_read("", b"caf\xe9\n1 2", "1 2");
    assert_read("", "100,200,300\n400,500,600\n700", "100 200 300 400 500 600 700");
    assert_read("", "1 2\n3 4\n5 6\n", "1 2 3 4 5 6");
    assert_read("", "1,2\n3,4\n5\n", "1 2 3 4 5");
    assert_read("", "90,120\n7,3\n55,0\n", "90 120 7 3 55 0");
    assert_read("", "1 18446744073709551615", "1 0xffffffffffffffff");
    assert_read("--type bool", "TRUE\nfalse\n1", "1 0 1");
}

#[test]
fn a_column_is_chosen_by_name_or_number() {
    for file in [
        "i,sin,cos\n0,5,1\n1,-9,2\n",
        "Waves\n\n\"i\";\"sin\";\"cos, roughly\"\n0;5;0,9\n1;-9;#N/A\n",
        ",sin,cos\n0,5,\n1,-9,\n",
        "# i sin cos\n0 5 1\n1 -9 2\n",
        "name\tsin\tnote\nfirst one\t5\tup, a bit\nsecond\t-9\t\n",
        "the step   sin   the rest\n0  5  1\n1  -9  2\n",
    ] {
        assert_read("--column sin", file, "5 -9");
        assert_read("--column 2", file, "5 -9");
    }
    assert_read("--column b", "a,B\n1,2\n", "2");
    assert_read("--column b", "B,b\n1,2\n", "2");
    assert_read("--column gain", "gain,8,16\n1,2,3\n", "1");
    assert_read("--column 1", "7\n8", "7 8");
    assert_refused("--column 2", "gain,8,16\n1,2,3\n", "1:6: this may be a value");
    assert_refused("--column tan", "sin,cos\n1,2\n", "1:1: no column has the name or number 'tan'");
    assert_refused("--column 3", "1,2\n", "1:1: no column has");
    assert_refused("--column x", "x,x\n1,2\n", "1:1: several columns have that name");
    assert_refused("--column y", "x,y\n1,2\n2,\n3,4", "3:2: a cell is empty");
    assert_refused("--column y", "x,y\n1,2\n2,1,234\n", "3:1: this row has 3 cells");
    assert_refused("--column y", "x y z\n1 2 3\n4 6\n", "3:1: this row has 2 cells");
    assert_refused("--column y", "x;y\n1;2,5\n", "2:4: a cell should hold one");
    assert_refused("--column 1", "int t[] = {1};", "1:1: --column is for plain numbers");
}

#[test]
fn the_radix_is_that_of_numbers_with_no_prefix() {
    assert_read(
        "--radix 16",
        "// a ROM\n@0\nff FE 0b1\n@3 1e3 0x10 dead_beef",
        "255 254 177 483 16 3735928559",
    );
    assert_read("--radix 16 --type i8", "ff 80 7f", "-1 -128 127");
    assert_read("--radix 2 --type i8", "bits\n0000_0011\n11111110", "3 -2");
    assert_read("--radix 10", "face\n010\n1e3\n2.000", "10 1000 2");
    assert_read("--type i16", "0xFFFF -0x1", "-1 -1");
    assert_refused("--type i16", "65535", "1:1: 65535 does not fit the type i16");
    assert_refused("--type i8", "0x100", "1:1: 256 does not fit the type i8");
    assert_refused("--type bool", "0 2", "1:3: 2 does not fit the type bool");
    assert_refused("--radix 16", "xx\n10", "1:1: 'xx' is not a number in base 16");
    assert_refused("--radix 16", "10\n@8\n20", "2:2: an address here must be");
    assert_refused("--radix 2", "10\n12", "2:1: '12' is not a number in base 2");
}

#[test]
fn ranges_come_in_any_order_and_may_overlap_where_they_agree() {
    assert_read("--ranges", "first last\n5 6\n1 2\n2 2", "0 1 1 0 0 1 1");
    assert_read("--ranges", "0,4,-2\n1,2,-2\n6,6\n", "-2 -2 -2 -2 -2 0 1");
    assert_read("--ranges --radix 16 --column w", "from;to;name;w\n2;3;wide;a\n", "0 0 10 10");
    assert_refused("--ranges", "0,9,1\n1,2,1\n5,5,2", "3:1: index 5 is given two values, 1 and 2");
    assert_refused("--ranges", "5,4", "1:1: the range from 5 to 4 runs backwards");
    assert_refused("--ranges", "-1,4", "1:2: a range starts at -1");
    assert_refused("--ranges", "1,2,3\n4,5,", "2:4: a cell is empty");
    assert_refused("--ranges", "from,to,width\n1,2,", "2:4: a cell is empty");
    assert_refused("--ranges", "1,2,3,4", "1:7: a range has two or three cells");
    assert_refused("--ranges", "1", "1:1: a cell is empty");
}

#[test]
fn whatever_could_be_misread_is_refused_with_its_place() {
    for (file, message) in [
        ("", "1:1: the table is empty"),
        ("1\r\n2\r\n2.5", "3:1: '2.5' is not an integer"),
        ("120\n1e3", "2:1: '1e3' may be a floating-point number, or be hex"),
        ("500\n1.000", "2:1: '1.000' may be a floating-point number, or have"),
        ("1.23457E+11", "1:1: '1.23457E+11' has fewer digits"),
        ("9.007199254740993000e+15", "1:1: '9.007199254740993000e+15' is too large"),
        ("1\n.5", "2:1: '.5' is not an integer"),
        ("NaN\n1", "1:1: 'NaN' is a name"),
        ("1\nend\n", "2:1: 'end' is a name"),
        ("level\nn/a\n1", "2:1: 'n/a' is a name"),
        ("level: 5, 6\n7", "1:8: this may be a value"),
        ("level=5\n7", "1:1: this may be a value"),
        ("level\nabout 5\n1", "2:7: this may be a value"),
        ("1 2-3", "1:3: '2-3' is a sum"),
        ("1 - 3", "1:3: '-' is a sum"),
        ("1\n010", "2:1: '010' starts with 0"),
        ("18446744073709551616", "1:1: '18446744073709551616' does not fit"),
        ("-1 9223372036854775808", "1:4: no integer type holds"),
        ("1\x002\x00", "1:2: this is binary data or UTF-16"),
        ("1 /* 2", "1:3: this comment is never closed"),
        // Hex.
        ("ff\n8\n10", "1:1: 'ff' looks like hex"),
        ("adc\n120\n300", "1:1: 'adc' looks like hex"),
        ("10\n7f", "2:1: '7f' looks like hex"),
        // Empty cells and errors.
        ("1,,2", "1:3: a cell is empty"),
        (",1,2\n3,4,5", "1:1: a cell is empty"),
        ("1;2;3\n4;;\n7;8;9\n1", "2:3: a cell is empty"),
        ("1\t\t3", "1:3: a cell is empty"),
        ("1\t2\n\t4\n5\t6", "2:1: a cell is empty"),
        ("1\t2\n3\t\n5\t6", "2:2: a cell is empty"),
        ("level\n\"\"\n2", "2:1: a cell is empty"),
        ("1\n#N/A\n2", "2:1: '#N/A' is what a spreadsheet"),
        ("#NV\n2", "1:1: '#NV' is what a spreadsheet"),
        ("1 #ЗНАЧ! 2", "1:3: '#ЗНАЧ!' is what a spreadsheet"),
        ("1,#N/D\n2,3", "1:3: '#N/D' is what a spreadsheet"),
        ("###\n2", "1:1: '###' is what a spreadsheet"),
        // Separators within numbers.
        ("999\n1,234\n", "2:1: a separator in '1,234'"),
        ("1,5;2,5", "1:1: a separator in"),
        ("1,5\t2", "1:1: a separator in"),
        ("1,5 2 2,5", "1:1: a separator in"),
        ("7;2 550", "1:1: a separator in"),
        ("7\n2\u{a0}550", "2:1: a separator in"),
        ("Temperature (C)\n20,5\n21,0\n", "2:1: a separator in"),
        ("0,25\n0,5\n1\n", "1:1: a separator in"),
        // Columns.
        ("i,sin,cos\n0,0,9\n1,7,7", "1:1: these are the names of columns"),
        ("Waves\nsin cos\n0 9\n7 7", "2:1: these are the names of columns"),
        (",level\n5,9\n3,7", "1:1: these are the names of columns"),
        ("# sin,cos\n0,9\n7,7", "1:3: these are the names of columns"),
        ("# i sin cos\n0 0 9\n1 7 7", "1:3: these are the names of columns"),
        ("0 5\n1 9\n2 4\n", "1:1: the first of two columns counts up"),
    ] {
        assert_refused("", file, message);
    }
}
