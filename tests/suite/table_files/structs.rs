//! Arrays of structs. `tests/tools/structs.rs` holds the reader against gcc and g++.

use super::{assert_read, assert_refused, pack};

#[test]
fn a_struct_of_plain_members_has_names_and_types() {
    for (body, rows, values) in [
        ("int a; int8_t v;", "{1, 255}, {2}", "-1 0"),
        ("const char *s, **t; void (*f)(int, int); int8_t v;", "{\"a\", 0, g, 255}", "-1"),
        ("char s[4]; int a[2]; struct p q; int8_t v;", "{\"a\", {1, 2}, {3}, 255}, {0}", "-1 0"),
        ("int8_t v; int tail[2];", "{255, ZEROS}", "-1"),
        ("q15_t a; std::string s; int8_t v;", "{1, \"a\", 255}", "-1"),
        ("enum e a; int8_t v;", "{1}", "0"),
        ("int a; int8_t v; int c;", "{.v = 255, .a = A}, {c: 1}", "-1 0"),
        ("unsigned a : 1, v : 2 + 1;", "{1, 15}, {0, -2}", "7 6"),
        ("int v : 4;", "{14}, {-9}", "-2 7"),
        ("char v : 4;", "{7}", "7"),
        ("int a;\n#if 0\nint b;\n#endif\nint8_t v;", "{1, 255}", "-1"),
    ] {
        let file = format!(
            "struct __attribute__((packed)) s {{ {body} }};\nconst struct s t[] = {{{rows}}};"
        );
        assert_read("--column v", &file, values);
    }
    let file = "struct s { int a, v; };\nstruct s f(void) { }\nconst std::array<s, 2> t = {{{1, 2}, {3, 4}}};";
    assert_read("--column v", file, "2 4");
    for (before, after, name) in [
        ("typedef struct s s;", "", "s"),
        ("typedef struct s s_t, *pointer;", "", "s_t"),
        ("", "typedef struct s s;", "struct s"),
    ] {
        let file =
            format!("{before} struct s {{ int8_t v; }}; {after} const {name} t[] = {{{{255}}}};");
        assert_read("--column v", file, "-1");
    }
    assert_read("--column v --type u8", "const struct { u8 v : 1; } t[] = {{1}, {2}};", "1 0");
}

#[test]
fn any_other_struct_is_like_one_from_another_file() {
    for (definition, token) in [
        ("class s { public: int a, v; };", "public"),
        ("struct s { int f() const; int a, v; };", "("),
        ("struct s { s(int, int); int a, v; };", "("),
        ("struct s : base { int a, v; };", ":"),
        ("struct s { int a : 3, : 1, v; };", ":"),
        ("struct s { int a : W, v; };", "W"),
        ("struct s { int a = 1, v = 2; };", "="),
        ("struct s { static int n; int a, v; };", "static"),
        ("struct s { friend f; int a, v; };", "friend"),
        ("struct s { HEAD int a, v; };", "int"),
        ("struct s { union { int a, b; }; int v; };", "{"),
        ("struct s { int a;\n#ifdef B\nint b;\n#endif\nint v; };", "#ifdef B"),
        ("#if B\nstruct s { int a, v; };\n#endif", "#if B"),
        ("struct PACKED s { int a, v; };", "PACKED"),
        ("union s { int a, v; };", "union"),
    ] {
        let with = |rows: &str| format!("{definition}\nconst s t[] = {{{rows}}};");
        assert_read("--column 2", with("{1, 300}, {2, 5}"), "300 5");
        assert_read("--column v", with("{.a = 1, .v = 3}, {.v = 5, .a = 2}"), "3 5");
        for (flags, rows) in [
            ("--column v", "{1, 2}"),
            ("--column 1", "{1, 2}, {3}"),
            ("--column v", "{.a = 1, .v = 2}, {.a = 3}"),
            ("--column 1 --names", "{A, 2}"),
        ] {
            let ran = pack(flags, with(rows));
            let is_blamed = ran.err.contains(&format!("'{token}' is not understood"));
            assert!(ran.code == Some(2) && is_blamed, "{definition} {rows}\n{}", ran.err);
        }
    }
}

