//! Several columns in one file, and the whole element of an array of structs.

use super::{after, pack};
use crate::support::{Dir, STRICT_C, random::Random, records::sheets};
use gridlut::pack::{Absent, Column, ErrorKind, Format, Options, Output, Records, Table, Target};

#[test]
fn columns_behind_a_first_stage_are_right_in_c_and_rust() {
    for (n, sheet) in sheets().into_iter().enumerate() {
        let dir = Dir::new();
        sheet.pack(
            &dir,
            &format!("-o t.c --header t.h --target {}", ["x86-64", "avr", "cortex-m0"][n % 3]),
        );
        sheet.assert_right_in_c(&dir, "cc -std=c89", "t.c");
        if n == 2 {
            sheet.pack(&dir, "-o t.rs");
            sheet.assert_right_in_rust(&dir, "rustc");
        }
    }
}

/// Three columns of `value_bits` bits, with the same `len` keys, less any that come twice.
fn keyed_columns(len: usize, key_bits: u32, value_bits: u32) -> Vec<Table> {
    let random = &mut Random(key_bits.into());
    let mut keys: Vec<usize> = (0..len).map(|_| random.below(1 << key_bits)).collect();
    keys.sort_unstable();
    keys.dedup();
    let mut column =
        || Table::from_pairs(keys.iter().map(|&key| (key, random.below(1 << value_bits)))).unwrap();
    vec![column(), column(), column()]
}

