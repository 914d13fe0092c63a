//! Plain numbers.

use super::{assert_keyed, assert_read, assert_refused};

#[test]
fn plain_numbers_are_read_under_a_heading_and_between_any_separators() {
    for file in [
        "0 -3 7 12 16 255",
        "0,-3,7,\n12,16,255\n",
        "\u{feff}0;-3;7;12\r\n0x10;255\r\n\x1a",
        "0, \u{2212}3, +7,\r\r12,\t16,\u{a0}0xFF,\n",
        "level\r\n\r\n0\r\n-3\r\n7\r\n12\r\n16\r\n255\r\n\r\n",
        "0\r\r\n-3\r\r\n# low\r\r\n7\r\r\n12\r\r\n16\r\r\n255",
        "Report\n\"\"\nlevel\n0\n-3\n7\n12\n16\n255",
        "adc\n0\n-3\n7\n12\n16\n255",
        "#measured\n0\n-3\n7\n12\n16\n255",
        "Table 1\n0 #off\n-3\n7\t// on\n12\n16\n255",
        "Table 1: the lamp's level [mV]\n=====\n0 -3 7 12 # low\n16 255 // high\n",
        "Levels,,,\n,,,\n\"0\",\"-3\",\"7\",\"12\"\n,,,\n\"16\",\"255\",,\n",
        "######\n# Levels\n######\n0, -3,\n7, 12, 16, /* two\nlines */ 255",
        "\t0,\t-3,\n\t7,\t12,\n16,\t255,\n",
        "0\t\t-3\t\t7\t\t12\n16\t\t255\n",
        ",0,-3,7,12\n,16,255,,\n",
        "0.0\n-3.000\n7e+00\n1.2e1\n16.\n2.550000000000000000e+02",
        "[  0  -3   7\n  12  16 255]",
    ] {
        assert_read("", file, "0 -3 7 12 16 255");
    }
    for file in ["0 -3\n7 12\n\n16 255", "x,y,z\n0,-3,\n7,12,16\n255", "0 -3,7\t12;16, 255"] {
        assert_read("--flatten", file, "0 -3 7 12 16 255");
    }
    assert_read("", b"caf\xe9\n1 2", "1 2");
    assert_read("", "0 1 2 3\n4 5 6 7\n8 9", "0 1 2 3 4 5 6 7 8 9");
    assert_read("", "[[1 2]\n [3 4]]", "1 2/3 4");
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
        "note,sin\r\n\"a,7\r\n\"\"b\"\"\",5\r\n5\" // c # d,-9\r\n",
        "colour,sin\n#ff0000,5\n# a comment,7\n#00ff00,-9\n",
        "name\tsin\n#\t5\nb\t-9\n",
        "Sin\n#,sin\n1,5\n,\n2,-9\n",
    ] {
        assert_read("--column sin", file, "5 -9");
        assert_read("--column 2", file, "5 -9");
    }
    assert_read("--column b", "a,B\n1,2\n", "2");
    assert_read("--column b", "B,b\n1,2\n", "2");
    assert_read("--column gain", "gain,8,16\n1,2,3\n", "1");
    assert_read("--column 1", "7\n8", "7 8");
    assert_refused("--column 2", "gain,8,16\n1,2,3\n", "1:1: this row may hold values");
    assert_refused("--column tan", "sin,cos\n1,2\n", "1:1: no column has the name or number 'tan'");
    assert_refused("--column 3", "1,2\n", "1:1: no column has");
    assert_refused("--column x", "x,x\n1,2\n", "1:1: several columns have that name");
    assert_refused("--column y", "x,y\n1,2\n2,\n3,4", "3:3: a cell is empty");
    assert_refused("--column y", "x,y\n1,2\n2,1,234\n", "3:1: this row has 3 cells");
    assert_refused("--column y", "x y z\n1 2 3\n4 6\n", "3:1: this row has 2 cells");
    assert_refused("--column y", "x;y\n1;2,5\n", "2:3: '2,5' has a separator");
    assert_refused("--column 2", "name,v\nfoo,unknown\nbar,2", "2:1: this row may hold values");
    assert_refused("--column v", "name,v\nfoo,unknown\nbar,2", "2:5: 'unknown' is a name");
    assert_refused("--column v", "name,v\n\"a,1\nb,2", "2:1: this quote is never closed");
    assert_refused("--column v", "name,v\n\"5 in,1\n\"6 in,2", "2:1: this quote is closed in");
    assert_refused("--column v", "name,v\na,1\n\nb,2\nc,3", "3:1: this row is empty");
}

