//! Measures a look-up as its target's own tools build it. The benchmarks, the fitting of costs and
//! the test of the estimates all use this.

mod table;

pub use table::Table;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/meter");

pub const GCC: &str = "cc -c -Os";
pub const AVR_GCC: &str = "avr-gcc -mmcu=atmega328p -Os -nostartfiles";
pub const ARM_GCC: &str = "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os -ffreestanding -nostdlib -Wl,--gc-sections,-e,at -lgcc";

/// C that defines `look_up`, in a folder of its own.
pub struct Specimen {
    folder: PathBuf,
    /// The C types and the number of entries, as macros for the drivers.
    macros: Vec<String>,
}

#[track_caller]
pub fn output(folder: &Path, words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.as_ref().into()).collect();
    let ran = Command::new(&words[0]).args(&words[1..]).current_dir(folder).output();
    let ran = ran.unwrap_or_else(|error| panic!("{words:?}: {error}"));
    let printed = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    assert!(ran.status.success(), "in {}: {words:?}\n{printed}", folder.display());
    printed
}

/// The code and data of an object or a program.
pub fn loaded_bytes(folder: &Path, file: &str) -> usize {
    bytes_in(&[".text", ".rodata", ".data"], folder, file)
}

fn bytes_in(sections: &[&str], folder: &Path, file: &str) -> usize {
    let is_kept = |line: &&str| sections.iter().any(|it| line.starts_with(it));
    let size = |line: &str| line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap();
    output(folder, ["size", "-A", file]).lines().filter(is_kept).map(size).sum()
}

/// The narrowest C type that holds each of `values`.
pub fn c_type(values: &[i64]) -> String {
    let is_signed = values.iter().any(|&value| value < 0);
    let magnitude = values.iter().fold(0, |all, &value| all | value.max(!value));
    let bits = (64 - magnitude.leading_zeros() + u32::from(is_signed)).next_power_of_two().max(8);
    format!("{}int{bits}_t", if is_signed { "" } else { "u" })
}

/// What the drivers make of the right values at every `stride`th index.
fn checksum(values: &[i64], stride: usize) -> u32 {
    values
        .iter()
        .step_by(stride)
        .fold(0, |sum, &value| sum.wrapping_mul(33).wrapping_add(value as u32))
}

impl Specimen {
    /// `values` give the types, and what the look-up must return wherever it is run.
    pub fn new(folder: PathBuf, code: &str, values: &[i64]) -> Self {
        Self::with_samples(folder, code, values, values.len().div_ceil(1000) | 1)
    }

    /// For a look-up that has each of `values` at one of `keys`, and is run only there.
    pub fn keyed(folder: PathBuf, code: &str, keys: &[u64], values: &[i64]) -> Self {
        // The keys that an AVR tries must fit its RAM.
        let stride = keys.len().div_ceil(100);
        let mut specimen = Self::with_samples(folder, code, values, stride);
        let is_narrow = keys.iter().all(|key| key >> 32 == 0);
        specimen.set_index_type(if is_narrow { "uint32_t" } else { "uint64_t" });
        for (file, stride) in [("keys.h", 1), ("some_keys.h", stride)] {
            let list: Vec<String> =
                keys.iter().step_by(stride).map(|key| format!("{key}u")).collect();
            let array = format!("static const INDEX keys[] = {{{}}};\n", list.join(", "));
            fs::write(specimen.folder.join(file), array).unwrap();
        }
        specimen.macros.push("-DHAS_KEYS".into());
        specimen
    }

