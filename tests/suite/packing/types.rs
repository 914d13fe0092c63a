//! The result's type, and the default that must fit it.

use super::pack;
use crate::support::specimens::every_layout;
use crate::support::{Dir, random::Random};
use gridlut::pack::{Absent, ErrorKind, Format, Options, Table, Target, Type};

const RUST: &str = "--format rust";

#[test]
fn a_default_must_fit_the_type_that_is_returned() {
    for (flags, file, cause) in [
        ("--default -1 --format rust", "const T: [usize; 1] = [1];", "the default -1 does not fit"),
        (
            "--default 70000 --target avr --format rust",
            "const T: [usize; 1] = [1];",
            "usize on avr",
        ),
        ("--default 0xD800 --format rust", "const T: [char; 1] = ['a'];", "55296 is no char"),
        ("--default 1000", "const char t[] = {1};", "the default 1000 does not fit"),
        ("--default 200", "const char t[] = {1};", "may not fit the type char"),
        ("--default index", "const char t[] = {1};", "may not fit the type char"),
        ("--default 40000", "const int t[] = {1};", "may not fit the type int"),
        ("--default 40000 --target avr", "const int t[] = {1};", "does not fit the type i16"),
        ("--default -1", "const q15_t t[] = {1};", "may not fit the type q15_t"),
        ("--default 256 --key 1", "const uint8_t t[] = {1, 2};", "does not fit the type u8"),
        ("--default 1000 --names", "const char t[] = {A};", "may not fit the type 'char'"),
        ("--default 2048 --type i12", "1", "does not fit the type i12"),
        ("--default index --type char --index-type u32", "1", "does not fit the type char"),
        ("--default index --type char --index-type u16", "1", "the index must be a char"),
        ("--type char", "55296", "the value 55296 is no char"),
        ("--key 1 --index-type usize --target avr", "65536,1", "usize on avr"),
        ("--key 1 --index-type usize --target cortex-m0", "4294967296,1", "usize on cortex-m0"),
        ("--type i65", "1", "unknown type"),
        ("--type u0", "1", "unknown type"),
    ] {
        let ran = pack(flags, file);
        assert!(ran.code == Some(2) && ran.err.contains(cause), "{flags}: {}", ran.err);
    }
}

#[test]
fn the_library_holds_a_declared_type_to_its_default() {
    let refusal = |format, name, default, options| {
        let table = Table::new([1, 2]).unwrap().with_declared_type(format, name).unwrap();
        table
            .with_default(Absent::Value(default))
            .unwrap()
            .pack_with(options)
            .err()
            .map(|it| it.kind())
    };
    let (plain, refused) = (Options::new(), Some(ErrorKind::InvalidOption));
    assert_eq!(refusal(Format::Rust, "usize", -1, plain), refused);
    assert_eq!(refusal(Format::C, "unsigned short", 65_536, plain), refused);
    assert_eq!(refusal(Format::C, "unsigned short", 65_535, plain), None);
    assert_eq!(refusal(Format::C, "char", 1000, plain.result_type(Type::I32)), refused);
    assert_eq!(refusal(Format::C, "q15_t", -1, plain), refused);
    assert_eq!(refusal(Format::C, "q15_t", -1, plain.result_type(Type::I16)), None);
}

#[test]
fn keys_and_ranges_keep_the_fields_type() {
    let pairs = "const struct { int key; unsigned short value; } t[] = {{1, 2}};";
    for (flags, file, signature) in [
        ("--key 1", pairs, "uint16_t look_up(uint32_t index)"),
        ("--key 2", pairs, " int look_up(uint32_t index)"),
        ("--key 1 --default index", pairs, "uint32_t look_up(uint32_t index)"),
        ("--key 1 --default index --index-type u16", pairs, "uint16_t look_up(uint16_t index)"),
        ("--key 1", "const std::map<int, int64_t> t = {{1, 2}};", " int64_t look_up("),
        ("--column 2", "const Point t[] = {{1, 300}};", "uint16_t look_up("),
        ("--default 40000 --target cortex-m0", "const int t[] = {1};", " int look_up("),
        ("--ranges --format rust", "const T: &[(u8, u8, i64)] = &[(1, 2, 3)];", "u32) -> i64"),
        ("--key 1 --format rust", "const T: &[(char, char)] = &[('a', 'b')];", "u32) -> char"),
        ("--type i12 --format rust", "5", "-> i16"),
        ("--type u33", "5", "uint64_t look_up("),
        ("--type i12 --format verilog", "5", "output reg signed [11:0] answer"),
        ("--type u1 --format verilog", "1", "output reg [0:0] answer"),
    ] {
        let code = pack(flags, file).ok();
        assert!(code.contains(signature), "{flags}: {code}");
    }
}