#[test]
fn a_first_column_of_keys_is_not_taken_for_the_rows() {
    for (file, message) in [
        ("0,5\n1,6\n3,7", "3:1: the first column looks like keys, but does not rise"),
        ("0,5\n1,6\n1,7\n2,8", "3:1: the first column looks like keys, but does not rise"),
        ("65,5\n200,6", "2:1: the first column looks like keys, but does not rise"),
        ("7,5\n3,6\n9,7", "2:1: the first column looks like keys, but falls"),
        ("09,5\n0A,6\n0C,7", "3:1: the first column looks like keys"),
        ("k,v\nA1,5\nA2,6\nB0,7", "4:1: the first column looks like keys"),
        ("U+0041,5\nU+0042,6\nU+0061,7", "3:1: the first column looks like keys"),
        ("0,5\n1,6\n,11", "3:1: the first column looks like keys, but has none"),
        ("0,5\n1,6\nSumme,11", "3:1: the first column looks like keys, but has none"),
        ("k,v\nred,5\nTotal,5", "3:1: the first column ends in a total"),
    ] {
        assert_refused("--column 2", file, message);
        assert_eq!(super::pack("--column 2 --key row", file).code, Some(0), "{file}");
    }
    assert_read("--column 2", "7,1\n3,2\n7,3\n3,4", "1 2 3 4");
    assert_read("--column 2", "0.0,1\n0.5,2\n1.0,3", "1 2 3");
    assert_read("--column 2", "09,1\n0A,2\n0B,3", "1 2 3");
}

#[test]
fn keys_give_the_indices() {
    for (flags, file) in [
        ("--key 1", "3 7\n\n1 5\n3 7"),
        ("--key k", "v,k\n5,1\n7,3"),
        ("--key 1", "#\n#\tA code page\n#\n0x01\t0x05\t#A, B\n0x02\t \t#UNDEFINED\n0x03\t7\t#C"),
        ("--key 1 --column 2", "  1\t5\t\"a\" (A)\n  3\t7\tb, c"),
        ("--radix 16", "@1 5\n@3 7"),
    ] {
        assert_keyed(flags, file, "1=5 3=7");
    }
    assert_refused(
        "--key 1",
        "5,1\n9,2\n5,3",
        "3:1: index 5 is given two values, 1 and 3: here and on line 1",
    );
    assert_refused("--key 1", "5,1,1\n9,2,2", "1:1: 2 columns may hold the values");
    assert_refused("--key 1", "5,1\n9,", "2:3: a cell is empty");
    assert_refused("--key 1", "-5,1", "1:2: -5 is negative");
    assert_refused("--key row --column v", "row,v\n1,5", "2:1: --key row numbers the rows");
    assert!(super::pack("--key 1 --ranges", "1,2").err.contains("not both"));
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
    assert_read("--radix 16", "0a\n\n0b\n0c", "10 11 12");
    assert!(super::pack_file("rom.HEX", "", "10\n20").err.contains("--radix"));
    assert_refused("--radix 2", "10\n12", "2:1: '12' is not a number in base 2");
}

