//! Tables in what real compilers produce.

use crate::support::{Dir, command, run};

/// Macros make `wave`, whose entry `i` is `i * i - 900`. `local` is a function's static.
const IN_C: &str = r#"#include <stdint.h>
#ifdef __AVR__
#include <avr/pgmspace.h>
#define READ(at) pgm_read_word(at)
#else
#define PROGMEM
#define READ(at) (*(at))
#endif
#define ONE(i) (i) * (i) - 900,
#define FIVE(i) ONE(i) ONE(i + 1) ONE(i + 2) ONE(i + 3) ONE(i + 4)
#define MANY(i) FIVE(i) FIVE(i + 5) FIVE(i + 10) FIVE(i + 15) FIVE(i + 20)
static const int16_t wave[] PROGMEM = {MANY(0) MANY(25) MANY(50) MANY(75)};
int16_t buffer[] = {1, 2, 3}, zeros[9];
static const int16_t *const pointers[] PROGMEM = {buffer, zeros, buffer + 1};
volatile uint8_t at;
int main(void) {
    static const int16_t local[] PROGMEM = {MANY(0) MANY(25) MANY(50) MANY(75) ONE(100)};
    buffer[at] = zeros[at]++;
    return READ(wave + at) + READ(local + at) + (READ(pointers + at) == 0);
}
"#;

const IN_CPP: &str = "#include <array>
#include <cstdint>
template <int N> constexpr auto make() {
    std::array<int16_t, N> all{};
    for (int i = 0; i < N; i++) all[i] = i * i - 900;
    return all;
}
namespace audio { constexpr auto wave = make<100>(); }
template <int N> struct Curve { static constexpr auto member = make<N>(); };
int look_up(int i) { static constexpr auto local = make<101>(); return audio::wave[i] + local[i] + Curve<100>::member[i]; }
";

const IN_RUST: &str = "pub mod audio {
    pub static WAVE: [i16; 100] = {
        let (mut all, mut i) = ([0; 100], 0);
        while i < 100 { all[i] = (i * i) as i16 - 900; i += 1; }
        all
    };
}
";

/// Checks that `name` gives the same code as a list of the first `len` of those values.
#[track_caller]
fn assert_is_the_wave(dir: &Dir, file: &str, name: &str, len: i32) {
    let flags = "--quick --type i16 --target cortex-m0 --format python";
    let code = |module: String| {
        module.split_once("\n\n").unwrap().1.replace(&format!("`{file}`"), "the table")
    };
    let values: Vec<String> = (0..len).map(|i| (i * i - 900).to_string()).collect();
    let listed = run(&mut command(&format!("gridlut pack {flags}")), values.join("\n")).ok();
    assert_eq!(
        code(dir.run(&format!("gridlut pack {file} --array {name} {flags}")).ok()),
        code(listed),
        "{name}"
    );
}

#[test]
#[ignore = "needs gcc, clang, and gcc for AVR, Arm and s390x"]
fn each_c_compilers_output_is_read() {
    let arm = "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -ffreestanding -nostdlib";
    for (compiler, target, has_relocations) in [
        ("gcc -O2 -g -c", "x86-64", true),
        ("gcc -O2 -m32 -ffreestanding -fno-pic -fdata-sections -c", "x86-64", true),
        ("gcc -O2 -flto -ffat-lto-objects -c", "x86-64", true),
        ("gcc -O2 -flto -fPIE -pie", "x86-64", true),
        ("clang -O1 -c", "x86-64", true),
        ("s390x-linux-gnu-gcc -O2 -c", "x86-64", true),
        ("avr-gcc -mmcu=atmega328p -Os -c", "avr", true),
        ("avr-gcc -mmcu=atmega328p -Os -flto -fuse-linker-plugin -Wl,--gc-sections", "avr", false),
        (&format!("{arm} -Os -c"), "cortex-m0", true),
        (&format!("{arm} -Os -mbig-endian -c"), "cortex-m0", true),
        (&format!("{arm} -Os -Wl,-e,main"), "cortex-m0", false),
    ] {
        let dir = Dir::new();
        dir.write("t.c", IN_C);
        dir.run(&format!("{compiler} t.c -o t.out")).ok();
        assert_is_the_wave(&dir, "t.out", "wave", 100);
        assert_is_the_wave(&dir, "t.out", "local", 101);
        let refusals = [
            ("buffer", "is writable"),
            ("zeros", "is zero-filled"),
            ("pointers", "holds addresses"),
        ];
        for (name, cause) in &refusals[..2 + usize::from(has_relocations)] {
            let ran = dir.run(&format!("gridlut pack t.out --array {name} --type u8"));
            assert!(ran.code == Some(2) && ran.err.contains(cause), "{compiler}: {}", ran.err);
        }
        let report = dir.run("gridlut survey t.out").ok();
        assert!(
            report.contains(&format!("estimates for {target}.")) && report.contains(" total\n"),
            "{compiler}: {report}"
        );
    }
}

