//! Small devices. With `--nocapture`, these print the figures in `docs/embedding.md`.

use crate::support::random::Random;
use crate::support::{Dir, ROOT, STRICT_C, TABLE_BYTES, TABLES, answers, assert_all_answers, run};
use crate::{oldest_rust, target_dir};

/// What the firmware makes of the right answers for a method such as `fridge-compact`.
fn checksum(method: &str) -> u32 {
    let answers = answers(method.split(['-', '_']).next().unwrap());
    answers.into_iter().fold(0, |sum, answer| sum.wrapping_mul(33).wrapping_add(answer.into()))
}

fn hex(word: &str) -> u32 {
    u32::from_str_radix(&word[..8], 16).unwrap()
}

struct Image {
    flash: u32,
    ram: u32,
    /// What it printed when it ran.
    words: Vec<u32>,
}

impl Image {
    /// From the output of `size`.
    fn new(sizes: &str, words: Vec<u32>) -> Self {
        let sizes: Vec<u32> =
            sizes.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        Self { flash: sizes[0] + sizes[1], ram: sizes[1] + sizes[2], words }
    }

    /// Checks a method's answers. Prints and gives its flash and its time, over the baseline's.
    fn report(&self, target: &str, method: &str, baseline: &Self, per_tick: f64) -> (u32, f64) {
        assert_eq!((self.words[0], self.ram), (checksum(method), 0), "{method}");
        let each = f64::from(self.words[1] - baseline.words[1]) * per_tick / 65_536.0;
        println!(
            "| {target} | {method} | {} | {} | {each:.0} |",
            self.flash - baseline.flash,
            self.ram
        );
        (self.flash - baseline.flash, each)
    }
}

fn avr_headers(layout: &str) -> Dir {
    let dir = Dir::new();
    for puzzle in ["firenet", "fridge"] {
        dir.export((puzzle, layout), &format!("--format c -o {puzzle}.h"));
    }
    dir.export(("fridge", "computed"), "--format c --name parity -o parity.h");
    dir.export(("firenet", layout), "--format c --table placement -o placement.h");
    dir
}