fn records(tables: &[Table]) -> Records {
    Records::new(tables.iter().zip('a'..).map(|(table, name)| Column::new(name, table.clone())))
        .unwrap()
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn columns_with_the_same_sparse_keys_take_at_most_six_tenths() {
    for (key_bits, value_bits) in [(32, 16), (16, 8)] {
        let tables = keyed_columns(2000, key_bits, value_bits);
        let apart: usize = tables.iter().map(|it| it.pack().unwrap().estimate().size()).sum();
        let together = records(&tables).pack().unwrap().estimate().size();
        assert!(10 * together <= 6 * apart, "{key_bits} bits: {together} against {apart}");
    }
}

#[test]
fn together_is_never_larger_than_apart_and_the_same_on_any_threads() {
    let random = &mut Random(3);
    let shared: Vec<usize> = (0..700).map(|_| random.below(9)).collect();
    let lists: [&dyn Fn(usize) -> usize; 4] =
        [&|at| at * at, &|at| shared[at] * 7919 % 1000, &|at| shared[at] * 104_729 % 5000, &|_| 4];
    let tables = lists.map(|value| Table::new((0..700).map(value)).unwrap());
    for (some, is_shared) in [(&tables[..2], false), (&tables[..], true)] {
        let (records, options) = (records(some), Options::new().target(Target::CortexM0));
        let apart: usize =
            some.iter().map(|it| it.pack_with(options).unwrap().estimate().size()).sum();
        let packed = records.pack_with(options).unwrap();
        assert!(packed.estimate().size() <= apart && packed.first_stage().is_some() == is_shared);
        for (column, value) in packed.columns().iter().zip(lists) {
            assert!(
                (0..700).all(|at| column.get(at as u64) == value(at) as i128)
                    && column.get(700) == 0
            );
        }
        let backwards = records
            .pack_in_parallel(options, &mut |jobs| jobs.iter_mut().rev().for_each(|it| it.run()));
        let file = Output::new(Format::C, "t");
        assert_eq!(backwards.unwrap().write(file), packed.write(file));
    }
}

#[test]
fn a_limit_on_bytes_is_for_the_file_and_the_others_for_each_function() {
    let (records, on_m0) =
        (records(&keyed_columns(250, 10, 8)), Options::new().target(Target::CortexM0));
    let pack = |options| records.pack_with(options).map(|it| it.estimate());
    let smallest = pack(on_m0.max_cycles(9999)).unwrap();
    assert_eq!(
        pack(on_m0.max_bytes(99)).unwrap_err().kind(),
        ErrorKind::MaxBytes { nearest: smallest.size() }
    );
    let roomy = pack(on_m0.max_bytes(4 * smallest.size())).unwrap();
    assert!(roomy.size() <= 4 * smallest.size() && 2 * roomy.cycles < smallest.cycles, "{roomy:?}");
    assert!(smallest.loads > 2 && pack(on_m0.max_loads(2)).unwrap().loads <= 2);
    assert!(pack(on_m0.max_cycles(smallest.cycles - 1)).unwrap().cycles < smallest.cycles);
}

#[test]
fn columns_may_have_other_keys_and_defaults() {
    let keys = || (0..400_u64).map(|n| n * n * 9973);
    let table = |step, absent| {
        Table::from_pairs(keys().step_by(step).map(|key| (key, key % 251)))
            .unwrap()
            .with_default(absent)
            .unwrap()
    };
    let absent =
        [Absent::Value(300), Absent::Any, Absent::Index, Absent::Value(-1), Absent::Value(0)];
    let tables: Vec<Table> =
        absent.into_iter().zip([1, 1, 1, 2, 1]).map(|(it, step)| table(step, it)).collect();
    let packed = records(&tables).pack().unwrap();
    assert!(packed.first_stage().is_some());
    let at = |column: usize, index| packed.columns()[column].get(index);
    assert_eq!(
        [at(0, 5), at(2, 5), at(3, 5), at(3, 9973), at(3, 4 * 9973)],
        [300, 5, -1, -1, 4 * 9973 % 251]
    );
    assert!(
        Records::new([
            Column::new("a", table(1, Absent::Any)),
            Column::new("b", Table::new([1]).unwrap())
        ])
        .is_err()
    );
}

/// The rows of an array, from a few distinct ones.
fn rows(row: impl Fn(usize) -> String) -> String {
    let random = &mut Random(5);
    (0..300).map(|_| row(random.below(11)) + ",\n").collect()
}

/// Compiles `types` and the `array` beside what `pack` makes of them, and compares `fields` of each element.
fn assert_same_in_c(
    types: &str,
    array: &str,
    flags: &str,
    fields: &str,
    compilers: &[&str],
) -> String {
    let dir = Dir::new();
    dir.write("types.h", format!("#include <stdint.h>\n{types}\n"));
    dir.write(
        "array.h",
        format!("{}\n{array}\n", if flags.contains("--names") { types } else { "" }),
    );
    let ran = dir.run(&format!(
        "gridlut pack array.h --quick --column all --name get -o get.c --header get.h {flags}"
    ));
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    let index = if flags.contains("--key") { "t[n].code" } else { "n" };
    let differs: Vec<String> =
        fields.split(' ').map(|it| format!("get({index}).{it} != t[n].{it}")).collect();
    let main = format!(
        "#include \"types.h\"\n#include \"get.h\"\nconst char volts[] = \"V\";\n{array}\nint main(void) {{ unsigned n;
        for (n = 0; n < sizeof t / sizeof *t; n++) if ({}) return 1;\nreturn 0; }}\n",
        differs.join(" || ")
    );
    dir.write("main.c", main);
    for compiler in compilers {
        dir.run(&format!("{compiler} {STRICT_C} -include types.h -c get.c")).ok();
        dir.run("cc -w main.c get.o -o main").ok();
        dir.run("./main").ok();
    }
    dir.read("get.h")
}

#[test]
fn the_whole_element_of_a_known_struct_is_the_arrays() {
    let types = "enum kind { LOW, HIGH };\nextern const char volts[];\n\
        typedef struct { enum kind kind; int16_t gain; unsigned flag : 1, row : 3; const char *unit; float ratio; } props;";
    let row = |n: usize| {
        format!(
            "{{{}, {}, {}, {n}, {}, {n}.5f}}",
            ["LOW", "HIGH"][n % 2],
            900 - 333 * n as i64,
            n % 3,
            ["0", "volts"][n / 6]
        )
    };
    let array = format!("static const props t[] = {{{}{{0}}}};", rows(row));
    let header = assert_same_in_c(
        types,
        &array,
        "--names --hot 8",
        "kind gain flag row unit ratio",
        &["cc -std=c89"],
    );
    assert!(
        header.contains("int16_t get_gain(unsigned index);")
            && header.contains("props get(unsigned index);")
    );
}