#[test]
fn a_row_whose_cells_may_be_shifted_is_refused() {
    let array =
        |body: &str, rows: &str| format!("struct s {{ {body} }};\nconst s t[] = {{\n{rows}}};");
    for (file, message) in [
        (array("int a[2], b, v;", "{1, 2, 3}"), "3:2: 'a' is not one value"),
        (array("int a[2], b, v;", "{PAIR, 2, 3}"), "3:2: 'a' is not one value"),
        (array("char *a[2]; int v;", "{\"x\", 0}"), "3:2: 'a' is not one value"),
        (array("int a[2], b, v;", "{{1, 2}, 3}"), "3:1: 'a' may take several cells"),
        (array("Point a; int b, v;", "{1, 2}"), "3:1: 'a' may take several cells"),
        (array("int a, b, v;", "{TWO, 3}"), "3:2: this row is short"),
        (array("int a, v;", "{.a = TWO}"), "3:7: this row is short"),
        (array("Point a; int v;", "{.a.x = 1, 2}"), "3:2: a designator is read only"),
        (array("int a, v;", "{1, 2, 3}"), "3:1: the type has room for 2 fields"),
        (array("char v : 4;", "{8}"), "3:2: the file does not settle if a bit-field"),
        ("P t[] = {{.v = 1, .a = 2}, {3, 4}};".into(), "1:28: only some rows name their fields"),
        ("const T: [P; 1] = [P { v, a }];".into(), "1:22: some of these fields have names"),
        ("struct s { int v; };\ns t[1][1] = {{{1}}};".into(), "2:8: rows of structs"),
    ] {
        assert_refused("--column v", &file, message);
    }
    assert_refused(
        "--column 1",
        "P t[] = {{.a = 1, .b = 2}, {.b = 3, .a = 4}};",
        "1:28: this row has its fields in another",
    );
    assert_refused("--column 3", "const int t[][3] = {{TWO, 3}};", "1:22: this row is short");
    assert_refused(
        "--column 2",
        "struct P(#[cfg(a)] u8, u8);\nconst T: [P; 1] = [P(1)];",
        "2:19: no field has",
    );
    assert_refused(
        "--key row --column v",
        "const struct { int row, v; } t[] = {{5, 1}};",
        "1:36: --key row numbers",
    );
}

#[test]
fn a_definition_holds_only_in_its_branch_of_an_if() {
    let (narrow, array) = ("typedef uint8_t level;", "const level t[] = {700};");
    for (file, value) in [
        (format!("#ifdef A\n{narrow}\n#endif\n{array}"), "700"),
        (format!("#ifdef A\n{narrow}\n#else\n{array}\n#endif"), "700"),
        (format!("#if 0\n#elif A\n{narrow}\n#endif\n{array}"), "700"),
        (format!("#ifndef level\n#define level uint8_t\n#endif\n{array}"), "700"),
        ("const\n#if A\nunsigned\n#endif\nshort t[] = {-1};".into(), "-1"),
        (format!("#ifndef GUARD\n{narrow}\n#if A\n#endif\n#if B\n{array}\n#endif\n#endif"), "188"),
        (format!("#if A\ntypedef int level;\n#else\n{narrow}\n{array}\n#endif"), "188"),
        (format!("#if 1\n{narrow}\n#endif\n{array}"), "188"),
        (format!("#ifndef GUARD\n{narrow}\nconst short t[] = {{(level)700}};\n#endif"), "188"),
    ] {
        assert_read("", file, value);
    }
    assert_refused(
        "",
        "#ifndef W\n#define W 2\n#endif\nint t[][W] = {1, 2};",
        "4:14: each row needs",
    );
}

#[test]
fn names_in_a_bit_field_keep_its_width() {
    let file = |member: &str| {
        format!("typedef enum {{ A }} Kind;\nconst struct {{ {member} : 3; }} t[] = {{{{A}}}};")
    };
    let packed = |member| pack("--column v --names --format c", file(member));
    assert!(packed("unsigned v").ok().contains("    (A) & 0x7,\n"));
    assert!(packed("Kind v").ok().contains("    A,\n"));
    assert!(packed("int v").err.contains("only if it is unsigned"));
}

#[test]
fn a_raw_identifier_in_rust_is_a_fields_name_and_starts_no_comment() {
    let source = "struct S { r#type: u8, b: u8 }\nconst T: [S; 2] = [S { r#type: 7, b: 1 }, S { b: 2, r#type: 9 }];";
    for column in ["type", "r#type", "1"] {
        let ran = crate::support::run(
            &mut crate::support::command(&format!("gridlut pack --quick --column {column}")),
            source,
        );
        assert!(ran.err.contains("2 values from 7 to 9"), "{}", ran.err);
    }
}