#[test]
fn ranges_come_in_any_order_and_may_overlap_where_they_agree() {
    assert_keyed("--ranges", "first last\n5 6\n1 2\n2 2", "1=1 2=1 5=1 6=1");
    assert_keyed("--ranges", "0,3,-2\n1,2,-2\n6,6\n", "0=-2 1=-2 2=-2 3=-2 6=1");
    assert_keyed("--ranges --radix 16 --column w", "from;to;name;w\n2;3;wide;a\n", "2=10 3=10");
    assert_refused("--ranges", "0,9,1\n1,2,1\n5,5,2", "3:1: index 5 is given two values, 1 and 2");
    assert_refused("--ranges", "5,4", "1:1: the range from 5 to 4 runs backwards");
    assert_refused("--ranges", "-1,4", "1:2: -1 is negative");
    assert_refused("--ranges", "1,2,3\n4,5,", "2:5: a cell is empty");
    assert_refused("--ranges", "from,to,width\n1,2,", "2:5: a cell is empty");
    assert_refused("--ranges", "1,2,3,4", "1:7: a range has two or three cells");
    assert_refused("--ranges", "1", "1:2: a cell is empty");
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
        ("level: 5, 6\n7", "1:1: 'level: 5' is a name"),
        ("level=5\n7", "1:7: this may be a value"),
        ("level\nabout 5\n1", "2:7: this may be a value"),
        ("1 2-3", "1:3: '2-3' is a sum"),
        ("1 - 3", "1:3: '-' is a sum"),
        ("1\n010", "2:1: '010' starts with 0"),
        ("18446744073709551616", "1:1: '18446744073709551616' does not fit"),
        ("-1 9223372036854775808", "1:4: the value at index 1 does not fit an i64"),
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
        ("1\t2\n3\t\n5\t6", "2:3: a cell is empty"),
        ("1,2,3,\n4,5,6,7", "1:7: a cell is empty"),
        ("level\n\"\"\n2", "2:1: a cell is empty"),
        ("level\n1\n\"\"", "3:1: a cell is empty"),
        ("1\n\n2", "2:1: this row is empty"),
        ("1\n#\n2\n3", "2:1: this row is empty"),
        ("1\n\n2\n\n\n\n3\n\n", "4:1: this row is empty"),
        ("1\n#N/A\n2", "2:1: '#N/A' is no number"),
        ("#NV\n2", "1:1: '#NV' is no number"),
        ("#溢出!\n2", "1:1: '#溢出!' is no number"),
        ("level\n#Wert\n2", "2:1: '#Wert' is no number"),
        ("1 #ЗНАЧ! 2", "1:3: '#ЗНАЧ!' is no number"),
        ("1,#N/D\n2,3", "1:3: '#N/D' is no number"),
        ("###\n2", "1:1: '###' is no number"),
        ("#ff0000,10\n1,2,3,4", "1:1: '#ff0000' is no number"),
        // Separators within numbers.
        ("999\n1,234\n", "2:1: rows of 2 numbers may be"),
        ("999\n1,234,567,890\n5", "2:1: each row may be one number"),
        ("1,5;2,5", "1:1: '1,5' has a separator"),
        ("1,5\t2", "1:1: '1,5' has a separator"),
        ("1,5 2 2,5", "1:3: '5 2 2' has a separator"),
        ("7;2 550", "1:3: '2 550' has a separator"),
        ("7\n2\u{a0}550", "2:1: rows of 2 numbers may be"),
        ("Temperature (C)\n20,5\n23,0\n", "2:1: rows of 2 numbers may be"),
        // Columns.
        ("1 2\n3 4\n5 6", "1:1: rows of 2 numbers may be"),
        ("1 2\n3 9\n5 6", "1:1: rows of 2 numbers may be"),
        ("9,2,7\n3,9,7", "1:1: rows of 3 numbers may be"),
        ("i,sin,cos\n0,0,9\n1,7,7", "1:1: these are the names of columns"),
        ("w,x,y,z\n5,0,9,1\n1,7,7,1", "1:1: these are the names of columns"),
        ("Waves\nsin cos\n0 9\n7 7", "2:1: these are the names of columns"),
        (",level\n5,9\n3,7", "1:2: these are the names of columns"),
        ("# sin,cos\n0,9\n7,7", "1:3: these are the names of columns"),
        ("1 5 5 5\n2 9 9 9\n3 4 4 4\n", "1:1: the first column counts the rows"),
        ("0,5,\n1,9,\n2,4,\n", "1:1: the first column counts the rows"),
        ("[1 2 ... 9]", "1:6: some values were left out"),
    ] {
        assert_refused("", file, message);
    }
}