#[test]
fn the_whole_element_is_built_as_the_rows_are_where_the_struct_is_elsewhere() {
    let types = "struct point { const int16_t y; uint32_t code; uint8_t x, unused; };";
    let in_order = format!(
        "const struct point t[] = {{{}}};",
        rows(|n| format!("{{{}, {}, {n}, 0}}", 5 - n as i64, n * 99_999))
    );
    let header = assert_same_in_c(types, &in_order, "", "y code x", &["cc -std=c89"]);
    assert!(header.contains(" get_2(") && header.contains("struct point get("));
    let by_name = (0..90).map(|n| format!("{{.x = {n}, .code = {}, .y = {}}}", n * n * 31, -n));
    let by_name = format!("const struct point t[] = {{{}}};", Vec::from_iter(by_name).join(","));
    assert!(
        !assert_same_in_c(types, &by_name, "--key code", "y code x unused", &["cc -std=c99"])
            .contains("get_code")
    );
}

#[test]
fn the_whole_element_in_rust_is_the_arrays() {
    let types = "#[derive(Clone, Copy, Debug, PartialEq)] pub enum Kind { Low, High }
        #[derive(Debug, PartialEq)] pub struct Glyph { pub kind: Kind, pub width: usize, pub letter: char, pub r#type: bool }";
    let other = "#[derive(Debug, PartialEq)] pub struct Far(i32, bool, char);";
    let kind = |n: usize| ["Kind::Low", "Kind::High"][n % 2];
    let glyphs = rows(|n| {
        format!(
            "Glyph {{ width: {}, kind: {}, letter: '{}', r#type: {} }}",
            n * 300,
            kind(n),
            n % 10,
            n > 4
        )
    });
    let pairs = ('a'..='z').map(|c| format!("('{c}', {}, \"{}\")", c as u8 % 5, c as u8 % 3));
    let pairs = Vec::from_iter(pairs).join(",");
    let arrays = [
        ("glyph", format!("static GLYPH: [Glyph; 300] = [{glyphs}];"), "--names --hot 5", "n as _"),
        (
            "far",
            format!("static FAR: &[Far] = &[{}];", rows(|n| format!("Far(-{n}, {}, 'é')", n < 3))),
            "",
            "n as _",
        ),
        (
            "pair",
            format!("const PAIR: [(char, u64, &str); 26] = [{pairs}];"),
            "--names --key 1 --default any",
            "it.0 as _",
        ),
    ];
    let (dir, mut items, mut checks) = (Dir::new(), format!("{types}\n{other}\n"), String::new());
    for (name, array, flags, index) in arrays {
        dir.write("t.rs", format!("{types}\n{array}"));
        dir.run(&format!(
            "gridlut pack t.rs --quick --column all --name {name} -o {name}.rs {flags}"
        ))
        .ok();
        items += &format!("{array}\ninclude!(\"{name}.rs\");\n");
        let all = name.to_uppercase();
        checks += &format!(
            "for (n, it) in {all}.iter().enumerate() {{ assert_eq!(*it, {name}({index}), \"{{n}}\"); }}\n"
        );
    }
    dir.write("main.rs", format!("{items}fn main() {{\n{checks}}}"));
    dir.run("rustc --edition 2021 -D warnings main.rs").ok();
    dir.run("./main").ok();
}

#[test]
fn functions_are_named_by_headings_or_by_a_list_and_never_clash() {
    let sheet = "x,x values,row,Gain (dB),X\n".to_owned()
        + &rows(|n| format!("{},{},{},{},{}", n * 77, n * n, n * 901, 9 * n % 7, n ^ 5));
    let dir = Dir::new();
    dir.write("t.h", pack("--column all --name t", &sheet).ok());
    dir.write("main.c", "#include \"t.h\"\nint main(void) { return t_x(0) / 77 * 901 != t_row(0) || t_x_values(300) || t_Gain_dB(300) || t_X(300); }\n");
    dir.run(&format!("cc {STRICT_C} main.c -o main")).ok();
    dir.run("./main").ok();
    dir.write("t.rs", pack("--column all --name t --format rust", &sheet).ok());
    dir.run("rustc --crate-type lib --emit metadata t.rs").ok();

    let code = pack("--column 4,1 --name gain,width", &sheet).ok();
    assert!(code.find(" gain(").unwrap() < code.find(" width(").unwrap());
    assert!(pack("--column 1,2 --name t", "5,9\n7,2\n").ok().contains(" t_2("));
}