/// Builds `tests/firmware/avr.c` for a chip, with more flags, and runs it.
fn avr_image(dir: &Dir, chip: &str, flags: &str, job: &str) -> Image {
    let sources = format!("-DJOB={job} ROOT/tests/firmware/avr.c -o image");
    assert_eq!(
        dir.run(&format!("avr-gcc -mmcu={chip} -Os -std=c99 -I. {flags} {sources}")).err,
        ""
    );
    let uart = dir.run(&format!("timeout 120 simavr -m {chip} -f 16000000 image")).err;
    Image::new(&dir.run("avr-size image").ok(), uart.split('=').skip(1).map(hex).collect())
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn on_avr_both_macros_are_obeyed_and_one_alone_is_refused() {
    let dir = avr_headers("compact");
    let job = "measure(firenet_compact),measure(fridge_compact)";
    for (flags, ram) in [
        ("-DGRIDLUT_READ(a)=(*(a)) -DGRIDLUT_PLACEMENT=", 632),
        ("-include avr/pgmspace.h -DGRIDLUT_READ=pgm_read_byte -DGRIDLUT_PLACEMENT=PROGMEM", 0),
    ] {
        let image = avr_image(&dir, "atmega2560", flags, job);
        assert_eq!([image.words[0], image.words[2]], [checksum("firenet"), checksum("fridge")]);
        assert_eq!(image.ram, ram, "{flags}");
    }
    dir.write("use.c", "#include \"firenet.h\"\n");
    for alone in ["-DGRIDLUT_READ(a)=*(a)", "-DGRIDLUT_PLACEMENT="] {
        let ran = dir.run(&format!("avr-gcc -mmcu=atmega328p {alone} -c use.c"));
        assert!(ran.code == Some(1) && ran.err.contains("or neither"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn on_a_large_avr_the_table_stays_within_reach() {
    let dir = avr_headers("compact");
    let blocks = "abc".chars().map(|name| format!("const char {name}[30000] PROGMEM = {{1}};\n"));
    dir.write(
        "more.c",
        ["#include <avr/pgmspace.h>\n".to_owned()].into_iter().chain(blocks).collect::<String>(),
    );
    let image = avr_image(&dir, "atmega2560", "more.c", "measure(firenet_compact)");
    assert!(image.flash > 90_000 && image.words[0] == checksum("firenet"));
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn on_a_large_avr_tables_beyond_64_kib_are_read_rightly() {
    let (dir, mut random, mut sums) = (Dir::new(), Random(1), Vec::new());
    let mut main = String::from("#include \"uart.h\"\n");
    let mut calls = String::new();
    for (name, bits) in [("a", 8), ("b", 16), ("c", 32), ("d", 8)] {
        let values: Vec<u32> =
            (0..240_000 / bits).map(|_| random.below(1 << bits) as u32).collect();
        dir.write("table", format!("{values:?}"));
        dir.run(&format!("gridlut pack table --quick --target avr --name {name} -o {name}.h")).ok();
        main += &format!("#include \"{name}.h\"\n");
        calls += &format!(
            "sum = 0; for (at = 0; at < {}; at++) sum = sum * 33 + {name}(at); print_hex(sum);",
            values.len()
        );
        sums.push(
            values.into_iter().fold(0_u32, |sum, value| sum.wrapping_mul(33).wrapping_add(value)),
        );
    }
    dir.write(
        "main.c",
        format!("{main}int main(void) {{ uint32_t sum; uint16_t at; start(); {calls} stop(); }}"),
    );
    for flags in ["-Os", "-O0", "-Os -x c++"] {
        dir.run(&format!(
            "avr-gcc -mmcu=atmega2560 {flags} {STRICT_C} -IROOT/tests/firmware main.c -o image"
        ))
        .ok();
        let uart = dir.run("timeout 120 simavr -m atmega2560 -f 16000000 image").err;
        assert_eq!(uart.split('=').skip(1).map(hex).collect::<Vec<_>>(), sums, "{flags}");
    }
}

#[test]
#[ignore = "needs avr-gcc and simavr"]
fn both_puzzles_fit_in_a_kibibyte_on_avr() {
    let dir = avr_headers("compact");
    let image = |job: &str| avr_image(&dir, "atmega328p", "", job);
    let baseline = image("measure(baseline)");
    for (method, most_flash, most_cycles) in [
        ("firenet_compact", 682, 100.0),
        ("firenet_matching", 422, 2500.0),
        ("fridge_compact", 191, 178.0),
        ("fridge_parity", 77, 54.0),
        ("placement_compact", 8192, 1500.0),
    ] {
        let image = image(&format!("measure({method})"));
        let (flash, cycles) = image.report("ATmega328P", method, &baseline, 1.0);
        assert!(flash <= most_flash && cycles <= most_cycles, "{method}");
    }
    let both = image("measure(firenet_compact),measure(fridge_compact)");
    assert_eq!([both.words[0], both.words[2]], [checksum("firenet"), checksum("fridge")]);
    assert!(both.flash - baseline.flash <= 1024 && both.ram == 0);
    println!("| ATmega328P | both compact | {} | {} | |", both.flash - baseline.flash, both.ram);

    let self_tests = "print_hex(gridlut_firenet_selftest()),print_hex(gridlut_fridge_selftest())";
    assert_eq!(image(self_tests).words, [1, 1]);
    dir.write("fridge.h", dir.read("fridge.h").replacen("0x00,", "0x01,", 1));
    assert_eq!(image(self_tests).words, [1, 0]);
}

#[test]
#[ignore = "needs avr-gcc"]
fn on_avr_compact_is_clean_and_flat_names_the_remedy() {
    let (compact, flat) = (avr_headers("compact"), avr_headers("flat"));
    for (compiler, puzzle) in ["avr-gcc -std=c99", "avr-g++ -std=c++11"]
        .into_iter()
        .flat_map(|c| [(c, "firenet"), (c, "fridge")])
    {
        let compile = |dir: &Dir| {
            dir.write("use.c", format!("#include \"{puzzle}.h\"\nunsigned use(uint16_t i) {{ return gridlut_{puzzle}(i); }}\n"));
            dir.run(&format!("{compiler} -mmcu=atmega328p -Os {STRICT_C} -c use.c"))
        };
        compile(&compact).ok();
        let ran = compile(&flat);
        assert!(
            ran.code == Some(1)
                && ran.err.contains("#error")
                && ran.err.contains("--layout compact"),
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs QEMU and Rust's sources"]
fn the_crate_runs_on_a_cortex_m0() {
    let (dir, example) = (Dir::new(), format!("{ROOT}/examples/cortex-m0"));
    let cargo = |line: &str| {
        run(oldest_rust("m0", &format!("timeout 300 cargo {line}")).current_dir(&example), "")
    };
    let elf = target_dir("m0") + "/thumbv6m-none-eabi/release/examples/firmware";
    let image = |flags: &str| {
        let ran = cargo(&format!("run -q --release --example firmware -Zbuild-std=core {flags}"));
        assert_eq!(ran.code, Some(0), "{ran:?}");
        std::fs::copy(&elf, dir.0.join("image")).unwrap();
        let words = ran.err.lines().filter(|line| line.len() == 8).map(hex).collect();
        Image::new(&dir.run("size image").ok(), words)
    };

    let both = image("");
    assert_eq!([both.words[0], both.words[2]], [checksum("firenet"), checksum("fridge")]);
    let symbols = dir.run("nm image").ok();
    assert!(symbols.contains("FIRENET_COMPACT") && !symbols.contains("panic"), "{symbols}");
    assert!(both.flash < 2048, "a flat table is in the image");

    let only = |method| image(&format!("--no-default-features --features {method}"));
    let baseline = only("baseline");
    let methods = "firenet-compact firenet-flat firenet-matching firenet-dfs fridge-compact fridge-flat fridge-parity fridge-dfs";
    for method in methods.split(' ') {
        // A tick of the 16 MHz timer is 62.5 ns, and QEMU counts an instruction as 1 ns.
        only(method).report("Cortex-M0", method, &baseline, 62.5);
    }
    println!("| Cortex-M0 | both compact | {} | {} | |", both.flash - baseline.flash, both.ram);
    cargo("clippy --release --examples --all-features -Zbuild-std=core -- -D warnings").ok();
    cargo("fmt --check").ok();
}

#[test]
#[ignore = "needs Node and Rust for wasm"]
fn the_crate_runs_as_wasm() {
    let (dir, target) = (Dir::new(), "wasm32-unknown-unknown");
    run(
        &mut oldest_rust(
            "wasm",
            &format!("cargo build --locked --lib --release --target {target}"),
        ),
        "",
    )
    .ok();
    for ((puzzle, layout), table) in TABLES.into_iter().zip(TABLE_BYTES) {
        let flags = "--edition 2024 --crate-type cdylib -Copt-level=s -Clto -Cstrip=symbols -Dwarnings -o table.wasm";
        let mut rustc = oldest_rust(
            "wasm",
            &format!("rustc {flags} --target {target} --cfg {puzzle} --cfg {layout}"),
        );
        rustc.arg(format!(
            "--extern=gridlut={}/{target}/release/libgridlut.rlib",
            target_dir("wasm")
        ));
        run(rustc.arg(format!("{ROOT}/tests/firmware/wasm.rs")).current_dir(&dir.0), "").ok();
        assert_all_answers(puzzle, &dir.run("node ROOT/tests/drivers/all.mjs").ok());
        let bytes = dir.0.join("table.wasm").metadata().unwrap().len();
        assert!(bytes < table as u64 + 1024, "{puzzle} {layout} links more than its table");
        println!("| wasm | {puzzle}-{layout} | {bytes} |");
    }
}

#[test]
#[ignore = "needs Rust's sources"]
fn the_library_builds_for_16_bit_and_other_bare_targets() {
    for target in ["msp430-none-elf", "avr-unknown-gnu-atmega328", "riscv32i-unknown-none-elf"] {
        let line = format!(
            "cargo rustc --locked --lib --release -Zbuild-std=core --target {target} -- -Dwarnings"
        );
        run(&mut oldest_rust("bare", &line), "").ok();
    }
}