#[test]
#[ignore = "needs g++ and clang"]
fn mangled_names_are_found_by_the_sources() {
    let dir = Dir::new();
    dir.write("t.cpp", IN_CPP);
    dir.write("t.rs", IN_RUST);
    for compiler in ["g++", "clang++ -stdlib=libc++"] {
        dir.run(&format!("{compiler} -std=c++17 -O1 -c t.cpp -o t.o")).ok();
        for (name, len) in
            [("wave", 100), ("audio::wave", 100), ("local", 101), ("Curve::member", 100)]
        {
            assert_is_the_wave(&dir, "t.o", name, len);
        }
    }
    for flags in ["--emit obj", "-C symbol-mangling-version=v0"] {
        dir.run(&format!("rustc -O --crate-type rlib {flags} t.rs -o t.out")).ok();
        assert_is_the_wave(&dir, "t.out", "WAVE", 100);
        assert_is_the_wave(&dir, "t.out", "audio::WAVE", 100);
    }
}

#[test]
#[ignore = "needs gcc, clang, avr-gcc and MinGW"]
fn a_file_with_no_tables_to_read_is_refused_with_the_cause() {
    let dir = Dir::new();
    dir.write("t.c", IN_C);
    for (compiler, cause) in [
        ("gcc -flto -c", "built with -flto"),
        ("avr-gcc -mmcu=atmega328p -flto -c", "built with -flto"),
        ("clang -flto -c", "built with -flto"),
        ("gcc -s", "is stripped"),
        ("clang --target=arm64-apple-macos -ffreestanding -c", "Mach-O"),
        ("x86_64-w64-mingw32-gcc -c", "PE or COFF"),
        ("x86_64-w64-mingw32-gcc", "PE or COFF"),
    ] {
        dir.run(&format!("{compiler} t.c -o t.exe")).ok();
        for line in ["gridlut survey t.exe", "gridlut pack t.exe --array wave --type i16"] {
            let ran = dir.run(line);
            assert!(ran.code == Some(2) && ran.err.contains(cause), "{compiler}: {}", ran.err);
        }
    }
}

#[test]
#[ignore = "needs binutils"]
fn an_object_with_more_sections_than_its_header_can_count_is_read() {
    let dir = Dir::new();
    let section =
        |n| format!(".section .rodata.t{n}\nt{n}: .long {n}\n.type t{n}, @object\n.size t{n}, 4\n");
    dir.write("t.s", (0..66_000).map(section).collect::<String>());
    dir.run("as t.s -o t.o").ok();
    assert!(
        dir.run("gridlut pack t.o --array t65999 --type u32").err.contains("from 65999 to 65999")
    );
}

#[test]
#[ignore = "needs Debian's static zlib"]
fn a_real_archive_is_surveyed() {
    let report = Dir::new().run("gridlut survey /usr/lib/x86_64-linux-gnu/libz.a --json").ok();
    assert!(report.starts_with(r#"{"name":"crc_braid_table","bytes":8192,"#), "{report}");
    // Two members have it.
    assert_eq!(report.matches(r#""name":"lenfix""#).count(), 1);
}

#[test]
#[ignore = "needs Debian 12's zlib"]
fn the_survey_in_the_readme_is_this_codes() {
    let readme = std::fs::read_to_string(format!("{}/README.md", crate::support::ROOT)).unwrap();
    let example = readme.split_once("gridlut survey libz.a --target cortex-m0\n").unwrap().1;
    let shown = example.split_once("[..]").unwrap().0;
    let survey = "gridlut survey /usr/lib/x86_64-linux-gnu/libz.a --target cortex-m0";
    let printed = Dir::new().run(survey).ok();
    assert!(shown.contains("total") && printed.starts_with(shown), "{printed}");
}