#[test]
fn a_first_row_that_counts_the_columns_may_be_a_heading() {
    let (frame, message) =
        ("0,1,2,3\n70,71,75,73\n64,65,60,67", "1:1: the first row counts the columns");
    for flags in ["", "--column 1", "--column 4", "--key 1 --column 2"] {
        assert_refused(flags, frame, message);
    }
    assert_read("--flatten", "0,1,2,3\n9,9,9,9", "0 1 2 3 9 9 9 9");
    assert_read("--column 2 --key row", frame, "1 71 65");
    assert_read("--column 2 --key row", format!("// {frame}"), "71 65");
    assert_read("", "0,1,2,3\n4,5,6,7", "0 1 2 3 4 5 6 7");
    assert_read("--column 2", "0,1\n1,2\n2,4", "1 2 4");
    assert_keyed("--key 1", "0,1\n70,5", "0=1 70=5");
}

#[test]
fn a_first_row_of_empty_cells_is_a_missing_value_where_rows_are_the_index() {
    for (flags, file) in [
        ("--column b", "a,b\n,\n5,1\n8,2"),
        ("--column 2", "a,b\n\"\",\"\"\nx,1\ny,2"),
        ("--column 1", "a\n\"\"\n1\n2"),
        ("", "v,\n,\n1,\n2,"),
    ] {
        assert_refused(flags, file, "2:1: a cell is empty");
    }
    assert_refused("--column 2", ";\n5;1\n6;2", "1:1: a cell is empty");
    assert_read("--column b", "a,b\n\nx,1\ny,2", "1 2");
    assert_read("--column b", "a,b\n,\n0,1\n1,2", "1 2");
    assert_keyed("--key a", "a,b\n,\n5,1", "5=1");
}

#[test]
fn a_mark_starts_a_comment_unless_it_is_a_cell() {
    for file in [
        "t;v\n+;1\n//;2\n*;3",
        "t\tv\n+\t1\n//\t2\n#\ta\tremark\n#\t3",
        "t,v\n+,1\n#---,2\n//x,9\n*,3",
    ] {
        assert_read("--column v", file, "1 2 3");
    }
    assert_refused(
        "--column v",
        "t v\n+ 1\n// 2\n* 3",
        "3:1: this may start a comment, or be a cell",
    );
    assert!(super::pack("--names --key row", "+\n//\n*").err.contains("3 values, with 3 names"));
    assert_read("", "#=====\n1\t#\tone\n#\tmore\n#--- two ---\n2", "1 2");
    let page = "#=====\n#\tName:\t2\n#\n########\n\n0x01\t5\t# A\n#\t2\t6\n#-----\n0x03\t7\t#\tB\n";
    assert_keyed("--key 1", page, "1=5 3=7");
    assert_keyed("--key 1 --column 3", "1\ta\t5\n3\t#\t7", "1=5 3=7");
}

#[test]
fn with_a_default_a_key_may_have_no_value() {
    for file in ["2,\n1,5\n3,7", "1\t5\n2\n3\t7", "1,5\n2,\"\"\n3,7"] {
        assert_keyed("--key 1 --default 0", file, "1=5 3=7");
        assert_eq!(super::pack("--key 1", file).code, Some(2));
    }
    assert_refused("--key 1 --default 0", "1,5\nx,\n3,7", "2:1: 'x' is a name");
}

#[test]
fn words_in_place_of_numbers_are_offered_names() {
    for (flags, file) in [("", "BE, ZQ"), ("", "ZQ\nBE"), ("--key 1", "4,BE\n9,ZQ")] {
        assert!(super::pack(flags, file).err.contains("--names"), "{file}");
    }
    assert_refused("--names --flatten --radix 16", "a\nb", "1:1: --radix is for numbers");
}