    /// An AVR is to try one in every `stride` of the `values`.
    fn with_samples(folder: PathBuf, code: &str, values: &[i64], stride: usize) -> Self {
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("look_up.h"), format!("#include <stdint.h>\n{code}\n")).unwrap();
        fs::write(
            folder.join("at.c"),
            "#include \"look_up.h\"\nVALUE at(INDEX i) { return look_up(i); }\n",
        )
        .unwrap();
        let macros = vec![
            format!("-DVALUE={}", c_type(values)),
            format!("-DINDEX={}", c_type(&[values.len() as i64 - 1])),
            format!("-DLEN={}ul", values.len()),
            format!("-DSTRIDE={stride}"),
            format!("-DSTRIDED_SUM={}ul", checksum(values, stride)),
            format!("-DWHOLE_SUM={}ul", checksum(values, 1)),
        ];
        Self { folder, macros }
    }

    /// Sets the C type of the index, in place of the narrowest.
    pub fn set_index_type(&mut self, name: &str) {
        self.macros.retain(|it| !it.starts_with("-DINDEX="));
        self.macros.push(format!("-DINDEX={name}"));
    }

    /// Sets the C type of the result, in place of the narrowest.
    pub fn set_value_type(&mut self, name: &str) {
        self.macros.retain(|it| !it.starts_with("-DVALUE="));
        self.macros.push(format!("-DVALUE={name}"));
    }

    /// For a look-up that may be off. It is run here first, and must then give the same on each target.
    pub fn near(folder: PathBuf, code: &str, values: &[i64], max_error: u64) -> Self {
        let here = Self::new(folder, code, values);
        here.compile("cc -O1", &[&format!("{HERE}/print.c")]);
        let printed = output(&here.folder, [here.folder.join("built").to_str().unwrap()]);
        let results: Vec<i64> = printed.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(results.len(), values.len());
        assert!(
            results.iter().zip(values).all(|(result, value)| result.abs_diff(*value) <= max_error)
        );
        Self::new(here.folder, code, &results)
    }

    fn run(&self, line: &str) -> String {
        output(&self.folder, line.split(' '))
    }

    /// The sources go first, so that a library among the flags is searched.
    fn compile(&self, compiler: &str, sources: &[&str]) {
        let (program, flags) = compiler.split_once(' ').unwrap();
        let words =
            [program, "-I.", "-I", HERE, "-o", "built"].into_iter().chain(sources.iter().copied());
        output(
            &self.folder,
            words.chain(flags.split(' ')).chain(self.macros.iter().map(|it| &**it)),
        );
    }

    /// Code and data behind one function, with any library routines if `compiler` links.
    pub fn bytes(&self, compiler: &str) -> usize {
        self.compile(compiler, &["at.c"]);
        loaded_bytes(&self.folder, "built")
    }

    pub fn code_bytes(&self, compiler: &str) -> usize {
        self.compile(compiler, &["at.c"]);
        bytes_in(&[".text"], &self.folder, "built")
    }

    /// The mean in simavr, less that of an empty call.
    pub fn avr_cycles(&self) -> f64 {
        self.compile("avr-gcc -mmcu=atmega328p -Os", &["at.c", &format!("{HERE}/avr.c")]);
        let uart = self.run("timeout 60 simavr -m atmega328p -f 16000000 built");
        let words: Vec<u32> =
            uart.split('=').skip(1).map(|it| u32::from_str_radix(&it[..8], 16).unwrap()).collect();
        let [is_right, calls, full, empty] = words[..] else { panic!("{uart}") };
        assert_eq!(is_right, 1, "{}", self.folder.display());
        (f64::from(full) - f64::from(empty)) / f64::from(calls)
    }

    /// Arm's cycles for each instruction, added up as if each ran once and no branch were taken. That
    /// is near the truth for code with no loop. The return is left out.
    pub fn cortex_m0_cycles(&self) -> f64 {
        self.compile(ARM_GCC, &["at.c"]);
        cycles_in(&self.run("arm-none-eabi-objdump -d --no-show-raw-insn built"), "at") - 3.0
    }

    /// Checks every index. Gives a function that times the look-up under `-O2`, inlined in a loop over
    /// random ones of the first `end` entries, in nanoseconds and in cycles.
    pub fn timer(&self, end: usize) -> impl Fn() -> (f64, f64) {
        self.compile(&format!("cc -O2 -DEND={end}"), &[&format!("{HERE}/x86-64.c")]);
        let program = self.folder.join("timer");
        fs::rename(self.folder.join("built"), &program).unwrap();
        move || {
            let printed = output(&self.folder, [program.to_str().unwrap()]);
            let numbers: Vec<f64> =
                printed.split_whitespace().map(|it| it.parse().unwrap()).collect();
            (numbers[0], numbers[0] / numbers[1])
        }
    }
}

fn cycles_in(listing: &str, function: &str) -> f64 {
    let body =
        listing.split(&format!("<{function}>:\n")).nth(1).unwrap().split("\n\n").next().unwrap();
    let cycles = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let registers = line.matches(',').count() as f64 + 1.0;
        match words[1] {
            // In a long function, this is also how a far jump is made.
            "bl" if words[3].contains('+') => 4.0,
            "bl" => 4.0 + cycles_in(listing, words[3].trim_matches(['<', '>'])),
            "bx" => 3.0,
            "pop" if line.contains("pc") => 3.0 + registers,
            "push" | "pop" => 1.0 + registers,
            name if name.starts_with("ld") || name.starts_with("st") => 2.0,
            name if name.starts_with('.') || name == "nop" => 0.0,
            _ => 1.0,
        }
    };
    body.lines().filter(|line| line.contains(":\t")).map(cycles).sum()
}

/// The count of each of the iCE40's cells, after `synth_ice40` with `flags`.
pub fn ice40_cells(folder: &Path, verilog: &str, flags: &str) -> impl Fn(&str) -> usize + use<> {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("look_up.v"), verilog).unwrap();
    let script =
        format!("read_verilog look_up.v; synth_ice40 {flags} -top look_up; tee -o cells stat");
    output(folder, ["yosys", "-q", "-p", &script]);
    let cells = fs::read_to_string(folder.join("cells")).unwrap();
    move |cell| {
        cells
            .split_whitespace()
            .skip_while(|&word| word != cell)
            .nth(1)
            .map_or(0, |it| it.parse().unwrap())
    }
}