#[test]
#[ignore = "takes some seconds, so only CI runs it"]
fn characters_and_sizes_compile_with_each_default() {
    let (dir, mut modules, mut checks) = (Dir::new(), String::new(), String::new());
    let brackets = "const T: &[(char, char)] = &[('(', ')'), ('\u{10FFFF}', '«')];";
    let sizes = "const T: &[(usize, usize)] = &[(3, 9)];";
    let cases = [
        ("--key 1 --default index", brackets, "(f('('), f('x'), f(char::MAX)) == (')', 'x', '«')"),
        ("--key 1 --default index --hot 64", brackets, "(f('('), f('!')) == (')', '!')"),
        ("--key 1 --default 0xFFFD", brackets, "(f(40), f(u32::MAX)) == (')', '\u{fffd}')"),
        ("--type char", "97 945", "(f(1), f(2)) == ('α', '\\0')"),
        ("--key 1 --default index --index-type usize", sizes, "(f(3), f(77)) == (9_usize, 77)"),
        ("--names --default 7", "const T: [u8; 2] = [1 + 1, 3];", "(f(0), f(2)) == (2, 7)"),
    ];
    for (n, (flags, file, check)) in cases.into_iter().enumerate() {
        modules +=
            &format!("mod m{n} {{\n{}}}\n", pack(&format!("{flags} {RUST} --name f"), file).ok());
        checks += &format!("{{ use m{n}::f; assert!({check}); }}\n");
    }
    dir.write("main.rs", format!("{modules}fn main() {{ {checks} }}"));
    dir.run("rustc -D warnings --edition 2021 main.rs").ok();
    dir.run("./main").ok();
}

#[test]
fn every_width_has_a_name_and_a_range() {
    for bits in 1..=64 {
        let [unsigned, signed] = [Type::unsigned, Type::signed].map(|of| of(bits).unwrap());
        assert_eq!(
            [format!("u{bits}").parse(), format!("i{bits}").parse()],
            [Ok(unsigned), Ok(signed)]
        );
        let (end, half) = (1_i128 << bits, 1_i128 << (bits - 1));
        assert!(unsigned.holds(end - 1) && !unsigned.holds(end) && !unsigned.holds(-1));
        assert!(signed.holds(-half) && !signed.holds(half) && !signed.holds(-half - 1));
    }
    assert_eq!(
        [Type::unsigned(16), Type::signed(0), Type::signed(65)],
        [Some(Type::U16), None, None]
    );
}

#[test]
fn the_top_half_of_u64_is_ordinary_among_sparse_keys() {
    const TOP: u64 = 1 << 63;
    for seed in 0..48 {
        let random = &mut Random(seed);
        let (base, spread) = ([0, 5_000_000, TOP][random.below(3)], [9, 1 << 30][random.below(2)]);
        let values = [[5, 6], [TOP, TOP + 9], [3, u64::MAX], [u64::MAX; 2]][random.below(4)];
        let pair = |n: usize| (base + (n * spread + random.below(spread)) as u64, values[n % 2]);
        let pairs: Vec<(u64, u64)> = (1..[3, 60][seed as usize % 2]).map(pair).collect();
        let defaults = [u64::MAX, TOP, 7].map(|it| Absent::Value(it.into()));
        let absent = [&defaults[..], &[Absent::Index, Absent::Any]].concat()[random.below(5)];
        let table = Table::from_pairs(pairs.clone()).unwrap().with_default(absent).unwrap();
        for packed in every_layout(&table, Options::new().target(Target::ALL[random.below(2)])) {
            assert!(
                pairs.iter().all(|&(key, value)| packed.get(key) == value.into()),
                "seed {seed}"
            );
            if let Absent::Value(default) = absent {
                assert_eq!([packed.get(1), packed.get(u64::MAX)], [default; 2], "seed {seed}");
            }
        }
    }
}