#[test]
fn a_heading_with_a_comma_or_that_is_all_is_matched_first() {
    for (column, value) in [("all", 7), ("a,b", 8)] {
        let ran =
            pack(&format!("--column {column} --key row"), "a,b,all,\"a,b\"\n1,2,7,8\n3,4,7,8\n");
        assert!(
            ran.err.contains(&format!("from {value} to {value}")) && ran.ok().contains(" look_up(")
        );
    }
    assert!(
        pack("--column all", "const struct { int all, b; } t[] = {{1, 2}, {3, 4}};")
            .err
            .contains("from 1 to 3")
    );
    // A value is no heading.
    let ran = pack("--column all --names", "who,n\nnone,1\nall,2\nsome,3\n");
    assert!(
        ran.err.contains("'who': 3 values, with 3 names")
            && ran.err.contains("'n': 3 values from 1 to 3"),
        "{}",
        ran.err
    );
}

#[test]
fn ranges_and_unicodes_files_have_records_too() {
    let ranges = pack(
        "--ranges --column all",
        "const struct r { int a, b, c, d; } t[] = {{1, 4, 5, 6}, {9, 9, 7, 8}};",
    );
    assert!(ranges.err.contains("the ends of the ranges are not kept"), "{}", ranges.err);
    assert!(
        ranges.out.contains("look_up_c(")
            && ranges.out.contains("look_up_d(")
            && !ranges.out.contains("look_up_a(")
    );
    let data = "0041;A;Lu;0\n0300;GRAVE;Mn;230\n";
    let code = pack("--ucd --column 3,4 --default Cn,0 --format rust --name p", data).ok();
    assert!(
        code.contains("pub const fn p_3(index: u32) -> P3") && code.contains("V230,"),
        "{code}"
    );
    assert_eq!(
        after(&pack("--ucd --column all --default any", data).err, "\n3 columns: from "),
        14
    );
}

#[test]
fn what_does_not_suit_records_is_refused() {
    let (sheet, pointers) =
        ("a,b\n1,2\n3,x\n", "const struct s { int a; char *b; } t[] = {{1, 0}};");
    for (flags, table, cause) in [
        ("--column a,1", sheet, "takes column 1 twice"),
        ("--column a,c", sheet, "no column has the name or number 'c'"),
        ("--column a,b", sheet, "'x' is a name"),
        ("--column all --names --default 1,2,3", sheet, "--default has 3 values, for 2 columns"),
        (
            "--column all --names --default x",
            sheet,
            "in the column 'a', --default takes an integer",
        ),
        ("--column all --names --name p,q,r", sheet, "--name has 3 names, for 2 columns"),
        ("--column all --names --name p,p", sheet, "two things would be named \"p\""),
        ("--column a --name p,q", sheet, "there is one table"),
        ("--column all --names --list", sheet, "--list charts one column"),
        ("--column all --ranges", "1,2\n5,6\n", "no values"),
        ("--column all", pointers, "the field 'b' is a pointer"),
        (
            "--column all --names",
            "const other t[] = {{1, LOW}};",
            "in the field '2', --names needs the type",
        ),
        (
            "--column all --name p",
            "typedef struct { int t; } p_t; const p_t x[] = {{1}};",
            "named \"p_t\"",
        ),
        ("--column 1,2", "T = {1: (2, 3)}", "that field gives the indices"),
    ] {
        let ran = pack(flags, table);
        assert!(ran.code == Some(2) && ran.err.contains(cause), "{flags}: {}", ran.err);
    }
}
